/* Saves are whole or not at all, and leave all else as it was. */
#include "files.h"

#include <chamfer/tmx/output.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

static void assert_file(const Scratch *scratch, const char *name, const char *expected)
{
    g_autofree char *path = scratch_path(scratch, name);
    g_autofree char *text = read_text(path);
    g_assert_cmpstr(text, ==, expected);
}

static void test_mode_and_links(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    g_autofree char *real = scratch_write(scratch, "real/map", "old");
    g_autofree char *link = scratch_path(scratch, "link");
    g_chmod(real, 0640);
    g_assert_cmpint(symlink("real/map", link), ==, 0);
    g_assert_true(chf_output_save(link, "new", 3, NULL));
    GStatBuf status;
    g_stat(real, &status);
    g_assert_cmpint(status.st_mode & 07777, ==, 0640);
    assert_file(scratch, "real/map", "new");

    g_unlink(real);
    g_assert_true(chf_output_save(link, "anew", 4, NULL));
    assert_file(scratch, "real/map", "anew");
    g_assert_true(g_file_test(link, G_FILE_TEST_IS_SYMLINK));

    chf_output *abandoned = chf_output_open(link, NULL);
    chf_output_text(abandoned, "half");
    chf_output_free(abandoned);
    g_autofree char *folder = scratch_path(scratch, "real");
    g_assert_cmpint(count_files(folder), ==, 1);
    assert_file(scratch, "real/map", "anew");

    g_autoptr(GError) error = NULL;
    g_assert_false(chf_output_save(folder, "x", 1, &error));
    g_assert_error(error, G_FILE_ERROR, G_FILE_ERROR_ISDIR);
}

static void test_open_descriptor(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    g_autofree char *path = scratch_path(scratch, "log");
    const int log = g_creat(path, 0600);
    g_autofree char *name = g_strdup_printf("/dev/fd/%d", log);
    g_assert_cmpint(write(log, "one ", 4), ==, 4);
    g_assert_true(chf_output_save(name, "two ", 4, NULL));
    g_assert_cmpint(write(log, "three", 5), ==, 5);
    close(log);
    assert_file(scratch, "log", "one two three");
}

static void test_full_disk(void)
{
    g_autoptr(GError) error = NULL;
    g_assert_false(chf_output_save("/dev/full", "x", 1, &error));
    g_assert_error(error, G_FILE_ERROR, G_FILE_ERROR_NOSPC);
}

static void test_relative_paths(void)
{
    static const char *const ways[][3] = {
        {"/a/b", "/a/b/c", "c"},         {"/a/b", "/a/bc/d", "../bc/d"},
        {"/a/bc", "/a/b", "../b"},       {"/a/b", "/a/b", "."},
        {"/a/b/c", "/a", "../.."},       {"/", "/a", "a"},
        {"/a/b/", "/c/../d", "../../d"}, {"/a", "/", ".."},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(ways); i++) {
        g_autofree char *way = chf_path_relative(ways[i][0], ways[i][1]);
        g_assert_cmpstr(way, ==, ways[i][2]);
    }
}

static void test_paths_that_stay(void)
{
    g_autoptr(chf_map) map =
        load_text(MAP_START "<editorsettings><export target=\"out/m.json\"/></editorsettings>"
                            "<properties><property name=\"a\" type=\"file\">100% a#b.txt</property>"
                            "<property name=\"b\" type=\"file\" value=\"/etc/b\"/>"
                            "<property name=\"c\" type=\"file\" value=\"C:\\c\"/>"
                            "<property name=\"d\" type=\"list\"><item type=\"file\" value=\"d/\"/>"
                            "</property></properties><mine><image source=\"e\"/></mine></map>");
    chf_map_set_path(map, "/nowhere/deep/map.tmx");
    g_autofree char *text = map_text(map);
    static const char *const parts[] = {"\"../out/m.json\"", ">../100% a#b.txt<", "\"/etc/b\"",
                                        "\"C:\\c\"",         "\"../d/\"",         "\"e\""};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        assert_contains(text, parts[i]);
}

static void test_linked_folder(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    g_free(scratch_write(scratch, "sky.png", "sky"));
    g_free(scratch_write(scratch, "far/away/keep", ""));
    g_autofree char *path = scratch_write(
        scratch, "map.tmx", MAP_START "<imagelayer><image source=\"sky.png\"/></imagelayer></map>");
    g_autofree char *link = scratch_path(scratch, "link");
    g_autofree char *target = scratch_path(scratch, "link/map.tmx");
    g_assert_cmpint(symlink("far/away", link), ==, 0);
    g_autoptr(chf_map) map = load_file(path);
    save_as(map, target);
    g_autofree char *text = read_text(target);
    assert_contains(text, "\"../../sky.png\"");
}

static void test_side_files_and_drafts(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(chf_map) map = chf_map_new(2, 2, 8, 8, false, NULL);
    g_autoptr(GBytes) picture = g_bytes_new_static("ours", 4);
    const char *name = chf_map_add_side_file(map, "tiles.png", picture);
    chf_map_add_side_file(map, "unused.png", picture);
    chf_map_add_sheet(map, &(chf_sheet){"t", name, 8, 8, 8, 8, 0, 0, NULL}, NULL);

    g_autofree char *draft = scratch_path(scratch, "draft.tmx");
    g_assert_true(chf_map_write_draft(map, draft, NULL));
    g_assert_cmpint(count_files(scratch->folder), ==, 1);
    g_autoptr(chf_map) recovered = chf_map_load_draft(draft, NULL, NULL);
    g_assert_null(recovered->path);
    g_autofree char *text = map_text(map);
    assert_text(recovered, text);

    g_free(scratch_write(scratch, "home/tiles.png", "mine"));
    g_autofree char *home = scratch_path(scratch, "home");
    g_autofree char *path = scratch_path(scratch, "home/map.tmx");
    save_as(recovered, path);
    save_as(recovered, path);
    assert_file(scratch, "home/tiles.png", "mine");
    assert_file(scratch, "home/tiles-2.png", "ours");
    g_assert_cmpint(count_files(home), ==, 3);
    g_autofree char *saved = read_text(path);
    assert_contains(saved, "source=\"tiles-2.png\"");
}

static void test_folder_that_is_not_text(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    const char *text = MAP_START "<imagelayer><image source=\"sky.png\"/></imagelayer></map>\n";
    g_autofree char *path = scratch_write(scratch, "caf\xE9/map.tmx", text);
    g_autofree char *draft = scratch_path(scratch, "draft.tmx");
    g_autoptr(chf_map) map = load_file(path);
    g_autoptr(GError) error = NULL;
    g_assert_false(chf_map_write(map, draft, &error));
    assert_contains(error->message, "not valid UTF-8");

    g_assert_true(chf_map_write_draft(map, draft, NULL));
    g_autoptr(chf_map) recovered = chf_map_load_draft(draft, path, NULL);
    assert_text(recovered, text);
}

static void *write_snapshot(void *snapshot)
{
    char *text = map_text(snapshot);
    chf_map_free(snapshot);
    return text;
}

static void test_snapshot_in_a_thread(void)
{
    g_autoptr(chf_map) map = chf_map_new(200, 200, 8, 8, false, NULL);
    const chf_layer *layer = chf_map_add_layer(map, CHF_LAYER_TILES, "L", NULL, 0);
    for (chf_gid round = 1; round < 30; round++) {
        g_autofree char *expected = map_text(map);
        GThread *thread = g_thread_new("save", write_snapshot, chf_map_snapshot(map));
        for (int32_t i = 0; i < 2000; i++)
            chf_map_set_cell(map, layer, i * 7 % 200, i / 10, round);
        chf_map_set_number(map, layer->node, "offsetx", round, 0);
        g_autofree char *written = g_thread_join(thread);
        g_assert_cmpstr(written, ==, expected);
    }
}

static void test_killed(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    g_autofree char *path = scratch_path(scratch, "map.tmx");
    chf_map *maps[2];
    char *texts[2];
    gint64 save_time = 0;
    for (chf_gid i = 0; i < 2; i++) {
        maps[i] = chf_map_new(300, 300, 8, 8, false, NULL);
        const chf_layer *layer = chf_map_add_layer(maps[i], CHF_LAYER_TILES, "L", NULL, 0);
        chf_map_fill_cells(maps[i], layer, maps[i]->bounds, 9 + i);
        const gint64 start = g_get_monotonic_time();
        save_as(maps[i], path);
        save_time = g_get_monotonic_time() - start;
        texts[i] = read_text(path);
    }

    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    for (int round = 0; round < 200; round++) {
        int started[2];
        char signal_byte = 0;
        g_assert_cmpint(pipe(started), ==, 0);
        const pid_t child = fork();
        g_assert_cmpint(child, >=, 0);
        if (child == 0) {
            for (int i = (int)write(started[1], "", 1); chf_map_write(maps[i % 2], path, NULL); i++)
                continue;
            _exit(1);
        }
        g_assert_cmpint(read(started[0], &signal_byte, 1), ==, 1);
        g_usleep((gulong)g_rand_int_range(random, 0, (int32_t)CLAMP(3 * save_time, 1000, 20000)));
        int status = 0;
        kill(child, SIGKILL);
        waitpid(child, &status, 0);
        close(started[0]);
        close(started[1]);
        g_assert_true(WIFSIGNALED(status));
        g_autofree char *text = read_text(path);
        g_assert_true(strcmp(text, texts[0]) == 0 || strcmp(text, texts[1]) == 0);
    }

    /* A kill in mid-write leaves that save's temporary file, which shows that some were. */
    g_assert_cmpint(count_files(scratch->folder), >, 1);
    for (int i = 0; i < 2; i++) {
        chf_map_free(maps[i]);
        g_free(texts[i]);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/saving/killed", test_killed);
    g_test_add_func("/saving/mode-and-links", test_mode_and_links);
    g_test_add_func("/saving/open-descriptor", test_open_descriptor);
    g_test_add_func("/saving/full-disk", test_full_disk);
    g_test_add_func("/saving/relative-paths", test_relative_paths);
    g_test_add_func("/saving/paths-that-stay", test_paths_that_stay);
    g_test_add_func("/saving/linked-folder", test_linked_folder);
    g_test_add_func("/saving/side-files-and-drafts", test_side_files_and_drafts);
    g_test_add_func("/saving/folder-that-is-not-text", test_folder_that_is_not_text);
    g_test_add_func("/saving/snapshot-in-a-thread", test_snapshot_in_a_thread);
    return g_test_run();
}
