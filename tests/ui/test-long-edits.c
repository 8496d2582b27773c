/* The window in this process, with real input, during an edit that lasts until it is told to end.
 */
#include "driver.h"
#include "own-window.h"

#include "dialogs/resize-dialog.h"
#include "dialogs/work-row.h"

#include <chamfer/tmx/edit.h>
#include <chamfer/tmx/progress.h>

static UiWindow *window;

static void turn_loop(void)
{
    while (g_main_context_iteration(NULL, FALSE))
        continue;
}

#define RUN_UNTIL(condition) WAIT_UNTIL((turn_loop(), (condition)))

/* Only the edit's own reports turn the main loop here. */
#define WORK_UNTIL(condition) WAIT_UNTIL((chf_progress_report("Testing", 1, 2, NULL), (condition)))

static EdDocument *document(void)
{
    return ui_tab_level(window->tab)->document;
}

static GtkWidget *work_row(void)
{
    GtkWidget *last = gtk_widget_get_last_child(GTK_WIDGET(window->overlay));

    return UI_IS_WORK_ROW(last) && gtk_widget_get_width(last) > 0 ? last : NULL;
}

static void click(GtkWidget *widget)
{
    g_autofree char *id = driver_find_window("Chamfer$");
    double x, y, left, top;

    gtk_native_get_surface_transform(GTK_NATIVE(window), &left, &top);
    gtk_widget_translate_coordinates(widget, GTK_WIDGET(window), gtk_widget_get_width(widget) / 2.0,
                                     gtk_widget_get_height(widget) / 2.0, &x, &y);
    driver_do("mousemove --window %s %d %d click 1", id, (int)(x + left), (int)(y + top));
}

static const char *layer_name(void)
{
    return ed_document_get_map(document())->layers[0]->name;
}

static gboolean begin_long_edit(void)
{
    if (window == NULL) {
        g_test_skip("There is no X server");
        return FALSE;
    }

    chf_map *map = ed_document_get_map(document());
    ed_document_begin(document(), "Long");
    chf_map_set_attribute(map, map->layers[0]->node, "name", "Collision, half done");
    WORK_UNTIL(work_row() != NULL);
    driver_focus("Chamfer$");
    return TRUE;
}

static void assert_cancelled(void)
{
    WORK_UNTIL(chf_progress_is_stopped());
    g_assert_false(ed_document_commit(document()));
    RUN_UNTIL(work_row() == NULL);
    g_assert_cmpstr(layer_name(), ==, "Collision");
    g_assert_false(ed_document_is_modified(document()));
    g_assert_true(gtk_widget_get_mapped(GTK_WIDGET(ui_tab_canvas(window->tab))));
}

static void test_escape_cancels_and_other_input_is_ignored(void)
{
    if (!begin_long_edit())
        return;
    click(GTK_WIDGET(window->main_menu));
    driver_do("mousemove 300 200 click 1 key e ctrl+w Escape");
    assert_cancelled();
    g_assert_cmpint(ed_toolbox_get_tool(window->toolbox), ==, ED_TOOL_BRUSH);
    g_assert_false(
        gtk_widget_get_visible(GTK_WIDGET(gtk_menu_button_get_popover(window->main_menu))));

    g_assert_true(gtk_widget_is_focus(GTK_WIDGET(ui_tab_canvas(window->tab))));
    driver_do("key e");
    RUN_UNTIL(ed_toolbox_get_tool(window->toolbox) == ED_TOOL_ERASER);
}

static void test_cancel_is_in_reach_under_a_dialog(void)
{
    if (window != NULL)
        ui_resize_dialog_present(GTK_WIDGET(window), document());
    if (!begin_long_edit())
        return;
    click(gtk_widget_get_last_child(work_row()));
    assert_cancelled();

    g_autofree char *dialog = NULL;
    RUN_UNTIL((dialog = driver_find_window("^Resize")) != NULL);
    driver_do("windowfocus --sync %s key Escape", dialog);
    RUN_UNTIL(g_list_model_get_n_items(gtk_window_get_toplevels()) == 1);
}

static void test_closing_waits_for_the_edit(void)
{
    if (!begin_long_edit())
        return;
    gtk_window_close(GTK_WINDOW(window));
    g_assert_false(window->quitting);
    g_assert_true(ed_document_commit(document()));
    RUN_UNTIL(window->quitting);
    g_assert_cmpstr(layer_name(), ==, "Collision, half done");
}

int main(int argc, char **argv)
{
    driver_init();
    g_test_init(&argc, &argv, NULL);

    g_autoptr(Scratch) home = scratch_new();
    window = own_window_new(home);
    if (window != NULL)
        RUN_UNTIL(gtk_widget_get_width(GTK_WIDGET(ui_tab_canvas(window->tab))) > 0);
    g_test_add_func("/long-edits/escape", test_escape_cancels_and_other_input_is_ignored);
    g_test_add_func("/long-edits/under-a-dialog", test_cancel_is_in_reach_under_a_dialog);
    g_test_add_func("/long-edits/closing", test_closing_waits_for_the_edit);
    return g_test_run();
}
