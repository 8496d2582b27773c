#include "core/grids.h"

#include <chamfer/chamfer.h>

enum {
    THREADS = 6,
    LINES = 4000
};

/* Asks every kind of const question, and returns a digest of the answers. */
static void *ask_everything(void *data)
{
    const chf_grid *grid = data;
    g_autoptr(GRand) random = g_rand_new_with_seed(14);
    g_autoptr(GChecksum) digest = g_checksum_new(G_CHECKSUM_MD5);
    g_autofree chf_line *lines = g_new(chf_line, LINES);
    bool answers[5][LINES];
    for (int i = 0; i < LINES; i++) {
        const chf_point from = lines[i].from = random_point(random, grid);
        lines[i].to = random_point(random, grid);
        const chf_box box = {from.x, from.y, 12 * CHF_PX, 20 * CHF_PX};
        chf_hit hits[2] = {0};
        chf_pixel place = {0};
        answers[0][i] = chf_line_hits(grid, from, lines[i].to, &hits[0], NULL);
        answers[1][i] = chf_sweep_hits(grid, box, random_extent(random, grid, 9), &hits[1], NULL);
        answers[2][i] = chf_box_hits(grid, box, NULL);
        answers[3][i] = chf_nearest_free_place(
            grid, (chf_rect){from.x / CHF_PX, from.y / CHF_PX, 24, 24}, NULL, &place);
        g_checksum_update(digest, (const void *)hits, sizeof hits);
        g_checksum_update(digest, (const void *)&place, sizeof place);
    }
    chf_lines_hit(grid, lines, LINES, answers[4]);
    g_checksum_update(digest, (const void *)answers, sizeof answers);
    chf_polygons *loops = chf_outline_loops(grid);
    g_checksum_update(digest, (const void *)loops->points,
                      (gssize)(loops->starts[loops->count] * sizeof *loops->points));
    chf_polygons_free(loops);
    return g_strdup(g_checksum_get_string(digest));
}

static void test_threads_agree(void)
{
    g_autoptr(chf_grid) grid = chf_grid_new((chf_area){0, 0, 120, 90}, 32, 32);
    g_assert_true(chf_generate(grid, CHF_LEVEL_CAVES, 3));
    GThread *threads[THREADS];
    for (int i = 0; i < THREADS; i++)
        threads[i] = g_thread_new("asker", ask_everything, grid);
    char *digests[THREADS];
    for (int i = 0; i < THREADS; i++)
        digests[i] = g_thread_join(threads[i]);
    g_autofree char *alone = ask_everything(grid);
    for (int i = 0; i < THREADS; i++) {
        g_assert_cmpstr(digests[i], ==, alone);
        g_free(digests[i]);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/threads/agree", test_threads_agree);
    return g_test_run();
}
