#include "window/command-search.h"

#include "app/commands.h"
#include "dialogs/controls.h"

#include <glib/gi18n-lib.h>

struct _UiCommandSearch {
    GtkPopover parent;
    GtkEditable *entry;
    GtkScrolledWindow *scroller;
    GtkListBox *list; /* filled when first shown; each row holds its "command" and "order" */
    int count;
};

G_DEFINE_FINAL_TYPE(UiCommandSearch, ui_command_search, GTK_TYPE_POPOVER)

static const UiCommand *command_of(GtkListBoxRow *row)
{
    return g_object_get_data(G_OBJECT(row), "command");
}

static void add_row(UiCommandSearch *self, const UiCommand *command)
{
    g_autofree char *key = ui_command_dup_key(command);
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 12);
    GtkWidget *row = g_object_new(GTK_TYPE_LIST_BOX_ROW, "child", box, NULL);
    GtkWidget *key_label = gtk_label_new(key);

    gtk_box_append(GTK_BOX(box), g_object_new(GTK_TYPE_LABEL, "label", _(command->label), "xalign",
                                              0.0, "hexpand", TRUE, NULL));
    gtk_widget_add_css_class(key_label, "dim-label");
    gtk_box_append(GTK_BOX(box), key_label);
    ui_set_accessible_name(row, _(command->label));
    g_object_set_data(G_OBJECT(row), "command", (void *)command);
    g_object_set_data(G_OBJECT(row), "order", GINT_TO_POINTER(self->count++));
    gtk_list_box_append(self->list, row);
}

/* Names that start with what was typed come first, so that a whole name runs its own command. */
static int rank(UiCommandSearch *self, GtkListBoxRow *row)
{
    g_autofree char *name = g_utf8_casefold(_(command_of(row)->label), -1);
    g_autofree char *text = g_utf8_casefold(gtk_editable_get_text(self->entry), -1);

    return GPOINTER_TO_INT(g_object_get_data(G_OBJECT(row), "order")) +
           (g_str_has_prefix(name, text) ? 0 : self->count);
}

static int compare_rows(GtkListBoxRow *a, GtkListBoxRow *b, void *self)
{
    return rank(self, a) - rank(self, b);
}

/* Selects the first row that can be run from `index` on, counting by `step`, and scrolls to it. */
static void select_from(UiCommandSearch *self, int index, int step)
{
    GtkListBoxRow *row;
    graphene_rect_t place;

    while ((row = gtk_list_box_get_row_at_index(self->list, index)) != NULL &&
           !(gtk_widget_get_visible(GTK_WIDGET(row)) && gtk_widget_get_sensitive(GTK_WIDGET(row))))
        index += step;
    if (row == NULL)
        return;
    gtk_list_box_select_row(self->list, row);
    if (gtk_widget_compute_bounds(GTK_WIDGET(row), GTK_WIDGET(self->list), &place))
        gtk_adjustment_clamp_page(gtk_scrolled_window_get_vadjustment(self->scroller),
                                  place.origin.y, place.origin.y + place.size.height);
}

/* Only the window's own actions are ever disabled. */
static gboolean can_run(UiCommandSearch *self, const UiCommand *command)
{
    GActionGroup *window = G_ACTION_GROUP(gtk_widget_get_root(GTK_WIDGET(self)));
    g_autofree char *name = g_strndup(command->action, strcspn(command->action, ":("));

    return !g_str_has_prefix(name, "win.") ||
           g_action_group_get_action_enabled(window, name + strlen("win."));
}

static void filter(UiCommandSearch *self)
{
    const char *text = gtk_editable_get_text(self->entry);
    GtkListBoxRow *row;

    for (int i = 0; (row = gtk_list_box_get_row_at_index(self->list, i)) != NULL; i++) {
        gtk_widget_set_visible(GTK_WIDGET(row),
                               g_str_match_string(text, _(command_of(row)->label), TRUE));
        gtk_widget_set_sensitive(GTK_WIDGET(row), can_run(self, command_of(row)));
    }
    gtk_list_box_invalidate_sort(self->list);
    gtk_list_box_unselect_all(self->list);
    select_from(self, 0, 1);
    gtk_adjustment_set_value(gtk_scrolled_window_get_vadjustment(self->scroller), 0);
}

static void start(UiCommandSearch *self)
{
    if (self->count == 0) {
        for (const UiCommandGroup *group = ui_command_groups; group->title != NULL; group++) {
            for (const UiCommand *command = group->commands; command->label != NULL; command++) {
                if (command->action != NULL)
                    add_row(self, command);
            }
        }
    }
    gtk_editable_set_text(self->entry, "");
    filter(self);
}

static void run_row(UiCommandSearch *self, GtkListBoxRow *row)
{
    g_autofree char *name = NULL;
    g_autoptr(GVariant) target = NULL;

    g_action_parse_detailed_name(command_of(row)->action, &name, &target, NULL);
    gtk_popover_popdown(GTK_POPOVER(self));
    gtk_widget_activate_action_variant(GTK_WIDGET(self), name, target);
}

static void run_selected(UiCommandSearch *self)
{
    GtkListBoxRow *row = gtk_list_box_get_selected_row(self->list);

    if (row != NULL)
        run_row(self, row);
}

static gboolean move_selection(UiCommandSearch *self, guint key)
{
    GtkListBoxRow *row = gtk_list_box_get_selected_row(self->list);
    const int step = (key == GDK_KEY_Down) - (key == GDK_KEY_Up);

    if (step != 0 && row != NULL)
        select_from(self, gtk_list_box_row_get_index(row) + step, step);
    return step != 0;
}

static void ui_command_search_class_init(UiCommandSearchClass *class)
{
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);

    gtk_widget_class_set_template_from_resource(widget,
                                                "/org/chamfer/Chamfer/window/command-search.ui");
    gtk_widget_class_bind_template_child(widget, UiCommandSearch, entry);
    gtk_widget_class_bind_template_child(widget, UiCommandSearch, scroller);
    gtk_widget_class_bind_template_child(widget, UiCommandSearch, list);
    gtk_widget_class_bind_template_callback(widget, start);
    gtk_widget_class_bind_template_callback(widget, filter);
    gtk_widget_class_bind_template_callback(widget, run_row);
    gtk_widget_class_bind_template_callback(widget, run_selected);
    gtk_widget_class_bind_template_callback(widget, move_selection);
    gtk_widget_class_bind_template_callback(widget, gtk_popover_popdown);
}

static void ui_command_search_init(UiCommandSearch *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    gtk_list_box_set_sort_func(self->list, compare_rows, self, NULL);
}
