/* What the canvas, the preview and the minimap have in common as windows onto a level. */
#pragma once

#include "draw/renderer.h"
#include "tools/pointer.h"
#include "views/level.h"

#include <gtk/gtk.h>

/* Gives `view` the widget's size, scale and style. */
void ui_viewport_measure(GtkWidget *widget, EdView *view);

/* The pointer at a point of the widget. */
EdPointer ui_viewport_pointer(const EdView *view, double x, double y, GdkModifierType held);

/* Draws the map, and has the widget drawn again when an animated tile is due. */
void ui_viewport_draw_map(GtkWidget *widget, UiLevel *level, cairo_t *cr, const EdView *view,
                          EdShow show);

/* The whole map, in map px. */
EdBox ui_viewport_map_box(const UiLevel *level);
