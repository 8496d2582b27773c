/* Exporting from the real window: the dialog, Ctrl+E, and on saving. */
#include "room.h"

#include <glib/gstdio.h>

static gboolean has_text(const char *path, const char *wanted)
{
    g_autofree char *text = NULL;
    return g_file_get_contents(path, &text, NULL, NULL) && strstr(text, wanted);
}

static void back_to_the_map(const Room *room)
{
    driver_do("windowfocus %s", room->driver->window);
    driver_wait_still();
}

static void test_dialog_again_and_on_save(void)
{
    driver_expect_file_chooser();
    g_autoptr(Room) room = room_new();
    if (!room)
        return;
    g_autofree char *json = scratch_path(room->driver->scratch, "out.json");

    /* With nothing to repeat, Ctrl+E asks. */
    driver_do("key ctrl+e");
    driver_focus("^Export$");
    driver_do("key alt+e");
    driver_focus("^Export To$");
    driver_wait_still();
    driver_do("key ctrl+a type %s", json);
    driver_wait_still();
    driver_do("key Return");
    WAIT_UNTIL(has_text(json, "tilelayer"));
    back_to_the_map(room);
    room_save();
    g_assert_true(has_text(room->path, "name=\"export:1\" type=\"file\" value=\"out.json\""));

    g_assert_cmpint(g_remove(json), ==, 0);
    driver_do("key ctrl+e");
    WAIT_UNTIL(has_text(json, "tilelayer"));

    /* The map changes on disk, and asks for this export and a new one on every save. */
    g_autofree char *saved = read_text(room->path);
    g_autoptr(GString) text = g_string_new(saved);
    g_assert_cmpuint(g_string_replace(text, "value=\"json\"/>",
                                      "value=\"json on-save\"/>"
                                      "<property name='export:0' type='file' value='new.csv'/>"
                                      "<property name='export:0:as' value='csv on-save'/>",
                                      1),
                     ==, 1);
    driver_quit(room->driver);
    g_assert_true(g_file_set_contents(room->path, text->str, -1, NULL));
    g_assert_cmpint(g_remove(json), ==, 0);
    driver_start(room->driver, room->path);
    driver_wait_still();
    driver_do("key 5");
    room_click(room, 8.5, 6.5);
    room_save();
    WAIT_UNTIL(has_text(json, ",5,0,"));
    g_autofree char *csv = scratch_path(room->driver->scratch, "new.csv");
    g_assert_false(g_file_test(csv, G_FILE_TEST_EXISTS));

    driver_do("key ctrl+e");
    driver_focus("^Export$");
    driver_do("key alt+a");
    WAIT_UNTIL(has_text(csv, ",5,0,"));
    driver_quit(room->driver);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    driver_init();
    g_test_add_func("/window/exporting", test_dialog_again_and_on_save);
    return g_test_run();
}
