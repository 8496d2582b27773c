/* Grids and coordinates for the tests of queries, outlines and levels. */
#pragma once

#include <chamfer/grid.h>
#include <glib.h>
#include <string.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(chf_grid, chf_grid_free)

/* g_assert_cmpmem does not pass -Wconversion. */
#define assert_same_bytes(a, a_size, b, b_size)                                                    \
    g_assert_true((a_size) == (b_size) && memcmp(a, b, a_size) == 0)

/* A grid at 0, 0 from rows of the digits 0 to 5, with a '/' between rows. */
chf_grid *grid_from_text(const char *rows, int32_t cell_width, int32_t cell_height);

/* The cells of a file in tests/core/vectors: a CSV, or the one CSV layer of a map. */
chf_grid *grid_from_vector(const char *name, int32_t cell_width, int32_t cell_height);

/* Gives about `percent` of the cells a wall of any type. */
void scatter_walls(GRand *random, chf_grid *grid, double percent);

/* A grid of at most `side` cells a side, with any origin, cell size and share of walls. */
chf_grid *random_grid(GRand *random, int32_t side);

/* A place in or near the grid, often on a cell's border or middle or just beside one. */
chf_point random_point(GRand *random, const chf_grid *grid);

/* A size or a step of up to `cells` cells, with the same liking for close calls. */
chf_point random_extent(GRand *random, const chf_grid *grid, int32_t cells);
