/* What the form is about: the map, a layer, a tile, or some objects. */
#include "document/fields-private.h"

#include <glib/gi18n-lib.h>

static const chf_node *held_node(const EdTarget *target)
{
    return target->kind == ED_SUBJECT_TILE ? target->tileset->node : ed_target_node(target);
}

const EdTarget *ed_subject_target(const EdSubject *subject, guint index)
{
    return &g_array_index(subject->targets, EdTarget, index);
}

EdSubject *ed_subject_new(EdDocument *document, EdSubjectKind kind, chf_tile_ref tile)
{
    g_autoptr(GArray) targets = g_array_new(FALSE, FALSE, sizeof(EdTarget));
    EdTarget target = {.document = document, .kind = kind};
    if (kind == ED_SUBJECT_OBJECTS) {
        const GPtrArray *objects = ed_document_get_selected_objects(document);
        for (guint i = 0; i < objects->len; i++) {
            target.object = objects->pdata[i];
            g_array_append_val(targets, target);
        }
    } else if (kind == ED_SUBJECT_LAYER) {
        target.layer = ed_document_get_current_layer(document);
    } else if (kind == ED_SUBJECT_TILE && tile.tileset != NULL &&
               tile.tileset->state == CHF_TILESET_USABLE) {
        target.tileset = tile.tileset;
        target.tile_id = tile.id;
    }
    if (kind == ED_SUBJECT_MAP || target.layer != NULL || target.tileset != NULL)
        g_array_append_val(targets, target);
    if (targets->len == 0)
        return NULL;

    EdSubject *subject = g_new(EdSubject, 1);
    *subject = (EdSubject){g_object_ref(document), g_steal_pointer(&targets)};
    for (guint i = 0; kind != ED_SUBJECT_MAP && i < subject->targets->len; i++)
        chf_node_ref(held_node(ed_subject_target(subject, i)));
    return subject;
}

void ed_subject_free(EdSubject *subject)
{
    for (guint i = 0; i < subject->targets->len; i++) {
        if (ed_subject_target(subject, i)->kind != ED_SUBJECT_MAP)
            chf_node_unref(held_node(ed_subject_target(subject, i)));
    }
    g_array_unref(subject->targets);
    g_object_unref(subject->document);
    g_free(subject);
}

gboolean ed_subject_equal(const EdSubject *a, const EdSubject *b)
{
    gboolean equal = a->document == b->document && a->targets->len == b->targets->len;
    for (guint i = 0; equal && i < a->targets->len; i++)
        equal = held_node(ed_subject_target(a, i)) == held_node(ed_subject_target(b, i)) &&
                ed_subject_target(a, i)->tile_id == ed_subject_target(b, i)->tile_id;
    return equal;
}

gboolean ed_target_is_in_map(const EdTarget *target)
{
    const chf_map *map = ed_document_get_map(target->document);
    if (target->tileset != NULL)
        return chf_node_parent(target->tileset->node) == map->node &&
               target->tileset->state == CHF_TILESET_USABLE;
    const chf_layer *layer = target->object != NULL ? target->object->layer : target->layer;
    return target->kind == ED_SUBJECT_MAP || (layer != NULL && layer->map == map);
}

static char *describe_tile(const EdTarget *target)
{
    if (target->tileset->path == NULL)
        return g_strdup_printf(_("Tile %u of “%s”"), target->tile_id, target->tileset->name);
    g_autofree char *file = g_filename_display_basename(target->tileset->path);
    return g_strdup_printf(_("Tile %u of %s. Other maps may share that file, so an edit here "
                             "embeds a copy of the tileset in this map."),
                           target->tile_id, file);
}

char *ed_subject_describe(const EdSubject *subject)
{
    const EdTarget *first = ed_subject_target(subject, 0);
    const chf_map *map = ed_document_get_map(subject->document);
    const guint count = subject->targets->len;
    if (first->kind == ED_SUBJECT_TILE)
        return describe_tile(first);
    if (first->kind == ED_SUBJECT_LAYER)
        return g_strdup_printf(_("Layer “%s”"), first->layer->name);
    if (count > 1)
        return g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%u object", "%u objects", count),
                               count);
    if (first->kind == ED_SUBJECT_OBJECTS)
        return g_strdup_printf(_("Object %u in “%s”"), first->object->id,
                               first->object->layer->name);
    if (map->infinite)
        return g_strdup_printf(_("Infinite, with cells of %d × %d px"), map->cell_width,
                               map->cell_height);
    return g_strdup_printf(_("%d × %d cells of %d × %d px"), map->bounds.columns, map->bounds.rows,
                           map->cell_width, map->cell_height);
}
