/* The base of the Layers, Tiles and Properties panels, which follow a document and a toolbox. */
#pragma once

#include "tools/toolbox.h"

#include <adwaita.h>

G_BEGIN_DECLS

/* What a panel hears of, besides the EdChangeFlags. Another document is ED_CHANGED_MAP. */
enum {
    UI_CHANGED_CURRENT_LAYER = 1 << 16,
    UI_CHANGED_SELECTED_OBJECTS = 1 << 17,
    UI_CHANGED_STAMP = 1 << 18,
};

#define UI_TYPE_PANEL (ui_panel_get_type())
G_DECLARE_DERIVABLE_TYPE(UiPanel, ui_panel, UI, PANEL, AdwBin)

struct _UiPanelClass { /* NOLINT(bugprone-reserved-identifier): GObject's name for it */
    AdwBinClass parent;
    void (*changed)(UiPanel *self, unsigned what);
};

GtkWidget *ui_panel_new(GType type, EdToolbox *toolbox);
void ui_panel_set_document(UiPanel *self, EdDocument *document);

/* Each takes any panel. The document may be NULL. */
EdDocument *ui_panel_get_document(void *panel);
EdToolbox *ui_panel_get_toolbox(void *panel);

/* The first tile of the stamp in hand. It has no tileset unless that is one of the document's. */
chf_tile_ref ui_panel_get_tile(void *panel);

G_END_DECLS
