/* Keeping the tool and the current layer suited to each other, so that no click is wasted. */
#include "tools/tool.h"

#include <chamfer/tmx/edit.h>
#include <glib/gi18n-lib.h>

typedef bool (*Suits)(EdDocument *document, const chf_layer *layer);

static bool is_art(EdDocument *document, const chf_layer *layer)
{
    return layer->kind == CHF_LAYER_TILES && layer != ed_document_get_collision_layer(document);
}

static bool takes_art(EdDocument *document, const chf_layer *layer)
{
    g_autofree char *obstacle = ed_surface_obstacle((EdSurface){document, layer});
    return is_art(document, layer) && !obstacle;
}

static bool takes_objects(EdDocument *document G_GNUC_UNUSED, const chf_layer *layer)
{
    return layer->kind == CHF_LAYER_OBJECTS && layer->shown.visible && !layer->shown.locked;
}

/* The current layer if it suits, else the one last used, else the topmost that does, else NULL. */
static const chf_layer *find_layer(EdToolbox *self, Suits suits, const chf_layer *last)
{
    const chf_map *map = ed_document_get_map(self->document);
    const chf_layer *current = ed_document_get_current_layer(self->document);
    if (current && suits(self->document, current))
        return current;
    const chf_layer *found = NULL;
    for (size_t i = 0; i < map->layer_count && (!found || found != last); i++) {
        const chf_layer *layer = map->layers[i];
        /* What lands in an object layer with such a name may be read as walls. */
        const bool makes_walls = chf_names_collision(layer->name);
        if (suits(self->document, layer) && (layer == last || !makes_walls))
            found = layer;
    }
    return found;
}

static const chf_layer *add_layer(EdToolbox *self, chf_layer_kind kind, const char *name)
{
    chf_map *map = ed_document_get_map(self->document);
    size_t index = map->top_layer_count;
    while (kind == CHF_LAYER_TILES && index > 0 &&
           map->top_layers[index - 1]->kind == CHF_LAYER_OBJECTS)
        index--;
    ed_document_begin(self->document, _("Add Layer"));
    const chf_layer *layer = chf_map_add_layer(map, kind, name, NULL, index);
    ed_document_flush(self->document);
    ed_document_set_current_layer(self->document, layer);
    ed_document_commit(self->document);
    return layer;
}

const chf_layer *ed_toolbox_need_art_layer(EdToolbox *self)
{
    const chf_layer *layer = find_layer(self, takes_art, self->last_art_layer);
    if (!layer)
        return add_layer(self, CHF_LAYER_TILES, _("Art"));
    ed_document_set_current_layer(self->document, layer);
    return layer;
}

const chf_layer *ed_toolbox_need_object_layer(EdToolbox *self)
{
    const chf_layer *layer = find_layer(self, takes_objects, self->last_object_layer);
    if (!layer)
        return add_layer(self, CHF_LAYER_OBJECTS, _("Objects"));
    ed_document_set_current_layer(self->document, layer);
    return layer;
}

bool ed_toolbox_is_on_objects(EdToolbox *self)
{
    const chf_layer *layer = ed_document_get_current_layer(self->document);
    return layer && layer->kind == CHF_LAYER_OBJECTS;
}

void ed_toolbox_follow_layer(EdToolbox *self)
{
    const chf_layer *layer = ed_document_get_current_layer(self->document);
    const EdWorksOn works_on = ed_toolbox_current_tool(self)->works_on;
    if (ed_toolbox_is_on_objects(self)) {
        self->last_object_layer = layer;
        if (works_on == ED_WORKS_ON_CELLS)
            ed_toolbox_take_tool(self, ED_TOOL_OBJECTS);
    } else if (!layer || layer->kind == CHF_LAYER_TILES) {
        self->was_on_art = layer && is_art(self->document, layer);
        if (self->was_on_art)
            self->last_art_layer = layer;
        if (works_on == ED_WORKS_ON_OBJECTS)
            ed_toolbox_take_tool(self, ED_TOOL_BRUSH);
        ed_document_select_objects(self->document, NULL, 0);
    }
}

void ed_toolbox_follow_tool(EdToolbox *self)
{
    if (!self->document)
        return;
    const EdWorksOn works_on = ed_toolbox_current_tool(self)->works_on;
    const bool on_objects = ed_toolbox_is_on_objects(self);
    if (works_on == ED_WORKS_ON_CELLS && on_objects) {
        ed_document_set_current_layer(
            self->document,
            self->was_on_art ? find_layer(self, is_art, self->last_art_layer) : NULL);
    } else if (works_on == ED_WORKS_ON_OBJECTS && !on_objects) {
        const chf_layer *layer = find_layer(self, takes_objects, self->last_object_layer);
        if (layer)
            ed_document_set_current_layer(self->document, layer);
    }
}

bool ed_toolbox_can_paint(EdToolbox *self)
{
    g_autofree char *obstacle = ed_surface_obstacle(ed_surface_current(self->document));
    if (obstacle)
        ed_toolbox_refuse(self, obstacle);
    return !obstacle;
}

void ed_toolbox_refuse_growth(EdToolbox *self)
{
    ed_toolbox_refuse(self, _("The map cannot hold that: it would have too many cells or tiles"));
}

bool ed_toolbox_end_painting(EdToolbox *self, bool painted)
{
    if (!painted) {
        ed_toolbox_refuse_growth(self);
        ed_document_cancel(self->document);
        return false;
    }
    self->seed++;
    return ed_document_commit(self->document);
}
