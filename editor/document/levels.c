#include "document/levels.h"

#include "art/art.h"

#include <chamfer/tmx/edit.h>
#include <chamfer/tmx/file.h>
#include <glib/gi18n-lib.h>

/* An infinite map reaches to the ends of its blocks of 16 cells, and a generated level must not
 * gain a strip of open ground there. */
static chf_area plan_area(const EdLevelPlan *plan)
{
    const int32_t block = plan->infinite ? 16 : 1;
    return (chf_area){0, 0, (plan->columns + block - 1) / block * block,
                      (plan->rows + block - 1) / block * block};
}

gboolean ed_level_plan_check(const EdLevelPlan *plan, GError **error)
{
    const chf_area area = plan_area(plan);
    if (chf_grid_fits(area, plan->cell_width, plan->cell_height))
        return TRUE;
    const gboolean cells = (int64_t)area.columns * area.rows > CHF_MAX_CELLS;
    g_set_error_literal(error, CHF_TMX_ERROR, CHF_TMX_ERROR_LIMIT,
                        cells ? _("A map can have at most as many cells as 16384 × 16384")
                              : _("A map can be at most 4,194,304 px wide and high"));
    return FALSE;
}

chf_grid *ed_level_plan_walls(const EdLevelPlan *plan, GError **error)
{
    if (!ed_level_plan_check(plan, error))
        return NULL;
    chf_grid *grid = chf_grid_new(plan_area(plan), plan->cell_width, plan->cell_height);
    if (grid != NULL && (!plan->generated || chf_generate(grid, plan->kind, plan->seed)))
        return grid;
    chf_grid_free(grid);
    g_set_error_literal(error, G_FILE_ERROR, G_FILE_ERROR_NOMEM,
                        _("There is not enough memory for a map of this size"));
    return NULL;
}

/* An infinite map with the layers and the tileset of the new, finite `level`. */
static chf_map *infinite_like(const chf_map *level, GError **error)
{
    chf_map *map = chf_map_new(level->bounds.columns, level->bounds.rows, level->cell_width,
                               level->cell_height, true, error);
    if (map == NULL)
        return NULL;
    chf_map_import_tileset(map, level, level->tilesets[0]);
    for (size_t i = 0; i < level->layer_count; i++) {
        const chf_layer *model = level->layers[i];
        const chf_layer *layer = chf_map_add_layer(map, model->kind, model->name, NULL, SIZE_MAX);
        if (model->kind != CHF_LAYER_TILES)
            continue;
        for (chf_chunk_iter it = chf_cells_chunks(model->cells, level->bounds);
             chf_chunk_iter_next(&it);) {
            chf_gid gids[CHF_CHUNK_SIZE * CHF_CHUNK_SIZE];
            chf_cells_read(model->cells, it.area, gids);
            chf_map_write_cells(map, layer, it.area, gids);
        }
    }
    return map;
}

EdDocument *ed_document_new_level(const EdLevelPlan *plan, GError **error)
{
    chf_grid *walls = ed_level_plan_walls(plan, error);
    if (walls == NULL)
        return NULL;
    g_autoptr(chf_map) level = chf_map_new_from_grid(walls, error);
    chf_grid_free(walls);
    if (level == NULL)
        return NULL;
    chf_map *map = plan->infinite ? infinite_like(level, error) : g_steal_pointer(&level);
    return map != NULL ? ed_document_new(map, error) : NULL;
}

gboolean ed_document_resize(EdDocument *document, chf_area area, GError **error)
{
    chf_map *map = ed_document_get_map(document);
    ed_document_begin(document, _("Resize Map"));
    if (!chf_map_resize(map, area, error)) {
        ed_document_commit(document);
        return FALSE;
    }
    if (map->infinite) {
        /* It keeps whole blocks, whose floor has lost its art but is still floor. */
        ed_document_flush(document);
        ed_art_update(map, ed_document_get_grid(document), map->bounds);
    }
    const EdMask *selection = ed_document_get_selection(document);
    if (selection != NULL && !map->infinite) {
        g_autoptr(EdMask) moved = ed_mask_moved(selection, -area.column, -area.row);
        g_autoptr(EdMask) inside = ed_mask_new_area(map->bounds);
        ed_mask_combine(moved, inside, ED_MASK_INTERSECT);
        ed_document_set_selection(document, moved);
    }
    ed_document_commit(document);
    return TRUE;
}
