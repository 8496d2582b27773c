/* Finding cells by what they hold. Cells are compared a block at a time, into rows of bits. */
#include "tools/surface.h"

#include <chamfer/grid.h>
#include <chamfer/tmx/progress.h>
#include <glib/gi18n-lib.h>

enum {
    BLOCK = ED_MASK_BLOCK
};

#define SEARCHING N_("Finding cells")

typedef struct {
    EdSurface surface;
    uint32_t value; /* a gid, or a cell type */
    bool unlike;    /* look for every other value */
    chf_area bounds;
    const EdMask *within; /* or NULL */
} Search;

/* Makes a bit of each of 64 bytes that are 0 or 1. */
static uint64_t pack_bits(const uint8_t flags[BLOCK])
{
    uint64_t bits = 0;
    for (int i = 0; i < BLOCK; i += 8) {
        uint64_t eight;
        memcpy(&eight, flags + i, sizeof eight);
        bits |= GUINT64_FROM_LE(eight) * UINT64_C(0x0102040810204080) >> 56 << i;
    }
    return bits;
}

static chf_area block_at(int32_t column, int32_t row)
{
    return (chf_area){chf_floor_div(column, BLOCK) * BLOCK, chf_floor_div(row, BLOCK) * BLOCK,
                      BLOCK, BLOCK};
}

static void search_block(const Search *search, chf_area block, uint64_t rows[BLOCK])
{
    uint8_t equal[BLOCK * BLOCK];
    if (search->surface.art) {
        chf_gid gids[BLOCK * BLOCK];
        chf_cells_read(search->surface.art->cells, block, gids);
        for (int i = 0; i < BLOCK * BLOCK; i++)
            equal[i] = gids[i] == search->value;
    } else {
        const uint8_t type = (uint8_t)search->value;
        ed_surface_read_walls(search->surface, block, equal);
        for (int i = 0; i < BLOCK * BLOCK; i++)
            equal[i] = equal[i] == type;
    }

    memset(rows, 0, BLOCK * sizeof *rows);
    const uint64_t *within =
        search->within ? ed_mask_block(search->within, block.column, block.row) : NULL;
    const chf_area part = chf_area_intersect(block, search->bounds);
    for (int32_t row = part.row; row < part.row + part.rows; row++) {
        const int32_t i = row - block.row;
        const uint64_t bits = pack_bits(equal + i * BLOCK);
        rows[i] = (search->unlike ? ~bits : bits) &
                  UINT64_MAX >> (BLOCK - part.columns) << (part.column - block.column);
        if (within)
            rows[i] &= within[i];
    }
}

static EdMask *search_mask(const Search *search)
{
    EdMask *found = ed_mask_new();
    g_autoptr(GArray) parts = ed_mask_parts(search->within);
    for (guint i = 0; i < parts->len && chf_progress_report(SEARCHING, i, parts->len, NULL); i++) {
        const chf_area part = g_array_index(parts, chf_area, i);
        const chf_area block = block_at(part.column, part.row);
        uint64_t rows[BLOCK];
        search_block(search, block, rows);
        ed_mask_add_block(found, (chf_place){block.column, block.row}, rows);
    }
    return found;
}

static uint32_t value_at(EdSurface surface, chf_place at)
{
    if (surface.art)
        return chf_cells_get(surface.art->cells, at.column, at.row);
    uint8_t cell;
    ed_surface_read_walls(surface, (chf_area){at.column, at.row, 1, 1}, &cell);
    return cell;
}

EdMask *ed_surface_occupied(EdSurface surface, const EdMask *within)
{
    return search_mask(&(Search){surface, 0, true, ed_surface_bounds(surface), within});
}

EdMask *ed_surface_same(EdSurface surface, chf_place like)
{
    const chf_area bounds = ed_surface_bounds(surface);
    if (!chf_area_contains(bounds, like.column, like.row))
        return ed_mask_new();
    g_autoptr(EdMask) all = ed_mask_new_area(bounds);
    return search_mask(&(Search){surface, value_at(surface, like), false, bounds, all});
}

/* The part of a flood in one block. */
typedef struct {
    chf_place corner;
    uint64_t open[BLOCK]; /* cells that match and are not yet flooded */
    uint64_t flooded[BLOCK];
    uint64_t seeds[BLOCK]; /* cells from which the flood goes on */
    uint64_t seeded;       /* a bit for each row that has any */
} Pool;

typedef struct {
    Search search;
    chf_area blocks; /* the bounds, counted in blocks */
    Pool **pools;    /* for each of those, once the flood has met it */
    int64_t met;     /* how many it has */
    GQueue waiting;  /* the pools that have seeds */
} Flood;

static Pool *pool_at(Flood *flood, int32_t column, int32_t row)
{
    const chf_area block = block_at(column, row);
    const int32_t x = block.column / BLOCK;
    const int32_t y = block.row / BLOCK;
    if (!chf_area_contains(flood->blocks, x, y))
        return NULL;
    Pool **pool =
        &flood->pools[(y - flood->blocks.row) * flood->blocks.columns + x - flood->blocks.column];
    if (!*pool) {
        *pool = g_new0(Pool, 1);
        flood->met++;
        (*pool)->corner = (chf_place){block.column, block.row};
        search_block(&flood->search, block, (*pool)->open);
    }
    return *pool;
}

static void sow(Pool *pool, int32_t y, uint64_t bits)
{
    bits &= pool->open[y];
    pool->seeds[y] |= bits;
    pool->seeded |= (uint64_t)(bits != 0) << y;
}

/* Sows a row for each of `rows`, in the pool that holds a cell. */
static void spill(Flood *flood, chf_place at, uint64_t rows, uint64_t bits)
{
    Pool *pool = rows && bits ? pool_at(flood, at.column, at.row) : NULL;
    if (!pool)
        return;
    const bool was_waiting = pool->seeded != 0;
    for (; rows != 0; rows &= rows - 1)
        sow(pool, __builtin_ctzll(rows), bits);
    if (pool->seeded != 0 && !was_waiting)
        g_queue_push_tail(&flood->waiting, pool);
}

/* The runs of `open` that hold one of `bits`. */
static uint64_t spread(uint64_t bits, uint64_t open)
{
    /* Towards the high bits, the carry of a sum does the work. */
    bits &= open;
    bits |= open & ~(open + bits);
#pragma GCC unroll 6
    for (int step = 1; step < BLOCK; step *= 2) {
        bits |= bits >> step & open;
        open &= open >> step;
    }
    return bits;
}

/* Floods all that a pool's seeds reach within it, and sows the pools around. */
static void grow(Flood *flood, Pool *pool)
{
    const uint64_t last = UINT64_C(1) << (BLOCK - 1);
    uint64_t at_left = 0;
    uint64_t at_right = 0;
    /* Going on downwards for as long as it can, the flood takes many runs of a row at once. */
    for (int32_t y = 0; pool->seeded != 0;) {
        const uint64_t below = pool->seeded >> y << y;
        y = below ? __builtin_ctzll(below) : BLOCK - 1 - __builtin_clzll(pool->seeded);
        const uint64_t bits = spread(pool->seeds[y], pool->open[y]);
        pool->seeds[y] = 0;
        pool->seeded ^= UINT64_C(1) << y;
        pool->open[y] &= ~bits;
        pool->flooded[y] |= bits;
        at_left |= (bits & 1) << y;
        at_right |= bits >> (BLOCK - 1) << y;
        sow(pool, MAX(y - 1, 0), bits);
        sow(pool, MIN(y + 1, BLOCK - 1), bits);
    }
    const chf_place at = pool->corner;
    spill(flood, (chf_place){at.column - 1, at.row}, at_left, last);
    spill(flood, (chf_place){at.column + BLOCK, at.row}, at_right, 1);
    spill(flood, (chf_place){at.column, at.row - 1}, last, pool->flooded[0]);
    spill(flood, (chf_place){at.column, at.row + BLOCK}, 1, pool->flooded[BLOCK - 1]);
}

EdMask *ed_surface_region(EdSurface surface, chf_place start, const EdMask *within)
{
    EdMask *region = ed_mask_new();
    const chf_area bounds =
        within ? chf_area_intersect(ed_mask_bounds(within), ed_surface_reach(surface))
               : ed_surface_bounds(surface);
    if (!chf_area_contains(bounds, start.column, start.row))
        return region;

    const uint32_t value = value_at(surface, start);
    const bool any_wall = !surface.art && value != CHF_EMPTY;
    Flood flood = {
        .search = {surface, any_wall ? CHF_EMPTY : value, any_wall, bounds, within},
        .blocks = {chf_floor_div(bounds.column, BLOCK), chf_floor_div(bounds.row, BLOCK),
                   bounds.columns / BLOCK + 2, bounds.rows / BLOCK + 2},
    };
    const size_t pool_count = (size_t)flood.blocks.columns * (size_t)flood.blocks.rows;
    flood.pools = g_new0(Pool *, pool_count);

    const chf_area first = block_at(start.column, start.row);
    spill(&flood, start, UINT64_C(1) << (start.row - first.row),
          UINT64_C(1) << (start.column - first.column));
    for (Pool *pool; chf_progress_report(SEARCHING, flood.met, (int64_t)pool_count, NULL) &&
                     (pool = g_queue_pop_head(&flood.waiting));)
        grow(&flood, pool);
    g_queue_clear(&flood.waiting);

    for (size_t i = 0; i < pool_count; i++) {
        if (flood.pools[i])
            ed_mask_add_block(region, flood.pools[i]->corner, flood.pools[i]->flooded);
        g_free(flood.pools[i]);
    }
    g_free(flood.pools);
    return region;
}
