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
