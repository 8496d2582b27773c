/* A line for work that is under way: what it is, how far it has come, and a button to cancel it. */
#pragma once

#include "work/progress.h"

#include <gtk/gtk.h>

#define UI_TYPE_WORK_ROW (ui_work_row_get_type())
G_DECLARE_FINAL_TYPE(UiWorkRow, ui_work_row, UI, WORK_ROW, GtkBox)

/* With no `title`, it names the stage that the work is at. */
GtkWidget *ui_work_row_new(const char *title, EdProgress *progress);

/* Says where ui_work_show() puts its rows in this window. */
void ui_work_set_place(GtkWindow *window, GtkBox *place);

/* Shows a row, if the window has a place for one, from when the work turns out to be slow until it
 * is over. */
void ui_work_show(GtkWindow *window, const char *title, EdProgress *progress);
