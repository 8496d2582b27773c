/* Reading a stamp as the values of one map: repeated, or scattered at random. */
#include "tools/stamp-source.h"

#include <chamfer/grid.h>
#include <chamfer/tmx/edit.h>

enum {
    BLOCK = ED_MASK_BLOCK
};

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
        tilesets[i] = map ? ed_stamp_find_tileset(use, map) : use->copy;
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
    reading.from = ed_stamp_source_area(stamp, part);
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
    const chf_area frame = ed_stamp_frame(reader->stamp);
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
