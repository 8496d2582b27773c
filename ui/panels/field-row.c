#include "panels/field-row.h"

#include "dialogs/prompts.h"
#include "work/loop.h"

#include <glib/gi18n.h>

#define INDENT 12

struct _UiFieldRow {
    GtkBox parent;
    GtkLabel *name, *problem;
    GtkBox *editors;
    GtkWidget *more, *reset;

    /* One of the first three, and a colour button beside an entry. */
    GtkEntry *entry;
    GtkDropDown *list;
    GtkCheckButton *check;
    GtkWidget *color;

    char *shape; /* sums up what the editor was made for */
    const EdSubject *subject;
    const EdField *field;
    gboolean showing; /* the editor is being set from the field */
    gboolean typed;   /* the entry holds text that the field has not taken */
    GtkWidget *form;  /* of the question that is up */
};

G_DEFINE_FINAL_TYPE(UiFieldRow, ui_field_row, GTK_TYPE_BOX)

static gboolean is_check(const EdField *field)
{
    return field->type == CHF_PROPERTY_BOOL && field->problem == NULL;
}

static char *shape_of(const EdField *field)
{
    g_autofree char *path = g_strjoinv("\n", field->path);
    return g_strdup_printf("%d %d %d %d %d %s", field->kind, field->type, field->read_only,
                           is_check(field), field->choices != NULL, path);
}

gboolean ui_field_row_suits(UiFieldRow *self, const EdField *field)
{
    g_autofree char *shape = shape_of(field);
    return g_str_equal(shape, self->shape);
}

/* Showing */

static void show_problem(UiFieldRow *self, const char *problem)
{
    gtk_label_set_text(self->problem, problem);
    gtk_widget_set_visible(GTK_WIDGET(self->problem), problem != NULL);
    if (self->entry != NULL)
        ui_set_css_class(self->entry, "error", problem != NULL);
}

/* A value that is none of the choices is listed after them, so that it shows and stays. */
static void show_choices(UiFieldRow *self, const EdField *field)
{
    guint position = 0;
    const char *value = *field->value == '\0' && !field->own ? field->choices[0] : field->value;
    while (field->choices[position] != NULL &&
           (field->mixed || g_ascii_strcasecmp(field->choices[position], value) != 0))
        position++;
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_addv(builder, (const char **)field->choice_labels);
    if (field->choices[position] == NULL)
        g_strv_builder_add(builder, field->mixed ? _("Various") : value);
    g_auto(GStrv) labels = g_strv_builder_end(builder);
    ui_drop_down_set_strings(self->list, (const char *const *)labels);
    gtk_drop_down_set_selected(self->list, position);
}

static void show_text(UiFieldRow *self, const EdField *field)
{
    const char *text = field->mixed ? "" : field->value;
    if (!self->typed && !g_str_equal(gtk_editable_get_text(GTK_EDITABLE(self->entry)), text))
        gtk_editable_set_text(GTK_EDITABLE(self->entry), text);
    gtk_entry_set_placeholder_text(self->entry, field->mixed ? _("Various") : NULL);
    if (self->color != NULL) {
        chf_color color = {0};
        chf_color_parse(text, &color);
        ui_color_button_set(self->color, color);
    }
}

void ui_field_row_show(UiFieldRow *self, const EdSubject *subject, const EdField *field)
{
    self->subject = subject;
    self->field = field;
    self->showing = TRUE;
    if (self->list != NULL) {
        show_choices(self, field);
    } else if (self->check != NULL) {
        bool truth = false;
        chf_bool_parse(field->value, &truth);
        gtk_check_button_set_active(self->check, truth && !field->mixed);
        gtk_check_button_set_inconsistent(self->check, field->mixed);
    } else {
        show_text(self, field);
    }
    self->showing = FALSE;
    if (!self->typed)
        show_problem(self, field->problem);

    ui_set_css_class(self->name, "dim-label", field->kind != ED_FIELD_ATTRIBUTE && !field->own);
    gtk_widget_set_visible(self->more, field->kind != ED_FIELD_CLASS && field->own);
    gtk_widget_set_visible(self->reset, field->kind == ED_FIELD_CLASS && field->own);
}

void ui_field_row_detach(UiFieldRow *self)
{
    self->subject = NULL;
    self->field = NULL;
}

/* Editing */

static void set(UiFieldRow *self, const char *text)
{
    if (self->showing || self->field == NULL)
        return;
    g_autoptr(GError) error = NULL;
    if (!ed_subject_set(self->subject, self->field, text, &error)) {
        show_problem(self, error->message);
        return;
    }
    self->typed = FALSE;
    show_problem(self, NULL);
}

void ui_field_row_apply(UiFieldRow *self)
{
    /* The card of a long edit takes the focus from the field. */
    if (!self->typed || self->field == NULL || ed_loop_is_mid_edit())
        return;
    const char *text = gtk_editable_get_text(GTK_EDITABLE(self->entry));
    if (*text != '\0' || self->field->kind != ED_FIELD_CLASS) {
        set(self, text);
        return;
    }
    /* Emptying what a class reads asks for its default. */
    self->typed = FALSE;
    ed_subject_remove_property(self->subject, self->field);
    ui_field_row_show(self, self->subject, self->field);
}

static void on_typed(UiFieldRow *self)
{
    self->typed |= !self->showing;
}

static gboolean on_key(UiFieldRow *self, guint key)
{
    if (key != GDK_KEY_Escape || !self->typed || self->field == NULL)
        return FALSE;
    self->typed = FALSE;
    ui_field_row_show(self, self->subject, self->field);
    return TRUE;
}

static void on_chosen(UiFieldRow *self)
{
    const guint position = gtk_drop_down_get_selected(self->list);
    if (self->field != NULL && position < g_strv_length(self->field->choices))
        set(self, self->field->choices[position]);
}

static void on_toggled(UiFieldRow *self)
{
    set(self, gtk_check_button_get_active(self->check) ? "true" : "false");
}

static void on_color_set(UiFieldRow *self)
{
    const chf_color color = ui_color_button_get(self->color);
    g_autofree char *text =
        g_strdup_printf("#%02x%02x%02x%02x", color.alpha, color.red, color.green, color.blue);
    set(self, text);
}

static void on_file_chosen(const char *path, void *self)
{
    if (path != NULL)
        set(self, path);
}

static void on_lines_answered(const char *id, void *data)
{
    UiFieldRow *self = data;
    if (!g_str_equal(id, "apply"))
        return;
    g_autofree char *text = NULL;
    g_object_get(gtk_text_view_get_buffer(GTK_TEXT_VIEW(self->form)), "text", &text, NULL);
    set(self, text);
}

static void edit_lines(UiFieldRow *self)
{
    const UiResponse responses[] = {{"cancel", _("_Cancel"), ADW_RESPONSE_DEFAULT},
                                    {"apply", _("_Apply"), ADW_RESPONSE_SUGGESTED},
                                    {0}};
    GtkWidget *frame =
        ui_text_box_new(self->field->label, gtk_editable_get_text(GTK_EDITABLE(self->entry)), TRUE);
    self->form = gtk_scrolled_window_get_child(GTK_SCROLLED_WINDOW(frame));
    ui_ask_with(GTK_WIDGET(self), self->field->label, NULL, frame, responses, on_lines_answered,
                self, NULL);
}

static void on_icon_clicked(UiFieldRow *self)
{
    if (self->field != NULL && self->field->type == CHF_PROPERTY_FILE)
        ui_choose_file(GTK_WIDGET(self), &(UiFileRequest){.title = self->field->label},
                       on_file_chosen, self, NULL);
    else if (self->field != NULL)
        edit_lines(self);
}

static void on_rename_answered(const char *id, void *data)
{
    UiFieldRow *self = data;
    g_autoptr(GError) error = NULL;
    if (g_str_equal(id, "rename") && self->field != NULL &&
        !ed_subject_rename_property(self->subject, self->field,
                                    gtk_editable_get_text(GTK_EDITABLE(self->form)), &error))
        show_problem(self, error->message);
}

static void remove_field(GtkWidget *widget, const char *action G_GNUC_UNUSED,
                         GVariant *parameter G_GNUC_UNUSED)
{
    UiFieldRow *self = UI_FIELD_ROW(widget);
    self->typed = FALSE;
    if (self->field != NULL)
        ed_subject_remove_property(self->subject, self->field);
}

static void add_item(GtkWidget *widget, const char *action G_GNUC_UNUSED,
                     GVariant *parameter G_GNUC_UNUSED)
{
    UiFieldRow *self = UI_FIELD_ROW(widget);
    if (self->field != NULL)
        ed_subject_add_item(self->subject, self->field);
}

static void ask_to_rename(GtkWidget *widget, const char *action G_GNUC_UNUSED,
                          GVariant *parameter G_GNUC_UNUSED)
{
    UiFieldRow *self = UI_FIELD_ROW(widget);
    if (self->field == NULL)
        return;
    const UiResponse responses[] = {{"cancel", _("_Cancel"), ADW_RESPONSE_DEFAULT},
                                    {"rename", _("_Rename"), ADW_RESPONSE_SUGGESTED},
                                    {0}};
    self->form = ui_entry_new(_("Name"), self->field->label);
    ui_ask_with(widget, _("Rename Property"), NULL, self->form, responses, on_rename_answered, self,
                NULL);
}

/* Making */

static void add_entry_icon(UiFieldRow *self, const char *icon, const char *tooltip)
{
    g_object_set(self->entry, "secondary-icon-name", icon, "secondary-icon-tooltip-text", tooltip,
                 NULL);
    g_signal_connect_swapped(self->entry, "icon-release", G_CALLBACK(on_icon_clicked), self);
}

static GtkWidget *entry_new(UiFieldRow *self, const EdField *field)
{
    self->entry = g_object_new(GTK_TYPE_ENTRY, "width-chars", 3, "max-width-chars", 3, NULL);
    g_signal_connect_swapped(self->entry, "changed", G_CALLBACK(on_typed), self);
    g_signal_connect_swapped(self->entry, "activate", G_CALLBACK(ui_field_row_apply), self);
    if (field->type == CHF_PROPERTY_FILE)
        add_entry_icon(self, "document-open-symbolic", _("Choose a file"));
    else if (field->type == CHF_PROPERTY_STRING &&
             (field->kind != ED_FIELD_ATTRIBUTE || g_str_equal(field->path[0], "text")))
        add_entry_icon(self, "document-edit-symbolic", _("Edit on several lines"));
    return GTK_WIDGET(self->entry);
}

static GtkWidget *editor_new(UiFieldRow *self, const EdField *field)
{
    if (field->choices != NULL) {
        self->list = GTK_DROP_DOWN(gtk_drop_down_new_from_strings((const char *[]){NULL}));
        ui_drop_down_ellipsize(self->list);
        g_signal_connect_swapped(self->list, "notify::selected", G_CALLBACK(on_chosen), self);
        return GTK_WIDGET(self->list);
    }
    if (is_check(field)) {
        self->check = GTK_CHECK_BUTTON(gtk_check_button_new());
        g_signal_connect_swapped(self->check, "toggled", G_CALLBACK(on_toggled), self);
        return GTK_WIDGET(self->check);
    }
    return entry_new(self, field);
}

GtkWidget *ui_field_row_new(const EdField *field)
{
    UiFieldRow *self = g_object_new(UI_TYPE_FIELD_ROW, NULL);
    self->shape = shape_of(field);
    gtk_label_set_text(self->name, field->label);
    const int depth = (int)g_strv_length(field->path) - 1;
    gtk_widget_set_margin_start(GTK_WIDGET(self->name), MIN(depth, 4) * INDENT);

    GtkWidget *editor = ui_named(editor_new(self, field), field->label);
    const char *hint = field->hint != NULL ? field->hint : field->label;
    gtk_widget_set_tooltip_text(editor, hint);
    gtk_widget_set_tooltip_text(GTK_WIDGET(self->name), hint);
    gtk_widget_set_hexpand(editor, TRUE);
    gtk_widget_set_sensitive(GTK_WIDGET(self->editors), !field->read_only);
    gtk_box_append(self->editors, editor);
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "field.add-item",
                                  field->type == CHF_PROPERTY_LIST);
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "field.rename", field->kind != ED_FIELD_ITEM);
    if (field->type == CHF_PROPERTY_COLOR) {
        self->color = ui_color_button_new(_("Pick a colour"));
        g_signal_connect_swapped(self->color, "color-set", G_CALLBACK(on_color_set), self);
        gtk_box_append(self->editors, self->color);
    }
    return GTK_WIDGET(self);
}

static void finalize(GObject *object)
{
    g_free(UI_FIELD_ROW(object)->shape);
    G_OBJECT_CLASS(ui_field_row_parent_class)->finalize(object);
}

static void ui_field_row_class_init(UiFieldRowClass *class)
{
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->finalize = finalize;
    gtk_widget_class_install_action(widget, "field.remove", NULL, remove_field);
    gtk_widget_class_install_action(widget, "field.add-item", NULL, add_item);
    gtk_widget_class_install_action(widget, "field.rename", NULL, ask_to_rename);
    gtk_widget_class_set_template_from_resource(widget, "/org/chamfer/Chamfer/panels/field-row.ui");
    gtk_widget_class_bind_template_child(widget, UiFieldRow, name);
    gtk_widget_class_bind_template_child(widget, UiFieldRow, problem);
    gtk_widget_class_bind_template_child(widget, UiFieldRow, editors);
    gtk_widget_class_bind_template_child(widget, UiFieldRow, more);
    gtk_widget_class_bind_template_child(widget, UiFieldRow, reset);
    gtk_widget_class_bind_template_callback(widget, on_key);
    gtk_widget_class_bind_template_callback(widget, ui_field_row_apply);
}

static void ui_field_row_init(UiFieldRow *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
