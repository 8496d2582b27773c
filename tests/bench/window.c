#include "window.h"

#include "bench.h"
#include "ui/driver.h"

#define FRAMES 60
#define IDLE_SECONDS 3

static char *read_proc(const Driver *driver, const char *name)
{
    g_autofree char *path =
        g_build_filename("/proc", g_subprocess_get_identifier(driver->editor), name, NULL);

    return read_text(path);
}

/* The seconds that the editor's threads have run, or with `all` false, its main thread. */
static double cpu_time(const Driver *driver, gboolean all)
{
    const char *id = g_subprocess_get_identifier(driver->editor);
    g_autofree char *stat = read_proc(driver, "schedstat");
    clockid_t clock;
    struct timespec time;

    if (!all)
        return g_ascii_strtod(stat, NULL) / 1e9;
    clock_getcpuclockid((pid_t)g_ascii_strtoll(id, NULL, 10), &clock);
    clock_gettime(clock, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static double cpu_time_over(const Driver *driver, gulong seconds)
{
    const double start = cpu_time(driver, TRUE);

    g_usleep(seconds * G_USEC_PER_SEC);
    return cpu_time(driver, TRUE) - start;
}

static double peak_memory(const Driver *driver)
{
    g_autofree char *status = read_proc(driver, "status");

    return g_ascii_strtod(strstr(status, "VmHWM:") + strlen("VmHWM:"), NULL) * 1024;
}

/* Until the map is drawn, the middle of the window is a plain grey. */
static gboolean shows_map(int width, int height)
{
    g_autoptr(cairo_surface_t) screen = driver_screenshot();
    const guint32 pixel = driver_pixel(screen, width / 3, height / 2);

    return pixel >> 16 != (pixel & 0xff);
}

/* The events are far enough apart for each to get a frame of its own. */
static void time_frames(const Driver *driver, const char *name, const char *there, const char *back)
{
    g_autoptr(GString) script = g_string_new(NULL);

    for (int i = 0; i < FRAMES; i++)
        g_string_append_printf(script, " %s sleep 0.05", i / 10 % 2 == 0 ? there : back);

    const double start = cpu_time(driver, FALSE);
    driver_do("%s", script->str);
    bench_note(name, BENCH_SECONDS, (cpu_time(driver, FALSE) - start) / FRAMES);
}

void bench_window(const char *path, int width, int height)
{
    driver_init_screen(width, height);

    g_autoptr(Driver) driver = driver_new();
    g_autofree char *layout = g_strdup_printf("[Window]\nwidth=%d\nheight=%d\ncanvas-width=%d\n",
                                              width, height, width - 540);
    g_free(scratch_write(driver->scratch, ".config/chamfer/window.ini", layout));
    driver_start(driver, NULL); /* fills the font cache, as any run but a user's first finds it */
    driver_kill(driver);

    bench_section("The real window, with the map as CSV");
    const double start = bench_wall_time();
    driver_start(driver, path);
    WAIT_UNTIL(shows_map(width, height));
    bench_limit("from launch to the map on screen", BENCH_SECONDS, bench_wall_time() - start, 2);

    WAIT_UNTIL(cpu_time_over(driver, 1) < 0.01); /* the first check has ended */
    bench_limit("CPU time in 3 s with nothing moving", BENCH_SECONDS,
                cpu_time_over(driver, IDLE_SECONDS), 1e-3);
    bench_limit("peak memory", BENCH_BYTES, peak_memory(driver), 600e6);

    driver_do("mousemove %d %d", width / 3, height / 2);
    time_frames(driver, "a frame of scrolling, with GTK's share", "click 5", "click 4");
    driver_do("mousedown 1");
    time_frames(driver, "a frame of painting, with GTK's share", "mousemove_relative 32 9",
                "mousemove_relative -- -32 0");
    driver_do("mouseup 1");
}
