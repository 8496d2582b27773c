#include "survey/bound.h"

#include <math.h>
#include <string.h>

enum {
    TOUCHED = 1,
    WITHIN_JUMP = 2, /* its top */
    MOUNTED = TOUCHED | WITHIN_JUMP,
};

static bool stops_on_ground(const chf_course *course, int32_t body, const void *context)
{
    (void)context;
    return chf_stops_player(course, body, 0);
}

/* Takes in the vehicles and platforms, and returns the smallest hitbox. */
static chf_reach_options weigh_help(chf_bound *bound)
{
    const chf_course *course = bound->course;
    const chf_rect player = chf_world_spec(course->world, 0)->box;
    chf_reach_options smallest = {.width = player.width, .height = player.height};
    double push = 0;
    double lift = 0;
    for (int32_t i = 0; i < course->count; i++) {
        const chf_spec *spec = chf_world_spec(course->world, i);
        if (spec->kind == CHF_VEHICLE || spec->kind == CHF_PLAYER) {
            /* Getting out of a small vehicle can put the player beyond a neck that neither fits. */
            if (spec->box.width < player.width || spec->box.height < player.height)
                smallest.width = smallest.height = 1;
            bound->largest.width = (int32_t)chf_max(bound->largest.width, spec->box.width);
            bound->largest.height = (int32_t)chf_max(bound->largest.height, spec->box.height);
            bound->legs.speed = fmax(bound->legs.speed, spec->speed);
        } else if (chf_spec_is_platform(spec)) {
            /* Easing peaks at 1.5 times the mean speed of half a period. */
            const double pace = 3.0 / spec->period;
            push = fmax(push, pace * (fabs(spec->move_x) + fabs(spec->move_y)));
            lift = fmax(lift, pace * fabs(spec->move_z));
        }
    }
    bound->legs.speed += push;
    bound->legs.jump += lift;
    return smallest;
}

typedef struct {
    chf_bound *bound;
    int32_t body;
} Touching;

static bool note_touch(chf_rect positions, chf_region region, void *data)
{
    (void)positions;
    const Touching *touching = data;
    chf_bound *bound = touching->bound;
    const size_t last = bound->region_touches[region];
    if (last > 0 && bound->touches.items[last].body == touching->body)
        return true;
    bound->region_touches[region] = bound->touches.count;
    return CHF_PUSH(bound->touches, (chf_touch){region, touching->body, last});
}

bool chf_bound_init(chf_bound *bound, chf_course *course)
{
    *bound = (chf_bound){.course = course, .largest = course->hitbox, .legs = course->legs};
    bound->reach = chf_course_reach(course, weigh_help(bound), stops_on_ground, NULL);
    if (!bound->reach)
        return false;
    const size_t bodies = (size_t)course->count;
    const size_t regions = (size_t)chf_reach_region_count(bound->reach) + 1;
    bound->surroundings = calloc(bodies, sizeof *bound->surroundings);
    bound->body_touches = calloc(bodies + 1, sizeof *bound->body_touches);
    bound->region_touches = calloc(regions, sizeof *bound->region_touches);
    bound->marks = calloc(bodies, sizeof *bound->marks);
    bound->entered = calloc(regions, sizeof *bound->entered);
    bound->waiting = calloc(bodies, sizeof *bound->waiting);
    bool ok = bound->surroundings && bound->body_touches && bound->region_touches && bound->marks &&
              bound->entered && bound->waiting && CHF_PUSH(bound->touches, (chf_touch){0});
    for (int32_t i = 0; ok && i < course->count; i++) {
        bound->body_touches[i] = bound->touches.count;
        bound->surroundings[i] = chf_is_vehicle(course, i)
                                     ? chf_event_zone(course, i)
                                     : chf_rect_grown(course->presences[i].area, 1);
        if (course->presences[i].is_floor || chf_is_vehicle(course, i))
            ok = chf_reach_visit(bound->reach,
                                 chf_reach_positions_over(bound->reach, bound->surroundings[i]),
                                 note_touch, &(Touching){bound, i});
        bound->body_touches[i + 1] = bound->touches.count;
    }
    course->failed |= !ok;
    return ok;
}

void chf_bound_clear(chf_bound *bound)
{
    chf_reach_free(bound->reach);
    free(bound->surroundings);
    free(bound->touches.items);
    free(bound->body_touches);
    free(bound->region_touches);
    free(bound->marks);
    free(bound->entered);
    free(bound->waiting);
}

bool chf_bound_mounts(const chf_bound *bound, int32_t body)
{
    return (bound->marks[body] & MOUNTED) == MOUNTED;
}

bool chf_bound_rises_to(chf_bound *bound, chf_rect area, double z)
{
    chf_course *course = bound->course;
    const double feet = z - course->height;
    if (chf_jump_range(bound->legs, feet - course->z) >= 0)
        return true;
    const int32_t range = (int32_t)chf_jump_range(bound->legs, -bound->highest);
    const chf_rect around =
        chf_widened(area, range + bound->largest.width, range + bound->largest.height);
    for (int32_t i = chf_bodies_near(course, around); i-- > 0;) {
        const chf_presence *floor = &course->presences[course->near[i]];
        if (chf_bound_mounts(bound, course->near[i]) &&
            chf_jump_range(bound->legs, feet - floor->high) >=
                chf_hop_length(bound->largest, floor->area, area))
            return true;
    }
    return false;
}

static void mark(chf_bound *bound, int32_t body, unsigned marks)
{
    const bool was_mounted = chf_bound_mounts(bound, body);
    bound->marks[body] |= (uint8_t)marks;
    if (!was_mounted && chf_bound_mounts(bound, body))
        bound->waiting[bound->waiting_count++] = body;
}

/* The marks that a body gets from a floor at the height `z`, `distance` away. */
static unsigned marks_from(const chf_bound *bound, int32_t body, double z, double distance)
{
    const chf_course *course = bound->course;
    const chf_presence *presence = &course->presences[body];
    const bool can_land =
        presence->is_floor &&
        chf_jump_range(bound->legs, presence->low - bound->legs.step - z) >= distance;
    return can_land || chf_is_vehicle(course, body) ? WITHIN_JUMP : 0U;
}

static bool enter(chf_rect positions, chf_region region, void *data)
{
    (void)positions;
    chf_bound *bound = data;
    if (bound->entered[region])
        return true;
    bound->entered[region] = true;
    for (size_t i = bound->region_touches[region]; i > 0; i = bound->touches.items[i].next)
        mark(bound, bound->touches.items[i].body, TOUCHED);
    return true;
}

/* Jumps in every direction from all over `area`. */
static void jump_from(chf_bound *bound, chf_rect area, double z)
{
    chf_course *course = bound->course;
    const chf_rect hitbox = bound->largest;
    const int32_t range = (int32_t)chf_jump_range(bound->legs, -z) + 2;
    const int32_t x = range + hitbox.width + chf_grid_cell_width(course->grid);
    const int32_t y = range + hitbox.height + chf_grid_cell_height(course->grid);
    const chf_rect touched = chf_widened(area, hitbox.width, hitbox.height);
    bound->highest = fmax(bound->highest, z);
    const int32_t count = chf_bodies_near(course, chf_widened(area, x, y));
    for (int32_t i = 0; i < count; i++) {
        const int32_t body = course->near[i];
        const double distance = chf_hop_length(hitbox, area, course->presences[body].area);
        const bool touches = chf_share_area(touched, bound->surroundings[body]);
        mark(bound, body, marks_from(bound, body, z, distance) | (touches ? TOUCHED : 0U));
    }
    /* Across a counter, a vehicle can be boarded from farther than any jump. */
    for (size_t i = 0; i < course->vehicles.count; i++)
        if (chf_share_area(touched, bound->surroundings[course->vehicles.items[i]]))
            mark(bound, course->vehicles.items[i], TOUCHED);
    chf_course_spend(course, 8 + count + (int64_t)course->vehicles.count);
}

void chf_bound_flood(chf_bound *bound, chf_rect area, double z)
{
    chf_course *course = bound->course;
    const size_t regions = (size_t)chf_reach_region_count(bound->reach) + 1;
    memset(bound->entered, 0, regions * sizeof *bound->entered);
    for (int32_t i = 1; i < course->count; i++)
        bound->marks[i] = (uint8_t)marks_from(bound, i, 0, 0);
    chf_course_spend(course, course->count + (int64_t)regions / 64);

    const chf_rect hitbox = chf_reach_hitbox(bound->reach, chf_corner_of(area));
    const chf_rect inside = {area.x, area.y, (int32_t)chf_max(area.width - hitbox.width, 0) + 1,
                             (int32_t)chf_max(area.height - hitbox.height, 0) + 1};
    chf_reach_visit(bound->reach, inside, enter, bound);
    jump_from(bound, area, z);
    while (bound->waiting_count > 0) {
        const int32_t body = bound->waiting[--bound->waiting_count];
        for (size_t i = bound->body_touches[body]; i < bound->body_touches[body + 1]; i++)
            enter(area, bound->touches.items[i].region, bound);
        if (!course->failed)
            jump_from(bound, course->presences[body].area, course->presences[body].high);
    }
}

static bool is_not_entered(chf_rect positions, chf_region region, void *data)
{
    (void)positions;
    return !((const chf_bound *)data)->entered[region];
}

bool chf_bound_nears(chf_bound *bound, chf_rect area)
{
    chf_course *course = bound->course;
    const chf_rect around = chf_widened(area, bound->largest.width, bound->largest.height);
    for (int32_t i = chf_bodies_near(course, around); i-- > 0;)
        if (chf_bound_mounts(bound, course->near[i]))
            return true;
    return !chf_reach_visit(bound->reach, chf_reach_positions_over(bound->reach, area),
                            is_not_entered, bound);
}

static bool stays_in_the_way(const chf_course *course, int32_t body, const void *context)
{
    const chf_presence *presence = &course->presences[body];
    return !chf_bound_mounts(context, body) &&
           (chf_stops_player(course, body, 0) ||
            (presence->is_rooted && presence->high > course->legs.step));
}

chf_reach *chf_bound_open_reach(chf_bound *bound)
{
    chf_course *course = bound->course;
    const chf_rect hitbox = chf_reach_hitbox(bound->reach, (chf_pixel){0, 0});
    for (int32_t i = 1; i < course->count; i++)
        if (stays_in_the_way(course, i, bound) != stops_on_ground(course, i, NULL))
            return chf_course_reach(
                course, (chf_reach_options){.width = hitbox.width, .height = hitbox.height},
                stays_in_the_way, bound);
    return bound->reach;
}
