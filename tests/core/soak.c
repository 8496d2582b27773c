#include "soak.h"

#include <chamfer/world.h>
#include <stdio.h>

enum {
    SCENE_TICKS = 2000,
    MOST_BODIES = 20,
    ROUTE_LENGTH = 3,
};

/* One number a call: C leaves the order of calls within an expression to the compiler. */
static int32_t roll(uint64_t *dice, int32_t low, int32_t high)
{
    *dice = *dice * 6364136223846793005U + 1442695040888963407U;
    return low + (int32_t)((*dice >> 33) % (uint64_t)(high - low + 1));
}

static void mix(Soak *soak, int64_t value)
{
    soak->hash = (soak->hash ^ (uint64_t)value) * 1099511628211U;
}

/* Without the library's queries: the part of the box in a cell is in the wall if the corner of it
 * that is deepest in that direction is. */
static bool is_in_wall(const chf_grid *grid, chf_rect box)
{
    const int32_t w = chf_grid_cell_width(grid), h = chf_grid_cell_height(grid);
    for (int32_t row = chf_floor_div(box.y, h); row * h < box.y + box.height; row++) {
        for (int32_t column = chf_floor_div(box.x, w); column * w < box.x + box.width; column++) {
            const chf_cell cell = chf_grid_get(grid, column, row);
            const int32_t left = box.x - column * w, right = w - left - box.width;
            const int32_t top = box.y - row * h, bottom = h - top - box.height;
            const int32_t x = cell == CHF_TOP_LEFT || cell == CHF_BOTTOM_LEFT ? left : right;
            const int32_t y = cell == CHF_TOP_LEFT || cell == CHF_TOP_RIGHT ? top : bottom;
            if (cell == CHF_SOLID ||
                (cell != CHF_EMPTY && (x > 0 ? x : 0) * h + (y > 0 ? y : 0) * w < w * h))
                return true;
        }
    }
    return false;
}

static chf_grid *random_walls(uint64_t *dice, int32_t side, int32_t least_cell, int32_t percent)
{
    const int32_t width = roll(dice, least_cell, 40);
    const int32_t height = roll(dice, 0, 1) ? width : roll(dice, least_cell, 40);
    chf_grid *grid = chf_grid_new((chf_area){-4, -4, side, side}, width, height);
    for (int32_t i = 0; i < side * side; i++)
        if (roll(dice, 0, 99) < percent)
            chf_grid_set(grid, i % side - 4, i / side - 4, (chf_cell)roll(dice, 1, 5));
    chf_grid_fill(grid, (chf_area){-1, -1, 4, 4}, CHF_EMPTY);
    return grid;
}

static void steer(uint64_t *dice, chf_input *input)
{
    if (roll(dice, 0, 19) == 0) {
        const int32_t notches = roll(dice, 0, 2) ? 1 : 100;
        input->dx = roll(dice, -notches, notches) / (double)notches;
        input->dy = roll(dice, -notches, notches) / (double)notches;
    }
    input->jump = roll(dice, 0, 39) == 0;
    input->action = roll(dice, 0, 39) == 0;
}

static void note_fault(Soak *soak, int32_t body, int32_t other)
{
    if (soak->faults++ == 0)
        fprintf(stderr, "tick %lld: body %d is inside %d (-1 is a wall)\n", (long long)soak->ticks,
                body, other);
}

Soak soak_walls(void)
{
    Soak soak = {0};
    uint64_t dice = 1;
    for (int scene = 0; scene < 500; scene++) {
        chf_grid *grid = random_walls(&dice, 24, 3, roll(&dice, 5, 30));
        chf_mover mover = chf_mover_make((chf_rect){0, 0, 1, 1}, 0);
        mover.box.width = roll(&dice, 1, 2 * chf_grid_cell_width(grid));
        mover.box.height = roll(&dice, 1, 2 * chf_grid_cell_height(grid));
        mover.speed = roll(&dice, 5, scene % 25 ? 900 : 100000) / 100.0;
        mover.move_grid = scene % 5 ? 0 : 4 << roll(&dice, 0, 3);
        chf_input input = {0};
        for (int tick = 0; tick < SCENE_TICKS; tick++, soak.ticks++) {
            steer(&dice, &input);
            chf_move(grid, &mover, input.dx, input.dy, NULL);
            if (is_in_wall(grid, mover.box))
                note_fault(&soak, 0, -1);
            soak.contacts += mover.normal.x != 0 || mover.normal.y != 0;
            mix(&soak, mover.box.x);
            mix(&soak, mover.box.y);
        }
        chf_grid_free(grid);
    }
    return soak;
}

static chf_rect random_box(uint64_t *dice, int32_t least, int32_t most)
{
    chf_rect box;
    box.x = roll(dice, -70, 130);
    box.y = roll(dice, -70, 130);
    box.width = roll(dice, least, most);
    box.height = roll(dice, least, most);
    return box;
}

static chf_spec random_block(uint64_t *dice)
{
    chf_spec block = chf_spec_make(CHF_BLOCK, random_box(dice, 4, 80));
    block.z = roll(dice, 0, 2) ? 0 : roll(dice, -10, 50);
    block.z_height = roll(dice, 0, 300) / 10.0;
    block.ramp = roll(dice, 0, 1) ? CHF_FLAT : (chf_ramp)roll(dice, CHF_RAMP_X, CHF_RAMP_Y);
    block.z_height_end = roll(dice, 0, 48);
    block.move_x = roll(dice, 0, 2) ? 0 : roll(dice, -150, 150);
    block.move_y = roll(dice, 0, 2) ? 0 : roll(dice, -150, 150);
    block.move_z = roll(dice, 0, 2) ? 0 : roll(dice, -60, 60);
    block.period = roll(dice, 20, 400);
    return block;
}

static chf_spec random_patrol(uint64_t *dice, chf_pixel *route)
{
    chf_spec event = chf_spec_make(CHF_EVENT, random_box(dice, 4, 28));
    event.solid = roll(dice, 0, 4) > 0;
    event.trigger = (chf_trigger)roll(dice, CHF_TRIGGER_ACTION, CHF_TRIGGER_SIGHT);
    event.speed = roll(dice, 5, 300) / 100.0;
    event.z = roll(dice, 0, 5) ? 0 : 20;
    event.route = route;
    event.route_length = ROUTE_LENGTH;
    event.route_loops = roll(dice, 0, 1);
    for (int i = 0; i < ROUTE_LENGTH; i++) {
        const chf_rect at = random_box(dice, 1, 1);
        route[i] = (chf_pixel){at.x, at.y};
    }
    return event;
}

static chf_world *random_world(uint64_t *dice, const chf_grid *grid)
{
    chf_spec specs[MOST_BODIES];
    chf_pixel routes[MOST_BODIES][ROUTE_LENGTH];
    int32_t count = 0;
    specs[count++] = chf_spec_make(CHF_PLAYER, random_box(dice, 4, 30));
    specs[0].speed = roll(dice, 50, 800) / 100.0;
    specs[0].move_grid = roll(dice, 0, 5) ? 0 : 8;
    for (int i = roll(dice, 3, 7); i > 0; i--)
        specs[count++] = random_block(dice);
    for (int i = roll(dice, 1, 4); i > 0; i--, count++)
        specs[count] = random_patrol(dice, routes[count]);
    for (chf_kind kind = CHF_COUNTER; kind <= CHF_VEHICLE; kind++)
        if (roll(dice, 0, 1))
            specs[count++] = chf_spec_make(kind, random_box(dice, 8, 36));
    return chf_world_new(grid, specs, count);
}

/* In floating point, so it allows for a rounding of the heights. */
static bool is_inside(const chf_spec *spec, const chf_body *body, const chf_spec *other_spec,
                      const chf_body *other)
{
    const chf_rect a = body->mover.box, b = other->mover.box;
    if (a.x >= b.x + b.width || b.x >= a.x + a.width || a.y >= b.y + b.height ||
        b.y >= a.y + a.height)
        return false;
    double along = other_spec->ramp == CHF_RAMP_X   ? (a.x + a.width / 2.0 - b.x) / b.width
                   : other_spec->ramp == CHF_RAMP_Y ? (a.y + a.height / 2.0 - b.y) / b.height
                                                    : 0;
    along = along < 0 ? 0 : along > 1 ? 1 : along;
    const double top =
        other->z + other_spec->z_height * (1 - along) + other_spec->z_height_end * along;
    return other_spec->kind == CHF_COUNTER ||
           (body->z < top - 1e-5 && other->z < body->z + spec->z_height - 1e-5);
}

static bool is_scenery(const chf_spec *spec)
{
    return spec->kind == CHF_BLOCK || spec->kind == CHF_COUNTER;
}

static bool is_solid_character(const chf_spec *spec)
{
    return spec->kind == CHF_PLAYER || spec->solid;
}

static void inspect(Soak *soak, const chf_world *world)
{
    const int32_t count = chf_world_count(world);
    const chf_spec *specs[MOST_BODIES];
    chf_body bodies[MOST_BODIES];
    for (int32_t i = 0; i < count; i++) {
        specs[i] = chf_world_spec(world, i);
        bodies[i] = chf_world_body(world, i);
        mix(soak, bodies[i].mover.box.x * 65536 + bodies[i].mover.box.y);
        mix(soak, (int64_t)(bodies[i].z * 1e6));
    }
    for (int32_t i = 0; i < count; i++) {
        if (is_scenery(specs[i]))
            continue;
        if (bodies[i].z < 0 || is_in_wall(chf_world_grid(world), bodies[i].mover.box))
            note_fault(soak, i, -1);
        for (int32_t j = 0; j < count; j++)
            if (j != i &&
                (is_scenery(specs[j]) ||
                 (is_solid_character(specs[i]) && is_solid_character(specs[j]))) &&
                is_inside(specs[i], &bodies[i], specs[j], &bodies[j]))
                note_fault(soak, i, j);
        soak->rides += bodies[i].floor != CHF_NOBODY &&
                       chf_spec_is_platform(chf_world_spec(world, bodies[i].floor));
        soak->contacts += bodies[i].mover.normal.x != 0 || bodies[i].mover.normal.y != 0;
    }
    soak->events += chf_world_started_count(world);
    mix(soak, soak->events);
}

Soak soak_world(int scenes)
{
    Soak soak = {0};
    uint64_t dice = 2;
    for (int scene = 0; scene < scenes; scene++) {
        chf_grid *grid = random_walls(&dice, 10, 22, 8);
        chf_world *world = random_world(&dice, grid);
        chf_input input = {0};
        for (int tick = 0; tick < SCENE_TICKS; tick++, soak.ticks++) {
            const bool on_foot = chf_world_vehicle(world) == CHF_NOBODY;
            steer(&dice, &input);
            chf_world_tick(world, &input, NULL);
            inspect(&soak, world);
            soak.boardings += on_foot && chf_world_vehicle(world) != CHF_NOBODY;
        }
        chf_world_free(world);
        chf_grid_free(grid);
    }
    return soak;
}
