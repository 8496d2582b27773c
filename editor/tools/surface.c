#include "tools/surface.h"

#include "art/art.h"

#include <chamfer/tmx/edit.h>
#include <glib/gi18n-lib.h>

EdSurface ed_surface_current(EdDocument *document)
{
    return (EdSurface){document, ed_document_is_on_walls(document)
                                     ? NULL
                                     : ed_document_get_current_layer(document)};
}

const chf_layer *ed_surface_layer(EdSurface surface)
{
    return surface.art ? surface.art : ed_document_get_collision_layer(surface.document);
}

char *ed_surface_obstacle(EdSurface surface)
{
    const chf_layer *layer = ed_surface_layer(surface);
    if (!layer)
        return NULL;
    if (layer->kind != CHF_LAYER_TILES || !layer->map)
        return g_strdup_printf(_("“%s” holds no tiles. Pick a tile layer."), layer->name);
    if (layer->shown.locked)
        return g_strdup_printf(_("“%s” is locked"), layer->name);
    /* The walls are drawn and walked on even when their layer is hidden. */
    if (surface.art && !layer->shown.visible)
        return g_strdup_printf(_("“%s” is hidden"), layer->name);
    if (ed_art_binding(layer, NULL))
        return g_strdup_printf(_("“%s” follows the walls. Paint those, or use another layer."),
                               layer->name);
    return NULL;
}

chf_area ed_surface_bounds(EdSurface surface)
{
    const chf_map *map = ed_document_get_map(surface.document);
    return chf_area_intersect(map->bounds, ed_surface_reach(surface));
}

chf_area ed_surface_reach(EdSurface surface)
{
    const chf_map *map = ed_document_get_map(surface.document);
    const chf_layer *layer = ed_surface_layer(surface);
    if (layer && layer->kind == CHF_LAYER_TILES && layer->map)
        return chf_layer_writable_area(layer);
    if (!map->infinite)
        return map->bounds;
    const int32_t columns = CHF_MAP_MAX_PIXELS / map->cell_width;
    const int32_t rows = CHF_MAP_MAX_PIXELS / map->cell_height;
    return (chf_area){-columns, -rows, 2 * columns, 2 * rows};
}

bool ed_surface_can_hold(EdSurface surface, chf_area area)
{
    const chf_area all = chf_area_union(ed_surface_bounds(surface),
                                        chf_area_intersect(area, ed_surface_reach(surface)));
    return (int64_t)all.columns * all.rows <= CHF_MAP_MAX_CELLS;
}

static EdPoint offset_of(EdSurface surface)
{
    return surface.art ? (EdPoint){surface.art->shown.offset_x, surface.art->shown.offset_y}
                       : (EdPoint){0, 0};
}

EdPoint ed_surface_position(EdSurface surface, double x, double y)
{
    const chf_map *map = ed_document_get_map(surface.document);
    const EdPoint offset = offset_of(surface);
    const double limit = 2.0 * CHF_MAP_MAX_PIXELS;
    return (EdPoint){CLAMP(x - offset.x, -limit, limit) / map->cell_width,
                     CLAMP(y - offset.y, -limit, limit) / map->cell_height};
}

EdBox ed_surface_box(EdSurface surface, chf_area area)
{
    const chf_map *map = ed_document_get_map(surface.document);
    const EdPoint offset = offset_of(surface);
    const EdBox box = ed_area_box(area, map->cell_width, map->cell_height);
    return (EdBox){box.x + offset.x, box.y + offset.y, box.width, box.height};
}

chf_area ed_surface_visible(EdSurface surface, const EdView *view)
{
    const chf_map *map = ed_document_get_map(surface.document);
    const EdPoint offset = offset_of(surface);
    const EdBox box = ed_view_visible_box(view);
    return ed_box_area((EdBox){box.x - offset.x, box.y - offset.y, box.width, box.height},
                       map->cell_width, map->cell_height);
}

void ed_surface_read_walls(EdSurface surface, chf_area area, uint8_t *cells)
{
    const chf_grid *grid = ed_document_get_grid(surface.document);
    if (!ed_document_get_map(surface.document)->infinite) {
        chf_grid_read(grid, area, cells);
        return;
    }
    const chf_area bounds = chf_grid_bounds(grid);
    const chf_area inside = chf_area_intersect(area, bounds);
    memset(cells, CHF_EMPTY, (size_t)area.columns * (size_t)area.rows);
    for (int32_t row = inside.row; row < inside.row + inside.rows; row++)
        memcpy(cells + (row - area.row) * area.columns + (inside.column - area.column),
               chf_grid_row(grid, row) + (inside.column - bounds.column), (size_t)inside.columns);
}
