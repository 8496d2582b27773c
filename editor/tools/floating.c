/* Moving and turning the selected cells. Each further move undoes the last and is made again from
 * the start, so the cells that the selection passes over come to no harm. */
#include "tools/ghost.h"
#include "tools/tool.h"

#include <glib/gi18n-lib.h>

/* A larger selection is dragged as an outline. */
#define MOST_LIVE_CELLS 40000

void ed_floating_clear(EdFloating *floating)
{
    g_clear_pointer(&floating->stamp, ed_stamp_unref);
    g_clear_pointer(&floating->outline, ed_mask_unref);
    g_clear_pointer(&floating->source, ed_mask_unref);
}

/* Opens a step in which the map is as it was before anything floated. The cells are the caller's
 * until set_down(), since the toolbox drops its own at any change of the selection or history. */
static bool lift(EdToolbox *toolbox, EdFloating *floating, const char *label)
{
    EdDocument *document = toolbox->document;
    if (!ed_toolbox_can_paint(toolbox))
        return false;
    *floating = toolbox->floating;
    toolbox->floating = (EdFloating){0};
    if (!floating->stamp) {
        const EdMask *selection = ed_document_get_selection(document);
        const chf_area area = ed_mask_bounds(selection);
        EdStamp *stamp = ed_stamp_capture(ed_surface_current(document), selection);
        if (!stamp) {
            ed_toolbox_refuse_growth(toolbox);
            return false;
        }
        *floating = (EdFloating){
            .stamp = stamp,
            .at = {area.column, area.row},
            .outline = ed_mask_moved(selection, -area.column, -area.row),
            .source = ed_mask_ref(selection),
            .label = label,
        };
    } else if (floating->in_history && !ed_document_undo(document)) {
        toolbox->floating = *floating;
        return false;
    }
    ed_document_begin(document, floating->label);
    return true;
}

static bool paint_floating(EdToolbox *toolbox, const EdFloating *floating)
{
    const EdSurface surface = ed_surface_current(toolbox->document);
    const chf_place at = floating->at;
    const chf_area home = ed_stamp_area(floating->stamp);
    g_autofree char *obstacle = ed_surface_obstacle(surface);
    if (obstacle || (floating->source && !floating->turned &&
                     ed_place_equal(at, (chf_place){home.column, home.row})))
        return true;
    if (!ed_surface_can_hold(surface, (chf_area){at.column, at.row, home.columns, home.rows}))
        return false;

    const bool automatic = toolbox->cell == ED_CELL_AUTO;
    g_autoptr(EdStroke) stroke = ed_stroke_new(surface, toolbox->corners, NULL);
    g_autoptr(EdMask) cells = ed_mask_moved(ed_stamp_shape(floating->stamp), at.column, at.row);
    if (floating->source) {
        g_autoptr(EdMask) left = ed_mask_copy(floating->source);
        ed_mask_combine(left, cells, ED_MASK_SUBTRACT);
        if (!ed_stroke_paint(stroke, left, &(EdPaint){.cell = CHF_EMPTY, .automatic = automatic}))
            return false;
    }
    return ed_stroke_paint(
        stroke, cells, &(EdPaint){.stamp = floating->stamp, .origin = at, .automatic = automatic});
}

static void select_floating(EdToolbox *toolbox, const EdFloating *floating)
{
    g_autoptr(EdMask) cells =
        ed_mask_moved(floating->outline, floating->at.column, floating->at.row);
    ed_mask_clip(cells, ed_surface_reach(ed_surface_current(toolbox->document)));
    ed_document_set_selection(toolbox->document, cells);
}

static void note_step(bool *recorded)
{
    *recorded = true;
}

/* Paints the cells where they are now, ends the step and hands them back to the toolbox. */
static void set_down(EdToolbox *toolbox, EdFloating *floating)
{
    EdDocument *document = toolbox->document;
    ed_document_rollback(document);
    const bool painted = paint_floating(toolbox, floating);
    if (painted)
        select_floating(toolbox, floating);

    /* A step that changed nothing is not recorded, and must not be undone. */
    const bool was_lifted_by_undo = floating->in_history;
    floating->in_history = false;
    const gulong handler = g_signal_connect_swapped(document, "notify::can-undo",
                                                    G_CALLBACK(note_step), &floating->in_history);
    const bool kept = ed_toolbox_end_painting(toolbox, painted);
    g_signal_handler_disconnect(document, handler);
    if (kept) {
        toolbox->floating = *floating;
        return;
    }
    ed_floating_clear(floating);
    if (was_lifted_by_undo)
        ed_document_redo(document);
}

void ed_floating_nudge(EdToolbox *toolbox, int32_t columns, int32_t rows)
{
    /* With none of it left on the map, there would be no selection to bring back. */
    g_autoptr(EdMask) moved =
        ed_mask_moved(ed_document_get_selection(toolbox->document), columns, rows);
    ed_mask_clip(moved, ed_surface_reach(ed_surface_current(toolbox->document)));
    EdFloating floating;
    if (ed_mask_is_empty(moved) || !lift(toolbox, &floating, _("Move Cells")))
        return;
    floating.at.column += columns;
    floating.at.row += rows;
    set_down(toolbox, &floating);
}

void ed_floating_turn(EdToolbox *toolbox, EdTurn turn)
{
    EdFloating floating;
    const EdFlips flips = ed_flips_of_turn(turn);
    if (!lift(toolbox, &floating,
              flips & CHF_GID_FLIP_DIAGONAL ? _("Rotate Cells") : _("Flip Cells")))
        return;
    g_autoptr(EdStamp) stamp = floating.stamp;
    g_autoptr(EdMask) outline = floating.outline;
    const chf_area before = ed_stamp_area(stamp);
    floating.stamp = ed_stamp_flipped(stamp, flips);
    floating.outline = ed_flip_mask(outline, (chf_area){0, 0, before.columns, before.rows}, flips);
    floating.turned = true;

    /* About its centre. Rounding towards zero brings it home after four turns. */
    const chf_area after = ed_stamp_area(floating.stamp);
    floating.at.column += (before.columns - after.columns) / 2;
    floating.at.row += (before.rows - after.rows) / 2;
    set_down(toolbox, &floating);
}

void ed_floating_add(EdToolbox *toolbox, EdStamp *stamp, chf_place at, const char *label)
{
    EdFloating floating = {ed_stamp_ref(stamp), at, ed_mask_ref(ed_stamp_shape(stamp)),
                           .label = label};
    ed_floating_clear(&toolbox->floating);
    ed_document_begin(toolbox->document, label);
    set_down(toolbox, &floating);
}

/* ---- By the pointer ---- */

typedef struct {
    EdDrag drag;
    chf_place pressed;
    bool lifted, refused, live;
    EdFloating floating;
    chf_place start; /* where it was at the press */
} Moving;

static void move_motion(EdDrag *drag, const EdPointer *pointer)
{
    Moving *self = (Moving *)drag;
    EdToolbox *toolbox = drag->toolbox;
    EdDocument *document = toolbox->document;
    const chf_place at =
        ed_place_at(ed_surface_position(ed_surface_current(document), pointer->x, pointer->y));
    if (self->refused || (!self->lifted && ed_place_equal(at, self->pressed)))
        return;
    if (!self->lifted) {
        self->lifted = lift(toolbox, &self->floating, _("Move Cells"));
        self->refused = !self->lifted;
        if (self->refused)
            return;
        self->start = self->floating.at;
        self->live = ed_mask_count(self->floating.outline) <= MOST_LIVE_CELLS;
    }

    const chf_place to = {self->start.column + at.column - self->pressed.column,
                          self->start.row + at.row - self->pressed.row};
    if (ed_place_equal(to, self->floating.at))
        return;
    self->floating.at = to;
    if (self->live) {
        ed_document_rollback(document);
        if (!paint_floating(toolbox, &self->floating))
            ed_document_rollback(document);
        ed_document_flush(document);
        select_floating(toolbox, &self->floating);
    }
}

static void move_end(EdDrag *drag, bool keep)
{
    Moving *self = (Moving *)drag;
    if (self->lifted) {
        if (!keep)
            self->floating.at = self->start;
        set_down(drag->toolbox, &self->floating);
    } else if (keep && !self->refused) {
        ed_select_click(drag->toolbox, self->pressed, 0);
    }
}

static void move_draw(EdDrag *drag, cairo_t *cr, const EdView *view)
{
    const Moving *self = (const Moving *)drag;
    if (!self->lifted || self->live)
        return;
    const chf_area size = ed_stamp_area(self->floating.stamp);
    ed_draw_area(
        cr, view, ed_surface_current(drag->toolbox->document),
        (chf_area){self->floating.at.column, self->floating.at.row, size.columns, size.rows},
        ED_CELLS_TO_PAINT);
}

EdDrag *ed_floating_begin_drag(EdToolbox *toolbox, const EdPointer *pointer)
{
    static const EdDragKind kind = {move_motion, move_end, .draw = move_draw};
    const EdSurface surface = ed_surface_current(toolbox->document);
    Moving *self = g_new(Moving, 1);
    *self = (Moving){{&kind, toolbox},
                     .pressed = ed_place_at(ed_surface_position(surface, pointer->x, pointer->y))};
    return &self->drag;
}
