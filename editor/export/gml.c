/* A GameMaker script: one function that makes the grid of cell types, and one that lists objects.
 */
#include "export/job.h"

#include <glib/gi18n-lib.h>

/* Not every text may name a struct's field, so properties are pairs in an array. */
static const EdPunctuation pairs = {"[", "[", ", ", "]", "]", ""};

static void write_runs(chf_output *output, const uint8_t *cells, uint32_t columns, uint32_t y)
{
    for (uint32_t x = 0, end; x < columns; x = end) {
        for (end = x + 1; end < columns && cells[end] == cells[x];)
            end++;
        if (cells[x] == CHF_EMPTY)
            continue;
        const uint32_t region[] = {x, y, end - 1, y, cells[x]};
        chf_output_text(output, "    ds_grid_set_region(grid, ");
        chf_output_numbers(output, region, G_N_ELEMENTS(region), ", ");
        chf_output_text(output, ");\n");
    }
}

static void write_grid(EdExportJob *job, const char *level)
{
    const chf_area bounds = chf_grid_bounds(job->grid);
    chf_output_printf(
        job->output,
        "// Cells are %d x %d px. 0 is empty and 5 solid; 1 to 4 fill the top-left,\n"
        "// top-right, bottom-left and bottom-right half. The caller destroys the grid.\n"
        "function %s_collision() {\n"
        "    var grid = ds_grid_create(%d, %d);\n"
        "    ds_grid_clear(grid, 0);\n",
        job->map->cell_width, job->map->cell_height, level, bounds.columns, bounds.rows);
    for (int32_t y = 0; ed_export_next_row(y, bounds.rows); y++)
        if (!chf_grid_is_empty(job->grid,
                               (chf_area){bounds.column, bounds.row + y, bounds.columns, 1}))
            write_runs(job->output, chf_grid_row(job->grid, bounds.row + y),
                       (uint32_t)bounds.columns, (uint32_t)y);
    chf_output_text(job->output, "    return grid;\n}\n");
    if (bounds.column || bounds.row)
        ed_export_note(job,
                       _("A ds_grid starts at 0, 0, so the map's cell %d, %d has moved there, and "
                         "the objects with it."),
                       bounds.column, bounds.row);
}

static void write_text(chf_output *output, const char *before, const char *text)
{
    chf_output_text(output, before);
    ed_write_string(output, ED_SYNTAX_JSON, text);
}

static void write_number(chf_output *output, const char *before, double value)
{
    chf_output_text(output, before);
    ed_write_decimal(output, value);
}

static void write_object(EdExportJob *job, const chf_object *object)
{
    chf_output *output = job->output;
    const chf_rect map = chf_grid_extent(job->grid);
    const chf_vertex at = ed_object_position(object);
    const chf_extent box = chf_object_box(object);
    write_number(output, "        { object_id: ", object->id);
    write_text(output, ", name: ", object->name);
    write_text(output, ", class: ", chf_object_class(object));
    write_text(output, ", shape: ", ed_object_shape_name(object->shape));
    write_number(output, ", x: ", at.x + box.x - object->x - map.x);
    write_number(output, ", y: ", at.y + box.y - object->y - map.y);
    write_number(output, ", width: ", box.width);
    write_number(output, ", height: ", box.height);
    write_number(output, ", rotation: ", object->rotation);
    chf_output_text(output, ", points: [");
    for (size_t i = 0; i < object->point_count; i++) {
        write_number(output, i ? ", [" : "[", object->points[i].x + object->x - box.x);
        write_number(output, ", ", object->points[i].y + object->y - box.y);
        chf_output_text(output, "]");
    }
    chf_output_text(output, "], properties: ");
    ed_write_properties(job, chf_object_properties(object), &pairs);
    chf_output_text(output, " }");
}

gboolean ed_write_gml(EdExportJob *job, GError **error G_GNUC_UNUSED)
{
    g_autofree char *level = ed_export_level_name(job);
    write_grid(job, level);

    chf_output_printf(
        job->output,
        "\n// Boxes are in px from the grid's corner, and points from their box's corner.\n"
        "// A property is [name, value].\n"
        "function %s_objects() {\n    return [",
        level);
    size_t layer = 0, count = 0;
    for (const chf_object *object = NULL; (object = ed_next_object(job->map, &layer, object));) {
        chf_output_text(job->output, count++ ? ",\n" : "\n");
        write_object(job, object);
    }
    chf_output_text(job->output, count ? "\n    ];\n}\n" : "];\n}\n");
    return TRUE;
}
