/* The walls as geometry, in whole px: edges to draw, and polygons for a physics engine.
 *
 * Everything runs clockwise on screen around a wall, which so lies to the right. With y down, the
 * outside of a wall has a positive signed area and a hole a negative one. */
#pragma once

#include <chamfer/grid.h>

CHF_BEGIN_DECLS

typedef struct {
    chf_pixel from, to;
} chf_edge;

/* The edges between wall and open space, the edge of the map included. They are worked out where
 * they are first asked for, and remembered. For one thread at a time. */
typedef struct chf_outline chf_outline;

/* `grid` must outlive the outline. NULL if memory is short. */
CHF_API chf_outline *chf_outline_new(const chf_grid *grid);

/* Accepts NULL. */
CHF_API void chf_outline_free(chf_outline *outline);

/* Call after cells of the grid have changed. It only forgets, so it is cheap for any area. */
CHF_API void chf_outline_update(chf_outline *outline, chf_area changed);

/* The edges of the cells in `area`, and of some around it. Each is as long as it can be within
 * those cells. The array is the outline's, good until the next call; NULL if memory is short. */
CHF_API const chf_edge *chf_outline_edges(chf_outline *outline, chf_area area, size_t *count);

/* Polygon i has the points from `starts[i]` up to, but without, `starts[i + 1]`. None has a
 * repeated point or three in a line. */
typedef struct {
    size_t count;
    size_t *starts;
    chf_pixel *points;
} chf_polygons;

/* The closed outlines of the walls inside the map. Loops may touch at a point, but never cross.
 * NULL if memory is short. */
CHF_API chf_polygons *chf_outline_loops(const chf_grid *grid);

#define CHF_MAX_CONVEX_POINTS 8

/* The same walls as few convex pieces that do not overlap. NULL if memory is short. */
CHF_API chf_polygons *chf_outline_convex(const chf_grid *grid);

/* Accepts NULL. */
CHF_API void chf_polygons_free(chf_polygons *polygons);

CHF_END_DECLS
