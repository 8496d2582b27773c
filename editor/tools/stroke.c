#include "tools/stroke.h"

#include <chamfer/tmx/collision.h>
#include <chamfer/tmx/edit.h>
#include <chamfer/tmx/progress.h>
#include <glib/gi18n-lib.h>

enum {
    BLOCK = ED_MASK_BLOCK,
    /* A block, and the cells around that decide its slopes. */
    WINDOW = BLOCK + 2,
};

struct EdStroke {
    EdSurface surface;
    chf_corners corners;
    EdMask *limit;

    /* What the stroke has painted automatically: floor, walls, which win where a cell is in both,
     * and the cells whose types a stamp has dictated. */
    EdMask *erased, *walled, *dictated;

    /* The slope rule needs the walls as they were when the stroke began. The grid has them until it
     * is flushed; after that these do, as each cell's type plus one. */
    chf_cells *first_types;
};

EdStroke *ed_stroke_new(EdSurface surface, chf_corners corners, const EdMask *limit)
{
    EdStroke *stroke = g_new(EdStroke, 1);
    *stroke = (EdStroke){
        .surface = surface,
        .corners = corners,
        .limit = limit ? ed_mask_ref(limit) : NULL,
        .erased = ed_mask_new(),
        .walled = ed_mask_new(),
        .dictated = ed_mask_new(),
    };
    return stroke;
}

void ed_stroke_free(EdStroke *stroke)
{
    g_clear_pointer(&stroke->limit, ed_mask_unref);
    ed_mask_unref(stroke->erased);
    ed_mask_unref(stroke->walled);
    ed_mask_unref(stroke->dictated);
    g_clear_pointer(&stroke->first_types, chf_cells_free);
    g_free(stroke);
}

void ed_stroke_outlast_flushes(EdStroke *stroke)
{
    stroke->first_types = chf_cells_new();
}

void ed_paint_values(const EdPaint *paint, const EdStampReader *reader, chf_area area,
                     uint32_t *values)
{
    if (!paint->stamp) {
        for (int32_t i = 0; i < area.columns * area.rows; i++)
            values[i] = paint->cell;
    } else if (paint->random) {
        ed_stamp_scatter(reader, paint->seed, area, values);
    } else {
        ed_stamp_repeat(reader, paint->origin, area, values);
    }
}

static bool may_paint(const GArray *parts, guint index)
{
    return chf_progress_report(N_("Painting cells"), index, parts->len, NULL);
}

static int32_t index_in(chf_area area, chf_area run)
{
    return (run.row - area.row) * area.columns + run.column - area.column;
}

/* A byte for each cell of an area, of which a mask picks some to be set or copied. */
typedef struct {
    chf_area area;
    uint8_t *bytes;
    const uint8_t *from; /* or NULL, to set them to `value` */
    uint8_t value;
} Bytes;

/* Eight bytes that are 0xff where the lowest eight of `bits` are set. */
static uint64_t byte_mask(uint64_t bits)
{
    const uint64_t each = UINT64_C(0x0101010101010101);
    const uint64_t apart = (bits & 0xff) * each & UINT64_C(0x8040201008040201);
    return GUINT64_TO_LE(((apart + 0x7f * each) >> 7 & each) * 0xff);
}

static void pick_bytes(uint8_t *to, const uint8_t *from, uint64_t bits, int32_t count)
{
    int32_t x = 0;
    for (; x + 8 <= count && bits != 0; x += 8, bits >>= 8) {
        uint64_t old, fresh;
        memcpy(&old, to + x, sizeof old);
        memcpy(&fresh, from + x, sizeof fresh);
        old ^= (old ^ fresh) & byte_mask(bits);
        memcpy(to + x, &old, sizeof old);
    }
    for (; x < count && bits != 0; x++, bits >>= 1)
        to[x] = bits & 1 ? from[x] : to[x];
}

static void set_bytes(const EdMask *mask, Bytes to)
{
    if (ed_mask_is_empty(mask))
        return;
    uint8_t values[BLOCK];
    memset(values, to.value, sizeof values);
    const chf_area area = to.area;
    for (int32_t top = area.row & -BLOCK; top < area.row + area.rows; top += BLOCK) {
        for (int32_t left = area.column & -BLOCK; left < area.column + area.columns;
             left += BLOCK) {
            const chf_area part = chf_area_intersect(area, (chf_area){left, top, BLOCK, BLOCK});
            const uint64_t *rows = ed_mask_block(mask, left, top) + (part.row - top);
            for (int32_t y = 0, at = index_in(area, part); y < part.rows; y++, at += area.columns) {
                const uint8_t *from = to.from ? to.from + at : values;
                if (rows[y] == UINT64_MAX && part.columns == BLOCK)
                    memcpy(to.bytes + at, from, BLOCK);
                else
                    pick_bytes(to.bytes + at, from, rows[y] >> (part.column - left), part.columns);
            }
        }
    }
}

static bool write_types(const EdStroke *stroke, chf_area area, const uint8_t *types, int32_t stride)
{
    EdDocument *document = stroke->surface.document;
    return chf_collision_write(ed_document_get_collision(document), ed_document_get_map(document),
                               area, types, (size_t)stride);
}

/* ---- Slopes ---- */

static void read_first_types(EdStroke *stroke, chf_area window, uint8_t *types)
{
    ed_surface_read_walls(stroke->surface, window, types);
    if (!stroke->first_types)
        return;
    uint32_t kept[WINDOW * WINDOW];
    chf_cells_read(stroke->first_types, window, kept);
    for (int32_t i = 0; i < window.columns * window.rows; i++) {
        if (kept[i] != 0)
            types[i] = (uint8_t)(kept[i] - 1);
        kept[i] = types[i] + 1U;
    }
    chf_cells_write(stroke->first_types, window, kept);
}

static bool is_uniform(const uint8_t *bytes, size_t size)
{
    return memcmp(bytes, bytes + 1, size - 1) == 0;
}

/* Gives the cells of `part` their types, by all that the stroke has done so far. */
static bool settle_part(EdStroke *stroke, chf_area part)
{
    const chf_area window = chf_area_grow(part, 1);
    const size_t size = (size_t)window.columns * (size_t)window.rows;
    uint8_t before[WINDOW * WINDOW], marks[WINDOW * WINDOW], after[WINDOW * WINDOW];
    read_first_types(stroke, window, before);
    memset(marks, CHF_MARK_NONE, size);
    set_bytes(stroke->erased, (Bytes){window, marks, .value = CHF_MARK_ERASED});
    set_bytes(stroke->walled, (Bytes){window, marks, .value = CHF_MARK_WALL});

    if (marks[0] != CHF_MARK_NONE && is_uniform(marks, size))
        memset(after, marks[0] == CHF_MARK_WALL ? CHF_SOLID : CHF_EMPTY, size);
    else
        chf_autotile_stroke(before, marks, window.columns, window.rows, stroke->corners, after);
    set_bytes(stroke->dictated, (Bytes){window, after, .value = CHF_KEEP_CELL});

    const uint8_t *types = after;
    uint8_t limited[WINDOW * WINDOW];
    if (stroke->limit) {
        memset(limited, CHF_KEEP_CELL, size);
        set_bytes(stroke->limit, (Bytes){window, limited, .from = after});
        types = limited;
    }
    return write_types(stroke, part, types + index_in(window, part), window.columns);
}

/* Settles newly painted parts, and the cells around them. */
static bool settle(EdStroke *stroke, const GArray *painted)
{
    g_autoptr(EdMask) near = ed_mask_new();
    for (guint i = 0; i < painted->len; i++)
        ed_mask_add_area(near, chf_area_grow(g_array_index(painted, chf_area, i), 1));
    ed_mask_combine(near, stroke->dictated, ED_MASK_SUBTRACT);
    g_autoptr(GArray) parts = ed_mask_parts(near);
    for (guint i = 0; i < parts->len; i++)
        if (!chf_progress_report(N_("Placing slopes"), i, parts->len, NULL) ||
            !settle_part(stroke, g_array_index(parts, chf_area, i)))
            return false;
    return true;
}

static void mark(EdStroke *stroke, const EdMask *walls, const EdMask *floor)
{
    ed_mask_combine(stroke->walled, floor, ED_MASK_SUBTRACT);
    ed_mask_combine(stroke->walled, walls, ED_MASK_ADD);
    ed_mask_combine(stroke->erased, floor, ED_MASK_ADD);
}

/* ---- Paint as it is ---- */

/* The paint for one part of a mask, on its way into what the cells held. */
typedef struct {
    chf_area part;
    uint32_t values[BLOCK * BLOCK];
    chf_gid gids[BLOCK * BLOCK];
    uint8_t types[BLOCK * BLOCK];
    uint64_t walls[BLOCK], floor[BLOCK]; /* the cells that get a type, as a block of a mask */
} Laying;

static void lay_gids(chf_area run, void *data)
{
    Laying *laying = data;
    const int32_t first = index_in(laying->part, run);
    for (int32_t i = first; i < first + run.columns; i++)
        laying->gids[i] = laying->values[i] == ED_NO_TILE ? laying->gids[i] : laying->values[i];
}

static void lay_types(chf_area run, void *data)
{
    G_STATIC_ASSERT((uint8_t)ED_NO_TILE == CHF_KEEP_CELL);
    Laying *laying = data;
    const int32_t first = index_in(laying->part, run);
    uint64_t walls = 0;
    uint64_t floor = 0;
    for (int32_t i = first + run.columns - 1; i >= first; i--) {
        const uint8_t type = (uint8_t)laying->values[i];
        laying->types[i] = type;
        walls = walls << 1 | (type != CHF_EMPTY && type != CHF_KEEP_CELL);
        floor = floor << 1 | (type == CHF_EMPTY);
    }
    laying->walls[(uint32_t)run.row % BLOCK] |= walls << (uint32_t)run.column % BLOCK;
    laying->floor[(uint32_t)run.row % BLOCK] |= floor << (uint32_t)run.column % BLOCK;
}

static bool paint_tiles(EdStroke *stroke, const EdMask *cells, const GArray *parts,
                        const EdPaint *paint)
{
    EdDocument *document = stroke->surface.document;
    chf_map *map = ed_document_get_map(document);
    const chf_layer *layer =
        stroke->surface.art ? stroke->surface.art
                            : chf_collision_ensure_layer(ed_document_get_collision(document), map);
    g_autoptr(EdStampReader) reader = paint->stamp ? ed_stamp_read_tiles(paint->stamp, map) : NULL;
    if (!layer || (paint->stamp && !reader))
        return false;

    g_autofree Laying *laying = g_new(Laying, 1);
    if (!reader)
        memset(laying->values, 0, sizeof laying->values);
    for (guint i = 0; i < parts->len; i++) {
        laying->part = g_array_index(parts, chf_area, i);
        if (reader)
            ed_paint_values(paint, reader, laying->part, laying->values);
        chf_cells_read(layer->cells, laying->part, laying->gids);
        ed_mask_foreach_run(cells, laying->part, lay_gids, laying);
        if (!may_paint(parts, i) || !chf_map_write_cells(map, layer, laying->part, laying->gids))
            return false;
    }
    return true;
}

static bool paint_one_type(EdStroke *stroke, const EdMask *cells, const GArray *parts,
                           chf_cell cell)
{
    for (guint i = 0; i < parts->len; i++) {
        const chf_area part = g_array_index(parts, chf_area, i);
        uint8_t types[BLOCK * BLOCK];
        memset(types, CHF_KEEP_CELL, sizeof types);
        set_bytes(cells, (Bytes){part, types, .value = (uint8_t)cell});
        if (!may_paint(parts, i) || !write_types(stroke, part, types, part.columns))
            return false;
    }
    return true;
}

static bool paint_stamp_of_walls(EdStroke *stroke, const EdMask *cells, const GArray *parts,
                                 const EdPaint *paint)
{
    /* A map may have several tiles of one type, such as rock and water. They stay what they are. */
    const bool as_tiles =
        ed_stamp_is_native(paint->stamp, ed_document_get_map(stroke->surface.document));
    if (as_tiles && !paint_tiles(stroke, cells, parts, paint))
        return false;

    g_autoptr(EdStampReader) reader = ed_stamp_read_types(paint->stamp);
    g_autoptr(EdMask) walls = ed_mask_new();
    g_autoptr(EdMask) floor = ed_mask_new();
    g_autofree Laying *laying = g_new(Laying, 1);
    for (guint i = 0; i < parts->len && (paint->automatic || !as_tiles); i++) {
        laying->part = g_array_index(parts, chf_area, i);
        ed_paint_values(paint, reader, laying->part, laying->values);
        memset(laying->types, CHF_KEEP_CELL, sizeof laying->types);
        memset(laying->walls, 0, sizeof laying->walls);
        memset(laying->floor, 0, sizeof laying->floor);
        ed_mask_foreach_run(cells, laying->part, lay_types, laying);
        ed_mask_add_block(walls, (chf_place){laying->part.column, laying->part.row}, laying->walls);
        ed_mask_add_block(floor, (chf_place){laying->part.column, laying->part.row}, laying->floor);
        if (!may_paint(parts, i) ||
            (!as_tiles && !write_types(stroke, laying->part, laying->types, laying->part.columns)))
            return false;
    }
    mark(stroke, walls, floor);
    ed_mask_combine(stroke->dictated, walls, ED_MASK_ADD);
    ed_mask_combine(stroke->dictated, floor, ED_MASK_ADD);
    return true;
}

/* The cells that the stroke may change. */
static EdMask *allowed_cells(const EdStroke *stroke, const EdMask *cells)
{
    const chf_area reach = ed_surface_reach(stroke->surface);
    EdMask *allowed = ed_mask_copy(cells);
    ed_mask_clip(allowed, reach);
    if (stroke->limit)
        ed_mask_combine(allowed, stroke->limit, ED_MASK_INTERSECT);
    return allowed;
}

bool ed_stroke_paint(EdStroke *stroke, const EdMask *cells, const EdPaint *paint)
{
    g_autoptr(EdMask) allowed = allowed_cells(stroke, cells);
    g_autoptr(GArray) parts = ed_mask_parts(allowed);
    if (parts->len == 0)
        return true;
    if (stroke->surface.art || (paint->stamp && !ed_stamp_has_types(paint->stamp)))
        return paint_tiles(stroke, allowed, parts, paint);

    if (paint->stamp) {
        if (!paint_stamp_of_walls(stroke, allowed, parts, paint))
            return false;
    } else if (paint->automatic) {
        g_autoptr(EdMask) none = ed_mask_new();
        const bool erases = paint->cell == CHF_EMPTY;
        mark(stroke, erases ? none : allowed, erases ? allowed : none);
    } else {
        return paint_one_type(stroke, allowed, parts, paint->cell);
    }

    return !paint->automatic || settle(stroke, parts);
}
