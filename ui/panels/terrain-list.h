/* The colours of a tileset's Wang sets, as the rows of a list. */
#pragma once

#include "tools/toolbox.h"

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* Replaces the rows of `list`. Call again whenever the tileset, which may be NULL, has changed. */
void ui_terrain_list_fill(GtkListBox *list, EdDocument *document, const chf_tileset *tileset);

/* Hands the row's colour to the terrain brush. */
void ui_terrain_list_pick(GtkListBoxRow *row, EdToolbox *toolbox);

G_END_DECLS
