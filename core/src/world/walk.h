/* The steps that a tick of walking is made of. chf_move() and the world's walkers share them. */
#pragma once

#include "grid/rects.h"

#include <chamfer/move.h>
#include <math.h>

/* Speeds, heights and input are whole millionths, so that typed decimals are exact. */
#define CHF_FINE INT64_C(1000000)

/* What is in the way besides walls. */
typedef struct {
    bool (*allows)(void *context, chf_pixel step); /* asks about the place that it leads to */
    void (*take)(void *context, chf_pixel step);   /* the step last allowed; moves the box */
    void (*bump)(void *context, chf_pixel step);   /* the step that it wanted was refused */
} chf_obstacles;

/* One mover's walk during one tick. */
typedef struct {
    const chf_grid *grid;
    chf_mover *mover;
    chf_trace *trace;
    const chf_obstacles *obstacles; /* or NULL */
    void *context;
    chf_rect reach;   /* all that it can touch in this tick */
    bool in_the_open; /* no wall is within its reach */
} chf_walk;

chf_walk chf_walk_begin(const chf_grid *grid, chf_mover *mover, chf_trace *trace);

/* Input in millionths, with its direction kept. */
chf_pixel chf_stick(double dx, double dy);

/* The nearest of the eight directions, or 0, 0. */
chf_pixel chf_nearest_direction(chf_pixel vector);

/* A whole tick, as the stick asks. */
void chf_walk_by_stick(chf_walk *walk, chf_pixel stick);

/* Spends the mover's carry on getting its top-left corner to `target`. False if it was stopped. */
bool chf_walk_to(chf_walk *walk, chf_pixel target);

/* Whether a wall is in the way of a one-pixel step of a free box. */
bool chf_wall_stops(const chf_grid *grid, chf_rect box, chf_pixel step, chf_trace *trace);

/* Clamps too, and NaN gives `low`. */
static inline int64_t chf_fine(double value, double low, double high)
{
    const double clamped = value > low ? (value < high ? value : high) : low;
    const double scaled = clamped * (double)CHF_FINE;
    const int64_t whole = (int64_t)scaled;
    return whole + (scaled >= (double)whole + 0.5) - (scaled <= (double)whole - 0.5);
}

static inline double chf_coarse(int64_t fine)
{
    return (double)fine / (double)CHF_FINE;
}

static inline int64_t chf_fine_speed(const chf_mover *mover)
{
    return chf_fine(mover->speed, 0, CHF_MAX_SPEED);
}

/* IEEE 754 fixes the square root to the last bit, so this is the same everywhere. */
static inline int64_t chf_length(int64_t x, int64_t y)
{
    return (int64_t)sqrt((double)(x * x + y * y));
}
