/* Moving boxes. The lanes that a box crosses are searched in the order in which it enters them, and
 * each contact that is found shortens the way that is left to search. */
#include "query/contact.h"

typedef struct {
    const chf_grid *grid;
    chf_path path;
    chf_trace *trace;
    int64_t first[2], last[2]; /* the cells under the bounding box of the whole way */
    bool is_met;
    chf_contact contact;
    double limit; /* the contact's time, or 1 */
} Sweep;

/* A part of the way that is well above rounding error, and below 1/256 px of the longest motion. */
#define SLACK 0x1p-40

static void offer(Sweep *sweep, const chf_contact *contact)
{
    if (sweep->is_met && !chf_contact_precedes(contact, &sweep->contact))
        return;
    sweep->is_met = true;
    sweep->contact = *contact;
    sweep->limit = (double)contact->time.numerator / (double)contact->time.denominator;
}

static bool is_past_limit(const Sweep *sweep, int axis, int64_t index)
{
    const chf_fraction time = chf_side_crossing(sweep->grid, &sweep->path, axis, index);
    return (double)time.numerator > (double)time.denominator * (sweep->limit + SLACK);
}

static void search_lane(Sweep *sweep, int axis, int64_t lane)
{
    const chf_grid *grid = sweep->grid;
    const chf_path *path = &sweep->path;
    const chf_axis *along = &grid->axes[axis];
    double enters = 0;
    double leaves = sweep->limit;
    if (path->motion[!axis] != 0) {
        const double pace = 1 / (double)chf_abs(path->motion[!axis]);
        const int64_t near = chf_side_crossing(grid, path, !axis, lane).numerator;
        const double far = (double)(near + path->size[!axis] + grid->axes[!axis].cell_size) * pace;
        enters = (double)chf_max(near, 0) * pace;
        leaves = far < leaves ? far : leaves;
    }
    const int64_t a = path->start[axis] + (int64_t)(enters * (double)path->motion[axis]);
    const int64_t b = path->start[axis] + (int64_t)(leaves * (double)path->motion[axis]);
    int64_t first = chf_max(chf_cell_from(along, chf_min(a, b) - 2), sweep->first[axis]);
    int64_t last =
        chf_min(chf_cell_from(along, chf_max(a, b) + path->size[axis] + 2), sweep->last[axis]);

    const bool is_backward = path->motion[axis] < 0;
    while (first <= last) {
        const int64_t at = is_backward ? chf_previous_wall(along, lane, first, last)
                                       : chf_next_wall(along, lane, first, last);
        if (sweep->trace)
            chf_trace_run(sweep->trace, grid, axis, lane, is_backward ? last : first,
                          chf_clamp(at, first, last));
        if (at < first || at > last || is_past_limit(sweep, axis, at))
            return;
        const chf_place cell = chf_lane_cell(axis, lane, at);
        const chf_cell type = chf_cell_at(grid, cell.column, cell.row);
        if (chf_path_meets(grid, path, cell, type, 1)) {
            const chf_contact contact = chf_cell_contact(grid, path, cell, type);
            offer(sweep, &contact);
        }
        if (is_backward)
            last = at - 1;
        else
            first = at + 1;
    }
}

static void search(Sweep *sweep)
{
    const chf_path *path = &sweep->path;
    chf_contact edge;
    if (chf_edge_contact(sweep->grid, path, 1, &edge))
        offer(sweep, &edge);
    for (int axis = CHF_X; axis <= CHF_Y; axis++) {
        const chf_axis *along = &sweep->grid->axes[axis];
        const int64_t low = path->start[axis] + chf_min(path->motion[axis], 0);
        const int64_t high = path->start[axis] + path->size[axis] + chf_max(path->motion[axis], 0);
        sweep->first[axis] = chf_cell_from(along, chf_max(low, 0));
        sweep->last[axis] = chf_cell_until(along, chf_min(high, along->length));
    }
    const int axis = chf_major_axis(sweep->grid, path);
    const int64_t first = sweep->first[!axis];
    const int64_t last = sweep->last[!axis];
    for (int64_t i = 0; i <= last - first; i++) {
        const int64_t lane = path->motion[!axis] < 0 ? last - i : first + i;
        if (is_past_limit(sweep, !axis, lane))
            break;
        search_lane(sweep, axis, lane);
    }
}

/* Of the up to four places around the exact stop, the first free one, starting from the rear. */
static chf_point stopping_place(const chf_grid *grid, chf_box box, chf_point motion,
                                chf_fraction part)
{
    int64_t rest_x;
    int64_t rest_y;
    const chf_point rear = {(chf_fixed)(box.x + chf_fraction_of(part, motion.x, &rest_x)),
                            (chf_fixed)(box.y + chf_fraction_of(part, motion.y, &rest_y))};
    if (rest_x == 0 && rest_y == 0)
        return rear;
    for (int y = 0; y <= (rest_y != 0); y++)
        for (int x = 0; x <= (rest_x != 0); x++) {
            box.x = rear.x + x * chf_sign(motion.x);
            box.y = rear.y + y * chf_sign(motion.y);
            if (!chf_box_hits(grid, box, NULL))
                return (chf_point){box.x, box.y};
        }
    return rear;
}

/* Whether the bounding box of a short way is free, which settles most steps of a walker. */
static bool is_plainly_free(const chf_grid *grid, chf_box box, chf_point motion)
{
    const int64_t dx = chf_abs(motion.x);
    const int64_t dy = chf_abs(motion.y);
    const int64_t x = box.x + chf_min(motion.x, 0);
    const int64_t y = box.y + chf_min(motion.y, 0);
    if (dx > grid->axes[CHF_X].cell_size || dy > grid->axes[CHF_Y].cell_size ||
        chf_min(x, y) < INT32_MIN || chf_max(box.width + dx, box.height + dy) > INT32_MAX)
        return false;
    return !chf_box_hits(grid,
                         (chf_box){(chf_fixed)x, (chf_fixed)y, (chf_fixed)(box.width + dx),
                                   (chf_fixed)(box.height + dy)},
                         NULL);
}

bool chf_sweep_hits(const chf_grid *grid, chf_box box, chf_point motion, chf_hit *hit,
                    chf_trace *trace)
{
    if (box.width <= 0 || box.height <= 0 || (!trace && is_plainly_free(grid, box, motion)))
        return false;
    Sweep sweep = {.grid = grid,
                   .path = chf_path_of(grid, box, motion.x, motion.y),
                   .trace = trace,
                   .contact.time = {0, 1},
                   .limit = 1};
    sweep.is_met = chf_start_hits(grid, &sweep.path, &sweep.contact.cell, trace);
    if (!sweep.is_met && (motion.x != 0 || motion.y != 0))
        search(&sweep);
    if (sweep.is_met && hit)
        *hit = (chf_hit){stopping_place(grid, box, motion, sweep.contact.time),
                         chf_map_place(grid, sweep.contact.cell), sweep.contact.normal,
                         sweep.contact.time};
    return sweep.is_met;
}
