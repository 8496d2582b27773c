#include "bench/reach-rows.h"

#include "bench/bench.h"

#include <chamfer/chamfer.h>
#include <glib.h>

#define CELL 32
#define HITBOX 24
#define EYES 400

/* Past this, four times the area has cost more than caches and noise explain. */
#define MOST_GROWTH 5.0

static chf_grid *generated(chf_level_kind kind, int32_t side)
{
    chf_grid *grid = chf_grid_new((chf_area){0, 0, side, side}, CELL, CELL);
    chf_generate(grid, kind, 1);
    return grid;
}

static chf_grid *slope_checkerboard(int32_t side)
{
    chf_grid *grid = chf_grid_new((chf_area){0, 0, side, side}, CELL, CELL);
    for (int32_t y = 0; y < side; y++)
        for (int32_t x = y % 2; x < side; x += 2)
            chf_grid_set(grid, x, y, (chf_cell)(CHF_TOP_LEFT + (x / 2 + y) % 4));
    return grid;
}

static chf_reach *reach_on(const chf_grid *grid)
{
    return chf_reach_new(grid, &(chf_reach_options){.width = HITBOX, .height = HITBOX});
}

static void find_reach(void *grid)
{
    chf_reach_free(reach_on(grid));
}

/* Frees `grid`. */
static double time_reach(chf_grid *grid)
{
    const double time = bench_best_of(3, find_reach, grid);
    chf_grid_free(grid);
    return time;
}

static void find_gaps(void *reach)
{
    chf_gaps gaps;
    chf_reach_gaps(reach, HITBOX / 2, (chf_stop){0}, &gaps);
    chf_gaps_clear(&gaps);
}

static chf_rect place_near(const chf_grid *grid, int32_t x, int32_t y)
{
    chf_pixel place = {0, 0};
    chf_nearest_free_place(grid, (chf_rect){x, y, HITBOX, HITBOX}, NULL, &place);
    return (chf_rect){place.x, place.y, HITBOX, HITBOX};
}

static void survey_far_corner(void *grid)
{
    const chf_rect extent = chf_grid_extent(grid);
    const chf_spec player = chf_spec_make(CHF_PLAYER, place_near(grid, 0, 0));
    const chf_target goal = {CHF_NOBODY, place_near(grid, extent.width, extent.height)};
    chf_world *world = chf_world_new(grid, &player, 1);
    chf_survey *survey =
        chf_survey_new(world, &(chf_survey_options){.targets = &goal, .target_count = 1});
    if (chf_survey_verdict(survey, 0) != CHF_REACHABLE)
        bench_fail("a goal in the far corner", "it was not reached");
    chf_survey_free(survey);
    chf_world_free(world);
}

static void bench_reach(void)
{
    bench_section("Reach, for the whole map");
    const double cave = time_reach(generated(CHF_LEVEL_CAVES, 1000));
    bench_limit("1000x1000 cave", BENCH_SECONDS, cave, 0.250);
    bench_limit("2000x2000 cave, as a multiple of that", BENCH_NUMBER,
                time_reach(generated(CHF_LEVEL_CAVES, 2000)) / cave, MOST_GROWTH);
    bench_note("1000x1000 rooms", BENCH_SECONDS, time_reach(generated(CHF_LEVEL_ROOMS, 1000)));
    bench_note("1000x1000 field", BENCH_SECONDS, time_reach(generated(CHF_LEVEL_FIELD, 1000)));
    bench_note("1000x1000 checkerboard of slopes", BENCH_SECONDS,
               time_reach(slope_checkerboard(1000)));

    chf_grid *grid = generated(CHF_LEVEL_CAVES, 1000);
    chf_reach *reach = reach_on(grid);
    bench_note("narrow gaps in the cave", BENCH_SECONDS, bench_best_of(3, find_gaps, reach));
    bench_note("reach, and a played route across it", BENCH_SECONDS,
               bench_best_of(3, survey_far_corner, grid));
    chf_reach_free(reach);
    chf_grid_free(grid);
}

typedef struct {
    const chf_grid *grid;
    chf_point eye;
    chf_fixed range;
} Look;

static void look(void *data)
{
    static chf_view_corner corners[1 << 15];
    const Look *at = data;
    chf_field_of_view(at->grid, at->eye, at->range, corners, G_N_ELEMENTS(corners));
}

/* The time of the slowest view but for one in a hundred. */
static double time_views(const chf_grid *grid, int32_t cells)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    const chf_box map = chf_box_of_rect(chf_grid_extent(grid));
    double times[EYES];
    for (int i = 0; i < EYES;) {
        Look at = {grid, {g_rand_int_range(random, 0, map.width), 0}, cells * CELL * CHF_PX};
        at.eye.y = g_rand_int_range(random, 0, map.height);
        if (!chf_point_hits(grid, at.eye, NULL))
            times[i++] = bench_best_of(3, look, &at);
    }
    return bench_percentile(times, EYES, 99);
}

static void bench_sight(void)
{
    bench_section("Field of view on 1000x1000, 99th percentile");
    chf_grid *cave = generated(CHF_LEVEL_CAVES, 1000);
    chf_grid *field = generated(CHF_LEVEL_FIELD, 1000);
    bench_limit("cave, 40 cells", BENCH_SECONDS, time_views(cave, 40), 0.0002);
    const double near = time_views(field, 40);
    bench_limit("field, 40 cells", BENCH_SECONDS, near, 0.0002);
    bench_limit("field, 80 cells, as a multiple of that", BENCH_NUMBER,
                time_views(field, 80) / near, 4);
    chf_grid_free(cave);
    chf_grid_free(field);
}

void bench_sight_and_reach(void)
{
    bench_reach();
    bench_sight();
}
