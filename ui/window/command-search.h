/* A popover that finds any command by a few letters of its name, and runs it. */
#pragma once

#include <gtk/gtk.h>

#define UI_TYPE_COMMAND_SEARCH (ui_command_search_get_type())
G_DECLARE_FINAL_TYPE(UiCommandSearch, ui_command_search, UI, COMMAND_SEARCH, GtkPopover)
