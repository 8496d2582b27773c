/* What the commands do to objects. */
#include "tools/objects.h"

#include <chamfer/tmx/edit.h>
#include <chamfer/tmx/progress.h>
#include <glib/gi18n-lib.h>

static GPtrArray *selected(EdToolbox *toolbox)
{
    return ed_document_get_selected_objects(toolbox->document);
}

/* The condition of a loop that edits each of `objects`. */
static bool goes_on(const GPtrArray *objects, guint index)
{
    return index < objects->len &&
           chf_progress_report(N_("Changing objects"), index, objects->len, NULL);
}

static void select_array(EdToolbox *toolbox, const GPtrArray *objects)
{
    ed_document_select_objects(toolbox->document, (const chf_object *const *)objects->pdata,
                               objects->len);
}

bool ed_objects_need_selection(EdToolbox *toolbox)
{
    if (selected(toolbox)->len == 0)
        ed_toolbox_refuse(toolbox, _("Select some objects first"));
    return selected(toolbox)->len > 0;
}

bool ed_objects_can_change(EdToolbox *toolbox)
{
    for (guint i = 0; i < selected(toolbox)->len; i++) {
        const chf_object *object = selected(toolbox)->pdata[i];
        if (object->layer->shown.locked) {
            g_autofree char *why = g_strdup_printf(_("“%s” is locked"), object->layer->name);
            ed_toolbox_refuse(toolbox, why);
            return false;
        }
    }
    return ed_objects_need_selection(toolbox);
}

void ed_objects_select_layer(EdToolbox *toolbox, bool invert)
{
    const chf_layer *layer = ed_document_get_current_layer(toolbox->document);
    g_autoptr(GPtrArray) objects = g_ptr_array_new();
    for (const chf_object *object = layer->first_object; object; object = object->next)
        if (!invert || !ed_document_is_object_selected(toolbox->document, object))
            g_ptr_array_add(objects, (void *)object);
    select_array(toolbox, objects);
}

void ed_objects_move(EdDocument *document, const GPtrArray *objects, EdPoint shift)
{
    for (guint i = 0; goes_on(objects, i); i++)
        ed_object_move(ed_document_get_map(document), objects->pdata[i], shift);
}

void ed_objects_nudge(EdToolbox *toolbox, int right, int down)
{
    if (!ed_objects_can_change(toolbox))
        return;
    const EdPoint step = ed_snap_step(toolbox, 0);
    ed_document_begin_merging(toolbox->document, _("Move Objects"), selected(toolbox));
    ed_objects_move(toolbox->document, selected(toolbox),
                    (EdPoint){right * round(step.x), down * round(step.y)});
    ed_document_commit(toolbox->document);
}

/* ---- Properties ---- */

double ed_object_number(const chf_object *object, const char *name)
{
    double fallback = 0;
    chf_number_parse(chf_class_find_property(chf_class_of(object), name)->fallback, &fallback);
    return chf_properties_number(chf_object_properties(object), name, fallback);
}

void ed_object_set_number(chf_map *map, const chf_object *object, const char *name, double value)
{
    char text[CHF_NUMBER_SIZE];
    if (value != ed_object_number(object, name))
        chf_map_set_property(map, object->node, name,
                             value == round(value)
                                 ? chf_class_find_property(chf_class_of(object), name)->type
                                 : CHF_PROPERTY_FLOAT,
                             chf_number_format(value + 0.0, text));
}

const chf_object *ed_object_route(const chf_object *event)
{
    const double id = chf_properties_number(chf_object_properties(event), "route", 0);
    const chf_object *route =
        id >= 1 && id <= UINT32_MAX ? chf_map_find_object(event->layer->map, (uint32_t)id) : NULL;
    return route && route->shape == CHF_OBJECT_POLYLINE ? route : NULL;
}

void ed_object_set_route(chf_map *map, const chf_object *event, const chf_object *route)
{
    char id[CHF_NUMBER_SIZE];
    chf_map_set_property(map, event->node, "route", CHF_PROPERTY_OBJECT,
                         chf_number_format(route->id, id));
}

/* ---- Adding and deleting ---- */

const chf_object *ed_objects_add_path(chf_map *map, const chf_layer *layer, chf_object_shape shape,
                                      const EdPoint *points, size_t count)
{
    const chf_extent start = {points[0].x - layer->shown.offset_x,
                              points[0].y - layer->shown.offset_y, 0, 0};
    g_autofree chf_vertex *vertices = g_new(chf_vertex, count);
    for (size_t i = 0; i < count; i++)
        vertices[i] = (chf_vertex){points[i].x - points[0].x, points[i].y - points[0].y};
    const chf_object *path = chf_map_add_object(map, layer, shape, start);
    chf_map_set_points(map, path, vertices, count);
    return path;
}

bool ed_objects_delete_vertex(EdToolbox *toolbox)
{
    if (selected(toolbox)->len != 1 || selected(toolbox)->pdata[0] != toolbox->vertex_object)
        return false;
    const chf_object *object = g_steal_pointer(&toolbox->vertex_object);
    const size_t fewest = object->shape == CHF_OBJECT_POLYGON ? 3 : 2;
    if (toolbox->vertex >= object->point_count || object->point_count <= fewest ||
        !ed_object_is_editable(object))
        return false;
    g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(chf_vertex));
    g_array_append_vals(points, object->points, (guint)object->point_count);
    g_array_remove_index(points, (guint)toolbox->vertex);
    ed_document_begin(toolbox->document, _("Delete Vertex"));
    chf_map_set_points(ed_document_get_map(toolbox->document), object,
                       &g_array_index(points, chf_vertex, 0), points->len);
    ed_document_commit(toolbox->document);
    return true;
}

/* An event whose route is deleted stands still, and is not left pointing at nothing. */
static void drop_selected_routes(EdDocument *document)
{
    chf_map *map = ed_document_get_map(document);
    for (size_t i = 0; i < map->layer_count; i++) {
        for (const chf_object *object = map->layers[i]->first_object; object;
             object = object->next) {
            if (ed_document_is_object_selected(document, object) ||
                !ed_object_is_of(object, CHF_CLASS_EVENT))
                continue;
            const chf_object *route = ed_object_route(object);
            if (route && ed_document_is_object_selected(document, route))
                chf_map_remove_property(map, object->node, "route");
        }
    }
}

void ed_objects_delete(EdToolbox *toolbox, const char *label)
{
    if (!ed_objects_can_change(toolbox))
        return;
    ed_document_begin(toolbox->document, label);
    drop_selected_routes(toolbox->document);
    for (guint i = 0; goes_on(selected(toolbox), i); i++)
        chf_map_remove_object(ed_document_get_map(toolbox->document), selected(toolbox)->pdata[i]);
    ed_document_commit(toolbox->document);
}

/* Copies objects to an object layer, `shift` map px from where they are, and selects the copies. */
static void add_copies(EdToolbox *toolbox, const GPtrArray *objects, EdPoint shift,
                       const char *label)
{
    chf_map *map = ed_document_get_map(toolbox->document);
    g_autoptr(GPtrArray) originals = g_ptr_array_new();
    g_ptr_array_extend(originals, (GPtrArray *)objects, NULL, NULL);
    ed_document_begin(toolbox->document, label);
    const chf_layer *layer = ed_toolbox_need_object_layer(toolbox);
    g_autoptr(GPtrArray) copies = chf_map_copy_objects(
        map, layer, (const chf_object *const *)originals->pdata, originals->len);
    for (guint i = 0; goes_on(copies, i); i++) {
        const chf_layer_look *from = &((const chf_object *)originals->pdata[i])->layer->shown;
        ed_object_move(map, copies->pdata[i],
                       (EdPoint){shift.x + from->offset_x - layer->shown.offset_x,
                                 shift.y + from->offset_y - layer->shown.offset_y});
    }
    select_array(toolbox, copies);
    ed_document_commit(toolbox->document);
}

static EdPoint one_cell_on(EdToolbox *toolbox)
{
    const chf_map *map = ed_document_get_map(toolbox->document);
    return (EdPoint){map->cell_width, map->cell_height};
}

void ed_objects_duplicate(EdToolbox *toolbox)
{
    if (ed_objects_can_change(toolbox))
        add_copies(toolbox, selected(toolbox), one_cell_on(toolbox), _("Duplicate"));
}

void ed_objects_paste(EdToolbox *toolbox, const GPtrArray *objects, bool in_place)
{
    EdPoint shift = in_place ? (EdPoint){0, 0} : one_cell_on(toolbox);
    if (!in_place && toolbox->hovering) {
        const EdBox bounds = ed_objects_bounds(objects);
        shift = ed_snap_point(toolbox,
                              (EdPoint){toolbox->pointer.x - bounds.x - bounds.width / 2,
                                        toolbox->pointer.y - bounds.y - bounds.height / 2},
                              0);
    }
    add_copies(toolbox, objects, shift, _("Paste"));
}

/* ---- Flipping and rotating ---- */

static EdPoint flip_vector(EdPoint vector, EdFlips flips)
{
    if (flips & CHF_GID_FLIP_DIAGONAL)
        vector = (EdPoint){vector.y, vector.x};
    /* Subtracting from 0 gives no -0. */
    return (EdPoint){flips & CHF_GID_FLIP_X ? 0 - vector.x : vector.x,
                     flips & CHF_GID_FLIP_Y ? 0 - vector.y : vector.y};
}

/* A block's travel and a ramp's rise turn with it. */
static void turn_block(chf_map *map, const chf_object *block, EdFlips flips)
{
    const EdPoint way = flip_vector(
        (EdPoint){ed_object_number(block, "move_x"), ed_object_number(block, "move_y")}, flips);
    ed_object_set_number(map, block, "move_x", way.x);
    ed_object_set_number(map, block, "move_y", way.y);

    const chf_properties properties = chf_object_properties(block);
    const double start = ed_object_number(block, "z_height");
    const double end = chf_properties_number(properties, "z_height_end", start);
    if (end == start)
        return;
    const bool along_y =
        g_ascii_strcasecmp(chf_properties_string(properties, "axis", "x"), "y") == 0;
    const EdPoint rise = flip_vector((EdPoint){!along_y, along_y}, flips);
    if (flips & CHF_GID_FLIP_DIAGONAL)
        chf_map_set_property(map, block->node, "axis", CHF_PROPERTY_STRING, along_y ? "x" : "y");
    if (rise.x + rise.y < 0) {
        char text[CHF_NUMBER_SIZE];
        ed_object_set_number(map, block, "z_height", end);
        chf_map_set_property(map, block->node, "z_height_end", CHF_PROPERTY_FLOAT,
                             chf_number_format(start, text));
    }
}

/* Turns an object where it stands. Where it can, it does without a rotation, which many games and
 * every hitbox ignore. */
static void turn_shape(chf_map *map, const chf_object *object, EdFlips flips)
{
    const bool quarter = flips & CHF_GID_FLIP_DIAGONAL;
    const bool has_a_top = object->shape == CHF_OBJECT_TILE || object->shape == CHF_OBJECT_TEXT;
    if (quarter && (has_a_top || object->rotation != 0)) {
        const double degrees = object->rotation + (flips & CHF_GID_FLIP_X ? 90 : -90);
        chf_map_set_number(map, object->node, "rotation", remainder(degrees, 360) + 0.0, 0);
        return;
    }
    if (object->rotation != 0)
        chf_map_set_number(map, object->node, "rotation", -object->rotation, 0);
    if (object->gid != 0) {
        chf_map_set_object_gid(map, object, object->gid ^ flips);
    } else if (object->point_count > 0) {
        g_autofree chf_vertex *points = g_new(chf_vertex, object->point_count);
        for (size_t i = 0; i < object->point_count; i++) {
            const EdPoint point =
                flip_vector((EdPoint){object->points[i].x, object->points[i].y}, flips);
            points[i] = (chf_vertex){point.x, point.y};
        }
        chf_map_set_points(map, object, points, object->point_count);
    } else if (quarter) {
        chf_map_place_object(map, object,
                             (chf_extent){object->x, object->y, object->height, object->width});
    }
}

void ed_objects_turn(EdToolbox *toolbox, EdTurn turn)
{
    if (!ed_objects_can_change(toolbox))
        return;
    chf_map *map = ed_document_get_map(toolbox->document);
    const EdFlips flips = ed_flips_of_turn(turn);
    const EdBox bounds = ed_objects_bounds(selected(toolbox));
    const EdPoint middle = {bounds.x + bounds.width / 2, bounds.y + bounds.height / 2};
    ed_document_begin(toolbox->document,
                      flips & CHF_GID_FLIP_DIAGONAL ? _("Rotate Objects") : _("Flip Objects"));
    for (guint i = 0; goes_on(selected(toolbox), i); i++) {
        const chf_object *object = selected(toolbox)->pdata[i];
        const EdPoint before = ed_object_centre(object);
        const EdPoint arm = flip_vector((EdPoint){before.x - middle.x, before.y - middle.y}, flips);
        turn_shape(map, object, flips);
        if (ed_object_is_of(object, CHF_CLASS_BLOCK))
            turn_block(map, object, flips);
        const EdPoint after = ed_object_centre(object);
        ed_object_move(map, object,
                       (EdPoint){middle.x + arm.x - after.x, middle.y + arm.y - after.y});
    }
    ed_document_commit(toolbox->document);
}
