/* Starting events, and the contacts that start them by touch. */
#include "world/state.h"

void chf_start_event(chf_world *world, int32_t index)
{
    chf_being *event = &world->beings[index];
    if (event->event.started_tick == world->now.clock)
        return;
    event->event.started_tick = world->now.clock;
    world->started.indices[world->started.count++] = index;
}

/* qsort() may allocate, and few ticks start more than one event. */
void chf_sort_started(chf_world *world)
{
    for (int32_t i = 0, listed = 0; world->started.count > 1 && listed < world->started.count; i++)
        if (world->beings[i].kind == CHF_EVENT &&
            world->beings[i].event.started_tick == world->now.clock)
            world->started.indices[listed++] = i;
}

/* ---- Touch ---- */

static bool is_in_contact(const chf_world *world, const chf_being *event)
{
    return event->event.contact_tick >= world->now.clock - 1;
}

static void touch(chf_world *world, int32_t index, bool bumped)
{
    chf_being *event = &world->beings[index];
    if (!is_in_contact(world, event))
        chf_start_event(world, index);
    event->event.contact_tick = world->now.clock;
    event->event.bumped = bumped;
}

static bool meets(const chf_being *being, chf_rect box, int64_t z, const chf_being *other)
{
    return chf_rects_overlap(box, other->mover.box) && z < other->z + other->height &&
           other->z < z + being->height;
}

/* Touches whoever `being` meets at `box`, and did not meet at `box_before` and `z_before`. */
static void touch_newly_met(chf_world *world, const chf_being *being, chf_rect box,
                            chf_rect box_before, int64_t z_before, bool bumped)
{
    if (being->kind == CHF_PLAYER) {
        chf_search search = chf_search_begin(&world->index, CHF_ALL_BUT_FIXTURES, box);
        for (int32_t index; (index = chf_search_next(&search)) >= 0;) {
            const chf_being *event = &world->beings[index];
            if (event->touches && chf_heights_overlap(being, event) &&
                !meets(being, box_before, z_before, event))
                touch(world, index, bumped);
        }
    } else if (being->touches) {
        const int32_t index = (int32_t)(being - world->beings);
        const chf_being *player = &world->beings[CHF_PLAYER_INDEX];
        if (meets(being, box, being->z, player) && !meets(being, box_before, z_before, player) &&
            world->specs[index].trigger == CHF_TRIGGER_EVENT_TOUCH)
            touch(world, index, bumped);
    }
}

void chf_notice_move(chf_world *world, const chf_being *being, chf_rect box_before,
                     int64_t z_before)
{
    touch_newly_met(world, being, being->mover.box, box_before, z_before, false);
}

void chf_notice_bump(chf_world *world, const chf_being *being, chf_pixel step)
{
    const chf_rect box = being->mover.box;
    touch_newly_met(world, being, chf_rect_stretched(box, step), box, being->z, true);
}

/* Two who walk along together are now and then a pixel apart, since each rounds its own way. */
#define CONTACT_SLACK 2

void chf_keep_contacts(chf_world *world)
{
    const chf_being *player = &world->beings[CHF_PLAYER_INDEX];
    const chf_rect box = player->mover.box;
    chf_search search =
        chf_search_begin(&world->index, CHF_ALL_BUT_FIXTURES, chf_rect_grown(box, CONTACT_SLACK));
    for (int32_t index; (index = chf_search_next(&search)) >= 0;) {
        chf_being *event = &world->beings[index];
        if (!event->touches || !is_in_contact(world, event))
            continue;
        const int32_t slack =
            world->specs[index].route_length > 0 ? CONTACT_SLACK : event->event.bumped;
        if (meets(player, chf_rect_grown(box, slack), player->z, event))
            event->event.contact_tick = world->now.clock;
    }
}
