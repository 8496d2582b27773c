/* The Export dialog. `parent` is any widget in a window, whose UiNotice tells the results. */
#pragma once

#include "dialogs/dialog.h"
#include "document/document.h"

G_BEGIN_DECLS

#define UI_TYPE_EXPORT_DIALOG (ui_export_dialog_get_type())
G_DECLARE_FINAL_TYPE(UiExportDialog, ui_export_dialog, UI, EXPORT_DIALOG, UiDialog)

/* Offers the formats, and lists the map's export targets. */
UiExportDialog *ui_export_dialog_present(GtkWidget *parent, EdDocument *document);

G_END_DECLS
