/* The table behind chf_cell_shape, for loops that cannot afford a call. */
#pragma once

#include <chamfer/cell.h>

extern const chf_shape chf_shapes[CHF_CELL_TYPES];
