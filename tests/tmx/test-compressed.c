/* Damaged compressed layers, and maps so large that they are checked before they are stored. */
#include "files.h"

#include <chamfer/tmx/progress.h>
#include <sys/resource.h>

/* Five such layers are just past the size from which on a map is checked first. */
enum {
    COLUMNS = 4096,
    ROWS = 3280,
    LAYERS = 5
};

/* Notes whether a load began to store cells, and stops it on reaching a stage. */
typedef struct {
    chf_progress progress;
    const char *stop_at;
    bool has_stored;
} Watch;

static void watch_stage(chf_progress *progress, const char *stage, double fraction)
{
    Watch *watch = (Watch *)progress;
    g_assert_true(fraction >= 0 && fraction <= 1);
    watch->has_stored |= g_str_equal(stage, "Unpacking cells");
    progress->stopped |= g_strcmp0(stage, watch->stop_at) == 0;
}

/* A layer whose gids count from 0 to `period` - 1 along each row, over and over. */
static GByteArray *pack_layer(const char *compression, int columns, int rows, int period)
{
    chf_encoding encoding = CHF_ENCODING_CSV;
    g_assert_true(chf_encoding_parse(compression, &encoding));
    g_autoptr(chf_map) map = chf_map_new(columns, rows, 8, 8, false, NULL);
    const chf_layer *layer = chf_map_add_layer(map, CHF_LAYER_TILES, "L", NULL, 0);
    const int band_rows = MIN(rows, CHF_CHUNK_SIZE);
    g_autofree chf_gid *band = g_new(chf_gid, (size_t)columns * (size_t)band_rows);
    for (int i = 0; i < columns * band_rows; i++)
        band[i] = (chf_gid)(i % columns % period);
    for (int row = 0; row < rows; row += band_rows)
        chf_map_write_cells(map, layer, (chf_area){0, row, columns, band_rows}, band);
    chf_map_set_encoding(map, layer, encoding);

    g_autofree char *text = map_text(map);
    *strstr(text, "</data>") = '\0';
    size_t size = 0;
    uint8_t *bytes = g_base64_decode(strrchr(text, '>') + 1, &size);
    return g_byte_array_new_take(bytes, size);
}

/* Layer number N is called LN, and is on line N + 1. */
static chf_map *load_layers(const char *compression, int columns, int rows,
                            GByteArray *const *layers, int count, Watch *watch, GError **error)
{
    GString *text = g_string_new(NULL);
    g_string_printf(text, "<map width='%d' height='%d' tilewidth='8' tileheight='8'>\n", columns,
                    rows);
    for (int i = 0; i < count; i++) {
        g_autofree char *base64 = g_base64_encode(layers[i]->data, layers[i]->len);
        g_string_append_printf(
            text, "<layer name='L%d'><data encoding='base64' compression='%s'>%s</data></layer>\n",
            i + 1, compression, base64);
    }
    g_autoptr(GBytes) bytes = g_string_free_to_bytes(g_string_append(text, "</map>"));
    watch->progress.report = watch_stage;
    chf_progress_follow(&watch->progress);
    chf_map *map = chf_map_load_bytes(bytes, "m.tmx", error);
    chf_progress_follow(NULL);
    return map;
}

static GByteArray *copy_of(const GByteArray *bytes, guint size)
{
    return g_byte_array_new_take(g_memdup2(bytes->data, size), size);
}

static void test_every_cut(const void *compression)
{
    g_autoptr(GByteArray) sound = pack_layer(compression, 100, 40, 37);
    for (guint size = 1; size < sound->len; size++) {
        g_autoptr(GByteArray) cut = copy_of(sound, size);
        g_autoptr(GError) error = NULL;
        g_assert_null(load_layers(compression, 100, 40, &cut, 1, &(Watch){0}, &error));
        assert_contains(error->message, "m.tmx:2: layer \"L1\" holds");
        assert_contains(error->message, "broken or cut short");
    }
}

/* A header has bits that mean nothing. No other flip may get past the checksum. */
static void test_every_flip(const void *compression)
{
    g_autoptr(GByteArray) sound = pack_layer(compression, 100, 40, 37);
    g_autoptr(chf_map) right = load_layers(compression, 100, 40, &sound, 1, &(Watch){0}, NULL);
    for (guint bit = 0; bit < 8 * sound->len; bit++) {
        g_autoptr(GByteArray) flipped = copy_of(sound, sound->len);
        flipped->data[bit / 8] ^= (uint8_t)(1 << bit % 8);
        g_autoptr(GError) error = NULL;
        g_autoptr(chf_map) map =
            load_layers(compression, 100, 40, &flipped, 1, &(Watch){0}, &error);
        if (map)
            assert_same_views(map, right);
        else
            assert_contains(error->message, "m.tmx:2: layer \"L1\" holds");
        g_assert_true(!map || bit / 8 < sound->len - 4);
    }
}

static void assert_refused_unstored(const char *compression, GByteArray *const layers[LAYERS],
                                    const char *message)
{
    Watch watch = {0};
    g_autoptr(GError) error = NULL;
    g_assert_null(load_layers(compression, COLUMNS, ROWS, layers, LAYERS, &watch, &error));
    assert_contains(error->message, message);
    g_assert_false(watch.has_stored);
}

static void test_huge(const void *compression)
{
    g_autoptr(GByteArray) sound = pack_layer(compression, COLUMNS, ROWS, 8);
    GByteArray *layers[LAYERS] = {sound, sound, sound, sound, sound};
    Watch watch = {0};
    g_autoptr(chf_map) map = load_layers(compression, COLUMNS, ROWS, layers, LAYERS, &watch, NULL);
    assert_cells(map->layers[4], (chf_area){COLUMNS - 2, ROWS - 2, 2, 2}, "6,7 / 6,7");
    g_assert_true(watch.has_stored);

    g_autoptr(GByteArray) small = layers[4] = pack_layer(compression, 100, 40, 37);
    assert_refused_unstored(compression, layers, "m.tmx:6: layer \"L5\" holds 4000 cells");
    g_autoptr(GByteArray) large = layers[4] = pack_layer(compression, COLUMNS, ROWS + 1, 8);
    assert_refused_unstored(compression, layers, "m.tmx:6: layer \"L5\" holds more than");
    g_autoptr(GByteArray) cut = copy_of(sound, sound->len - 1);
    layers[4] = cut;
    assert_refused_unstored(compression, layers, "m.tmx:6: layer \"L5\" holds");

    /* Another core meets the later fault first. */
    layers[0] = large;
    layers[1] = small;
    assert_refused_unstored(compression, layers, "m.tmx:2: layer \"L1\" holds more than");
}

static void test_stopped(void)
{
    static const char *const stages[] = {"Reading the file", "Checking cells", "Unpacking cells"};
    g_autoptr(GByteArray) sound = pack_layer("zstd", COLUMNS, ROWS, 8);
    GByteArray *layers[LAYERS] = {sound, sound, sound, sound, sound};
    for (size_t i = 0; i < G_N_ELEMENTS(stages); i++) {
        Watch watch = {.stop_at = stages[i]};
        g_autoptr(GError) error = NULL;
        g_assert_null(load_layers("zstd", COLUMNS, ROWS, layers, LAYERS, &watch, &error));
        g_assert_error(error, CHF_TMX_ERROR, CHF_TMX_ERROR_STOPPED);
        g_assert_cmpint(watch.has_stored, ==, i == 2);
    }
}

/* Twenty layers of 54 MB each fit in a gigabyte only if their chunks are alike. */
static void test_memory_limit(void)
{
#ifdef __SANITIZE_ADDRESS__
    g_test_skip("ASan needs more address space than the limit leaves");
    return;
#endif
    if (!g_test_subprocess()) {
        g_test_trap_subprocess(NULL, 0, G_TEST_SUBPROCESS_INHERIT_STDERR);
        g_test_trap_assert_passed();
        return;
    }
    g_assert_cmpint(setrlimit(RLIMIT_AS, &(struct rlimit){1000 << 20, 1000 << 20}), ==, 0);
    for (int period = 7; period <= 8; period++) {
        g_autoptr(GByteArray) packed = pack_layer("zstd", COLUMNS, ROWS, period);
        GByteArray *layers[20];
        for (size_t i = 0; i < G_N_ELEMENTS(layers); i++)
            layers[i] = packed;
        Watch watch = {0};
        g_autoptr(GError) error = NULL;
        g_autoptr(chf_map) map =
            load_layers("zstd", COLUMNS, ROWS, layers, G_N_ELEMENTS(layers), &watch, &error);
        g_assert_cmpint(map != NULL, ==, period == 8);
        g_assert_cmpint(watch.has_stored, ==, period == 8);
        if (!map)
            assert_contains(error->message, "there is not enough memory");
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_data_func("/compressed/every-cut/zlib", "zlib", test_every_cut);
    g_test_add_data_func("/compressed/every-cut/gzip", "gzip", test_every_cut);
    g_test_add_data_func("/compressed/every-cut/zstd", "zstd", test_every_cut);
    g_test_add_data_func("/compressed/every-flip/zlib", "zlib", test_every_flip);
    g_test_add_data_func("/compressed/every-flip/gzip", "gzip", test_every_flip);
    g_test_add_data_func("/compressed/huge/zlib", "zlib", test_huge);
    g_test_add_data_func("/compressed/huge/gzip", "gzip", test_huge);
    g_test_add_data_func("/compressed/huge/zstd", "zstd", test_huge);
    g_test_add_func("/compressed/stopped", test_stopped);
    g_test_add_func("/compressed/memory-limit", test_memory_limit);
    return g_test_run();
}
