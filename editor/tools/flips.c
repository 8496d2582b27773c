#include "tools/flips.h"

#include <string.h>

EdFlips ed_flips_of_turn(EdTurn turn)
{
    static const EdFlips flips[] = {
        [ED_TURN_FLIP_X] = CHF_GID_FLIP_X,
        [ED_TURN_FLIP_Y] = CHF_GID_FLIP_Y,
        [ED_TURN_RIGHT] = CHF_GID_FLIP_DIAGONAL | CHF_GID_FLIP_X,
        [ED_TURN_LEFT] = CHF_GID_FLIP_DIAGONAL | CHF_GID_FLIP_Y,
    };
    return flips[turn];
}

chf_gid ed_flip_gid(chf_gid gid, EdFlips flips)
{
    /* Across the diagonal, a flip in x becomes one in y. */
    if ((flips & CHF_GID_FLIP_DIAGONAL) && !(gid & CHF_GID_FLIP_X) != !(gid & CHF_GID_FLIP_Y))
        gid ^= CHF_GID_FLIP_X | CHF_GID_FLIP_Y;
    return gid ^ flips;
}

chf_cell ed_flip_cell(chf_cell cell, EdFlips flips)
{
    if (flips & CHF_GID_FLIP_DIAGONAL)
        cell = chf_cell_transpose(cell);
    if (flips & CHF_GID_FLIP_X)
        cell = chf_cell_flip_x(cell);
    return flips & CHF_GID_FLIP_Y ? chf_cell_flip_y(cell) : cell;
}

chf_area ed_flip_area(chf_area area, chf_area frame, EdFlips flips)
{
    chf_area at = {area.column - frame.column, area.row - frame.row, area.columns, area.rows};
    if (flips & CHF_GID_FLIP_DIAGONAL) {
        at = (chf_area){at.row, at.column, at.rows, at.columns};
        frame = (chf_area){frame.column, frame.row, frame.rows, frame.columns};
    }
    if (flips & CHF_GID_FLIP_X)
        at.column = frame.columns - at.column - at.columns;
    if (flips & CHF_GID_FLIP_Y)
        at.row = frame.rows - at.row - at.rows;
    return (chf_area){frame.column + at.column, frame.row + at.row, at.columns, at.rows};
}

/* Swaps each bit of `*a` that lies `shift` above one of `low` with that one of `*b`. */
static void swap_bits(uint64_t *a, uint64_t *b, int shift, uint64_t low)
{
    const uint64_t differing = (*a >> shift ^ *b) & low;
    *a ^= differing << shift;
    *b ^= differing;
}

/* Each flip swaps the halves of a block, then those of its halves, and so on. */
static void flip_block(uint64_t rows[ED_MASK_BLOCK], EdFlips flips)
{
    uint64_t low = UINT32_MAX;
    for (int half = ED_MASK_BLOCK / 2; half > 0; half /= 2, low ^= low << half) {
        for (int i = 0; i < ED_MASK_BLOCK; i = (i + half + 1) & ~half) {
            uint64_t *upper = &rows[i], *lower = &rows[i + half];
            if (flips & CHF_GID_FLIP_DIAGONAL)
                swap_bits(upper, lower, half, low);
            if (flips & CHF_GID_FLIP_X) {
                swap_bits(upper, upper, half, low);
                swap_bits(lower, lower, half, low);
            }
            if (flips & CHF_GID_FLIP_Y)
                swap_bits(upper, lower, 0, UINT64_MAX);
        }
    }
}

EdMask *ed_flip_mask(const EdMask *mask, chf_area frame, EdFlips flips)
{
    if (flips == 0)
        return ed_mask_ref(mask);

    /* About the origin, blocks turn into blocks. */
    const chf_area origin = {0};
    g_autoptr(EdMask) flipped = ed_mask_new();
    g_autoptr(GArray) parts = ed_mask_parts(mask);
    for (guint i = 0; i < parts->len; i++) {
        const chf_area part = g_array_index(parts, chf_area, i);
        const chf_area to = ed_flip_area(part, origin, flips);
        uint64_t rows[ED_MASK_BLOCK];
        memcpy(rows, ed_mask_block(mask, part.column, part.row), sizeof rows);
        flip_block(rows, flips);
        ed_mask_add_block(flipped, (chf_place){to.column, to.row}, rows);
    }
    const chf_area shift = ed_flip_area(origin, frame, flips);
    return ed_mask_moved(flipped, shift.column, shift.row);
}
