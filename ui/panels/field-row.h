/* One field of the Properties panel: its name, an editor for its type, and what is wrong with it.
 */
#pragma once

#include "document/fields.h"

#include <gtk/gtk.h>

G_BEGIN_DECLS

#define UI_TYPE_FIELD_ROW (ui_field_row_get_type())
G_DECLARE_FINAL_TYPE(UiFieldRow, ui_field_row, UI, FIELD_ROW, GtkBox)

GtkWidget *ui_field_row_new(const EdField *field);

/* Whether the row's editor is the one for `field`. */
gboolean ui_field_row_suits(UiFieldRow *self, const EdField *field);

/* Both must last until the next call, or ui_field_row_detach(). Text that is being typed stays. */
void ui_field_row_show(UiFieldRow *self, const EdSubject *subject, const EdField *field);

/* Sets the field to the text that has been typed, as Enter would. */
void ui_field_row_apply(UiFieldRow *self);

/* From now on the row changes nothing. */
void ui_field_row_detach(UiFieldRow *self);

G_END_DECLS
