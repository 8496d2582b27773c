#include "art/terrain.h"

#include "art/layout.h"
#include "art/noise.h"

#include <chamfer/tmx/edit.h>
#include <math.h>
#include <string.h>

enum {
    POINTS = 8,
    UNREACHABLE = 64, /* the distance between colours that no chain of tiles leads between */
    FARTHEST_SPREAD = 8,
    /* What it costs to go against a colour that a neighbour has settled, or the brush has. */
    SETTLED_COST = 2048,
    PAINTED_COST = 65536,
};

/* A tile of the set, in one of the ways that it may lie. */
typedef struct {
    chf_gid gid;
    uint8_t colors[POINTS];
    double probability;
} Choice;

typedef struct {
    uint8_t color;
    int cost; /* of going against it; 0 while it is open */
} Point;

typedef struct {
    const EdTerrain *terrain;
    const chf_wang_set *set;
    GArray *choices;    /* of Choice; the first is the empty cell */
    GHashTable *by_id;  /* tile id to its chf_wang_tile */
    size_t color_count; /* with 0 */
    uint8_t *distances; /* in tiles, from each colour to each */

    chf_area area; /* that may change, and one cell around it */
    chf_gid *gids;
    uint8_t *queued;
    Point *points; /* of the area's cells, in half cells */
    GArray *queue; /* of chf_place */
} Brush;

static bool set_uses(const chf_wang_set *set, int point)
{
    return set->type == CHF_WANG_MIXED || (set->type == CHF_WANG_CORNER) == (point % 2 == 1);
}

EdTerrainSpot ed_terrain_spot(const EdTerrain *terrain, double column, double row, int size)
{
    const chf_wang_type type = terrain->tileset->wang_sets[terrain->set].type;
    column = CLAMP(column, -CHF_MAP_MAX_CELLS, CHF_MAP_MAX_CELLS);
    row = CLAMP(row, -CHF_MAP_MAX_CELLS, CHF_MAP_MAX_CELLS);
    if (size > 1) {
        const int32_t span = type == CHF_WANG_CORNER ? size - 1 : size;
        const int32_t left = 2 * (int32_t)floor(column - span / 2.0 + 0.5);
        const int32_t top = 2 * (int32_t)floor(row - span / 2.0 + 0.5);
        return (EdTerrainSpot){left, top, left + 2 * span, top + 2 * span};
    }

    /* From the middle of the cell. */
    const double across = column - floor(column) - 0.5;
    const double down = row - floor(row) - 0.5;
    bool sideways = type == CHF_WANG_CORNER || fabs(across) >= fabs(down);
    bool upright = type == CHF_WANG_CORNER || !sideways;
    if (type == CHF_WANG_MIXED) {
        sideways = fabs(across) > 0.25;
        upright = fabs(down) > 0.25;
    }
    const int32_t x = 2 * (int32_t)floor(column) + 1 + (sideways ? (across < 0 ? -1 : 1) : 0);
    const int32_t y = 2 * (int32_t)floor(row) + 1 + (upright ? (down < 0 ? -1 : 1) : 0);
    const int32_t reach = !sideways && !upright;
    return (EdTerrainSpot){x - reach, y - reach, x + reach, y + reach};
}

chf_area ed_terrain_spot_cells(EdTerrainSpot spot)
{
    const int32_t column = chf_floor_div(spot.left - 1, 2);
    const int32_t row = chf_floor_div(spot.top - 1, 2);
    return (chf_area){column, row, chf_floor_div(spot.right, 2) - column + 1,
                      chf_floor_div(spot.bottom, 2) - row + 1};
}

static void flip_colors(const Brush *brush, const chf_wang_tile *tile, chf_gid flags,
                        uint8_t colors[POINTS])
{
    for (int i = 0; i < POINTS; i++) {
        int from = flags & CHF_GID_FLIP_Y ? (12 - i) % POINTS : i;
        from = flags & CHF_GID_FLIP_X ? (8 - from) % POINTS : from;
        from = flags & CHF_GID_FLIP_DIAGONAL ? (14 - from) % POINTS : from;
        const bool counts = set_uses(brush->set, i) && tile->colors[from] < brush->color_count;
        colors[i] = counts ? tile->colors[from] : 0;
    }
}

/* Whether the tileset's <transformations> let a tile lie this way. */
static bool may_lie(const chf_node *rules, chf_gid flags)
{
    const bool x = flags & CHF_GID_FLIP_X;
    const bool y = flags & CHF_GID_FLIP_Y;
    const bool diagonal = flags & CHF_GID_FLIP_DIAGONAL;
    const bool may_x = chf_node_bool(rules, "hflip", false);
    const bool may_y = chf_node_bool(rules, "vflip", false);
    if (chf_node_bool(rules, "rotate", false))
        return may_x || may_y || (x + y + diagonal) % 2 == 0;
    return !diagonal && (may_x || !x) && (may_y || !y);
}

static void list_choices(Brush *brush, chf_gid first_gid)
{
    const chf_tileset *tileset = brush->terrain->tileset;
    const chf_node *rules = chf_node_child(tileset->content, "transformations");
    const double flipped_share = chf_node_bool(rules, "preferuntransformed", false) ? 0 : 1;
    g_array_append_val(brush->choices, ((Choice){.probability = 1}));
    for (chf_gid way = 0; way < 8; way++) {
        const chf_gid flags = way * CHF_GID_FLIP_DIAGONAL;
        for (size_t i = 0; may_lie(rules, flags) && i < brush->set->tile_count; i++) {
            const chf_wang_tile *tile = &brush->set->tiles[i];
            const chf_tile *described = chf_tileset_tile(tileset, tile->tile_id);
            if (tile->tile_id >= tileset->tile_count)
                continue;
            Choice choice = {.gid = (first_gid + tile->tile_id) | flags,
                             .probability = (described ? described->probability : 1) *
                                            (flags ? flipped_share : 1)};
            flip_colors(brush, tile, flags, choice.colors);
            for (int k = 0; k < POINTS; k++)
                if (choice.colors[k])
                    choice.probability *= brush->set->colors[choice.colors[k] - 1].probability;
            g_array_append_val(brush->choices, choice);
            g_hash_table_insert(brush->by_id, GUINT_TO_POINTER(tile->tile_id), (gpointer)tile);
        }
    }
}

static void measure_distances(Brush *brush)
{
    const size_t count = brush->color_count;
    uint8_t *distances = brush->distances;
    memset(distances, UNREACHABLE, count * count);
    for (guint i = 0; i < brush->choices->len; i++) {
        const uint8_t *colors = g_array_index(brush->choices, Choice, i).colors;
        for (int a = 0; a < POINTS; a++)
            for (int b = 0; b < POINTS; b++)
                if (set_uses(brush->set, a) && set_uses(brush->set, b))
                    distances[colors[a] * count + colors[b]] = colors[a] != colors[b];
    }
    for (size_t via = 0; via < count; via++)
        for (size_t a = 0; a < count; a++)
            for (size_t b = 0; b < count; b++)
                distances[a * count + b] =
                    (uint8_t)MIN(distances[a * count + b],
                                 distances[a * count + via] + distances[via * count + b]);
}

static int distance(const Brush *brush, uint8_t from, uint8_t to)
{
    return from == to ? 0 : brush->distances[from * brush->color_count + to];
}

static size_t index_of(const Brush *brush, chf_place cell)
{
    return (size_t)(cell.row - brush->area.row) * (size_t)brush->area.columns +
           (size_t)(cell.column - brush->area.column);
}

static Point *point_at(const Brush *brush, int32_t x, int32_t y)
{
    return &brush->points[(y - 2 * brush->area.row) * (2 * brush->area.columns + 1) + x -
                          2 * brush->area.column];
}

static Point *point_of(const Brush *brush, chf_place cell, int point)
{
    const chf_place way = ed_art_direction(point);
    return point_at(brush, 2 * cell.column + 1 + way.column, 2 * cell.row + 1 + way.row);
}

/* False, with no colours, if the cell's tile is not of the set. */
static bool colors_at(const Brush *brush, const chf_map *map, chf_place cell,
                      uint8_t colors[POINTS])
{
    const chf_tile_ref ref = chf_map_tile(map, brush->gids[index_of(brush, cell)]);
    const chf_wang_tile *tile = ref.tileset == brush->terrain->tileset
                                    ? g_hash_table_lookup(brush->by_id, GUINT_TO_POINTER(ref.id))
                                    : NULL;
    memset(colors, 0, POINTS);
    if (tile)
        flip_colors(brush, tile, ref.flags, colors);
    return tile != NULL;
}

static int cost_of(const Brush *brush, const Choice *choice, const Point wanted[POINTS])
{
    int cost = 0;
    for (int i = 0; i < POINTS; i++)
        if (choice->colors[i] != wanted[i].color)
            cost += wanted[i].cost + 2 * distance(brush, wanted[i].color, choice->colors[i]) +
                    (choice->colors[i] != brush->terrain->color);
    return cost;
}

/* One of the cheapest, by their probabilities. */
static const Choice *choose(const Brush *brush, chf_place cell, const Point wanted[POINTS])
{
    const Choice *chosen = &g_array_index(brush->choices, Choice, 0);
    int least = G_MAXINT;
    double total = 0;
    for (guint i = 0; i < brush->choices->len; i++) {
        const Choice *choice = &g_array_index(brush->choices, Choice, i);
        const int cost = cost_of(brush, choice, wanted);
        if (cost > least)
            continue;
        total = (cost < least ? 0 : total) + choice->probability;
        if (cost < least ||
            ed_noise(cell.column + 7919 * (int32_t)i, cell.row) * total < choice->probability)
            chosen = choice;
        least = cost;
    }
    return chosen;
}

static void enqueue(Brush *brush, chf_area cells)
{
    cells = chf_area_intersect(cells, chf_area_grow(brush->area, -1));
    for (int32_t i = 0; !chf_area_is_empty(cells) && i < cells.columns * cells.rows; i++) {
        const chf_place cell = {cells.column + i % cells.columns, cells.row + i / cells.columns};
        if (!brush->queued[index_of(brush, cell)])
            g_array_append_val(brush->queue, cell);
        brush->queued[index_of(brush, cell)] = true;
    }
}

/* Gives a cell its tile, and queues the neighbours whose colours that changes. */
static void settle(Brush *brush, const chf_map *map, chf_place cell)
{
    Point wanted[POINTS] = {{0}};
    for (int i = 0; i < POINTS; i++)
        if (set_uses(brush->set, i))
            wanted[i] = *point_of(brush, cell, i);
    const Choice *choice = choose(brush, cell, wanted);
    uint8_t present[POINTS];
    const bool of_set = colors_at(brush, map, cell, present);
    if (memcmp(present, choice->colors, POINTS) != 0 || (!of_set && choice->gid != 0))
        brush->gids[index_of(brush, cell)] = choice->gid;

    for (int i = 0; i < POINTS; i++) {
        Point *point = point_of(brush, cell, i);
        const int change = distance(brush, point->color, choice->colors[i]);
        if (!set_uses(brush->set, i) || point->cost > 0 || change >= UNREACHABLE)
            continue;
        *point = (Point){choice->colors[i], SETTLED_COST};
        const chf_place way = ed_art_direction(i);
        if (change > 0)
            enqueue(brush, (chf_area){cell.column + MIN(way.column, 0), cell.row + MIN(way.row, 0),
                                      1 + abs(way.column), 1 + abs(way.row)});
    }
}

static void read_colors(Brush *brush, const chf_map *map)
{
    const chf_area area = brush->area;
    for (int32_t i = 0; i < area.columns * area.rows; i++) {
        const chf_place cell = {area.column + i % area.columns, area.row + i / area.columns};
        uint8_t colors[POINTS];
        colors_at(brush, map, cell, colors);
        for (int k = 0; k < POINTS; k++)
            if (colors[k])
                point_of(brush, cell, k)->color = colors[k];
    }
}

static bool paint(Brush *brush, chf_map *map, const chf_layer *layer, EdTerrainSpot spot,
                  const EdMask *within)
{
    chf_cells_read(layer->cells, brush->area, brush->gids);
    read_colors(brush, map);
    for (int32_t y = spot.top; y <= spot.bottom; y++)
        for (int32_t x = spot.left; x <= spot.right; x++)
            *point_at(brush, x, y) = (Point){(uint8_t)brush->terrain->color, PAINTED_COST};

    enqueue(brush, ed_terrain_spot_cells(spot));
    const chf_area writable = chf_layer_writable_area(layer);
    for (guint i = 0; i < brush->queue->len; i++) {
        const chf_place cell = g_array_index(brush->queue, chf_place, i);
        if (!chf_area_contains(writable, cell.column, cell.row) ||
            (within && !ed_mask_contains(within, cell.column, cell.row)))
            continue;
        settle(brush, map, cell);
        if (!chf_map_set_cell(map, layer, cell.column, cell.row,
                              brush->gids[index_of(brush, cell)]))
            return false;
    }
    return true;
}

bool ed_terrain_paint(chf_map *map, const chf_layer *layer, const EdTerrain *terrain,
                      EdTerrainSpot spot, const EdMask *within)
{
    const chf_tileset *tileset = terrain->tileset;
    const uint32_t last_id = MAX(tileset->tile_count, 1) - 1;
    const chf_gid last_gid = chf_map_claim_gid(map, tileset, last_id);
    if (last_gid == 0)
        return false;

    const chf_wang_set *set = &tileset->wang_sets[terrain->set];
    const size_t color_count = MIN(set->color_count, UINT8_MAX) + 1;
    g_return_val_if_fail((size_t)terrain->color < color_count, false);
    const chf_area area = chf_area_grow(ed_terrain_spot_cells(spot), FARTHEST_SPREAD + 1);
    const size_t cell_count = (size_t)area.columns * (size_t)area.rows;
    g_autoptr(GArray) choices = g_array_new(FALSE, FALSE, sizeof(Choice));
    g_autoptr(GArray) queue = g_array_new(FALSE, FALSE, sizeof(chf_place));
    g_autoptr(GHashTable) by_id = g_hash_table_new(NULL, NULL);
    g_autofree uint8_t *distances = g_malloc(color_count * color_count);
    g_autofree chf_gid *gids = g_new(chf_gid, cell_count);
    g_autofree uint8_t *queued = g_malloc0(cell_count);
    g_autofree Point *points =
        g_new0(Point, (size_t)(2 * area.columns + 1) * (size_t)(2 * area.rows + 1));
    Brush brush = {terrain, set,  choices, by_id,  color_count, distances,
                   area,    gids, queued,  points, queue};
    list_choices(&brush, last_gid - last_id);
    measure_distances(&brush);
    return paint(&brush, map, layer, spot, within);
}
