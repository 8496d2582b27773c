/* Resize Map: a new size, and where the old map lies in it. */
#pragma once

#include "document/document.h"

#include <adwaita.h>

G_BEGIN_DECLS

void ui_resize_dialog_present(GtkWidget *parent, EdDocument *document);

G_END_DECLS
