/* The whole map in small, with a frame round what the canvas shows. A click or a drag moves that.
 */
#pragma once

#include "views/canvas.h"

#define UI_TYPE_MINIMAP (ui_minimap_get_type())
G_DECLARE_FINAL_TYPE(UiMinimap, ui_minimap, UI, MINIMAP, GtkDrawingArea)

/* It hides itself while the canvas shows all of the map. */
GtkWidget *ui_minimap_new(UiLevel *level, UiCanvas *canvas);
