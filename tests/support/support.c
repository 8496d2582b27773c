#include "support.h"

#include <gio/gio.h>
#include <glib/gstdio.h>

static char *path_below(const char *variable, const char *relative)
{
    const char *root = g_getenv(variable);
    if (!root)
        g_error("%s is not set: run the tests through meson test", variable);
    return g_build_filename(root, relative, NULL);
}

char *source_path(const char *relative)
{
    return path_below("CHAMFER_SOURCE", relative);
}

char *build_path(const char *relative)
{
    return path_below("CHAMFER_BUILD", relative);
}

char *shared_path_or_skip(const char *relative)
{
    g_autofree char *shared = source_path("../shared");
    g_autofree char *path = g_canonicalize_filename(relative, shared);
    if (g_file_test(path, G_FILE_TEST_EXISTS))
        return g_steal_pointer(&path);
    g_test_skip_printf("../shared/%s is absent", relative);
    return NULL;
}

bool have_program_or_skip(const char *program)
{
    g_autofree char *path = g_find_program_in_path(program);
    if (path)
        return true;
    if (g_getenv("CI"))
        g_test_fail_printf("%s is not installed", program);
    else
        g_test_skip_printf("%s is not installed", program);
    return false;
}

Scratch *scratch_new(void)
{
    g_autoptr(GError) error = NULL;
    Scratch *scratch = g_new(Scratch, 1);
    scratch->folder = g_dir_make_tmp("chamfer-test-XXXXXX", &error);
    g_assert_no_error(error);
    return scratch;
}

void scratch_free(Scratch *scratch)
{
    run_free(run_program(NULL, (const char *[]){"rm", "-rf", scratch->folder, NULL}));
    g_free(scratch->folder);
    g_free(scratch);
}

char *scratch_path(const Scratch *scratch, const char *relative)
{
    return g_build_filename(scratch->folder, relative, NULL);
}

char *scratch_write(const Scratch *scratch, const char *relative, const char *text)
{
    g_autoptr(GError) error = NULL;
    char *path = scratch_path(scratch, relative);
    g_autofree char *parent = g_path_get_dirname(path);
    g_assert_cmpint(g_mkdir_with_parents(parent, 0755), ==, 0);
    g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0644, &error);
    g_assert_no_error(error);
    return path;
}

char *read_text(const char *path)
{
    g_autoptr(GError) error = NULL;
    char *text = NULL;
    g_file_get_contents(path, &text, NULL, &error);
    g_assert_no_error(error);
    return text;
}

Run *run_program(const char *input, const char *const *argv)
{
    g_autoptr(GError) error = NULL;
    const GSubprocessFlags pipes = G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_PIPE |
                                   (input ? G_SUBPROCESS_FLAGS_STDIN_PIPE : 0);
    g_autoptr(GSubprocess) process = g_subprocess_newv(argv, pipes, &error);
    g_assert_no_error(error);

    Run *run = g_new0(Run, 1);
    g_subprocess_communicate_utf8(process, input, NULL, &run->out, &run->err, &error);
    g_assert_no_error(error);
    run->status = g_subprocess_get_if_exited(process) ? g_subprocess_get_exit_status(process)
                                                      : 128 + g_subprocess_get_term_sig(process);
    return run;
}

Run *run_cli(const char *input, ...)
{
    g_autofree char *program = build_path("editor/cli/chamfer-cli");
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add(builder, program);

    va_list arguments;
    va_start(arguments, input);
    for (const char *argument; (argument = va_arg(arguments, const char *));)
        g_strv_builder_add(builder, argument);
    va_end(arguments);

    g_auto(GStrv) argv = g_strv_builder_end(builder);
    return run_program(input, (const char *const *)argv);
}

void run_free(Run *run)
{
    g_free(run->out);
    g_free(run->err);
    g_free(run);
}
