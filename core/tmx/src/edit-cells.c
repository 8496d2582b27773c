/* Edits of tile layers' cells, and resizing. */
#include "journal.h"

#include <chamfer/tmx/progress.h>
#include <glib/gi18n.h>

chf_area chf_layer_writable_area(const chf_layer *layer)
{
    const chf_map *map = layer->map;
    if (!map || !layer->cells)
        return (chf_area){0};
    if (!map->infinite)
        return layer->area;

    /* Bounds are made of whole blocks, and have to stay in reach too. */
    const chf_area reach = chf_tmx_reach(map->cell_width, map->cell_height);
    const int32_t columns = -reach.column & -TMX_BLOCK_SIDE, rows = -reach.row & -TMX_BLOCK_SIDE;
    return (chf_area){-columns, -rows, 2 * columns, 2 * rows};
}

static bool has_room_for(const chf_map *map, chf_area area)
{
    if (!map->infinite || chf_area_is_empty(area))
        return true;
    const int32_t left = area.column & -TMX_BLOCK_SIDE, top = area.row & -TMX_BLOCK_SIDE;
    const int32_t right = (area.column + area.columns + TMX_BLOCK_SIDE - 1) & -TMX_BLOCK_SIDE;
    const int32_t bottom = (area.row + area.rows + TMX_BLOCK_SIDE - 1) & -TMX_BLOCK_SIDE;
    const chf_area blocks = {left, top, right - left, bottom - top};
    return chf_tmx_area_cells(chf_area_union(map->bounds, blocks)) <= CHF_MAP_MAX_CELLS;
}

static const chf_node *ensure_data(Map *map, const chf_layer *layer)
{
    const chf_node *data = chf_node_child(layer->node, "data");
    return data ? data
                : chf_tmx_insert(map, chf_tmx_element("data", "encoding", "csv", NULL), layer->node,
                                 NULL);
}

static void finish_writing(Map *map, const chf_layer *layer, chf_area changed)
{
    chf_tmx_did_write_cells(map, (Layer *)layer, changed);
    if (!chf_area_is_empty(changed))
        ensure_data(map, layer);
}

bool chf_map_write_cells(chf_map *map, const chf_layer *layer, chf_area area, const chf_gid *gids)
{
    const chf_area part = chf_area_intersect(area, chf_layer_writable_area(layer));
    if (chf_area_is_empty(part))
        return true;
    const size_t stride = (size_t)area.columns;
    gids += (size_t)(part.row - area.row) * stride + (size_t)(part.column - area.column);

    if (!has_room_for(map, part)) {
        /* Empty cells take no room, so see what there really is. */
        g_autoptr(chf_cells) trial = chf_cells_new();
        chf_tmx_cells_write(trial, part, gids, stride);
        if (!has_room_for(map, chf_cells_bounds(trial)))
            return false;
    }
    chf_tmx_will_write_cells(chf_tmx_map(map), (Layer *)layer);
    finish_writing(chf_tmx_map(map), layer,
                   chf_tmx_cells_write(((Layer *)layer)->cells, part, gids, stride));
    return true;
}

bool chf_map_set_cell(chf_map *map, const chf_layer *layer, int32_t column, int32_t row,
                      chf_gid gid)
{
    return chf_map_write_cells(map, layer, (chf_area){column, row, 1, 1}, &gid);
}

bool chf_map_fill_cells(chf_map *map, const chf_layer *layer, chf_area area, chf_gid gid)
{
    const chf_area part = chf_area_intersect(area, chf_layer_writable_area(layer));
    if (chf_area_is_empty(part))
        return true;
    if (gid != 0 && !has_room_for(map, part))
        return false;
    chf_tmx_will_write_cells(chf_tmx_map(map), (Layer *)layer);
    finish_writing(chf_tmx_map(map), layer, chf_tmx_cells_fill(((Layer *)layer)->cells, part, gid));
    return true;
}

void chf_map_set_encoding(chf_map *map, const chf_layer *layer, chf_encoding encoding)
{
    if (!layer->cells || layer->encoding == encoding)
        return;
    Map *self = chf_tmx_map(map);
    const char *name = NULL, *compression = NULL;
    chf_tmx_encoding_attributes(encoding, &name, &compression);
    chf_map_hold_views(map);
    const chf_node *data = ensure_data(self, layer);
    chf_tmx_set(self, data, "encoding", name);
    chf_tmx_set(self, data, "compression", compression);
    chf_map_release_views(map);
}

#define RESIZING N_("Moving cells")

/* Keeps the cells in `area`, moved by `shift`, of the layer with this index. */
static void crop_cells(Map *map, size_t index, chf_area area, chf_place shift)
{
    Layer *layer = (Layer *)map->public.layers[index];
    g_autoptr(chf_cells) kept = chf_cells_new();
    for (chf_chunk_iter it = chf_cells_chunks(layer->cells, area); chf_chunk_iter_next(&it);) {
        if (!chf_progress_report(RESIZING, (int64_t)index * area.rows + it.area.row - area.row,
                                 (int64_t)map->public.layer_count * area.rows, NULL))
            return;
        const chf_area to = {it.area.column + shift.column, it.area.row + shift.row,
                             it.area.columns, it.area.rows};
        chf_tmx_cells_write(kept, to, it.gids, CHF_CHUNK_SIZE);
    }
    if (chf_cells_equal(kept, layer->cells, TMX_EVERYWHERE))
        return;

    chf_area changed = chf_area_union(chf_cells_bounds(kept), chf_cells_bounds(layer->cells));
    if (!map->public.infinite) {
        const chf_area resized = {0, 0, area.columns, area.rows};
        changed = chf_area_intersect(changed, chf_area_union(layer->public.area, resized));
    }
    chf_tmx_will_write_cells(map, layer);
    chf_tmx_cells_swap(layer->cells, kept);
    chf_tmx_did_write_cells(map, layer, changed);
}

static void move_layer_contents(chf_map *map, const chf_layer *layer, chf_area area)
{
    Map *self = chf_tmx_map(map);
    const chf_node *node = layer->node;
    const double dx = -(double)area.column * map->cell_width;
    const double dy = -(double)area.row * map->cell_height;
    if (layer->kind == CHF_LAYER_TILES) {
        chf_tmx_set_whole(self, node, "width", area.columns);
        chf_tmx_set_whole(self, node, "height", area.rows);
    } else if (layer->kind == CHF_LAYER_IMAGE) {
        chf_map_set_number(map, node, "offsetx", layer->own.offset_x + dx, 0);
        chf_map_set_number(map, node, "offsety", layer->own.offset_y + dy, 0);
    }
    if (layer->kind == CHF_LAYER_TILES || layer->kind == CHF_LAYER_IMAGE) {
        if (chf_node_number(node, "x", 0) != 0)
            chf_tmx_set(self, node, "x", NULL);
        if (chf_node_number(node, "y", 0) != 0)
            chf_tmx_set(self, node, "y", NULL);
    }
    for (const chf_object *object = layer->first_object; object; object = object->next)
        chf_map_place_object(
            map, object,
            (chf_extent){object->x + dx, object->y + dy, object->width, object->height});
}

bool chf_map_resize(chf_map *map, chf_area area, GError **error)
{
    Map *self = chf_tmx_map(map);
    const chf_area size = {0, 0, area.columns, area.rows};
    if (!chf_tmx_check_size(map->infinite ? area : size, map->cell_width, map->cell_height, NULL, 0,
                            error))
        return false;
    if (chf_tmx_area_equal(area, map->bounds))
        return true;

    chf_map_hold_views(map);
    for (size_t i = 0; i < map->layer_count; i++) {
        const chf_layer *layer = map->layers[i];
        if (layer->cells)
            crop_cells(self, i, area,
                       map->infinite ? (chf_place){0, 0} : (chf_place){-area.column, -area.row});
        if (!map->infinite)
            move_layer_contents(map, layer, area);
    }
    if (!map->infinite) {
        chf_tmx_set_whole(self, map->node, "width", area.columns);
        chf_tmx_set_whole(self, map->node, "height", area.rows);
    }
    chf_map_release_views(map);
    return chf_progress_report(RESIZING, 1, 1, error);
}
