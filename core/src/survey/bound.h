/* Where the player might get to, given the benefit of every doubt. What lies outside is proved to
 * be out of reach.
 *
 * A block is a wall until the player can get on top of it. That takes touching it, and a floor near
 * enough to jump from. From then on it is no obstacle at all. */
#pragma once

#include "survey/course.h"

/* A region touches a body. */
typedef struct {
    chf_region region;
    int32_t body;
    size_t next; /* the region's next touch, or 0 */
} chf_touch;

typedef struct {
    chf_course *course;
    chf_rect largest; /* of the hitboxes that the player can have */
    chf_legs legs;    /* with all the help that platforms and vehicles could give */
    chf_reach *reach; /* on the ground, for the smallest hitbox */

    chf_rect *surroundings;      /* by body: what the hitbox overlaps to touch it, or board it */
    CHF_LIST(chf_touch) touches; /* by body, from index 1 */
    size_t *body_touches, *region_touches; /* the first of each */

    /* What the last flood found. */
    uint8_t *marks; /* by body */
    bool *entered;  /* by region */
    double highest; /* no less than the height of any floor */
    int32_t *waiting;
    int32_t waiting_count;
} chf_bound;

bool chf_bound_init(chf_bound *bound, chf_course *course);
void chf_bound_clear(chf_bound *bound);

/* Finds all that might be got to from `area` at the height `z`. */
void chf_bound_flood(chf_bound *bound, chf_rect area, double z);

/* Whether the last flood got on top of a body, or aboard it. */
bool chf_bound_mounts(const chf_bound *bound, int32_t body);

/* Whether it might have brought the hitbox over `area`. */
bool chf_bound_nears(chf_bound *bound, chf_rect area);

/* Whether the flood from the start might have brought the player's head above `z` there. */
bool chf_bound_rises_to(chf_bound *bound, chf_rect area, double z);

/* The regions among what the last flood did not mount: a new reach, or `bound->reach` itself. */
chf_reach *chf_bound_open_reach(chf_bound *bound);
