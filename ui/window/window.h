/* The editor's window: a tab for each map, with the tools, the preview and the panels around it. */
#pragma once

#include <adwaita.h>

#define UI_TYPE_WINDOW (ui_window_get_type())
G_DECLARE_FINAL_TYPE(UiWindow, ui_window, UI, WINDOW, AdwApplicationWindow)

UiWindow *ui_window_new(GtkApplication *application);

/* Adds a small level that says how to paint, walk and probe. */
void ui_window_welcome(UiWindow *self);

/* Reads a map in the background, or goes to its tab if it is open. */
void ui_window_open(UiWindow *self, GFile *file);

/* Offers back the work that an earlier run left unsaved, if there is any. */
void ui_window_offer_drafts(UiWindow *self);
