/* Small drawn pictures for buttons and rows, which follow the light or dark style. */
#pragma once

#include "draw/view.h"

#include <chamfer/cell.h>
#include <gtk/gtk.h>

G_BEGIN_DECLS

/* `view` has the swatch's size and style. */
typedef void (*UiSwatchDraw)(cairo_t *cr, const EdView *view, const void *subject);

/* `subject` must outlive the swatch. */
GtkWidget *ui_swatch_new(int width, int height, UiSwatchDraw draw, const void *subject);

GtkWidget *ui_cell_swatch_new(int size, chf_cell cell);

G_END_DECLS
