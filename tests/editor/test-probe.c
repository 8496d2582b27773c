/* The line probe. */
#include "desk.h"

#include <chamfer/tmx/level.h>

#define assert_status(desk, text) g_assert_cmpstr(ed_probe_get_status((desk)->probe), ==, text)

static Desk *new_room(void)
{
    Desk *desk = desk_new_walls("........ .....4#. ........");
    ed_playtest_place(desk->playtest, (EdPoint){16, 16});
    desk_set(desk, "tool", ED_TOOL_PROBE);
    return desk;
}

static void test_dragging_either_end(void)
{
    g_autoptr(Desk) desk = new_room();
    desk_drag_px(desk, 40, 56, 240, 56);
    assert_status(desk, "probe blocked at 168, 56 after 128 px");
    const chf_pixel normal = ed_probe_get_result(desk->probe)->hit.normal;
    g_assert_true(normal.x < 0 && normal.y == normal.x);

    desk_drag_px(desk, 242, 58, 140, 56);
    assert_status(desk, "probe clear for 100 px");
    desk->keys = ED_SHIFT;
    desk_drag_px(desk, 40, 56, 250, 70);
    assert_status(desk, "probe blocked at 224, 56 after 26 px");
    desk->keys = 0;
    desk_drag_px(desk, 90, 90, 90, 90);
    assert_status(desk, "");
    g_assert_null(ed_probe_get_result(desk->probe));
}

static void test_it_follows_walls_and_blocks(void)
{
    g_autoptr(Desk) desk = new_room();
    desk_drag_px(desk, 10, 80, 250, 80);
    desk_set(desk, "cell", CHF_SOLID);
    desk_click(desk, 5, 2);
    assert_status(desk, "probe blocked at 160, 80 after 150 px");
    desk_set(desk, "placing", "block");
    desk_drag_px(desk, 64, 64, 96, 96);
    assert_status(desk, "probe blocked at 64, 80 after 54 px");
    ed_document_undo(desk->document);
    ed_document_undo(desk->document);
    assert_status(desk, "probe clear for 240 px");
}

static void test_pinning(void)
{
    g_autoptr(Desk) desk = new_room();
    desk_drag_px(desk, 18, 14, 116, 16);
    assert_status(desk, "probe clear for 100 px");
    ed_playtest_place(desk->playtest, (EdPoint){56, 16});
    assert_status(desk, "probe clear for 60 px");
    desk_drag_px(desk, 56, 80, 56, 80);
    assert_status(desk, "probe clear for 64 px");

    desk_drag_px(desk, 56, 16, 26, 80);
    ed_playtest_place(desk->playtest, (EdPoint){16, 16});
    assert_status(desk, "probe clear for 30 px");
    g_object_set(desk->probe, "pinned", TRUE, NULL);
    assert_status(desk, "probe clear for 75 px");
}

static void test_keeping(void)
{
    g_autoptr(Desk) desk = new_room();
    ed_toolbox_keep_probe(desk->toolbox);
    assert_refused(desk, "Drag out a line");
    desk_drag_px(desk, 240, 56, 40, 50);
    const chf_line line = ed_probe_get_result(desk->probe)->line;
    ed_toolbox_keep_probe(desk->toolbox);
    desk_drag_px(desk, 10, 80, 250, 80);
    desk_set(desk, "tool", ED_TOOL_FILL);
    ed_toolbox_keep_probe(desk->toolbox);
    g_assert_cmpint(ed_toolbox_get_tool(desk->toolbox), ==, ED_TOOL_FILL);

    g_autoptr(chf_level) level = chf_level_new(desk->map);
    g_assert_cmpuint(level->probe_count, ==, 2);
    g_assert_true(memcmp(&level->probes[0].line, &line, sizeof line) == 0);
    g_assert_false(level->probes[0].expects_clear);
    g_assert_true(level->probes[1].expects_clear);
}

/* How many of the px from `left` to `right` on the line's row have no ink. */
static int count_gaps(cairo_surface_t *picture, int left, int right)
{
    const uint8_t *row =
        cairo_image_surface_get_data(picture) + 56 * cairo_image_surface_get_stride(picture);
    int gaps = 0;
    for (int x = left; x < right; x++)
        gaps += row[x] < 128;
    return gaps;
}

static void test_blocked_differs_without_colour(void)
{
    g_autoptr(Desk) desk = new_room();
    desk_drag_px(desk, 40, 56, 250, 56);
    cairo_surface_t *picture = cairo_image_surface_create(CAIRO_FORMAT_A8, 256, 96);
    cairo_t *cr = cairo_create(picture);
    ed_probe_draw(desk->probe, cr, &(EdView){.zoom = 1, .width = 256, .height = 96, .scale = 1},
                  FALSE);
    cairo_destroy(cr);
    cairo_surface_flush(picture);
    g_assert_cmpint(count_gaps(picture, 50, 160), ==, 0);
    g_assert_cmpint(count_gaps(picture, 180, 240), >, 10);
    g_assert_cmpint(count_gaps(picture, 180, 240), <, 40);
    cairo_surface_destroy(picture);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/probe/ends", test_dragging_either_end);
    g_test_add_func("/probe/follows-edits", test_it_follows_walls_and_blocks);
    g_test_add_func("/probe/pinning", test_pinning);
    g_test_add_func("/probe/keeping", test_keeping);
    g_test_add_func("/probe/drawing", test_blocked_differs_without_colour);
    return g_test_run();
}
