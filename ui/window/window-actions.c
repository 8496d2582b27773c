/* What each command of app/commands.c does. */
#include "dialogs/export-dialog.h"
#include "dialogs/exporting.h"
#include "dialogs/notice.h"
#include "dialogs/prompts.h"
#include "dialogs/resize-dialog.h"
#include "document/files.h"
#include "panels/layer-actions.h"
#include "tools/commands.h"
#include "window/shortcuts.h"
#include "window/window-private.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define SCROLL_STEP 96 /* widget px */

static UiLevel *level_of(const UiWindow *self)
{
    return ui_tab_level(self->tab);
}

static UiCanvas *canvas_of(const UiWindow *self)
{
    return ui_tab_canvas(self->tab);
}

static void open_file(UiWindow *self, GVariant *uri)
{
    g_autoptr(GFile) file = g_file_new_for_uri(g_variant_get_string(uri, NULL));

    ui_window_open(self, file);
}

static void reload(UiWindow *self)
{
    ui_window_ask_reload(self, level_of(self)->document, _("Reload the Map?"));
}

static void export(UiWindow *self)
{
    ui_export_dialog_present(GTK_WIDGET(self), level_of(self)->document);
}

static void export_again(UiWindow *self)
{
    ui_export_again(GTK_WIDGET(self), level_of(self)->document);
}

static void close_map(UiWindow *self)
{
    adw_tab_view_close_page(self->tabs, adw_tab_view_get_selected_page(self->tabs));
}

static void find_command(UiWindow *self)
{
    gtk_menu_button_popup(self->find_command);
}

static void show_shortcuts(UiWindow *self)
{
    ui_shortcuts_present(GTK_WINDOW(self));
}

static void undo(UiWindow *self)
{
    ed_document_undo(level_of(self)->document);
}

static void redo(UiWindow *self)
{
    ed_document_redo(level_of(self)->document);
}

static void grow_brush(UiWindow *self, GVariant *by)
{
    int size;

    g_object_get(self->toolbox, "brush-size", &size, NULL);
    size += g_variant_get_int32(by);
    g_object_set(self->toolbox, "brush-size", CLAMP(size, 1, ED_MAX_BRUSH_SIZE), NULL);
}

static void turn(UiWindow *self, GVariant *way)
{
    static const char *const names[] = {[ED_TURN_FLIP_X] = "x",
                                        [ED_TURN_FLIP_Y] = "y",
                                        [ED_TURN_RIGHT] = "right",
                                        [ED_TURN_LEFT] = "left"};

    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        if (g_str_equal(names[i], g_variant_get_string(way, NULL)))
            ed_toolbox_turn(self->toolbox, (EdTurn)i);
    }
}

static void nudge(UiWindow *self, GVariant *by)
{
    int right, down;

    g_variant_get(by, "(ii)", &right, &down);
    ed_toolbox_nudge(self->toolbox, right, down);
}

static void resize(UiWindow *self)
{
    ui_resize_dialog_present(GTK_WIDGET(self), level_of(self)->document);
}

static void zoom(UiWindow *self, GVariant *direction)
{
    ui_canvas_zoom(canvas_of(self), g_variant_get_int32(direction));
}

static void fit(UiWindow *self)
{
    ui_canvas_fit(canvas_of(self));
}

static void find_character(UiWindow *self)
{
    ui_canvas_centre_on(canvas_of(self), ed_playtest_get_centre(level_of(self)->playtest));
}

static void scroll(UiWindow *self, GVariant *by)
{
    int right, down;

    g_variant_get(by, "(ii)", &right, &down);
    ui_canvas_scroll(canvas_of(self), right * SCROLL_STEP, down * SCROLL_STEP);
}

static void show_panel(UiWindow *self, GVariant *name)
{
    g_object_set(self->settings, "side-pane", TRUE, NULL);
    gtk_stack_set_visible_child_name(self->panels, g_variant_get_string(name, NULL));
}

static void clear_probe(UiWindow *self)
{
    ed_probe_clear(level_of(self)->probe);
}

static void switch_focus(UiWindow *self)
{
    GtkWidget *stage = ui_preview_stage(self->preview);
    const gboolean to_canvas = gtk_widget_is_focus(stage) || !gtk_widget_get_mapped(stage);

    gtk_widget_grab_focus(to_canvas ? GTK_WIDGET(canvas_of(self)) : stage);
}

static void walk_to_pointer(UiWindow *self)
{
    const EdPoint *pointer = ui_canvas_pointer(canvas_of(self));

    if (pointer != NULL)
        ui_level_walk_to(level_of(self), *pointer);
    else
        ui_notice_show(GTK_WINDOW(self), _("Point at a place on the canvas, then press G"));
}

static void restart(UiWindow *self)
{
    ed_playtest_restart(level_of(self)->playtest);
}

static void step(UiWindow *self)
{
    ed_playtest_step(level_of(self)->playtest);
}

static void replay(UiWindow *self)
{
    ed_playtest_replay(level_of(self)->playtest);
}

static void write_walk(const char *path, void *window)
{
    UiWindow *self = window;
    g_autoptr(GError) error = NULL;

    if (path != NULL && self->tab != NULL &&
        !ed_playtest_save_recording(level_of(self)->playtest, path, &error))
        ui_show_error(window, _("Could Not Save the Walk"), error->message);
}

static void save_walk(UiWindow *self)
{
    g_autofree char *folder = ed_document_dup_folder(level_of(self)->document);
    const UiFileRequest request = {_("Save the Walk"), TRUE, folder, "walk.txt", NULL};

    ui_choose_file(GTK_WIDGET(self), &request, write_walk, self, NULL);
}

static void zoom_preview(UiWindow *self, GVariant *direction)
{
    const double now = ui_settings_values(self->settings)->preview_zoom;
    const int way = g_variant_get_int32(direction);

    /* The setting is rounded, so start from half a per cent beyond it. */
    g_object_set(self->settings, "preview-zoom",
                 (int)lround(100 * ed_zoom_step((now + 0.5 * way) / 100, way)), NULL);
}

/* What must hold for an action to be enabled. */
typedef enum {
    NEEDS_NOTHING,
    NEEDS_MAP,
    NEEDS_FILE,
    NEEDS_UNDO,
    NEEDS_REDO,
    NEEDS_PROBE,
    NEEDS_WALK,
} Needs;

/* Just one of the three functions is set. */
typedef struct {
    const char *name;
    Needs needs;
    gboolean in_stroke; /* it may run in mid-stroke; any other ends the stroke first */
    void (*run)(UiWindow *self);
    void (*edit)(EdToolbox *toolbox);
    void (*run_with)(UiWindow *self, GVariant *parameter);
    const char *parameter_type;
} Action;

static const Action actions[] = {
    {"new", NEEDS_NOTHING, .run = ui_window_ask_new},
    {"open", NEEDS_NOTHING, .run = ui_window_ask_open},
    {"open-file", NEEDS_NOTHING, .run_with = open_file, "s"},
    {"save", NEEDS_MAP, .run = ui_window_save},
    {"save-as", NEEDS_MAP, .run = ui_window_save_as},
    {"reload", NEEDS_FILE, .run = reload},
    {"export", NEEDS_MAP, .run = export},
    {"export-again", NEEDS_MAP, .run = export_again},
    {"close-map", NEEDS_MAP, .run = close_map},
    {"find-command", NEEDS_NOTHING, .run = find_command},
    {"shortcuts", NEEDS_NOTHING, .run = show_shortcuts},
    {"undo", NEEDS_UNDO, .run = undo},
    {"redo", NEEDS_REDO, .run = redo},
    {"cut", NEEDS_MAP, .edit = ed_toolbox_cut},
    {"copy", NEEDS_MAP, .edit = ed_toolbox_copy},
    {"paste", NEEDS_MAP, .edit = ed_toolbox_paste},
    {"paste-in-place", NEEDS_MAP, .edit = ed_toolbox_paste_in_place},
    {"duplicate", NEEDS_MAP, .edit = ed_toolbox_duplicate},
    {"delete", NEEDS_MAP, .edit = ed_toolbox_delete},
    {"select-all", NEEDS_MAP, .edit = ed_toolbox_select_all},
    {"select-none", NEEDS_MAP, .edit = ed_toolbox_select_none},
    {"select-invert", NEEDS_MAP, .edit = ed_toolbox_select_invert},
    {"turn", NEEDS_MAP, .run_with = turn, "s"},
    {"nudge", NEEDS_MAP, .run_with = nudge, "(ii)"},
    {"autotile", NEEDS_MAP, .edit = ed_toolbox_autotile},
    {"resize", NEEDS_MAP, .run = resize},
    {"crop", NEEDS_MAP, .edit = ed_toolbox_crop},
    {"keep-probe", NEEDS_PROBE, .edit = ed_toolbox_keep_probe},
    {"clear-probe", NEEDS_PROBE, .run = clear_probe},
    {"save-walk", NEEDS_WALK, .run = save_walk},
    {"grow-brush", NEEDS_NOTHING, TRUE, .run_with = grow_brush, "i"},
    {"zoom", NEEDS_MAP, TRUE, .run_with = zoom, "i"},
    {"fit", NEEDS_MAP, .run = fit},
    {"find-character", NEEDS_MAP, .run = find_character},
    {"scroll", NEEDS_MAP, TRUE, .run_with = scroll, "(ii)"},
    {"panel", NEEDS_MAP, TRUE, .run_with = show_panel, "s"},
    {"switch-focus", NEEDS_MAP, TRUE, .run = switch_focus},
    {"walk-to-pointer", NEEDS_MAP, TRUE, .run = walk_to_pointer},
    {"restart", NEEDS_MAP, TRUE, .run = restart},
    {"step", NEEDS_MAP, TRUE, .run = step},
    {"replay", NEEDS_WALK, TRUE, .run = replay},
    {"zoom-preview", NEEDS_MAP, TRUE, .run_with = zoom_preview, "i"},
};

static void activate(GAction *activated, GVariant *parameter, UiWindow *self)
{
    const Action *action = g_object_get_data(G_OBJECT(activated), "action");

    if (!action->in_stroke)
        ui_window_finish_edits(self);
    if (action->run != NULL)
        action->run(self);
    else if (action->edit != NULL)
        action->edit(self->toolbox);
    else
        action->run_with(self, parameter);
}

static gboolean is_met(const UiWindow *self, Needs needs)
{
    if (needs == NEEDS_NOTHING || self->tab == NULL)
        return needs == NEEDS_NOTHING;

    const UiLevel *level = level_of(self);
    switch (needs) {
    case NEEDS_FILE:
        return ed_document_get_source(level->document) != NULL;
    case NEEDS_UNDO:
        return ed_document_get_undo_label(level->document) != NULL;
    case NEEDS_REDO:
        return ed_document_get_redo_label(level->document) != NULL;
    case NEEDS_PROBE:
        return ed_probe_get_result(level->probe) != NULL;
    case NEEDS_WALK:
        return ed_playtest_get_recording(level->playtest) != NULL;
    default:
        return TRUE;
    }
}

void ui_window_enable_actions(UiWindow *self)
{
    for (size_t i = 0; i < G_N_ELEMENTS(actions); i++) {
        GAction *action = g_action_map_lookup_action(G_ACTION_MAP(self), actions[i].name);
        g_simple_action_set_enabled(G_SIMPLE_ACTION(action), is_met(self, actions[i].needs));
    }
}

/* An action that is a property of `object`. With no object, there is no such action. */
static void set_property_action(UiWindow *self, const char *name, void *object,
                                const char *property)
{
    g_autoptr(GPropertyAction) action =
        object != NULL ? g_property_action_new(name, object, property) : NULL;

    g_action_map_remove_action(G_ACTION_MAP(self), name);
    if (action != NULL)
        g_action_map_add_action(G_ACTION_MAP(self), G_ACTION(action));
}

void ui_window_retarget_actions(UiWindow *self)
{
    static const char *const switches[] = {"paused", "slow", "recording"};
    const UiLevel *level = self->tab != NULL ? level_of(self) : NULL;

    for (size_t i = 0; i < G_N_ELEMENTS(switches); i++)
        set_property_action(self, switches[i], level != NULL ? level->playtest : NULL, switches[i]);
    set_property_action(self, "pin-probe", level != NULL ? level->probe : NULL, "pinned");
    ui_window_enable_actions(self);
}

void ui_window_add_actions(UiWindow *self)
{
    static const char *const options[] = {"tool",     "cell",     "filled", "corners", "random",
                                          "mirror-x", "mirror-y", "snap",   "placing"};
    guint count;
    g_autofree GParamSpec **settings =
        g_object_class_list_properties(G_OBJECT_GET_CLASS(self->settings), &count);

    for (size_t i = 0; i < G_N_ELEMENTS(actions); i++) {
        g_autoptr(GSimpleAction) action =
            g_simple_action_new(actions[i].name, (const GVariantType *)actions[i].parameter_type);
        g_object_set_data(G_OBJECT(action), "action", (void *)&actions[i]);
        g_signal_connect(action, "activate", G_CALLBACK(activate), self);
        g_action_map_add_action(G_ACTION_MAP(self), G_ACTION(action));
    }
    for (size_t i = 0; i < G_N_ELEMENTS(options); i++)
        set_property_action(self, options[i], self->toolbox, options[i]);
    for (guint i = 0; i < count; i++) {
        if (settings[i]->value_type == G_TYPE_BOOLEAN || g_str_equal(settings[i]->name, "style"))
            set_property_action(self, settings[i]->name, self->settings, settings[i]->name);
    }
    ui_layer_actions_add(G_ACTION_MAP(self), GTK_WIDGET(self), self->toolbox);
}
