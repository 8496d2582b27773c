/* The two formats that hold nothing but walls: cell types as CSV, and outlines as JSON. */
#include "export/job.h"

#include <glib/gi18n-lib.h>

gboolean ed_write_csv(EdExportJob *job, GError **error G_GNUC_UNUSED)
{
    const chf_area bounds = chf_grid_bounds(job->grid);
    if (chf_area_is_empty(bounds))
        return TRUE;
    const size_t length = 2 * (size_t)bounds.columns;
    g_autofree char *line = memset(g_malloc(length), ',', length);
    line[length - 1] = '\n';

    unsigned bits = 0; /* that any cell has */
    for (int32_t y = 0; ed_export_next_row(y, bounds.rows); y++) {
        const uint8_t *cells = chf_grid_row(job->grid, bounds.row + y);
        for (int32_t x = 0; x < bounds.columns; x++) {
            line[2 * x] = (char)('0' + cells[x]);
            bits |= cells[x];
        }
        chf_output_write(job->output, line, length);
    }
    if (bounds.column || bounds.row)
        ed_export_note(job, _("The first number is the map's cell %d, %d."), bounds.column,
                       bounds.row);
    if (bits == CHF_TOP_LEFT)
        ed_export_note(job, _("The grid holds only 0 and 1: read it back with --cell-types."));
    return TRUE;
}

static void write_polygon(chf_output *output, const chf_pixel *points, size_t count)
{
    chf_output_text(output, "[[");
    ed_write_points(output, points, count, "],[");
    chf_output_text(output, "]]");
}

/* Takes `found`. */
static bool write_polygons(EdExportJob *job, const char *key, chf_polygons *found, GError **error)
{
    g_autoptr(chf_polygons) polygons = ed_export_need_polygons(job, found, error);
    if (!polygons)
        return false;
    chf_output_printf(job->output, ",\n  \"%s\": [", key);
    for (size_t i = 0; ed_export_next_polygon(i, polygons); i++) {
        chf_output_text(job->output, i ? ",\n    " : "\n    ");
        write_polygon(job->output, polygons->points + polygons->starts[i],
                      polygons->starts[i + 1] - polygons->starts[i]);
    }
    chf_output_text(job->output, polygons->count ? "\n  ]" : "]");
    return true;
}

gboolean ed_write_outline(EdExportJob *job, GError **error)
{
    const chf_rect map = chf_grid_extent(job->grid);
    chf_output_printf(job->output,
                      "{\n  \"x\": %d,\n  \"y\": %d,\n  \"width\": %d,\n  \"height\": %d,\n"
                      "  \"edge\": ",
                      map.x, map.y, map.width, map.height);
    chf_pixel edge[4];
    ed_export_edge(job, edge);
    write_polygon(job->output, edge, G_N_ELEMENTS(edge));
    if (!write_polygons(job, "loops", chf_outline_loops(job->grid), error) ||
        !write_polygons(job, "convex", chf_outline_convex(job->grid), error))
        return FALSE;
    chf_output_text(job->output, "\n}\n");
    return TRUE;
}
