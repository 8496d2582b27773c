/* The queries done slowly, and sharing nothing with the library: every wall is a polygon, and the
 * times at which a moving box overlaps it are worked out side by side in 128-bit fractions. */
#pragma once

#include <chamfer/query.h>

typedef __int128 Wide;

typedef struct {
    Wide numerator, denominator;
} Time;

int time_compare(Time a, Time b);

/* When a box that moves by dx, dy first meets a wall. One of no size hits what it touches; any
 * other must share area. */
bool slow_first_contact(const chf_grid *grid, chf_box box, int64_t dx, int64_t dy, Time *time);

/* The same for one cell, which may lie outside. `faces` tells whether the box comes in through a
 * side with this normal. */
bool slow_cell_contact(const chf_grid *grid, chf_place cell, chf_box box, int64_t dx, int64_t dy,
                       chf_pixel normal, Time *time, bool *faces);
