/* What the painting tools share: the paint in hand, and its mirror images. */
#pragma once

#include "tools/tool.h"

/* The paint in hand, or with `erase` the lack of any. A stamp's pattern starts at `origin`. */
EdPaint ed_paint_in_hand(EdToolbox *toolbox, bool erase, chf_place origin);

/* Whether there is something to paint with and the layer can take it. If not, it refuses. */
bool ed_paint_check(EdToolbox *toolbox, bool erase);

/* The same, without a word. */
bool ed_paint_is_possible(EdToolbox *toolbox, bool erase);

/* A stroke on the current layer that keeps to the selection. */
EdStroke *ed_paint_new_stroke(EdToolbox *toolbox);

/* Paints the cells and their mirror images. */
bool ed_paint_apply(EdToolbox *toolbox, EdStroke *stroke, const EdMask *cells,
                    const EdPaint *paint);

/* Shows what that would do. */
void ed_paint_draw(EdToolbox *toolbox, cairo_t *cr, const EdView *view, const EdMask *cells,
                   const EdPaint *paint);
void ed_paint_draw_mirrors(EdToolbox *toolbox, cairo_t *cr, const EdView *view);

/* What one touch of a brush covers: a square of the brush's size, or a whole stamp. A stamp of
 * several cells moves in strides of its own size, so that its copies never overlap. */
typedef struct {
    int32_t columns, rows;
    const EdMask *shape; /* of such a stamp, or NULL */
    bool joined;         /* its path joins side to side, to leave no gap in a wall or a passage */
} EdNib;

EdNib ed_paint_nib(EdToolbox *toolbox, bool erase);

/* The cells in `clip` that the nib covers on its way between two positions, given in cells. A stamp
 * keeps in step with a copy whose top-left cell is `origin`. */
EdMask *ed_nib_sweep(const EdNib *nib, chf_place origin, EdPoint from, EdPoint to, chf_area clip);
