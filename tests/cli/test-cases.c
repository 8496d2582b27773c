/* The maps in shared/cases through the command line, each against its expect.txt. */
#include "cli/shell.h"

/* `read EXPRESSION` exports $map as JSON and prints a Python expression, in which `m` is the map,
 * `layers` its layers and `values` its properties. `unchanged` saves it and compares the bytes. */
#define PRELUDE                                                                                    \
    "map=map.tmx\n"                                                                                \
    "read() { chamfer-cli export $map out.json; python3 -c 'import json, sys\n"                    \
    "m = json.load(open(\"out.json\")); layers = m[\"layers\"]\n"                                  \
    "values = {p[\"name\"]: p[\"value\"] for p in m.get(\"properties\", [])}\n"                    \
    "print(*eval(sys.argv[1]))' \"$1\"; }\n"                                                       \
    "unchanged() { chamfer-cli export $map saved.tmx; cmp $map saved.tmx; }\n"                     \
    "colours() { chamfer-cli export $map out.png; for x in \"$@\"; do\n"                           \
    "  convert out.png -format \"%[hex:p{$x,8}] \" info:; done; }\n"

typedef struct {
    const char *name, *script, *prints;
    const char *refused[2][2]; /* commands, and patterns of their messages */
} Case;

// clang-format off
static const Case cases[] = {
    {"csv-crlf", "read 'layers[0][\"data\"], layers[1][\"data\"], values'",
     "[1, 2, 3, 4, 1, 2] [1, 2, 3, 4, 1, 2] {'note': 'up\\ndown'}\n", {{0}}},
    {"csv-trailing-comma", "for map in map.tmx last-comma.tmx; do read 'layers[0][\"data\"]'; done",
     "1 2 3 4\n1 2 3 4\n",
     {{"chamfer-cli export short.tmx new.tmx", "short.tmx:*: *"},
      {"chamfer-cli export long.tmx new.tmx", "long.tmx:*: *"}}},
    {"empty-layers", "unchanged; chamfer-cli info saved.tmx | grep '^  '",
     "  Csv: tiles, csv\n  Zlib: tiles, zlib\n  Objects: 0 objects\n  Image: image\n  : group\n", {{0}}},
    {"failed-save", "", "", {{"ulimit -f 2; chamfer-cli export map.tmx map.tmx --encoding xml", "*map.tmx: *"}}},
    {"firstgid-tileset-grew",
     "unchanged; map=saved.tmx\n"
     "want=$(for at in a.png:0 a.png:3 b.png:0 b.png:1; do\n"
     "  convert ${at%:*} -crop 16x16 +repage miff:- | convert \"miff:-[${at#*:}]\" -alpha on -format '%[hex:p{8,8}] ' info:\n"
     "done)\n"
     "[ \"$(colours 8 24 40 56)\" = \"$want\" ]\n"
     /* In Lua the second tileset moves up, past the first one's six tiles. */
     "chamfer-cli export map.tmx out.lua; grep -o -e 'firstgid = .' -e '^ *1,4,.*' -e ' gid = [0-9]*' out.lua | tr -d ' '",
     "firstgid=1\nfirstgid=7\n1,4,7,8,\ngid=2147483656\n", {{0}}},
    {"flip-bits", "unchanged; read 'layers[0][\"data\"][:9] + [layers[1][\"objects\"][0][\"gid\"]]'",
     "1 536870913 1073741825 1610612737 2147483649 2684354561 3221225473 3758096385 268435458 3221225475\n", {{0}}},
    {"huge-map",
     "gunzip big-csv.tmx.gz\n"
     "for map in map.tmx big-csv.tmx; do\n"
     "  chamfer-cli export $map out.json\n"
     "  grep -B1 -m1 '^      ]' out.json | head -1 | tail -c 4\n"
     "  chamfer-cli info $map | sed -n 1p\n"
     "done",
     "0,2\nSize: 4096x4096 cells of 16x16 px\n0,2\nSize: 2400x2400 cells of 16x16 px\n", {{0}}},
    {"locale-decimals",
     "localedef -i de_DE -f UTF-8 ./de_DE.UTF-8\n"
     "for format in json lua godot gml c svg; do chamfer-cli export $map plain.$format --format $format; done\n"
     "export LOCPATH=$PWD LC_ALL=de_DE.UTF-8; locale decimal_point; unchanged\n"
     "for format in json lua godot gml c svg; do\n"
     "  chamfer-cli export $map german --format $format; cmp german plain.$format\n"
     "done\n"
     "read '[layers[0][k] for k in (\"opacity\", \"offsetx\", \"offsety\")] +"
     " [len(layers[1][\"objects\"][0][\"polygon\"]), layers[1][\"objects\"][1][\"x\"], values]'",
     ",\n0.35 1.5 -2.25 3 1234.56789 {'speed': 0.1234567890123}\n", {{0}}},
    {"missing-tileset", "unchanged 2>&1 | grep -o 'absent\\....'; read 'layers[0][\"data\"]'",
     "absent.tsx\nabsent.png\n7 102 203 2147483698\n", {{0}}},
    {"save-as-paths",
     "mkdir -p out/deep; cksum sets/crate.tx sets/ext/* > sums\n"
     "chamfer-cli export maps/map.tmx out/deep/map.tmx; cksum sets/crate.tx sets/ext/* | cmp - sums\n"
     "grep -oE '(source|template|value)=\"[^\"]*' out/deep/map.tmx | cut -d '\"' -f 2\n"
     "map=out/deep/map.tmx; read 'values[\"nested\"], values[\"url\"], layers[1][\"image\"], layers[2][\"objects\"][0][\"gid\"]'",
     "\n../../maps/notes.txt\n../../maps/notes.txt\n../art/sky.png\nhttps://example.invalid/a.ogg\n"
     "../../sets/ext/tiles.tsx\n../../art/more.png\n../../art/sky.png\n../../art/sky.png\n../../sets/crate.tx\n"
     "{'script': 'maps/notes.txt'} https://example.invalid/a.ogg art/sky.png 3\n", {{0}}},
    {"unknown-xml",
     "sed -i 's/^1,2,$/0,0,/; s/^3,4$/0,4/' map.tmx\n"
     "chamfer-cli autotile map.tmx saved.tmx --collision-layer Ground --corners all\n"
     "diff map.tmx saved.tmx | grep '^<' | grep -v nextlayerid || true\n"
     "read 'values[\"q\"], layers[0][\"mode\"], layers[1][\"objects\"][0][\"capsule\"]'",
     "< 0,4\n[{'type': 'int', 'value': 4}, {'type': 'string', 'value': 'w'}] multiply True\n", {{0}}},
    {"zero-tile-size", "unchanged 2>&1 | grep -c tiles.tsx; chamfer-cli info $map | grep -o unusable",
     "1\nunusable\n", {{0}}},
};
// clang-format on

static void test_case(gconstpointer data)
{
    const Case *test = data;
    g_autofree char *folder = g_build_filename("cases", test->name, NULL);
    g_autoptr(Scratch) scratch = scratch_from_shared(folder);
    if (!scratch)
        return;
    g_autofree char *script = g_strconcat(PRELUDE, test->script, NULL);
    assert_prints(scratch, script, test->prints);
    for (size_t i = 0; i < G_N_ELEMENTS(test->refused) && test->refused[i][0]; i++)
        assert_refuses(scratch, test->refused[i][0], test->refused[i][1]);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *path = g_strconcat("/cases/", cases[i].name, NULL);
        g_test_add_data_func(path, &cases[i], test_case);
    }
    return g_test_run();
}
