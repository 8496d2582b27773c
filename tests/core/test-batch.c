/* Asking for a trace takes the portable path, so that is what the vector path is compared with. */
#include "core/grids.h"

#include <chamfer/generate.h>
#include <chamfer/query.h>

enum {
    LINES = 2003
};

static void check_batch(const chf_grid *grid, const chf_line *lines, size_t count, int counts[2])
{
    bool blocked[LINES + 1];
    memset(blocked, true, sizeof blocked);
    chf_lines_hit(grid, lines, count, blocked);
    g_assert_true(blocked[count]);
    for (size_t i = 0; i < count; i++) {
        chf_hit portable = {0};
        chf_hit hit = {0};
        const bool hits =
            chf_line_hits(grid, lines[i].from, lines[i].to, &portable, &(chf_trace){0});
        g_assert_cmpint(blocked[i], ==, hits);
        g_assert_cmpint(chf_line_hits(grid, lines[i].from, lines[i].to, NULL, NULL), ==, hits);
        g_assert_cmpint(chf_line_hits(grid, lines[i].from, lines[i].to, &hit, NULL), ==, hits);
        assert_same_bytes(&hit, sizeof hit, &portable, sizeof portable);
        counts[hits]++;
    }
}

static bool is_inside(const chf_grid *grid, chf_point point)
{
    const chf_rect extent = chf_grid_extent(grid);
    return point.x > extent.x * CHF_PX && point.x < (extent.x + extent.width) * CHF_PX &&
           point.y > extent.y * CHF_PX && point.y < (extent.y + extent.height) * CHF_PX;
}

/* Every third line is aimed at a point that is often a cell's corner, to pass it very closely. */
static void make_lines(GRand *random, const chf_grid *grid, chf_line *lines)
{
    for (int i = 0; i < LINES; i++) {
        const chf_point from = random_point(random, grid);
        chf_point to = random_point(random, grid);
        if (i % 3 == 0) {
            const int64_t x = (int64_t)to.x + ((int64_t)to.x - from.x) / 4 + i % 2;
            const int64_t y = (int64_t)to.y + ((int64_t)to.y - from.y) / 4;
            to = (chf_point){(chf_fixed)x, (chf_fixed)y};
        }
        to.x = i % 11 == 0 ? from.x ^ (i & 3) : to.x;
        to.y = i % 13 == 0 ? from.y ^ (i & 3) : to.y;
        lines[i] = (chf_line){from, to};
        /* Eight lines go through the queue together only if all of them are inside. */
        if (i > 64 && !(is_inside(grid, from) && is_inside(grid, to)))
            lines[i] = lines[i - 1];
    }
}

static void test_random_grids(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    chf_line lines[LINES];
    int counts[2] = {0};
    for (int round = 0; round < (g_test_thorough() ? 30000 : 600); round++) {
        g_autoptr(chf_grid) grid = random_grid(random, round % 4 ? 12 : 70);
        make_lines(random, grid, lines);
        check_batch(grid, lines, round < 20 ? (size_t)round : LINES, counts);
    }
    g_assert_cmpint(MIN(counts[false], counts[true]), >, 100000);
}

static void test_long_lines(void)
{
    static const chf_area shapes[] = {
        {0, 0, 600, 600}, {-30000, 0, 65536, 5}, {0, 0, 8, 65536}, {0, 0, 70000, 3}};
    g_autoptr(GRand) random = g_rand_new_with_seed(6);
    chf_line lines[LINES];
    for (size_t i = 0; i < G_N_ELEMENTS(shapes); i++) {
        g_autoptr(chf_grid) grid = chf_grid_new(shapes[i], 48, 31);
        scatter_walls(random, grid, 100.0 / MAX(shapes[i].columns, shapes[i].rows));
        int counts[2] = {0};
        for (int round = 0; round < (g_test_thorough() ? 200 : 4); round++) {
            make_lines(random, grid, lines);
            check_batch(grid, lines, LINES, counts);
        }
        g_assert_cmpint(MIN(counts[false], counts[true]), >, 500);
    }
}

/* These grids are written a block at a time, and the others a cell at a time. */
static void test_generated_levels(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(13);
    g_autoptr(chf_grid) grid = chf_grid_new((chf_area){-20, 7, 61, 43}, 24, 12);
    chf_line lines[LINES];
    int counts[2] = {0};
    for (uint64_t seed = 0; seed < 60; seed++) {
        g_assert_true(chf_generate(grid, (chf_level_kind)(seed % 3), seed));
        make_lines(random, grid, lines);
        check_batch(grid, lines, LINES, counts);
    }
    g_assert_cmpint(MIN(counts[false], counts[true]), >, 10000);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/batch/random-grids", test_random_grids);
    g_test_add_func("/batch/long-lines", test_long_lines);
    g_test_add_func("/batch/generated-levels", test_generated_levels);
    return g_test_run();
}
