/* The line under the canvas: the cell under the pointer, the current layer, the probe or a hint,
 * work in progress, and the zoom. */
#pragma once

#include "views/level.h"

#include <adwaita.h>

#define UI_TYPE_STATUS_BAR (ui_status_bar_get_type())
G_DECLARE_FINAL_TYPE(UiStatusBar, ui_status_bar, UI, STATUS_BAR, AdwBin)

/* Forgets what it shows of a map. */
void ui_status_bar_clear(UiStatusBar *self);

/* `pointer` is in map px, or NULL. */
void ui_status_bar_show_place(UiStatusBar *self, EdDocument *document, const EdPoint *pointer);
void ui_status_bar_show_probe(UiStatusBar *self, const char *text);
void ui_status_bar_show_hint(UiStatusBar *self, const char *text);
void ui_status_bar_show_zoom(UiStatusBar *self, double zoom);
