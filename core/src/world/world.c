/* Making, copying and reading worlds. */
#include "world/state.h"

#include <stdlib.h>
#include <string.h>

/* px between a follower and the one before it. */
#define FOLLOWER_SPACING 4

/* The trail has a crumb for each px to the last follower, and these more for jumps and delays. */
#define SPARE_CRUMBS 512
#define MOST_CRUMBS (1 << 18)

chf_spec chf_spec_make(chf_kind kind, chf_rect box)
{
    return (chf_spec){
        .kind = kind,
        .box = box,
        .z_height = 16,
        .speed = kind == CHF_EVENT     ? 1
                 : kind == CHF_VEHICLE ? 2 * CHF_DEFAULT_SPEED
                                       : CHF_DEFAULT_SPEED,
        .z_step = 4,
        .z_gravity = 0.5,
        .jump = 6,
        .period = 300,
        .range = 256,
    };
}

bool chf_spec_is_platform(const chf_spec *spec)
{
    return spec->kind == CHF_BLOCK && (spec->move_x != 0 || spec->move_y != 0 || spec->move_z != 0);
}

/* ---- Memory ---- */

static int32_t route_length_of(const chf_spec *spec)
{
    return spec->kind == CHF_EVENT && spec->route && spec->route_length > 0 ? spec->route_length
                                                                            : 0;
}

static bool copy_specs(chf_world *world, const chf_spec *specs)
{
    size_t points = 1;
    for (int32_t i = 0; i < world->count; i++)
        points += (size_t)route_length_of(&specs[i]);
    world->specs = malloc((size_t)world->count * sizeof *specs);
    world->routes = malloc(points * sizeof *world->routes);
    if (!world->specs || !world->routes)
        return false;

    chf_pixel *point = world->routes;
    for (int32_t i = 0; i < world->count; i++) {
        chf_spec *spec = &world->specs[i];
        *spec = specs[i];
        spec->box = chf_clamp_box(spec->box);
        spec->period = (int32_t)chf_clamp(spec->period, 2, CHF_MAX_PERIOD);
        spec->route_length = route_length_of(spec);
        spec->route = spec->route_length > 0 ? point : NULL;
        for (int32_t n = 0; n < spec->route_length; n++)
            *point++ = (chf_pixel){chf_clamp_pixel(specs[i].route[n].x),
                                   chf_clamp_pixel(specs[i].route[n].y)};
    }
    return true;
}

static bool is_walker(const chf_spec *spec)
{
    return spec->kind == CHF_VEHICLE ||
           (spec->kind == CHF_EVENT && (spec->solid || spec->route_length > 0));
}

static bool is_follower(const chf_spec *spec)
{
    return spec->kind == CHF_FOLLOWER;
}

static bool is_guard(const chf_spec *spec)
{
    return spec->kind == CHF_EVENT && spec->trigger == CHF_TRIGGER_SIGHT;
}

static bool make_roster(const chf_world *world, chf_roster *list, bool (*belongs)(const chf_spec *))
{
    list->indices = calloc((size_t)world->count, sizeof *list->indices);
    for (int32_t i = 0; list->indices && belongs && i < world->count; i++)
        if (belongs(&world->specs[i]))
            list->indices[list->count++] = i;
    return list->indices != NULL;
}

/* Gives each follower its distance behind the player, and returns the last one's in px. */
static int64_t space_followers(chf_world *world)
{
    int64_t gap = 0;
    chf_rect ahead = world->specs[CHF_PLAYER_INDEX].box;
    for (int32_t i = 0; i < world->followers.count; i++) {
        const int32_t index = world->followers.indices[i];
        const chf_rect box = world->specs[index].box;
        gap += (chf_max(ahead.width, ahead.height) + chf_max(box.width, box.height)) / 2 +
               FOLLOWER_SPACING;
        world->beings[index].follower.gap = gap * CHF_FINE;
        ahead = box;
    }
    return gap;
}

static bool allocate_state(chf_world *world)
{
    world->beings = calloc((size_t)world->count, sizeof *world->beings);
    if (!world->beings || !chf_index_init(&world->index, world->count) ||
        !make_roster(world, &world->platforms, chf_spec_is_platform) ||
        !make_roster(world, &world->walkers, is_walker) ||
        !make_roster(world, &world->followers, is_follower) ||
        !make_roster(world, &world->guards, is_guard) || !make_roster(world, &world->started, NULL))
        return false;

    const int64_t gap = space_followers(world);
    world->trail_length = gap > 0 ? chf_min(gap + SPARE_CRUMBS, MOST_CRUMBS) : 1;
    world->trail = calloc((size_t)world->trail_length, sizeof *world->trail);
    const int32_t loose =
        world->platforms.count ? world->walkers.count + world->followers.count : 0;
    world->shoves = malloc((size_t)(loose + 1) * sizeof *world->shoves);

    world->restless = world->platforms.count > 0;
    for (int32_t i = 0; i < world->count; i++)
        world->restless |= world->specs[i].route_length > 0 && world->specs[i].speed > 0;
    return world->trail && world->shoves;
}

static chf_world *allocate(const chf_grid *grid, const chf_spec *specs, int32_t count)
{
    chf_world *world = calloc(1, sizeof *world);
    if (!world)
        return NULL;
    world->grid = grid;
    world->count = count;
    if (copy_specs(world, specs) && allocate_state(world))
        return world;
    chf_world_free(world);
    return NULL;
}

void chf_world_free(chf_world *world)
{
    if (!world)
        return;
    free(world->specs);
    free(world->routes);
    free(world->platforms.indices);
    free(world->walkers.indices);
    free(world->followers.indices);
    free(world->guards.indices);
    free(world->started.indices);
    free(world->beings);
    free(world->trail);
    free(world->shoves);
    chf_index_clear(&world->index);
    free(world);
}

chf_world *chf_world_copy(const chf_world *world)
{
    chf_world *copy = allocate(world->grid, world->specs, world->count);
    if (copy)
        chf_world_assign(copy, world);
    return copy;
}

void chf_world_assign(chf_world *world, const chf_world *from)
{
    if (world == from)
        return;
    world->now = from->now;
    world->started.count = from->started.count;
    memcpy(world->beings, from->beings, (size_t)from->count * sizeof *from->beings);
    memcpy(world->started.indices, from->started.indices,
           (size_t)from->started.count * sizeof *from->started.indices);
    memcpy(world->trail, from->trail, (size_t)from->trail_length * sizeof *from->trail);
    chf_index_assign(&world->index, &from->index);
}

chf_world *chf_world_new(const chf_grid *grid, const chf_spec *specs, int32_t count)
{
    for (int32_t i = 0; i < count; i++)
        if ((specs[i].kind == CHF_PLAYER) != (i == CHF_PLAYER_INDEX))
            return NULL;
    chf_world *world = count > 0 ? allocate(grid, specs, count) : NULL;
    if (!world)
        return NULL;
    world->now = (chf_moment){
        .grid_revision = chf_grid_revision(grid), .vehicle = CHF_NOBODY, .stirred = true};
    chf_populate(world);
    chf_restart_trail(world);
    return world;
}

/* ---- Reading ---- */

const chf_grid *chf_world_grid(const chf_world *world)
{
    return world->grid;
}

int64_t chf_world_clock(const chf_world *world)
{
    return world->now.clock;
}

int32_t chf_world_count(const chf_world *world)
{
    return world->count;
}

const chf_spec *chf_world_spec(const chf_world *world, int32_t index)
{
    return &world->specs[index];
}

chf_body chf_world_body(const chf_world *world, int32_t index)
{
    const chf_being *being = &world->beings[index];
    const int64_t floor_z =
        being->grounded ? being->z : chf_floor_below(world, being, being->mover.box, being->z).z;
    return (chf_body){
        .mover = being->mover,
        .z = chf_coarse(being->z),
        .z_speed = chf_coarse(being->z_speed),
        .floor_z = chf_coarse(floor_z),
        .floor = being->floor,
        .grounded = being->grounded,
        .sees_player = being->kind == CHF_EVENT && being->event.sees_player,
        .facing = being->facing,
    };
}

int32_t chf_world_vehicle(const chf_world *world)
{
    return world->now.vehicle;
}

int32_t chf_world_find(const chf_world *world, chf_rect area, int32_t *indices, int32_t capacity)
{
    int32_t count = 0;
    if (area.width <= 0 || area.height <= 0)
        return 0;
    chf_search search = chf_search_begin(&world->index, CHF_ALL_BODIES, area);
    for (int32_t index; (index = chf_search_next(&search)) >= 0; count++)
        if (count < capacity)
            indices[count] = index;
    return count;
}

double chf_world_top(const chf_world *world, int32_t index, chf_rect hitbox)
{
    return chf_coarse(chf_top(&world->beings[index], hitbox));
}
