/* Selecting cells, and the commands that work on them. */
#include "desk.h"
#include "tools/flips.h"

static void test_rectangles_combine(void)
{
    g_autoptr(Desk) desk = desk_new_blank(5, 3);
    desk_set(desk, "tool", ED_TOOL_SELECT);
    desk_drag(desk, 1, 1, -4, -4);
    assert_selection(desk, "##... ##... .....");
    desk->keys = ED_SHIFT;
    desk_drag(desk, 1, 1, 4, 2);
    desk->keys = ED_ALT;
    desk_click(desk, 3, 1);
    assert_selection(desk, "##... ###.# .####");
    desk->keys = ED_SHIFT | ED_CONTROL;
    desk_drag(desk, 1, 0, 3, 1);
    assert_selection(desk, ".#... .##.. .....");
    ed_toolbox_select_invert(desk->toolbox);
    assert_selection(desk, "#.### #..## #####");
    desk->keys = 0;
    desk_click(desk, 0, 0);
    g_assert_null(ed_document_get_selection(desk->document));
    g_assert_false(ed_document_is_modified(desk->document));
}

static void test_wand_and_same(void)
{
    g_autoptr(Desk) desk = desk_new_walls("4#..# ##... ..#.4");
    desk_set(desk, "tool", ED_TOOL_WAND);
    desk_click(desk, 1, 1);
    assert_selection(desk, "##... ##... .....");
    desk_set(desk, "tool", ED_TOOL_SAME);
    desk_click(desk, 0, 0);
    assert_selection(desk, "#.... ..... ....#");
}

static void flood_slowly(const chf_layer *layer, chf_place start, EdMask *region)
{
    const chf_gid gid = chf_cells_get(layer->cells, start.column, start.row);
    g_autoptr(GArray) queue = g_array_new(FALSE, FALSE, sizeof(chf_place));
    g_array_append_val(queue, start);
    for (guint i = 0; i < queue->len; i++) {
        const chf_place at = g_array_index(queue, chf_place, i);
        if (!chf_area_contains(layer->area, at.column, at.row) ||
            ed_mask_contains(region, at.column, at.row) ||
            chf_cells_get(layer->cells, at.column, at.row) != gid)
            continue;
        ed_mask_add(region, at.column, at.row);
        const chf_place around[] = {{at.column - 1, at.row},
                                    {at.column + 1, at.row},
                                    {at.column, at.row - 1},
                                    {at.column, at.row + 1}};
        g_array_append_vals(queue, around, 4);
    }
}

/* An infinite map with noise across the origin, near the density at which regions are most tangled.
 */
static Desk *new_noise(GRand *random, chf_area area)
{
    Desk *desk = desk_new(chf_map_new(8, 8, DESK_CELL, DESK_CELL, true, NULL));
    const chf_gid first = desk_add_tiles(desk, "props")->first_gid;
    const chf_layer *layer = desk_add_art(desk);
    ed_document_begin(desk->document, "Noise");
    for (int row = area.row; row < area.row + area.rows; row++)
        for (int column = area.column; column < area.column + area.columns; column++)
            chf_map_set_cell(desk->map, layer, column, row,
                             first +
                                 (g_rand_double(random) < 0.62 ? 0 : g_rand_int(random) % 15 + 1));
    ed_document_commit(desk->document);
    return desk;
}

static void test_wand_equals_a_plain_flood(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    g_autoptr(Desk) desk = new_noise(random, (chf_area){-100, -70, 210, 150});
    desk_set(desk, "tool", ED_TOOL_WAND);
    for (int i = 0; i < 40; i++) {
        const chf_place at = {g_rand_int_range(random, -112, 112),
                              g_rand_int_range(random, -80, 80)};
        g_autoptr(EdMask) expected = ed_mask_new();
        flood_slowly(ed_document_get_current_layer(desk->document), at, expected);
        desk_click(desk, at.column, at.row);
        const EdMask *selection = ed_document_get_selection(desk->document);
        g_assert_cmpuint(ed_mask_count(selection), ==, ed_mask_count(expected));
        ed_mask_combine(expected, selection, ED_MASK_SUBTRACT);
        g_assert_true(ed_mask_is_empty(expected));
    }
}

static void test_a_large_rotation_equals_the_formula(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    const chf_area area = {-70, -31, 150, 90};
    g_autoptr(Desk) desk = new_noise(random, area);
    const chf_layer *layer = ed_document_get_current_layer(desk->document);
    g_autoptr(chf_cells) before = chf_cells_copy(layer->cells);
    desk_set(desk, "tool", ED_TOOL_SELECT);
    desk_select(desk, area);
    ed_toolbox_turn(desk->toolbox, ED_TURN_LEFT);
    for (int y = 0; y < area.rows; y++)
        for (int x = 0; x < area.columns; x++)
            g_assert_cmphex(chf_cells_get(layer->cells, -40 + y, -61 + 149 - x), ==,
                            chf_cells_get(before, area.column + x, area.row + y) |
                                CHF_GID_FLIP_DIAGONAL | CHF_GID_FLIP_Y);
    for (int i = 0; i < 3; i++)
        ed_toolbox_turn(desk->toolbox, ED_TURN_LEFT);
    g_assert_true(chf_cells_equal(layer->cells, before, chf_area_grow(area, 100)));
}

static void test_turning_slopes(void)
{
    static const char *const turned[] = {
        [ED_TURN_FLIP_X] = ".#2 ..4 ...",
        [ED_TURN_FLIP_Y] = "... 1.. 3#.",
        [ED_TURN_RIGHT] = ".12 ..# ...",
        [ED_TURN_LEFT] = "... #.. 34.",
    };
    for (EdTurn turn = ED_TURN_FLIP_X; turn <= ED_TURN_LEFT; turn++) {
        g_autoptr(Desk) desk = desk_new_walls("1#. 3.. ...");
        ed_toolbox_select_all(desk->toolbox);
        ed_toolbox_turn(desk->toolbox, turn);
        assert_walls(desk, turned[turn]);
        /* The layer's numbers are still the types, with no flip flags. */
        g_autofree char *tiles = desk_tiles(desk);
        g_assert_null(strpbrk(tiles, "ABCDE"));
    }
}

static void test_moving_harms_nothing_on_the_way(void)
{
    g_autoptr(Desk) desk = desk_new_walls("3.#... ......");
    desk_set(desk, "cell", CHF_SOLID, "tool", ED_TOOL_SELECT);
    desk_select(desk, (chf_area){0, 0, 1, 1});
    for (int i = 0; i < 3; i++)
        ed_toolbox_nudge(desk->toolbox, 1, 0);
    assert_walls(desk, "..#3.. ......");
    ed_toolbox_nudge(desk->toolbox, 0, -1); /* off the map, where it may not go */
    desk_drag(desk, 3, 0, 2, 0);
    desk_drag(desk, 2, 0, 5, 1);
    assert_walls(desk, "..#... .....3");
    assert_selection(desk, "...... .....#");

    desk_press(desk, 5 * 32 + 16, 48);
    desk_move(desk, 16, 48);
    assert_walls(desk, "..#... 3.....");
    ed_toolbox_cancel(desk->toolbox);
    assert_walls(desk, "..#... .....3");

    ed_document_undo(desk->document);
    assert_walls(desk, "3.#... ......");
    assert_selection(desk, "#..... ......");
    g_assert_false(ed_document_undo(desk->document));
}

static void test_a_move_that_changes_nothing_undoes_nothing(void)
{
    g_autoptr(Desk) desk = desk_new_blank(5, 1);
    desk_click(desk, 4, 0);
    desk_select(desk, (chf_area){0, 0, 1, 1});
    ed_toolbox_nudge(desk->toolbox, 1, 0);
    ed_toolbox_nudge(desk->toolbox, 1, 0);
    assert_walls(desk, "....#");
}

static void test_moved_walls_keep_their_tiles(void)
{
    g_autoptr(Desk) desk = desk_new_tmx(
        "<map orientation='orthogonal' width='4' height='1' tilewidth='32' tileheight='32'>"
        "<tileset firstgid='1' name='t' tilewidth='32' tileheight='32' tilecount='4' columns='4'>"
        "<image source='t.png' width='128' height='32'/></tileset>"
        "<layer name='Collision' width='4' height='1'><data encoding='csv'>2,3,0,0</data></layer>"
        "</map>");
    desk_select(desk, (chf_area){0, 0, 2, 1});
    ed_toolbox_nudge(desk->toolbox, 2, 0);
    assert_tiles(desk, "..bc");
}

static void test_delete_mends_the_slopes_around(void)
{
    g_autoptr(Desk) desk = desk_new_walls("..... .#3.. ..2#. .....");
    ed_toolbox_delete(desk->toolbox);
    assert_refused(desk, "Select some cells");
    desk_select(desk, (chf_area){2, 2, 2, 1});
    ed_toolbox_delete(desk->toolbox);
    assert_walls(desk, "..... .##.. ..... .....");
}

static void test_cut_paste_and_duplicate(void)
{
    g_autoptr(Desk) desk = desk_new_walls("12.... 3..... ......");
    ed_toolbox_paste(desk->toolbox);
    assert_refused(desk, "Nothing has been copied");
    desk_select(desk, (chf_area){0, 0, 2, 2});
    ed_toolbox_cut(desk->toolbox);
    assert_walls(desk, "...... ...... ......");
    ed_toolbox_paste(desk->toolbox);
    desk_drag_px(desk, 160, 64, 160, 64);
    assert_walls(desk, "...... ....12 ....3.");
    ed_toolbox_paste_in_place(desk->toolbox);
    assert_walls(desk, "12.... 3...12 ....3.");
    ed_toolbox_duplicate(desk->toolbox);
    assert_walls(desk, "1212.. 3.3.12 ....3.");
    assert_selection(desk, "..##.. ..##.. ......");
}

static void test_paste_into_another_map(void)
{
    g_autoptr(Desk) to = desk_new_blank(3, 1);
    desk_add_tiles(to, "others");
    {
        g_autoptr(Desk) from = desk_new_walls("4#.");
        desk_pick(from, desk_add_tiles(from, "props"), "d.f");
        desk_click(from, 1, 0);
        ed_toolbox_set_document(to->toolbox, from->document, NULL);
        ed_toolbox_select_all(to->toolbox);
        ed_toolbox_copy(to->toolbox);
        ed_toolbox_set_document(to->toolbox, to->document, NULL);
    }
    for (int i = 0; i < 2; i++) {
        ed_toolbox_paste_in_place(to->toolbox);
        assert_tiles(to, "d.f");
        assert_walls(to, "...");
        g_assert_cmpuint(to->map->tileset_count, ==, 3);
    }
    const chf_gid gid = chf_cells_get(ed_document_get_current_layer(to->document)->cells, 0, 0);
    g_assert_cmpstr(chf_map_tile(to->map, gid).tileset->name, ==, "props");
}

static void test_walls_paste_as_types(void)
{
    g_autoptr(Desk) from = desk_new_walls("4#.");
    g_autoptr(Desk) to = desk_new_tmx(
        "<map orientation='orthogonal' width='3' height='1' tilewidth='16' tileheight='16'>"
        "<tileset firstgid='1' name='t' tilewidth='16' tileheight='16' tilecount='8' columns='8'>"
        "<image source='t.png' width='128' height='16'/></tileset>"
        "<layer name='Collision' width='3' height='1'><data encoding='csv'>0,0,7</data></layer>"
        "</map>");
    ed_toolbox_select_all(from->toolbox);
    ed_toolbox_copy(from->toolbox);
    ed_toolbox_set_document(from->toolbox, to->document, NULL);
    ed_toolbox_paste_in_place(from->toolbox);
    assert_walls(to, "4#.");
}

static void test_autotile(void)
{
    g_autoptr(Desk) desk = desk_new_walls("...... .##... ..##.. ...##. ......");
    desk_select(desk, (chf_area){0, 0, 6, 2});
    ed_toolbox_autotile(desk->toolbox);
    assert_walls(desk, "...... .#3... ..##.. ...##. ......");
    ed_toolbox_select_none(desk->toolbox);
    ed_toolbox_autotile(desk->toolbox);
    assert_walls(desk, "...... .#3... ..23.. ...2#. ......");
}

static void test_crop(void)
{
    g_autoptr(Desk) desk = desk_new_walls("#... .12. .34.");
    desk_set(desk, "placing", "point");
    desk_drag_px(desk, 64, 64, 64, 64);
    const chf_object *point = chf_map_find_layer(desk->map, "Objects")->first_object;
    desk_set(desk, "tool", ED_TOOL_SELECT);
    desk_drag(desk, 1, 1, 2, 2);
    ed_toolbox_crop(desk->toolbox);
    assert_walls(desk, "12 34");
    g_assert_cmpfloat(point->x, ==, 32);
    g_assert_null(ed_document_get_selection(desk->document));
}

static void test_masks_flip_as_their_cells_do(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    const chf_area frame = {-37, 11, 150, 91};
    for (EdFlips way = 0; way < 8; way++) {
        const EdFlips flips = way * CHF_GID_FLIP_DIAGONAL;
        g_autoptr(EdMask) mask = ed_mask_new();
        g_autoptr(EdMask) expected = ed_mask_new();
        for (int i = 0; i < 5000; i++) {
            const chf_area cell = {g_rand_int_range(random, -70, 130),
                                   g_rand_int_range(random, -5, 140), 1, 1};
            ed_mask_add_area(mask, cell);
            ed_mask_add_area(expected, ed_flip_area(cell, frame, flips));
        }
        g_autoptr(EdMask) flipped = ed_flip_mask(mask, frame, flips);
        g_assert_cmpuint(ed_mask_count(flipped), ==, ed_mask_count(expected));
        ed_mask_combine(expected, flipped, ED_MASK_SUBTRACT);
        g_assert_true(ed_mask_is_empty(expected));
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/select/rectangles", test_rectangles_combine);
    g_test_add_func("/select/wand-and-same", test_wand_and_same);
    g_test_add_func("/select/wand-equals-a-flood", test_wand_equals_a_plain_flood);
    g_test_add_func("/select/turn/large", test_a_large_rotation_equals_the_formula);
    g_test_add_func("/select/turn/masks", test_masks_flip_as_their_cells_do);
    g_test_add_func("/select/turn/slopes", test_turning_slopes);
    g_test_add_func("/select/move/harmless", test_moving_harms_nothing_on_the_way);
    g_test_add_func("/select/move/nothing", test_a_move_that_changes_nothing_undoes_nothing);
    g_test_add_func("/select/move/keeps-tiles", test_moved_walls_keep_their_tiles);
    g_test_add_func("/select/delete", test_delete_mends_the_slopes_around);
    g_test_add_func("/select/clipboard/one-map", test_cut_paste_and_duplicate);
    g_test_add_func("/select/clipboard/another-map", test_paste_into_another_map);
    g_test_add_func("/select/clipboard/walls", test_walls_paste_as_types);
    g_test_add_func("/select/autotile", test_autotile);
    g_test_add_func("/select/crop", test_crop);
    return g_test_run();
}
