#include "document/layers.h"

#include "draw/pictures.h"

#include <chamfer/tmx/edit.h>
#include <chamfer/tmx/progress.h>
#include <glib/gi18n-lib.h>
#include <math.h>

/* A layer among those of its group, from the bottom up. */
typedef struct {
    const chf_layer *const *layers;
    size_t count, index;
} Siblings;

static Siblings siblings_of(const chf_layer *layer)
{
    const chf_layer *group = layer->parent;
    Siblings siblings = {group != NULL ? group->children : layer->map->top_layers,
                         group != NULL ? group->child_count : layer->map->top_layer_count, 0};
    while (siblings.layers[siblings.index] != layer)
        siblings.index++;
    return siblings;
}

static const chf_layer *neighbour(const chf_layer *layer, int direction)
{
    const Siblings siblings = siblings_of(layer);
    const size_t index = direction > 0 ? siblings.index + 1 : siblings.index - 1;
    return index < siblings.count ? siblings.layers[index] : NULL;
}

static gboolean is_within(const chf_layer *layer, const chf_layer *group)
{
    while (layer != NULL && layer != group)
        layer = layer->parent;
    return layer != NULL;
}

static chf_map *begin(EdDocument *document, const char *label)
{
    ed_document_begin(document, label);
    return ed_document_get_map(document);
}

/* Ends a step that may have changed which layer the rules take for the collision layer. */
static void commit_keeping_walls(EdDocument *document)
{
    chf_map *map = ed_document_get_map(document);
    const chf_layer *walls = ed_document_get_collision_layer(document);
    if (walls != NULL && walls->map == map && chf_map_collision_layer(map) != walls)
        chf_map_choose_collision_layer(map, walls);
    ed_document_commit(document);
}

static gboolean commit_if(EdDocument *document, gboolean succeeded)
{
    if (succeeded)
        ed_document_commit(document);
    else
        ed_document_cancel(document);
    return succeeded;
}

static char *unused_name(const chf_map *map, const char *stem)
{
    char *name = g_strdup(stem);
    for (int number = 2; chf_map_find_layer(map, name) != NULL; number++) {
        g_free(name);
        name = g_strdup_printf("%s %d", stem, number);
    }
    return name;
}

static gboolean is_bound(const chf_layer *layer)
{
    return layer != NULL && layer->kind == CHF_LAYER_TILES && ed_art_binding(layer, NULL) != NULL;
}

const chf_layer *ed_layer_add(EdDocument *document, chf_layer_kind kind, const char *picture)
{
    const char *const stems[] = {[CHF_LAYER_TILES] = _("Tiles"),
                                 [CHF_LAYER_OBJECTS] = _("Objects"),
                                 [CHF_LAYER_IMAGE] = _("Image"),
                                 [CHF_LAYER_GROUP] = _("Group")};
    const chf_layer *below = ed_document_get_current_layer(document);
    /* Art that follows the walls would hide a layer put between it and them. */
    if (below == ed_document_get_collision_layer(document)) {
        while (below != NULL && is_bound(neighbour(below, 1)))
            below = neighbour(below, 1);
    }
    chf_map *map = begin(document, _("Add Layer"));
    g_autofree char *name = unused_name(map, stems[kind]);
    const chf_layer *layer =
        chf_map_add_layer(map, kind, name, below != NULL ? below->parent : NULL,
                          below != NULL ? siblings_of(below).index + 1 : SIZE_MAX);
    if (picture != NULL)
        ed_layer_set_picture(document, layer, picture);
    ed_document_set_current_layer(document, layer);
    ed_document_commit(document);
    return layer;
}

void ed_layer_set_picture(EdDocument *document, const chf_layer *layer, const char *picture)
{
    const EdBitmap bitmap =
        ed_pictures_image(ed_document_get_pictures(document), &(chf_image){.path = picture});
    chf_map_set_layer_image(begin(document, _("Change Picture")), layer, picture, bitmap.width,
                            bitmap.height);
    ed_document_commit(document);
}

void ed_layer_duplicate(EdDocument *document, const chf_layer *layer)
{
    chf_map *map = begin(document, _("Duplicate Layer"));
    g_autofree char *stem = g_strdup_printf(_("Copy of %s"), layer->name);
    g_autofree char *name = unused_name(map, stem);
    ed_document_set_current_layer(document, chf_map_duplicate_layer(map, layer, name));
    commit_keeping_walls(document);
}

void ed_layer_delete(EdDocument *document, const chf_layer *layer)
{
    chf_map *map = begin(document, _("Delete Layer"));
    const chf_layer *next = neighbour(layer, -1);
    next = next != NULL ? next : neighbour(layer, 1);
    if (is_within(ed_document_get_current_layer(document), layer))
        ed_document_set_current_layer(document, next != NULL ? next : layer->parent);
    chf_map_remove_layer(map, layer);
    ed_document_commit(document);
}

void ed_layer_rename(EdDocument *document, const chf_layer *layer, const char *name)
{
    chf_map_set_attribute(begin(document, _("Rename Layer")), layer->node, "name", name);
    commit_keeping_walls(document);
}

void ed_layer_move(EdDocument *document, const chf_layer *layer, EdLayerPlace place,
                   const chf_layer *target)
{
    if (is_within(target, layer))
        return;
    const chf_layer *group = target;
    size_t index = place == ED_LAYER_INTO_TOP ? SIZE_MAX : 0;
    if (place == ED_LAYER_ABOVE || place == ED_LAYER_BELOW) {
        group = target->parent;
        index = siblings_of(target).index + (place == ED_LAYER_ABOVE);
        index -= layer->parent == group && siblings_of(layer).index < index;
    }
    chf_map_move_layer(begin(document, _("Move Layer")), layer, group, index);
    commit_keeping_walls(document);
}

gboolean ed_layer_can_shift(const chf_layer *layer, int direction)
{
    return layer->parent != NULL || neighbour(layer, direction) != NULL;
}

void ed_layer_shift(EdDocument *document, const chf_layer *layer, int direction)
{
    const chf_layer *next = neighbour(layer, direction);
    if (next != NULL && next->kind == CHF_LAYER_GROUP)
        ed_layer_move(document, layer, direction > 0 ? ED_LAYER_INTO_BOTTOM : ED_LAYER_INTO_TOP,
                      next);
    else if (ed_layer_can_shift(layer, direction))
        ed_layer_move(document, layer, direction > 0 ? ED_LAYER_ABOVE : ED_LAYER_BELOW,
                      next != NULL ? next : layer->parent);
}

void ed_layer_group(EdDocument *document, const chf_layer *layer)
{
    chf_map *map = begin(document, _("Group Layer"));
    g_autofree char *name = unused_name(map, _("Group"));
    commit_if(document, chf_map_group_layer(map, layer, name) != NULL);
}

static uint8_t multiply(uint8_t a, uint8_t b)
{
    return (uint8_t)((a * b + 127) / 255);
}

/* Gives a layer, as its own, the look that its group passes down. */
static void inherit_look(chf_map *map, const chf_layer *layer)
{
    const chf_layer_look group = layer->parent->own;
    const chf_layer_look own = layer->own;
    const chf_node *node = layer->node;
    if (group.offset_x != 0 || group.offset_y != 0) {
        chf_map_set_number(map, node, "offsetx", own.offset_x + group.offset_x, 0);
        chf_map_set_number(map, node, "offsety", own.offset_y + group.offset_y, 0);
    }
    if (group.parallax_x != 1 || group.parallax_y != 1) {
        chf_map_set_number(map, node, "parallaxx", own.parallax_x * group.parallax_x, 1);
        chf_map_set_number(map, node, "parallaxy", own.parallax_y * group.parallax_y, 1);
    }
    if (group.opacity != 1)
        chf_map_set_number(map, node, "opacity", own.opacity * group.opacity, 1);
    if (!group.visible)
        chf_map_set_attribute(map, node, "visible", "0");
    if (group.locked)
        chf_map_set_attribute(map, node, "locked", "1");
    if ((group.tint.red & group.tint.green & group.tint.blue & group.tint.alpha) != 0xff) {
        g_autofree char *tint = g_strdup_printf(
            "#%02x%02x%02x%02x", multiply(own.tint.alpha, group.tint.alpha),
            multiply(own.tint.red, group.tint.red), multiply(own.tint.green, group.tint.green),
            multiply(own.tint.blue, group.tint.blue));
        chf_map_set_attribute(map, node, "tintcolor", tint);
    }
}

static void leave_group(chf_map *map, const chf_layer *layer)
{
    const chf_layer *group = layer->parent;
    inherit_look(map, layer);
    chf_map_move_layer(map, layer, group->parent, siblings_of(group).index + 1);
}

void ed_layer_ungroup(EdDocument *document, const chf_layer *layer)
{
    chf_map *map = begin(document, _("Ungroup Layer"));
    if (layer->kind == CHF_LAYER_GROUP) {
        if (layer->child_count > 0)
            ed_document_set_current_layer(document, layer->children[layer->child_count - 1]);
        const int64_t count = (int64_t)layer->child_count;
        for (int64_t done = 0;
             done < count && chf_progress_report(N_("Moving layers"), done, count, NULL); done++)
            leave_group(map, layer->children[layer->child_count - 1]);
        chf_map_remove_layer(map, layer);
    } else if (layer->parent != NULL) {
        leave_group(map, layer);
    }
    commit_keeping_walls(document);
}

static void show(chf_map *map, const chf_layer *layer, gboolean visible)
{
    if (layer->own.visible != (visible != FALSE))
        chf_map_set_attribute(map, layer->node, "visible", visible ? NULL : "0");
}

void ed_layer_set_visible(EdDocument *document, const chf_layer *layer, gboolean visible)
{
    show(begin(document, visible ? _("Show Layer") : _("Hide Layer")), layer, visible);
    ed_document_commit(document);
}

void ed_layer_set_locked(EdDocument *document, const chf_layer *layer, gboolean locked)
{
    chf_map_set_attribute(begin(document, locked ? _("Lock Layer") : _("Unlock Layer")),
                          layer->node, "locked", locked ? "1" : NULL);
    ed_document_commit(document);
}

void ed_layer_set_opacity(EdDocument *document, const chf_layer *layer, double opacity)
{
    ed_document_begin_merging(document, _("Change Opacity"), layer);
    chf_map_set_number(ed_document_get_map(document), layer->node, "opacity",
                       round(opacity * 100) / 100, 1);
    ed_document_commit(document);
}

void ed_layer_solo(EdDocument *document, const chf_layer *layer)
{
    gboolean others_shown = FALSE;
    for (const chf_layer *within = layer; within != NULL; within = within->parent) {
        const Siblings siblings = siblings_of(within);
        for (size_t i = 0; i < siblings.count; i++)
            others_shown |= i != siblings.index && siblings.layers[i]->own.visible;
    }
    chf_map *map = begin(document, others_shown ? _("Hide Other Layers") : _("Show Other Layers"));
    chf_map_hold_views(map);
    for (const chf_layer *within = layer; within != NULL; within = within->parent) {
        for (size_t i = 0, count = siblings_of(within).count; i < count; i++) {
            const chf_layer *other =
                within->parent != NULL ? within->parent->children[i] : map->top_layers[i];
            show(map, other, other == within || !others_shown);
        }
    }
    chf_map_release_views(map);
    ed_document_commit(document);
}

void ed_layer_use_as_walls(EdDocument *document, const chf_layer *layer)
{
    if (layer == ed_document_get_collision_layer(document))
        return;
    chf_map *map = begin(document, _("Choose Collision Layer"));
    ed_art_unbind(map, layer);
    chf_map_choose_collision_layer(map, layer);
    ed_document_set_current_layer(document, layer);
    ed_document_commit(document);
}

/* Opens a step in which the walls have a layer of their own, for art to follow. */
static chf_map *begin_art(EdDocument *document, const char *label)
{
    chf_map *map = begin(document, label);
    chf_collision_ensure_layer(ed_document_get_collision(document), map);
    ed_document_flush(document);
    return map;
}

gboolean ed_layer_follow(EdDocument *document, const chf_layer *layer, const chf_tileset *tileset,
                         EdArtPart part, GError **error)
{
    if (tileset == NULL) {
        ed_art_unbind(begin(document, _("Stop Following the Walls")), layer);
        return commit_if(document, TRUE);
    }
    chf_map *map = begin_art(document, _("Follow the Walls"));
    return commit_if(document,
                     ed_art_bind(map, ed_document_get_grid(document), layer, tileset, part, error));
}

gboolean ed_layers_add_builtin_art(EdDocument *document, GError **error)
{
    chf_map *map = begin_art(document, _("Add Built-in Art"));
    return commit_if(document, ed_art_add_builtin(map, ed_document_get_grid(document), error));
}

GPtrArray *ed_layers_from_top(const chf_map *map)
{
    GPtrArray *list = g_ptr_array_new();
    g_autoptr(GPtrArray) waiting = g_ptr_array_new();
    for (size_t i = 0; i < map->top_layer_count; i++)
        g_ptr_array_add(waiting, (void *)map->top_layers[i]);
    while (waiting->len > 0) {
        const chf_layer *layer = g_ptr_array_steal_index(waiting, waiting->len - 1);
        g_ptr_array_add(list, (void *)layer);
        for (size_t i = 0; i < layer->child_count; i++)
            g_ptr_array_add(waiting, (void *)layer->children[i]);
    }
    return list;
}
