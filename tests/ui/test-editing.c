/* A day's work in the window: stamps, the clipboard, layers, objects, and losing none of it. */
#include "room.h"

#include <chamfer/tmx/file.h>

/* Paints the cells 4, 5, 3 from cell 5, 5. */
static void paint_roof(const Room *room)
{
    static const char types[] = "453";

    for (int i = 0; i < 3; i++) {
        driver_do("key %c", types[i]);
        room_click(room, 5.5 + i, 5.5);
    }
}

static void test_stamp(void)
{
    g_autoptr(Room) room = room_new();
    if (room == NULL)
        return;

    paint_roof(room);
    room_drag(room, 3, 5.5, 5.5, 7.5, 5.5);
    room_click(room, 12.5, 8.5);
    driver_do("key y");
    room_click(room, 12.5, 11.5);
    room_save();
    room_assert_cells(room, 10, 8, "04530");
    room_assert_cells(room, 10, 11, "02510");
    driver_quit(room->driver);
}

static void test_cut_and_paste(void)
{
    g_autoptr(Room) room = room_new();
    if (room == NULL)
        return;

    paint_roof(room);
    driver_do("key r");
    room_drag(room, 1, 5.5, 5.5, 7.5, 5.5);
    driver_do("key ctrl+x ctrl+v");
    room_click(room, 14.5, 3.5);
    room_save();
    room_assert_cells(room, 4, 5, "00000");
    room_assert_cells(room, 12, 3, "04530");
    driver_quit(room->driver);
}

static void test_layers(void)
{
    g_autoptr(Room) room = room_new();
    if (room == NULL)
        return;

    /* A locked layer takes no paint, and its copy lies above it. */
    driver_do("key ctrl+l");
    room_click(room, 9.5, 9.5);
    driver_do("key ctrl+shift+d ctrl+h");
    room_save();
    room_assert_cells(room, 9, 9, "0");

    g_autoptr(chf_map) map = chf_map_load(room->path, NULL);
    g_assert_cmpuint(map->layer_count, ==, 3);
    g_assert_true(map->layers[0]->own.locked && map->layers[0]->own.visible);
    g_assert_cmpint(map->layers[1]->kind, ==, CHF_LAYER_TILES);
    g_assert_false(map->layers[1]->own.visible);
    driver_quit(room->driver);
}

static void test_fields_give_the_keys_back(void)
{
    g_autoptr(Room) room = room_new();
    if (room == NULL)
        return;

    /* The object's name, then the + of the brush size. */
    driver_do("key i");
    room_drag(room, 1, 8, 6, 12, 8);
    driver_wait_still();
    driver_do("mousemove 1140 440 click 1 key a Return b");
    room_click(room, 3.5, 10.5);
    driver_do("mousemove 139 337 click 1 key p");
    room_drag(room, 1, 12.5, 10.5, 14.5, 12.5);
    room_save();
    room_assert_cells(room, 2, 10, "050");
    room_assert_cells(room, 11, 12, "05550");

    g_autoptr(chf_map) map = chf_map_load(room->path, NULL);
    g_assert_cmpstr(chf_map_find_layer(map, "Objects")->last_object->name, ==, "a");
    driver_quit(room->driver);
}

static void test_clicked_list_leaves_the_keys(void)
{
    g_autoptr(Room) room = room_new();
    if (room == NULL)
        return;

    paint_roof(room);
    driver_do("mousemove 1100 417 click 1 key ctrl+a ctrl+Right");
    room_save();
    room_assert_cells(room, 5, 5, "04530");
    driver_quit(room->driver);
}

static void test_refusals_in_a_row(void)
{
    g_autoptr(Room) room = room_new();
    if (room == NULL)
        return;

    driver_do("key ctrl+l");
    room_point(room, 9.5, 3.5);
    driver_do("click --repeat 8 --delay 60 1");
    driver_wait_still();
    room_save();
    driver_quit(room->driver);
}

static void test_object(void)
{
    g_autoptr(Room) room = room_new();
    if (room == NULL)
        return;

    /* The place tool starts with a rectangle. Draw one, drag it, and nudge it by half a cell. */
    driver_do("key i");
    room_drag(room, 1, 8, 6, 12, 8);
    driver_do("key o");
    room_drag(room, 1, 9, 7, 12, 10);
    driver_do("key ctrl+Left");
    room_save();

    g_autoptr(chf_map) map = chf_map_load(room->path, NULL);
    const chf_object *box = chf_map_find_layer(map, "Objects")->last_object;
    g_assert_cmpint(box->shape, ==, CHF_OBJECT_RECTANGLE);
    g_assert_cmpfloat(box->x, ==, 10.5 * ROOM_CELL);
    g_assert_cmpfloat(box->y, ==, 9 * ROOM_CELL);
    g_assert_cmpfloat(box->width, ==, 4 * ROOM_CELL);
    g_assert_cmpfloat(box->height, ==, 2 * ROOM_CELL);
    driver_quit(room->driver);
}

static gboolean has_draft(const Driver *driver)
{
    g_autofree char *state = scratch_path(driver->scratch, ".local/state/chamfer");
    g_autoptr(Run) run = run_program(NULL, (const char *[]){"find", state, "-name", "*.tmx", NULL});

    return run->out[0] != '\0';
}

static void test_recovery(void)
{
    g_autoptr(Room) room = room_new();
    if (room == NULL)
        return;

    room_drag(room, 1, 8.5, 9.5, 13.5, 9.5);
    WAIT_UNTIL(has_draft(room->driver));
    driver_kill(room->driver);

    g_autofree char *text = read_text(room->path);
    g_assert_cmpstr(text, ==, room->first_text);

    driver_start(room->driver, NULL);
    driver_focus("^Recover");
    driver_do("key Return");
    driver_focus("^room.tmx");
    room_save();
    room_assert_cells(room, 7, 9, "05555550");
    driver_quit(room->driver);
    g_assert_false(has_draft(room->driver));
}

static void test_changed_on_disk(void)
{
    g_autoptr(Room) room = room_new();
    if (room == NULL)
        return;

    room_drag(room, 1, 8.5, 9.5, 13.5, 9.5);
    room_wait_modified(TRUE);

    g_autofree char *theirs = g_strconcat(room->first_text, "<!-- theirs -->\n", NULL);
    g_free(scratch_write(room->driver->scratch, "room.tmx", theirs));
    driver_focus("^The File Has Changed");
    driver_do("key Return"); /* keep mine */
    driver_wait_still();

    driver_focus("^room.tmx");
    driver_do("key ctrl+s");
    driver_focus("^The File Has Changed");

    g_autofree char *text = read_text(room->path);
    g_assert_cmpstr(text, ==, theirs);
    driver_do("key alt+o"); /* overwrite */
    room_wait_modified(FALSE);
    room_assert_cells(room, 7, 9, "05555550");
}

int main(int argc, char **argv)
{
    driver_init();
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/window/stamp", test_stamp);
    g_test_add_func("/window/cut-and-paste", test_cut_and_paste);
    g_test_add_func("/window/layers", test_layers);
    g_test_add_func("/window/object", test_object);
    g_test_add_func("/window/recovery", test_recovery);
    g_test_add_func("/window/changed-on-disk", test_changed_on_disk);
    g_test_add_func("/window/fields-give-the-keys-back", test_fields_give_the_keys_back);
    g_test_add_func("/window/clicked-list-leaves-the-keys", test_clicked_list_leaves_the_keys);
    g_test_add_func("/window/refusals-in-a-row", test_refusals_in_a_row);
    return g_test_run();
}
