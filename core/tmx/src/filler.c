/* Stores the gids of a block as they come, a strip of rows at a time. */
#include "reading.h"

#define MAX_STRIP_CELLS (1 << 20)

bool chf_tmx_block_fail(const Block *block, int line, GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *held = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return chf_tmx_fail(error, CHF_TMX_ERROR_INVALID, block->file, line, "%s \"%.60s\" holds %s",
                        chf_tmx_node_is(block->node, "chunk") ? "a chunk of layer" : "layer",
                        chf_node_string(block->layer->public.node, "name", ""), held);
}

bool chf_tmx_block_fail_long(const Block *block, int line, GError **error)
{
    return chf_tmx_block_fail(
        block, line, error, "more than the %" G_GINT64_FORMAT " cells that its size of %dx%d needs",
        chf_tmx_area_cells(block->area), block->area.columns, block->area.rows);
}

bool chf_tmx_block_fail_short(const Block *block, int64_t count, GError **error)
{
    return chf_tmx_block_fail(
        block, block->node->line, error,
        "%" G_GINT64_FORMAT " cells, but its size of %dx%d needs %" G_GINT64_FORMAT, count,
        block->area.columns, block->area.rows, chf_tmx_area_cells(block->area));
}

static int32_t most_rows(chf_area area)
{
    return CLAMP(MAX_STRIP_CELLS / area.columns, 1, CHF_CHUNK_SIZE);
}

static void size_strip(Filler *filler)
{
    const chf_area area = filler->block.area;
    const int32_t to_chunk_edge =
        CHF_CHUNK_SIZE - ((area.row + filler->rows_done) & (CHF_CHUNK_SIZE - 1));
    const int32_t rows = MIN(MIN(most_rows(area), to_chunk_edge), area.rows - filler->rows_done);
    filler->strip_size = (size_t)rows * (size_t)area.columns;
    filler->used = 0;
}

void chf_tmx_filler_start(Filler *filler, Block block)
{
    const size_t room = (size_t)most_rows(block.area) * (size_t)block.area.columns;
    if (room > filler->strip_room) {
        g_free(filler->strip);
        filler->strip = g_new(chf_gid, room);
        filler->strip_room = room;
    }
    filler->block = block;
    filler->rows_done = 0;
    size_strip(filler);
}

bool chf_tmx_filler_flush(Filler *filler, GError **error)
{
    const Block *block = &filler->block;
    const chf_area area = block->area;
    const int32_t rows = (int32_t)(filler->strip_size / (size_t)area.columns);

    /* A few columns at a time, since each row of a thin strip may take a whole chunk. */
    for (int32_t done = 0; done < area.columns; done += 4096) {
        const chf_area part = {area.column + done, area.row + filler->rows_done,
                               MIN(4096, area.columns - done), rows};
        filler->since_check += (int64_t)(part.columns + 2 * CHF_CHUNK_SIZE) * CHF_CHUNK_SIZE;
        if (filler->since_check > 4 << 20) {
            filler->since_check = 0;
            if (!chf_tmx_check_memory(block->file, block->node->line, error))
                return false;
        }
        const chf_area written = chf_tmx_cells_write(block->layer->cells, part,
                                                     filler->strip + done, (size_t)area.columns);
        if (chf_tmx_node_is(block->node, "chunk"))
            filler->spread = chf_area_union(filler->spread, written);
    }
    /* The bounds are checked exactly once all is read. This stops a hopeless map early. */
    if (chf_tmx_area_cells(filler->spread) > 2 * (int64_t)CHF_MAP_MAX_CELLS)
        return chf_tmx_check_size(filler->spread, 1, 1, block->file, block->node->line, error);
    filler->rows_done += rows;
    size_strip(filler);
    return true;
}

int64_t chf_tmx_filler_count(const Filler *filler)
{
    return (int64_t)filler->rows_done * filler->block.area.columns + (int64_t)filler->used;
}
