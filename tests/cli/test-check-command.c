/* chamfer-cli check, and the reach query, as a game's CI would run them. */
#include "support/support.h"

#include <string.h>

/* Two rooms, with a door 32 px high at x = 96. */
static char *write_level(const Scratch *scratch, const char *name, const char *objects)
{
    g_autofree char *text = g_strdup_printf(
        "<map orientation='orthogonal' width='7' height='3' tilewidth='32' tileheight='32'>"
        "<layer name='Collision' width='7' height='3'><data encoding='csv'>"
        "0,0,0,5,0,0,0, 0,0,0,0,0,0,0, 0,0,0,5,0,0,0</data></layer><objectgroup>"
        "<object id='1' type='player' x='4' y='4' width='24' height='24'/>%s</objectgroup></map>",
        objects);
    return scratch_write(scratch, name, text);
}

#define GOAL "<object id='2' name='the&#10;exit' type='goal' x='200' y='10' width='8' height='8'/>"

static void assert_run(Run *run, int status, const char *pattern)
{
    if (!g_pattern_match_simple(pattern, run->out))
        g_assert_cmpstr(run->out, ==, pattern);
    g_assert_cmpint(run->status, ==, status);
    run_free(run);
}

static void test_exit_codes(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    g_autofree char *plain = write_level(scratch, "plain.tmx", "");
    g_autofree char *goal = write_level(scratch, "goal.tmx", GOAL);
    g_autofree char *broken = scratch_write(scratch, "broken.tmx", "<map");
    assert_run(run_cli(NULL, "check", "--strict", plain, goal, NULL), 0, "");
    assert_run(run_cli(NULL, "check", "--size", "33x33", plain, NULL), 0,
               "*warning: a gap is 1 px too narrow*");
    assert_run(run_cli(NULL, "check", "--size", "33x33", "--strict", plain, NULL), 1,
               "*sealed off*");
    assert_run(run_cli(NULL, "check", "--size", "33x33", goal, plain, NULL), 1,
               "*/goal.tmx: 204,14: error: goal \"the exit\" is unreachable\n*/plain.tmx: *");

    Run *run = run_cli(NULL, "check", "--size", "33x33", "--json", broken, goal, NULL);
    g_assert_nonnull(strstr(run->err, "broken.tmx:1: "));
    assert_run(run, 2, "*\"failure\"*\"kind\": \"goal\"*\"verdict\": \"unreachable\"*");
}

static void test_missing_tileset(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    g_autofree char *map = scratch_write(
        scratch, "map.tmx",
        "<map orientation='orthogonal' width='1' height='1' tilewidth='8' tileheight='8'>"
        "<tileset firstgid='1' source='gone.tsx'/></map>");
    assert_run(run_cli(NULL, "check", map, NULL), 1, "*/map.tmx: 0,0: error: *gone.tsx*\n");
}

static void test_script_replays(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    g_autofree char *map = write_level(
        scratch, "map.tmx",
        "<object id='2' type='block' x='96' y='32' width='32' height='32'/>"
        "<object id='3' name='chest' type='event' x='190' y='70' width='20' height='20'/>");
    g_autoptr(Run) checked = run_cli(NULL, "check", "--json", "--size", "21x27", map, NULL);
    g_auto(GStrv) parts = g_regex_split_simple("\"script\": \"([^\"]*)\"", checked->out, 0, 0);
    g_assert_cmpuint(g_strv_length(parts), ==, 3);
    g_autofree char *script = g_strcompress(parts[1]);
    g_assert_nonnull(strstr(script, "jump"));
    assert_run(run_cli(script, "play", map, NULL), 0, "* event:chest\n");
    assert_run(run_cli(NULL, "check", "--route", "chest", "--size", "21x27", map, NULL), 0, script);
    assert_run(run_cli(NULL, "check", "--route", "chest", "--size", "33x33", map, NULL), 1, "");
    assert_run(run_cli(NULL, "check", "--route", "chess", map, NULL), 2, "");
}

static void test_samples_are_sound(void)
{
    g_autofree char *library = source_path("data/samples/library.tmx");
    g_autofree char *course = source_path("data/samples/course.tmx");
    assert_run(run_cli(NULL, "check", "--strict", library, course, NULL), 0, "");
}

static void test_reach_query(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    g_autofree char *map = write_level(scratch, "map.tmx", "");
    assert_run(run_cli("reach 0 0 190 0 32 32\nreach 0 0 190 0 32 33\nreach 0 0 9 9 32 33\n"
                       "reach 100 0 100 0 8 8\nreach -1 0 0 0 8 8\n",
                       "query", map, NULL),
               0, "yes\nno\nyes\nno\nno\n");
    assert_run(run_cli("reach 0.5 0 190 0 32 32\n", "query", map, NULL), 2, "");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/check/exit-codes", test_exit_codes);
    g_test_add_func("/check/missing-tileset", test_missing_tileset);
    g_test_add_func("/check/script-replays", test_script_replays);
    g_test_add_func("/check/reach-query", test_reach_query);
    g_test_add_func("/check/samples-are-sound", test_samples_are_sound);
    return g_test_run();
}
