/* A map's tiles, each made ready once for one zoom: flipped, shrunk and measured. They are good
 * until the map's tilesets or its pictures change. */
#pragma once

#include "draw/patch.h"
#include "draw/pictures.h"

typedef struct EdSprite {
    EdSource source;
    EdBox box; /* map px from its cell's top-left corner */
    uint32_t mean;
    bool owns_pixels;

    /* An animated tile has only these. */
    struct EdSprite *frames;
    const chf_frame *timing;
    size_t frame_count;
} EdSprite;

/* The time at which tiles are drawn, in ms, and when the first of those drawn will look different.
 */
typedef struct {
    int64_t now, next_change;
} EdClock;

#define ED_NEVER INT64_MAX

typedef struct EdSprites EdSprites;

/* With a `density` below 1, the sprites are shrunk smoothly by that much. */
EdSprites *ed_sprites_new(const chf_map *map, EdPictures *pictures, double density);
void ed_sprites_free(EdSprites *sprites);

/* What `gid`, which is not 0, shows at the clock's time. */
const EdSprite *ed_sprites_get(EdSprites *sprites, chf_gid gid, EdClock *clock);

/* The map px, from a cell's top-left corner, that any tile in that cell stays within. */
EdBox ed_sprites_reach(const EdSprites *sprites);

/* The tile that `tile` shows at the clock's time. */
chf_tile_ref ed_tile_at_time(chf_tile_ref tile, EdClock *clock);
