/* What reading a map's walls and writing them share. */
#pragma once

#include "legend.h"
#include "shapes.h"

#include <chamfer/tmx/collision.h>

struct chf_collision {
    const chf_map *map;
    char *chosen_name; /* or NULL */
    chf_legend legend;

    /* As of the last update: a tile layer, whose node is referenced, or else shapes. */
    chf_collision_source source;
    const chf_layer *layer;
    chf_wall_shapes *shapes;

    chf_grid *grid;
    uint8_t *inexact; /* a bit a cell, or NULL while none has been */
    size_t inexact_count;
    chf_area reading, changed; /* in the update under way */
};

/* The layer that the walls come from as the map is now: of tiles, of objects if one was chosen, or
 * NULL. `source` may be NULL. */
const chf_layer *chf_collision_pick(const chf_map *map, const char *chosen_name,
                                    chf_collision_source *source);

/* Adds the five tiles. False if the map has no gids left. */
bool chf_add_cell_tileset(chf_map *map);

/* Large areas are worked through in blocks of whole chunks, which stay in the cache and can be
 * passed over where they are empty. */
#define CHF_BLOCK_COLUMNS (8 * CHF_CHUNK_SIZE)
#define CHF_BLOCK_ROWS CHF_CHUNK_SIZE
#define CHF_BLOCK_CELLS (CHF_BLOCK_COLUMNS * CHF_BLOCK_ROWS)

/* Steps `block`, zeroed at first, to the next part of `area`. False after the last. */
bool chf_next_block(chf_area area, chf_area *block);
