/* Writing walls into a map. */
#include "private.h"

#include <chamfer/tmx/edit.h>
#include <chamfer/tmx/progress.h>
#include <glib/gi18n.h>

/* Where walls are being written. */
typedef struct {
    chf_map *map;
    chf_legend *legend;
    const chf_layer *layer;
} canvas;

/* The gid for a wall type, adding the five tiles if need be. 0 if that fails. */
static chf_gid need_paint(const canvas *to, chf_cell cell)
{
    const chf_gid gid = chf_legend_paint(to->legend, to->layer, cell);
    if (gid || !chf_add_cell_tileset(to->map))
        return gid;
    chf_legend_forget(to->legend);
    return chf_legend_paint(to->legend, to->layer, cell);
}

/* Whether all the cells are to get one type, which the layer plainly has in none of them. */
static bool is_fill(const canvas *to, chf_area block, const uint8_t *cells, size_t stride)
{
    const size_t width = (size_t)block.columns;
    if (cells[0] > CHF_SOLID || memcmp(cells, cells + 1, width - 1) != 0)
        return false;
    for (size_t y = 1; y < (size_t)block.rows; y++)
        if (memcmp(cells, cells + y * stride, width) != 0)
            return false;
    for (chf_chunk_iter it = chf_cells_chunks(to->layer->cells, block); chf_chunk_iter_next(&it);)
        if (!it.uniform || chf_verdict_cell(chf_legend_verdict(to->legend, it.gids[0])) == cells[0])
            return false;
    return true;
}

/* Leaves in `wanted` only the types that `verdicts` do not have already. */
static void drop_unchanged(uint8_t *restrict wanted, const chf_verdict *restrict verdicts)
{
    for (int i = 0; i < CHF_CHUNK_SIZE; i++) {
        const uint8_t type = verdicts[i] & (uint8_t)~CHF_INEXACT;
        wanted[i] |= wanted[i] == type ? CHF_KEEP_CELL : 0;
    }
}

static void lay_paint(chf_gid *restrict gids, const uint8_t *restrict wanted, uint8_t cell,
                      chf_gid paint)
{
    for (int i = 0; i < CHF_CHUNK_SIZE; i++)
        gids[i] = wanted[i] == cell ? paint : gids[i];
}

/* The cells go in runs of a fixed length and a type at a time, which compiles to vector code. */
static bool write_block(const canvas *to, chf_area block, const uint8_t *cells, size_t stride)
{
    if (is_fill(to, block, cells, stride)) {
        const chf_gid paint = cells[0] == CHF_EMPTY ? 0 : need_paint(to, cells[0]);
        return (paint || cells[0] == CHF_EMPTY) &&
               chf_map_fill_cells(to->map, to->layer, block, paint);
    }
    const size_t width = (size_t)block.columns;
    const size_t count = width * (size_t)block.rows;
    chf_gid gids[CHF_BLOCK_CELLS + CHF_CHUNK_SIZE];
    uint8_t wanted[CHF_BLOCK_CELLS + CHF_CHUNK_SIZE];
    chf_cells_read(to->layer->cells, block, gids);
    for (size_t y = 0; y < (size_t)block.rows; y++)
        memcpy(wanted + y * width, cells + y * stride, width);
    memset(gids + count, 0, CHF_CHUNK_SIZE * sizeof *gids);
    memset(wanted + count, CHF_KEEP_CELL, CHF_CHUNK_SIZE);
    for (size_t i = 0; i < count; i += CHF_CHUNK_SIZE) {
        chf_verdict verdicts[CHF_CHUNK_SIZE];
        chf_legend_read_run(to->legend, gids + i, verdicts);
        drop_unchanged(wanted + i, verdicts);
    }

    bool changed = false;
    for (chf_cell cell = CHF_EMPTY; cell <= CHF_SOLID; cell++) {
        if (!memchr(wanted, (int)cell, count))
            continue;
        const chf_gid paint = cell == CHF_EMPTY ? 0 : need_paint(to, cell);
        if (!paint && cell != CHF_EMPTY)
            return false;
        for (size_t i = 0; i < count; i += CHF_CHUNK_SIZE)
            lay_paint(gids + i, wanted + i, (uint8_t)cell, paint);
        changed = true;
    }
    return !changed || chf_map_write_cells(to->map, to->layer, block, gids);
}

static bool holds_gids(const chf_layer *layer, chf_area area)
{
    chf_chunk_iter it = chf_cells_chunks(layer->cells, area);
    return chf_chunk_iter_next(&it);
}

/* Writes the grid's cell at column 0, row 0 to `origin`, and the rest around it. */
static bool write_grid(const canvas *to, const chf_grid *grid, chf_place origin)
{
    const chf_area bounds = chf_grid_bounds(grid);
    const chf_area moved = {bounds.column + origin.column, bounds.row + origin.row, bounds.columns,
                            bounds.rows};
    const chf_area area = chf_area_intersect(moved, chf_layer_writable_area(to->layer));
    for (chf_area block = {0}; chf_next_block(area, &block);) {
        const chf_area from = {block.column - origin.column, block.row - origin.row, block.columns,
                               block.rows};
        if (!holds_gids(to->layer, block) && chf_grid_is_empty(grid, from))
            continue;
        uint8_t cells[CHF_BLOCK_CELLS];
        chf_grid_read(grid, from, cells);
        if (!chf_progress_report(N_("Writing the walls"), block.row - area.row, area.rows, NULL) ||
            !write_block(to, block, cells, (size_t)block.columns))
            return false;
    }
    return true;
}

static const chf_layer *tile_layer_now(const chf_collision *collision)
{
    const chf_layer *layer = chf_collision_pick(collision->map, collision->chosen_name, NULL);
    return layer && layer->kind == CHF_LAYER_TILES ? layer : NULL;
}

static bool has_art(const chf_map *map)
{
    for (size_t i = 0; i < map->layer_count; i++)
        if (map->layers[i]->kind == CHF_LAYER_TILES || map->layers[i]->kind == CHF_LAYER_IMAGE)
            return true;
    return false;
}

const chf_layer *chf_collision_ensure_layer(chf_collision *collision, chf_map *map)
{
    const chf_layer *layer = tile_layer_now(collision);
    if (layer)
        return layer;

    /* The collision's own grid may be behind edits that are not yet reported. */
    g_autoptr(chf_collision) walls = chf_collision_new(map, collision->chosen_name, NULL);
    if (!walls)
        return NULL;
    g_clear_pointer(&collision->chosen_name, g_free);

    /* Hidden, it leaves the map looking as it did in Tiled and in the game. */
    const bool hide = has_art(map);
    layer = chf_map_add_layer(map, CHF_LAYER_TILES, "Collision", NULL, SIZE_MAX);
    if (hide)
        chf_map_set_attribute(map, layer->node, "visible", "0");
    if (chf_map_collision_layer(map) != layer)
        chf_map_choose_collision_layer(map, layer);

    chf_legend_forget(&collision->legend);
    const canvas to = {map, &collision->legend, layer};
    return write_grid(&to, walls->grid, (chf_place){0, 0}) ? layer : NULL;
}

/* For a map with no collision layer: whether writing these cells would change a wall. */
static bool differs(const chf_collision *collision, chf_area area, const uint8_t *cells,
                    size_t stride)
{
    const chf_area bounds = chf_grid_bounds(collision->grid);
    for (int32_t y = 0; y < area.rows; y++, cells += stride) {
        for (int32_t x = 0; x < area.columns; x++) {
            const chf_place at = {area.column + x, area.row + y};
            const bool inside = chf_area_contains(bounds, at.column, at.row);
            if (cells[x] > CHF_SOLID || !(inside || collision->map->infinite))
                continue;
            /* A grid read from a layer that has since been rolled back tells nothing. */
            if (collision->layer ||
                cells[x] != (inside ? chf_grid_get(collision->grid, at.column, at.row) : CHF_EMPTY))
                return true;
        }
    }
    return false;
}

static canvas open_canvas(chf_collision *collision, chf_map *map)
{
    chf_legend_follow_tilesets(&collision->legend);
    return (canvas){map, &collision->legend, chf_collision_ensure_layer(collision, map)};
}

bool chf_collision_write(chf_collision *collision, chf_map *map, chf_area area,
                         const uint8_t *cells, size_t stride)
{
    if (!tile_layer_now(collision) && !differs(collision, area, cells, stride))
        return true;
    const canvas to = open_canvas(collision, map);
    if (!to.layer)
        return false;

    const chf_area writable = chf_area_intersect(area, chf_layer_writable_area(to.layer));
    for (chf_area block = {0}; chf_next_block(writable, &block);) {
        const size_t start =
            (size_t)(block.row - area.row) * stride + (size_t)(block.column - area.column);
        if (!write_block(&to, block, cells + start, stride))
            return false;
    }
    return true;
}

bool chf_collision_write_grid(chf_collision *collision, chf_map *map, const chf_grid *grid)
{
    const chf_area bounds = chf_grid_bounds(grid);
    bool needs_layer = tile_layer_now(collision) != NULL;
    for (int32_t row = bounds.row; row < bounds.row + bounds.rows && !needs_layer; row++)
        needs_layer = differs(collision, (chf_area){bounds.column, row, bounds.columns, 1},
                              chf_grid_row(grid, row), 0);
    if (!needs_layer)
        return true;
    const canvas to = open_canvas(collision, map);
    return to.layer && write_grid(&to, grid, (chf_place){0, 0});
}

void chf_map_choose_collision_layer(chf_map *map, const chf_layer *layer)
{
    for (size_t i = 0; i < map->layer_count; i++) {
        const chf_layer *other = map->layers[i];
        if (other != layer && other->kind == CHF_LAYER_TILES &&
            chf_layer_is_marked(other, "collision"))
            chf_map_remove_property(map, other->node, "collision");
    }
    if (chf_map_collision_layer(map) != layer)
        chf_map_set_property(map, layer->node, "collision", CHF_PROPERTY_BOOL, "true");
}

chf_map *chf_map_new_from_grid(const chf_grid *grid, GError **error)
{
    const chf_area bounds = chf_grid_bounds(grid);
    chf_map *map = chf_map_new_level(bounds.columns, bounds.rows, chf_grid_cell_width(grid),
                                     chf_grid_cell_height(grid), error);
    if (map) {
        chf_legend legend;
        chf_legend_init(&legend, map);
        const canvas to = {map, &legend, chf_map_collision_layer(map)};
        write_grid(&to, grid, (chf_place){-bounds.column, -bounds.row});
        chf_legend_clear(&legend);
        if (!chf_progress_report(N_("Writing the walls"), 1, 1, error))
            g_clear_pointer(&map, chf_map_free);
    }
    return map;
}
