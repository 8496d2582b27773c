/* A world as the survey sees it: where each body may ever be, and how far the player can jump. */
#pragma once

#include "grid/rects.h"
#include "reach/pieces.h"

#include <chamfer/survey.h>

/* More than the world's rounding of heights to a millionth. */
#define CHF_HEIGHT_MARGIN 1e-3

/* All that a body may be, over its whole travel. */
typedef struct {
    chf_rect area;
    double bottom;    /* the lowest that its underside comes */
    double low, high; /* the least and the greatest height of its top */
    bool is_floor;    /* it can be stood on */
    bool moves;
    bool is_rooted; /* it stays put, and there is no walking under it */
} chf_presence;

typedef struct {
    double speed, jump, gravity, step;
} chf_legs;

typedef struct {
    const chf_world *world;
    const chf_grid *grid;
    int32_t count;
    chf_presence *presences;
    CHF_LIST(int32_t) movers, vehicles;
    int32_t *near; /* what chf_bodies_near() found */

    chf_rect within;
    chf_rect hitbox; /* the player's, at the start */
    double z, height;
    chf_legs legs;

    int64_t effort; /* that is left */
    int64_t next_poll;
    chf_stop stop;
    bool failed; /* stopped, or out of memory */
} chf_course;

bool chf_course_init(chf_course *course, const chf_world *world, const chf_survey_options *options);
void chf_course_clear(chf_course *course);

/* Uses up effort. Returns whether the search may go on. */
bool chf_course_spend(chf_course *course, int64_t effort);

/* Lists in `course->near` the bodies, the player aside, that may ever share area with `area`. */
int32_t chf_bodies_near(chf_course *course, chf_rect area);

/* Whether a body that stays put stops the player whose feet are at `z`, in some part of it. */
bool chf_stops_player(const chf_course *course, int32_t body, double z);

/* The regions among the bodies that pass a test. Sets `failed` if it returns NULL. */
typedef bool (*chf_body_test)(const chf_course *course, int32_t body, const void *context);
chf_reach *chf_course_reach(chf_course *course, chf_reach_options options,
                            chf_body_test is_obstacle, const void *context);

/* What the hitbox must overlap to have a chance of starting an event, or boarding a vehicle. */
chf_rect chf_event_zone(chf_course *course, int32_t event);

/* At least as far as a jump goes with the feet `rise` or more above where it began. Negative if it
 * never gets so high. */
double chf_jump_range(chf_legs legs, double rise);

/* How far the hitbox must go from overlapping one rectangle to overlapping the other. */
double chf_hop_length(chf_rect hitbox, chf_rect from, chf_rect to);

static inline bool chf_is_vehicle(const chf_course *course, int32_t body)
{
    return chf_world_spec(course->world, body)->kind == CHF_VEHICLE;
}

static inline bool chf_share_area(chf_rect a, chf_rect b)
{
    return !chf_limits_are_empty(chf_limits_meet(chf_limits_of(a), chf_limits_of(b)));
}

/* The position at which the hitbox is in the middle of `area`. */
static inline chf_pixel chf_centred(chf_rect hitbox, chf_rect area)
{
    return (chf_pixel){area.x + (area.width - hitbox.width) / 2,
                       area.y + (area.height - hitbox.height) / 2};
}
