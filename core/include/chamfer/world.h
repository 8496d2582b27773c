/* A running level: the player, blocks, ramps, platforms, events, followers and vehicles on a grid.
 *
 * A world is made from an array of specs, and has one body for each, at the same index. Body 0 is
 * the player. Ticks are deterministic and do not allocate. Lengths are px and times are ticks;
 * fractions are kept to a millionth. The ground is at z = 0, and walls are infinitely high. */
#pragma once

#include <chamfer/move.h>

CHF_BEGIN_DECLS

/* Heights and a platform's travel lie within this many px of 0. */
#define CHF_MAX_HEIGHT 100000.0
#define CHF_MAX_PERIOD 1000000

/* In place of a body's index. */
#define CHF_NOBODY (-1)

typedef struct chf_world chf_world;

typedef enum {
    CHF_PLAYER,
    CHF_BLOCK,
    CHF_EVENT,
    CHF_COUNTER, /* stops walkers at any height, but not sight or the action key */
    CHF_FOLLOWER,
    CHF_VEHICLE,
} chf_kind;

typedef enum {
    CHF_TRIGGER_ACTION,
    CHF_TRIGGER_PLAYER_TOUCH,
    CHF_TRIGGER_EVENT_TOUCH,
    CHF_TRIGGER_SIGHT,
} chf_trigger;

typedef enum {
    CHF_FLAT,
    CHF_RAMP_X,
    CHF_RAMP_Y,
} chf_ramp;

/* What a body is, and where it starts. Begin with chf_spec_make(). */
typedef struct {
    chf_kind kind;
    uint32_t id; /* the caller's; chf_world_resume() matches bodies by it */
    chf_rect box;
    double z, z_height;

    /* Whoever walks. */
    double speed, z_step, z_gravity, jump;
    int32_t move_grid;

    /* A block. A ramp's top runs from z_height at its left or top edge to z_height_end. */
    chf_ramp ramp;
    double z_height_end;
    double move_x, move_y, move_z; /* it eases there and back once a period */
    int32_t period;

    /* An event. */
    chf_trigger trigger;
    bool solid;
    bool route_loops; /* round and round, rather than there and back */
    int32_t route_length;
    const chf_pixel *route; /* for its centre; the world keeps a copy */
    double range;
} chf_spec;

/* A body as it is now. */
typedef struct {
    chf_mover mover; /* its box is mover.box, and its contact mover.normal */
    double z, z_speed;
    double floor_z;   /* the height of what is below it */
    int32_t floor;    /* the body that it stands on; CHF_NOBODY on the ground and in the air */
    bool grounded;    /* it stands on something, so it can jump */
    bool sees_player; /* an event with the trigger `sight` */
    chf_pixel facing; /* one of the eight directions */
} chf_body;

typedef struct {
    double dx, dy;     /* as for chf_move() */
    bool jump, action; /* pressed on this tick, not held */
} chf_input;

/* A spec with the defaults of its kind. */
CHF_API chf_spec chf_spec_make(chf_kind kind, chf_rect box);

/* Whether it is a block that moves. */
CHF_API bool chf_spec_is_platform(const chf_spec *spec);

/* ---- Making worlds ---- */

/* `specs[0]` is the player, and no other is. `grid` must outlive the world, and may be painted
 * between ticks. Numbers out of range are clamped. Whoever starts inside something is put on top of
 * it or beside it. NULL if there is no player or memory is short. */
CHF_API chf_world *chf_world_new(const chf_grid *grid, const chf_spec *specs, int32_t count);
CHF_API void chf_world_free(chf_world *world);

/* An independent copy on the same grid, or NULL if memory is short. */
CHF_API chf_world *chf_world_copy(const chf_world *world);

/* Gives `world` the state of `from`, without allocating. One is a copy of the other, or both are
 * copies of a third. */
CHF_API void chf_world_assign(chf_world *world, const chf_world *from);

/* Lets a new world go on from where `old` was, after an edit: it takes the clock, and the state of
 * each body whose id is the same and whose spec still starts at the same place. It does not read
 * the grid of `old`. False if memory is short. */
CHF_API bool chf_world_resume(chf_world *world, const chf_world *old);

/* A quick way to the same for the commonest edit: a block, a counter or an event with no route has
 * another box. False, with nothing changed, where only a new world will do. */
CHF_API bool chf_world_move_body(chf_world *world, int32_t index, chf_rect box);

/* Tells it that walls were painted, and only within `cells`. Without this the next tick finds out,
 * by looking at everyone. */
CHF_API void chf_world_repaint(chf_world *world, chf_area cells);

/* Goes on with another grid, such as a copy for another thread. */
CHF_API void chf_world_set_grid(chf_world *world, const chf_grid *grid);

/* ---- Running ---- */

/* `trace`, which may be NULL, gets the cells that the player's walk examined. */
CHF_API void chf_world_tick(chf_world *world, const chf_input *input, chf_trace *trace);

/* Puts the player's top-left corner there, at rest; or on top of, or beside, what is in the way. */
CHF_API void chf_world_place_player(chf_world *world, int32_t x, int32_t y, double z);

/* The events that the last tick started, as body indices in rising order. */
CHF_API int32_t chf_world_started_count(const chf_world *world);
CHF_API int32_t chf_world_started(const chf_world *world, int32_t nth);

/* Whether ticks without input would change nothing but the clock. */
CHF_API bool chf_world_is_still(const chf_world *world);

/* ---- Reading ---- */

CHF_API const chf_grid *chf_world_grid(const chf_world *world);
CHF_API int64_t chf_world_clock(const chf_world *world); /* ticks so far */
CHF_API int32_t chf_world_count(const chf_world *world);
CHF_API const chf_spec *chf_world_spec(const chf_world *world, int32_t index);
CHF_API chf_body chf_world_body(const chf_world *world, int32_t index);

/* The vehicle that the player is aboard, or CHF_NOBODY. */
CHF_API int32_t chf_world_vehicle(const chf_world *world);

/* Writes the first `capacity` bodies that share area with `area`, in no order, and returns how many
 * there are. The cost follows the answer, not the size of the world. */
CHF_API int32_t chf_world_find(const chf_world *world, chf_rect area, int32_t *indices,
                               int32_t capacity);

/* The height of a body's top for a walker with that hitbox: a ramp is read under its centre. */
CHF_API double chf_world_top(const chf_world *world, int32_t index, chf_rect hitbox);

/* The area ahead of the player that the action key reaches, leaving counters aside. */
CHF_API chf_rect chf_world_action_area(const chf_world *world);

/* The event that the action key would start now, or the vehicle that it would board, or nobody. */
CHF_API int32_t chf_world_action_target(const chf_world *world);

/* The part of a block that is at height `z`. False if none is, or the body is no block. */
CHF_API bool chf_world_slice(const chf_world *world, int32_t index, double z, chf_box *slice);

/* chf_line_hits(), with the blocks that the line passes through at height `z` as walls too. */
CHF_API bool chf_world_line_hits(const chf_world *world, chf_point from, chf_point to, double z,
                                 chf_hit *hit);

CHF_END_DECLS
