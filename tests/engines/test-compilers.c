/* The simulation gives the same positions whatever builds it, with none of the project's flags. */
#include "cli/shell.h"
#include "core/soak.h"

static void test_same_hash(const void *compiler)
{
    static char expected[64];
    g_auto(GStrv) words = g_strsplit(compiler, " ", -1);
    if (!have_program_or_skip(words[0]))
        return;
    if (!*expected)
        g_snprintf(expected, sizeof expected, "%" G_GINT64_MODIFIER "x %" G_GINT64_MODIFIER "x\n",
                   soak_walls().hash, soak_world(100).hash);

    g_autoptr(Scratch) scratch = scratch_new();
    g_autofree char *script = g_strdup_printf(
        "here=$PWD; cd \"$CHAMFER_SOURCE\"\n"
        "%s -Icore/include -Icore/src -Itests core/src/{grid,query,world}/*.c tests/core/soak.c"
        " tests/engines/soak-hash.c -lm -o \"$here/soak\"\n"
        "\"$here/soak\"",
        (const char *)compiler);
    assert_prints(scratch, script, expected);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_data_func("/compilers/gcc-O0", "gcc -O0", test_same_hash);
    g_test_add_data_func("/compilers/gcc-O2", "gcc -O2", test_same_hash);
    g_test_add_data_func("/compilers/clang-O0", "clang -O0", test_same_hash);
    g_test_add_data_func("/compilers/clang-O2", "clang -O2", test_same_hash);
    return g_test_run();
}
