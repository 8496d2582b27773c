#include "legend.h"

#include "shapes.h"

#include <chamfer/tmx/collision.h>
#include <chamfer/tmx/edit.h>
#include <math.h>

/* How many chunks of a layer are enough to see which tiles it uses. */
#define SURVEYED_CHUNKS 32

typedef struct {
    const chf_node *node; /* a reference, so that no other tileset takes its address */
    chf_gid first_gid;
} known_tileset;

static void known_tileset_clear(gpointer data)
{
    chf_node_unref(((known_tileset *)data)->node);
}

void chf_legend_init(chf_legend *legend, const chf_map *map)
{
    legend->map = map;
    legend->others = g_hash_table_new(NULL, NULL);
    legend->tilesets = g_array_new(FALSE, FALSE, sizeof(known_tileset));
    g_array_set_clear_func(legend->tilesets, known_tileset_clear);
    chf_legend_forget(legend);
}

void chf_legend_clear(chf_legend *legend)
{
    g_hash_table_unref(legend->others);
    g_array_unref(legend->tilesets);
}

void chf_legend_forget(chf_legend *legend)
{
    memset(legend->common, CHF_LEGEND_UNKNOWN, sizeof legend->common);
    memset(legend->paints, 0, sizeof legend->paints);
    g_hash_table_remove_all(legend->others);
    g_array_set_size(legend->tilesets, 0);
    for (size_t i = 0; i < legend->map->tileset_count; i++) {
        const chf_tileset *tileset = legend->map->tilesets[i];
        const known_tileset known = {chf_node_ref(tileset->node), tileset->first_gid};
        g_array_append_val(legend->tilesets, known);
    }
}

void chf_legend_follow_tilesets(chf_legend *legend)
{
    bool same = legend->tilesets->len == legend->map->tileset_count;
    for (guint i = 0; same && i < legend->tilesets->len; i++) {
        const known_tileset *known = &g_array_index(legend->tilesets, known_tileset, i);
        const chf_tileset *tileset = legend->map->tilesets[i];
        same = known->node == tileset->node && known->first_gid == tileset->first_gid;
    }
    if (!same)
        chf_legend_forget(legend);
}

/* ---- From gids to types ---- */

/* The map property that gives a type to a tile of an external tileset. */
static char *external_tile_property(chf_tile_ref ref)
{
    g_autofree char *file = g_path_get_basename(ref.tileset->path);
    return g_strdup_printf("cell:%s:%u", file, ref.id);
}

static bool read_cell(const chf_node *owner, const char *property, chf_cell *cell)
{
    const double value = chf_properties_number(chf_properties_of(owner), property, -1);
    if (value < CHF_EMPTY || value > CHF_SOLID || value != floor(value))
        return false;
    *cell = (chf_cell)value;
    return true;
}

static bool find_declared_cell(const chf_map *map, chf_tile_ref ref, chf_cell *cell)
{
    g_autofree char *property =
        ref.tileset && ref.tileset->path ? external_tile_property(ref) : NULL;
    return (property && read_cell(map->node, property, cell)) ||
           (ref.tile && read_cell(ref.tile->node, "cell", cell));
}

static chf_verdict judge(const chf_map *map, chf_gid number)
{
    const chf_tile_ref ref = chf_map_tile(map, number);
    if (!ref.tileset)
        return (chf_verdict)MIN(number, CHF_SOLID);
    chf_cell cell;
    return find_declared_cell(map, ref, &cell) ? (chf_verdict)cell : chf_tile_verdict(ref);
}

static chf_verdict flip(chf_verdict verdict, chf_gid flags)
{
    chf_cell cell = chf_verdict_cell(verdict);
    if (flags & CHF_GID_FLIP_DIAGONAL)
        cell = chf_cell_transpose(cell);
    if (flags & CHF_GID_FLIP_X)
        cell = chf_cell_flip_x(cell);
    if (flags & CHF_GID_FLIP_Y)
        cell = chf_cell_flip_y(cell);
    return (chf_verdict)(cell | (verdict & CHF_INEXACT));
}

chf_verdict chf_legend_learn(chf_legend *legend, chf_gid gid)
{
    const chf_gid number = gid & CHF_GID_NUMBER;
    gpointer known;
    if (number < CHF_LEGEND_COMMON) {
        if (legend->common[number] == CHF_LEGEND_UNKNOWN)
            legend->common[number] = judge(legend->map, number);
        return flip(legend->common[number], gid);
    }
    if (!g_hash_table_lookup_extended(legend->others, GUINT_TO_POINTER(number), NULL, &known)) {
        known = GUINT_TO_POINTER(judge(legend->map, number));
        g_hash_table_insert(legend->others, GUINT_TO_POINTER(number), known);
    }
    return flip((chf_verdict)GPOINTER_TO_UINT(known), gid);
}

void chf_map_set_tile_cell(chf_map *map, chf_gid gid, chf_cell cell)
{
    const chf_tile_ref ref = chf_map_tile(map, gid);
    const char value[] = {(char)('0' + cell), '\0'};
    if (ref.tileset && ref.tileset->path) {
        g_autofree char *property = external_tile_property(ref);
        chf_map_set_property(map, map->node, property, CHF_PROPERTY_INT, value);
    } else if (ref.tileset) {
        const chf_node *tile = chf_map_edit_tile(map, ref.tileset, ref.id);
        if (tile)
            chf_map_set_property(map, tile, "cell", CHF_PROPERTY_INT, value);
    }
}

/* ---- From types to gids ---- */

/* How often each gid but 0 occurs in a sample of the layer. */
static GHashTable *survey(const chf_layer *layer)
{
    GHashTable *uses = g_hash_table_new(NULL, NULL);
    if (!layer)
        return uses;
    chf_chunk_iter it = chf_cells_chunks(layer->cells, layer->area);
    for (int seen = 0; seen < SURVEYED_CHUNKS && chf_chunk_iter_next(&it); seen++) {
        for (int32_t i = 0; i < it.area.rows * it.area.columns; i++) {
            const chf_gid gid = it.gids[i / it.area.columns * CHF_CHUNK_SIZE + i % it.area.columns];
            const guint count = GPOINTER_TO_UINT(g_hash_table_lookup(uses, GUINT_TO_POINTER(gid)));
            if (gid)
                g_hash_table_insert(uses, GUINT_TO_POINTER(gid), GUINT_TO_POINTER(count + 1));
        }
    }
    return uses;
}

/* What a layer's own gids suggest. */
typedef struct {
    chf_gid favourite;  /* the most used one of the type */
    chf_gid commonest;  /* the most used of all */
    bool plain_numbers; /* some have no tileset */
} habits;

static habits find_habits(chf_legend *legend, const chf_layer *layer, chf_cell cell)
{
    g_autoptr(GHashTable) uses = survey(layer);
    habits found = {0};
    guint most_of_type = 0, most = 0;
    GHashTableIter iter;
    g_hash_table_iter_init(&iter, uses);
    for (gpointer key, value; g_hash_table_iter_next(&iter, &key, &value);) {
        const chf_gid gid = GPOINTER_TO_UINT(key);
        const guint count = GPOINTER_TO_UINT(value);
        found.plain_numbers |= !chf_map_tile(legend->map, gid).tileset;
        if (count > most) {
            found.commonest = gid;
            most = count;
        }
        if (count > most_of_type && chf_legend_verdict(legend, gid) == cell) {
            found.favourite = gid;
            most_of_type = count;
        }
    }
    return found;
}

/* The first tile of the type that declares it, or has its shape if `by_shape`. */
static chf_gid find_tile(chf_legend *legend, const chf_tileset *tileset, chf_cell cell,
                         bool by_shape)
{
    /* A type given through the map may belong to a tile that its tileset does not describe. */
    const size_t undescribed = tileset->path ? MIN(tileset->tile_count, CHF_LEGEND_COMMON) : 0;
    for (size_t i = 0; i < tileset->described_count + undescribed; i++) {
        const size_t id =
            i < tileset->described_count ? tileset->tiles[i]->id : i - tileset->described_count;
        const chf_gid gid = tileset->first_gid + (chf_gid)id;
        const chf_tile_ref ref = chf_map_tile(legend->map, gid);
        chf_cell declared;
        const bool speaks = find_declared_cell(legend->map, ref, &declared) ||
                            (by_shape && ref.tile && ref.tile->shape_count);
        if (speaks && ref.tileset == tileset && chf_legend_verdict(legend, gid) == cell)
            return gid;
    }
    return 0;
}

static chf_gid choose_paint(chf_legend *legend, const chf_layer *layer, chf_cell cell)
{
    const chf_map *map = legend->map;
    const chf_tile_ref own_number = chf_map_tile(map, cell);
    chf_cell declared;
    if (find_declared_cell(map, own_number, &declared) && declared == cell)
        return cell;

    const habits found = find_habits(legend, layer, cell);
    if (found.plain_numbers && !own_number.tileset)
        return cell;
    if (found.favourite)
        return found.favourite;

    const chf_tileset *usual = chf_map_tile(map, found.commonest).tileset;
    chf_gid gid = usual ? find_tile(legend, usual, cell, true) : 0;
    for (size_t i = 0; i < map->tileset_count && !gid; i++)
        gid = find_tile(legend, map->tilesets[i], cell, false);
    return gid;
}

chf_gid chf_legend_paint(chf_legend *legend, const chf_layer *layer, chf_cell cell)
{
    if (cell != CHF_EMPTY && !legend->paints[cell])
        legend->paints[cell] = choose_paint(legend, layer, cell);
    return legend->paints[cell];
}

void chf_legend_read_run(chf_legend *legend, const chf_gid *restrict gids,
                         chf_verdict *restrict verdicts)
{
    chf_gid any = 0;
    for (int i = 0; i < CHF_CHUNK_SIZE; i++)
        any |= gids[i];
    if (any < CHF_LEGEND_COMMON) {
        chf_verdict all = 0;
#pragma GCC unroll 32
        for (int i = 0; i < CHF_CHUNK_SIZE; i++)
            all |= verdicts[i] = legend->common[gids[i]];
        if (all != CHF_LEGEND_UNKNOWN)
            return;
    }
    for (int i = 0; i < CHF_CHUNK_SIZE; i++)
        verdicts[i] = chf_legend_verdict(legend, gids[i]);
}
