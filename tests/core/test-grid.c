#include "core/grids.h"

enum {
    COLUMNS = 75,
    ROWS = 21
};

static void test_limits(void)
{
    g_assert_true(chf_grid_fits((chf_area){0, 0, 16384, 16384}, 256, 256));
    g_assert_false(chf_grid_fits((chf_area){0, 0, 16385, 16384}, 1, 1));
    g_assert_false(chf_grid_fits((chf_area){1, 0, 16384, 1}, 256, 256));
    g_assert_null(chf_grid_new((chf_area){0, 0, 4, 4}, 0, 32));
    g_assert_null(chf_grid_new((chf_area){INT32_MAX, 0, INT32_MAX, -1}, INT32_MAX, 32));
}

static void test_mirrors(void)
{
    static const chf_cell images[3][CHF_CELL_TYPES] = {
        {0, 2, 1, 4, 3, 5}, {0, 3, 4, 1, 2, 5}, {0, 1, 3, 2, 4, 5}};
    for (chf_cell cell = CHF_EMPTY; cell <= CHF_SOLID; cell++) {
        g_assert_cmpint(chf_cell_flip_x(cell), ==, images[0][cell]);
        g_assert_cmpint(chf_cell_flip_y(cell), ==, images[1][cell]);
        g_assert_cmpint(chf_cell_transpose(cell), ==, images[2][cell]);
    }
}

static chf_area random_area(GRand *random, chf_area bounds)
{
    chf_area area;
    area.column = bounds.column + g_rand_int_range(random, -3, COLUMNS);
    area.row = bounds.row + g_rand_int_range(random, -3, ROWS);
    area.columns = g_rand_int_range(random, 0, COLUMNS);
    area.rows = g_rand_int_range(random, 0, ROWS / 2);
    return area;
}

/* Writes and fills go eight cells at a time; setting the cells one by one must do the same. */
static void test_edits(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(12);
    const chf_area bounds = {-9, 4, COLUMNS, ROWS};
    g_autoptr(chf_grid) grid = chf_grid_new(bounds, 8, 8);
    g_autoptr(chf_grid) slow = chf_grid_new(bounds, 8, 8);
    for (int round = 0; round < 2000; round++) {
        const chf_area area = random_area(random, bounds);
        const bool is_fill = round % 3 != 0;
        uint8_t cells[COLUMNS * ROWS] = {0};
        chf_area expected = {0};
        for (int32_t i = 0; i < area.columns * area.rows; i++) {
            const int32_t column = area.column + i % area.columns;
            const int32_t row = area.row + i / area.columns;
            cells[i] = (uint8_t)(is_fill ? (round % 7 == 0) * 4 : g_rand_int_range(random, 0, 7));
            const uint64_t revision = chf_grid_revision(slow);
            chf_grid_set(slow, column, row, cells[i]);
            if (chf_grid_revision(slow) > revision)
                expected = chf_area_union(expected, (chf_area){column, row, 1, 1});
        }
        const chf_area changed =
            is_fill ? chf_grid_fill(grid, area, cells[0]) : chf_grid_write(grid, area, cells);
        assert_same_bytes(&changed, sizeof changed, &expected, sizeof expected);

        const chf_area part = random_area(random, bounds);
        chf_grid_read(grid, part, cells);
        bool is_empty = true;
        for (int32_t i = 0; i < part.columns * part.rows; i++) {
            g_assert_cmpint(
                cells[i], ==,
                chf_grid_get(slow, part.column + i % part.columns, part.row + i / part.columns));
            is_empty &= cells[i] == CHF_EMPTY;
        }
        g_assert_cmpint(chf_grid_is_empty(grid, part), ==, is_empty);
        g_assert_cmpint(chf_grid_is_empty(slow, part), ==, is_empty);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/grid/limits", test_limits);
    g_test_add_func("/grid/mirrors", test_mirrors);
    g_test_add_func("/grid/edits", test_edits);
    return g_test_run();
}
