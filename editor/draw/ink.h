/* The colours, strokes and labels that everything drawn over a map shares. Lengths are widget px,
 * so marks keep their size at any zoom. */
#pragma once

#include "draw/view.h"

#include <cairo.h>

typedef struct {
    double red, green, blue, alpha;
} EdColour;

/* A colour by its use. Each has a value for the light style and one for the dark. */
typedef enum {
    ED_INK_BACKDROP, /* around the map */
    ED_INK_FLOOR,
    ED_INK_WALL,
    ED_INK_WALL_EDGE,
    ED_INK_OVERLAY, /* walls seen over art */
    ED_INK_GRID,
    ED_INK_TEXT,
    ED_INK_HALO, /* behind text and strokes, to set them off from any art */
    ED_INK_OBJECT,
    ED_INK_ACCENT, /* ghosts, selections, handles */
    ED_INK_PLAYER,
    ED_INK_LINES, /* collision lines */
    ED_INK_GOOD,  /* clear, reachable */
    ED_INK_WARNING,
    ED_INK_BAD, /* blocked, unreachable, an error */
    ED_INK_SPECIAL,
} EdInk;

EdColour ed_ink(const EdView *view, EdInk ink);

/* The colour with its alpha multiplied by `alpha`. */
EdColour ed_colour_fade(EdColour colour, double alpha);

/* The colour 0xAARRGGBB. */
EdColour ed_colour_from_argb(uint32_t argb);

/* The colour as a premultiplied pixel. */
uint32_t ed_colour_pixel(EdColour colour);

void ed_set_colour(cairo_t *cr, EdColour colour);
void ed_set_ink(cairo_t *cr, const EdView *view, EdInk ink, double alpha);

/* Add to the path, given map px. A line or box is cut to a little more than the widget, since
 * cairo's coordinates overflow far off screen. */
void ed_path_line(cairo_t *cr, const EdView *view, EdPoint from, EdPoint to);
void ed_path_box(cairo_t *cr, const EdView *view, EdBox box);

/* Adds a box in widget px, with round corners. */
void ed_path_rounded(cairo_t *cr, EdBox box, double radius);

/* Strokes the path over a halo, with the dashes that are set, and clears it. */
void ed_stroke_outlined(cairo_t *cr, const EdView *view, EdColour colour, double width);
void ed_stroke_dashed(cairo_t *cr, const EdView *view, EdColour colour);

/* Fills the path, with a halo around it, and clears it. */
void ed_fill_outlined(cairo_t *cr, const EdView *view, EdColour colour);

/* Which side of its point a label sits on. */
typedef enum {
    ED_LABEL_ABOVE,
    ED_LABEL_BELOW,
    ED_LABEL_LEFT,
    ED_LABEL_RIGHT,
    ED_LABEL_CENTRED,
} EdLabelSide;

/* Draws plain text on a rounded plate beside the widget point `at`. A label whose point is in view
 * is moved as needed to be all in view. */
void ed_draw_label(cairo_t *cr, const EdView *view, EdPoint at, EdLabelSide side, EdColour colour,
                   const char *text);
