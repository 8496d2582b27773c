/* What the files behind fields.h share. */
#pragma once

#include "document/fields.h"

#include <chamfer/tmx/classes.h>

/* One thing of a subject. */
typedef struct {
    EdDocument *document;
    EdSubjectKind kind;
    const chf_layer *layer;
    const chf_object *object;
    const chf_tileset *tileset;
    uint32_t tile_id;
} EdTarget;

struct EdSubject {
    EdDocument *document;
    GArray *targets; /* of EdTarget, never empty; their nodes are held */
};

/* An attribute that the form shows. */
typedef struct {
    const char *name;
    const char *label;
    unsigned owners;
    chf_property_type type;
    const char *usual;       /* what its absence means */
    double minimum, maximum; /* of a number */
    const char *const *choices;
} EdAttribute;

/* subject.c */

const EdTarget *ed_subject_target(const EdSubject *subject, guint index);

/* False once an edit or an undo has taken it out. */
gboolean ed_target_is_in_map(const EdTarget *target);

/* fields.c */

/* What the target's class says of the property `name`, or NULL. */
const chf_class_property *ed_target_class_rule(const EdTarget *target, const char *name);
chf_property ed_target_find_property(const EdTarget *target, char *const *path);

/* The member of a class, or the item of a list. */
chf_property ed_property_within(chf_property holder, const char *name);

/* The field's property in this target. An attribute has none. */
chf_property ed_field_property(const EdTarget *target, const EdField *field);

/* Its value as a new string, given that property; NULL if the field is not one of the target's. */
char *ed_field_read(const EdTarget *target, const EdField *field, chf_property property);

/* A new sentence that says why the field cannot take `value`, or NULL if it can. */
char *ed_field_problem(const EdTarget *target, const EdField *field, const char *value);

/* attributes.c */

/* The node to read, which a tile may lack, and the one to edit, which is made if need be. */
const chf_node *ed_target_node(const EdTarget *target);
const chf_node *ed_target_edit_node(const EdTarget *target);

/* The target's attribute after `previous`, or with NULL its first. NULL after the last. */
const EdAttribute *ed_attribute_next(const EdTarget *target, const EdAttribute *previous);
const EdAttribute *ed_attribute_find(const EdTarget *target, const char *name);

char *ed_attribute_get(const EdTarget *target, const EdAttribute *attribute);

/* `value` is one that ed_value_check() accepts. */
void ed_attribute_set(const EdTarget *target, const EdAttribute *attribute, const char *value);

/* values.c */

/* What the user typed, as TMX spells it. Text that does not read as `type` comes back as it is. */
char *ed_value_tidy(chf_property_type type, const char *text);

/* NULL if `value` reads as `type`, within the limits if it is a number. Otherwise a new phrase that
 * says what would. */
char *ed_value_check(const chf_map *map, chf_property_type type, const char *value, double minimum,
                     double maximum);

/* A path as the user sees and types it, from the folder that the map is in now, and back. */
char *ed_path_shown(const chf_map *map, const char *absolute);
char *ed_path_typed(const chf_map *map, const char *text);
