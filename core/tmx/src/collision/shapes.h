/* Walls that are drawn as shapes: objects, and the collision shapes of tiles. */
#pragma once

#include "coverage.h"

#include <chamfer/tmx/change.h>

/* How a tile's shapes cover it, unflipped. Solid if none of them has an area. */
chf_verdict chf_tile_verdict(chf_tile_ref ref);

/* Whether the layer has a true bool property of that name. */
bool chf_layer_is_marked(const chf_layer *layer, const char *property);

/* The shapes that make a map's walls. It is out of date once layers, tilesets or wall objects have
 * changed, but follows changes to cells. */
typedef struct chf_wall_shapes chf_wall_shapes;

/* Those of the object layer `only`, or with NULL all that the rules name. */
chf_wall_shapes *chf_wall_shapes_new(const chf_map *map, const chf_layer *only);
void chf_wall_shapes_free(chf_wall_shapes *shapes);

bool chf_wall_shapes_exist(const chf_wall_shapes *shapes);
char *chf_wall_shapes_describe(const chf_wall_shapes *shapes);

/* Whether an object that was touched makes a wall, or did. */
bool chf_wall_shapes_involve(const chf_wall_shapes *shapes, const chf_object *object);

/* The cells whose walls depend on the tiles that were touched. */
chf_area chf_wall_shapes_reach(const chf_wall_shapes *shapes, const chf_touched_cells *touched);

/* Calls `take` with the verdicts of each row of `area`. */
typedef void (*chf_row_taker)(void *context, chf_area row, const chf_verdict *verdicts);
void chf_wall_shapes_fit(chf_wall_shapes *shapes, chf_area area, chf_row_taker take, void *context);
