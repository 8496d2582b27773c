/* A Godot scene: a static body of convex walls, and a node for each object. */
#include "export/job.h"

#include <glib/gi18n-lib.h>

/* How far the walls around the map reach, in px: no body passes through them in one step. */
#define EDGE_THICKNESS 1024

static const EdPunctuation dictionary = {"{", "", ": ", "", "}", ".0"};

typedef struct {
    EdExportJob *job;
    chf_output *output;
    int version;
    const char *points_type;
} Scene;

static void begin_points(const Scene *scene)
{
    chf_output_text(scene->output, scene->points_type);
    chf_output_text(scene->output, "(");
}

static void write_wall(const Scene *scene, const char *name, size_t number, const chf_pixel *points,
                       size_t count)
{
    chf_output_text(scene->output, "\n[node name=\"");
    chf_output_text(scene->output, name);
    ed_write_number(scene->output, (double)number);
    chf_output_text(scene->output, "\" type=\"CollisionPolygon2D\" parent=\"Walls\"]\npolygon = ");
    begin_points(scene);
    ed_write_points(scene->output, points, count, ", ");
    chf_output_text(scene->output, ")\n");
}

static void write_edge(const Scene *scene)
{
    const chf_rect map = chf_grid_extent(scene->job->grid);
    const int32_t thick = EDGE_THICKNESS, wide = map.width + 2 * thick;
    const chf_rect sides[] = {
        {map.x - thick, map.y - thick, wide, thick},
        {map.x - thick, map.y + map.height, wide, thick},
        {map.x - thick, map.y, thick, map.height},
        {map.x + map.width, map.y, thick, map.height},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(sides) && sides[i].height > 0; i++) {
        const int32_t left = sides[i].x, right = left + sides[i].width;
        const int32_t top = sides[i].y, bottom = top + sides[i].height;
        const chf_pixel corners[] = {{left, top}, {right, top}, {right, bottom}, {left, bottom}};
        write_wall(scene, "Edge", i + 1, corners, G_N_ELEMENTS(corners));
    }
}

/* A name that is not yet `taken`, which maps each name to the last number put after it. The table
 * owns the result. */
static const char *claim(GHashTable *taken, const char *wish)
{
    char *name = g_strdup(wish);
    guint number = GPOINTER_TO_UINT(g_hash_table_lookup(taken, wish));
    while (g_hash_table_contains(taken, name)) {
        g_free(name);
        name = g_strdup_printf("%s_%u", wish, ++number);
        g_hash_table_insert(taken, g_strdup(wish), GUINT_TO_POINTER(number));
    }
    g_hash_table_insert(taken, name, GUINT_TO_POINTER(1));
    return name;
}

static GHashTable *names_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

/* Godot's paths give these characters a meaning. */
static const char *node_name(const Scene *scene, GHashTable *siblings, const char *given,
                             const char *fallback)
{
    g_autofree char *wish = g_strdelimit(g_strdup(*given ? given : fallback), ".:@/\"%\n\r\t", '_');
    const char *name = claim(siblings, wish);
    if (*given && !g_str_equal(name, given))
        ed_export_note(scene->job, _("Some nodes have other names than their objects, as Godot "
                                     "requires; the metadata \"tmx\" has the real ones."));
    return name;
}

static void begin_node(const Scene *scene, const char *name, const char *parent)
{
    chf_output_text(scene->output, "\n[node name=");
    ed_write_string(scene->output, ED_SYNTAX_JSON, name);
    chf_output_text(scene->output, " type=\"Node2D\"");
    if (parent) {
        chf_output_text(scene->output, " parent=");
        ed_write_string(scene->output, ED_SYNTAX_JSON, parent);
    }
    chf_output_text(scene->output, "]\n");
}

static void write_pair(chf_output *output, const char *before, double x, double y,
                       const char *after)
{
    chf_output_text(output, before);
    ed_write_number(output, x);
    chf_output_text(output, ", ");
    ed_write_number(output, y);
    chf_output_text(output, after);
}

static void begin_entry(const Scene *scene, const char *key)
{
    if (scene->version == 3) {
        ed_write_string(scene->output, ED_SYNTAX_JSON, key);
        chf_output_text(scene->output, ": ");
    } else {
        chf_output_text(scene->output, "metadata/");
        chf_output_text(scene->output, key);
        chf_output_text(scene->output, " = ");
    }
}

/* Godot 4 takes only identifiers as the names of metadata. */
static bool can_name_metadata(const Scene *scene, const char *name)
{
    const bool identifier =
        !g_ascii_isdigit(*name) && !name[strspn(name, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_")];
    return *name && !g_str_equal(name, "tmx") && (identifier || scene->version == 3);
}

/* Writes each property as metadata, and starts the entry "tmx", which lists them all again. */
static void begin_metadata(const Scene *scene, const char *name, chf_properties properties)
{
    chf_output *output = scene->output;
    chf_output_text(output, scene->version == 3 ? "__meta__ = {\n" : "");
    g_autoptr(GArray) list = ed_export_properties(scene->job, properties);
    for (guint i = 0; i < list->len; i++) {
        const chf_property property = g_array_index(list, chf_property, i);
        if (can_name_metadata(scene, property.name)) {
            begin_entry(scene, property.name);
            ed_write_property_value(scene->job, property, &dictionary);
            chf_output_text(output, scene->version == 3 ? ",\n" : "\n");
        } else {
            ed_export_note(scene->job, _("Some properties have names that Godot's metadata cannot "
                                         "have; find them in the metadata \"tmx\"."));
        }
    }
    begin_entry(scene, "tmx");
    chf_output_text(output, "{\"name\": ");
    ed_write_string(output, ED_SYNTAX_JSON, name);
    chf_output_text(output, ", \"properties\": ");
    ed_write_properties(scene->job, properties, &dictionary);
}

static void end_metadata(const Scene *scene)
{
    chf_output_text(scene->output, scene->version == 3 ? "}\n}\n" : "}\n");
}

static void write_object(const Scene *scene, const chf_object *object, const char *parent,
                         GHashTable *siblings)
{
    chf_output *output = scene->output;
    const char *class_name = chf_object_class(object);
    begin_node(scene, node_name(scene, siblings, object->name, *class_name ? class_name : "Object"),
               parent);
    const chf_vertex at = ed_object_position(object);
    write_pair(output, "position = Vector2(", at.x, at.y, ")\n");
    if (object->rotation != 0) {
        chf_output_text(output, "rotation = ");
        ed_write_number(output, object->rotation * G_PI / 180);
        chf_output_text(output, "\n");
    }

    begin_metadata(scene, object->name, chf_object_properties(object));
    chf_output_printf(output, ", \"id\": %u, \"shape\": \"%s\", \"class\": ", object->id,
                      ed_object_shape_name(object->shape));
    ed_write_string(output, ED_SYNTAX_JSON, class_name);
    const chf_extent box = chf_object_box(object);
    write_pair(output, ", \"rect\": Rect2(", box.x - object->x, box.y - object->y, ", ");
    write_pair(output, "", box.width, box.height, ")");
    if (object->point_count) {
        chf_output_text(output, ", \"points\": ");
        begin_points(scene);
        for (size_t i = 0; i < object->point_count; i++)
            write_pair(output, i ? ", " : "", object->points[i].x, object->points[i].y, "");
        chf_output_text(output, ")");
    }
    if (object->shape == CHF_OBJECT_TEXT) {
        chf_output_text(output, ", \"text\": ");
        ed_write_string(output, ED_SYNTAX_JSON, chf_object_text(object).text);
    }
    end_metadata(scene);
}

static void write_object_layers(const Scene *scene)
{
    const chf_map *map = scene->job->map;
    g_autoptr(GHashTable) layer_names = names_new();
    claim(layer_names, "Walls");
    for (size_t i = 0; i < map->layer_count && !chf_progress_is_stopped(); i++) {
        const chf_layer *layer = map->layers[i];
        if (layer->kind != CHF_LAYER_OBJECTS)
            continue;
        const char *name = node_name(scene, layer_names, layer->name, "Objects");
        begin_node(scene, name, ".");
        begin_metadata(scene, layer->name, chf_properties_of(layer->node));
        end_metadata(scene);

        g_autoptr(GHashTable) siblings = names_new();
        for (const chf_object *object = layer->first_object; object; object = object->next)
            write_object(scene, object, name, siblings);
    }
}

static gboolean write_scene(EdExportJob *job, int version, GError **error)
{
    g_autoptr(chf_polygons) walls =
        ed_export_need_polygons(job, chf_outline_convex(job->grid), error);
    if (!walls)
        return FALSE;
    const Scene scene = {job, job->output, version,
                         version == 3 ? "PoolVector2Array" : "PackedVector2Array"};
    chf_output_printf(job->output, "[gd_scene format=%d]\n", version - 1);

    g_autofree char *level = ed_export_level_name(job);
    begin_node(&scene, level, NULL);
    begin_metadata(&scene, level, chf_properties_of(job->map->node));
    const chf_rect map = chf_grid_extent(job->grid);
    chf_output_printf(job->output, ", \"rect\": Rect2(%d, %d, %d, %d)", map.x, map.y, map.width,
                      map.height);
    end_metadata(&scene);

    chf_output_text(job->output, "\n[node name=\"Walls\" type=\"StaticBody2D\" parent=\".\"]\n");
    for (size_t i = 0; ed_export_next_polygon(i, walls); i++)
        write_wall(&scene, "Wall", i + 1, walls->points + walls->starts[i],
                   walls->starts[i + 1] - walls->starts[i]);
    write_edge(&scene);
    write_object_layers(&scene);
    return TRUE;
}

gboolean ed_write_godot(EdExportJob *job, GError **error)
{
    return write_scene(job, 4, error);
}

gboolean ed_write_godot3(EdExportJob *job, GError **error)
{
    return write_scene(job, 3, error);
}
