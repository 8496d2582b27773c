/* Lines. A line is followed a lane at a time, along the axis on which it crosses more cells, and
 * one load of wall bits clears all the cells that it touches in that lane. */
#include "query/line.h"

#include "query/contact.h"

/* Places along a lane are in 1/2^32 cell. The margin is four times what rounding can add up to
 * over the 2^14 lanes that the shorter side of a grid can have. */
#define CELL 0x1p32
enum {
    MARGIN = 1 << 16
};

typedef struct {
    int axis;
    int64_t lane, last_lane, lane_step;
    int64_t low, high;   /* the stretch of `lane` that the line crosses, were it endless */
    int64_t step;        /* how that moves from lane to lane */
    int64_t first, last; /* the cells between the line's ends */
    bool is_backward;    /* the line goes from `last` to `first` */
} Walk;

CHF_INLINE bool is_inside(const chf_grid *grid, int64_t x, int64_t y)
{
    return ((x - 1) | (y - 1) | (grid->axes[CHF_X].length - 1 - x) |
            (grid->axes[CHF_Y].length - 1 - y)) >= 0;
}

CHF_INLINE double lesser(double a, double b)
{
    return a < b ? a : b;
}

/* The path starts inside the grid. */
CHF_INLINE Walk walk_of(const chf_grid *grid, const chf_path *path, bool may_leave)
{
    const int axis = chf_major_axis(grid, path);
    const chf_axis *along = &grid->axes[axis];
    const chf_axis *across = &grid->axes[!axis];
    const int64_t u = path->start[axis];
    const int64_t v = path->start[!axis];
    const int64_t du = path->motion[axis];
    const int64_t dv = path->motion[!axis];
    const int64_t u_end = may_leave ? chf_clamp(u + du, 1, along->length - 1) : u + du;
    const int64_t v_end = may_leave ? chf_clamp(v + dv, 1, across->length - 1) : v + dv;

    /* All ones when the line goes down the lanes' numbers, or down a lane's cells. */
    const int64_t down = -(int64_t)(dv < 0);
    const int64_t back = -(int64_t)(du < 0);
    const int64_t lane = chf_cell_from(across, v - 1 - down);
    const int64_t to_next_lane = chf_abs((lane + 1 + down) * across->cell_size - v);

    const double scale = along->cells_per_unit * CELL;
    const double reach = (double)chf_abs(du) * scale;
    const double slant = reach / (double)chf_max(chf_abs(dv), 1);
    const int64_t leaves = (int64_t)lesser(slant * (double)to_next_lane, reach);
    const int64_t stride = (int64_t)lesser(slant * (double)across->cell_size, reach);
    const int64_t middle = (int64_t)((double)u * scale) + (((leaves - stride / 2) ^ back) - back);
    return (Walk){
        .axis = axis,
        .lane = lane,
        .last_lane = chf_cell_from(across, v_end + down),
        .lane_step = down | 1,
        .low = middle - stride / 2 - MARGIN,
        .high = middle + stride / 2 + MARGIN,
        .step = (stride ^ back) - back,
        .first = chf_cell_until(along, chf_min(u, u_end)),
        .last = chf_cell_from(along, chf_max(u, u_end)),
        .is_backward = du < 0,
    };
}

/* Finds a wall that the line meets among the cells `first` to `last` of a lane: the lowest, or
 * with `is_backward` the highest. */
CHF_INLINE bool search_lane(const chf_grid *grid, const chf_path *path, int axis, int64_t lane,
                            int64_t first, int64_t last, bool is_backward, chf_place *cell)
{
    const chf_axis *along = &grid->axes[axis];
    for (;;) {
        const int64_t at = is_backward ? chf_previous_wall(along, lane, first, last)
                                       : chf_next_wall(along, lane, first, last);
        if (at < first || at > last)
            return false;
        *cell = chf_lane_cell(axis, lane, at);
        if (chf_path_meets(grid, path, *cell, chf_cell_at(grid, cell->column, cell->row), 0))
            return true;
        if (is_backward)
            last = at - 1;
        else
            first = at + 1;
    }
}

/* Finds a wall that the line meets: with `in_order`, the first. */
CHF_INLINE bool follow(const chf_grid *grid, const chf_path *path, Walk walk, bool in_order,
                       chf_place *cell, chf_trace *trace)
{
    const chf_axis *along = &grid->axes[walk.axis];
    const bool is_backward = in_order && walk.is_backward;
    for (;; walk.lane += walk.lane_step, walk.low += walk.step, walk.high += walk.step) {
        const int64_t first = chf_max(walk.low >> 32, walk.first);
        const int64_t last = chf_min(walk.high >> 32, walk.last);
        if (in_order && first > last)
            return false; /* it has left the grid */
        const bool is_met =
            first + chf_clear_run(along, walk.lane, first) <= last &&
            search_lane(grid, path, walk.axis, walk.lane, first, last, is_backward, cell);
        if (trace) {
            const int64_t end = is_backward ? first : last;
            chf_trace_run(trace, grid, walk.axis, walk.lane, is_backward ? last : first,
                          !is_met              ? end
                          : walk.axis == CHF_X ? cell->column
                                               : cell->row);
        }
        if (is_met || walk.lane == walk.last_lane)
            return is_met;
    }
}

static bool wall_contact(const chf_grid *grid, const chf_path *path, Walk walk,
                         chf_contact *contact, chf_trace *trace)
{
    chf_place cell = {0};
    if (!follow(grid, path, walk, true, &cell, trace))
        return false;
    *contact = chf_cell_contact(grid, path, cell, chf_cell_at(grid, cell.column, cell.row));
    return true;
}

/* A line that runs along the border between two lanes touches the whole of both. */
static bool border_contact(const chf_grid *grid, const chf_path *path, Walk walk,
                           chf_contact *contact, chf_trace *trace)
{
    walk.low = walk.first << 32;
    walk.high = walk.last << 32;
    Walk beside = walk;
    beside.lane = walk.last_lane;
    walk.last_lane = walk.lane;
    const bool is_met = wall_contact(grid, path, walk, contact, trace);
    if (is_met) {
        const int64_t at = walk.axis == CHF_X ? contact->cell.column : contact->cell.row;
        if (walk.is_backward)
            beside.first = chf_max(at - 1, walk.first);
        else
            beside.last = chf_min(at + 1, walk.last);
    }
    chf_contact other;
    if (!wall_contact(grid, path, beside, &other, trace))
        return is_met;
    if (!is_met || chf_contact_precedes(&other, contact))
        *contact = other;
    return true;
}

CHF_INLINE bool runs_on_border(const chf_path *path, const Walk *walk)
{
    return path->motion[!walk->axis] == 0 && walk->lane != walk->last_lane;
}

static bool first_contact(const chf_grid *grid, const chf_path *path, chf_contact *contact,
                          chf_trace *trace)
{
    if (!is_inside(grid, path->start[CHF_X], path->start[CHF_Y])) {
        *contact = (chf_contact){.time = {0, 1}};
        return chf_start_hits(grid, path, &contact->cell, trace);
    }
    const Walk walk = walk_of(grid, path, true);
    if (runs_on_border(path, &walk) ? border_contact(grid, path, walk, contact, trace)
                                    : wall_contact(grid, path, walk, contact, trace))
        return true;
    return !is_inside(grid, path->start[CHF_X] + path->motion[CHF_X],
                      path->start[CHF_Y] + path->motion[CHF_Y]) &&
           chf_edge_contact(grid, path, 0, contact);
}

bool chf_line_hits_portable(const chf_grid *grid, chf_point from, chf_point to, chf_hit *hit,
                            chf_trace *trace)
{
    const chf_path path = chf_line_path(grid, from, to);
    if (!hit && !trace) {
        if (!is_inside(grid, path.start[CHF_X], path.start[CHF_Y]) ||
            !is_inside(grid, path.start[CHF_X] + path.motion[CHF_X],
                       path.start[CHF_Y] + path.motion[CHF_Y]))
            return true;
        const Walk walk = walk_of(grid, &path, false);
        chf_place cell;
        if (!runs_on_border(&path, &walk))
            return follow(grid, &path, walk, false, &cell, NULL);
    }
    chf_contact contact;
    if (!first_contact(grid, &path, &contact, trace))
        return false;
    if (hit)
        chf_set_line_hit(hit, from, to, chf_map_place(grid, contact.cell), contact.normal,
                         contact.time);
    return true;
}

bool chf_line_hits(const chf_grid *grid, chf_point from, chf_point to, chf_hit *hit,
                   chf_trace *trace)
{
#ifdef CHF_HAS_AVX2_PATH
    if (!trace && chf_avx2_suits(grid))
        return hit ? chf_line_contact_avx2(grid, from, to, hit)
                   : chf_line_is_blocked_avx2(grid, from, to);
#endif
    return chf_line_hits_portable(grid, from, to, hit, trace);
}

void chf_lines_hit(const chf_grid *grid, const chf_line *lines, size_t count, bool *blocked)
{
#ifdef CHF_HAS_AVX2_PATH
    if (chf_avx2_suits(grid)) {
        chf_lines_hit_avx2(grid, lines, count, blocked);
        return;
    }
#endif
    for (size_t i = 0; i < count; i++)
        blocked[i] = chf_line_hits_portable(grid, lines[i].from, lines[i].to, NULL, NULL);
}

bool chf_line_hits_box(chf_box box, chf_point from, chf_point to, chf_hit *hit)
{
    const int64_t low[2] = {(int64_t)box.x - from.x, (int64_t)box.y - from.y};
    const int64_t high[2] = {low[CHF_X] + box.width, low[CHF_Y] + box.height};
    const int64_t motion[2] = {(int64_t)to.x - from.x, (int64_t)to.y - from.y};
    chf_hit first = {.fraction = {0, 1}};
    chf_fraction leaves = {1, 1};
    for (int axis = CHF_X; axis <= CHF_Y; axis++) {
        const int64_t length = chf_abs(motion[axis]);
        const chf_fraction near = {motion[axis] < 0 ? -high[axis] : low[axis], length};
        const chf_fraction far = {motion[axis] < 0 ? -low[axis] : high[axis], length};
        if (near.numerator > chf_min(length, far.numerator) || far.numerator < 0)
            return false;
        if (near.numerator > 0 && chf_fraction_compare(near, first.fraction) >= 0) {
            first.fraction = near;
            first.normal = chf_side_normal(axis, motion[axis]);
        }
        if (length > 0 && chf_fraction_compare(far, leaves) < 0)
            leaves = far;
    }
    if (chf_fraction_compare(first.fraction, leaves) > 0)
        return false;
    if (hit)
        chf_set_line_hit(hit, from, to, first.cell, first.normal, first.fraction);
    return true;
}
