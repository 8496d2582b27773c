#include "tools/raster.h"

#include <math.h>
#include <stdlib.h>

chf_place ed_place_centred(EdPoint position, int32_t columns, int32_t rows)
{
    return (chf_place){(int32_t)floor(position.x - (columns - 1) / 2.0),
                       (int32_t)floor(position.y - (rows - 1) / 2.0)};
}

chf_area ed_area_between(chf_place a, chf_place b)
{
    return chf_area_union((chf_area){a.column, a.row, 1, 1}, (chf_area){b.column, b.row, 1, 1});
}

EdWalk ed_walk(chf_place from, chf_place to, bool joined)
{
    return (EdWalk){.at = from, .from = from, .to = to, .joined = joined};
}

bool ed_walk_next(EdWalk *walk)
{
    if (!walk->started) {
        walk->started = true;
        return true;
    }
    if (ed_place_equal(walk->at, walk->to))
        return false;

    const int64_t across = abs(walk->to.column - walk->from.column);
    const int64_t down = abs(walk->to.row - walk->from.row);
    const int64_t x = abs(walk->at.column - walk->from.column);
    const int64_t y = abs(walk->at.row - walk->from.row);
    bool step_x, step_y;
    if (walk->joined) {
        /* Whichever side of the cell the line leaves by. */
        step_x = (2 * x + 1) * down <= (2 * y + 1) * across;
        step_y = !step_x;
    } else {
        step_x = across >= down || (2 * x + 1) * down <= (2 * y + 2) * across;
        step_y = down >= across || (2 * y + 1) * across <= (2 * x + 2) * down;
    }
    if (step_x)
        walk->at.column += walk->to.column > walk->from.column ? 1 : -1;
    if (step_y)
        walk->at.row += walk->to.row > walk->from.row ? 1 : -1;
    return true;
}

/* How many cells a figure leaves free at each end of one of the frame's rows. */
typedef int32_t (*InsetFunc)(chf_area frame, int32_t row);

static int32_t rectangle_inset(chf_area frame, int32_t row)
{
    return row >= 0 && row < frame.rows ? 0 : frame.columns;
}

static int32_t ellipse_inset(chf_area frame, int32_t row)
{
    if (row < 0 || row >= frame.rows)
        return frame.columns;
    /* However thin, it touches all four sides of its frame. */
    const int32_t from_middle = abs(2 * row + 1 - frame.rows);
    if (from_middle <= 1)
        return 0;
    const double height = from_middle / (double)frame.rows;
    const double half = frame.columns / 2.0;
    const int32_t inset = (int32_t)ceil(half - half * sqrt(1 - height * height) - 0.5);
    return MIN(inset, (frame.columns - 1) / 2);
}

static EdMask *raster_figure(chf_area frame, InsetFunc inset_at, EdFigureStyle style, chf_area clip)
{
    EdMask *mask = ed_mask_new();
    const chf_area shown = chf_area_intersect(frame, clip);
    for (int32_t row = shown.row; row < shown.row + shown.rows; row++) {
        const int32_t y = row - frame.row;
        const int32_t inset = inset_at(frame, y);
        const int32_t width = frame.columns - 2 * inset;
        const int32_t next_inset = MAX(inset_at(frame, y - 1), inset_at(frame, y + 1));
        const int32_t rim = MAX(1, next_inset - inset + (style == ED_FIGURE_JOINED_OUTLINE));
        const int32_t length = style == ED_FIGURE_FILLED ? width : MIN(rim, width);
        const int32_t left = frame.column + inset;
        ed_mask_add_area(mask, chf_area_intersect((chf_area){left, row, length, 1}, clip));
        if (length < width)
            ed_mask_add_area(
                mask, chf_area_intersect((chf_area){left + width - length, row, length, 1}, clip));
    }
    return mask;
}

EdMask *ed_raster_rectangle(chf_area frame, EdFigureStyle style, chf_area clip)
{
    return raster_figure(frame, rectangle_inset, style, clip);
}

EdMask *ed_raster_ellipse(chf_area frame, EdFigureStyle style, chf_area clip)
{
    return raster_figure(frame, ellipse_inset, style, clip);
}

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
