#include "survey/quest.h"

#include <math.h>

/* These make effort a bound on memory too. */
#define EFFORT_TO_KEEP_BODY 400
#define EFFORT_TO_KEEP_FLOOR 10000

static bool stops_on_floor(const chf_course *course, int32_t body, const void *context)
{
    const int32_t *floor = context;
    return body != *floor && chf_stops_player(course, body, course->presences[*floor].high);
}

chf_floor *chf_quest_floor(chf_quest *quest, int32_t body)
{
    chf_course *course = quest->course;
    chf_floor *floor = &quest->floors[body];
    if (floor->visited)
        return floor;
    if (!floor->reach && !course->presences[body].moves) {
        chf_reach_options options = {.width = course->hitbox.width,
                                     .height = course->hitbox.height};
        if (body != CHF_GROUND) {
            const chf_rect area = course->presences[body].area;
            options.within =
                (chf_rect){area.x - options.width + 1, area.y - options.height + 1,
                           area.width + options.width - 1, area.height + options.height - 1};
        }
        floor->reach = chf_course_reach(course, options, stops_on_floor, &body);
        chf_course_spend(course, EFFORT_TO_KEEP_FLOOR);
    }
    floor->unvisited = floor->reach ? chf_reach_region_count(floor->reach) : 1;
    floor->visited = course->failed ? NULL : calloc((size_t)floor->unvisited + 1, sizeof(bool));
    course->failed |= !floor->visited;
    return floor->visited ? floor : NULL;
}

bool chf_quest_locate(chf_quest *quest, int32_t expected, int32_t *floor, chf_region *region)
{
    const chf_body player = chf_pilot_player(&quest->pilot);
    const chf_world *world = quest->pilot.world;

    /* Floors of one height overlap, and the foot of a ramp is level with the ground. */
    const bool is_on_expected =
        expected == CHF_GROUND
            ? player.z <= quest->course->legs.step
            : chf_share_area(player.mover.box, chf_world_body(world, expected).mover.box) &&
                  fabs(chf_world_top(world, expected, player.mover.box) - player.z) <
                      CHF_HEIGHT_MARGIN;
    *floor = is_on_expected ? expected : player.floor == CHF_NOBODY ? CHF_GROUND : player.floor;
    const chf_floor *found = player.grounded ? chf_quest_floor(quest, *floor) : NULL;
    if (!found)
        return false;
    *region = found->reach ? chf_reach_region_at(found->reach, chf_corner_of(player.mover.box)) : 1;
    return *region != CHF_NO_REGION;
}

bool chf_quest_settle(chf_quest *quest, int32_t expected)
{
    chf_spot spot;
    if (!chf_quest_locate(quest, expected, &spot.floor, &spot.region) ||
        quest->floors[spot.floor].visited[spot.region])
        return false;
    spot.leg = chf_pilot_keep(&quest->pilot);
    spot.world = chf_world_copy(quest->pilot.world);
    if (!spot.world || !CHF_PUSH(quest->spots, spot)) {
        chf_world_free(spot.world);
        quest->course->failed = true;
        return false;
    }
    quest->floors[spot.floor].visited[spot.region] = true;
    quest->floors[spot.floor].unvisited--;
    chf_course_spend(quest->course, (int64_t)EFFORT_TO_KEEP_BODY * quest->course->count);
    return true;
}

bool chf_quest_walk(chf_quest *quest, chf_spot spot, chf_pixel to)
{
    const chf_reach *reach = quest->floors[spot.floor].reach;
    chf_pilot_resume(&quest->pilot, spot.leg, spot.world);
    return !reach || chf_pilot_walk(&quest->pilot, reach, to);
}

int64_t chf_cycle_of(const chf_course *course, int32_t body)
{
    const chf_spec *spec = chf_world_spec(course->world, body);
    if (!course->presences[body].moves)
        return 0;
    if (spec->kind == CHF_BLOCK)
        return spec->period;
    double length = 0;
    for (int32_t i = 1; i < spec->route_length; i++)
        length += (double)(chf_abs(spec->route[i].x - spec->route[i - 1].x) +
                           chf_abs(spec->route[i].y - spec->route[i - 1].y));
    return (int64_t)(2 * length / spec->speed) + 10 * CHF_TICKS_PER_SECOND;
}

/* The player starts inside the ground's obstacle only at the foot of a ramp. */
static void settle_at_start(chf_quest *quest)
{
    chf_course *course = quest->course;
    if (!chf_pilot_land(&quest->pilot) || chf_quest_settle(quest, CHF_GROUND))
        return;
    const chf_rect box = chf_pilot_player(&quest->pilot).mover.box;
    for (int32_t i = 1; i < course->count && quest->spots.count == 0; i++)
        if (course->presences[i].is_floor && chf_share_area(course->presences[i].area, box))
            chf_quest_settle(quest, i);
}

static bool suits(const chf_reach *reach, chf_rect hitbox)
{
    return reach->width == hitbox.width && reach->height == hitbox.height;
}

bool chf_quest_init(chf_quest *quest, chf_course *course, chf_log *log, uint32_t leg,
                    chf_reach *ground)
{
    *quest = (chf_quest){
        .course = course,
        .pause = chf_world_copy(course->world),
        .floors = calloc((size_t)course->count, sizeof *quest->floors),
        .owns_ground = !suits(ground, course->hitbox),
    };
    course->failed |= !quest->pause || !quest->floors;
    if (!chf_pilot_init(&quest->pilot, course, log, leg) || !quest->floors)
        return false;
    if (!quest->owns_ground)
        quest->floors[CHF_GROUND].reach = ground;
    settle_at_start(quest);
    return !course->failed;
}

void chf_quest_clear(chf_quest *quest)
{
    for (int32_t i = 0; quest->floors && i < quest->course->count; i++) {
        if (i != CHF_GROUND || quest->owns_ground)
            chf_reach_free(quest->floors[i].reach);
        free(quest->floors[i].visited);
    }
    for (size_t i = 0; i < quest->spots.count; i++)
        chf_world_free(quest->spots.items[i].world);
    chf_pilot_clear(&quest->pilot);
    chf_world_free(quest->pause);
    free(quest->floors);
    free(quest->spots.items);
    free(quest->attempts.items);
    free(quest->queue.items);
}

static void queue_attempt(chf_quest *quest, chf_attempt attempt, double cost)
{
    quest->course->failed |=
        !CHF_PUSH(quest->attempts, attempt) ||
        !chf_queue_push(&quest->queue, (int64_t)cost, (uint32_t)quest->attempts.count - 1);
}

void chf_quest_plan(chf_quest *quest, uint32_t index, chf_rect towards)
{
    chf_course *course = quest->course;
    const chf_spot spot = quest->spots.items[index];
    const chf_rect hitbox = course->hitbox;
    const double z = course->presences[spot.floor].high;
    chf_rect area = course->presences[spot.floor].area;
    if (spot.floor == CHF_GROUND) {
        area = chf_reach_region_info(quest->floors[CHF_GROUND].reach, spot.region).bounds;
        area = (chf_rect){area.x, area.y, area.width + hitbox.width, area.height + hitbox.height};
    } else {
        queue_attempt(quest, (chf_attempt){index, CHF_GROUND},
                      chf_hop_length(hitbox, area, towards));
    }
    const int32_t range = (int32_t)chf_jump_range(course->legs, -z);
    const int32_t count =
        chf_bodies_near(course, chf_widened(area, range + hitbox.width, range + hitbox.height));
    for (int32_t i = 0; i < count; i++) {
        const int32_t body = course->near[i];
        const chf_presence *presence = &course->presences[body];
        const bool walks =
            presence->moves && chf_world_spec(course->world, body)->kind != CHF_BLOCK;
        if (presence->is_floor && !walks && body != spot.floor &&
            chf_jump_range(course->legs, presence->low - course->legs.step - z) >=
                chf_hop_length(hitbox, area, presence->area))
            queue_attempt(quest, (chf_attempt){index, body},
                          chf_hop_length(hitbox, presence->area, towards));
    }
    chf_course_spend(course, 50 * (int64_t)count);
}

bool chf_quest_go_on(chf_quest *quest)
{
    if (quest->queue.count == 0 || !chf_course_spend(quest->course, 1))
        return false;
    const chf_attempt attempt = quest->attempts.items[chf_queue_pop(&quest->queue)];
    const chf_floor *floor = chf_quest_floor(quest, attempt.floor);
    if (floor && floor->unvisited > 0)
        chf_try_floor(quest, quest->spots.items[attempt.spot], attempt.floor);
    return true;
}
