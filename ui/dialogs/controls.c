#include "dialogs/controls.h"

void ui_set_accessible_name(GtkWidget *control, const char *name)
{
    GtkWidget *inner = gtk_widget_get_first_child(control);
    gtk_accessible_update_property(GTK_ACCESSIBLE(control), GTK_ACCESSIBLE_PROPERTY_LABEL, name,
                                   -1);
    /* What takes the focus in a drop-down or a colour button is a button inside it. */
    if (GTK_IS_BUTTON(inner))
        gtk_accessible_update_property(GTK_ACCESSIBLE(inner), GTK_ACCESSIBLE_PROPERTY_LABEL, name,
                                       -1);
}

GtkWidget *ui_named(GtkWidget *control, const char *name)
{
    gtk_widget_set_tooltip_text(control, name);
    ui_set_accessible_name(control, name);
    return control;
}

void ui_set_css_class(void *widget, const char *name, gboolean present)
{
    if (present)
        gtk_widget_add_css_class(widget, name);
    else
        gtk_widget_remove_css_class(widget, name);
}

void ui_set_sensitive(GtkWidget *widget, gboolean sensitive)
{
    GtkRoot *root = gtk_widget_get_root(widget);
    GtkWidget *focus = root != NULL ? gtk_root_get_focus(root) : NULL;
    if (!sensitive && focus != NULL && gtk_widget_is_ancestor(focus, widget))
        gtk_root_set_focus(root, NULL);
    gtk_widget_set_sensitive(widget, sensitive);
}

char *ui_capitalised(const char *message)
{
    char first[8] = {0};
    g_unichar_to_utf8(g_unichar_totitle(g_utf8_get_char(message)), first);
    return g_strconcat(first, *message != '\0' ? g_utf8_next_char(message) : "", NULL);
}

GtkWidget *ui_text_box_new(const char *name, const char *text, gboolean editable)
{
    GtkWidget *view =
        g_object_new(GTK_TYPE_TEXT_VIEW, "editable", editable, "cursor-visible", editable,
                     "wrap-mode", GTK_WRAP_WORD_CHAR, "accepts-tab", FALSE, "left-margin", 8,
                     "right-margin", 8, "top-margin", 8, "bottom-margin", 8, NULL);
    gtk_text_buffer_set_text(gtk_text_view_get_buffer(GTK_TEXT_VIEW(view)), text, -1);
    ui_set_accessible_name(view, name);
    return g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", view, "has-frame", TRUE,
                        "height-request", 240, "width-request", 400, NULL);
}

GtkWidget *ui_entry_new(const char *name, const char *text)
{
    return ui_named(g_object_new(GTK_TYPE_ENTRY, "text", text, "placeholder-text", name,
                                 "activates-default", TRUE, "hexpand", TRUE, NULL),
                    name);
}

static void on_width_changed(GtkSpinButton *width, GtkSpinButton *height)
{
    int *was = g_object_get_data(G_OBJECT(width), "was");
    const int now = gtk_spin_button_get_value_as_int(width);
    if (gtk_spin_button_get_value_as_int(height) == *was)
        gtk_spin_button_set_value(height, now);
    *was = now;
}

void ui_spin_buttons_keep_square(GtkSpinButton *width, GtkSpinButton *height)
{
    g_object_set_data_full(G_OBJECT(width), "was", g_new0(int, 1), g_free);
    on_width_changed(width, height);
    g_signal_connect_object(width, "value-changed", G_CALLBACK(on_width_changed), height, 0);
}

static void add_label(GtkListItemFactory *factory G_GNUC_UNUSED, GtkListItem *item)
{
    gtk_list_item_set_child(
        item, g_object_new(GTK_TYPE_LABEL, "xalign", 0.0F, "ellipsize", PANGO_ELLIPSIZE_END, NULL));
}

static void show_string(GtkListItemFactory *factory G_GNUC_UNUSED, GtkListItem *item)
{
    gtk_label_set_text(GTK_LABEL(gtk_list_item_get_child(item)),
                       gtk_string_object_get_string(gtk_list_item_get_item(item)));
}

void ui_drop_down_ellipsize(GtkDropDown *drop_down)
{
    g_autoptr(GObject) factory = G_OBJECT(gtk_signal_list_item_factory_new());
    g_signal_connect(factory, "setup", G_CALLBACK(add_label), NULL);
    g_signal_connect(factory, "bind", G_CALLBACK(show_string), NULL);
    /* The list keeps GTK's own rows, which tick the current one. */
    g_object_set(drop_down, "list-factory", gtk_drop_down_get_factory(drop_down), "factory",
                 factory, NULL);
}

void ui_drop_down_set_strings(GtkDropDown *drop_down, const char *const *strings)
{
    GtkStringList *list = GTK_STRING_LIST(gtk_drop_down_get_model(drop_down));
    const guint listed = g_list_model_get_n_items(G_LIST_MODEL(list));
    guint same = 0;
    while (same < listed && g_strcmp0(strings[same], gtk_string_list_get_string(list, same)) == 0)
        same++;
    if (same < listed || strings[same] != NULL)
        gtk_string_list_splice(list, same, listed - same, strings + same);
}
