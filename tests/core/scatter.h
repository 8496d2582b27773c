/* Small grids for the tests of sight and reach. */
#pragma once

#include <chamfer/chamfer.h>
#include <glib.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(chf_grid, chf_grid_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(chf_reach, chf_reach_free)

/* Walls of all types at random, in `density` of the cells, and then a few diagonal corridors. */
chf_grid *scatter_walls(GRand *random, chf_area bounds, int cell_width, int cell_height,
                        double density);

/* From rows that end in "\n": "." is empty, "#" solid, and "1" to "4" are the slopes. */
chf_grid *grid_from_rows(const char *rows, int cell_width, int cell_height);
