/* An edit that takes long. Edits run on the window's thread, and every one of them reports its
 * progress here. Past a moment's patience, the window shuts the map away and turns the main loop at
 * each report, so that it is drawn, can be moved, and hears Cancel. */
#include "dialogs/work-row.h"
#include "views/surface.h"
#include "window/window-private.h"
#include "work/loop.h"

#include <chamfer/tmx/progress.h>

#define CARD_WIDTH 420
#define PATIENCE_US (400 * G_TIME_SPAN_MILLISECOND)
#define BETWEEN_TURNS_US (25 * G_TIME_SPAN_MILLISECOND)
#define LONGEST_TURN_US (50 * G_TIME_SPAN_MILLISECOND)

struct UiWork {
    chf_progress follower;
    UiWindow *window;
    guint end;        /* runs once the edit has returned to the main loop */
    gint64 next_turn; /* of that loop */

    /* While the progress is shown. */
    EdProgress *progress;
    GtkWidget *row;
    GtkEventController *guard;
    GWeakRef focus;
    GPtrArray *dialogs; /* which are hidden meanwhile, since a modal one would take the Cancel */
    gboolean close_asked;
};

static gboolean is_command_button(UiWork *self, GdkEvent *event)
{
    GtkWidget *window = GTK_WIDGET(self->window);
    double x, y;

    gdk_event_get_position(event, &x, &y);

    const EdPoint at = ui_surface_to_widget(window, x, y);
    GtkWidget *target = gtk_widget_pick(window, at.x, at.y, GTK_PICK_DEFAULT);
    return target != NULL && gtk_widget_get_ancestor(target, GTK_TYPE_BUTTON) != NULL &&
           gtk_widget_get_ancestor(target, UI_TYPE_WORK_ROW) == NULL &&
           gtk_widget_get_ancestor(target, GTK_TYPE_WINDOW_CONTROLS) == NULL;
}

static gboolean guard_input(UiWork *self, GdkEvent *event)
{
    const GdkEventType type = gdk_event_get_event_type(event);

    if (type == GDK_KEY_PRESS && gdk_key_event_get_keyval(event) == GDK_KEY_Escape)
        g_cancellable_cancel(G_CANCELLABLE(self->progress));
    if (type == GDK_BUTTON_PRESS || type == GDK_TOUCH_BEGIN)
        return is_command_button(self, event);
    return type == GDK_KEY_PRESS || type == GDK_KEY_RELEASE;
}

/* A dialog is destroyed by its own handler, once the edit that this began has returned. */
static void hide_dialogs(UiWork *self)
{
    GListModel *windows = gtk_window_get_toplevels();

    self->dialogs = g_ptr_array_new_with_free_func(g_object_unref);
    for (guint i = 0; i < g_list_model_get_n_items(windows); i++) {
        g_autoptr(GtkWindow) window = g_list_model_get_item(windows, i);

        if (gtk_window_get_modal(window) && gtk_widget_get_visible(GTK_WIDGET(window))) {
            gtk_widget_hide(GTK_WIDGET(window));
            g_ptr_array_add(self->dialogs, g_steal_pointer(&window));
        }
    }
}

static void stop_edit(UiWork *self)
{
    self->follower.stopped = true;
}

static void show_progress(UiWork *self, EdProgressState state)
{
    UiWindow *window = self->window;

    self->progress = ed_progress_new();
    ed_progress_set(self->progress, state);
    g_signal_connect_swapped(self->progress, "cancelled", G_CALLBACK(stop_edit), self);

    g_weak_ref_set(&self->focus, gtk_window_get_focus(GTK_WINDOW(window)));
    gtk_window_set_focus(GTK_WINDOW(window), NULL);
    hide_dialogs(self);
    ui_curtain_set_closed(window->curtain, TRUE);
    self->row = ui_work_row_new(NULL, self->progress);
    g_object_set(self->row, "halign", GTK_ALIGN_CENTER, "valign", GTK_ALIGN_CENTER, "width-request",
                 CARD_WIDTH, NULL);
    gtk_widget_add_css_class(self->row, "osd");
    gtk_widget_add_css_class(self->row, "notice");
    gtk_overlay_add_overlay(window->overlay, self->row);

    self->guard = gtk_event_controller_legacy_new();
    gtk_event_controller_set_propagation_phase(self->guard, GTK_PHASE_CAPTURE);
    g_signal_connect_swapped(self->guard, "event", G_CALLBACK(guard_input), self);
    gtk_widget_add_controller(GTK_WIDGET(window), self->guard);
}

static void hide_progress(UiWork *self)
{
    UiWindow *window = self->window;
    g_autoptr(GPtrArray) dialogs = g_steal_pointer(&self->dialogs);
    g_autoptr(GtkWidget) focus = g_weak_ref_get(&self->focus);

    gtk_widget_remove_controller(GTK_WIDGET(window), self->guard);
    gtk_overlay_remove_overlay(window->overlay, self->row);
    g_clear_object(&self->progress);
    ui_curtain_set_closed(window->curtain, FALSE);
    if (focus != NULL && gtk_widget_get_mapped(focus))
        gtk_window_set_focus(GTK_WINDOW(window), focus);
    else if (window->tab != NULL)
        gtk_widget_grab_focus(GTK_WIDGET(ui_tab_canvas(window->tab)));
    for (guint i = 0; i < dialogs->len; i++) {
        if (gtk_widget_get_realized(dialogs->pdata[i]))
            gtk_window_present(dialogs->pdata[i]);
    }

    /* Whatever was held down may have been let go meanwhile. */
    ui_window_release_keys(window);
    ui_window_finish_edits(window);
}

static gboolean end_work(void *data)
{
    UiWork *self = data;

    self->end = 0;
    chf_progress_resume();
    if (self->progress != NULL)
        hide_progress(self);
    if (self->close_asked && self->end == 0) {
        self->close_asked = FALSE;
        gtk_window_close(GTK_WINDOW(self->window));
    }
    return G_SOURCE_REMOVE;
}

static void report(chf_progress *follower, const char *stage, double fraction)
{
    UiWork *self = (UiWork *)follower;
    const EdProgressState state = {stage, fraction, FALSE};
    const gint64 now = g_get_monotonic_time();

    if (self->end == 0) {
        self->end = ed_later(G_PRIORITY_HIGH, 0, end_work, self);
        self->next_turn = now + PATIENCE_US;
    }
    if (now < self->next_turn || ed_loop_is_mid_edit())
        return;

    ed_loop_set_mid_edit(TRUE);
    if (self->progress == NULL)
        show_progress(self, state);
    ed_progress_set(self->progress, state);
    while (g_main_context_iteration(NULL, FALSE) && g_get_monotonic_time() - now < LONGEST_TURN_US)
        continue;
    ed_loop_set_mid_edit(FALSE);
    self->next_turn = g_get_monotonic_time() + BETWEEN_TURNS_US;
}

void ui_window_follow_work(UiWindow *self)
{
    self->work = g_new0(UiWork, 1);
    self->work->follower.report = report;
    self->work->window = self;
    chf_progress_follow(&self->work->follower);
}

void ui_window_forget_work(UiWindow *self)
{
    g_autofree UiWork *work = g_steal_pointer(&self->work);

    chf_progress_follow(NULL);
    g_clear_handle_id(&work->end, g_source_remove);
    g_clear_pointer(&work->dialogs, g_ptr_array_unref);
    g_clear_object(&work->progress);
    g_weak_ref_clear(&work->focus);
}

gboolean ui_window_close_after_work(UiWindow *self)
{
    self->work->close_asked = self->work->progress != NULL;
    return self->work->close_asked;
}
