/* The tools that paint. */
#include "art/art.h"
#include "desk.h"

#include <chamfer/autotile.h>

#define INFINITE_MAP                                                                               \
    "<map orientation='orthogonal' width='8' height='8' tilewidth='32' tileheight='32' "           \
    "infinite='1' nextlayerid='1' nextobjectid='1'/>"

static chf_cell wall_at(Desk *desk, int column, int row)
{
    return chf_grid_get(ed_document_get_grid(desk->document), column, row);
}

static void test_diagonal_stroke(void)
{
    g_autoptr(Desk) desk = desk_new_blank(6, 6);
    desk_drag(desk, 1, 1, 4, 4);
    assert_walls(desk, "...... .#3... ..23.. ...23. ....#. ......");
    g_assert_true(ed_document_undo(desk->document));
    assert_walls(desk, "...... ...... ...... ...... ...... ......");
    g_assert_false(ed_document_undo(desk->document));
}

static void test_walls_collide_in_mid_stroke(void)
{
    g_autoptr(Desk) desk = desk_new_blank(5, 3);
    desk_press(desk, 48, 48);
    desk_move(desk, 112, 48);
    assert_walls(desk, "..... .###. .....");
    g_assert_true(ed_toolbox_cancel(desk->toolbox));
    assert_walls(desk, "..... ..... .....");
    g_assert_false(ed_document_is_modified(desk->document));
}

static void test_slopes_placed_on_purpose_stay(void)
{
    g_autoptr(Desk) desk = desk_new_walls("..... .4... ..... .....");
    desk_drag(desk, 2, 1, 3, 1);
    assert_walls(desk, "..... .4##. ..... .....");
}

/* Whatever is drawn and erased with the auto brush, the map is as the rule would have all of it.
 * The map spans several of the blocks that strokes work in. */
static void test_auto_brush_keeps_to_the_rule(void)
{
    static const EdToolKind tools[] = {ED_TOOL_BRUSH,     ED_TOOL_ERASER,  ED_TOOL_ERASER,
                                       ED_TOOL_RECTANGLE, ED_TOOL_ELLIPSE, ED_TOOL_LINE};
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    for (chf_corners corners = CHF_CORNERS_STEPS; corners <= CHF_CORNERS_ALL; corners++) {
        g_autoptr(Desk) desk = desk_new_blank(150, 140);
        for (int i = 0; i < 150; i++) {
            desk_set(desk, "corners", corners, "tool", tools[i % 6], "filled", i % 30 < 6,
                     "brush-size", g_rand_int_range(random, 1, 6), "mirror-x", i % 7 == 0,
                     "mirror-y", i % 11 == 0);
            desk_press(desk, g_rand_double_range(random, -99, 4900), g_rand_double(random) * 4500);
            for (int move = 0; move < 3; move++)
                desk_move(desk, g_rand_double(random) * 4900,
                          g_rand_double_range(random, -99, 4500));
            desk_release(desk, 2048, g_rand_double(random) * 4500);

            chf_grid *fresh = chf_grid_copy(ed_document_get_grid(desk->document));
            g_assert_true(chf_area_is_empty(chf_autotile(fresh, chf_grid_bounds(fresh), corners)));
            chf_grid_free(fresh);
        }
    }
}

static void test_sizes_and_types(void)
{
    g_autoptr(Desk) desk = desk_new_blank(7, 5);
    desk_set(desk, "cell", CHF_SOLID, "brush-size", 3);
    desk_click(desk, 1, 1);
    desk_set(desk, "cell", CHF_BOTTOM_LEFT, "brush-size", 2);
    desk_drag_px(desk, 5 * 32 - 3, 3 * 32 + 3, 5 * 32 - 3, 3 * 32 + 3);
    assert_walls(desk, "###.... ###.... ###.33. ....33. .......");
    ed_toolbox_turn(desk->toolbox, ED_TURN_RIGHT);
    desk_set(desk, "brush-size", 1);
    desk_click(desk, 6, 0);
    desk_set(desk, "tool", ED_TOOL_ERASER);
    desk_drag(desk, 0, 1, 2, 1);
    assert_walls(desk, "###...1 ....... ###.33. ....33. .......");
}

static void test_shift_draws_lines(void)
{
    g_autoptr(Desk) desk = desk_new_blank(5, 5);
    desk_set(desk, "cell", CHF_SOLID);
    desk_click(desk, 0, 0);
    desk->keys = ED_SHIFT;
    desk_click(desk, 2, 2);
    assert_walls(desk, "#.... .#... ..#.. ..... .....");
    desk_press(desk, 16, 4 * 32 + 16);
    desk_move(desk, 4 * 32 + 16, 16);
    desk_release(desk, 3 * 32 + 16, 4 * 32 + 16);
    assert_walls(desk, "#.... .#... ..#.. ..... ####.");
}

static void test_shapes(void)
{
    g_autoptr(Desk) desk = desk_new_blank(7, 5);
    desk_set(desk, "cell", CHF_SOLID, "tool", ED_TOOL_RECTANGLE, "filled", FALSE);
    desk_drag(desk, 5, 3, 1, 0);
    assert_walls(desk, ".#####. .#...#. .#...#. .#####. .......");
    ed_document_undo(desk->document);
    desk_set(desk, "tool", ED_TOOL_ELLIPSE);
    desk_drag(desk, 0, 0, 6, 4);
    assert_walls(desk, ".#####. #.....# #.....# #.....# .#####.");
    desk_set(desk, "filled", TRUE);
    desk_drag(desk, 0, 0, 6, 4);
    assert_walls(desk, ".#####. ####### ####### ####### .#####.");

    g_autoptr(Desk) other = desk_new_blank(5, 4);
    other->keys = ED_SHIFT;
    desk_set(other, "tool", ED_TOOL_RECTANGLE);
    desk_drag(other, 1, 1, 2, 1);
    desk_set(other, "cell", CHF_TOP_LEFT, "tool", ED_TOOL_LINE);
    desk_drag(other, 4, 0, 3, 3);
    assert_walls(other, "....1 .##.1 .##.1 ....1");
}

/* A ring of any size spans its frame, and keeps a fill in. */
static void test_rings_are_closed(void)
{
    g_autoptr(Desk) desk = desk_new_blank(30, 30);
    for (int columns = 5; columns < 27; columns += 3) {
        for (int rows = 5; rows < 27; rows += 3) {
            desk_set(desk, "tool", ED_TOOL_ELLIPSE, "filled", FALSE);
            desk_drag(desk, 2, 2, 1 + columns, 1 + rows);
            desk_set(desk, "tool", ED_TOOL_WAND);
            desk_click(desk, 2, 2 + rows / 2);
            const chf_area ring = ed_mask_bounds(ed_document_get_selection(desk->document));
            assert_area(ring, (chf_area){2, 2, columns, rows});
            desk_click(desk, 2 + columns / 2, 2 + rows / 2);
            g_assert_false(ed_mask_contains(ed_document_get_selection(desk->document), 0, 0));
            ed_toolbox_select_none(desk->toolbox);
            ed_document_undo(desk->document);
        }
    }
}

static void test_a_huge_shape_is_painted_at_the_release(void)
{
    g_autoptr(Desk) desk = desk_new_blank(300, 300);
    desk_set(desk, "tool", ED_TOOL_RECTANGLE);
    desk_drag(desk, 1, 1, 290, 290);
    g_assert_cmpint(wall_at(desk, 290, 290), ==, CHF_SOLID);
    g_assert_cmpint(wall_at(desk, 291, 290), ==, CHF_EMPTY);
}

static void test_fill(void)
{
    g_autoptr(Desk) desk = desk_new_walls("..#.. .#... #..4# ...##");
    desk_set(desk, "cell", CHF_SOLID, "tool", ED_TOOL_FILL);
    desk_click(desk, 0, 0);
    assert_walls(desk, "###.. ##... #..4# ...##");
    desk_set(desk, "cell", CHF_EMPTY);
    desk_click(desk, 4, 3);
    assert_walls(desk, "###.. ##... #.... .....");

    desk_select(desk, (chf_area){1, 1, 3, 2});
    desk_set(desk, "cell", CHF_TOP_RIGHT);
    desk_click(desk, 4, 3);
    assert_refused(desk, "outside the selection");
    desk_click(desk, 2, 2);
    assert_walls(desk, "###.. ##22. #222. .....");
    desk->keys = ED_SHIFT;
    desk_click(desk, 2, 2);
    assert_walls(desk, "###.. #222. #222. .....");
}

static void test_the_selection_limits_paint_and_slopes(void)
{
    g_autoptr(Desk) desk = desk_new_walls("...... .##... ...... ......");
    desk_select(desk, (chf_area){2, 2, 2, 1});
    desk_drag(desk, 0, 2, 5, 2);
    assert_walls(desk, "...... .##... ..2#.. ......");
    g_assert_cmpstr(ed_toolbox_get_cursor(desk->toolbox), ==, "not-allowed");
    g_assert_nonnull(strstr(ed_toolbox_get_hint(desk->toolbox), "inside the selection"));
}

static void test_mirrors(void)
{
    g_autoptr(Desk) desk = desk_new_blank(5, 4);
    desk_set(desk, "cell", CHF_TOP_LEFT, "mirror-x", TRUE, "mirror-y", TRUE);
    desk_click(desk, 0, 0);
    assert_walls(desk, "1...2 ..... ..... 3...4");

    desk_add_art(desk);
    desk_pick(desk, desk_add_tiles(desk, "props"), "ab");
    desk_set(desk, "mirror-y", FALSE);
    desk_drag_px(desk, 32, 48, 32, 48);
    assert_tiles(desk, "..... ab.BA ..... .....");
}

static void test_stamps(void)
{
    g_autoptr(Desk) desk = desk_new_blank(7, 4);
    const chf_tileset *tileset = desk_add_tiles(desk, "props");
    desk_pick(desk, tileset, "ab c.");
    g_assert_cmpstr(ed_document_get_current_layer(desk->document)->name, ==, "Art");
    desk_drag_px(desk, 32, 32, 5 * 32, 32);
    assert_tiles(desk, "ababab. c.c.c.. ....... .......");

    desk_capture(desk, 1, 0, 2, 1);
    ed_toolbox_turn(desk->toolbox, ED_TURN_RIGHT);
    desk_drag_px(desk, 32, 96, 32, 96);
    assert_tiles(desk, "ababab. c.c.c.. .B..... CA.....");
    const chf_layer *art = ed_document_get_current_layer(desk->document);
    g_assert_cmphex(chf_cells_get(art->cells, 1, 2) & CHF_GID_FLAGS, ==,
                    CHF_GID_FLIP_DIAGONAL | CHF_GID_FLIP_X);

    desk_pick(desk, tileset, "de");
    desk_set(desk, "tool", ED_TOOL_FILL);
    desk_click(desk, 2, 2);
    assert_tiles(desk, "abababd c.ceced .Bdeded CAdeded");
}

static void test_an_empty_stamp_erases(void)
{
    g_autoptr(Desk) desk = desk_new_blank(3, 1);
    desk_pick(desk, desk_add_tiles(desk, "props"), "a");
    desk_drag(desk, 0, 0, 1, 0);
    desk_capture(desk, 2, 0, 2, 0);
    desk_click(desk, 0, 0);
    assert_tiles(desk, ".a.");
}

static void test_the_walls_and_the_art_each_keep_their_paint(void)
{
    g_autoptr(Desk) desk = desk_new_walls("..3.. .....");
    desk_pick(desk, desk_add_tiles(desk, "props"), "c");
    const chf_layer *art = ed_document_get_current_layer(desk->document);
    ed_document_set_current_layer(desk->document, NULL);
    desk_capture(desk, 2, 0, 2, 0);
    desk_click(desk, 0, 1);
    assert_walls(desk, "..3.. 3....");
    ed_document_set_current_layer(desk->document, art);
    desk_click(desk, 4, 0);
    assert_tiles(desk, "....c .....");
}

static void test_random_follows_probabilities(void)
{
    g_autoptr(Desk) desk = desk_new_blank(100, 100);
    const chf_tileset *tileset = desk_add_tiles(desk, "props");
    ed_document_begin(desk->document, "Weigh");
    chf_map_set_attribute(desk->map, chf_map_edit_tile(desk->map, tileset, 1), "probability", "3");
    chf_map_set_attribute(desk->map, chf_map_edit_tile(desk->map, tileset, 2), "probability", "0");
    ed_document_commit(desk->document);
    desk_pick(desk, tileset, "abc");
    desk_set(desk, "random", TRUE, "tool", ED_TOOL_FILL);
    desk_click(desk, 0, 0);

    g_autofree char *tiles = desk_tiles(desk);
    int counts[256] = {0};
    for (const char *mark = tiles; *mark; mark++)
        counts[(guchar)*mark]++;
    g_assert_cmpint(counts['a'] + counts['b'], ==, 10000);
    g_assert_cmpfloat_with_epsilon(counts['b'], 7500, 200);
}

static void test_editing_a_tileset_does_not_orphan_the_stamp(void)
{
    g_autoptr(Desk) desk = desk_new_blank(2, 1);
    const chf_tileset *tileset = desk_add_tiles(desk, "props");
    desk_pick(desk, tileset, "b");
    desk_set_attribute(desk, tileset->node, "name", "things");
    desk_click(desk, 0, 0);
    assert_tiles(desk, "b.");
    g_assert_cmpuint(desk->map->tileset_count, ==, 2);
}

static void test_refusals(void)
{
    g_autoptr(Desk) desk = desk_new_blank(3, 1);
    const chf_layer *walls = ed_document_get_collision_layer(desk->document);
    desk_set_attribute(desk, walls->node, "locked", "1");
    for (EdToolKind tool = ED_TOOL_BRUSH; tool <= ED_TOOL_ELLIPSE; tool++) {
        desk_set(desk, "tool", tool);
        desk_click(desk, 0, 0);
        assert_refused(desk, "locked");
    }
    assert_walls(desk, "...");

    const chf_layer *art = desk_add_art(desk);
    desk_click(desk, 0, 0);
    assert_refused(desk, "Pick a tile");
    desk_set_attribute(desk, art->node, "visible", "0");
    desk_click(desk, 0, 0);
    assert_refused(desk, "hidden");

    ed_document_begin(desk->document, "Art");
    ed_art_add_builtin(desk->map, ed_document_get_grid(desk->document), NULL);
    ed_document_commit(desk->document);
    ed_document_set_current_layer(desk->document, chf_map_find_layer(desk->map, "Floor"));
    desk_click(desk, 0, 0);
    assert_refused(desk, "follows the walls");
}

static void test_a_layer_with_an_offset(void)
{
    g_autoptr(Desk) desk = desk_new_blank(3, 1);
    desk_set_attribute(desk, desk_add_art(desk)->node, "offsetx", "32");
    desk_pick(desk, desk_add_tiles(desk, "props"), "a");
    desk_click(desk, 1, 0);
    assert_tiles(desk, "a..");
}

static void test_an_infinite_map_grows(void)
{
    g_autoptr(Desk) desk = desk_new_tmx(INFINITE_MAP);
    g_autofree char *before = desk_file(desk);
    desk_drag(desk, -18, -18, 1, 1);
    assert_area(desk->map->bounds, (chf_area){-32, -32, 48, 48});
    for (int i = -17; i < 1; i++) {
        g_assert_cmpint(wall_at(desk, i, i), ==, CHF_TOP_RIGHT);
        g_assert_cmpint(wall_at(desk, i + 1, i), ==, CHF_BOTTOM_LEFT);
    }

    desk_set(desk, "tool", ED_TOOL_RECTANGLE);
    desk_drag(desk, 0, 0, 100000, 100000);
    assert_refused(desk, "too many");
    desk_set(desk, "tool", ED_TOOL_FILL);
    desk_click(desk, 500, 0);
    assert_refused(desk, "Select an area");
    ed_document_undo(desk->document);
    assert_shows(desk_file, desk, before);
}

static void test_a_map_of_shapes_gains_a_layer(void)
{
    g_autoptr(Desk) desk = desk_new_tmx(
        "<map orientation='orthogonal' width='5' height='4' tilewidth='32' tileheight='32'>"
        "<objectgroup name='Collision'><object id='1' x='32' y='32' width='64' height='32'/>"
        "</objectgroup></map>");
    desk_drag(desk, 2, 2, 3, 2);
    assert_walls(desk, "..... .#3.. ..2#. .....");
    g_assert_nonnull(ed_document_get_collision_layer(desk->document));
    ed_document_undo(desk->document);
    g_assert_null(ed_document_get_collision_layer(desk->document));
}

static void test_terrain(void)
{
    g_autoptr(GString) tmx = g_string_new(
        "<map orientation='orthogonal' width='5' height='2' tilewidth='32' tileheight='32'>"
        "<tileset firstgid='1' name='t' tilewidth='32' tileheight='32' tilecount='16' columns='4'>"
        "<image source='t.png' width='128' height='128'/><wangsets><wangset name='w' type='corner'>"
        "<wangcolor name='grass' color='#00ff00' probability='1'/>");
    /* Bits 0 to 3 of a tile's id are its corners, clockwise from the top right. */
    for (int id = 1; id < 16; id++)
        g_string_append_printf(tmx, "<wangtile tileid='%d' wangid='0,%d,0,%d,0,%d,0,%d'/>", id,
                               id & 1, id >> 1 & 1, id >> 2 & 1, id >> 3);
    g_string_append(tmx, "</wangset></wangsets></tileset></map>");
    g_autoptr(Desk) desk = desk_new_tmx(tmx->str);
    ed_toolbox_pick_terrain(desk->toolbox, desk->map->tilesets[0], 0, 1);
    desk_drag_px(desk, 32, 32, 128, 32);
    assert_tiles(desk, "cggge bjjji");
    desk->keys = ED_SHIFT;
    desk_drag_px(desk, 96, 32, 128, 32);
    assert_tiles(desk, "cge.. bji..");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/paint/auto/diagonal", test_diagonal_stroke);
    g_test_add_func("/paint/auto/mid-stroke", test_walls_collide_in_mid_stroke);
    g_test_add_func("/paint/auto/on-purpose", test_slopes_placed_on_purpose_stay);
    g_test_add_func("/paint/auto/keeps-to-the-rule", test_auto_brush_keeps_to_the_rule);
    g_test_add_func("/paint/sizes-and-types", test_sizes_and_types);
    g_test_add_func("/paint/shift-lines", test_shift_draws_lines);
    g_test_add_func("/paint/shapes", test_shapes);
    g_test_add_func("/paint/rings", test_rings_are_closed);
    g_test_add_func("/paint/huge-shape", test_a_huge_shape_is_painted_at_the_release);
    g_test_add_func("/paint/fill", test_fill);
    g_test_add_func("/paint/selection", test_the_selection_limits_paint_and_slopes);
    g_test_add_func("/paint/mirrors", test_mirrors);
    g_test_add_func("/paint/stamp/drag-turn-fill", test_stamps);
    g_test_add_func("/paint/stamp/empty", test_an_empty_stamp_erases);
    g_test_add_func("/paint/stamp/two-hands", test_the_walls_and_the_art_each_keep_their_paint);
    g_test_add_func("/paint/stamp/random", test_random_follows_probabilities);
    g_test_add_func("/paint/stamp/edited-tileset",
                    test_editing_a_tileset_does_not_orphan_the_stamp);
    g_test_add_func("/paint/refusals", test_refusals);
    g_test_add_func("/paint/layer-offset", test_a_layer_with_an_offset);
    g_test_add_func("/paint/infinite", test_an_infinite_map_grows);
    g_test_add_func("/paint/map-of-shapes", test_a_map_of_shapes_gains_a_layer);
    g_test_add_func("/paint/terrain", test_terrain);
    return g_test_run();
}
