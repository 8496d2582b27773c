/* A grid of cells. Everything outside its bounds is solid.
 *
 * Any number of threads may use a grid through `const` pointers while none changes it. */
#pragma once

#include <chamfer/cell.h>

CHF_BEGIN_DECLS

/* A grid has at most this many cells, and all of it lies within this many px of 0, 0. */
#define CHF_MAX_CELLS (1 << 28)
#define CHF_MAX_PIXEL (1 << 22)

typedef struct chf_grid chf_grid;

/* Whether these bounds and this cell size, in px, are within the limits. The bounds may start at
 * negative cells, and may have no cells at all. */
CHF_API bool chf_grid_fits(chf_area bounds, int32_t cell_width, int32_t cell_height);

/* A grid of empty cells, or NULL if it does not fit or memory is short. The parts of it that stay
 * empty take address space only. */
CHF_API chf_grid *chf_grid_new(chf_area bounds, int32_t cell_width, int32_t cell_height);

/* An independent copy, or NULL if memory is short. */
CHF_API chf_grid *chf_grid_copy(const chf_grid *grid);

/* Accepts NULL. */
CHF_API void chf_grid_free(chf_grid *grid);

CHF_API chf_area chf_grid_bounds(const chf_grid *grid);
CHF_API int32_t chf_grid_cell_width(const chf_grid *grid);
CHF_API int32_t chf_grid_cell_height(const chf_grid *grid);

/* The bounds in px. */
CHF_API chf_rect chf_grid_extent(const chf_grid *grid);

/* A number that grows whenever a cell changes. */
CHF_API uint64_t chf_grid_revision(const chf_grid *grid);

CHF_API chf_cell chf_grid_get(const chf_grid *grid, int32_t column, int32_t row);

/* Does nothing outside the bounds. Here and below, a number that is no cell type means solid. */
CHF_API void chf_grid_set(chf_grid *grid, int32_t column, int32_t row, chf_cell cell);

/* The cells of a row inside the bounds, a byte each, starting at the bounds' first column. The
 * pointer is good for as long as the grid. */
CHF_API const uint8_t *chf_grid_row(const chf_grid *grid, int32_t row);

/* Copies `area`, which may reach outside, to `cells`: a byte a cell, row after row. */
CHF_API void chf_grid_read(const chf_grid *grid, chf_area area, uint8_t *cells);

/* The reverse; cells outside the bounds are passed over. Returns the area that really changed. */
CHF_API chf_area chf_grid_write(chf_grid *grid, chf_area area, const uint8_t *cells);

/* Sets every cell of `area`. Returns the area that really changed. */
CHF_API chf_area chf_grid_fill(chf_grid *grid, chf_area area, chf_cell cell);

/* Whether every cell of `area` is empty. Reads some fifty cells at a step. */
CHF_API bool chf_grid_is_empty(const chf_grid *grid, chf_area area);

CHF_END_DECLS
