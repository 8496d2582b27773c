/* The order of things within a tick. */
#include "world/state.h"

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
    for (int32_t i = 0; i < world->walkers.count; i++) {
        const int32_t index = world->walkers.indices[i];
        chf_being *walker = &world->beings[index];
        if (walker->kind == CHF_EVENT && walker->event.direction != 0)
            chf_patrol(world, index);
        if (walker->loose)
            chf_fall(world, walker);
    }
    chf_keep_contacts(world);

    for (int32_t i = 0; i < world->followers.count; i++)
        chf_follow(world, &world->beings[world->followers.indices[i]]);
    for (int32_t i = 0; i < world->guards.count; i++)
        chf_watch(world, world->guards.indices[i]);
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
