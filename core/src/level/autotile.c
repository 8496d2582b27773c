#include "grid/storage.h"

#include <chamfer/autotile.h>
#include <string.h>

/* A grid is worked on in patches of this many cells, which fit on the stack. */
enum {
    PATCH_COLUMNS = 256,
    PATCH_ROWS = 16,
    STROKE_SIDE = 64,
    STROKE_WORDS = STROKE_SIDE / 8
};

enum {
    NORTH_WEST,
    NORTH,
    NORTH_EAST,
    WEST,
    MIDDLE,
    EAST,
    SOUTH_WEST,
    SOUTH,
    SOUTH_EAST,
    AROUND
};

/* The rule, for eight cells at once: a byte each, which in `wall` is 1 or 0. It works as well on
 * each half of a byte, and ignores any bit that the middle lacks. */
CHF_INLINE uint64_t apply_rule(const uint64_t wall[AROUND], chf_corners corners)
{
    const uint64_t always = corners == CHF_CORNERS_ALL ? UINT64_MAX : 0;
    const uint64_t rising = wall[MIDDLE] & (always | wall[NORTH_EAST] | wall[SOUTH_WEST]);
    const uint64_t falling = wall[MIDDLE] & (always | wall[NORTH_WEST] | wall[SOUTH_EAST]);
    const uint64_t top = wall[NORTH] & ~wall[SOUTH];
    const uint64_t bottom = wall[SOUTH] & ~wall[NORTH];
    const uint64_t left = wall[WEST] & ~wall[EAST];
    const uint64_t right = wall[EAST] & ~wall[WEST];
    return wall[MIDDLE] * CHF_SOLID -
           (rising & top & left & ~wall[SOUTH_EAST]) * (CHF_SOLID - CHF_TOP_LEFT) -
           (falling & top & right & ~wall[SOUTH_WEST]) * (CHF_SOLID - CHF_TOP_RIGHT) -
           (falling & bottom & left & ~wall[NORTH_EAST]) * (CHF_SOLID - CHF_BOTTOM_LEFT) -
           (rising & bottom & right & ~wall[NORTH_WEST]) * (CHF_SOLID - CHF_BOTTOM_RIGHT);
}

chf_cell chf_autotile_cell(const uint8_t around[9], chf_corners corners)
{
    uint64_t wall[AROUND];
    for (int i = 0; i < AROUND; i++)
        wall[i] = around[i] != CHF_EMPTY;
    return (chf_cell)apply_rule(wall, corners);
}

/* What lies around eight cells in a row, from the first one's north-west neighbour on. */
CHF_INLINE void load_around(const uint8_t *cells, ptrdiff_t stride, uint64_t wall[AROUND])
{
    CHF_UNROLLED
    for (int i = 0; i < AROUND; i++)
        wall[i] = chf_load_walls(cells + i / 3 * stride + i % 3);
}

static chf_area autotile_patch(chf_grid *grid, chf_area patch, chf_corners corners)
{
    /* The last eight cells of a row may run over into the next, or past the end. */
    uint8_t before[(PATCH_COLUMNS + 2) * (PATCH_ROWS + 2) + 8];
    uint8_t after[PATCH_COLUMNS * PATCH_ROWS + 8];
    const ptrdiff_t stride = patch.columns + 2;
    chf_grid_read(grid, chf_area_grow(patch, 1), before);
    memset(before + stride * (patch.rows + 2), 0, 8);
    for (int32_t y = 0; y < patch.rows; y++)
        for (int32_t x = 0; x < patch.columns; x += 8) {
            uint64_t wall[AROUND];
            load_around(before + y * stride + x, stride, wall);
            chf_store_bytes(after + y * patch.columns + x, apply_rule(wall, corners));
        }
    return chf_grid_write(grid, patch, after);
}

chf_area chf_autotile(chf_grid *grid, chf_area area, chf_corners corners)
{
    area = chf_area_intersect(area, grid->bounds);
    chf_area changed = {0};
    for (int32_t y = 0; y < area.rows; y += PATCH_ROWS)
        for (int32_t x = 0; x < area.columns; x += PATCH_COLUMNS) {
            const chf_area patch = chf_area_intersect(
                area, (chf_area){area.column + x, area.row + y, PATCH_COLUMNS, PATCH_ROWS});
            if (!chf_grid_is_empty(grid, patch))
                changed = chf_area_union(changed, autotile_patch(grid, patch, corners));
        }
    return changed;
}

/* What a stroke's rule needs of a cell, as the bits of a byte. Its type is in the three above the
 * first. */
enum {
    WAS_WALL = 0,
    TYPE = 1,
    IS_WALL = 4,
    IS_MARKED = 7
};

/* In the machine's own order, which serves where every byte is treated alike. */
CHF_INLINE uint64_t word_at(const uint8_t *bytes)
{
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    return word;
}

CHF_INLINE uint64_t eight_states(uint64_t cells, uint64_t marks)
{
    /* A wall mark has bit 0, and an erased one bit 1. */
    const uint64_t was = chf_nonzero_bytes(cells);
    const uint64_t is = (marks | (was & ~(marks >> 1))) & CHF_EACH_BYTE;
    return was << WAS_WALL | cells << TYPE | is << IS_WALL | chf_nonzero_bytes(marks) << IS_MARKED;
}

/* Eight cells after a stroke. `states` starts at the first one's north-west neighbour. */
CHF_INLINE uint64_t stroke_eight(const uint8_t *states, ptrdiff_t stride, chf_corners corners)
{
    uint64_t around[AROUND];
    uint64_t any = 0;
    CHF_UNROLLED
    for (int i = 0; i < AROUND; i++) {
        around[i] = word_at(states + i / 3 * stride + i % 3);
        any |= around[i];
    }
    const uint64_t own = around[MIDDLE];
    const uint64_t types = 7 * CHF_EACH_BYTE;
    const uint64_t cells = own >> TYPE & types;
    around[MIDDLE] &= CHF_EACH_BYTE << WAS_WALL | CHF_EACH_BYTE << IS_WALL;
    const uint64_t ruled = apply_rule(around, corners);
    const uint64_t is_on_purpose = chf_nonzero_bytes(cells ^ (ruled >> WAS_WALL & types));
    const uint64_t follows_rule =
        7 * ((own >> IS_MARKED | (any >> IS_MARKED & ~is_on_purpose)) & CHF_EACH_BYTE);
    return (ruled >> IS_WALL & follows_rule) | (cells & ~follows_rule);
}

/* The arrays start at the north-west neighbour of the patch's first cell. The loops are of a fixed
 * length, so that they compile to vector code. */
static void stroke_patch(const uint8_t *before, const uint8_t *marks, ptrdiff_t stride,
                         chf_area patch, chf_corners corners, uint8_t *after)
{
    uint64_t states[STROKE_SIDE + 2][STROKE_WORDS + 2];
    uint64_t row_cells[STROKE_WORDS + 2] = {0};
    uint64_t row_marks[STROKE_WORDS + 2] = {0};
    for (ptrdiff_t y = 0; y < patch.rows + 2; y++) {
        memcpy(row_cells, before + y * stride, (size_t)patch.columns + 2);
        memcpy(row_marks, marks + y * stride, (size_t)patch.columns + 2);
        for (int i = 0; i < STROKE_WORDS + 2; i++)
            states[y][i] = eight_states(row_cells[i], row_marks[i]);
    }
    for (ptrdiff_t y = 0; y < patch.rows; y++) {
        const uint8_t *row = (const uint8_t *)states + y * (ptrdiff_t)sizeof *states;
        for (ptrdiff_t i = 0; i < STROKE_WORDS; i++)
            row_cells[i] = stroke_eight(row + 8 * i, sizeof *states, corners);
        memcpy(after + (y + 1) * stride + 1, row_cells, (size_t)patch.columns);
    }
}

void chf_autotile_stroke(const uint8_t *before, const uint8_t *marks, int32_t columns, int32_t rows,
                         chf_corners corners, uint8_t *after)
{
    if (columns <= 0 || rows <= 0)
        return;
    memcpy(after, before, (size_t)columns * (size_t)rows);
    const chf_area inner = {0, 0, columns - 2, rows - 2};
    for (int32_t y = 0; y < inner.rows; y += STROKE_SIDE)
        for (int32_t x = 0; x < inner.columns; x += STROKE_SIDE) {
            const ptrdiff_t at = (ptrdiff_t)y * columns + x;
            stroke_patch(before + at, marks + at, columns,
                         chf_area_intersect(inner, (chf_area){x, y, STROKE_SIDE, STROKE_SIDE}),
                         corners, after + at);
        }
}
