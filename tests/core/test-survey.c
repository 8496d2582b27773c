/* Reach with heights. Whatever is called reachable is played again in a fresh world, and random
 * play must never get to what is called unreachable. */
#include "core/tangle.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(chf_world, chf_world_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(chf_survey, chf_survey_free)

#define MOST_BODIES 24

typedef struct {
    chf_grid *grid;
    chf_spec specs[MOST_BODIES];
    chf_pixel routes[MOST_BODIES][2];
    int32_t count;
} Level;

static void clear_level(Level *level)
{
    chf_grid_free(level->grid);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Level, clear_level)

static chf_spec *add(Level *level, chf_kind kind, chf_rect box)
{
    level->specs[level->count] = chf_spec_make(kind, box);
    return &level->specs[level->count++];
}

static chf_spec *add_block(Level *level, chf_rect box, double height)
{
    chf_spec *block = add(level, CHF_BLOCK, box);
    block->z_height = height;
    return block;
}

static Level level_on(chf_grid *grid)
{
    Level level = {.grid = grid};
    add(&level, CHF_PLAYER, (chf_rect){4, 36, 24, 24});
    return level;
}

/* 960 by 96 px, with the player at its left end. */
static Level hall(void)
{
    return level_on(chf_grid_new((chf_area){0, 0, 30, 3}, 32, 32));
}

static const chf_target far_end = {CHF_NOBODY, {930, 40, 8, 8}};

static bool is_done(const chf_world *world, chf_target target)
{
    const chf_rect a = chf_world_body(world, 0).mover.box, b = target.area;
    for (int32_t i = 0; i < chf_world_started_count(world); i++)
        if (chf_world_started(world, i) == target.event)
            return true;
    return target.event == CHF_NOBODY && a.x < b.x + b.width && b.x < a.x + a.width &&
           a.y < b.y + b.height && b.y < a.y + a.height;
}

static void replay(const Level *level, const chf_survey *survey, size_t index, chf_target target)
{
    const size_t count = chf_survey_strides(survey, index, NULL, 0);
    g_autofree chf_stride *strides = g_new(chf_stride, count);
    chf_survey_strides(survey, index, strides, count);
    g_autoptr(chf_world) world = chf_world_new(level->grid, level->specs, level->count);
    for (size_t i = 0; i < count; i++) {
        chf_input input = strides[i].input;
        for (int64_t tick = 0; tick < strides[i].ticks; tick++, input.jump = input.action = false)
            chf_world_tick(world, &input, NULL);
    }
    g_assert_true(is_done(world, target));
}

static chf_survey *survey_of(const Level *level, const chf_target *targets, size_t count)
{
    g_autoptr(chf_world) world = chf_world_new(level->grid, level->specs, level->count);
    chf_survey *survey = chf_survey_new(
        world, &(chf_survey_options){.targets = targets, .target_count = count, .find_pits = true});
    for (size_t i = 0; i < count; i++)
        if (chf_survey_verdict(survey, i) == CHF_REACHABLE)
            replay(level, survey, i, targets[i]);
    return survey;
}

static chf_verdict verdict_on(const Level *level, chf_target target)
{
    g_autoptr(chf_survey) survey = survey_of(level, &target, 1);
    return chf_survey_verdict(survey, 0);
}

#define assert_verdict(level, target, expected)                                                    \
    g_assert_cmpint(verdict_on(level, target), ==, expected)

static chf_target last_event(const Level *level)
{
    return (chf_target){level->count - 1, {0}};
}

/* The jump peaks at 39 px, and a step adds 4. */
static void test_jump_height(void)
{
    g_auto(Level) level = hall();
    chf_spec *fence = add_block(&level, (chf_rect){300, 0, 40, 96}, 43);
    assert_verdict(&level, far_end, CHF_REACHABLE);
    fence->z_height = 43.5;
    assert_verdict(&level, far_end, CHF_UNREACHABLE);
    fence->z = 16;
    assert_verdict(&level, far_end, CHF_REACHABLE);
    add_block(&level, fence->box, 16);
    assert_verdict(&level, far_end, CHF_UNREACHABLE);
}

static void test_stairs(void)
{
    g_auto(Level) level = hall();
    level.specs[0].jump = 0;
    for (int i = 1; i <= 10; i++)
        add_block(&level, (chf_rect){100 + 30 * i, 0, 30, 96}, 4 * i);
    assert_verdict(&level, far_end, CHF_REACHABLE);
    level.specs[5].z_height++;
    assert_verdict(&level, far_end, CHF_UNREACHABLE);
}

/* Stairs on the far side of a wall do not help. */
static void test_stairs_behind(void)
{
    g_auto(Level) level = hall();
    add_block(&level, (chf_rect){300, 0, 40, 96}, 70);
    chf_spec *stair = add_block(&level, (chf_rect){340, 0, 40, 96}, 35);
    assert_verdict(&level, far_end, CHF_UNREACHABLE);
    stair->box.x = 260;
    assert_verdict(&level, far_end, CHF_REACHABLE);
}

static void test_jump_length(void)
{
    g_auto(Level) level = hall();
    add_block(&level, (chf_rect){100, 30, 32, 32}, 40);
    chf_spec *wall = add_block(&level, (chf_rect){200, 0, 40, 96}, 70);
    assert_verdict(&level, far_end, CHF_REACHABLE);
    wall->box.x = 230;
    assert_verdict(&level, far_end, CHF_UNREACHABLE);
}

static void test_ramp(void)
{
    g_auto(Level) level = hall();
    level.specs[0].jump = 0;
    add_block(&level, (chf_rect){300, 0, 40, 96}, 100);
    chf_spec *ramp = add_block(&level, (chf_rect){200, 32, 100, 32}, 0);
    ramp->ramp = CHF_RAMP_X;
    ramp->z_height_end = 100;
    assert_verdict(&level, far_end, CHF_REACHABLE);
    ramp->z_height_end = 90;
    assert_verdict(&level, far_end, CHF_UNREACHABLE);
}

static void test_lift_and_ferries(void)
{
    g_auto(Level) level = hall();
    add_block(&level, (chf_rect){800, 0, 40, 96}, 200);
    chf_spec *lift = add_block(&level, (chf_rect){750, 20, 48, 48}, 8);
    lift->move_z = 190;
    assert_verdict(&level, far_end, CHF_REACHABLE);
    lift->box.x = 100;
    assert_verdict(&level, far_end, CHF_UNREACHABLE);

    for (int i = 0; i < 2; i++) {
        chf_spec *ferry = add_block(&level, (chf_rect){160 + 300 * i, 20, 48, 48}, 8);
        ferry->z = 190;
        ferry->move_x = 250;
        ferry->period = 420 + 70 * i;
    }
    assert_verdict(&level, far_end, CHF_REACHABLE);
}

static void test_move_grid(void)
{
    for (int32_t grid = 4; grid <= 32; grid *= 2) {
        g_auto(Level) level =
            level_on(grid_from_text("00500000/00505550/00505000/00005050", 32, 32));
        level.specs[0].move_grid = grid;
        assert_verdict(&level, ((chf_target){CHF_NOBODY, {170, 106, 8, 8}}), CHF_REACHABLE);
    }
}

static void test_exact_fits(void)
{
    static const double speeds[] = {0.05, 0.7, 3, 11.3, 1000};
    for (size_t i = 0; i < G_N_ELEMENTS(speeds); i++) {
        g_auto(Level) level = level_on(grid_from_text("0255550/0325514/5532145/5550055", 32, 32));
        level.specs[0].box = (chf_rect){0, 40, 16, 16};
        level.specs[0].speed = speeds[i];
        const chf_target goal = {CHF_NOBODY, {200, 4, 4, 4}};
        assert_verdict(&level, goal, CHF_REACHABLE);
        level.specs[0].box.width++;
        assert_verdict(&level, goal, CHF_UNREACHABLE);
    }
}

static void test_triggers(void)
{
    for (chf_trigger trigger = CHF_TRIGGER_ACTION; trigger <= CHF_TRIGGER_SIGHT; trigger++) {
        for (int solid = 0; solid <= 1; solid++) {
            g_auto(Level) level = hall();
            chf_spec *event = add(&level, CHF_EVENT, (chf_rect){700, 40, 24, 24});
            event->trigger = trigger;
            event->solid = solid;
            assert_verdict(&level, last_event(&level), CHF_REACHABLE);
            event->z = 45;
            assert_verdict(&level, last_event(&level), CHF_REACHABLE);
            event->z = 60;
            assert_verdict(&level, last_event(&level), CHF_UNREACHABLE);
            event->z = 0;
            event->route = (const chf_pixel[]){{712, 52}, {900, 20}};
            event->route_length = 2;
            assert_verdict(&level, last_event(&level), CHF_REACHABLE);
            chf_grid_fill(level.grid, (chf_area){20, 0, 1, 3}, CHF_SOLID);
            assert_verdict(&level, last_event(&level), CHF_UNREACHABLE);
        }
    }
}

static void test_counter_and_sign(void)
{
    g_auto(Level) level = hall();
    add(&level, CHF_COUNTER, (chf_rect){300, 0, 64, 96});
    chf_spec *clerk = add(&level, CHF_EVENT, (chf_rect){370, 70, 24, 24});
    assert_verdict(&level, far_end, CHF_UNREACHABLE);
    assert_verdict(&level, last_event(&level), CHF_REACHABLE);
    clerk->box.x = 400;
    assert_verdict(&level, last_event(&level), CHF_UNREACHABLE);

    chf_grid_set(level.grid, 5, 0, CHF_SOLID);
    clerk->box = (chf_rect){160, 0, 32, 32};
    assert_verdict(&level, last_event(&level), CHF_REACHABLE);
    clerk->box = (chf_rect){161, 1, 30, 30};
    assert_verdict(&level, last_event(&level), CHF_UNREACHABLE);

    /* A sign on the far face of a wall. */
    clerk->box = (chf_rect){168, 4, 24, 24};
    assert_verdict(&level, last_event(&level), CHF_REACHABLE);
    chf_grid_fill(level.grid, (chf_area){5, 0, 1, 3}, CHF_SOLID);
    assert_verdict(&level, last_event(&level), CHF_UNREACHABLE);
}

/* Its centre is beyond the wall, and a platform comes near it. */
static void test_event_through_a_wall(void)
{
    g_auto(Level) level = hall();
    chf_grid_fill(level.grid, (chf_area){5, 0, 1, 3}, CHF_SOLID);
    add_block(&level, (chf_rect){230, 30, 32, 32}, 2)->move_x = 40;
    add(&level, CHF_EVENT, (chf_rect){150, 40, 100, 20});
    assert_verdict(&level, last_event(&level), CHF_REACHABLE);
}

static void test_patrol_in_the_way(void)
{
    g_auto(Level) level = hall();
    chf_grid_fill(level.grid, (chf_area){2, 0, 26, 1}, CHF_SOLID);
    chf_grid_fill(level.grid, (chf_area){2, 2, 26, 1}, CHF_SOLID);
    chf_spec *patrol = add(&level, CHF_EVENT, (chf_rect){400, 36, 24, 24});
    patrol->solid = true;
    patrol->route = (const chf_pixel[]){{412, 48}, {200, 48}};
    patrol->route_length = 2;
    assert_verdict(&level, far_end, CHF_REACHABLE);
}

static void test_small_vehicle(void)
{
    g_auto(Level) level = hall();
    add(&level, CHF_COUNTER, (chf_rect){300, 0, 64, 80});
    assert_verdict(&level, far_end, CHF_UNREACHABLE);
    add(&level, CHF_VEHICLE, (chf_rect){100, 40, 12, 12});
    assert_verdict(&level, far_end, CHF_REACHABLE);
    add(&level, CHF_EVENT, (chf_rect){800, 30, 24, 24});
    assert_verdict(&level, last_event(&level), CHF_REACHABLE);
}

/* The action key reaches a vehicle across a counter, as it does an event. */
static void test_vehicle_behind_a_counter(void)
{
    g_auto(Level) level = hall();
    add(&level, CHF_COUNTER, (chf_rect){300, 0, 64, 96});
    chf_spec *vehicle = add(&level, CHF_VEHICLE, (chf_rect){370, 36, 24, 24});
    assert_verdict(&level, far_end, CHF_REACHABLE);
    vehicle->box.x = 400;
    assert_verdict(&level, far_end, CHF_UNREACHABLE);
}

/* The second block can be got onto only by a jump from the first. */
static void test_fast_vehicle_jumps_farther(void)
{
    g_auto(Level) level = hall();
    add_block(&level, (chf_rect){200, 0, 60, 96}, 35);
    add_block(&level, (chf_rect){420, 0, 60, 96}, 60);
    assert_verdict(&level, far_end, CHF_UNREACHABLE);
    add(&level, CHF_VEHICLE, (chf_rect){100, 36, 24, 24})->speed = 10;
    assert_verdict(&level, far_end, CHF_REACHABLE);
}

static size_t count_pits(const Level *level, const chf_target *goal)
{
    g_autoptr(chf_survey) survey = survey_of(level, goal, goal != NULL);
    size_t count;
    const chf_rect *pits = chf_survey_pits(survey, &count);
    g_assert_true(count == 0 || pits[0].x >= 340);
    return count;
}

static void test_pits(void)
{
    g_auto(Level) level = hall();
    add_block(&level, (chf_rect){260, 0, 40, 96}, 35);
    add_block(&level, (chf_rect){300, 0, 40, 96}, 70);
    g_assert_cmpuint(count_pits(&level, NULL), ==, 1);
    g_assert_cmpuint(count_pits(&level, &far_end), ==, 0);
    chf_spec *bottom = add_block(&level, (chf_rect){340, 0, 620, 96}, 10);
    g_assert_cmpuint(count_pits(&level, NULL), ==, 1);
    bottom->z_height = 30;
    g_assert_cmpuint(count_pits(&level, NULL), ==, 0);
}

static void test_no_effort(void)
{
    g_auto(Level) level = hall();
    g_autoptr(chf_world) world = chf_world_new(level.grid, level.specs, level.count);
    g_autoptr(chf_survey) survey = chf_survey_new(
        world, &(chf_survey_options){.targets = &far_end, .target_count = 1, .effort = 500});
    g_assert_cmpint(chf_survey_verdict(survey, 0), ==, CHF_UNKNOWN);
}

static void add_random_body(Level *level, GRand *random)
{
    chf_rect box = {g_rand_int_range(random, 30, 350), 0, 0, 0};
    box.y = g_rand_int_range(random, 0, 230);
    box.width = g_rand_int_range(random, 16, 110);
    box.height = g_rand_int_range(random, 16, 110);
    const int choice = g_rand_int_range(random, 0, 14);
    chf_spec *spec = add(level,
                         choice < 10   ? CHF_BLOCK
                         : choice < 13 ? CHF_EVENT
                                       : CHF_COUNTER,
                         box);
    spec->z = g_rand_int_range(random, 0, 5) ? 0 : g_rand_int_range(random, 0, 80);
    if (spec->kind == CHF_EVENT) {
        spec->box.width = spec->box.height = 20;
        spec->trigger = (chf_trigger)g_rand_int_range(random, 0, 4);
        spec->solid = g_rand_boolean(random);
        spec->range = 70;
        chf_pixel *route = level->routes[level->count - 1];
        route[0] = route[1] = (chf_pixel){box.x + 10, box.y + 10};
        route[1].x += g_rand_int_range(random, -60, 60);
        spec->route = route;
        spec->route_length = choice == 10 ? 2 : 0;
        return;
    }
    spec->z_height = g_rand_int_range(random, 1, 120);
    spec->ramp = choice == 0 ? CHF_RAMP_X : choice == 1 ? CHF_RAMP_Y : CHF_FLAT;
    spec->z_height_end = g_rand_int_range(random, 0, 100);
    spec->move_x = choice == 2 ? g_rand_int_range(random, -90, 90) : 0;
    spec->move_z = choice == 3 ? g_rand_int_range(random, 0, 70) : 0;
    spec->period = 120;
}

/* Returns how many undecided targets it got to. */
static int play_at_random(const Level *level, const chf_survey *survey, const chf_target *targets,
                          size_t count, GRand *random)
{
    g_autoptr(chf_world) world = chf_world_new(level->grid, level->specs, level->count);
    bool done[2 * MOST_BODIES] = {false};
    chf_input input = {0};
    int missed = 0;
    for (int tick = 0; tick < 6000; tick++) {
        if (tick % 20 == 0) {
            input.dx = g_rand_int_range(random, -1, 2);
            input.dy = g_rand_int_range(random, -1, 2);
        }
        input.jump = g_rand_int_range(random, 0, 6) == 0;
        input.action = tick % 3 == 0;
        chf_world_tick(world, &input, NULL);
        for (size_t i = 0; i < count; i++) {
            if (chf_survey_verdict(survey, i) == CHF_REACHABLE || done[i] ||
                !is_done(world, targets[i]))
                continue;
            g_assert_cmpint(chf_survey_verdict(survey, i), ==, CHF_UNKNOWN);
            done[i] = true;
            missed++;
        }
    }
    return missed;
}

static void test_random_levels(void)
{
    int verdicts[3] = {0}, missed = 0;
    for (guint seed = 0; seed < (g_test_slow() ? 1500 : 80); seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_auto(Level) level = level_on(tangled_grid(random, (chf_area){0, 0, 12, 8}, 32, 32, 0.06));
        chf_target targets[2 * MOST_BODIES];
        size_t count = 0;
        if (seed % 2) {
            level.specs[0].speed = g_rand_double_range(random, 1, 9);
            level.specs[0].jump = g_rand_double_range(random, 3, 8);
            level.specs[0].z_step = g_rand_int_range(random, 0, 12);
        }
        if (seed % 5 == 0)
            add(&level, CHF_VEHICLE, (chf_rect){10, 70, 29, 14})->speed = 6;
        if (seed % 4 == 1) {
            const int32_t x = g_rand_int_range(random, 0, 330),
                          y = g_rand_int_range(random, 0, 200);
            const int32_t side = g_rand_int_range(random, 8, 50);
            add(&level, CHF_VEHICLE, (chf_rect){x, y, side, side});
        }
        while (level.count < 14) {
            add_random_body(&level, random);
            const chf_rect box = level.specs[level.count - 1].box;
            targets[count++] = level.specs[level.count - 1].kind == CHF_EVENT
                                   ? last_event(&level)
                                   : (chf_target){CHF_NOBODY, {box.x + 8, box.y + 8, 4, 4}};
        }
        g_autoptr(chf_survey) survey = survey_of(&level, targets, count);
        for (size_t i = 0; i < count; i++)
            verdicts[chf_survey_verdict(survey, i)]++;
        missed += play_at_random(&level, survey, targets, count, random);
    }
    g_test_message("%d reachable, %d unreachable, %d unknown, of which random play got to %d",
                   verdicts[CHF_REACHABLE], verdicts[CHF_UNREACHABLE], verdicts[CHF_UNKNOWN],
                   missed);
    g_assert_cmpint(verdicts[CHF_UNKNOWN] * 4, <,
                    verdicts[CHF_REACHABLE] + verdicts[CHF_UNREACHABLE]);
    g_assert_cmpint(missed * 20, <, verdicts[CHF_REACHABLE]);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/survey/jump-height", test_jump_height);
    g_test_add_func("/survey/stairs", test_stairs);
    g_test_add_func("/survey/stairs-behind", test_stairs_behind);
    g_test_add_func("/survey/jump-length", test_jump_length);
    g_test_add_func("/survey/ramp", test_ramp);
    g_test_add_func("/survey/lift-and-ferries", test_lift_and_ferries);
    g_test_add_func("/survey/move-grid", test_move_grid);
    g_test_add_func("/survey/exact-fits", test_exact_fits);
    g_test_add_func("/survey/triggers", test_triggers);
    g_test_add_func("/survey/counter-and-sign", test_counter_and_sign);
    g_test_add_func("/survey/event-through-a-wall", test_event_through_a_wall);
    g_test_add_func("/survey/patrol-in-the-way", test_patrol_in_the_way);
    g_test_add_func("/survey/small-vehicle", test_small_vehicle);
    g_test_add_func("/survey/vehicle-behind-a-counter", test_vehicle_behind_a_counter);
    g_test_add_func("/survey/fast-vehicle-jumps-farther", test_fast_vehicle_jumps_farther);
    g_test_add_func("/survey/pits", test_pits);
    g_test_add_func("/survey/no-effort", test_no_effort);
    g_test_add_func("/survey/random-levels", test_random_levels);
    return g_test_run();
}
