/* How a grid is stored.
 *
 * Beside a byte for each cell there is a bit that says whether it is a wall, kept twice: along the
 * rows and along the columns. A query reads a whole run of cells in one load, whichever way it
 * goes, and painting a cell changes a few bits. Indices here count from the grid's top-left cell.
 */
#pragma once

#include "grid/numbers.h"

#include <chamfer/grid.h>

/* Indices into the pairs below. */
enum {
    CHF_X,
    CHF_Y
};

/* Wall bits are renewed in squares of this many cells. */
#define CHF_GRID_BLOCK 8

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

#define CHF_STRIP_COLUMNS 16

/* The walls once more, for lines on the vector path: in upright strips with a word for each row, so
 * that one load gives 16 rows. An empty strip follows the last, and 16 empty rows end each. */
typedef struct {
    uint16_t *walls;
    uint16_t *solids;      /* only the cells that are all wall */
    uint16_t *low_bits[2]; /* of the types: a quarter the size of the cells, so more often cached */
    int32_t strip_words;
    int32_t origin[2]; /* in 1/256 px */
    float scale[2];    /* cells to 1/256 px */
    float margin;      /* in cells: sixteen roundings of the grid's largest coordinate, and more */
    float most[2];     /* two margins short of the far edge */
} chf_strips;

struct chf_grid {
    chf_axis axes[2];
    chf_strips strips;
    uint8_t *cells; /* padded to whole 8×8 cells, in one block with all the bits */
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

/* Of a cell inside the bounds, by its place on the map. */
static inline uint8_t *chf_cell_address(const chf_grid *grid, int32_t column, int32_t row)
{
    return grid->cells + (row - grid->bounds.row) * grid->row_bytes +
           (column - grid->bounds.column);
}

static inline int64_t chf_strip_word(const chf_grid *grid, int64_t x, int64_t y)
{
    return (int64_t)((uint64_t)x / CHF_STRIP_COLUMNS) * grid->strips.strip_words + y;
}

/* The type of a cell that is a wall, from the strips. */
CHF_INLINE chf_cell chf_wall_at(const chf_grid *grid, int64_t x, int64_t y)
{
    const chf_strips *strips = &grid->strips;
    const int64_t word = chf_strip_word(grid, x, y);
    const unsigned shift = (unsigned)x % CHF_STRIP_COLUMNS;
    const unsigned first = strips->low_bits[0][word], second = strips->low_bits[1][word];
    const unsigned solid = strips->solids[word];
    const unsigned low = (first >> shift & 1U) | (second >> shift & 1U) << 1;
    /* Only the solid type and the last slope have the third bit. */
    return (chf_cell)(low | ((unsigned)(low == 0) | (solid >> shift & 1U)) << 2);
}

/* Eight cells as eight bytes that are 1 for a wall. */
CHF_INLINE uint64_t chf_load_walls(const uint8_t *cells)
{
    return chf_nonzero_bytes(chf_load_bytes(cells));
}

/* The cell at `along` in a lane of `axis`, as x and y. */
static inline chf_place chf_lane_cell(int axis, int64_t lane, int64_t along)
{
    return (chf_place){(int32_t)(axis == CHF_X ? along : lane),
                       (int32_t)(axis == CHF_X ? lane : along)};
}

/* The cell that holds `position`, counted from the axis's origin; on a border, the higher one.
 * Exact: half a unit is a million times the rounding error of the product. */
static inline int64_t chf_cell_from(const chf_axis *axis, int64_t position)
{
    return (int64_t)(((double)position + 0.5) * axis->cells_per_unit);
}

/* The same, but on a border the lower one. */
static inline int64_t chf_cell_until(const chf_axis *axis, int64_t position)
{
    return chf_cell_from(axis, position - 1);
}

/* The wall bits of `count` cells from `first` on. `count` is at most CHF_RUN_BITS. */
CHF_INLINE uint64_t chf_wall_run(const chf_axis *axis, int64_t lane, int64_t first, int64_t count)
{
    const uint64_t bits = chf_load_bytes(axis->walls + lane * axis->lane_bytes + (first >> 3));
    return bits >> (first & 7) & ((UINT64_C(1) << count) - 1);
}

/* How many cells from `first` on are known to be empty: at most CHF_RUN_BITS. */
CHF_INLINE int64_t chf_clear_run(const chf_axis *axis, int64_t lane, int64_t first)
{
    const uint64_t bits = chf_load_bytes(axis->walls + lane * axis->lane_bytes + (first >> 3));
    return chf_lowest_bit(bits >> (first & 7) | UINT64_C(1) << CHF_RUN_BITS);
}

/* The lowest wall of a lane among the cells `first` to `last`, or more than `last`. */
static inline int64_t chf_next_wall(const chf_axis *axis, int64_t lane, int64_t first, int64_t last)
{
    for (; first <= last; first += CHF_RUN_BITS) {
        const int64_t clear = chf_clear_run(axis, lane, first);
        if (clear < CHF_RUN_BITS)
            return first + clear;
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
