/* The exports that a map remembers. */
#include "export/targets.h"
#include "support/saving.h"
#include "support/support.h"

#include <chamfer/tmx/file.h>

static void remember(chf_map *map, const Scratch *scratch, const char *file, const char *format,
                     double scale, gboolean on_save)
{
    g_autofree char *path = scratch_path(scratch, file);
    const EdExportTarget target = {ed_exporter_named(format, NULL), path, NULL, scale, on_save};
    ed_export_target_remember(map, &target);
}

static void save(chf_map *map, const Scratch *scratch, const char *file)
{
    g_autofree char *path = scratch_write(scratch, file, "");
    g_assert_true(chf_map_save(map, path, NULL));
}

static void test_survive_save_as(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(chf_map) map = chf_map_new_level(4, 4, 32, 32, NULL);
    for (int i = 0; i < 11; i++) {
        g_autofree char *file = g_strdup_printf("game/%d", i);
        remember(map, scratch, file, "godot3", 0, FALSE);
    }
    remember(map, scratch, "game/10", "png", 0.25, TRUE);
    g_autofree char *forgotten = scratch_path(scratch, "game/3");
    ed_export_target_forget(map, forgotten);
    save(map, scratch, "deep/down/level.tmx");

    g_autofree char *text = read_text(map->path);
    g_assert_nonnull(strstr(text, "value=\"../../game/10\""));
    g_autoptr(chf_map) reread = chf_map_load(map->path, NULL);
    g_autoptr(GPtrArray) targets = ed_export_targets(reread);
    g_assert_cmpuint(targets->len, ==, 10);
    const EdExportTarget *first = targets->pdata[0], *last = targets->pdata[9];
    g_assert_cmpstr(first->exporter->name, ==, "godot3");
    g_assert_false(first->on_save);
    g_autofree char *path = scratch_path(scratch, "game/10");
    g_assert_cmpstr(last->path, ==, path);
    g_assert_cmpfloat(last->scale, ==, 0.25);
    g_assert_true(last->on_save);
}

static void test_approval_is_for_one_map(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(chf_map) map = chf_map_new_level(4, 4, 32, 32, NULL);
    remember(map, scratch, "level.json", "json", 0, TRUE);
    save(map, scratch, "level.tmx");
    g_autoptr(GPtrArray) targets = ed_export_targets(map);
    g_assert_false(ed_export_target_is_approved(map, targets->pdata[0]));
    g_assert_true(ed_export_target_approve(map, targets->pdata[0], NULL));
    g_assert_true(ed_export_target_is_approved(map, targets->pdata[0]));
    save(map, scratch, "copy.tmx");
    g_assert_false(ed_export_target_is_approved(map, targets->pdata[0]));
}

static GError *run_all(const chf_map *map, GCancellable *cancellable)
{
    g_autoptr(GPtrArray) targets = ed_export_targets(map);
    g_autoptr(GAsyncResult) result = NULL;
    ed_export_targets_run_async(map, targets, cancellable, keep_result, &result);
    while (!result)
        g_main_context_iteration(NULL, TRUE);
    GError *error = NULL;
    g_autoptr(GPtrArray) notes = ed_export_targets_run_finish(result, &error);
    g_assert_true(!notes == !!error);
    return error;
}

static void test_running(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(chf_map) map = chf_map_new_level(2, 1, 32, 32, NULL);
    remember(map, scratch, "level.tmx", "tmx", 0, FALSE);
    remember(map, scratch, "level.json", "json", 0, FALSE);
    save(map, scratch, "level.tmx");
    g_autofree char *json = scratch_path(scratch, "level.json");

    g_autoptr(GCancellable) cancelled = g_cancellable_new();
    g_cancellable_cancel(cancelled);
    g_autoptr(GError) stopped = run_all(map, cancelled);
    g_assert_error(stopped, G_IO_ERROR, G_IO_ERROR_CANCELLED);
    g_assert_false(g_file_test(json, G_FILE_TEST_EXISTS));

    g_autoptr(GError) refused = run_all(map, NULL);
    g_assert_error(refused, G_IO_ERROR, G_IO_ERROR_EXISTS);
    g_autofree char *text = read_text(json);
    g_assert_nonnull(strstr(text, "\"Collision\""));
    g_assert_null(strstr(text, "export:"));
}

int main(int argc, char **argv)
{
    g_autoptr(Scratch) state = scratch_new();
    g_setenv("XDG_STATE_HOME", state->folder, TRUE);
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/targets/survive-save-as", test_survive_save_as);
    g_test_add_func("/targets/approval-is-for-one-map", test_approval_is_for_one_map);
    g_test_add_func("/targets/running", test_running);
    return g_test_run();
}
