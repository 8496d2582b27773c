/* Long work that is cancelled, at any point, leaves no trace; and nothing breaks into it. */
#include "desk.h"
#include "document/layers.h"
#include "document/levels.h"
#include "stopper.h"
#include "support/saving.h"
#include "support/support.h"
#include "work/loop.h"
#include "work/progress.h"

#include <chamfer/autotile.h>
#include <chamfer/generate.h>
#include <chamfer/tmx/file.h>

enum {
    COLUMNS = 140, /* more than two blocks of a mask */
    ROWS = 70,
    STOPS = 12, /* tried in each edit */
};

static chf_map *new_caves(void)
{
    chf_grid *caves = chf_grid_new((chf_area){0, 0, COLUMNS, ROWS}, DESK_CELL, DESK_CELL);
    chf_generate(caves, CHF_LEVEL_CAVES, 1);
    chf_map *map = chf_map_new_from_grid(caves, NULL);
    chf_grid_free(caves);
    return map;
}

static void add_art(Desk *desk)
{
    g_autoptr(GError) error = NULL;
    if (!ed_layers_add_builtin_art(desk->document, &error))
        g_assert_error(error, CHF_TMX_ERROR, CHF_TMX_ERROR_STOPPED);
}

static void select_most(Desk *desk)
{
    desk_select(desk, (chf_area){3, 2, COLUMNS - 9, ROWS - 5});
}

static void nudge(Desk *desk)
{
    ed_toolbox_nudge(desk->toolbox, 1, 1);
}

static void nudge_once(Desk *desk)
{
    select_most(desk);
    nudge(desk);
}

static void take_stamp(Desk *desk)
{
    select_most(desk);
    ed_toolbox_copy(desk->toolbox);
    ed_toolbox_paste(desk->toolbox);
}

static void fill(Desk *desk)
{
    desk_set(desk, "tool", ED_TOOL_FILL, "cell", CHF_EMPTY);
    desk_click(desk, 0, 0);
}

static void draw_ellipse(Desk *desk)
{
    desk_set(desk, "tool", ED_TOOL_ELLIPSE);
    desk_drag(desk, 1, 1, COLUMNS - 2, ROWS - 2);
}

static void stamp(Desk *desk)
{
    desk_click(desk, 50, 30);
}

static void wave_wand(Desk *desk)
{
    desk_set(desk, "tool", ED_TOOL_WAND);
    desk_click(desk, 0, 0);
}

static void rotate(Desk *desk)
{
    ed_toolbox_turn(desk->toolbox, ED_TURN_RIGHT);
}

static void cut(Desk *desk)
{
    ed_toolbox_cut(desk->toolbox);
}

static void crop(Desk *desk)
{
    ed_toolbox_crop(desk->toolbox);
}

static void cut_all_corners(Desk *desk)
{
    desk_set(desk, "corners", CHF_CORNERS_ALL);
    ed_toolbox_autotile(desk->toolbox);
}

static void resize(Desk *desk)
{
    ed_document_resize(desk->document, (chf_area){-7, 5, COLUMNS + 40, ROWS}, NULL);
}

static void undo(Desk *desk)
{
    ed_document_undo(desk->document);
}

static void remove_cell_tiles(Desk *desk)
{
    ed_document_begin(desk->document, "Remove");
    chf_map_remove_tileset(desk->map, desk->map->tilesets[0]);
    ed_document_commit(desk->document);
}

typedef struct {
    const char *name;
    void (*prepare)(Desk *desk); /* or NULL */
    void (*run)(Desk *desk);
} Edit;

static const Edit edits[] = {
    {"fill", NULL, fill},
    {"ellipse", NULL, draw_ellipse},
    {"stamp", take_stamp, stamp},
    {"wand", NULL, wave_wand},
    {"move", select_most, nudge},
    {"move-again", nudge_once, nudge},
    {"rotate", select_most, rotate},
    {"cut", select_most, cut},
    {"crop", select_most, crop},
    {"autotile", NULL, cut_all_corners},
    {"resize", select_most, resize},
    {"add-art", NULL, add_art},
    {"undo", nudge_once, undo},
    {"remove-tileset", NULL, remove_cell_tiles},
};

static chf_map *caves_with_art;

static Desk *prepare(const Edit *edit)
{
    Desk *desk = desk_new(edit->run == add_art ? new_caves() : chf_map_snapshot(caves_with_art));
    if (edit->prepare)
        edit->prepare(desk);
    return desk;
}

/* All that the user could tell two states apart by. */
static char *state_of(Desk *desk)
{
    g_autofree char *file = desk_file(desk);
    g_autofree char *selection = desk_selection(desk);
    return g_strconcat(file, selection, ed_document_is_modified(desk->document) ? "•" : "",
                       ed_document_get_undo_label(desk->document), NULL);
}

/* Returns how often it reported. */
static int run_until(Desk *desk, const Edit *edit, int stop_at)
{
    Stopper stopper;
    stopper_start(&stopper, stop_at);
    edit->run(desk);
    chf_progress_follow(NULL);
    g_assert_false(ed_document_is_editing(desk->document));
    g_assert_cmpstr(desk->refusal, ==, NULL);
    assert_same_as_fresh(desk->document);
    return stopper.reports;
}

static void test_edit(const void *data)
{
    const Edit *edit = data;
    g_autoptr(Desk) model = prepare(edit);
    g_autofree char *before = state_of(model);
    const int reports = run_until(model, edit, 0);
    g_autofree char *after = state_of(model);
    g_assert_cmpint(reports, >, 1);
    g_assert_false(g_str_equal(before, after));

    for (int i = 0; i < STOPS; i++) {
        g_autoptr(Desk) desk = prepare(edit);
        run_until(desk, edit, 1 + (reports - 1) * i / (STOPS - 1));
        g_autofree char *stopped = state_of(desk);
        g_assert_true(g_str_equal(stopped, before));

        /* What had floated lies where it is now, so moving it on is another edit. */
        if (edit->prepare == nudge_once && edit->run == nudge)
            continue;
        run_until(desk, edit, 0);
        g_autofree char *repeated = state_of(desk);
        g_assert_true(g_str_equal(repeated, after));
    }
}

static void test_save_in_each_encoding(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    g_autofree char *path = scratch_write(scratch, "map.tmx", "old");
    g_autoptr(chf_map) map = new_caves();

    for (chf_encoding encoding = 0; encoding <= CHF_ENCODING_XML; encoding++) {
        g_autoptr(GError) error = NULL;
        Stopper stopper;
        chf_map_set_encoding(map, map->layers[0], encoding);
        stopper_start(&stopper, 1);
        g_assert_false(chf_map_write(map, path, &error));
        chf_progress_follow(NULL);
        g_assert_error(error, CHF_TMX_ERROR, CHF_TMX_ERROR_STOPPED);
        g_autofree char *text = read_text(path);
        g_assert_cmpstr(text, ==, "old");
    }
}

static void test_cancelled_save_leaves_the_map_modified(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    g_autofree char *path = scratch_path(scratch, "map.tmx");
    g_autoptr(EdDocument) document = new_level();
    g_autoptr(EdProgress) progress = ed_progress_new();
    g_autoptr(GAsyncResult) result = NULL;
    g_autoptr(GError) error = NULL;

    paint_cell(document, 1, 1, CHF_SOLID);
    g_cancellable_cancel(G_CANCELLABLE(progress));
    ed_document_save_async(document, path, ED_SAVE_CAREFULLY, G_CANCELLABLE(progress), keep_result,
                           &result);
    WAIT_UNTIL(result != NULL);
    g_assert_false(ed_document_save_finish(document, result, &error));
    g_assert_error(error, CHF_TMX_ERROR, CHF_TMX_ERROR_STOPPED);
    g_assert_true(ed_progress_get(progress).is_over);
    g_assert_true(ed_document_is_modified(document));
    g_assert_false(g_file_test(path, G_FILE_TEST_EXISTS));
    g_assert_true(save_and_wait(document, path, ED_SAVE_CAREFULLY, NULL));
}

static gboolean count_call(void *calls)
{
    return ++*(int *)calls < 2;
}

static void test_nothing_runs_in_mid_edit(void)
{
    g_autoptr(GAsyncResult) result = NULL;
    g_autoptr(GTask) task = ed_task_new(NULL, NULL, keep_result, &result);
    int calls = 0;

    ed_later(G_PRIORITY_HIGH, 1, count_call, &calls);
    g_task_return_boolean(task, TRUE);
    ed_loop_set_mid_edit(TRUE);
    run_loop_for(30);
    ed_loop_set_mid_edit(FALSE);
    g_assert_cmpint(calls, ==, 0);
    g_assert_null(result);
    WAIT_UNTIL(calls == 2 && result != NULL);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_autoptr(Desk) model = desk_new(new_caves());
    add_art(model);
    caves_with_art = model->map;
    for (size_t i = 0; i < G_N_ELEMENTS(edits); i++) {
        g_autofree char *path = g_strconcat("/stopping/edit/", edits[i].name, NULL);
        g_test_add_data_func(path, &edits[i], test_edit);
    }
    g_test_add_func("/stopping/save/encodings", test_save_in_each_encoding);
    g_test_add_func("/stopping/save/document", test_cancelled_save_leaves_the_map_modified);
    g_test_add_func("/stopping/mid-edit", test_nothing_runs_in_mid_edit);
    return g_test_run();
}
