/* Lines, rectangles and ellipses. While a shape is dragged out it is painted afresh on each move,
 * so that its slopes show and it can be walked against. */
#include "tools/shape-tools.h"

#include "tools/ghost.h"
#include "tools/paint.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* A shape that spans more cells than this is only shown until the button is released. */
#define MOST_LIVE_CELLS 40000

typedef struct {
    EdToolKind kind;  /* the line, rectangle or ellipse tool */
    EdPoint from, to; /* in cells */
    bool erases;
} Shape;

typedef struct {
    EdDrag drag;
    Shape shape;
    EdPoint pressed;
    bool live;   /* the map holds the shape as it is now */
    bool failed; /* it does not fit */
    struct {
        chf_place from, to;
        int brush_size;
        gboolean filled;
    } shown; /* what decides the cells */
} Shaping;

static chf_area frame_of(const Shape *shape)
{
    return ed_area_between(ed_place_at(shape->from), ed_place_at(shape->to));
}

static EdPaint paint_of(EdToolbox *toolbox, const Shape *shape)
{
    const EdNib nib = ed_paint_nib(toolbox, shape->erases);
    const chf_area frame = frame_of(shape);
    return ed_paint_in_hand(toolbox, shape->erases,
                            shape->kind == ED_TOOL_LINE
                                ? ed_place_centred(shape->from, nib.columns, nib.rows)
                                : (chf_place){frame.column, frame.row});
}

static EdMask *cells_of(EdToolbox *toolbox, const Shape *shape, chf_area clip)
{
    const EdNib nib = ed_paint_nib(toolbox, shape->erases);
    if (shape->kind == ED_TOOL_LINE)
        return ed_nib_sweep(&nib, paint_of(toolbox, shape).origin, shape->from, shape->to, clip);
    const EdFigureStyle outline = nib.joined ? ED_FIGURE_JOINED_OUTLINE : ED_FIGURE_OUTLINE;
    const EdFigureStyle style = toolbox->filled ? ED_FIGURE_FILLED : outline;
    return shape->kind == ED_TOOL_RECTANGLE ? ed_raster_rectangle(frame_of(shape), style, clip)
                                            : ed_raster_ellipse(frame_of(shape), style, clip);
}

static bool paint_shape(EdToolbox *toolbox, const Shape *shape)
{
    const EdSurface surface = ed_surface_current(toolbox->document);
    if (!ed_paint_is_possible(toolbox, shape->erases))
        return true;
    if (!ed_surface_can_hold(surface, frame_of(shape)))
        return false;
    g_autoptr(EdMask) cells = cells_of(toolbox, shape, ed_surface_reach(surface));
    g_autoptr(EdStroke) stroke = ed_paint_new_stroke(toolbox);
    const EdPaint paint = paint_of(toolbox, shape);
    return ed_paint_apply(toolbox, stroke, cells, &paint);
}

static void draw_shape(EdToolbox *toolbox, cairo_t *cr, const EdView *view, const Shape *shape)
{
    const EdSurface surface = ed_surface_current(toolbox->document);
    const chf_area frame = frame_of(shape);
    const chf_area clip = chf_area_intersect(chf_area_grow(ed_surface_visible(surface, view), 1),
                                             ed_surface_reach(surface));
    const chf_area shown = chf_area_intersect(frame, clip);
    if (!ed_paint_is_possible(toolbox, shape->erases) ||
        (int64_t)shown.columns * shown.rows > 100 * MOST_LIVE_CELLS) {
        ed_draw_area(cr, view, surface, frame, ED_CELLS_TO_PAINT);
        return;
    }
    g_autoptr(EdMask) cells = cells_of(toolbox, shape, clip);
    const EdPaint paint = paint_of(toolbox, shape);
    ed_paint_draw(toolbox, cr, view, cells, &paint);
}

/* The end that makes a line level, upright or diagonal, or a frame square. */
static EdPoint constrain(const Shape *shape, EdPoint to)
{
    const double across = floor(to.x) - floor(shape->from.x);
    const double down = floor(to.y) - floor(shape->from.y);
    const double length = fmax(fabs(across), fabs(down));
    const bool line = shape->kind == ED_TOOL_LINE;
    return (EdPoint){
        shape->from.x + (line && 2 * fabs(across) < length ? 0 : copysign(length, across)),
        shape->from.y + (line && 2 * fabs(down) < length ? 0 : copysign(length, down)),
    };
}

static void shape_motion(EdDrag *drag, const EdPointer *pointer)
{
    Shaping *self = (Shaping *)drag;
    EdToolbox *toolbox = drag->toolbox;
    Shape *shape = &self->shape;
    shape->to = ed_surface_position(ed_surface_current(toolbox->document), pointer->x, pointer->y);
    if (!ed_place_equal(ed_place_at(shape->to), ed_place_at(self->pressed)))
        shape->from = self->pressed;
    /* With the brush, Shift is what makes the line. */
    if ((pointer->modifiers & ED_SHIFT) && toolbox->tool == shape->kind)
        shape->to = constrain(shape, shape->to);

    const int size = shape->kind == ED_TOOL_LINE ? toolbox->brush_size : 1;
    const chf_place from = ed_place_centred(shape->from, size, size);
    const chf_place to = ed_place_centred(shape->to, size, size);
    if (ed_place_equal(from, self->shown.from) && ed_place_equal(to, self->shown.to) &&
        size == self->shown.brush_size && toolbox->filled == self->shown.filled)
        return;
    self->shown.from = from;
    self->shown.to = to;
    self->shown.brush_size = size;
    self->shown.filled = toolbox->filled;

    const chf_area frame = chf_area_grow(frame_of(shape), size / 2);
    ed_document_rollback(toolbox->document);
    self->live = (int64_t)frame.columns * frame.rows <= MOST_LIVE_CELLS;
    self->failed = self->live && !paint_shape(toolbox, shape);
    ed_document_flush(toolbox->document);
}

static void shape_end(EdDrag *drag, bool keep)
{
    const Shaping *self = (const Shaping *)drag;
    EdToolbox *toolbox = drag->toolbox;
    if (!keep) {
        ed_document_cancel(toolbox->document);
        return;
    }
    ed_toolbox_end_painting(toolbox,
                            self->live ? !self->failed : paint_shape(toolbox, &self->shape));
    toolbox->has_last_dab = self->shape.kind == ED_TOOL_LINE;
    toolbox->last_dab = self->shape.to;
}

static void shape_draw(EdDrag *drag, cairo_t *cr, const EdView *view)
{
    const Shaping *self = (const Shaping *)drag;
    EdToolbox *toolbox = drag->toolbox;
    const chf_area frame = frame_of(&self->shape);
    if (!self->live)
        draw_shape(toolbox, cr, view, &self->shape);
    ed_draw_size(cr, view, (EdPoint){toolbox->pointer.x, toolbox->pointer.y}, frame.columns,
                 frame.rows);
}

static EdDrag *begin_shape(EdToolbox *toolbox, const EdPointer *pointer, EdToolKind shape,
                           bool erase, const EdPoint *start)
{
    static const EdDragKind kind = {shape_motion, shape_end, .draw = shape_draw,
                                    .hint = N_("Release to keep it · Escape takes it back")};
    if (!ed_paint_check(toolbox, erase))
        return NULL;
    const EdPoint at =
        ed_surface_position(ed_surface_current(toolbox->document), pointer->x, pointer->y);
    Shaping *self = g_new(Shaping, 1);
    *self = (Shaping){{&kind, toolbox}, {shape, start ? *start : at, at, erase}, .pressed = at};
    const char *label = shape == ED_TOOL_RECTANGLE ? _("Draw Rectangle")
                        : shape == ED_TOOL_ELLIPSE ? _("Draw Ellipse")
                                                   : _("Draw Line");
    ed_document_begin(toolbox->document, erase ? _("Erase") : label);
    return &self->drag;
}

EdDrag *ed_line_begin(EdToolbox *toolbox, const EdPointer *pointer, bool erase,
                      const EdPoint *start)
{
    return begin_shape(toolbox, pointer, ED_TOOL_LINE, erase, start);
}

void ed_line_draw(EdToolbox *toolbox, cairo_t *cr, const EdView *view, bool erase, EdPoint from,
                  EdPoint to)
{
    draw_shape(toolbox, cr, view, &(Shape){ED_TOOL_LINE, from, to, erase});
}

void ed_cell_draw(EdToolbox *toolbox, cairo_t *cr, const EdView *view)
{
    draw_shape(toolbox, cr, view,
               &(Shape){ED_TOOL_RECTANGLE, ed_toolbox_position(toolbox),
                        ed_toolbox_position(toolbox), false});
}

static void draw_nib(EdToolbox *toolbox, cairo_t *cr, const EdView *view)
{
    ed_line_draw(toolbox, cr, view, false, ed_toolbox_position(toolbox),
                 ed_toolbox_position(toolbox));
}

static EdDrag *shape_press(EdToolbox *toolbox, const EdPointer *pointer)
{
    return begin_shape(toolbox, pointer, toolbox->tool, false, NULL);
}

const EdTool ed_line_tool = {
    ED_WORKS_ON_CELLS,
    .paints = true,
    .hint = N_("Drag out a line · Shift keeps it level, upright or diagonal"),
    .press = shape_press,
    .draw = draw_nib,
};

const EdTool ed_rectangle_tool = {
    ED_WORKS_ON_CELLS,
    .paints = true,
    .hint = N_("Drag out a rectangle · Shift makes a square"),
    .press = shape_press,
    .draw = ed_cell_draw,
};

const EdTool ed_ellipse_tool = {
    ED_WORKS_ON_CELLS,
    .paints = true,
    .hint = N_("Drag out an ellipse · Shift makes a circle"),
    .press = shape_press,
    .draw = ed_cell_draw,
};
