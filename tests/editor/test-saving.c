/* A document and the disk: saves, their failures, and what other programs do meanwhile. */
#include "documents.h"
#include "draw/pictures.h"
#include "support/saving.h"
#include "support/support.h"

#include <glib/gstdio.h>
#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

#define MAP(cells)                                                                                 \
    "<map orientation=\"orthogonal\" width=\"3\" height=\"1\" tilewidth=\"8\" tileheight=\"8\">\n" \
    " <tileset firstgid=\"1\" source=\"set.tsx\"/>\n"                                              \
    " <layer id=\"1\" name=\"Collision\" width=\"3\" height=\"1\">\n"                              \
    "  <data encoding=\"csv\">\n" cells "\n</data>\n </layer>\n</map>\n"

#define TILESET(cell)                                                                              \
    "<tileset name=\"set\" tilewidth=\"8\" tileheight=\"8\" tilecount=\"1\" columns=\"1\">"        \
    "<image source=\"set.png\"/><tile id=\"0\"><properties>"                                       \
    "<property name=\"cell\" type=\"int\" value=\"" cell "\"/></properties></tile></tileset>"

typedef struct {
    Scratch *scratch;
    char *path;
    EdDocument *document;
    int notices, conflicts, changes;
    int finished;
    GError *error;
} Desk;

static void put(const Desk *desk, const char *name, const char *text)
{
    g_free(scratch_write(desk->scratch, name, text));
}

static void put_picture(const Desk *desk, double red)
{
    g_autofree char *path = scratch_path(desk->scratch, "set.png");
    g_unlink(path);
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_RGB24, 8, 8);
    cairo_t *cr = cairo_create(surface);
    cairo_set_source_rgb(cr, red, 0, 0);
    cairo_paint(cr);
    cairo_destroy(cr);
    cairo_surface_write_to_png(surface, path);
    cairo_surface_destroy(surface);
}

static void set_up(Desk *desk, const void *data G_GNUC_UNUSED)
{
    desk->scratch = scratch_new();
    put(desk, "set.tsx", TILESET("5"));
    put_picture(desk, 0);
    desk->path = scratch_write(desk->scratch, "map.tmx", MAP("1,0,0"));
    desk->document = ed_document_open(desk->path, NULL);
    count_signal(desk->document, "notice", &desk->notices);
    count_signal(desk->document, "disk-conflict", &desk->conflicts);
    count_signal(desk->document, "changed", &desk->changes);
}

static void tear_down(Desk *desk, const void *data G_GNUC_UNUSED)
{
    g_assert_finalize_object(desk->document);
    g_clear_error(&desk->error);
    g_free(desk->path);
    scratch_free(desk->scratch);
}

static void assert_holds(const char *path, const char *wanted)
{
    g_autofree char *text = read_text(path);
    g_assert_cmpstr(text, ==, wanted);
}

static void test_full_disk(Desk *desk, const void *data G_GNUC_UNUSED)
{
    paint_cell(desk->document, 1, 0, CHF_SOLID);
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){50, usual.rlim_max});
    const gboolean saved = save_and_wait(desk->document, NULL, ED_SAVE_CAREFULLY, &desk->error);
    setrlimit(RLIMIT_FSIZE, &usual);

    g_assert_false(saved);
    g_assert_nonnull(strstr(desk->error->message, "too large"));
    g_assert_true(ed_document_is_modified(desk->document));
    assert_holds(desk->path, MAP("1,0,0"));
    g_assert_true(save_and_wait(desk->document, NULL, ED_SAVE_CAREFULLY, NULL));
    g_assert_false(ed_document_is_modified(desk->document));
    assert_holds(desk->path, MAP("1,1,0"));
}

static void test_failed_save_as_keeps_path(Desk *desk, const void *data G_GNUC_UNUSED)
{
    g_autofree char *nowhere = scratch_path(desk->scratch, "no/such.tmx");
    g_assert_false(save_and_wait(desk->document, nowhere, ED_SAVE_CAREFULLY, &desk->error));
    g_assert_error(desk->error, G_FILE_ERROR, G_FILE_ERROR_NOENT);
    g_assert_cmpstr(ed_document_get_path(desk->document), ==, desk->path);
}

static void test_never_overwrites_silently(Desk *desk, const void *data G_GNUC_UNUSED)
{
    paint_cell(desk->document, 1, 0, CHF_SOLID);
    put(desk, "map.tmx", MAP("0,0,1"));
    g_assert_false(save_and_wait(desk->document, NULL, ED_SAVE_CAREFULLY, &desk->error));
    g_assert_error(desk->error, ED_SAVE_ERROR, ED_SAVE_ERROR_CHANGED_ON_DISK);
    assert_holds(desk->path, MAP("0,0,1"));
    g_assert_true(save_and_wait(desk->document, NULL, ED_SAVE_OVERWRITE, NULL));
    assert_holds(desk->path, MAP("1,1,0"));
}

static void on_saved(GObject *document, GAsyncResult *result, void *data)
{
    Desk *desk = data;
    ed_document_save_finish(ED_DOCUMENT(document), result, &desk->error);
    g_assert_no_error(desk->error);
    desk->finished++;
}

static void test_editing_during_saves(Desk *desk, const void *data G_GNUC_UNUSED)
{
    g_autofree char *copy = scratch_path(desk->scratch, "copy.tmx");
    ed_document_watch(desk->document);
    ed_document_save_async(desk->document, copy, ED_SAVE_CAREFULLY, NULL, on_saved, desk);
    paint_cell(desk->document, 1, 0, CHF_SOLID);
    ed_document_save_async(desk->document, NULL, ED_SAVE_CAREFULLY, NULL, on_saved, desk);
    paint_cell(desk->document, 2, 0, CHF_SOLID);
    WAIT_UNTIL(desk->finished == 2);

    assert_holds(desk->path, MAP("1,0,0"));
    assert_holds(copy, MAP("1,1,0"));
    g_assert_cmpstr(ed_document_get_title(desk->document), ==, "copy.tmx");
    g_assert_true(ed_document_is_modified(desk->document));
    ed_document_undo(desk->document);
    g_assert_false(ed_document_is_modified(desk->document));
    run_loop_for(500);
    g_assert_cmpint(desk->notices + desk->conflicts, ==, 0);
}

static void test_save_in_mid_stroke(Desk *desk, const void *data G_GNUC_UNUSED)
{
    ed_document_begin(desk->document, "Stroke");
    paint_cell(desk->document, 1, 0, CHF_SOLID);
    g_assert_true(save_and_wait(desk->document, NULL, ED_SAVE_CAREFULLY, NULL));
    ed_document_cancel(desk->document);
    g_assert_true(ed_document_is_modified(desk->document));
}

static void test_unmodified_reloads(Desk *desk, const void *data G_GNUC_UNUSED)
{
    ed_document_watch(desk->document);
    put(desk, "map.tmx", MAP("0,0,1"));
    WAIT_UNTIL(desk->notices == 1);
    g_assert_cmpint(cell_at(desk->document, 2, 0), ==, CHF_SOLID);
    g_assert_true(ed_document_get_current_layer(desk->document) ==
                  ed_document_get_map(desk->document)->layers[0]);
    g_assert_false(ed_document_is_modified(desk->document));
    g_assert_true(save_and_wait(desk->document, NULL, ED_SAVE_CAREFULLY, NULL));
}

static void test_modified_asks(Desk *desk, const void *data G_GNUC_UNUSED)
{
    ed_document_watch(desk->document);
    paint_cell(desk->document, 1, 0, CHF_SOLID);
    put(desk, "map.tmx", MAP("0,0,1"));
    WAIT_UNTIL(desk->conflicts == 1);
    g_assert_cmpint(cell_at(desk->document, 1, 0), ==, CHF_SOLID);

    ed_document_reload(desk->document);
    WAIT_UNTIL(desk->notices == 1);
    g_assert_cmpint(cell_at(desk->document, 1, 0), ==, CHF_EMPTY);
    g_assert_false(ed_document_is_modified(desk->document));
    g_assert_false(ed_document_undo(desk->document));
}

static void test_edit_during_reload_is_kept(Desk *desk, const void *data G_GNUC_UNUSED)
{
    ed_document_reload(desk->document);
    paint_cell(desk->document, 1, 0, CHF_SOLID);
    WAIT_UNTIL(desk->conflicts == 1);
    g_assert_cmpint(cell_at(desk->document, 1, 0), ==, CHF_SOLID);
}

static void test_broken_then_restored(Desk *desk, const void *data G_GNUC_UNUSED)
{
    ed_document_watch(desk->document);
    paint_cell(desk->document, 1, 0, CHF_SOLID);
    g_assert_true(save_and_wait(desk->document, NULL, ED_SAVE_CAREFULLY, NULL));
    put(desk, "map.tmx", "<<<<<<< HEAD\n");
    WAIT_UNTIL(desk->notices == 1);
    g_assert_true(ed_document_is_modified(desk->document));

    put(desk, "map.tmx", MAP("1,1,0"));
    WAIT_UNTIL(!ed_document_is_modified(desk->document));
    g_assert_true(ed_document_undo(desk->document));
}

static void test_deleted(Desk *desk, const void *data G_GNUC_UNUSED)
{
    ed_document_watch(desk->document);
    g_unlink(desk->path);
    WAIT_UNTIL(desk->notices == 1);
    g_assert_true(ed_document_is_modified(desk->document));
    g_assert_true(save_and_wait(desk->document, NULL, ED_SAVE_CAREFULLY, NULL));
    assert_holds(desk->path, MAP("1,0,0"));
}

static uint32_t first_pixel(EdDocument *document)
{
    const chf_tile_ref tile = chf_map_tile(ed_document_get_map(document), 1);
    return ed_pictures_tile(ed_document_get_pictures(document), tile).pixels[0];
}

static void test_tilesets_reload(Desk *desk, const void *data G_GNUC_UNUSED)
{
    ed_document_watch(desk->document);
    g_assert_cmphex(first_pixel(desk->document), ==, 0xff000000);
    run_loop_for(300);
    put(desk, "set.tsx", TILESET("2"));
    WAIT_UNTIL(cell_at(desk->document, 0, 0) == CHF_TOP_RIGHT);
    put_picture(desk, 1);
    WAIT_UNTIL(first_pixel(desk->document) == 0xffff0000);
    g_assert_false(ed_document_is_modified(desk->document));
}

static void test_through_symlink(Desk *desk, const void *data G_GNUC_UNUSED)
{
    g_autofree char *target = scratch_write(desk->scratch, "real/map.tmx", MAP("1,0,0"));
    g_autofree char *link = scratch_path(desk->scratch, "link.tmx");
    g_assert_cmpint(symlink(target, link), ==, 0);
    g_autoptr(EdDocument) document = ed_document_open(link, NULL);
    ed_document_watch(document);
    run_loop_for(300);
    put(desk, "real/map.tmx", MAP("0,0,1"));
    WAIT_UNTIL(cell_at(document, 2, 0) == CHF_SOLID);
}

static void test_grid_has_no_path(Desk *desk, const void *data G_GNUC_UNUSED)
{
    g_autofree char *path = scratch_write(desk->scratch, "walls.csv", "5,0\n0,3\n");
    g_autoptr(EdDocument) document = ed_document_open(path, NULL);
    g_autofree char *name = ed_document_suggest_name(document);
    g_assert_cmpstr(name, ==, "walls.tmx");
    g_assert_false(save_and_wait(document, NULL, ED_SAVE_OVERWRITE, NULL));
    assert_holds(path, "5,0\n0,3\n");
}

static void on_opened(GObject *source G_GNUC_UNUSED, GAsyncResult *result, void *data)
{
    Desk *desk = data;
    g_autoptr(EdDocument) document = ed_document_open_finish(result, &desk->error);
    g_assert_true(document == NULL || cell_at(document, 0, 0) == CHF_SOLID);
    desk->finished++;
}

static void test_open_and_cancel(Desk *desk, const void *data G_GNUC_UNUSED)
{
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    ed_document_open_async(desk->path, cancellable, on_opened, desk);
    WAIT_UNTIL(desk->finished == 1);
    g_assert_no_error(desk->error);
    ed_document_open_async(desk->path, cancellable, on_opened, desk);
    g_cancellable_cancel(cancellable);
    WAIT_UNTIL(desk->finished == 2);
    g_assert_error(desk->error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

static void add(const char *name, void (*test)(Desk *, const void *))
{
    g_test_add(name, Desk, NULL, set_up, test, tear_down);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    add("/open/cancel", test_open_and_cancel);
    add("/open/grid-has-no-path", test_grid_has_no_path);
    add("/save/full-disk", test_full_disk);
    add("/save/failed-save-as-keeps-path", test_failed_save_as_keeps_path);
    add("/save/never-overwrites-silently", test_never_overwrites_silently);
    add("/save/editing-meanwhile", test_editing_during_saves);
    add("/save/in-mid-stroke", test_save_in_mid_stroke);
    add("/watch/unmodified-reloads", test_unmodified_reloads);
    add("/watch/modified-asks", test_modified_asks);
    add("/watch/edit-during-reload-is-kept", test_edit_during_reload_is_kept);
    add("/watch/broken-then-restored", test_broken_then_restored);
    add("/watch/deleted", test_deleted);
    add("/watch/tilesets-and-pictures", test_tilesets_reload);
    add("/watch/through-symlink", test_through_symlink);
    return g_test_run();
}
