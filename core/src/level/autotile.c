#include "grid/storage.h"

#include <chamfer/autotile.h>
#include <string.h>

/* A grid is worked on in patches of this many cells, which fit on the stack. */
enum {
    PATCH_COLUMNS = 256,
    PATCH_ROWS = 16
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

/* The rule, for eight cells at once: a byte each, which in `wall` is 1 or 0. */
CHF_INLINE uint64_t apply_rule(const uint64_t wall[AROUND], chf_corners corners)
{
    const uint64_t always = corners == CHF_CORNERS_ALL ? CHF_EACH_BYTE : 0;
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

/* Eight cells after a stroke. The arrays start at the first one's north-west neighbour. */
static uint64_t stroke_eight(const uint8_t *before, const uint8_t *marks, ptrdiff_t stride,
                             chf_corners corners)
{
    const uint64_t cells = chf_load_bytes(before + stride + 1);
    const uint64_t own_marks = chf_load_bytes(marks + stride + 1);
    if (!(cells | (own_marks & CHF_MARK_WALL * CHF_EACH_BYTE)))
        return 0;
    uint64_t was[AROUND];
    uint64_t is[AROUND];
    uint64_t any_marks = 0;
    load_around(before, stride, was);
    CHF_UNROLLED
    for (int i = 0; i < AROUND; i++) {
        /* A wall mark has bit 0, and an erased one bit 1. The rule reads only bit 0 of a byte. */
        const uint64_t mark = chf_load_bytes(marks + i / 3 * stride + i % 3);
        is[i] = mark | (was[i] & ~(mark >> 1));
        any_marks |= mark;
    }
    is[MIDDLE] &= CHF_EACH_BYTE;
    const uint64_t is_on_purpose = chf_nonzero_bytes(cells ^ apply_rule(was, corners));
    const uint64_t follows_rule =
        0xff * (chf_nonzero_bytes(own_marks) | (chf_nonzero_bytes(any_marks) & ~is_on_purpose));
    return (apply_rule(is, corners) & follows_rule) | (cells & ~follows_rule);
}

/* The window is taken as one long row, and its sides are put right afterwards. */
void chf_autotile_stroke(const uint8_t *before, const uint8_t *marks, int32_t columns, int32_t rows,
                         chf_corners corners, uint8_t *after)
{
    if (columns <= 0 || rows <= 0)
        return;
    memcpy(after, before, (size_t)columns * (size_t)rows);
    if (columns < 3 || rows < 3)
        return;
    const ptrdiff_t stride = columns;
    const ptrdiff_t count = stride * (rows - 2) - 2;
    uint8_t *inner = after + stride + 1;
    ptrdiff_t at = 0;
    for (; at + 8 <= count; at += 8)
        chf_store_bytes(inner + at, stroke_eight(before + at, marks + at, stride, corners));

    uint8_t last_cells[3 * 10] = {0};
    uint8_t last_marks[3 * 10] = {0};
    for (ptrdiff_t y = 0; y < 3; y++) {
        memcpy(last_cells + 10 * y, before + at + y * stride, (size_t)(count - at + 2));
        memcpy(last_marks + 10 * y, marks + at + y * stride, (size_t)(count - at + 2));
    }
    for (uint64_t last = stroke_eight(last_cells, last_marks, 10, corners); at < count; last >>= 8)
        inner[at++] = (uint8_t)last;
    for (ptrdiff_t row = stride; row < stride * rows; row += stride)
        memcpy(after + row - 1, before + row - 1, 2);
}
