/* Seeded random clicks, drags and keys. The editor must not crash, hang or warn.
 *
 * MONKEY_SEED and MONKEY_ROUNDS choose another or a longer run. */
#include "driver.h"

#include "app/commands.h"

#define ACTIONS_A_ROUND 5
#define ROUNDS_A_CHECK 40 /* that the editor has not hung */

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

/* Mostly on the canvas. With `clicking`, on the header bar too, but for the close button: a drag
 * there could take the window off the screen, where GTK finds no monitor for its menus. */
static void move(GString *script, GRand *random, gboolean clicking)
{
    const gboolean anywhere = g_rand_boolean(random);
    const int x = anywhere ? g_rand_int_range(random, 6, SCREEN_WIDTH - 6)
                           : g_rand_int_range(random, 200, 900);
    const int top = clicking && anywhere && x < SCREEN_WIDTH - 60 ? 6 : 60;

    g_string_append_printf(script, " mousemove %d %d", x,
                           g_rand_int_range(random, top, SCREEN_HEIGHT - 6));
}

static void add_action(GString *script, GRand *random, const GPtrArray *keys)
{
    static const char *const held[] = {"shift", "ctrl", "Left", "Right", "Up", "Down", "space"};
    static const int buttons[] = {1, 1, 1, 1, 1, 2, 3, 4, 5};
    const int kind = g_rand_int_range(random, 0, 10);
    const char *key = keys->pdata[g_rand_int_range(random, 0, (gint32)keys->len)];
    const int button = buttons[g_rand_int_range(random, 0, G_N_ELEMENTS(buttons))];
    const char *hold = held[g_rand_int_range(random, 0, G_N_ELEMENTS(held))];

    if (kind < 3) {
        g_string_append_printf(script, " key %s sleep 0.01", key);
        return;
    }
    move(script, random, kind <= 5);
    if (kind % 3 == 0)
        g_string_append_printf(script, " keydown %s", hold);
    g_string_append_printf(script, " mousedown %d", button);
    for (int i = 5; i < kind; i++)
        move(script, random, FALSE);
    if (kind == 8)
        g_string_append_printf(script, " key %s sleep 0.01", key);
    g_string_append_printf(script, " mouseup %d", button);
    if (kind % 3 == 0)
        g_string_append_printf(script, " sleep 0.03 keyup %s sleep 0.01", hold);
}

/* Sends Escape to each window whose title matches, except the main one. */
static void dismiss(const Driver *driver, const char *title)
{
    g_autoptr(Run) found = run_program(
        NULL, (const char *[]){"xdotool", "search", "--onlyvisible", "--name", title, NULL});
    g_auto(GStrv) windows = g_strsplit(g_strchomp(found->out), "\n", -1);

    /* A window may be gone by the time it is named, so xdotool may fail. */
    for (char **window = windows; *window != NULL; window++) {
        if (!g_str_equal(*window, driver->window))
            run_free(run_program(
                NULL, (const char *[]){"xdotool", "windowfocus", *window, "key", "Escape", NULL}));
    }
    if (windows[0] != NULL)
        run_free(
            run_program(NULL, (const char *[]){"xdotool", "windowfocus", driver->window, NULL}));
}

/* Any warning fails the test but one, which GTK gives in any program when a menu or dialog takes
 * the pointer while a button is down. Sanitizers' reports are caught here too. */
static void assert_no_warning(const Driver *driver)
{
    g_autofree char *log = read_text(driver->log);

    if (g_regex_match_simple(
            "WARNING (?!.*Broken accounting of active state)|CRITICAL|ERROR|error:", log, 0, 0))
        driver_fail(log);
}

/* The monkey may well quit, or close the last map. Any other end of the editor is a failure. */
static void keep_running(Driver *driver, const char *map)
{
    g_autoptr(Run) title =
        run_program(NULL, (const char *[]){"xdotool", "getwindowname", driver->window, NULL});

    assert_no_warning(driver);
    if (!driver_is_running(driver))
        g_assert_cmpint(g_subprocess_get_status(driver->editor), ==, 0);
    else if (!g_str_equal(title->out, "Chamfer\n"))
        return;
    driver_kill(driver);
    driver_start(driver, map);
}

/* Whether the editor still answers, by showing its shortcuts. */
static gboolean answers(Driver *driver, const char *map)
{
    g_autofree char *shortcuts = driver_find_window("^Shortcuts$");

    keep_running(driver, map);
    if (shortcuts == NULL) {
        dismiss(driver, ".");
        driver_do("key Escape F1 sleep 1");
    }
    return shortcuts != NULL;
}

static void test_monkey(void)
{
    if (!driver_is_available())
        return;

    driver_expect_file_chooser();
    g_autoptr(Driver) driver = driver_new();
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)setting("MONKEY_SEED", 1));
    g_autoptr(GPtrArray) keys = list_keys();
    g_autofree char *sample = source_path("data/samples/library.tmx");
    g_autofree char *copy = scratch_path(driver->scratch, "library.tmx");
    g_autofree char *samples = g_path_get_dirname(sample);
    g_autofree char *everything = g_strconcat(samples, "/.", NULL);

    run_free(
        run_program(NULL, (const char *[]){"cp", "-r", everything, driver->scratch->folder, NULL}));
    /* GTK's drag and drop, of tabs and layers, goes astray at this speed with no window manager. */
    g_free(scratch_write(driver->scratch, ".config/gtk-4.0/settings.ini",
                         "[Settings]\ngtk-dnd-drag-threshold=10000\n"));
    driver->log = scratch_path(driver->scratch, "editor.log");
    driver_start(driver, copy);
    for (int round = 0; round < setting("MONKEY_ROUNDS", 80); round++) {
        keep_running(driver, copy);
        if (round % 4 == 0)
            dismiss(driver, ".");
        for (int i = 0; i < ACTIONS_A_ROUND; i++) {
            g_autoptr(GString) script = g_string_new(NULL);

            /* The file chooser is GTK's own, and could lead out of the scratch folder. */
            dismiss(driver, "^(Open|Save|Export|Choose|Add) ");
            add_action(script, random, keys);
            g_test_message("xdotool%s", script->str);
            driver_do("%s", script->str);
        }
        if (round % ROUNDS_A_CHECK == ROUNDS_A_CHECK - 1)
            WAIT_UNTIL(answers(driver, copy));
    }
}

int main(int argc, char **argv)
{
    driver_init();
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/window/monkey", test_monkey);
    return g_test_run();
}
