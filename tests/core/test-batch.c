#include "../../core/src/query/batch.h"
#include "core/grids.h"

#include <string.h>

enum {
    LINES = 2003
};

static void check_batch(const chf_grid *grid, const chf_line *lines, size_t count, int counts[2])
{
    bool portable[LINES];
    bool chosen[LINES + 1];
    memset(chosen, true, sizeof chosen);
    chf_lines_hit_portable(grid, lines, count, portable);
    chf_lines_hit(grid, lines, count, chosen);
    g_assert_true(chosen[count]);
    for (size_t i = 0; i < count; i++) {
        g_assert_cmpint(chosen[i], ==, portable[i]);
        counts[chosen[i]]++;
    }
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

static void test_vector_path_is_taken(void)
{
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) {
        g_autoptr(chf_grid) grid = grid_from_text("00/05", 32, 32);
        const chf_line lines[8] = {{{100, 100}, {200, 200}}, {{100, 100}, {9000, 9001}}};
        bool blocked[8];
        g_assert_true(chf_lines_hit_avx2(grid, lines, 8, blocked));
        g_assert_false(blocked[0]);
        g_assert_true(blocked[1]);
        return;
    }
#endif
    g_test_skip("This processor has no AVX2");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/batch/random-grids", test_random_grids);
    g_test_add_func("/batch/long-lines", test_long_lines);
    g_test_add_func("/batch/vector-path-is-taken", test_vector_path_is_taken);
    return g_test_run();
}
