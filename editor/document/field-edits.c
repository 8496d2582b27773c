/* Setting, adding, renaming and removing a subject's fields. */
#include "document/fields-private.h"

#include <chamfer/tmx/edit.h>
#include <glib/gi18n-lib.h>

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
        property = ed_property_within(property, path[i]);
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
    if (!ed_target_is_in_map(target))
        return FALSE;
    if (field->kind == ED_FIELD_ATTRIBUTE)
        return ed_attribute_find(target, field->path[0]) != NULL;
    return field->kind != ED_FIELD_CLASS || ed_target_class_rule(target, field->path[0]) != NULL;
}

static void write_value(const EdTarget *target, const EdField *field, const char *value)
{
    g_autofree char *old = ed_field_read(target, field, ed_field_property(target, field));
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
        const EdTarget *target = ed_subject_target(subject, i);
        char *problem = applies_to(target, field) ? ed_field_problem(target, field, value) : NULL;
        if (problem != NULL)
            return refuse(error, problem);
    }
    g_autofree char *label = g_strdup_printf(_("Change %s"), field->label);
    ed_document_begin(subject->document, label);
    for (guint i = 0; i < subject->targets->len; i++) {
        if (applies_to(ed_subject_target(subject, i), field))
            write_value(ed_subject_target(subject, i), field, value);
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
        const EdTarget *target = ed_subject_target(subject, i);
        if (ed_target_is_in_map(target) && ed_target_find_property(target, path).node != NULL)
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
    if (ed_target_is_in_map(ed_subject_target(subject, 0)) &&
        ed_target_class_rule(ed_subject_target(subject, 0), name) != NULL)
        return refuse(error, g_strdup_printf(_("The class has a property “%s” already"), name));
    ed_document_begin(subject->document, _("Add Property"));
    for (guint i = 0; i < subject->targets->len; i++) {
        const EdTarget *target = ed_subject_target(subject, i);
        if (ed_target_is_in_map(target))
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
        const EdTarget *target = ed_subject_target(subject, i);
        const chf_node *owner = ed_target_is_in_map(target) ? edit_owner(target, field) : NULL;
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
        const EdTarget *target = ed_subject_target(subject, i);
        const chf_node *node = ed_target_is_in_map(target) ? edit_alike(target, field) : NULL;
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
