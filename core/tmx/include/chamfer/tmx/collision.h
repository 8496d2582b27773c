/* A map's walls: where they come from, the grid that they make, and how to change them.
 *
 * The collision layer is the tile layer with a true bool property `collision` or `collidable`, else
 * the first whose name starts with "collision". A tile there has the type of its `cell` property,
 * else of its collision shapes, else it is solid; then its flips apply. A map with no such layer
 * takes its walls from object layers named that way and from the shapes of its art tiles. */
#pragma once

#include <chamfer/grid.h>
#include <chamfer/tmx/change.h>

CHF_BEGIN_DECLS

/* Follows one map, which must outlive it. */
typedef struct chf_collision chf_collision;

typedef enum {
    CHF_COLLISION_NONE,        /* nothing in the map makes a wall */
    CHF_COLLISION_CHOSEN,      /* the tile layer that the caller named */
    CHF_COLLISION_BY_PROPERTY, /* a tile layer marked by a property */
    CHF_COLLISION_BY_NAME,     /* a tile layer whose name starts with "collision" */
    CHF_COLLISION_SHAPES,      /* objects and the shapes of art tiles, fitted to cells */
} chf_collision_source;

/* Finds the walls and builds their grid. `layer_name`, unless NULL, names the tile or object layer
 * to use; it is an error if the map has none of that name. */
CHF_API chf_collision *chf_collision_new(const chf_map *map, const char *layer_name,
                                         GError **error);
CHF_API void chf_collision_free(chf_collision *collision);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(chf_collision, chf_collision_free)

/* The walls, over the map's bounds. It lasts until an update reports a new grid. */
CHF_API const chf_grid *chf_collision_grid(const chf_collision *collision);

CHF_API chf_collision_source chf_collision_get_source(const chf_collision *collision);

/* The tile layer that holds the walls, or NULL. */
CHF_API const chf_layer *chf_collision_layer(const chf_collision *collision);

/* How many cells have a type that only approximates their shapes. */
CHF_API size_t chf_collision_inexact_cells(const chf_collision *collision);

/* Where the walls came from, as a phrase for users. Free it with g_free(). */
CHF_API char *chf_collision_describe(const chf_collision *collision);

/* Whether a layer's name, or an object's class, starts with "collision" in any letter case. */
CHF_API bool chf_names_collision(const char *name);

/* The tile layer that the rules pick, or NULL, without building a grid. */
CHF_API const chf_layer *chf_map_collision_layer(const chf_map *map);

/* ---- Following edits ---- */

typedef struct {
    chf_area area; /* holds every cell whose type changed */
    bool new_grid; /* the bounds or the cell size changed, and the old grid is gone */
} chf_wall_change;

/* After any edit, undo or redo. It reads only what `touched` covers. With NULL, as after
 * reloading tilesets, it reads everything. */
CHF_API chf_wall_change chf_collision_update(chf_collision *collision, const chf_touched *touched);

/* ---- Gids and cell types ---- */

/* The type that `gid`, flips included, has on a collision layer. */
CHF_API chf_cell chf_collision_cell_of(chf_collision *collision, chf_gid gid);

/* The gid that painting `cell` writes, or 0 while the map has no tile for it. */
CHF_API chf_gid chf_collision_gid_of(chf_collision *collision, chf_cell cell);

/* The type that differs by the least area from a picture of a cell, in which a byte that is not
 * zero is wall. Rows are `stride` bytes apart. */
CHF_API chf_cell chf_cell_nearest(const uint8_t *coverage, int32_t width, int32_t height,
                                  size_t stride);

/* ---- Editing ----
 *
 * These are ordinary edits of `map`, which must be the one that `collision` follows: they record
 * into the open change, and the grid follows at the next chf_collision_update(). */

/* In the cells given to chf_collision_write(): leave this cell alone. */
#define CHF_KEEP_CELL 0xff

/* Gives the cells of `area` the types in `cells`, whose rows are `stride` bytes apart. A cell that
 * has its type already keeps its gid. The first cell that needs them adds the collision layer,
 * filled with the walls as they stand, and the five-tile tileset. False if the map has run out of
 * gids, or is infinite and would grow past its limit. */
CHF_API bool chf_collision_write(chf_collision *collision, chf_map *map, chf_area area,
                                 const uint8_t *cells, size_t stride);

/* The same, with every cell of `grid`. */
CHF_API bool chf_collision_write_grid(chf_collision *collision, chf_map *map, const chf_grid *grid);

/* The collision layer, which is added and filled if the map has none. NULL if it has no gids left.
 */
CHF_API const chf_layer *chf_collision_ensure_layer(chf_collision *collision, chf_map *map);

/* Makes a tile layer the collision layer, by moving the `collision` property to it. */
CHF_API void chf_map_choose_collision_layer(chf_map *map, const chf_layer *layer);

/* Gives the tile of `gid` a type. A tile of an embedded tileset gets a `cell` property. An external
 * tileset's file is left alone, and the map gets a property `cell:FILE:ID`. */
CHF_API void chf_map_set_tile_cell(chf_map *map, chf_gid gid, chf_cell cell);

/* ---- New maps ---- */

/* An empty map with the five-tile tileset, a tile layer Collision and an object layer Objects. */
CHF_API chf_map *chf_map_new_level(int32_t columns, int32_t rows, int32_t cell_width,
                                   int32_t cell_height, GError **error);

/* The same, holding the cells of `grid`, whose first cell becomes column 0, row 0. */
CHF_API chf_map *chf_map_new_from_grid(const chf_grid *grid, GError **error);

/* If the five-tile tileset's picture is missing, draws it again, for the next save to write. */
CHF_API void chf_map_restore_cell_tiles(chf_map *map);

/* The five-tile tileset's picture, as a PNG file's bytes. */
CHF_API GBytes *chf_cell_tiles_png(int32_t cell_width, int32_t cell_height);

CHF_END_DECLS
