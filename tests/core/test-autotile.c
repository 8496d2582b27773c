#include "core/grids.h"

#include <chamfer/autotile.h>

static void assert_same_cells(const chf_grid *a, const chf_grid *b)
{
    const chf_area bounds = chf_grid_bounds(a);
    g_assert_cmpint(bounds.rows, ==, chf_grid_bounds(b).rows);
    for (int32_t row = bounds.row; row < bounds.row + bounds.rows; row++)
        assert_same_bytes(chf_grid_row(a, row), (size_t)bounds.columns, chf_grid_row(b, row),
                          (size_t)chf_grid_bounds(b).columns);
}

static void check_vector(const char *name, chf_corners corners)
{
    g_autoptr(chf_grid) grid = grid_from_vector("cave.tmx", 32, 32);
    g_autoptr(chf_grid) expected = grid_from_vector(name, 32, 32);
    g_assert_false(chf_area_is_empty(chf_autotile(grid, chf_grid_bounds(grid), corners)));
    assert_same_cells(grid, expected);
    g_assert_true(chf_area_is_empty(chf_autotile(grid, chf_grid_bounds(grid), corners)));
}

static void test_vectors(void)
{
    check_vector("cave-steps.csv", CHF_CORNERS_STEPS);
    check_vector("cave-all.csv", CHF_CORNERS_ALL);
}

static chf_cell slow_rule(const chf_grid *grid, int32_t x, int32_t y, chf_corners corners)
{
    if (!chf_grid_get(grid, x, y))
        return CHF_EMPTY;
    for (chf_cell slope = CHF_TOP_LEFT; slope <= CHF_BOTTOM_RIGHT; slope++) {
        /* Towards the corner that is cut off. */
        const int32_t dx = slope == CHF_TOP_LEFT || slope == CHF_BOTTOM_LEFT ? 1 : -1;
        const int32_t dy = slope == CHF_TOP_LEFT || slope == CHF_TOP_RIGHT ? 1 : -1;
        const bool is_corner = !chf_grid_get(grid, x + dx, y) && !chf_grid_get(grid, x, y + dy) &&
                               !chf_grid_get(grid, x + dx, y + dy) &&
                               chf_grid_get(grid, x - dx, y) && chf_grid_get(grid, x, y - dy);
        if (is_corner && (corners == CHF_CORNERS_ALL || chf_grid_get(grid, x + dx, y - dy) ||
                          chf_grid_get(grid, x - dx, y + dy)))
            return slope;
    }
    return CHF_SOLID;
}

static void test_random_areas(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(9);
    for (int round = 0; round < 100; round++) {
        g_autoptr(chf_grid) before = random_grid(random, round % 10 ? 40 : 400);
        g_autoptr(chf_grid) grid = chf_grid_copy(before);
        const chf_area bounds = chf_grid_bounds(grid);
        const chf_area area = chf_area_grow(bounds, round % 5 - 3);
        const chf_corners corners = round % 4 ? CHF_CORNERS_STEPS : CHF_CORNERS_ALL;
        const chf_area changed = chf_autotile(grid, area, corners);
        chf_area expected = {0};
        for (int32_t y = bounds.row; y < bounds.row + bounds.rows; y++)
            for (int32_t x = bounds.column; x < bounds.column + bounds.columns; x++) {
                const chf_cell was = chf_grid_get(before, x, y);
                const chf_cell is =
                    chf_area_contains(area, x, y) ? slow_rule(before, x, y, corners) : was;
                g_assert_cmpint(chf_grid_get(grid, x, y), ==, is);
                if (is != was)
                    expected = chf_area_union(expected, (chf_area){x, y, 1, 1});
            }
        assert_same_bytes(&changed, sizeof changed, &expected, sizeof expected);
    }
}

enum {
    LARGEST_SIDE = 140
};

static void test_stroke_equals_the_whole_rule(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(10);
    for (int round = 0; round < 500; round++) {
        const int32_t most = round < 400 ? 14 : LARGEST_SIDE - 2;
        const chf_area bounds = {0, 0, g_rand_int_range(random, 1, most + 1),
                                 g_rand_int_range(random, 1, most + 1)};
        const chf_area window = chf_area_grow(bounds, 1);
        const size_t size = (size_t)window.columns * (size_t)window.rows;
        g_autoptr(chf_grid) grid = chf_grid_new(bounds, 32, 32);
        const chf_corners corners = round % 2 ? CHF_CORNERS_STEPS : CHF_CORNERS_ALL;
        scatter_walls(random, grid, 50);
        chf_autotile(grid, bounds, corners);
        uint8_t before[LARGEST_SIDE * LARGEST_SIDE];
        uint8_t marks[LARGEST_SIDE * LARGEST_SIDE] = {0};
        chf_grid_read(grid, window, before);
        for (size_t dab = 0; dab < size / 16 + 1; dab++) {
            const int32_t x = g_rand_int_range(random, 0, bounds.columns);
            const int32_t y = g_rand_int_range(random, 0, bounds.rows);
            marks[(y + 1) * window.columns + x + 1] = dab % 2 ? CHF_MARK_WALL : CHF_MARK_ERASED;
            chf_grid_set(grid, x, y, dab % 2 ? CHF_SOLID : CHF_EMPTY);
        }
        chf_autotile(grid, bounds, corners);
        uint8_t expected[LARGEST_SIDE * LARGEST_SIDE];
        uint8_t after[LARGEST_SIDE * LARGEST_SIDE];
        chf_grid_read(grid, window, expected);
        chf_autotile_stroke(before, marks, window.columns, window.rows, corners, after);
        assert_same_bytes(after, size, expected, size);
    }
}

static void test_stroke_keeps_what_was_placed_on_purpose(void)
{
    const uint8_t before[15] = {0, 0, 0, 0, 0, 0, 2, 0, 3, 0, 0, 0, 0, 0, 0};
    const uint8_t marks[15] = {[7] = CHF_MARK_WALL, [8] = CHF_MARK_WALL};
    const uint8_t expected[15] = {0, 0, 0, 0, 0, 0, 2, 5, 5, 0, 0, 0, 0, 0, 0};
    uint8_t after[15];
    chf_autotile_stroke(before, marks, 5, 3, CHF_CORNERS_STEPS, after);
    assert_same_bytes(after, sizeof after, expected, sizeof expected);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/autotile/vectors", test_vectors);
    g_test_add_func("/autotile/random-areas", test_random_areas);
    g_test_add_func("/autotile/stroke", test_stroke_equals_the_whole_rule);
    g_test_add_func("/autotile/on-purpose", test_stroke_keeps_what_was_placed_on_purpose);
    return g_test_run();
}
