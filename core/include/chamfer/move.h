/* Walking a hitbox among walls, top-down, a tick at a time.
 *
 * The hitbox moves by one-pixel steps in eight directions, and takes only steps whose sweep is
 * free, so it never overlaps a wall, cuts a corner or passes through one. The same input gives the
 * same positions on every machine. world.h adds heights and other characters. */
#pragma once

#include <chamfer/query.h>

CHF_BEGIN_DECLS

#define CHF_TICKS_PER_SECOND 60

/* In px a tick. */
#define CHF_DEFAULT_SPEED 3.0
#define CHF_MIN_SPEED 0.05
#define CHF_MAX_SPEED 1000.0

/* Make one with chf_mover_make(). The first three fields may be changed between ticks. */
typedef struct {
    chf_rect box;
    double speed;      /* px a tick, in every direction; kept to a millionth of a px */
    int32_t move_grid; /* 0, or the px to whose next multiple each step runs on */

    /* Points out of the face that it slides along or stands against, as in chf_hit; else 0, 0. */
    chf_pixel normal;

    /* What carries over from tick to tick. */
    int32_t carry; /* distance earned and not yet walked, in millionths of a px; less than 1 px */
    int32_t drift; /* how far it is beside an oblique heading */
    chf_pixel run; /* the direction of the move_grid step under way */
    int32_t pace;  /* how hard that step was asked for, in millionths */
} chf_mover;

CHF_API chf_mover chf_mover_make(chf_rect box, double speed);

/* One tick of walking. `dx` and `dy` are the stick or the keys; a vector longer than 1 counts as 1.
 * A hitbox that starts in a wall first goes to the nearest free place. Returns whether it moved.
 * `trace` may be NULL. Does not allocate. */
CHF_API bool chf_move(const chf_grid *grid, chf_mover *mover, double dx, double dy,
                      chf_trace *trace);

/* Sets `dx` and `dy` to the input that takes the top-left corner straight towards `target` and, in
 * the open and with no move_grid, ends exactly on it. */
CHF_API void chf_mover_aim(const chf_mover *mover, chf_pixel target, double *dx, double *dy);

CHF_END_DECLS
