/* Selecting and moving objects. */
#include "tools/objects.h"

#include <glib/gi18n-lib.h>

enum {
    /* More objects than this are dragged as one outline, and moved at the release. */
    MOST_LIVE_OBJECTS = 500,
    MOST_OUTLINES = 500,
};

static void draw_dashed_box(cairo_t *cr, const EdView *view, EdBox box)
{
    ed_path_box(cr, view, box);
    cairo_set_dash(cr, (const double[]){5, 4}, 2, 0);
    ed_stroke_outlined(cr, view, ed_ink(view, ED_INK_ACCENT), 1);
    cairo_set_dash(cr, NULL, 0, 0);
}

void ed_objects_draw_selection(EdToolbox *toolbox, cairo_t *cr, const EdView *view)
{
    const GPtrArray *objects = ed_document_get_selected_objects(toolbox->document);
    const EdBox visible = ed_box_grow(ed_view_visible_box(view), ED_GRAB_DISTANCE / view->zoom);
    if (objects->len == 0)
        return;
    guint drawn = 0;
    for (guint i = 0; i < objects->len && drawn <= MOST_OUTLINES; i++) {
        if (ed_boxes_meet(ed_object_bounds(objects->pdata[i]), visible)) {
            ed_path_object(cr, view, objects->pdata[i]);
            drawn++;
        }
    }
    if (drawn > MOST_OUTLINES)
        cairo_new_path(cr);
    ed_stroke_outlined(cr, view, ed_ink(view, ED_INK_ACCENT), 2);
    if (objects->len > 1)
        draw_dashed_box(cr, view, ed_box_grow(ed_objects_bounds(objects), 4 / view->zoom));
    if (ed_toolbox_current_tool(toolbox)->works_on == ED_WORKS_ON_OBJECTS)
        ed_handles_draw(toolbox, cr, view);
}

static void select_objects(EdDocument *document, const GPtrArray *objects)
{
    if (objects->len > 0)
        ed_document_set_current_layer(
            document, ((const chf_object *)objects->pdata[objects->len - 1])->layer);
    ed_document_select_objects(document, (const chf_object *const *)objects->pdata, objects->len);
}

/* The selected objects, in an array that may be changed. */
static GPtrArray *copy_selection(EdDocument *document)
{
    GPtrArray *objects = g_ptr_array_new();
    g_ptr_array_extend(objects, ed_document_get_selected_objects(document), NULL, NULL);
    return objects;
}

/* ---- A rubber band ---- */

typedef struct {
    EdDrag drag;
    EdPoint from, to;
    bool adds;
} Band;

static EdBox band_box(const Band *self)
{
    return ed_box_between(self->from, self->to);
}

static void band_motion(EdDrag *drag, const EdPointer *pointer)
{
    ((Band *)drag)->to = ed_pointer_point(pointer);
}

static void band_end(EdDrag *drag, bool keep)
{
    const Band *self = (const Band *)drag;
    EdDocument *document = drag->toolbox->document;
    const chf_map *map = ed_document_get_map(document);
    if (!keep)
        return;
    const bool dragged =
        ed_pointer_distance(&drag->toolbox->pointer, self->from) >= ED_DRAG_DISTANCE;
    g_autoptr(GPtrArray) objects = self->adds ? copy_selection(document) : g_ptr_array_new();
    for (size_t i = 0; dragged && i < map->layer_count; i++) {
        for (const chf_object *object = map->layers[i]->first_object; object; object = object->next)
            if (ed_object_is_editable(object) &&
                ed_boxes_meet(ed_object_bounds(object), band_box(self)))
                g_ptr_array_add(objects, (void *)object);
    }
    select_objects(document, objects);
}

static void band_draw(EdDrag *drag, cairo_t *cr, const EdView *view)
{
    const EdBox box = band_box((const Band *)drag);
    ed_path_box(cr, view, box);
    ed_set_ink(cr, view, ED_INK_ACCENT, 0.12);
    cairo_fill(cr);
    draw_dashed_box(cr, view, box);
}

/* ---- Moving ---- */

typedef struct {
    EdDrag drag;
    const chf_object *grabbed; /* looked at only if it is still selected */
    EdBox start;               /* its bounds */
    bool is_hitbox;
    EdPoint pressed, shift;
    bool moving;
} Moving;

static bool is_live(EdDocument *document)
{
    return ed_document_get_selected_objects(document)->len <= MOST_LIVE_OBJECTS;
}

static void move_motion(EdDrag *drag, const EdPointer *pointer)
{
    Moving *self = (Moving *)drag;
    EdToolbox *toolbox = drag->toolbox;
    if (!self->moving) {
        if (ed_pointer_distance(pointer, self->pressed) < ED_DRAG_DISTANCE)
            return;
        self->moving = true;
        ed_document_begin(toolbox->document, _("Move Objects"));
    }

    const EdPoint way = {pointer->x - self->pressed.x, pointer->y - self->pressed.y};
    const EdBox box = {self->start.x + way.x, self->start.y + way.y,
                       self->is_hitbox ? self->start.width : 0,
                       self->is_hitbox ? self->start.height : 0};
    const EdPoint corner = ed_snap_hitbox(toolbox, box, pointer->modifiers);
    EdPoint shift = {corner.x - self->start.x, corner.y - self->start.y};
    if (pointer->modifiers & ED_SHIFT)
        shift = fabs(way.x) >= fabs(way.y) ? (EdPoint){shift.x, 0} : (EdPoint){0, shift.y};
    if (shift.x == self->shift.x && shift.y == self->shift.y)
        return;
    self->shift = shift;
    if (is_live(toolbox->document)) {
        /* Nobody need hear of the way back to the start. */
        chf_map_roll_back(ed_document_get_map(toolbox->document));
        ed_objects_move(toolbox->document, ed_document_get_selected_objects(toolbox->document),
                        shift);
        ed_document_flush(toolbox->document);
    }
}

static void move_end(EdDrag *drag, bool keep)
{
    const Moving *self = (const Moving *)drag;
    EdDocument *document = drag->toolbox->document;
    if (!self->moving) {
        if (keep && ed_document_is_object_selected(document, self->grabbed))
            ed_document_select_objects(document, &self->grabbed, 1);
        return;
    }
    if (keep && !is_live(document))
        ed_objects_move(document, ed_document_get_selected_objects(document), self->shift);
    ed_end_step(document, keep);
}

static void move_draw(EdDrag *drag, cairo_t *cr, const EdView *view)
{
    const Moving *self = (const Moving *)drag;
    EdDocument *document = drag->toolbox->document;
    if (is_live(document))
        return;
    const EdBox box = ed_objects_bounds(ed_document_get_selected_objects(document));
    draw_dashed_box(cr, view,
                    (EdBox){box.x + self->shift.x, box.y + self->shift.y, box.width, box.height});
}

static EdDrag *objects_press(EdToolbox *toolbox, const EdPointer *pointer)
{
    static const EdDragKind banding = {band_motion, band_end, .draw = band_draw};
    static const EdDragKind moving = {move_motion, move_end, .draw = move_draw,
                                      .hint = N_("Shift keeps to one axis · Alt snaps to pixels")};
    EdDocument *document = toolbox->document;
    EdDrag *handle = ed_handles_press(toolbox, pointer);
    if (handle)
        return handle;
    toolbox->vertex_object = NULL;

    const EdPoint at = ed_pointer_point(pointer);
    const bool adds = pointer->modifiers & ED_SHIFT;
    const chf_object *object = ed_object_at(document, pointer, NULL);
    if (!object) {
        Band *band = g_new(Band, 1);
        *band = (Band){{&banding, toolbox}, at, at, adds};
        return &band->drag;
    }
    if (adds || !ed_document_is_object_selected(document, object)) {
        g_autoptr(GPtrArray) objects = adds ? copy_selection(document) : g_ptr_array_new();
        if (!g_ptr_array_remove(objects, (void *)object))
            g_ptr_array_add(objects, (void *)object);
        select_objects(document, objects);
    }
    if (adds || !ed_objects_can_change(toolbox))
        return NULL;
    Moving *self = g_new(Moving, 1);
    *self = (Moving){
        {&moving, toolbox},
        .grabbed = object,
        .start = ed_object_bounds(object),
        .is_hitbox = chf_class_of(object) && object->point_count == 0,
        .pressed = at,
    };
    return &self->drag;
}

static void objects_draw(EdToolbox *toolbox, cairo_t *cr, const EdView *view)
{
    const chf_object *object = ed_handles_cursor(toolbox)
                                   ? NULL
                                   : ed_object_at(toolbox->document, &toolbox->pointer, NULL);
    if (object && !ed_document_is_object_selected(toolbox->document, object)) {
        ed_path_object(cr, view, object);
        ed_stroke_outlined(cr, view, ed_colour_fade(ed_ink(view, ED_INK_ACCENT), 0.6), 1.5);
    }
}

static const char *objects_cursor(EdToolbox *toolbox)
{
    const char *handle = ed_handles_cursor(toolbox);
    return handle ? handle : "default";
}

const EdTool ed_objects_tool = {
    ED_WORKS_ON_OBJECTS,
    .hint = N_("Click or drag to select · Shift adds · Double-click a line to add a vertex"),
    .press = objects_press,
    .draw = objects_draw,
    .cursor = objects_cursor,
};
