/* Finding cells by what they hold. Cells are compared a block at a time, into rows of bits. */
#include "tools/surface.h"

#include <chamfer/grid.h>

enum {
    BLOCK = ED_MASK_BLOCK
};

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
    const chf_area part = chf_area_intersect(block, search->bounds);
    for (int32_t row = part.row; row < part.row + part.rows; row++) {
        const int32_t i = row - block.row;
        const uint64_t bits = pack_bits(equal + i * BLOCK);
        rows[i] = (search->unlike ? ~bits : bits) &
                  UINT64_MAX >> (BLOCK - part.columns) << (part.column - block.column);
        if (search->within)
            rows[i] &= ed_mask_bits(search->within, block.column, row);
    }
}

static EdMask *search_mask(const Search *search)
{
    EdMask *found = ed_mask_new();
    g_autoptr(GArray) parts = ed_mask_parts(search->within);
    for (guint i = 0; i < parts->len; i++) {
        const chf_area part = g_array_index(parts, chf_area, i);
        const chf_area block = block_at(part.column, part.row);
        uint64_t rows[BLOCK];
        search_block(search, block, rows);
        for (int32_t y = 0; y < BLOCK; y++)
            ed_mask_add_bits(found, block.column, block.row + y, rows[y]);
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

/* Cells of one row of a block, which the flood has reached if they are open. */
typedef struct {
    int32_t column, row;
    uint64_t bits;
} Seed;

typedef struct {
    Search search;
    chf_area blocks; /* the bounds, counted in blocks */
    uint64_t **open; /* for each block met so far, the cells that match and are not yet flooded */
    GArray *seeds;
} Flood;

static uint64_t *open_row(Flood *flood, int32_t column, int32_t row)
{
    const chf_area block = block_at(column, row);
    const int32_t x = block.column / BLOCK;
    const int32_t y = block.row / BLOCK;
    if (!chf_area_contains(flood->blocks, x, y))
        return NULL;
    uint64_t **rows =
        &flood->open[(y - flood->blocks.row) * flood->blocks.columns + x - flood->blocks.column];
    if (!*rows) {
        *rows = g_new(uint64_t, BLOCK);
        search_block(&flood->search, block, *rows);
    }
    return *rows + (row - block.row);
}

static void sow(Flood *flood, int32_t column, int32_t row, uint64_t bits)
{
    const uint64_t *open = bits ? open_row(flood, column, row) : NULL;
    const Seed seed = {column, row, bits};
    if (open && (*open & bits))
        g_array_append_val(flood->seeds, seed);
}

/* The runs of `open` that hold one of `bits`. */
static uint64_t spread(uint64_t bits, uint64_t open)
{
    uint64_t rightwards = open;
    uint64_t leftwards = open;
    bits &= open;
    for (int step = 1; step < BLOCK; step *= 2) {
        bits |= (bits << step & rightwards) | (bits >> step & leftwards);
        rightwards &= rightwards << step;
        leftwards &= leftwards >> step;
    }
    return bits;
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
    g_autoptr(GArray) seeds = g_array_new(FALSE, FALSE, sizeof(Seed));
    Flood flood = {
        .search = {surface, any_wall ? CHF_EMPTY : value, any_wall, bounds, within},
        .blocks = {chf_floor_div(bounds.column, BLOCK), chf_floor_div(bounds.row, BLOCK),
                   bounds.columns / BLOCK + 2, bounds.rows / BLOCK + 2},
        .seeds = seeds,
    };
    const size_t block_count = (size_t)flood.blocks.columns * (size_t)flood.blocks.rows;
    flood.open = g_new0(uint64_t *, block_count);

    const int32_t left = block_at(start.column, start.row).column;
    sow(&flood, left, start.row, UINT64_C(1) << (start.column - left));
    while (seeds->len > 0) {
        const Seed seed = g_array_index(seeds, Seed, seeds->len - 1);
        g_array_set_size(seeds, seeds->len - 1);
        uint64_t *open = open_row(&flood, seed.column, seed.row);
        const uint64_t bits = spread(seed.bits, *open);
        *open &= ~bits;
        ed_mask_add_bits(region, seed.column, seed.row, bits);
        sow(&flood, seed.column - BLOCK, seed.row, bits << (BLOCK - 1));
        sow(&flood, seed.column + BLOCK, seed.row, bits >> (BLOCK - 1));
        sow(&flood, seed.column, seed.row - 1, bits);
        sow(&flood, seed.column, seed.row + 1, bits);
    }

    for (size_t i = 0; i < block_count; i++)
        g_free(flood.open[i]);
    g_free(flood.open);
    return region;
}
