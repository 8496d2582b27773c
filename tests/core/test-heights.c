/* Jumps, steps, ramps and platforms. */
#include "core/stage.h"

#include <math.h>

static double peak_of_jump(Stage *stage)
{
    double peak = stage_tick(stage, JUMP).z;
    for (int tick = 0; tick < 60; tick++)
        peak = fmax(peak, stage_walk(stage, 1, 0, 0).z);
    return peak;
}

static void test_walls_are_infinitely_high(void)
{
    g_autoptr(Stage) stage = stage_new(100, 100);
    stage->specs[0].jump = 100;
    chf_grid_set(stage->grid, 5, 3, CHF_SOLID);
    stage_tick(stage, JUMP);
    const chf_body player = stage_walk(stage, 100, 1, 0);
    g_assert_cmpfloat(player.z, >, 5000);
    g_assert_cmpint(player.mover.box.x, ==, 136);
}

static void test_jump_peaks_at_39(void)
{
    g_autoptr(Stage) stage = stage_new(100, 100);
    g_assert_cmpfloat(stage_tick(stage, JUMP).z, ==, 6);
    g_assert_cmpfloat(stage_tick(stage, JUMP).z, ==, 11.5); /* no second jump in the air */
    g_assert_cmpfloat(stage_walk(stage, 10, 0, 0).z, ==, 39);
    g_assert_cmpfloat(stage_walk(stage, 12, 0, 0).z, ==, 6);
    g_assert_true(stage_walk(stage, 1, 0, 0).grounded);
    g_assert_cmpfloat(peak_of_jump(stage), ==, 39);
    g_assert_true(chf_world_is_still(stage->world));
}

static void test_highest_floor_wins(void)
{
    const double orders[][3] = {{1, 4, 2}, {4, 2, 1}, {2, 1, 4}};
    for (size_t i = 0; i < G_N_ELEMENTS(orders); i++) {
        g_autoptr(Stage) stage = stage_new(100, 100);
        for (int n = 0; n < 3; n++)
            stage_block(stage, (chf_rect){130, 100 + 8 * n, 64, 8}, 0, orders[i][n]);
        g_assert_cmpfloat(stage_walk(stage, 10, 1, 0).z, ==, 4);
        g_assert_cmpfloat(stage_walk(stage, 40, 1, 0).z, ==, 0);
    }
}

static void test_steps_up_in_the_air_too(void)
{
    for (int height = 43; height <= 44; height++) {
        g_autoptr(Stage) stage = stage_new(100, 100);
        stage_block(stage, (chf_rect){124, 90, 200, 64}, 0, height);
        stage_tick(stage, JUMP);
        g_assert_cmpfloat(stage_walk(stage, 40, 1, 0).z, ==, height == 43 ? 43 : 0);
    }
}

static void test_higher_block_stops_the_walker(void)
{
    g_autoptr(Stage) stage = stage_new(100, 100);
    stage_block(stage, (chf_rect){150, 0, 1, 400}, 0, 4.01);
    stage->specs[0].speed = 40;
    g_assert_cmpint(stage_walk(stage, 3, 1, 0).mover.box.x, ==, 126);
    g_assert_cmpint(stage_walk(stage, 3, 1, 1).mover.box.y, ==, 220);
}

static void test_overhead_block_stops_a_jump(void)
{
    g_autoptr(Stage) stage = stage_new(100, 100);
    stage_block(stage, (chf_rect){130, 90, 64, 64}, 30, 2);
    stage_block(stage, (chf_rect){194, 90, 64, 64}, 16, 8);
    stage_block(stage, (chf_rect){258, 90, 64, 64}, 15.9, 8);
    stage_walk(stage, 15, 1, 0);
    g_assert_cmpfloat(peak_of_jump(stage), ==, 14);
    g_assert_cmpint(stage_walk(stage, 60, 1, 0).mover.box.x, ==, 234);
    g_assert_cmpfloat(peak_of_jump(stage), ==, 0);
}

static void test_ramp_is_read_under_the_centre(void)
{
    g_autoptr(Stage) stage = stage_new(100, 300);
    stage_ramp(stage, (chf_rect){64, 100, 96, 128}, CHF_RAMP_Y, 64, 0);
    for (int tick = 0; tick < 62; tick++) {
        const chf_body player = stage_walk(stage, 1, 0, -1);
        g_assert_cmpfloat(player.z, ==, fmax(228 - (player.mover.box.y + 12), 0) / 2);
    }
    g_assert_cmpfloat(stage_body(stage, 0).z, ==, 51);
}

static void test_ramp_leads_onto_its_block(void)
{
    const int32_t lengths[] = {1, 4, 16, 100}, widths[] = {1, 24, 90};
    for (int variant = 0; variant < 4 * 3 * 4; variant++) {
        const int32_t length = lengths[variant % 4], width = widths[variant / 4 % 3];
        const bool along_x = variant / 12 % 2, forwards = variant / 24;
        const int32_t ramp_at = forwards ? 400 : 700, block_at = forwards ? 400 + length : 400;
        g_autoptr(Stage) stage = stage_new(forwards ? 300 : 900, forwards ? 300 : 900);
        stage->specs[0].box.width = stage->specs[0].box.height = width;
        stage_ramp(stage,
                   along_x ? (chf_rect){ramp_at, 0, length, 1200}
                           : (chf_rect){0, ramp_at, 1200, length},
                   along_x ? CHF_RAMP_X : CHF_RAMP_Y, forwards ? 0 : 48, forwards ? 48 : 0);
        stage_block(stage,
                    along_x ? (chf_rect){block_at, 0, 300, 1200}
                            : (chf_rect){0, block_at, 1200, 300},
                    0, 48);
        if (width == 1 && length < 16)
            stage->specs[0].z_step = 24; /* its centre is half a pixel up the ramp at once */

        const int sign = forwards ? 1 : -1;
        for (int tick = 0; tick < 200; tick++) {
            const int way = tick < 100 ? sign : -sign;
            const chf_body player = stage_walk(stage, 1, along_x * way, !along_x * way);
            g_assert_true(player.grounded);
            if (tick == 99)
                g_assert_cmpfloat(player.z, ==, 48);
        }
        g_assert_cmpint(stage_box(stage, 0).x, ==, stage->specs[0].box.x);
        g_assert_cmpint(stage_box(stage, 0).y, ==, stage->specs[0].box.y);
    }
}

static void test_ramp_does_not_lead_onto_a_higher_block(void)
{
    g_autoptr(Stage) stage = stage_new(100, 100);
    stage_ramp(stage, (chf_rect){200, 90, 32, 64}, CHF_RAMP_X, 0, 32);
    stage_block(stage, (chf_rect){232, 90, 64, 64}, 0, 37);
    g_assert_cmpint(stage_walk(stage, 60, 1, 0).mover.box.x, ==, 208);
}

static void test_stays_on_a_ramp_going_down(void)
{
    g_autoptr(Stage) stage = stage_new(100, 100);
    stage->specs[0].speed = 20;
    stage_ramp(stage, (chf_rect){100, 90, 400, 64}, CHF_RAMP_X, 800, 0);
    for (int tick = 1; tick < 10; tick++)
        g_assert_cmpfloat(stage_walk(stage, 1, 1, 0).z, ==, 776 - 40 * tick);
    g_assert_cmpfloat(peak_of_jump(stage), ==, 776 - 360 + 39);
}

static void test_platform_eases_there_and_back(void)
{
    g_autoptr(Stage) stage = stage_new(900, 900);
    chf_spec *platform = stage_block(stage, (chf_rect){100, 300, 64, 64}, 5, 16);
    platform->move_x = 200;
    platform->move_y = -77;
    platform->move_z = 30;
    for (int tick = 1; tick <= 600; tick++) {
        const double u = 1 - fabs(tick % 300 / 150.0 - 1), eased = 3 * u * u - 2 * u * u * u;
        stage_walk(stage, 1, 0, 0);
        g_assert_cmpfloat_with_epsilon(stage_box(stage, 1).x, 100 + 200 * eased, 0.501);
        g_assert_cmpfloat_with_epsilon(stage_box(stage, 1).y, 300 - 77 * eased, 0.501);
        g_assert_cmpfloat_with_epsilon(stage_body(stage, 1).z, 5 + 30 * eased, 0.001);
    }
    g_assert_false(chf_world_is_still(stage->world));
}

static void test_platform_carries_its_riders(void)
{
    for (chf_ramp ramp = CHF_FLAT; ramp <= CHF_RAMP_Y; ramp++) {
        g_autoptr(Stage) stage = stage_new(110, 110);
        chf_spec *platform = stage_ramp(stage, (chf_rect){100, 100, 96, 96}, ramp, 16, 40);
        platform->move_x = 300;
        platform->move_y = 120;
        platform->move_z = 400;
        platform->period = 60;
        stage_event(stage, (chf_rect){134, 110, 24, 24}, CHF_TRIGGER_ACTION, true)->z =
            ramp == CHF_FLAT     ? 16
            : ramp == CHF_RAMP_X ? 27.5
                                 : 21.5;
        const double above = stage_body(stage, 0).z;
        for (int tick = 0; tick < 130; tick++) {
            const chf_body player = stage_walk(stage, 1, 0, 0), block = stage_body(stage, 1);
            g_assert_cmpint(player.floor, ==, 1);
            g_assert_cmpint(player.mover.box.x - block.mover.box.x, ==, 10);
            g_assert_cmpint(player.mover.box.y - block.mover.box.y, ==, 10);
            g_assert_cmpfloat_with_epsilon(player.z - block.z, above, 1e-9);
            g_assert_cmpint(stage_box(stage, 2).x - block.mover.box.x, ==, 34);
        }
    }
}

static void test_platform_does_not_carry_through_a_wall(void)
{
    g_autoptr(Stage) stage = stage_new(110, 100);
    chf_grid_set(stage->grid, 6, 3, CHF_SOLID);
    stage_block(stage, (chf_rect){100, 90, 64, 64}, 0, 16)->move_x = 300;
    const chf_body player = stage_walk(stage, 150, 0, 0);
    g_assert_cmpint(player.mover.box.x, ==, 168);
    g_assert_cmpfloat(player.z, ==, 0);
    g_assert_cmpint(stage_box(stage, 1).x, ==, 400);
}

static void test_lands_on_and_jumps_from_a_moving_floor(void)
{
    for (int wait = 0; wait < 200; wait += 7) {
        g_autoptr(Stage) stage = stage_new(110, 110);
        chf_spec *lift = stage_block(stage, (chf_rect){100, 100, 64, 64}, 0, 16);
        lift->move_z = 500;
        lift->period = 200;
        stage_walk(stage, wait, 0, 0);
        stage_tick(stage, JUMP);
        g_assert_cmpfloat(stage_walk(stage, 3, 0, 0).z, >, stage_body(stage, 1).z + 16 + 10);
        for (int tick = 0; !stage_body(stage, 0).grounded; tick++) {
            g_assert_cmpint(tick, <, 100);
            stage_walk(stage, 1, 0, 0);
        }
        for (int tick = 0; tick < 20; tick++) {
            g_assert_cmpfloat(stage_body(stage, 0).z_speed, ==, stage_body(stage, 1).z_speed);
            g_assert_true(stage_walk(stage, 1, 0, 0).grounded);
        }
    }
}

static void test_block_pushes_walkers_aside(void)
{
    g_autoptr(Stage) stage = stage_new(200, 100);
    stage_block(stage, (chf_rect){100, 90, 64, 64}, 0, 32)->move_x = 200;
    stage_event(stage, (chf_rect){250, 110, 24, 24}, CHF_TRIGGER_ACTION, true);
    g_assert_cmpint(stage_walk(stage, 300, 0, 0).mover.box.x, ==, 364);
    g_assert_cmpint(stage_box(stage, 2).x, ==, 388);
}

static void test_block_waits_and_rejoins_its_path(void)
{
    g_autoptr(Stage) stage = stage_new(200, 100);
    chf_grid_set(stage->grid, 8, 3, CHF_SOLID);
    stage_block(stage, (chf_rect){100, 90, 64, 64}, 0, 32)->move_x = 200;
    g_autoptr(Stage) unhindered = stage_new(900, 900);
    *stage_add(unhindered, CHF_BLOCK, (chf_rect){0}) = stage->specs[1];

    for (int tick = 1; tick <= 300; tick++) {
        stage_walk(stage, 1, 0, tick > 100); /* it stays put even once the way is clear */
        stage_walk(unhindered, 1, 0, 0);
        g_assert_cmpint(stage_box(stage, 1).x, ==, MIN(stage_box(unhindered, 1).x, 168));
    }
    g_assert_cmpint(stage_walk(stage, 150, 0, 0).mover.box.x, ==, 232);
    g_assert_cmpint(stage_box(stage, 1).x, ==, 300);
}

static void test_nobody_is_crushed(void)
{
    g_autoptr(Stage) press = stage_new(110, 110);
    stage_block(press, (chf_rect){100, 100, 64, 64}, 60, 16)->move_z = -60;
    stage_walk(press, 150, 0, 0);
    g_assert_cmpfloat_with_epsilon(stage_body(press, 1).z, 16.5, 0.501);
    g_assert_cmpint(stage_walk(press, 30, 1, 0).mover.box.x, ==, 200);

    g_autoptr(Stage) lift = stage_new(110, 110);
    stage_block(lift, (chf_rect){100, 100, 64, 64}, 0, 8)->move_z = 100;
    stage_block(lift, (chf_rect){100, 100, 64, 64}, 66, 8);
    g_assert_cmpfloat_with_epsilon(stage_walk(lift, 150, 0, 0).z, 49.5, 0.501);
    g_assert_cmpfloat(stage_walk(lift, 150, 0, 0).z, ==, 8);
}

static void test_starts_on_top_of_or_beside_a_block(void)
{
    g_autoptr(Stage) stage = stage_new(110, 110);
    stage_block(stage, (chf_rect){100, 100, 64, 64}, 0, 16);
    stage_block(stage, (chf_rect){100, 100, 64, 64}, 20, 16);
    g_assert_cmpfloat(stage_body(stage, 0).z, ==, 36);
    chf_world_place_player(stage->world, 80, 110, 0);
    g_assert_cmpint(stage_box(stage, 0).x, ==, 76);
    g_assert_cmpfloat(stage_body(stage, 0).z, ==, 0);
}

static void test_blocks_cut_lines_at_their_height(void)
{
    g_autoptr(Stage) stage = stage_new(900, 900);
    stage_block(stage, (chf_rect){100, 100, 64, 64}, 10, 10);
    stage_ramp(stage, (chf_rect){200, 100, 100, 64}, CHF_RAMP_X, 0, 40);
    stage_add(stage, CHF_COUNTER, (chf_rect){50, 100, 20, 64});
    const chf_point from = {10 * CHF_PX, 120 * CHF_PX}, to = {400 * CHF_PX, 120 * CHF_PX};
    const struct {
        double z;
        int32_t contact;
    } lines[] = {{8, 220}, {10, 100}, {19, 100}, {20, 250}, {30, 275}, {40, 0}};
    for (size_t i = 0; i < G_N_ELEMENTS(lines); i++) {
        chf_hit hit = {0};
        const bool blocked = chf_world_line_hits(stage_world(stage), from, to, lines[i].z, &hit);
        g_assert_true(blocked == (lines[i].contact != 0));
        g_assert_cmpint(blocked ? hit.point.x : 0, ==, lines[i].contact * CHF_PX);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/heights/walls-are-infinitely-high", test_walls_are_infinitely_high);
    g_test_add_func("/heights/jump-peaks-at-39", test_jump_peaks_at_39);
    g_test_add_func("/heights/highest-floor-wins", test_highest_floor_wins);
    g_test_add_func("/heights/steps-up-in-the-air-too", test_steps_up_in_the_air_too);
    g_test_add_func("/heights/higher-block-stops-the-walker", test_higher_block_stops_the_walker);
    g_test_add_func("/heights/overhead-block-stops-a-jump", test_overhead_block_stops_a_jump);
    g_test_add_func("/heights/ramp-is-read-under-the-centre", test_ramp_is_read_under_the_centre);
    g_test_add_func("/heights/ramp-leads-onto-its-block", test_ramp_leads_onto_its_block);
    g_test_add_func("/heights/ramp-does-not-lead-onto-a-higher-block",
                    test_ramp_does_not_lead_onto_a_higher_block);
    g_test_add_func("/heights/stays-on-a-ramp-going-down", test_stays_on_a_ramp_going_down);
    g_test_add_func("/heights/platform-eases-there-and-back", test_platform_eases_there_and_back);
    g_test_add_func("/heights/platform-carries-its-riders", test_platform_carries_its_riders);
    g_test_add_func("/heights/platform-does-not-carry-through-a-wall",
                    test_platform_does_not_carry_through_a_wall);
    g_test_add_func("/heights/lands-on-and-jumps-from-a-moving-floor",
                    test_lands_on_and_jumps_from_a_moving_floor);
    g_test_add_func("/heights/block-pushes-walkers-aside", test_block_pushes_walkers_aside);
    g_test_add_func("/heights/block-waits-and-rejoins-its-path",
                    test_block_waits_and_rejoins_its_path);
    g_test_add_func("/heights/nobody-is-crushed", test_nobody_is_crushed);
    g_test_add_func("/heights/starts-on-top-of-or-beside-a-block",
                    test_starts_on_top_of_or_beside_a_block);
    g_test_add_func("/heights/blocks-cut-lines-at-their-height",
                    test_blocks_cut_lines_at_their_height);
    return g_test_run();
}
