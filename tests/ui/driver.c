#include "driver.h"

#include "draw/ink.h"

#include <math.h>
#include <signal.h>
#include <sys/prctl.h>

#define PATIENCE (40 * G_TIME_SPAN_SECOND)

static gboolean expects_file_chooser;
static char *report_path; /* where the editor's sanitizers then write */

/* So that no program outlives the test, however that ends. */
static void die_with_parent(void *data G_GNUC_UNUSED)
{
    prctl(PR_SET_PDEATHSIG, SIGTERM);
}

static void start_server(int width, int height)
{
    g_autofree char *screen = g_strdup_printf("%dx%dx24", width, height);
    const char *const argv[] = {"Xvfb",    "-displayfd", "1",    "-noreset",
                                "-screen", "0",          screen, NULL};
    g_autofree char *number = NULL;
    int output;

    g_unsetenv("DISPLAY");
    if (!g_spawn_async_with_pipes(NULL, (char **)argv, NULL,
                                  G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD |
                                      G_SPAWN_STDERR_TO_DEV_NULL,
                                  die_with_parent, NULL, NULL, NULL, &output, NULL, NULL))
        return;

    g_autoptr(GIOChannel) channel = g_io_channel_unix_new(output);
    g_assert_cmpint(g_io_channel_read_line(channel, &number, NULL, NULL, NULL), ==,
                    G_IO_STATUS_NORMAL);

    g_autofree char *display = g_strconcat(":", g_strchomp(number), NULL);
    g_setenv("DISPLAY", display, TRUE);
}

void driver_init_screen(int width, int height)
{
    /* They keep the editor away from the user's desktop and files. */
    static const char *const settings[][2] = {
        {"GDK_BACKEND", "x11"},
        {"GSK_RENDERER", "cairo"},
        {"GTK_A11Y", "none"},
        {"CHAMFER_SAMPLES", "."},
        {"GSETTINGS_BACKEND", "memory"},
        {"GIO_USE_VFS", "local"},
        {"G_DEBUG", "fatal-warnings"},
        {"DBUS_SESSION_BUS_ADDRESS", "disabled:"},
    };
    static const char *const folders[] = {"XDG_CONFIG_HOME", "XDG_STATE_HOME", "XDG_DATA_HOME",
                                          "XDG_CACHE_HOME"};

    for (size_t i = 0; i < G_N_ELEMENTS(settings); i++)
        g_setenv(settings[i][0], settings[i][1], TRUE);
    for (size_t i = 0; i < G_N_ELEMENTS(folders); i++)
        g_unsetenv(folders[i]);
    start_server(width, height);
}

void driver_init(void)
{
    driver_init_screen(SCREEN_WIDTH, SCREEN_HEIGHT);
}

gboolean driver_is_available(void)
{
    return have_program_or_skip("Xvfb") && have_program_or_skip("xdotool") &&
           have_program_or_skip("import");
}

void driver_expect_file_chooser(void)
{
    expects_file_chooser = TRUE;
}

Driver *driver_new(void)
{
    Driver *driver = g_new0(Driver, 1);

    driver->scratch = scratch_new();
    /* GTK 4.8 leaks a date each time that it drops old entries from the recent files. */
    g_free(scratch_write(driver->scratch, ".config/gtk-4.0/settings.ini",
                         "[Settings]\ngtk-recent-files-max-age=-1\n"));
    return driver;
}

void driver_free(Driver *driver)
{
    if (driver->editor != NULL)
        driver_kill(driver);
    scratch_free(driver->scratch);
    g_free(driver->window);
    g_clear_pointer(&report_path, g_free);
    expects_file_chooser = FALSE;
    g_free(driver);
}

GSubprocessLauncher *driver_launcher(const Driver *driver, GSubprocessFlags flags)
{
    GSubprocessLauncher *launcher = g_subprocess_launcher_new(flags);

    g_subprocess_launcher_set_child_setup(launcher, die_with_parent, NULL, NULL);
    g_subprocess_launcher_setenv(launcher, "HOME", driver->scratch->folder, TRUE);
    g_subprocess_launcher_set_cwd(launcher, driver->scratch->folder);
    return launcher;
}

/* The usual stacks end at GLib, which keeps no frame pointers. */
static void ask_for_whole_stacks(GSubprocessLauncher *launcher, const char *reports)
{
    const char *usual = g_getenv("LSAN_OPTIONS");
    g_autofree char *options = g_strdup_printf("fast_unwind_on_malloc=0:log_path='%s':%s", reports,
                                               usual != NULL ? usual : "");

    g_subprocess_launcher_setenv(launcher, "LSAN_OPTIONS", options, TRUE);
}

static char *read_report(void)
{
    const gboolean exists = report_path != NULL && g_file_test(report_path, G_FILE_TEST_EXISTS);

    return exists ? read_text(report_path) : g_strdup("");
}

void driver_start(Driver *driver, const char *map)
{
    driver_start_two(driver, map, NULL);
}

void driver_start_two(Driver *driver, const char *map, const char *other)
{
    g_autoptr(GSubprocessLauncher) launcher = driver_launcher(driver, G_SUBPROCESS_FLAGS_NONE);
    g_autofree char *program = build_path("ui/chamfer");
    g_autofree char *reports = scratch_path(driver->scratch, ".sanitizer");
    g_autoptr(GError) error = NULL;

    driver_do("mousemove 1 1");
    if (expects_file_chooser)
        ask_for_whole_stacks(launcher, reports);
    driver->editor = g_subprocess_launcher_spawn(launcher, &error, program, map, other, NULL);
    g_assert_no_error(error);
    g_free(report_path);
    report_path = g_strconcat(reports, ".", g_subprocess_get_identifier(driver->editor), NULL);

    g_clear_pointer(&driver->window, g_free);
    WAIT_UNTIL((driver->window = driver_find_window(" Chamfer$")) != NULL);
    driver_do("windowfocus %s", driver->window);
}

gboolean driver_is_running(Driver *driver)
{
    return g_subprocess_get_identifier(driver->editor) != NULL;
}

void driver_quit(Driver *driver)
{
    driver_do("windowfocus %s key ctrl+q", driver->window);
    driver_wait_for_end(driver);
}

void driver_wait_for_end(Driver *driver)
{
    WAIT_UNTIL(!driver_is_running(driver));

    g_autofree char *report = read_report();
    const gboolean only_gtk_leaks =
        strstr(report, "detected memory leaks") != NULL &&
        !g_regex_match_simple(" in (?!main )\\S+ \\S*/(core|editor|ui)/\\S+\\.[ch]:", report, 0, 0);
    if (!g_subprocess_get_successful(driver->editor) && !only_gtk_leaks)
        driver_fail("The editor failed");
    g_clear_object(&driver->editor);
}

void driver_kill(Driver *driver)
{
    g_subprocess_force_exit(driver->editor);
    g_subprocess_wait(driver->editor, NULL, NULL);
    g_clear_object(&driver->editor);
}

void driver_do(const char *format, ...)
{
    va_list arguments;
    g_auto(GStrv) argv = NULL;

    va_start(arguments, format);
    g_autofree char *words = g_strdup_vprintf(format, arguments);
    va_end(arguments);

    g_autofree char *line = g_strconcat("xdotool ", words, NULL);
    g_assert_true(g_shell_parse_argv(line, NULL, &argv, NULL));

    g_autoptr(Run) run = run_program(NULL, (const char *const *)argv);
    if (run->status != 0)
        driver_fail(line);
}

char *driver_find_window(const char *title)
{
    g_autoptr(Run) run = run_program(
        NULL, (const char *[]){"xdotool", "search", "--onlyvisible", "--name", title, NULL});

    return run->status == 0 ? g_strndup(run->out, strcspn(run->out, "\n")) : NULL;
}

void driver_focus(const char *title)
{
    g_autofree char *window = NULL;

    WAIT_UNTIL((window = driver_find_window(title)) != NULL);
    driver_do("windowfocus --sync %s", window);
}

gint64 driver_deadline(void)
{
    return g_get_monotonic_time() + PATIENCE;
}

/* In µs. It grows with the time waited, so that a quick answer is seen quickly. */
gulong driver_pause(gint64 deadline)
{
    const gint64 waited = g_get_monotonic_time() - (deadline - PATIENCE);

    return (gulong)CLAMP(waited / 2, 1000, 30000);
}

void driver_fail(const char *message)
{
    g_autofree char *path = build_path("window-failure.png");
    g_autofree char *report = read_report();

    run_free(run_program(NULL, (const char *[]){"import", "-window", "root", path, NULL}));
    g_printerr("%s", report);
    g_error("%s\nThe screen is in %s", message, path);
}

cairo_surface_t *driver_screenshot(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    g_autofree char *path = scratch_path(scratch, "screen.png");
    g_autoptr(Run) run = run_program(NULL, (const char *[]){"import", "-silent", "-window", "root",
                                                            "-quality", "10", path, NULL});
    cairo_surface_t *screen = cairo_image_surface_create_from_png(path);

    g_assert_cmpint(run->status, ==, 0);
    g_assert_cmpint(cairo_surface_status(screen), ==, CAIRO_STATUS_SUCCESS);
    return screen;
}

guint32 driver_pixel(cairo_surface_t *screen, int x, int y)
{
    const void *row =
        cairo_image_surface_get_data(screen) + y * cairo_image_surface_get_stride(screen);

    return ((const guint32 *)row)[x] & 0xffffff;
}

static gboolean is_backdrop(cairo_surface_t *screen, int x, int y)
{
    const EdColour ink = ed_ink(&(EdView){.dark = false}, ED_INK_BACKDROP);
    const guint32 pixel = driver_pixel(screen, x, y);

    return fabs((pixel >> 16) - ink.red * 255) < 1 &&
           fabs((pixel >> 8 & 255) - ink.green * 255) < 1 &&
           fabs((pixel & 255) - ink.blue * 255) < 1;
}

/* How far the backdrop runs from a point, in steps of dx, dy. */
static int backdrop_run(cairo_surface_t *screen, int x, int y, int dx, int dy)
{
    int length = 0;

    for (; x < cairo_image_surface_get_width(screen) &&
           y < cairo_image_surface_get_height(screen) && is_backdrop(screen, x, y);
         x += dx, y += dy)
        length++;
    return length;
}

static gboolean measure_canvas(Region *canvas)
{
    const int least = 300;
    g_autoptr(cairo_surface_t) screen = driver_screenshot();

    for (int y = 0; y < least; y++) {
        for (int x = 0; x < least; x++) {
            *canvas =
                (Region){x, y, backdrop_run(screen, x, y, 1, 0), backdrop_run(screen, x, y, 0, 1)};
            if (canvas->width > least && canvas->height > least)
                return TRUE;
        }
    }
    return FALSE;
}

void driver_find_canvas(Driver *driver)
{
    WAIT_UNTIL(measure_canvas(&driver->canvas));
}

/* Takes a new screenshot in place of `screen`, and tells whether it is the same. */
static gboolean is_unchanged(cairo_surface_t **screen)
{
    g_autoptr(cairo_surface_t) before = *screen;
    const int size =
        cairo_image_surface_get_stride(before) * cairo_image_surface_get_height(before);

    *screen = driver_screenshot();
    return memcmp(cairo_image_surface_get_data(before), cairo_image_surface_get_data(*screen),
                  (size_t)size) == 0;
}

void driver_wait_still(void)
{
    g_autoptr(cairo_surface_t) screen = driver_screenshot();

    WAIT_UNTIL(is_unchanged(&screen) && is_unchanged(&screen));
}
