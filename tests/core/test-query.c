#include "core/grids.h"
#include "core/slow-query.h"
#include "support/support.h"

#include <math.h>

#define PX(x, y) ((chf_point){(x)*CHF_PX, (y)*CHF_PX})

enum {
    TRACE_CAPACITY = 4096
};

static chf_fixed fixed_field(char **fields, guint i)
{
    return i < g_strv_length(fields) ? (chf_fixed)lround(g_ascii_strtod(fields[i], NULL) * CHF_PX)
                                     : 0;
}

static void check_vector(const chf_grid *grid, const char *question, const char *answer)
{
    g_auto(GStrv) asked = g_strsplit(question, " ", -1);
    g_auto(GStrv) expected = g_strsplit(answer, " ", -1);
    const chf_box box = {fixed_field(asked, 1), fixed_field(asked, 2), fixed_field(asked, 3),
                         fixed_field(asked, 4)};
    const chf_point from = {box.x, box.y};
    chf_hit hit = {0};
    bool hits;
    if (g_str_equal(asked[0], "point"))
        hits = chf_point_hits(grid, from, NULL);
    else if (g_str_equal(asked[0], "box"))
        hits = chf_box_hits(grid, box, NULL);
    else if (g_str_equal(asked[0], "line"))
        hits = chf_line_hits(grid, from, (chf_point){box.width, box.height}, &hit, NULL);
    else
        hits = chf_sweep_hits(grid, box, (chf_point){fixed_field(asked, 5), fixed_field(asked, 6)},
                              &hit, NULL);
    if (hits != g_str_equal(expected[0], "hit") ||
        ABS(hit.point.x - fixed_field(expected, 1)) > 1 ||
        ABS(hit.point.y - fixed_field(expected, 2)) > 1)
        g_test_fail_printf("%s: expected %s", question, answer);
}

static GStrv vector_lines(int32_t width, int32_t height, const char *extension)
{
    g_autofree char *name =
        g_strdup_printf("tests/core/vectors/queries-%dx%d.%s", width, height, extension);
    g_autofree char *path = source_path(name);
    g_autofree char *text = read_text(path);
    return g_strsplit(g_strchomp(text), "\n", -1);
}

static void check_vectors(int32_t width, int32_t height)
{
    g_autofree char *name = g_strdup_printf("queries-%dx%d.tmx", width, height);
    g_autoptr(chf_grid) grid = grid_from_vector(name, width, height);
    g_auto(GStrv) questions = vector_lines(width, height, "in");
    g_auto(GStrv) answers = vector_lines(width, height, "out");
    g_assert_cmpuint(g_strv_length(questions), ==, 1200);
    for (int i = 0; questions[i]; i++)
        check_vector(grid, questions[i], answers[i]);
}

static void test_vectors(void)
{
    check_vectors(32, 32);
    check_vectors(24, 12);
}

static void test_pixels_of_slopes(void)
{
    g_autoptr(chf_grid) grid = grid_from_text("1234", 32, 32);
    for (int32_t i = 0; i < 32; i++)
        for (int32_t j = 0; j < 32; j++) {
            const bool solid[4] = {i + j <= 31, i >= j, i <= j, i + j >= 31};
            for (int32_t type = 0; type < 4; type++) {
                const chf_point centre = {(32 * type + i) * CHF_PX + 128, j * CHF_PX + 128};
                g_assert_cmpint(chf_point_hits(grid, centre, NULL), ==, solid[type]);
            }
        }
}

static bool is_traced(const chf_trace *trace, chf_place cell)
{
    for (size_t i = 0; i < trace->count; i++)
        if (trace->cells[i].column == cell.column && trace->cells[i].row == cell.row)
            return true;
    return false;
}

static void check_hit(const chf_grid *grid, chf_box box, int64_t dx, int64_t dy, Time time,
                      const chf_hit *hit, const chf_trace *trace)
{
    g_assert_cmpint(hit->fraction.denominator, >, 0);
    g_assert_cmpint(time_compare((Time){hit->fraction.numerator, hit->fraction.denominator}, time),
                    ==, 0);
    Time cell_time;
    bool faces = false;
    g_assert_true(slow_cell_contact(grid, hit->cell, box, dx, dy, hit->normal, &cell_time, &faces));
    g_assert_cmpint(time_compare(cell_time, time), ==, 0);
    if (chf_area_contains(chf_grid_bounds(grid), hit->cell.column, hit->cell.row))
        g_assert_true(is_traced(trace, hit->cell));

    const bool is_line = box.width == 0;
    if (slow_first_contact(grid, box, 0, 0, &cell_time))
        g_assert_true(hit->normal.x == 0 && hit->normal.y == 0);
    else
        g_assert_true(faces);

    /* A line's contact is within half a unit, and a sweep's within less than one. */
    const Wide error_x = ((Wide)hit->point.x - box.x) * time.denominator - dx * time.numerator;
    const Wide error_y = ((Wide)hit->point.y - box.y) * time.denominator - dy * time.numerator;
    const Wide error = MAX(ABS(error_x), ABS(error_y));
    g_assert_true(is_line ? 2 * error <= time.denominator : error < time.denominator);
}

static bool check_line(const chf_grid *grid, chf_point from, chf_point to)
{
    const chf_box box = {from.x, from.y, 0, 0};
    const int64_t dx = (int64_t)to.x - from.x;
    const int64_t dy = (int64_t)to.y - from.y;
    Time time;
    const bool hits = slow_first_contact(grid, box, dx, dy, &time);
    chf_place cells[TRACE_CAPACITY];
    chf_trace trace = {cells, TRACE_CAPACITY, 0};
    chf_hit hit;
    g_assert_cmpint(chf_line_hits(grid, from, to, NULL, NULL), ==, hits);
    g_assert_cmpint(chf_line_hits(grid, to, from, NULL, NULL), ==, hits);
    g_assert_cmpint(chf_line_hits(grid, from, to, NULL, &trace), ==, hits);
    g_assert_cmpint(chf_line_hits(grid, from, to, &hit, NULL), ==, hits);
    g_assert_cmpint(chf_point_hits(grid, from, NULL), ==, hits && time.numerator == 0);
    if (hits)
        check_hit(grid, box, dx, dy, time, &hit, &trace);
    return hits;
}

static bool check_sweep(const chf_grid *grid, chf_box box, chf_point motion)
{
    Time time;
    const bool starts_in_wall = slow_first_contact(grid, box, 0, 0, &time);
    g_assert_cmpint(chf_box_hits(grid, box, NULL), ==, starts_in_wall);
    const bool hits = slow_first_contact(grid, box, motion.x, motion.y, &time);
    chf_place cells[TRACE_CAPACITY];
    chf_trace trace = {cells, TRACE_CAPACITY, 0};
    chf_hit hit;
    g_assert_cmpint(chf_sweep_hits(grid, box, motion, NULL, &trace), ==, hits);
    g_assert_cmpint(chf_sweep_hits(grid, box, motion, &hit, NULL), ==, hits);
    if (!hits)
        return false;
    check_hit(grid, box, motion.x, motion.y, time, &hit, &trace);
    if (!starts_in_wall && (motion.x == 0 || motion.y == 0))
        g_assert_false(
            chf_box_hits(grid, (chf_box){hit.point.x, hit.point.y, box.width, box.height}, NULL));
    return !starts_in_wall;
}

static int rounds(int quick)
{
    return g_test_thorough() ? 50 * quick : quick;
}

/* Mostly small grids, and now and then lanes longer than one load of wall bits. */
static chf_grid *any_grid(GRand *random, int round)
{
    if (round % 8 != 0)
        return random_grid(random, 9);
    const chf_area bounds = round % 16 ? (chf_area){-70, 3, 200, 3} : (chf_area){0, -9, 3, 200};
    chf_grid *grid = chf_grid_new(bounds, 7, 16);
    scatter_walls(random, grid, 0.7);
    return grid;
}

static void test_random_lines(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    int counts[2] = {0};
    for (int round = 0; round < rounds(600); round++) {
        g_autoptr(chf_grid) grid = any_grid(random, round);
        for (int i = 0; i < 100; i++) {
            const chf_point from = random_point(random, grid);
            chf_point to = random_point(random, grid);
            to.x = i % 7 == 0 ? from.x : to.x;
            to.y = i % 5 == 0 ? from.y : to.y;
            counts[check_line(grid, from, to)]++;
        }
    }
    g_assert_cmpint(MIN(counts[false], counts[true]), >, 5000);
}

static void test_random_sweeps(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    int stopped = 0;
    for (int round = 0; round < rounds(600); round++) {
        g_autoptr(chf_grid) grid = any_grid(random, round);
        for (int i = 0; i < 100; i++) {
            const chf_point from = random_point(random, grid);
            const chf_point size = random_extent(random, grid, i % 3 ? 1 : 3);
            chf_point motion = random_extent(random, grid, i % 2 ? 1 : round % 8 ? 6 : 150);
            motion.x = i % 7 == 0 ? 0 : g_rand_boolean(random) ? motion.x : -MAX(motion.x, 0);
            motion.y = i % 5 == 0 ? 0 : g_rand_boolean(random) ? motion.y : -MAX(motion.y, 0);
            stopped += check_sweep(grid, (chf_box){from.x, from.y, MAX(size.x, 1), MAX(size.y, 1)},
                                   motion);
        }
    }
    g_assert_cmpint(stopped, >, 5000);
}

static void test_line_and_box(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    g_autoptr(chf_grid) grid = grid_from_text("000/050/000", 24, 12);
    const chf_box box = chf_box_of_rect((chf_rect){24, 12, 24, 12});
    for (int i = 0; i < 20000; i++) {
        const chf_point from = random_point(random, grid);
        const chf_point to = random_point(random, grid);
        chf_hit hit = {0};
        const bool hits = chf_line_hits_box(box, from, to, &hit);
        Time time;
        bool faces = false;
        g_assert_cmpint(slow_cell_contact(grid, (chf_place){1, 1}, (chf_box){from.x, from.y, 0, 0},
                                          (int64_t)to.x - from.x, (int64_t)to.y - from.y,
                                          hit.normal, &time, &faces),
                        ==, hits);
        if (!hits)
            continue;
        g_assert_cmpint(
            time_compare(time, (Time){hit.fraction.numerator, hit.fraction.denominator}), ==, 0);
        g_assert_cmpint(faces, ==, time.numerator > 0);
    }
}

static void assert_normal(const chf_hit *hit, int32_t x, int32_t y)
{
    g_assert_cmpint(hit->normal.x, ==, x);
    g_assert_cmpint(hit->normal.y, ==, y);
}

static void test_seams_have_the_wall_s_normal(void)
{
    g_autoptr(chf_grid) room = grid_from_text("00005/00005/00005/00005/55555", 32, 32);
    g_autoptr(chf_grid) ramp = grid_from_text("00004/00045/00455/04555/45555", 32, 32);
    chf_hit hit;
    for (int32_t slant = -48; slant <= 48; slant += 8) {
        g_assert_true(chf_line_hits(room, PX(64 - slant, 96), PX(64 + slant, 160), &hit, NULL));
        assert_normal(&hit, 0, -1);
        g_assert_true(chf_line_hits(room, PX(96, 64 - slant), PX(160, 64 + slant), &hit, NULL));
        assert_normal(&hit, -1, 0);
        const chf_box low = chf_box_of_rect((chf_rect){48 - slant, 80, 16, 16});
        g_assert_true(chf_sweep_hits(room, low, PX(2 * slant, 64), &hit, NULL));
        assert_normal(&hit, 0, -1);
        const chf_box right = chf_box_of_rect((chf_rect){80, 48 - slant, 16, 16});
        g_assert_true(chf_sweep_hits(room, right, PX(64, 2 * slant), &hit, NULL));
        assert_normal(&hit, -1, 0);
    }
    for (int32_t slant = -24; slant <= 48; slant += 8) {
        g_assert_true(chf_line_hits(ramp, PX(32, 96 - slant), PX(96, 96 + slant), &hit, NULL));
        assert_normal(&hit, -32, -32);
        const chf_box box = chf_box_of_rect((chf_rect){16, 80 - slant, 16, 16});
        g_assert_true(chf_sweep_hits(ramp, box, PX(64, 2 * slant), &hit, NULL));
        assert_normal(&hit, -32, -32);
    }
}

static void test_touching(void)
{
    g_autoptr(chf_grid) grid = grid_from_text("0000/0050/0500/0000", 32, 32);
    g_assert_true(chf_line_hits(grid, PX(40, 40), PX(90, 90), NULL, NULL));
    g_assert_false(chf_box_hits(grid, chf_box_of_rect((chf_rect){0, 0, 64, 64}), NULL));
    g_assert_false(chf_box_hits(grid, chf_box_of_rect((chf_rect){70, 40, 0, 8}), NULL));
    g_assert_false(
        chf_sweep_hits(grid, chf_box_of_rect((chf_rect){0, 0, 32, 32}), PX(96, 0), NULL, NULL));
}

static void test_grid_without_cells(void)
{
    g_autoptr(chf_grid) grid = chf_grid_new((chf_area){0}, 32, 32);
    chf_hit hit;
    g_assert_true(chf_point_hits(grid, PX(0, 0), NULL));
    g_assert_true(chf_line_hits(grid, PX(0, 0), PX(9, 1), &hit, NULL));
    g_assert_true(chf_sweep_hits(grid, (chf_box){0, 0, 1, 1}, PX(9, 1), &hit, NULL));
}

static void test_trace(void)
{
    g_autoptr(chf_grid) grid = grid_from_text("00000/00050/00000", 32, 32);
    chf_place cells[6];
    chf_trace trace = {cells, G_N_ELEMENTS(cells), 0};
    g_assert_true(chf_line_hits(grid, PX(16, 48), PX(150, 50), NULL, &trace));
    const chf_place expected[] = {{0, 1}, {1, 1}, {2, 1}, {3, 1}};
    assert_same_bytes(cells, trace.count * sizeof *cells, expected, sizeof expected);
    g_assert_false(chf_box_hits(grid, chf_box_of_rect((chf_rect){0, 0, 96, 96}), &trace));
    g_assert_cmpuint(trace.count, ==, trace.capacity);
}

static void test_fractions(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(4);
    for (int i = 0; i < 100000; i++) {
        const int64_t bits = (int64_t)g_rand_int(random) << 24 ^ g_rand_int(random);
        const int64_t denominator = (bits >> i % 56) + 2;
        const chf_fraction a = {(int64_t)(g_rand_double(random) * (double)denominator),
                                denominator};
        const chf_fraction b = {a.numerator + (g_rand_int(random) >> i % 32) % 2048,
                                a.denominator + (g_rand_int(random) >> i % 32) % 2048};
        g_assert_cmpint(
            chf_fraction_compare(a, b), ==,
            time_compare((Time){a.numerator, a.denominator}, (Time){b.numerator, b.denominator}));
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/query/vectors", test_vectors);
    g_test_add_func("/query/pixels-of-slopes", test_pixels_of_slopes);
    g_test_add_func("/query/random-lines", test_random_lines);
    g_test_add_func("/query/random-sweeps", test_random_sweeps);
    g_test_add_func("/query/line-and-box", test_line_and_box);
    g_test_add_func("/query/seams", test_seams_have_the_wall_s_normal);
    g_test_add_func("/query/touching", test_touching);
    g_test_add_func("/query/grid-without-cells", test_grid_without_cells);
    g_test_add_func("/query/trace", test_trace);
    g_test_add_func("/query/fractions", test_fractions);
    return g_test_run();
}
