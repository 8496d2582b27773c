/* Tilesets, their tiles and their pictures. A chf_tileset lasts as long as its node; what it points
 * to lasts until that tileset is next edited or reloaded. */
#pragma once

#include <chamfer/tmx/cells.h>
#include <chamfer/tmx/property.h>

typedef struct chf_object chf_object;

/* A picture. With neither `path` nor `bytes` there is none. */
typedef struct {
    const char *path;      /* absolute */
    GBytes *bytes;         /* if set, decode these: it is embedded, or a side file not yet saved */
    int32_t width, height; /* px: a PNG's real size, else the declared one, else 0 */
    bool has_color_key;
    chf_color color_key; /* drawn as transparent */
} chf_image;

typedef struct {
    uint32_t tile_id;
    uint32_t duration; /* ms */
} chf_frame;

/* A tile about which its tileset has something to say. Most tiles of a sheet have no chf_tile. */
typedef struct {
    const chf_node *node;
    uint32_t id;
    const char *class_name; /* or "" */
    double probability;
    chf_image image; /* in a collection */
    chf_rect source; /* its part of `image`; no width means all of it */
    const chf_frame *frames;
    size_t frame_count;
    const chf_object *const *shapes; /* collision, in px from the tile's top-left corner */
    size_t shape_count;
} chf_tile;

typedef enum {
    CHF_WANG_CORNER,
    CHF_WANG_EDGE,
    CHF_WANG_MIXED,
} chf_wang_type;

typedef struct {
    const char *name;
    chf_color color;
    int32_t tile_id; /* that stands for it, or -1 */
    double probability;
} chf_wang_color;

typedef struct {
    uint32_t tile_id;
    uint8_t colors[8]; /* top, top-right, right and on clockwise; 1 is the first colour, 0 none */
} chf_wang_tile;

/* A terrain set. An old file's <terraintypes> reads as one corner set. */
typedef struct {
    const chf_node *node;
    const char *name;
    chf_wang_type type;
    int32_t tile_id; /* that stands for it, or -1 */
    const chf_wang_color *colors;
    size_t color_count;
    const chf_wang_tile *tiles;
    size_t tile_count;
} chf_wang_set;

typedef enum {
    CHF_TILESET_USABLE,
    CHF_TILESET_MISSING,  /* its .tsx is not there */
    CHF_TILESET_UNUSABLE, /* it is broken; the map's warnings say how */
} chf_tileset_state;

typedef struct {
    const chf_node *node;    /* the <tileset> in the map */
    const chf_node *content; /* the one that describes it: `node`, the root of its .tsx, or NULL */
    const char *path;        /* of its .tsx, absolute; NULL if it is embedded */
    chf_tileset_state state;
    chf_gid first_gid;
    const char *name;                /* of its file, if that cannot be read */
    int32_t tile_width, tile_height; /* px; never below 1 */
    int32_t margin, spacing;
    chf_pixel tile_offset;

    /* The point of a tile object's box that its x and y name, from 0 (left, top) to 1. */
    double anchor_x, anchor_y;

    bool is_collection; /* each tile has its own picture */
    chf_image image;
    int32_t columns;     /* of a sheet, from its picture's size where that is known; may be 0 */
    uint32_t tile_count; /* one more than the highest id; a collection may have gaps */

    const chf_tile *const *tiles; /* by rising id */
    size_t described_count;       /* of `tiles` */
    const chf_wang_set *wang_sets;
    size_t wang_set_count;
} chf_tileset;

/* What a gid stands for. */
typedef struct {
    const chf_tileset *tileset; /* NULL for an empty cell, or a gid below every tileset */
    const chf_tile *tile;       /* NULL unless the tileset describes it */
    uint32_t id;                /* may lie past the tileset's end */
    chf_gid flags;
} chf_tile_ref;

CHF_BEGIN_DECLS

/* The tile's description, or NULL. */
CHF_API const chf_tile *chf_tileset_tile(const chf_tileset *tileset, uint32_t id);

/* Where a tile lies in a sheet whose picture turned out to be of this size. False if it does not.
 */
CHF_API bool chf_tileset_locate(const chf_tileset *tileset, uint32_t id, int32_t picture_width,
                                int32_t picture_height, chf_rect *source);

/* How many tiles fit along `length` px of a sheet. */
CHF_API int32_t chf_tiles_along(int32_t length, int32_t tile_length, int32_t margin,
                                int32_t spacing);

CHF_END_DECLS
