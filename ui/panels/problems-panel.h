/* Lists what is wrong with the level, with a button where there is an obvious fix.
 *
 * The signal "go-to" (double x, double y) asks for a place to be shown, in map px. The read-only
 * property "count" (guint) is the number of errors and warnings. */
#pragma once

#include "check/monitor.h"

#include <adwaita.h>

G_BEGIN_DECLS

#define UI_TYPE_PROBLEMS_PANEL (ui_problems_panel_get_type())
G_DECLARE_FINAL_TYPE(UiProblemsPanel, ui_problems_panel, UI, PROBLEMS_PANEL, AdwBin)

GtkWidget *ui_problems_panel_new(void);

/* Keeps a reference. `monitor` may be NULL. */
void ui_problems_panel_set_monitor(UiProblemsPanel *self, EdMonitor *monitor);

G_END_DECLS
