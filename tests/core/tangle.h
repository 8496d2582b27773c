/* Small grids for the tests of sight and reach. */
#pragma once

#include "core/grids.h"

#include <chamfer/chamfer.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(chf_reach, chf_reach_free)

/* Walls of all types at random, in `density` of the cells, and then a few diagonal corridors. */
chf_grid *tangled_grid(GRand *random, chf_area bounds, int cell_width, int cell_height,
                       double density);
