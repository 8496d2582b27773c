/* Thousands of random tool actions. After each, all that the document keeps up to date piece by
 * piece equals a fresh computation; undoing them all gives the first file, and redoing the last. */
#include "art/art.h"
#include "desk.h"
#include "stopper.h"

#include <chamfer/generate.h>
#include <chamfer/tmx/classes.h>

enum {
    ACTIONS = 1200,
    COLUMNS = 70, /* more than a chunk and a block of a mask */
    ROWS = 36,
};

typedef struct {
    Desk *desk;
    GRand *random;
    const chf_tileset *tiles;
    cairo_t *screen;
} Monkey;

static int pick(const Monkey *monkey, int count)
{
    return g_rand_int_range(monkey->random, 0, count);
}

static bool chance(const Monkey *monkey, int one_in)
{
    return pick(monkey, one_in) == 0;
}

/* Anywhere on the map or a little off it; often on what is selected, to find its handles. */
static EdPoint pick_point(const Monkey *monkey)
{
    const GPtrArray *objects = ed_document_get_selected_objects(monkey->desk->document);
    const EdMask *cells = ed_document_get_selection(monkey->desk->document);
    if (objects->len > 0 && chance(monkey, 2)) {
        const chf_extent box = chf_object_box(objects->pdata[0]);
        const double stalk = 22 * chance(monkey, 4);
        return (EdPoint){box.x + box.width * pick(monkey, 3) / 2 + stalk,
                         box.y + box.height * pick(monkey, 3) / 2};
    }
    const chf_area area = cells && !chance(monkey, 4) ? ed_mask_bounds(cells)
                                                      : (chf_area){-3, -3, COLUMNS + 6, ROWS + 6};
    const double x = area.column + g_rand_double(monkey->random) * area.columns;
    const double y = area.row + g_rand_double(monkey->random) * area.rows;
    return (EdPoint){x * monkey->desk->map->cell_width, y * monkey->desk->map->cell_height};
}

static void draw(const Monkey *monkey)
{
    const EdView view = {
        .zoom = chance(monkey, 2) ? 0.05 : 1, .width = 96, .height = 64, .scale = 1};
    ed_toolbox_draw(monkey->desk->toolbox, monkey->screen, &view);
    ed_probe_draw(monkey->desk->probe, monkey->screen, &view, TRUE);
    g_assert_cmpint(cairo_status(monkey->screen), ==, CAIRO_STATUS_SUCCESS);
}

static void run_command(const Monkey *monkey)
{
    static void (*const commands[])(EdToolbox *) = {
        ed_toolbox_select_all,    ed_toolbox_select_none,
        ed_toolbox_select_invert, ed_toolbox_delete,
        ed_toolbox_cut,           ed_toolbox_copy,
        ed_toolbox_paste,         ed_toolbox_paste_in_place,
        ed_toolbox_duplicate,     ed_toolbox_autotile,
        ed_toolbox_keep_probe,    ed_toolbox_select_none,
    };
    EdToolbox *toolbox = monkey->desk->toolbox;
    const EdMask *selection = ed_document_get_selection(monkey->desk->document);
    const int choice = pick(monkey, G_N_ELEMENTS(commands) + 6);
    const int way = pick(monkey, 9);
    if (choice < (int)G_N_ELEMENTS(commands))
        commands[choice](toolbox);
    else if (selection && ed_mask_count(selection) > COLUMNS * ROWS * 2 / 3 && chance(monkey, 4))
        ed_toolbox_crop(toolbox);
    else if (chance(monkey, 2))
        ed_toolbox_nudge(toolbox, way % 3 - 1, way / 3 - 1);
    else
        ed_toolbox_turn(toolbox, (EdTurn)(way % 4));
}

static void change_a_setting(const Monkey *monkey)
{
    static const char *const switches[] = {"filled", "random", "mirror-x", "mirror-y", "corners"};
    static const char *const shapes[] = {"rectangle", "ellipse", "point",
                                         "polyline",  "polygon", "tile"};
    static const char *const stamps[] = {"a", "p", "ab cd", "a.c", "efg h.i"};
    Desk *desk = monkey->desk;
    size_t preset_count;
    const chf_preset *presets = chf_presets(&preset_count);
    const int choice = pick(monkey, 1000);
    switch (pick(monkey, 12)) {
    case 0:
        desk_set(desk, switches[choice % 5], chance(monkey, 3));
        break;
    case 1:
        desk_set(desk, "brush-size", 1 + choice % 4, "snap", choice / 4 % 4);
        break;
    case 2:
    case 3:
        desk_set(desk, "cell", MIN(choice % 14, ED_CELL_AUTO));
        break;
    case 4:
        desk_set(desk, "placing",
                 chance(monkey, 2) ? shapes[choice % 6]
                                   : presets[(size_t)choice % preset_count].name);
        break;
    case 5:
        desk_pick(desk, monkey->tiles, stamps[choice % 5]);
        break;
    case 6:
        ed_document_set_current_layer(desk->document,
                                      desk->map->layers[(size_t)choice % desk->map->layer_count]);
        break;
    default:
        desk_set(desk, "tool", choice % (ED_TOOL_PROBE + 1));
    }
}

static void use_the_pointer(const Monkey *monkey)
{
    Desk *desk = monkey->desk;
    desk->keys = chance(monkey, 4) ? (EdModifiers)pick(monkey, 8) : 0;
    EdPoint at = pick_point(monkey);
    EdPointer pointer = desk_pointer(desk, at.x, at.y);
    pointer.button = chance(monkey, 10) ? ED_BUTTON_SECONDARY : ED_BUTTON_PRIMARY;
    pointer.clicks = 1 + chance(monkey, 10);
    ed_toolbox_press(desk->toolbox, &pointer);
    for (int moves = pick(monkey, 4); moves > 0; moves--) {
        at = pick_point(monkey);
        pointer.x += (at.x - pointer.x) / 3;
        pointer.y += (at.y - pointer.y) / 2;
        ed_toolbox_motion(desk->toolbox, &pointer);
        /* Keys work in mid-drag. */
        if (chance(monkey, 30))
            change_a_setting(monkey);
        if (chance(monkey, 30))
            run_command(monkey);
        if (chance(monkey, 30))
            ed_toolbox_cancel(desk->toolbox);
    }
    draw(monkey);
    ed_toolbox_release(desk->toolbox, &pointer);
}

static void act(const Monkey *monkey)
{
    EdDocument *document = monkey->desk->document;
    if (chance(monkey, 2))
        change_a_setting(monkey);
    if (chance(monkey, 20) && ed_document_undo(document)) {
        if (chance(monkey, 2))
            ed_document_redo(document);
    } else if (chance(monkey, 3)) {
        run_command(monkey);
    } else {
        use_the_pointer(monkey);
    }
    draw(monkey);
    g_assert_false(ed_document_is_editing(document));
}

static void assert_art_fresh(const chf_map *map, const chf_grid *fresh)
{
    g_autoptr(chf_map) copy = chf_map_snapshot(map);
    for (size_t i = 0; i < map->layer_count; i++) {
        EdArtPart part;
        const chf_layer *layer = copy->layers[i];
        const chf_tileset *tileset = ed_art_binding(layer, &part);
        if (!tileset)
            continue;
        /* Not emptied, which would shrink an infinite map. */
        chf_map_fill_cells(copy, layer, map->bounds, tileset->first_gid | CHF_GID_FLIP_X);
        g_assert_true(ed_art_bind(copy, fresh, layer, tileset, part, NULL));
        g_assert_true(chf_cells_equal(layer->cells, map->layers[i]->cells, map->bounds));
    }
}

static void assert_fresh(Desk *desk)
{
    assert_same_as_fresh(desk->document);
    assert_art_fresh(desk->map, ed_document_get_grid(desk->document));
}

/* Takes `map`. With `cancels`, many of the actions are stopped on the way. */
static void soak(chf_map *map, guint32 seed, bool cancels)
{
    /* Made before the document is, so that no undo takes the tiles away. */
    const chf_sheet sheet = {"props", "/pictures/props.png", 64, 64, 16, .tile_height = 16};
    const chf_tileset *tiles = chf_map_add_sheet(map, &sheet, NULL);
    g_autoptr(Desk) desk = desk_new(map);
    g_autoptr(GRand) random =
        g_rand_new_with_seed(g_test_thorough() ? (guint32)g_test_rand_int() : seed);
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_RGB24, 96, 64);
    const Monkey monkey = {desk, random, tiles, cairo_create(surface)};
    g_autofree char *first = desk_file(desk);
    for (int i = 0; i < ACTIONS; i++) {
        Stopper stopper;
        stopper_start(&stopper, cancels && chance(&monkey, 2) ? 1 + pick(&monkey, 12) : 0);
        act(&monkey);
        chf_progress_follow(NULL);
        /* Or else an infinite map grows until checking all of it is slow. */
        if (map->bounds.columns * map->bounds.rows > 4 * COLUMNS * ROWS) {
            desk_select(desk, (chf_area){-5, -5, COLUMNS, ROWS});
            ed_toolbox_crop(desk->toolbox);
        }
        assert_fresh(desk);
    }
    ed_toolbox_finish(desk->toolbox);
    g_autofree char *last = desk_file(desk);

    int steps = 0;
    for (; ed_document_undo(desk->document); steps++)
        if (steps % 10 == 0)
            assert_fresh(desk);
    g_test_message("%d steps", steps);
    g_assert_cmpint(steps, >, ACTIONS / 6);
    assert_shows(desk_file, desk, first);
    assert_fresh(desk);
    for (; steps > 0; steps--)
        g_assert_true(ed_document_redo(desk->document));
    assert_shows(desk_file, desk, last);
    assert_fresh(desk);
    cairo_destroy(monkey.screen);
    cairo_surface_destroy(surface);
}

/* Takes `map`, and gives it caves and the built-in art. */
static chf_map *furnish(chf_map *map)
{
    chf_grid *caves = chf_grid_new((chf_area){0, 0, COLUMNS, ROWS}, 16, 12);
    chf_generate(caves, CHF_LEVEL_CAVES, 1);
    g_autoptr(chf_collision) collision = chf_collision_new(map, NULL, NULL);
    g_assert_true(chf_collision_write_grid(collision, map, caves));
    chf_collision_update(collision, NULL);
    g_assert_true(ed_art_add_builtin(map, chf_collision_grid(collision), NULL));
    chf_grid_free(caves);
    return map;
}

static void test_finite(void)
{
    soak(furnish(chf_map_new_level(COLUMNS, ROWS, 16, 12, NULL)), 1, false);
}

static void test_infinite(void)
{
    soak(furnish(chf_map_new(COLUMNS, ROWS, 16, 12, true, NULL)), 2, false);
}

static void test_cancelling(void)
{
    soak(furnish(chf_map_new(COLUMNS, ROWS, 16, 12, true, NULL)), 4, true);
}

/* It starts with walls made of objects, and gains every layer and tileset on the way. */
static void test_foreign(void)
{
    chf_map *map = chf_map_new(COLUMNS, ROWS, 16, 16, false, NULL);
    const chf_layer *shapes = chf_map_add_layer(map, CHF_LAYER_OBJECTS, "Collisions", NULL, 0);
    chf_map_add_object(map, shapes, CHF_OBJECT_RECTANGLE, (chf_extent){40, 40, 300, 200});
    soak(map, 3, false);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/random-edits/finite", test_finite);
    g_test_add_func("/random-edits/infinite", test_infinite);
    g_test_add_func("/random-edits/foreign", test_foreign);
    g_test_add_func("/random-edits/cancelling", test_cancelling);
    return g_test_run();
}
