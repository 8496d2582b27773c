/* Levels to start from. */
#pragma once

#include <chamfer/grid.h>

CHF_BEGIN_DECLS

typedef enum {
    CHF_LEVEL_CAVES, /* winding caverns, about 35% wall */
    CHF_LEVEL_ROOMS, /* rooms joined by corridors */
    CHF_LEVEL_FIELD, /* open ground with boulders, about 3% wall */
} chf_level_kind;

/* Replaces every cell with an autotiled level whose empty cells all join side to side. A size, kind
 * and seed give the same level on every machine. If memory is short, returns false and changes
 * nothing. */
CHF_API bool chf_generate(chf_grid *grid, chf_level_kind kind, uint64_t seed);

CHF_END_DECLS
