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
