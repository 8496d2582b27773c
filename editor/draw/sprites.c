#include "draw/sprites.h"

#include <math.h>

enum {
    RECENT_BITS = 12
};

struct EdSprites {
    const chf_map *map;
    EdPictures *pictures;
    double density;
    EdBox reach;
    GHashTable *by_gid;

    /* Spares most lookups the table, which costs more than drawing a small tile. */
    struct {
        chf_gid gid;
        const EdSprite *sprite;
    } recent[1 << RECENT_BITS];
};

static void clear_sprite(EdSprite *sprite)
{
    if (sprite->owns_pixels)
        g_free(sprite->source.bitmap.pixels);
}

static void free_sprite(gpointer data)
{
    EdSprite *sprite = data;
    for (size_t i = 0; i < sprite->frame_count; i++)
        clear_sprite(&sprite->frames[i]);
    g_free(sprite->frames);
    clear_sprite(sprite);
    g_free(sprite);
}

static EdBox first_cell(const chf_map *map)
{
    return (EdBox){0, 0, map->cell_width, map->cell_height};
}

static void reach_over(EdSprites *sprites, chf_tile_ref tile)
{
    const EdBox cell = first_cell(sprites->map);
    sprites->reach = ed_box_union(sprites->reach, ed_tile_box(sprites->pictures, tile, cell));
    tile.flags = CHF_GID_FLIP_DIAGONAL;
    sprites->reach = ed_box_union(sprites->reach, ed_tile_box(sprites->pictures, tile, cell));
}

EdSprites *ed_sprites_new(const chf_map *map, EdPictures *pictures, double density)
{
    EdSprites *sprites = g_new0(EdSprites, 1);
    sprites->map = map;
    sprites->pictures = pictures;
    sprites->density = density;
    sprites->by_gid = g_hash_table_new_full(NULL, NULL, NULL, free_sprite);
    sprites->reach = first_cell(map);
    for (size_t i = 0; i < map->tileset_count; i++) {
        const chf_tileset *tileset = map->tilesets[i];
        reach_over(sprites, (chf_tile_ref){.tileset = tileset});
        for (size_t k = 0; tileset->is_collection && k < tileset->described_count; k++)
            reach_over(sprites,
                       (chf_tile_ref){tileset, tileset->tiles[k], tileset->tiles[k]->id, 0});
    }
    return sprites;
}

void ed_sprites_free(EdSprites *sprites)
{
    g_hash_table_unref(sprites->by_gid);
    g_free(sprites);
}

EdBox ed_sprites_reach(const EdSprites *sprites)
{
    return sprites->reach;
}

static EdBitmap flip(EdBitmap bitmap, chf_gid flags)
{
    const bool transposed = flags & CHF_GID_FLIP_DIAGONAL;
    const EdBitmap flipped = transposed ? ed_bitmap_new(bitmap.height, bitmap.width)
                                        : ed_bitmap_new(bitmap.width, bitmap.height);
    for (int32_t y = 0; y < flipped.height; y++) {
        const int32_t v = flags & CHF_GID_FLIP_Y ? flipped.height - 1 - y : y;
        for (int32_t x = 0; x < flipped.width; x++) {
            const int32_t u = flags & CHF_GID_FLIP_X ? flipped.width - 1 - x : x;
            ed_bitmap_row(flipped, y)[x] =
                transposed ? ed_bitmap_row(bitmap, u)[v] : ed_bitmap_row(bitmap, v)[u];
        }
    }
    return flipped;
}

static void take_bitmap(EdSprite *sprite, EdBitmap bitmap)
{
    clear_sprite(sprite);
    sprite->source.bitmap = bitmap;
    sprite->owns_pixels = true;
}

static EdSprite make_sprite(const EdSprites *sprites, chf_tile_ref tile)
{
    EdSprite sprite = {
        .source = {.bitmap = ed_pictures_tile(sprites->pictures, tile),
                   .flipped_x = tile.flags & CHF_GID_FLIP_X,
                   .flipped_y = tile.flags & CHF_GID_FLIP_Y},
        .box = ed_tile_box(sprites->pictures, tile, first_cell(sprites->map)),
    };
    if (!sprite.source.bitmap.pixels)
        sprite.source.bitmap = ed_pictures_placeholder(sprites->pictures);
    if (tile.flags & (CHF_GID_FLIP_X | CHF_GID_FLIP_Y | CHF_GID_FLIP_DIAGONAL))
        take_bitmap(&sprite, flip(sprite.source.bitmap, tile.flags));
    if (sprites->density < 1) {
        const double width =
            fmin(ceil(sprite.box.width * sprites->density), sprite.source.bitmap.width);
        const double height =
            fmin(ceil(sprite.box.height * sprites->density), sprite.source.bitmap.height);
        take_bitmap(&sprite,
                    ed_bitmap_shrink(sprite.source.bitmap, (int32_t)width, (int32_t)height));
    }
    g_autofree uint32_t *mean = ed_bitmap_shrink(sprite.source.bitmap, 1, 1).pixels;
    sprite.mean = *mean;
    sprite.source.opaque = ed_bitmap_cover(sprite.source.bitmap) == ED_COVER_ALL;
    return sprite;
}

static bool is_animated(chf_tile_ref tile)
{
    return tile.tile && tile.tile->frame_count > 0;
}

static chf_tile_ref frame_tile(chf_tile_ref tile, size_t frame)
{
    const uint32_t id = tile.tile->frames[frame].tile_id;
    return (chf_tile_ref){tile.tileset, chf_tileset_tile(tile.tileset, id), id, tile.flags};
}

/* A frame with no duration stops the animation, as it does in Tiled. */
static size_t frame_at_time(const chf_frame *frames, size_t count, EdClock *clock)
{
    int64_t period = 0;
    bool loops = true;
    for (size_t i = 0; i < count; i++) {
        period += frames[i].duration;
        loops &= frames[i].duration > 0;
    }
    int64_t time = loops && period > 0 ? clock->now % period : clock->now;
    size_t frame = 0;
    while (frames[frame].duration > 0 && time >= frames[frame].duration)
        time -= frames[frame++].duration;
    if (count > 1 && frames[frame].duration > 0)
        clock->next_change = MIN(clock->next_change, clock->now - time + frames[frame].duration);
    return frame;
}

chf_tile_ref ed_tile_at_time(chf_tile_ref tile, EdClock *clock)
{
    if (!is_animated(tile))
        return tile;
    return frame_tile(tile, frame_at_time(tile.tile->frames, tile.tile->frame_count, clock));
}

static const EdSprite *find_sprite(EdSprites *sprites, chf_gid gid)
{
    EdSprite *sprite = g_hash_table_lookup(sprites->by_gid, GUINT_TO_POINTER(gid));
    if (sprite)
        return sprite;

    const chf_tile_ref tile = chf_map_tile(sprites->map, gid);
    sprite = g_new0(EdSprite, 1);
    if (is_animated(tile)) {
        sprite->frame_count = tile.tile->frame_count;
        sprite->timing = tile.tile->frames;
        sprite->frames = g_new(EdSprite, sprite->frame_count);
        for (size_t i = 0; i < sprite->frame_count; i++)
            sprite->frames[i] = make_sprite(sprites, frame_tile(tile, i));
    } else {
        *sprite = make_sprite(sprites, tile);
    }
    g_hash_table_insert(sprites->by_gid, GUINT_TO_POINTER(gid), sprite);
    return sprite;
}

const EdSprite *ed_sprites_get(EdSprites *sprites, chf_gid gid, EdClock *clock)
{
    const uint32_t slot = (gid ^ gid >> (32 - RECENT_BITS)) & ((1 << RECENT_BITS) - 1);
    if (G_UNLIKELY(sprites->recent[slot].gid != gid)) {
        sprites->recent[slot].gid = gid;
        sprites->recent[slot].sprite = find_sprite(sprites, gid);
    }
    const EdSprite *sprite = sprites->recent[slot].sprite;
    if (G_UNLIKELY(sprite->frames))
        return &sprite->frames[frame_at_time(sprite->timing, sprite->frame_count, clock)];
    return sprite;
}
