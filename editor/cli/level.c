#include "cli/cli.h"

#include <chamfer/tmx/csv.h>
#include <glib/gi18n-lib.h>

CliLevel *cli_level_read(const CliCall *call, const char *path, bool warn, GError **error)
{
    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    chf_map *map =
        chf_map_open(path, call->cell_types ? CHF_CSV_CELL_TYPES : CHF_CSV_GUESS, notes, error);
    if (!map)
        return NULL;
    for (guint i = 0; i < notes->len; i++)
        cli_tell("%s", (const char *)notes->pdata[i]);

    g_autoptr(GPtrArray) warnings = warn ? chf_map_warnings(map) : NULL;
    for (guint i = 0; warnings && i < warnings->len; i++) {
        const chf_warning *warning = warnings->pdata[i];
        const bool in_map = g_strcmp0(warning->file, map->path) == 0;
        cli_tell(_("%s:%d: warning: %s"), in_map ? path : warning->file, warning->line,
                 warning->cause);
    }

    CliLevel *level = g_new(CliLevel, 1);
    *level = (CliLevel){.path = path, .map = map};
    return level;
}

bool cli_level_find_walls(CliLevel *level, const CliCall *call, bool warn, GError **error)
{
    level->collision = chf_collision_new(level->map, call->collision_layer, error);
    if (!level->collision) {
        g_prefix_error(error, "%s: ", level->path);
        return false;
    }
    level->grid = chf_collision_grid(level->collision);

    g_autofree char *doubt = warn ? ed_walls_doubt(level->collision) : NULL;
    if (doubt)
        cli_tell("%s: %s", level->path, doubt);
    return true;
}

CliLevel *cli_level_open(const CliCall *call, const char *path, bool warn, GError **error)
{
    g_autoptr(CliLevel) level = cli_level_read(call, path, warn, error);
    return level && cli_level_find_walls(level, call, warn, error) ? g_steal_pointer(&level) : NULL;
}

void cli_level_free(CliLevel *level)
{
    chf_collision_free(level->collision);
    chf_map_free(level->map);
    g_free(level);
}
