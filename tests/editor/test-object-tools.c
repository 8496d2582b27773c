/* Placing and editing objects. */
#include "desk.h"

#include <chamfer/tmx/classes.h>

static const chf_object *selected(Desk *desk)
{
    const GPtrArray *objects = ed_document_get_selected_objects(desk->document);
    g_assert_cmpuint(objects->len, ==, 1);
    return objects->pdata[0];
}

static size_t object_count(Desk *desk)
{
    return chf_map_find_layer(desk->map, "Objects")->object_count;
}

static const chf_object *place(Desk *desk, const char *what, double x, double y, double to_x,
                               double to_y)
{
    desk_set(desk, "placing", what);
    desk_drag_px(desk, x, y, to_x, to_y);
    return selected(desk);
}

static void click(Desk *desk, double x, double y)
{
    desk_drag_px(desk, x, y, x, y);
}

static char *shape_of(const chf_object *object)
{
    GString *text = g_string_new("");
    g_string_printf(text, "%g,%g %gx%g", object->x, object->y, object->width, object->height);
    for (size_t i = 0; i < object->point_count; i++)
        g_string_append_printf(text, " %g,%g", object->points[i].x, object->points[i].y);
    return g_string_free(text, FALSE);
}

#define assert_shape(object, text) assert_shows(shape_of, object, text)

static const char *property(const chf_object *object, const char *name)
{
    return chf_properties_string(chf_object_properties(object), name, "none");
}

static void test_each_class_is_one_click(void)
{
    g_autoptr(Desk) desk = desk_new_blank(20, 20);
    size_t count;
    const chf_preset *presets = chf_presets(&count);
    for (size_t i = 0; i < count; i++) {
        const chf_object *object = place(desk, presets[i].name, 208, 208, 208, 208);
        g_assert_cmpint(chf_class_of(object)->id, ==, presets[i].class_id);
        g_assert_cmpuint(object_count(desk), ==, i + 1);
    }
    for (size_t i = 0; i < count; i++)
        g_assert_true(ed_document_undo(desk->document));
    g_assert_false(ed_document_is_modified(desk->document));
}

static void test_a_block_is_dragged_from_the_corner_of_a_ramp(void)
{
    g_autoptr(Desk) desk = desk_new_blank(20, 20);
    const chf_object *ramp = place(desk, "ramp", 32, 32, 128, 96);
    const chf_object *block = place(desk, "block", 128, 32, 192, 96);
    assert_shape(ramp, "32,32 96x64");
    assert_shape(block, "128,32 64x64");
}

static void test_handles_let_a_row_be_placed(void)
{
    g_autoptr(Desk) desk = desk_new_blank(20, 20);
    desk_set(desk, "placing", "event");
    for (int column = 1; column < 5; column++)
        desk_click(desk, column, 1);
    g_assert_cmpuint(object_count(desk), ==, 4);
    assert_shape(selected(desk), "132,36 24x24");
}

static void test_there_is_one_player(void)
{
    g_autoptr(Desk) desk = desk_new_blank(20, 20);
    assert_shape(place(desk, "player", 50, 45, 50, 45), "36,36 24x24");
    assert_shape(place(desk, "player", 210, 110, 210, 110), "196,100 24x24");
    g_assert_cmpuint(object_count(desk), ==, 1);
}

static void test_plain_shapes_and_snapping(void)
{
    g_autoptr(Desk) desk = desk_new_blank(20, 20);
    assert_shape(place(desk, "rectangle", 99, 70, 13, 21), "16,16 80x48");
    desk_set(desk, "snap", ED_SNAP_CELL);
    assert_shape(place(desk, "ellipse", 99, 70, 13, 21), "0,32 96x32");
    g_assert_cmpint(selected(desk)->shape, ==, CHF_OBJECT_ELLIPSE);
    desk_set(desk, "snap", ED_SNAP_QUARTER);
    assert_shape(place(desk, "point", 99, 70, 99, 70), "96,72 0x0");
    desk->keys = ED_ALT;
    assert_shape(place(desk, "point", 99.2, -0.2, 99.2, -0.2), "99,0 0x0");
}

static void test_tile_objects(void)
{
    g_autoptr(Desk) desk = desk_new_blank(20, 20);
    const chf_tileset *tileset = desk_add_tiles(desk, "props");
    desk_set(desk, "placing", "tile");
    click(desk, 48, 48);
    assert_refused(desk, "Pick a tile");
    desk_pick(desk, tileset, "c");
    click(desk, 48, 48);
    const chf_object *tile = selected(desk);
    g_assert_cmpuint(tile->gid, ==, tileset->first_gid + 2);
    assert_shape(tile, "32,64 32x32");

    desk_drag_px(desk, 64, 64, 96, 128);
    assert_shape(tile, "32,128 64x96");
    ed_toolbox_turn(desk->toolbox, ED_TURN_FLIP_X);
    g_assert_cmphex(tile->gid & CHF_GID_FLAGS, ==, CHF_GID_FLIP_X);
    ed_toolbox_turn(desk->toolbox, ED_TURN_RIGHT);
    g_assert_cmpfloat(tile->rotation, ==, 90);
    assert_shape(tile, "16,48 64x96");
    /* What was its top right corner is now at the bottom right. */
    desk_drag_px(desk, 112, 112, 144, 128);
    assert_shape(tile, "16,48 80x128");
}

static void test_paths_and_vertices(void)
{
    g_autoptr(Desk) desk = desk_new_blank(20, 20);
    desk_set(desk, "placing", "polygon");
    click(desk, 32, 32);
    click(desk, 160, 32);
    click(desk, 160, 160);
    g_assert_cmpuint(object_count(desk), ==, 0);
    click(desk, 33, 31);
    const chf_object *polygon = selected(desk);
    assert_shape(polygon, "32,32 0x0 0,0 128,0 128,128");

    desk_set(desk, "tool", ED_TOOL_OBJECTS);
    desk_drag_px(desk, 160, 160, 192, 160);
    EdPointer twice = desk_pointer(desk, 96, 34);
    twice.clicks = 2;
    ed_toolbox_press(desk->toolbox, &twice);
    desk_release(desk, 96, 0);
    assert_shape(polygon, "32,32 0x0 0,0 64,-32 128,0 160,128");
    click(desk, 160, 32);
    ed_toolbox_delete(desk->toolbox);
    assert_shape(polygon, "32,32 0x0 0,0 64,-32 160,128");

    desk_set(desk, "placing", "polyline");
    click(desk, 320, 320);
    click(desk, 352, 320);
    g_assert_true(ed_toolbox_cancel(desk->toolbox));
    click(desk, 320, 320);
    click(desk, 320, 384);
    g_assert_true(ed_toolbox_finish(desk->toolbox));
    assert_shape(selected(desk), "320,320 0x0 0,0 0,64");
    g_assert_cmpuint(object_count(desk), ==, 2);
}

static void test_select_and_move(void)
{
    g_autoptr(Desk) desk = desk_new_blank(20, 20);
    const chf_object *small = place(desk, "event", 80, 80, 80, 80);
    const chf_object *large = place(desk, "rectangle", 32, 32, 256, 256);
    desk_set(desk, "tool", ED_TOOL_OBJECTS);
    desk_drag_px(desk, 80, 80, 115, 78);
    g_assert_true(selected(desk) == small);
    assert_shape(small, "100,68 24x24");

    desk_drag_px(desk, 400, 400, 110, 70);
    g_assert_cmpuint(ed_document_get_selected_objects(desk->document)->len, ==, 2);
    desk_drag_px(desk, 200, 200, 200, 232);
    ed_toolbox_nudge(desk->toolbox, -1, 0);
    assert_shape(small, "84,100 24x24");
    assert_shape(large, "16,64 224x224");

    desk->keys = ED_SHIFT;
    click(desk, 96, 112);
    desk->keys = 0;
    g_assert_true(selected(desk) == large);
    desk_press(desk, 200, 200);
    desk_move(desk, 400, 400);
    ed_toolbox_cancel(desk->toolbox);
    assert_shape(large, "16,64 224x224");

    desk_drag_px(desk, 16, 176, 500, 0);
    assert_shape(large, "239,64 1x224");
    click(desk, 500, 500);
    g_assert_cmpuint(ed_document_get_selected_objects(desk->document)->len, ==, 0);
}

static void test_locked_objects(void)
{
    g_autoptr(Desk) desk = desk_new_blank(20, 20);
    const chf_object *box = place(desk, "rectangle", 32, 32, 96, 96);
    desk_set_attribute(desk, box->layer->node, "locked", "1");
    ed_toolbox_delete(desk->toolbox);
    assert_refused(desk, "locked");
    click(desk, 300, 300);
    assert_refused(desk, "locked");
    desk_set(desk, "tool", ED_TOOL_OBJECTS);
    desk_drag_px(desk, 96, 96, 200, 200);
    assert_shape(box, "32,32 64x64");
    g_assert_cmpuint(object_count(desk), ==, 1);
}

static void test_travel_and_turning_a_ramp(void)
{
    g_autoptr(Desk) desk = desk_new_blank(20, 20);
    const chf_object *ramp = place(desk, "ramp", 64, 64, 192, 128);
    desk_drag_px(desk, 192 + 22, 96, 128 + 95, 96 + 33);
    g_assert_cmpstr(property(ramp, "move_x"), ==, "96");
    g_assert_cmpstr(property(ramp, "move_y"), ==, "32");

    ed_toolbox_turn(desk->toolbox, ED_TURN_LEFT);
    assert_shape(ramp, "96,32 64x128");
    g_assert_cmpstr(property(ramp, "move_x"), ==, "32");
    g_assert_cmpstr(property(ramp, "move_y"), ==, "-96");
    g_assert_cmpstr(property(ramp, "axis"), ==, "y");
    g_assert_cmpstr(property(ramp, "z_height"), ==, "16");
    g_assert_cmpstr(property(ramp, "z_height_end"), ==, "0");
}

static const chf_object *route_of(Desk *desk, const chf_object *event)
{
    return chf_map_find_object(
        desk->map, (uint32_t)chf_properties_number(chf_object_properties(event), "route", 0));
}

static void test_routes(void)
{
    g_autoptr(Desk) desk = desk_new_blank(20, 20);
    const chf_object *first = place(desk, "event", 48, 48, 48, 48);
    desk_drag_px(desk, 60 + 22, 48, 209, 47);
    assert_shape(route_of(desk, first), "48,48 0x0 0,0 160,0");

    const chf_object *second = place(desk, "guard", 48, 144, 48, 144);
    desk_drag_px(desk, 60 + 22, 144, 150, 50);
    g_assert_true(route_of(desk, second) == route_of(desk, first));

    desk_set(desk, "tool", ED_TOOL_OBJECTS);
    click(desk, 150, 48);
    ed_toolbox_delete(desk->toolbox);
    g_assert_cmpstr(property(first, "route"), ==, "none");

    desk_set(desk, "placing", "polyline");
    click(desk, 52, 140);
    click(desk, 48, 272);
    ed_toolbox_finish(desk->toolbox);
    assert_shape(route_of(desk, second), "48,144 0x0 0,0 0,128");
}

static void test_clipboard(void)
{
    g_autoptr(Desk) desk = desk_new_blank(20, 20);
    place(desk, "event", 48, 48, 48, 48);
    ed_toolbox_duplicate(desk->toolbox);
    assert_shape(selected(desk), "68,68 24x24");
    ed_toolbox_cut(desk->toolbox);
    g_assert_cmpuint(object_count(desk), ==, 1);
    desk_move(desk, 305, 205);
    ed_toolbox_paste(desk->toolbox);
    assert_shape(selected(desk), "292,196 24x24");

    g_autoptr(Desk) other = desk_new(chf_map_new(9, 9, 16, 16, false, NULL));
    ed_toolbox_set_document(desk->toolbox, other->document, NULL);
    ed_toolbox_paste_in_place(desk->toolbox);
    assert_shape(selected(other), "68,68 24x24");
    g_assert_cmpstr(property(selected(other), "solid"), ==, "true");
}

static void test_tools_and_layers_follow_each_other(void)
{
    g_autoptr(Desk) desk = desk_new_blank(3, 1);
    const chf_layer *art = desk_add_art(desk);
    ed_document_set_current_layer(desk->document, chf_map_find_layer(desk->map, "Objects"));
    g_assert_cmpint(ed_toolbox_get_tool(desk->toolbox), ==, ED_TOOL_OBJECTS);
    desk_set(desk, "tool", ED_TOOL_FILL);
    g_assert_true(ed_document_get_current_layer(desk->document) == art);
    desk_set(desk, "placing", "goal");
    desk_set(desk, "cell", ED_CELL_AUTO);
    desk_click(desk, 1, 0);
    assert_walls(desk, ".#.");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/objects/place/classes", test_each_class_is_one_click);
    g_test_add_func("/objects/place/row", test_handles_let_a_row_be_placed);
    g_test_add_func("/objects/place/adjoining", test_a_block_is_dragged_from_the_corner_of_a_ramp);
    g_test_add_func("/objects/place/player", test_there_is_one_player);
    g_test_add_func("/objects/place/shapes", test_plain_shapes_and_snapping);
    g_test_add_func("/objects/tiles", test_tile_objects);
    g_test_add_func("/objects/vertices", test_paths_and_vertices);
    g_test_add_func("/objects/select-and-move", test_select_and_move);
    g_test_add_func("/objects/locked", test_locked_objects);
    g_test_add_func("/objects/travel", test_travel_and_turning_a_ramp);
    g_test_add_func("/objects/routes", test_routes);
    g_test_add_func("/objects/clipboard", test_clipboard);
    g_test_add_func("/objects/layers", test_tools_and_layers_follow_each_other);
    return g_test_run();
}
