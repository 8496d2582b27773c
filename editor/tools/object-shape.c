#include "tools/objects.h"

#include <chamfer/tmx/edit.h>
#include <float.h>
#include <math.h>

enum {
    ELLIPSE_SIDES = 32,
    POINT_RADIUS = 7, /* widget px */
};

static EdPoint rotate(EdPoint point, double degrees)
{
    if (degrees == 0)
        return point;
    double cosine = cos(degrees * G_PI / 180);
    double sine = sin(degrees * G_PI / 180);
    /* A quarter turn must leave whole numbers whole. */
    if (fmod(degrees, 90) == 0) {
        cosine = round(cosine);
        sine = round(sine);
    }
    return (EdPoint){point.x * cosine - point.y * sine, point.x * sine + point.y * cosine};
}

static EdPoint pivot_of(const chf_object *object)
{
    return (EdPoint){object->x + object->layer->shown.offset_x,
                     object->y + object->layer->shown.offset_y};
}

EdPoint ed_object_to_map(const chf_object *object, EdPoint own)
{
    const EdPoint pivot = pivot_of(object);
    const EdPoint arm = rotate((EdPoint){own.x - object->x, own.y - object->y}, object->rotation);
    return (EdPoint){pivot.x + arm.x, pivot.y + arm.y};
}

EdPoint ed_object_from_map(const chf_object *object, EdPoint point)
{
    const EdPoint pivot = pivot_of(object);
    const EdPoint arm = rotate((EdPoint){point.x - pivot.x, point.y - pivot.y}, -object->rotation);
    return (EdPoint){object->x + arm.x, object->y + arm.y};
}

EdPoint ed_object_vertex(const chf_object *object, size_t index)
{
    const chf_vertex point = object->points[index];
    return ed_object_to_map(object, (EdPoint){object->x + point.x, object->y + point.y});
}

EdPoint ed_object_centre(const chf_object *object)
{
    const chf_extent box = chf_object_box(object);
    return ed_object_to_map(object, (EdPoint){box.x + box.width / 2, box.y + box.height / 2});
}

static size_t corner_count(const chf_object *object)
{
    if (object->point_count > 0)
        return object->point_count;
    return object->shape == CHF_OBJECT_ELLIPSE ? ELLIPSE_SIDES : 4;
}

/* A corner of its outline, in map px. */
static EdPoint corner_of(const chf_object *object, size_t index)
{
    if (object->point_count > 0)
        return ed_object_vertex(object, index);
    const chf_extent box = chf_object_box(object);
    EdPoint unit = {index == 1 || index == 2, index >= 2};
    if (object->shape == CHF_OBJECT_ELLIPSE) {
        const EdPoint arm = rotate((EdPoint){0.5, 0}, 360.0 * (double)index / ELLIPSE_SIDES);
        unit = (EdPoint){0.5 + arm.x, 0.5 + arm.y};
    }
    return ed_object_to_map(object,
                            (EdPoint){box.x + unit.x * box.width, box.y + unit.y * box.height});
}

static size_t side_count(const chf_object *object)
{
    return corner_count(object) - (object->shape == CHF_OBJECT_POLYLINE && object->point_count > 1);
}

static EdBox box_union(EdBox a, EdBox b)
{
    const double left = MIN(a.x, b.x);
    const double top = MIN(a.y, b.y);
    return (EdBox){left, top, MAX(a.x + a.width, b.x + b.width) - left,
                   MAX(a.y + a.height, b.y + b.height) - top};
}

EdBox ed_box_between(EdPoint a, EdPoint b)
{
    return box_union((EdBox){a.x, a.y, 0, 0}, (EdBox){b.x, b.y, 0, 0});
}

EdBox ed_object_bounds(const chf_object *object)
{
    if (object->rotation == 0) {
        const chf_extent box = chf_object_box(object);
        return (EdBox){box.x + object->layer->shown.offset_x, box.y + object->layer->shown.offset_y,
                       box.width, box.height};
    }
    EdBox bounds = {0};
    for (size_t i = 0; i < corner_count(object); i++) {
        const EdPoint corner = corner_of(object, i);
        const EdBox dot = {corner.x, corner.y, 0, 0};
        bounds = i == 0 ? dot : box_union(bounds, dot);
    }
    return bounds;
}

EdBox ed_objects_bounds(const GPtrArray *objects)
{
    EdBox bounds = ed_object_bounds(objects->pdata[0]);
    for (guint i = 1; i < objects->len; i++)
        bounds = box_union(bounds, ed_object_bounds(objects->pdata[i]));
    return bounds;
}

bool ed_object_is_of(const chf_object *object, chf_class_id id)
{
    const chf_class *object_class = chf_class_of(object);
    return object_class && object_class->id == id;
}

bool ed_object_is_editable(const chf_object *object)
{
    return object->visible && object->layer && object->layer->shown.visible &&
           !object->layer->shown.locked;
}

size_t ed_object_nearest_side(const chf_object *object, EdPoint point, double *distance)
{
    size_t nearest = 0;
    *distance = INFINITY;
    for (size_t i = 0; i < side_count(object); i++) {
        const EdPoint from = corner_of(object, i);
        const EdPoint to = corner_of(object, (i + 1) % corner_count(object));
        const EdPoint side = {to.x - from.x, to.y - from.y};
        const EdPoint arm = {point.x - from.x, point.y - from.y};
        const double square = side.x * side.x + side.y * side.y;
        const double along = square > 0 ? (arm.x * side.x + arm.y * side.y) / square : 0;
        const double part = CLAMP(along, 0, 1);
        const double away = hypot(arm.x - part * side.x, arm.y - part * side.y);
        if (away < *distance) {
            *distance = away;
            nearest = i;
        }
    }
    return nearest;
}

static bool encloses(const chf_object *object, EdPoint point)
{
    bool inside = false;
    for (size_t i = 0; object->shape != CHF_OBJECT_POLYLINE && i < side_count(object); i++) {
        const EdPoint a = corner_of(object, i);
        const EdPoint b = corner_of(object, (i + 1) % corner_count(object));
        if ((a.y > point.y) != (b.y > point.y) &&
            point.x < a.x + (point.y - a.y) * (b.x - a.x) / (b.y - a.y))
            inside = !inside;
    }
    return inside;
}

/* Among the objects under the pointer the lowest rank wins. Infinite for one that is not there. */
static double rank_at(EdDocument *document, const chf_object *object, EdPoint point, double near)
{
    const EdBox bounds = ed_object_bounds(object);
    if (!ed_boxes_meet(ed_box_grow(bounds, near), (EdBox){point.x, point.y, 0, 0}))
        return INFINITY;
    double distance;
    ed_object_nearest_side(object, point, &distance);
    const bool inside = encloses(object, point);
    if (!inside && distance > near)
        return INFINITY;

    /* A line is as large as the band in which it can be hit. One that is only near comes last. */
    const bool is_line = object->shape == CHF_OBJECT_POLYLINE;
    const double size =
        is_line ? 2 * near * (bounds.width + bounds.height) : bounds.width * bounds.height;
    const double rank = size / (size + 1) + (!inside && !is_line && size > 0);
    const bool is_one_of_many = ed_document_get_selected_objects(document)->len > 1 &&
                                ed_document_is_object_selected(document, object);
    return is_one_of_many ? rank - 2 : rank;
}

const chf_object *ed_object_at(EdDocument *document, const EdPointer *pointer,
                               bool (*accepts)(const chf_object *object))
{
    const chf_map *map = ed_document_get_map(document);
    const EdPoint point = {pointer->x, pointer->y};
    const chf_object *best = NULL;
    double best_rank = DBL_MAX;
    for (size_t i = 0; i < map->layer_count; i++) {
        for (const chf_object *object = map->layers[i]->first_object; object;
             object = object->next) {
            const double rank = rank_at(document, object, point, ED_GRAB_DISTANCE / pointer->zoom);
            if (rank <= best_rank && ed_object_is_editable(object) &&
                (!accepts || accepts(object))) {
                best = object;
                best_rank = rank;
            }
        }
    }
    return best;
}

void ed_path_object(cairo_t *cr, const EdView *view, const chf_object *object)
{
    const EdBox bounds = ed_object_bounds(object);
    if (bounds.width == 0 && bounds.height == 0) {
        const EdPoint at = ed_view_to_widget(view, bounds.x, bounds.y);
        cairo_new_sub_path(cr);
        cairo_arc(cr, at.x, at.y, POINT_RADIUS, 0, 2 * G_PI);
    } else if (object->rotation == 0 && object->point_count == 0 && corner_count(object) == 4) {
        ed_path_box(cr, view, bounds);
    } else {
        for (size_t i = 0; i < side_count(object); i++)
            ed_path_line(cr, view, corner_of(object, i),
                         corner_of(object, (i + 1) % corner_count(object)));
    }
}

void ed_object_move(chf_map *map, const chf_object *object, EdPoint shift)
{
    chf_map_place_object(
        map, object,
        (chf_extent){object->x + shift.x, object->y + shift.y, object->width, object->height});
}

EdPoint ed_snap_step(EdToolbox *toolbox, EdModifiers modifiers)
{
    if (toolbox->snap == ED_SNAP_PIXEL || (modifiers & ED_ALT))
        return (EdPoint){1, 1};
    const chf_map *map = ed_document_get_map(toolbox->document);
    const double parts = 1 << (toolbox->snap - ED_SNAP_CELL);
    return (EdPoint){fmax(map->cell_width / parts, 1), fmax(map->cell_height / parts, 1)};
}

EdPoint ed_snap_point(EdToolbox *toolbox, EdPoint point, EdModifiers modifiers)
{
    const EdPoint step = ed_snap_step(toolbox, modifiers);
    /* Adding 0 turns -0 into 0. */
    return (EdPoint){round(round(point.x / step.x) * step.x) + 0.0,
                     round(round(point.y / step.y) * step.y) + 0.0};
}

EdPoint ed_snap_hitbox(EdToolbox *toolbox, EdBox box, EdModifiers modifiers)
{
    const EdPoint step = ed_snap_step(toolbox, modifiers);
    const EdPoint inset = {floor((ceil(box.width / step.x) * step.x - box.width) / 2),
                           floor((ceil(box.height / step.y) * step.y - box.height) / 2)};
    const EdPoint corner =
        ed_snap_point(toolbox, (EdPoint){box.x - inset.x, box.y - inset.y}, modifiers);
    return (EdPoint){corner.x + inset.x, corner.y + inset.y};
}
