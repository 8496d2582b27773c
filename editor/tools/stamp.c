/* Making stamps, and asking about them. */
#include "tools/stamp-source.h"

#include <chamfer/grid.h>
#include <chamfer/tmx/edit.h>
#include <chamfer/tmx/progress.h>
#include <glib/gi18n-lib.h>

enum {
    BLOCK = ED_MASK_BLOCK
};

G_DEFINE_BOXED_TYPE(EdStamp, ed_stamp, ed_stamp_ref, ed_stamp_unref)

static void clear_source(void *data)
{
    Source *source = data;
    for (guint i = 0; i < source->uses->len; i++)
        chf_node_unref(g_array_index(source->uses, Use, i).original);
    g_array_unref(source->uses);
    g_array_unref(source->choices);
    g_clear_pointer(&source->gids, chf_cells_free);
    chf_grid_free(source->types);
    chf_map_free(source->copy);
    chf_node_unref(source->original);
}

static void clear_stamp(void *data)
{
    EdStamp *stamp = data;
    g_rc_box_release_full(stamp->source, clear_source);
    ed_mask_unref(stamp->shape);
}

EdStamp *ed_stamp_ref(EdStamp *stamp)
{
    return g_rc_box_acquire(stamp);
}

void ed_stamp_unref(EdStamp *stamp)
{
    g_rc_box_release_full(stamp, clear_stamp);
}

/* ---- Making one ---- */

static bool may_take(const GArray *parts, guint index)
{
    return chf_progress_report(N_("Picking up cells"), index, parts->len, NULL);
}

static void note_use(Source *source, const chf_map *map, chf_tile_ref tile)
{
    for (guint i = 0; i < source->uses->len; i++) {
        Use *use = &g_array_index(source->uses, Use, i);
        if (use->copy == tile.tileset) {
            use->highest_id = MAX(use->highest_id, tile.id);
            return;
        }
    }
    for (size_t i = 0; i < map->tileset_count; i++) {
        if (source->copy->tilesets[i] == tile.tileset) {
            const Use use = {tile.tileset, chf_node_ref(map->tilesets[i]->node), tile.id};
            g_array_append_val(source->uses, use);
        }
    }
}

/* The search for a source's different cells, one part of it at a time. */
typedef struct {
    Source *source;
    const chf_map *map;
    chf_area part;
    chf_gid gids[BLOCK * BLOCK];
    uint8_t types[BLOCK * BLOCK];
    GHashTable *seen;
    uint32_t recent[1024]; /* spares most cells the hash table; each entry is a key plus one */
    double weight;
} Survey;

static void survey_run(chf_area run, void *data)
{
    Survey *survey = data;
    const int32_t first =
        (run.row - survey->part.row) * survey->part.columns + run.column - survey->part.column;
    for (int32_t i = first; i < first + run.columns; i++) {
        const uint32_t key = survey->gids[i] ? survey->gids[i] : survey->types[i];
        uint32_t *recent = &survey->recent[(key ^ key >> 22) % G_N_ELEMENTS(survey->recent)];
        if (*recent == key + 1)
            continue;
        *recent = key + 1;
        if (!g_hash_table_add(survey->seen, GUINT_TO_POINTER(key)))
            continue;
        const chf_tile_ref tile = chf_map_tile(survey->source->copy, survey->gids[i]);
        survey->weight += tile.tile ? MAX(tile.tile->probability, 0) : 1;
        const Choice choice = {survey->gids[i], survey->types[i], survey->weight};
        g_array_append_val(survey->source->choices, choice);
        note_use(survey->source, survey->map, tile);
    }
}

/* Takes `copy`, a snapshot of `map`, and `gids` and `types`. */
static EdStamp *new_stamp(const chf_map *map, chf_map *copy, chf_area area, const EdMask *cells,
                          chf_cells *gids, chf_grid *types)
{
    Source *source = g_rc_box_new(Source);
    *source = (Source){
        .area = area,
        .gids = gids,
        .types = types,
        .copy = copy,
        .original = chf_node_ref(map->node),
        .uses = g_array_new(FALSE, FALSE, sizeof(Use)),
        .choices = g_array_new(FALSE, FALSE, sizeof(Choice)),
    };

    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    Survey survey = {.source = source, .map = map, .seen = seen};
    g_autoptr(GArray) parts = ed_mask_parts(cells);
    for (guint i = 0; i < parts->len && may_take(parts, i); i++) {
        survey.part = g_array_index(parts, chf_area, i);
        if (gids)
            chf_cells_read(gids, survey.part, survey.gids);
        if (types)
            chf_grid_read(types, survey.part, survey.types);
        ed_mask_foreach_run(cells, survey.part, survey_run, &survey);
    }

    EdStamp *stamp = g_rc_box_new(EdStamp);
    *stamp = (EdStamp){source, 0, ed_mask_moved(cells, -area.column, -area.row)};
    return stamp;
}

EdStamp *ed_stamp_new_tiles(const chf_map *map, const chf_tileset *tileset, const uint32_t *ids,
                            int32_t columns, int32_t rows)
{
    /* A tileset may have outgrown its gids, so they are claimed, in a map that can be edited. */
    g_autoptr(chf_map) scratch = chf_map_snapshot(map);
    size_t index = 0;
    while (map->tilesets[index] != tileset)
        index++;
    uint32_t highest = 0;
    for (int32_t i = 0; i < columns * rows; i++)
        highest = ids[i] != ED_NO_TILE ? MAX(highest, ids[i]) : highest;
    const chf_gid highest_gid = chf_map_claim_gid(scratch, scratch->tilesets[index], highest);

    chf_cells *gids = chf_cells_new();
    g_autoptr(EdMask) cells = ed_mask_new();
    for (int32_t i = 0; i < columns * rows && highest_gid; i++) {
        if (ids[i] == ED_NO_TILE)
            continue;
        ed_mask_add(cells, i % columns, i / columns);
        chf_cells_fill(gids, (chf_area){i % columns, i / columns, 1, 1},
                       highest_gid - highest + ids[i]);
    }
    return new_stamp(map, g_steal_pointer(&scratch), (chf_area){0, 0, columns, rows}, cells, gids,
                     NULL);
}

static chf_grid *copy_walls(EdSurface surface, const EdMask *cells)
{
    chf_grid *types = chf_grid_new(ed_mask_bounds(cells), 1, 1);
    g_autoptr(GArray) parts = ed_mask_parts(cells);
    for (guint i = 0; types && i < parts->len && may_take(parts, i); i++) {
        uint8_t block[BLOCK * BLOCK];
        ed_surface_read_walls(surface, g_array_index(parts, chf_area, i), block);
        chf_grid_write(types, g_array_index(parts, chf_area, i), block);
    }
    return types;
}

EdStamp *ed_stamp_capture(EdSurface surface, const EdMask *cells)
{
    chf_grid *types = surface.art ? NULL : copy_walls(surface, cells);
    if (!surface.art && !types)
        return NULL;
    const chf_map *map = ed_document_get_map(surface.document);
    const chf_layer *layer = ed_surface_layer(surface);
    g_autoptr(EdMask) tiles = surface.art ? ed_surface_occupied(surface, cells) : NULL;
    g_autoptr(EdStamp) stamp = new_stamp(map, chf_map_snapshot(map), ed_mask_bounds(cells),
                                         tiles && !ed_mask_is_empty(tiles) ? tiles : cells,
                                         layer ? chf_cells_copy(layer->cells) : NULL, types);
    return chf_progress_is_stopped() ? NULL : g_steal_pointer(&stamp);
}

chf_area ed_stamp_frame(const EdStamp *stamp)
{
    const chf_area area = ed_stamp_area(stamp);
    return (chf_area){0, 0, area.columns, area.rows};
}

EdStamp *ed_stamp_flipped(const EdStamp *stamp, EdFlips flips)
{
    EdStamp *flipped = g_rc_box_new(EdStamp);
    *flipped = (EdStamp){g_rc_box_acquire(stamp->source), ed_flip_gid(stamp->flips, flips),
                         ed_flip_mask(stamp->shape, ed_stamp_frame(stamp), flips)};
    return flipped;
}

/* ---- Asking about one ---- */

chf_area ed_stamp_area(const EdStamp *stamp)
{
    return ed_flip_area(stamp->source->area, stamp->source->area, stamp->flips);
}

const EdMask *ed_stamp_shape(const EdStamp *stamp)
{
    return stamp->shape;
}

bool ed_stamp_has_types(const EdStamp *stamp)
{
    return stamp->source->types != NULL;
}

bool ed_stamp_has_tiles(const EdStamp *stamp)
{
    return stamp->source->gids != NULL;
}

bool ed_stamp_is_native(const EdStamp *stamp, const chf_map *map)
{
    return stamp->source->gids && stamp->flips == 0 && stamp->source->original == map->node;
}

const chf_map *ed_stamp_map(const EdStamp *stamp)
{
    return stamp->source->copy;
}

chf_area ed_stamp_source_area(const EdStamp *stamp, chf_area part)
{
    const EdFlips diagonal = stamp->flips & CHF_GID_FLIP_DIAGONAL;
    const chf_area frame = ed_stamp_frame(stamp);
    chf_area area =
        ed_flip_area(ed_flip_area(part, frame, stamp->flips ^ diagonal), frame, diagonal);
    area.column += stamp->source->area.column;
    area.row += stamp->source->area.row;
    return area;
}

const chf_tileset *ed_stamp_find_tileset(const Use *use, const chf_map *map)
{
    for (size_t i = 0; i < map->tileset_count; i++) {
        const chf_tileset *tileset = map->tilesets[i];
        if (tileset->node == use->original ||
            (tileset->path && g_strcmp0(tileset->path, use->copy->path) == 0))
            return tileset;
    }
    return NULL;
}

chf_tile_ref ed_stamp_tile(const EdStamp *stamp, const chf_map *map, int32_t column, int32_t row)
{
    const Source *source = stamp->source;
    if (!source->gids || !ed_mask_contains(stamp->shape, column, row))
        return (chf_tile_ref){0};
    const chf_area at = ed_stamp_source_area(stamp, (chf_area){column, row, 1, 1});
    const chf_tile_ref tile =
        chf_map_tile(source->copy, chf_cells_get(source->gids, at.column, at.row));
    for (guint i = 0; i < source->uses->len; i++) {
        const Use *use = &g_array_index(source->uses, Use, i);
        const chf_tileset *tileset =
            use->copy == tile.tileset ? ed_stamp_find_tileset(use, map) : NULL;
        if (tileset)
            return (chf_tile_ref){tileset, chf_tileset_tile(tileset, tile.id), tile.id,
                                  ed_flip_gid(tile.flags, stamp->flips)};
    }
    return (chf_tile_ref){0};
}
