/* Finding a map's walls, and keeping their grid current. */
#include "private.h"

#include <chamfer/tmx/file.h>
#include <chamfer/tmx/progress.h>
#include <glib/gi18n.h>

/* ---- Where the walls come from ---- */

static const chf_layer *first_marked(const chf_map *map, const char *property)
{
    for (size_t i = 0; i < map->layer_count; i++) {
        const chf_layer *layer = map->layers[i];
        if (layer->kind == CHF_LAYER_TILES &&
            (property ? chf_layer_is_marked(layer, property) : chf_names_collision(layer->name)))
            return layer;
    }
    return NULL;
}

static const chf_layer *first_named(const chf_map *map, const char *name, chf_layer_kind kind)
{
    for (size_t i = 0; name && i < map->layer_count; i++)
        if (map->layers[i]->kind == kind && g_str_equal(map->layers[i]->name, name))
            return map->layers[i];
    return NULL;
}

const chf_layer *chf_collision_pick(const chf_map *map, const char *chosen_name,
                                    chf_collision_source *source)
{
    const struct {
        const chf_layer *layer;
        chf_collision_source source;
    } rules[] = {
        {first_named(map, chosen_name, CHF_LAYER_TILES), CHF_COLLISION_CHOSEN},
        {first_named(map, chosen_name, CHF_LAYER_OBJECTS), CHF_COLLISION_SHAPES},
        {first_marked(map, "collision"), CHF_COLLISION_BY_PROPERTY},
        {first_marked(map, "collidable"), CHF_COLLISION_BY_PROPERTY},
        {first_marked(map, NULL), CHF_COLLISION_BY_NAME},
        {NULL, CHF_COLLISION_SHAPES},
    };
    size_t rule = 0;
    while (rule + 1 < G_N_ELEMENTS(rules) && !rules[rule].layer)
        rule++;
    if (source)
        *source = rules[rule].source;
    return rules[rule].layer;
}

const chf_layer *chf_map_collision_layer(const chf_map *map)
{
    return chf_collision_pick(map, NULL, NULL);
}

static void drop_source(chf_collision *collision)
{
    if (collision->layer)
        chf_node_unref(g_steal_pointer(&collision->layer)->node);
    g_clear_pointer(&collision->shapes, chf_wall_shapes_free);
}

/* Returns whether the walls are still those of the same tile layer. */
static bool find_source(chf_collision *collision)
{
    const chf_layer *layer =
        chf_collision_pick(collision->map, collision->chosen_name, &collision->source);
    if (layer && layer == collision->layer)
        return true;

    drop_source(collision);
    memset(collision->legend.paints, 0, sizeof collision->legend.paints);
    if (collision->source == CHF_COLLISION_SHAPES) {
        collision->shapes = chf_wall_shapes_new(collision->map, layer);
        if (!chf_wall_shapes_exist(collision->shapes))
            collision->source = CHF_COLLISION_NONE;
    } else if (layer) {
        collision->layer = layer;
        chf_node_ref(layer->node);
    }
    return false;
}

/* ---- Filling the grid ---- */

bool chf_next_block(chf_area area, chf_area *block)
{
    chf_place next = {block->column + block->columns, block->row};
    if (chf_area_is_empty(*block))
        next = (chf_place){area.column, area.row};
    else if (next.column == area.column + area.columns)
        next = (chf_place){area.column, block->row + block->rows};

    const chf_area whole = {chf_floor_div(next.column, CHF_BLOCK_COLUMNS) * CHF_BLOCK_COLUMNS,
                            chf_floor_div(next.row, CHF_BLOCK_ROWS) * CHF_BLOCK_ROWS,
                            CHF_BLOCK_COLUMNS, CHF_BLOCK_ROWS};
    *block = chf_area_intersect(area, whole);
    return next.row < area.row + area.rows && !chf_area_is_empty(*block);
}

/* Records which cells of `area` are inexact, and leaves plain types in `verdicts`. */
static void count_inexact(chf_collision *collision, chf_area area, chf_verdict *verdicts)
{
    const chf_area bounds = chf_grid_bounds(collision->grid);
    if (!collision->inexact)
        collision->inexact = g_malloc0((size_t)bounds.columns * (size_t)bounds.rows / 8 + 1);

    for (int32_t row = area.row; row < area.row + area.rows; row++) {
        size_t index = (size_t)(row - bounds.row) * (size_t)bounds.columns +
                       (size_t)(area.column - bounds.column);
        for (int32_t i = 0; i < area.columns; i++, index++, verdicts++) {
            const bool was = collision->inexact[index / 8] >> index % 8 & 1;
            const bool is = *verdicts & CHF_INEXACT;
            *verdicts = (chf_verdict)chf_verdict_cell(*verdicts);
            if (is != was) {
                collision->inexact[index / 8] ^= (uint8_t)(1U << index % 8);
                collision->inexact_count += is ? 1 : (size_t)-1;
            }
        }
    }
}

/* Every bit that is set in any of the verdicts. */
static chf_verdict any_of(const chf_verdict *verdicts, size_t count)
{
    uint64_t bits = 0;
    size_t i = 0;
    for (uint64_t eight; i + sizeof eight <= count; i += sizeof eight) {
        memcpy(&eight, verdicts + i, sizeof eight);
        bits |= eight;
    }
    for (; i < count; i++)
        bits |= verdicts[i];
    bits |= bits >> 32;
    bits |= bits >> 16;
    return (chf_verdict)(bits | bits >> 8);
}

static void store(void *context, chf_area area, const chf_verdict *verdicts)
{
    chf_collision *collision = context;
    /* It goes on even if it is stopped, since half a grid would be a wrong one. */
    chf_progress_report(N_("Finding the walls"), area.row - collision->reading.row,
                        collision->reading.rows, NULL);

    const size_t count = (size_t)area.columns * (size_t)area.rows;
    const chf_verdict bits = any_of(verdicts, count);
    g_autofree chf_verdict *types = NULL;
    if (collision->inexact_count || bits & CHF_INEXACT) {
        verdicts = types = g_memdup2(verdicts, count);
        count_inexact(collision, area, types);
    }
    if (bits || !chf_grid_is_empty(collision->grid, area))
        collision->changed =
            chf_area_union(collision->changed, chf_grid_write(collision->grid, area, verdicts));
}

static void read_chunk(chf_legend *legend, const chf_chunk_iter *chunk, chf_verdict *verdicts,
                       int32_t stride)
{
    const int32_t columns = chunk->area.columns;
    const chf_gid *gids = chunk->gids;
    for (int32_t y = 0; y < chunk->area.rows; y++, gids += CHF_CHUNK_SIZE, verdicts += stride) {
        if (chunk->uniform)
            memset(verdicts, chf_legend_verdict(legend, chunk->gids[0]), (size_t)columns);
        else if (columns == CHF_CHUNK_SIZE)
            chf_legend_read_run(legend, gids, verdicts);
        else
            for (int32_t x = 0; x < columns; x++)
                verdicts[x] = chf_legend_verdict(legend, gids[x]);
    }
}

/* In a `blank` grid, a block with no chunks needs no visit. */
static void read_layer(chf_collision *collision, chf_area area, bool blank)
{
    chf_verdict verdicts[CHF_BLOCK_CELLS];
    for (chf_area block = {0}; chf_next_block(area, &block);) {
        chf_chunk_iter it = chf_cells_chunks(collision->layer->cells, block);
        bool more = chf_chunk_iter_next(&it);
        if (!more && blank)
            continue;
        memset(verdicts, CHF_EMPTY, (size_t)block.columns * (size_t)block.rows);
        for (; more; more = chf_chunk_iter_next(&it)) {
            const int32_t start =
                (it.area.row - block.row) * block.columns + it.area.column - block.column;
            read_chunk(&collision->legend, &it, verdicts + start, block.columns);
        }
        store(collision, block, verdicts);
    }
}

static void read_area(chf_collision *collision, chf_area area, bool blank)
{
    area = chf_area_intersect(area, collision->map->bounds);
    if (chf_area_is_empty(area) || (blank && collision->source == CHF_COLLISION_NONE))
        return;
    collision->reading = area;
    if (collision->layer)
        read_layer(collision, area, blank);
    else
        chf_wall_shapes_fit(collision->shapes, area, store, collision);
}

/* Returns false, and keeps any grid that there is, if memory is short. */
static bool renew_grid(chf_collision *collision)
{
    const chf_map *map = collision->map;
    chf_grid *grid = chf_grid_new(map->bounds, map->cell_width, map->cell_height);
    if (!grid)
        return false;
    /* Whoever follows the progress may still hold the old one. */
    chf_grid *old = collision->grid;
    collision->grid = grid;
    g_clear_pointer(&collision->inexact, g_free);
    collision->inexact_count = 0;
    read_area(collision, map->bounds, true);
    chf_grid_free(old);
    return true;
}

static bool grid_fits_map(const chf_grid *grid, const chf_map *map)
{
    const chf_area bounds = chf_grid_bounds(grid);
    const bool both_empty = chf_area_is_empty(bounds) && chf_area_is_empty(map->bounds);
    return (both_empty || memcmp(&bounds, &map->bounds, sizeof bounds) == 0) &&
           chf_grid_cell_width(grid) == map->cell_width &&
           chf_grid_cell_height(grid) == map->cell_height;
}

static bool touches_wall_object(const chf_collision *collision, const chf_touched *touched)
{
    for (guint i = 0; collision->shapes && i < touched->objects->len; i++)
        if (chf_wall_shapes_involve(collision->shapes, touched->objects->pdata[i]))
            return true;
    return false;
}

static void read_touched_cells(chf_collision *collision, const chf_touched *touched)
{
    for (guint i = 0; i < touched->cells->len; i++) {
        const chf_touched_cells *cells = &g_array_index(touched->cells, chf_touched_cells, i);
        if (collision->shapes)
            read_area(collision, chf_wall_shapes_reach(collision->shapes, cells), false);
        else if (cells->layer == collision->layer)
            read_area(collision, cells->area, false);
    }
}

chf_wall_change chf_collision_update(chf_collision *collision, const chf_touched *touched)
{
    const bool new_legend = !touched || touched->tilesets || touched->map;
    if (new_legend)
        chf_legend_forget(&collision->legend);
    bool same_source = true;
    if (new_legend || touched->layers || touches_wall_object(collision, touched))
        same_source = find_source(collision);

    if (!grid_fits_map(collision->grid, collision->map)) {
        const chf_area before = chf_grid_bounds(collision->grid);
        if (!renew_grid(collision))
            g_error("out of memory for the map's walls");
        return (chf_wall_change){chf_area_union(before, collision->map->bounds), true};
    }

    collision->changed = (chf_area){0};
    if (new_legend || !same_source)
        read_area(collision, collision->map->bounds, false);
    else
        read_touched_cells(collision, touched);
    return (chf_wall_change){collision->changed, false};
}

/* ---- The object ---- */

static void refuse_layer_name(const chf_map *map, const char *name, GError **error)
{
    g_autoptr(GString) names = g_string_new(NULL);
    for (size_t i = 0; i < map->layer_count; i++) {
        const chf_layer *layer = map->layers[i];
        if (layer->kind == CHF_LAYER_TILES || layer->kind == CHF_LAYER_OBJECTS)
            g_string_append_printf(names, "%s\"%s\"", names->len ? ", " : "", layer->name);
    }
    g_set_error(error, CHF_TMX_ERROR, CHF_TMX_ERROR_INVALID,
                "no tile or object layer is called \"%s\"; the map has %s", name,
                names->len ? names->str : "none");
}

chf_collision *chf_collision_new(const chf_map *map, const char *layer_name, GError **error)
{
    if (layer_name && !first_named(map, layer_name, CHF_LAYER_TILES) &&
        !first_named(map, layer_name, CHF_LAYER_OBJECTS)) {
        refuse_layer_name(map, layer_name, error);
        return NULL;
    }

    g_autoptr(chf_collision) collision = g_new0(chf_collision, 1);
    collision->map = map;
    collision->chosen_name = g_strdup(layer_name);
    chf_legend_init(&collision->legend, map);
    find_source(collision);
    if (!renew_grid(collision)) {
        g_set_error(error, CHF_TMX_ERROR, CHF_TMX_ERROR_LIMIT,
                    "not enough memory for the walls of %d x %d cells", map->bounds.columns,
                    map->bounds.rows);
        return NULL;
    }
    return g_steal_pointer(&collision);
}

void chf_collision_free(chf_collision *collision)
{
    if (!collision)
        return;
    drop_source(collision);
    chf_legend_clear(&collision->legend);
    chf_grid_free(collision->grid);
    g_free(collision->inexact);
    g_free(collision->chosen_name);
    g_free(collision);
}

const chf_grid *chf_collision_grid(const chf_collision *collision)
{
    return collision->grid;
}

chf_collision_source chf_collision_get_source(const chf_collision *collision)
{
    return collision->source;
}

const chf_layer *chf_collision_layer(const chf_collision *collision)
{
    return collision->layer;
}

size_t chf_collision_inexact_cells(const chf_collision *collision)
{
    return collision->inexact_count;
}

static char *describe_source(const chf_collision *collision)
{
    static const char *const reasons[] = {
        [CHF_COLLISION_CHOSEN] = "as asked",
        [CHF_COLLISION_BY_PROPERTY] = "marked by a property",
        [CHF_COLLISION_BY_NAME] = "found by its name",
    };
    if (collision->layer)
        return g_strdup_printf("the tile layer \"%s\", %s", collision->layer->name,
                               reasons[collision->source]);
    if (collision->source == CHF_COLLISION_SHAPES)
        return chf_wall_shapes_describe(collision->shapes);
    return g_strdup("none: the map has no collision layer and no collision shapes");
}

char *chf_collision_describe(const chf_collision *collision)
{
    g_autofree char *source = describe_source(collision);
    if (!collision->inexact_count)
        return g_steal_pointer(&source);
    return g_strdup_printf("%s; %zu %s not exact", source, collision->inexact_count,
                           collision->inexact_count == 1 ? "cell is" : "cells are");
}

chf_cell chf_collision_cell_of(chf_collision *collision, chf_gid gid)
{
    chf_legend_follow_tilesets(&collision->legend);
    return chf_verdict_cell(chf_legend_verdict(&collision->legend, gid));
}

chf_gid chf_collision_gid_of(chf_collision *collision, chf_cell cell)
{
    chf_legend_follow_tilesets(&collision->legend);
    return chf_legend_paint(&collision->legend, collision->layer, cell);
}
