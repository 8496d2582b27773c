/* The tileset of the five cell shapes, and the empty level that starts with it. */
#include "private.h"

#include <chamfer/tmx/edit.h>
#include <chamfer/tmx/file.h>

/* The five tiles are as large as a cell, up to this many px a side. */
#define LARGEST_TILE 1024

#define PICTURE_NAME "cells-%dx%d.png"

void chf_map_restore_cell_tiles(chf_map *map)
{
    const int32_t width = MIN(map->cell_width, LARGEST_TILE);
    const int32_t height = MIN(map->cell_height, LARGEST_TILE);
    g_autofree char *file = g_strdup_printf(PICTURE_NAME, width, height);
    for (size_t i = 0; i < map->tileset_count; i++) {
        const chf_tileset *tileset = map->tilesets[i];
        const char *source = chf_node_string(chf_node_child(tileset->node, "image"), "source", "");
        if (g_str_equal(source, file) && tileset->described_count == CHF_SOLID &&
            tileset->image.path && !g_file_test(tileset->image.path, G_FILE_TEST_EXISTS)) {
            g_autoptr(GBytes) png = chf_cell_tiles_png(width, height);
            chf_map_add_side_file(map, file, png);
            return;
        }
    }
}

bool chf_add_cell_tileset(chf_map *map)
{
    const int32_t width = MIN(map->cell_width, LARGEST_TILE);
    const int32_t height = MIN(map->cell_height, LARGEST_TILE);
    g_autofree char *file = g_strdup_printf(PICTURE_NAME, width, height);
    g_autoptr(GBytes) png = chf_cell_tiles_png(width, height);
    const chf_sheet sheet = {
        .name = "cells",
        .picture = chf_map_add_side_file(map, file, png),
        .picture_width = width * CHF_SOLID,
        .picture_height = height,
        .tile_width = width,
        .tile_height = height,
    };
    const chf_tileset *tileset = chf_map_add_sheet(map, &sheet, NULL);
    if (!tileset)
        return false;

    for (chf_cell cell = CHF_TOP_LEFT; cell <= CHF_SOLID; cell++) {
        const chf_shape *shape = chf_cell_shape(cell);
        chf_vertex points[G_N_ELEMENTS(shape->corners)];
        for (int i = 0; i < shape->corner_count; i++)
            points[i] = (chf_vertex){shape->corners[i].x * width, shape->corners[i].y * height};
        chf_map_set_tile_cell(map, tileset->first_gid + cell - 1, cell);
        chf_map_add_tile_polygon(map, chf_map_edit_tile(map, tileset, cell - 1), points,
                                 (size_t)shape->corner_count);
    }
    return true;
}

chf_map *chf_map_new_level(int32_t columns, int32_t rows, int32_t cell_width, int32_t cell_height,
                           GError **error)
{
    chf_map *map = chf_map_new(columns, rows, cell_width, cell_height, false, error);
    if (map) {
        chf_add_cell_tileset(map);
        chf_map_add_layer(map, CHF_LAYER_TILES, "Collision", NULL, SIZE_MAX);
        chf_map_add_layer(map, CHF_LAYER_OBJECTS, "Objects", NULL, SIZE_MAX);
    }
    return map;
}
