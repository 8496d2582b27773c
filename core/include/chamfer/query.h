/* Exact questions about a grid's walls.
 *
 * Answers have no epsilon and no sampling, are the same on every machine, and hold for every value
 * of the arguments. No query allocates. `hit` and `trace` may always be NULL; leaving out `hit`
 * saves time. */
#pragma once

#include <chamfer/grid.h>

CHF_BEGIN_DECLS

/* A part of the way, from 0 to 1. The denominator is positive; the terms are not reduced. */
typedef struct {
    int64_t numerator, denominator;
} chf_fraction;

/* The first contact of a line or a sweep. */
typedef struct {
    /* The contact of a line, or the top-left corner of a swept box, to 1/256 px. */
    chf_point point;
    /* The wall's cell. It is outside the bounds when the edge of the map was hit. */
    chf_place cell;
    /* Points out of the wall, and is not of unit length: (±1, 0) or (0, ±1) for a side, and
     * (±cell height, ±cell width) for a slope. It is (0, 0) when the start itself hits. */
    chf_pixel normal;
    chf_fraction fraction;
} chf_hit;

typedef struct {
    chf_point from, to;
} chf_line;

/* The cells that queries examined, for showing them. The caller provides `cells` and `capacity`,
 * and zeroes `count` to start afresh. Queries append until it is full; a cell may come twice. */
typedef struct {
    chf_place *cells;
    size_t capacity;
    size_t count;
} chf_trace;

/* Whether the point lies in or on a wall. */
CHF_API bool chf_point_hits(const chf_grid *grid, chf_point point, chf_trace *trace);

/* Whether the box shares area with a wall. Touching is free, and so is a box with no area. */
CHF_API bool chf_box_hits(const chf_grid *grid, chf_box box, chf_trace *trace);

/* Whether any point of the line lies in or on a wall. So it reads the same in both directions and
 * never slips between two walls that meet at a corner. The contact is rounded to the nearest. */
CHF_API bool chf_line_hits(const chf_grid *grid, chf_point from, chf_point to, chf_hit *hit,
                           chf_trace *trace);

/* Whether the box would share area with a wall anywhere on its way along `motion`. Where it stops
 * is rounded to a side on which it is free, if there is one; a box that starts in a wall stays. */
CHF_API bool chf_sweep_hits(const chf_grid *grid, chf_box box, chf_point motion, chf_hit *hit,
                            chf_trace *trace);

/* Sets `blocked[i]` to what chf_line_hits says of `lines[i]`, several times faster. */
CHF_API void chf_lines_hit(const chf_grid *grid, const chf_line *lines, size_t count,
                           bool *blocked);

/* Whether any point of the line lies in or on `box`. The hit's cell is 0, 0. */
CHF_API bool chf_line_hits_box(chf_box box, chf_point from, chf_point to, chf_hit *hit);

/* Negative, zero or positive as `a` is less than, equal to or more than `b`: which of two hits
 * comes first. Exact for the fractions that queries give. */
CHF_API int chf_fraction_compare(chf_fraction a, chf_fraction b);

/* A whole-pixel box, within twice CHF_MAX_PIXEL, in the units of a query. */
static inline chf_box chf_box_of_rect(chf_rect rect)
{
    const chf_box box = {rect.x * CHF_PX, rect.y * CHF_PX, rect.width * CHF_PX,
                         rect.height * CHF_PX};
    return box;
}

CHF_END_DECLS
