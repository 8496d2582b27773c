#include "query/contact.h"

int chf_fraction_compare(chf_fraction a, chf_fraction b)
{
    return chf_sign(chf_fraction_order(a, b));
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

void chf_trace_run(chf_trace *trace, const chf_grid *grid, int axis, int64_t lane, int64_t first,
                   int64_t last)
{
    const int step = last < first ? -1 : 1;
    for (int64_t at = first; at != last + step && trace->count < trace->capacity; at += step)
        trace->cells[trace->count++] = chf_map_place(grid, chf_lane_cell(axis, lane, at));
}
