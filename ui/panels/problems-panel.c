#include "panels/problems-panel.h"

#include "dialogs/controls.h"

#include <glib/gi18n-lib.h>

/* Nobody reads further, and each row costs a little on every new report. */
#define MOST_ROWS 200

struct _UiProblemsPanel {
    AdwBin parent;
    GtkLabel *summary;
    GtkWidget *busy;
    GtkStack *pages;
    GtkListBox *list;
    EdMonitor *monitor;
    GSignalGroup *signals;
    EdReport *report; /* row i shows its problem i */
    guint count;
};

G_DEFINE_FINAL_TYPE(UiProblemsPanel, ui_problems_panel, ADW_TYPE_BIN)

static guint go_to_signal;
static GParamSpec *count_property;

static const EdProblem *problem_of(UiProblemsPanel *self, GtkWidget *widget)
{
    GtkWidget *row = gtk_widget_get_ancestor(widget, GTK_TYPE_LIST_BOX_ROW);
    return &g_array_index(self->report->problems, EdProblem,
                          gtk_list_box_row_get_index(GTK_LIST_BOX_ROW(row)));
}

static void go_to_problem(UiProblemsPanel *self, GtkWidget *row)
{
    const EdProblem *problem = problem_of(self, row);
    EdDocument *document = ed_monitor_get_document(self->monitor);
    const chf_object *object =
        problem->object ? chf_map_find_object(ed_document_get_map(document), problem->object)
                        : NULL;
    if (object)
        ed_document_select_objects(document, &object, 1);
    g_signal_emit(self, go_to_signal, 0, (double)problem->place.x, (double)problem->place.y);
}

static void fix_problem(UiProblemsPanel *self, GtkWidget *button)
{
    go_to_problem(self, button);
    if (!ed_monitor_apply_fix(self->monitor, problem_of(self, button)))
        gtk_widget_error_bell(button);
}

static GtkWidget *new_icon(EdSeverity severity)
{
    static const struct {
        const char *icon, *style;
    } looks[] = {
        [ED_SEVERITY_ERROR] = {"dialog-error-symbolic", "error"},
        [ED_SEVERITY_WARNING] = {"dialog-warning-symbolic", "warning"},
        [ED_SEVERITY_NOTE] = {"dialog-question-symbolic", "dim-label"},
    };
    GtkWidget *icon = g_object_new(GTK_TYPE_IMAGE, "icon-name", looks[severity].icon, "valign",
                                   GTK_ALIGN_START, "margin-top", 2, NULL);
    gtk_widget_add_css_class(icon, looks[severity].style);
    ui_set_accessible_name(icon, _(ed_severity_name(severity)));
    return icon;
}

static GtkWidget *new_row(UiProblemsPanel *self, const EdProblem *problem)
{
    GtkGrid *grid = g_object_new(GTK_TYPE_GRID, "column-spacing", 8, "row-spacing", 2, "margin-top",
                                 6, "margin-bottom", 6, NULL);
    g_autofree char *message = ui_capitalised(problem->message);
    gtk_grid_attach(grid, new_icon(ed_problem_severity(problem)), 0, 0, 1, 1);
    gtk_grid_attach(grid,
                    g_object_new(GTK_TYPE_LABEL, "label", message, "xalign", 0.0, "hexpand", TRUE,
                                 "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "max-width-chars",
                                 20, NULL),
                    1, 0, 2, 1);
    if (problem->has_place) {
        g_autofree char *place = g_strdup_printf("%d, %d", problem->place.x, problem->place.y);
        gtk_grid_attach(grid,
                        g_object_new(GTK_TYPE_LABEL, "label", place, "xalign", 0.0, "hexpand", TRUE,
                                     "css-classes", (const char *[]){"dim-label", "caption", NULL},
                                     NULL),
                        1, 1, 1, 1);
    }
    if (problem->fix.kind != ED_FIX_NONE) {
        GtkWidget *button = gtk_button_new_with_label(problem->fix.label);
        gtk_widget_add_css_class(button, "caption");
        gtk_widget_set_tooltip_text(button, _("Make this edit. It can be undone."));
        g_signal_connect_swapped(button, "clicked", G_CALLBACK(fix_problem), self);
        gtk_grid_attach(grid, button, 2, 1, 1, 1);
    }
    GtkWidget *row =
        g_object_new(GTK_TYPE_LIST_BOX_ROW, "child", grid, "activatable", problem->has_place,
                     "tooltip-text", problem->has_place ? _("Go to this place") : NULL, NULL);
    ui_set_accessible_name(row, message);
    return row;
}

static bool look_alike(const EdReport *a, const EdReport *b, guint index)
{
    const EdProblem *first = &g_array_index(a->problems, EdProblem, index);
    const EdProblem *second = &g_array_index(b->problems, EdProblem, index);
    return first->place.x == second->place.x && first->place.y == second->place.y &&
           first->fix.label == second->fix.label && g_str_equal(first->message, second->message);
}

/* Rows that still say the same are kept, and with them the focus and the scroll position. */
static void update_rows(UiProblemsPanel *self, const EdReport *old)
{
    const guint count = self->report ? MIN(self->report->problems->len, MOST_ROWS) : 0;
    GtkListBoxRow *row;
    for (guint i = 0; i < count; i++) {
        row = gtk_list_box_get_row_at_index(self->list, (int)i);
        if (row && old && look_alike(old, self->report, i))
            continue;
        if (row)
            gtk_list_box_remove(self->list, GTK_WIDGET(row));
        gtk_list_box_insert(self->list,
                            new_row(self, &g_array_index(self->report->problems, EdProblem, i)),
                            (int)i);
    }
    while ((row = gtk_list_box_get_row_at_index(self->list, (int)count)))
        gtk_list_box_remove(self->list, GTK_WIDGET(row));
}

static void update_summary(UiProblemsPanel *self)
{
    const guint errors = self->report ? ed_report_count(self->report, ED_SEVERITY_ERROR) : 0;
    const guint warnings = self->report ? ed_report_count(self->report, ED_SEVERITY_WARNING) : 0;
    const guint listed = self->report ? self->report->problems->len : 0;
    g_autoptr(GString) text = g_string_new(NULL);
    if (listed > 0) {
        g_string_append_printf(
            text, g_dngettext(GETTEXT_PACKAGE, "%u error, ", "%u errors, ", errors), errors);
        g_string_append_printf(
            text, g_dngettext(GETTEXT_PACKAGE, "%u warning", "%u warnings", warnings), warnings);
    }
    if (listed > MOST_ROWS)
        g_string_append_printf(text, _(" (first %d shown)"), MOST_ROWS);
    gtk_label_set_text(self->summary, text->str);
    gtk_stack_set_visible_child_name(self->pages, self->report && listed == 0 ? "sound" : "list");
    self->count = errors + warnings;
    g_object_notify_by_pspec(G_OBJECT(self), count_property);
}

static void show_report(UiProblemsPanel *self)
{
    g_autoptr(EdReport) old = self->report;
    EdReport *report = self->monitor ? ed_monitor_get_report(self->monitor) : NULL;
    self->report = report ? ed_report_ref(report) : NULL;
    update_rows(self, old);
    update_summary(self);
}

static void show_busy(UiProblemsPanel *self)
{
    gtk_widget_set_opacity(self->busy, self->monitor && ed_monitor_is_busy(self->monitor));
}

GtkWidget *ui_problems_panel_new(void)
{
    return g_object_new(UI_TYPE_PROBLEMS_PANEL, NULL);
}

void ui_problems_panel_set_monitor(UiProblemsPanel *self, EdMonitor *monitor)
{
    g_signal_group_set_target(self->signals, monitor);
    g_set_object(&self->monitor, monitor);
    show_report(self);
    show_busy(self);
}

static void ui_problems_panel_get_property(GObject *object, guint id G_GNUC_UNUSED, GValue *value,
                                           GParamSpec *spec G_GNUC_UNUSED)
{
    g_value_set_uint(value, UI_PROBLEMS_PANEL(object)->count);
}

static void ui_problems_panel_dispose(GObject *object)
{
    UiProblemsPanel *self = UI_PROBLEMS_PANEL(object);
    g_clear_object(&self->signals);
    g_clear_object(&self->monitor);
    g_clear_pointer(&self->report, ed_report_unref);
    G_OBJECT_CLASS(ui_problems_panel_parent_class)->dispose(object);
}

static void ui_problems_panel_class_init(UiProblemsPanelClass *class)
{
    GObjectClass *object_class = G_OBJECT_CLASS(class);
    object_class->get_property = ui_problems_panel_get_property;
    object_class->dispose = ui_problems_panel_dispose;
    count_property = g_param_spec_uint("count", NULL, NULL, 0, G_MAXUINT, 0,
                                       G_PARAM_READABLE | G_PARAM_STATIC_STRINGS);
    g_object_class_install_property(object_class, 1, count_property);
    go_to_signal = g_signal_new("go-to", UI_TYPE_PROBLEMS_PANEL, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 2, G_TYPE_DOUBLE, G_TYPE_DOUBLE);

    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    gtk_widget_class_set_template_from_resource(widget_class,
                                                "/org/chamfer/Chamfer/panels/problems-panel.ui");
    gtk_widget_class_bind_template_child(widget_class, UiProblemsPanel, summary);
    gtk_widget_class_bind_template_child(widget_class, UiProblemsPanel, busy);
    gtk_widget_class_bind_template_child(widget_class, UiProblemsPanel, pages);
    gtk_widget_class_bind_template_child(widget_class, UiProblemsPanel, list);
    gtk_widget_class_bind_template_callback(widget_class, go_to_problem);
}

static void ui_problems_panel_init(UiProblemsPanel *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    self->signals = g_signal_group_new(ED_TYPE_MONITOR);
    g_signal_group_connect_swapped(self->signals, "changed", G_CALLBACK(show_report), self);
    g_signal_group_connect_swapped(self->signals, "notify::busy", G_CALLBACK(show_busy), self);
}
