/* Every way to change a map. Each keeps the views current, records into the open change, formats
 * new XML as Tiled would, and does nothing if the map is already as asked. */
#pragma once

#include <chamfer/tmx/map.h>

/* What to make a tileset from. */
typedef struct {
    const char *name;
    const char *picture; /* an absolute path, or what chf_map_add_side_file() returned */
    int32_t picture_width, picture_height;
    int32_t tile_width, tile_height;
    int32_t margin, spacing;
    const chf_color *color_key; /* or NULL */
} chf_sheet;

CHF_BEGIN_DECLS

/* Between these, which nest, only the views of objects are kept current. That spares listing all
 * layers anew after each of many edits of their attributes. */
CHF_API void chf_map_hold_views(chf_map *map);
CHF_API void chf_map_release_views(chf_map *map);

/* ---- The map ---- */

/* An untitled map with no layer and no tileset. Fails past the limits in map.h. */
CHF_API chf_map *chf_map_new(int32_t columns, int32_t rows, int32_t cell_width, int32_t cell_height,
                             bool infinite, GError **error);

/* Makes `area` the whole map: its top-left cell becomes 0, 0, cells outside it are dropped, and
 * objects and image layers move along. An infinite map is only cropped: nothing moves. */
CHF_API bool chf_map_resize(chf_map *map, chf_area area, GError **error);

/* ---- Attributes and properties of any node of the map ---- */

/* Sets an attribute, or with NULL removes it. Sizes, encodings and first gids have their own
 * functions. */
CHF_API void chf_map_set_attribute(chf_map *map, const chf_node *node, const char *name,
                                   const char *value);

/* The same for a number. One that equals `usual` is left out, as Tiled does; NAN is never usual. */
CHF_API void chf_map_set_number(chf_map *map, const chf_node *node, const char *name, double value,
                                double usual);

/* Replaces the text of an element, such as an object's <text>. */
CHF_API void chf_map_set_text(chf_map *map, const chf_node *node, const char *text);

/* Adds or replaces a property of `owner`: the node of the map, a layer, an object or a class
 * property, or one from chf_map_edit_tileset() or chf_map_edit_tile(). A file's value is what
 * chf_map_relative_path() gives. */
CHF_API void chf_map_set_property(chf_map *map, const chf_node *owner, const char *name,
                                  chf_property_type type, const char *value);
CHF_API void chf_map_remove_property(chf_map *map, const chf_node *owner, const char *name);

/* False if `owner` has no such property of its own, or has one called `new_name`. */
CHF_API bool chf_map_rename_property(chf_map *map, const chf_node *owner, const char *name,
                                     const char *new_name);

/* These take the node of a list property, or of one of its items. An item is added at the end, and
 * keeps its type. */
CHF_API void chf_map_add_item(chf_map *map, const chf_node *list, chf_property_type type,
                              const char *custom_type, const char *value);
CHF_API void chf_map_set_item(chf_map *map, const chf_node *item, const char *value);
CHF_API void chf_map_remove_item(chf_map *map, const chf_node *item);

/* ---- Cells ---- */

/* Where cells can be written: a finite layer's area, or as far as an infinite map may reach. */
CHF_API chf_area chf_layer_writable_area(const chf_layer *layer);

/* These leave out cells outside the writable area. They write nothing, and return false, if an
 * infinite map would grow past CHF_MAP_MAX_CELLS. `gids` covers `area`, row after row. */
CHF_API bool chf_map_set_cell(chf_map *map, const chf_layer *layer, int32_t column, int32_t row,
                              chf_gid gid);
CHF_API bool chf_map_write_cells(chf_map *map, const chf_layer *layer, chf_area area,
                                 const chf_gid *gids);
CHF_API bool chf_map_fill_cells(chf_map *map, const chf_layer *layer, chf_area area, chf_gid gid);

CHF_API void chf_map_set_encoding(chf_map *map, const chf_layer *layer, chf_encoding encoding);

/* ---- Layers. `index` counts the layers of `group` (NULL: of the map) from the bottom; one past
 * the last, such as SIZE_MAX, is the top. ---- */

/* A new tile layer is CSV. */
CHF_API const chf_layer *chf_map_add_layer(chf_map *map, chf_layer_kind kind, const char *name,
                                           const chf_layer *group, size_t index);
CHF_API void chf_map_remove_layer(chf_map *map, const chf_layer *layer);

/* The copy lies just above. It and its objects get new ids, and references among them follow. */
CHF_API const chf_layer *chf_map_duplicate_layer(chf_map *map, const chf_layer *layer,
                                                 const char *name);

/* `index` is the one that it has afterwards. False if `group` is the layer or lies inside it, or if
 * the groups would nest deeper than a file may. */
CHF_API bool chf_map_move_layer(chf_map *map, const chf_layer *layer, const chf_layer *group,
                                size_t index);

/* Puts a new group in the layer's place and the layer in it. NULL if that would nest too deep. */
CHF_API const chf_layer *chf_map_group_layer(chf_map *map, const chf_layer *layer,
                                             const char *name);

/* Gives an image layer the picture at an absolute path. */
CHF_API void chf_map_set_layer_image(chf_map *map, const chf_layer *layer, const char *path,
                                     int32_t width, int32_t height);

/* ---- Objects ---- */

/* Adds an object on top of `layer`, with the next id. `box` gives its x, y, width and height as
 * they are written. Follow with chf_map_set_points() for a polygon or polyline, and with
 * chf_map_set_object_gid() for a tile. */
CHF_API const chf_object *chf_map_add_object(chf_map *map, const chf_layer *layer,
                                             chf_object_shape shape, chf_extent box);
CHF_API void chf_map_remove_object(chf_map *map, const chf_object *object);

/* Copies objects of this map, or of another one or a snapshot, onto the top of `layer`. They get
 * new ids, references among them follow, and their paths, tiles and tilesets come along. Returns a
 * new array of the copies, in the same order. */
CHF_API GPtrArray *chf_map_copy_objects(chf_map *map, const chf_layer *layer,
                                        const chf_object *const *objects, size_t count);

/* Moves it to just below `above`, an object of `layer`, or with NULL to the top of `layer`. */
CHF_API void chf_map_reorder_object(chf_map *map, const chf_object *object, const chf_layer *layer,
                                    const chf_object *above);

/* Sets x, y, width and height. A number that does not change keeps its text. */
CHF_API void chf_map_place_object(chf_map *map, const chf_object *object, chf_extent box);
CHF_API void chf_map_set_points(chf_map *map, const chf_object *object, const chf_vertex *points,
                                size_t count);
CHF_API void chf_map_set_object_gid(chf_map *map, const chf_object *object, chf_gid gid);

/* Sets the class of an object's or a tile's node, in `type` or, if it has that, in `class`. */
CHF_API void chf_map_set_class(chf_map *map, const chf_node *node, const char *class_name);

/* ---- Tilesets. A new one takes the first gids above all that are in use. ---- */

CHF_API const chf_tileset *chf_map_add_sheet(chf_map *map, const chf_sheet *sheet, GError **error);

/* Refers to the .tsx at `path`, or returns the tileset that already does. */
CHF_API const chf_tileset *chf_map_add_tileset_file(chf_map *map, const char *path, GError **error);

/* This map's equal of a tileset of the map `from`, added if there is none. NULL if the map has run
 * out of gids. */
CHF_API const chf_tileset *chf_map_import_tileset(chf_map *map, const chf_map *from,
                                                  const chf_tileset *tileset);

/* Removes the tileset, and the cells and tile objects that use it. */
CHF_API void chf_map_remove_tileset(chf_map *map, const chf_tileset *tileset);

/* The gid with which to paint a tile, or 0 if the map has run out of gids. If the tileset has
 * outgrown its gids, those after it are renumbered first, in cells and tile objects, so gids from
 * before this call are stale: with several tiles, ask for the highest id first. */
CHF_API chf_gid chf_map_claim_gid(chf_map *map, const chf_tileset *tileset, uint32_t id);

/* The node on which to set attributes and properties of a tileset, or of a tile, which is made if
 * need be. A .tsx is shared with other maps and is never written: these first embed a copy of it
 * in this map, which the user should be told (tileset->path was set). NULL unless it is usable. */
CHF_API const chf_node *chf_map_edit_tileset(chf_map *map, const chf_tileset *tileset);
CHF_API const chf_node *chf_map_edit_tile(chf_map *map, const chf_tileset *tileset, uint32_t id);

/* Adds a collision polygon to a node from chf_map_edit_tile(), in px from its top-left corner. */
CHF_API void chf_map_add_tile_polygon(chf_map *map, const chf_node *tile, const chf_vertex *points,
                                      size_t count);

CHF_END_DECLS
