/* What the object tools and commands share. */
#pragma once

#include "draw/ink.h"
#include "tools/tool.h"

#include <chamfer/tmx/classes.h>

/* object-shape.c: where objects lie. An object's own space is that of its x, y, box and points; its
 * rotation and its layer's offset lead from there to map px. */

EdPoint ed_object_to_map(const chf_object *object, EdPoint own);
EdPoint ed_object_from_map(const chf_object *object, EdPoint point);

/* The box with these two points in opposite corners. */
EdBox ed_box_between(EdPoint a, EdPoint b);

/* In map px. */
EdPoint ed_object_vertex(const chf_object *object, size_t index);
EdPoint ed_object_centre(const chf_object *object);
EdBox ed_object_bounds(const chf_object *object);
EdBox ed_objects_bounds(const GPtrArray *objects);

bool ed_object_is_of(const chf_object *object, chf_class_id id);

/* Whether it can be seen and is not locked. */
bool ed_object_is_editable(const chf_object *object);

/* The index of the vertex that begins the side nearest to a point, and how far away that is. */
size_t ed_object_nearest_side(const chf_object *object, EdPoint point, double *distance);

/* The editable object under the pointer that `accepts` (or NULL) takes. Of several it is one of a
 * selected group, else the smallest, so that nothing is out of reach under a zone. */
const chf_object *ed_object_at(EdDocument *document, const EdPointer *pointer,
                               bool (*accepts)(const chf_object *object));

/* Adds its outline to the path. */
void ed_path_object(cairo_t *cr, const EdView *view, const chf_object *object);

void ed_object_move(chf_map *map, const chf_object *object, EdPoint shift);

/* The px between the lines that objects snap to. Alt frees them to the pixel. */
EdPoint ed_snap_step(EdToolbox *toolbox, EdModifiers modifiers);
EdPoint ed_snap_point(EdToolbox *toolbox, EdPoint point, EdModifiers modifiers);

/* Snaps the top-left corner of a hitbox so that one smaller than its cells is centred in them. */
EdPoint ed_snap_hitbox(EdToolbox *toolbox, EdBox box, EdModifiers modifiers);

/* handles.c: the handles of an object that is selected alone */

/* The drag of the handle under the pointer, or NULL if there is none. */
EdDrag *ed_handles_press(EdToolbox *toolbox, const EdPointer *pointer);
const char *ed_handles_cursor(EdToolbox *toolbox);
void ed_handles_draw(EdToolbox *toolbox, cairo_t *cr, const EdView *view);

/* object-tool.c */

void ed_objects_draw_selection(EdToolbox *toolbox, cairo_t *cr, const EdView *view);

/* place-tool.c */

/* Does what a click at the pointer would, were no handle there. */
void ed_place_click(EdToolbox *toolbox);

/* object-commands.c */

/* Whether objects are selected. If not, it refuses. */
bool ed_objects_need_selection(EdToolbox *toolbox);

/* The same, and whether none of them is locked. */
bool ed_objects_can_change(EdToolbox *toolbox);

/* Selects all of the current layer's objects, or those that are not selected now. */
void ed_objects_select_layer(EdToolbox *toolbox, bool invert);

/* Returns whether a vertex was picked. */
bool ed_objects_delete_vertex(EdToolbox *toolbox);
void ed_objects_delete(EdToolbox *toolbox, const char *label);
void ed_objects_nudge(EdToolbox *toolbox, int right, int down);
void ed_objects_turn(EdToolbox *toolbox, EdTurn turn);
void ed_objects_duplicate(EdToolbox *toolbox);
void ed_objects_paste(EdToolbox *toolbox, const GPtrArray *objects, bool in_place);

/* These are edits for an open step. */

void ed_objects_move(EdDocument *document, const GPtrArray *objects, EdPoint shift);

/* Adds a polyline or polygon through points given in map px. */
const chf_object *ed_objects_add_path(chf_map *map, const chf_layer *layer, chf_object_shape shape,
                                      const EdPoint *points, size_t count);
void ed_object_set_route(chf_map *map, const chf_object *event, const chf_object *route);

/* A number among an object's properties, with its class's default. Setting what it has already
 * writes nothing. */
double ed_object_number(const chf_object *object, const char *name);
void ed_object_set_number(chf_map *map, const chf_object *object, const char *name, double value);

/* The polyline that an event follows, or NULL. */
const chf_object *ed_object_route(const chf_object *event);
