/* Exporting from the window: the Export dialog, and repeating the exports that a map remembers.
 *
 * `parent` is any widget in a window. Progress and results appear in its UiNotice. */
#pragma once

#include "dialogs/dialog.h"
#include "document/document.h"

G_BEGIN_DECLS

#define UI_TYPE_EXPORT_DIALOG (ui_export_dialog_get_type())
G_DECLARE_FINAL_TYPE(UiExportDialog, ui_export_dialog, UI, EXPORT_DIALOG, UiDialog)

/* Offers the formats, and lists the map's export targets. */
UiExportDialog *ui_export_dialog_present(GtkWidget *parent, EdDocument *document);

/* Ctrl+E: runs all the map's targets. Opens the dialog instead if there are none, or if some came
 * with the map and this user has not run them before. */
void ui_export_again(GtkWidget *parent, EdDocument *document);

/* Call after each successful save: runs the targets that are marked to run then. */
void ui_export_after_save(GtkWidget *parent, EdDocument *document);

G_END_DECLS
