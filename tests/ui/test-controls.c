/* Builds the window and its dialogs in this process, and inspects their controls. */
#include "driver.h"
#include "own-window.h"

#include "app/commands.h"
#include "dialogs/controls.h"
#include "dialogs/export-dialog.h"
#include "dialogs/new-map-dialog.h"
#include "dialogs/resize-dialog.h"
#include "dialogs/sheet-dialog.h"
#include "document/levels.h"
#include "panels/layer-row.h"
#include "support/saving.h"
#include "window/command-search.h"

static UiWindow *window;

static gboolean has_window(void)
{
    if (window == NULL)
        g_test_skip("There is no X server");
    return window != NULL;
}

static void test_commands_exist(void)
{
    if (!has_window())
        return;
    for (const UiCommandGroup *group = ui_command_groups; group->title != NULL; group++) {
        for (const UiCommand *command = group->commands; command->label != NULL; command++) {
            g_autofree char *name = NULL;
            g_autoptr(GVariant) target = NULL;

            if (command->action == NULL || !g_str_has_prefix(command->action, "win."))
                continue;
            g_test_message("%s", command->action);
            g_assert_true(g_action_parse_detailed_name(command->action, &name, &target, NULL));

            GAction *action =
                g_action_map_lookup_action(G_ACTION_MAP(window), name + strlen("win."));
            g_assert_nonnull(action);

            const GVariantType *type = g_action_get_parameter_type(action);
            g_assert_true(type == NULL ? target == NULL : g_variant_is_of_type(target, type));
        }
    }
}

static void test_keys_differ(void)
{
    g_autoptr(GHashTable) used = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    for (const UiCommandGroup *group = ui_command_groups; group->title != NULL; group++) {
        for (const UiCommand *command = group->commands; command->label != NULL; command++) {
            if (command->action == NULL || command->keys == NULL)
                continue;

            g_auto(GStrv) keys = g_strsplit(command->keys, " ", -1);
            for (char **key = keys; *key != NULL; key++) {
                g_assert_cmpstr(g_hash_table_lookup(used, *key), ==, NULL);
                g_hash_table_insert(used, g_strdup(*key), (char *)command->action);
            }
        }
    }
}

static gboolean shows_text(GtkWidget *widget)
{
    if (GTK_IS_LABEL(widget))
        return *gtk_label_get_text(GTK_LABEL(widget)) != '\0';
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child != NULL;
         child = gtk_widget_get_next_sibling(child)) {
        if (shows_text(child))
            return TRUE;
    }
    return FALSE;
}

static gboolean has_own_name(GtkWidget *widget)
{
    GtkAccessible *accessible = GTK_ACCESSIBLE(widget);

    return gtk_test_accessible_has_property(accessible, GTK_ACCESSIBLE_PROPERTY_LABEL) ||
           gtk_test_accessible_has_relation(accessible, GTK_ACCESSIBLE_RELATION_LABELLED_BY);
}

/* Only a plain button is named by the text that it shows. */
static gboolean is_named(GtkWidget *control)
{
    if (GTK_IS_DROP_DOWN(control) || GTK_IS_COLOR_BUTTON(control))
        return has_own_name(control) && has_own_name(gtk_widget_get_first_child(control));
    if (UI_IS_LAYER_ROW(control))
        return has_own_name(gtk_widget_get_parent(control));
    return has_own_name(control) || (GTK_IS_BUTTON(control) && shows_text(control));
}

/* Returns how many controls there are, and adds those with no name to `nameless`. */
static int inspect(GtkWidget *widget, GString *nameless)
{
    int count = 0;

    /* The toolkit's own compound widgets are its own to name. */
    if (GTK_IS_WINDOW_CONTROLS(widget) || ADW_IS_TAB_BAR(widget) || ADW_IS_ENTRY_ROW(widget))
        return 0;
    /* From libadwaita 1.4 on, a combo row holds a search field, which ours never show. */
    if (GTK_IS_SEARCH_ENTRY(widget) && !gtk_widget_get_visible(widget) &&
        gtk_widget_get_ancestor(widget, ADW_TYPE_COMBO_ROW) != NULL)
        return 0;
    if ((UI_IS_LAYER_ROW(widget) || GTK_IS_LIST_BOX_ROW(widget)) && !is_named(widget))
        g_string_append_printf(nameless, "%s; ", G_OBJECT_TYPE_NAME(widget));
    if (GTK_IS_BUTTON(widget) || GTK_IS_CHECK_BUTTON(widget) || GTK_IS_MENU_BUTTON(widget) ||
        GTK_IS_EDITABLE(widget) || GTK_IS_SCALE(widget) || GTK_IS_SWITCH(widget) ||
        GTK_IS_DROP_DOWN(widget) || GTK_IS_COLOR_BUTTON(widget)) {
        const char *tooltip = gtk_widget_get_tooltip_text(widget);
        GtkPopover *popover = GTK_IS_MENU_BUTTON(widget)
                                  ? gtk_menu_button_get_popover(GTK_MENU_BUTTON(widget))
                                  : NULL;

        if (!is_named(widget))
            g_string_append_printf(nameless, "%s (%s) in %s; ", G_OBJECT_TYPE_NAME(widget), tooltip,
                                   G_OBJECT_TYPE_NAME(gtk_widget_get_root(widget)));
        return 1 + (popover != NULL ? inspect(GTK_WIDGET(popover), nameless) : 0);
    }
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child != NULL;
         child = gtk_widget_get_next_sibling(child))
        count += inspect(child, nameless);
    return count;
}

static void *find_widget(GtkWidget *widget, GType type)
{
    void *found = G_TYPE_CHECK_INSTANCE_TYPE(widget, type) ? widget : NULL;

    for (GtkWidget *child = gtk_widget_get_first_child(widget); child != NULL && found == NULL;
         child = gtk_widget_get_next_sibling(child))
        found = find_widget(child, type);
    return found;
}

/* Returns the name of the command that Enter would run, or NULL. */
static const char *search_commands(const char *text)
{
    GtkWidget *search = find_widget(GTK_WIDGET(window), UI_TYPE_COMMAND_SEARCH);

    gtk_popover_popup(GTK_POPOVER(search));
    gtk_editable_set_text(find_widget(search, GTK_TYPE_SEARCH_ENTRY), text);
    gtk_popover_popdown(GTK_POPOVER(search));

    GtkListBoxRow *row = gtk_list_box_get_selected_row(find_widget(search, GTK_TYPE_LIST_BOX));
    return row != NULL ? gtk_label_get_text(find_widget(GTK_WIDGET(row), GTK_TYPE_LABEL)) : NULL;
}

static void test_search_picks_the_command_meant(void)
{
    if (!has_window())
        return;
    g_assert_cmpstr(search_commands("redo"), ==, NULL);
    g_assert_cmpstr(search_commands("zoom in"), ==, "Zoom In");
    g_assert_cmpstr(search_commands("about"), ==, "About Chamfer");
}

static gboolean cells_rest(GtkWidget *widget)
{
    gboolean rest =
        gtk_widget_has_css_class(widget, "cells") && gtk_widget_has_css_class(widget, "resting");

    for (GtkWidget *child = gtk_widget_get_first_child(widget); child != NULL && !rest;
         child = gtk_widget_get_next_sibling(child))
        rest = cells_rest(child);
    return rest;
}

static void test_cells_rest_on_an_art_layer(void)
{
    if (!has_window())
        return;
    g_assert_false(cells_rest(GTK_WIDGET(window->palette)));
    gtk_widget_activate_action(GTK_WIDGET(window), "win.layer-add", "s", "tiles");
    g_assert_true(cells_rest(GTK_WIDGET(window->palette)));
    gtk_widget_activate_action(GTK_WIDGET(window), "win.cell", "s", "auto");
    g_assert_false(cells_rest(GTK_WIDGET(window->palette)));
}

static void test_controls_are_named(void)
{
    if (!has_window())
        return;

    EdDocument *document = ui_tab_level(window->tab)->document;
    g_autoptr(GString) nameless = g_string_new(NULL);
    int count = 0;

    ui_new_map_dialog_present(GTK_WIDGET(window), NULL, NULL);
    ui_resize_dialog_present(GTK_WIDGET(window), document);
    ui_export_dialog_present(GTK_WIDGET(window), document);

    g_autofree char *sheet = source_path("data/samples/cells-32x32.png");
    ui_add_tileset(GTK_WIDGET(window), document, sheet);
    gtk_widget_activate_action(GTK_WIDGET(window), "win.layer-rename", NULL);
    gtk_widget_activate_action(window->properties, "properties.add", NULL);
    search_commands("");

    g_autoptr(GList) windows = gtk_window_list_toplevels();
    for (const GList *item = windows; item != NULL; item = item->next)
        count += inspect(item->data, nameless);
    g_assert_cmpint(count, >, 80);
    g_assert_cmpstr(nameless->str, ==, "");
}

static void test_header_shortens_the_home_folder(void)
{
    if (!has_window())
        return;

    g_autofree char *path = g_build_filename(g_get_home_dir(), "yard.tmx", NULL);
    g_assert_true(
        save_and_wait(ui_tab_level(window->tab)->document, path, ED_SAVE_CAREFULLY, NULL));
    g_assert_cmpstr(adw_window_title_get_subtitle(window->title), ==, "~");
}

static gboolean has_label(GtkWidget *widget, const char *start)
{
    gboolean found =
        GTK_IS_LABEL(widget) && g_str_has_prefix(gtk_label_get_text(GTK_LABEL(widget)), start);

    for (GtkWidget *child = gtk_widget_get_first_child(widget); child != NULL && !found;
         child = gtk_widget_get_next_sibling(child))
        found = has_label(child, start);
    return found;
}

static void test_preview_explains_an_empty_infinite_map(void)
{
    if (!has_window())
        return;

    const EdLevelPlan plan = {8, 8, 32, 32, .infinite = TRUE};
    g_autoptr(EdDocument) document = ed_document_new_level(&plan, NULL);
    const EdPointer pointer = {.x = 80, .y = 80, .zoom = 1, .clicks = 1};

    ui_window_add(window, document);
    g_assert_true(has_label(GTK_WIDGET(window->preview), "No floor"));
    ed_toolbox_press(window->toolbox, &pointer);
    ed_toolbox_release(window->toolbox, &pointer);
    g_assert_false(has_label(GTK_WIDGET(window->preview), "No floor"));
}

static void test_disabled_field_loses_focus(void)
{
    if (!has_window())
        return;

    GtkWidget *field = gtk_entry_new();
    GtkWindow *holder = g_object_new(GTK_TYPE_WINDOW, "child", field, NULL);

    gtk_widget_grab_focus(field);
    ui_set_sensitive(field, TRUE);
    g_assert_nonnull(gtk_window_get_focus(holder));
    ui_set_sensitive(field, FALSE);
    g_assert_null(gtk_window_get_focus(holder));
    gtk_window_destroy(holder);
}

int main(int argc, char **argv)
{
    driver_init();
    g_setenv("GTK_A11Y", "test", TRUE);
    g_test_init(&argc, &argv, NULL);

    g_autoptr(Scratch) home = scratch_new();
    window = own_window_new(home);
    if (window != NULL) {
        gtk_widget_activate_action(GTK_WIDGET(window), "win.panel", "s", "properties");
        gtk_test_widget_wait_for_draw(GTK_WIDGET(window));
    }
    g_test_add_func("/controls/commands-exist", test_commands_exist);
    g_test_add_func("/controls/keys-differ", test_keys_differ);
    g_test_add_func("/controls/search", test_search_picks_the_command_meant);
    g_test_add_func("/controls/cells-rest", test_cells_rest_on_an_art_layer);
    g_test_add_func("/controls/are-named", test_controls_are_named);
    g_test_add_func("/controls/home-folder", test_header_shortens_the_home_folder);
    g_test_add_func("/controls/empty-infinite-map", test_preview_explains_an_empty_infinite_map);
    g_test_add_func("/controls/disabled-field-loses-focus", test_disabled_field_loses_focus);
    return g_test_run();
}
