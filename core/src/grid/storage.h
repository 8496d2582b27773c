/* How a grid is stored.
 *
 * Beside a byte for each cell there is a bit that says whether it is a wall, kept twice: along the
 * rows and along the columns. A query reads a whole run of cells in one load, whichever way it
 * goes, and painting a cell changes two bits. Indices here count from the grid's top-left cell. */
#pragma once

#include "grid/numbers.h"

#include <chamfer/grid.h>

/* Indices into the pairs below. */
enum {
    CHF_X,
    CHF_Y
};

/* The most wall bits that one load gives, wherever in a byte they start. */
#define CHF_RUN_BITS 56

/* The grid along x or along y. A lane is a line of cells in that direction: a row, or a column. */
typedef struct {
    int64_t origin;    /* the low edge, in 1/256 px */
    int64_t length;    /* in 1/256 px */
    int64_t cell_size; /* in 1/256 px */
    int64_t cell_count;
    double cells_per_unit; /* 1 / cell_size */
    uint8_t *walls;        /* a bit a cell, lane after lane */
    int64_t lane_bytes;
} chf_axis;

struct chf_grid {
    chf_axis axes[2];
    uint8_t *cells; /* one block with both axes' walls, padded to whole 8×8 cells */
    int64_t row_bytes;
    chf_area bounds;
    uint64_t revision;
};

static inline chf_cell chf_cell_at(const chf_grid *grid, int64_t x, int64_t y)
{
    return (chf_cell)grid->cells[y * grid->row_bytes + x];
}

/* The same for a cell that may be outside. */
static inline chf_cell chf_cell_or(const chf_grid *grid, int64_t x, int64_t y, chf_cell outside)
{
    const bool inside = x >= 0 && x < grid->bounds.columns && y >= 0 && y < grid->bounds.rows;
    return inside ? chf_cell_at(grid, x, y) : outside;
}

/* The wall bits of `count` cells from `first` on. `count` is at most CHF_RUN_BITS. */
CHF_INLINE uint64_t chf_wall_run(const chf_axis *axis, int64_t lane, int64_t first, int64_t count)
{
    const uint64_t bits = chf_load_bytes(axis->walls + lane * axis->lane_bytes + (first >> 3));
    return bits >> (first & 7) & ((UINT64_C(1) << count) - 1);
}

/* The lowest wall of a lane among the cells `first` to `last`, or more than `last`. */
static inline int64_t chf_next_wall(const chf_axis *axis, int64_t lane, int64_t first, int64_t last)
{
    for (; first <= last; first += CHF_RUN_BITS) {
        const uint64_t run =
            chf_wall_run(axis, lane, first, chf_min(last - first + 1, CHF_RUN_BITS));
        if (run)
            return first + chf_lowest_bit(run);
    }
    return first;
}

/* The highest wall of a lane among the cells `first` to `last`, or less than `first`. */
static inline int64_t chf_previous_wall(const chf_axis *axis, int64_t lane, int64_t first,
                                        int64_t last)
{
    for (; last >= first; last -= CHF_RUN_BITS) {
        const int64_t count = chf_min(last - first + 1, CHF_RUN_BITS);
        const uint64_t run = chf_wall_run(axis, lane, last - count + 1, count);
        if (run)
            return last - count + 1 + chf_highest_bit(run);
    }
    return last;
}
