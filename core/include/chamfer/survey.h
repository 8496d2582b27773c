/* Reach with heights: what the player of a world can get to by steps, jumps, ramps, drops,
 * platforms and vehicles.
 *
 * Two things are proved, each on its own. A target is reachable when the world has been played to
 * it, and the input is kept. It is unreachable when a player who is given the benefit of every
 * doubt still falls short. In between it is unknown. The same world gives the same answers on every
 * machine, since effort is counted in work and not in time. */
#pragma once

#include <chamfer/reach.h>
#include <chamfer/world.h>

CHF_BEGIN_DECLS

typedef struct chf_survey chf_survey;

typedef enum {
    CHF_UNKNOWN,
    CHF_REACHABLE,
    CHF_UNREACHABLE,
} chf_verdict;

typedef struct {
    int32_t event; /* the body to start, or CHF_NOBODY */
    chf_rect area; /* otherwise, what the hitbox is to overlap, at any height */
} chf_target;

/* Input for some ticks. The buttons are pressed on the first. */
typedef struct {
    int64_t ticks;
    chf_input input;
} chf_stride;

/* Enough for some seconds of searching, should a level need it. */
#define CHF_DEFAULT_EFFORT 200000000

typedef struct {
    const chf_target *targets;
    size_t target_count;
    bool find_pits;
    chf_rect within; /* with a width, the ground is taken to end at these positions, to save time */

    int64_t effort; /* a tick costs about 20 for each body that moves; 0 for the default */
    chf_stop stop;
} chf_survey_options;

/* Surveys from the world's present state, and leaves the world as it is. NULL means that it was
 * stopped or that memory ran out. */
CHF_API chf_survey *chf_survey_new(const chf_world *world, const chf_survey_options *options);
CHF_API void chf_survey_free(chf_survey *survey);

CHF_API chf_verdict chf_survey_verdict(const chf_survey *survey, size_t target);

/* The input that takes the world from that state to a reachable target; in an area it ends as near
 * the middle as it can. Writes it only if `capacity` is enough, and returns how long it is. */
CHF_API size_t chf_survey_strides(const chf_survey *survey, size_t target, chf_stride *strides,
                                  size_t capacity);

/* The places that the player can get to, and from which it is proved that neither the start nor any
 * target area can be regained. Each is the hitbox where it arrives. */
CHF_API const chf_rect *chf_survey_pits(const chf_survey *survey, size_t *count);

/* The regions among walls, counters and the blocks that cannot be climbed. Its hitbox is the
 * player's own or, if some vehicle is narrower or shorter than that, a single px. */
CHF_API const chf_reach *chf_survey_reach(const chf_survey *survey);

/* False if the player is proved never to enter that region. */
CHF_API bool chf_survey_may_enter(const chf_survey *survey, chf_region region);

CHF_END_DECLS
