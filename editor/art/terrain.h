/* Painting with a tileset's Wang sets, which give colours to the corners and edges of tiles. */
#pragma once

#include "document/mask.h"

#include <chamfer/tmx/map.h>

typedef struct {
    const chf_tileset *tileset;
    int set;   /* from 0 */
    int color; /* from 1; 0 erases */
} EdTerrain;

/* Points that take a colour, counted in half cells: point 2c, 2r is the top-left corner of the cell
 * in column c and row r, and 2c + 1, 2r is the middle of its top edge. */
typedef struct {
    int32_t left, top, right, bottom; /* all inclusive */
} EdTerrainSpot;

/* What a brush of `size` paints at a position given in cells. At size 1 it is the nearest corner or
 * edge that the set colours, or in the middle of a mixed set's cell, all of that cell. */
EdTerrainSpot ed_terrain_spot(const EdTerrain *terrain, double column, double row, int size);

/* The cells that touch a spot. */
chf_area ed_terrain_spot_cells(EdTerrainSpot spot);

/* Gives the spot the colour, and the cells that touch it the tiles that fit. Where the set has no
 * tile for two colours side by side, cells farther out change too, to make the transition. Only
 * cells in `within` change, unless that is NULL. The same paint on the same cells gives the same
 * tiles. It is an ordinary edit; false if the map has run out of gids or cannot grow. */
bool ed_terrain_paint(chf_map *map, const chf_layer *layer, const EdTerrain *terrain,
                      EdTerrainSpot spot, const EdMask *within);
