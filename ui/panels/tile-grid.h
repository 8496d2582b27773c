/* The tiles of one tileset, to scroll, zoom and pick from. Only those in view are drawn.
 *
 * Signal: picked (), when the user has selected tiles. */
#pragma once

#include "document/document.h"

#include <gtk/gtk.h>

G_BEGIN_DECLS

#define UI_TYPE_TILE_GRID (ui_tile_grid_get_type())
G_DECLARE_FINAL_TYPE(UiTileGrid, ui_tile_grid, UI, TILE_GRID, GtkWidget)

/* Call again whenever the tileset may have changed. Neither is held, and both may be NULL. */
void ui_tile_grid_show(UiTileGrid *self, EdDocument *document, const chf_tileset *tileset);

/* Whether each tile is overlaid with its cell type. */
void ui_tile_grid_set_shows_cells(UiTileGrid *self, gboolean shows_cells);

/* One step larger (`direction` 1) or smaller (-1). */
void ui_tile_grid_zoom(UiTileGrid *self, int direction);

/* Selects the tile and scrolls to it; ED_NO_TILE selects none. */
void ui_tile_grid_select(UiTileGrid *self, uint32_t id);

/* The selected part of the grid, or all of it. */
chf_area ui_tile_grid_get_selection(UiTileGrid *self);
chf_area ui_tile_grid_get_bounds(UiTileGrid *self);

/* The id of the tile at a place, or ED_NO_TILE. */
uint32_t ui_tile_grid_get_id(UiTileGrid *self, int32_t column, int32_t row);

G_END_DECLS
