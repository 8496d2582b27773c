/* The column left of the canvas: tools, cell types, brush options and objects. Its buttons use the
 * window's actions. */
#pragma once

#include "tools/toolbox.h"

#include <gtk/gtk.h>

GtkWidget *ui_palette_new(EdToolbox *toolbox);
