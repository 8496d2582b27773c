/* Small helpers for controls that are made in code. */
#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* What a screen reader calls a control or a row. */
void ui_set_accessible_name(GtkWidget *control, const char *name);

/* Gives a control its tooltip and its accessible name. Returns it. */
GtkWidget *ui_named(GtkWidget *control, const char *name);

void ui_set_css_class(void *widget, const char *name, gboolean present);

/* Makes a widget that may hold a text field sensitive or not. GTK warns if such a field is disabled
 * while it has the focus, so that is taken away first. */
void ui_set_sensitive(GtkWidget *widget, gboolean sensitive);

/* A message as a sentence. */
char *ui_capitalised(const char *message);

/* A GtkScrolledWindow around a GtkTextView, for a prompt. */
GtkWidget *ui_text_box_new(const char *name, const char *text, gboolean editable);

/* An entry for a question, which Enter answers. */
GtkWidget *ui_entry_new(const char *name, const char *text);

/* While `height` has the value of `width`, it follows that, so that a square is typed once. */
void ui_spin_buttons_keep_square(GtkSpinButton *width, GtkSpinButton *height);

/* These take a drop-down of a GtkStringList. The first lets it be narrower than its strings. The
 * second leaves it alone if it has those strings, so that an open list stays as it is. */
void ui_drop_down_ellipsize(GtkDropDown *drop_down);
void ui_drop_down_set_strings(GtkDropDown *drop_down, const char *const *strings);

G_END_DECLS
