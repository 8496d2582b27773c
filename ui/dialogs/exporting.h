/* Running exports for a window, and telling the user how they went. */
#pragma once

#include "document/document.h"
#include "export/targets.h"

#include <adwaita.h>

G_BEGIN_DECLS

/* Runs `targets` (of EdExportTarget) in the background. With `remember`, the map gains them as
 * targets once they have succeeded. The results are shown in `window`, if it is still there. */
void ui_run_exports(GtkWindow *window, EdDocument *document, GPtrArray *targets, gboolean remember);

/* Records that the user knows of this target, so that it may run unasked. */
void ui_approve_export(GtkWindow *window, EdDocument *document, const EdExportTarget *target);

/* Ctrl+E: runs all the map's targets. Opens the dialog instead if there are none, or if some came
 * with the map and this user has not run them before. */
void ui_export_again(GtkWidget *parent, EdDocument *document);

/* Call after each successful save: runs the targets that are marked to run then. */
void ui_export_after_save(GtkWidget *parent, EdDocument *document);

G_END_DECLS
