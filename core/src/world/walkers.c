/* Walking among blocks and other characters: the player, and events along their routes. */
#include "world/state.h"

/* Ticks for which a patrol waits for the way to clear before it turns back. */
#define PATIENCE CHF_TICKS_PER_SECOND

typedef struct {
    chf_world *world;
    chf_being *being;
    chf_footing footing; /* of the step last allowed */
    chf_rect from;
    chf_walk walk;
} walker;

static bool allows(void *context, chf_pixel step)
{
    walker *walking = context;
    const chf_rect box = chf_rect_moved(walking->being->mover.box, step);
    return chf_find_footing(walking->world, walking->being, box, &walking->footing);
}

static void take(void *context, chf_pixel step)
{
    walker *walking = context;
    const chf_rect box = chf_rect_moved(walking->being->mover.box, step);
    chf_put(walking->world, walking->being, box, walking->footing);
}

static void bump(void *context, chf_pixel step)
{
    walker *walking = context;
    chf_notice_bump(walking->world, walking->being, step);
}

static bool is_alone(const chf_world *world, const chf_being *being, chf_rect reach)
{
    chf_search search = chf_search_begin(
        &world->index, being->kind == CHF_PLAYER ? CHF_ALL_BODIES : CHF_SOLIDS, reach);
    for (int32_t index; (index = chf_search_next(&search)) >= 0;) {
        const chf_being *other = &world->beings[index];
        if (other != being && (other->solid || (other->touches && being->kind == CHF_PLAYER)))
            return false;
    }
    return true;
}

static void begin_walk(walker *walking, chf_world *world, chf_being *being, chf_trace *trace)
{
    static const chf_obstacles bodies = {allows, take, bump};
    walking->world = world;
    walking->being = being;
    walking->from = being->mover.box;
    walking->walk = chf_walk_begin(world->grid, &being->mover, trace);
    walking->walk.context = walking;
    if (!is_alone(world, being, walking->walk.reach))
        walking->walk.obstacles = &bodies;
}

/* A walk with nobody near has moved the box alone. */
static void end_walk(const walker *walking)
{
    chf_world *world = walking->world;
    const chf_rect box = walking->being->mover.box;
    if (box.x != walking->from.x || box.y != walking->from.y) {
        chf_refile(world, walking->being);
        world->now.stirred = true;
    }
}

void chf_walk_player(chf_world *world, chf_pixel stick, chf_trace *trace)
{
    chf_being *player = &world->beings[CHF_PLAYER_INDEX];
    if (!chf_is_zero(stick))
        player->facing = chf_nearest_direction(stick);
    walker walking;
    begin_walk(&walking, world, player, trace);
    chf_walk_by_stick(&walking.walk, stick);
    end_walk(&walking);
}

static chf_pixel way_to(const chf_being *being, chf_pixel target)
{
    return chf_way_to(being->mover.box, target);
}

static bool walk_to(walker *walking, chf_pixel target)
{
    const chf_pixel way = way_to(walking->being, target);
    if (!chf_is_zero(way))
        walking->being->facing = chf_nearest_direction(way);
    return chf_walk_to(&walking->walk, target);
}

bool chf_walk_being_to(chf_world *world, chf_being *being, chf_pixel target)
{
    walker walking;
    begin_walk(&walking, world, being, NULL);
    being->mover.carry += (int32_t)chf_fine_speed(&being->mover);
    const bool went_on = walk_to(&walking, target);
    if (being->mover.carry >= CHF_FINE)
        being->mover.carry = 0;
    end_walk(&walking);
    return went_on;
}

/* ---- Patrols ---- */

static chf_pixel corner_at(const chf_being *event, chf_pixel centre)
{
    const chf_rect box = chf_rect_centred(event->mover.box, (chf_rect){centre.x, centre.y, 0, 0});
    return (chf_pixel){box.x, box.y};
}

static void head_for(chf_being *event, const chf_spec *spec, int32_t waypoint)
{
    event->event.waypoint = waypoint;
    event->event.target = corner_at(event, spec->route[waypoint]);
    event->event.nearest = INT64_MAX;
    event->event.delay = 0;
}

static void head_for_next(chf_being *event, const chf_spec *spec)
{
    const int32_t count = spec->route_length;
    const int32_t next = event->event.waypoint + event->event.direction;
    if (!spec->route_loops && (next < 0 || next >= count))
        event->event.direction = (int8_t)-event->event.direction;
    head_for(event, spec, (event->event.waypoint + event->event.direction + count) % count);
}

/* From the event to the nearest point of a leg, in whole px. */
static int64_t distance_to_leg(const chf_being *event, chf_pixel from, chf_pixel to)
{
    const chf_pixel start = way_to(event, corner_at(event, from));
    const chf_pixel leg = {to.x - from.x, to.y - from.y};
    const int64_t length = chf_max(chf_length(leg.x, leg.y), 1);
    const int64_t along =
        chf_clamp(-((int64_t)start.x * leg.x + (int64_t)start.y * leg.y) / length, 0, length);
    return chf_length(start.x + leg.x * along / length, start.y + leg.y * along / length);
}

static int64_t size_of(const chf_being *being)
{
    return chf_max(being->mover.box.width, being->mover.box.height);
}

/* One that stands on a leg goes on along it. Any other starts from the first point. */
void chf_join_route(chf_being *event, const chf_spec *spec)
{
    const int32_t count = spec->route_length;
    const int32_t legs = spec->route_loops ? count : count - 1;
    int64_t nearest = size_of(event) / 2 + 1;
    int32_t waypoint = 0;
    for (int32_t leg = 0; leg < legs; leg++) {
        const int32_t end = (leg + 1) % count;
        const int64_t distance = distance_to_leg(event, spec->route[leg], spec->route[end]);
        if (distance < nearest) {
            nearest = distance;
            waypoint = end;
        }
    }
    event->event.direction = 1;
    head_for(event, spec, waypoint);
}

/* Turning back is what keeps a patrol from shutting the player, or another patrol, in. */
static void lose_patience(chf_being *event, const chf_spec *spec)
{
    const int64_t distance = chf_squared(way_to(event, event->event.target));
    if (distance < event->event.nearest) {
        event->event.nearest = distance;
        event->event.delay = 0;
    } else if (!chf_is_zero(event->mover.normal) && ++event->event.delay >= PATIENCE) {
        event->event.direction = (int8_t)-event->event.direction;
        head_for_next(event, spec);
    }
}

/* A waypoint may lie nearer to a wall than the event's centre can come. */
static bool is_as_near_as_can_be(const chf_world *world, const chf_being *event)
{
    const chf_pixel way = way_to(event, event->event.target);
    const chf_rect there = chf_rect_moved(event->mover.box, way);
    return chf_squared(way) <= size_of(event) * size_of(event) &&
           chf_box_hits(world->grid, chf_box_of_rect(there), NULL);
}

void chf_patrol(chf_world *world, int32_t index)
{
    chf_being *event = &world->beings[index];
    const chf_spec *spec = &world->specs[index];
    chf_mover *mover = &event->mover;
    mover->carry += (int32_t)chf_fine_speed(mover);
    if (mover->carry >= CHF_FINE) {
        walker walking;
        begin_walk(&walking, world, event, NULL);
        for (int32_t idle_turns = 0; mover->carry >= CHF_FINE;) {
            const int32_t carry = mover->carry;
            const bool arrived = walk_to(&walking, event->event.target)
                                     ? chf_is_zero(way_to(event, event->event.target))
                                     : is_as_near_as_can_be(world, event);
            if (arrived)
                head_for_next(event, spec);
            idle_turns = mover->carry == carry ? idle_turns + 1 : 0;
            if (idle_turns > 0 && idle_turns > 2 * spec->route_length)
                mover->carry = 0;
        }
        end_walk(&walking);
    }
    lose_patience(event, spec);
}
