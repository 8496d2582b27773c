/* Cells in hand: picked from a palette, captured from a layer, or copied. A stamp never changes,
 * and carries its tilesets, so it outlives its map and can be put down in any other. */
#pragma once

#include "document/document.h"

#include <chamfer/tmx/map.h>

G_BEGIN_DECLS

typedef struct EdStamp EdStamp;

typedef enum {
    ED_TURN_FLIP_X,
    ED_TURN_FLIP_Y,
    ED_TURN_RIGHT, /* a quarter turn clockwise */
    ED_TURN_LEFT,
} EdTurn;

/* Among the ids given to ed_stamp_new_tiles(): a gap. */
#define ED_NO_TILE UINT32_MAX

#define ED_TYPE_STAMP (ed_stamp_get_type())
GType ed_stamp_get_type(void);

/* Tiles of one of the map's tilesets. `ids` lists them row after row. */
EdStamp *ed_stamp_new_tiles(const chf_map *map, const chf_tileset *tileset, const uint32_t *ids,
                            int32_t columns, int32_t rows);

EdStamp *ed_stamp_ref(EdStamp *stamp);
void ed_stamp_unref(EdStamp *stamp);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EdStamp, ed_stamp_unref)

/* Its size, and where in its map it was taken from. */
chf_area ed_stamp_area(const EdStamp *stamp);

/* The tile at a place counted from its top-left cell, if that is of one of the tilesets of `map`.
 * Otherwise the result has no tileset. */
chf_tile_ref ed_stamp_tile(const EdStamp *stamp, const chf_map *map, int32_t column, int32_t row);

G_END_DECLS
