/* A C header with a level's cells and objects, for a game that links libchamfer alone. */
#include "export/job.h"

#include <chamfer/place.h>
#include <chamfer/tmx/level.h>
#include <glib/gi18n-lib.h>

/* A row of cells is written in pieces of this many, and empty pieces are left out. */
#define PIECE 64

static const char shared_part[] =
    "#include <chamfer/world.h>\n"
    "\n"
    "#ifndef CHAMFER_EXPORT_TYPES\n"
    "#define CHAMFER_EXPORT_TYPES\n"
    "\n"
    "/* Cell types as digits, from a cell rightwards. A list of them ends with no digits. */\n"
    "typedef struct {\n"
    "    int32_t column, row;\n"
    "    const char *digits;\n"
    "} chamfer_cells;\n"
    "\n"
    "/* A member of a class is named \"property.member\", and an item of a list \"property.0\". "
    "*/\n"
    "typedef struct {\n"
    "    const char *name, *value;\n"
    "} chamfer_property;\n"
    "\n"
    "/* Any object of the map. A list of objects, or of properties, ends with no name. */\n"
    "typedef struct {\n"
    "    uint32_t id;\n"
    "    const char *name, *class_name;\n"
    "    double x, y, width, height, rotation; /* its box before it is turned; px and degrees */\n"
    "    const chamfer_property *properties;\n"
    "} chamfer_object;\n"
    "\n"
    "static inline chf_grid *chamfer_fill_grid(chf_grid *grid, const chamfer_cells *cells)\n"
    "{\n"
    "    for (; grid && cells->digits; cells++)\n"
    "        for (int32_t i = 0; cells->digits[i]; i++)\n"
    "            chf_grid_set(grid, cells->column + i, cells->row,\n"
    "                         (chf_cell)(cells->digits[i] - '0'));\n"
    "    return grid;\n"
    "}\n"
    "\n"
    "#endif\n";

static void write_piece(EdExportJob *job, chf_area piece)
{
    uint8_t digits[PIECE];
    chf_grid_read(job->grid, piece, digits);
    for (int32_t i = 0; i < piece.columns; i++)
        digits[i] += '0';
    chf_output_text(job->output, "    {");
    ed_write_points(job->output, &(chf_pixel){piece.column, piece.row}, 1, "");
    chf_output_text(job->output, ", \"");
    chf_output_write(job->output, digits, (size_t)piece.columns);
    chf_output_text(job->output, "\"},\n");
}

static void write_grid(EdExportJob *job, const char *level)
{
    const chf_area bounds = chf_grid_bounds(job->grid);
    chf_output_printf(job->output, "\nstatic const chamfer_cells %s_cells[] = {\n", level);
    for (int32_t y = 0; ed_export_next_row(y, bounds.rows); y++) {
        if (chf_grid_is_empty(job->grid,
                              (chf_area){bounds.column, bounds.row + y, bounds.columns, 1}))
            continue;
        for (int32_t x = 0; x < bounds.columns; x += PIECE) {
            const chf_area piece = {bounds.column + x, bounds.row + y,
                                    MIN(PIECE, bounds.columns - x), 1};
            if (!chf_grid_is_empty(job->grid, piece))
                write_piece(job, piece);
        }
    }
    chf_output_printf(job->output,
                      "    {0, 0, NULL},\n};\n\n"
                      "/* NULL if memory is short. Free it with chf_grid_free(). */\n"
                      "static inline chf_grid *%s_new_grid(void)\n{\n"
                      "    const chf_area bounds = {%d, %d, %d, %d};\n"
                      "    return chamfer_fill_grid(chf_grid_new(bounds, %d, %d), %s_cells);\n}\n",
                      level, bounds.column, bounds.row, bounds.columns, bounds.rows,
                      job->map->cell_width, job->map->cell_height, level);
}

/* With all its digits, so that the game moves exactly as the map does. */
static void write_exactly(chf_output *output, double value)
{
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    if (value == (int32_t)CLAMP(value, INT32_MIN, INT32_MAX))
        ed_write_number(output, value);
    else
        chf_output_text(output, g_ascii_dtostr(digits, sizeof digits, value));
}

static void write_field(chf_output *output, const char *name, double value)
{
    if (value == 0)
        return;
    chf_output_printf(output, ", .%s = ", name);
    write_exactly(output, value);
}

static void write_spec(chf_output *output, const chf_spec *spec, const char *level, size_t *routed)
{
    static const char *const kinds[] = {"PLAYER",  "BLOCK",    "EVENT",
                                        "COUNTER", "FOLLOWER", "VEHICLE"};
    static const char *const ramps[] = {"FLAT", "RAMP_X", "RAMP_Y"};
    static const char *const triggers[] = {"ACTION", "PLAYER_TOUCH", "EVENT_TOUCH", "SIGHT"};
    chf_output_printf(output, "    {.kind = CHF_%s, .id = %u, .box = {%d, %d, %d, %d}",
                      kinds[spec->kind], spec->id, spec->box.x, spec->box.y, spec->box.width,
                      spec->box.height);
    write_field(output, "z", spec->z);
    write_field(output, "z_height", spec->z_height);
    write_field(output, "speed", spec->speed);
    write_field(output, "z_step", spec->z_step);
    write_field(output, "z_gravity", spec->z_gravity);
    write_field(output, "jump", spec->jump);
    write_field(output, "move_grid", spec->move_grid);
    if (spec->ramp)
        chf_output_printf(output, ", .ramp = CHF_%s", ramps[spec->ramp]);
    write_field(output, "z_height_end", spec->z_height_end);
    write_field(output, "move_x", spec->move_x);
    write_field(output, "move_y", spec->move_y);
    write_field(output, "move_z", spec->move_z);
    write_field(output, "period", spec->period);
    if (spec->trigger)
        chf_output_printf(output, ", .trigger = CHF_TRIGGER_%s", triggers[spec->trigger]);
    write_field(output, "solid", spec->solid);
    write_field(output, "route_loops", spec->route_loops);
    write_field(output, "range", spec->range);
    if (spec->route_length)
        chf_output_printf(output, ", .route = %s_routes + %zu", level, *routed);
    write_field(output, "route_length", spec->route_length);
    *routed += (size_t)spec->route_length;
    chf_output_text(output, "},\n");
}

static void write_routes(chf_output *output, const chf_level *read, const char *level)
{
    bool any = false;
    for (int32_t i = 0; i < read->count; i++) {
        if (!read->specs[i].route_length)
            continue;
        if (!any)
            chf_output_printf(output, "\nstatic const chf_pixel %s_routes[] = {\n", level);
        any = true;
        chf_output_text(output, "    {");
        ed_write_points(output, read->specs[i].route, (size_t)read->specs[i].route_length, "}, {");
        chf_output_text(output, "},\n");
    }
    chf_output_text(output, any ? "};\n" : "");
}

static void write_world(EdExportJob *job, const chf_level *read, const char *level)
{
    chf_output *output = job->output;
    chf_spec player = read->specs[0];
    chf_pixel start;
    if (!read->has_player &&
        chf_start_place(job->grid, player.box.width, player.box.height, &start)) {
        player.box.x = start.x;
        player.box.y = start.y;
    }
    write_routes(output, read, level);
    chf_output_printf(output, "\nstatic const chf_spec %s_specs[] = {\n", level);
    size_t routed = 0;
    for (int32_t i = 0; i < read->count; i++)
        write_spec(output, i ? &read->specs[i] : &player, level, &routed);

    chf_output_printf(output,
                      "};\n\n/* The name of each body of the world. */\n"
                      "static const char *const %s_names[] = {\n",
                      level);
    for (int32_t i = 0; i < read->count; i++) {
        chf_output_text(output, "    ");
        ed_write_string(output, ED_SYNTAX_C, read->origins[i].name);
        chf_output_text(output, ",\n");
    }
    chf_output_printf(output,
                      "};\n\n/* NULL if memory is short. Free it with chf_world_free(). */\n"
                      "static inline chf_world *%s_new_world(const chf_grid *grid)\n{\n"
                      "    return chf_world_new(grid, %s_specs, %d);\n}\n",
                      level, level, read->count);
}

/* Frees `list`, and returns how many entries it made. */
static size_t write_properties(EdExportJob *job, const char *prefix, GArray *list)
{
    size_t count = 0;
    for (guint i = 0; i < list->len; i++) {
        const chf_property property = g_array_index(list, chf_property, i);
        g_autofree char *name = *property.name ? g_strconcat(prefix, property.name, NULL)
                                               : g_strdup_printf("%s%u", prefix, i);
        if (property.type == CHF_PROPERTY_CLASS || property.type == CHF_PROPERTY_LIST) {
            g_autofree char *inner = g_strconcat(name, ".", NULL);
            count += write_properties(job, inner, ed_property_parts(property));
            continue;
        }
        g_autofree char *text = ed_export_value(job, property).text;
        chf_output_text(job->output, "    {");
        ed_write_string(job->output, ED_SYNTAX_C, name);
        chf_output_text(job->output, ", ");
        ed_write_string(job->output, ED_SYNTAX_C, text ? text : property.value);
        chf_output_text(job->output, "},\n");
        count++;
    }
    g_array_unref(list);
    return count;
}

static void write_objects(EdExportJob *job, const char *level)
{
    chf_output *output = job->output;
    g_autoptr(GArray) starts = g_array_new(FALSE, FALSE, sizeof(size_t));
    chf_output_printf(
        output, "\nstatic const chamfer_property %s_properties[] = {\n    {NULL, NULL},\n", level);
    size_t layer = 0, next = 1;
    for (const chf_object *object = NULL; (object = ed_next_object(job->map, &layer, object));) {
        const size_t count =
            write_properties(job, "", chf_properties_list(chf_object_properties(object)));
        const size_t start = count ? next : 0;
        g_array_append_val(starts, start);
        chf_output_text(output, count ? "    {NULL, NULL},\n" : "");
        next += count ? count + 1 : 0;
    }

    chf_output_printf(output, "};\n\nstatic const chamfer_object %s_objects[] = {\n", level);
    const chf_object *object = NULL;
    layer = 0;
    for (guint i = 0; (object = ed_next_object(job->map, &layer, object)); i++) {
        chf_output_printf(output, "    {%u, ", object->id);
        ed_write_string(output, ED_SYNTAX_C, object->name);
        chf_output_text(output, ", ");
        ed_write_string(output, ED_SYNTAX_C, chf_object_class(object));
        const chf_extent box = chf_object_box(object);
        const double numbers[] = {box.x + object->layer->shown.offset_x,
                                  box.y + object->layer->shown.offset_y, box.width, box.height,
                                  object->rotation};
        for (size_t n = 0; n < G_N_ELEMENTS(numbers); n++) {
            chf_output_text(output, ", ");
            write_exactly(output, numbers[n]);
        }
        chf_output_printf(output, ", %s_properties + %zu},\n", level,
                          g_array_index(starts, size_t, i));
        if (object->point_count)
            ed_export_note(job, _("Polygons and polylines are listed by their boxes; only routes "
                                  "keep their points."));
    }
    chf_output_printf(output, "    {0, NULL, NULL, 0, 0, 0, 0, 0, %s_properties},\n};\n", level);
}

gboolean ed_write_c(EdExportJob *job, GError **error G_GNUC_UNUSED)
{
    g_autoptr(chf_level) read = chf_level_new(job->map);
    if (read->fault_count) {
        const chf_fault *fault = &read->faults[0];
        ed_export_note(job, _("Defaults stand in for invalid properties (%zu), such as: %s"),
                       read->fault_count, fault->message);
    }
    g_autofree char *level = ed_export_level_name(job);
    chf_output_printf(job->output,
                      "/* A level exported from Chamfer. Link libchamfer. */\n"
                      "#ifndef CHAMFER_LEVEL_%s\n#define CHAMFER_LEVEL_%s\n\n%s",
                      level, level, shared_part);
    write_grid(job, level);
    write_world(job, read, level);
    write_objects(job, level);
    chf_output_text(job->output, "\n#endif\n");
    return TRUE;
}
