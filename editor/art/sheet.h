/* Drawing the tiles of a sheet. A tile is the unit square, whatever its size in px. */
#pragma once

#include "art/art.h"

#include <cairo.h>

/* An edge of a tile's shape that has a rim. The depth of a point behind it is
 * `inwards.column` × x + `inwards.row` × y + `offset`, which is 0 on the edge. */
typedef struct {
    chf_place inwards;
    double offset;
} EdFace;

typedef struct {
    int id;
    int variant; /* of the inside tile, from 0 */
    EdFace faces[8];
    int face_count;
} EdTileShape;

/* Adds to the path the part of the tile that is at least `depth` behind every face. */
void ed_path_core(cairo_t *cr, const EdTileShape *tile, double depth);

/* The same for the part that is no nearer to any other face than to this one. */
void ed_path_face(cairo_t *cr, const EdTileShape *tile, int face);

/* Makes x run along a face, with cell corners at whole numbers, and y be the depth behind it. */
void ed_enter_face(cairo_t *cr, EdFace face);

/* The built-in set. */
void ed_draw_garden_wall(cairo_t *cr, const EdTileShape *tile);
void ed_draw_garden_floor(cairo_t *cr, const EdTileShape *tile);
