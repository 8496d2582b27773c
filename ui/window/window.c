/* The window's layout, and how its parts follow the current tab. */
#include "app/commands.h"
#include "app/menus.h"
#include "app/recent.h"
#include "dialogs/notice.h"
#include "dialogs/work-row.h"
#include "panels/layers-panel.h"
#include "panels/problems-panel.h"
#include "panels/properties-panel.h"
#include "panels/tiles-panel.h"
#include "window/command-search.h"
#include "window/palette.h"
#include "window/tab-drag.h"
#include "window/window-private.h"
#include "work/loop.h"

#include <glib/gi18n-lib.h>

G_DEFINE_FINAL_TYPE(UiWindow, ui_window, ADW_TYPE_APPLICATION_WINDOW)

void ui_window_finish_edits(UiWindow *self)
{
    if (self->tab == NULL)
        return;
    ui_canvas_end_drag(ui_tab_canvas(self->tab));
    ui_properties_panel_apply(UI_PROPERTIES_PANEL(self->properties));
}

UiTab *ui_window_tab_at(UiWindow *self, int index)
{
    return UI_TAB(adw_tab_page_get_child(adw_tab_view_get_nth_page(self->tabs, index)));
}

static EdDocument *current_document(const UiWindow *self)
{
    return self->tab != NULL ? ui_tab_level(self->tab)->document : NULL;
}

static char *title_of(EdDocument *document)
{
    return g_strconcat(ed_document_get_title(document),
                       ed_document_is_modified(document) ? " •" : "", NULL);
}

static void describe_step(GtkWidget *button, const char *action, const char *step)
{
    const UiCommand *command = ui_command_find(action);
    g_autofree char *key = ui_command_dup_key(command);
    g_autofree char *tooltip =
        g_strdup_printf("%s%s%s (%s)", _(command->label), step ? ": " : "", step ? step : "", key);

    gtk_widget_set_tooltip_text(button, tooltip);
}

/* The folder that holds `path`, with ~ for the home folder. */
static char *folder_name(const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_autoptr(GFile) file = g_file_new_for_path(folder);
    g_autoptr(GFile) home = g_file_new_for_path(g_get_home_dir());
    g_autofree char *below = g_file_get_relative_path(home, file);
    g_autofree char *shortened = g_build_filename("~", below, NULL);

    return g_filename_display_name(below != NULL || g_file_equal(home, file) ? shortened : folder);
}

static void update_header(UiWindow *self)
{
    EdDocument *document = current_document(self);
    const char *source = document != NULL ? ed_document_get_source(document) : NULL;
    g_autofree char *subtitle = source != NULL ? folder_name(source) : g_strdup("");
    g_autofree char *title = document != NULL ? title_of(document) : g_strdup("Chamfer");
    g_autofree char *full = g_strconcat(title, document != NULL ? " – Chamfer" : "", NULL);

    adw_window_title_set_title(self->title, title);
    adw_window_title_set_subtitle(self->title, subtitle);
    gtk_window_set_title(GTK_WINDOW(self), full);
    describe_step(self->undo, "win.undo", document ? ed_document_get_undo_label(document) : NULL);
    describe_step(self->redo, "win.redo", document ? ed_document_get_redo_label(document) : NULL);
    ui_window_enable_actions(self);
}

static void update_status(UiWindow *self)
{
    if (self->tab == NULL)
        return;

    UiCanvas *canvas = ui_tab_canvas(self->tab);
    ui_status_bar_show_place(self->status, current_document(self), ui_canvas_pointer(canvas));
    ui_status_bar_show_probe(self->status, ed_probe_get_status(ui_tab_level(self->tab)->probe));
    ui_status_bar_show_hint(self->status, ed_toolbox_get_hint(self->toolbox));
    ui_status_bar_show_zoom(self->status, ui_canvas_view(canvas)->zoom);
}

/* The canvas's view also changes during layout, when no label may change its size. */
static gboolean update_status_now(void *window)
{
    UI_WINDOW(window)->status_update = 0;
    update_status(window);
    return G_SOURCE_REMOVE;
}

static void queue_status_update(UiWindow *self)
{
    if (self->status_update == 0 && self->toolbox != NULL)
        self->status_update = ed_later(G_PRIORITY_HIGH_IDLE, 0, update_status_now, self);
}

static void show_tab(UiWindow *self, UiTab *tab)
{
    UiLevel *level = tab != NULL ? ui_tab_level(tab) : NULL;
    EdDocument *document = level != NULL ? level->document : NULL;

    ui_window_finish_edits(self);
    ui_window_release_keys(self);
    g_set_object(&self->tab, tab);
    ed_toolbox_set_document(self->toolbox, document, level != NULL ? level->probe : NULL);
    ui_preview_set_level(self->preview, level);
    ui_layers_panel_set_document(UI_LAYERS_PANEL(self->layers), document);
    ui_tiles_panel_set_document(UI_TILES_PANEL(self->tiles), document);
    ui_properties_panel_set_document(UI_PROPERTIES_PANEL(self->properties), document);
    ui_problems_panel_set_monitor(UI_PROBLEMS_PANEL(self->problems), level ? level->monitor : NULL);
    ui_window_retarget_actions(self);
}

void ui_window_update_content(UiWindow *self)
{
    const char *without_map = self->opening > 0 ? "opening" : "empty";

    gtk_stack_set_visible_child_name(self->content, self->tab != NULL ? "maps" : without_map);
}

static void follow_selected_page(UiWindow *self)
{
    AdwTabPage *page = adw_tab_view_get_selected_page(self->tabs);

    show_tab(self, page != NULL ? UI_TAB(adw_tab_page_get_child(page)) : NULL);
    ui_window_update_content(self);
    ui_status_bar_clear(self->status);
    update_header(self);
    update_status(self);
    ui_window_wake_clock(self);
    if (self->tab != NULL)
        gtk_widget_grab_focus(GTK_WIDGET(ui_tab_canvas(self->tab)));
}

static void name_page(EdDocument *document, GParamSpec *spec G_GNUC_UNUSED, AdwTabPage *page)
{
    g_autofree char *title = title_of(document);

    adw_tab_page_set_title(page, title);
}

static void ask_about_conflict(UiWindow *self, EdDocument *document)
{
    ui_window_finish_edits(self);
    ui_window_ask_reload(self, document, _("The File Has Changed on Disk"));
}

static void show_reloading(UiWindow *self, EdProgress *progress)
{
    ui_work_show(GTK_WINDOW(self), _("Reloading"), progress);
}

static void report_no_way(UiWindow *self)
{
    ui_notice_show(GTK_WINDOW(self), _("The character has no way there"));
}

/* A placed or picked object's properties are what the user wants next. */
static void show_selected_objects(UiWindow *self, EdDocument *document)
{
    if (ed_document_get_selected_objects(document)->len > 0 &&
        gtk_stack_get_visible_child(self->panels) == self->layers)
        gtk_stack_set_visible_child(self->panels, self->properties);
}

/* Calls `handler` with the window first, until it is disposed. */
#define FOLLOW(source, signal, handler)                                                            \
    g_signal_connect_object(source, signal, G_CALLBACK(handler), self, G_CONNECT_SWAPPED)

UiTab *ui_window_add(UiWindow *self, EdDocument *document)
{
    UiTab *tab = ui_tab_new(document, self->toolbox, self->settings);
    UiLevel *level = ui_tab_level(tab);
    AdwTabPage *page = adw_tab_view_append(self->tabs, GTK_WIDGET(tab));

    g_signal_connect_object(document, "notify", G_CALLBACK(name_page), page, 0);
    name_page(document, NULL, page);
    FOLLOW(document, "notify", update_header);
    FOLLOW(document, "changed", queue_status_update);
    FOLLOW(document, "notify::current-layer", queue_status_update);
    FOLLOW(document, "notice", ui_notice_show);
    FOLLOW(document, "reloading", show_reloading);
    FOLLOW(document, "disk-conflict", ask_about_conflict);
    FOLLOW(document, "objects-selected", show_selected_objects);
    FOLLOW(level->probe, "notify::status", queue_status_update);
    FOLLOW(level->probe, "notify::placed", ui_window_enable_actions);
    FOLLOW(level->playtest, "notify::has-recording", ui_window_enable_actions);
    FOLLOW(level->playtest, "notify::awake", ui_window_wake_clock);
    FOLLOW(level->monitor, "walk-failed", report_no_way);
    FOLLOW(ui_tab_canvas(tab), "view-changed", queue_status_update);
    FOLLOW(ui_tab_canvas(tab), "pointer-moved", queue_status_update);
    adw_tab_view_set_selected_page(self->tabs, page);

    if (self->welcome != NULL) {
        EdDocument *welcome = ui_tab_level(self->welcome)->document;
        AdwTabPage *welcome_page = adw_tab_view_get_page(self->tabs, GTK_WIDGET(self->welcome));

        self->welcome = NULL;
        if (ed_document_get_undo_label(welcome) == NULL && ed_document_get_source(welcome) == NULL)
            adw_tab_view_close_page(self->tabs, welcome_page);
    }
    return tab;
}

static gboolean close_page(UiWindow *self, AdwTabPage *page)
{
    if (adw_tab_page_get_child(page) == GTK_WIDGET(self->welcome))
        self->welcome = NULL;
    ui_window_confirm_close(self, page);
    return GDK_EVENT_STOP;
}

/* There is one window, so a tab that a finger drags out of it comes back. */
static AdwTabView *keep_dragged_tab(UiWindow *self)
{
    return self->tabs;
}

static void save_layout(UiWindow *self)
{
    g_autoptr(GError) error = NULL;
    int width, height;

    gtk_window_get_default_size(GTK_WINDOW(self), &width, &height);
    g_object_set(self->settings, "width", width, "height", height, "maximized",
                 gtk_window_is_maximized(GTK_WINDOW(self)), NULL);
    if (gtk_widget_get_width(GTK_WIDGET(self->side)) > 0)
        g_object_set(self->settings, "canvas-width", gtk_paned_get_position(self->columns),
                     "preview-height", gtk_paned_get_position(self->side), NULL);
    if (!ui_settings_save(self->settings, &error))
        g_message("The window's layout was not saved: %s", error->message);
}

static gboolean close_request(GtkWindow *window)
{
    UiWindow *self = UI_WINDOW(window);

    if (ui_window_close_after_work(self))
        return GDK_EVENT_STOP;
    ui_window_finish_edits(self);
    save_layout(self);
    for (int i = 0; i < adw_tab_view_get_n_pages(self->tabs); i++) {
        if (ed_document_is_modified(ui_tab_level(ui_window_tab_at(self, i))->document)) {
            self->quitting = TRUE;
            adw_tab_view_close_page(self->tabs, adw_tab_view_get_nth_page(self->tabs, i));
            return GDK_EVENT_STOP;
        }
    }
    return GTK_WINDOW_CLASS(ui_window_parent_class)->close_request(window);
}

static gboolean drop_files(UiWindow *self, const GValue *files)
{
    for (const GSList *file = g_value_get_boxed(files); file != NULL; file = file->next)
        ui_window_open(self, file->data);
    return TRUE;
}

static void go_to_problem(UiWindow *self, double x, double y)
{
    ui_canvas_centre_on(ui_tab_canvas(self->tab), (EdPoint){x, y});
}

static void count_problems(UiWindow *self)
{
    guint count;

    g_object_get(self->problems, "count", &count, NULL);

    g_autofree char *title =
        count > 0 ? g_strdup_printf(_("Problems %u"), MIN(count, 999)) : g_strdup(_("Problems"));
    gtk_stack_page_set_title(gtk_stack_get_page(self->panels, self->problems), title);
}

static void add_panels(UiWindow *self)
{
    self->layers = ui_layers_panel_new(self->toolbox);
    self->tiles = ui_tiles_panel_new(self->toolbox);
    self->properties = ui_properties_panel_new(self->toolbox);
    self->problems = ui_problems_panel_new();
    gtk_stack_add_titled(self->panels, self->layers, "layers", _("Layers"));
    gtk_stack_add_titled(self->panels, self->tiles, "tiles", _("Tiles"));
    gtk_stack_add_titled(self->panels, self->properties, "properties", _("Properties"));
    gtk_stack_add_titled(self->panels, self->problems, "problems", _("Problems"));
    FOLLOW(self->problems, "go-to", go_to_problem);
    FOLLOW(self->problems, "notify::count", count_problems);
    adw_bin_set_child(self->palette, ui_palette_new(self->toolbox));
}

static void fill_recent(UiWindow *self)
{
    if (gtk_widget_get_visible(GTK_WIDGET(gtk_menu_button_get_popover(self->open_more))))
        ui_recent_fill(self->recent);
}

static void add_menus(UiWindow *self)
{
    g_autoptr(GMenuModel) main_menu = ui_main_menu_new();
    g_autoptr(GMenuModel) show_menu = ui_show_menu_new();

    gtk_menu_button_set_menu_model(self->main_menu, main_menu);
    gtk_menu_button_set_menu_model(self->show_menu, show_menu);
    ui_samples_fill(self->samples);
    FOLLOW(gtk_menu_button_get_popover(self->open_more), "notify::visible", fill_recent);
    ui_command_describe(GTK_WIDGET(self->find_command), "win.find-command");
}

static void restore_layout(UiWindow *self)
{
    const UiSettingValues *values = ui_settings_values(self->settings);

    gtk_window_set_default_size(GTK_WINDOW(self), values->width, values->height);
    if (values->maximized)
        gtk_window_maximize(GTK_WINDOW(self));
    gtk_paned_set_position(self->columns, values->canvas_width);
    gtk_paned_set_position(self->side, values->preview_height);
    g_object_bind_property(self->settings, "side-pane", self->side, "visible",
                           G_BINDING_SYNC_CREATE);
    g_object_bind_property(self->settings, "style", adw_style_manager_get_default(), "color-scheme",
                           G_BINDING_SYNC_CREATE);
}

static void dispose(GObject *object)
{
    UiWindow *self = UI_WINDOW(object);

    if (self->toolbox != NULL) {
        ui_window_forget_work(self);
        g_signal_handlers_disconnect_by_data(self->tabs, self);
        show_tab(self, NULL);
    }
    g_clear_handle_id(&self->status_update, g_source_remove);
    g_clear_object(&self->toolbox);
    g_clear_object(&self->settings);
    G_OBJECT_CLASS(ui_window_parent_class)->dispose(object);
}

static void ui_window_class_init(UiWindowClass *class)
{
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->dispose = dispose;
    GTK_WINDOW_CLASS(class)->close_request = close_request;
    g_type_ensure(UI_TYPE_COMMAND_SEARCH);
    g_type_ensure(UI_TYPE_CURTAIN);
    g_type_ensure(UI_TYPE_NOTICE);
    g_type_ensure(UI_TYPE_PREVIEW);
    g_type_ensure(UI_TYPE_STATUS_BAR);
    gtk_widget_class_set_template_from_resource(widget, "/org/chamfer/Chamfer/window/window.ui");
    gtk_widget_class_bind_template_child(widget, UiWindow, title);
    gtk_widget_class_bind_template_child(widget, UiWindow, tab_bar);
    gtk_widget_class_bind_template_child(widget, UiWindow, tabs);
    gtk_widget_class_bind_template_child(widget, UiWindow, overlay);
    gtk_widget_class_bind_template_child(widget, UiWindow, curtain);
    gtk_widget_class_bind_template_child(widget, UiWindow, content);
    gtk_widget_class_bind_template_child(widget, UiWindow, panels);
    gtk_widget_class_bind_template_child(widget, UiWindow, columns);
    gtk_widget_class_bind_template_child(widget, UiWindow, side);
    gtk_widget_class_bind_template_child(widget, UiWindow, undo);
    gtk_widget_class_bind_template_child(widget, UiWindow, redo);
    gtk_widget_class_bind_template_child(widget, UiWindow, find_command);
    gtk_widget_class_bind_template_child(widget, UiWindow, main_menu);
    gtk_widget_class_bind_template_child(widget, UiWindow, show_menu);
    gtk_widget_class_bind_template_child(widget, UiWindow, open_more);
    gtk_widget_class_bind_template_child(widget, UiWindow, recent);
    gtk_widget_class_bind_template_child(widget, UiWindow, samples);
    gtk_widget_class_bind_template_child(widget, UiWindow, palette);
    gtk_widget_class_bind_template_child(widget, UiWindow, preview);
    gtk_widget_class_bind_template_child(widget, UiWindow, status);
}

static void ui_window_init(UiWindow *self)
{
    GtkDropTarget *drop = gtk_drop_target_new(GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);

    self->settings = ui_settings_load();
    self->toolbox = ed_toolbox_new();
    gtk_widget_init_template(GTK_WIDGET(self));
    ui_window_add_actions(self);
    ui_window_add_keys(self);
    ui_window_follow_work(self);
    ui_keep_tabs_in_bar(self->tab_bar);
    add_panels(self);
    add_menus(self);
    restore_layout(self);
    ui_commands_describe(GTK_WIDGET(self));

    /* Before the application refuses the drops that nothing has taken. */
    gtk_event_controller_set_propagation_phase(GTK_EVENT_CONTROLLER(drop), GTK_PHASE_CAPTURE);
    gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(drop));

    /* Ctrl+Page Up and Down go between layers, as in Tiled. */
    adw_tab_view_set_shortcuts(self->tabs, ADW_TAB_VIEW_SHORTCUT_CONTROL_TAB |
                                               ADW_TAB_VIEW_SHORTCUT_CONTROL_SHIFT_TAB |
                                               ADW_TAB_VIEW_SHORTCUT_ALT_DIGITS);
    FOLLOW(drop, "drop", drop_files);
    FOLLOW(self->tabs, "create-window", keep_dragged_tab);
    FOLLOW(self->tabs, "close-page", close_page);
    FOLLOW(self->tabs, "notify::selected-page", follow_selected_page);
    FOLLOW(self->toolbox, "refused", ui_notice_show);
    FOLLOW(self->toolbox, "notify::hint", queue_status_update);
    follow_selected_page(self);
}

UiWindow *ui_window_new(GtkApplication *application)
{
    return g_object_new(UI_TYPE_WINDOW, "application", application, NULL);
}
