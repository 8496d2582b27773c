#include "cli/shell.h"

Run *run_shell(const Scratch *scratch, const char *script)
{
    g_autofree char *programs = build_path("editor/cli");
    g_autofree char *whole = g_strconcat("cd \"$1\"; PATH=$2:$PATH; ", script, NULL);
    return run_program("", (const char *[]){"timeout", "280", "bash", "-e", "-o", "pipefail", "-c",
                                            whole, "bash", scratch->folder, programs, NULL});
}

char *shell_output(const Scratch *scratch, const char *script)
{
    g_autoptr(Run) run = run_shell(scratch, script);
    if (run->status != 0)
        g_error("%s\nended with %d:\n%s%s", script, run->status, run->out, run->err);
    return g_steal_pointer(&run->out);
}

void assert_prints(const Scratch *scratch, const char *script, const char *expected)
{
    g_autofree char *printed = shell_output(scratch, script);
    g_assert_cmpstr(printed, ==, expected);
}

void assert_refuses(const Scratch *scratch, const char *script, const char *pattern)
{
    static const char list_files[] = "find . -type f -exec cksum {} + | sort";
    g_autofree char *before = shell_output(scratch, list_files);
    g_autoptr(Run) run = run_shell(scratch, script);
    if (run->status != 2 || !g_pattern_match_simple(pattern, run->err))
        g_error("%s\nshould end with 2 and \"%s\", but ended with %d:\n%s", script, pattern,
                run->status, run->err);
    assert_prints(scratch, list_files, before);
}

Scratch *scratch_from_shared(const char *relative)
{
    g_autofree char *folder = shared_path_or_skip(relative);
    if (!folder)
        return NULL;
    Scratch *scratch = scratch_new();
    g_autofree char *quoted = g_shell_quote(folder);
    g_autofree char *script = g_strdup_printf("cp -r --no-preserve=mode %s/. .", quoted);
    assert_prints(scratch, script, "");
    return scratch;
}
