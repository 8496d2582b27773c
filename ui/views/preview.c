#include "views/preview.h"

#include "app/menus.h"
#include "views/stage.h"

#include <glib/gi18n-lib.h>

struct _UiPreview {
    AdwBin parent;
    GBindingGroup *bindings; /* its source is the play-test */
    GSignalGroup *signals;   /* likewise */

    UiStage *stage;
    GtkLabel *caption;
    GtkTextView *log;
    GtkMenuButton *more;
    GtkSpinButton *speed, *hitbox_width, *hitbox_height;
};

G_DEFINE_FINAL_TYPE(UiPreview, ui_preview, ADW_TYPE_BIN)

static void update_caption(UiPreview *self)
{
    g_autoptr(EdPlaytest) playtest = g_signal_group_dup_target(self->signals);
    gboolean paused, recording, replaying;

    if (playtest == NULL)
        return;
    g_object_get(playtest, "paused", &paused, "recording", &recording, "replaying", &replaying,
                 NULL);

    /* An infinite map ends where its tiles do. */
    const chf_area floor = chf_grid_bounds(chf_world_grid(ed_playtest_get_world(playtest)));
    gtk_label_set_text(self->caption, chf_area_is_empty(floor)
                                          ? _("No floor yet · it grows around what you paint")
                                      : paused    ? _("Paused")
                                      : recording ? _("Recording")
                                      : replaying ? _("Replaying")
                                      : gtk_widget_has_focus(GTK_WIDGET(self->stage))
                                          ? _("WASD walk · Space jumps · Enter acts")
                                          : _("Preview · click here to play"));
}

/* The newest entry comes first, so it is in view without scrolling. */
static void update_log(UiPreview *self)
{
    g_autoptr(EdPlaytest) playtest = g_signal_group_dup_target(self->signals);
    const GPtrArray *entries = playtest != NULL ? ed_playtest_get_log(playtest) : NULL;
    g_autoptr(GString) text = g_string_new(NULL);

    if (!gtk_widget_get_mapped(GTK_WIDGET(self->log)))
        return;
    for (guint i = entries != NULL ? entries->len : 0; i-- > 0;) {
        const EdLogEntry *entry = entries->pdata[i];
        g_string_append_printf(text, "%s%s", entry->text, i > 0 ? "\n" : "");
    }
    gtk_text_buffer_set_text(gtk_text_view_get_buffer(self->log),
                             text->len > 0 ? text->str : _("No event has started yet."), -1);
}

void ui_preview_set_level(UiPreview *self, UiLevel *level)
{
    EdPlaytest *playtest = level != NULL ? level->playtest : NULL;

    ui_stage_set_level(self->stage, level);
    g_binding_group_set_source(self->bindings, playtest);
    g_signal_group_set_target(self->signals, playtest);
    update_caption(self);
    update_log(self);
}

GtkWidget *ui_preview_stage(UiPreview *self)
{
    return GTK_WIDGET(self->stage);
}

static void finalize(GObject *object)
{
    g_object_unref(UI_PREVIEW(object)->bindings);
    g_object_unref(UI_PREVIEW(object)->signals);
    G_OBJECT_CLASS(ui_preview_parent_class)->finalize(object);
}

static void ui_preview_class_init(UiPreviewClass *class)
{
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->finalize = finalize;
    g_type_ensure(UI_TYPE_STAGE);
    gtk_widget_class_set_template_from_resource(widget, "/org/chamfer/Chamfer/views/preview.ui");
    gtk_widget_class_bind_template_child(widget, UiPreview, stage);
    gtk_widget_class_bind_template_child(widget, UiPreview, caption);
    gtk_widget_class_bind_template_child(widget, UiPreview, log);
    gtk_widget_class_bind_template_child(widget, UiPreview, more);
    gtk_widget_class_bind_template_child(widget, UiPreview, speed);
    gtk_widget_class_bind_template_child(widget, UiPreview, hitbox_width);
    gtk_widget_class_bind_template_child(widget, UiPreview, hitbox_height);
    gtk_widget_class_bind_template_callback(widget, update_caption);
}

static void ui_preview_init(UiPreview *self)
{
    const GBindingFlags both = G_BINDING_BIDIRECTIONAL;
    g_autoptr(GMenuModel) menu = ui_preview_menu_new();

    self->bindings = g_binding_group_new();
    self->signals = g_signal_group_new(ED_TYPE_PLAYTEST);
    gtk_widget_init_template(GTK_WIDGET(self));
    gtk_menu_button_set_menu_model(self->more, menu);
    g_binding_group_bind(self->bindings, "speed", self->speed, "value", both);
    g_binding_group_bind(self->bindings, "hitbox-width", self->hitbox_width, "value", both);
    g_binding_group_bind(self->bindings, "hitbox-height", self->hitbox_height, "value", both);
    g_signal_group_connect_swapped(self->signals, "notify", G_CALLBACK(update_caption), self);
    g_signal_group_connect_swapped(self->signals, "changed", G_CALLBACK(update_caption), self);
    g_signal_group_connect_swapped(self->signals, "logged", G_CALLBACK(update_log), self);
    g_signal_connect_data(self->log, "map", G_CALLBACK(update_log), self, NULL,
                          G_CONNECT_SWAPPED | G_CONNECT_AFTER);
}
