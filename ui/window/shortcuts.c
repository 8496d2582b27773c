#include "window/shortcuts.h"

#include "app/commands.h"

#include <glib/gi18n-lib.h>

static const struct {
    const char *label, *keys, *gesture;
} pointer_uses[] = {
    {N_("Draw a Line with the Brush"), "<Shift>", N_("and click")},
    {N_("Put the Character There"), "<Control>", N_("and click")},
    {N_("Walk the Character There"), "<Control><Shift>", N_("and click")},
    {N_("Zoom at the Pointer"), "<Control>", N_("and turn the wheel")},
    {N_("Pan"), "space", N_("and drag, or drag with the middle button")},
    {N_("Capture a Stamp"), "", N_("Drag with the right button")},
    {N_("Cancel, or Select Nothing"), "Escape", ""},
    {N_("Finish a Polyline or Polygon"), "Return", ""},
};

static void G_GNUC_PRINTF(2, 3) append_markup(GString *text, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *escaped = g_markup_vprintf_escaped(format, arguments);
    va_end(arguments);
    g_string_append(text, escaped);
}

static void open_group(GString *text, const char *title)
{
    append_markup(text,
                  "<child><object class='GtkShortcutsGroup'><property name='title'>%s</property>",
                  title);
}

static void append_shortcut(GString *text, const char *title, const char *keys, const char *detail)
{
    append_markup(text,
                  "<child><object class='GtkShortcutsShortcut'><property name='title'>%s</property>"
                  "<property name='accelerator'>%.*s</property>",
                  title, (int)strcspn(keys, " "), keys);
    if (*detail != '\0')
        append_markup(text, "<property name='subtitle'>%s</property>", _(detail));
    g_string_append(text, "</object></child>");
}

/* Before GTK 4.14 only a builder can fill a GtkShortcutsWindow. */
void ui_shortcuts_present(GtkWindow *parent)
{
    g_autoptr(GString) text =
        g_string_new("<interface><object class='GtkShortcutsWindow' id='window'>"
                     "<property name='modal'>true</property>"
                     "<child><object class='GtkShortcutsSection'>"
                     "<property name='section-name'>keys</property>"
                     "<property name='max-height'>13</property>");

    for (const UiCommandGroup *group = ui_command_groups; group->title != NULL; group++) {
        open_group(text, _(group->title));
        for (const UiCommand *command = group->commands; command->label != NULL; command++) {
            if (command->keys != NULL)
                append_shortcut(text, _(command->label), command->keys, "");
        }
        g_string_append(text, "</object></child>");
    }
    open_group(text, _("On the Canvas"));
    for (size_t i = 0; i < G_N_ELEMENTS(pointer_uses); i++)
        append_shortcut(text, _(pointer_uses[i].label), pointer_uses[i].keys,
                        pointer_uses[i].gesture);
    g_string_append(text, "</object></child></object></child></object></interface>");

    g_autoptr(GtkBuilder) builder = gtk_builder_new_from_string(text->str, -1);
    GtkWindow *window = GTK_WINDOW(gtk_builder_get_object(builder, "window"));
    gtk_window_set_transient_for(window, parent);
    gtk_window_set_destroy_with_parent(window, TRUE);
    gtk_window_present(window);
}
