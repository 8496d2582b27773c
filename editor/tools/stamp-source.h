/* The inside of a stamp, which stamp.c and stamp-reader.c share. */
#pragma once

#include "tools/stamp-private.h"

/* One of the different things that a stamp holds, for random mode to choose. */
typedef struct {
    chf_gid gid;
    chf_cell type;
    double weight_so_far; /* its probability, and that of the choices before it */
} Choice;

/* A tileset that a stamp uses. */
typedef struct {
    const chf_tileset *copy;
    const chf_node *original; /* tells it again in its own map, however it has been edited since */
    uint32_t highest_id;
} Use;

/* The cells as they were taken. Stamps that are flips of each other share them. */
typedef struct {
    chf_area area;
    chf_cells *gids; /* or NULL */
    chf_grid *types; /* or NULL */
    chf_map *copy;   /* of the map */
    const chf_node *original;
    GArray *uses; /* of Use */
    GArray *choices;
} Source;

struct EdStamp {
    Source *source;
    EdFlips flips;
    EdMask *shape;
};

/* Its cells, with the top-left one at 0, 0. */
chf_area ed_stamp_frame(const EdStamp *stamp);

/* Where a part of the stamp lies in its source. */
chf_area ed_stamp_source_area(const EdStamp *stamp, chf_area part);

/* The tileset of `map` that is the used one, or NULL. */
const chf_tileset *ed_stamp_find_tileset(const Use *use, const chf_map *map);
