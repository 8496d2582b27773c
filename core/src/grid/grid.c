/* Making a grid, and asking what it holds. */
#include "grid/storage.h"

#include <stdlib.h>

static bool axis_fits(int64_t first, int64_t count, int64_t cell_size)
{
    return count >= 0 && cell_size >= 1 && cell_size <= CHF_MAX_PIXEL &&
           first * cell_size >= -CHF_MAX_PIXEL && (first + count) * cell_size <= CHF_MAX_PIXEL;
}

bool chf_grid_fits(chf_area bounds, int32_t cell_width, int32_t cell_height)
{
    return axis_fits(bounds.column, bounds.columns, cell_width) &&
           axis_fits(bounds.row, bounds.rows, cell_height) &&
           (int64_t)bounds.columns * bounds.rows <= CHF_MAX_CELLS;
}

static int64_t whole_blocks(int64_t cells)
{
    return (cells + CHF_GRID_BLOCK - 1) / CHF_GRID_BLOCK * CHF_GRID_BLOCK;
}

static chf_axis axis_of(int64_t first, int64_t count, int64_t cell_pixels)
{
    const int64_t cell_size = cell_pixels * CHF_PX;
    return (chf_axis){
        .origin = first * cell_size,
        .length = count * cell_size,
        .cell_size = cell_size,
        .cell_count = count,
        .cells_per_unit = 1.0 / (double)cell_size,
        /* An odd length keeps successive lanes from crowding into a few cache sets. */
        .lane_bytes = whole_blocks(count) / 8 | 1,
    };
}

static chf_strips strips_of(const chf_axis *x, const chf_axis *y)
{
    const float margin = (float)(chf_max(x->cell_count, y->cell_count) + 128) * 0x1p-20F;
    return (chf_strips){
        .strip_words = (int32_t)whole_blocks(y->cell_count) + 16,
        .origin = {(int32_t)x->origin, (int32_t)y->origin},
        .scale = {(float)x->cells_per_unit, (float)y->cells_per_unit},
        .margin = margin,
        .most = {(float)x->cell_count - 2 * margin, (float)y->cell_count - 2 * margin},
    };
}

chf_grid *chf_grid_new(chf_area bounds, int32_t cell_width, int32_t cell_height)
{
    if (!chf_grid_fits(bounds, cell_width, cell_height))
        return NULL;
    chf_axis x = axis_of(bounds.column, bounds.columns, cell_width);
    chf_axis y = axis_of(bounds.row, bounds.rows, cell_height);
    const int64_t columns = whole_blocks(bounds.columns);
    const int64_t rows = whole_blocks(bounds.rows);
    /* Rows that lie a large power of two apart would crowd into a few cache sets. */
    const int64_t row_bytes = columns + (columns > 0 && columns % 512 == 0 ? 64 : 0);
    const int64_t cell_bytes = row_bytes * rows;
    const int64_t wall_bytes = rows * x.lane_bytes + columns * y.lane_bytes;
    chf_strips strips = strips_of(&x, &y);
    const int64_t plane_words = (columns / CHF_STRIP_COLUMNS + 2) * strips.strip_words;
    const int64_t strip_bytes = 4 * plane_words * (int64_t)sizeof *strips.walls;

    /* The last word lets a load start at any byte. */
    uint8_t *cells = calloc((size_t)(cell_bytes + strip_bytes + wall_bytes) + sizeof(uint64_t), 1);
    chf_grid *grid = malloc(sizeof *grid);
    if (!cells || !grid) {
        free(cells);
        free(grid);
        return NULL;
    }
    strips.walls = (uint16_t *)(cells + cell_bytes);
    strips.solids = strips.walls + plane_words;
    strips.low_bits[0] = strips.solids + plane_words;
    strips.low_bits[1] = strips.low_bits[0] + plane_words;
    x.walls = cells + cell_bytes + strip_bytes;
    y.walls = x.walls + rows * x.lane_bytes;
    *grid = (chf_grid){
        .axes = {x, y}, .strips = strips, .cells = cells, .row_bytes = row_bytes, .bounds = bounds};
    return grid;
}

void chf_grid_free(chf_grid *grid)
{
    if (grid)
        free(grid->cells);
    free(grid);
}

chf_area chf_grid_bounds(const chf_grid *grid)
{
    return grid->bounds;
}

int32_t chf_grid_cell_width(const chf_grid *grid)
{
    return (int32_t)(grid->axes[CHF_X].cell_size / CHF_PX);
}

int32_t chf_grid_cell_height(const chf_grid *grid)
{
    return (int32_t)(grid->axes[CHF_Y].cell_size / CHF_PX);
}

chf_rect chf_grid_extent(const chf_grid *grid)
{
    const chf_axis *x = &grid->axes[CHF_X];
    const chf_axis *y = &grid->axes[CHF_Y];
    return (chf_rect){(int32_t)(x->origin / CHF_PX), (int32_t)(y->origin / CHF_PX),
                      (int32_t)(x->length / CHF_PX), (int32_t)(y->length / CHF_PX)};
}

uint64_t chf_grid_revision(const chf_grid *grid)
{
    return grid->revision;
}

chf_cell chf_grid_get(const chf_grid *grid, int32_t column, int32_t row)
{
    return chf_cell_or(grid, (int64_t)column - grid->bounds.column, (int64_t)row - grid->bounds.row,
                       CHF_SOLID);
}

const uint8_t *chf_grid_row(const chf_grid *grid, int32_t row)
{
    return chf_cell_address(grid, grid->bounds.column, row);
}

bool chf_grid_is_empty(const chf_grid *grid, chf_area area)
{
    if (chf_area_is_empty(area))
        return true;
    const int64_t left = (int64_t)area.column - grid->bounds.column;
    const int64_t top = (int64_t)area.row - grid->bounds.row;
    const int64_t right = left + area.columns - 1;
    if (left < 0 || top < 0 || right >= grid->bounds.columns || top + area.rows > grid->bounds.rows)
        return false;
    for (int64_t y = top; y < top + area.rows; y++)
        if (chf_next_wall(&grid->axes[CHF_X], y, left, right) <= right)
            return false;
    return true;
}
