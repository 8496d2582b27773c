/* Reach in the real window: the shade follows the brush, and the character walks to the pointer. */
#include "room.h"

static void test_shade_follows_painting(void)
{
    g_autoptr(Room) room = room_new();
    if (!room)
        return;
    room_point(room, 10.5, 3.5);
    const guint32 open = room_colour(room, 15.5, 7.5);
    driver_do("key u 5");
    room_drag(room, 1, 10.5, 0.5, 10.5, ROOM_ROWS - 0.5);
    WAIT_UNTIL(room_colour(room, 15.5, 7.5) != open);
    g_assert_cmphex(room_colour(room, 5.5, 7.5), ==, open);
    driver_do("key ctrl+z");
    WAIT_UNTIL(room_colour(room, 15.5, 7.5) == open);
}

static void test_walk_to_pointer(void)
{
    g_autoptr(Room) room = room_new();
    if (!room)
        return;
    const guint32 open = room_colour(room, 15.5, 7.5);
    driver_do("key 5");
    room_drag(room, 1, 10.5, 0.5, 10.5, 10.5);
    room_point(room, 15.5, 7.5);
    driver_do("key g");
    room_point(room, 5.5, 12.5);
    WAIT_UNTIL(room_colour(room, 2.5, 2.5) == open);
    driver_wait_still();
    g_assert_cmphex(room_colour(room, 15.5, 7.5), !=, open);
}

int main(int argc, char **argv)
{
    driver_init();
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/problems/shade-follows-painting", test_shade_follows_painting);
    g_test_add_func("/problems/walk-to-pointer", test_walk_to_pointer);
    return g_test_run();
}
