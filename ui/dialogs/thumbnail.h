/* The small picture at the top of a dialog. */
#pragma once

#include "draw/view.h"

#include <chamfer/grid.h>
#include <gtk/gtk.h>

G_BEGIN_DECLS

/* A view that fits `box`, in map px, into a widget, in the current style. */
EdView ui_view_fitting(GtkWidget *widget, EdBox box);

/* A grid's floor and walls, at a cost that follows the view's size and not the grid's. */
void ui_draw_small_grid(cairo_t *cr, const EdView *view, const chf_grid *grid);

G_END_DECLS
