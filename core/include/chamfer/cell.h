/* The six cell types and their shapes. */
#pragma once

#include <chamfer/geometry.h>

CHF_BEGIN_DECLS

/* A slope is named for the corner of the cell that it fills, and runs corner to corner. */
typedef enum {
    CHF_EMPTY,
    CHF_TOP_LEFT,
    CHF_TOP_RIGHT,
    CHF_BOTTOM_LEFT,
    CHF_BOTTOM_RIGHT,
    CHF_SOLID,
} chf_cell;

#define CHF_CELL_TYPES 6

/* The wall in a cell, as a polygon on the unit square, clockwise on screen. */
typedef struct {
    const char *name;
    int corner_count;
    struct {
        int8_t x, y;
    } corners[4];
    /* The way that a slope faces, each ±1. It is 0, 0 for the other two types. */
    struct {
        int8_t x, y;
    } facing;
} chf_shape;

CHF_API const chf_shape *chf_cell_shape(chf_cell cell);

/* What a cell becomes in a mirror. Tiled applies a tile's flags in the order transpose, x, y. */
CHF_API chf_cell chf_cell_flip_x(chf_cell cell);    /* left and right change places */
CHF_API chf_cell chf_cell_flip_y(chf_cell cell);    /* top and bottom change places */
CHF_API chf_cell chf_cell_transpose(chf_cell cell); /* x and y change places */

CHF_END_DECLS
