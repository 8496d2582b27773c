#include "export/job.h"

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

/* `text` with an underscore for all but ASCII letters and digits, and a letter first. */
static char *identifier(const char *text)
{
    char *name = g_strconcat(g_ascii_isalpha(*text) ? "" : "level_", text, NULL);
    return g_strcanon(name, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS, '_');
}

char *ed_export_level_name(const EdExportJob *job)
{
    g_autofree char *file = g_path_get_basename(job->map->path ? job->map->path : job->path);
    char *extension = strrchr(file, '.');
    if (extension)
        *extension = '\0';
    if (g_str_is_ascii(file))
        return identifier(file);

    /* Names in other scripts would all turn into the same underscores. */
    g_autofree char *name =
        g_strcanon(g_strdup(file), G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS, ' ');
    g_autofree char *unique = g_strdup_printf("%s%08x", g_strstrip(name), g_str_hash(file));
    return identifier(unique);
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
