/* Everything that the user can ask for by name. The keys, tooltips, shortcuts window and command
 * search all read this one table. */
#pragma once

#include <gtk/gtk.h>

typedef struct {
    const char *action; /* a detailed action name */
    const char *label;  /* untranslated */
    const char *keys;   /* accelerators, the main one first, separated by spaces; or NULL */
} UiCommand;

typedef struct {
    const char *title;         /* untranslated */
    const UiCommand *commands; /* ended by one with no label */
} UiCommandGroup;

/* Ended by one with no title. A command with no action names, in words, keys that are held.
 */
extern const UiCommandGroup ui_command_groups[];

/* The command with that detailed action name, or NULL. */
const UiCommand *ui_command_find(const char *action);

/* Gives a window the keys of all commands. Returns the controller of all but the function keys,
 * which gets them only if the focused control does not, until its phase is changed. */
GtkEventController *ui_commands_add_keys(GtkWidget *window);

/* The main key as users read it, such as "Ctrl+S", or NULL. */
char *ui_command_dup_key(const UiCommand *command);

/* Gives a control the name and key of a command, as its tooltip and accessible name. */
void ui_command_describe(GtkWidget *control, const char *action);

/* The same for each button in and below `widget` that runs a command. */
void ui_commands_describe(GtkWidget *widget);
