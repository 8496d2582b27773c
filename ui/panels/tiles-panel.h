/* The palette: the tiles and terrains of a map's tilesets. */
#pragma once

#include "panels/panel.h"

G_BEGIN_DECLS

#define UI_TYPE_TILES_PANEL (ui_tiles_panel_get_type())
G_DECLARE_FINAL_TYPE(UiTilesPanel, ui_tiles_panel, UI, TILES_PANEL, UiPanel)

GtkWidget *ui_tiles_panel_new(EdToolbox *toolbox);

/* `document` may be NULL. */
void ui_tiles_panel_set_document(UiTilesPanel *self, EdDocument *document);

G_END_DECLS
