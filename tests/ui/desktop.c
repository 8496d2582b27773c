#include "desktop.h"

#include <X11/Xlib.h>

#define FROM_A_PAGER 2 /* a request that the window manager takes as the user's own */

struct Desktop {
    Driver *driver;
    GSubprocess *manager;
    Display *display;
    Window root;
    Window own; /* never shown */
    long pings;
};

/* A window may be gone by the time that it is named. */
static int ignore_error(Display *display G_GNUC_UNUSED, XErrorEvent *error G_GNUC_UNUSED)
{
    return 0;
}

static Atom atom(const Desktop *desktop, const char *name)
{
    return XInternAtom(desktop->display, name, False);
}

static Window main_window(const Desktop *desktop)
{
    return g_ascii_strtoull(desktop->driver->window, NULL, 10);
}

static XEvent message(const Desktop *desktop, Window window, const char *type, long first,
                      long second)
{
    return (XEvent){.xclient = {.type = ClientMessage,
                                .window = window,
                                .message_type = atom(desktop, type),
                                .format = 32,
                                .data.l = {first, second}}};
}

static void ask_manager(const Desktop *desktop, XEvent request)
{
    XSendEvent(desktop->display, desktop->root, False, SubstructureRedirectMask, &request);
    XFlush(desktop->display);
}

/* A property's items, for XFree(), or NULL. */
static void *property(const Desktop *desktop, Window window, const char *name, unsigned long *count)
{
    unsigned char *items = NULL;
    unsigned long left;
    Atom type;
    int format;

    *count = 0;
    XGetWindowProperty(desktop->display, window, atom(desktop, name), 0, 1024, False,
                       AnyPropertyType, &type, &format, count, &left, &items);
    return items;
}

/* The manager takes requests in order, so when it answers this one it has done all before. */
static void wait_for_manager(const Desktop *desktop)
{
    XEvent answer;

    ask_manager(desktop, message(desktop, desktop->own, "_NET_REQUEST_FRAME_EXTENTS", 0, 0));
    WAIT_UNTIL(XCheckTypedWindowEvent(desktop->display, desktop->own, PropertyNotify, &answer));
}

static gboolean is_managed(const Desktop *desktop)
{
    unsigned long count;

    XFree(property(desktop, desktop->root, "_NET_NUMBER_OF_DESKTOPS", &count));
    return count > 0;
}

Desktop *desktop_new(Driver *driver)
{
    if (!have_program_or_skip("openbox"))
        return NULL;

    g_autoptr(GSubprocessLauncher) launcher = driver_launcher(
        driver, G_SUBPROCESS_FLAGS_STDOUT_SILENCE | G_SUBPROCESS_FLAGS_STDERR_SILENCE);
    g_autofree char *settings = source_path("tests/ui/openbox.xml");
    g_autoptr(GError) error = NULL;
    Desktop *desktop = g_new0(Desktop, 1);

    desktop->driver = driver;
    desktop->display = XOpenDisplay(NULL);
    g_assert_nonnull(desktop->display);
    XSetErrorHandler(ignore_error);
    desktop->root = DefaultRootWindow(desktop->display);
    desktop->own = XCreateSimpleWindow(desktop->display, desktop->root, 0, 0, 1, 1, 0, 0, 0);
    XSelectInput(desktop->display, desktop->own, PropertyChangeMask);
    XSelectInput(desktop->display, desktop->root, SubstructureNotifyMask);
    XDeleteProperty(desktop->display, desktop->root, atom(desktop, "_NET_NUMBER_OF_DESKTOPS"));
    XSync(desktop->display, False);

    g_subprocess_launcher_unsetenv(launcher, "G_DEBUG");
    desktop->manager = g_subprocess_launcher_spawn(launcher, &error, "openbox", "--sm-disable",
                                                   "--config-file", settings, NULL);
    g_assert_no_error(error);
    WAIT_UNTIL(is_managed(desktop));
    wait_for_manager(desktop);
    return desktop;
}

void desktop_free(Desktop *desktop)
{
    g_subprocess_force_exit(desktop->manager);
    g_subprocess_wait(desktop->manager, NULL, NULL);
    g_object_unref(desktop->manager);
    XCloseDisplay(desktop->display);
    g_free(desktop);
}

static gboolean editor_answers(const Desktop *desktop)
{
    while (XPending(desktop->display) > 0) {
        XEvent event;

        XNextEvent(desktop->display, &event);
        if (event.type == ClientMessage && event.xclient.data.l[1] == desktop->pings &&
            event.xclient.data.l[0] == (long)atom(desktop, "_NET_WM_PING"))
            return TRUE;
    }
    return !driver_is_running(desktop->driver);
}

void desktop_catch_up(Desktop *desktop)
{
    XEvent ping = message(desktop, main_window(desktop), "WM_PROTOCOLS",
                          (long)atom(desktop, "_NET_WM_PING"), ++desktop->pings);

    wait_for_manager(desktop); /* which holds a click back while it gives the focus */
    XSendEvent(desktop->display, main_window(desktop), False, NoEventMask, &ping);
    WAIT_UNTIL(editor_answers(desktop));
    wait_for_manager(desktop);
}

static DesktopWindow describe(const Desktop *desktop, Window id)
{
    enum {
        LEAST_WIDTH = 5,
        MOST_WIDTH = 7
    }; /* in ICCCM's WM_SIZE_HINTS */
    DesktopWindow window = {.id = id};
    unsigned long count;
    char *title = property(desktop, id, "_NET_WM_NAME", &count);
    long *sizes = property(desktop, id, "WM_NORMAL_HINTS", &count);

    g_strlcpy(window.title, title != NULL ? title : "", sizeof window.title);
    window.resizable = count <= MOST_WIDTH || sizes[MOST_WIDTH] != sizes[LEAST_WIDTH];
    XFree(title);
    XFree(sizes);
    return window;
}

GArray *desktop_list_dialogs(Desktop *desktop)
{
    GArray *dialogs = g_array_new(FALSE, FALSE, sizeof(DesktopWindow));
    unsigned long count;
    Window *ids = property(desktop, desktop->root, "_NET_CLIENT_LIST", &count);

    for (unsigned long i = 0; i < count; i++) {
        const DesktopWindow window = describe(desktop, ids[i]);

        if (window.id != main_window(desktop))
            g_array_append_val(dialogs, window);
    }
    XFree(ids);
    return dialogs;
}

void desktop_close(Desktop *desktop, unsigned long window)
{
    ask_manager(desktop, message(desktop, window, "_NET_CLOSE_WINDOW", CurrentTime, FROM_A_PAGER));
    desktop_catch_up(desktop);
}

static void bring_on_screen(const Desktop *desktop, Window window)
{
    XWindowAttributes size;
    Window child;
    int x, y;

    if (!XGetWindowAttributes(desktop->display, window, &size) ||
        !XTranslateCoordinates(desktop->display, window, desktop->root, 0, 0, &x, &y, &child))
        return;

    const int left = MAX(MIN(x, SCREEN_WIDTH - size.width), 0);
    const int top = MAX(MIN(y, SCREEN_HEIGHT - size.height), 0);
    if (left != x || top != y)
        XMoveWindow(desktop->display, window, left, top);
}

void desktop_restore(Desktop *desktop)
{
    const Window window = main_window(desktop);
    g_autoptr(GArray) dialogs = desktop_list_dialogs(desktop);

    for (guint i = 0; i < dialogs->len; i++)
        bring_on_screen(desktop, g_array_index(dialogs, DesktopWindow, i).id);
    XMoveResizeWindow(desktop->display, window, 0, 0, SCREEN_WIDTH, SCREEN_HEIGHT);
    ask_manager(desktop, message(desktop, window, "_NET_ACTIVE_WINDOW", FROM_A_PAGER, CurrentTime));
    desktop_catch_up(desktop);
}
