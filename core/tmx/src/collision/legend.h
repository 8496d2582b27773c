/* What the gids of a collision layer mean, and which of them to paint with. */
#pragma once

#include "coverage.h"

#include <chamfer/tmx/map.h>

#define CHF_LEGEND_COMMON 4096
#define CHF_LEGEND_UNKNOWN 0xff

/* It learns as it is asked. */
typedef struct {
    const chf_map *map;
    chf_verdict common[CHF_LEGEND_COMMON]; /* by gid */
    GHashTable *others;                    /* gid -> verdict */
    chf_gid paints[CHF_CELL_TYPES];        /* 0 until one is found */
    GArray *tilesets;                      /* the ones that all this was learned from */
} chf_legend;

void chf_legend_init(chf_legend *legend, const chf_map *map);
void chf_legend_clear(chf_legend *legend);

/* Forgets all that it has learned: in any case, or if tilesets were added, removed or renumbered.
 */
void chf_legend_forget(chf_legend *legend);
void chf_legend_follow_tilesets(chf_legend *legend);

chf_verdict chf_legend_learn(chf_legend *legend, chf_gid gid);

static inline chf_verdict chf_legend_verdict(chf_legend *legend, chf_gid gid)
{
    const chf_verdict known = gid < CHF_LEGEND_COMMON ? legend->common[gid] : CHF_LEGEND_UNKNOWN;
    return known != CHF_LEGEND_UNKNOWN ? known : chf_legend_learn(legend, gid);
}

/* The verdicts of as many gids as a chunk has in a row. */
void chf_legend_read_run(chf_legend *legend, const chf_gid *restrict gids,
                         chf_verdict *restrict verdicts);

/* The gid that stands for a wall type on `layer`, which may be NULL; 0 if there is none. */
chf_gid chf_legend_paint(chf_legend *legend, const chf_layer *layer, chf_cell cell);
