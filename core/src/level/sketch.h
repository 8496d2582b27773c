/* A level while it is being generated: only wall and open ground. */
#pragma once

#include <chamfer/geometry.h>

enum {
    CHF_SKETCH_OPEN,
    CHF_SKETCH_WALL,
    CHF_SKETCH_JOINED, /* open, and known to join the first open cell */
};

typedef struct {
    uint8_t *cells; /* row after row */
    int32_t columns, rows;
    chf_area inner; /* the part that may be open; the rest is the level's outer wall */
} chf_sketch;

static inline uint8_t *chf_sketch_cell(const chf_sketch *sketch, int32_t column, int32_t row)
{
    return sketch->cells + (ptrdiff_t)row * sketch->columns + column;
}

/* Opens a corridor two cells wide, inside the inner part, that goes along x and then along y. */
void chf_sketch_dig(chf_sketch *sketch, chf_place from, chf_place to);

/* Digs until all open cells join side to side, and marks them so. False if memory is short. */
bool chf_sketch_join(chf_sketch *sketch);
