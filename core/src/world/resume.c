/* Going on in an edited level from where the old one was. */
#include "world/state.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    uint32_t id;
    int32_t index;
} named;

static int compare_ids(const void *a, const void *b)
{
    const uint32_t first = ((const named *)a)->id, second = ((const named *)b)->id;
    return (first > second) - (first < second);
}

/* Most edits leave the order alone, and old maps have no ids, so the same index is tried first. */
static int32_t find_old(const chf_world *old, const named *sorted, int32_t index, uint32_t id)
{
    if (index == CHF_PLAYER_INDEX || (index < old->count && old->specs[index].id == id))
        return index;
    const named key = {id, 0};
    const named *found = bsearch(&key, sorted, (size_t)old->count, sizeof key, compare_ids);
    return found ? found->index : CHF_NOBODY;
}

static bool starts_alike(const chf_spec *a, const chf_spec *b)
{
    return a->kind == b->kind && a->box.x == b->box.x && a->box.y == b->box.y && a->z == b->z;
}

static bool travels_alike(const chf_spec *a, const chf_spec *b)
{
    return a->move_x == b->move_x && a->move_y == b->move_y && a->move_z == b->move_z &&
           a->period == b->period;
}

static bool patrols_alike(const chf_spec *a, const chf_spec *b)
{
    return a->route_length == b->route_length && a->route_loops == b->route_loops &&
           a->box.width == b->box.width && a->box.height == b->box.height &&
           (!a->route || !memcmp(a->route, b->route, (size_t)a->route_length * sizeof *a->route));
}

static void take_place(chf_being *being, const chf_being *old)
{
    const chf_mover own = being->mover;
    being->mover = old->mover;
    being->mover.box = chf_rect_centred(own.box, old->mover.box);
    being->mover.speed = own.speed;
    being->mover.move_grid = own.move_grid;
    being->z = old->z;
    being->z_speed = old->z_speed;
    being->facing = old->facing;
    being->grounded = old->grounded;
    being->hovers = old->hovers;
}

static void resume_being(chf_world *world, int32_t index, const chf_world *old, int32_t old_index)
{
    chf_being *being = &world->beings[index];
    const chf_being *was = &old->beings[old_index];
    const chf_spec *spec = &world->specs[index], *old_spec = &old->specs[old_index];
    if (spec->kind == CHF_EVENT) {
        if (!patrols_alike(spec, old_spec))
            return;
        being->event = was->event;
        being->event.sees_player &= spec->trigger == CHF_TRIGGER_SIGHT;
    }
    if (chf_spec_is_platform(spec) && travels_alike(spec, old_spec)) {
        being->mover.box.x = was->mover.box.x;
        being->mover.box.y = was->mover.box.y;
        being->z = was->z;
        being->z_speed = was->z_speed;
        being->block.progress = was->block.progress;
        being->block.stalled = was->block.stalled;
    } else if (being->loose) {
        take_place(being, was);
    }
    chf_refile(world, being);
}

bool chf_world_resume(chf_world *world, const chf_world *old)
{
    named *sorted = malloc((size_t)old->count * sizeof *sorted);
    if (!sorted)
        return false;
    bool in_order = true;
    for (int32_t i = 0; i < old->count; i++) {
        sorted[i] = (named){i == CHF_PLAYER_INDEX ? 0 : old->specs[i].id, i};
        in_order &= i == 0 || sorted[i - 1].id <= sorted[i].id;
    }
    if (!in_order)
        qsort(sorted, (size_t)old->count, sizeof *sorted, compare_ids);

    world->now.clock = old->now.clock;
    for (int32_t i = 0; i < world->platforms.count; i++)
        chf_place_platform(world, world->platforms.indices[i]);

    const bool same_start = starts_alike(world->specs, old->specs);
    for (int32_t i = 0; i < world->count; i++) {
        const int32_t was = find_old(old, sorted, i, world->specs[i].id);
        if (was == CHF_NOBODY || !starts_alike(&world->specs[i], &old->specs[was]))
            continue;
        resume_being(world, i, old, was);
        if (was == old->now.vehicle && same_start)
            chf_set_vehicle(world, i);
    }
    free(sorted);

    chf_settle_all(world);
    chf_carry_vehicle(world);
    chf_restart_trail(world);
    return true;
}
