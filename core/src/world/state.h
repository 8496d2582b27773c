/* What a world holds, and what its parts ask of each other. Heights are in millionths of a px. */
#pragma once

#include "world/index.h"
#include "world/walk.h"

#include <chamfer/world.h>

#define CHF_PLAYER_INDEX 0

/* The top of a counter. */
#define CHF_SKY (INT64_MAX / 4)

typedef struct {
    chf_mover mover;
    int64_t z, z_speed, height;
    int64_t z_step;
    int32_t floor; /* what it stands on, while it is grounded */
    chf_pixel facing;
    chf_kind kind;
    uint8_t group; /* its bit of chf_groups */
    bool solid;    /* the player, a block, a counter or a solid event */
    bool loose;    /* it falls, and platforms carry and push it */
    bool grounded;
    bool hovers;  /* an event that was placed in the air, and has not touched down */
    bool touches; /* an event that a touch starts */
    bool shoved;  /* it is among the world's shoves */

    union {
        struct {
            int64_t height_end;
            int64_t progress; /* along its travel, in millionths */
            chf_ramp ramp;
            int8_t stalled; /* the way in which it could not go on, or 0 */
            bool moves;
        } block;
        struct {
            int64_t contact_tick; /* the last at which it was in contact with the player */
            int64_t started_tick;
            int64_t nearest;  /* squared: how near it has come to `target` */
            chf_pixel target; /* where its top-left corner is at `waypoint` */
            int32_t waypoint;
            int16_t delay;    /* ticks for which it has come no nearer */
            int8_t direction; /* along its route; 0 if it has none */
            bool bumped;      /* the contact is side to side */
            bool sees_player;
        } event;
        struct {
            int64_t crumb; /* where it is on the trail */
            int64_t gap;   /* how far behind the player it keeps */
            int32_t delay;
            bool joined;
        } follower;
    };
} chf_being;

/* Where the player was after one tick of its own motion. */
typedef struct {
    int64_t walked; /* along the trail, from its start */
    int64_t z;
    chf_rect box;
    int32_t platform; /* that `box` and `z` are relative to, or CHF_NOBODY */
    chf_pixel facing;
    bool grounded;
} chf_crumb;

/* Someone whom a platform's step concerns, and how to put them back. */
typedef struct {
    int32_t index;
    bool pushed; /* it must move; one that is only carried may stay behind */
    bool done;
    chf_being before;
} chf_shove;

/* Some of the bodies. */
typedef struct {
    int32_t *indices;
    int32_t count;
} chf_roster;

/* The part of the changing state that is not an array. */
typedef struct {
    int64_t clock;
    uint64_t grid_revision;
    int64_t oldest_crumb, newest_crumb; /* count from the trail's start; the array is a ring */
    int32_t vehicle;
    bool stirred; /* the last tick changed something, or the next has to look afresh */
} chf_moment;

struct chf_world {
    const chf_grid *grid;
    int32_t count;
    chf_spec *specs;
    chf_pixel *routes;
    chf_roster platforms, walkers, followers, guards; /* walkers are events and vehicles */
    bool restless;                                    /* something moves of itself */

    chf_moment now;
    chf_being *beings;
    chf_index index;
    chf_roster started;
    chf_crumb *trail;
    int64_t trail_length;

    chf_shove *shoves; /* room for everyone who can be loose, if there are platforms */
};

/* Where someone's feet are. */
typedef struct {
    int64_t z;
    int32_t floor;
    bool grounded;
} chf_footing;

/* Brings the index up to where it is. */
static inline void chf_refile(chf_world *world, const chf_being *being)
{
    chf_index_set(&world->index, (int32_t)(being - world->beings), being->group, being->mover.box);
}

static inline bool chf_heights_overlap(const chf_being *a, const chf_being *b)
{
    return a->z < b->z + b->height && b->z < a->z + a->height;
}

static inline bool chf_is_platform(const chf_world *world, int32_t index)
{
    return index != CHF_NOBODY && world->beings[index].kind == CHF_BLOCK &&
           world->beings[index].block.moves;
}

static inline int64_t chf_fine_height(double height)
{
    return chf_fine(height, -CHF_MAX_HEIGHT, CHF_MAX_HEIGHT);
}

static inline int32_t chf_clamp_pixel(int32_t value)
{
    return (int32_t)chf_clamp(value, -CHF_MAX_PIXEL, CHF_MAX_PIXEL);
}

/* Keeps a box within the limits in which queries and sums are safe. */
static inline chf_rect chf_clamp_box(chf_rect box)
{
    const int32_t x = chf_clamp_pixel(box.x), y = chf_clamp_pixel(box.y);
    return (chf_rect){x, y, (int32_t)chf_clamp(box.width, 1, CHF_MAX_PIXEL + 1 - chf_max(x, 0)),
                      (int32_t)chf_clamp(box.height, 1, CHF_MAX_PIXEL + 1 - chf_max(y, 0))};
}

/* ---- populate.c ---- */

/* Makes each body from its spec, at tick 0. */
void chf_populate(chf_world *world);

/* Settles everyone who is loose, after the level has changed around them. */
void chf_settle_all(chf_world *world);

/* ---- heights.c ---- */

/* A ramp's top is read under the centre of `hitbox`. */
int64_t chf_top(const chf_being *being, chf_rect hitbox);

/* Whether `other` is solid to `walker`. */
bool chf_stops(const chf_being *walker, const chf_being *other);

/* Whether `walker`, were it at `box` and `z`, would be inside `other`. */
bool chf_is_inside(const chf_being *walker, chf_rect box, int64_t z, const chf_being *other);

/* Whether it would be inside nothing. Walls are not looked at, here or in the next two. */
bool chf_has_room(const chf_world *world, const chf_being *walker, chf_rect box, int64_t z);

/* The highest floor at or below `z`. */
chf_footing chf_floor_below(const chf_world *world, const chf_being *walker, chf_rect box,
                            int64_t z);

/* Where a step to `box` would leave its feet. False if something stops it. */
bool chf_find_footing(const chf_world *world, const chf_being *walker, chf_rect box,
                      chf_footing *footing);

/* Moves it, and starts the events that this touches. */
void chf_put(chf_world *world, chf_being *being, chf_rect box, chf_footing footing);

/* A tick of rising or falling. */
void chf_fall(chf_world *world, chf_being *being);

/* Gets it out of whatever it is inside, and finds its floor. */
void chf_settle(chf_world *world, chf_being *being);

/* The nearest place within `range` (0: any) where it is in no wall and, but for a step up, inside
 * nothing. None is nearer than the square root of `taken`. */
bool chf_find_room(const chf_world *world, const chf_being *walker, int32_t range, uint64_t taken,
                   chf_rect *box);

/* ---- walkers.c ---- */

void chf_walk_player(chf_world *world, chf_pixel stick, chf_trace *trace);

/* A tick of walking straight to `target`. False if it was stopped. */
bool chf_walk_being_to(chf_world *world, chf_being *being, chf_pixel target);

/* Picks the waypoint to head for from where it is. */
void chf_join_route(chf_being *event, const chf_spec *spec);
void chf_patrol(chf_world *world, int32_t index);

/* ---- platforms.c ---- */

/* Puts it where the clock says, whoever is there. */
void chf_place_platform(chf_world *world, int32_t index);
void chf_move_platform(chf_world *world, int32_t index);

/* ---- events.c ---- */

/* It has just moved. */
void chf_notice_move(chf_world *world, const chf_being *being, chf_rect box_before,
                     int64_t z_before);

/* It wanted to take `step`, and could not. */
void chf_notice_bump(chf_world *world, const chf_being *being, chf_pixel step);

/* Keeps up the contacts that still hold. */
void chf_keep_contacts(chf_world *world);

void chf_start_event(chf_world *world, int32_t index);
void chf_sort_started(chf_world *world);

/* ---- watch.c ---- */

void chf_watch(chf_world *world, int32_t guard);

/* ---- action.c ---- */

void chf_act(chf_world *world);

/* ---- vehicles.c ---- */

bool chf_can_board(const chf_world *world, const chf_being *vehicle);
void chf_board(chf_world *world, int32_t index);
void chf_leave_vehicle(chf_world *world);

/* Gives the player the size and speed of a vehicle, or with CHF_NOBODY its own. */
void chf_set_vehicle(chf_world *world, int32_t vehicle);

/* Brings the vehicle that the player is aboard to where the player is. */
void chf_carry_vehicle(chf_world *world);

/* ---- followers.c ---- */

/* Starts the trail afresh at the player. Followers walk up to it when the player moves on. */
void chf_restart_trail(chf_world *world);

/* Notes the player's own motion in this tick. */
void chf_extend_trail(chf_world *world, chf_rect box_before);
void chf_follow(chf_world *world, chf_being *follower);
