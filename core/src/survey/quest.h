/* The search for routes. It goes from spot to spot: a spot is a region of the ground or of the top
 * of a body, with a world in which the player stands there. Geometry only suggests where to take
 * off and land; what counts is what happens when that is played. */
#pragma once

#include "reach/queue.h"
#include "survey/pilot.h"

/* The ground is the floor of "body" 0. */
#define CHF_GROUND 0

typedef struct {
    chf_reach *reach; /* NULL until it is needed, and for a floor that moves */
    bool *visited;    /* by region; one that moves is all region 1 */
    uint32_t unvisited;
} chf_floor;

typedef struct {
    int32_t floor;
    chf_region region;
    uint32_t leg;
    chf_world *world;
} chf_spot;

/* Something to try: getting from a spot to a floor. */
typedef struct {
    uint32_t spot;
    int32_t floor;
} chf_attempt;

typedef struct {
    chf_course *course;
    chf_pilot pilot;
    chf_world *pause;  /* to come back to while waiting for a platform */
    chf_floor *floors; /* by body */
    bool owns_ground;
    CHF_LIST(chf_spot) spots;
    CHF_LIST(chf_attempt) attempts;
    chf_queue queue;
} chf_quest;

/* `leg` led to the course's world. `ground`, which it only borrows, is used if it is for the
 * player's hitbox. The first spot, if there is any, is where the player comes to stand. */
bool chf_quest_init(chf_quest *quest, chf_course *course, chf_log *log, uint32_t leg,
                    chf_reach *ground);
void chf_quest_clear(chf_quest *quest);

/* Queues the attempts that lead on from the spot with that index, those nearest to `towards` first.
 */
void chf_quest_plan(chf_quest *quest, uint32_t index, chf_rect towards);

/* Makes the next attempt, which may add spots. False if there is none, or no effort is left. */
bool chf_quest_go_on(chf_quest *quest);

/* The floor of a body, made ready. NULL if memory is short. */
chf_floor *chf_quest_floor(chf_quest *quest, int32_t body);

/* Finds where the player now stands, and returns whether that is on a floor's region. */
bool chf_quest_locate(chf_quest *quest, int32_t expected, int32_t *floor, chf_region *region);

/* Makes a spot of where the player stands, if that is new. */
bool chf_quest_settle(chf_quest *quest, int32_t expected);

/* Puts the player at a spot and, unless its floor moves, walks to `to`. */
bool chf_quest_walk(chf_quest *quest, chf_spot spot, chf_pixel to);

/* The ticks in which a body comes back to where it is; 0 if it stays put. */
int64_t chf_cycle_of(const chf_course *course, int32_t body);

/* ---- hops.c ---- */

void chf_try_floor(chf_quest *quest, chf_spot from, int32_t floor);

/* Writes the 16 positions just outside `area`: on each side at both ends, in the middle, and level
 * with `near`. */
void chf_positions_around(chf_rect hitbox, chf_rect area, chf_pixel near, chf_pixel *positions);

/* ---- targets.c ---- */

/* Each returns the leg that does it, or CHF_NO_LEG. `zone` is what the hitbox must overlap. */
uint32_t chf_try_area(chf_quest *quest, chf_spot from, chf_rect area);
uint32_t chf_try_event(chf_quest *quest, chf_spot from, int32_t event, chf_rect zone);
