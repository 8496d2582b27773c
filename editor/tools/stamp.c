#include "tools/stamp-private.h"

#include <chamfer/grid.h>
#include <chamfer/tmx/edit.h>
#include <chamfer/tmx/progress.h>
#include <glib/gi18n-lib.h>

enum {
    BLOCK = ED_MASK_BLOCK
};

/* One of the different things that a stamp holds, for random mode to choose. */
typedef struct {
    chf_gid gid;
    chf_cell type;
    double weight_so_far; /* its probability, and that of the choices before it */
} Choice;

/* A tileset that a stamp uses. */
typedef struct {
    const chf_tileset *copy;
    const chf_node *original; /* tells it again in its own map, however it has been edited since */
    uint32_t highest_id;
} Use;

/* The cells as they were taken. Stamps that are flips of each other share them. */
typedef struct {
    chf_area area;
    chf_cells *gids; /* or NULL */
    chf_grid *types; /* or NULL */
    chf_map *copy;   /* of the map */
    const chf_node *original;
    GArray *uses; /* of Use */
    GArray *choices;
} Source;

struct EdStamp {
    Source *source;
    EdFlips flips;
    EdMask *shape;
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

/* Its cells, with the top-left one at 0, 0. */
static chf_area frame_of(const EdStamp *stamp)
{
    const chf_area area = ed_stamp_area(stamp);
    return (chf_area){0, 0, area.columns, area.rows};
}

EdStamp *ed_stamp_flipped(const EdStamp *stamp, EdFlips flips)
{
    EdStamp *flipped = g_rc_box_new(EdStamp);
    *flipped = (EdStamp){g_rc_box_acquire(stamp->source), ed_flip_gid(stamp->flips, flips),
                         ed_flip_mask(stamp->shape, frame_of(stamp), flips)};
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

/* Where a part of the stamp lies in its source. */
static chf_area source_area(const EdStamp *stamp, chf_area part)
{
    const EdFlips diagonal = stamp->flips & CHF_GID_FLIP_DIAGONAL;
    const chf_area frame = frame_of(stamp);
    chf_area area =
        ed_flip_area(ed_flip_area(part, frame, stamp->flips ^ diagonal), frame, diagonal);
    area.column += stamp->source->area.column;
    area.row += stamp->source->area.row;
    return area;
}

static const chf_tileset *find_original(const Use *use, const chf_map *map)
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
    const chf_area at = source_area(stamp, (chf_area){column, row, 1, 1});
    const chf_tile_ref tile =
        chf_map_tile(source->copy, chf_cells_get(source->gids, at.column, at.row));
    for (guint i = 0; i < source->uses->len; i++) {
        const Use *use = &g_array_index(source->uses, Use, i);
        const chf_tileset *tileset = use->copy == tile.tileset ? find_original(use, map) : NULL;
        if (tileset)
            return (chf_tile_ref){tileset, chf_tileset_tile(tileset, tile.id), tile.id,
                                  ed_flip_gid(tile.flags, stamp->flips)};
    }
    return (chf_tile_ref){0};
}

/* ---- Reading one ---- */

/* Gids from `first` on, as many as `count`, are to start at `becomes`. */
typedef struct {
    chf_gid first, count, becomes;
} Renumbering;

struct EdStampReader {
    const EdStamp *stamp;
    bool of_types;
    uint32_t flipped_types[CHF_CELL_TYPES];
    bool keeps_strays; /* gids of no tileset mean something only in the map that they came from */
    bool verbatim;     /* no gid changes */
    guint count;
    Renumbering renumberings[];
};

EdStampReader *ed_stamp_read_types(const EdStamp *stamp)
{
    EdStampReader *reader = g_new0(EdStampReader, 1);
    reader->stamp = stamp;
    reader->of_types = true;
    for (chf_cell cell = CHF_EMPTY; cell <= CHF_SOLID; cell++)
        reader->flipped_types[cell] = ed_flip_cell(cell, stamp->flips);
    return reader;
}

EdStampReader *ed_stamp_read_tiles(const EdStamp *stamp, chf_map *map)
{
    const Source *source = stamp->source;
    const guint count = source->uses->len;
    g_autofree const chf_tileset **tilesets = g_new(const chf_tileset *, count);
    for (guint i = 0; i < count; i++) {
        const Use *use = &g_array_index(source->uses, Use, i);
        tilesets[i] = map ? find_original(use, map) : use->copy;
        if (map && !tilesets[i])
            tilesets[i] = chf_map_import_tileset(map, source->copy, use->copy);
        if (map && (!tilesets[i] || !chf_map_claim_gid(map, tilesets[i], use->highest_id)))
            return NULL;
    }

    /* A claim may renumber other tilesets, so first gids are read after the last. */
    EdStampReader *reader = g_malloc0(sizeof *reader + count * sizeof(Renumbering));
    reader->stamp = stamp;
    reader->keeps_strays = !map || map->node == source->original;
    reader->verbatim = reader->keeps_strays && stamp->flips == 0;
    reader->count = count;
    for (guint i = 0; i < count; i++) {
        const Use *use = &g_array_index(source->uses, Use, i);
        reader->renumberings[i] =
            (Renumbering){use->copy->first_gid, use->highest_id + 1, tilesets[i]->first_gid};
        reader->verbatim &= use->copy->first_gid == tilesets[i]->first_gid;
    }
    return reader;
}

void ed_stamp_reader_free(EdStampReader *reader)
{
    g_free(reader);
}

static chf_gid translate(const EdStampReader *reader, chf_gid gid)
{
    if (gid == 0 || reader->verbatim)
        return gid;
    const chf_gid flags = ed_flip_gid(gid & CHF_GID_FLAGS, reader->stamp->flips);
    const chf_gid number = gid & CHF_GID_NUMBER;
    for (guint i = 0; i < reader->count; i++) {
        const Renumbering *renumbering = &reader->renumberings[i];
        if (number - renumbering->first < renumbering->count)
            return (number - renumbering->first + renumbering->becomes) | flags;
    }
    return reader->keeps_strays ? number | flags : ED_NO_TILE;
}

/* A part of a stamp on its way out. */
typedef struct {
    const EdStampReader *reader;
    chf_area part, from; /* in the stamp, and in its source */
    union {
        chf_gid gids[BLOCK * BLOCK];
        uint8_t types[BLOCK * BLOCK];
    };
    uint32_t *values;
    int32_t stride;
} Reading;

static void read_run(chf_area run, void *data)
{
    const Reading *reading = data;
    const EdStampReader *reader = reading->reader;
    const EdFlips flips = reader->stamp->flips;
    const int32_t x = run.column - reading->part.column;
    const int32_t y = run.row - reading->part.row;
    const int32_t along = flips & CHF_GID_FLIP_DIAGONAL ? reading->from.columns : 1;
    const int32_t across = flips & CHF_GID_FLIP_DIAGONAL ? 1 : reading->from.columns;
    const int32_t step = flips & CHF_GID_FLIP_X ? -along : along;
    const int32_t first = along * (flips & CHF_GID_FLIP_X ? reading->part.columns - 1 - x : x) +
                          across * (flips & CHF_GID_FLIP_Y ? reading->part.rows - 1 - y : y);

    uint32_t *values = reading->values + y * reading->stride + x;
    if (reader->of_types) {
        for (int32_t i = 0; i < run.columns; i++)
            values[i] = reader->flipped_types[reading->types[first + i * step]];
    } else if (reader->verbatim) {
        memcpy(values, reading->gids + first, (size_t)run.columns * sizeof *values);
    } else {
        for (int32_t i = 0; i < run.columns; i++)
            values[i] = translate(reader, reading->gids[first + i * step]);
    }
}

static void read_part(const EdStampReader *reader, chf_area part, uint32_t *values, int32_t stride)
{
    const EdStamp *stamp = reader->stamp;
    Reading reading; /* too large to clear for nothing */
    reading.reader = reader;
    reading.part = part;
    reading.from = source_area(stamp, part);
    reading.values = values;
    reading.stride = stride;
    if (reader->of_types)
        chf_grid_read(stamp->source->types, reading.from, reading.types);
    else
        chf_cells_read(stamp->source->gids, reading.from, reading.gids);
    ed_mask_foreach_run(stamp->shape, part, read_run, &reading);
}

static int32_t wrap(int32_t value, int32_t period)
{
    return value - chf_floor_div(value, period) * period;
}

/* Repeats the first `period` values until there are `count`. */
static void repeat_values(uint32_t *values, int32_t period, int32_t count)
{
    for (; period < count; period *= 2)
        memcpy(values + period, values, (size_t)MIN(period, count - period) * sizeof *values);
}

void ed_stamp_repeat(const EdStampReader *reader, chf_place origin, chf_area area, uint32_t *values)
{
    const chf_area frame = frame_of(reader->stamp);
    const int32_t columns = MIN(area.columns, frame.columns);
    const int32_t rows = MIN(area.rows, frame.rows);
    memset(values, 0xff, (size_t)area.columns * (size_t)rows * sizeof *values);

    chf_area part = {0};
    for (int32_t y = 0; y < rows; y += part.rows) {
        part.row = wrap(area.row + y - origin.row, frame.rows);
        part.rows = MIN(rows - y, frame.rows - part.row);
        for (int32_t x = 0; x < columns; x += part.columns) {
            part.column = wrap(area.column + x - origin.column, frame.columns);
            part.columns = MIN(columns - x, frame.columns - part.column);
            read_part(reader, part, values + y * area.columns + x, area.columns);
        }
    }
    for (int32_t y = 0; y < rows; y++)
        repeat_values(values + y * area.columns, columns, area.columns);
    repeat_values(values, rows * area.columns, area.rows * area.columns);
}

/* From 0 up to 1, with no pattern that the eye can find. */
static double noise(uint32_t seed, int32_t column, int32_t row)
{
    uint64_t bits = ((uint64_t)(uint32_t)row << 32 | (uint32_t)column) +
                    (seed + 1) * UINT64_C(0x9e3779b97f4a7c15);
    bits = (bits ^ bits >> 32) * UINT64_C(0xd6e8feb86659fd93);
    bits = (bits ^ bits >> 32) * UINT64_C(0xd6e8feb86659fd93);
    return (double)(uint32_t)(bits >> 32) * 0x1p-32;
}

static const Choice *choose(const GArray *choices, double chance)
{
    const Choice *choice = &g_array_index(choices, Choice, 0);
    const double total = choice[choices->len - 1].weight_so_far;
    if (total <= 0)
        return choice + (size_t)(chance * choices->len);
    for (guint left = choices->len; left > 1; left -= left / 2)
        choice += (choice[left / 2 - 1].weight_so_far <= chance * total) * (left / 2);
    return choice;
}

void ed_stamp_scatter(const EdStampReader *reader, uint32_t seed, chf_area area, uint32_t *values)
{
    const GArray *choices = reader->stamp->source->choices;
    if (choices->len == 0) {
        memset(values, 0xff, (size_t)area.columns * (size_t)area.rows * sizeof *values);
        return;
    }
    for (int32_t row = area.row; row < area.row + area.rows; row++) {
        for (int32_t column = area.column; column < area.column + area.columns; column++) {
            const Choice *choice = choose(choices, noise(seed, column, row));
            *values++ = reader->of_types ? reader->flipped_types[choice->type]
                                         : translate(reader, choice->gid);
        }
    }
}
