/* Draws a document's map: layers, walls and grid. It keeps what it drew in chunks of screen pixels
 * and draws again only what an edit touched, so one renderer serves the canvas, the preview and the
 * minimap, each at its own zoom. Widgets still queue their own redraw on "changed". */
#pragma once

#include "document/document.h"
#include "draw/view.h"

#include <cairo.h>

typedef struct EdRenderer EdRenderer;

/* What to draw besides tiles, pictures and text. Walls that no art covers are always drawn in a map
 * that has nothing else to show. */
typedef enum {
    ED_SHOW_COLLISION = 1 << 0, /* the walls, see-through where there is art */
    ED_SHOW_OUTLINES = 1 << 1,  /* the collision lines, from core's outlines */
    ED_SHOW_GRID = 1 << 2,
    ED_SHOW_SHAPES = 1 << 3, /* rectangles, polygons and other objects with no picture or marker */
    ED_SHOW_NAMES = 1 << 4,  /* of objects */
    ED_SHOW_HIGHLIGHT = 1 << 5, /* fades all but the current layer */
    ED_SHOW_ANIMATION = 1 << 6, /* without it, tiles stay at their first frame */
    ED_SHOW_AVERAGED = 1 << 7,  /* each pixel is the mean of many; for small views only */
} EdShow;

/* The document's renderer, which is made on first use and goes with the document. */
EdRenderer *ed_renderer_for(EdDocument *document);

/* Covers the whole view. `time` is in ms on any steady clock. Returns the ms until a tile in view
 * shows its next frame, or 0 if none will. */
guint ed_renderer_draw(EdRenderer *self, cairo_t *cr, const EdView *view, EdShow show,
                       int64_t time);
