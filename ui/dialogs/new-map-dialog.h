/* New Map: its size, its cell size, and what it starts with. */
#pragma once

#include "document/document.h"

#include <adwaita.h>

G_BEGIN_DECLS

/* The callee takes a reference if it keeps `document`. */
typedef void (*UiMapCreated)(EdDocument *document, void *data);

/* `created` is not called if the user cancels, or after `parent`'s window has closed. */
void ui_new_map_dialog_present(GtkWidget *parent, UiMapCreated created, void *data);

G_END_DECLS
