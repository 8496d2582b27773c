#include "document/mask.h"

#include <string.h>

enum {
    BLOCK = ED_MASK_BLOCK
};

/* Bit i of a row is the cell i from the block's left edge. No block is ever all clear. */
typedef struct {
    chf_place corner;
    uint64_t rows[BLOCK];
} Block;

struct EdMask {
    GHashTable *blocks; /* a set of Block, found by the corner */
};

static guint hash_corner(const void *key)
{
    const chf_place *corner = key;
    return (guint)(corner->column / BLOCK) * 0x9e3779b1U + (guint)(corner->row / BLOCK);
}

static gboolean same_corner(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(chf_place)) == 0;
}

static int32_t block_start(int32_t cell)
{
    return chf_floor_div(cell, BLOCK) * BLOCK;
}

static chf_area block_area(const Block *block)
{
    return (chf_area){block->corner.column, block->corner.row, BLOCK, BLOCK};
}

/* The block that holds a cell, or NULL. */
static Block *find_block(const EdMask *mask, int32_t column, int32_t row)
{
    const chf_place corner = {block_start(column), block_start(row)};
    return g_hash_table_lookup(mask->blocks, &corner);
}

static Block *need_block(EdMask *mask, int32_t column, int32_t row)
{
    Block *block = find_block(mask, column, row);
    if (block == NULL) {
        block = g_new0(Block, 1);
        block->corner = (chf_place){block_start(column), block_start(row)};
        g_hash_table_add(mask->blocks, block);
    }
    return block;
}

/* The bits of the columns of `part`, which lies within one block. */
static uint64_t column_bits(chf_area part)
{
    return UINT64_MAX >> (BLOCK - part.columns) << (part.column - block_start(part.column));
}

EdMask *ed_mask_new(void)
{
    EdMask *mask = g_atomic_rc_box_new(EdMask);
    mask->blocks = g_hash_table_new_full(hash_corner, same_corner, g_free, NULL);
    return mask;
}

EdMask *ed_mask_new_area(chf_area area)
{
    EdMask *mask = ed_mask_new();
    ed_mask_add_area(mask, area);
    return mask;
}

EdMask *ed_mask_copy(const EdMask *mask)
{
    return ed_mask_moved(mask, 0, 0);
}

const uint64_t *ed_mask_block(const EdMask *mask, int32_t column, int32_t row)
{
    static const uint64_t clear[BLOCK];
    const Block *block = find_block(mask, column, row);
    return block != NULL ? block->rows : clear;
}

void ed_mask_add_block(EdMask *mask, chf_place at, const uint64_t rows[BLOCK])
{
    uint64_t any = 0;
    for (int i = 0; i < BLOCK; i++)
        any |= rows[i];
    if (any == 0)
        return;
    Block *block = need_block(mask, at.column, at.row);
    for (int i = 0; i < BLOCK; i++)
        block->rows[i] |= rows[i];
}

static void add_moved(EdMask *mask, const EdMask *other, int32_t columns, int32_t rows)
{
    const int32_t right = columns - block_start(columns);
    const int32_t down = rows - block_start(rows);
    GHashTableIter iter;
    Block *block;
    g_hash_table_iter_init(&iter, other->blocks);
    while (g_hash_table_iter_next(&iter, (void **)&block, NULL)) {
        const chf_place at = {block->corner.column + columns, block->corner.row + rows};
        if (right == 0 && down == 0) {
            ed_mask_add_block(mask, at, block->rows);
            continue;
        }
        /* It comes to lie over two columns of two blocks. */
        uint64_t halves[2][2 * BLOCK] = {{0}};
        for (int32_t i = 0; i < BLOCK; i++) {
            halves[0][down + i] = block->rows[i] << right;
            halves[1][down + i] = block->rows[i] >> 1 >> (BLOCK - 1 - right);
        }
        for (int32_t x = 0; x < 2; x++)
            for (int32_t y = 0; y < 2; y++)
                ed_mask_add_block(mask, (chf_place){at.column + x * BLOCK, at.row + y * BLOCK},
                                  halves[x] + y * BLOCK);
    }
}

EdMask *ed_mask_moved(const EdMask *mask, int32_t columns, int32_t rows)
{
    EdMask *moved = ed_mask_new();
    add_moved(moved, mask, columns, rows);
    return moved;
}

EdMask *ed_mask_ref(const EdMask *mask)
{
    return g_atomic_rc_box_acquire((EdMask *)mask);
}

static void clear_mask(void *mask)
{
    g_hash_table_unref(((EdMask *)mask)->blocks);
}

void ed_mask_unref(EdMask *mask)
{
    g_atomic_rc_box_release_full(mask, clear_mask);
}

void ed_mask_add(EdMask *mask, int32_t column, int32_t row)
{
    need_block(mask, column, row)->rows[row - block_start(row)] |=
        UINT64_C(1) << (column - block_start(column));
}

void ed_mask_add_area(EdMask *mask, chf_area area)
{
    if (chf_area_is_empty(area))
        return;
    for (int32_t top = block_start(area.row); top < area.row + area.rows; top += BLOCK) {
        for (int32_t left = block_start(area.column); left < area.column + area.columns;
             left += BLOCK) {
            Block *block = need_block(mask, left, top);
            const chf_area part = chf_area_intersect(area, block_area(block));
            const uint64_t bits = column_bits(part);
            for (int32_t i = 0; i < part.rows; i++)
                block->rows[part.row - top + i] |= bits;
        }
    }
}

void ed_mask_combine(EdMask *mask, const EdMask *other, EdMaskOperation operation)
{
    if (operation == ED_MASK_ADD) {
        add_moved(mask, other, 0, 0);
        return;
    }
    GHashTableIter iter;
    Block *block;
    g_hash_table_iter_init(&iter, mask->blocks);
    while (g_hash_table_iter_next(&iter, (void **)&block, NULL)) {
        const Block *twin = g_hash_table_lookup(other->blocks, &block->corner);
        uint64_t left = 0;
        for (int i = 0; i < BLOCK; i++) {
            const uint64_t bits = twin != NULL ? twin->rows[i] : 0;
            block->rows[i] &= operation == ED_MASK_INTERSECT ? bits : ~bits;
            left |= block->rows[i];
        }
        if (left == 0)
            g_hash_table_iter_remove(&iter);
    }
}

void ed_mask_clip(EdMask *mask, chf_area area)
{
    GHashTableIter iter;
    Block *block;
    g_hash_table_iter_init(&iter, mask->blocks);
    while (g_hash_table_iter_next(&iter, (void **)&block, NULL)) {
        const chf_area part = chf_area_intersect(block_area(block), area);
        if (part.columns == BLOCK && part.rows == BLOCK)
            continue;
        uint64_t left = 0;
        for (int32_t i = 0; i < BLOCK; i++) {
            const bool kept = chf_area_contains(part, part.column, block->corner.row + i);
            block->rows[i] &= kept ? column_bits(part) : 0;
            left |= block->rows[i];
        }
        if (left == 0)
            g_hash_table_iter_remove(&iter);
    }
}

/* The row of bits that holds a cell. */
static uint64_t bits_at(const EdMask *mask, int32_t column, int32_t row)
{
    return ed_mask_block(mask, column, row)[row - block_start(row)];
}

bool ed_mask_contains(const EdMask *mask, int32_t column, int32_t row)
{
    return (bits_at(mask, column, row) >> (column - block_start(column)) & 1) != 0;
}

bool ed_mask_is_empty(const EdMask *mask)
{
    return g_hash_table_size(mask->blocks) == 0;
}

uint64_t ed_mask_count(const EdMask *mask)
{
    uint64_t count = 0;
    GHashTableIter iter;
    Block *block;
    g_hash_table_iter_init(&iter, mask->blocks);
    while (g_hash_table_iter_next(&iter, (void **)&block, NULL)) {
        for (int i = 0; i < BLOCK; i++)
            count += block->rows[i] == UINT64_MAX ? BLOCK
                                                  : (uint64_t)__builtin_popcountll(block->rows[i]);
    }
    return count;
}

static chf_area used_area(const Block *block)
{
    uint64_t columns = 0;
    for (int i = 0; i < BLOCK; i++)
        columns |= block->rows[i];
    int top = 0;
    int bottom = BLOCK;
    while (block->rows[top] == 0)
        top++;
    while (block->rows[bottom - 1] == 0)
        bottom--;
    const int left = __builtin_ctzll(columns);
    return (chf_area){block->corner.column + left, block->corner.row + top,
                      BLOCK - __builtin_clzll(columns) - left, bottom - top};
}

chf_area ed_mask_bounds(const EdMask *mask)
{
    chf_area bounds = {0};
    GHashTableIter iter;
    Block *block;
    g_hash_table_iter_init(&iter, mask->blocks);
    while (g_hash_table_iter_next(&iter, (void **)&block, NULL))
        bounds = chf_area_union(bounds, used_area(block));
    return bounds;
}

static int compare_blocks(const void *a, const void *b)
{
    const chf_place first = (*(const Block *const *)a)->corner;
    const chf_place second = (*(const Block *const *)b)->corner;
    if (first.row != second.row)
        return first.row < second.row ? -1 : 1;
    return first.column < second.column ? -1 : 1;
}

/* The blocks that reach into `within`, in reading order. */
static GPtrArray *blocks_within(const EdMask *mask, chf_area within)
{
    GPtrArray *blocks = g_ptr_array_new();
    if (chf_area_is_empty(within))
        return blocks;
    if (within.columns <= 2 * BLOCK && within.rows <= 2 * BLOCK) {
        for (int32_t top = block_start(within.row); top < within.row + within.rows; top += BLOCK) {
            for (int32_t left = block_start(within.column); left < within.column + within.columns;
                 left += BLOCK) {
                Block *block = find_block(mask, left, top);
                if (block != NULL)
                    g_ptr_array_add(blocks, block);
            }
        }
        return blocks;
    }

    GHashTableIter iter;
    Block *block;
    g_hash_table_iter_init(&iter, mask->blocks);
    while (g_hash_table_iter_next(&iter, (void **)&block, NULL)) {
        if (!chf_area_is_empty(chf_area_intersect(block_area(block), within)))
            g_ptr_array_add(blocks, block);
    }
    g_ptr_array_sort(blocks, compare_blocks);
    return blocks;
}

GArray *ed_mask_parts(const EdMask *mask)
{
    g_autoptr(GPtrArray) blocks = blocks_within(mask, ed_mask_bounds(mask));
    GArray *parts = g_array_sized_new(FALSE, FALSE, sizeof(chf_area), blocks->len);
    for (guint i = 0; i < blocks->len; i++) {
        const chf_area part = used_area(blocks->pdata[i]);
        g_array_append_val(parts, part);
    }
    return parts;
}

/* Clears the lowest run of set bits, which must exist, and gives it as cells of `row`. */
static chf_area take_run(uint64_t *bits, const Block *block, int32_t row)
{
    const int start = __builtin_ctzll(*bits);
    const uint64_t rest = *bits & (*bits + (UINT64_C(1) << start));
    const int length = BLOCK - __builtin_clzll(*bits ^ rest) - start;
    *bits = rest;
    return (chf_area){block->corner.column + start, row, length, 1};
}

void ed_mask_foreach_run(const EdMask *mask, chf_area within, EdMaskRunFunc visit, void *data)
{
    g_autoptr(GPtrArray) blocks = blocks_within(mask, within);
    for (guint i = 0; i < blocks->len; i++) {
        const Block *block = blocks->pdata[i];
        const chf_area part = chf_area_intersect(block_area(block), within);
        for (int32_t row = part.row; row < part.row + part.rows; row++) {
            uint64_t bits = block->rows[row - block->corner.row] & column_bits(part);
            while (bits != 0)
                visit(take_run(&bits, block, row), data);
        }
    }
}

typedef struct {
    const EdMask *mask;
    EdMaskEdgeFunc visit;
    void *data;
} Border;

/* Visits the tops (`side` 0) or the bottoms (1) of those of `bits` that have no neighbour there. */
static void trace_level(const Border *border, const Block *block, int32_t row, uint64_t bits,
                        int32_t side)
{
    const int32_t next = row + 2 * side - 1;
    const int32_t index = next - block->corner.row;
    bits &= index >= 0 && index < BLOCK ? ~block->rows[index]
                                        : ~bits_at(border->mask, block->corner.column, next);
    while (bits != 0) {
        const chf_area run = take_run(&bits, block, row + side);
        border->visit((chf_place){run.column, run.row},
                      (chf_place){run.column + run.columns, run.row}, border->data);
    }
}

/* Visits the left (`side` 0) or right (1) sides of the cells of `bits`. */
static void trace_upright(const Border *border, const Block *block, int32_t row, uint64_t bits,
                          int32_t side)
{
    for (; bits != 0; bits &= bits - 1) {
        const int32_t column = block->corner.column + __builtin_ctzll(bits) + side;
        border->visit((chf_place){column, row}, (chf_place){column, row + 1}, border->data);
    }
}

static void trace_block(const Border *border, const Block *block, chf_area part)
{
    const Block *west = find_block(border->mask, block->corner.column - 1, block->corner.row);
    const Block *east = find_block(border->mask, block->corner.column + BLOCK, block->corner.row);
    for (int32_t row = part.row; row < part.row + part.rows; row++) {
        const int32_t i = row - block->corner.row;
        const uint64_t on_left = block->rows[i] << 1 | (west ? west->rows[i] >> (BLOCK - 1) : 0);
        const uint64_t on_right = block->rows[i] >> 1 | (east ? east->rows[i] << (BLOCK - 1) : 0);
        const uint64_t bits = block->rows[i] & column_bits(part);
        trace_level(border, block, row, bits, 0);
        trace_level(border, block, row, bits, 1);
        trace_upright(border, block, row, bits & ~on_left, 0);
        trace_upright(border, block, row, bits & ~on_right, 1);
    }
}

void ed_mask_foreach_edge(const EdMask *mask, chf_area within, EdMaskEdgeFunc visit, void *data)
{
    const Border border = {mask, visit, data};
    g_autoptr(GPtrArray) blocks = blocks_within(mask, within);
    for (guint i = 0; i < blocks->len; i++) {
        const Block *block = blocks->pdata[i];
        trace_block(&border, block, chf_area_intersect(block_area(block), within));
    }
}
