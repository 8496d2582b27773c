/* A dialog, and the base of those that have a form: modal, closed by Escape, and accepted by Enter
 * even in a spin button. */
#pragma once

#include <adwaita.h>

G_BEGIN_DECLS

#define UI_TYPE_DIALOG (ui_dialog_get_type())
G_DECLARE_DERIVABLE_TYPE(UiDialog, ui_dialog, UI, DIALOG, AdwWindow)

struct _UiDialogClass { /* NOLINT(bugprone-reserved-identifier): GObject's name for it */
    AdwWindowClass parent;
};

/* Shows the dialog over the window of `parent`, with which it goes. */
void ui_dialog_present(UiDialog *self, GtkWidget *parent);

/* Shows `problem` in `status` and bars accepting; without one, shows `summary`. */
void ui_dialog_set_status(UiDialog *self, GtkLabel *status, const char *summary,
                          const GError *problem);

G_END_DECLS
