/* chamfer-cli against Tiled and tmxrasterizer, how it scales, and the map library by itself. */
#include "bench.h"
#include "support/support.h"

#include <chamfer/tmx/change.h>
#include <chamfer/tmx/edit.h>
#include <chamfer/tmx/file.h>
#include <glib/gstdio.h>
#include <math.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#define SMALL 1000
#define LARGE 4096
#define OBJECTS 50000
#define RUNS 5

typedef struct {
    double seconds; /* of CPU */
    double bytes;   /* at the peak */
} Cost;

static char *cli;

/* The least of several runs. */
static Cost cost_of(int runs, const char *const *argv)
{
    Cost best = {INFINITY, INFINITY};
    for (int run = 0; run < runs; run++) {
        GPid child = 0;
        int status = 1;
        struct rusage usage;
        if (g_spawn_async(NULL, (char **)argv, NULL,
                          G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD |
                              G_SPAWN_STDOUT_TO_DEV_NULL | G_SPAWN_STDERR_TO_DEV_NULL,
                          NULL, NULL, &child, NULL))
            wait4(child, &status, 0, &usage);
        if (status != 0) {
            g_autofree char *command = g_strjoinv(" ", (char **)argv);
            bench_fail(command, "it failed");
            return (Cost){NAN, NAN};
        }
        best.seconds =
            fmin(best.seconds, (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
                                   (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6);
        best.bytes = fmin(best.bytes, 1024.0 * (double)usage.ru_maxrss);
    }
    return best;
}

#define COST(runs, ...) cost_of(runs, (const char *[]){__VA_ARGS__, NULL})

static double size_of(const char *path)
{
    GStatBuf status;
    return g_stat(path, &status) == 0 ? (double)status.st_size : NAN;
}

/* ---- The maps ---- */

/* Ground everywhere, then detail on the walls, then a sprinkling: each of many different tiles. */
static void add_art(chf_map *map, const chf_layer *walls, int index, const chf_tileset *art)
{
    const chf_layer *layer = chf_map_add_layer(map, CHF_LAYER_TILES, "Art", NULL, (size_t)index);
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)index);
    g_autofree chf_gid *gids = g_new(chf_gid, (size_t)map->bounds.columns);
    for (int32_t row = 0; row < map->bounds.rows; row++) {
        const chf_area line = {0, row, map->bounds.columns, 1};
        chf_cells_read(walls->cells, line, gids);
        for (int32_t i = 0; i < line.columns; i++) {
            const uint32_t dice = g_rand_int(random);
            const bool shown = index == 0 || (index == 1 ? gids[i] != 0 : dice % 20 == 0);
            gids[i] = shown ? art->first_gid + (chf_gid)index * 40 + (dice >> 8) % 8 : 0;
        }
        chf_map_write_cells(map, layer, line, gids);
    }
}

static char *map_name(int side, int layers, chf_encoding encoding)
{
    return g_strdup_printf("%d-%d-%s.tmx", side, layers, chf_encoding_name(encoding));
}

static void save_in_both(chf_map *map, int side)
{
    static const chf_encoding encodings[] = {CHF_ENCODING_CSV, CHF_ENCODING_ZLIB};
    for (size_t i = 0; i < G_N_ELEMENTS(encodings); i++) {
        for (size_t j = 0; j < map->layer_count; j++)
            chf_map_set_encoding(map, map->layers[j], encodings[i]);
        g_autofree char *name = map_name(side, (int)map->layer_count, encodings[i]);
        chf_map_write(map, name, NULL);
    }
}

/* Caves whose slopes are still to place, so that `autotile` has work and a layer to encode. */
static void make_caves(int side)
{
    g_autofree char *size = g_strdup_printf("%dx%d", side, side);
    COST(1, cli, "generate", "caves.tmx", "--size", size, "--kind", "caves");
    g_autoptr(chf_map) map = chf_map_load("caves.tmx", NULL);
    const chf_layer *walls = chf_map_find_layer(map, "Collision");
    for (size_t i = map->layer_count; i-- > 0;) {
        if (map->layers[i] != walls)
            chf_map_remove_layer(map, map->layers[i]);
    }
    g_autofree chf_gid *gids = g_new(chf_gid, (size_t)side * (size_t)side);
    chf_cells_read(walls->cells, map->bounds, gids);
    for (int i = 0; i < side * side; i++)
        gids[i] = gids[i] ? 5 : 0;
    chf_map_write_cells(map, walls, map->bounds, gids);
    save_in_both(map, side);

    g_autofree char *picture = g_canonicalize_filename("art.png", NULL);
    const chf_sheet sheet = {"art", picture, 512, 512, 32, 32, 0, 0, NULL};
    const chf_tileset *art = chf_map_add_sheet(map, &sheet, NULL);
    for (int i = 0; i < 3; i++)
        add_art(map, walls, i, art);
    save_in_both(map, side);
}

static void add_objects(chf_map *map, int count)
{
    const chf_layer *layer = chf_map_add_layer(map, CHF_LAYER_OBJECTS, "Things", NULL, SIZE_MAX);
    for (int i = 0; i < count; i++) {
        const div_t place = div(i, 250);
        const chf_extent box = {place.rem * 12.5, place.quot * 12.0, 8, 8};
        const chf_object *object = chf_map_add_object(map, layer, CHF_OBJECT_RECTANGLE, box);
        chf_map_set_class(map, object->node, "coin");
        chf_map_set_property(map, object->node, "worth", CHF_PROPERTY_INT, "5");
    }
}

static void make_maps(void)
{
    COST(1, cli, "generate", "art.tmx", "--size", "16x16");
    COST(1, cli, "export", "art.tmx", "art.png");
    make_caves(SMALL);
    make_caves(LARGE);

    g_autoptr(chf_map) crowded = chf_map_load("art.tmx", NULL);
    add_objects(crowded, OBJECTS);
    chf_map_write(crowded, "objects.tmx", NULL);

    g_autoptr(chf_map) sparse = chf_map_new(16, 16, 32, 32, true, NULL);
    chf_map_import_tileset(sparse, crowded, crowded->tilesets[0]);
    const chf_layer *layer = chf_map_add_layer(sparse, CHF_LAYER_TILES, "Collision", NULL, 0);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int i = 0; i < 1000; i++) {
        const int32_t column = g_rand_int_range(random, -8000, 8000);
        chf_map_fill_cells(sparse, layer,
                           (chf_area){column, g_rand_int_range(random, -8000, 8000), 9, 9}, 5);
    }
    chf_map_write(sparse, "sparse.tmx", NULL);
}

/* ---- Programs ---- */

static void compare(const char *name, Cost ours, const char *peer, Cost theirs, double target)
{
    bench_compare(name, BENCH_SECONDS, ours.seconds, peer, theirs.seconds, target);
    bench_compare("  peak memory", BENCH_BYTES, ours.bytes, peer, theirs.bytes, 2);
}

static Cost tiled(const char *format, const char *map, const char *out)
{
    return COST(RUNS, "tiled", "--export-map", format, map, out);
}

static void against_tiled(int layers)
{
    g_autofree char *title = g_strdup_printf("%dx%d, %s: CPU time", SMALL, SMALL,
                                             layers == 1 ? "one layer" : "four layers");
    g_autofree char *csv = map_name(SMALL, layers, CHF_ENCODING_CSV);
    g_autofree char *zlib = map_name(SMALL, layers, CHF_ENCODING_ZLIB);
    bench_section(title);
    compare("autotile, CSV", COST(RUNS, cli, "autotile", csv, "ours.tmx"), "Tiled",
            tiled("tmx", csv, "theirs.tmx"), 4);
    compare("autotile, zlib", COST(RUNS, cli, "autotile", zlib, "ours.tmx"), "Tiled",
            tiled("tmx", zlib, "theirs.tmx"), 2);

    /* Sizes are compared on the same cells: Tiled packs our result again. */
    COST(1, "tiled", "--export-map", "tmx", "ours.tmx", "theirs.tmx");
    bench_limit("  file size, of Tiled's", BENCH_NUMBER,
                size_of("ours.tmx") / size_of("theirs.tmx"), 1.1);

    compare("export to JSON", COST(RUNS, cli, "export", csv, "ours.json"), "Tiled",
            tiled("json", csv, "theirs.json"), 5);
    compare("export to PNG at 1/16",
            COST(RUNS, cli, "export", csv, "ours.png", "--scale", "0.0625"), "tmxrasterizer",
            COST(2, "tmxrasterizer", "--scale", "0.0625", csv, "theirs.png"), 2);
}

static void scaling(const char *title, const char *command, const char *out, chf_encoding encoding)
{
    g_autofree char *small_map = map_name(SMALL, 4, encoding);
    g_autofree char *large_map = map_name(LARGE, 4, encoding);
    const Cost small = COST(RUNS, cli, command, small_map, out);
    const Cost large = COST(2, cli, command, large_map, out);
    const double growth = (double)LARGE * LARGE / (SMALL * SMALL);
    bench_limit(title, BENCH_SECONDS, large.seconds, small.seconds * growth);
    bench_limit("  peak memory", BENCH_BYTES, large.bytes, small.bytes * growth);
}

static void odd_maps(void)
{
    bench_section("Other shapes of map: load and save");
    const Cost ours = COST(RUNS, cli, "export", "objects.tmx", "ours.tmx");
    const Cost theirs = tiled("tmx", "objects.tmx", "theirs.tmx");
    bench_compare("50,000 objects", BENCH_SECONDS, ours.seconds, "Tiled", theirs.seconds, 2);
    bench_compare("  peak memory", BENCH_BYTES, ours.bytes, "Tiled", theirs.bytes, 0);
    compare("sparse, infinite", COST(RUNS, cli, "export", "sparse.tmx", "ours.tmx"), "Tiled",
            tiled("tmx", "sparse.tmx", "theirs.tmx"), 2);
}

/* ---- The library ---- */

static void load(void *path)
{
    chf_map_free(chf_map_load(path, NULL));
}

static void fill_and_undo(void *data)
{
    chf_map *map = data;
    chf_map_begin_change(map);
    chf_map_fill_cells(map, map->layers[0], map->bounds, 5);
    g_autoptr(chf_change) change = chf_map_end_change(map);
    chf_map_swap_change(map, change);
}

static void snapshot(void *map)
{
    chf_map_free(chf_map_snapshot(map));
}

static void add_and_undo(void *map)
{
    chf_map_begin_change(map);
    add_objects(map, OBJECTS);
    g_autoptr(chf_change) change = chf_map_end_change(map);
    chf_map_swap_change(map, change);
}

static void library(void)
{
    g_autofree char *csv = map_name(LARGE, 4, CHF_ENCODING_CSV);
    g_autofree char *zlib = map_name(LARGE, 4, CHF_ENCODING_ZLIB);
    bench_section("libchamfer-tmx, on 4096x4096 cells in four layers and on 50,000 objects");
    bench_limit("load, CSV", BENCH_SECONDS, bench_best_of(2, load, csv), 2);
    bench_limit("load, zlib", BENCH_SECONDS, bench_best_of(2, load, zlib), 2);
    g_autoptr(chf_map) map = chf_map_load(zlib, NULL);
    bench_limit("fill a layer and undo", BENCH_SECONDS, bench_best_of(RUNS, fill_and_undo, map),
                0.2);
    bench_note("snapshot", BENCH_SECONDS, bench_best_of(RUNS, snapshot, map));

    g_autoptr(chf_map) crowded = chf_map_load("objects.tmx", NULL);
    bench_note("snapshot, objects", BENCH_SECONDS, bench_best_of(RUNS, snapshot, crowded));
    bench_note("add the objects and undo", BENCH_SECONDS, bench_best_of(2, add_and_undo, map));
}

int main(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    g_autofree char *program = build_path("editor/cli/chamfer-cli");
    cli = g_canonicalize_filename(program, NULL);
    g_setenv("QT_QPA_PLATFORM", "offscreen", true);
    g_setenv("XDG_CONFIG_HOME", scratch->folder, true);
    g_chdir(scratch->folder);

    /* A child's peak memory starts at its parent's, so this process has to stay small. */
    int status = 0;
    if (fork() == 0) {
        make_maps();
        _exit(0);
    }
    if (wait(&status) < 0 || status != 0) {
        bench_fail("the maps", "they could not be made");
        return bench_finish();
    }

    against_tiled(1);
    against_tiled(4);
    bench_section("4096x4096, four layers: at most 16.8 times 1000x1000, as the cells are");
    scaling("autotile, CSV", "autotile", "ours.tmx", CHF_ENCODING_CSV);
    scaling("autotile, zlib", "autotile", "ours.tmx", CHF_ENCODING_ZLIB);
    scaling("export to JSON", "export", "ours.json", CHF_ENCODING_CSV);
    odd_maps();
    library();
    g_free(cli);
    return bench_finish();
}
