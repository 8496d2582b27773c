/* A document with a toolbox pointed at it, and a hand to work the pointer. */
#pragma once

#include "documents.h"
#include "tools/commands.h"

#include <chamfer/tmx/edit.h>

#define DESK_CELL 32

typedef struct {
    EdDocument *document;
    EdToolbox *toolbox;
    EdPlaytest *playtest;
    EdProbe *probe;
    chf_map *map;
    EdModifiers keys; /* held down during all that follows */
    char *refusal;    /* the last one, or NULL */
} Desk;

/* Takes `map`. */
Desk *desk_new(chf_map *map);

/* A picture is rows of cell types, with a space after each but the last; '.' is 0 and '#' is 5. */
Desk *desk_new_walls(const char *picture);
Desk *desk_new_blank(int columns, int rows);
Desk *desk_new_tmx(const char *text);
void desk_free(Desk *desk);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Desk, desk_free)

#define desk_set(desk, ...) g_object_set((desk)->toolbox, __VA_ARGS__, NULL)

/* In map px. */
EdPointer desk_pointer(const Desk *desk, double x, double y);
void desk_press(Desk *desk, double x, double y);
void desk_move(Desk *desk, double x, double y);
void desk_release(Desk *desk, double x, double y);
void desk_drag_px(Desk *desk, double x, double y, double to_x, double to_y);

/* In cells, from centre to centre. */
void desk_drag(Desk *desk, int column, int row, int to_column, int to_row);
void desk_click(Desk *desk, int column, int row);
void desk_capture(Desk *desk, int column, int row, int to_column, int to_row);
void desk_select(Desk *desk, chf_area area);

/* Adds a tileset of 16 tiles named `name`, and a tile layer, which becomes current. */
const chf_tileset *desk_add_tiles(Desk *desk, const char *name);
const chf_layer *desk_add_art(Desk *desk);

/* Takes tiles into hand: a letter each from 'a' on, in rows as in a picture, or '.' for a gap. */
void desk_pick(Desk *desk, const chf_tileset *tileset, const char *picture);

void desk_set_attribute(Desk *desk, const chf_node *node, const char *name, const char *value);

/* Pictures of the whole map. Tiles are letters, and capitals if flipped; selected cells are '#'. */
char *desk_walls(Desk *desk);
char *desk_tiles(Desk *desk);
char *desk_selection(Desk *desk);

/* The file that a save would write. */
char *desk_file(Desk *desk);

#define assert_shows(function, desk, expected)                                                     \
    G_STMT_START                                                                                   \
    {                                                                                              \
        g_autofree char *shown_ = function(desk);                                                  \
        g_assert_cmpstr(shown_, ==, expected);                                                     \
    }                                                                                              \
    G_STMT_END

#define assert_walls(desk, picture) assert_shows(desk_walls, desk, picture)
#define assert_tiles(desk, picture) assert_shows(desk_tiles, desk, picture)
#define assert_selection(desk, picture) assert_shows(desk_selection, desk, picture)

/* Asserts that the toolbox has refused with a message that holds `words`, and forgets it. */
void assert_refused(Desk *desk, const char *words);
