/* Lines, rectangles and ellipses as cells. */
#pragma once

#include "document/mask.h"
#include "draw/view.h"

/* The top-left cell of the block of this size whose centre is nearest to a position in cells. */
chf_place ed_place_centred(EdPoint position, int32_t columns, int32_t rows);

static inline chf_place ed_place_at(EdPoint position)
{
    return ed_place_centred(position, 1, 1);
}

static inline bool ed_place_equal(chf_place a, chf_place b)
{
    return a.column == b.column && a.row == b.row;
}

/* The area with these two cells in opposite corners. */
chf_area ed_area_between(chf_place a, chf_place b);

/* A walk from one cell to another, both included:
 *
 *     for (EdWalk walk = ed_walk(from, to, joined); ed_walk_next(&walk);)
 *
 * If `joined`, each cell shares a side with the last; otherwise a corner will do. */
typedef struct {
    chf_place at;

    /* Private. */
    chf_place from, to;
    bool joined, started;
} EdWalk;

EdWalk ed_walk(chf_place from, chf_place to, bool joined);
bool ed_walk_next(EdWalk *walk);

typedef enum {
    ED_FIGURE_FILLED,
    ED_FIGURE_OUTLINE,
    ED_FIGURE_JOINED_OUTLINE, /* its cells join side to side, as a wall's should */
} EdFigureStyle;

/* The cells in `clip` of the figure that spans `frame`. */
EdMask *ed_raster_rectangle(chf_area frame, EdFigureStyle style, chf_area clip);
EdMask *ed_raster_ellipse(chf_area frame, EdFigureStyle style, chf_area clip);
