/* Finding room for a hitbox. */
#pragma once

#include <chamfer/grid.h>

CHF_BEGIN_DECLS

/* Whether `rect` shares area with something other than a wall. The search also asks about parts of
 * the hitbox, to rule out many places at once. */
typedef bool (*chf_obstacle_test)(const void *context, chf_rect rect);

/* A zeroed struct searches the whole grid and minds walls only. */
typedef struct {
    int32_t range; /* how far to look along each axis, in px; 0 for no limit */
    chf_obstacle_test is_obstructed;
    const void *context;
} chf_place_search;

/* Finds the whole-pixel top-left corner, nearest to the hitbox's own in a straight line, at which
 * it is free. Of places equally near it takes the highest, then the leftmost. Returns false if
 * there is none. `search` may be NULL. Does not allocate. */
CHF_API bool chf_nearest_free_place(const chf_grid *grid, chf_rect hitbox,
                                    const chf_place_search *search, chf_pixel *place);

/* Finds a top-left corner for a hitbox to start at: the free place nearest the middle of the
 * largest square of empty cells. Returns false if it fits nowhere or memory is short. */
CHF_API bool chf_start_place(const chf_grid *grid, int32_t width, int32_t height, chf_pixel *place);

CHF_END_DECLS
