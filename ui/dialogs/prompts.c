#include "dialogs/prompts.h"

#include <glib/gi18n.h>
#include <math.h>

/* GTK 4.8's file chooser crashes if it is freed while a folder is loading or a menu is due. */
#define CHOOSER_AFTERLIFE_MS 60000

/* A message dialog grows with its text, until its buttons are off the screen. */
#define MOST_UNSCROLLED_CHARACTERS 400

/* Who to tell, for as long as a prompt is up. */
typedef struct {
    GtkWidget *parent;
    void (*reply)(const char *text, void *data);
    void *data;
    GDestroyNotify free_data;
} Asker;

static GtkWindow *window_of(GtkWidget *widget)
{
    return GTK_WINDOW(gtk_widget_get_root(widget));
}

static void asker_free(void *data)
{
    Asker *asker = data;
    if (asker->free_data != NULL)
        asker->free_data(asker->data);
    g_clear_weak_pointer(&asker->parent);
    g_free(asker);
}

/* An asker that lives as long as `prompt`. */
static Asker *asker_new(void *prompt, Asker fields)
{
    Asker *asker = g_memdup2(&fields, sizeof fields);
    g_object_add_weak_pointer(G_OBJECT(asker->parent), (void **)&asker->parent);
    g_object_set_data_full(prompt, "asker", asker, asker_free);
    return asker;
}

static void asker_reply(const Asker *asker, const char *text)
{
    if (asker->parent != NULL && gtk_widget_get_root(asker->parent) != NULL)
        asker->reply(text, asker->data);
}

static void on_file_response(GtkNativeDialog *dialog, int response, Asker *asker)
{
    g_autoptr(GFile) file = response == GTK_RESPONSE_ACCEPT
                                ? gtk_file_chooser_get_file(GTK_FILE_CHOOSER(dialog))
                                : NULL;
    const char *path = file != NULL ? g_file_peek_path(file) : NULL;
    if (file != NULL && path == NULL && asker->parent != NULL)
        ui_show_error(asker->parent, _("Cannot Use This Place"),
                      _("Choose a file on this computer or on a mounted drive."));
    asker_reply(asker, path);
    g_signal_handlers_disconnect_by_data(dialog, asker);
    g_object_set_data(G_OBJECT(dialog), "asker", NULL);
    g_timeout_add_once(CHOOSER_AFTERLIFE_MS, g_object_unref, dialog);
}

static void add_filters(GtkFileChooser *chooser, const UiFileKind *kinds)
{
    for (const UiFileKind *kind = kinds; kind->name != NULL; kind++) {
        g_autoptr(GtkFileFilter) filter = gtk_file_filter_new();
        g_auto(GStrv) suffixes = g_strsplit(kind->suffixes, " ", -1);
        gtk_file_filter_set_name(filter, kind->name);
        for (char **suffix = suffixes; *suffix != NULL; suffix++)
            gtk_file_filter_add_suffix(filter, *suffix);
        gtk_file_chooser_add_filter(chooser, filter);
    }
    g_autoptr(GtkFileFilter) any = gtk_file_filter_new();
    gtk_file_filter_set_name(any, _("All Files"));
    gtk_file_filter_add_pattern(any, "*");
    gtk_file_chooser_add_filter(chooser, any);
}

void ui_choose_file(GtkWidget *parent, const UiFileRequest *request, UiFileChosen chosen,
                    void *data, GDestroyNotify free_data)
{
    GtkFileChooserNative *dialog = gtk_file_chooser_native_new(
        request->title, window_of(parent),
        request->save ? GTK_FILE_CHOOSER_ACTION_SAVE : GTK_FILE_CHOOSER_ACTION_OPEN, NULL, NULL);
    GtkFileChooser *chooser = GTK_FILE_CHOOSER(dialog);
    if (request->kinds != NULL)
        add_filters(chooser, request->kinds);
    if (request->folder != NULL) {
        g_autoptr(GFile) folder = g_file_new_for_path(request->folder);
        gtk_file_chooser_set_current_folder(chooser, folder, NULL);
    }
    if (request->save && request->name != NULL)
        gtk_file_chooser_set_current_name(chooser, request->name);

    g_signal_connect(dialog, "response", G_CALLBACK(on_file_response),
                     asker_new(dialog, (Asker){parent, chosen, data, free_data}));
    gtk_native_dialog_set_modal(GTK_NATIVE_DIALOG(dialog), TRUE);
    gtk_native_dialog_show(GTK_NATIVE_DIALOG(dialog));
}

static AdwMessageDialog *present_message(GtkWidget *parent, const char *heading, const char *body,
                                         GtkWidget *form, const UiResponse *responses)
{
    const gboolean scrolls =
        form == NULL && body != NULL && g_utf8_strlen(body, -1) > MOST_UNSCROLLED_CHARACTERS;
    AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG(
        adw_message_dialog_new(window_of(parent), heading, scrolls ? NULL : body));
    for (const UiResponse *response = responses; response->id != NULL; response++) {
        adw_message_dialog_add_response(dialog, response->id, response->label);
        adw_message_dialog_set_response_appearance(dialog, response->id, response->appearance);
        if (response->appearance == ADW_RESPONSE_SUGGESTED)
            adw_message_dialog_set_default_response(dialog, response->id);
    }
    adw_message_dialog_set_close_response(dialog, responses[0].id);
    adw_message_dialog_set_extra_child(dialog,
                                       scrolls ? ui_text_box_new(heading, body, FALSE) : form);
    gtk_window_present(GTK_WINDOW(dialog));
    /* A list with the focus would take Enter for itself. */
    if (GTK_IS_DROP_DOWN(form)) {
        gtk_window_set_focus(GTK_WINDOW(dialog), gtk_window_get_default_widget(GTK_WINDOW(dialog)));
    } else if (form != NULL) {
        gtk_window_set_focus(GTK_WINDOW(dialog), NULL);
        gtk_widget_child_focus(form, GTK_DIR_TAB_FORWARD);
    }
    return dialog;
}

void ui_ask(GtkWidget *parent, const char *heading, const char *body, const UiResponse *responses,
            UiAnswered answered, void *data, GDestroyNotify free_data)
{
    ui_ask_with(parent, heading, body, NULL, responses, answered, data, free_data);
}

void ui_ask_with(GtkWidget *parent, const char *heading, const char *body, GtkWidget *form,
                 const UiResponse *responses, UiAnswered answered, void *data,
                 GDestroyNotify free_data)
{
    AdwMessageDialog *dialog = present_message(parent, heading, body, form, responses);
    g_signal_connect_swapped(dialog, "response", G_CALLBACK(asker_reply),
                             asker_new(dialog, (Asker){parent, answered, data, free_data}));
}

void ui_show_error(GtkWidget *parent, const char *heading, const char *body)
{
    const UiResponse responses[] = {{"close", _("_Close"), ADW_RESPONSE_DEFAULT}, {0}};
    g_autofree char *text = g_utf8_make_valid(body, -1);
    present_message(parent, heading, text, NULL, responses);
}

GtkWidget *ui_color_button_new(const char *name)
{
    return ui_named(g_object_new(GTK_TYPE_COLOR_BUTTON, "use-alpha", TRUE, "modal", TRUE, NULL),
                    name);
}

static uint8_t to_byte(float level)
{
    return (uint8_t)lroundf(level * 255);
}

chf_color ui_color_button_get(GtkWidget *button)
{
    GdkRGBA rgba;
    gtk_color_chooser_get_rgba(GTK_COLOR_CHOOSER(button), &rgba);
    return (chf_color){to_byte(rgba.red), to_byte(rgba.green), to_byte(rgba.blue),
                       to_byte(rgba.alpha)};
}

void ui_color_button_set(GtkWidget *button, chf_color color)
{
    const GdkRGBA rgba = {color.red / 255.0F, color.green / 255.0F, color.blue / 255.0F,
                          color.alpha / 255.0F};
    gtk_color_chooser_set_rgba(GTK_COLOR_CHOOSER(button), &rgba);
}
