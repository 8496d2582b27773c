/* The editor's window in the test's own process, for tests that look inside it. */
#pragma once

#include "app/application.h"
#include "support/support.h"
#include "window/window-private.h"

/* Shows the welcome map, with `home` as the user's folder. NULL if there is no X server. */
static inline UiWindow *own_window_new(const Scratch *home)
{
    static GApplication *application;

    g_setenv("HOME", home->folder, TRUE);
    if (g_getenv("DISPLAY") == NULL)
        return NULL;
    application = ui_application_new();
    g_assert_true(g_application_register(application, NULL, NULL));

    UiWindow *window = ui_window_new(GTK_APPLICATION(application));
    ui_window_welcome(window);
    gtk_window_present(GTK_WINDOW(window));
    gtk_test_widget_wait_for_draw(GTK_WIDGET(window));
    return window;
}
