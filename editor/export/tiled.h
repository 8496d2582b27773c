/* Tiled's JSON and Lua formats. They describe the same things in nearly the same words, so one walk
 * over the map writes either. Tilesets are embedded and templates filled in, as engines need. */
#pragma once

#include "export/job.h"

/* A tileset, and the gid at which it starts in the export. */
typedef struct {
    const chf_tileset *tileset;
    chf_gid first_gid;
} EdPlacedTileset;

typedef struct {
    EdExportJob *job;
    EdTree *tree;
    bool lua;
    GArray *tilesets;          /* of EdPlacedTileset: the map's, then those that it lacks */
    chf_map *cell_tiles;       /* holds the five tiles, for a map that has no tileset */
    bool renumbered;           /* some tileset starts at another gid than in the map */
    chf_gid plain_below;       /* every gid below this names a tile and stays as it is */
    bool said_hex, said_stray; /* notes about gids, too frequent to look up */
    uint32_t next_layer_id, next_object_id;
    GError *error; /* the first failure to write a picture */
} EdTiled;

/* ---- tiled-tilesets.c ---- */

void ed_tiled_place_tilesets(EdTiled *self);
void ed_tiled_write_tilesets(EdTiled *self);

/* The export's gid for a tile, flags included. `gid` is the map's. */
chf_gid ed_tiled_gid(EdTiled *self, chf_tile_ref ref, chf_gid gid);

/* Writes "image" and "transparentcolor". A picture that has no file gets one beside the export. */
void ed_tiled_write_image(EdTiled *self, const chf_image *image);

/* ---- tiled-objects.c ---- */

void ed_tiled_write_color(EdTiled *self, const char *key, chf_color color);
void ed_tiled_write_properties(EdTiled *self, chf_properties properties);

/* Writes those of the NULL-ended attributes that `node` has, as text. */
void ed_tiled_copy_attributes(EdTiled *self, const chf_node *node, const char *const *names);

void ed_tiled_write_object(EdTiled *self, const chf_object *object);

/* Writes a polygon or polyline that the map does not have. */
void ed_tiled_write_shape(EdTiled *self, uint32_t id, chf_object_shape shape,
                          const chf_vertex *points, size_t count);

/* Starts the record of the object layer that holds a tile's shapes, of which `node` (or NULL) is
 * the element, and in it the list "objects". Without a `key`, it is the layer of wall outlines. */
void ed_tiled_begin_plain_layer(EdTiled *self, const char *key, const chf_node *node);

/* ---- tiled-unknown.c ---- */

/* Tells the user of elements and attributes that are no part of TMX, and so are left out. */
void ed_tiled_note_unknown_xml(EdExportJob *job);
