/* Add Tileset: a .tsx is added as it is, and for a picture the user says how to cut it. */
#pragma once

#include "document/document.h"

#include <adwaita.h>

G_BEGIN_DECLS

void ui_add_tileset(GtkWidget *parent, EdDocument *document, const char *path);

G_END_DECLS
