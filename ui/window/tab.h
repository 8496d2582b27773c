/* One open map: its canvas, with the minimap and a message over it. */
#pragma once

#include "views/canvas.h"

#include <adwaita.h>

#define UI_TYPE_TAB (ui_tab_get_type())
G_DECLARE_FINAL_TYPE(UiTab, ui_tab, UI, TAB, AdwBin)

UiTab *ui_tab_new(EdDocument *document, EdToolbox *toolbox, UiSettings *settings);

UiLevel *ui_tab_level(UiTab *self);
UiCanvas *ui_tab_canvas(UiTab *self);

/* Shows plain text above the map until the user closes it. */
void ui_tab_show_message(UiTab *self, const char *text);
