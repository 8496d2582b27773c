/* Plays a copy of the world, and keeps the input of whatever turns out to be worth it. */
#pragma once

#include "survey/course.h"

/* The input that was kept is a tree. A leg is one of its nodes; leg 0 is the start. */
typedef struct {
    uint32_t before;
    size_t first, end; /* its strides */
} chf_leg;

typedef struct {
    CHF_LIST(chf_leg) legs;
    CHF_LIST(chf_stride) strides;
    size_t kept; /* how many of the strides belong to legs */
} chf_log;

#define CHF_NO_LEG UINT32_MAX

typedef struct {
    chf_course *course;
    chf_log *log;
    chf_world *world;
    int64_t tick_effort;
    uint32_t leg;         /* that the strides which are not yet kept follow */
    uint32_t *event_legs; /* by body: the leg that first started or boarded it, or CHF_NO_LEG */
    int32_t sought; /* an event that a walk starts as soon as it can, and ends at; or nobody */
} chf_pilot;

/* `leg` is what led to the course's world. Pilots that share a log take turns. */
bool chf_pilot_init(chf_pilot *pilot, chf_course *course, chf_log *log, uint32_t leg);
void chf_pilot_clear(chf_pilot *pilot);

/* Forgets what was not kept, and goes on from `world`, which is where `leg` ends. */
void chf_pilot_resume(chf_pilot *pilot, uint32_t leg, const chf_world *world);

/* Keeps the input so far. Returns the leg that ends here. */
uint32_t chf_pilot_keep(chf_pilot *pilot);

chf_body chf_pilot_player(const chf_pilot *pilot);

/* The input that heads for a position; none once the player is as near as it can stand. */
chf_input chf_pilot_aim(const chf_pilot *pilot, chf_pixel target);

/* The ticks that `distance` px take, with some to spare. */
int64_t chf_pilot_ticks_for(const chf_pilot *pilot, double distance);

/* Each of these returns false if it fails, or the effort runs out. */

bool chf_pilot_tick(chf_pilot *pilot, chf_input input);

/* Waits until the player stands on something. */
bool chf_pilot_land(chf_pilot *pilot);

/* Follows a route within `reach`. */
bool chf_pilot_walk(chf_pilot *pilot, const chf_reach *reach, chf_pixel to);

/* Heads for `to` or, unless that is CHF_NOBODY, for the middle of `platform`, and lands. */
bool chf_pilot_hop(chf_pilot *pilot, chf_pixel to, int32_t platform, bool jump);

/* Goes for an event for some ticks, without stepping off `platform` (or CHF_NOBODY). */
bool chf_pilot_engage(chf_pilot *pilot, int32_t event, int32_t platform, int64_t ticks, bool jump);

/* The position nearest to `towards` at which the player is still safely on a platform. */
chf_pixel chf_pilot_edge(const chf_pilot *pilot, int32_t platform, chf_pixel towards);
