#include "room.h"

#include <chamfer/tmx/collision.h>
#include <chamfer/tmx/edit.h>
#include <chamfer/tmx/file.h>

static void write_room(const char *path)
{
    g_autoptr(chf_map) map = chf_map_new_level(ROOM_COLUMNS, ROOM_ROWS, ROOM_CELL, ROOM_CELL, NULL);
    const chf_object *player =
        chf_map_add_object(map, chf_map_find_layer(map, "Objects"), CHF_OBJECT_RECTANGLE,
                           (chf_extent){68, 68, 24, 24});

    chf_map_set_class(map, player->node, "player");
    g_assert_true(chf_map_save(map, path, NULL));
}

Room *room_new(void)
{
    if (!driver_is_available())
        return NULL;

    Room *room = g_new(Room, 1);
    room->driver = driver_new();
    room->path = scratch_path(room->driver->scratch, "room.tmx");
    write_room(room->path);
    room->first_text = read_text(room->path);
    driver_start(room->driver, "room.tmx");
    driver_find_canvas(room->driver);
    return room;
}

void room_free(Room *room)
{
    driver_free(room->driver);
    g_free(room->path);
    g_free(room->first_text);
    g_free(room);
}

/* The map lies in the middle of the canvas. */
static chf_pixel on_screen(const Room *room, double column, double row)
{
    const Region canvas = room->driver->canvas;

    return (chf_pixel){canvas.x + canvas.width / 2 +
                           (int)((column - ROOM_COLUMNS / 2.0) * ROOM_CELL),
                       canvas.y + canvas.height / 2 + (int)((row - ROOM_ROWS / 2.0) * ROOM_CELL)};
}

void room_point(const Room *room, double column, double row)
{
    const chf_pixel at = on_screen(room, column, row);

    driver_do("mousemove %d %d", at.x, at.y);
}

void room_click(const Room *room, double column, double row)
{
    room_point(room, column, row);
    driver_do("click 1");
}

void room_drag(const Room *room, int button, double column, double row, double to_column,
               double to_row)
{
    room_point(room, column, row);
    driver_do("mousedown %d", button);
    room_point(room, to_column, to_row);
    driver_do("mouseup %d", button);
}

guint32 room_colour(const Room *room, double column, double row)
{
    g_autoptr(cairo_surface_t) screen = driver_screenshot();
    const chf_pixel at = on_screen(room, column, row);

    return driver_pixel(screen, at.x, at.y);
}

void room_wait_modified(gboolean modified)
{
    g_autofree char *window = NULL;

    /* The title is "room.tmx • – Chamfer" or "room.tmx – Chamfer". */
    WAIT_UNTIL((window = driver_find_window(modified ? "^room.tmx [^ ]+ [^ ]+ Chamfer$"
                                                     : "^room.tmx [^ ]+ Chamfer$")) != NULL);
}

void room_save(void)
{
    room_wait_modified(TRUE);
    driver_do("key ctrl+s");
    room_wait_modified(FALSE);
}

void room_assert_cells(const Room *room, int column, int row, const char *types)
{
    g_autoptr(chf_map) map = chf_map_load(room->path, NULL);
    g_autoptr(chf_collision) walls = chf_collision_new(map, NULL, NULL);
    g_autofree char *found = g_strdup(types);

    for (int i = 0; found[i] != '\0'; i++)
        found[i] = (char)('0' + chf_grid_get(chf_collision_grid(walls), column + i, row));
    g_assert_cmpstr(found, ==, types);
}
