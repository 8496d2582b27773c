#include "document/fields-private.h"

#include <chamfer/tmx/classes.h>
#include <chamfer/tmx/edit.h>
#include <glib/gi18n-lib.h>
#include <math.h>

/* Subjects */

struct EdSubject {
    EdDocument *document;
    GArray *targets; /* of EdTarget, never empty; their nodes are held */
};

static const chf_node *held_node(const EdTarget *target)
{
    return target->kind == ED_SUBJECT_TILE ? target->tileset->node : ed_target_node(target);
}

static const EdTarget *target_at(const EdSubject *subject, guint index)
{
    return &g_array_index(subject->targets, EdTarget, index);
}

EdSubject *ed_subject_new(EdDocument *document, EdSubjectKind kind, chf_tile_ref tile)
{
    g_autoptr(GArray) targets = g_array_new(FALSE, FALSE, sizeof(EdTarget));
    EdTarget target = {.document = document, .kind = kind};
    if (kind == ED_SUBJECT_OBJECTS) {
        const GPtrArray *objects = ed_document_get_selected_objects(document);
        for (guint i = 0; i < objects->len; i++) {
            target.object = objects->pdata[i];
            g_array_append_val(targets, target);
        }
    } else if (kind == ED_SUBJECT_LAYER) {
        target.layer = ed_document_get_current_layer(document);
    } else if (kind == ED_SUBJECT_TILE && tile.tileset != NULL &&
               tile.tileset->state == CHF_TILESET_USABLE) {
        target.tileset = tile.tileset;
        target.tile_id = tile.id;
    }
    if (kind == ED_SUBJECT_MAP || target.layer != NULL || target.tileset != NULL)
        g_array_append_val(targets, target);
    if (targets->len == 0)
        return NULL;

    EdSubject *subject = g_new(EdSubject, 1);
    *subject = (EdSubject){g_object_ref(document), g_steal_pointer(&targets)};
    for (guint i = 0; kind != ED_SUBJECT_MAP && i < subject->targets->len; i++)
        chf_node_ref(held_node(target_at(subject, i)));
    return subject;
}

void ed_subject_free(EdSubject *subject)
{
    for (guint i = 0; i < subject->targets->len; i++) {
        if (target_at(subject, i)->kind != ED_SUBJECT_MAP)
            chf_node_unref(held_node(target_at(subject, i)));
    }
    g_array_unref(subject->targets);
    g_object_unref(subject->document);
    g_free(subject);
}

gboolean ed_subject_equal(const EdSubject *a, const EdSubject *b)
{
    gboolean equal = a->document == b->document && a->targets->len == b->targets->len;
    for (guint i = 0; equal && i < a->targets->len; i++)
        equal = held_node(target_at(a, i)) == held_node(target_at(b, i)) &&
                target_at(a, i)->tile_id == target_at(b, i)->tile_id;
    return equal;
}

static gboolean is_in_map(const EdTarget *target)
{
    const chf_map *map = ed_document_get_map(target->document);
    if (target->tileset != NULL)
        return chf_node_parent(target->tileset->node) == map->node &&
               target->tileset->state == CHF_TILESET_USABLE;
    const chf_layer *layer = target->object != NULL ? target->object->layer : target->layer;
    return target->kind == ED_SUBJECT_MAP || (layer != NULL && layer->map == map);
}

static char *describe_tile(const EdTarget *target)
{
    if (target->tileset->path == NULL)
        return g_strdup_printf(_("Tile %u of “%s”"), target->tile_id, target->tileset->name);
    g_autofree char *file = g_filename_display_basename(target->tileset->path);
    return g_strdup_printf(_("Tile %u of %s. Other maps may share that file, so an edit here "
                             "embeds a copy of the tileset in this map."),
                           target->tile_id, file);
}

char *ed_subject_describe(const EdSubject *subject)
{
    const EdTarget *first = target_at(subject, 0);
    const chf_map *map = ed_document_get_map(subject->document);
    const guint count = subject->targets->len;
    if (first->kind == ED_SUBJECT_TILE)
        return describe_tile(first);
    if (first->kind == ED_SUBJECT_LAYER)
        return g_strdup_printf(_("Layer “%s”"), first->layer->name);
    if (count > 1)
        return g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%u object", "%u objects", count),
                               count);
    if (first->kind == ED_SUBJECT_OBJECTS)
        return g_strdup_printf(_("Object %u in “%s”"), first->object->id,
                               first->object->layer->name);
    if (map->infinite)
        return g_strdup_printf(_("Infinite, with cells of %d × %d px"), map->cell_width,
                               map->cell_height);
    return g_strdup_printf(_("%d × %d cells of %d × %d px"), map->bounds.columns, map->bounds.rows,
                           map->cell_width, map->cell_height);
}

/* Reading */

static const chf_class *class_of(const EdTarget *target)
{
    return target->object != NULL ? chf_class_of(target->object) : NULL;
}

static const chf_class_property *class_rule(const EdTarget *target, const char *name)
{
    const chf_class *class = class_of(target);
    return class != NULL ? chf_class_find_property(class, name) : NULL;
}

static chf_properties properties_of(const EdTarget *target)
{
    return target->object != NULL ? chf_object_properties(target->object)
                                  : chf_properties_of(ed_target_node(target));
}

/* The member of a class, or the item of a list. */
static chf_property find_within(chf_property holder, const char *name)
{
    chf_property found = holder.type == CHF_PROPERTY_LIST
                             ? chf_property_item(holder, g_ascii_strtoull(name, NULL, 10) - 1)
                             : chf_properties_find(chf_properties_of(holder.node), name);
    found.inherited = holder.inherited;
    return found;
}

static chf_property find_property(const EdTarget *target, char *const *path)
{
    chf_property property = chf_properties_find(properties_of(target), path[0]);
    while (*++path != NULL)
        property = find_within(property, *path);
    return property;
}

/* NULL if the field is not one of the target's. */
static char *read_value(const EdTarget *target, const EdField *field)
{
    if (field->kind == ED_FIELD_ATTRIBUTE) {
        const EdAttribute *attribute = ed_attribute_find(target, field->path[0]);
        return attribute != NULL ? ed_attribute_get(target, attribute) : NULL;
    }
    const chf_property property = find_property(target, field->path);
    if (property.node == NULL) {
        const chf_class_property *rule = class_rule(target, field->path[0]);
        return field->kind == ED_FIELD_CLASS && rule != NULL ? g_strdup(rule->fallback) : NULL;
    }
    if (property.type == CHF_PROPERTY_LIST) {
        g_autoptr(GArray) items = chf_property_items(property);
        return g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%u item", "%u items", items->len),
                               items->len);
    }
    if (property.type == CHF_PROPERTY_FILE) {
        const chf_map *map = ed_document_get_map(target->document);
        g_autofree char *path = chf_map_resolve_path(map, property.node, property.value);
        return ed_path_shown(map, path);
    }
    return g_strdup(property.type == CHF_PROPERTY_CLASS ? property.custom_type : property.value);
}

static gboolean is_choice(const EdField *field, const char *value)
{
    return g_strv_contains((const char *const *)field->choices, value);
}

/* A new phrase that says what the field takes, or NULL if it takes `value`. */
static char *find_wanted(const EdTarget *target, const EdField *field, const char *value)
{
    const chf_map *map = ed_document_get_map(target->document);
    if (field->kind == ED_FIELD_CUSTOM || field->kind == ED_FIELD_ITEM)
        return ed_value_check(map, field->type, value, -INFINITY, INFINITY);
    if (field->kind == ED_FIELD_CLASS) {
        if (field->type == CHF_PROPERTY_OBJECT)
            return is_choice(field, value) ? NULL : g_strdup(_("a polyline of this map"));
        char *wanted = chf_class_property_check(class_rule(target, field->path[0]), value);
        return wanted != NULL ? wanted : ed_value_check(map, CHF_PROPERTY_STRING, value, 0, 0);
    }
    if (field->choices != NULL && !is_choice(field, value))
        return g_strdup(_("one of the list"));
    const EdAttribute *attribute = ed_attribute_find(target, field->path[0]);
    return ed_value_check(map, field->type, value, attribute->minimum, attribute->maximum);
}

static char *find_problem(const EdTarget *target, const EdField *field, const char *value)
{
    g_autofree char *wanted = find_wanted(target, field, value);
    if (wanted == NULL)
        return NULL;
    return g_strdup_printf(_("%s must be %s, not “%s”"), field->label, wanted, value);
}

static void field_free(void *data)
{
    EdField *field = data;
    g_strfreev(field->path);
    g_free(field->label);
    g_free(field->hint);
    g_strfreev(field->choices);
    g_strfreev(field->choice_labels);
    g_free(field->value);
    g_free(field->problem);
    g_free(field);
}

static EdField *add_field(GPtrArray *fields, EdFieldKind kind, char *const *parents,
                          const char *name, chf_property_type type, const char *const *choices)
{
    g_autoptr(GStrvBuilder) path = g_strv_builder_new();
    if (parents != NULL)
        g_strv_builder_addv(path, (const char **)parents);
    g_strv_builder_add(path, name);
    EdField *field = g_new0(EdField, 1);
    field->kind = kind;
    field->path = g_strv_builder_end(path);
    field->label = g_strdup(name);
    field->type = type;
    field->choices = g_strdupv((char **)choices);
    field->choice_labels = g_strdupv((char **)choices);
    g_ptr_array_add(fields, field);
    return field;
}

static void offer_routes(const chf_map *map, EdField *field)
{
    g_autoptr(GStrvBuilder) ids = g_strv_builder_new();
    g_autoptr(GStrvBuilder) labels = g_strv_builder_new();
    g_strv_builder_add(ids, "0");
    g_strv_builder_add(labels, _("None"));
    for (size_t i = 0; i < map->layer_count; i++) {
        for (const chf_object *line = map->layers[i]->first_object; line != NULL;
             line = line->next) {
            if (line->shape != CHF_OBJECT_POLYLINE || line->id == 0)
                continue;
            g_autofree char *id = g_strdup_printf("%u", line->id);
            g_autofree char *label =
                g_strdup_printf("%s %s", *line->name != '\0' ? line->name : _("Polyline"), id);
            g_strv_builder_add(ids, id);
            g_strv_builder_add(labels, label);
        }
    }
    field->choices = g_strv_builder_end(ids);
    field->choice_labels = g_strv_builder_end(labels);
}

static void add_class_fields(GPtrArray *fields, const EdTarget *target)
{
    const chf_class *class = class_of(target);
    for (size_t i = 0; class != NULL && i < class->property_count; i++) {
        const chf_class_property *rule = &class->properties[i];
        EdField *field =
            add_field(fields, ED_FIELD_CLASS, NULL, rule->name, rule->type, rule->choices);
        field->hint = *rule->unit != '\0'
                          ? g_strdup_printf("%s (%s)", _(rule->description), _(rule->unit))
                          : g_strdup(_(rule->description));
        if (rule->type == CHF_PROPERTY_OBJECT)
            offer_routes(ed_document_get_map(target->document), field);
    }
}

/* Adds `property`, and all that it holds. */
static void add_custom_field(GPtrArray *fields, EdFieldKind kind, char *const *parents,
                             const char *name, chf_property property)
{
    const gboolean is_list = property.type == CHF_PROPERTY_LIST;
    const gboolean holds = is_list || property.type == CHF_PROPERTY_CLASS;
    EdField *field = add_field(fields, kind, parents, name, property.type, NULL);
    field->hint =
        g_strdup_printf("%s: %s", name,
                        *property.custom_type != '\0' ? property.custom_type
                                                      : chf_property_type_name(property.type));
    field->read_only = holds || (parents != NULL && property.inherited);
    if (!holds)
        return;
    g_autoptr(GArray) held = is_list ? chf_property_items(property)
                                     : chf_properties_list(chf_properties_of(property.node));
    for (guint i = 0; i < held->len; i++) {
        chf_property part = g_array_index(held, chf_property, i);
        g_autofree char *place = g_strdup_printf("%u", i + 1);
        part.inherited = property.inherited;
        add_custom_field(fields, is_list ? ED_FIELD_ITEM : ED_FIELD_CUSTOM, field->path,
                         is_list ? place : part.name, part);
    }
}

static void add_custom_fields(GPtrArray *fields, const EdTarget *target)
{
    g_autoptr(GArray) list = chf_properties_list(properties_of(target));
    for (guint i = 0; i < list->len; i++) {
        const chf_property property = g_array_index(list, chf_property, i);
        if (class_rule(target, property.name) == NULL)
            add_custom_field(fields, ED_FIELD_CUSTOM, NULL, property.name, property);
    }
}

static void fill_field(const EdSubject *subject, EdField *field)
{
    const EdTarget *first = target_at(subject, 0);
    field->value = read_value(first, field);
    if (field->value == NULL)
        field->value = g_strdup("");
    const chf_property property =
        field->kind != ED_FIELD_ATTRIBUTE ? find_property(first, field->path) : (chf_property){0};
    field->own = property.node != NULL && !property.inherited;
    if (!field->read_only && (field->kind == ED_FIELD_ATTRIBUTE || property.node != NULL))
        field->problem = find_problem(first, field, field->value);
    for (guint i = 1; i < subject->targets->len && !field->mixed; i++) {
        g_autofree char *value = read_value(target_at(subject, i), field);
        field->mixed = g_strcmp0(value, field->value) != 0;
    }
}

GPtrArray *ed_subject_list_fields(const EdSubject *subject)
{
    const EdTarget *first = target_at(subject, 0);
    GPtrArray *fields = g_ptr_array_new_with_free_func(field_free);
    for (const EdAttribute *attribute = ed_attribute_next(first, NULL); attribute != NULL;
         attribute = ed_attribute_next(first, attribute)) {
        EdField *field = add_field(fields, ED_FIELD_ATTRIBUTE, NULL, attribute->name,
                                   attribute->type, attribute->choices);
        g_free(field->label);
        field->label = g_strdup(_(attribute->label));
        /* What a class reads matters more than the numbers that dragging sets. */
        if (g_str_equal(attribute->name, "class"))
            add_class_fields(fields, first);
    }
    add_custom_fields(fields, first);
    for (guint i = 0; i < fields->len; i++)
        fill_field(subject, fields->pdata[i]);
    return fields;
}

/* Editing */

static gboolean refuse(GError **error, char *cause)
{
    g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT, cause);
    g_free(cause);
    return FALSE;
}

static const char *name_of(const EdField *field)
{
    return field->path[g_strv_length(field->path) - 1];
}

/* The property to edit at the first `depth` names of a path; with 0, only the target's node. It has
 * no node if the target lacks it. */
static chf_property edit_property(const EdTarget *target, char *const *path, guint depth)
{
    chf_property property = {.node = ed_target_edit_node(target)};
    for (guint i = 0; i < depth; i++)
        property = find_within(property, path[i]);
    return property;
}

/* The node to edit that holds the field's property, or NULL if the target lacks one. */
static const chf_node *edit_owner(const EdTarget *target, const EdField *field)
{
    const chf_property owner = edit_property(target, field->path, g_strv_length(field->path) - 1);
    return owner.type != CHF_PROPERTY_LIST ? owner.node : NULL;
}

/* The field's own list or item to edit, or NULL if the target has none of that type there. */
static const chf_node *edit_alike(const EdTarget *target, const EdField *field)
{
    const chf_property property = edit_property(target, field->path, g_strv_length(field->path));
    const gboolean alike = property.node != NULL && property.type == field->type &&
                           (g_strcmp0(property.name, "") == 0) == (field->kind == ED_FIELD_ITEM);
    return alike ? property.node : NULL;
}

static gboolean applies_to(const EdTarget *target, const EdField *field)
{
    if (!is_in_map(target))
        return FALSE;
    if (field->kind == ED_FIELD_ATTRIBUTE)
        return ed_attribute_find(target, field->path[0]) != NULL;
    return field->kind != ED_FIELD_CLASS || class_rule(target, field->path[0]) != NULL;
}

static void write_value(const EdTarget *target, const EdField *field, const char *value)
{
    g_autofree char *old = read_value(target, field);
    if (g_strcmp0(old, value) == 0)
        return;
    if (field->kind == ED_FIELD_ATTRIBUTE) {
        ed_attribute_set(target, ed_attribute_find(target, field->path[0]), value);
        return;
    }
    chf_map *map = ed_document_get_map(target->document);
    g_autofree char *absolute = field->type == CHF_PROPERTY_FILE ? ed_path_typed(map, value) : NULL;
    g_autofree char *path = absolute != NULL ? chf_map_relative_path(map, absolute) : NULL;
    const char *text = path != NULL ? path : value;
    const gboolean is_item = field->kind == ED_FIELD_ITEM;
    const chf_node *node = is_item ? edit_alike(target, field) : edit_owner(target, field);
    if (node != NULL && is_item)
        chf_map_set_item(map, node, text);
    else if (node != NULL)
        chf_map_set_property(map, node, name_of(field), field->type, text);
}

gboolean ed_subject_set(const EdSubject *subject, const EdField *field, const char *text,
                        GError **error)
{
    g_return_val_if_fail(!field->read_only, FALSE);
    g_autofree char *value = ed_value_tidy(field->type, text);
    for (guint i = 0; i < subject->targets->len; i++) {
        const EdTarget *target = target_at(subject, i);
        char *problem = applies_to(target, field) ? find_problem(target, field, value) : NULL;
        if (problem != NULL)
            return refuse(error, problem);
    }
    g_autofree char *label = g_strdup_printf(_("Change %s"), field->label);
    ed_document_begin(subject->document, label);
    for (guint i = 0; i < subject->targets->len; i++) {
        if (applies_to(target_at(subject, i), field))
            write_value(target_at(subject, i), field, value);
    }
    ed_document_commit(subject->document);
    return TRUE;
}

/* Whether a property beside `sibling`, or with NULL a top one, may be called `name`. */
static gboolean check_name(const EdSubject *subject, const EdField *sibling, const char *name,
                           GError **error)
{
    g_autofree char *wanted = ed_value_check(NULL, CHF_PROPERTY_STRING, name, 0, 0);
    if (*name == '\0' || wanted != NULL)
        return refuse(error, g_strdup(_("A property needs a name in plain text")));
    g_auto(GStrv) path = g_strdupv(sibling != NULL ? sibling->path : (char *[]){"", NULL});
    char **last = &path[g_strv_length(path) - 1];
    g_free(*last);
    *last = g_strdup(name);
    for (guint i = 0; i < subject->targets->len; i++) {
        const EdTarget *target = target_at(subject, i);
        if (is_in_map(target) && find_property(target, path).node != NULL)
            return refuse(error, g_strdup_printf(_("There is a property “%s” already"), name));
    }
    return TRUE;
}

static const char *first_value(chf_property_type type)
{
    static const char *const first_values[CHF_PROPERTY_LIST + 1] = {[CHF_PROPERTY_INT] = "0",
                                                                    [CHF_PROPERTY_FLOAT] = "0",
                                                                    [CHF_PROPERTY_BOOL] = "false",
                                                                    [CHF_PROPERTY_OBJECT] = "0"};
    return first_values[type] != NULL ? first_values[type] : "";
}

gboolean ed_subject_add_property(const EdSubject *subject, const char *name, chf_property_type type,
                                 GError **error)
{
    if (!check_name(subject, NULL, name, error))
        return FALSE;
    if (is_in_map(target_at(subject, 0)) && class_rule(target_at(subject, 0), name) != NULL)
        return refuse(error, g_strdup_printf(_("The class has a property “%s” already"), name));
    ed_document_begin(subject->document, _("Add Property"));
    for (guint i = 0; i < subject->targets->len; i++) {
        const EdTarget *target = target_at(subject, i);
        if (is_in_map(target))
            chf_map_set_property(ed_document_get_map(subject->document),
                                 ed_target_edit_node(target), name, type, first_value(type));
    }
    ed_document_commit(subject->document);
    return TRUE;
}

/* Renames the field's property or, with no `name`, removes it. */
static void change_name(const EdSubject *subject, const EdField *field, const char *name)
{
    chf_map *map = ed_document_get_map(subject->document);
    ed_document_begin(subject->document,
                      name != NULL ? _("Rename Property") : _("Remove Property"));
    for (guint i = 0; i < subject->targets->len; i++) {
        const EdTarget *target = target_at(subject, i);
        const chf_node *owner = is_in_map(target) ? edit_owner(target, field) : NULL;
        if (owner != NULL && name != NULL)
            chf_map_rename_property(map, owner, name_of(field), name);
        else if (owner != NULL)
            chf_map_remove_property(map, owner, name_of(field));
    }
    ed_document_commit(subject->document);
}

gboolean ed_subject_rename_property(const EdSubject *subject, const EdField *field,
                                    const char *name, GError **error)
{
    if (g_str_equal(name, name_of(field)))
        return TRUE;
    if (!check_name(subject, field, name, error))
        return FALSE;
    change_name(subject, field, name);
    return TRUE;
}

static void add_item(chf_map *map, const chf_node *list)
{
    g_autoptr(GArray) items = chf_property_items((chf_property){.node = list});
    const chf_property last =
        items->len > 0 ? g_array_index(items, chf_property, items->len - 1) : (chf_property){0};
    /* Only the project knows an enum's values, so the last item's is the one safe start. */
    const gboolean custom = last.node != NULL && *last.custom_type != '\0';
    chf_map_add_item(map, list, last.type, last.custom_type,
                     custom ? last.value : first_value(last.type));
}

static void change_list(const EdSubject *subject, const EdField *field, const char *label,
                        void (*change)(chf_map *map, const chf_node *node))
{
    ed_document_begin(subject->document, label);
    for (guint i = 0; i < subject->targets->len; i++) {
        const EdTarget *target = target_at(subject, i);
        const chf_node *node = is_in_map(target) ? edit_alike(target, field) : NULL;
        if (node != NULL)
            change(ed_document_get_map(subject->document), node);
    }
    ed_document_commit(subject->document);
}

void ed_subject_add_item(const EdSubject *subject, const EdField *list)
{
    g_return_if_fail(list->type == CHF_PROPERTY_LIST);
    change_list(subject, list, _("Add Item"), add_item);
}

void ed_subject_remove_property(const EdSubject *subject, const EdField *field)
{
    if (field->kind == ED_FIELD_ITEM)
        change_list(subject, field, _("Remove Item"), chf_map_remove_item);
    else
        change_name(subject, field, NULL);
}
