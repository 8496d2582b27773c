/* Collects polygons. A zeroed one is ready. */
#pragma once

#include "grid/list.h"

#include <chamfer/outline.h>

typedef struct {
    chf_list starts;
    chf_list points;
} chf_polygon_list;

/* Adds a polygon whose corners count from the grid's top-left one, leaving out those that lie in a
 * line with their neighbours. No two in a row are equal. */
void chf_polygon_list_add(chf_polygon_list *list, const chf_grid *grid, const chf_place *corners,
                          size_t count);

/* Uses the list up. NULL if memory was short here or, as `failed` says, elsewhere. */
chf_polygons *chf_polygon_list_finish(chf_polygon_list *list, bool failed);
