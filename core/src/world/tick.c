/* The order of things within a tick. */
#include "grid/storage.h"
#include "world/state.h"

/* Among thousands of walkers, most of the time goes in waiting for the map and the index around
 * each to come from memory. So they are asked for this many walkers ahead. */
#define LOOK_AHEAD 4
#define FEW_WALKERS 256

/* A jump from a rising platform adds its speed, or the platform would catch up at once. */
static void jump(const chf_world *world, chf_being *player)
{
    const int64_t speed = chf_fine(world->specs[CHF_PLAYER_INDEX].jump, 0, CHF_MAX_SPEED);
    if (!player->grounded || speed == 0)
        return;
    const bool rides = chf_is_platform(world, player->floor);
    player->z_speed = speed + (rides ? chf_max(world->beings[player->floor].z_speed, 0) : 0);
    player->grounded = false;
    player->floor = CHF_NOBODY;
}

static void move_player(chf_world *world, const chf_input *input, chf_trace *trace)
{
    chf_being *player = &world->beings[CHF_PLAYER_INDEX];
    const chf_rect before = player->mover.box;
    if (input->jump)
        jump(world, player);
    chf_walk_player(world, chf_stick(input->dx, input->dy), trace);
    chf_fall(world, player);
    chf_extend_trail(world, before);
    chf_carry_vehicle(world);
    if (input->action) {
        chf_act(world);
        chf_carry_vehicle(world);
    }
}

static int64_t cell_near(const chf_axis *axis, int32_t px)
{
    return chf_cell_from(axis, chf_clamp((int64_t)px * CHF_PX - axis->origin, 0, axis->length - 1));
}

/* Inline, since GCC drops a call that does nothing but prefetch. */
CHF_INLINE void prefetch_ground(const chf_grid *grid, chf_rect area)
{
    const chf_axis *across = &grid->axes[CHF_X];
    const int64_t column = cell_near(across, area.x);
    for (int32_t half = 0; half <= 2; half++) {
        const int64_t row = cell_near(&grid->axes[CHF_Y], area.y + area.height * half / 2);
        CHF_PREFETCH(across->walls + row * across->lane_bytes + column / 8);
        CHF_PREFETCH(grid->cells + row * grid->row_bytes + column);
    }
}

static void prefetch_walkers(const chf_world *world, const int32_t *next)
{
    const chf_being *soon = &world->beings[next[LOOK_AHEAD / 2]];
    const chf_being *later = &world->beings[next[LOOK_AHEAD]];
    CHF_PREFETCH(&world->beings[next[2 * LOOK_AHEAD]]);
    if (later->kind == CHF_EVENT && later->event.direction != 0) {
        const chf_rect area = chf_rect_grown(later->mover.box, 4);
        prefetch_ground(world->grid, area);
        chf_index_prefetch(&world->index, area, false);
        chf_index_prefetch(&world->index, chf_rect_grown(soon->mover.box, 4), true);
    }
}

static void move_walkers(chf_world *world)
{
    const chf_roster *walkers = &world->walkers;
    const bool many = walkers->count > FEW_WALKERS && !chf_area_is_empty(world->grid->bounds);
    for (int32_t i = 0; i < walkers->count; i++) {
        if (many && i + 2 * LOOK_AHEAD < walkers->count)
            prefetch_walkers(world, &walkers->indices[i]);
        chf_being *walker = &world->beings[walkers->indices[i]];
        if (walker->kind == CHF_EVENT && walker->event.direction != 0)
            chf_patrol(world, walkers->indices[i]);
        if (walker->loose)
            chf_fall(world, walker);
    }
}

void chf_world_tick(chf_world *world, const chf_input *input, chf_trace *trace)
{
    world->now.clock++;
    world->now.stirred = false;
    world->started.count = 0;
    if (world->now.grid_revision != chf_grid_revision(world->grid))
        chf_settle_all(world);

    for (int32_t i = 0; i < world->platforms.count; i++)
        chf_move_platform(world, world->platforms.indices[i]);

    /* A contact lasts if it holds after either side's move, whichever of them is giving chase. */
    move_player(world, input, trace);
    chf_keep_contacts(world);
    move_walkers(world);
    chf_keep_contacts(world);

    for (int32_t i = 0; i < world->followers.count; i++)
        chf_follow(world, &world->beings[world->followers.indices[i]]);
    for (int32_t i = 0; i < world->guards.count; i++)
        chf_watch(world, world->guards.indices[i]);
    chf_sort_started(world);
}

int32_t chf_world_started_count(const chf_world *world)
{
    return world->started.count;
}

int32_t chf_world_started(const chf_world *world, int32_t nth)
{
    return world->started.indices[nth];
}

bool chf_world_is_still(const chf_world *world)
{
    const chf_mover *mover = &world->beings[CHF_PLAYER_INDEX].mover;
    return !world->restless && !world->now.stirred && chf_is_zero(mover->run) &&
           chf_is_zero(mover->normal) && world->now.grid_revision == chf_grid_revision(world->grid);
}
