/* Points and boxes that stand still. */
#include "query/contact.h"

/* The cell at a position outside the grid, or on its edge. */
static int32_t outer_cell(const chf_axis *axis, int64_t position)
{
    return (int32_t)(position > 0 ? position / axis->cell_size
                                  : -(-position / axis->cell_size) - 1);
}

/* The cell of a box along one axis: an outer one if it reaches the outside, else its first. */
static int32_t offending_cell(const chf_axis *axis, int64_t start, int64_t size, int depth)
{
    if (start + depth <= 0)
        return outer_cell(axis, start + depth);
    if (start + size - depth >= axis->length)
        return outer_cell(axis, chf_max(start, axis->length));
    return (int32_t)chf_cell_from(axis, start);
}

/* `depth` is 0 for a point, which hits what it touches, and 1 for a box. */
CHF_INLINE bool stands_in_wall(const chf_grid *grid, const chf_path *path, int depth,
                               chf_place *cell, chf_trace *trace)
{
    int64_t first[2];
    int64_t last[2];
    for (int axis = CHF_X; axis <= CHF_Y; axis++) {
        const int64_t low = path->start[axis] + depth;
        const int64_t high = path->start[axis] + path->size[axis] - depth;
        if (low <= 0 || high >= grid->axes[axis].length) {
            *cell = (chf_place){
                offending_cell(&grid->axes[CHF_X], path->start[CHF_X], path->size[CHF_X], depth),
                offending_cell(&grid->axes[CHF_Y], path->start[CHF_Y], path->size[CHF_Y], depth)};
            if (trace)
                chf_trace_run(trace, grid, CHF_X, cell->row, cell->column, cell->column);
            return true;
        }
        first[axis] = chf_cell_until(&grid->axes[axis], low);
        last[axis] = chf_cell_from(&grid->axes[axis], high);
    }

    /* A slope misses a box only under one of its corners, so few walls are looked at. */
    const int axis = last[CHF_Y] - first[CHF_Y] > last[CHF_X] - first[CHF_X] + 1;
    const chf_axis *along = &grid->axes[axis];
    for (int64_t lane = first[!axis]; lane <= last[!axis]; lane++) {
        if (trace)
            chf_trace_run(trace, grid, axis, lane, first[axis], last[axis]);
        for (int64_t at = first[axis];
             (at = chf_next_wall(along, lane, at, last[axis])) <= last[axis]; at++) {
            *cell = chf_lane_cell(axis, lane, at);
            const chf_cell type = chf_cell_at(grid, cell->column, cell->row);
            if (type == CHF_SOLID ||
                chf_slope_gap(grid, path, *cell, chf_slope_normal(grid, type)) + depth <= 0)
                return true;
        }
    }
    return false;
}

bool chf_start_hits(const chf_grid *grid, const chf_path *path, chf_place *cell, chf_trace *trace)
{
    return stands_in_wall(grid, path, path->size[CHF_X] > 0, cell, trace);
}

bool chf_point_hits(const chf_grid *grid, chf_point point, chf_trace *trace)
{
    const chf_path path = chf_line_path(grid, point, point);
    chf_place cell;
    return chf_start_hits(grid, &path, &cell, trace);
}

bool chf_box_hits(const chf_grid *grid, chf_box box, chf_trace *trace)
{
    const chf_path path = chf_path_of(grid, box, 0, 0);
    chf_place cell;
    return box.width > 0 && box.height > 0 && stands_in_wall(grid, &path, 1, &cell, trace);
}
