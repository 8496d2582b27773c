/* Edits of objects. */
#include "journal.h"

#include <math.h>

const chf_object *chf_map_add_object(chf_map *map, const chf_layer *layer, chf_object_shape shape,
                                     chf_extent box)
{
    g_return_val_if_fail(layer->kind == CHF_LAYER_OBJECTS && layer->map == map, NULL);
    g_return_val_if_fail(isfinite(box.x + box.y + box.width + box.height), NULL);
    char id[CHF_NUMBER_SIZE], x[CHF_NUMBER_SIZE], y[CHF_NUMBER_SIZE];
    char width[CHF_NUMBER_SIZE], height[CHF_NUMBER_SIZE];
    chf_node *node = chf_tmx_element(
        "object", "id", chf_number_format(chf_tmx_take_object_ids(chf_tmx_map(map), 1), id), "x",
        chf_number_format(box.x, x), "y", chf_number_format(box.y, y), "width",
        box.width != 0 ? chf_number_format(box.width, width) : NULL, "height",
        box.height != 0 ? chf_number_format(box.height, height) : NULL, NULL);

    const bool has_points = shape == CHF_OBJECT_POLYGON || shape == CHF_OBJECT_POLYLINE;
    if (chf_tmx_shape_element(shape))
        chf_tmx_node_link(chf_tmx_element(chf_tmx_shape_element(shape), "points",
                                          has_points ? "0,0" : NULL, "wrap",
                                          shape == CHF_OBJECT_TEXT ? "1" : NULL, NULL),
                          node, NULL);
    return chf_tmx_insert(chf_tmx_map(map), node, layer->node, NULL)->view;
}

void chf_map_remove_object(chf_map *map, const chf_object *object)
{
    if (object->layer)
        chf_tmx_remove(chf_tmx_map(map), object->node);
}

static void follow_references(chf_node *tree, GHashTable *new_ids, bool keep_others)
{
    for (chf_node *node = tree; node; node = chf_tmx_node_walk(node, tree)) {
        if ((!chf_tmx_node_is(node, "property") && !chf_tmx_node_is(node, "item")) ||
            strcmp(chf_node_string(node, "type", ""), "object") != 0)
            continue;
        const uint32_t old = chf_tmx_node_unsigned(node, "value", 0);
        const uint32_t id = GPOINTER_TO_UINT(g_hash_table_lookup(new_ids, GUINT_TO_POINTER(old)));
        if (old != 0 && (id != 0 || !keep_others))
            chf_tmx_preset_number(node, "value", id);
    }
}

void chf_tmx_renew_object_ids(Map *map, chf_node *const *trees, size_t count, bool keep_others)
{
    g_autoptr(GHashTable) new_ids = g_hash_table_new(NULL, NULL);
    const uint32_t first = chf_tmx_take_object_ids(map, 0);
    uint32_t id = first;
    for (size_t i = 0; i < count; i++) {
        for (chf_node *node = trees[i]; node; node = chf_tmx_node_walk(node, trees[i])) {
            if (!chf_tmx_node_is(node, "object") ||
                (node->parent && !chf_tmx_node_is(node->parent, "objectgroup")))
                continue;
            g_hash_table_insert(new_ids, GUINT_TO_POINTER(chf_tmx_node_unsigned(node, "id", 0)),
                                GUINT_TO_POINTER(id));
            chf_tmx_preset_number(node, "id", id++);
        }
    }
    chf_tmx_take_object_ids(map, id - first);
    for (size_t i = 0; i < count; i++)
        follow_references(trees[i], new_ids, keep_others);
}

/* The gid in `map` for the tile of an object of another map, or 0. */
static chf_gid import_gid(chf_map *map, const chf_object *object, GHashTable *tilesets)
{
    const chf_map *from = object->layer->map;
    const chf_tile_ref ref = chf_map_tile(from, object->gid);
    if (!ref.tileset)
        return 0;
    const chf_tileset *tileset = g_hash_table_lookup(tilesets, ref.tileset);
    if (!tileset) {
        tileset = chf_map_import_tileset(map, from, ref.tileset);
        g_hash_table_insert(tilesets, (chf_tileset *)ref.tileset, (chf_tileset *)tileset);
    }
    const chf_gid gid = tileset ? chf_map_claim_gid(map, tileset, ref.id) : 0;
    return gid ? gid | ref.flags : 0;
}

/* Whether ids mean the same objects in both: one is the other, or a snapshot of it. */
static bool are_related(const chf_map *a, const chf_map *b)
{
    return chf_tmx_map(a)->lineage == chf_tmx_map(b)->lineage;
}

GPtrArray *chf_map_copy_objects(chf_map *map, const chf_layer *layer,
                                const chf_object *const *objects, size_t count)
{
    g_return_val_if_fail(layer->kind == CHF_LAYER_OBJECTS && layer->map == map, NULL);
    Map *self = chf_tmx_map(map);
    g_autoptr(GHashTable) tilesets = g_hash_table_new(NULL, NULL);
    g_autofree chf_node **nodes = g_new(chf_node *, count);

    /* Claiming a gid may renumber others, so all are claimed before any is written down. */
    for (size_t i = 0; i < count; i++) {
        if (objects[i]->layer && objects[i]->layer->map != map)
            import_gid(map, objects[i], tilesets);
    }
    bool related = true;
    for (size_t i = 0; i < count; i++) {
        const chf_map *from = objects[i]->layer ? objects[i]->layer->map : map;
        related &= are_related(from, map);
        nodes[i] = chf_tmx_import(self, chf_tmx_map(from), objects[i]->node);
        if (from != map && objects[i]->gid != 0)
            chf_tmx_preset_number(nodes[i], "gid", import_gid(map, objects[i], tilesets));
    }
    chf_tmx_renew_object_ids(self, nodes, count, related);

    GPtrArray *copies = g_ptr_array_sized_new((guint)count);
    chf_map_hold_views(map);
    for (size_t i = 0; i < count; i++)
        g_ptr_array_add(copies, chf_tmx_insert(self, nodes[i], layer->node, NULL)->view);
    chf_map_release_views(map);
    return copies;
}

void chf_map_reorder_object(chf_map *map, const chf_object *object, const chf_layer *layer,
                            const chf_object *above)
{
    g_return_if_fail(layer->kind == CHF_LAYER_OBJECTS && (!above || above->layer == layer));
    if (object->layer != layer || (object->next != above && object != above))
        chf_tmx_move(chf_tmx_map(map), object->node, layer->node, above ? above->node : NULL);
}

void chf_map_place_object(chf_map *map, const chf_object *object, chf_extent box)
{
    if (box.x != object->x)
        chf_map_set_number(map, object->node, "x", box.x, NAN);
    if (box.y != object->y)
        chf_map_set_number(map, object->node, "y", box.y, NAN);
    if (box.width != object->width)
        chf_map_set_number(map, object->node, "width", box.width, 0);
    if (box.height != object->height)
        chf_map_set_number(map, object->node, "height", box.height, 0);
}

char *chf_tmx_format_points(const chf_vertex *points, size_t count)
{
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < count; i++) {
        char x[CHF_NUMBER_SIZE], y[CHF_NUMBER_SIZE];
        g_string_append_printf(text, "%s%s,%s", i ? " " : "", chf_number_format(points[i].x, x),
                               chf_number_format(points[i].y, y));
    }
    return g_string_free(text, false);
}

void chf_map_set_points(chf_map *map, const chf_object *object, const chf_vertex *points,
                        size_t count)
{
    g_return_if_fail(object->shape == CHF_OBJECT_POLYGON || object->shape == CHF_OBJECT_POLYLINE);
    g_autofree char *text = chf_tmx_format_points(points, count);
    g_autofree char *old = chf_tmx_format_points(object->points, object->point_count);
    if (strcmp(text, old) == 0)
        return;

    /* Until now the points may have come from its template. */
    const chf_node *shape = chf_tmx_shape_node(object->node);
    if (!shape)
        shape = chf_tmx_insert(chf_tmx_map(map),
                               chf_tmx_element(chf_tmx_shape_element(object->shape), NULL),
                               object->node, NULL);
    chf_map_set_attribute(map, shape, "points", text);
}

void chf_map_set_object_gid(chf_map *map, const chf_object *object, chf_gid gid)
{
    char buffer[CHF_NUMBER_SIZE];
    if (gid != object->gid)
        chf_tmx_set(chf_tmx_map(map), object->node, "gid",
                    gid ? chf_number_format(gid, buffer) : NULL);
}
