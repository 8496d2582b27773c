/* The rules of walking among walls. */
#include "core/grids.h"
#include "core/slow-query.h"

#include <chamfer/move.h>
#include <math.h>

static chf_grid *open_ground(void)
{
    return chf_grid_new((chf_area){-200, -200, 400, 400}, 1024, 1024);
}

static chf_mover mover_at(int32_t x, int32_t y, double speed)
{
    return chf_mover_make((chf_rect){x, y, 24, 24}, speed);
}

/* Returns how far it got, as the crow flies. */
static double walk(const chf_grid *grid, chf_mover *mover, int ticks, double dx, double dy)
{
    const chf_rect from = mover->box;
    for (int i = 0; i < ticks; i++)
        chf_move(grid, mover, dx, dy, NULL);
    return hypot(mover->box.x - from.x, mover->box.y - from.y);
}

static bool would_hit(const chf_grid *grid, chf_rect box, int32_t dx, int32_t dy)
{
    Time time;
    return slow_first_contact(grid, chf_box_of_rect(box), dx * CHF_PX, dy * CHF_PX, &time);
}

/* A square of cells with one long slope from corner to corner, and solid cells behind it. */
static chf_grid *hillside(chf_cell slope, int32_t side, int32_t cell_width, int32_t cell_height)
{
    chf_grid *grid = chf_grid_new((chf_area){0, 0, side, side}, cell_width, cell_height);
    const bool right = slope == CHF_TOP_RIGHT || slope == CHF_BOTTOM_RIGHT;
    const bool bottom = slope == CHF_BOTTOM_LEFT || slope == CHF_BOTTOM_RIGHT;
    for (int32_t row = 0; row < side; row++) {
        for (int32_t column = 0; column < side; column++) {
            const int32_t depth =
                (right ? column : side - 1 - column) + (bottom ? row : side - 1 - row) - (side - 1);
            chf_grid_set(grid, column, row, depth > 0 ? CHF_SOLID : depth == 0 ? slope : CHF_EMPTY);
        }
    }
    return grid;
}

static void test_speed_is_the_same_in_every_direction(void)
{
    g_autoptr(chf_grid) grid = open_ground();
    const double speeds[] = {0.05, 0.3, 1, 1.5, 3, 7.77, 1000};
    for (size_t i = 0; i < G_N_ELEMENTS(speeds); i++) {
        for (int degrees = 0; degrees < 360; degrees += 5) {
            const double angle = degrees * G_PI / 180;
            const int ticks = (int)ceil(600 / speeds[i]);
            const double expected = ticks * speeds[i];
            chf_mover mover = mover_at(0, 0, speeds[i]);
            walk(grid, &mover, ticks, cos(angle), sin(angle));
            g_assert_cmpfloat_with_epsilon(mover.box.x, expected * cos(angle), 1.5);
            g_assert_cmpfloat_with_epsilon(mover.box.y, expected * sin(angle), 1.5);
        }
    }
}

static void test_fractions_carry_over_exactly(void)
{
    g_autoptr(chf_grid) grid = open_ground();
    chf_mover mover = mover_at(0, 0, 0.3);
    for (int tick = 1; tick <= 1000; tick++) {
        chf_move(grid, &mover, -1, 0, NULL);
        g_assert_cmpint(mover.box.x, ==, -(tick * 3 / 10));
    }
}

static void test_analog_input_scales_speed(void)
{
    g_autoptr(chf_grid) grid = open_ground();
    chf_mover mover = mover_at(0, 0, 3);
    g_assert_cmpfloat(walk(grid, &mover, 100, 0.5, 0), ==, 150);
    g_assert_cmpfloat_with_epsilon(walk(grid, &mover, 1000, 0.06, -0.08), 300, 1.5);
    g_assert_cmpfloat_with_epsilon(walk(grid, &mover, 100, 30, 40), 300, 1.5);
    g_assert_cmpfloat(walk(grid, &mover, 100, NAN, INFINITY), ==, 0);
}

static void test_diagonals_do_not_shake(void)
{
    g_autoptr(chf_grid) grid = open_ground();
    for (int hundredths = 5; hundredths < 900; hundredths += 17) {
        chf_mover mover = mover_at(0, 0, hundredths / 100.0);
        walk(grid, &mover, 37, 1, 0.37); /* leaves an uneven carry behind */
        const int32_t sum = mover.box.x + mover.box.y;
        for (int tick = 0; tick < 100; tick++) {
            chf_move(grid, &mover, -1, 1, NULL);
            g_assert_cmpint(mover.box.x + mover.box.y, ==, sum);
        }
    }
}

static void test_slides_along_slopes_at_full_speed(void)
{
    const chf_pixel cells[] = {{32, 32}, {24, 12}, {16, 40}, {64, 8}, {33, 32}};
    for (size_t i = 0; i < G_N_ELEMENTS(cells); i++) {
        for (int way = 0; way < 8; way++) {
            const chf_cell slope = (chf_cell)(CHF_TOP_LEFT + way / 2);
            const int sx = slope == CHF_TOP_RIGHT || slope == CHF_BOTTOM_RIGHT ? 1 : -1;
            const int sy = slope == CHF_BOTTOM_LEFT || slope == CHF_BOTTOM_RIGHT ? 1 : -1;
            const int dx = way % 2 ? sx : 0, dy = way % 2 ? 0 : sy;
            g_autoptr(chf_grid) grid = hillside(slope, 120, cells[i].x, cells[i].y);
            chf_mover mover = mover_at(60 * cells[i].x - 12, 60 * cells[i].y - 12, 3);
            walk(grid, &mover, 20, dx, dy);
            g_assert_cmpfloat_with_epsilon(walk(grid, &mover, 300, dx, dy), 900, 4);
            g_assert_cmpint(mover.normal.x, ==, -sx * cells[i].y);
            g_assert_cmpint(mover.normal.y, ==, -sy * cells[i].x);
            g_assert_true(would_hit(grid, mover.box, sx, sy));
        }
    }
}

static void test_slides_along_flat_walls_at_full_speed(void)
{
    g_autoptr(chf_grid) grid = chf_grid_new((chf_area){0, 0, 100, 100}, 32, 32);
    chf_mover mover = mover_at(0, 0, 3);
    g_assert_cmpfloat(walk(grid, &mover, 100, 1, -1), ==, 300);
    g_assert_cmpint(mover.box.y, ==, 0);
    mover = mover_at(0, 0, 3);
    g_assert_cmpfloat(walk(grid, &mover, 100, -1, 1), ==, 300);
    g_assert_cmpint(mover.normal.x, ==, 1);
}

/* The hitbox's corner meets the very tip of the slope. */
static void test_runs_from_a_flat_wall_onto_a_slope(void)
{
    const int32_t widths[] = {8, 32, 64};
    for (size_t i = 0; i < G_N_ELEMENTS(widths); i++) {
        g_autoptr(chf_grid) grid =
            grid_from_text("00000000/00000045/00000455/55555555", widths[i], 32);
        chf_mover mover = chf_mover_make((chf_rect){0, 88, 8, 8}, 3);
        walk(grid, &mover, 400, 1, 0);
        g_assert_cmpint(mover.box.x, ==, 8 * widths[i] - 8);
        g_assert_cmpint(mover.box.y, ==, 24);
    }
}

static void test_stops_flush_when_square_on(void)
{
    g_autoptr(chf_grid) grid = hillside(CHF_BOTTOM_RIGHT, 20, 32, 32);
    for (int degrees = -14; degrees <= 14; degrees++) {
        const double angle = degrees * G_PI / 180;
        chf_mover mover = mover_at(100, 300, 3);
        walk(grid, &mover, 60, -cos(angle), sin(angle));
        g_assert_cmpint(mover.box.x, ==, 0);
        g_assert_cmpfloat(walk(grid, &mover, 60, -cos(angle), sin(angle)), ==, 0);

        const double dx = cos(angle + G_PI_4), dy = sin(angle + G_PI_4);
        mover = mover_at(200 + degrees, 200, 3);
        walk(grid, &mover, 80, dx, dy);
        g_assert_cmpint(mover.box.x + mover.box.y + 48, ==, 640);
        g_assert_cmpfloat(walk(grid, &mover, 60, dx, dy), ==, 0);
    }
    chf_mover mover = mover_at(0, 100, 3);
    g_assert_cmpfloat_with_epsilon(walk(grid, &mover, 50, -cos(0.28), sin(0.28)), 150, 1.5);
}

static void test_stays_still_in_a_v(void)
{
    const chf_pixel cells[] = {{32, 32}, {64, 16}, {16, 64}, {9, 70}};
    for (size_t i = 0; i < G_N_ELEMENTS(cells); i++) {
        g_autoptr(chf_grid) grid =
            grid_from_text("00255/00025/00045/00455", cells[i].x, cells[i].y);
        for (int32_t height = 5; height < 12; height++) {
            for (int32_t y = 0; y < 4 * cells[i].y - height; y += 7) {
                chf_mover mover = chf_mover_make((chf_rect){0, y, 6, height}, 2.3);
                walk(grid, &mover, 200, 1, 0);
                const double apex = 4.0 * cells[i].x - 6 - height / 2.0 * cells[i].x / cells[i].y;
                g_assert_cmpfloat_with_epsilon(mover.box.x, apex,
                                               1.01 + cells[i].x / 2.0 / cells[i].y);
                g_assert_true(would_hit(grid, mover.box, 1, 0));
                for (int tick = 0; tick < 10; tick++)
                    g_assert_false(chf_move(grid, &mover, 1, 0, NULL));
            }
        }
    }
}

/* Whatever the walls, a held direction ends in rest rather than in a shake. */
static void test_comes_to_rest_anywhere(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    for (int round = 0; round < 3000; round++) {
        g_autoptr(chf_grid) grid =
            chf_grid_new((chf_area){0, 0, 8, 8}, g_rand_int_range(random, 4, 40),
                         g_rand_int_range(random, 4, 40));
        scatter_walls(random, grid, 25);
        chf_mover mover = chf_mover_make(
            (chf_rect){60, 60, g_rand_int_range(random, 1, 20), g_rand_int_range(random, 1, 20)},
            9);
        mover.move_grid = round % 3 ? 0 : 8;
        const double angle = round % 2 ? g_rand_double(random) * 2 * G_PI : round / 2 % 8 * G_PI_4;
        walk(grid, &mover, 200, cos(angle), sin(angle));
        mover.speed = 1;
        for (int tick = 0; tick < 5; tick++)
            g_assert_false(chf_move(grid, &mover, cos(angle), sin(angle), NULL));

        /* Nor is it held by a face that it has left behind: one with no past gets no farther. */
        chf_mover fresh = chf_mover_make(mover.box, 9);
        fresh.drift = mover.drift;
        fresh.move_grid = mover.move_grid;
        walk(grid, &fresh, 20, cos(angle), sin(angle));
        g_assert_cmpfloat((fresh.box.x - mover.box.x) * cos(angle) +
                              (fresh.box.y - mover.box.y) * sin(angle),
                          <, 3);
    }
}

/* In each of these it brushes past one face and meets another, which together look like a V. */
static void test_is_not_held_by_a_face_that_has_ended(void)
{
    static const struct {
        const char *cells;
        chf_pixel cell;
        chf_mover mover;
        double dx, dy;
    } cases[] = {
        {"000/000/000/000/100/022", {38, 8}, {{29, 34, 9, 6}, 1, .normal = {-8, 38}}, 0, -1},
        {"000/000/000/000/010/300/000",
         {23, 32},
         {{13, 160, 10, 18}, 1, .normal = {32, 23}},
         -1,
         0},
        {"00000/00200/01000", {24, 8}, {{48, 11, 9, 5}, 1, .normal = {8, 24}}, -0.014, -1},
        {"00000/00000/00000/00000/00124/30000",
         {10, 23},
         {{21, 115, 19, 12}, 1, .normal = {0, 1}},
         -1,
         -1},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(chf_grid) grid = grid_from_text(cases[i].cells, cases[i].cell.x, cases[i].cell.y);
        chf_mover mover = cases[i].mover;
        g_assert_cmpfloat(walk(grid, &mover, 8, cases[i].dx, cases[i].dy), >, 7);
    }
}

static void test_every_step_has_a_free_sweep(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(6);
    for (int round = 0; round < 150; round++) {
        g_autoptr(chf_grid) grid =
            chf_grid_new((chf_area){-3, -3, 7, 7}, g_rand_int_range(random, 4, 20),
                         g_rand_int_range(random, 4, 20));
        scatter_walls(random, grid, 30);
        chf_grid_fill(grid, (chf_area){0, 0, 3, 3}, CHF_EMPTY);
        chf_mover mover = chf_mover_make(
            (chf_rect){0, 0, g_rand_int_range(random, 1, 12), g_rand_int_range(random, 1, 12)},
            0.5);
        for (int turn = 0; turn < 20; turn++) {
            const int dx = g_rand_int_range(random, -1, 2), dy = g_rand_int_range(random, -1, 2);
            for (int tick = 0; tick < 40; tick++) {
                const chf_rect from = mover.box;
                if (chf_move(grid, &mover, dx, dy, NULL))
                    g_assert_false(
                        would_hit(grid, from, mover.box.x - from.x, mover.box.y - from.y));
            }
        }
    }
}

static void test_never_passes_through(void)
{
    g_autoptr(chf_grid) thin = grid_from_text("0000050000", 1, 30);
    chf_mover mover = chf_mover_make((chf_rect){0, 0, 1, 1}, 1000);
    walk(thin, &mover, 3, 1, 0);
    g_assert_cmpint(mover.box.x, ==, 4);

    g_autoptr(chf_grid) corners = grid_from_text("05/50", 32, 32);
    mover = chf_mover_make((chf_rect){0, 0, 1, 1}, 1000);
    walk(corners, &mover, 3, 1, 1);
    g_assert_cmpint(mover.box.x, ==, 31);
    g_assert_cmpint(mover.box.y, ==, 31);
}

static void test_tip_stops_a_wide_hitbox(void)
{
    g_autoptr(chf_grid) grid = grid_from_text("000000/000000/000040/000020/000000/000000", 16, 16);
    chf_mover mover = chf_mover_make((chf_rect){0, 8, 20, 80}, 3);
    walk(grid, &mover, 50, 1, 0);
    g_assert_cmpint(mover.box.x, ==, 44);
    g_assert_cmpint(mover.box.y, ==, 8);
}

static void test_turns_into_an_exact_doorway(void)
{
    g_autoptr(chf_grid) grid = grid_from_text("00000/55505/55505", 32, 32);
    chf_mover mover = chf_mover_make((chf_rect){0, 0, 32, 32}, 7);
    walk(grid, &mover, 50, 1, 1);
    g_assert_cmpint(mover.box.x, ==, 96);
    g_assert_cmpint(mover.box.y, ==, 64);
}

static void test_leaves_a_painted_wall(void)
{
    g_autoptr(chf_grid) grid = grid_from_text("00000/00000/00000/00000", 32, 32);
    chf_mover mover = mover_at(45, 66, 3);
    chf_grid_set(grid, 2, 2, CHF_SOLID);
    g_assert_true(chf_move(grid, &mover, 0, 0, NULL));
    g_assert_cmpint(mover.box.x, ==, 40);
    g_assert_cmpint(mover.box.y, ==, 66);
}

static void test_move_grid(void)
{
    g_autoptr(chf_grid) grid = chf_grid_new((chf_area){-50, -50, 100, 100}, 24, 12);
    for (int32_t step = 4; step <= 32; step *= 2) {
        chf_mover mover = mover_at(-63, 0, 3);
        mover.move_grid = step;
        walk(grid, &mover, 1, 1, 0);
        walk(grid, &mover, 20, 0, 0);
        g_assert_cmpint(mover.box.x, ==, -64 + step);

        walk(grid, &mover, 1, -1, -1);
        walk(grid, &mover, 20, 0, 0);
        g_assert_cmpint(mover.box.x, ==, -64);
        g_assert_cmpint(mover.box.y, ==, -step);

        g_assert_cmpfloat(walk(grid, &mover, 101, 1, 0), ==, 303);
        walk(grid, &mover, 30, 0, 1);
        g_assert_cmpint(mover.box.x, ==, (239 + step - 1) / step * step);
    }
}

static void test_move_grid_ends_a_step_at_a_wall(void)
{
    g_autoptr(chf_grid) grid = grid_from_text("000/000/000/000", 30, 30);
    chf_mover mover = mover_at(64, 0, 3);
    mover.move_grid = 32;
    walk(grid, &mover, 5, 1, 0);
    g_assert_cmpint(mover.box.x, ==, 66);
    g_assert_cmpfloat(walk(grid, &mover, 20, 1, 1), ==, 60);
    walk(grid, &mover, 20, 0, 0);
    g_assert_cmpint(mover.box.y, ==, 64);
}

static void test_aim_ends_on_the_target(void)
{
    g_autoptr(chf_grid) grid = open_ground();
    g_autoptr(GRand) random = g_rand_new_with_seed(7);
    chf_mover mover = mover_at(0, 0, 3);
    for (int round = 0; round < 500; round++) {
        const chf_pixel target = {g_rand_int_range(random, -40, 40),
                                  g_rand_int_range(random, -40, 40)};
        mover.speed = exp(g_rand_double_range(random, log(0.05), log(1000)));
        const double distance = hypot(target.x - mover.box.x, target.y - mover.box.y);
        for (int tick = 0; tick < (distance * 1.02 + 2) / mover.speed + 1; tick++) {
            double dx, dy;
            chf_mover_aim(&mover, target, &dx, &dy);
            chf_move(grid, &mover, dx, dy, NULL);
        }
        g_assert_cmpint(mover.box.x, ==, target.x);
        g_assert_cmpint(mover.box.y, ==, target.y);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/move/speed-is-the-same-in-every-direction",
                    test_speed_is_the_same_in_every_direction);
    g_test_add_func("/move/fractions-carry-over-exactly", test_fractions_carry_over_exactly);
    g_test_add_func("/move/analog-input-scales-speed", test_analog_input_scales_speed);
    g_test_add_func("/move/diagonals-do-not-shake", test_diagonals_do_not_shake);
    g_test_add_func("/move/slides-along-slopes-at-full-speed",
                    test_slides_along_slopes_at_full_speed);
    g_test_add_func("/move/slides-along-flat-walls-at-full-speed",
                    test_slides_along_flat_walls_at_full_speed);
    g_test_add_func("/move/runs-from-a-flat-wall-onto-a-slope",
                    test_runs_from_a_flat_wall_onto_a_slope);
    g_test_add_func("/move/stops-flush-when-square-on", test_stops_flush_when_square_on);
    g_test_add_func("/move/stays-still-in-a-v", test_stays_still_in_a_v);
    g_test_add_func("/move/comes-to-rest-anywhere", test_comes_to_rest_anywhere);
    g_test_add_func("/move/is-not-held-by-a-face-that-has-ended",
                    test_is_not_held_by_a_face_that_has_ended);
    g_test_add_func("/move/every-step-has-a-free-sweep", test_every_step_has_a_free_sweep);
    g_test_add_func("/move/never-passes-through", test_never_passes_through);
    g_test_add_func("/move/tip-stops-a-wide-hitbox", test_tip_stops_a_wide_hitbox);
    g_test_add_func("/move/turns-into-an-exact-doorway", test_turns_into_an_exact_doorway);
    g_test_add_func("/move/leaves-a-painted-wall", test_leaves_a_painted_wall);
    g_test_add_func("/move/move-grid", test_move_grid);
    g_test_add_func("/move/move-grid-ends-a-step-at-a-wall", test_move_grid_ends_a_step_at_a_wall);
    g_test_add_func("/move/aim-ends-on-the-target", test_aim_ends_on_the_target);
    return g_test_run();
}
