#pragma once

#include <chamfer/place.h>

/* chf_nearest_free_place(), given that none is nearer than the square root of `taken`. */
bool chf_free_place_beyond(const chf_grid *grid, chf_rect hitbox, const chf_place_search *search,
                           uint64_t taken, chf_pixel *place);
