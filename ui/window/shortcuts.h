/* The window that lists the keys. */
#pragma once

#include <gtk/gtk.h>

void ui_shortcuts_present(GtkWindow *parent);
