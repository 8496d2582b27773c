/* chamfer-cli play: runs a script, and prints where the character is on each tick. */
#include "cli/cli.h"
#include "play/script.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <stdio.h>

typedef struct {
    char *at, *size, *speed;
} Options;

static void options_clear(Options *options)
{
    g_free(options->at);
    g_free(options->size);
    g_free(options->speed);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Options, options_clear)

static bool read_place(const char *text, chf_start *start, GError **error)
{
    if (!text)
        return true;
    g_auto(GStrv) parts = g_strsplit(text, ",", -1);
    const guint count = g_strv_length(parts);
    double x = 0, y = 0;
    if (count != 2 && count != 3)
        return cli_refuse(error, _("--at takes X,Y or X,Y,Z, not \"%s\""), text);
    if (!cli_read_number("--at", parts[0], -CHF_MAX_PIXEL, CHF_MAX_PIXEL, &x, error) ||
        !cli_read_number("--at", parts[1], -CHF_MAX_PIXEL, CHF_MAX_PIXEL, &y, error) ||
        !cli_read_number(_("Z in --at"), parts[2], 0, CHF_MAX_HEIGHT, &start->z, error))
        return false;
    if (x != floor(x) || y != floor(y))
        return cli_refuse(error, _("--at takes X and Y in whole px, not \"%s\""), text);
    start->place = (chf_pixel){(int32_t)x, (int32_t)y};
    start->has_place = true;
    start->has_z = count == 3;
    return true;
}

static bool read_start(const Options *options, chf_start *start, GError **error)
{
    return read_place(options->at, start, error) &&
           cli_read_size("--size", options->size, &start->width, &start->height, error) &&
           cli_read_number("--speed", options->speed, CHF_MIN_SPEED, CHF_MAX_SPEED, &start->speed,
                           error);
}

/* Positions worked out with a default in place of what the designer wrote would mislead. A probe or
 * a goal changes no position. */
static bool tell_faults(const char *path, const chf_level *level)
{
    bool playable = true;
    for (size_t i = 0; i < level->fault_count; i++) {
        const chf_fault *fault = &level->faults[i];
        cli_tell("%s:%d: %s", path, fault->line, fault->message);
        playable &= chf_class_of(fault->object)->id >= CHF_CLASS_PROBE;
    }
    return playable;
}

static bool take_line(void *script, char **words, size_t count G_GNUC_UNUSED, GError **error)
{
    return ed_script_read_line(script, words, error);
}

static void print_tick(const chf_level *level, const chf_world *world)
{
    const chf_body player = chf_world_body(world, 0);
    char z[CHF_NUMBER_SIZE] = "0";
    if (player.z != 0)
        g_ascii_formatd(z, sizeof z, "%.6f", player.z);
    for (char *last = z + strlen(z) - 1; strchr(z, '.') && strchr("0.", *last); last--)
        *last = '\0';
    printf("%" G_GINT64_FORMAT " %d %d %s", chf_world_clock(world), player.mover.box.x,
           player.mover.box.y, z);
    for (int32_t i = 0; i < chf_world_started_count(world); i++) {
        const char *name = level->origins[chf_world_started(world, i)].name;
        g_autofree char *encoded = g_uri_escape_string(name, NULL, FALSE);
        printf(" event:%s", encoded);
    }
    putchar('\n');
}

static bool play(const CliLevel *opened, const chf_level *level, const EdScript *script,
                 GError **error)
{
    g_autoptr(chf_world) world = chf_level_new_world(level, opened->grid, &script->start);
    if (!world)
        return cli_refuse(error, _("%s: there is not enough memory to play it"), opened->path);
    const chf_rect box = chf_world_body(world, 0).mover.box;
    if (chf_box_hits(opened->grid, chf_box_of_rect(box), NULL)) {
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_NO_SPACE,
                    _("%s: there is no room anywhere for a hitbox of %dx%d"), opened->path,
                    box.width, box.height);
        return false;
    }

    EdScriptCursor cursor = {0};
    for (chf_input input; !ferror(stdout) && ed_script_next(script, &cursor, &input);) {
        chf_world_tick(world, &input, NULL);
        print_tick(level, world);
    }
    return true;
}

static CliStatus run(CliCall *call, GError **error)
{
    g_auto(Options) given = {0};
    const GOptionEntry options[] = {
        {"at", 0, 0, G_OPTION_ARG_FILENAME, &given.at,
         N_("Start with the hitbox's top-left corner here"), "X,Y[,Z]"},
        {"size", 0, 0, G_OPTION_ARG_FILENAME, &given.size, N_("The hitbox, in px"), "WxH"},
        {"speed", 0, 0, G_OPTION_ARG_FILENAME, &given.speed, N_("px a tick, from 0.05 to 1000"),
         "V"},
        G_OPTION_ENTRY_NULL,
    };
    /* The options are checked before the script is waited for, and then read again over its own. */
    if (!cli_parse(call, options, error) || !read_start(&given, &(chf_start){0}, error))
        return CLI_FAILED;
    g_autoptr(CliLevel) opened = cli_level_open(call, call->operands[0], true, error);
    if (!opened)
        return CLI_FAILED;
    g_autoptr(chf_level) level = chf_level_new(opened->map);
    g_autoptr(EdScript) script = ed_script_new();
    return tell_faults(opened->path, level) && cli_read_lines(take_line, script, error) &&
                   read_start(&given, &script->start, error) && play(opened, level, script, error)
               ? CLI_OK
               : CLI_FAILED;
}

const CliCommand cli_play = {
    .name = "play",
    .operands = "MAP",
    .summary = N_("Walk the level by a script from standard input"),
    .details =
        N_("A script has lines TICKS DX DY [jump] [action]. DX and DY lie from -1 to 1, and the\n"
           "buttons are pressed on the line's first tick. It may begin with the lines\n"
           "at X Y [Z], size W H and speed V, which the options override.\n"
           "Each tick prints TICK X Y Z, and event:NAME for each event that started."),
    .reads_maps = true,
    .run = run,
};
