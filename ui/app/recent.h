/* The maps that were opened or saved lately. They are kept in the desktop's own list. */
#pragma once

#include <gtk/gtk.h>

void ui_recent_add(const char *path);

/* Replaces the items of `menu` with the recent maps that still exist, newest first. Each activates
 * win.open-file with its URI. */
void ui_recent_fill(GMenu *menu);

/* Appends the sample levels to `menu`, likewise. CHAMFER_SAMPLES names their folder if the program
 * is not installed. */
void ui_samples_fill(GMenu *menu);
