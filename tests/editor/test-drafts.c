/* Drafts: written soon after an edit, offered after a kill, and gone once they are not needed. */
#include "document/drafts.h"
#include "documents.h"
#include "support/saving.h"
#include "support/support.h"

#include <glob.h>
#include <stdio.h>

static const char *program;

static size_t drafts_on_disk(void)
{
    g_autofree char *pattern = g_build_filename(g_get_user_state_dir(), "chamfer/*/*.tmx", NULL);
    glob_t found = {0};
    glob(pattern, 0, NULL, &found);
    const size_t count = found.gl_pathc;
    globfree(&found);
    return count;
}

static guint drafts_offered(void)
{
    g_autoptr(GPtrArray) drafts = ed_drafts_find();
    return drafts->len;
}

static EdDocument *recover_only_draft(const char *title)
{
    g_autoptr(GPtrArray) drafts = ed_drafts_find();
    g_assert_cmpuint(drafts->len, ==, 1);
    g_assert_cmpstr(ed_draft_get_title(drafts->pdata[0]), ==, title);
    g_autoptr(GError) error = NULL;
    EdDocument *document = ed_draft_recover(drafts->pdata[0], &error);
    g_assert_no_error(error);
    g_assert_true(ed_document_is_modified(document));
    return document;
}

/* In a process of its own: starts a stroke, and holds the button down until it is killed. */
static int paint_until_killed(void)
{
    g_autoptr(EdDocument) document = new_level();
    ed_document_keep_drafts(document);
    ed_document_begin(document, "Stroke");
    for (int i = 0; i < 6000; i++) {
        paint_cell(document, 4, 2, CHF_BOTTOM_LEFT);
        paint_cell(document, 0, 0, i % 2 ? CHF_SOLID : CHF_EMPTY);
        run_loop_for(10);
    }
    return 1;
}

static void test_untitled_after_kill(void)
{
    g_autoptr(GSubprocess) painter = g_subprocess_new(0, NULL, program, "paint", NULL);
    WAIT_UNTIL(drafts_on_disk() == 1);
    g_assert_cmpuint(drafts_offered(), ==, 0);
    g_subprocess_force_exit(painter);
    g_subprocess_wait(painter, NULL, NULL);

    g_autoptr(EdDocument) document = recover_only_draft("Untitled");
    g_assert_cmpint(cell_at(document, 4, 2), ==, CHF_BOTTOM_LEFT);
    g_assert_null(ed_document_get_path(document));
    g_assert_cmpuint(drafts_offered(), ==, 0);

    g_autoptr(Scratch) scratch = scratch_new();
    g_autofree char *path = scratch_path(scratch, "saved.tmx");
    g_assert_true(save_and_wait(document, path, ED_SAVE_CAREFULLY, NULL));
    g_assert_cmpuint(drafts_on_disk(), ==, 0);
    g_autoptr(EdDocument) saved = ed_document_open(path, NULL);
    g_auto(GStrv) warnings = ed_document_dup_warnings(saved);
    g_assert_null(warnings[0]);
}

/* Saves a level, paints a cell, and ends without saving again. Returns what it would have saved. */
static char *leave_draft(const char *path)
{
    g_autoptr(EdDocument) document = new_level();
    g_assert_true(save_and_wait(document, path, ED_SAVE_CAREFULLY, NULL));
    ed_document_keep_drafts(document);
    paint_cell(document, 1, 1, CHF_SOLID);
    return text_of(document);
}

static void test_named_map_comes_back_whole(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    g_autofree char *path = scratch_path(scratch, "a #1 = ünï.tmx");
    g_autofree char *wanted = leave_draft(path);
    g_autofree char *untouched = read_text(path);
    g_assert_cmpstr(untouched, !=, wanted);
    g_assert_cmpuint(drafts_offered(), ==, 1);

    g_autoptr(EdDocument) document = recover_only_draft("a #1 = ünï.tmx");
    g_assert_true(save_and_wait(document, NULL, ED_SAVE_CAREFULLY, NULL));
    g_autofree char *saved = read_text(path);
    g_assert_cmpstr(saved, ==, wanted);
}

static void test_file_changed_since_draft(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    g_autofree char *path = scratch_path(scratch, "map.tmx");
    g_free(leave_draft(path));
    g_free(scratch_write(scratch, "map.tmx", "newer work"));

    g_autoptr(EdDocument) document = recover_only_draft("map.tmx");
    g_autoptr(GError) error = NULL;
    g_assert_false(save_and_wait(document, NULL, ED_SAVE_CAREFULLY, &error));
    g_assert_error(error, ED_SAVE_ERROR, ED_SAVE_ERROR_CHANGED_ON_DISK);
    ed_document_discard_draft(document);
    g_assert_cmpuint(drafts_on_disk(), ==, 0);
}

static void test_undo_removes_draft(void)
{
    g_autoptr(EdDocument) document = new_level();
    ed_document_keep_drafts(document);
    paint_cell(document, 1, 1, CHF_SOLID);
    WAIT_UNTIL(drafts_on_disk() == 1);
    ed_document_undo(document);
    WAIT_UNTIL(drafts_on_disk() == 0);
}

static void test_discard(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    g_autofree char *path = scratch_path(scratch, "map.tmx");
    g_free(leave_draft(path));
    g_autoptr(GPtrArray) drafts = ed_drafts_find();
    g_assert_cmpuint(drafts_offered(), ==, 0);
    g_assert_cmpstr(ed_draft_get_source(drafts->pdata[0]), ==, path);
    ed_draft_discard(drafts->pdata[0]);
    g_assert_cmpuint(drafts_on_disk(), ==, 0);
}

static void test_failure_is_told_and_retried(void)
{
    g_autofree char *home = g_build_filename(g_get_user_state_dir(), "chamfer", NULL);
    remove(home);
    g_assert_true(g_file_set_contents(home, "in the way", -1, NULL));
    g_autoptr(EdDocument) document = new_level();
    int notices;
    count_signal(document, "notice", &notices);
    ed_document_keep_drafts(document);
    paint_cell(document, 1, 1, CHF_SOLID);
    WAIT_UNTIL(notices == 1);
    remove(home);
    WAIT_UNTIL(drafts_on_disk() == 1);
    ed_document_discard_draft(document);
}

int main(int argc, char **argv)
{
    if (argc == 2 && g_str_equal(argv[1], "paint"))
        return paint_until_killed();
    program = argv[0];
    g_autoptr(Scratch) state = scratch_new();
    g_setenv("XDG_STATE_HOME", state->folder, TRUE);
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/drafts/untitled-after-kill", test_untitled_after_kill);
    g_test_add_func("/drafts/named-map-comes-back-whole", test_named_map_comes_back_whole);
    g_test_add_func("/drafts/file-changed-since", test_file_changed_since_draft);
    g_test_add_func("/drafts/undo-removes", test_undo_removes_draft);
    g_test_add_func("/drafts/discard", test_discard);
    g_test_add_func("/drafts/failure-is-told-and-retried", test_failure_is_told_and_retried);
    return g_test_run();
}
