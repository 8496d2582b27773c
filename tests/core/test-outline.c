#include "core/grids.h"

#include <chamfer/generate.h>
#include <chamfer/outline.h>
#include <chamfer/query.h>
#include <stdlib.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(chf_polygons, chf_polygons_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(chf_outline, chf_outline_free)

/* A cell's two diagonals cut it into four quarters, each all wall or all open. These are places in
 * them, in eighths of a cell, in the order top, right, bottom, left. */
static const chf_pixel quarters[4] = {{4, 1}, {7, 4}, {4, 7}, {1, 4}};

static chf_point quarter_point(const chf_grid *grid, int32_t column, int32_t row, int quarter)
{
    return (chf_point){(8 * column + quarters[quarter].x) * chf_grid_cell_width(grid) * 32,
                       (8 * row + quarters[quarter].y) * chf_grid_cell_height(grid) * 32};
}

static int64_t turn(chf_pixel a, chf_pixel b, chf_pixel c)
{
    return (int64_t)(b.x - a.x) * (c.y - b.y) - (int64_t)(b.y - a.y) * (c.x - b.x);
}

static size_t size_of(const chf_polygons *polygons, size_t i)
{
    return polygons->starts[i + 1] - polygons->starts[i];
}

static chf_pixel corner(const chf_polygons *polygons, size_t i, size_t k)
{
    return polygons->points[polygons->starts[i] + k % size_of(polygons, i)];
}

/* How often the polygons go clockwise around a point. */
static int winding(const chf_polygons *polygons, chf_point point)
{
    int count = 0;
    for (size_t i = 0; i < polygons->count; i++)
        for (size_t k = 0; k < size_of(polygons, i); k++) {
            const chf_pixel a = corner(polygons, i, k);
            const chf_pixel b = corner(polygons, i, k + 1);
            const int64_t x = point.x - (int64_t)a.x * CHF_PX;
            const int64_t y = point.y - (int64_t)a.y * CHF_PX;
            const int64_t side = (b.x - a.x) * y - (b.y - a.y) * x;
            if ((a.y * CHF_PX <= point.y) != (b.y * CHF_PX <= point.y))
                count += b.y > a.y ? side > 0 : -(side < 0);
        }
    return count;
}

static void check_polygons(const chf_grid *grid, const chf_polygons *polygons, bool are_convex)
{
    for (size_t i = 0; i < polygons->count; i++) {
        const size_t size = size_of(polygons, i);
        g_assert_cmpuint(size, >=, 3);
        g_assert_true(!are_convex || size <= CHF_MAX_CONVEX_POINTS);
        for (size_t k = 0; k < size; k++) {
            const chf_pixel here = corner(polygons, i, k);
            const int64_t bend = turn(here, corner(polygons, i, k + 1), corner(polygons, i, k + 2));
            g_assert_true(are_convex ? bend > 0 : bend != 0);
            for (size_t other = 0; other < k; other++)
                g_assert_false(corner(polygons, i, other).x == here.x &&
                               corner(polygons, i, other).y == here.y);
        }
    }
    const chf_area bounds = chf_grid_bounds(grid);
    for (int32_t row = bounds.row; row < bounds.row + bounds.rows; row++)
        for (int32_t column = bounds.column; column < bounds.column + bounds.columns; column++)
            for (int quarter = 0; quarter < 4; quarter++) {
                const chf_point point = quarter_point(grid, column, row, quarter);
                g_assert_cmpint(winding(polygons, point), ==, chf_point_hits(grid, point, NULL));
            }
}

static void check_loops_do_not_cross(const chf_polygons *loops, const chf_grid *grid)
{
    /* Two simple loops that do not cross are apart, or one holds the other. */
    const chf_area bounds = chf_grid_bounds(grid);
    for (size_t i = 0; i + 1 < loops->count; i++) {
        const chf_polygons pair[2] = {{1, loops->starts + i, loops->points},
                                      {1, loops->starts + i + 1, loops->points}};
        unsigned seen = 0;
        for (int32_t k = 0; k < 4 * bounds.columns * bounds.rows; k++) {
            const chf_point point = quarter_point(grid, bounds.column + k / 4 % bounds.columns,
                                                  bounds.row + k / 4 / bounds.columns, k % 4);
            seen |= 1U << (abs(winding(&pair[0], point)) + 2 * abs(winding(&pair[1], point)));
        }
        g_assert_cmpuint(seen & 14, !=, 14);
    }
}

static void test_random_polygons(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(7);
    for (int round = 0; round < (g_test_thorough() ? 50000 : 1500); round++) {
        g_autoptr(chf_grid) grid = random_grid(random, 10);
        g_autoptr(chf_polygons) loops = chf_outline_loops(grid);
        g_autoptr(chf_polygons) pieces = chf_outline_convex(grid);
        check_polygons(grid, loops, false);
        check_loops_do_not_cross(loops, grid);
        check_polygons(grid, pieces, true);
    }
}

static void check_counts(const char *rows, size_t loop_count, size_t points, size_t piece_count)
{
    g_autoptr(chf_grid) grid = grid_from_text(rows, 16, 8);
    g_autoptr(chf_polygons) loops = chf_outline_loops(grid);
    g_autoptr(chf_polygons) pieces = chf_outline_convex(grid);
    g_assert_cmpuint(loops->count, ==, loop_count);
    g_assert_cmpuint(loops->starts[loops->count], ==, points);
    g_assert_cmpuint(pieces->count, ==, piece_count);
}

static void test_polygons_are_merged(void)
{
    check_counts("00/00", 0, 0, 0);
    check_counts("555/555", 1, 4, 1);
    check_counts("04530/45553/55555/25551/02510", 1, 8, 1);
    check_counts("555/505/555", 2, 8, 4);
    check_counts("50/05", 2, 8, 2);
    check_counts("550/505/555", 2, 10, 4);
    check_counts("004/045/455", 1, 3, 1);
}

static int compare_edges(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(chf_edge));
}

static GArray *sorted_edges(chf_outline *outline, chf_area area)
{
    size_t count;
    const chf_edge *edges = chf_outline_edges(outline, area, &count);
    g_assert_nonnull(edges);
    GArray *sorted = g_array_new(false, false, sizeof(chf_edge));
    g_array_append_vals(sorted, edges, (guint)count);
    g_array_sort(sorted, compare_edges);
    return sorted;
}

/* Each step of an edge has wall on its right and open space on its left. Returns the steps. */
static int check_edge(const chf_grid *grid, chf_edge edge)
{
    const int32_t width = chf_grid_cell_width(grid);
    const int32_t height = chf_grid_cell_height(grid);
    const int32_t columns = (edge.to.x - edge.from.x) / width;
    const int32_t rows = (edge.to.y - edge.from.y) / height;
    const int32_t steps = MAX(abs(columns), abs(rows));
    g_assert_cmpint(steps, >, 0);
    for (int32_t i = 0; i < steps; i++) {
        const int32_t dx = columns / steps;
        const int32_t dy = rows / steps;
        const chf_point middle = {edge.from.x * CHF_PX + (2 * i + 1) * dx * width * 128,
                                  edge.from.y * CHF_PX + (2 * i + 1) * dy * height * 128};
        g_assert_true(chf_point_hits(grid, (chf_point){middle.x - dy, middle.y + dx}, NULL));
        g_assert_false(chf_point_hits(grid, (chf_point){middle.x + dy, middle.y - dx}, NULL));
    }
    return steps;
}

/* How many sides and diagonals of cells part wall from open space. */
static int count_steps(const chf_grid *grid)
{
    const chf_area area = chf_area_grow(chf_grid_bounds(grid), 1);
    int steps = 0;
    for (int32_t row = area.row; row < area.row + area.rows; row++)
        for (int32_t column = area.column; column < area.column + area.columns; column++) {
            const chf_cell type = chf_grid_get(grid, column, row);
            steps += type != CHF_EMPTY && type != CHF_SOLID;
            steps += chf_point_hits(grid, quarter_point(grid, column, row, 1), NULL) !=
                     chf_point_hits(grid, quarter_point(grid, column + 1, row, 3), NULL);
            steps += chf_point_hits(grid, quarter_point(grid, column, row, 2), NULL) !=
                     chf_point_hits(grid, quarter_point(grid, column, row + 1, 0), NULL);
        }
    return steps;
}

static void check_edges(const chf_grid *grid, const GArray *edges)
{
    int steps = 0;
    for (guint i = 0; i < edges->len; i++) {
        const chf_edge edge = g_array_index(edges, chf_edge, i);
        steps += check_edge(grid, edge);
        for (guint k = 0; k < edges->len; k++) {
            const chf_edge next = g_array_index(edges, chf_edge, k);
            if (next.from.x == edge.to.x && next.from.y == edge.to.y)
                g_assert_cmpint(turn(edge.from, edge.to, next.to), !=, 0);
        }
    }
    g_assert_cmpint(steps, ==, count_steps(grid));
}

static void test_edges_follow_edits(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(8);
    const chf_area bounds = {-7, 3, 19, 16};
    for (int round = 0; round < 40; round++) {
        g_autoptr(chf_grid) grid = chf_grid_new(bounds, 24, 12);
        g_assert_true(chf_generate(grid, (chf_level_kind)(round % 3), (uint64_t)round));
        g_autoptr(chf_outline) outline = chf_outline_new(grid);
        for (int edit = 0; edit < 60; edit++) {
            const int32_t column = bounds.column + g_rand_int_range(random, -1, bounds.columns);
            const int32_t row = bounds.row + g_rand_int_range(random, -1, bounds.rows);
            const chf_area area = {column, row, 1 + edit % 3, 1 + edit % 2};
            chf_outline_update(outline,
                               chf_grid_fill(grid, area, (chf_cell)g_rand_int_range(random, 0, 6)));
            if (edit % 5 == 0)
                continue;
            g_autoptr(GArray) edges = sorted_edges(outline, bounds);
            check_edges(grid, edges);
        }
    }
}

static void test_edges_of_a_window(void)
{
    g_autoptr(chf_grid) grid = chf_grid_new((chf_area){0, 0, 300, 300}, 8, 8);
    g_assert_true(chf_generate(grid, CHF_LEVEL_CAVES, 1));
    g_autoptr(chf_outline) kept = chf_outline_new(grid);
    for (int32_t at = -20; at < 290; at += 31) {
        const chf_area window = {at, 280 - at, 30, 30};
        g_array_unref(sorted_edges(kept, window));
        chf_outline_update(kept, chf_grid_fill(grid, (chf_area){at + 25, 0, 20, 300}, CHF_EMPTY));
        g_autoptr(chf_outline) fresh = chf_outline_new(grid);
        g_autoptr(GArray) a = sorted_edges(kept, window);
        g_autoptr(GArray) b = sorted_edges(fresh, window);
        assert_same_bytes(a->data, a->len * sizeof(chf_edge), b->data, b->len * sizeof(chf_edge));
        g_assert_cmpuint(a->len, >, 0);
        g_assert_cmpuint(a->len, <, 1500);
    }
    g_autoptr(GArray) none = sorted_edges(kept, (chf_area){900, 900, 5, 5});
    g_assert_cmpuint(none->len, ==, 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/outline/random-polygons", test_random_polygons);
    g_test_add_func("/outline/polygons-are-merged", test_polygons_are_merged);
    g_test_add_func("/outline/edges-follow-edits", test_edges_follow_edits);
    g_test_add_func("/outline/edges-of-a-window", test_edges_of_a_window);
    return g_test_run();
}
