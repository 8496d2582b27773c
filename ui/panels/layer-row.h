/* A row of the Layers panel, which can be dragged onto another. */
#pragma once

#include "document/document.h"

#include <gtk/gtk.h>

G_BEGIN_DECLS

#define UI_TYPE_LAYER_ROW (ui_layer_row_get_type())
G_DECLARE_FINAL_TYPE(UiLayerRow, ui_layer_row, UI, LAYER_ROW, GtkBox)

/* Shows `layer` as it is now; NULL stands for walls that have no layer yet. Neither it nor
 * `document` is held, so call with two NULLs when they may go.
 *
 * Signals: fold (chf_layer *), when a group's arrow is clicked; menu (x, y), on a right click. */
void ui_layer_row_show(UiLayerRow *self, EdDocument *document, const chf_layer *layer,
                       gboolean folded);

G_END_DECLS
