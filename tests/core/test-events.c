/* Triggers, patrols, followers and vehicles. */
#include "core/stage.h"

#include <math.h>

/* The event that the action key starts, or 0. */
static int32_t act(Stage *stage)
{
    stage_tick(stage, ACT);
    g_assert_cmpint(chf_world_started_count(stage->world), <=, 1);
    return chf_world_started_count(stage->world) ? chf_world_started(stage->world, 0) : 0;
}

static void face(Stage *stage, int dx, int dy)
{
    stage_walk(stage, 1, dx * 0.001, dy * 0.001);
}

static chf_spec *add_sign(Stage *stage, chf_rect box)
{
    return stage_event(stage, box, CHF_TRIGGER_ACTION, false);
}

static void test_areas_are_compared(void)
{
    for (int32_t x = 75; x <= 125; x++) {
        g_autoptr(Stage) stage = stage_new(100, 100);
        add_sign(stage, (chf_rect){x, 130, 24, 24});
        g_assert_cmpint(act(stage), ==, x > 76 && x < 124);
    }
}

static void test_heights_must_overlap(void)
{
    for (chf_trigger trigger = CHF_TRIGGER_ACTION; trigger <= CHF_TRIGGER_SIGHT; trigger++) {
        for (int z = 15; z <= 16; z++) {
            g_autoptr(Stage) stage = stage_new(100, 100);
            stage_event(stage, (chf_rect){100, 130, 24, 24}, trigger, false)->z = z;
            stage_walk(stage, 5, 0, 1);
            stage_tick(stage, ACT);
            g_assert_cmpint(stage->starts[1], ==, z == 15);
        }
    }
}

static void test_action_starts_one_in_order(void)
{
    const chf_rect across = {100, 170, 24, 24}, far = {90, 140, 16, 4}, near = {120, 130, 16, 4};
    const chf_rect underfoot = {90, 90, 11, 11}, boxes[] = {across, far, near, underfoot};
    for (int32_t count = 1; count <= 4; count++) {
        g_autoptr(Stage) stage = stage_new(100, 100);
        for (int32_t i = 0; i < count; i++)
            add_sign(stage, boxes[i]);
        stage_add(stage, CHF_COUNTER, (chf_rect){64, 134, 96, 32});
        g_assert_cmpint(act(stage), ==, count);
    }
}

static void test_action_reaches_half_a_cell(void)
{
    for (int32_t gap = 16; gap <= 17; gap++) {
        g_autoptr(Stage) stage = stage_new(100, 100);
        add_sign(stage, (chf_rect){100, 124 + gap, 24, 24});
        g_assert_cmpint(act(stage), ==, gap == 16);
    }
}

static void test_talks_across_a_counter(void)
{
    for (int32_t shift = 0; shift < 32; shift++) {
        g_autoptr(Stage) stage = stage_new(300, 100 + shift);
        add_sign(stage, (chf_rect){170 + shift, 115, 24, 24});
        stage_add(stage, CHF_COUNTER, (chf_rect){200 + shift, 0, 50, 300});
        stage_tick(stage, JUMP);
        g_assert_cmpint(stage_walk(stage, 40, -1, 0).mover.box.x, ==, 250 + shift);
        g_assert_cmpint(act(stage), ==, 1);
    }
    g_autoptr(Stage) stage = stage_new(100, 100);
    add_sign(stage, (chf_rect){100, 180, 24, 24});
    stage_add(stage, CHF_COUNTER, (chf_rect){64, 124, 96, 32});
    g_assert_cmpint(act(stage), ==, 0);
}

static void test_action_does_not_pass_walls(void)
{
    const struct {
        int32_t y;
        bool starts;
    } signs[] = {{128, true}, {129, false}, {160, false}};
    for (size_t i = 0; i < G_N_ELEMENTS(signs); i++) {
        g_autoptr(Stage) stage = stage_new(100, 100);
        chf_grid_fill(stage->grid, (chf_area){0, 4, 10, 1}, CHF_SOLID);
        add_sign(stage, (chf_rect){96, signs[i].y, 32, 32});
        stage_add(stage, CHF_COUNTER, (chf_rect){64, 128, 96, 32});
        g_assert_cmpint(act(stage), ==, signs[i].starts);
        stage_walk(stage, 5, 0, 1);
        g_assert_cmpint(act(stage), ==, signs[i].starts);
    }
}

static void test_faces_its_last_input(void)
{
    g_autoptr(Stage) stage = stage_new(100, 100);
    add_sign(stage, (chf_rect){100, 130, 24, 24});
    add_sign(stage, (chf_rect){70, 100, 24, 24});
    add_sign(stage, (chf_rect){130, 70, 24, 24});
    g_assert_cmpint(act(stage), ==, 1);
    face(stage, -1, 0);
    stage_walk(stage, 10, 0, 0);
    g_assert_cmpint(act(stage), ==, 2);
    face(stage, 0, -1);
    g_assert_cmpint(act(stage), ==, 0);
    face(stage, 1, -1);
    g_assert_cmpint(act(stage), ==, 3);
}

static void test_player_touch_starts_once_a_contact(void)
{
    for (int solid = 0; solid <= 1; solid++) {
        g_autoptr(Stage) stage = stage_new(100, 100);
        stage_event(stage, (chf_rect){139, 100, 200, 24}, CHF_TRIGGER_PLAYER_TOUCH, solid);
        stage_walk(stage, 5, 1, 0);
        g_assert_cmpint(stage->starts[1], ==, 0);
        stage_walk(stage, 3, 1, 0);
        stage_walk(stage, 10, 0, 0);
        g_assert_cmpint(stage_walk(stage, 3, 1, 0).mover.box.x, ==, solid ? 115 : 133);
        g_assert_cmpint(stage->starts[1], ==, 1);
        stage_walk(stage, solid ? 1 : 6, -1, 0);
        stage_walk(stage, 5, 1, 0);
        g_assert_cmpint(stage->starts[1], ==, 2);
    }
}

static void test_touch_at_speed_and_on_a_wall(void)
{
    g_autoptr(Stage) stage = stage_new(100, 100);
    stage->specs[0].speed = 1000;
    chf_grid_set(stage->grid, 20, 3, CHF_SOLID);
    stage_event(stage, (chf_rect){640, 96, 32, 32}, CHF_TRIGGER_PLAYER_TOUCH, false);
    stage_event(stage, (chf_rect){300, 100, 1, 1}, CHF_TRIGGER_PLAYER_TOUCH, false);
    stage_walk(stage, 1, 1, 0);
    g_assert_cmpint(chf_world_started_count(stage->world), ==, 2);
    g_assert_cmpint(chf_world_started(stage->world, 0), ==, 1);
    stage_walk(stage, 5, 1, 0);
    g_assert_cmpint(stage->starts[1], ==, 1);
}

static void test_event_touch_starts_when_the_event_walks_in(void)
{
    static const chf_pixel route[] = {{50, 112}, {400, 112}};
    for (int variant = 0; variant < 4; variant++) {
        const chf_trigger trigger =
            variant & 1 ? CHF_TRIGGER_EVENT_TOUCH : CHF_TRIGGER_PLAYER_TOUCH;
        g_autoptr(Stage) stage = stage_new(100, 100);
        stage_patrol(stage, route, 2, trigger)->solid = variant & 2;
        stage_walk(stage, 90, 0, 0);
        g_assert_cmpint(stage->starts[1], ==, variant & 1);
        g_assert_cmpint(stage_box(stage, 1).x, ==, variant & 2 ? 76 : 128);
    }
}

static void test_chasing_is_one_contact(void)
{
    static const chf_pixel route[] = {{150, 112}, {900, 112}};
    g_autoptr(Stage) stage = stage_new(100, 100);
    stage_patrol(stage, route, 2, CHF_TRIGGER_PLAYER_TOUCH)->speed = 2.5;
    stage_walk(stage, 200, 1, 0);
    g_assert_cmpint(stage->starts[1], ==, 1);
}

static void test_sight_needs_range_and_a_clear_line(void)
{
    g_autoptr(Stage) stage = stage_new(357, 100);
    stage->specs[0].speed = 1;
    stage_event(stage, (chf_rect){100, 100, 24, 24}, CHF_TRIGGER_SIGHT, true);
    stage_add(stage, CHF_COUNTER, (chf_rect){140, 0, 10, 300});
    stage_block(stage, (chf_rect){200, 0, 10, 80}, 0, 16);
    stage_walk(stage, 5, 0, 0);
    g_assert_cmpint(stage->starts[1], ==, 0);
    stage_walk(stage, 1, -1, 0);
    g_assert_cmpint(stage->starts[1], ==, 1);
    stage_walk(stage, 50, -1, 0);
    g_assert_cmpint(stage->starts[1], ==, 1);

    chf_grid_set(stage->grid, 8, 3, CHF_SOLID);
    stage_walk(stage, 1, 0, 0);
    g_assert_false(stage_body(stage, 1).sees_player);
    chf_grid_set(stage->grid, 8, 3, CHF_EMPTY);
    stage_walk(stage, 1, 0, 0);
    g_assert_cmpint(stage->starts[1], ==, 2);
    stage_walk(stage, 90, 0, -1);
    g_assert_false(stage_body(stage, 1).sees_player);
}

static void test_patrol_goes_there_and_back(void)
{
    static const chf_pixel route[] = {{100, 100}, {200, 100}, {200, 150}};
    g_autoptr(Stage) stage = stage_new(900, 900);
    stage_patrol(stage, route, 3, CHF_TRIGGER_ACTION)->speed = 3;
    for (int tick = 1; tick <= 250; tick++) {
        const int along = 150 - abs(tick * 3 % 300 - 150);
        stage_walk(stage, 1, 0, 0);
        g_assert_cmpint(stage_box(stage, 1).x + 12, ==, 100 + MIN(along, 100));
        g_assert_cmpint(stage_box(stage, 1).y + 12, ==, 100 + MAX(along - 100, 0));
    }
}

static void test_patrol_keeps_to_an_oblique_loop(void)
{
    static const chf_pixel route[] = {{100, 100}, {400, 100}, {400, 500}};
    g_autoptr(Stage) stage = stage_new(900, 900);
    stage_patrol(stage, route, 3, CHF_TRIGGER_ACTION)->route_loops = true;
    stage_walk(stage, 700, 0, 0);
    for (int tick = 1; tick <= 500; tick++) {
        stage_walk(stage, 1, 0, 0);
        g_assert_cmpfloat_with_epsilon(stage_box(stage, 1).x + 12, 400 - 0.6 * tick, 2.5);
        g_assert_cmpfloat_with_epsilon(stage_box(stage, 1).y + 12, 500 - 0.8 * tick, 2.5);
    }
}

static void test_patrol_slides_on_slopes(void)
{
    static const chf_pixel route[] = {{50, 130}, {400, 130}};
    g_autoptr(Stage) stage = stage_new(900, 900);
    chf_grid_set(stage->grid, 5, 4, CHF_BOTTOM_RIGHT);
    chf_grid_set(stage->grid, 6, 4, CHF_BOTTOM_LEFT);
    stage_patrol(stage, route, 2, CHF_TRIGGER_ACTION);
    int32_t highest = 118, farthest = 0;
    for (int tick = 0; tick < 380; tick++) {
        stage_walk(stage, 1, 0, 0);
        highest = MIN(highest, stage_box(stage, 1).y);
        farthest = MAX(farthest, stage_box(stage, 1).x);
    }
    g_assert_cmpint(highest, ==, 104);
    g_assert_cmpint(farthest, ==, 388);
}

static void test_patrols_collide_and_turn_back(void)
{
    static const chf_pixel east[] = {{100, 100}, {300, 100}}, west[] = {{300, 100}, {100, 100}};
    g_autoptr(Stage) stage = stage_new(900, 900);
    stage_patrol(stage, east, 2, CHF_TRIGGER_ACTION);
    stage_patrol(stage, west, 2, CHF_TRIGGER_ACTION);
    stage_walk(stage, 100, 0, 0);
    g_assert_cmpint(stage_box(stage, 2).x - stage_box(stage, 1).x, ==, 24);
    stage_walk(stage, 130, 0, 0);
    g_assert_cmpint(stage_box(stage, 2).x - stage_box(stage, 1).x, >, 150);
}

static void test_patrol_never_traps_the_player(void)
{
    static const chf_pixel route[] = {{300, 16}, {16, 16}};
    g_autoptr(Stage) stage = stage_new(0, 4);
    chf_grid_fill(stage->grid, (chf_area){0, 1, 6, 1}, CHF_SOLID);
    stage_patrol(stage, route, 2, CHF_TRIGGER_ACTION);
    stage_walk(stage, 270, 0, 0);
    g_assert_cmpint(stage_box(stage, 1).x, ==, 24);
    g_assert_cmpint(stage_walk(stage, 280, 1, 0).mover.box.x, >, 192);
}

static void test_stands_on_a_solid_event(void)
{
    g_autoptr(Stage) stage = stage_new(100, 100);
    stage_event(stage, (chf_rect){124, 100, 24, 24}, CHF_TRIGGER_ACTION, true);
    stage_tick(stage, JUMP);
    stage_walk(stage, 8, 1, 0);
    g_assert_cmpfloat(stage_walk(stage, 30, 0, 0).z, ==, 16);
}

static void test_followers_keep_to_the_trail(void)
{
    g_autoptr(Stage) stage = stage_new(100, 100);
    chf_grid_set(stage->grid, 7, 3, CHF_BOTTOM_RIGHT);
    stage_ramp(stage, (chf_rect){300, 0, 64, 200}, CHF_RAMP_X, 0, 32);
    stage_block(stage, (chf_rect){364, 0, 64, 200}, 0, 32);
    stage_block(stage, (chf_rect){470, 0, 300, 200}, 0, 32);
    stage_add(stage, CHF_FOLLOWER, (chf_rect){70, 100, 24, 24});
    stage_add(stage, CHF_FOLLOWER, (chf_rect){40, 100, 24, 24});

    chf_body trail[200];
    double peak = 0;
    for (int tick = 0; tick < 200; tick++) {
        trail[tick] = stage_tick(stage, (chf_input){.dx = 1, .jump = tick == 108});
        for (int follower = 0; follower < 2 && tick > 70; follower++) {
            const chf_body body = stage_body(stage, 4 + follower);
            int then = tick;
            while (then > 0 && trail[then].mover.box.x != body.mover.box.x)
                then--;
            g_assert_cmpint(abs(tick - then - 10 * (follower + 1)), <=, 1);
            g_assert_cmpint(body.mover.box.y, ==, trail[then].mover.box.y);
            g_assert_cmpfloat(body.z, ==, trail[then].z);
            peak = fmax(peak, body.z);
        }
    }
    g_assert_cmpfloat(peak, ==, 32 + 39);
    const int32_t x = stage_box(stage, 0).x;
    g_assert_cmpint(stage_walk(stage, 30, -1, 0).mover.box.x, ==, x - 90);
    stage_tick(stage, JUMP);
    stage_walk(stage, 60, 0, 0);
    g_assert_true(chf_world_is_still(stage->world));
}

static void test_follower_rides_along(void)
{
    g_autoptr(Stage) stage = stage_new(60, 110);
    stage_block(stage, (chf_rect){100, 100, 64, 64}, 0, 4)->move_x = 400;
    stage_add(stage, CHF_FOLLOWER, (chf_rect){30, 110, 24, 24});
    stage_walk(stage, 22, 1, 0);
    stage_walk(stage, 128, 0, 0);
    g_assert_cmpint(stage_body(stage, 2).floor, ==, 1);
    g_assert_cmpint(stage_box(stage, 2).x, >, 470);
}

static void test_vehicle_lends_its_box_and_speed(void)
{
    g_autoptr(Stage) stage = stage_new(100, 100);
    stage_add(stage, CHF_VEHICLE, (chf_rect){120, 130, 48, 40})->speed = 5;
    stage_tick(stage, ACT);
    g_assert_cmpint(chf_world_vehicle(stage->world), ==, 1);
    chf_rect box = stage_walk(stage, 10, 1, 0).mover.box;
    assert_same_bytes(&box, sizeof box, &((chf_rect){170, 130, 48, 40}), sizeof box);

    stage_tick(stage, ACT);
    box = stage_walk(stage, 10, 1, 0).mover.box;
    assert_same_bytes(&box, sizeof box, &((chf_rect){212, 138, 24, 24}), sizeof box);
    g_assert_cmpint(stage_box(stage, 1).x, ==, 170);
}

static void test_vehicle_is_left_only_onto_a_free_place(void)
{
    g_autoptr(Stage) stage = stage_new(100, 100);
    stage->specs[0].box.height = 40;
    chf_grid_fill(stage->grid, (chf_area){6, 3, 20, 3}, CHF_SOLID);
    chf_grid_fill(stage->grid, (chf_area){6, 4, 20, 1}, CHF_EMPTY);
    stage_add(stage, CHF_VEHICLE, (chf_rect){100, 134, 20, 20});
    stage_tick(stage, ACT);
    stage_walk(stage, 50, 1, 0);
    g_assert_cmpint(stage_tick(stage, ACT).mover.box.height, ==, 20);
    stage_walk(stage, 50, -1, 0);
    stage_tick(stage, JUMP);
    g_assert_cmpint(stage_tick(stage, ACT).mover.box.height, ==, 20);
    stage_walk(stage, 30, 0, 0);
    g_assert_cmpint(stage_tick(stage, ACT).mover.box.height, ==, 40);
}

static void test_vehicle_is_not_left_between_two_corners(void)
{
    g_autoptr(Stage) stage = stage_new(100, 100);
    stage->specs[0].box = (chf_rect){110, 100, 40, 40};
    stage_add(stage, CHF_VEHICLE, (chf_rect){140, 140, 20, 20});
    stage_tick(stage, ACT);
    g_assert_cmpint(chf_world_vehicle(stage->world), ==, 1);

    /* It is shut into its cell, which the open ground touches at one corner. */
    chf_grid_fill(stage->grid, (chf_area){0, 0, 6, 5}, CHF_SOLID);
    chf_grid_fill(stage->grid, (chf_area){0, 5, 5, 5}, CHF_SOLID);
    chf_grid_set(stage->grid, 4, 4, CHF_EMPTY);
    g_assert_cmpint(stage_tick(stage, ACT).mover.box.x, ==, 140);
    g_assert_cmpint(chf_world_vehicle(stage->world), ==, 1);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/events/areas-are-compared", test_areas_are_compared);
    g_test_add_func("/events/heights-must-overlap", test_heights_must_overlap);
    g_test_add_func("/events/action-starts-one-in-order", test_action_starts_one_in_order);
    g_test_add_func("/events/action-reaches-half-a-cell", test_action_reaches_half_a_cell);
    g_test_add_func("/events/talks-across-a-counter", test_talks_across_a_counter);
    g_test_add_func("/events/action-does-not-pass-walls", test_action_does_not_pass_walls);
    g_test_add_func("/events/faces-its-last-input", test_faces_its_last_input);
    g_test_add_func("/events/player-touch-starts-once-a-contact",
                    test_player_touch_starts_once_a_contact);
    g_test_add_func("/events/touch-at-speed-and-on-a-wall", test_touch_at_speed_and_on_a_wall);
    g_test_add_func("/events/event-touch-starts-when-the-event-walks-in",
                    test_event_touch_starts_when_the_event_walks_in);
    g_test_add_func("/events/chasing-is-one-contact", test_chasing_is_one_contact);
    g_test_add_func("/events/sight-needs-range-and-a-clear-line",
                    test_sight_needs_range_and_a_clear_line);
    g_test_add_func("/events/patrol-goes-there-and-back", test_patrol_goes_there_and_back);
    g_test_add_func("/events/patrol-keeps-to-an-oblique-loop",
                    test_patrol_keeps_to_an_oblique_loop);
    g_test_add_func("/events/patrol-slides-on-slopes", test_patrol_slides_on_slopes);
    g_test_add_func("/events/patrols-collide-and-turn-back", test_patrols_collide_and_turn_back);
    g_test_add_func("/events/patrol-never-traps-the-player", test_patrol_never_traps_the_player);
    g_test_add_func("/events/stands-on-a-solid-event", test_stands_on_a_solid_event);
    g_test_add_func("/events/followers-keep-to-the-trail", test_followers_keep_to_the_trail);
    g_test_add_func("/events/follower-rides-along", test_follower_rides_along);
    g_test_add_func("/events/vehicle-lends-its-box-and-speed",
                    test_vehicle_lends_its_box_and_speed);
    g_test_add_func("/events/vehicle-is-left-only-onto-a-free-place",
                    test_vehicle_is_left_only_onto_a_free_place);
    g_test_add_func("/events/vehicle-is-not-left-between-two-corners",
                    test_vehicle_is_not_left_between_two_corners);
    return g_test_run();
}
