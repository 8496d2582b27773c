/* The handles of a selected object: its size, its vertices, a block's travel, an event's route. */
#include "tools/ghost.h"
#include "tools/objects.h"

#include <chamfer/tmx/edit.h>
#include <glib/gi18n-lib.h>

/* In widget px. */
enum {
    HANDLE_RADIUS = 4,
    STALK = 22,   /* from an object's side to a handle that has no place of its own yet */
    ROOMY = 44,   /* a shorter side has no handle in its middle */
    CRAMPED = 18, /* on a smaller object, handles would leave nothing to move it by */
};

typedef enum {
    HANDLE_NONE,
    HANDLE_SIZE,
    HANDLE_VERTEX,
    HANDLE_TRAVEL,
    HANDLE_ROUTE,
} HandleKind;

typedef struct {
    HandleKind kind;
    EdPoint at;         /* map px */
    int side_x, side_y; /* of a size handle: -1, 0 or 1 */
    size_t vertex;
} Handle;

static const chf_object *lone_object(EdToolbox *toolbox)
{
    const GPtrArray *objects = ed_document_get_selected_objects(toolbox->document);
    return objects->len == 1 && ed_object_is_editable(objects->pdata[0]) ? objects->pdata[0] : NULL;
}

static void add_size_handles(GArray *handles, const chf_object *object, double zoom)
{
    const chf_extent box = chf_object_box(object);
    const bool cramped = fmax(box.width, box.height) * zoom < CRAMPED;
    for (int y = -1; y <= 1; y++) {
        for (int x = -1; x <= 1; x++) {
            if ((x == 0 && (y == 0 || box.width * zoom < ROOMY)) ||
                (y == 0 && box.height * zoom < ROOMY) || cramped)
                continue;
            const EdPoint own = {box.x + box.width * (x + 1) / 2, box.y + box.height * (y + 1) / 2};
            const Handle handle = {HANDLE_SIZE, ed_object_to_map(object, own), x, y, 0};
            g_array_append_val(handles, handle);
        }
    }
}

static GArray *handles_of(const chf_object *object, double zoom)
{
    GArray *handles = g_array_new(FALSE, FALSE, sizeof(Handle));
    if (!object)
        return handles;
    for (size_t i = 0; i < object->point_count; i++) {
        const Handle handle = {HANDLE_VERTEX, ed_object_vertex(object, i), .vertex = i};
        g_array_append_val(handles, handle);
    }
    if (object->point_count == 0 && object->shape != CHF_OBJECT_POINT)
        add_size_handles(handles, object, zoom);

    const EdBox bounds = ed_object_bounds(object);
    const EdPoint centre = ed_object_centre(object);
    Handle handle = {.at = {bounds.x + bounds.width + STALK / zoom, centre.y}};
    if (ed_object_is_of(object, CHF_CLASS_BLOCK)) {
        const EdPoint way = {ed_object_number(object, "move_x"),
                             ed_object_number(object, "move_y")};
        handle.kind = HANDLE_TRAVEL;
        if (way.x != 0 || way.y != 0)
            handle.at = (EdPoint){centre.x + way.x, centre.y + way.y};
    } else if (ed_object_is_of(object, CHF_CLASS_EVENT) && !ed_object_route(object)) {
        handle.kind = HANDLE_ROUTE;
    }
    if (handle.kind != HANDLE_NONE)
        g_array_append_val(handles, handle);
    return handles;
}

static Handle handle_under(const chf_object *object, const EdPointer *pointer)
{
    g_autoptr(GArray) handles = handles_of(object, pointer->zoom);
    Handle nearest = {.kind = HANDLE_NONE};
    double least = ED_GRAB_DISTANCE;
    for (guint i = 0; i < handles->len; i++) {
        const Handle *handle = &g_array_index(handles, Handle, i);
        if (ed_pointer_distance(pointer, handle->at) <= least) {
            least = ed_pointer_distance(pointer, handle->at);
            nearest = *handle;
        }
    }
    return nearest;
}

const char *ed_handles_cursor(EdToolbox *toolbox)
{
    static const char *const by_eighth[] = {"ew-resize", "nwse-resize", "ns-resize", "nesw-resize"};
    const chf_object *object = lone_object(toolbox);
    const Handle handle = handle_under(object, &toolbox->pointer);
    if (handle.kind != HANDLE_SIZE)
        return handle.kind == HANDLE_NONE ? NULL : "move";
    const double degrees = atan2(handle.side_y, handle.side_x) * 180 / G_PI + object->rotation;
    return by_eighth[lround(fmod(degrees, 180) / 45 + 4) % 4];
}

static void draw_handle(cairo_t *cr, const EdView *view, const Handle *handle, bool picked)
{
    const EdPoint at = ed_view_to_widget(view, handle->at.x, handle->at.y);
    if (handle->kind == HANDLE_SIZE)
        cairo_rectangle(cr, round(at.x) - HANDLE_RADIUS, round(at.y) - HANDLE_RADIUS,
                        2 * HANDLE_RADIUS, 2 * HANDLE_RADIUS);
    else
        cairo_arc(cr, at.x, at.y, HANDLE_RADIUS + (handle->kind == HANDLE_VERTEX ? 0.5 : 2), 0,
                  2 * G_PI);
    const bool solid = picked || handle->kind == HANDLE_TRAVEL || handle->kind == HANDLE_ROUTE;
    ed_set_ink(cr, view, solid ? ED_INK_ACCENT : ED_INK_FLOOR, 1);
    cairo_fill_preserve(cr);
    ed_set_ink(cr, view, ED_INK_ACCENT, 1);
    cairo_set_line_width(cr, 2);
    cairo_stroke(cr);
}

void ed_handles_draw(EdToolbox *toolbox, cairo_t *cr, const EdView *view)
{
    const chf_object *object = lone_object(toolbox);
    const EdBox visible = ed_box_grow(ed_view_visible_box(view), STALK / view->zoom);
    g_autoptr(GArray) handles = handles_of(object, view->zoom);
    for (guint i = 0; i < handles->len; i++) {
        const Handle *handle = &g_array_index(handles, Handle, i);
        if (!ed_boxes_meet(visible, (EdBox){handle->at.x, handle->at.y, 0, 0}))
            continue;
        draw_handle(cr, view, handle,
                    handle->kind == HANDLE_VERTEX && object == toolbox->vertex_object &&
                        handle->vertex == toolbox->vertex);
        if (!toolbox->drag && (handle->kind == HANDLE_TRAVEL || handle->kind == HANDLE_ROUTE)) {
            const EdPoint at = ed_view_to_widget(view, handle->at.x, handle->at.y);
            ed_draw_label(cr, view, (EdPoint){at.x + HANDLE_RADIUS, at.y}, ED_LABEL_RIGHT,
                          ed_ink(view, ED_INK_ACCENT),
                          handle->kind == HANDLE_TRAVEL ? _("travel") : _("route"));
        }
    }
}

/* ---- Dragging one ---- */

typedef struct {
    EdDrag drag;
    const chf_object *object; /* the step keeps it alive, though it may leave the map */
    Handle handle;
    bool inserts; /* the vertex is a new one */
    bool moving;
    EdPoint pressed;
} Pulling;

/* Moves one end of a span to `to`, though not to or past the other. */
static void pull_side(double *start, double *length, int side, double to)
{
    const double end = *start + *length;
    if (side < 0)
        *start = fmin(to, end - 1);
    if (side != 0)
        *length = side < 0 ? end - *start : fmax(to - *start, 1);
}

static void resize(chf_map *map, const Pulling *self, EdPoint to, bool keeps_shape)
{
    const chf_object *object = self->object;
    const Handle *handle = &self->handle;
    const chf_extent old = chf_object_box(object);
    const EdPoint own = ed_object_from_map(object, to);
    chf_extent box = old;
    pull_side(&box.x, &box.width, handle->side_x, own.x);
    pull_side(&box.y, &box.height, handle->side_y, own.y);
    if (keeps_shape && old.width > 0 && old.height > 0 && handle->side_x != 0 &&
        handle->side_y != 0) {
        const double height = fmax(round(box.width * old.height / old.width), 1);
        box.y += handle->side_y < 0 ? box.height - height : 0;
        box.height = height;
    }

    /* Its x and y name the same part of its box as before. */
    const EdPoint anchor = {old.width > 0 ? (object->x - old.x) / old.width : 0,
                            old.height > 0 ? (object->y - old.y) / old.height : 0};
    const EdPoint pivot = ed_object_to_map(
        object, (EdPoint){box.x + anchor.x * box.width, box.y + anchor.y * box.height});
    chf_map_place_object(map, object,
                         (chf_extent){pivot.x - object->layer->shown.offset_x,
                                      pivot.y - object->layer->shown.offset_y, box.width,
                                      box.height});
}

static void place_vertex(chf_map *map, const Pulling *self, EdPoint to)
{
    const chf_object *object = self->object;
    const EdPoint own = ed_object_from_map(object, to);
    const chf_vertex vertex = {own.x - object->x, own.y - object->y};
    g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(chf_vertex));
    g_array_append_vals(points, object->points, (guint)object->point_count);
    if (self->inserts)
        g_array_insert_val(points, (guint)self->handle.vertex, vertex);
    else
        g_array_index(points, chf_vertex, self->handle.vertex) = vertex;
    chf_map_set_points(map, object, &g_array_index(points, chf_vertex, 0), points->len);
}

/* From the object's centre to the pointer, in whole steps of the snapping. */
static EdPoint way_to(const Pulling *self, const EdPointer *pointer)
{
    const EdPoint centre = ed_object_centre(self->object);
    return ed_snap_point(self->drag.toolbox,
                         (EdPoint){pointer->x - centre.x, pointer->y - centre.y},
                         pointer->modifiers);
}

static bool can_be_route(const chf_object *object)
{
    return object->shape == CHF_OBJECT_POLYLINE && object->id != 0 &&
           !ed_object_is_of(object, CHF_CLASS_PROBE);
}

static void give_route(const Pulling *self, const EdPointer *pointer)
{
    EdDocument *document = self->drag.toolbox->document;
    chf_map *map = ed_document_get_map(document);
    const chf_object *route = ed_object_at(document, pointer, can_be_route);
    const EdPoint centre = ed_object_centre(self->object);
    const EdPoint way = way_to(self, pointer);
    if (!route && (way.x != 0 || way.y != 0))
        route = ed_objects_add_path(map, self->object->layer, CHF_OBJECT_POLYLINE,
                                    (EdPoint[]){centre, {centre.x + way.x, centre.y + way.y}}, 2);
    if (route)
        ed_object_set_route(map, self->object, route);
}

static void pull_motion(EdDrag *drag, const EdPointer *pointer)
{
    Pulling *self = (Pulling *)drag;
    EdDocument *document = drag->toolbox->document;
    chf_map *map = ed_document_get_map(document);
    self->moving |= ed_pointer_distance(pointer, self->pressed) >= ED_DRAG_DISTANCE;
    if (!self->moving || self->handle.kind == HANDLE_ROUTE)
        return;

    chf_map_roll_back(map);
    const EdPoint to = ed_snap_point(drag->toolbox, ed_pointer_point(pointer), pointer->modifiers);
    if (self->handle.kind == HANDLE_SIZE) {
        resize(map, self, to, pointer->modifiers & ED_SHIFT);
    } else if (self->handle.kind == HANDLE_VERTEX) {
        place_vertex(map, self, to);
    } else {
        const EdPoint way = way_to(self, pointer);
        ed_object_set_number(map, self->object, "move_x", way.x);
        ed_object_set_number(map, self->object, "move_y", way.y);
    }
    ed_document_flush(document);
}

static void pull_end(EdDrag *drag, bool keep)
{
    const Pulling *self = (const Pulling *)drag;
    if (keep && self->moving && self->handle.kind == HANDLE_ROUTE && self->object->layer)
        give_route(self, &drag->toolbox->pointer);
    ed_end_step(drag->toolbox->document, keep);
    /* A handle must not get in the way of placing a row of objects. */
    if (keep && !self->moving && drag->toolbox->tool == ED_TOOL_PLACE &&
        self->handle.kind != HANDLE_VERTEX)
        ed_place_click(drag->toolbox);
}

static void pull_draw(EdDrag *drag, cairo_t *cr, const EdView *view)
{
    const Pulling *self = (const Pulling *)drag;
    const EdPointer *pointer = &drag->toolbox->pointer;
    if (!self->moving || !self->object->layer)
        return;
    if (self->handle.kind == HANDLE_SIZE) {
        ed_draw_size(cr, view, ed_pointer_point(pointer), self->object->width,
                     self->object->height);
    } else if (self->handle.kind == HANDLE_ROUTE) {
        const chf_object *route = ed_object_at(drag->toolbox->document, pointer, can_be_route);
        const EdPoint centre = ed_object_centre(self->object);
        const EdPoint way = way_to(self, pointer);
        if (route)
            ed_path_object(cr, view, route);
        else
            ed_path_line(cr, view, centre, (EdPoint){centre.x + way.x, centre.y + way.y});
        ed_stroke_outlined(cr, view, ed_ink(view, ED_INK_ACCENT), 2);
    }
}

/* The vertex that a double click on a side adds. A probe has two and no more. */
static Handle new_vertex(const chf_object *object, const EdPointer *pointer)
{
    if (!object || object->point_count == 0 || pointer->clicks != 2 ||
        ed_object_is_of(object, CHF_CLASS_PROBE))
        return (Handle){.kind = HANDLE_NONE};
    double distance;
    const size_t side = ed_object_nearest_side(object, ed_pointer_point(pointer), &distance);
    return (Handle){distance * pointer->zoom <= ED_GRAB_DISTANCE ? HANDLE_VERTEX : HANDLE_NONE,
                    .vertex = side + 1};
}

EdDrag *ed_handles_press(EdToolbox *toolbox, const EdPointer *pointer)
{
    static const struct {
        const char *label;
        EdDragKind kind;
    } pulls[] = {
        [HANDLE_SIZE] = {N_("Resize Object"),
                         {pull_motion, pull_end, NULL, pull_draw,
                          N_("Shift keeps the proportions · Alt snaps to pixels")}},
        [HANDLE_VERTEX] = {N_("Edit Vertex"),
                           {pull_motion, pull_end, NULL, NULL,
                            N_("Alt snaps to pixels · Delete removes the picked vertex")}},
        [HANDLE_TRAVEL] = {N_("Set Travel"),
                           {pull_motion, pull_end, NULL, NULL,
                            N_("Drag to the far end of its travel, or to its centre to stop it")}},
        [HANDLE_ROUTE] = {N_("Set Route"),
                          {pull_motion, pull_end, NULL, pull_draw,
                           N_("Release where it should walk to, or on a polyline to follow")}},
    };
    const chf_object *object = lone_object(toolbox);
    Handle handle = handle_under(object, pointer);
    const bool inserts = handle.kind == HANDLE_NONE;
    if (inserts)
        handle = new_vertex(object, pointer);
    if (handle.kind == HANDLE_NONE)
        return NULL;

    toolbox->vertex_object = handle.kind == HANDLE_VERTEX ? object : NULL;
    toolbox->vertex = handle.vertex;
    Pulling *self = g_new(Pulling, 1);
    *self = (Pulling){
        {&pulls[handle.kind].kind, toolbox}, object, handle, inserts, inserts,
        ed_pointer_point(pointer),
    };
    ed_document_begin(toolbox->document, _(pulls[handle.kind].label));
    return &self->drag;
}
