/* Finding a map's walls, following edits, and painting walls back. */
#include "support/support.h"

#include <chamfer/tmx/collision.h>
#include <chamfer/tmx/edit.h>
#include <chamfer/tmx/file.h>

#define SHEET(attributes, tiles)                                                                   \
    "<tileset firstgid='1' name='t' tilewidth='16' tileheight='16' tilecount='8' "                 \
    "columns='8' " attributes "><image source='t.png' width='128' height='16'/>" tiles             \
    "</tileset>"
#define PROPERTY(name, type, value)                                                                \
    "<properties><property name='" name "' type='" type "' value='" value "'/></properties>"
#define SHAPED(id, shapes) "<tile id='" id "'><objectgroup>" shapes "</objectgroup></tile>"
#define TYPED(id, cell) "<tile id='" id "'>" PROPERTY("cell", "int", cell) "</tile>"
#define LAYER(name, inside, gids)                                                                  \
    "<layer name='" name "' width='4' height='2'>" inside "<data encoding='csv'>" gids             \
    "</data></layer>"
#define TEN(text) text text text text text text text text text text
#define TOP_LEFT_HALF "<object x='0' y='0'><polygon points='0,0 16,0 0,16'/></object>"

/* A map of 4 x 2 cells of 16 px. */
static chf_map *map_with(const char *inside)
{
    char *text = g_strdup_printf("<map orientation='orthogonal' width='4' height='2' "
                                 "tilewidth='16' tileheight='16'>%s</map>",
                                 inside);
    g_autoptr(GBytes) bytes = g_bytes_new_take(text, strlen(text));
    g_autoptr(GError) error = NULL;
    chf_map *map = chf_map_load_bytes(bytes, NULL, &error);
    g_assert_no_error(error);
    return map;
}

static char *digits_of(const chf_collision *collision)
{
    const chf_grid *grid = chf_collision_grid(collision);
    const chf_area bounds = chf_grid_bounds(grid);
    GString *digits = g_string_new(NULL);
    for (int32_t y = 0; y < bounds.rows; y++) {
        g_string_append(digits, y ? " " : "");
        for (int32_t x = 0; x < bounds.columns; x++)
            g_string_append_printf(digits, "%d",
                                   chf_grid_get(grid, bounds.column + x, bounds.row + y));
    }
    return g_string_free(digits, FALSE);
}

static void assert_cells(const chf_collision *collision, const char *expected)
{
    g_autofree char *digits = digits_of(collision);
    g_assert_cmpstr(digits, ==, expected);
}

typedef struct {
    const char *name, *inside, *chosen, *cells;
    chf_collision_source source;
    size_t inexact;
} Rule;

// clang-format off
static const Rule rules[] = {
    {"plain-numbers", LAYER("Collision", "", "0,1,2,3,4,5,9,0"), NULL, "0123 4550", CHF_COLLISION_BY_NAME, 0},
    {"hidden-in-a-group", "<group visible='0'>" LAYER("COLLISIONS 2", "", "5,0,0,0,0,0,0,0") "</group>",
     NULL, "5000 0000", CHF_COLLISION_BY_NAME, 0},
    {"property-beats-name", LAYER("Collision", "", "5,0,0,0,0,0,0,0")
     LAYER("Rock", PROPERTY("collidable", "bool", "true"), "0,5,0,0,0,0,0,0"),
     NULL, "0500 0000", CHF_COLLISION_BY_PROPERTY, 0},
    {"false-property", LAYER("Rock", PROPERTY("collision", "bool", "false"), "5,0,0,0,0,0,0,0"),
     NULL, "0000 0000", CHF_COLLISION_NONE, 0},
    {"chosen", LAYER("Collision", "", "5,0,0,0,0,0,0,0") LAYER("Rock", "", "0,0,5,0,0,0,0,0"),
     "Rock", "0050 0000", CHF_COLLISION_CHOSEN, 0},
    {"property-shape-solid", SHEET("", TYPED("0", "4") SHAPED("1", TOP_LEFT_HALF) TYPED("3", "0"))
     LAYER("Collision", "", "1,2,3,4,0,0,0,0"), NULL, "4150 0000", CHF_COLLISION_BY_NAME, 0},
    /* No flip, diagonal, y, y and diagonal; then each of those with x. */
    {"flips", SHEET("", TYPED("0", "2")) LAYER("Collision", "",
     "1,536870913,1073741825,1610612737,2147483649,2684354561,3221225473,3758096385"),
     NULL, "2341 1432", CHF_COLLISION_BY_NAME, 0},
    {"objects", "<objectgroup name='Collisions'><object x='0' y='0' width='32' height='16'/>"
     "<object type='Collision' x='32' y='0'><polygon points='0,0 32,32 32,0'/></object>"
     "<object type='event' x='0' y='16' width='16' height='16'/></objectgroup>",
     NULL, "5525 0002", CHF_COLLISION_SHAPES, 0},
    {"objects-off-the-grid", "<objectgroup name='collision'><object x='0' y='0' width='30' height='18'/>"
     "</objectgroup>", NULL, "5500 0000", CHF_COLLISION_SHAPES, 3},
    {"halves-join", "<objectgroup name='collision' offsetx='16'><object x='0' y='0' width='8' height='16'/>"
     "<object x='8' y='0' width='8' height='16'/><object x='32' y='16' width='16' height='16' rotation='90'/>"
     "</objectgroup>", NULL, "0500 0050", CHF_COLLISION_SHAPES, 0},
    {"art-shapes", SHEET("", SHAPED("0", TOP_LEFT_HALF)) LAYER("Ground", "", "1,2,2147483649,0,1,0,0,0")
     LAYER("Above", "", "0,0,0,0,3221225473,0,0,0"), NULL, "1020 5000", CHF_COLLISION_SHAPES, 0},
    {"art-shapes-offset", SHEET("", SHAPED("0", TOP_LEFT_HALF) SHAPED("1", "<object width='16' height='16'/>"))
     "<group offsetx='-1600' offsety='16'><layer name='Far' width='103' height='1'><data encoding='csv'>"
     TEN(TEN("0,")) "0,0,1</data></layer></group>"
     "<group offsetx='8' offsety='-16'>" LAYER("Near", "", "0,0,0,0,2,2,2,2") "</group>"
     "<group offsetx='-8'>" LAYER("Rest", "", "2,0,0,0,0,0,0,0") "</group>",
     NULL, "5555 0010", CHF_COLLISION_SHAPES, 0},
    {"art-shapes-scaled-to-the-grid", "<tileset firstgid='1' tilewidth='64' tileheight='32' tilerendersize='grid'>"
     "<image source='t.png' width='64' height='32'/>" SHAPED("0", "<object><polygon points='0,0 64,0 0,32'/></object>")
     "</tileset>" LAYER("Ground", "", "0,0,0,0,1,0,2147483649,0"), NULL, "0000 1020", CHF_COLLISION_SHAPES, 0},
    {"art-shapes-unused", SHEET("", SHAPED("0", TOP_LEFT_HALF)) LAYER("Ground", "", "2,2,2,0,0,0,0,0"),
     NULL, "0000 0000", CHF_COLLISION_SHAPES, 0},
};
// clang-format on

static void test_rule(gconstpointer data)
{
    const Rule *rule = data;
    g_autoptr(chf_map) map = map_with(rule->inside);
    g_autoptr(chf_collision) collision = chf_collision_new(map, rule->chosen, NULL);
    assert_cells(collision, rule->cells);
    g_assert_cmpint(chf_collision_get_source(collision), ==, rule->source);
    g_assert_cmpuint(chf_collision_inexact_cells(collision), ==, rule->inexact);
}

static void follow(chf_collision *collision, chf_map *map)
{
    g_autoptr(chf_touched) touched = chf_map_take_touched(map);
    if (touched)
        chf_collision_update(collision, touched);
}

/* On any kind of map, what is painted is what is read, also from the file; and it can be undone. */
static void test_paint_and_undo(gconstpointer data)
{
    const Rule *rule = data;
    g_autoptr(chf_map) map = map_with(rule->inside);
    g_autoptr(chf_collision) collision = chf_collision_new(map, rule->chosen, NULL);
    g_autoptr(GBytes) before = chf_map_to_bytes(map, NULL);

    const uint8_t cells[] = {3, CHF_KEEP_CELL, 4, 5, 0, 1, 2, CHF_KEEP_CELL};
    chf_map_begin_change(map);
    g_assert_true(chf_collision_write(collision, map, map->bounds, cells, 4));
    g_autoptr(chf_change) change = chf_map_end_change(map);
    follow(collision, map);
    g_autofree char *expected = g_strdup_printf("3%c45 012%c", rule->cells[1], rule->cells[8]);
    assert_cells(collision, expected);

    g_autoptr(GBytes) after = chf_map_to_bytes(map, NULL);
    g_autoptr(chf_map) reread = chf_map_load_bytes(after, NULL, NULL);
    g_autoptr(chf_collision) found = chf_collision_new(reread, rule->chosen, NULL);
    assert_cells(found, expected);

    chf_map_swap_change(map, change);
    follow(collision, map);
    assert_cells(collision, rule->cells);
    g_autoptr(GBytes) undone = chf_map_to_bytes(map, NULL);
    g_assert_true(g_bytes_equal(before, undone));
}

static void test_painting_what_is_there_changes_nothing(gconstpointer data)
{
    const Rule *rule = data;
    g_autoptr(chf_map) map = map_with(rule->inside);
    g_autoptr(chf_collision) collision = chf_collision_new(map, rule->chosen, NULL);
    chf_map_begin_change(map);
    g_assert_true(chf_collision_write_grid(collision, map, chf_collision_grid(collision)));
    g_autoptr(chf_change) change = chf_map_end_change(map);
    g_assert_null(change);
}

static void test_foreign_tiles_come_first(void)
{
    g_autoptr(chf_map) map = map_with(SHEET("", "") LAYER("Collision", "", "2,2,7,0,0,0,0,0"));
    g_autoptr(chf_collision) collision = chf_collision_new(map, NULL, NULL);
    const chf_cells *gids = map->layers[0]->cells;
    chf_collision_write(collision, map, (chf_area){2, 0, 2, 1}, (const uint8_t[]){5, 5}, 2);
    g_assert_cmpuint(chf_cells_get(gids, 2, 0), ==, 7);
    g_assert_cmpuint(chf_cells_get(gids, 3, 0), ==, 2);
    g_assert_cmpuint(map->tileset_count, ==, 1);

    chf_collision_write(collision, map, (chf_area){0, 1, 1, 1}, (const uint8_t[]){3}, 1);
    g_assert_cmpuint(map->tileset_count, ==, 2);
    g_assert_cmpuint(chf_cells_get(map->layers[0]->cells, 0, 1), ==, 9 + 2);
}

static void test_fill_keeps_gids_of_its_type(void)
{
    g_autoptr(chf_map) map = chf_map_new_level(64, 32, 16, 16, NULL);
    const chf_layer *layer = map->layers[0];
    chf_map_fill_cells(map, layer, (chf_area){0, 0, 32, 32}, CHF_SOLID | CHF_GID_FLIP_X);
    g_autoptr(chf_collision) collision = chf_collision_new(map, NULL, NULL);
    uint8_t row[64];
    for (chf_cell cell = CHF_CELL_TYPES; cell-- > CHF_EMPTY;) {
        g_assert_true(chf_collision_write(collision, map, map->bounds,
                                          memset(row, (int)cell, sizeof row), 0));
        g_assert_cmpuint(chf_cells_get(layer->cells, 0, 0), ==,
                         cell | (cell == CHF_SOLID ? CHF_GID_FLIP_X : 0));
        g_assert_cmpuint(chf_cells_get(layer->cells, 63, 31), ==, cell);
    }
}

static void test_type_for_an_external_tile(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    g_autofree char *tsx = scratch_write(scratch, "t.tsx", SHEET("", ""));
    g_autofree char *inside = g_strdup_printf(
        "<tileset firstgid='1' source='%s'/>" LAYER("Collision", "", "1,2,2147483650,0,0,0,0,0"),
        tsx);
    g_autoptr(chf_map) map = map_with(inside);
    g_autoptr(chf_collision) collision = chf_collision_new(map, NULL, NULL);
    chf_map_set_tile_cell(map, 2, CHF_BOTTOM_LEFT);
    follow(collision, map);
    assert_cells(collision, "5340 0000");
    g_assert_cmpstr(map->tilesets[0]->path, ==, tsx);
    g_assert_cmpuint(chf_collision_gid_of(collision, CHF_BOTTOM_LEFT), ==, 2);
}

static void edit_at_random(chf_map *map, GRand *random)
{
    const chf_layer *art = map->layers[0], *shapes = map->layers[1];
    const chf_extent box = {g_rand_int_range(random, -8, 60), g_rand_int_range(random, -8, 30),
                            g_rand_int_range(random, 1, 20), g_rand_int_range(random, 1, 20)};
    const int kind = g_rand_int_range(random, 0, 6);
    if (kind == 0)
        chf_map_add_object(map, shapes, CHF_OBJECT_RECTANGLE, box);
    else if (kind == 1 && shapes->first_object)
        chf_map_remove_object(map, shapes->first_object);
    else if (kind == 2 && shapes->last_object)
        chf_map_place_object(map, shapes->last_object, box);
    else
        chf_map_set_cell(map, art, g_rand_int_range(random, 0, 4), g_rand_int_range(random, 0, 2),
                         g_rand_int(random) & (0xE0000000U | 3));
}

static void test_updates_equal_a_fresh_reading(void)
{
    g_autoptr(chf_map) map =
        map_with(SHEET("", SHAPED("0", TOP_LEFT_HALF)
                               SHAPED("1", "<object x='4' y='-14' width='26' height='20'/>"))
                     LAYER("Ground", "", "0,0,0,0,0,0,0,0") "<objectgroup name='Collision'/>");
    g_autoptr(chf_collision) collision = chf_collision_new(map, NULL, NULL);
    g_autoptr(GRand) random = g_rand_new_with_seed(7);
    for (int i = 0; i < 400; i++) {
        edit_at_random(map, random);
        follow(collision, map);
        g_autoptr(chf_collision) fresh = chf_collision_new(map, NULL, NULL);
        g_autofree char *expected = digits_of(fresh);
        assert_cells(collision, expected);
        g_assert_cmpuint(chf_collision_inexact_cells(collision), ==,
                         chf_collision_inexact_cells(fresh));
    }
}

static void test_infinite_map_grows(void)
{
    g_autoptr(chf_map) map = chf_map_new(4, 4, 32, 32, true, NULL);
    g_autoptr(chf_collision) collision = chf_collision_new(map, NULL, NULL);
    g_assert_true(
        chf_collision_write(collision, map, (chf_area){-17, 3, 1, 1}, (const uint8_t[]){4}, 1));
    g_autoptr(chf_touched) touched = chf_map_take_touched(map);
    g_assert_true(chf_collision_update(collision, touched).new_grid);
    const chf_grid *grid = chf_collision_grid(collision);
    g_assert_cmpint(chf_grid_bounds(grid).column, ==, -32);
    g_assert_cmpint(chf_grid_get(grid, -17, 3), ==, CHF_BOTTOM_RIGHT);
    g_assert_cmpint(chf_grid_get(grid, -18, 3), ==, CHF_EMPTY);
}

/* Each type is suggested for its own picture, also with a tenth of the pixels wrong. */
static void test_suggestions(void)
{
    enum {
        WIDTH = 24,
        HEIGHT = 12
    };
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    for (chf_cell cell = CHF_EMPTY; cell <= CHF_SOLID; cell++) {
        uint8_t picture[HEIGHT][WIDTH];
        for (int y = 0; y < HEIGHT; y++) {
            for (int x = 0; x < WIDTH; x++) {
                const double u = (x + 0.5) / WIDTH, v = (y + 0.5) / HEIGHT;
                const bool wall[] = {false, u + v <= 1, u >= v, u <= v, u + v >= 1, true};
                picture[y][x] = wall[cell] != (g_rand_int_range(random, 0, 10) == 0);
            }
        }
        g_assert_cmpint(chf_cell_nearest(picture[0], WIDTH, HEIGHT, WIDTH), ==, cell);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(rules); i++) {
        g_autofree char *find = g_strconcat("/collision/find/", rules[i].name, NULL);
        g_autofree char *paint = g_strconcat("/collision/paint/", rules[i].name, NULL);
        g_autofree char *repaint = g_strconcat("/collision/repaint/", rules[i].name, NULL);
        g_test_add_data_func(find, &rules[i], test_rule);
        g_test_add_data_func(paint, &rules[i], test_paint_and_undo);
        g_test_add_data_func(repaint, &rules[i], test_painting_what_is_there_changes_nothing);
    }
    g_test_add_func("/collision/foreign-tiles-come-first", test_foreign_tiles_come_first);
    g_test_add_func("/collision/fill-keeps-gids", test_fill_keeps_gids_of_its_type);
    g_test_add_func("/collision/type-for-an-external-tile", test_type_for_an_external_tile);
    g_test_add_func("/collision/updates-equal-a-fresh-reading", test_updates_equal_a_fresh_reading);
    g_test_add_func("/collision/infinite-map-grows", test_infinite_map_grows);
    g_test_add_func("/collision/suggestions", test_suggestions);
    return g_test_run();
}
