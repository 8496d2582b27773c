/* The first minute in the window: paint, walk, probe, undo and save. */
#include "room.h"

#include <chamfer/tmx/file.h>

static void test_paint_undo_save(void)
{
    g_autoptr(Room) room = room_new();
    if (room == NULL)
        return;

    const guint32 floor = room_colour(room, 11.5, 9.5);
    room_drag(room, 1, 8.5, 9.5, 13.5, 9.5);
    room_drag(room, 1, 8.5, 2.5, 11.5, 5.5);
    room_point(room, 0.5, 12.5);
    room_save();
    room_assert_cells(room, 7, 9, "05555550");
    WAIT_UNTIL(room_colour(room, 11.5, 9.5) != floor);

    /* The diagonal stroke is one unbroken wall, with a slope on each side. */
    room_assert_cells(room, 8, 3, "0230");
    room_assert_cells(room, 9, 4, "0230");

    driver_do("key ctrl+z");
    room_save();
    room_assert_cells(room, 8, 3, "0000");
    room_assert_cells(room, 7, 9, "05555550");

    driver_do("key ctrl+z");
    room_save();
    g_autofree char *text = read_text(room->path);
    g_assert_cmpstr(text, ==, room->first_text);
    WAIT_UNTIL(room_colour(room, 11.5, 9.5) == floor);
    driver_quit(room->driver);
}

static void test_walk_and_probe(void)
{
    g_autoptr(Room) room = room_new();
    if (room == NULL)
        return;

    /* The character walks in mid-stroke, and the wall stops it before the button is released. */
    const guint32 floor = room_colour(room, 5.6, 2.5);
    room_point(room, 6.5, 0.5);
    driver_do("mousedown 1");
    room_point(room, 6.5, 5.5);
    driver_do("keydown Right");
    WAIT_UNTIL(room_colour(room, 5.6, 2.5) != floor);
    driver_wait_still();
    driver_do("keyup Right mouseup 1");

    /* A kept probe that was pinned to it says where it stands, and that the wall blocks sight. */
    driver_do("key l");
    room_drag(room, 1, 3.5, 8.5, 10.5, 2.5);
    driver_do("key shift+l k");
    room_save();

    g_autoptr(chf_map) map = chf_map_load(room->path, NULL);
    const chf_object *probe = chf_map_find_layer(map, "Objects")->last_object;
    g_assert_cmpstr(chf_object_class(probe), ==, "probe");
    g_assert_cmpfloat(probe->x + probe->points[0].x, ==, 6 * ROOM_CELL - 12);
    g_assert_cmpfloat(probe->y + probe->points[0].y, ==, 2.5 * ROOM_CELL);

    g_autofree char *text = read_text(room->path);
    g_assert_nonnull(strstr(text, "name=\"expect\" value=\"blocked\""));
    driver_quit(room->driver);
}

/* F6 and F8 are also keys of the panes that hold the canvas. */
static void test_record_and_replay(void)
{
    g_autoptr(Room) room = room_new();
    if (room == NULL)
        return;

    const guint32 floor = room_colour(room, 19.6, 2.5);
    room_click(room, 10.5, 12.5);
    driver_do("key F8 F6 keydown d");
    WAIT_UNTIL(room_colour(room, 19.6, 2.5) != floor);
    driver_do("keyup d key F8 F5");
    WAIT_UNTIL(room_colour(room, 19.6, 2.5) == floor);
    driver_do("key shift+F8");
    WAIT_UNTIL(room_colour(room, 19.6, 2.5) != floor);
}

static void test_tiled_draws_it(void)
{
    g_autoptr(Room) room = have_program_or_skip("tmxrasterizer") ? room_new() : NULL;
    if (room == NULL)
        return;

    driver_do("key 4");
    room_click(room, 10.5, 7.5);
    room_save();

    g_autofree char *picture = scratch_path(room->driver->scratch, "tiled.png");
    g_autoptr(Run) run =
        run_program(NULL, (const char *[]){"tmxrasterizer", room->path, picture, NULL});
    g_autoptr(cairo_surface_t) drawn = cairo_image_surface_create_from_png(picture);
    g_assert_cmpint(run->status, ==, 0);
    g_assert_cmpint(cairo_image_surface_get_width(drawn), ==, ROOM_COLUMNS * ROOM_CELL);
    g_assert_cmphex(driver_pixel(drawn, 10 * ROOM_CELL + 6, 7 * ROOM_CELL + 6), ==, 0);
    g_assert_cmphex(driver_pixel(drawn, 10 * ROOM_CELL + 26, 7 * ROOM_CELL + 26), !=, 0);
}

/* A new user's path: the welcome level, one drag, and the questions on the way out. */
static void test_first_run(void)
{
    if (!driver_is_available())
        return;

    driver_expect_file_chooser();
    g_autoptr(Driver) driver = driver_new();
    g_autofree char *path = scratch_path(driver->scratch, "first.tmx");

    driver_start(driver, NULL);
    driver_wait_still();
    driver_do("mousemove 380 250 mousedown 1 mousemove 460 330 mouseup 1 key ctrl+q");
    driver_focus("^Save Changes");
    driver_do("key Return");
    driver_focus("^Save the Map");
    driver_wait_still();
    driver_do("key ctrl+a type %s", path);
    driver_wait_still();
    driver_do("key Return");
    driver_wait_for_end(driver);

    g_autoptr(Run) check = run_cli(NULL, "check", path, NULL);
    g_assert_cmpint(check->status, ==, 0);
}

int main(int argc, char **argv)
{
    driver_init();
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/window/paint-undo-save", test_paint_undo_save);
    g_test_add_func("/window/walk-and-probe", test_walk_and_probe);
    g_test_add_func("/window/record-and-replay", test_record_and_replay);
    g_test_add_func("/window/tiled-draws-it", test_tiled_draws_it);
    g_test_add_func("/window/first-run", test_first_run);
    return g_test_run();
}
