/* Edits of the tree of layers. */
#include "journal.h"

/* Leaves room below the deepest group for a layer, an object and its nested properties. */
#define MAX_GROUP_DEPTH (TMX_MAX_DEPTH - 56)

static int depth_of(const chf_layer *group)
{
    int depth = 0;
    for (; group; group = group->parent)
        depth++;
    return depth;
}

/* How many groups deep it is inside, itself included. */
static int height_of(const chf_layer *layer)
{
    int below = 0;
    for (size_t i = 0; i < layer->child_count; i++) {
        const int height = height_of(layer->children[i]);
        below = MAX(below, height);
    }
    return below + (layer->kind == CHF_LAYER_GROUP);
}

/* The node before which a layer gets this index among the others in a group. */
static const chf_node *node_at(const chf_map *map, const chf_layer *group, size_t index,
                               const chf_layer *moving)
{
    const chf_layer *const *layers = group ? group->children : map->top_layers;
    const size_t count = group ? group->child_count : map->top_layer_count;
    for (size_t i = 0; i < count; i++) {
        if (layers[i] != moving && index-- == 0)
            return layers[i]->node;
    }
    return NULL;
}

static chf_node *new_layer_node(chf_map *map, chf_layer_kind kind, const char *name)
{
    chf_node *node = chf_tmx_element(chf_tmx_layer_element(kind), NULL);
    chf_tmx_preset_number(node, "id", chf_tmx_take_layer_ids(chf_tmx_map(map), 1));
    chf_tmx_preset(node, "name", name);
    if (kind == CHF_LAYER_TILES) {
        chf_tmx_preset_number(node, "width", chf_node_int(map->node, "width", 0));
        chf_tmx_preset_number(node, "height", chf_node_int(map->node, "height", 0));
        chf_tmx_node_link(chf_tmx_element("data", "encoding", "csv", NULL), node, NULL);
    }
    return node;
}

const chf_layer *chf_map_add_layer(chf_map *map, chf_layer_kind kind, const char *name,
                                   const chf_layer *group, size_t index)
{
    g_return_val_if_fail(!group || (group->kind == CHF_LAYER_GROUP && group->map == map), NULL);

    /* A group that would lie too deep goes as deep as it may. */
    while (kind == CHF_LAYER_GROUP && group && depth_of(group) >= MAX_GROUP_DEPTH)
        group = group->parent;
    chf_node *node = new_layer_node(map, kind, name);
    chf_tmx_insert(chf_tmx_map(map), node, group ? group->node : map->node,
                   node_at(map, group, index, NULL));
    return node->view;
}

void chf_map_remove_layer(chf_map *map, const chf_layer *layer)
{
    if (layer->map == map)
        chf_tmx_remove(chf_tmx_map(map), layer->node);
}

static void renew_layer_ids(Map *map, chf_node *node)
{
    chf_tmx_preset_number(node, "id", chf_tmx_take_layer_ids(map, 1));
    TMX_EACH_CHILD (child, chf_tmx_node_is(node, "group") ? node : NULL, NULL) {
        if (chf_tmx_is_layer(child))
            renew_layer_ids(map, child);
    }
}

const chf_layer *chf_map_duplicate_layer(chf_map *map, const chf_layer *layer, const char *name)
{
    g_return_val_if_fail(layer->map == map, NULL);
    Map *self = chf_tmx_map(map);
    chf_node *copy = chf_tmx_import(self, self, layer->node);
    if (name)
        chf_tmx_preset(copy, "name", name);
    renew_layer_ids(self, copy);
    chf_tmx_renew_object_ids(self, &copy, 1, true);
    return chf_tmx_insert(self, copy, layer->node->parent, layer->node->next)->view;
}

bool chf_map_move_layer(chf_map *map, const chf_layer *layer, const chf_layer *group, size_t index)
{
    g_return_val_if_fail(layer->map == map, false);
    for (const chf_layer *outer = group; outer; outer = outer->parent) {
        if (outer == layer || outer->kind != CHF_LAYER_GROUP)
            return false;
    }
    if (group != layer->parent && depth_of(group) + height_of(layer) > MAX_GROUP_DEPTH)
        return false;

    const chf_node *next = node_at(map, group, index, layer), *above = layer->node->next;
    while (above && !chf_tmx_layer_of(above))
        above = above->next;
    if (group != layer->parent || next != above)
        chf_tmx_move(chf_tmx_map(map), layer->node, group ? group->node : map->node, next);
    return true;
}

const chf_layer *chf_map_group_layer(chf_map *map, const chf_layer *layer, const char *name)
{
    g_return_val_if_fail(layer->map == map, NULL);
    if (depth_of(layer->parent) + 1 + height_of(layer) > MAX_GROUP_DEPTH)
        return NULL;
    const chf_node *group =
        chf_tmx_insert(chf_tmx_map(map), new_layer_node(map, CHF_LAYER_GROUP, name),
                       layer->node->parent, layer->node);
    chf_tmx_move(chf_tmx_map(map), layer->node, group, NULL);
    return group->view;
}

void chf_map_set_layer_image(chf_map *map, const chf_layer *layer, const char *path, int32_t width,
                             int32_t height)
{
    g_return_if_fail(layer->kind == CHF_LAYER_IMAGE);
    Map *self = chf_tmx_map(map);
    g_autofree char *source = chf_map_relative_path(map, path);
    chf_map_hold_views(map);
    const chf_node *image = chf_node_child(layer->node, "image");
    if (!image)
        image =
            chf_tmx_insert(self, chf_tmx_element("image", NULL), layer->node, layer->node->first);
    if (chf_node_child(image, "data"))
        chf_tmx_remove(self, chf_node_child(image, "data"));
    chf_tmx_set(self, image, "format", NULL);
    chf_tmx_set(self, image, "source", source);
    chf_map_set_number(map, image, "width", width, 0);
    chf_map_set_number(map, image, "height", height, 0);
    chf_map_release_views(map);
}
