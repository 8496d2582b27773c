#include "export/job.h"

#include "export/targets.h"

#include <float.h>
#include <glib/gi18n-lib.h>
#include <math.h>

void ed_export_note(EdExportJob *job, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *note = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (g_ptr_array_find_with_equal_func(job->notes, note, g_str_equal, NULL))
        g_free(note);
    else
        g_ptr_array_add(job->notes, note);
}

bool ed_export_next_row(int32_t row, int32_t rows)
{
    return row < rows && chf_progress_report(N_("Writing cells"), row, rows, NULL);
}

bool ed_export_next_polygon(size_t index, const chf_polygons *polygons)
{
    return index < polygons->count &&
           chf_progress_report(N_("Writing walls"), (int64_t)index, (int64_t)polygons->count, NULL);
}

chf_polygons *ed_export_need_polygons(const EdExportJob *job, chf_polygons *polygons,
                                      GError **error)
{
    if (!polygons)
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_NO_SPACE,
                    _("%s: there is not enough memory for the walls' outlines"), job->path);
    return polygons;
}

void ed_export_edge(const EdExportJob *job, chf_pixel corners[4])
{
    const chf_rect map = chf_grid_extent(job->grid);
    corners[0] = (chf_pixel){map.x, map.y};
    corners[1] = (chf_pixel){map.x, map.y + map.height};
    corners[2] = (chf_pixel){map.x + map.width, map.y + map.height};
    corners[3] = (chf_pixel){map.x + map.width, map.y};
}

void ed_write_points(chf_output *output, const chf_pixel *points, size_t count,
                     const char *separator)
{
    for (size_t i = 0; i < count; i++) {
        if (i)
            chf_output_text(output, separator);
        ed_write_number(output, points[i].x);
        chf_output_write(output, ",", 1);
        ed_write_number(output, points[i].y);
    }
}

void ed_write_decimal(chf_output *output, double value)
{
    if (value == 0 || (fabs(value) >= 1e-4 && fabs(value) < 1e14)) {
        ed_write_number(output, value);
        return;
    }
    char digits[DBL_MAX_10_EXP + 8];
    chf_output_text(
        output, g_ascii_formatd(digits, sizeof digits, fabs(value) < 1 ? "%.20f" : "%.0f", value));
}

char *ed_identifier(const char *text, const char *prefix)
{
    char *name = g_strconcat(g_ascii_isalpha(*text) ? "" : prefix, text, NULL);
    return g_strcanon(name, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS, '_');
}

char *ed_export_level_name(const EdExportJob *job)
{
    g_autofree char *file = g_path_get_basename(job->map->path ? job->map->path : job->path);
    char *extension = strrchr(file, '.');
    if (extension)
        *extension = '\0';
    if (g_str_is_ascii(file))
        return ed_identifier(file, "level_");

    /* Names in other scripts would all turn into the same underscores. */
    g_autofree char *name =
        g_strcanon(g_strdup(file), G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS, ' ');
    g_autofree char *unique = g_strdup_printf("%s%08x", g_strstrip(name), g_str_hash(file));
    return ed_identifier(unique, "level_");
}

chf_vertex ed_object_position(const chf_object *object)
{
    const chf_layer_look *look = &object->layer->shown;
    return (chf_vertex){object->x + look->offset_x, object->y + look->offset_y};
}

const char *ed_object_shape_name(chf_object_shape shape)
{
    static const char *const names[] = {
        [CHF_OBJECT_RECTANGLE] = "rectangle", [CHF_OBJECT_ELLIPSE] = "ellipse",
        [CHF_OBJECT_CAPSULE] = "capsule",     [CHF_OBJECT_POINT] = "point",
        [CHF_OBJECT_POLYGON] = "polygon",     [CHF_OBJECT_POLYLINE] = "polyline",
        [CHF_OBJECT_TEXT] = "text",           [CHF_OBJECT_TILE] = "tile",
    };
    return names[shape];
}

const chf_object *ed_next_object(const chf_map *map, size_t *layer, const chf_object *object)
{
    object = object ? object->next : NULL;
    while (!object && *layer < map->layer_count)
        object = map->layers[(*layer)++]->first_object;
    return object;
}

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
