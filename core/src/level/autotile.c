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
            const uint8_t *above = before + y * stride + x;
            const uint8_t *level = above + stride;
            const uint8_t *below = level + stride;
            const uint64_t wall[AROUND] = {
                chf_load_walls(above), chf_load_walls(above + 1), chf_load_walls(above + 2),
                chf_load_walls(level), chf_load_walls(level + 1), chf_load_walls(level + 2),
                chf_load_walls(below), chf_load_walls(below + 1), chf_load_walls(below + 2)};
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

/* The arrays start at the cell's north-west neighbour. */
static uint8_t stroked_cell(const uint8_t *before, const uint8_t *marks, ptrdiff_t stride,
                            chf_corners corners)
{
    uint8_t was[AROUND];
    uint8_t is[AROUND];
    unsigned is_near_mark = 0;
    for (int y = 0; y < 3; y++)
        for (int x = 0; x < 3; x++) {
            const uint8_t mark = marks[y * stride + x];
            was[3 * y + x] = before[y * stride + x];
            is[3 * y + x] = mark == CHF_MARK_NONE ? before[y * stride + x] : mark == CHF_MARK_WALL;
            is_near_mark |= mark;
        }
    const bool follows_rule = marks[stride + 1] != CHF_MARK_NONE ||
                              (is_near_mark && was[MIDDLE] == chf_autotile_cell(was, corners));
    return follows_rule ? (uint8_t)chf_autotile_cell(is, corners) : was[MIDDLE];
}

void chf_autotile_stroke(const uint8_t *before, const uint8_t *marks, int32_t columns, int32_t rows,
                         chf_corners corners, uint8_t *after)
{
    if (columns <= 0 || rows <= 0)
        return;
    memcpy(after, before, (size_t)columns * (size_t)rows);
    for (ptrdiff_t y = 0; y + 2 < rows; y++)
        for (ptrdiff_t x = 0; x + 2 < columns; x++) {
            const ptrdiff_t at = y * columns + x;
            const ptrdiff_t middle = at + columns + 1;
            if (before[middle] != CHF_EMPTY || marks[middle] != CHF_MARK_NONE)
                after[middle] = stroked_cell(before + at, marks + at, columns, corners);
        }
}
