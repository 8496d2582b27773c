/* Each export in the program that it is for. The scripts in consumers/ read an export and the file
 * `questions`, and print the answers that `query` would give. Then they print, in hexadecimal, the
 * name of the first object, and the name and value of its property. */
#include "cli/shell.h"

#include <chamfer/generate.h>
#include <chamfer/query.h>
#include <chamfer/tmx/classes.h>
#include <chamfer/tmx/collision.h>
#include <chamfer/tmx/edit.h>
#include <chamfer/tmx/file.h>

#define CONSUMERS "\"$CHAMFER_SOURCE\"/tests/engines/consumers/"
#define QUESTIONS 600

/* Physics engines work in single precision. */
#define TOLERANCE 0.05

static const char awkward[] = "\"q\" 'a' \\n\\ ]] ]=] */ /* ?\?/ %s $x {y} <b>&amp; ]]> --\n\r\t"
                              "Привет 世界 🙂 \u2028 end\\";

static const chf_object *add(chf_map *map, const char *preset, chf_extent box)
{
    return chf_map_add_preset(map, map->layers[1], chf_preset_find(preset), box);
}

static void add_objects(chf_map *map)
{
    const chf_layer *layer = map->layers[1];
    const chf_object *sign =
        chf_map_add_object(map, layer, CHF_OBJECT_RECTANGLE, (chf_extent){8, 8, 9, 9});
    chf_map_set_attribute(map, sign->node, "name", awkward);
    chf_map_set_class(map, sign->node, awkward);
    chf_map_set_property(map, sign->node, awkward, CHF_PROPERTY_STRING, awkward);
    chf_map_set_attribute(map, layer->node, "name", awkward);
    for (int i = 0; i < 2; i++)
        chf_map_set_attribute(map, add(map, "event", (chf_extent){30 * i, 40, 9, 9})->node, "name",
                              "a.b");
}

/* Points inside the map, or lines from open space to anywhere. */
static char *make_questions(const chf_grid *grid, bool lines)
{
    const chf_rect map = chf_grid_extent(grid);
    g_autoptr(GRand) random = g_rand_new_with_seed(11);
    GString *text = g_string_new(NULL);
    for (int made = 0; made < QUESTIONS;) {
        const chf_point at = {g_rand_int_range(random, 0, map.width * CHF_PX),
                              g_rand_int_range(random, 0, map.height * CHF_PX)};
        if (lines &&
            chf_box_hits(grid, (chf_box){at.x - CHF_PX, at.y - CHF_PX, 2 * CHF_PX, 2 * CHF_PX},
                         NULL))
            continue;
        g_string_append_printf(text, "%s %.8f %.8f", lines ? "line" : "point",
                               (double)at.x / CHF_PX, (double)at.y / CHF_PX);
        if (lines)
            g_string_append_printf(
                text, " %.8f %.8f",
                (double)(at.x + g_rand_int_range(random, -40000, 40000)) / CHF_PX,
                (double)(at.y + g_rand_int_range(random, -40000, 40000)) / CHF_PX);
        g_string_append_c(text, '\n');
        made++;
    }
    return g_string_free(text, FALSE);
}

/* Holds level.tmx, a cave that is open at its left edge and has cells of 24 x 16 px. */
static Scratch *level_new(int32_t columns, int32_t rows, bool lines)
{
    chf_grid *grid = chf_grid_new((chf_area){0, 0, columns, rows}, 24, 16);
    chf_generate(grid, CHF_LEVEL_CAVES, 4);
    chf_grid_fill(grid, (chf_area){0, 4, 6, 9}, CHF_EMPTY);
    g_autoptr(chf_map) map = chf_map_new_from_grid(grid, NULL);
    add_objects(map);

    Scratch *scratch = scratch_new();
    g_autofree char *path = scratch_path(scratch, "level.tmx");
    g_assert_true(chf_map_write(map, path, NULL));
    g_autofree char *questions = make_questions(grid, lines);
    g_free(scratch_write(scratch, "questions", questions));
    chf_grid_free(grid);
    return scratch;
}

static void assert_same_answer(const char *theirs, const char *ours)
{
    g_auto(GStrv) got = g_strsplit(theirs, " ", -1);
    g_auto(GStrv) wanted = g_strsplit(ours, " ", -1);
    g_assert_cmpstr(got[0], ==, wanted[0]);
    g_assert_cmpuint(g_strv_length(got), ==, g_strv_length(wanted));
    for (size_t i = 1; wanted[i]; i++)
        g_assert_cmpfloat_with_epsilon(g_ascii_strtod(got[i], NULL),
                                       g_ascii_strtod(wanted[i], NULL), TOLERANCE);
}

static void assert_agrees(const Scratch *scratch, const char *script, bool has_texts)
{
    g_autofree char *expected = shell_output(scratch, "chamfer-cli query level.tmx < questions");
    g_assert_true(strstr(expected, "hit") && strstr(expected, "free"));
    g_autofree char *printed = shell_output(scratch, script);
    g_auto(GStrv) ours = g_strsplit(expected, "\n", -1);
    g_auto(GStrv) theirs = g_strsplit(g_strchomp(printed), "\n", -1);
    g_assert_cmpuint(g_strv_length(theirs), ==, QUESTIONS + (has_texts ? 3 : 0));
    for (size_t i = 0; i < QUESTIONS; i++)
        assert_same_answer(theirs[i], ours[i]);

    g_autoptr(GString) hex = g_string_new(NULL);
    for (const char *c = awkward; *c; c++)
        g_string_append_printf(hex, "%02x", (guchar)*c);
    for (size_t i = QUESTIONS; theirs[i]; i++)
        g_assert_cmpstr(theirs[i], ==, hex->str);
}

static void test_phaser(void)
{
    if (!have_program_or_skip("node"))
        return;
    g_autoptr(Scratch) scratch = level_new(40, 30, false);
    static const char script[] =
        "chamfer-cli export level.tmx level.json; node " CONSUMERS "phaser.js";
    assert_agrees(scratch, script, true);

    /* Slopes that only a property declares, and numbers with no tileset at all, get shapes too. */
    assert_prints(
        scratch,
        "sed -i '/^   <objectgroup/,/^   <.objectgroup/d' level.tmx; ! grep polygon level.tmx", "");
    assert_agrees(scratch, script, true);
    assert_prints(scratch, "sed -i '/<tileset/,/<.tileset/d' level.tmx; ! grep tileset level.tmx",
                  "");
    assert_agrees(scratch, script, true);
}

static void test_love(gconstpointer size)
{
    if (!have_program_or_skip("love"))
        return;
    g_autoptr(Scratch) scratch = level_new(GPOINTER_TO_INT(size), GPOINTER_TO_INT(size), true);
    assert_agrees(scratch, "chamfer-cli export level.tmx level.lua; love " CONSUMERS "love", true);
}

static void test_godot(void)
{
    if (!have_program_or_skip("godot3-server"))
        return;
    g_autoptr(Scratch) scratch = level_new(40, 30, true);
    assert_agrees(scratch,
                  "chamfer-cli export level.tmx level.tscn --format godot3\n"
                  "touch project.godot; cp " CONSUMERS "godot.gd .\n"
                  "HOME=$PWD LANG=en LC_ALL= godot3-server --path . -s godot.gd > log 2>&1\n"
                  "if grep -A1 ERROR log >&2; then exit 1; fi; cat answers",
                  true);
    /* The scene for Godot 4 is the same but for its version's spellings. */
    assert_prints(
        scratch,
        "chamfer-cli export level.tmx four.tscn; head -1 four.tscn\n"
        "diff <(grep -E '^(.node|po)' level.tscn | sed s/PoolV/PackedV/) "
        "<(grep -E '^(.node|po)' four.tscn)\n"
        "diff <(sed -n 's/^\"tmx\": //p' level.tscn) <(sed -n 's|^metadata/tmx = ||p' four.tscn)\n"
        "grep -o '^metadata/[^ ]*' four.tscn | sort -u",
        "[gd_scene format=3]\nmetadata/solid\nmetadata/tmx\n");
}

static void test_chipmunk(void)
{
    g_autoptr(Scratch) scratch = level_new(40, 30, true);
    assert_prints(scratch,
                  "chamfer-cli export level.tmx level.outline.json; cc -o chipmunk " CONSUMERS
                  "chipmunk.c -lchipmunk -lm",
                  "");
    assert_agrees(scratch,
                  "python3 " CONSUMERS
                  "outline.py loops | cat - questions | ./chipmunk | grep -E '^(hit|free)'",
                  false);
    assert_agrees(scratch,
                  "python3 " CONSUMERS
                  "outline.py convex | cat - questions | ./chipmunk | grep -E '^(hit|free)'",
                  false);
}

static void test_gml_and_svg(void)
{
    g_autoptr(Scratch) scratch = level_new(40, 30, false);
    assert_agrees(scratch, "chamfer-cli export level.tmx level.gml; node " CONSUMERS "gml.js",
                  true);
    assert_agrees(scratch, "chamfer-cli export level.tmx level.svg; python3 " CONSUMERS "svg.py",
                  true);
}

#define COMPILE_GAME                                                                               \
    "chamfer-cli export level.tmx level.h\n"                                                       \
    "cc -std=c11 -Wall -Wextra -Wconversion -pedantic -Werror -I. "                                \
    "-I\"$CHAMFER_SOURCE\"/core/include -o game " CONSUMERS "game.c "                              \
    "$(find \"$CHAMFER_SOURCE\"/core/src -name '*.c') -I\"$CHAMFER_SOURCE\"/core/src -lm\n"

static void test_c_header(void)
{
    g_autoptr(Scratch) scratch = level_new(40, 30, false);
    assert_agrees(scratch, COMPILE_GAME "./game questions < questions", true);
}

/* One of everything that moves or can be touched, close enough for a random walk to meet. */
static void test_c_header_replays(gconstpointer with_player)
{
    g_autoptr(chf_map) map = chf_map_new_level(9, 7, 32, 32, NULL);
    const char *const presets[] = {"ramp",    "platform", "block",    "guard", "zone",
                                   "vehicle", "counter",  "follower", "event"};
    const chf_object *event = NULL;
    for (int i = 0; i < (int)G_N_ELEMENTS(presets); i++) {
        const chf_place place = {i % 3, i / 3};
        event =
            add(map, presets[i], (chf_extent){30 + place.column * 90, 20 + place.row * 70, 30, 26});
        chf_map_set_attribute(map, event->node, "name", presets[i]);
    }
    const chf_object *route =
        chf_map_add_object(map, map->layers[1], CHF_OBJECT_POLYLINE, (chf_extent){225, 173, 0, 0});
    chf_map_set_points(map, route, (const chf_vertex[]){{0, 0}, {-35, 30}, {-200, 30}}, 3);
    g_autofree char *id = g_strdup_printf("%u", route->id);
    chf_map_set_property(map, event->node, "route", CHF_PROPERTY_OBJECT, id);
    if (with_player)
        chf_map_set_property(map, add(map, "player", (chf_extent){2, 60, 20, 14})->node, "speed",
                             CHF_PROPERTY_FLOAT, "2.7182818284590451");

    g_autoptr(Scratch) scratch = scratch_new();
    g_autofree char *path = scratch_path(scratch, "level.tmx");
    g_assert_true(chf_map_write(map, path, NULL));
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    g_autoptr(GString) walk = g_string_new(NULL);
    for (int i = 0; i < 400; i++) {
        const guint32 bits = g_rand_int(random);
        g_string_append_printf(walk, "%u %d %d%s%s\n", 1 + bits % 30,
                               (int)(bits >> 8 & 255) % 3 - 1, (int)(bits >> 16 & 255) % 3 - 1,
                               bits >> 24 & 1 ? " jump" : "", bits >> 25 & 1 ? " action" : "");
    }
    g_free(scratch_write(scratch, "walk", walk->str));
    assert_prints(scratch,
                  COMPILE_GAME "chamfer-cli play level.tmx < walk > played; grep -q event: played\n"
                               "./game < walk | diff - played",
                  "");
}

static void test_tiled(void)
{
    g_autofree char *maps = shared_path_or_skip("maps");
    if (!maps || !have_program_or_skip("tiled"))
        return;
    g_autoptr(Scratch) scratch = level_new(40, 30, false);
    g_autofree char *quoted = g_shell_quote(maps);
    g_autofree char *script = g_strdup_printf("python3 " CONSUMERS "tiled.py %s level.tmx", quoted);
    assert_prints(scratch, script, "");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/exports/tiled", test_tiled);
    g_test_add_func("/exports/phaser", test_phaser);
    g_test_add_data_func("/exports/love", GINT_TO_POINTER(40), test_love);
    g_test_add_data_func("/exports/love-past-luajit-limits", GINT_TO_POINTER(700), test_love);
    g_test_add_func("/exports/godot", test_godot);
    g_test_add_func("/exports/chipmunk", test_chipmunk);
    g_test_add_func("/exports/gml-and-svg", test_gml_and_svg);
    g_test_add_func("/exports/c-header", test_c_header);
    g_test_add_data_func("/exports/c-header-replays", "with a player", test_c_header_replays);
    g_test_add_data_func("/exports/c-header-replays-without-player", NULL, test_c_header_replays);
    return g_test_run();
}
