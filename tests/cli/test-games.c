/* Levels of The Mana World and Tuxemon can be walked as they are. */
#include "cli/shell.h"

static const char *const levels[] = {
    "themanaworld/maps/009-7.tmx",
    "themanaworld/maps/013-1.tmx",
    "themanaworld/maps/017-2.tmx",
    "themanaworld/maps/035-2.tmx",
    "themanaworld/maps/099-1.tmx",
    "tuxemon/mods/tuxemon/maps/azure_town.tmx",
    "tuxemon/mods/tuxemon/maps/dragonscave.tmx",
    "tuxemon/mods/tuxemon/maps/mansion.tmx",
    "tuxemon/mods/tuxemon/maps/spyder_candy_house2.tmx",
    "tuxemon/mods/tuxemon/maps/taba_town.tmx",
};

static void test_level(gconstpointer data)
{
    g_autofree char *relative = g_build_filename("maps", data, NULL);
    g_autofree char *path = shared_path_or_skip(relative);
    if (!path)
        return;
    g_autoptr(Scratch) scratch = scratch_new();
    g_autofree char *quoted = g_shell_quote(path);
    g_autofree char *script = g_strdup_printf(
        "chamfer-cli export %s cells.csv\n"
        "printf '60 %%s\\n' '1 0' '0 1' '-1 0' '0 -1' '1 1' '-1 1' '-1 -1' '1 -1' |\n"
        "  chamfer-cli play %s > walk\n"
        "python3 \"$CHAMFER_SOURCE/tests/cli/judge-walk.py\" %s cells.csv walk",
        quoted, quoted, quoted);
    assert_prints(scratch, script, "walkable\n");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(levels); i++) {
        g_autofree char *name = g_path_get_basename(levels[i]);
        g_autofree char *path = g_strconcat("/games/", name, NULL);
        g_test_add_data_func(path, levels[i], test_level);
    }
    return g_test_run();
}
