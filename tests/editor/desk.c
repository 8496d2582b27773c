#include "desk.h"

#include <chamfer/tmx/file.h>

static const char cell_marks[] = ".1234#";

static void note_refusal(Desk *desk, const char *why)
{
    g_free(desk->refusal);
    desk->refusal = g_strdup(why);
}

Desk *desk_new(chf_map *map)
{
    Desk *desk = g_new0(Desk, 1);
    desk->map = map;
    desk->document = ed_document_new(map, NULL);
    desk->playtest = ed_playtest_new(desk->document);
    desk->probe = ed_probe_new(desk->playtest);
    desk->toolbox = ed_toolbox_new();
    g_signal_connect_swapped(desk->toolbox, "refused", G_CALLBACK(note_refusal), desk);
    ed_toolbox_set_document(desk->toolbox, desk->document, desk->probe);
    return desk;
}

Desk *desk_new_walls(const char *picture)
{
    g_auto(GStrv) rows = g_strsplit(picture, " ", -1);
    const chf_area area = {0, 0, (int)strlen(rows[0]), (int)g_strv_length(rows)};
    chf_grid *grid = chf_grid_new(area, DESK_CELL, DESK_CELL);
    for (int row = 0; row < area.rows; row++)
        for (int column = 0; column < area.columns; column++)
            chf_grid_set(grid, column, row,
                         (chf_cell)(strchr(cell_marks, rows[row][column]) - cell_marks));
    chf_map *map = chf_map_new_from_grid(grid, NULL);
    chf_grid_free(grid);
    return desk_new(map);
}

Desk *desk_new_blank(int columns, int rows)
{
    return desk_new(chf_map_new_level(columns, rows, DESK_CELL, DESK_CELL, NULL));
}

Desk *desk_new_tmx(const char *text)
{
    g_autoptr(GBytes) bytes = g_bytes_new(text, strlen(text));
    g_autoptr(GError) error = NULL;
    chf_map *map = chf_map_load_bytes(bytes, NULL, &error);
    g_assert_no_error(error);
    return desk_new(map);
}

void desk_free(Desk *desk)
{
    g_object_unref(desk->toolbox);
    g_object_unref(desk->probe);
    g_object_unref(desk->playtest);
    g_object_unref(desk->document);
    g_free(desk->refusal);
    g_free(desk);
}

EdPointer desk_pointer(const Desk *desk, double x, double y)
{
    return (EdPointer){x, y, 1, desk->keys, ED_BUTTON_PRIMARY, 1};
}

void desk_press(Desk *desk, double x, double y)
{
    const EdPointer pointer = desk_pointer(desk, x, y);
    ed_toolbox_press(desk->toolbox, &pointer);
}

void desk_move(Desk *desk, double x, double y)
{
    const EdPointer pointer = desk_pointer(desk, x, y);
    ed_toolbox_motion(desk->toolbox, &pointer);
}

void desk_release(Desk *desk, double x, double y)
{
    const EdPointer pointer = desk_pointer(desk, x, y);
    ed_toolbox_release(desk->toolbox, &pointer);
}

void desk_drag_px(Desk *desk, double x, double y, double to_x, double to_y)
{
    desk_press(desk, x, y);
    desk_move(desk, to_x, to_y);
    desk_release(desk, to_x, to_y);
}

static double centre_of(int cell)
{
    return (cell + 0.5) * DESK_CELL;
}

void desk_drag(Desk *desk, int column, int row, int to_column, int to_row)
{
    desk_drag_px(desk, centre_of(column), centre_of(row), centre_of(to_column), centre_of(to_row));
}

void desk_click(Desk *desk, int column, int row)
{
    desk_drag(desk, column, row, column, row);
}

void desk_capture(Desk *desk, int column, int row, int to_column, int to_row)
{
    EdPointer pointer = {centre_of(column), centre_of(row), 1, 0, ED_BUTTON_SECONDARY, 1};
    ed_toolbox_press(desk->toolbox, &pointer);
    pointer.x = centre_of(to_column);
    pointer.y = centre_of(to_row);
    ed_toolbox_release(desk->toolbox, &pointer);
}

void desk_select(Desk *desk, chf_area area)
{
    g_autoptr(EdMask) cells = ed_mask_new_area(area);
    ed_document_set_selection(desk->document, cells);
}

const chf_tileset *desk_add_tiles(Desk *desk, const char *name)
{
    g_autofree char *picture = g_strdup_printf("/pictures/%s.png", name);
    const chf_sheet sheet = {name,          picture,   4 * DESK_CELL,
                             4 * DESK_CELL, DESK_CELL, .tile_height = DESK_CELL};
    ed_document_begin(desk->document, "Add Tileset");
    const chf_tileset *tileset = chf_map_add_sheet(desk->map, &sheet, NULL);
    ed_document_commit(desk->document);
    return tileset;
}

const chf_layer *desk_add_art(Desk *desk)
{
    ed_document_begin(desk->document, "Add Layer");
    const chf_layer *layer = chf_map_add_layer(desk->map, CHF_LAYER_TILES, "Props", NULL, SIZE_MAX);
    ed_document_commit(desk->document);
    ed_document_set_current_layer(desk->document, layer);
    return layer;
}

void desk_pick(Desk *desk, const chf_tileset *tileset, const char *picture)
{
    const int columns = (int)strcspn(picture, " ");
    uint32_t ids[64];
    int count = 0;
    for (const char *mark = picture; *mark; mark++)
        if (*mark != ' ')
            ids[count++] = *mark == '.' ? ED_NO_TILE : (uint32_t)(*mark - 'a');
    g_autoptr(EdStamp) stamp =
        ed_stamp_new_tiles(desk->map, tileset, ids, columns, count / MAX(columns, 1));
    ed_toolbox_pick_stamp(desk->toolbox, stamp);
}

void desk_set_attribute(Desk *desk, const chf_node *node, const char *name, const char *value)
{
    ed_document_begin(desk->document, "Set");
    chf_map_set_attribute(desk->map, node, name, value);
    ed_document_commit(desk->document);
}

static char *picture_of(Desk *desk, char (*mark_at)(Desk *desk, int column, int row))
{
    const chf_area area = desk->map->bounds;
    GString *picture = g_string_new("");
    for (int row = area.row; row < area.row + area.rows; row++) {
        if (row > area.row)
            g_string_append_c(picture, ' ');
        for (int column = area.column; column < area.column + area.columns; column++)
            g_string_append_c(picture, mark_at(desk, column, row));
    }
    return g_string_free(picture, FALSE);
}

static char wall_mark(Desk *desk, int column, int row)
{
    return cell_marks[chf_grid_get(ed_document_get_grid(desk->document), column, row)];
}

static char tile_mark(Desk *desk, int column, int row)
{
    const chf_layer *layer = ed_document_get_current_layer(desk->document);
    const chf_tile_ref tile = chf_map_tile(desk->map, chf_cells_get(layer->cells, column, row));
    return (char)(!tile.tileset ? '.' : (tile.flags ? 'A' : 'a') + tile.id);
}

static char selection_mark(Desk *desk, int column, int row)
{
    const EdMask *selection = ed_document_get_selection(desk->document);
    return selection && ed_mask_contains(selection, column, row) ? '#' : '.';
}

char *desk_walls(Desk *desk)
{
    return picture_of(desk, wall_mark);
}

char *desk_tiles(Desk *desk)
{
    return picture_of(desk, tile_mark);
}

char *desk_selection(Desk *desk)
{
    return picture_of(desk, selection_mark);
}

char *desk_file(Desk *desk)
{
    return text_of(desk->document);
}

void assert_refused(Desk *desk, const char *words)
{
    g_autofree char *refusal = g_steal_pointer(&desk->refusal);
    if (!refusal || !strstr(refusal, words))
        g_error("expected a refusal with \"%s\", but got \"%s\"", words, refusal ? refusal : "");
}
