/* Edits of tilesets, and the renumbering of gids that they call for. */
#include "journal.h"

#include <chamfer/tmx/progress.h>
#include <glib/gi18n.h>

static bool report_chunk(const chf_layer *layer, const chf_chunk_iter *it)
{
    return chf_progress_report(N_("Numbering tiles"), MAX(it->area.row - layer->area.row, 0),
                               layer->area.rows, NULL);
}

static chf_gid highest_in(const chf_chunk_iter *it)
{
    if (it->uniform)
        return it->gids[0] & CHF_GID_NUMBER;
    int32_t highest = 0;
    for (int i = 0; i < CHF_CHUNK_SIZE * CHF_CHUNK_SIZE; i++)
        highest = MAX(highest, (int32_t)(it->gids[i] & CHF_GID_NUMBER));
    return (chf_gid)highest;
}

/* One more than the highest gid that a tileset has, or that a cell or an object uses. */
static int64_t first_free_gid(const chf_map *map)
{
    int64_t free_gid = 1;
    for (size_t i = 0; i < map->tileset_count; i++) {
        const chf_tileset *tileset = map->tilesets[i];
        free_gid = MAX(free_gid, (int64_t)tileset->first_gid + MAX(tileset->tile_count, 1));
    }

    /* With no tileset, the numbers in the cells are waiting for the first. */
    for (size_t i = 0; map->tileset_count > 0 && i < map->layer_count; i++) {
        const chf_layer *layer = map->layers[i];
        for (const chf_object *object = layer->first_object; object; object = object->next)
            free_gid = MAX(free_gid, (object->gid & CHF_GID_NUMBER) + 1);
        if (!layer->cells)
            continue;
        for (chf_chunk_iter it = chf_cells_chunks(layer->cells, TMX_EVERYWHERE);
             chf_chunk_iter_next(&it) && report_chunk(layer, &it);) {
            const chf_gid highest = highest_in(&it);
            free_gid = MAX(free_gid, highest + 1);
        }
    }
    return free_gid;
}

/* Takes over `node`, a <tileset> that needs `count` gids. */
static const chf_tileset *add_tileset(chf_map *map, chf_node *node, int64_t count, GError **error)
{
    const int64_t first = first_free_gid(map);
    if (first + MAX(count, 1) - 1 > CHF_GID_NUMBER || map->tileset_count >= TMX_MAX_TILESETS) {
        chf_node_unref(node);
        chf_tmx_fail(error, CHF_TMX_ERROR_LIMIT, NULL, 0,
                     "the map has no room for another tileset");
        return NULL;
    }
    chf_tmx_preset_number(node, "firstgid", (double)first);

    const chf_node *next = map->top_layer_count ? map->top_layers[0]->node : NULL;
    TMX_EACH_CHILD (earlier, map->node, "tileset")
        next = earlier->next;
    return chf_tmx_insert(chf_tmx_map(map), node, map->node, next)->view;
}

const chf_tileset *chf_map_add_sheet(chf_map *map, const chf_sheet *sheet, GError **error)
{
    const int32_t columns =
        chf_tiles_along(sheet->picture_width, sheet->tile_width, sheet->margin, sheet->spacing);
    const int32_t rows =
        chf_tiles_along(sheet->picture_height, sheet->tile_height, sheet->margin, sheet->spacing);
    const int64_t count = (int64_t)columns * rows;
    if (sheet->tile_width < 1 || sheet->tile_height < 1 || sheet->margin < 0 ||
        sheet->spacing < 0 || count == 0) {
        chf_tmx_fail(error, CHF_TMX_ERROR_INVALID, NULL, 0,
                     "no tile of %dx%d px fits in a picture of %dx%d px", sheet->tile_width,
                     sheet->tile_height, sheet->picture_width, sheet->picture_height);
        return NULL;
    }

    chf_node *node = chf_tmx_element("tileset", NULL), *image = chf_tmx_element("image", NULL);
    chf_tmx_preset(node, "name", sheet->name);
    chf_tmx_preset_number(node, "tilewidth", sheet->tile_width);
    chf_tmx_preset_number(node, "tileheight", sheet->tile_height);
    if (sheet->spacing != 0)
        chf_tmx_preset_number(node, "spacing", sheet->spacing);
    if (sheet->margin != 0)
        chf_tmx_preset_number(node, "margin", sheet->margin);
    chf_tmx_preset_number(node, "tilecount", (double)count);
    chf_tmx_preset_number(node, "columns", columns);

    g_autofree char *source = chf_map_relative_path(map, sheet->picture);
    const chf_color *key = sheet->color_key;
    g_autofree char *trans =
        key ? g_strdup_printf("%02x%02x%02x", key->red, key->green, key->blue) : NULL;
    chf_tmx_preset(image, "source", source);
    chf_tmx_preset(image, "trans", trans);
    chf_tmx_preset_number(image, "width", sheet->picture_width);
    chf_tmx_preset_number(image, "height", sheet->picture_height);
    chf_tmx_node_link(image, node, NULL);
    return add_tileset(map, node, count, error);
}

/* The tileset of `map` that refers to a file by this path from the tree's folder, or NULL. */
static const chf_tileset *find_file(const chf_map *map, const char *source)
{
    for (size_t i = 0; i < map->tileset_count; i++) {
        const char *path = map->tilesets[i]->path;
        g_autofree char *own = path ? chf_map_relative_path(map, path) : NULL;
        if (g_strcmp0(own, source) == 0)
            return map->tilesets[i];
    }
    return NULL;
}

static const chf_tileset *refer_to(chf_map *map, const char *source, int64_t count, GError **error)
{
    chf_node *node = chf_tmx_element("tileset", NULL);
    chf_tmx_preset(node, "source", source);
    return add_tileset(map, node, count, error);
}

const chf_tileset *chf_map_add_tileset_file(chf_map *map, const char *path, GError **error)
{
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    g_autofree char *source = chf_map_relative_path(map, absolute);
    const chf_tileset *present = find_file(map, source);
    if (present)
        return present;

    /* The file may have been mended since it was last tried. */
    g_autofree char *resolved = chf_map_resolve_path(map, map->node, source);
    chf_tmx_external_forget(chf_tmx_map(map), resolved, "tileset");
    const External *external = chf_tmx_external(chf_tmx_map(map), resolved, "tileset");
    if (external->error) {
        g_propagate_error(error, g_error_copy(external->error));
        return NULL;
    }
    const chf_node *content = chf_node_child(external->document, NULL);
    if (chf_tmx_tileset_fault(content)) {
        chf_tmx_fail(error, CHF_TMX_ERROR_INVALID, path, content->line,
                     "the tileset is unusable: %s", chf_tmx_tileset_fault(content));
        return NULL;
    }
    return refer_to(map, source, chf_tmx_node_unsigned(content, "tilecount", 1), error);
}

/* Whether two elements of tilesets say the same, whatever their first gids and indentation. */
static bool say_the_same(const chf_node *a, const chf_node *b)
{
    const Markup *markup = a->markup;
    if (strcmp(markup->name, b->markup->name) != 0 ||
        markup->attribute_count != b->markup->attribute_count ||
        strcmp(chf_tmx_is_blank(markup->text) ? "" : markup->text,
               chf_tmx_is_blank(b->markup->text) ? "" : b->markup->text) != 0)
        return false;
    for (uint32_t i = 0; i < markup->attribute_count; i++) {
        const chf_attribute attribute = markup->attributes[i];
        if (strcmp(attribute.name, "firstgid") != 0 &&
            g_strcmp0(attribute.value, chf_node_string(b, attribute.name, NULL)) != 0)
            return false;
    }
    for (a = chf_node_child(a, NULL), b = chf_node_child(b, NULL); a && b;
         a = chf_node_next(a, NULL), b = chf_node_next(b, NULL)) {
        if (!say_the_same(a, b))
            return false;
    }
    return !a && !b;
}

const chf_tileset *chf_map_import_tileset(chf_map *map, const chf_map *from,
                                          const chf_tileset *tileset)
{
    if (tileset->node->parent == map->node)
        return tileset;
    if (tileset->path) {
        g_autofree char *source = chf_map_relative_path(map, tileset->path);
        const chf_tileset *present = find_file(map, source);
        return present ? present : refer_to(map, source, tileset->tile_count, NULL);
    }

    chf_node *copy = chf_tmx_import(chf_tmx_map(map), chf_tmx_map(from), tileset->node);
    for (size_t i = 0; i < map->tileset_count; i++) {
        if (say_the_same(copy, map->tilesets[i]->node)) {
            chf_node_unref(copy);
            return map->tilesets[i];
        }
    }
    return add_tileset(map, copy, tileset->tile_count, NULL);
}

/* Gids from `first` up to but not including `end` rise by `shift`, or with no shift are cleared. */
typedef struct {
    chf_gid first, end, shift;
} Renumbering;

static chf_gid renumbered(Renumbering change, chf_gid gid)
{
    const chf_gid number = gid & CHF_GID_NUMBER;
    if (number < change.first || number >= change.end)
        return gid;
    return change.shift ? gid + change.shift : 0;
}

static void renumber_cells(Map *map, Layer *layer, Renumbering change)
{
    g_autoptr(chf_cells) old = chf_cells_copy(layer->cells);
    chf_area changed = {0};
    chf_tmx_will_write_cells(map, layer);
    for (chf_chunk_iter it = chf_cells_chunks(old, TMX_EVERYWHERE);
         chf_chunk_iter_next(&it) && report_chunk(&layer->public, &it);) {
        chf_gid gids[CHF_CHUNK_SIZE * CHF_CHUNK_SIZE];
        for (size_t i = 0; i < G_N_ELEMENTS(gids); i++)
            gids[i] = renumbered(change, it.gids[i]);
        changed = chf_area_union(changed,
                                 chf_tmx_cells_write(layer->cells, it.area, gids, CHF_CHUNK_SIZE));
    }
    chf_tmx_did_write_cells(map, layer,
                            map->public.infinite ? changed
                                                 : chf_area_intersect(changed, layer->public.area));
}

static void renumber(chf_map *map, Renumbering change)
{
    for (size_t i = 0; i < map->layer_count; i++) {
        const chf_layer *layer = map->layers[i];
        if (layer->cells)
            renumber_cells(chf_tmx_map(map), (Layer *)layer, change);
        for (const chf_object *object = layer->first_object, *next; object; object = next) {
            next = object->next;
            const chf_gid gid = renumbered(change, object->gid);
            if (gid == 0 && object->gid != 0)
                chf_map_remove_object(map, object);
            else
                chf_map_set_object_gid(map, object, gid);
        }
    }
}

/* Where the tileset lies among the map's; their count if it is not there. */
static size_t index_of(const chf_map *map, const chf_tileset *tileset)
{
    size_t index = 0;
    while (index < map->tileset_count && map->tilesets[index] != tileset)
        index++;
    return index;
}

static chf_gid end_of(const chf_map *map, size_t index)
{
    return index + 1 < map->tileset_count ? map->tilesets[index + 1]->first_gid
                                          : CHF_GID_NUMBER + 1;
}

void chf_map_remove_tileset(chf_map *map, const chf_tileset *tileset)
{
    const size_t index = index_of(map, tileset);
    if (index == map->tileset_count)
        return;
    chf_map_hold_views(map);
    renumber(map, (Renumbering){tileset->first_gid, end_of(map, index), 0});
    chf_tmx_remove(chf_tmx_map(map), tileset->node);
    chf_map_release_views(map);
}

chf_gid chf_map_claim_gid(chf_map *map, const chf_tileset *tileset, uint32_t id)
{
    const size_t index = index_of(map, tileset);
    if (index == map->tileset_count || (int64_t)tileset->first_gid + id > CHF_GID_NUMBER)
        return 0;
    const chf_gid gid = tileset->first_gid + id, end = end_of(map, index);
    if (gid < end)
        return gid;

    const chf_gid shift = tileset->first_gid + MAX(tileset->tile_count, id + 1) - end;
    if (first_free_gid(map) - 1 + shift > CHF_GID_NUMBER)
        return 0;
    chf_map_hold_views(map);
    renumber(map, (Renumbering){end, CHF_GID_NUMBER + 1, shift});
    for (size_t i = index + 1; i < map->tileset_count; i++)
        chf_tmx_set_whole(chf_tmx_map(map), map->tilesets[i]->node, "firstgid",
                          map->tilesets[i]->first_gid + shift);
    chf_map_release_views(map);
    return gid;
}

const chf_node *chf_map_edit_tileset(chf_map *map, const chf_tileset *tileset)
{
    if (tileset->state != CHF_TILESET_USABLE || tileset->node->parent != map->node)
        return NULL;
    const chf_node *node = tileset->node;
    if (!tileset->path)
        return node;

    Map *self = chf_tmx_map(map);
    chf_node *copy = chf_tmx_import(self, self, tileset->content);
    chf_map_hold_views(map);
    chf_tmx_set(self, node, "source", NULL);
    for (uint32_t i = 0; i < copy->markup->attribute_count; i++) {
        static const char *const of_file[] = {"version", "tiledversion", "firstgid", "source",
                                              NULL};
        const chf_attribute attribute = copy->markup->attributes[i];
        if (!g_strv_contains(of_file, attribute.name))
            chf_tmx_set(self, node, attribute.name, attribute.value);
    }
    for (chf_node *child; (child = copy->first);) {
        chf_tmx_node_unlink(child);
        chf_tmx_insert(self, child, node, NULL);
    }
    chf_map_release_views(map);
    chf_node_unref(copy);
    return node;
}

const chf_node *chf_map_edit_tile(chf_map *map, const chf_tileset *tileset, uint32_t id)
{
    const chf_node *parent = id < CHF_GID_NUMBER ? chf_map_edit_tileset(map, tileset) : NULL;
    if (!parent)
        return NULL;
    const chf_tile *tile = chf_tileset_tile(tileset, id);
    if (tile)
        return tile->node;

    const size_t count = tileset->described_count;
    const chf_node *next =
        count ? tileset->tiles[count - 1]->node->next : chf_node_child(parent, "wangsets");
    for (size_t i = count; i-- > 0 && tileset->tiles[i]->id > id;)
        next = tileset->tiles[i]->node;
    chf_node *node = chf_tmx_element("tile", NULL);
    chf_tmx_preset_number(node, "id", id);
    return chf_tmx_insert(chf_tmx_map(map), node, parent, next);
}

void chf_map_add_tile_polygon(chf_map *map, const chf_node *tile, const chf_vertex *points,
                              size_t count)
{
    Map *self = chf_tmx_map(map);
    chf_map_hold_views(map);
    const chf_node *group = chf_node_child(tile, "objectgroup");
    if (!group)
        group = chf_tmx_insert(self, chf_tmx_element("objectgroup", "draworder", "index", NULL),
                               tile, chf_node_child(tile, "animation"));
    uint32_t highest = 0;
    TMX_EACH_CHILD (shape, group, "object") {
        const uint32_t id = chf_tmx_node_unsigned(shape, "id", 0);
        highest = MAX(highest, id);
    }

    g_autofree char *text = chf_tmx_format_points(points, count);
    chf_node *object = chf_tmx_element("object", "x", "0", "y", "0", NULL);
    chf_tmx_preset_number(object, "id", highest + 1);
    chf_tmx_node_link(chf_tmx_element("polygon", "points", text, NULL), object, NULL);
    chf_tmx_insert(self, object, group, NULL);
    chf_map_release_views(map);
}
