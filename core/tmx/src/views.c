/* Keeps the views in step with the tree. */
#include "model.h"

static void index_object(Map *map, Object *object)
{
    void *id = GUINT_TO_POINTER(object->public.id);
    if (id && !g_hash_table_insert(map->objects_by_id, id, object))
        map->ids_clash = true;
    map->stale_ids |= map->ids_clash;
}

static void unindex_object(Map *map, const Object *object)
{
    g_hash_table_remove(map->objects_by_id, GUINT_TO_POINTER(object->public.id));
    map->stale_ids |= map->ids_clash;
}

/* Of objects that share an id, the first has it. */
static void index_all_objects(Map *map)
{
    g_hash_table_remove_all(map->objects_by_id);
    for (size_t i = map->public.layer_count; i-- > 0;) {
        const chf_object *object = map->public.layers[i]->last_object;
        for (; object; object = object->previous)
            index_object(map, (Object *)object);
    }
}

static void enlist_object(Map *map, chf_layer *layer, chf_node *node)
{
    const chf_node *earlier = node->previous;
    while (earlier && !chf_tmx_node_is(earlier, "object"))
        earlier = earlier->previous;

    Object *object = chf_tmx_object_ensure(node);
    chf_object *view = &object->public, *previous = earlier ? earlier->view : NULL;
    chf_object *next = (chf_object *)(previous ? previous->next : layer->first_object);
    view->layer = layer;
    view->previous = previous;
    view->next = next;
    *(previous ? &previous->next : &layer->first_object) = view;
    *(next ? &next->previous : &layer->last_object) = view;
    layer->object_count++;

    if (!object->is_copy)
        chf_tmx_object_read(map, object);
    object->is_copy = false;
    index_object(map, object);
    chf_tmx_touch_object(map, object);
}

static void delist_object(Map *map, Object *object)
{
    chf_object *view = &object->public;
    chf_layer *layer = (chf_layer *)view->layer;
    chf_object *previous = (chf_object *)view->previous, *next = (chf_object *)view->next;
    *(previous ? &previous->next : &layer->first_object) = next;
    *(next ? &next->previous : &layer->last_object) = previous;
    layer->object_count--;
    view->layer = NULL;
    view->previous = view->next = NULL;
    unindex_object(map, object);
    chf_tmx_touch_object(map, object);
}

static void mark_layers(Map *map)
{
    chf_touched *touched = chf_tmx_touched(map);
    map->stale_layers = map->stale_bounds = true;
    if (touched)
        touched->layers = true;
}

static void mark_tilesets(Map *map)
{
    chf_touched *touched = chf_tmx_touched(map);
    map->stale_tilesets = true;
    if (touched)
        touched->tilesets = true;
}

/* Gives a node its view if it is something that its parent, which is in the map, can hold. */
static bool enter(Map *map, chf_node *node)
{
    Layer *holder = chf_tmx_layer_of(node->parent);
    const bool in_root = node->parent == map->public.node;
    if (holder && !holder->public.map)
        return false;

    if (holder && holder->public.kind == CHF_LAYER_OBJECTS && chf_tmx_node_is(node, "object")) {
        enlist_object(map, &holder->public, node);
    } else if (in_root && chf_tmx_node_is(node, "tileset")) {
        chf_tmx_tileset_ensure(node)->stale = true;
        mark_tilesets(map);
    } else if ((in_root || (holder && holder->children)) && chf_tmx_is_layer(node)) {
        Layer *layer = chf_tmx_layer_ensure(node);
        layer->public.map = &map->public;
        layer->stale = true;
        mark_layers(map);
        TMX_EACH_CHILD (child, node, NULL)
            enter(map, child);
    } else {
        return false;
    }
    return true;
}

static bool leave(Map *map, chf_node *node)
{
    Object *object = chf_tmx_object_of(node);
    Layer *layer = chf_tmx_layer_of(node);
    Tileset *tileset = chf_tmx_tileset_of(node);
    if (object && object->public.layer) {
        delist_object(map, object);
    } else if (tileset) {
        if (tileset->stale)
            chf_tmx_tileset_read(map, tileset);
        mark_tilesets(map);
    } else if (layer) {
        TMX_EACH_CHILD (child, node, NULL)
            leave(map, child);
        if (layer->stale)
            chf_tmx_layer_read(map, layer);
        layer->public.map = NULL;
        layer->public.parent = NULL;
        layer->public.child_count = 0;
        mark_layers(map);
    }
    return object || layer || tileset;
}

void chf_tmx_node_joined(Map *map, chf_node *node)
{
    Tileset *tileset = chf_tmx_tileset_of(node->parent);
    if (tileset && chf_tmx_tileset_read_child(map, tileset, node, true))
        mark_tilesets(map);
    else if (!enter(map, node))
        chf_tmx_node_changed(map, node->parent);
}

void chf_tmx_node_unlink_viewed(Map *map, chf_node *node)
{
    chf_node *parent = node->parent;
    const bool had_view = leave(map, node);
    chf_tmx_node_unlink(node);
    if (!had_view)
        chf_tmx_node_changed(map, parent);
}

static void reread_object(Map *map, Object *object)
{
    const uint32_t id = chf_tmx_node_unsigned(object->public.node, "id", 0);
    const bool is_renumbered = object->public.layer && id != object->public.id;
    if (is_renumbered)
        unindex_object(map, object);
    chf_tmx_object_read(map, object);
    if (is_renumbered)
        index_object(map, object);
    chf_tmx_touch_object(map, object);
}

void chf_tmx_node_changed(Map *map, chf_node *node)
{
    const chf_node *child = NULL;
    for (; node && !node->view && node != map->public.node; node = node->parent)
        child = node;
    if (!node)
        return;

    Layer *layer = chf_tmx_layer_of(node);
    Tileset *tileset = chf_tmx_tileset_of(node);
    if (chf_tmx_object_of(node)) {
        reread_object(map, node->view);
    } else if (layer) {
        layer->stale = true;
        mark_layers(map);
        if (!layer->public.map)
            chf_tmx_layer_read(map, layer);
    } else if (tileset) {
        tileset->stale = !chf_tmx_tileset_read_child(map, tileset, child, false);
        mark_tilesets(map);
        if (!node->parent)
            chf_tmx_tileset_read(map, tileset);
    } else {
        map->stale_header = true;
        chf_tmx_touched(map)->map = true;
    }
}

static const chf_attribute *skip_next_ids(const chf_attribute *at, const Markup *markup)
{
    for (; at < markup->attributes + markup->attribute_count; at++) {
        if (strcmp(at->name, "nextlayerid") != 0 && strcmp(at->name, "nextobjectid") != 0)
            return at;
    }
    return NULL;
}

/* Whether the attributes of a <map> differ in no more than the next ids. */
static bool same_but_for_ids(const Markup *first, const Markup *second)
{
    const chf_attribute *a = skip_next_ids(first->attributes, first);
    const chf_attribute *b = skip_next_ids(second->attributes, second);
    while (a && b && strcmp(a->name, b->name) == 0 && strcmp(a->value, b->value) == 0) {
        a = skip_next_ids(a + 1, first);
        b = skip_next_ids(b + 1, second);
    }
    return !a && !b;
}

void chf_tmx_markup_changed(Map *map, chf_node *node, const Markup *old)
{
    if (node != map->public.node || !same_but_for_ids(old, node->markup))
        chf_tmx_node_changed(map, node);
}

static void read_header(Map *map)
{
    static const char *const orders[] = {"right-down", "right-up", "left-down", "left-up"};
    chf_map *view = &map->public;
    const chf_node *node = view->node;
    view->cell_width = chf_node_int(node, "tilewidth", 1);
    view->cell_height = chf_node_int(node, "tileheight", 1);
    view->infinite = chf_node_bool(node, "infinite", false);
    view->render_order = (chf_render_order)chf_tmx_choice(
        chf_node_string(node, "renderorder", NULL), orders, G_N_ELEMENTS(orders), 0);
    view->background = chf_node_color(node, "backgroundcolor", (chf_color){0});
    view->parallax_origin = (chf_vertex){chf_tmx_tame(chf_node_number(node, "parallaxoriginx", 0)),
                                         chf_tmx_tame(chf_node_number(node, "parallaxoriginy", 0))};
}

static int compare_tilesets(const void *first, const void *second)
{
    const chf_tileset *a = *(const chf_tileset *const *)first;
    const chf_tileset *b = *(const chf_tileset *const *)second;
    return (a->first_gid > b->first_gid) - (a->first_gid < b->first_gid);
}

static void list_tilesets(Map *map)
{
    g_ptr_array_set_size(map->tilesets, 0);
    TMX_EACH_CHILD (node, map->public.node, "tileset") {
        Tileset *tileset = chf_tmx_tileset_of(node);
        if (tileset->stale)
            chf_tmx_tileset_read(map, tileset);
        g_ptr_array_add(map->tilesets, tileset);
    }
    g_ptr_array_sort(map->tilesets, compare_tilesets);
    map->public.tilesets = (const chf_tileset *const *)map->tilesets->pdata;
    map->public.tileset_count = map->tilesets->len;
}

static void find_bounds(Map *map)
{
    chf_map *view = &map->public;
    chf_area bounds = {0};
    if (!view->infinite)
        bounds = (chf_area){0, 0, chf_node_int(view->node, "width", 0),
                            chf_node_int(view->node, "height", 0)};
    for (size_t i = 0; view->infinite && i < view->layer_count; i++)
        bounds = chf_area_union(bounds, view->layers[i]->area);
    if (!chf_tmx_area_equal(bounds, view->bounds) && map->is_built)
        chf_tmx_touched(map)->bounds = true;
    view->bounds = bounds;
}

void chf_tmx_settle(Map *map)
{
    if (map->holds > 0)
        return;
    if (map->stale_header)
        read_header(map);
    if (map->stale_tilesets)
        list_tilesets(map);
    if (map->stale_layers)
        chf_tmx_list_layers(map);
    if (map->stale_header || map->stale_bounds)
        find_bounds(map);
    if (map->stale_ids)
        index_all_objects(map);
    map->stale_header = map->stale_tilesets = map->stale_layers = false;
    map->stale_bounds = map->stale_ids = false;
}

void chf_tmx_map_build(Map *map)
{
    read_header(map);
    TMX_EACH_CHILD (node, map->public.node, NULL)
        enter(map, node);
    map->stale_bounds = true;
    chf_tmx_settle(map);
    map->is_built = true;

    for (size_t i = 0; i < map->public.layer_count; i++) {
        const chf_layer *layer = map->public.layers[i];
        map->highest_layer_id = MAX(map->highest_layer_id, layer->id);
        for (const chf_object *object = layer->first_object; object; object = object->next)
            map->highest_object_id = MAX(map->highest_object_id, object->id);
    }
}

void chf_tmx_map_disband(Map *map)
{
    map->is_built = false;
    TMX_EACH_CHILD (node, map->public.node, NULL)
        leave(map, node);
}

void chf_tmx_refresh(Map *map)
{
    TMX_EACH_CHILD (node, map->public.node, "tileset")
        chf_tmx_node_changed(map, node);
    for (size_t i = 0; i < map->public.layer_count; i++) {
        const chf_layer *layer = map->public.layers[i];
        if (layer->kind == CHF_LAYER_IMAGE)
            chf_tmx_node_changed(map, chf_tmx_mutable(layer->node));
        for (const chf_object *object = layer->first_object; object; object = object->next) {
            if (chf_node_string(object->node, "template", NULL))
                reread_object(map, (Object *)object);
        }
    }
    mark_tilesets(map);
    chf_tmx_settle(map);
}
