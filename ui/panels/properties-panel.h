/* The attributes and properties of the map, the current layer, the tile in hand or the selected
 * objects. */
#pragma once

#include "panels/panel.h"

G_BEGIN_DECLS

#define UI_TYPE_PROPERTIES_PANEL (ui_properties_panel_get_type())
G_DECLARE_FINAL_TYPE(UiPropertiesPanel, ui_properties_panel, UI, PROPERTIES_PANEL, UiPanel)

GtkWidget *ui_properties_panel_new(EdToolbox *toolbox);

/* `document` may be NULL. */
void ui_properties_panel_set_document(UiPropertiesPanel *self, EdDocument *document);

/* Applies text that has been typed but not yet entered. Call before saving or closing the map. */
void ui_properties_panel_apply(UiPropertiesPanel *self);

G_END_DECLS
