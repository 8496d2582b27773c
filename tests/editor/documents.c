#include "documents.h"

#include "document/levels.h"

#include <chamfer/tmx/file.h>

EdDocument *new_level(void)
{
    const EdLevelPlan plan = {.columns = 12, .rows = 8, .cell_width = 16, .cell_height = 16};
    return ed_document_new_level(&plan, NULL);
}

EdDocument *document_of(const char *text, const char *path)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) bytes = g_bytes_new(text, strlen(text));
    chf_map *map = chf_map_load_bytes(bytes, path, &error);
    g_assert_no_error(error);
    return ed_document_new(map, NULL);
}

void paint_cell(EdDocument *document, int32_t column, int32_t row, chf_cell cell)
{
    const uint8_t type = (uint8_t)cell;
    ed_document_begin(document, "Paint");
    g_assert_true(chf_collision_write(ed_document_get_collision(document),
                                      ed_document_get_map(document), (chf_area){column, row, 1, 1},
                                      &type, 1));
    ed_document_commit(document);
}

chf_cell cell_at(EdDocument *document, int32_t column, int32_t row)
{
    return chf_grid_get(ed_document_get_grid(document), column, row);
}

char *text_of(EdDocument *document)
{
    g_autoptr(GBytes) bytes = chf_map_to_bytes(ed_document_get_map(document), NULL);
    return g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
}

static void add_one(int *count)
{
    ++*count;
}

void count_signal(void *object, const char *signal, int *count)
{
    *count = 0;
    g_signal_connect_swapped(object, signal, G_CALLBACK(add_one), count);
}

static void set_true(void *flag)
{
    *(gboolean *)flag = TRUE;
}

void run_loop_for(guint ms)
{
    gboolean over = FALSE;
    g_timeout_add_once(ms, set_true, &over);
    while (!over)
        g_main_context_iteration(NULL, TRUE);
}

gboolean keep_waiting(gint64 *began, gboolean holds, const char *condition)
{
    if (*began == 0)
        *began = g_get_monotonic_time();
    if (!holds && g_get_monotonic_time() - *began > (gint64)60 * G_USEC_PER_SEC)
        g_error("%s never came to hold", condition);
    return !holds;
}

void assert_area(chf_area area, chf_area expected)
{
    g_assert_cmpint(area.column, ==, expected.column);
    g_assert_cmpint(area.row, ==, expected.row);
    g_assert_cmpint(area.columns, ==, expected.columns);
    g_assert_cmpint(area.rows, ==, expected.rows);
}

static int compare_edges(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(chf_edge));
}

static GBytes *sorted_edges(chf_outline *outline, chf_area area)
{
    size_t count;
    const chf_edge *edges = chf_outline_edges(outline, area, &count);
    chf_edge *sorted = g_memdup2(edges, count * sizeof *edges);
    if (count > 0)
        qsort(sorted, count, sizeof *sorted, compare_edges);
    return g_bytes_new_take(sorted, count * sizeof *sorted);
}

void assert_same_as_fresh(EdDocument *document)
{
    g_autoptr(chf_map) map = chf_map_snapshot(ed_document_get_map(document));
    g_autoptr(chf_collision) fresh = chf_collision_new(map, NULL, NULL);
    const chf_grid *wanted = chf_collision_grid(fresh);
    const chf_grid *grid = ed_document_get_grid(document);
    const chf_area bounds = chf_grid_bounds(wanted);
    const chf_area found = chf_grid_bounds(grid);
    assert_area(found, bounds);
    for (int32_t row = bounds.row; row < bounds.row + bounds.rows; row++)
        g_assert_true(memcmp(chf_grid_row(grid, row), chf_grid_row(wanted, row),
                             (size_t)bounds.columns) == 0);

    chf_outline *outline = chf_outline_new(wanted);
    g_autoptr(GBytes) edges = sorted_edges(ed_document_get_outlines(document), bounds);
    g_autoptr(GBytes) wanted_edges = sorted_edges(outline, bounds);
    g_assert_true(g_bytes_equal(edges, wanted_edges));
    chf_outline_free(outline);
}
