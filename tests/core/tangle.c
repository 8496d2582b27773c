#include "core/tangle.h"

static void carve_diagonal(chf_grid *grid, int column, int row, bool rises, int length)
{
    for (int i = 0; i < length; i++, row += rises ? -1 : 1) {
        chf_grid_set(grid, column + i, row, rises ? CHF_TOP_LEFT : CHF_BOTTOM_LEFT);
        chf_grid_set(grid, column + i + 1, row, rises ? CHF_BOTTOM_RIGHT : CHF_TOP_RIGHT);
    }
}

chf_grid *tangled_grid(GRand *random, chf_area bounds, int cell_width, int cell_height,
                       double density)
{
    chf_grid *grid = chf_grid_new(bounds, cell_width, cell_height);
    scatter_walls(random, grid, 100 * density);
    for (int i = g_rand_int_range(random, 0, 3); i > 0; i--) {
        const int column = bounds.column + g_rand_int_range(random, 0, bounds.columns);
        const int row = bounds.row + g_rand_int_range(random, 0, bounds.rows);
        carve_diagonal(grid, column, row, g_rand_boolean(random), 6);
    }
    return grid;
}
