/* The manual's console sessions print what it says that they print. */
#include "cli/shell.h"

static void assert_session(const Scratch *scratch, const char *session)
{
    g_auto(GStrv) lines = g_strsplit(session, "\n", -1);
    g_autoptr(GString) script = g_string_new(NULL);
    g_autoptr(GString) expected = g_string_new(NULL);
    for (char **line = lines; *line != NULL; line++) {
        if (g_str_has_prefix(*line, "$ "))
            g_string_append_printf(script, "%s\n", *line + strlen("$ "));
        else
            g_string_append_printf(expected, "%s\n", *line);
    }
    g_autoptr(Run) run = run_shell(scratch, script->str);
    g_assert_cmpstr(run->err, ==, "");
    g_assert_cmpstr(run->out, ==, expected->str);
}

/* A page's sessions follow one another, in a folder that has the checkout's samples. */
static void test_page(const void *page)
{
    g_autofree char *path = source_path(page);
    g_autofree char *text = read_text(path);
    g_auto(GStrv) parts = g_strsplit(text, "```console\n", -1);
    g_autoptr(Scratch) scratch = scratch_new();
    assert_prints(scratch, "mkdir data; cp -r \"$CHAMFER_SOURCE/data/samples\" data", "");
    g_assert_nonnull(parts[1]);
    for (char **part = parts + 1; *part != NULL; part++) {
        *strstr(*part, "\n```") = '\0';
        assert_session(scratch, *part);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_data_func("/manual/checks", "docs/checks.md", test_page);
    g_test_add_data_func("/manual/command-line", "docs/command-line.md", test_page);
    g_test_add_data_func("/manual/objects", "docs/objects.md", test_page);
    return g_test_run();
}
