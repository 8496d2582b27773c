/* The cells that a tool works on: the walls, or the tiles of an art layer. */
#pragma once

#include "document/document.h"
#include "draw/view.h"

#include <chamfer/tmx/map.h>

typedef struct {
    EdDocument *document;
    const chf_layer *art; /* NULL for the walls, which need not have a layer yet */
} EdSurface;

/* The document's current layer, which may turn out not to hold cells. */
EdSurface ed_surface_current(EdDocument *document);

/* Why its cells cannot be changed, as a new string for the user, or NULL if they can. */
char *ed_surface_obstacle(EdSurface surface);

/* The tile layer, or NULL for walls that have none. */
const chf_layer *ed_surface_layer(EdSurface surface);

/* The cells that it has now, and those that it could be given. They differ in an infinite map. */
chf_area ed_surface_bounds(EdSurface surface);
chf_area ed_surface_reach(EdSurface surface);

/* Whether the map stays within its limits if cells all over `area` are painted. */
bool ed_surface_can_hold(EdSurface surface, chf_area area);

/* A point in map px, counted in cells. */
EdPoint ed_surface_position(EdSurface surface, double x, double y);

/* The map px that cells cover. */
EdBox ed_surface_box(EdSurface surface, chf_area area);

/* The cells in view. */
chf_area ed_surface_visible(EdSurface surface, const EdView *view);

/* Cell types, a byte each. Beyond its bounds an infinite map reads as floor, since that is what
 * those cells become when it grows. */
void ed_surface_read_walls(EdSurface surface, chf_area area, uint8_t *cells);

/* The searches below give only a part of their cells if the work is stopped. */

/* The cells of `within` that hold a tile or a wall. */
EdMask *ed_surface_occupied(EdSurface surface, const EdMask *within);

/* All cells with the same tile or cell type as the one at `like`. */
EdMask *ed_surface_same(EdSurface surface, chf_place like);

/* The cells joined side to side with `start` that have its tile, staying in `within` unless that is
 * NULL. Among walls there are just two kinds, so a rock comes with its slopes. */
EdMask *ed_surface_region(EdSurface surface, chf_place start, const EdMask *within);
