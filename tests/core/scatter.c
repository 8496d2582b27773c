#include "core/scatter.h"

#include <string.h>

static void carve_diagonal(chf_grid *grid, int column, int row, bool rises, int length)
{
    for (int i = 0; i < length; i++, row += rises ? -1 : 1) {
        chf_grid_set(grid, column + i, row, rises ? CHF_TOP_LEFT : CHF_BOTTOM_LEFT);
        chf_grid_set(grid, column + i + 1, row, rises ? CHF_BOTTOM_RIGHT : CHF_TOP_RIGHT);
    }
}

chf_grid *scatter_walls(GRand *random, chf_area bounds, int cell_width, int cell_height,
                        double density)
{
    chf_grid *grid = chf_grid_new(bounds, cell_width, cell_height);
    for (int y = 0; y < bounds.rows; y++)
        for (int x = 0; x < bounds.columns; x++)
            if (g_rand_double(random) < density)
                chf_grid_set(grid, bounds.column + x, bounds.row + y,
                             (chf_cell)g_rand_int_range(random, CHF_TOP_LEFT, CHF_SOLID + 1));
    for (int i = g_rand_int_range(random, 0, 3); i > 0; i--) {
        const int column = bounds.column + g_rand_int_range(random, 0, bounds.columns);
        const int row = bounds.row + g_rand_int_range(random, 0, bounds.rows);
        carve_diagonal(grid, column, row, g_rand_boolean(random), 6);
    }
    return grid;
}

chf_grid *grid_from_rows(const char *rows, int cell_width, int cell_height)
{
    const int columns = (int)strcspn(rows, "\n");
    const chf_area bounds = {0, 0, columns, (int)strlen(rows) / (columns + 1)};
    chf_grid *grid = chf_grid_new(bounds, cell_width, cell_height);
    for (int y = 0; y < bounds.rows; y++)
        for (int x = 0; x < columns; x++)
            chf_grid_set(grid, x, y,
                         (chf_cell)strcspn(".1234#", (char[]){rows[y * (columns + 1) + x], 0}));
    return grid;
}
