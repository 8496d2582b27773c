#include "core/grids.h"

#include "support/support.h"

#include <string.h>

/* Reads digits up to the end of the text or a tag. Every row ends at `row_end`. */
static chf_grid *read_cells(const char *text, char row_end, int32_t cell_width, int32_t cell_height)
{
    g_autoptr(GByteArray) cells = g_byte_array_new();
    guint columns = 0;
    for (; *text && *text != '<'; text++) {
        if (g_ascii_isdigit(*text))
            g_byte_array_append(cells, &(uint8_t){(uint8_t)(*text - '0')}, 1);
        else if (*text == row_end && columns == 0)
            columns = cells->len;
    }
    if (columns == 0)
        columns = MAX(cells->len, 1);
    g_assert_cmpuint(cells->len % columns, ==, 0);
    const chf_area bounds = {0, 0, (int32_t)columns, (int32_t)(cells->len / columns)};
    chf_grid *grid = chf_grid_new(bounds, cell_width, cell_height);
    chf_grid_write(grid, bounds, cells->data);
    return grid;
}

chf_grid *grid_from_text(const char *rows, int32_t cell_width, int32_t cell_height)
{
    return read_cells(rows, '/', cell_width, cell_height);
}

chf_grid *grid_from_vector(const char *name, int32_t cell_width, int32_t cell_height)
{
    g_autofree char *folder = source_path("tests/core/vectors");
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autofree char *text = read_text(path);
    const char *data = strstr(text, "<data");
    return read_cells(data ? strchr(data, '>') : text, '\n', cell_width, cell_height);
}

void scatter_walls(GRand *random, chf_grid *grid, double percent)
{
    const chf_area bounds = chf_grid_bounds(grid);
    const int32_t types = g_rand_boolean(random) ? 6 : 12; /* those past 5 are solid too */
    for (int32_t row = bounds.row; row < bounds.row + bounds.rows; row++)
        for (int32_t column = bounds.column; column < bounds.column + bounds.columns; column++)
            if (g_rand_double_range(random, 0, 100) < percent)
                chf_grid_set(grid, column, row, (chf_cell)g_rand_int_range(random, 1, types));
}

static int32_t random_cell_size(GRand *random, int32_t cells)
{
    switch (g_rand_int_range(random, 0, 6)) {
    case 0:
        return 1;
    case 1:
        return MIN(2 * CHF_MAX_PIXEL / (cells + cells % 2), CHF_MAX_PIXEL);
    case 2:
    case 3:
        return 32;
    default:
        return g_rand_int_range(random, 2, 70);
    }
}

static int32_t random_origin(GRand *random, int32_t cells, int32_t cell_size)
{
    const int32_t most = CHF_MAX_PIXEL / cell_size;
    const int32_t origins[] = {0, -cells / 2, -most, most};
    const int32_t origin = origins[g_rand_int(random) % G_N_ELEMENTS(origins)];
    return CLAMP(origin, -most, most - cells);
}

chf_grid *random_grid(GRand *random, int32_t side)
{
    static const double percents[] = {1, 5, 15, 40, 80};
    chf_area bounds;
    bounds.columns = g_rand_int_range(random, 1, side + 1);
    bounds.rows = g_rand_int_range(random, 1, side + 1);
    const int32_t width = random_cell_size(random, bounds.columns);
    const int32_t height = random_cell_size(random, bounds.rows);
    bounds.column = random_origin(random, bounds.columns, width);
    bounds.row = random_origin(random, bounds.rows, height);
    chf_grid *grid = chf_grid_new(bounds, width, height);
    g_assert_nonnull(grid);
    scatter_walls(random, grid, percents[g_rand_int(random) % G_N_ELEMENTS(percents)]);
    return grid;
}

static chf_fixed random_coordinate(GRand *random, int32_t first, int32_t cells, int32_t cell_size)
{
    const int64_t size = (int64_t)cell_size * CHF_PX;
    int64_t value = (first + g_rand_int_range(random, 0, cells)) * size;
    const int32_t kind = g_rand_int_range(random, 0, 100);
    if (kind == 0)
        return (chf_fixed)g_rand_int(random);
    if (kind == 1)
        return g_rand_boolean(random) ? INT32_MAX : INT32_MIN;
    value += kind < 70 ? size / 4 * g_rand_int_range(random, 0, 5)
                       : g_rand_int_range(random, 0, (int32_t)size);
    value += kind < 20 ? g_rand_int_range(random, -1, 2) : 0;
    return (chf_fixed)CLAMP(value, INT32_MIN, INT32_MAX);
}

static chf_point random_point_in(GRand *random, const chf_grid *grid, chf_area area)
{
    const chf_fixed x =
        random_coordinate(random, area.column, area.columns, chf_grid_cell_width(grid));
    return (chf_point){x,
                       random_coordinate(random, area.row, area.rows, chf_grid_cell_height(grid))};
}

chf_point random_point(GRand *random, const chf_grid *grid)
{
    const int32_t margin = g_rand_int_range(random, 0, 20) == 0;
    return random_point_in(random, grid, chf_area_grow(chf_grid_bounds(grid), margin));
}

chf_point random_extent(GRand *random, const chf_grid *grid, int32_t cells)
{
    return random_point_in(random, grid, (chf_area){0, 0, cells, cells});
}
