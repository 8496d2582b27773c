/* Things that happen while a button is down or a tooltip is up. Any warning from GTK ends the
 * editor, and the test. */
#include "room.h"

#include <chamfer/tmx/file.h>
#include <signal.h>

static void test_right_click_cancels_a_stroke(void)
{
    g_autoptr(Room) room = room_new();
    if (room == NULL)
        return;

    driver_do("key 5");
    room_point(room, 5.5, 5.5);
    driver_do("mousedown 1");
    room_point(room, 7.5, 5.5);
    driver_do("mousedown 3 mouseup 1 mouseup 3");
    room_click(room, 9.5, 5.5);
    room_save();
    room_assert_cells(room, 5, 5, "00005");
    driver_quit(room->driver);
}

static void test_menu_opens_in_mid_stroke(void)
{
    g_autoptr(Room) room = room_new();
    if (room == NULL)
        return;

    driver_do("key 5");
    room_point(room, 5.5, 5.5);
    driver_do("mousedown 1 key ctrl+shift+p");
    driver_wait_still();
    driver_do("mousemove %d %d mouseup 1 key Escape", room->driver->canvas.x - 20,
              SCREEN_HEIGHT / 2);
    driver_wait_still();
    room_click(room, 9.5, 5.5);
    room_save();
    room_assert_cells(room, 5, 5, "50005");
    driver_quit(room->driver);
}

/* The first press only closes the menu. */
static void test_second_button_after_a_menu(void)
{
    g_autoptr(Room) room = room_new();
    if (room == NULL)
        return;

    driver_do("key 5 ctrl+shift+p");
    driver_wait_still();
    room_point(room, 1.5, 12.5);
    driver_do("mousedown 3");
    driver_wait_still();
    room_point(room, 2.5, 12.5);
    driver_do("click 1 mouseup 3");
    room_click(room, 4.5, 12.5);
    room_save();
    room_assert_cells(room, 1, 12, "0005");
    driver_quit(room->driver);
}

static void test_tab_stays_in_its_bar(void)
{
    g_autoptr(Room) room = room_new();
    if (room == NULL)
        return;

    const Region canvas = room->driver->canvas;
    const int left = canvas.x + 60, right = canvas.x + canvas.width - 60, bar = canvas.y + 18;
    driver_do("key ctrl+n");
    driver_focus("^New Map$");
    driver_do("key Return");
    driver_focus("^Untitled.* Chamfer$");
    driver_wait_still();

    /* The room's tab goes to the right, and is let go far below. Its map is shown all along. */
    driver_do("mousemove %d %d mousedown 1 mousemove %d %d", left, bar, left + 30, bar);
    driver_focus("^room.tmx");
    driver_do("mousemove %d %d", right, bar);
    driver_wait_still();
    driver_do("mousemove %d %d", right, bar + 300);
    driver_wait_still();
    driver_focus("^room.tmx");
    driver_do("mouseup 1");
    driver_wait_still();
    driver_do("key alt+1");
    driver_focus("^Untitled.* Chamfer$");
    driver_do("key alt+2");
    driver_focus("^room.tmx");
}

static void drag_top_layer_over_the_other(void)
{
    driver_do("mousemove 1100 387 mousedown 1");
    for (int y = 397; y <= 427; y += 10) {
        driver_wait_still();
        driver_do("mousemove 1100 %d", y);
    }
    driver_wait_still();
}

static void test_drop_that_nobody_takes(void)
{
    g_autoptr(Room) room = room_new();
    if (room == NULL)
        return;

    /* The release comes before the canvas has had time to refuse the layer. */
    drag_top_layer_over_the_other();
    g_subprocess_send_signal(room->driver->editor, SIGSTOP);
    driver_do("mousemove 500 300 mouseup 1");
    g_subprocess_send_signal(room->driver->editor, SIGCONT);
    driver_wait_still();

    drag_top_layer_over_the_other();
    driver_do("mouseup 1");
    driver_wait_still();
    room_save();
    g_autoptr(chf_map) map = chf_map_load(room->path, NULL);
    g_assert_cmpstr(map->layers[0]->name, ==, "Objects");
    driver_quit(room->driver);
}

static void test_key_in_a_dialog_under_a_tooltip(void)
{
    g_autoptr(Room) room = room_new();
    if (room == NULL)
        return;

    driver_do("key ctrl+n");
    driver_focus("^New Map$");
    driver_do("getwindowfocus -f windowmove 400 100");
    /* The main menu's tooltip takes half a second to come. */
    driver_do("mousemove %d 28 sleep 0.1 mousemove_relative 1 0 sleep 1.5", SCREEN_WIDTH - 144);
    driver_do("key shift Escape");
    driver_wait_still();
    driver_quit(room->driver);
}

int main(int argc, char **argv)
{
    driver_init();
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/window/right-click-cancels-a-stroke", test_right_click_cancels_a_stroke);
    g_test_add_func("/window/menu-opens-in-mid-stroke", test_menu_opens_in_mid_stroke);
    g_test_add_func("/window/second-button-after-a-menu", test_second_button_after_a_menu);
    g_test_add_func("/window/tab-stays-in-its-bar", test_tab_stays_in_its_bar);
    g_test_add_func("/window/drop-that-nobody-takes", test_drop_that_nobody_takes);
    g_test_add_func("/window/key-in-a-dialog-under-a-tooltip",
                    test_key_in_a_dialog_under_a_tooltip);
    return g_test_run();
}
