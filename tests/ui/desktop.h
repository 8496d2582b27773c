/* A window manager on the driver's X server, and what can be asked of windows under one. */
#pragma once

#include "driver.h"

typedef struct Desktop Desktop;

typedef struct {
    unsigned long id;
    char title[64];
    gboolean resizable;
} DesktopWindow;

/* Call it before the editor starts. Returns NULL, and skips the test, if there is no openbox. */
Desktop *desktop_new(Driver *driver);
void desktop_free(Desktop *desktop);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Desktop, desktop_free)

/* Waits until the editor has taken all input so far, or has ended. Fails the test if it hangs. */
void desktop_catch_up(Desktop *desktop);

/* The editor's windows besides the main one, as DesktopWindow. */
GArray *desktop_list_dialogs(Desktop *desktop);

/* As the close button in a title bar does. */
void desktop_close(Desktop *desktop, unsigned long window);

/* Makes the main window fill the screen again, if it was moved, resized or minimized, and brings
 * dialogs back on it. GTK 4.8 fails an assertion if a key opens a menu that is off the screen. */
void desktop_restore(Desktop *desktop);
