#include "grid/shapes.h"

const chf_shape chf_shapes[CHF_CELL_TYPES] = {
    [CHF_EMPTY] = {"empty", 0, {{0, 0}}, {0, 0}},
    [CHF_TOP_LEFT] = {"top-left", 3, {{0, 0}, {1, 0}, {0, 1}}, {1, 1}},
    [CHF_TOP_RIGHT] = {"top-right", 3, {{0, 0}, {1, 0}, {1, 1}}, {-1, 1}},
    [CHF_BOTTOM_LEFT] = {"bottom-left", 3, {{0, 0}, {1, 1}, {0, 1}}, {1, -1}},
    [CHF_BOTTOM_RIGHT] = {"bottom-right", 3, {{1, 0}, {1, 1}, {0, 1}}, {-1, -1}},
    [CHF_SOLID] = {"solid", 4, {{0, 0}, {1, 0}, {1, 1}, {0, 1}}, {0, 0}},
};

const chf_shape *chf_cell_shape(chf_cell cell)
{
    return &chf_shapes[cell];
}

/* A shape's corners as a set, after mirroring them. */
static unsigned corner_set(const chf_shape *shape, bool transpose, int flip_x, int flip_y)
{
    unsigned set = 0;
    for (int i = 0; i < shape->corner_count; i++) {
        const int x = transpose ? shape->corners[i].y : shape->corners[i].x;
        const int y = transpose ? shape->corners[i].x : shape->corners[i].y;
        set |= 1U << ((x ^ flip_x) + 2 * (y ^ flip_y));
    }
    return set;
}

static chf_cell mirror(chf_cell cell, bool transpose, int flip_x, int flip_y)
{
    const unsigned wanted = corner_set(&chf_shapes[cell], transpose, flip_x, flip_y);
    chf_cell image = CHF_EMPTY;
    while (image < CHF_SOLID && corner_set(&chf_shapes[image], false, 0, 0) != wanted)
        image++;
    return image;
}

chf_cell chf_cell_flip_x(chf_cell cell)
{
    return mirror(cell, false, 1, 0);
}

chf_cell chf_cell_flip_y(chf_cell cell)
{
    return mirror(cell, false, 0, 1);
}

chf_cell chf_cell_transpose(chf_cell cell)
{
    return mirror(cell, true, 0, 0);
}
