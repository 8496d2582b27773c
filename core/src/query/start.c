/* A place to start at: the middle of the largest square of empty cells. */
#include "grid/storage.h"

#include <chamfer/place.h>
#include <stdlib.h>
#include <string.h>

/* The rows from `top` up to `end`, with a bit for each column that has a wall in any of them. */
typedef struct {
    const chf_grid *grid;
    int64_t top, end;
    uint64_t *blocked;
    int64_t words;
} Band;

static uint64_t wall_word(const chf_grid *grid, int64_t y, int64_t word)
{
    const chf_axis *rows = &grid->axes[CHF_X];
    return chf_load_bytes(rows->walls + y * rows->lane_bytes + 8 * word) &
           UINT64_MAX >> chf_max(64 * (word + 1) - rows->cell_count, 0);
}

static void add_row(Band *band)
{
    for (int64_t i = 0; i < band->words; i++)
        band->blocked[i] |= wall_word(band->grid, band->end, i);
    band->end++;
}

/* Frees the columns whose only wall was in the top row. Among many walls the next few rows settle
 * a whole word; the other columns are followed one by one. */
static void drop_row(Band *band)
{
    const chf_axis *columns = &band->grid->axes[CHF_Y];
    const int64_t top = band->top++;
    for (int64_t i = 0; i < band->words; i++) {
        uint64_t freed = wall_word(band->grid, top, i);
        int64_t y = top + 1;
        for (; freed && y < chf_min(band->end, top + 16); y++)
            freed &= ~wall_word(band->grid, y, i);
        for (uint64_t bits = y < band->end ? freed : 0; bits; bits &= bits - 1)
            if (chf_next_wall(columns, 64 * i + chf_lowest_bit(bits), y, band->end - 1) < band->end)
                freed ^= UINT64_C(1) << chf_lowest_bit(bits);
        band->blocked[i] &= ~freed;
    }
}

/* The first column from `x` on that is blocked, or that is free; the count of them if none is. */
static int64_t next_column(const Band *band, int64_t x, bool is_blocked)
{
    const int64_t columns = band->grid->bounds.columns;
    for (; x < columns; x = (x | 63) + 1) {
        const uint64_t bits = (band->blocked[x / 64] ^ (is_blocked ? 0 : UINT64_MAX)) >> x % 64;
        if (bits)
            return chf_min(x + chf_lowest_bit(bits), columns);
    }
    return columns;
}

/* The most central square of `side` empty cells, from the grid's top-left cell. If it `grows`, each
 * square that is found raises the side, so that the last is one of the largest. */
static chf_area find_square(Band band, int32_t side, bool grows)
{
    const chf_area bounds = band.grid->bounds;
    chf_area best = {bounds.columns / 2, bounds.rows / 2, 0, 0};
    int64_t best_offset = INT64_MAX;
    memset(band.blocked, 0, (size_t)band.words * sizeof *band.blocked);
    while (band.end < bounds.rows) {
        add_row(&band);
        if (band.end - band.top > side)
            drop_row(&band);
        if (band.end - band.top < side)
            continue;
        const int64_t row_offset = chf_abs(2 * band.top + side - bounds.rows);
        for (int64_t x = 0, end; x < bounds.columns && row_offset < best_offset; x = end) {
            /* A square from here on would hold this column, if it began before it. */
            end = x + side;
            if (end > bounds.columns || band.blocked[(end - 1) / 64] >> (end - 1) % 64 & 1)
                continue;
            x = next_column(&band, x, false);
            end = next_column(&band, x, true);
            const int64_t left = chf_clamp((bounds.columns - side) / 2, x, end - side);
            const int64_t offset = chf_abs(2 * left + side - bounds.columns) + row_offset;
            if (end - x >= side && offset < best_offset) {
                best = (chf_area){(int32_t)left, (int32_t)band.top, side, side};
                best_offset = offset;
            }
        }
        if (grows && best.columns == side) {
            side++;
            best_offset = INT64_MAX;
        }
    }
    return best;
}

bool chf_start_place(const chf_grid *grid, int32_t width, int32_t height, chf_pixel *place)
{
    Band band = {.grid = grid, .words = (grid->bounds.columns + 63) / 64};
    band.blocked = malloc((size_t)(band.words + 1) * sizeof *band.blocked);
    if (!band.blocked)
        return false;
    chf_area square = find_square(band, 1, true);
    if (square.columns > 0)
        square = find_square(band, square.columns, false);
    free(band.blocked);
    const chf_rect extent = chf_grid_extent(grid);
    const chf_rect hitbox = {
        extent.x + (2 * square.column + square.columns) * chf_grid_cell_width(grid) / 2 - width / 2,
        extent.y + (2 * square.row + square.rows) * chf_grid_cell_height(grid) / 2 - height / 2,
        width, height};
    return chf_nearest_free_place(grid, hitbox, NULL, place);
}
