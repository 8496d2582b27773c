/* Edits of a document's tilesets. Each is one undo step. */
#pragma once

#include "document/document.h"

#include <chamfer/tmx/edit.h>

G_BEGIN_DECLS

const chf_tileset *ed_tileset_add_file(EdDocument *document, const char *path, GError **error);
const chf_tileset *ed_tileset_add_sheet(EdDocument *document, const chf_sheet *sheet,
                                        GError **error);

/* The cells and objects that use it go with it. */
void ed_tileset_remove(EdDocument *document, const chf_tileset *tileset);

/* The type that a tile has when it lies on the collision layer. */
chf_cell ed_tile_cell(EdDocument *document, const chf_tileset *tileset, uint32_t id);

/* The type nearest to the opaque part of the tile's picture; with no picture, the one it has. */
chf_cell ed_tile_suggest_cell(EdDocument *document, const chf_tileset *tileset, uint32_t id);

/* For ed_tiles_set_cell(): to each tile, what is suggested for it. */
#define ED_SUGGESTED_CELL CHF_CELL_TYPES

/* Gives tiles the type `cell`. `ids` holds uint32_t. Returns how many had another. */
guint ed_tiles_set_cell(EdDocument *document, const chf_tileset *tileset, const GArray *ids,
                        int cell);

G_END_DECLS
