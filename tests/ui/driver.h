/* Runs the real editor on an X server of its own, and works it with real input events.
 *
 * Nothing here waits for a fixed time: each wait polls for its condition, and fails the test if
 * that does not come. */
#pragma once

#include "support/support.h"

#include <cairo.h>
#include <gio/gio.h>

#define SCREEN_WIDTH 1280
#define SCREEN_HEIGHT 720

typedef struct {
    int x, y, width, height;
} Region;

typedef struct {
    Scratch *scratch; /* the editor's home and current folder */
    GSubprocess *editor;
    char *window;  /* the X id of the main window */
    Region canvas; /* screen px, after driver_find_canvas() */
} Driver;

/* Starts the X server, and sets the environment for all that follows. Call it first in main(). */
void driver_init(void);
void driver_init_screen(int width, int height);

/* Whether the programs that it needs are there. If not, the test is skipped. */
gboolean driver_is_available(void);

/* GTK's file chooser leaks in nameless functions, which no suppression can tell from ours. A test
 * that will open one calls this first. Until its driver is freed, a leak then counts only if some
 * function of ours below main() allocated it, which takes longer to find out. */
void driver_expect_file_chooser(void);

Driver *driver_new(void);

/* Kills the editor if it still runs. */
void driver_free(Driver *driver);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Driver, driver_free)

/* Starts the editor on `map`, or on nothing, with GTK's warnings fatal, and waits for its window.
 */
void driver_start(Driver *driver, const char *map);
void driver_start_two(Driver *driver, const char *map, const char *other);

/* For a program that lives in the scratch folder, and ends with the test. */
GSubprocessLauncher *driver_launcher(const Driver *driver, GSubprocessFlags flags);

/* Quits with Ctrl+Q, and asserts that the editor ends well. */
void driver_quit(Driver *driver);

/* The same for an editor that has been told to quit in another way. */
void driver_wait_for_end(Driver *driver);
void driver_kill(Driver *driver);
gboolean driver_is_running(Driver *driver);

/* Runs xdotool with the words of a command line. */
void driver_do(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* The X id of a visible window whose title matches the regular expression, or NULL. */
char *driver_find_window(const char *title);

/* Waits for such a window and gives it the keyboard, as a window manager would. */
void driver_focus(const char *title);

/* A statement that polls until `condition` holds. */
#define WAIT_UNTIL(condition)                                                                      \
    for (const gint64 deadline = driver_deadline(); !(condition);                                  \
         g_usleep(driver_pause(deadline)))                                                         \
        if (g_get_monotonic_time() > deadline)                                                     \
    driver_fail(G_STRLOC ": never true: " #condition)

gint64 driver_deadline(void);
gulong driver_pause(gint64 deadline);

/* Leaves a screenshot in the build folder, and ends the test. */
void driver_fail(const char *message) G_GNUC_NORETURN;

/* The screen, as an RGB24 image. */
cairo_surface_t *driver_screenshot(void);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(cairo_surface_t, cairo_surface_destroy)

/* 0xRRGGBB */
guint32 driver_pixel(cairo_surface_t *screen, int x, int y);

/* Waits for a map to be drawn, and measures the canvas by the backdrop around that. */
void driver_find_canvas(Driver *driver);

/* Waits until the screen has stopped changing. */
void driver_wait_still(void);
