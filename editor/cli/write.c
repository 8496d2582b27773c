/* chamfer-cli export, autotile and generate: the commands that end by writing a map to OUT. */
#include "cli/cli.h"

#include "art/art.h"

#include <chamfer/autotile.h>
#include <chamfer/generate.h>
#include <glib/gi18n-lib.h>

/* Where and how to write. */
typedef struct {
    char *format, *encoding, *scale; /* as typed */
    const char *path;
    const EdExporter *exporter;
    EdExportOptions options;
} Destination;

static void destination_clear(Destination *to)
{
    g_free(to->format);
    g_free(to->encoding);
    g_free(to->scale);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Destination, destination_clear)

static bool choose_exporter(Destination *to, GError **error)
{
    to->exporter =
        to->format ? ed_exporter_named(to->format, error) : ed_exporter_for_path(to->path, error);
    if (!to->exporter)
        return false;
    if (to->encoding && !(to->exporter->takes & ED_EXPORT_TAKES_ENCODING))
        return cli_refuse(error, _("the format %s has no --encoding"), to->exporter->name);
    if (to->scale && !(to->exporter->takes & ED_EXPORT_TAKES_SCALE))
        return cli_refuse(error, _("the format %s has no --scale"), to->exporter->name);
    to->options.encoding = to->encoding;
    return cli_read_number("--scale", to->scale, ED_EXPORT_LEAST_SCALE, ED_EXPORT_MOST_SCALE,
                           &to->options.scale, error);
}

/* Parses the call, with `count` options of its own. OUT is its last operand. */
static bool parse(CliCall *call, const GOptionEntry *own, guint count, Destination *to,
                  GError **error)
{
    const GOptionEntry common[] = {
        {"format", 0, 0, G_OPTION_ARG_FILENAME, &to->format,
         N_("Write this format, whatever the extension of OUT"), N_("FORMAT")},
        {"encoding", 0, 0, G_OPTION_ARG_FILENAME, &to->encoding,
         N_("For tmx: csv, base64, gzip, zlib, zstd or xml (default: as each layer is)"), "E"},
        {"scale", 0, 0, G_OPTION_ARG_FILENAME, &to->scale,
         N_("For png and svg: the picture's scale (default: 1)"), "S"},
    };
    g_autoptr(GArray) options = g_array_new(TRUE, TRUE, sizeof(GOptionEntry));
    g_array_append_vals(options, own, count);
    g_array_append_vals(options, common, G_N_ELEMENTS(common));
    if (!cli_parse(call, &g_array_index(options, GOptionEntry, 0), error))
        return false;
    to->path = call->operands[g_strv_length(call->operands) - 1];
    if (g_str_equal(to->path, "-"))
        to->path = "/dev/stdout";
    to->options.collision_layer = call->collision_layer;
    return choose_exporter(to, error);
}

static CliStatus write_map(const chf_map *map, const Destination *to, GError **error)
{
    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    if (!ed_export(to->exporter, map, to->path, &to->options, notes, error))
        return CLI_FAILED;
    for (guint i = 0; i < notes->len; i++)
        cli_tell("%s: %s", to->path, (const char *)notes->pdata[i]);
    return CLI_OK;
}

static CliStatus run_export(CliCall *call, GError **error)
{
    g_auto(Destination) to = {0};
    if (!parse(call, NULL, 0, &to, error))
        return CLI_FAILED;
    g_autoptr(CliLevel) level = cli_level_read(call, call->operands[0], true, error);
    return level ? write_map(level->map, &to, error) : CLI_FAILED;
}

const CliCommand cli_export = {
    .name = "export",
    .operands = "MAP OUT",
    .summary = N_("Write a map for an engine, or as a picture"),
    .details = N_("Formats, and the extensions that choose them:\n"
                  "  tmx       .tmx            the whole map\n"
                  "  json      .json, .tmj     Phaser and other readers of Tiled's JSON\n"
                  "  lua       .lua            LÖVE, with Simple Tiled Implementation\n"
                  "  godot     .tscn           a Godot 4 scene\n"
                  "  godot3                    a Godot 3 scene\n"
                  "  gml       .gml            a GameMaker script\n"
                  "  outline   .outline.json   wall polygons for any physics engine\n"
                  "  c         .h              a header for a game that links libchamfer\n"
                  "  csv       .csv            the cell types, a row a line\n"
                  "  png       .png            the visible layers\n"
                  "  svg       .svg            a plan of the walls and objects"),
    .reads_maps = true,
    .run = run_export,
};

static bool autotile(CliLevel *level, chf_corners corners, GError **error)
{
    chf_grid *grid = chf_grid_copy(level->grid);
    const chf_area changed =
        grid ? chf_autotile(grid, chf_grid_bounds(grid), corners) : (chf_area){0};
    const bool done = grid && (chf_area_is_empty(changed) ||
                               chf_collision_write_grid(level->collision, level->map, grid));
    /* Art follows the map's own walls, not those of a layer that was named for this call. */
    if (done && chf_collision_layer(level->collision) == chf_map_collision_layer(level->map))
        ed_art_update(level->map, grid, changed);
    chf_grid_free(grid);
    if (!done)
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_NO_SPACE,
                    _("%s: there is no room for the slopes: memory or gids have run out"),
                    level->path);
    return done;
}

static CliStatus run_autotile(CliCall *call, GError **error)
{
    static const char *const rules[] = {
        [CHF_CORNERS_STEPS] = "steps", [CHF_CORNERS_ALL] = "all", NULL};
    g_autofree char *rule = NULL;
    const GOptionEntry options[] = {
        {"corners", 0, 0, G_OPTION_ARG_FILENAME, &rule, N_("Which corners to cut (default: steps)"),
         "steps|all"},
    };
    g_auto(Destination) to = {0};
    int corners = CHF_CORNERS_STEPS;
    if (!parse(call, options, G_N_ELEMENTS(options), &to, error) ||
        !cli_read_choice("--corners", rule, rules, &corners, error))
        return CLI_FAILED;

    g_autoptr(CliLevel) level = cli_level_open(call, call->operands[0], true, error);
    if (!level)
        return CLI_FAILED;
    const size_t layer_count = level->map->layer_count;
    if (!autotile(level, (chf_corners)corners, error))
        return CLI_FAILED;
    /* Walls that were drawn as objects have moved to a new collision layer. */
    if (level->map->layer_count != layer_count)
        to.options.collision_layer = NULL;
    /* Writing needs only the map, and is when memory peaks. */
    g_clear_pointer(&level->collision, chf_collision_free);
    level->grid = NULL;
    return write_map(level->map, &to, error);
}

const CliCommand cli_autotile = {
    .name = "autotile",
    .operands = "MAP OUT",
    .summary = N_("Cut the corners of all walls into slopes"),
    .details = N_("With \"steps\", staircases become diagonals and rectangles stay square. With\n"
                  "\"all\", every outer corner is cut. No passage narrows and no wall opens.\n"
                  "OUT may be MAP itself, or of any format that export writes."),
    .reads_maps = true,
    .run = run_autotile,
};

static chf_map *generate(chf_area bounds, chf_pixel cell, chf_level_kind kind, uint64_t seed,
                         GError **error)
{
    if (!chf_grid_fits(bounds, cell.x, cell.y)) {
        cli_refuse(error, _("--size is too large: a map may have %d cells, and %d px a side"),
                   CHF_MAX_CELLS, CHF_MAX_PIXEL);
        return NULL;
    }
    chf_grid *grid = chf_grid_new(bounds, cell.x, cell.y);
    chf_map *map = NULL;
    if (grid && chf_generate(grid, kind, seed))
        map = chf_map_new_from_grid(grid, error);
    else
        cli_refuse(error, _("there is not enough memory for a level of this --size"));
    chf_grid_free(grid);
    return map;
}

static CliStatus run_generate(CliCall *call, GError **error)
{
    static const char *const kinds[] = {[CHF_LEVEL_CAVES] = "caves",
                                        [CHF_LEVEL_ROOMS] = "rooms",
                                        [CHF_LEVEL_FIELD] = "field",
                                        NULL};
    g_autofree char *size = NULL, *cell_size = NULL, *kind_name = NULL, *seed_text = NULL;
    const GOptionEntry options[] = {
        {"size", 0, 0, G_OPTION_ARG_FILENAME, &size, N_("The size in cells (required)"), "WxH"},
        {"kind", 0, 0, G_OPTION_ARG_FILENAME, &kind_name, N_("What to make (default: caves)"),
         "caves|rooms|field"},
        {"seed", 0, 0, G_OPTION_ARG_FILENAME, &seed_text, N_("Which one to make (default: 1)"),
         "N"},
        {"cell-size", 0, 0, G_OPTION_ARG_FILENAME, &cell_size,
         N_("A cell's size in px (default: 32x32)"), "WxH"},
    };
    g_auto(Destination) to = {0};
    chf_area bounds = {0};
    chf_pixel cell = {32, 32};
    int kind = CHF_LEVEL_CAVES;
    guint64 seed = 1;
    if (!parse(call, options, G_N_ELEMENTS(options), &to, error) ||
        !(size || cli_refuse(error, _("generate needs --size WxH"))) ||
        !cli_read_size("--size", size, &bounds.columns, &bounds.rows, error) ||
        !cli_read_size("--cell-size", cell_size, &cell.x, &cell.y, error) ||
        !cli_read_choice("--kind", kind_name, kinds, &kind, error))
        return CLI_FAILED;
    if (seed_text && !g_ascii_string_to_unsigned(seed_text, 10, 0, G_MAXUINT64, &seed, NULL)) {
        cli_refuse(error, _("--seed takes a whole number from 0, not \"%s\""), seed_text);
        return CLI_FAILED;
    }

    g_autoptr(chf_map) map = generate(bounds, cell, (chf_level_kind)kind, seed, error);
    return map ? write_map(map, &to, error) : CLI_FAILED;
}

const CliCommand cli_generate = {
    .name = "generate",
    .operands = "OUT",
    .summary = N_("Make a level to start from"),
    .details =
        N_("Its slopes are in place and all its floor is connected. The same size, kind and\n"
           "seed give the same level everywhere. OUT may be of any format that export writes."),
    .run = run_generate,
};
