/* Art that follows the walls. A tile layer is bound by two of its properties, `follows` ("walls" or
 * "floor") and `follows_tileset` (a tileset's name), and then holds ordinary tiles that are a pure
 * function of the grid. docs/art.md shows how such a tileset is laid out.
 *
 * Whatever changes the map here is an ordinary edit, for the caller's open undo step. */
#pragma once

#include <chamfer/grid.h>
#include <chamfer/tmx/map.h>

typedef enum {
    ED_ART_WALLS,
    ED_ART_FLOOR,
} EdArtPart;

/* The tileset that a layer is bound with, or NULL if it is not bound. `part` may be NULL. */
const chf_tileset *ed_art_binding(const chf_layer *layer, EdArtPart *part);

/* Binds a tile layer and tiles all of it. Fails, saying why, for the collision layer, or if the
 * tileset is not laid out like the template. The map should have a collision layer. */
gboolean ed_art_bind(chf_map *map, const chf_grid *grid, const chf_layer *layer,
                     const chf_tileset *tileset, EdArtPart part, GError **error);

/* The layer keeps its tiles. */
void ed_art_unbind(chf_map *map, const chf_layer *layer);

/* Adds the built-in tilesets at the map's cell size and, just above the collision layer, two layers
 * bound with them: Floor and Walls. */
gboolean ed_art_add_builtin(chf_map *map, const chf_grid *grid, GError **error);

/* Tiles the bound layers again after the cell types in `walls` changed. Undo and redo need no call,
 * since the art is part of the step. */
void ed_art_update(chf_map *map, const chf_grid *grid, chf_area walls);

/* A PNG file's bytes: the sheet for an artist to paint over, and the built-in one. Either fails for
 * cells of more than 1024 px a side. */
GBytes *ed_art_template_png(EdArtPart part, int cell_width, int cell_height, GError **error);
GBytes *ed_art_builtin_png(EdArtPart part, int cell_width, int cell_height, GError **error);
