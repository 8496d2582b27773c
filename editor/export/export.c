/* The table of exporters, and what is done around each of them. */
#include "draw/png.h"
#include "export/job.h"

#include <chamfer/tmx/edit.h>
#include <chamfer/tmx/file.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

static gboolean write_tmx(EdExportJob *job, GError **error)
{
    const char *name = job->options->encoding;
    if (!name)
        return chf_map_write(job->map, job->path, error);

    chf_encoding encoding;
    if (!chf_encoding_parse(name, &encoding)) {
        g_set_error(
            error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
            _("%s: there is no encoding \"%s\"; there are csv, base64, gzip, zlib, zstd, xml"),
            job->path, name);
        return FALSE;
    }
    g_autoptr(chf_map) copy = chf_map_snapshot(job->map);
    for (size_t i = 0; i < copy->layer_count; i++)
        if (copy->layers[i]->kind == CHF_LAYER_TILES)
            chf_map_set_encoding(copy, copy->layers[i], encoding);
    return chf_map_write(copy, job->path, error);
}

static gboolean write_png(EdExportJob *job, GError **error)
{
    g_autoptr(EdPictures) pictures = ed_pictures_new();
    if (!ed_png_write(job->map, pictures, job->options->scale, job->output, error)) {
        g_prefix_error(error, "%s: ", job->path);
        return FALSE;
    }
    ed_pictures_note_unreadable(pictures, job->map, job->notes);
    return TRUE;
}

#define ONLY_WALLS (ED_EXPORT_LACKS_ART | ED_EXPORT_LACKS_OBJECTS | ED_EXPORT_LACKS_PROPERTIES)
#define WALLS_AND_OBJECTS (ED_EXPORT_LACKS_ART | ED_EXPORT_LACKS_PROPERTIES)

// clang-format off
static const EdExporter exporters[] = {
    {"json", N_("Tiled JSON"), N_("The whole map, for Phaser and other readers of Tiled’s JSON"),
     {".json", ".tmj"}, 0, 0, ed_write_json},
    {"lua", N_("LÖVE (Lua)"), N_("The whole map and its wall outlines, for Simple Tiled Implementation"),
     {".lua"}, 0, 0, ed_write_lua},
    {"godot", N_("Godot 4 Scene"), N_("The walls as a static body, and the objects as nodes"),
     {".tscn"}, 0, ED_EXPORT_LACKS_ART, ed_write_godot},
    {"godot3", N_("Godot 3 Scene"), N_("The walls as a static body, and the objects as nodes"),
     {".tscn"}, 0, ED_EXPORT_LACKS_ART, ed_write_godot3},
    {"gml", N_("GameMaker Script"), N_("A ds_grid of cell types, and an array of objects"),
     {".gml"}, 0, WALLS_AND_OBJECTS, ed_write_gml},
    {"outline", N_("Wall Outlines"), N_("Loops and convex pieces in JSON, for any physics engine"),
     {".outline.json"}, 0, ONLY_WALLS, ed_write_outline},
    {"c", N_("C Header"), N_("Cells and objects, for a game that links libchamfer"),
     {".h"}, 0, WALLS_AND_OBJECTS, ed_write_c},
    {"csv", N_("CSV Grid"), N_("The cell types 0 to 5, a row a line"),
     {".csv"}, 0, ONLY_WALLS, ed_write_csv},
    {"png", N_("PNG Picture"), N_("The visible layers, as Tiled draws them"),
     {".png"}, ED_EXPORT_TAKES_SCALE, 0, write_png},
    {"svg", N_("SVG Plan"), N_("The walls and objects as vector shapes"),
     {".svg"}, ED_EXPORT_TAKES_SCALE, ED_EXPORT_LACKS_ART, ed_write_svg},
    {"tmx", N_("Tiled Map"), N_("A copy of the map, in any encoding"),
     {".tmx"}, ED_EXPORT_TAKES_ENCODING, 0, write_tmx},
};
// clang-format on

const EdExporter *ed_exporters(size_t *count)
{
    *count = G_N_ELEMENTS(exporters);
    return exporters;
}

static char *format_names(void)
{
    GString *names = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(exporters); i++)
        g_string_append_printf(names, "%s%s", i ? ", " : "", exporters[i].name);
    return g_string_free(names, FALSE);
}

const EdExporter *ed_exporter_named(const char *name, GError **error)
{
    for (size_t i = 0; i < G_N_ELEMENTS(exporters); i++)
        if (g_ascii_strcasecmp(exporters[i].name, name) == 0)
            return &exporters[i];
    g_autofree char *names = format_names();
    g_set_error(error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                _("there is no format \"%s\"; there are %s"), name, names);
    return NULL;
}

const EdExporter *ed_exporter_for_path(const char *path, GError **error)
{
    g_autofree char *lower = g_ascii_strdown(path, -1);
    const EdExporter *found = NULL;
    size_t longest = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(exporters); i++) {
        for (const char *const *extension = exporters[i].extensions; *extension; extension++) {
            if (strlen(*extension) > longest && g_str_has_suffix(lower, *extension)) {
                found = &exporters[i];
                longest = strlen(*extension);
            }
        }
    }
    g_autofree char *names = found ? NULL : format_names();
    if (!found)
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                    _("%s: its extension names no format; give --format with one of %s"), path,
                    names);
    return found;
}

char *ed_walls_doubt(const chf_collision *collision)
{
    if (chf_collision_get_source(collision) == CHF_COLLISION_NONE)
        return g_strdup(_("The map has no collision layer or shapes, so only its edge is a wall."));
    if (!chf_collision_inexact_cells(collision))
        return NULL;
    g_autofree char *source = chf_collision_describe(collision);
    return g_strdup_printf(_("The walls are fitted to cells from %s."), source);
}

static bool has_content(const chf_layer *layer)
{
    if (layer->kind != CHF_LAYER_TILES)
        return layer->image.path || layer->image.bytes;
    chf_chunk_iter it = chf_cells_chunks(layer->cells, layer->area);
    return chf_chunk_iter_next(&it);
}

static bool has_game_properties(const EdExportJob *job, const chf_node *owner)
{
    g_autoptr(GArray) list = ed_export_properties(job, chf_properties_of(owner));
    for (guint i = 0; i < list->len; i++) {
        const char *name = g_array_index(list, chf_property, i).name;
        if (!g_str_has_prefix(name, "cell:") && !g_str_equal(name, "collision") &&
            !g_str_equal(name, "collidable"))
            return true;
    }
    return false;
}

static void note_what_is_lacking(EdExportJob *job, const EdExporter *exporter)
{
    g_autoptr(GString) art = g_string_new(NULL);
    size_t objects = 0;
    bool properties = has_game_properties(job, job->map->node);
    for (size_t i = 0; i < job->map->layer_count; i++) {
        const chf_layer *layer = job->map->layers[i];
        objects += layer->object_count;
        properties = properties || has_game_properties(job, layer->node);
        if (layer != chf_collision_layer(job->collision) && has_content(layer))
            g_string_append_printf(art, "%s\"%s\"", art->len ? ", " : "", layer->name);
    }
    if (exporter->lacks & ED_EXPORT_LACKS_ART && art->len)
        ed_export_note(job, _("This format carries no art, so these layers are left out: %s."),
                       art->str);
    if (exporter->lacks & ED_EXPORT_LACKS_OBJECTS && objects)
        ed_export_note(job, _("This format carries no objects; the map has %zu."), objects);
    if (exporter->lacks & ED_EXPORT_LACKS_PROPERTIES && properties)
        ed_export_note(job, _("This format carries no properties of the map or its layers."));

    g_autofree char *doubt = exporter->lacks ? ed_walls_doubt(job->collision) : NULL;
    if (doubt)
        ed_export_note(job, "%s", doubt);
}

bool ed_is_same_file(const char *a, const char *b)
{
    GStatBuf one, other;
    return a && b && g_stat(a, &one) == 0 && g_stat(b, &other) == 0 && one.st_dev == other.st_dev &&
           one.st_ino == other.st_ino;
}

static bool may_replace(const EdExporter *exporter, const chf_map *map, const char *path,
                        GError **error)
{
    g_auto(GStrv) used = chf_map_dependencies(map);
    bool needed = exporter->write != write_tmx && ed_is_same_file(path, map->path);
    for (char **file = used; *file && !needed; file++)
        needed = ed_is_same_file(path, *file);
    if (needed)
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_EXISTS,
                    _("%s: this is the map or one of its files, which an export may not replace"),
                    path);
    return !needed;
}

gboolean ed_export(const EdExporter *exporter, const chf_map *map, const char *path,
                   const EdExportOptions *options, GPtrArray *notes, GError **error)
{
    if (!may_replace(exporter, map, path, error))
        return FALSE;
    EdExportOptions settled = *options;
    if (!(settled.scale > 0))
        settled.scale = 1;
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    g_autofree char *folder = g_path_get_dirname(absolute);
    EdExportJob job = {
        .map = map, .path = path, .folder = folder, .options = &settled, .notes = notes};

    const bool reads_walls = exporter->write != write_tmx && exporter->write != write_png;
    g_autoptr(chf_collision) collision = NULL;
    if (reads_walls || options->collision_layer) {
        collision = chf_collision_new(map, options->collision_layer, error);
        if (!collision) {
            g_prefix_error(error, "%s: ", map->path ? map->path : path);
            return FALSE;
        }
        job.collision = collision;
        job.grid = chf_collision_grid(collision);
        note_what_is_lacking(&job, exporter);
    }
    /* A map is written together with its side files, so it opens its own output. */
    if (exporter->write == write_tmx)
        return write_tmx(&job, error);

    g_autoptr(chf_output) output = chf_output_open(path, error);
    job.output = output;
    return output && exporter->write(&job, error) &&
           chf_progress_report(N_("Finishing the file"), 0, 1, error) &&
           chf_output_commit(output, error);
}
