/* Ticks of the simulation, and the calls that they are made of. */
#include "bench/bench.h"
#include "bench/reach-rows.h"

#include <chamfer/chamfer.h>
#include <glib.h>

enum {
    SIDE = 1000,
    CELL = 32,
    TICKS = 120,
    ROUTE_LENGTH = 4,
};

static chf_grid *generated(chf_level_kind kind)
{
    chf_grid *grid = chf_grid_new((chf_area){0, 0, SIDE, SIDE}, CELL, CELL);
    if (!grid || !chf_generate(grid, kind, 1))
        g_error("There is not enough memory");
    return grid;
}

static chf_grid *slopes_everywhere(void)
{
    chf_grid *grid = chf_grid_new((chf_area){0, 0, SIDE, SIDE}, CELL, CELL);
    for (int32_t row = 0; row < SIDE; row += 2)
        for (int32_t column = 0; column < SIDE; column += 2)
            chf_grid_set(grid, column, row, (chf_cell)(CHF_TOP_LEFT + (column / 2 + row) % 4));
    return grid;
}

/* The centre of an empty cell in `area`. */
static chf_pixel free_point(GRand *random, const chf_grid *grid, chf_area area)
{
    for (;;) {
        const int32_t column = area.column + g_rand_int_range(random, 0, area.columns);
        const int32_t row = area.row + g_rand_int_range(random, 0, area.rows);
        if (chf_grid_get(grid, column, row) == CHF_EMPTY)
            return (chf_pixel){column * CELL + CELL / 2, row * CELL + CELL / 2};
    }
}

static chf_rect hitbox_at(chf_pixel centre)
{
    return (chf_rect){centre.x - 12, centre.y - 12, 24, 24};
}

typedef struct {
    int32_t patrols, blocks, zones;
    int32_t side; /* of the square of cells that they are in */
} Crowd;

/* Solid patrols at the player's speed, a tenth of them guards, whose routes take no care of walls.
 */
static chf_world *populate(const chf_grid *grid, Crowd crowd)
{
    const int32_t count = 1 + crowd.patrols + crowd.blocks + crowd.zones;
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autofree chf_spec *specs = g_new(chf_spec, (size_t)count);
    g_autofree chf_pixel *routes = g_new(chf_pixel, (size_t)count * ROUTE_LENGTH);
    for (int32_t i = 0; i < count; i++) {
        chf_pixel *route = &routes[i * ROUTE_LENGTH];
        route[0] = free_point(random, grid, (chf_area){0, 0, crowd.side, crowd.side});
        const chf_area near = chf_area_grow((chf_area){route->x / CELL, route->y / CELL, 1, 1}, 5);
        for (int n = 1; n < ROUTE_LENGTH; n++)
            route[n] = free_point(random, grid, near);

        chf_spec *spec = &specs[i];
        *spec = chf_spec_make(i == 0 ? CHF_PLAYER : CHF_EVENT, hitbox_at(route[0]));
        if (i > crowd.patrols + crowd.blocks) {
            spec->trigger = CHF_TRIGGER_PLAYER_TOUCH;
        } else if (i > crowd.patrols) {
            *spec = chf_spec_make(CHF_BLOCK, (chf_rect){route->x, route->y, 64, 64});
            spec->z_height = i % 2 ? 4 : 16;
            spec->move_x = 128;
        } else if (i > 0) {
            spec->solid = true;
            spec->speed = CHF_DEFAULT_SPEED;
            spec->trigger = i % 10 ? CHF_TRIGGER_EVENT_TOUCH : CHF_TRIGGER_SIGHT;
            spec->route = route;
            spec->route_length = ROUTE_LENGTH;
        }
    }
    return chf_world_new(grid, specs, count);
}

static void run_ticks(void *world)
{
    for (int tick = 0; tick < TICKS; tick++)
        chf_world_tick(world, &(chf_input){.dx = tick < TICKS / 2 ? 1 : -1, .dy = 0.3}, NULL);
}

static double time_a_tick(const chf_grid *grid, Crowd crowd)
{
    chf_world *world = populate(grid, crowd);
    run_ticks(world);
    const double seconds = bench_best_of(3, run_ticks, world) / TICKS;
    chf_world_free(world);
    return seconds;
}

typedef struct {
    const chf_grid *grid;
    chf_mover movers[1000];
    int hits;
} Walkers;

static void run_moves(void *data)
{
    Walkers *walkers = data;
    for (int tick = 0; tick < TICKS; tick++)
        for (int i = 0; i < (int)G_N_ELEMENTS(walkers->movers); i++)
            chf_move(walkers->grid, &walkers->movers[i], (i + tick / 40) % 3 - 1,
                     (i / 3 + tick / 30) % 3 - 1, NULL);
}

static void run_boxes(void *data)
{
    Walkers *walkers = data;
    for (int tick = 0; tick < TICKS; tick++) {
        for (size_t i = 0; i < G_N_ELEMENTS(walkers->movers); i++) {
            chf_box box = chf_box_of_rect(walkers->movers[i].box);
            box.x += tick * 100;
            walkers->hits += chf_box_hits(walkers->grid, box, NULL);
        }
    }
}

static void run_sweeps(void *data)
{
    Walkers *walkers = data;
    chf_hit hit;
    for (int tick = 0; tick < TICKS; tick++)
        for (size_t i = 0; i < G_N_ELEMENTS(walkers->movers); i++)
            walkers->hits +=
                chf_sweep_hits(walkers->grid, chf_box_of_rect(walkers->movers[i].box),
                               (chf_point){64 * CHF_PX, (tick - 60) * CHF_PX}, &hit, NULL);
}

static void time_calls(const char *title, const chf_grid *grid)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    g_autofree Walkers *walkers = g_new0(Walkers, 1);
    const size_t count = G_N_ELEMENTS(walkers->movers);
    const double calls = (double)count * TICKS;
    walkers->grid = grid;
    for (size_t i = 0; i < count; i++)
        walkers->movers[i] = chf_mover_make(
            hitbox_at(free_point(random, grid, chf_grid_bounds(grid))), CHF_DEFAULT_SPEED);
    bench_section(title);
    bench_note("box", BENCH_SECONDS, bench_best_of(3, run_boxes, walkers) / calls);
    bench_note("sweep of two cells", BENCH_SECONDS, bench_best_of(3, run_sweeps, walkers) / calls);
    bench_note("move", BENCH_SECONDS, bench_best_of(3, run_moves, walkers) / calls);
}

int main(void)
{
    chf_grid *caves = generated(CHF_LEVEL_CAVES), *field = generated(CHF_LEVEL_FIELD);
    chf_grid *slopes = slopes_everywhere();

    bench_section("A tick of moving characters, 1000×1000 cells");
    const double few = time_a_tick(caves, (Crowd){1000, .side = SIDE});
    const double many = time_a_tick(caves, (Crowd){10000, .side = SIDE});
    bench_note("1,000 in caves", BENCH_SECONDS, few);
    bench_limit("10,000 in caves", BENCH_SECONDS, many, 4e-3);
    bench_limit("cost of each, 10,000 over 1,000", BENCH_NUMBER, many / 10 / few, 1.5);
    bench_limit("10,000 in a field", BENCH_SECONDS,
                time_a_tick(field, (Crowd){10000, .side = SIDE}), 4e-3);
    bench_note("10,000 among slopes", BENCH_SECONDS,
               time_a_tick(slopes, (Crowd){10000, .side = SIDE}));
    bench_note("10,000 crowded into 200×200", BENCH_SECONDS,
               time_a_tick(field, (Crowd){10000, .side = 200}));
    bench_note("10,000, with 10,000 platforms", BENCH_SECONDS,
               time_a_tick(caves, (Crowd){10000, 10000, .side = SIDE}));
    bench_note("the player and 50,000 zones", BENCH_SECONDS,
               time_a_tick(caves, (Crowd){.zones = 50000, .side = SIDE}));

    time_calls("One call for a 24 px hitbox, in caves", caves);
    time_calls("The same among slopes", slopes);
    chf_grid_free(caves);
    chf_grid_free(field);
    chf_grid_free(slopes);

    bench_sight_and_reach();
    return bench_finish();
}
