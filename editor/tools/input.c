/* Handing the pointer to the current tool, and drawing what it shows. */
#include "tools/ghost.h"
#include "tools/objects.h"
#include "tools/paint.h"

#include <chamfer/tmx/progress.h>
#include <glib/gi18n-lib.h>

/* A selection that has been forgotten would make the brush seem broken. */
static bool would_paint_outside_selection(EdToolbox *self)
{
    const bool marks = ed_toolbox_current_tool(self)->paints || self->tool == ED_TOOL_ERASER ||
                       self->tool == ED_TOOL_TERRAIN;
    const EdMask *selection = self->document ? ed_document_get_selection(self->document) : NULL;
    if (!marks || !selection || !self->hovering)
        return false;
    const chf_place at = ed_place_at(ed_toolbox_position(self));
    return !ed_mask_contains(selection, at.column, at.row);
}

static const char *hint_now(EdToolbox *self)
{
    const EdTool *tool = ed_toolbox_current_tool(self);
    if (self->drag && self->drag->kind->hint)
        return _(self->drag->kind->hint);
    if (would_paint_outside_selection(self))
        return _("Paint stays inside the selection · Ctrl+Shift+A drops it");
    if (self->document && tool->paints && !ed_document_is_on_walls(self->document) &&
        !self->art_stamp)
        return _("Pick tiles in the Tiles panel, or right-drag over some in the map");
    if (self->tool == ED_TOOL_BRUSH && ed_toolbox_get_stamp(self))
        return _("Click or drag to stamp · X and Y flip · Z rotates");
    return _(tool->hint);
}

void ed_toolbox_refresh(EdToolbox *self)
{
    const EdTool *tool = ed_toolbox_current_tool(self);
    const char *hint = hint_now(self);
    if (g_strcmp0(hint, self->hint) != 0) {
        self->hint = hint;
        g_object_notify(G_OBJECT(self), "hint");
    }

    /* A drag keeps the cursor that it began with. */
    if (!self->drag) {
        const char *cursor =
            self->document && self->hovering && tool->cursor ? tool->cursor(self) : NULL;
        if (!cursor)
            cursor = would_paint_outside_selection(self) ? "not-allowed" : "crosshair";
        if (g_strcmp0(cursor, self->cursor) != 0) {
            self->cursor = cursor;
            g_object_notify(G_OBJECT(self), "cursor");
        }
    }
    g_signal_emit_by_name(self, "redraw");
}

static void end_once(EdToolbox *self, bool keep)
{
    g_autofree EdDrag *drag = g_steal_pointer(&self->drag);
    drag->kind->end(drag, keep);
    ed_toolbox_refresh(self);
}

void ed_toolbox_end_drag(EdToolbox *self, bool keep)
{
    /* One that ends as a click may begin another. */
    while (self->drag)
        end_once(self, keep);
}

void ed_toolbox_move_drag(EdToolbox *self)
{
    if (!self->drag)
        return;
    self->drag->kind->motion(self->drag, &self->pointer);
    if (chf_progress_is_stopped())
        ed_toolbox_end_drag(self, false);
}

static void note_pointer(EdToolbox *self, const EdPointer *pointer)
{
    const double limit = CHF_MAP_MAX_PIXELS;
    self->pointer = *pointer;
    self->pointer.x = CLAMP(pointer->x, -limit, limit);
    self->pointer.y = CLAMP(pointer->y, -limit, limit);
    self->hovering = true;
}

EdPoint ed_toolbox_position(EdToolbox *self)
{
    return ed_surface_position(ed_surface_current(self->document), self->pointer.x,
                               self->pointer.y);
}

static void press_in_drag(EdToolbox *self)
{
    EdDrag *drag = self->drag;
    const bool primary = self->pointer.button == ED_BUTTON_PRIMARY;
    if (!drag->kind->click)
        ed_toolbox_end_drag(self, false);
    else if (!primary || !drag->kind->click(drag, &self->pointer))
        ed_toolbox_end_drag(self, true);
}

void ed_toolbox_press(EdToolbox *self, const EdPointer *pointer)
{
    if (!self->document)
        return;
    note_pointer(self, pointer);
    /* The release of this button never came. */
    if (self->drag && !self->drag->kind->click && pointer->button == self->drag_button)
        ed_toolbox_end_drag(self, true);

    if (self->drag) {
        press_in_drag(self);
    } else {
        const EdTool *tool = ed_toolbox_current_tool(self);
        ed_toolbox_follow_tool(self);
        self->drag_button = pointer->button;
        if (pointer->button == ED_BUTTON_PRIMARY)
            self->drag = tool->press(self, &self->pointer);
        else if (tool->works_on == ED_WORKS_ON_CELLS)
            self->drag = ed_capture_begin(self, &self->pointer);
        ed_toolbox_move_drag(self);
    }
    ed_toolbox_refresh(self);
}

void ed_toolbox_motion(EdToolbox *self, const EdPointer *pointer)
{
    note_pointer(self, pointer);
    ed_toolbox_move_drag(self);
    ed_toolbox_refresh(self);
}

void ed_toolbox_release(EdToolbox *self, const EdPointer *pointer)
{
    ed_toolbox_motion(self, pointer);
    if (self->drag && !self->drag->kind->click && pointer->button == self->drag_button)
        end_once(self, true);
}

void ed_toolbox_leave(EdToolbox *self)
{
    self->hovering = false;
    ed_toolbox_refresh(self);
}

gboolean ed_toolbox_cancel(EdToolbox *self)
{
    EdDocument *document = self->document;
    if (!document)
        return FALSE;
    if (self->drag)
        ed_toolbox_end_drag(self, false);
    else if (self->tool == ED_TOOL_PROBE && self->probe && ed_probe_get_result(self->probe))
        ed_probe_clear(self->probe);
    else if (ed_toolbox_current_tool(self)->paints && ed_document_is_on_walls(document) &&
             self->wall_stamp)
        ed_toolbox_hold_stamp(self, NULL);
    else if (ed_document_get_selected_objects(document)->len > 0)
        ed_document_select_objects(document, NULL, 0);
    else if (ed_document_get_selection(document))
        ed_document_set_selection(document, NULL);
    else
        return FALSE;
    return TRUE;
}

gboolean ed_toolbox_finish(EdToolbox *self)
{
    if (!self->drag || !self->drag->kind->click)
        return FALSE;
    ed_toolbox_end_drag(self, true);
    return TRUE;
}

void ed_toolbox_draw(EdToolbox *self, cairo_t *cr, const EdView *view)
{
    if (!self->document)
        return;
    const EdTool *tool = ed_toolbox_current_tool(self);
    const EdMask *selection = ed_document_get_selection(self->document);
    cairo_save(cr);
    cairo_new_path(cr);
    if (selection)
        ed_draw_cells(cr, view, ed_surface_current(self->document), selection, ED_CELLS_SELECTED);
    if (tool->paints || self->tool == ED_TOOL_ERASER)
        ed_paint_draw_mirrors(self, cr, view);
    ed_objects_draw_selection(self, cr, view);

    if (self->drag && self->drag->kind->draw)
        self->drag->kind->draw(self->drag, cr, view);
    else if (!self->drag && self->hovering && tool->draw)
        tool->draw(self, cr, view);
    cairo_restore(cr);
}
