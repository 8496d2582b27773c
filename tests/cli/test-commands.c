/* chamfer-cli as its users call it. */
#include "cli/shell.h"
#include "export/export.h"

/* Holds room.tmx: 4 x 3 cells of 32 px, with a slope at 2, 1 and a wall beside it. */
static Scratch *room_new(void)
{
    Scratch *scratch = scratch_new();
    g_free(scratch_write(scratch, "room.csv", "0,0,0,0\n0,0,4,5\n0,0,0,0\n"));
    assert_prints(scratch, "chamfer-cli export room.csv room.tmx", "");
    return scratch;
}

/* Every command, option and format is also in the manual, the man page and the completions. */
static void test_help_is_complete(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    assert_prints(
        scratch,
        "commands=$(chamfer-cli --help | sed -n '/^Commands/,/^$/s/^  \\([a-z]*\\) .*/\\1/p')\n"
        "options=$(for c in $commands; do chamfer-cli $c --help; done |\n"
        "  sed -n 's/^  --\\([a-z-]*\\).*/\\1/p')\n"
        "[[ $commands == *generate* && $options == *corners* ]]\n"
        "cd \"$CHAMFER_SOURCE\"\n"
        "for page in docs/command-line.md data/man/chamfer-cli.1 data/completion/*; do\n"
        "  text=$(tr -d '\\\\' < $page)\n"
        "  for word in $commands $options; do\n"
        "    [[ $text == *$word* ]] || echo \"$page lacks $word\"\n"
        "  done\n"
        "done",
        "");
    g_autofree char *help = shell_output(scratch, "chamfer-cli help export");
    size_t count;
    const EdExporter *exporters = ed_exporters(&count);
    for (size_t i = 0; i < count; i++) {
        g_autofree char *row = g_strdup_printf("\n  %s ", exporters[i].name);
        g_assert_nonnull(strstr(help, row));
    }
}

static void test_bad_arguments(void)
{
    static const char *const cases[][2] = {
        {"chamfer-cli", "Usage:*"},
        {"chamfer-cli paint", "*no command \"paint\"*"},
        {"chamfer-cli info", "*MAP is missing*"},
        {"chamfer-cli info room.tmx extra", "*\"extra\" is one too many*"},
        {"chamfer-cli info room.tmx --jsn", "*--jsn*"},
        {"chamfer-cli info absent.tmx", "absent.tmx: *"},
        {"chamfer-cli info absent.csv", "absent.csv: could not read: *"},
        {"mkdir -p in.csv; chamfer-cli info in.csv", "in.csv: *regular file*"},
        {"chamfer-cli info room.tmx --collision-layer Walls",
         "room.tmx: *\"Walls\"*\"Collision\"*"},
        {"chamfer-cli info room.tmx > /dev/full", "<stdout>: *"},
        {"chamfer-cli export room.tmx out.doc", "out.doc: *--format*"},
        {"chamfer-cli export room.tmx out --format doc", "*no format \"doc\"*"},
        {"chamfer-cli export room.tmx out.tmx --encoding rar", "*no encoding \"rar\"*"},
        {"chamfer-cli export room.tmx out.json --encoding zlib", "*json has no --encoding*"},
        {"chamfer-cli export room.tmx out.png --scale 0", "*--scale*\"0\"*"},
        {"chamfer-cli export room.tmx out.png --scale nan", "*--scale*"},
        {"chamfer-cli export room.tmx absent/out.json", "*absent/out.json: *"},
        {"chamfer-cli export room.tmx room.tmx --format csv", "room.tmx: *may not replace*"},
        {"chamfer-cli export room.tmx cells-32x32.png", "cells-32x32.png: *may not replace*"},
        {"chamfer-cli autotile room.tmx out.tmx --corners some", "*steps, all*\"some\"*"},
        {"chamfer-cli generate out.tmx", "*needs --size*"},
        {"chamfer-cli generate out.tmx --size 10", "*WxH*\"10\"*"},
        {"chamfer-cli generate out.tmx --size 0x5", "*WxH*"},
        {"chamfer-cli generate out.tmx --size 99999x99999", "*too large*"},
        {"chamfer-cli generate out.tmx --size 9x9 --seed -1", "*--seed*"},
        {"printf 'point 1 1\\nray 1 1' | chamfer-cli query room.tmx", "<stdin>:2: *\"ray\"*"},
        {"echo point 1 | chamfer-cli query room.tmx", "<stdin>:1: point takes X Y*"},
        {"echo point 1,5 2 | chamfer-cli query room.tmx", "<stdin>:1: X *\"1,5\"*"},
        {"echo point 1 1e30 | chamfer-cli query room.tmx", "<stdin>:1: Y *"},
        {"echo box 1 1 -2 2 | chamfer-cli query room.tmx", "<stdin>:1: W *"},
    };
    g_autoptr(Scratch) scratch = room_new();
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_refuses(scratch, cases[i][0], cases[i][1]);
}

static void test_info(void)
{
    g_autoptr(Scratch) scratch = room_new();
    assert_prints(scratch, "chamfer-cli info room.tmx",
                  "Size: 4x3 cells of 32x32 px\n"
                  "Collision: the tile layer \"Collision\", found by its name\n"
                  "Cells: 10 empty, 1 sloped, 1 solid\n"
                  "Layers, from the bottom:\n"
                  "  Collision: tiles, csv\n"
                  "  Objects: 0 objects\n"
                  "Tilesets:\n"
                  "  cells: first gid 1, 5 tiles of 32x32 px, embedded\n");
    assert_prints(scratch,
                  "chamfer-cli info --json room.tmx | python3 -c 'import json, sys\n"
                  "m = json.load(sys.stdin); c = m[\"collision\"]\n"
                  "print(m[\"width\"], m[\"layers\"][1][\"kind\"], c[\"layer\"], c[\"cells\"])'",
                  "4 objects Collision [10, 0, 0, 0, 1, 1]\n");
}

static void test_query(void)
{
    g_autoptr(Scratch) scratch = room_new();
    assert_prints(scratch,
                  "printf '\\xef\\xbb\\xbfPOINT 80 48\\r\\n\\n# a remark\\n point\\t79 48\\n"
                  "box 0 0 128 32\\nline 1 40.25 128 40.25\\nsweep 0 40 8 8 200 0\\n"
                  "line -0.00390625 1 5 1' | chamfer-cli query room.tmx",
                  "hit\nfree\nfree\nhit 87.75 40.25\nhit 72 40\nhit -0.00390625 1\n");
    assert_prints(scratch, "echo line 1 48 128 48 | chamfer-cli query room.csv --details",
                  "hit 80 48 cell 2 1 normal -32 -32\n");
    /* An answer comes before the next question is asked. */
    assert_prints(
        scratch,
        "coproc chamfer-cli query room.tmx\n"
        "echo point 100 40 >&${COPROC[1]}; read -t 60 answer <&${COPROC[0]}; echo $answer",
        "hit\n");
}

static void test_vectors(void)
{
    g_autoptr(Scratch) scratch = scratch_from_shared("vectors");
    if (!scratch)
        return;
    assert_prints(
        scratch,
        "for size in 32x32 24x12; do\n"
        "  chamfer-cli query queries-$size.tmx < queries-$size.in |\n"
        "    paste -d ' ' - queries-$size.out | awk '{ half = NF / 2 }\n"
        "      NF % 2 || $1 != $(half + 1) { print }\n"
        "      half == 3 && (($2 - $5) ^ 2 > 2 ^ -16 || ($3 - $6) ^ 2 > 2 ^ -16) { print }'\n"
        "done\n"
        "for rule in steps all; do\n"
        "  chamfer-cli autotile cave.tmx out.tmx --corners $rule\n"
        "  chamfer-cli export out.tmx out.csv; diff out.csv cave-$rule.csv\n"
        "done",
        "");
}

/* A level that is merely large must not use up the search's effort. */
static void test_check_decides_crowds(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    assert_prints(
        scratch,
        "level() {\n"
        "  echo '<map orientation=\"orthogonal\" width=\"300\" height=\"300\" tilewidth=\"32\"'\n"
        "  echo ' tileheight=\"32\"><objectgroup><object type=\"player\" x=\"20\" y=\"20\"/>'\n"
        "  for ((i = 1; i <= $1; i++)); do\n"
        "    at=\"x='$((i % $2 * 200 + 100))' y='$((i / $2 * 200 + 100))'\"\n"
        "    echo \"<object type='event' $at>${3/ID/$i}</object>\"\n"
        "    echo \"<object id='$i' $at><polyline points='0,0 8,8'/></object>\"\n"
        "  done\n"
        "  echo '</objectgroup></map>'\n"
        "}\n"
        "level 2000 45 '' > signs.tmx\n"
        "level 100 10 '<properties><property name=\"solid\" value=\"true\"/>\n"
        "  <property name=\"route\" type=\"object\" value=\"ID\"/></properties>' > patrols.tmx\n"
        "chamfer-cli check signs.tmx patrols.tmx",
        "");
}

static void test_generate(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    assert_prints(
        scratch,
        "for kind in caves rooms field; do\n"
        "  chamfer-cli generate a.tmx --size 60x40 --kind $kind --seed 5\n"
        "  chamfer-cli generate b.tmx --size=60X40 --kind=$kind --seed=5; cmp a.tmx b.tmx\n"
        "  chamfer-cli autotile b.tmx b.tmx; cmp a.tmx b.tmx\n"
        "  chamfer-cli generate b.tmx --size 60x40 --kind $kind --seed 6\n"
        "  if cmp -s a.tmx b.tmx; then echo the seed is ignored; fi\n"
        "done; ls",
        "a.tmx\nb.tmx\ncells-32x32.png\n");
}

static void test_encodings(void)
{
    g_autoptr(Scratch) scratch = room_new();
    assert_prints(scratch,
                  "for e in base64 gzip zlib zstd xml; do\n"
                  "  chamfer-cli export room.tmx $e.tmx --encoding $e\n"
                  "  chamfer-cli info $e.tmx | grep -c \"tiles, $e\"\n"
                  "  chamfer-cli export $e.tmx back.tmx --encoding csv; cmp room.tmx back.tmx\n"
                  "done",
                  "1\n1\n1\n1\n1\n");
}

static void test_missing_cell_picture_returns(void)
{
    g_autoptr(Scratch) scratch = room_new();
    assert_prints(scratch,
                  "mv cells-32x32.png old.png; cp room.tmx old.tmx\n"
                  "chamfer-cli export room.tmx room.tmx 2>&1\n"
                  "cmp cells-32x32.png old.png; cmp room.tmx old.tmx",
                  "");
}

static void test_grid_of_ones(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    assert_prints(scratch,
                  "printf '1,0,\\n0,1' > in.csv; chamfer-cli export in.csv a.csv 2>&1\n"
                  "chamfer-cli export in.csv b.csv --cell-types 2>&1; cat a.csv b.csv",
                  "in.csv: the grid holds only 0 and 1, so 1 is read as solid\n"
                  "b.csv: The grid holds only 0 and 1: read it back with --cell-types.\n"
                  "5,0\n0,5\n1,0\n0,1\n");
}

static void test_every_format(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    assert_prints(scratch, "chamfer-cli generate cave.tmx --size 90x90; echo old > old", "");
    size_t count;
    const EdExporter *exporters = ed_exporters(&count);
    for (size_t i = 0; i < count; i++) {
        g_autofree char *twice = g_strdup_printf(
            "for out in a b; do chamfer-cli export cave.tmx $out --format %s 2>&1; done; cmp a b",
            exporters[i].name);
        assert_prints(scratch, twice, "");
        g_autofree char *cut_short = g_strdup_printf(
            "ulimit -f 1; chamfer-cli export cave.tmx old --format %s", exporters[i].name);
        assert_refuses(scratch, cut_short, "*old: *");
    }
}

static void test_writes_to_standard_output(void)
{
    g_autoptr(Scratch) scratch = room_new();
    assert_prints(scratch, "chamfer-cli export room.tmx - --format csv; test ! -e ./-",
                  "0,0,0,0\n0,0,4,5\n0,0,0,0\n");
}

static void test_says_what_is_left_out(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    g_free(scratch_write(
        scratch, "m.tmx",
        "<map orientation='orthogonal' width='1' height='1' tilewidth='8' tileheight='8' mood='x'>"
        "<properties><property name='music' value='a'/></properties>"
        "<layer name='Grass' width='1' height='1'><data encoding='csv'>1</data></layer>"
        "<objectgroup name='Collision'><object width='7' height='8'/></objectgroup></map>"));
    assert_prints(scratch, "chamfer-cli export m.tmx m.csv 2>&1",
                  "m.csv: This format carries no art, so these layers are left out: \"Grass\".\n"
                  "m.csv: This format carries no objects; the map has 1.\n"
                  "m.csv: This format carries no properties of the map or its layers.\n"
                  "m.csv: The walls are fitted to cells from the objects in \"Collision\"; "
                  "1 cell is not exact.\n");
    assert_prints(scratch, "chamfer-cli export m.tmx m.json 2>&1 | grep XML",
                  "m.json: XML that is no part of TMX is left out: mood.\n");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/commands/help-is-complete", test_help_is_complete);
    g_test_add_func("/commands/bad-arguments", test_bad_arguments);
    g_test_add_func("/commands/info", test_info);
    g_test_add_func("/commands/query", test_query);
    g_test_add_func("/commands/vectors", test_vectors);
    g_test_add_func("/commands/check-decides-crowds", test_check_decides_crowds);
    g_test_add_func("/commands/generate", test_generate);
    g_test_add_func("/commands/encodings", test_encodings);
    g_test_add_func("/commands/missing-cell-picture-returns", test_missing_cell_picture_returns);
    g_test_add_func("/commands/grid-of-ones", test_grid_of_ones);
    g_test_add_func("/commands/every-format", test_every_format);
    g_test_add_func("/commands/writes-to-standard-output", test_writes_to_standard_output);
    g_test_add_func("/commands/says-what-is-left-out", test_says_what_is_left_out);
    return g_test_run();
}
