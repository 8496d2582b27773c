/* An empty room, open in the editor at 100%, for tests that work on its cells. */
#pragma once

#include "driver.h"

#define ROOM_COLUMNS 20
#define ROOM_ROWS 14
#define ROOM_CELL 32

typedef struct {
    Driver *driver;
    char *path;
    char *first_text; /* the file before the editor had it */
} Room;

/* The character's hitbox starts in the middle of cell 2, 2. NULL if the test must be skipped. */
Room *room_new(void);
void room_free(Room *room);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Room, room_free)

/* Places are in cells, and may be fractional: 2.5 is the middle of the third. */
void room_point(const Room *room, double column, double row);
void room_click(const Room *room, double column, double row);
void room_drag(const Room *room, int button, double column, double row, double to_column,
               double to_row);

/* The colour of the canvas there, now. */
guint32 room_colour(const Room *room, double column, double row);

/* Waits until the title shows that the map is modified, or is not. */
void room_wait_modified(gboolean modified);

/* Saves a modified map with Ctrl+S. */
void room_save(void);

/* Asserts what the saved map has from a cell rightwards, as a digit for each cell type. */
void room_assert_cells(const Room *room, int column, int row, const char *types);
