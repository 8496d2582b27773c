/* What is being worked on: the current layer, the selected cells and the selected objects. */
#include "document/private.h"

void ed_document_hold_layer(EdDocument *self, const chf_layer *layer)
{
    if (layer != NULL)
        chf_node_ref(layer->node);
    if (self->layer != NULL)
        chf_node_unref(self->layer->node);
    self->layer = layer;
}

const chf_layer *ed_document_get_current_layer(EdDocument *self)
{
    return self->layer;
}

void ed_document_set_current_layer(EdDocument *self, const chf_layer *layer)
{
    if (layer == NULL || layer->map != self->map)
        layer = ed_document_get_collision_layer(self);
    if (layer == self->layer)
        return;
    ed_document_hold_layer(self, layer);
    g_object_notify(G_OBJECT(self), "current-layer");
}

gboolean ed_document_is_on_walls(EdDocument *self)
{
    return self->layer == NULL || self->layer == ed_document_get_collision_layer(self);
}

const EdMask *ed_document_get_selection(EdDocument *self)
{
    return self->selection;
}

void ed_document_set_selection(EdDocument *self, const EdMask *cells)
{
    if (cells != NULL && ed_mask_is_empty(cells))
        cells = NULL;
    if (cells == self->selection)
        return;
    g_clear_pointer(&self->selection, ed_mask_unref);
    self->selection = cells != NULL ? ed_mask_ref(cells) : NULL;
    g_signal_emit_by_name(self, "selection-changed");
}

GPtrArray *ed_document_get_selected_objects(EdDocument *self)
{
    return self->objects;
}

gboolean ed_document_is_object_selected(EdDocument *self, const chf_object *object)
{
    return g_hash_table_contains(self->object_set, object);
}

static void release_object(void *object)
{
    chf_node_unref(((const chf_object *)object)->node);
}

void ed_document_select_objects(EdDocument *self, const chf_object *const *objects, guint count)
{
    g_autoptr(GPtrArray) chosen = g_ptr_array_new_full(count, release_object);
    g_hash_table_remove_all(self->object_set);
    for (guint i = 0; i < count; i++) {
        const chf_object *object = objects[i];
        if (object->layer != NULL && object->layer->map == self->map &&
            g_hash_table_add(self->object_set, (void *)object)) {
            chf_node_ref(object->node);
            g_ptr_array_add(chosen, (void *)object);
        }
    }

    gboolean same = chosen->len == self->objects->len;
    for (guint i = 0; same && i < chosen->len; i++)
        same = chosen->pdata[i] == self->objects->pdata[i];
    if (same)
        return;
    g_ptr_array_unref(self->objects);
    self->objects = g_steal_pointer(&chosen);
    g_signal_emit_by_name(self, "objects-selected");
}

void ed_document_prune_selection(EdDocument *self)
{
    /* Whoever hears of the one may look at the other, so both are right before anyone hears. */
    g_object_freeze_notify(G_OBJECT(self));
    ed_document_set_current_layer(self, self->layer);
    ed_document_select_objects(self, (const chf_object *const *)self->objects->pdata,
                               self->objects->len);
    g_object_thaw_notify(G_OBJECT(self));
}
