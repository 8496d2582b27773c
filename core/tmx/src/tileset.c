/* The views of tilesets and their tiles. */
#include "model.h"

#include <stdlib.h>

static void clear_tile(chf_tile *tile)
{
    for (size_t i = 0; i < tile->shape_count; i++)
        chf_tmx_object_free((Object *)tile->shapes[i]);
    g_free((void *)tile->shapes);
    g_free((chf_frame *)tile->frames);
    chf_tmx_image_clear(&tile->image);
    *tile = (chf_tile){0};
}

static void free_tile(void *tile)
{
    clear_tile(tile);
    g_free(tile);
}

static void clear_tileset(Tileset *tileset)
{
    chf_tileset *view = &tileset->public;
    chf_tmx_image_clear(&view->image);
    g_ptr_array_set_size(tileset->tiles, 0);
    g_ptr_array_set_size(tileset->memory, 0);
    g_clear_pointer(&tileset->file, chf_node_unref);
    *view = (chf_tileset){.node = view->node};
}

static void free_tileset(void *data)
{
    Tileset *tileset = data;
    clear_tileset(tileset);
    g_ptr_array_unref(tileset->tiles);
    g_ptr_array_unref(tileset->memory);
    g_free(tileset);
}

Tileset *chf_tmx_tileset_of(const chf_node *node)
{
    return node && node->free_view == free_tileset ? node->view : NULL;
}

Tileset *chf_tmx_tileset_ensure(chf_node *node)
{
    if (!node->view) {
        Tileset *tileset = g_new0(Tileset, 1);
        tileset->public.node = node;
        tileset->memory = g_ptr_array_new_with_free_func(g_free);
        tileset->tiles = g_ptr_array_new_with_free_func(free_tile);
        node->view = tileset;
        node->free_view = free_tileset;
    }
    return node->view;
}

static void *keep(Tileset *tileset, void *memory)
{
    if (memory)
        g_ptr_array_add(tileset->memory, memory);
    return memory;
}

void *chf_tmx_tileset_allocate(Tileset *tileset, size_t count, size_t size)
{
    return keep(tileset, g_malloc0_n(count, size));
}

static int32_t pixels(const chf_node *node, const char *name, int32_t least)
{
    const int32_t value = chf_node_int(node, name, 0);
    return CLAMP(value, least, CHF_MAP_MAX_PIXELS);
}

static uint32_t tile_id(const chf_node *node)
{
    return chf_tmx_node_unsigned(node, "id", CHF_GID_NUMBER);
}

static chf_tile *read_tile(Map *map, const Tileset *tileset, chf_tile *tile, const chf_node *node)
{
    /* In a template's own tileset, a shape's template could lead back to that one. */
    const bool follows_templates = !chf_tmx_node_is(tileset->public.node->parent, "template");
    clear_tile(tile);
    tile->node = node;
    tile->id = tile_id(node);
    tile->class_name = chf_node_string(node, "type", chf_node_string(node, "class", ""));
    tile->probability = chf_node_number(node, "probability", 1);
    chf_tmx_image_read(map, chf_node_child(node, "image"), &tile->image);
    tile->source = (chf_rect){pixels(node, "x", 0), pixels(node, "y", 0), pixels(node, "width", 0),
                              pixels(node, "height", 0)};

    const chf_node *animation = chf_node_child(node, "animation");
    chf_frame *frames = g_new(chf_frame, chf_tmx_child_count(animation, "frame"));
    tile->frames = frames;
    TMX_EACH_CHILD (frame, animation, "frame")
        frames[tile->frame_count++] = (chf_frame){chf_tmx_node_unsigned(frame, "tileid", 0),
                                                  chf_tmx_node_unsigned(frame, "duration", 0)};

    /* These views are not on their nodes, which snapshots share if they are in a .tsx. */
    const chf_node *group = chf_node_child(node, "objectgroup");
    const chf_object **shapes = g_new(const chf_object *, chf_tmx_child_count(group, "object"));
    tile->shapes = shapes;
    TMX_EACH_CHILD (child, group, "object") {
        Object *shape = g_new0(Object, 1);
        shape->public.node = child;
        chf_tmx_object_read(follows_templates ? map : NULL, shape);
        shapes[tile->shape_count++] = &shape->public;
    }
    return tile;
}

static int compare_tiles(const void *first, const void *second)
{
    const chf_tile *a = *(const chf_tile *const *)first, *b = *(const chf_tile *const *)second;
    return (a->id > b->id) - (a->id < b->id);
}

static void read_tiles(Tileset *tileset, Map *map)
{
    TMX_EACH_CHILD (node, tileset->public.content, "tile") {
        if (tile_id(node) < CHF_GID_NUMBER)
            g_ptr_array_add(tileset->tiles, read_tile(map, tileset, g_new0(chf_tile, 1), node));
    }
    g_ptr_array_sort(tileset->tiles, compare_tiles);
}

static void count_tiles(Tileset *tileset)
{
    chf_tileset *view = &tileset->public;
    view->tiles = (const chf_tile *const *)tileset->tiles->pdata;
    view->described_count = tileset->tiles->len;

    int64_t count = chf_tmx_node_unsigned(view->content, "tilecount", 0);
    view->columns = pixels(view->content, "columns", 0);
    if (view->is_collection) {
        count = view->described_count ? view->tiles[view->described_count - 1]->id + 1 : 0;
    } else if (view->image.width > 0 && view->image.height > 0) {
        view->columns =
            chf_tiles_along(view->image.width, view->tile_width, view->margin, view->spacing);
        count = (int64_t)view->columns *
                chf_tiles_along(view->image.height, view->tile_height, view->margin, view->spacing);
    }
    view->tile_count = (uint32_t)MIN(count, CHF_GID_NUMBER);
}

const char *chf_tmx_tileset_fault(const chf_node *content)
{
    if (!chf_node_child(content, "image"))
        return NULL;
    if (chf_node_int(content, "tilewidth", 0) < 1)
        return "its tilewidth is missing or below 1";
    if (chf_node_int(content, "tileheight", 0) < 1)
        return "its tileheight is missing or below 1";
    if (chf_node_int(content, "margin", 0) < 0 || chf_node_int(content, "spacing", 0) < 0)
        return "its margin or spacing is negative";
    return NULL;
}

static void find_content(Tileset *tileset, Map *map)
{
    chf_tileset *view = &tileset->public;
    const char *source = chf_node_string(view->node, "source", "");
    if (!*source) {
        view->content = view->node;
        view->name = "";
        return;
    }
    view->path = keep(tileset, chf_map_resolve_path(&map->public, view->node, source));
    view->name = keep(tileset, g_path_get_basename(source));
    const External *external = chf_tmx_external(map, view->path, "tileset");
    tileset->file = chf_node_ref(external->document);
    view->content = chf_node_child(external->document, NULL);
    if (external->error)
        view->state = g_error_matches(external->error, G_FILE_ERROR, G_FILE_ERROR_NOENT)
                          ? CHF_TILESET_MISSING
                          : CHF_TILESET_UNUSABLE;
}

void chf_tmx_tileset_read(Map *map, Tileset *tileset)
{
    static const char *const alignments[] = {"topleft",    "top",    "topright",
                                             "left",       "center", "right",
                                             "bottomleft", "bottom", "bottomright"};
    chf_tileset *view = &tileset->public;
    clear_tileset(tileset);
    tileset->stale = false;
    view->first_gid = chf_tmx_node_unsigned(view->node, "firstgid", 1);
    find_content(tileset, map);

    const chf_node *content = view->content;
    view->name = chf_node_string(content, "name", view->name);
    const int alignment = chf_tmx_choice(chf_node_string(content, "objectalignment", NULL),
                                         alignments, G_N_ELEMENTS(alignments), 6);
    const div_t anchor = div(alignment, 3);
    view->anchor_x = anchor.rem / 2.0;
    view->anchor_y = anchor.quot / 2.0;
    if (chf_tmx_tileset_fault(content))
        view->state = CHF_TILESET_UNUSABLE;
    if (view->state != CHF_TILESET_USABLE) {
        view->tile_width = map->public.cell_width;
        view->tile_height = map->public.cell_height;
        return;
    }

    const chf_node *offset = chf_node_child(content, "tileoffset");
    const chf_node *image = chf_node_child(content, "image");
    view->tile_width = pixels(content, "tilewidth", 1);
    view->tile_height = pixels(content, "tileheight", 1);
    view->margin = pixels(content, "margin", 0);
    view->spacing = pixels(content, "spacing", 0);
    view->tile_offset = (chf_pixel){pixels(offset, "x", -CHF_MAP_MAX_PIXELS),
                                    pixels(offset, "y", -CHF_MAP_MAX_PIXELS)};
    view->is_collection = !image;
    chf_tmx_image_read(map, image, &view->image);
    read_tiles(tileset, map);
    count_tiles(tileset);
    chf_tmx_read_wang_sets(tileset);
}

bool chf_tmx_tileset_read_child(Map *map, Tileset *tileset, const chf_node *child, bool is_new)
{
    /* Old terrain sets are spread over the tiles. */
    const chf_tileset *view = &tileset->public;
    if (tileset->stale || !chf_tmx_node_is(child, "tile") || view->path ||
        view->state != CHF_TILESET_USABLE || tile_id(child) >= CHF_GID_NUMBER ||
        (view->wang_set_count > 0 && chf_tmx_node_is(view->wang_sets[0].node, "terraintypes")))
        return false;

    chf_tile *tile = (chf_tile *)chf_tileset_tile(view, tile_id(child));
    if (is_new ? tile != NULL : !tile || tile->node != child)
        return false;
    tile = read_tile(map, tileset, is_new ? g_new0(chf_tile, 1) : tile, child);
    if (is_new) {
        size_t place = view->described_count;
        while (place > 0 && view->tiles[place - 1]->id > tile->id)
            place--;
        g_ptr_array_insert(tileset->tiles, (int)place, tile);
        count_tiles(tileset);
    }
    return true;
}

chf_vertex chf_tmx_tile_size(chf_tile_ref ref)
{
    const chf_tile *tile = ref.tile;
    if (tile && tile->source.width > 0 && tile->source.height > 0)
        return (chf_vertex){tile->source.width, tile->source.height};
    if (tile && tile->image.width > 0 && tile->image.height > 0)
        return (chf_vertex){tile->image.width, tile->image.height};
    return ref.tileset ? (chf_vertex){ref.tileset->tile_width, ref.tileset->tile_height}
                       : (chf_vertex){0, 0};
}

const chf_tile *chf_tileset_tile(const chf_tileset *tileset, uint32_t id)
{
    if (id < tileset->described_count && tileset->tiles[id]->id == id)
        return tileset->tiles[id];
    if (tileset->described_count == 0)
        return NULL;
    const chf_tile *wanted = &(chf_tile){.id = id};
    const chf_tile *const *found =
        bsearch(&wanted, tileset->tiles, tileset->described_count, sizeof wanted, compare_tiles);
    return found ? *found : NULL;
}

chf_tile_ref chf_tmx_tileset_ref(const chf_tileset *tileset, chf_gid gid)
{
    if (!tileset)
        return (chf_tile_ref){.id = gid & CHF_GID_NUMBER, .flags = gid & CHF_GID_FLAGS};
    const uint32_t id = (gid & CHF_GID_NUMBER) - tileset->first_gid;
    return (chf_tile_ref){tileset, chf_tileset_tile(tileset, id), id, gid & CHF_GID_FLAGS};
}

int32_t chf_tiles_along(int32_t length, int32_t tile_length, int32_t margin, int32_t spacing)
{
    const int64_t room = (int64_t)length - margin + spacing, step = (int64_t)tile_length + spacing;
    return room > 0 && step > 0 ? (int32_t)(room / step) : 0;
}

bool chf_tileset_locate(const chf_tileset *tileset, uint32_t id, int32_t picture_width,
                        int32_t picture_height, chf_rect *source)
{
    const int32_t width = tileset->tile_width, height = tileset->tile_height;
    const int32_t margin = tileset->margin, spacing = tileset->spacing;
    const uint32_t columns = (uint32_t)chf_tiles_along(picture_width, width, margin, spacing);
    const uint32_t rows = (uint32_t)chf_tiles_along(picture_height, height, margin, spacing);
    if (columns == 0 || id / columns >= rows)
        return false;
    *source = (chf_rect){margin + (int32_t)(id % columns) * (width + spacing),
                         margin + (int32_t)(id / columns) * (height + spacing), width, height};
    return true;
}
