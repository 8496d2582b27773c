/* One line of news at the foot of the window, which the next one replaces.
 *
 * This stands in for AdwToast, which in libadwaita 1.2 crashes if it is dismissed or displaced
 * while it is still sliding in. */
#pragma once

#include <adwaita.h>

#define UI_TYPE_NOTICE (ui_notice_get_type())
G_DECLARE_FINAL_TYPE(UiNotice, ui_notice, UI, NOTICE, AdwBin)

/* Shows plain text for a few seconds in the notice of `window`, if that has one. */
void ui_notice_show(GtkWindow *window, const char *text);

/* The same with a button, which hides the notice and calls `pressed` with `window`. The notice
 * takes `pressed`. */
void ui_notice_offer(GtkWindow *window, const char *text, const char *button, GClosure *pressed);
