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

G_END_DECLS
