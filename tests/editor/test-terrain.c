/* The terrain brush. A tile's id here spells its colours, so no table is needed to judge it. */
#include "art/terrain.h"
#include "pixels.h"

#include <chamfer/tmx/edit.h>

enum {
    SIDE = 16
};

/* Point i of a tile, from its middle. */
static const int across[8] = {0, 1, 1, 1, 0, -1, -1, -1};
static const int down[8] = {-1, -1, 0, 1, 1, 1, 0, -1};

typedef struct {
    const char *type;
    int first_point, point_step;
    int lowest, colors; /* tiles have the colours from `lowest` on */
} Kind;

static const Kind corner = {"corner", 1, 2, 1, 3};
static const Kind edge = {"edge", 0, 2, 0, 2};
static const Kind mixed = {"mixed", 0, 1, 1, 2};

static int color_of(const Kind *kind, uint32_t id, int point)
{
    if (point % kind->point_step != kind->first_point)
        return 0;
    for (int i = kind->first_point; i < point; i += kind->point_step)
        id /= (uint32_t)kind->colors;
    return kind->lowest + (int)(id % (uint32_t)kind->colors);
}

/* Has every tile in which colours 1 and 3 do not meet. The layer starts full of tile 0. */
static chf_map *map_with_set(const Scratch *scratch, const Kind *kind)
{
    picture_write_noise(scratch, "sheet.png", 16, 16, false);
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text,
                    "<map orientation='orthogonal' width='16' height='16' tilewidth='1' "
                    "tileheight='1'><tileset firstgid='1' name='a' tilewidth='1' tileheight='1'>"
                    "<image source='sheet.png'/><wangsets><wangset name='s' type='%s'>",
                    kind->type);
    for (int color = 1; color < kind->lowest + kind->colors; color++)
        g_string_append(text, "<wangcolor name='c' color='#ff0000' tile='-1' probability='1'/>");
    uint32_t count = 1;
    for (int i = 0; i < 8; i += kind->point_step)
        count *= (uint32_t)kind->colors;
    for (uint32_t id = kind->lowest == 0; id < count; id++) {
        char colors[16] = "0,0,0,0,0,0,0,0";
        for (int i = 0; i < 8; i++)
            colors[2 * i] = (char)('0' + color_of(kind, id, i));
        if (!strchr(colors, '1') || !strchr(colors, '3'))
            g_string_append_printf(text, "<wangtile tileid='%u' wangid='%s'/>", id, colors);
    }
    g_string_append(text, "</wangset></wangsets></tileset></map>");
    chf_map *map = map_of_text(scratch, text->str);
    chf_map_fill_cells(map, chf_map_add_layer(map, CHF_LAYER_TILES, "Ground", NULL, 0), map->bounds,
                       (chf_gid)kind->lowest);
    return map;
}

static int color_at(const chf_map *map, const Kind *kind, int column, int row, int point)
{
    const chf_gid gid = chf_cells_get(map->layers[0]->cells, column, row);
    return gid ? color_of(kind, gid - 1, point) : 0;
}

/* All tiles agree on each point that they share, and the spot has its colour. */
static void assert_painted(const chf_map *map, const Kind *kind, EdTerrainSpot spot, int color)
{
    int seen[2 * SIDE + 1][2 * SIDE + 1];
    memset(seen, 0xff, sizeof seen);
    for (int cell = 0; cell < SIDE * SIDE; cell++) {
        for (int i = kind->first_point; i < 8; i += kind->point_step) {
            const int x = cell % SIDE * 2 + 1 + across[i];
            const int y = cell / SIDE * 2 + 1 + down[i];
            const int here = color_at(map, kind, cell % SIDE, cell / SIDE, i);
            if (seen[y][x] >= 0)
                g_assert_cmpint(here, ==, seen[y][x]);
            seen[y][x] = here;
            if (x >= spot.left && x <= spot.right && y >= spot.top && y <= spot.bottom)
                g_assert_cmpint(here, ==, color);
        }
    }
}

static void test_random_strokes(gconstpointer data)
{
    const Kind *kind = data;
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(chf_map) map = map_with_set(scratch, kind);
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    for (int step = 0; step < 400; step++) {
        const EdTerrain terrain = {map->tilesets[0], 0,
                                   kind->lowest + g_rand_int_range(random, 0, kind->colors)};
        const double column = g_rand_double_range(random, 0, SIDE);
        const double row = g_rand_double_range(random, 0, SIDE);
        const EdTerrainSpot spot = ed_terrain_spot(&terrain, column, row, step % 5 ? 1 : 3);
        g_assert_true(
            chf_area_contains(ed_terrain_spot_cells(spot), (int32_t)column, (int32_t)row));
        g_assert_true(ed_terrain_paint(map, map->layers[0], &terrain, spot, NULL));
        assert_painted(map, kind, spot, terrain.color);
    }
}

static int count_other_than(const chf_map *map, chf_gid gid)
{
    int count = 0;
    for (int i = 0; i < SIDE * SIDE; i++)
        count += chf_cells_get(map->layers[0]->cells, i % SIDE, i / SIDE) != gid;
    return count;
}

static void test_transition_is_smallest(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    for (int color = 2; color <= 3; color++) {
        g_autoptr(chf_map) map = map_with_set(scratch, &corner);
        const EdTerrain terrain = {map->tilesets[0], 0, color};
        ed_terrain_paint(map, map->layers[0], &terrain, ed_terrain_spot(&terrain, 7.9, 8.2, 1),
                         NULL);
        g_assert_cmpint(color_at(map, &corner, 8, 8, 7), ==, color);
        g_assert_cmpint(count_other_than(map, 1), ==, color == 2 ? 4 : 16);
    }
}

static void test_empty_layer_and_selection(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(chf_map) map = map_with_set(scratch, &corner);
    chf_map_fill_cells(map, map->layers[0], map->bounds, 0);
    const EdTerrain terrain = {map->tilesets[0], 0, 2};
    g_autoptr(EdMask) selection = ed_mask_new_area((chf_area){0, 0, 8, SIDE});
    ed_terrain_paint(map, map->layers[0], &terrain, (EdTerrainSpot){16, 16, 16, 16}, selection);
    g_assert_cmpint(count_other_than(map, 0), ==, 2);
    for (int point = 1; point < 8; point += 2)
        g_assert_cmpint(color_at(map, &corner, 7, 7, point), ==, 2);
}

static void test_turned_tiles(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    picture_write_noise(scratch, "sheet.png", 1, 1, false);
    g_autoptr(chf_map) map = map_of_text(
        scratch, "<map orientation='orthogonal' width='2' height='2' tilewidth='1' tileheight='1'>"
                 "<tileset firstgid='1' name='a' tilewidth='1' tileheight='1'><transformations "
                 "rotate='1'/><image source='sheet.png'/><wangsets><wangset name='s' type='corner'>"
                 "<wangcolor name='c' color='#ff0000' tile='-1' probability='1'/><wangtile "
                 "tileid='0' wangid='0,0,0,1,0,0,0,0'/></wangset></wangsets></tileset></map>");
    const chf_layer *layer = chf_map_add_layer(map, CHF_LAYER_TILES, "Ground", NULL, 0);
    ed_terrain_paint(map, layer, &(EdTerrain){map->tilesets[0], 0, 1}, (EdTerrainSpot){2, 2, 2, 2},
                     NULL);
    chf_gid gids[4];
    chf_cells_read(layer->cells, map->bounds, gids);
    const chf_gid turns[4] = {1, 0xa0000001U, 0x60000001U, 0xc0000001U};
    for (int i = 0; i < 4; i++)
        g_assert_cmphex(gids[i], ==, turns[i]);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_data_func("/terrain/strokes/corner", &corner, test_random_strokes);
    g_test_add_data_func("/terrain/strokes/edge", &edge, test_random_strokes);
    g_test_add_data_func("/terrain/strokes/mixed", &mixed, test_random_strokes);
    g_test_add_func("/terrain/transition-is-smallest", test_transition_is_smallest);
    g_test_add_func("/terrain/empty-layer-and-selection", test_empty_layer_and_selection);
    g_test_add_func("/terrain/turned-tiles", test_turned_tiles);
    return g_test_run();
}
