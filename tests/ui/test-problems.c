/* The shade of reach and the walk to the pointer in the real window, and the Problems panel. */
#include "room.h"

#include "panels/problems-panel.h"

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
    WAIT_UNTIL(room_colour(room, 5.5, 12.5) != open); /* the brush's ghost has left the goal */
    WAIT_UNTIL(room_colour(room, 15.5, 7.5) != open);
}

static GtkWidget *find_widget(GtkWidget *widget, GType type)
{
    GtkWidget *found = G_TYPE_CHECK_INSTANCE_TYPE(widget, type) ? widget : NULL;
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child && !found;
         child = gtk_widget_get_next_sibling(child))
        found = find_widget(child, type);
    return found;
}

static guint settled_count(GtkWidget *panel, EdMonitor *monitor)
{
    while (ed_monitor_is_busy(monitor))
        g_main_context_iteration(NULL, TRUE);
    guint count;
    g_object_get(panel, "count", &count, NULL);
    return count;
}

static void note_place(EdPoint *place, double x, double y)
{
    *place = (EdPoint){x, y};
}

static void test_panel_goes_and_fixes(void)
{
    if (!driver_is_available())
        return;
    adw_init();
    chf_map *map = chf_map_new_level(8, 8, 32, 32, NULL);
    const chf_object *player =
        chf_map_add_preset(map, chf_map_find_layer(map, "Objects"), chf_preset_find("player"),
                           (chf_extent){-10, 40, 24, 24});
    g_autoptr(EdDocument) document = ed_document_new(map, NULL);
    g_autoptr(EdPlaytest) playtest = ed_playtest_new(document);
    g_autoptr(EdMonitor) monitor = ed_monitor_new(document, playtest);
    g_autoptr(GtkWidget) panel = g_object_ref_sink(ui_problems_panel_new());
    EdPoint place = {0, 0};
    g_signal_connect_swapped(panel, "go-to", G_CALLBACK(note_place), &place);
    ui_problems_panel_set_monitor(UI_PROBLEMS_PANEL(panel), monitor);
    g_assert_cmpuint(settled_count(panel, monitor), ==, 1);

    GtkWidget *row = find_widget(panel, GTK_TYPE_LIST_BOX_ROW);
    g_signal_emit_by_name(gtk_widget_get_parent(row), "row-activated", row);
    g_assert_true(place.x == 2 && place.y == 52 &&
                  ed_document_is_object_selected(document, player));

    g_signal_emit_by_name(find_widget(row, GTK_TYPE_BUTTON), "clicked");
    g_assert_cmpfloat(player->x, ==, 0);
    g_assert_cmpuint(settled_count(panel, monitor), ==, 0);
    g_assert_null(find_widget(panel, GTK_TYPE_LIST_BOX_ROW));
    ed_document_undo(document);
    g_assert_cmpuint(settled_count(panel, monitor), ==, 1);
}

int main(int argc, char **argv)
{
    driver_init();
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/problems/shade-follows-painting", test_shade_follows_painting);
    g_test_add_func("/problems/walk-to-pointer", test_walk_to_pointer);
    g_test_add_func("/problems/panel-goes-and-fixes", test_panel_goes_and_fixes);
    return g_test_run();
}
