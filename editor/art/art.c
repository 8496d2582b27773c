#include "art/art.h"

#include "art/layout.h"
#include "art/noise.h"

#include <chamfer/tmx/collision.h>
#include <chamfer/tmx/edit.h>
#include <chamfer/tmx/file.h>
#include <chamfer/tmx/progress.h>
#include <gio/gio.h>
#include <glib/gi18n-lib.h>
#include <string.h>

#define PART_PROPERTY "follows"
#define TILESET_PROPERTY "follows_tileset"

static const char *const part_names[] = {[ED_ART_WALLS] = "walls", [ED_ART_FLOOR] = "floor"};

enum {
    SIDE = CHF_CHUNK_SIZE,
    AROUND = SIDE + 2,
    ALL_JOINS = 0xff,
};

/* All that is needed to turn cell types into one layer's gids. */
typedef struct {
    uint8_t possible[CHF_CELL_TYPES];  /* the joins of the part's shape in each type of cell */
    chf_gid gids[CHF_CELL_TYPES][256]; /* by cell type and joins */
    chf_gid variants[ED_ART_TILES];    /* of the inside tile */
    int variant_count;
} Tiler;

static bool is_laid_out(const chf_tileset *tileset)
{
    return tileset->state == CHF_TILESET_USABLE && !tileset->is_collection &&
           tileset->columns == ED_ART_COLUMNS && tileset->tile_count >= ED_ART_BLOB_TILES;
}

static const chf_tileset *find_tileset(const chf_map *map, const char *name)
{
    for (size_t i = 0; i < map->tileset_count; i++)
        if (g_str_equal(map->tilesets[i]->name, name) && is_laid_out(map->tilesets[i]))
            return map->tilesets[i];
    return NULL;
}

const chf_tileset *ed_art_binding(const chf_layer *layer, EdArtPart *part)
{
    if (!layer || layer->kind != CHF_LAYER_TILES || !layer->map)
        return NULL;
    const chf_properties properties = chf_properties_of(layer->node);
    const char *followed = chf_properties_string(properties, PART_PROPERTY, "");
    const bool floor = g_ascii_strcasecmp(followed, part_names[ED_ART_FLOOR]) == 0;
    if ((!floor && g_ascii_strcasecmp(followed, part_names[ED_ART_WALLS]) != 0) ||
        layer == chf_map_collision_layer(layer->map))
        return NULL;
    if (part)
        *part = floor ? ED_ART_FLOOR : ED_ART_WALLS;
    return find_tileset(layer->map, chf_properties_string(properties, TILESET_PROPERTY, ""));
}

/* The floor of a cell is the shape that its wall leaves. That works both ways. */
static chf_cell shape_in(EdArtPart part, chf_cell cell)
{
    return part == ED_ART_WALLS ? cell : (chf_cell)(CHF_SOLID - cell);
}

static bool prepare_tiler(Tiler *tiler, chf_map *map, const chf_tileset *tileset, EdArtPart part)
{
    const int count = tileset->tile_count >= ED_ART_TILES ? ED_ART_TILES : ED_ART_BLOB_TILES;
    const chf_gid last = chf_map_claim_gid(map, tileset, (uint32_t)count - 1);
    if (last == 0)
        return false;

    memset(tiler, 0, sizeof *tiler);
    for (int id = 0; id < count; id++) {
        const EdArtTile tile = ed_art_tile(id);
        const chf_gid gid = last - (chf_gid)(count - 1 - id);
        if (tile.shape != CHF_EMPTY)
            tiler->gids[shape_in(part, tile.shape)][tile.joins] = gid;
        if (tile.joins == ALL_JOINS)
            tiler->variants[tiler->variant_count++] = gid;
    }
    const chf_cell whole = shape_in(part, CHF_SOLID);
    for (int cell = 0; cell < CHF_CELL_TYPES; cell++) {
        tiler->possible[cell] = ed_art_possible_joins(shape_in(part, (chf_cell)cell));
        /* A sheet without slopes: the walls take them as whole cells, and the floor lies under. */
        if (count == ED_ART_BLOB_TILES && cell != CHF_EMPTY && cell != CHF_SOLID &&
            cell != (int)whole) {
            tiler->possible[cell] = ALL_JOINS;
            memcpy(tiler->gids[cell], tiler->gids[whole], sizeof tiler->gids[cell]);
        }
    }
    return true;
}

/* The first two variants are common and the others rare. The pattern
 * repeats with the chunks, so that a wide fill is one copy for each. */
static chf_gid inside_gid(const Tiler *tiler, int32_t column, int32_t row)
{
    const double chance = ed_noise(column & (SIDE - 1), row & (SIDE - 1));
    static const double shares[] = {0.46, 0.76, 0.88, 0.95};
    int variant = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(shares); i++)
        variant += chance >= shares[i];
    return tiler->variants[MIN(variant, tiler->variant_count - 1)];
}

static inline unsigned turned(unsigned joins, int eighths)
{
    return (joins << eighths | joins >> (8 - eighths)) & ALL_JOINS;
}

/* `at` points into rows of `stride` possible joins. A side joins if the cell beyond has it too, and
 * a corner if all four cells around it do. */
static inline unsigned joins_at(const uint8_t *at, ptrdiff_t stride)
{
    const unsigned north = at[-stride], south = at[stride], west = at[-1], east = at[1];
    const unsigned sides = turned(
        (north & ED_JOIN_S) | (south & ED_JOIN_N) | (west & ED_JOIN_E) | (east & ED_JOIN_W), 4);
    const unsigned opposite =
        turned((at[-stride - 1] & ED_JOIN_SE) | (at[-stride + 1] & ED_JOIN_SW) |
                   (at[stride - 1] & ED_JOIN_NE) | (at[stride + 1] & ED_JOIN_NW),
               4);
    const unsigned before = turned(
        (west & ED_JOIN_NE) | (north & ED_JOIN_SE) | (east & ED_JOIN_SW) | (south & ED_JOIN_NW), 6);
    const unsigned after = turned(
        (north & ED_JOIN_SW) | (east & ED_JOIN_NW) | (south & ED_JOIN_NE) | (west & ED_JOIN_SE), 2);
    return *at & (sides | (opposite & before & after));
}

/* `area` lies within one chunk. `inside` is a chunk's worth of inside tiles, or NULL. */
static void tile_piece(chf_map *map, const chf_grid *grid, const chf_layer *layer,
                       const Tiler *tiler, chf_area area, const chf_gid *inside)
{
    uint8_t cells[AROUND * AROUND];
    const chf_area around = chf_area_grow(area, 1);
    const size_t count = (size_t)around.columns * (size_t)around.rows;
    chf_grid_read(grid, around, cells);
    if (memcmp(cells, cells + 1, count - 1) == 0) {
        if (tiler->possible[cells[0]] == 0) {
            chf_map_fill_cells(map, layer, area, 0);
            return;
        }
        if (inside && tiler->possible[cells[0]] == ALL_JOINS && count == sizeof cells) {
            chf_map_write_cells(map, layer, area, inside);
            return;
        }
    }

    uint8_t possible[AROUND * AROUND] = {0};
    for (size_t i = 0; i < count; i++)
        possible[i] = tiler->possible[cells[i]];
    chf_gid gids[SIDE * SIDE];
    for (int32_t y = 0; y < area.rows; y++) {
        for (int32_t x = 0; x < area.columns; x++) {
            const ptrdiff_t i = (y + 1) * around.columns + x + 1;
            const unsigned joins = joins_at(possible + i, around.columns);
            const int32_t column = area.column + x;
            const int32_t row = area.row + y;
            gids[y * area.columns + x] =
                joins != ALL_JOINS ? tiler->gids[cells[i]][joins]
                : inside           ? inside[(row & (SIDE - 1)) * SIDE + (column & (SIDE - 1))]
                                   : inside_gid(tiler, column, row);
        }
    }
    chf_map_write_cells(map, layer, area, gids);
}

static void tile_layer(chf_map *map, const chf_grid *grid, const chf_layer *layer, chf_area area)
{
    EdArtPart part;
    const chf_tileset *tileset = ed_art_binding(layer, &part);
    Tiler tiler;
    if (!tileset || chf_area_is_empty(area) || !prepare_tiler(&tiler, map, tileset, part))
        return;

    chf_gid inside[SIDE * SIDE];
    const bool wide = (int64_t)area.columns * area.rows > SIDE * SIDE;
    for (int32_t i = 0; wide && i < SIDE * SIDE; i++)
        inside[i] = inside_gid(&tiler, i % SIDE, i / SIDE);

    const char *stage = part == ED_ART_WALLS ? N_("Tiling the walls") : N_("Tiling the floor");
    for (int32_t row = chf_floor_div(area.row, SIDE) * SIDE;
         row < area.row + area.rows &&
         chf_progress_report(stage, MAX(row - area.row, 0), area.rows, NULL);
         row += SIDE)
        for (int32_t column = chf_floor_div(area.column, SIDE) * SIDE;
             column < area.column + area.columns; column += SIDE)
            tile_piece(map, grid, layer, &tiler,
                       chf_area_intersect(area, (chf_area){column, row, SIDE, SIDE}),
                       wide ? inside : NULL);
}

void ed_art_update(chf_map *map, const chf_grid *grid, chf_area walls)
{
    const chf_area area = chf_area_intersect(
        chf_area_intersect(chf_area_grow(walls, 1), chf_grid_bounds(grid)), map->bounds);
    for (size_t i = 0; i < map->layer_count; i++)
        tile_layer(map, grid, map->layers[i], area);
}

gboolean ed_art_bind(chf_map *map, const chf_grid *grid, const chf_layer *layer,
                     const chf_tileset *tileset, EdArtPart part, GError **error)
{
    g_autofree char *why = NULL;
    if (layer->kind != CHF_LAYER_TILES || layer == chf_map_collision_layer(map))
        why = g_strdup(_("Only a tile layer other than the collision layer can follow the walls"));
    else if (!is_laid_out(tileset))
        why = g_strdup_printf(_("The tileset “%s” is not laid out like the art template, which has "
                                "%d columns and %d rows of tiles"),
                              tileset->name, ED_ART_COLUMNS, ED_ART_ROWS);
    else if (find_tileset(map, tileset->name) != tileset)
        why = g_strdup_printf(_("Two tilesets are called “%s”; rename one first"), tileset->name);
    if (why) {
        g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT, why);
        return FALSE;
    }
    chf_map_set_property(map, layer->node, PART_PROPERTY, CHF_PROPERTY_STRING, part_names[part]);
    chf_map_set_property(map, layer->node, TILESET_PROPERTY, CHF_PROPERTY_STRING, tileset->name);
    tile_layer(map, grid, layer, chf_area_intersect(chf_grid_bounds(grid), map->bounds));
    return TRUE;
}

void ed_art_unbind(chf_map *map, const chf_layer *layer)
{
    chf_map_remove_property(map, layer->node, PART_PROPERTY);
    chf_map_remove_property(map, layer->node, TILESET_PROPERTY);
}

static const chf_tileset *add_builtin_tileset(chf_map *map, EdArtPart part, GError **error)
{
    const int width = map->cell_width;
    const int height = map->cell_height;
    g_autofree char *name = g_strdup_printf("garden-%s", part_names[part]);
    const chf_tileset *present = find_tileset(map, name);
    if (present)
        return present;

    g_autoptr(GBytes) png = ed_art_builtin_png(part, width, height, error);
    if (!png)
        return NULL;
    g_autofree char *file = g_strdup_printf("%s-%dx%d.png", name, width, height);
    const chf_sheet sheet = {
        .name = name,
        .picture = chf_map_add_side_file(map, file, png),
        .picture_width = width * ED_ART_COLUMNS,
        .picture_height = height * ED_ART_ROWS,
        .tile_width = width,
        .tile_height = height,
    };
    return chf_map_add_sheet(map, &sheet, error);
}

/* Above the collision layer or the outermost group that holds it, which may be hidden. */
static size_t index_above_walls(const chf_map *map)
{
    const chf_layer *layer = chf_map_collision_layer(map);
    while (layer && layer->parent)
        layer = layer->parent;
    for (size_t i = 0; i < map->top_layer_count; i++)
        if (map->top_layers[i] == layer)
            return i + 1;
    return 0;
}

gboolean ed_art_add_builtin(chf_map *map, const chf_grid *grid, GError **error)
{
    const struct {
        EdArtPart part;
        const char *name;
    } layers[] = {{ED_ART_FLOOR, _("Floor")}, {ED_ART_WALLS, _("Walls")}};
    const size_t index = index_above_walls(map);
    for (size_t i = 0; i < G_N_ELEMENTS(layers); i++) {
        const chf_tileset *tileset = add_builtin_tileset(map, layers[i].part, error);
        if (!tileset)
            return FALSE;
        const chf_layer *layer =
            chf_map_add_layer(map, CHF_LAYER_TILES, layers[i].name, NULL, index + i);
        if (!ed_art_bind(map, grid, layer, tileset, layers[i].part, error))
            return FALSE;
    }
    return TRUE;
}
