/* Copying cells in and out, and keeping the wall bits in step with them. */
#include "grid/storage.h"

#include <string.h>

static uint8_t valid_cell(unsigned cell)
{
    return (uint8_t)(cell < CHF_SOLID ? cell : CHF_SOLID);
}

static void toggle_wall(const chf_axis *axis, int64_t lane, int64_t cell)
{
    axis->walls[lane * axis->lane_bytes + cell / 8] ^= (uint8_t)(1U << cell % 8);
}

void chf_grid_set(chf_grid *grid, int32_t column, int32_t row, chf_cell cell)
{
    if (!chf_area_contains(grid->bounds, column, row))
        return;
    uint8_t *stored = chf_cell_address(grid, column, row);
    if (*stored == valid_cell(cell))
        return;
    const int64_t x = column - grid->bounds.column;
    const int64_t y = row - grid->bounds.row;
    const uint16_t strip_bit = (uint16_t)(1U << x % CHF_STRIP_COLUMNS);
    if (*stored == CHF_EMPTY || cell == CHF_EMPTY) {
        toggle_wall(&grid->axes[CHF_X], y, x);
        toggle_wall(&grid->axes[CHF_Y], x, y);
        grid->strips.walls[chf_strip_word(grid, x, y)] ^= strip_bit;
    }
    if (*stored == CHF_SOLID || valid_cell(cell) == CHF_SOLID)
        grid->strips.solids[chf_strip_word(grid, x, y)] ^= strip_bit;
    for (int bit = 0; bit < 2; bit++)
        if ((*stored ^ valid_cell(cell)) >> bit & 1)
            grid->strips.low_bits[bit][chf_strip_word(grid, x, y)] ^= strip_bit;
    *stored = valid_cell(cell);
    grid->revision++;
}

/* Where `part` of `area` starts in an array that holds all of `area`. */
static size_t offset_in(chf_area area, chf_area part)
{
    return (size_t)(((int64_t)part.row - area.row) * area.columns + part.column - area.column);
}

/* Large areas are worked through in pieces from left to right, each with more rows than the
 * processor follows by itself. This asks for the same row of the next piece. */
CHF_INLINE void prefetch_after(const chf_grid *grid, chf_area piece, int32_t row)
{
    const int64_t end = (int64_t)piece.column - grid->bounds.column + piece.columns;
    const int64_t last = chf_min(end + chf_clamp(piece.columns, 64, 256), grid->bounds.columns - 1);
    for (int64_t x = last; x > end; x -= 64)
        CHF_PREFETCH(chf_grid_row(grid, row) + x);
}

void chf_grid_read(const chf_grid *grid, chf_area area, uint8_t *cells)
{
    if (chf_area_is_empty(area))
        return;
    const chf_area inside = chf_area_intersect(area, grid->bounds);
    if (inside.columns != area.columns || inside.rows != area.rows)
        memset(cells, CHF_SOLID, (size_t)area.columns * (size_t)area.rows);
    for (int32_t y = 0; y < inside.rows; y++) {
        prefetch_after(grid, inside, inside.row + y);
        memcpy(cells + offset_in(area, inside) + (size_t)y * (size_t)area.columns,
               chf_cell_address(grid, inside.column, inside.row + y), (size_t)inside.columns);
    }
}

/* Turns a square of bits with a byte for each column into one with a byte for each row. */
CHF_INLINE uint64_t transposed(uint64_t bits)
{
    uint64_t swapped = (bits ^ bits >> 7) & UINT64_C(0x00aa00aa00aa00aa);
    bits ^= swapped | swapped << 7;
    swapped = (bits ^ bits >> 14) & UINT64_C(0x0000cccc0000cccc);
    bits ^= swapped | swapped << 14;
    swapped = (bits ^ bits >> 28) & UINT64_C(0x00000000f0f0f0f0);
    return bits ^ (swapped | swapped << 28);
}

/* The memory of four words that each hold one of the bytes, from the lowest on. */
CHF_INLINE uint64_t four_words(uint32_t bytes)
{
    const uint16_t words[4] = {bytes & 0xff, bytes >> 8 & 0xff, bytes >> 16 & 0xff,
                               (uint16_t)(bytes >> 24)};
    uint64_t memory;
    memcpy(&memory, words, sizeof memory);
    return memory;
}

/* Puts a byte of `rows` into each of a block's words, at `shift`. Returns whether any changed. */
CHF_INLINE bool renew_strip(uint16_t *words, unsigned shift, uint64_t rows)
{
    CHF_PREFETCH(words + 4 * CHF_GRID_BLOCK);
    uint64_t old[2];
    memcpy(old, words, sizeof old);
    const uint64_t kept = UINT64_C(0xff00ff00ff00ff00) >> shift;
    const uint64_t fresh[2] = {(old[0] & kept) | four_words((uint32_t)rows) << shift,
                               (old[1] & kept) | four_words((uint32_t)(rows >> 32)) << shift};
    if (!((old[0] ^ fresh[0]) | (old[1] ^ fresh[1])))
        return false;
    memcpy(words, &fresh[0], sizeof *fresh);
    memcpy(words + 4, &fresh[1], sizeof *fresh);
    return true;
}

/* Renews the bits of the block whose top-left cell is x, y. */
static void renew_block(chf_grid *grid, int64_t x, int64_t y)
{
    const chf_axis *rows = &grid->axes[CHF_X];
    const chf_axis *columns = &grid->axes[CHF_Y];
    const unsigned shift = (unsigned)x % CHF_STRIP_COLUMNS;
    uint64_t planes[3] = {0}; /* each bit of the types, with a byte for each column */
    CHF_UNROLLED
    for (int i = 0; i < CHF_GRID_BLOCK; i++) {
        const uint64_t cells = chf_load_bytes(grid->cells + (y + i) * grid->row_bytes + x);
        CHF_UNROLLED
        for (int bit = 0; bit < 3; bit++)
            planes[bit] |= (cells >> bit & CHF_EACH_BYTE) << i;
    }
    const uint64_t wall_columns = planes[0] | planes[1] | planes[2];
    CHF_UNROLLED
    for (int bit = 0; bit < 3; bit++)
        planes[bit] = transposed(planes[bit]);
    const uint64_t wall_rows = planes[0] | planes[1] | planes[2];

    const int64_t word = chf_strip_word(grid, x, y);
    renew_strip(grid->strips.low_bits[0] + word, shift, planes[0]);
    renew_strip(grid->strips.low_bits[1] + word, shift, planes[1]);
    renew_strip(grid->strips.solids + word, shift, planes[0] & planes[2]);
    if (!renew_strip(grid->strips.walls + word, shift, wall_rows))
        return;
    uint8_t *row_bits = rows->walls + y * rows->lane_bytes + x / 8;
    uint8_t *column_bits = columns->walls + x * columns->lane_bytes + y / 8;
    const int64_t row_step = rows->lane_bytes;
    const int64_t column_step = columns->lane_bytes;
    CHF_UNROLLED
    for (int i = 0; i < CHF_GRID_BLOCK; i++) {
        row_bits[i * row_step] = (uint8_t)(wall_rows >> 8 * i);
        column_bits[i * column_step] = (uint8_t)(wall_columns >> 8 * i);
    }
}

static void renew_walls(chf_grid *grid, chf_area area)
{
    if (chf_area_is_empty(area))
        return;
    const int64_t left = area.column - grid->bounds.column;
    const int64_t top = area.row - grid->bounds.row;
    for (int64_t y = top - top % CHF_GRID_BLOCK; y < top + area.rows; y += CHF_GRID_BLOCK)
        for (int64_t x = left - left % CHF_GRID_BLOCK; x < left + area.columns; x += CHF_GRID_BLOCK)
            renew_block(grid, x, y);
}

/* Whether any of eight bytes is more than CHF_SOLID. */
static bool has_invalid_cell(uint64_t cells)
{
    return ((cells + (0x7f - CHF_SOLID) * CHF_EACH_BYTE) | cells) & 0x80 * CHF_EACH_BYTE;
}

/* The cells that changed in a row, from `first` up to `end`. */
typedef struct {
    int32_t first, end;
} Change;

/* Stores only from the first cell that differs to the last, so that memory which stays empty is
 * never written. `cells` moves on by `step`, 1 or 0, for each cell; with 0 it holds eight that are
 * alike. */
static Change store_row(uint8_t *row, const uint8_t *cells, ptrdiff_t step, int32_t count)
{
    int32_t first = 0;
    int32_t end = count;
    while (first + 8 <= end && chf_load_bytes(row + first) == chf_load_bytes(cells + first * step))
        first += 8;
    while (first < end && row[first] == valid_cell(cells[first * step]))
        first++;
    while (first + 8 <= end &&
           chf_load_bytes(row + end - 8) == chf_load_bytes(cells + (end - 8) * step))
        end -= 8;
    while (first < end && row[end - 1] == valid_cell(cells[(end - 1) * step]))
        end--;

    int32_t x = first;
    for (; x + 8 <= end && !has_invalid_cell(chf_load_bytes(cells + x * step)); x += 8)
        memcpy(row + x, cells + x * step, 8);
    for (; x < end; x++)
        row[x] = valid_cell(cells[x * step]);
    return (Change){first, end};
}

/* Stores an area inside the bounds, from cells that are `step` apart in rows `row_step` apart. */
static chf_area store(chf_grid *grid, chf_area area, const uint8_t *cells, ptrdiff_t step,
                      size_t row_step)
{
    chf_area changed = {0};
    chf_area band = {0};
    for (int32_t y = 0; y < area.rows; y++) {
        const int32_t row = area.row + y;
        prefetch_after(grid, area, row);
        const Change change = store_row(chf_cell_address(grid, area.column, row),
                                        cells + (size_t)y * row_step, step, area.columns);
        if (change.end > change.first)
            band = chf_area_union(
                band, (chf_area){area.column + change.first, row, change.end - change.first, 1});
        if ((row - grid->bounds.row) % CHF_GRID_BLOCK == CHF_GRID_BLOCK - 1 || y == area.rows - 1) {
            renew_walls(grid, band);
            changed = chf_area_union(changed, band);
            band = (chf_area){0};
        }
    }
    grid->revision += !chf_area_is_empty(changed);
    return changed;
}

chf_area chf_grid_write(chf_grid *grid, chf_area area, const uint8_t *cells)
{
    const chf_area inside = chf_area_intersect(area, grid->bounds);
    if (chf_area_is_empty(inside))
        return inside;
    return store(grid, inside, cells + offset_in(area, inside), 1, (size_t)area.columns);
}

chf_area chf_grid_fill(chf_grid *grid, chf_area area, chf_cell cell)
{
    uint8_t cells[8];
    memset(cells, valid_cell(cell), sizeof cells);
    return store(grid, chf_area_intersect(area, grid->bounds), cells, 0, 0);
}

chf_grid *chf_grid_copy(const chf_grid *grid)
{
    chf_grid *copy =
        chf_grid_new(grid->bounds, chf_grid_cell_width(grid), chf_grid_cell_height(grid));
    if (copy) {
        store(copy, grid->bounds, grid->cells, 1, (size_t)grid->row_bytes);
        copy->revision = grid->revision;
    }
    return copy;
}
