/* Getting from a spot to another floor. The likely places are at the edges of either. */
#include "survey/quest.h"

#include <math.h>

#define MOST_HOPS 64
#define HOPS_TRIED 12

/* Where something moves: how many moments of its cycle are tried, and for how many cycles when both
 * floors move. */
#define MOMENTS 40
#define CYCLES 6

typedef struct {
    chf_pixel from, to;
    double cost;
} Hop;

typedef struct {
    chf_quest *quest;
    chf_spot spot;
    int32_t body;
    const chf_floor *floor;
    int32_t range; /* of the longest jump */
    Hop hops[MOST_HOPS];
    int count;
    chf_region last_region;
} Plan;

void chf_positions_around(chf_rect hitbox, chf_rect area, chf_pixel near, chf_pixel *positions)
{
    const chf_pixel middle = chf_centred(hitbox, area);
    const chf_pixel first = {area.x, area.y};
    const chf_pixel last = {area.x + area.width - hitbox.width,
                            area.y + area.height - hitbox.height};
    const chf_pixel level = {
        (int32_t)chf_clamp(near.x, chf_min(first.x, last.x), chf_max(first.x, last.x)),
        (int32_t)chf_clamp(near.y, chf_min(first.y, last.y), chf_max(first.y, last.y))};
    const chf_pixel along[] = {level, middle, first, last};
    for (int i = 0; i < 4; i++) {
        *positions++ = (chf_pixel){area.x - hitbox.width, along[i].y};
        *positions++ = (chf_pixel){area.x + area.width, along[i].y};
        *positions++ = (chf_pixel){along[i].x, area.y - hitbox.height};
        *positions++ = (chf_pixel){along[i].x, area.y + area.height};
    }
}

static bool is_unvisited(chf_region region, const void *context)
{
    return !((const chf_floor *)context)->visited[region];
}

static double length_of(chf_pixel from, chf_pixel to)
{
    const double x = to.x - from.x;
    const double y = to.y - from.y;
    return sqrt(x * x + y * y);
}

/* Adds the hop that takes off and lands as near to `anchor` as can be. */
static void add_hop(Plan *plan, chf_pixel anchor)
{
    chf_course *course = plan->quest->course;
    const chf_reach *reach = plan->quest->floors[plan->spot.floor].reach;
    const chf_rect around =
        chf_widened((chf_rect){anchor.x, anchor.y, 1, 1}, plan->range, plan->range);
    Hop hop = {anchor, anchor, 0};
    if (plan->count == MOST_HOPS || !chf_course_spend(course, 20) ||
        (reach && !chf_reach_nearest(reach, plan->spot.region, around, anchor, &hop.from)) ||
        (plan->floor->reach && !chf_nearest_accepted(plan->floor->reach, is_unvisited, plan->floor,
                                                     around, anchor, &hop.to)))
        return;
    if (!reach)
        hop.from = chf_nearest_within(course->presences[plan->spot.floor].area, anchor);

    /* Of hops equally short, the one with the least walk to it. */
    const chf_pixel standing = chf_corner_of(chf_world_body(plan->spot.world, 0).mover.box);
    hop.cost = length_of(hop.from, hop.to) + length_of(standing, hop.from) / 65536;
    for (int i = 0; i < plan->count; i++)
        if (length_of(plan->hops[i].from, hop.from) + length_of(plan->hops[i].to, hop.to) < 1)
            return;
    int at = plan->count++;
    for (; at > 0 && plan->hops[at - 1].cost > hop.cost; at--)
        plan->hops[at] = plan->hops[at - 1];
    plan->hops[at] = hop;
}

static void add_hops_around(Plan *plan, chf_rect area, chf_pixel near, int count)
{
    chf_pixel anchors[16];
    chf_positions_around(plan->quest->course->hitbox, area, near, anchors);
    for (int i = 0; i < count; i++)
        add_hop(plan, anchors[i]);
}

/* Walls may cut a floor into regions that no edge's end or middle is in. */
static bool add_hop_into(chf_rect positions, chf_region region, void *data)
{
    Plan *plan = data;
    if (region != plan->last_region && is_unvisited(region, plan->floor)) {
        plan->last_region = region;
        add_hop(plan, chf_nearest_within(positions, chf_centred((chf_rect){0}, positions)));
    }
    return plan->count < MOST_HOPS;
}

static void plan_hops(Plan *plan)
{
    const chf_course *course = plan->quest->course;
    const chf_pixel standing = chf_corner_of(chf_world_body(plan->spot.world, 0).mover.box);
    const chf_rect source = course->presences[plan->spot.floor].area;
    const chf_rect target = course->presences[plan->body].area;
    if (plan->body != CHF_GROUND && !plan->floor->reach) {
        const chf_spec *spec = chf_world_spec(course->world, plan->body);
        for (int halves = 0; halves <= 2; halves++) {
            chf_rect box = spec->box;
            box.x += (int32_t)(spec->move_x * halves / 2);
            box.y += (int32_t)(spec->move_y * halves / 2);
            add_hops_around(plan, box, standing, 8);
        }
        return;
    }
    if (plan->body != CHF_GROUND)
        add_hops_around(plan, target, standing, 16);
    if (plan->spot.floor == CHF_GROUND)
        return;
    add_hops_around(plan, source,
                    plan->body == CHF_GROUND ? standing : chf_centred(course->hitbox, target), 16);
    chf_reach_visit(plan->floor->reach,
                    chf_reach_positions_over(plan->floor->reach, chf_widened(source, 2, 2)),
                    add_hop_into, plan);
}

/* Tries a hop from where the pilot is, on foot and then with a jump, and comes back. */
static bool take_off(Plan *plan, Hop hop)
{
    chf_quest *quest = plan->quest;
    const uint32_t unvisited = plan->floor->unvisited;
    const uint32_t leg = chf_pilot_keep(&quest->pilot);
    chf_world_assign(quest->pause, quest->pilot.world);
    for (int jump = 0; jump <= 1 && plan->floor->unvisited == unvisited; jump++) {
        if (chf_pilot_hop(&quest->pilot, hop.to, plan->floor->reach ? CHF_NOBODY : plan->body,
                          jump))
            chf_quest_settle(quest, plan->body);
        chf_pilot_resume(&quest->pilot, leg, quest->pause);
    }
    return plan->floor->unvisited < unvisited;
}

/* Where the hop would land now, and whether that is within a jump. */
static bool is_within_jump(const Plan *plan, chf_pixel *to)
{
    const chf_pilot *pilot = &plan->quest->pilot;
    const chf_body player = chf_pilot_player(pilot);
    const chf_legs legs = pilot->course->legs;
    if (!plan->floor->reach)
        *to = chf_pilot_edge(pilot, plan->body, chf_corner_of(player.mover.box));
    const chf_rect landing = {to->x, to->y, player.mover.box.width, player.mover.box.height};
    const double top =
        plan->body == CHF_GROUND ? 0 : chf_world_top(pilot->world, plan->body, landing);
    return player.grounded && chf_jump_range(legs, top - legs.step - player.z) >=
                                  length_of(chf_corner_of(player.mover.box), *to);
}

/* Waits at the edge, and takes off whenever the other floor is within a jump. */
static void watch_and_hop(Plan *plan, Hop hop, int64_t cycle, int64_t ticks)
{
    chf_pilot *pilot = &plan->quest->pilot;
    const bool rides = !plan->quest->floors[plan->spot.floor].reach;
    for (int64_t tick = 0, next_try = 0; tick < ticks; tick++) {
        if (is_within_jump(plan, &hop.to) && tick >= next_try) {
            if (take_off(plan, hop))
                return;
            next_try = tick + cycle / MOMENTS + 1;
        }
        const chf_pixel post = rides ? chf_pilot_edge(pilot, plan->spot.floor, hop.to) : hop.from;
        if (!chf_pilot_tick(pilot, chf_pilot_aim(pilot, post)))
            return;
    }
}

void chf_try_floor(chf_quest *quest, chf_spot from, int32_t floor)
{
    const chf_course *course = quest->course;
    const double z = course->presences[from.floor].high;
    const double range =
        chf_jump_range(course->legs, course->presences[floor].low - course->legs.step - z);
    Plan plan = {
        .quest = quest,
        .spot = from,
        .body = floor,
        .floor = &quest->floors[floor],
        .range = (int32_t)range + 1,
    };
    const int64_t source_cycle = chf_cycle_of(course, from.floor);
    const int64_t target_cycle = chf_cycle_of(course, floor);
    const int64_t cycle = chf_max(source_cycle, target_cycle);
    if (source_cycle > 0 && target_cycle > 0)
        plan.count = 1;
    else
        plan_hops(&plan);

    for (int i = 0, tried = 0; i < plan.count && tried < HOPS_TRIED && plan.floor->unvisited > 0;
         i++) {
        const Hop hop = plan.hops[i];
        if (plan.floor->reach &&
            !is_unvisited(chf_reach_region_at(plan.floor->reach, hop.to), plan.floor))
            continue;
        tried++;
        if (!chf_quest_walk(quest, from, hop.from))
            continue;
        if (cycle == 0)
            take_off(&plan, hop);
        else
            watch_and_hop(&plan, hop, cycle,
                          cycle * (source_cycle > 0 && target_cycle > 0 ? CYCLES : 1) +
                              CHF_TICKS_PER_SECOND);
    }
}
