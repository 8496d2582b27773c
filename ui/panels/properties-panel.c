#include "panels/properties-panel.h"

#include "dialogs/prompts.h"
#include "panels/field-row.h"
#include "work/loop.h"

#include <glib/gi18n.h>

/* Rows are slow to make, and a map may have thousands of properties. */
#define PAGE_ROWS 200

struct _UiPropertiesPanel {
    UiPanel parent;
    GtkStack *pages;
    AdwStatusPage *nothing;
    GtkLabel *summary;
    GtkBox *form;
    GtkScrolledWindow *scroller;
    GtkButton *show_more;

    GSimpleAction *kind; /* its state is the EdSubjectKind that is shown */
    EdSubject *subject;
    GPtrArray *fields;
    GPtrArray *rows; /* one for each field that is shown */
    gboolean stale;
    guint shown; /* rows, at most */
    guint idle, reveal;
    gboolean added; /* a property, which should come into view */

    GtkEditable *new_name; /* in the question that is up */
    GtkDropDown *new_type;
};

G_DEFINE_FINAL_TYPE(UiPropertiesPanel, ui_properties_panel, UI_TYPE_PANEL)

static EdSubjectKind kind_shown(UiPropertiesPanel *self)
{
    g_autoptr(GVariant) state = g_action_get_state(G_ACTION(self->kind));
    return (EdSubjectKind)g_variant_get_int32(state);
}

static void remove_rows(UiPropertiesPanel *self, guint first)
{
    for (guint i = first; i < self->rows->len; i++)
        ui_field_row_detach(self->rows->pdata[i]);
    while (self->rows->len > first)
        gtk_box_remove(self->form, g_ptr_array_steal_index(self->rows, self->rows->len - 1));
}

static void forget_subject(UiPropertiesPanel *self)
{
    remove_rows(self, 0);
    self->added = FALSE;
    self->shown = PAGE_ROWS;
    g_clear_pointer(&self->fields, g_ptr_array_unref);
    g_clear_pointer(&self->subject, ed_subject_free);
}

/* Rows that still suit their fields stay, and with them the focus and what is being typed. */
static void show_fields(UiPropertiesPanel *self)
{
    GPtrArray *fields = ed_subject_list_fields(self->subject);
    guint kept = 0;
    while (kept < MIN(fields->len, self->rows->len) &&
           ui_field_row_suits(self->rows->pdata[kept], fields->pdata[kept]))
        kept++;
    remove_rows(self, kept);
    for (guint i = 0; i < MIN(fields->len, self->shown); i++) {
        if (i >= kept) {
            g_ptr_array_add(self->rows, ui_field_row_new(fields->pdata[i]));
            gtk_box_append(self->form, self->rows->pdata[i]);
        }
        ui_field_row_show(self->rows->pdata[i], self->subject, fields->pdata[i]);
    }
    g_clear_pointer(&self->fields, g_ptr_array_unref);
    self->fields = fields;

    g_autofree char *more =
        g_strdup_printf(_("Show More (%u Left)"), fields->len - self->rows->len);
    gtk_button_set_label(self->show_more, more);
    gtk_widget_set_visible(GTK_WIDGET(self->show_more), fields->len > self->rows->len);
    g_autofree char *summary = ed_subject_describe(self->subject);
    gtk_label_set_text(self->summary, summary);
}

static void show_nothing(UiPropertiesPanel *self)
{
    const char *const texts[][2] = {
        [ED_SUBJECT_MAP] = {_("No Map"), NULL},
        [ED_SUBJECT_LAYER] = {_("No Layer"), _("Choose one in the Layers panel")},
        [ED_SUBJECT_TILE] = {_("No Tile"), _("Pick one in the Tiles panel")},
        [ED_SUBJECT_OBJECTS] = {_("No Object"), _("Select one on the canvas")},
    };
    adw_status_page_set_title(self->nothing, texts[kind_shown(self)][0]);
    adw_status_page_set_description(self->nothing, texts[kind_shown(self)][1]);
}

void ui_properties_panel_apply(UiPropertiesPanel *self)
{
    for (guint i = 0; i < self->rows->len; i++)
        ui_field_row_apply(self->rows->pdata[i]);
}

static gboolean refresh(void *data)
{
    UiPropertiesPanel *self = data;
    EdDocument *document = ui_panel_get_document(self);
    g_autoptr(EdSubject) subject =
        document != NULL ? ed_subject_new(document, kind_shown(self), ui_panel_get_tile(self))
                         : NULL;
    if (subject == NULL || self->subject == NULL || !ed_subject_equal(subject, self->subject)) {
        ui_properties_panel_apply(self);
        forget_subject(self);
        self->subject = g_steal_pointer(&subject);
    }
    self->idle = 0;
    self->stale = FALSE;
    if (self->subject != NULL)
        show_fields(self);
    else
        show_nothing(self);
    gtk_stack_set_visible_child_name(self->pages, self->subject != NULL ? "form" : "nothing");
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "properties.add", self->subject != NULL);
    return G_SOURCE_REMOVE;
}

/* The form is made anew once a frame at most, and only while it can be seen. */
static void refresh_soon(UiPropertiesPanel *self)
{
    self->stale = TRUE;
    if (self->idle == 0 && gtk_widget_get_mapped(GTK_WIDGET(self)))
        self->idle = ed_later(G_PRIORITY_HIGH_IDLE, 0, refresh, self);
}

static void on_map(UiPropertiesPanel *self)
{
    if (self->stale)
        refresh_soon(self);
}

static void show_kind(UiPropertiesPanel *self, EdSubjectKind kind)
{
    g_simple_action_set_state(self->kind, g_variant_new_int32((gint32)kind));
}

/* The panel turns to whatever the user has just chosen. */
static void changed(UiPanel *panel, unsigned what)
{
    UiPropertiesPanel *self = UI_PROPERTIES_PANEL(panel);
    EdDocument *document = ui_panel_get_document(self);
    const gboolean objects =
        document != NULL && ed_document_get_selected_objects(document)->len > 0;
    if (what & ED_CHANGED_MAP) {
        forget_subject(self);
        show_kind(self, objects ? ED_SUBJECT_OBJECTS : ED_SUBJECT_MAP);
    } else if ((what & UI_CHANGED_SELECTED_OBJECTS) && objects) {
        show_kind(self, ED_SUBJECT_OBJECTS);
    } else if ((what & UI_CHANGED_CURRENT_LAYER) && !objects) {
        show_kind(self, ED_SUBJECT_LAYER);
    } else if ((what & UI_CHANGED_STAMP) && ui_panel_get_tile(self).tileset != NULL) {
        show_kind(self, ED_SUBJECT_TILE);
    }
    if (what & ~(unsigned)(ED_CHANGED_CELLS | ED_CHANGED_WALLS))
        refresh_soon(self);
}

/* A new property is the last field. This runs once its row has been laid out. */
static gboolean reveal_added(void *data)
{
    UiPropertiesPanel *self = data;
    GtkAdjustment *adjustment = gtk_scrolled_window_get_vadjustment(self->scroller);
    self->reveal = 0;
    gtk_adjustment_set_value(adjustment, gtk_adjustment_get_upper(adjustment));
    if (self->rows->len > 0)
        gtk_widget_child_focus(self->rows->pdata[self->rows->len - 1], GTK_DIR_TAB_FORWARD);
    return G_SOURCE_REMOVE;
}

static void on_form_resized(UiPropertiesPanel *self)
{
    if (self->added && !self->stale && self->reveal == 0) {
        self->added = FALSE;
        self->reveal = ed_later(G_PRIORITY_DEFAULT_IDLE, 0, reveal_added, self);
    }
}

static void on_show_more(UiPropertiesPanel *self)
{
    self->shown += PAGE_ROWS;
    refresh_soon(self);
}

static void on_add_answered(const char *id, void *data)
{
    UiPropertiesPanel *self = data;
    if (!g_str_equal(id, "add") || self->subject == NULL)
        return;
    g_autoptr(GError) error = NULL;
    g_autofree char *name = g_strstrip(g_strdup(gtk_editable_get_text(self->new_name)));
    const chf_property_type type = (chf_property_type)gtk_drop_down_get_selected(self->new_type);
    if (ed_subject_add_property(self->subject, name, type, &error))
        self->added = TRUE;
    else
        ui_show_error(GTK_WIDGET(self), _("Could Not Add the Property"), error->message);
}

static void ask_to_add(GtkWidget *widget, const char *action G_GNUC_UNUSED,
                       GVariant *parameter G_GNUC_UNUSED)
{
    UiPropertiesPanel *self = UI_PROPERTIES_PANEL(widget);
    const UiResponse responses[] = {{"cancel", _("_Cancel"), ADW_RESPONSE_DEFAULT},
                                    {"add", _("_Add"), ADW_RESPONSE_SUGGESTED},
                                    {0}};
    const char *types[CHF_PROPERTY_OBJECT + 2] = {0};
    for (int type = 0; type <= CHF_PROPERTY_OBJECT; type++)
        types[type] = chf_property_type_name((chf_property_type)type);
    self->new_name = GTK_EDITABLE(ui_entry_new(_("Name"), ""));
    self->new_type = GTK_DROP_DOWN(ui_named(gtk_drop_down_new_from_strings(types), _("Type")));
    GtkWidget *form = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
    gtk_box_append(GTK_BOX(form), GTK_WIDGET(self->new_name));
    gtk_box_append(GTK_BOX(form), GTK_WIDGET(self->new_type));
    ui_ask_with(widget, _("Add Property"), NULL, form, responses, on_add_answered, self, NULL);
}

static void dispose(GObject *object)
{
    UiPropertiesPanel *self = UI_PROPERTIES_PANEL(object);
    G_OBJECT_CLASS(ui_properties_panel_parent_class)->dispose(object);
    g_clear_handle_id(&self->idle, g_source_remove);
    g_clear_handle_id(&self->reveal, g_source_remove);
}

static void finalize(GObject *object)
{
    UiPropertiesPanel *self = UI_PROPERTIES_PANEL(object);
    g_ptr_array_unref(self->rows);
    g_object_unref(self->kind);
    G_OBJECT_CLASS(ui_properties_panel_parent_class)->finalize(object);
}

static void ui_properties_panel_class_init(UiPropertiesPanelClass *class)
{
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = dispose;
    G_OBJECT_CLASS(class)->finalize = finalize;
    UI_PANEL_CLASS(class)->changed = changed;
    gtk_widget_class_install_action(widget, "properties.add", NULL, ask_to_add);
    gtk_widget_class_set_template_from_resource(widget,
                                                "/org/chamfer/Chamfer/panels/properties-panel.ui");
    gtk_widget_class_bind_template_child(widget, UiPropertiesPanel, pages);
    gtk_widget_class_bind_template_child(widget, UiPropertiesPanel, nothing);
    gtk_widget_class_bind_template_child(widget, UiPropertiesPanel, summary);
    gtk_widget_class_bind_template_child(widget, UiPropertiesPanel, form);
    gtk_widget_class_bind_template_child(widget, UiPropertiesPanel, scroller);
    gtk_widget_class_bind_template_child(widget, UiPropertiesPanel, show_more);
    gtk_widget_class_bind_template_callback(widget, on_map);
    gtk_widget_class_bind_template_callback(widget, on_show_more);
}

static void ui_properties_panel_init(UiPropertiesPanel *self)
{
    self->rows = g_ptr_array_new();
    self->stale = TRUE;
    self->kind = g_simple_action_new_stateful("kind", G_VARIANT_TYPE_INT32,
                                              g_variant_new_int32(ED_SUBJECT_MAP));
    g_signal_connect_object(self->kind, "notify::state", G_CALLBACK(refresh_soon), self,
                            G_CONNECT_SWAPPED);
    g_autoptr(GSimpleActionGroup) actions = g_simple_action_group_new();
    g_action_map_add_action(G_ACTION_MAP(actions), G_ACTION(self->kind));
    gtk_widget_insert_action_group(GTK_WIDGET(self), "subject", G_ACTION_GROUP(actions));
    gtk_widget_init_template(GTK_WIDGET(self));
    g_signal_connect_object(gtk_scrolled_window_get_vadjustment(self->scroller), "changed",
                            G_CALLBACK(on_form_resized), self, G_CONNECT_SWAPPED);
}

GtkWidget *ui_properties_panel_new(EdToolbox *toolbox)
{
    return ui_panel_new(UI_TYPE_PROPERTIES_PANEL, toolbox);
}

void ui_properties_panel_set_document(UiPropertiesPanel *self, EdDocument *document)
{
    ui_properties_panel_apply(self);
    ui_panel_set_document(UI_PANEL(self), document);
}
