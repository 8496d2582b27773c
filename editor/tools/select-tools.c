/* Selecting cells: by a rectangle, by the wand, and all of one tile. Also taking them into hand. */
#include "tools/ghost.h"
#include "tools/tool.h"

#include <chamfer/tmx/progress.h>
#include <glib/gi18n-lib.h>

/* A rectangle of cells that is being dragged out. */
typedef struct {
    EdDrag drag;
    chf_place from, to;
    EdModifiers modifiers; /* at the press */
    bool dragged;
} Framing;

static chf_place cell_under(EdToolbox *toolbox, const EdPointer *pointer)
{
    return ed_place_at(
        ed_surface_position(ed_surface_current(toolbox->document), pointer->x, pointer->y));
}

static chf_area framed(const Framing *self)
{
    return chf_area_intersect(ed_area_between(self->from, self->to),
                              ed_surface_reach(ed_surface_current(self->drag.toolbox->document)));
}

static void frame_motion(EdDrag *drag, const EdPointer *pointer)
{
    Framing *self = (Framing *)drag;
    self->to = cell_under(drag->toolbox, pointer);
    self->dragged |= !ed_place_equal(self->from, self->to);
}

static void frame_draw(EdDrag *drag, cairo_t *cr, const EdView *view)
{
    const Framing *self = (const Framing *)drag;
    const EdPointer *pointer = &drag->toolbox->pointer;
    const chf_area area = framed(self);
    if (chf_area_is_empty(area))
        return;
    ed_draw_area(cr, view, ed_surface_current(drag->toolbox->document), area, ED_CELLS_SELECTED);
    if (self->dragged)
        ed_draw_size(cr, view, (EdPoint){pointer->x, pointer->y}, area.columns, area.rows);
}

static EdDrag *begin_frame(EdToolbox *toolbox, const EdPointer *pointer, const EdDragKind *kind)
{
    const chf_place at = cell_under(toolbox, pointer);
    Framing *self = g_new(Framing, 1);
    *self = (Framing){{kind, toolbox}, at, at, pointer->modifiers, false};
    return &self->drag;
}

/* The framed cells, or NULL after refusing if they are more than a map could hold. */
static EdMask *framed_cells(const Framing *self)
{
    if (ed_surface_can_hold(ed_surface_current(self->drag.toolbox->document), framed(self)))
        return ed_mask_new_area(framed(self));
    ed_toolbox_refuse_growth(self->drag.toolbox);
    return NULL;
}

static bool holds_cells(EdToolbox *toolbox)
{
    const chf_layer *layer = ed_document_get_current_layer(toolbox->document);
    return !layer || layer->kind == CHF_LAYER_TILES;
}

/* ---- Capturing a stamp ---- */

static void capture_end(EdDrag *drag, bool keep)
{
    EdToolbox *toolbox = drag->toolbox;
    const EdSurface surface = ed_surface_current(toolbox->document);
    g_autoptr(EdMask) cells = keep && holds_cells(toolbox) ? framed_cells((Framing *)drag) : NULL;
    if (!cells || ed_mask_is_empty(cells))
        return;
    if (!surface.art && ed_mask_count(cells) == 1) {
        uint8_t cell;
        ed_surface_read_walls(surface, ed_mask_bounds(cells), &cell);
        ed_toolbox_pick_cell(toolbox, cell);
        return;
    }
    g_autoptr(EdStamp) stamp = ed_stamp_capture(surface, cells);
    if (!stamp)
        return;
    ed_toolbox_hold_stamp(toolbox, stamp);
    if (!ed_toolbox_current_tool(toolbox)->paints)
        ed_toolbox_take_tool(toolbox, ED_TOOL_BRUSH);
}

EdDrag *ed_capture_begin(EdToolbox *toolbox, const EdPointer *pointer)
{
    static const EdDragKind kind = {frame_motion, capture_end, .draw = frame_draw,
                                    .hint = N_("Release to take these cells as a stamp")};
    return holds_cells(toolbox) ? begin_frame(toolbox, pointer, &kind) : NULL;
}

/* ---- Selecting ---- */

static void select_cells(EdDocument *document, const EdMask *cells, EdModifiers modifiers)
{
    const EdMask *selection = ed_document_get_selection(document);
    const bool adds = modifiers & ED_SHIFT;
    const bool subtracts = modifiers & (ED_CONTROL | ED_ALT);
    if (!adds && !subtracts) {
        ed_document_set_selection(document, cells);
        return;
    }
    g_autoptr(EdMask) result = selection ? ed_mask_copy(selection) : ed_mask_new();
    ed_mask_combine(result, cells,
                    !subtracts ? ED_MASK_ADD
                    : adds     ? ED_MASK_INTERSECT
                               : ED_MASK_SUBTRACT);
    ed_document_set_selection(document, result);
}

void ed_select_click(EdToolbox *toolbox, chf_place at, EdModifiers modifiers)
{
    const EdSurface surface = ed_surface_current(toolbox->document);
    g_autoptr(EdMask) cells = NULL;
    if (toolbox->tool == ED_TOOL_WAND && holds_cells(toolbox)) {
        cells = ed_surface_region(surface, at, NULL);
    } else if (toolbox->tool == ED_TOOL_SAME && holds_cells(toolbox)) {
        cells = ed_surface_same(surface, at);
    } else {
        /* A plain click drops the selection. */
        cells = ed_mask_new();
        if (modifiers && chf_area_contains(ed_surface_reach(surface), at.column, at.row))
            ed_mask_add(cells, at.column, at.row);
    }
    if (!chf_progress_is_stopped())
        select_cells(toolbox->document, cells, modifiers);
}

static void select_end(EdDrag *drag, bool keep)
{
    const Framing *self = (const Framing *)drag;
    g_autoptr(EdMask) cells = keep && self->dragged ? framed_cells(self) : NULL;
    if (cells)
        select_cells(drag->toolbox->document, cells, self->modifiers);
    else if (keep && !self->dragged)
        ed_select_click(drag->toolbox, self->from, self->modifiers);
}

static bool would_move(EdToolbox *toolbox)
{
    const EdMask *selection = ed_document_get_selection(toolbox->document);
    const chf_place at = cell_under(toolbox, &toolbox->pointer);
    return selection && toolbox->pointer.modifiers == 0 &&
           ed_mask_contains(selection, at.column, at.row);
}

static EdDrag *select_press(EdToolbox *toolbox, const EdPointer *pointer)
{
    static const EdDragKind kind = {frame_motion, select_end, .draw = frame_draw};
    if (would_move(toolbox))
        return ed_floating_begin_drag(toolbox, pointer);
    if (toolbox->tool == ED_TOOL_SELECT)
        return begin_frame(toolbox, pointer, &kind);
    ed_select_click(toolbox, cell_under(toolbox, pointer), pointer->modifiers);
    return NULL;
}

static void select_draw(EdToolbox *toolbox, cairo_t *cr, const EdView *view)
{
    const EdSurface surface = ed_surface_current(toolbox->document);
    const chf_place at = cell_under(toolbox, &toolbox->pointer);
    if (!would_move(toolbox) && chf_area_contains(ed_surface_reach(surface), at.column, at.row))
        ed_draw_area(cr, view, surface, (chf_area){at.column, at.row, 1, 1}, ED_CELLS_SELECTED);
}

static const char *select_cursor(EdToolbox *toolbox)
{
    return would_move(toolbox) ? "move" : NULL;
}

const EdTool ed_select_tool = {
    ED_WORKS_ON_CELLS,
    .hint = N_("Drag to select · Shift adds · Alt subtracts · Drag the selection to move it"),
    .press = select_press,
    .draw = select_draw,
    .cursor = select_cursor,
};

const EdTool ed_wand_tool = {
    ED_WORKS_ON_CELLS,
    .hint = N_("Click to select a joined area · Shift adds · Alt subtracts"),
    .press = select_press,
    .draw = select_draw,
    .cursor = select_cursor,
};

const EdTool ed_same_tool = {
    ED_WORKS_ON_CELLS,
    .hint = N_("Click to select every cell like this one · Shift adds · Alt subtracts"),
    .press = select_press,
    .draw = select_draw,
    .cursor = select_cursor,
};
