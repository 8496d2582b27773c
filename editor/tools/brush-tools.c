/* The brush, the eraser and the fill. */
#include "tools/ghost.h"
#include "tools/paint.h"
#include "tools/shape-tools.h"

#include <glib/gi18n-lib.h>

typedef struct {
    EdDrag drag;
    EdStroke *stroke;
    bool erases, started, failed;
    chf_place origin; /* of the first dab */
    EdPoint last;     /* in cells */
    chf_area last_dab;
} Brushing;

static EdPoint position_of(EdToolbox *toolbox, const EdPointer *pointer)
{
    return ed_surface_position(ed_surface_current(toolbox->document), pointer->x, pointer->y);
}

static void brush_motion(EdDrag *drag, const EdPointer *pointer)
{
    Brushing *self = (Brushing *)drag;
    EdToolbox *toolbox = drag->toolbox;
    const EdSurface surface = ed_surface_current(toolbox->document);
    const EdPoint position = position_of(toolbox, pointer);
    const EdNib nib = ed_paint_nib(toolbox, self->erases);
    const chf_place corner = ed_place_centred(position, nib.columns, nib.rows);
    const chf_area dab = {corner.column, corner.row, nib.columns, nib.rows};
    if (self->failed || memcmp(&dab, &self->last_dab, sizeof dab) == 0 ||
        !ed_paint_is_possible(toolbox, self->erases))
        return;
    if (!self->started) {
        self->started = true;
        self->origin = corner;
        self->last = position;
    }

    g_autoptr(EdMask) cells =
        ed_nib_sweep(&nib, self->origin, self->last, position, ed_surface_reach(surface));
    const EdPaint paint = ed_paint_in_hand(toolbox, self->erases, self->origin);
    self->failed = (!self->erases && !ed_surface_can_hold(surface, ed_mask_bounds(cells))) ||
                   !ed_paint_apply(toolbox, self->stroke, cells, &paint);
    self->last = position;
    self->last_dab = dab;
    ed_document_flush(toolbox->document);
    if (self->failed)
        ed_toolbox_refuse_growth(toolbox);
}

static void brush_end(EdDrag *drag, bool keep)
{
    Brushing *self = (Brushing *)drag;
    EdToolbox *toolbox = drag->toolbox;
    ed_stroke_free(self->stroke);
    if (!keep) {
        ed_document_cancel(toolbox->document);
        return;
    }
    ed_document_commit(toolbox->document);
    toolbox->seed++;
    toolbox->has_last_dab = true;
    toolbox->last_dab = self->last;
}

static void brush_draw_nib(EdDrag *drag, cairo_t *cr, const EdView *view)
{
    const Brushing *self = (const Brushing *)drag;
    if (!ed_paint_nib(drag->toolbox, self->erases).shape)
        ed_draw_area(cr, view, ed_surface_current(drag->toolbox->document), self->last_dab,
                     self->erases ? ED_CELLS_TO_ERASE : ED_CELLS_TO_PAINT);
}

static EdDrag *brush_press(EdToolbox *toolbox, const EdPointer *pointer)
{
    static const EdDragKind kind = {brush_motion, brush_end, .draw = brush_draw_nib};
    const bool erases = toolbox->tool == ED_TOOL_ERASER;
    if (pointer->modifiers & ED_SHIFT)
        return ed_line_begin(toolbox, pointer, erases,
                             toolbox->has_last_dab ? &toolbox->last_dab : NULL);
    if (!ed_paint_check(toolbox, erases))
        return NULL;
    Brushing *self = g_new(Brushing, 1);
    *self = (Brushing){{&kind, toolbox}, ed_paint_new_stroke(toolbox), .erases = erases};
    ed_stroke_outlast_flushes(self->stroke);
    ed_document_begin(toolbox->document, erases ? _("Erase") : _("Paint"));
    return &self->drag;
}

static void brush_draw(EdToolbox *toolbox, cairo_t *cr, const EdView *view)
{
    const EdPoint position = ed_toolbox_position(toolbox);
    const bool line = (toolbox->pointer.modifiers & ED_SHIFT) && toolbox->has_last_dab;
    ed_line_draw(toolbox, cr, view, toolbox->tool == ED_TOOL_ERASER,
                 line ? toolbox->last_dab : position, position);
}

const EdTool ed_brush_tool = {
    ED_WORKS_ON_CELLS,
    .paints = true,
    .hint = N_("Drag to paint · Shift draws a line · Right-drag takes a stamp"),
    .press = brush_press,
    .draw = brush_draw,
};

const EdTool ed_eraser_tool = {
    ED_WORKS_ON_CELLS,
    .hint = N_("Drag to erase · Shift erases a line"),
    .press = brush_press,
    .draw = brush_draw,
};

static EdDrag *fill_press(EdToolbox *toolbox, const EdPointer *pointer)
{
    /* The second click of a double click would fill what the first has just joined up. */
    if (pointer->clicks > 1 || !ed_paint_check(toolbox, false))
        return NULL;
    EdDocument *document = toolbox->document;
    const EdSurface surface = ed_surface_current(document);
    const EdMask *selection = ed_document_get_selection(document);
    const chf_place at = ed_place_at(position_of(toolbox, pointer));
    g_autoptr(EdMask) cells = selection && (pointer->modifiers & ED_SHIFT)
                                  ? ed_mask_ref(selection)
                                  : ed_surface_region(surface, at, selection);
    if (ed_mask_is_empty(cells)) {
        if (selection)
            ed_toolbox_refuse(toolbox, _("That is outside the selection"));
        else if (ed_document_get_map(document)->infinite)
            ed_toolbox_refuse(toolbox,
                              _("Out here there is no end to a fill. Select an area first."));
        return NULL;
    }

    g_autoptr(EdStroke) stroke = ed_paint_new_stroke(toolbox);
    const EdPaint paint = ed_paint_in_hand(toolbox, false, at);
    ed_document_begin(document, _("Fill"));
    ed_toolbox_end_painting(toolbox, ed_surface_can_hold(surface, ed_mask_bounds(cells)) &&
                                         ed_paint_apply(toolbox, stroke, cells, &paint));
    return NULL;
}

const EdTool ed_fill_tool = {
    ED_WORKS_ON_CELLS,
    .paints = true,
    .hint = N_("Click to fill an area · Shift fills the whole selection"),
    .press = fill_press,
    .draw = ed_cell_draw,
};
