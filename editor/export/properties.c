/* Properties, as a game should see them. */
#include "export/job.h"
#include "export/targets.h"

#include <glib/gi18n-lib.h>
#include <math.h>

GArray *ed_export_properties(const EdExportJob *job, chf_properties properties)
{
    GArray *list = chf_properties_list(properties);
    for (guint i = properties.own == job->map->node ? list->len : 0; i-- > 0;)
        if (ed_export_is_target_property(g_array_index(list, chf_property, i).name))
            g_array_remove_index(list, i);
    return list;
}

GArray *ed_property_parts(chf_property property)
{
    return property.type == CHF_PROPERTY_LIST
               ? chf_property_items(property)
               : chf_properties_list(chf_properties_of(property.node));
}

EdValue ed_export_value(EdExportJob *job, chf_property property)
{
    EdValue value = {0};
    const bool numeric = property.type == CHF_PROPERTY_INT || property.type == CHF_PROPERTY_FLOAT ||
                         property.type == CHF_PROPERTY_OBJECT;
    if (numeric && chf_number_parse(property.value, &value.number)) {
        value.kind = ED_VALUE_NUMBER;
    } else if (property.type == CHF_PROPERTY_BOOL && chf_bool_parse(property.value, &value.truth)) {
        value.kind = ED_VALUE_BOOL;
    } else if (property.type == CHF_PROPERTY_FILE) {
        g_autofree char *file = chf_map_resolve_path(job->map, property.node, property.value);
        value.text =
            g_path_is_absolute(file) ? chf_path_relative(job->folder, file) : g_strdup(file);
    } else {
        if (numeric || property.type == CHF_PROPERTY_BOOL)
            ed_export_note(job, _("Properties whose values do not fit their types became text."));
        value.text = g_strdup(property.value);
    }
    return value;
}

void ed_write_property_value(EdExportJob *job, chf_property property, const EdPunctuation *marks)
{
    if (property.type == CHF_PROPERTY_CLASS) {
        ed_write_properties(job, chf_properties_of(property.node), marks);
        return;
    }
    if (property.type == CHF_PROPERTY_LIST) {
        g_autoptr(GArray) items = chf_property_items(property);
        chf_output_text(job->output, "[");
        for (guint i = 0; i < items->len; i++) {
            chf_output_text(job->output, i ? ", " : "");
            ed_write_property_value(job, g_array_index(items, chf_property, i), marks);
        }
        chf_output_text(job->output, "]");
        return;
    }

    const EdValue value = ed_export_value(job, property);
    if (value.kind == ED_VALUE_TEXT) {
        ed_write_string(job->output, ED_SYNTAX_JSON, value.text);
    } else if (value.kind == ED_VALUE_BOOL) {
        chf_output_text(job->output, value.truth ? "true" : "false");
    } else {
        ed_write_decimal(job->output, value.number);
        if (property.type == CHF_PROPERTY_FLOAT && value.number == trunc(value.number))
            chf_output_text(job->output, marks->after_whole_float);
    }
    g_free(value.text);
}

void ed_write_properties(EdExportJob *job, chf_properties properties, const EdPunctuation *marks)
{
    g_autoptr(GArray) list = ed_export_properties(job, properties);
    chf_output_text(job->output, marks->open);
    for (guint i = 0; i < list->len; i++) {
        const chf_property property = g_array_index(list, chf_property, i);
        chf_output_text(job->output, i ? ", " : "");
        chf_output_text(job->output, marks->before_name);
        ed_write_string(job->output, ED_SYNTAX_JSON, property.name);
        chf_output_text(job->output, marks->after_name);
        ed_write_property_value(job, property, marks);
        chf_output_text(job->output, marks->after_value);
    }
    chf_output_text(job->output, marks->close);
}
