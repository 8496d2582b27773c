#include "window/shortcuts.h"

#include "app/commands.h"
#include "dialogs/dialog.h"

#include <glib/gi18n-lib.h>

#define COLUMNS 3

static const struct {
    const char *label, *gesture;
} pointer_uses[] = {
    {N_("Draw a Line with the Brush"), N_("Shift+click")},
    {N_("Capture a Stamp"), N_("Right-drag")},
    {N_("Put the Character There"), N_("Ctrl+click")},
    {N_("Walk the Character There"), N_("Shift+Ctrl+click")},
    {N_("Pan"), N_("Space+drag, middle-drag")},
    {N_("Zoom at the Pointer"), N_("Ctrl+wheel")},
    {N_("Cancel, or Select Nothing"), N_("Escape")},
    {N_("Finish a Polyline"), N_("Enter")},
};

typedef struct {
    GtkBox *box;
    int rows;
} Column;

/* Starts a group in the column that is shortest so far, and returns that. */
static Column *add_group(Column columns[COLUMNS], const char *title)
{
    GtkWidget *heading = g_object_new(GTK_TYPE_LABEL, "label", title, "xalign", 0.0, NULL);
    Column *column = columns;

    for (int i = 1; i < COLUMNS; i++) {
        if (columns[i].rows < column->rows)
            column = &columns[i];
    }
    gtk_widget_add_css_class(heading, "heading");
    gtk_box_append(column->box, heading);
    column->rows += 2;
    return column;
}

static void add_row(Column *column, const char *label, const char *key)
{
    GtkBox *row = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 12));
    GtkWidget *cap = g_object_new(GTK_TYPE_LABEL, "label", key, "valign", GTK_ALIGN_CENTER, NULL);

    gtk_widget_add_css_class(cap, "key");
    gtk_box_append(row, g_object_new(GTK_TYPE_LABEL, "label", label, "xalign", 0.0, "hexpand", TRUE,
                                     "wrap", TRUE, NULL));
    gtk_box_append(row, cap);
    gtk_box_append(column->box, GTK_WIDGET(row));
    column->rows++;
}

static GtkWidget *table_new(void)
{
    GtkBox *table = g_object_new(GTK_TYPE_BOX, "homogeneous", TRUE, "spacing", 36, NULL);
    Column columns[COLUMNS];

    gtk_widget_add_css_class(GTK_WIDGET(table), "key-table");
    for (int i = 0; i < COLUMNS; i++) {
        columns[i] = (Column){GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 4)), 0};
        gtk_box_append(table, GTK_WIDGET(columns[i].box));
    }

    Column *column = add_group(columns, _("On the Canvas"));
    for (size_t i = 0; i < G_N_ELEMENTS(pointer_uses); i++)
        add_row(column, _(pointer_uses[i].label), _(pointer_uses[i].gesture));
    for (const UiCommandGroup *group = ui_command_groups; group->title != NULL; group++) {
        column = add_group(columns, _(group->title));
        for (const UiCommand *command = group->commands; command->label != NULL; command++) {
            g_autofree char *key = ui_command_dup_key(command);
            if (key != NULL)
                add_row(column, _(command->label), key);
        }
    }
    return GTK_WIDGET(table);
}

void ui_shortcuts_present(GtkWindow *parent)
{
    GtkBox *content = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 0));
    UiDialog *dialog =
        g_object_new(UI_TYPE_DIALOG, "title", _("Shortcuts"), "resizable", TRUE, "default-width",
                     1100, "default-height", 640, "content", content, NULL);

    gtk_box_append(content, adw_header_bar_new());
    gtk_box_append(content,
                   g_object_new(GTK_TYPE_SCROLLED_WINDOW, "vexpand", TRUE, "hscrollbar-policy",
                                GTK_POLICY_NEVER, "child", table_new(), NULL));
    ui_dialog_present(dialog, GTK_WIDGET(parent));
}
