/* Reach: where a hitbox can get to, exact to the pixel.
 *
 * A position is the top-left corner of the hitbox. It moves by one-pixel steps in eight directions,
 * each of whose sweeps is free. A region is a set of positions that such steps join. All regions
 * are found at once, and open ground is never searched pixel by pixel. After that
 * a chf_reach never changes, and any number of threads may ask it questions. */
#pragma once

#include <chamfer/grid.h>

CHF_BEGIN_DECLS

typedef struct chf_reach chf_reach;

/* Regions are numbered from 1. */
typedef uint32_t chf_region;

/* The "region" of a position where the hitbox does not fit. */
#define CHF_NO_REGION 0u

/* Asked now and then during long work, which gives up once it answers true. */
typedef struct {
    bool (*wanted)(void *data); /* NULL never gives up */
    void *data;
} chf_stop;

/* Zero is the default of everything but the size. */
typedef struct {
    int32_t width, height;     /* of the hitbox, in px, from 1 */
    const chf_rect *obstacles; /* boxes that are in the way as walls are; copied */
    size_t obstacle_count;
    chf_rect within; /* the only positions to consider; with no width, those of the whole grid */
    chf_stop stop;
} chf_reach_options;

/* Finds the regions. NULL means that the size is not valid, that it was stopped, or that memory ran
 * out. Routes and gaps read `grid` again, and need it unchanged; nothing else does. */
CHF_API chf_reach *chf_reach_new(const chf_grid *grid, const chf_reach_options *options);
CHF_API void chf_reach_free(chf_reach *reach);

/* The hitbox that it was made for, at a position. */
CHF_API chf_rect chf_reach_hitbox(const chf_reach *reach, chf_pixel position);

/* The positions at which that hitbox shares area with `area`. */
CHF_API chf_rect chf_reach_positions_over(const chf_reach *reach, chf_rect area);

/* ---- Regions ---- */

typedef struct {
    chf_rect bounds;    /* of its positions */
    chf_pixel first;    /* one of its positions, near its top */
    uint64_t positions; /* how many it has */
} chf_region_info;

CHF_API uint32_t chf_reach_region_count(const chf_reach *reach);
CHF_API chf_region_info chf_reach_region_info(const chf_reach *reach, chf_region region);
CHF_API chf_region chf_reach_region_at(const chf_reach *reach, chf_pixel position);

/* Whether the hitbox fits at both positions and can get from one to the other. */
CHF_API bool chf_reach_connects(const chf_reach *reach, chf_pixel from, chf_pixel to);

/* Receives a rectangle of positions, all in `region`. Returns false to end the visit. */
typedef bool (*chf_reach_visitor)(chf_rect positions, chf_region region, void *data);

/* Visits each free position among `positions` once, in rectangles as large as are at hand. Returns
 * false if the visitor did. */
CHF_API bool chf_reach_visit(const chf_reach *reach, chf_rect positions, chf_reach_visitor visitor,
                             void *data);

/* Finds the position of `region` among `positions` that is nearest to `near`, if there is one. With
 * CHF_NO_REGION, any region will do. */
CHF_API bool chf_reach_nearest(const chf_reach *reach, chf_region region, chf_rect positions,
                               chf_pixel near, chf_pixel *found);

/* ---- Routes ---- */

/* Positions from start to end. Each leg is a run of free steps in one of the eight directions. */
typedef struct {
    chf_pixel *points;
    size_t count;
} chf_route;

/* Finds a route that is short, though not always the shortest. False means that there is none, that
 * it was stopped, or that memory ran out. Release a route with chf_route_clear(). */
CHF_API bool chf_reach_route(const chf_reach *reach, chf_pixel from, chf_pixel to, chf_stop stop,
                             chf_route *route);
CHF_API void chf_route_clear(chf_route *route);

/* ---- Narrow gaps ---- */

/* An opening between walls or obstacles that the hitbox does not fit through. It leads somewhere: a
 * plain recess is not a gap. */
typedef struct {
    chf_rect fits; /* the box that does pass, in the gap; only what is too large has shrunk */
    int32_t miss;  /* by how many px the hitbox is too wide, too high or, between slopes, both */
    chf_region sides[2]; /* what it opens onto; CHF_NO_REGION where the way goes on too narrow */
} chf_gap;

typedef struct {
    chf_gap *gaps;
    size_t count;
} chf_gaps;

/* Finds the gaps that open onto a region and are at most `max_miss` px too narrow, from top to
 * bottom. False means stopped or out of memory. Release them with chf_gaps_clear(). */
CHF_API bool chf_reach_gaps(const chf_reach *reach, int32_t max_miss, chf_stop stop,
                            chf_gaps *gaps);
CHF_API void chf_gaps_clear(chf_gaps *gaps);

CHF_END_DECLS
