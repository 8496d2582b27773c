#include <chamfer/cell.h>

static const chf_shape shapes[CHF_CELL_TYPES] = {
    [CHF_EMPTY] = {"empty", 0, {{0, 0}}},
    [CHF_TOP_LEFT] = {"top-left", 3, {{0, 0}, {1, 0}, {0, 1}}},
    [CHF_TOP_RIGHT] = {"top-right", 3, {{0, 0}, {1, 0}, {1, 1}}},
    [CHF_BOTTOM_LEFT] = {"bottom-left", 3, {{0, 0}, {1, 1}, {0, 1}}},
    [CHF_BOTTOM_RIGHT] = {"bottom-right", 3, {{1, 0}, {1, 1}, {0, 1}}},
    [CHF_SOLID] = {"solid", 4, {{0, 0}, {1, 0}, {1, 1}, {0, 1}}},
};

const chf_shape *chf_cell_shape(chf_cell cell)
{
    return &shapes[cell];
}
