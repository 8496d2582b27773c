/* Making, copying, searching and resuming worlds. */
#include "core/stage.h"

#include <math.h>
#include <time.h>

static const chf_pixel route[] = {{300, 300}, {600, 300}};

static Stage *busy_stage(void)
{
    Stage *stage = stage_new(110, 110);
    stage_block(stage, (chf_rect){100, 100, 64, 64}, 0, 16)->move_y = 100;
    stage_patrol(stage, route, 2, CHF_TRIGGER_SIGHT);
    stage_add(stage, CHF_VEHICLE, (chf_rect){200, 130, 40, 40});
    return stage;
}

static void assert_same_body(const chf_world *a, int32_t a_index, const chf_world *b,
                             int32_t b_index)
{
    const chf_body first = chf_world_body(a, a_index), second = chf_world_body(b, b_index);
    assert_same_bytes(&first.mover.box, sizeof(chf_rect), &second.mover.box, sizeof(chf_rect));
    g_assert_cmpfloat(first.z, ==, second.z);
}

static chf_input wander(int tick)
{
    return (chf_input){cos(tick / 30.0), sin(tick / 40.0), tick % 50 == 0, tick % 7 == 0};
}

static void test_needs_one_player_first(void)
{
    g_autoptr(Stage) stage = busy_stage();
    g_assert_null(chf_world_new(stage->grid, stage->specs, 0));
    g_assert_null(chf_world_new(stage->grid, stage->specs + 1, 2));
    stage->specs[2].kind = CHF_PLAYER;
    g_assert_null(chf_world_new(stage->grid, stage->specs, 3));
}

static void test_wild_numbers_are_clamped(void)
{
    g_autoptr(Stage) stage = busy_stage();
    stage->specs[0].speed = INFINITY;
    stage->specs[0].z_gravity = NAN;
    stage->specs[1].period = 0;
    stage->specs[1].move_z = -1e300;
    stage->specs[2].speed = -4;
    stage_block(stage, (chf_rect){INT32_MAX, INT32_MIN, INT32_MAX, -5}, 1e300, 1e300);
    const chf_rect box = stage_walk(stage, 5, 1, 1).mover.box;
    g_assert_false(chf_box_hits(stage->grid, chf_box_of_rect(box), NULL));
    g_assert_cmpint(stage_box(stage, 2).x, ==, 288);
}

static void test_copies_go_the_same_way(void)
{
    g_autoptr(Stage) stage = busy_stage();
    stage_add(stage, CHF_FOLLOWER, (chf_rect){60, 60, 24, 24});
    chf_world *copy = chf_world_copy(stage_world(stage));
    for (int tick = 0; tick < 600; tick++) {
        const chf_input input = wander(tick);
        if (tick % 100 == 50) {
            chf_world_tick(copy, &(chf_input){.dx = -1}, NULL);
            chf_world_assign(copy, stage->world);
        }
        stage_tick(stage, input);
        chf_world_tick(copy, &input, NULL);
        for (int32_t i = 0; i < stage->count; i++)
            assert_same_body(copy, i, stage->world, i);
    }
    chf_world_free(copy);
}

static void test_resumes_after_an_edit_elsewhere(void)
{
    for (int edit_at = 0; edit_at < 300; edit_at += 13) {
        g_autoptr(Stage) stage = busy_stage();
        for (int tick = 0; tick < edit_at; tick++)
            stage_tick(stage, wander(tick));
        chf_spec specs[] = {stage->specs[0], chf_spec_make(CHF_BLOCK, (chf_rect){1200, 1200, 9, 9}),
                            stage->specs[1], stage->specs[2], stage->specs[3]};
        chf_world *edited = chf_world_new(stage->grid, specs, G_N_ELEMENTS(specs));
        g_assert_true(chf_world_resume(edited, stage_world(stage)));
        for (int tick = edit_at; tick < 400; tick++) {
            const chf_input input = wander(tick);
            stage_tick(stage, input);
            chf_world_tick(edited, &input, NULL);
            for (int32_t i = 0; i < stage->count; i++)
                assert_same_body(edited, i + (i > 0), stage->world, i);
        }
        chf_world_free(edited);
    }
}

static void test_painting_moves_walkers_but_not_signs(void)
{
    g_autoptr(Stage) stage = stage_new(100, 90);
    stage_patrol(stage, route, 2, CHF_TRIGGER_ACTION);
    stage_event(stage, (chf_rect){200, 100, 24, 24}, CHF_TRIGGER_ACTION, true);
    stage_walk(stage, 1, 0, 0);
    chf_grid_fill(stage->grid, (chf_area){0, 3, 40, 7}, CHF_SOLID);
    g_assert_cmpint(stage_walk(stage, 1, 0, 0).mover.box.y, ==, 72);
    g_assert_cmpint(stage_box(stage, 1).y, ==, 320);
    g_assert_cmpint(stage_box(stage, 2).y, ==, 100);
}

static chf_rect random_rect(GRand *random)
{
    const int32_t size = 1 << g_rand_int_range(random, 1, 14);
    return (chf_rect){g_rand_int_range(random, -4000, 4000), g_rand_int_range(random, -4000, 4000),
                      g_rand_int_range(random, 1, size), g_rand_int_range(random, 1, size)};
}

static void test_find_equals_a_scan(void)
{
    enum {
        COUNT = 800
    };
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    g_autoptr(chf_grid) grid = chf_grid_new((chf_area){1000, 1000, 4, 4}, 32, 32);
    g_autofree chf_spec *specs = g_new(chf_spec, COUNT);
    specs[0] = chf_spec_make(CHF_PLAYER, (chf_rect){32000, 32000, 8, 8});
    for (int i = 1; i < COUNT; i++) {
        specs[i] = chf_spec_make(CHF_BLOCK, random_rect(random));
        specs[i].move_x = g_rand_int_range(random, -900, 900);
    }
    chf_world *world = chf_world_new(grid, specs, COUNT);
    for (int tick = 0; tick < 400; tick++) {
        chf_world_tick(world, &(chf_input){0}, NULL);
        const chf_rect area = random_rect(random);
        int32_t found[COUNT], times[COUNT] = {0};
        for (int32_t i = chf_world_find(world, area, found, COUNT); i > 0; i--)
            times[found[i - 1]]++;
        for (int32_t i = 0; i < COUNT; i++) {
            const chf_rect box = chf_world_body(world, i).mover.box;
            g_assert_cmpint(times[i], ==,
                            MAX(box.x, area.x) < MIN(box.x + box.width, area.x + area.width) &&
                                MAX(box.y, area.y) < MIN(box.y + box.height, area.y + area.height));
        }
    }
    chf_world_free(world);
}

/* CPU seconds to make a world of copies of `spec`, and play a second of it. */
static double time_heap(chf_spec spec, int32_t count)
{
    g_autoptr(chf_grid) grid = chf_grid_new((chf_area){0, 0, 200, 200}, 32, 32);
    g_autofree chf_spec *specs = g_new(chf_spec, (size_t)count);
    specs[0] = chf_spec_make(CHF_PLAYER, spec.box);
    for (int32_t i = 1; i < count; i++)
        specs[i] = spec;

    const clock_t start = clock();
    chf_world *world = chf_world_new(grid, specs, count);
    for (int tick = 0; tick < CHF_TICKS_PER_SECOND; tick++)
        chf_world_tick(world, &(chf_input){.dx = tick / 8 % 2 ? -1 : 1}, NULL);
    chf_world_free(world);
    return (double)(clock() - start) / CLOCKS_PER_SEC;
}

/* Sixteen times the bodies would take 256 times as long if each were tested against each. */
static void test_heaps_are_not_tested_pair_by_pair(void)
{
    static const chf_pixel beat[] = {{3012, 3012}, {3400, 3012}};
    const chf_rect spot = {3000, 3000, 24, 24};
    chf_spec platform = chf_spec_make(CHF_BLOCK, spot);
    chf_spec guard = chf_spec_make(CHF_EVENT, spot), patrol = guard;
    platform.move_x = 200;
    guard.trigger = CHF_TRIGGER_SIGHT;
    patrol.route = beat;
    patrol.route_length = 2;

    const chf_spec heaps[] = {platform, guard, patrol, chf_spec_make(CHF_FOLLOWER, spot)};
    for (size_t i = 0; i < G_N_ELEMENTS(heaps); i++)
        g_assert_cmpfloat(time_heap(heaps[i], 4000), <, 100 * time_heap(heaps[i], 250));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/world/needs-one-player-first", test_needs_one_player_first);
    g_test_add_func("/world/wild-numbers-are-clamped", test_wild_numbers_are_clamped);
    g_test_add_func("/world/copies-go-the-same-way", test_copies_go_the_same_way);
    g_test_add_func("/world/resumes-after-an-edit-elsewhere", test_resumes_after_an_edit_elsewhere);
    g_test_add_func("/world/painting-moves-walkers-but-not-signs",
                    test_painting_moves_walkers_but_not_signs);
    g_test_add_func("/world/find-equals-a-scan", test_find_equals_a_scan);
    g_test_add_func("/world/heaps-are-not-tested-pair-by-pair",
                    test_heaps_are_not_tested_pair_by_pair);
    return g_test_run();
}
