#include "query/contact.h"

/* A wall is entered when the last of its sides is crossed. A later call wins a draw. */
static void cross_side(chf_contact *contact, int64_t gap, int64_t approach, chf_pixel normal,
                       int corner_rank)
{
    if (approach <= 0 || gap < 0)
        return;
    const chf_fraction time = {gap, approach};
    const int order = chf_fraction_compare(time, contact->time);
    if (order < 0)
        return;
    const bool is_first = contact->normal.x == 0 && contact->normal.y == 0;
    contact->corner_rank = order == 0 && !is_first ? corner_rank : 0;
    contact->time = time;
    contact->normal = normal;
}

chf_contact chf_cell_contact(const chf_grid *grid, const chf_path *path, chf_place cell)
{
    chf_contact contact = {.time = {0, 1}, .cell = cell};
    for (int axis = CHF_X; axis <= CHF_Y; axis++) {
        const int64_t size = grid->axes[axis].cell_size;
        const int64_t low = (axis == CHF_X ? cell.column : cell.row) * size - path->start[axis];
        const int64_t motion = path->motion[axis];
        cross_side(&contact, motion > 0 ? low - path->size[axis] : -low - size, chf_abs(motion),
                   chf_side_normal(axis, motion), 2);
    }
    const chf_pixel normal = chf_slope_normal(grid, chf_cell_at(grid, cell.column, cell.row));
    cross_side(&contact, chf_slope_gap(grid, path, cell, normal), chf_slope_approach(path, normal),
               normal, 1);
    return contact;
}

bool chf_edge_contact(const chf_grid *grid, const chf_path *path, int depth, chf_contact *contact)
{
    bool found = false;
    for (int axis = CHF_X; axis <= CHF_Y; axis++) {
        const chf_axis *along = &grid->axes[axis];
        const int64_t motion = path->motion[axis];
        const int64_t start = path->start[axis];
        const chf_fraction time = {motion > 0 ? along->length - start - path->size[axis] : start,
                                   chf_abs(motion)};
        if (motion == 0 || time.denominator < time.numerator + depth ||
            (found && chf_fraction_compare(time, contact->time) >= 0))
            continue;
        const int other = !axis;
        const double middle =
            (double)path->start[other] + (double)path->size[other] / 2 +
            (double)path->motion[other] * (double)time.numerator / (double)time.denominator;
        const int64_t lane = chf_clamp(chf_cell_from(&grid->axes[other], (int64_t)middle), 0,
                                       grid->axes[other].cell_count - 1);
        *contact = (chf_contact){time, chf_side_normal(axis, motion),
                                 chf_lane_cell(axis, lane, motion > 0 ? along->cell_count : -1), 0};
        found = true;
    }
    return found;
}

bool chf_contact_precedes(const chf_contact *a, const chf_contact *b)
{
    const int order = chf_fraction_compare(a->time, b->time);
    return order < 0 || (order == 0 && a->corner_rank < b->corner_rank);
}

static chf_place map_place(const chf_grid *grid, chf_place cell)
{
    return (chf_place){cell.column + grid->bounds.column, cell.row + grid->bounds.row};
}

chf_hit chf_hit_of(const chf_grid *grid, const chf_contact *contact)
{
    return (chf_hit){
        .cell = map_place(grid, contact->cell),
        .normal = contact->normal,
        .fraction = contact->time,
    };
}

void chf_trace_run(chf_trace *trace, const chf_grid *grid, int axis, int64_t lane, int64_t first,
                   int64_t last)
{
    const int step = last < first ? -1 : 1;
    for (int64_t at = first; at != last + step && trace->count < trace->capacity; at += step)
        trace->cells[trace->count++] = map_place(grid, chf_lane_cell(axis, lane, at));
}
