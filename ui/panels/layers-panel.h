/* The layers of a map as a list, and where its walls come from. Its buttons use the actions of
 * layer-actions.h, which the window must have. */
#pragma once

#include "panels/panel.h"

G_BEGIN_DECLS

#define UI_TYPE_LAYERS_PANEL (ui_layers_panel_get_type())
G_DECLARE_FINAL_TYPE(UiLayersPanel, ui_layers_panel, UI, LAYERS_PANEL, UiPanel)

GtkWidget *ui_layers_panel_new(EdToolbox *toolbox);

/* `document` may be NULL. */
void ui_layers_panel_set_document(UiLayersPanel *self, EdDocument *document);

G_END_DECLS
