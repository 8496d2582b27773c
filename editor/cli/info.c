/* chamfer-cli info: what a map holds, for people or as JSON. */
#include "cli/cli.h"
#include "export/tree.h"

#include <glib/gi18n-lib.h>
#include <stdio.h>

static const char *const layer_kinds[] = {
    [CHF_LAYER_TILES] = N_("tiles"),
    [CHF_LAYER_OBJECTS] = N_("objects"),
    [CHF_LAYER_IMAGE] = N_("image"),
    [CHF_LAYER_GROUP] = N_("group"),
};

static const char *const tileset_states[] = {
    [CHF_TILESET_USABLE] = N_("usable"),
    [CHF_TILESET_MISSING] = N_("missing"),
    [CHF_TILESET_UNUSABLE] = N_("unusable"),
};

static const char *const sources[] = {
    [CHF_COLLISION_NONE] = "none",
    [CHF_COLLISION_CHOSEN] = "chosen",
    [CHF_COLLISION_BY_PROPERTY] = "property",
    [CHF_COLLISION_BY_NAME] = "name",
    [CHF_COLLISION_SHAPES] = "shapes",
};

static void count_cells(const chf_grid *grid, uint32_t counts[CHF_CELL_TYPES])
{
    const chf_area bounds = chf_grid_bounds(grid);
    for (int32_t row = bounds.row; row < bounds.row + bounds.rows; row++) {
        if (chf_grid_is_empty(grid, (chf_area){bounds.column, row, bounds.columns, 1})) {
            counts[CHF_EMPTY] += (uint32_t)bounds.columns;
            continue;
        }
        const uint8_t *cells = chf_grid_row(grid, row);
        for (int32_t i = 0; i < bounds.columns; i++)
            counts[cells[i]]++;
    }
}

static void print_layer(const chf_layer *layer)
{
    for (const chf_layer *outer = layer->parent; outer; outer = outer->parent)
        fputs("  ", stdout);
    printf("  %s: ", layer->name);
    if (layer->kind == CHF_LAYER_OBJECTS)
        printf(g_dngettext(GETTEXT_PACKAGE, "%zu object", "%zu objects", layer->object_count),
               layer->object_count);
    else
        fputs(_(layer_kinds[layer->kind]), stdout);
    if (layer->kind == CHF_LAYER_TILES)
        printf(", %s", chf_encoding_name(layer->encoding));
    puts(layer->own.visible ? "" : _(", hidden"));
}

static void print_tileset(const chf_tileset *tileset)
{
    printf(_("  %s: first gid %u, "), tileset->name, tileset->first_gid);
    if (tileset->state == CHF_TILESET_USABLE)
        printf(_("%u tiles of %dx%d px"), tileset->tile_count, tileset->tile_width,
               tileset->tile_height);
    else
        fputs(_(tileset_states[tileset->state]), stdout);
    printf(", %s\n", chf_node_string(tileset->node, "source", _("embedded")));
}

static void print_text(const CliLevel *level, const uint32_t counts[CHF_CELL_TYPES])
{
    const chf_map *map = level->map;
    printf(_("Size: %dx%d cells of %dx%d px"), map->bounds.columns, map->bounds.rows,
           map->cell_width, map->cell_height);
    if (map->infinite)
        printf(_(", infinite, from cell %d, %d"), map->bounds.column, map->bounds.row);
    g_autofree char *source = chf_collision_describe(level->collision);
    printf(_("\nCollision: %s\n"), source);
    printf(_("Cells: %u empty, %u sloped, %u solid\n"), counts[CHF_EMPTY],
           counts[CHF_TOP_LEFT] + counts[CHF_TOP_RIGHT] + counts[CHF_BOTTOM_LEFT] +
               counts[CHF_BOTTOM_RIGHT],
           counts[CHF_SOLID]);

    puts(map->layer_count ? _("Layers, from the bottom:") : _("Layers: none"));
    for (size_t i = 0; i < map->layer_count; i++)
        print_layer(map->layers[i]);
    puts(map->tileset_count ? _("Tilesets:") : _("Tilesets: none"));
    for (size_t i = 0; i < map->tileset_count; i++)
        print_tileset(map->tilesets[i]);
}

static void write_layers(EdTree *json, const chf_layer *const *layers, size_t count)
{
    ed_tree_begin(json, "layers", ED_TREE_LIST);
    for (size_t i = 0; i < count; i++) {
        const chf_layer *layer = layers[i];
        ed_tree_begin(json, NULL, layer->child_count ? ED_TREE_RECORD : ED_TREE_ONE_LINE);
        ed_tree_string(json, "name", layer->name);
        ed_tree_string(json, "kind", layer_kinds[layer->kind]);
        ed_tree_bool(json, "visible", layer->own.visible);
        if (layer->kind == CHF_LAYER_TILES)
            ed_tree_string(json, "encoding", chf_encoding_name(layer->encoding));
        else if (layer->kind == CHF_LAYER_OBJECTS)
            ed_tree_number(json, "objects", (double)layer->object_count);
        else if (layer->kind == CHF_LAYER_GROUP)
            write_layers(json, layer->children, layer->child_count);
        ed_tree_end(json);
    }
    ed_tree_end(json);
}

static void write_tilesets(EdTree *json, const chf_map *map)
{
    ed_tree_begin(json, "tilesets", ED_TREE_LIST);
    for (size_t i = 0; i < map->tileset_count; i++) {
        const chf_tileset *tileset = map->tilesets[i];
        ed_tree_begin(json, NULL, ED_TREE_ONE_LINE);
        ed_tree_string(json, "name", tileset->name);
        ed_tree_number(json, "firstgid", tileset->first_gid);
        ed_tree_number(json, "tilecount", tileset->tile_count);
        ed_tree_string(json, "state", tileset_states[tileset->state]);
        if (tileset->path)
            ed_tree_string(json, "source", chf_node_string(tileset->node, "source", ""));
        ed_tree_end(json);
    }
    ed_tree_end(json);
}

static void write_collision(EdTree *json, const chf_collision *collision,
                            const uint32_t counts[CHF_CELL_TYPES])
{
    g_autofree char *description = chf_collision_describe(collision);
    ed_tree_begin(json, "collision", ED_TREE_RECORD);
    ed_tree_string(json, "source", sources[chf_collision_get_source(collision)]);
    if (chf_collision_layer(collision))
        ed_tree_string(json, "layer", chf_collision_layer(collision)->name);
    ed_tree_string(json, "description", description);
    ed_tree_number(json, "inexact", (double)chf_collision_inexact_cells(collision));
    ed_tree_begin(json, "cells", ED_TREE_LIST | ED_TREE_ONE_LINE);
    ed_tree_row(json, counts, CHF_CELL_TYPES);
    ed_tree_end(json);
    ed_tree_end(json);
}

static void print_json(const CliLevel *level, const uint32_t counts[CHF_CELL_TYPES])
{
    const chf_map *map = level->map;
    g_autoptr(chf_output) output = chf_output_new_in_memory();
    EdTree json = ed_tree_start(output, ED_SYNTAX_JSON, false);
    ed_tree_number(&json, "width", map->bounds.columns);
    ed_tree_number(&json, "height", map->bounds.rows);
    ed_tree_number(&json, "tilewidth", map->cell_width);
    ed_tree_number(&json, "tileheight", map->cell_height);
    ed_tree_bool(&json, "infinite", map->infinite);
    ed_tree_number(&json, "startx", map->bounds.column);
    ed_tree_number(&json, "starty", map->bounds.row);
    write_collision(&json, level->collision, counts);
    write_layers(&json, map->top_layers, map->top_layer_count);
    write_tilesets(&json, map);

    g_autoptr(GPtrArray) warnings = chf_map_warnings(map);
    ed_tree_begin(&json, "warnings", ED_TREE_LIST);
    for (guint i = 0; i < warnings->len; i++)
        ed_tree_string(&json, NULL, ((const chf_warning *)warnings->pdata[i])->message);
    ed_tree_end(&json);
    ed_tree_finish(&json);
    cli_print_output(output);
}

static CliStatus run(CliCall *call, GError **error)
{
    gboolean json = FALSE;
    const GOptionEntry options[] = {
        {"json", 0, 0, G_OPTION_ARG_NONE, &json, N_("Print JSON"), NULL},
        G_OPTION_ENTRY_NULL,
    };
    if (!cli_parse(call, options, error))
        return CLI_FAILED;
    g_autoptr(CliLevel) level = cli_level_read(call, call->operands[0], true, error);
    if (!level || !cli_level_find_walls(level, call, false, error))
        return CLI_FAILED;

    uint32_t counts[CHF_CELL_TYPES] = {0};
    count_cells(level->grid, counts);
    (json ? print_json : print_text)(level, counts);
    return CLI_OK;
}

const CliCommand cli_info = {
    .name = "info",
    .operands = "MAP",
    .summary = N_("Show a map's size, layers, tilesets and source of collision"),
    .details = N_("Missing tilesets, pictures and templates are named on standard error."),
    .reads_maps = true,
    .run = run,
};
