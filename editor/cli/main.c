/* chamfer-cli: picks a command, and turns its result into a message and an exit code. */
#include "cli/cli.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <locale.h>
#include <malloc.h>
#include <signal.h>
#include <stdio.h>

static const CliCommand *const commands[] = {
    &cli_info,     // in the order of --help
    &cli_export,   //
    &cli_autotile, //
    &cli_generate, //
    &cli_query,    //
    &cli_play,     //
    &cli_check,    //
};

static void print_usage(FILE *to)
{
    fprintf(to, "%s\n  chamfer-cli %s\n\n%s\n", _("Usage:"), _("COMMAND [OPTION...]"),
            _("Commands:"));
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        fprintf(to, "  %-8s %-8s  %s\n", commands[i]->name, commands[i]->operands,
                _(commands[i]->summary));
    fprintf(to, "\n%s\n",
            _("MAP is a .tmx map, or a .csv grid of the cell types 0 to 5.\n"
              "\"chamfer-cli COMMAND --help\" describes a command; --version prints the version."));
}

static CliStatus run(const char *name, GStrv words, GError **error)
{
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        if (g_str_equal(commands[i]->name, name)) {
            CliCall call = {.command = commands[i], .words = g_strdupv(words)};
            const CliStatus status = commands[i]->run(&call, error);
            g_strfreev(call.words);
            g_free(call.collision_layer);
            return status;
        }
    }
    cli_refuse(error, _("there is no command \"%s\""), name);
    return CLI_FAILED;
}

static CliStatus dispatch(char **words, GError **error)
{
    if (!words[0]) {
        print_usage(stderr);
        return CLI_FAILED;
    }
    if (g_str_equal(words[0], "--version")) {
        puts("chamfer-cli " CHAMFER_VERSION);
        return CLI_OK;
    }
    if (!g_strv_contains((const char *[]){"help", "--help", "-h", NULL}, words[0]))
        return run(words[0], words, error);
    if (words[1])
        return run(words[1], (char *[]){words[1], "--help", NULL}, error);
    print_usage(stdout);
    return CLI_OK;
}

/* GLib's own handler turns all but ASCII into question marks in the C locale. */
static void print_unconverted(const char *text)
{
    fputs(text, stdout);
}

int main(int argc G_GNUC_UNUSED, char **argv)
{
    setlocale(LC_ALL, "");
    bindtextdomain(GETTEXT_PACKAGE, CHAMFER_LOCALE_DIR);
    bind_textdomain_codeset(GETTEXT_PACKAGE, "UTF-8");
    g_set_prgname("chamfer-cli");
    g_set_print_handler(print_unconverted);
    /* A file size limit then fails a write, which is reported and cleaned up after. */
    signal(SIGXFSZ, SIG_IGN);
#ifdef M_MMAP_THRESHOLD
    /* Left to itself, glibc keeps the large buffers of reading while those of writing are made. */
    mallopt(M_MMAP_THRESHOLD, 1 << 20);
#endif

    g_autoptr(GError) error = NULL;
    CliStatus status = dispatch(argv + 1, &error);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        cli_tell("<stdout>: %s", g_strerror(errno));
        status = CLI_FAILED;
    }
    if (error && error->domain == G_OPTION_ERROR)
        cli_tell(_("chamfer-cli: %s\nTry --help."), error->message);
    else if (error)
        cli_tell("%s", error->message);
    return (int)status;
}
