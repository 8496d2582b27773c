/* Cut, copy, paste and duplicate. */
#include "tools/commands.h"
#include "tools/objects.h"

#include <glib/gi18n-lib.h>

void ed_clip_clear(EdClip *clip)
{
    g_clear_pointer(&clip->stamp, ed_stamp_unref);
    g_clear_pointer(&clip->objects, g_ptr_array_unref);
    g_clear_pointer(&clip->map, chf_map_free);
}

static EdClip clip_objects(EdDocument *document)
{
    const chf_map *map = ed_document_get_map(document);
    const EdClip clip = {.map = chf_map_snapshot(map), .objects = g_ptr_array_new()};
    for (size_t i = 0; i < map->layer_count; i++) {
        const chf_object *twin = clip.map->layers[i]->first_object;
        for (const chf_object *object = map->layers[i]->first_object; object;
             object = object->next, twin = twin->next) {
            if (ed_document_is_object_selected(document, object))
                g_ptr_array_add(clip.objects, (void *)twin);
        }
    }
    return clip;
}

/* The selected cells as a stamp, or NULL after refusing. */
static EdStamp *capture_selection(EdToolbox *self)
{
    const EdSurface surface = ed_surface_current(self->document);
    const EdMask *selection = ed_toolbox_need_selection(self);
    if (!selection ||
        (surface.art && surface.art->kind != CHF_LAYER_TILES && !ed_toolbox_can_paint(self)))
        return NULL;
    return ed_stamp_capture(surface, selection);
}

static bool copy(EdToolbox *self)
{
    if (!ed_toolbox_ready(self))
        return false;
    EdClip clip = {0};
    if (!ed_toolbox_is_on_objects(self))
        clip.stamp = capture_selection(self);
    else if (ed_objects_need_selection(self))
        clip = clip_objects(self->document);
    if (!clip.stamp && !clip.objects)
        return false;
    ed_clip_clear(&self->clip);
    self->clip = clip;
    return true;
}

void ed_toolbox_copy(EdToolbox *self)
{
    copy(self);
}

void ed_toolbox_cut(EdToolbox *self)
{
    if (copy(self))
        ed_toolbox_remove(self, _("Cut"));
}

static void paste_cells(EdToolbox *self, bool in_place)
{
    EdDocument *document = self->document;
    EdStamp *stamp = self->clip.stamp;
    const bool of_walls = ed_stamp_has_types(stamp);
    if (!ed_stamp_has_tiles(stamp) || (of_walls && ed_toolbox_is_on_objects(self)))
        ed_document_set_current_layer(document, NULL);
    /* Art would be hidden among the walls, and would become walls. */
    else if (!of_walls && (ed_toolbox_is_on_objects(self) || ed_document_is_on_walls(document)))
        ed_toolbox_need_art_layer(self);
    if (!ed_toolbox_can_paint(self))
        return;

    if (in_place) {
        const chf_area home = ed_stamp_area(stamp);
        ed_floating_add(self, stamp, (chf_place){home.column, home.row}, _("Paste"));
        return;
    }
    /* The stamp could be put down nowhere but in the selection that it came from. */
    ed_document_set_selection(document, NULL);
    g_object_set(self, "random", FALSE, NULL);
    ed_toolbox_take_tool(self, ED_TOOL_BRUSH);
    ed_toolbox_hold_stamp(self, stamp);
}

static void paste(EdToolbox *self, bool in_place)
{
    if (!ed_toolbox_ready(self))
        return;
    if (self->clip.stamp)
        paste_cells(self, in_place);
    else if (self->clip.objects)
        ed_objects_paste(self, self->clip.objects, in_place);
    else
        ed_toolbox_refuse(self, _("Nothing has been copied yet"));
}

void ed_toolbox_paste(EdToolbox *self)
{
    paste(self, false);
}

void ed_toolbox_paste_in_place(EdToolbox *self)
{
    paste(self, true);
}

void ed_toolbox_duplicate(EdToolbox *self)
{
    if (!ed_toolbox_ready(self))
        return;
    if (ed_toolbox_is_on_objects(self)) {
        ed_objects_duplicate(self);
        return;
    }
    g_autoptr(EdStamp) stamp = ed_toolbox_can_paint(self) ? capture_selection(self) : NULL;
    if (!stamp)
        return;

    /* On the first side that has room for it. */
    const chf_area home = ed_stamp_area(stamp);
    const chf_area reach = ed_surface_reach(ed_surface_current(self->document));
    const chf_place sides[] = {{home.column + home.columns, home.row},
                               {home.column, home.row + home.rows},
                               {home.column - home.columns, home.row},
                               {home.column, home.row - home.rows}};
    for (size_t i = 0; i < G_N_ELEMENTS(sides); i++) {
        if (chf_area_contains(reach, sides[i].column, sides[i].row) &&
            chf_area_contains(reach, sides[i].column + home.columns - 1,
                              sides[i].row + home.rows - 1)) {
            ed_floating_add(self, stamp, sides[i], _("Duplicate"));
            return;
        }
    }
    ed_toolbox_refuse(self, _("There is no room for a copy beside the selection"));
}
