/* A plan in SVG: the walls as one path, and each object as a shape with its name. */
#include "export/job.h"

#include <math.h>

static void write_escaped(chf_output *output, const char *text)
{
    g_autofree char *escaped = g_markup_escape_text(text, -1);
    g_autoptr(GString) whole = g_string_new(escaped);
    g_string_replace(whole, "\r", "&#13;", 0); /* which a parser would read as a line feed */
    chf_output_text(output, whole->str);
}

static void write_attribute(chf_output *output, const char *name, double value)
{
    chf_output_printf(output, " %s=\"", name);
    ed_write_number(output, value);
    chf_output_text(output, "\"");
}

static void write_shape(chf_output *output, const chf_object *object, chf_extent box, double mark)
{
    if (object->point_count) {
        chf_output_text(output, object->shape == CHF_OBJECT_POLYGON
                                    ? "<polygon points=\""
                                    : "<polyline fill=\"none\" points=\"");
        for (size_t i = 0; i < object->point_count; i++) {
            chf_output_text(output, i ? " " : "");
            ed_write_number(output, object->points[i].x);
            chf_output_text(output, ",");
            ed_write_number(output, object->points[i].y);
        }
        chf_output_text(output, "\"");
    } else if (box.width <= 0 || box.height <= 0) {
        chf_output_text(output, "<circle");
        write_attribute(output, "r", mark);
    } else {
        chf_output_text(output, "<rect");
        write_attribute(output, "x", box.x);
        write_attribute(output, "y", box.y);
        write_attribute(output, "width", box.width);
        write_attribute(output, "height", box.height);
        if (object->shape == CHF_OBJECT_CAPSULE)
            write_attribute(output, "rx", fmin(box.width, box.height) / 2);
        if (object->shape == CHF_OBJECT_ELLIPSE) {
            write_attribute(output, "rx", box.width / 2);
            write_attribute(output, "ry", box.height / 2);
        }
    }
    chf_output_text(output, "/>");
}

/* A viewer shows it as a tooltip. */
static void write_title(chf_output *output, const chf_object *object)
{
    chf_output_text(output, "<title>");
    write_escaped(output, *object->name ? object->name : chf_object_class(object));
    g_autoptr(GArray) list = chf_properties_list(chf_object_properties(object));
    for (guint i = 0; i < list->len; i++) {
        chf_output_text(output, "\n");
        write_escaped(output, g_array_index(list, chf_property, i).name);
        chf_output_text(output, " = ");
        write_escaped(output, g_array_index(list, chf_property, i).value);
    }
    chf_output_text(output, "</title>");
}

static void write_object(chf_output *output, const chf_object *object, double mark)
{
    const chf_vertex at = ed_object_position(object);
    chf_output_text(output, "<g transform=\"translate(");
    ed_write_number(output, at.x);
    chf_output_text(output, " ");
    ed_write_number(output, at.y);
    if (object->rotation != 0) {
        chf_output_text(output, ") rotate(");
        ed_write_number(output, object->rotation);
    }
    chf_output_text(
        output, object->visible && object->layer->shown.visible ? ")\">" : ")\" display=\"none\">");
    write_title(output, object);

    chf_extent box = chf_object_box(object);
    box.x -= object->x;
    box.y -= object->y;
    write_shape(output, object, box, mark);
    const char *label =
        object->shape == CHF_OBJECT_TEXT ? chf_object_text(object).text : object->name;
    if (*label) {
        chf_output_text(output, "<text stroke=\"none\" fill=\"#a34a00\" fill-opacity=\"1\"");
        write_attribute(output, "x", box.x + box.width / 2);
        write_attribute(output, "y", box.y - 1.5 * mark);
        chf_output_text(output, ">");
        write_escaped(output, label);
        chf_output_text(output, "</text>");
    }
    chf_output_text(output, "</g>\n");
}

gboolean ed_write_svg(EdExportJob *job, GError **error)
{
    g_autoptr(chf_polygons) loops =
        ed_export_need_polygons(job, chf_outline_loops(job->grid), error);
    if (!loops)
        return FALSE;
    chf_output *output = job->output;
    const chf_rect map = chf_grid_extent(job->grid);
    chf_output_text(output, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                            "<svg xmlns=\"http://www.w3.org/2000/svg\"");
    write_attribute(output, "width", map.width * job->options->scale);
    write_attribute(output, "height", map.height * job->options->scale);
    chf_output_printf(output,
                      " viewBox=\"%d %d %d %d\">\n"
                      "<path id=\"walls\" fill=\"#566c94\" d=\"",
                      map.x, map.y, map.width, map.height);
    for (size_t i = 0; ed_export_next_polygon(i, loops); i++) {
        chf_output_text(output, i ? "\nM" : "M");
        ed_write_points(output, loops->points + loops->starts[i],
                        loops->starts[i + 1] - loops->starts[i], " ");
        chf_output_text(output, "Z");
    }

    const double mark = MIN(job->map->cell_width, job->map->cell_height) / 8.0;
    chf_output_text(output,
                    "\"/>\n<g id=\"objects\" stroke=\"#e66100\" fill=\"#e66100\" "
                    "fill-opacity=\"0.25\" font-family=\"sans-serif\" text-anchor=\"middle\"");
    write_attribute(output, "stroke-width", mark / 2);
    write_attribute(output, "font-size", 4 * mark);
    chf_output_text(output, ">\n");
    size_t layer = 0;
    for (const chf_object *object = NULL; (object = ed_next_object(job->map, &layer, object));)
        write_object(output, object, mark);
    chf_output_text(output, "</g>\n</svg>\n");
    return TRUE;
}
