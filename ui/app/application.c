#include "app/application.h"

#include "app/pointer.h"
#include "app/tooltips.h"
#include "window/window.h"

#include <glib/gi18n-lib.h>

#define APP_ID "org.chamfer.Chamfer"

static void show_about(GSimpleAction *action G_GNUC_UNUSED, GVariant *parameter G_GNUC_UNUSED,
                       void *application)
{
    gtk_show_about_dialog(gtk_application_get_active_window(application), "program-name", "Chamfer",
                          "version", CHAMFER_VERSION, "logo-icon-name", APP_ID, "comments",
                          _("Paint a level and walk it at once"), "license-type",
                          GTK_LICENSE_MIT_X11, "modal", TRUE, NULL);
}

/* Ctrl+Shift+D duplicates a layer. Where that cannot be done, it must not open GTK's inspector. */
static gboolean keep_inspector_shut(GtkWindow *window)
{
    g_signal_stop_emission_by_name(window, "enable-debugging");
    return TRUE;
}

/* A quick hand lets go before the place under it has refused the drag. GTK then never ends the
 * drop, and its source waits for ever. */
static gboolean refuse_drop(GtkEventController *events G_GNUC_UNUSED, GdkEvent *event)
{
    if (gdk_event_get_event_type(event) != GDK_DROP_START)
        return GDK_EVENT_PROPAGATE;
    gdk_drop_finish(gdk_dnd_event_get_drop(event), 0);
    return GDK_EVENT_STOP;
}

static void prepare_windows(GListModel *windows, guint first, guint removed G_GNUC_UNUSED,
                            guint added)
{
    for (guint i = first; i < first + added; i++) {
        g_autoptr(GtkWidget) window = g_list_model_get_item(windows, i);
        GtkEventController *unused_events = gtk_event_controller_legacy_new();

        g_signal_connect(window, "enable-debugging", G_CALLBACK(keep_inspector_shut), NULL);
        g_signal_connect(unused_events, "event", G_CALLBACK(refuse_drop), NULL);
        gtk_event_controller_set_propagation_limit(unused_events, GTK_LIMIT_NONE);
        gtk_widget_add_controller(window, unused_events);
    }
}

static void start_up(GApplication *application)
{
    static const GActionEntry actions[] = {{.name = "about", .activate = show_about}};

    g_action_map_add_action_entries(G_ACTION_MAP(application), actions, G_N_ELEMENTS(actions),
                                    application);
    gtk_window_set_default_icon_name(APP_ID);
    ui_guard_pointer();
    ui_guard_tooltips();
    g_signal_connect(gtk_window_get_toplevels(), "items-changed", G_CALLBACK(prepare_windows),
                     NULL);
}

/* Presents the window, which is made if there is none yet, and opens `files` in it. */
static void open_files(GApplication *application, GFile **files, int count)
{
    GtkWindow *window = gtk_application_get_active_window(GTK_APPLICATION(application));
    const gboolean first = window == NULL;

    if (first)
        window = GTK_WINDOW(ui_window_new(GTK_APPLICATION(application)));
    if (first && count == 0)
        ui_window_welcome(UI_WINDOW(window));
    gtk_window_present(window);
    for (int i = 0; i < count; i++)
        ui_window_open(UI_WINDOW(window), files[i]);
    if (first)
        ui_window_offer_drafts(UI_WINDOW(window));
}

static void activate(GApplication *application)
{
    open_files(application, NULL, 0);
}

static int handle_options(GApplication *application G_GNUC_UNUSED, GVariantDict *options)
{
    if (!g_variant_dict_contains(options, "version"))
        return -1;
    g_print("chamfer %s\n", CHAMFER_VERSION);
    return 0;
}

GApplication *ui_application_new(void)
{
    GApplication *application =
        G_APPLICATION(adw_application_new(APP_ID, G_APPLICATION_HANDLES_OPEN));

    g_set_application_name("Chamfer");
    g_application_set_option_context_parameter_string(application, _("[MAP…]"));
    g_application_set_option_context_summary(
        application, _("Edits TMX maps and CSV grids, with a live collision preview."));
    g_application_add_main_option(application, "version", 0, G_OPTION_FLAG_NONE, G_OPTION_ARG_NONE,
                                  _("Print the version"), NULL);
    g_signal_connect(application, "handle-local-options", G_CALLBACK(handle_options), NULL);
    g_signal_connect_after(application, "startup", G_CALLBACK(start_up), NULL);
    g_signal_connect(application, "activate", G_CALLBACK(activate), NULL);
    g_signal_connect(application, "open", G_CALLBACK(open_files), NULL);
    return application;
}
