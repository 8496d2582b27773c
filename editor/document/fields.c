/* Listing a subject's fields, with their values and what is wrong with them. */
#include "document/fields-private.h"

#include <glib/gi18n-lib.h>
#include <math.h>

static const chf_class *class_of(const EdTarget *target)
{
    return target->object != NULL ? chf_class_of(target->object) : NULL;
}

const chf_class_property *ed_target_class_rule(const EdTarget *target, const char *name)
{
    const chf_class *class = class_of(target);
    return class != NULL ? chf_class_find_property(class, name) : NULL;
}

static chf_properties properties_of(const EdTarget *target)
{
    return target->object != NULL ? chf_object_properties(target->object)
                                  : chf_properties_of(ed_target_node(target));
}

chf_property ed_property_within(chf_property holder, const char *name)
{
    chf_property found = holder.type == CHF_PROPERTY_LIST
                             ? chf_property_item(holder, g_ascii_strtoull(name, NULL, 10) - 1)
                             : chf_properties_find(chf_properties_of(holder.node), name);
    found.inherited = holder.inherited;
    return found;
}

chf_property ed_target_find_property(const EdTarget *target, char *const *path)
{
    chf_property property = chf_properties_find(properties_of(target), path[0]);
    while (*++path != NULL)
        property = ed_property_within(property, *path);
    return property;
}

chf_property ed_field_property(const EdTarget *target, const EdField *field)
{
    return field->kind != ED_FIELD_ATTRIBUTE ? ed_target_find_property(target, field->path)
                                             : (chf_property){0};
}

char *ed_field_read(const EdTarget *target, const EdField *field, chf_property property)
{
    if (field->kind == ED_FIELD_ATTRIBUTE) {
        const EdAttribute *attribute = ed_attribute_find(target, field->path[0]);
        return attribute != NULL ? ed_attribute_get(target, attribute) : NULL;
    }
    if (property.node == NULL) {
        const chf_class_property *rule = ed_target_class_rule(target, field->path[0]);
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
        char *wanted =
            chf_class_property_check(ed_target_class_rule(target, field->path[0]), value);
        return wanted != NULL ? wanted : ed_value_check(map, CHF_PROPERTY_STRING, value, 0, 0);
    }
    if (field->choices != NULL && !is_choice(field, value))
        return g_strdup(_("one of the list"));
    const EdAttribute *attribute = ed_attribute_find(target, field->path[0]);
    return ed_value_check(map, field->type, value, attribute->minimum, attribute->maximum);
}

char *ed_field_problem(const EdTarget *target, const EdField *field, const char *value)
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

/* `property` is the field's in the first target. */
static void fill_field(const EdSubject *subject, EdField *field, chf_property property)
{
    const EdTarget *first = ed_subject_target(subject, 0);
    field->value = ed_field_read(first, field, property);
    if (field->value == NULL)
        field->value = g_strdup("");
    field->own = property.node != NULL && !property.inherited;
    if (!field->read_only && (field->kind == ED_FIELD_ATTRIBUTE || property.node != NULL))
        field->problem = ed_field_problem(first, field, field->value);
    for (guint i = 1; i < subject->targets->len && !field->mixed; i++) {
        const EdTarget *other = ed_subject_target(subject, i);
        g_autofree char *value = ed_field_read(other, field, ed_field_property(other, field));
        field->mixed = g_strcmp0(value, field->value) != 0;
    }
}

/* Adds `property`, and all that it holds. */
static void add_custom_field(GPtrArray *fields, const EdSubject *subject, EdFieldKind kind,
                             char *const *parents, const char *name, chf_property property)
{
    const gboolean is_list = property.type == CHF_PROPERTY_LIST;
    const gboolean holds = is_list || property.type == CHF_PROPERTY_CLASS;
    EdField *field = add_field(fields, kind, parents, name, property.type, NULL);
    field->hint =
        g_strdup_printf("%s: %s", name,
                        *property.custom_type != '\0' ? property.custom_type
                                                      : chf_property_type_name(property.type));
    field->read_only = holds || (parents != NULL && property.inherited);
    fill_field(subject, field, property);
    if (!holds)
        return;
    g_autoptr(GArray) held = is_list ? chf_property_items(property)
                                     : chf_properties_list(chf_properties_of(property.node));
    for (guint i = 0; i < held->len; i++) {
        chf_property part = g_array_index(held, chf_property, i);
        g_autofree char *place = g_strdup_printf("%u", i + 1);
        part.inherited = property.inherited;
        add_custom_field(fields, subject, is_list ? ED_FIELD_ITEM : ED_FIELD_CUSTOM, field->path,
                         is_list ? place : part.name, part);
    }
}

static void add_custom_fields(GPtrArray *fields, const EdSubject *subject)
{
    const EdTarget *target = ed_subject_target(subject, 0);
    g_autoptr(GArray) list = chf_properties_list(properties_of(target));
    for (guint i = 0; i < list->len; i++) {
        const chf_property property = g_array_index(list, chf_property, i);
        if (ed_target_class_rule(target, property.name) == NULL)
            add_custom_field(fields, subject, ED_FIELD_CUSTOM, NULL, property.name, property);
    }
}

GPtrArray *ed_subject_list_fields(const EdSubject *subject)
{
    const EdTarget *first = ed_subject_target(subject, 0);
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
    for (guint i = 0; i < fields->len; i++)
        fill_field(subject, fields->pdata[i], ed_field_property(first, fields->pdata[i]));
    add_custom_fields(fields, subject);
    return fields;
}
