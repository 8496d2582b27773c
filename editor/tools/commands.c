/* The commands, but for those of the clipboard. */
#include "tools/commands.h"

#include "document/levels.h"
#include "tools/objects.h"

#include <chamfer/tmx/classes.h>
#include <chamfer/tmx/edit.h>
#include <glib/gi18n-lib.h>

bool ed_toolbox_ready(EdToolbox *self)
{
    ed_toolbox_end_drag(self, true);
    return self->document != NULL;
}

const EdMask *ed_toolbox_need_selection(EdToolbox *self)
{
    const EdMask *selection = ed_document_get_selection(self->document);
    if (!selection)
        ed_toolbox_refuse(self, _("Select some cells first"));
    return selection;
}

static void select_others(EdToolbox *self, bool invert)
{
    if (!ed_toolbox_ready(self))
        return;
    if (ed_toolbox_is_on_objects(self)) {
        ed_objects_select_layer(self, invert);
        return;
    }
    const EdMask *selection = ed_document_get_selection(self->document);
    g_autoptr(EdMask) cells =
        ed_mask_new_area(ed_surface_bounds(ed_surface_current(self->document)));
    if (invert && selection)
        ed_mask_combine(cells, selection, ED_MASK_SUBTRACT);
    ed_document_set_selection(self->document, cells);
}

void ed_toolbox_select_all(EdToolbox *self)
{
    select_others(self, false);
}

void ed_toolbox_select_invert(EdToolbox *self)
{
    select_others(self, true);
}

void ed_toolbox_select_none(EdToolbox *self)
{
    if (!ed_toolbox_ready(self))
        return;
    ed_document_set_selection(self->document, NULL);
    ed_document_select_objects(self->document, NULL, 0);
}

void ed_toolbox_remove(EdToolbox *self, const char *label)
{
    if (ed_toolbox_is_on_objects(self)) {
        ed_objects_delete(self, label);
        return;
    }
    const EdMask *selection = ed_toolbox_need_selection(self);
    if (!selection || !ed_toolbox_can_paint(self))
        return;
    const EdPaint nothing = {.cell = CHF_EMPTY, .automatic = self->cell == ED_CELL_AUTO};
    g_autoptr(EdStroke) stroke =
        ed_stroke_new(ed_surface_current(self->document), self->corners, NULL);
    ed_floating_clear(&self->floating);
    ed_document_begin(self->document, label);
    ed_toolbox_end_painting(self, ed_stroke_paint(stroke, selection, &nothing));
}

void ed_toolbox_delete(EdToolbox *self)
{
    if (ed_toolbox_ready(self) && !ed_objects_delete_vertex(self))
        ed_toolbox_remove(self, _("Delete"));
}

void ed_toolbox_nudge(EdToolbox *self, int right, int down)
{
    if (!ed_toolbox_ready(self))
        return;
    if (ed_toolbox_is_on_objects(self))
        ed_objects_nudge(self, right, down);
    else if (ed_toolbox_need_selection(self))
        ed_floating_nudge(self, right, down);
}

void ed_toolbox_turn(EdToolbox *self, EdTurn turn)
{
    if (!ed_toolbox_ready(self))
        return;
    const EdStamp *stamp = ed_toolbox_get_stamp(self);
    const bool paints = ed_toolbox_current_tool(self)->paints;
    const bool holds_slope = ed_document_is_on_walls(self->document) && self->cell != CHF_EMPTY &&
                             self->cell < CHF_SOLID;
    if (ed_toolbox_is_on_objects(self)) {
        ed_objects_turn(self, turn);
    } else if (paints && stamp) {
        g_autoptr(EdStamp) turned = ed_stamp_flipped(stamp, ed_flips_of_turn(turn));
        ed_toolbox_hold_stamp(self, turned);
    } else if (paints && holds_slope) {
        ed_toolbox_pick_cell(self, (int)ed_flip_cell((chf_cell)self->cell, ed_flips_of_turn(turn)));
    } else if (ed_toolbox_need_selection(self)) {
        ed_floating_turn(self, turn);
    }
}

void ed_toolbox_autotile(EdToolbox *self)
{
    if (!ed_toolbox_ready(self))
        return;
    const EdSurface walls = {self->document, NULL};
    g_autofree char *obstacle = ed_surface_obstacle(walls);
    if (obstacle) {
        ed_toolbox_refuse(self, obstacle);
        return;
    }
    const EdMask *selection = ed_document_get_selection(self->document);
    g_autoptr(EdMask) all =
        selection ? ed_mask_ref(selection) : ed_mask_new_area(ed_surface_bounds(walls));
    g_autoptr(EdMask) cells = ed_surface_occupied(walls, all);

    /* A wall that is painted again takes the shape that the rule gives it. */
    g_autoptr(EdStroke) stroke = ed_stroke_new(walls, self->corners, NULL);
    ed_document_begin(self->document, _("Autotile Slopes"));
    ed_toolbox_end_painting(
        self, ed_stroke_paint(stroke, cells, &(EdPaint){.cell = CHF_SOLID, .automatic = true}));
}

void ed_toolbox_crop(EdToolbox *self)
{
    const EdMask *selection = ed_toolbox_ready(self) ? ed_toolbox_need_selection(self) : NULL;
    if (!selection)
        return;
    g_autoptr(GError) error = NULL;
    ed_document_begin(self->document, _("Crop"));
    if (ed_document_resize(self->document, ed_mask_bounds(selection), &error))
        ed_document_set_selection(self->document, NULL);
    else
        ed_toolbox_refuse(self, error->message);
    ed_document_commit(self->document);
}

void ed_toolbox_keep_probe(EdToolbox *self)
{
    if (!ed_toolbox_ready(self))
        return;
    const EdProbeResult *shown = self->probe ? ed_probe_get_result(self->probe) : NULL;
    if (!shown) {
        ed_toolbox_refuse(self, _("Drag out a line with the probe first"));
        return;
    }
    const EdProbeResult result = *shown;
    const chf_point from = result.line.from;
    const chf_point to = result.line.to;
    chf_map *map = ed_document_get_map(self->document);
    const chf_layer *current = ed_document_get_current_layer(self->document);
    const EdToolKind tool = self->tool;

    ed_document_begin(self->document, _("Keep Probe"));
    const chf_layer *layer = ed_toolbox_need_object_layer(self);
    const chf_extent line = {
        (double)from.x / CHF_PX - layer->shown.offset_x,
        (double)from.y / CHF_PX - layer->shown.offset_y,
        ((double)to.x - from.x) / CHF_PX,
        ((double)to.y - from.y) / CHF_PX,
    };
    const chf_object *object = chf_map_add_preset(map, layer, chf_preset_find("probe"), line);
    chf_map_set_property(map, object->node, "expect", CHF_PROPERTY_STRING,
                         result.blocked ? "blocked" : "clear");
    if (tool == ED_TOOL_PROBE) {
        ed_document_select_objects(self->document, &object, 1);
    } else {
        /* The work in hand goes on. */
        ed_document_set_current_layer(self->document, current);
        ed_toolbox_take_tool(self, tool);
    }
    ed_document_commit(self->document);
    ed_probe_clear(self->probe);
}
