/* Seeded random clicks, drags and keys. The editor must not crash, hang or warn.
 *
 * MONKEY_SEED chooses another run, and MONKEY_MINUTES a longer one. */
#include "desktop.h"

#include "app/commands.h"

#define ACTIONS_A_DIALOG 20 /* after so many, whatever dialogs are open are closed */
#define ACTIONS_A_CHECK 200 /* that keys still reach the editor */

typedef struct {
    Driver *driver;
    Desktop *desktop;
    GRand *random;
    GPtrArray *keys;
} Monkey;

/* Where the pointer goes. The last two hold what can be dragged and dropped. */
static const Region screen = {1, 1, SCREEN_WIDTH - 2, SCREEN_HEIGHT - 2};
static const Region canvas = {200, 100, 650, 580};
static const Region header_and_tabs = {6, 6, 850, 84};
static const Region panels = {SCREEN_WIDTH - 360, 340, 350, 200};

static int setting(const char *name, int usual)
{
    const char *text = g_getenv(name);

    return text != NULL ? (int)g_ascii_strtoll(text, NULL, 10) : usual;
}

/* The keys of all commands but Quit, as xdotool spells them. */
static GPtrArray *list_keys(void)
{
    static const char *const more[] = {"Escape", "Return", "Tab",     "space",
                                       "Down",   "Up",     "ctrl+Tab"};
    GPtrArray *keys = g_ptr_array_new_with_free_func(g_free);

    for (size_t i = 0; i < G_N_ELEMENTS(more) * 3; i++)
        g_ptr_array_add(keys, g_strdup(more[i / 3]));
    for (const UiCommandGroup *group = ui_command_groups; group->title != NULL; group++) {
        for (const UiCommand *command = group->commands; command->label != NULL; command++) {
            if (command->action == NULL || command->keys == NULL ||
                g_str_equal(command->action, "window.close"))
                continue;

            GString *key = g_string_new_len(command->keys, (gssize)strcspn(command->keys, " "));
            g_string_replace(key, "<", "", 0);
            g_string_replace(key, ">", "+", 0);
            g_ptr_array_add(keys, g_string_free(key, FALSE));
        }
    }
    return keys;
}

static int below(const Monkey *monkey, size_t count)
{
    return g_rand_int_range(monkey->random, 0, (gint32)count);
}

#define ONE_OF(monkey, choices) ((choices)[below(monkey, G_N_ELEMENTS(choices))])

static const Region *some_region(const Monkey *monkey)
{
    static const Region *const regions[] = {&canvas, &canvas, &canvas, &screen,
                                            &screen, &screen, &panels, &header_and_tabs};

    return ONE_OF(monkey, regions);
}

static int some_button(const Monkey *monkey)
{
    static const int buttons[] = {1, 1, 1, 1, 1, 2, 3, 4, 5};

    return ONE_OF(monkey, buttons);
}

static void add_move(const Monkey *monkey, GString *script, const Region *region)
{
    const int x = region->x + below(monkey, (size_t)region->width);
    const int y = region->y + below(monkey, (size_t)region->height);

    g_string_append_printf(script, " mousemove %d %d", x, y);
}

static void add_key(const Monkey *monkey, GString *script)
{
    const char *key = monkey->keys->pdata[below(monkey, monkey->keys->len)];

    g_string_append_printf(script, " key %s sleep 0.01", key);
}

/* A click or a drag, perhaps with a key held, and perhaps with a key or a click in its midst. */
static void add_press(const Monkey *monkey, GString *script)
{
    static const char *const held[] = {"shift", "ctrl", "Left", "Right", "Up", "Down", "space"};
    const Region *region = some_region(monkey);
    const char *hold = below(monkey, 3) == 0 ? ONE_OF(monkey, held) : NULL;
    const int second = some_button(monkey);
    int button = some_button(monkey);
    gboolean has_key = FALSE; /* a second one might go into a file chooser that the first opened */
    const int moves = below(monkey, 2) == 0 ? 0 : 1 + below(monkey, 4);
    const gboolean slow = below(monkey, 2) == 0; /* GTK drags nothing in the first 0.1 s */

    add_move(monkey, script, region);
    if (hold != NULL)
        g_string_append_printf(script, " keydown %s", hold);
    g_string_append_printf(script, " mousedown %d", button);
    for (int i = 0; i < moves; i++) {
        const int interruption = below(monkey, 12);

        if (slow)
            g_string_append(script, i == 0 ? " sleep 0.12" : " sleep 0.04");
        if (interruption == 0 && !has_key) {
            add_key(monkey, script);
            has_key = TRUE;
        }
        if (interruption == 1 && second != button) {
            const int released = below(monkey, 2) == 0 ? button : second;

            g_string_append_printf(script, " mousedown %d mouseup %d", second, released);
            button = released == button ? second : button;
        }
        add_move(monkey, script, below(monkey, 4) == 0 ? &screen : region);
    }
    g_string_append_printf(script, "%s mouseup %d", slow && moves > 0 ? " sleep 0.04" : "", button);
    if (hold != NULL)
        g_string_append_printf(script, " sleep 0.03 keyup %s sleep 0.01", hold);
}

static void act(const Monkey *monkey)
{
    g_autoptr(GString) script = g_string_new(NULL);

    if (below(monkey, 10) < 3)
        add_key(monkey, script);
    else
        add_press(monkey, script);
    g_test_message("xdotool%s", script->str);
    driver_do("%s", script->str);
    desktop_catch_up(monkey->desktop);
}

/* GTK's file chooser reaches any folder, and About has a link to the web. A chooser has no fixed
 * title, but of our own dialogs only the list of shortcuts can be resized. */
static gboolean leads_outside(const DesktopWindow *dialog)
{
    return g_str_has_prefix(dialog->title, "About") ||
           (dialog->resizable && !g_str_equal(dialog->title, "Shortcuts"));
}

/* Closes the newest dialog that leads outside, or with `any` the newest of all, if there is one. */
static gboolean close_dialog(const Monkey *monkey, gboolean any)
{
    g_autoptr(GArray) dialogs = desktop_list_dialogs(monkey->desktop);

    for (guint i = 0; i < dialogs->len; i++) {
        if (any || leads_outside(&g_array_index(dialogs, DesktopWindow, i))) {
            const DesktopWindow *newest = &g_array_index(dialogs, DesktopWindow, dialogs->len - 1);

            g_test_message("closing \"%s\"", newest->title);
            driver_do("key Escape"); /* for a menu, which would keep its window open */
            desktop_close(monkey->desktop, newest->id);
            return TRUE;
        }
    }
    return FALSE;
}

static gboolean has_map(void)
{
    g_autofree char *window = driver_find_window(" Chamfer$");

    return window != NULL;
}

/* Takes a step towards quitting. Alt+D discards a map's changes. */
static gboolean has_ended(const Monkey *monkey)
{
    g_autofree char *question = driver_find_window("^Save Changes");

    if (question != NULL) {
        driver_do("key alt+d");
        desktop_catch_up(monkey->desktop);
    } else if (!close_dialog(monkey, TRUE) && driver_is_running(monkey->driver)) {
        driver_do("key Escape");
        desktop_close(monkey->desktop, g_ascii_strtoull(monkey->driver->window, NULL, 10));
    }
    return !driver_is_running(monkey->driver);
}

static void start(const Monkey *monkey)
{
    driver_start_two(monkey->driver, "course.tmx", "library.tmx");
    desktop_restore(monkey->desktop);
}

/* The monkey may well quit, or close the last map. Any other end of the editor is a failure. */
static void keep_running(const Monkey *monkey)
{
    desktop_restore(monkey->desktop);
    if (has_map())
        return;
    WAIT_UNTIL(has_map() || has_ended(monkey));
    if (driver_is_running(monkey->driver))
        return;
    driver_wait_for_end(monkey->driver);
    start(monkey);
}

/* Whether keys still reach the editor, so that it shows its shortcuts. */
static gboolean takes_keys(const Monkey *monkey)
{
    WAIT_UNTIL(!close_dialog(monkey, TRUE));
    keep_running(monkey);
    driver_do("key Escape F1");
    desktop_catch_up(monkey->desktop);

    g_autofree char *shortcuts = driver_find_window("^Shortcuts$");
    return shortcuts != NULL;
}

static void test_monkey(void)
{
    if (!driver_is_available())
        return;

    driver_expect_file_chooser();
    g_autoptr(Driver) driver = driver_new();
    g_autoptr(Desktop) desktop = desktop_new(driver);
    if (desktop == NULL)
        return;

    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)setting("MONKEY_SEED", 1));
    g_autoptr(GPtrArray) keys = list_keys();
    g_autofree char *samples = source_path("data/samples/.");
    const Monkey monkey = {driver, desktop, random, keys};
    const gint64 end = g_get_monotonic_time() + setting("MONKEY_MINUTES", 0) * G_TIME_SPAN_MINUTE;
    int count = 0;

    run_free(
        run_program(NULL, (const char *[]){"cp", "-r", samples, driver->scratch->folder, NULL}));
    start(&monkey);
    while (count < 2 * ACTIONS_A_CHECK || g_get_monotonic_time() < end) {
        act(&monkey);
        count++;
        WAIT_UNTIL(!close_dialog(&monkey, count % ACTIONS_A_DIALOG == 0));
        keep_running(&monkey);
        if (count % ACTIONS_A_CHECK == 0)
            WAIT_UNTIL(takes_keys(&monkey));
    }
    WAIT_UNTIL(takes_keys(&monkey));
    WAIT_UNTIL(has_ended(&monkey));
    driver_wait_for_end(driver);
    g_test_message("%d actions", count);
}

int main(int argc, char **argv)
{
    driver_init();
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/window/monkey", test_monkey);
    return g_test_run();
}
