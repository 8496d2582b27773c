/* Getting from a spot to a target that is on its floor, or within a jump of it. */
#include "survey/quest.h"

uint32_t chf_try_area(chf_quest *quest, chf_spot from, chf_rect area)
{
    chf_pilot *pilot = &quest->pilot;
    const chf_reach *reach = quest->floors[from.floor].reach;
    const chf_pixel middle = chf_centred(quest->course->hitbox, area);
    chf_pixel to = middle;
    if (reach &&
        !chf_reach_nearest(reach, from.region, chf_reach_positions_over(reach, area), middle, &to))
        return CHF_NO_LEG;

    /* A walk that falls short of the middle may still have got there. */
    chf_quest_walk(quest, from, to);
    for (int64_t ticks = chf_cycle_of(quest->course, from.floor);; ticks--) {
        if (chf_share_area(chf_pilot_player(pilot).mover.box, area))
            return chf_pilot_keep(pilot);
        if (ticks == 0 ||
            !chf_pilot_tick(pilot, chf_pilot_aim(pilot, chf_pilot_edge(pilot, from.floor, middle))))
            return CHF_NO_LEG;
    }
}

/* The search for a place that a guard sees. */
typedef struct {
    const chf_world *world;
    chf_region region;
    chf_rect hitbox;
    chf_pixel guard; /* the position at which the two would have one centre */
    double z;
    chf_pixel found;
    int64_t square; /* of its distance from the guard; at first, of the range */
} Lookout;

static chf_point centre_at(chf_rect hitbox, chf_pixel position)
{
    return (chf_point){position.x * CHF_PX + hitbox.width * CHF_PX / 2,
                       position.y * CHF_PX + hitbox.height * CHF_PX / 2};
}

static bool look_at(chf_rect positions, chf_region region, void *data)
{
    Lookout *lookout = data;
    const chf_pixel nearest = chf_nearest_within(positions, lookout->guard);
    const chf_limits limits = chf_limits_of(positions);
    const chf_pixel places[] = {nearest,
                                chf_centred((chf_rect){0, 0, 1, 1}, positions),
                                {limits.left, nearest.y},
                                {limits.right, nearest.y}};
    for (int i = 0; i < 4 && region == lookout->region; i++) {
        const int64_t x = places[i].x - lookout->guard.x;
        const int64_t y = places[i].y - lookout->guard.y;
        if (x * x + y * y <= lookout->square &&
            !chf_world_line_hits(lookout->world, centre_at(lookout->hitbox, lookout->guard),
                                 centre_at(lookout->hitbox, places[i]), lookout->z, NULL)) {
            lookout->found = places[i];
            lookout->square = x * x + y * y;
        }
    }
    return true;
}

/* Writes the places from which to go for an event, the likeliest first, and returns how many. */
static int find_anchors(chf_quest *quest, chf_spot from, int32_t event, chf_rect positions,
                        chf_pixel *anchors)
{
    const chf_rect hitbox = quest->course->hitbox;
    const chf_spec *spec = chf_world_spec(from.world, event);
    const chf_body body = chf_world_body(from.world, event);
    const chf_pixel middle = chf_centred(hitbox, body.mover.box);
    int count = 0;
    if (spec->trigger == CHF_TRIGGER_SIGHT) {
        const int64_t range = chf_min((int64_t)spec->range, CHF_MAX_PIXEL);
        Lookout lookout = {from.world, from.region,  hitbox, middle, body.z + spec->z_height / 2,
                           middle,     range * range};
        chf_reach_visit(quest->floors[from.floor].reach, positions, look_at, &lookout);
        anchors[count++] = lookout.found;
    }
    for (int halves = 0; spec->route_length > 0 && halves <= 2; halves++) {
        const chf_pixel point = spec->route[(spec->route_length - 1) * halves / 2];
        anchors[count++] = chf_centred(hitbox, (chf_rect){point.x, point.y, 0, 0});
    }
    anchors[count++] = middle;
    chf_positions_around(hitbox, body.mover.box, middle, anchors + count);
    return count + 4;
}

uint32_t chf_try_event(chf_quest *quest, chf_spot from, int32_t event, chf_rect zone)
{
    chf_course *course = quest->course;
    chf_pilot *pilot = &quest->pilot;
    const chf_reach *reach = quest->floors[from.floor].reach;
    const int32_t platform = reach ? CHF_NOBODY : from.floor;
    const double z = course->presences[from.floor].high;
    const bool needs_jump = course->presences[event].bottom >= z + course->height;
    const int32_t range = needs_jump || z > 0 ? (int32_t)(chf_jump_range(course->legs, 0) / 2) : 0;

    chf_pixel places[24] = {{0, 0}};
    int count = 1;
    if (reach) {
        const chf_rect positions = chf_reach_positions_over(reach, chf_widened(zone, range, range));
        if (!chf_reach_nearest(reach, from.region, positions, chf_corner_of(positions), places))
            return CHF_NO_LEG;
        count = find_anchors(quest, from, event, positions, places);
        for (int i = 0; i < count; i++)
            chf_reach_nearest(reach, from.region, positions, places[i], &places[i]);
    }
    const int64_t ticks =
        chf_max(chf_cycle_of(course, event), chf_cycle_of(course, from.floor)) +
        chf_pilot_ticks_for(pilot, course->hitbox.width + course->hitbox.height + range) +
        CHF_TICKS_PER_SECOND / 2;
    pilot->sought = event;
    for (int i = 0; i < 2 * count && pilot->event_legs[event] == CHF_NO_LEG; i++)
        if (chf_quest_walk(quest, from, places[i % count]))
            chf_pilot_engage(pilot, event, platform, ticks, needs_jump == (i < count));
    pilot->sought = CHF_NOBODY;
    return pilot->event_legs[event];
}
