/* Which tile of a sheet goes where. A tile is known by its cell's shape and by which of its sides
 * and corners join more of the same; the floor is the same thing for the space between the walls.
 *
 * Rims are measured along x plus along y, so a rim that passes a corner always crosses it at 45°.
 * That is why one tile serves both for an inner corner and for the join between two slopes. */
#pragma once

#include <chamfer/cell.h>

enum {
    ED_ART_COLUMNS = 12,
    ED_ART_ROWS = 6,
    ED_ART_TILES = ED_ART_COLUMNS * ED_ART_ROWS,
    ED_ART_BLOB_TILES = ED_ART_COLUMNS * 4, /* a sheet may end here, without slopes */
    ED_ART_INSIDE_TILE = 33, /* joined all round; the last four tiles of that kind vary it */
};

/* Clockwise, so a corner's bit lies between those of its sides. */
enum {
    ED_JOIN_N = 1 << 0,
    ED_JOIN_NE = 1 << 1,
    ED_JOIN_E = 1 << 2,
    ED_JOIN_SE = 1 << 3,
    ED_JOIN_S = 1 << 4,
    ED_JOIN_SW = 1 << 5,
    ED_JOIN_W = 1 << 6,
    ED_JOIN_NW = 1 << 7,
};

typedef struct {
    chf_cell shape; /* empty for the sheet's one unused place */
    uint8_t joins;
} EdArtTile;

EdArtTile ed_art_tile(int id);

/* The joins that a shape can have: its whole sides, and the corners between them. */
uint8_t ed_art_possible_joins(chf_cell shape);

/* From join `index`, 0 being north, the way to the neighbour. */
chf_place ed_art_direction(int index);
