/* Writes the <data> of tile layers. What has not changed since it was read is written as it was. */
#include "writer.h"

#define DEFAULT_CHUNK_SIDE 16
#define MAX_BAND_CELLS (1 << 18)

/* Reads an area row by row, a band of them at a time. */
typedef struct {
    const chf_cells *cells;
    chf_area area;
    chf_gid *band;
    int32_t band_rows;
} Rows;

static Rows rows_of(const Layer *layer, chf_area area)
{
    const int32_t count = CLAMP(MAX_BAND_CELLS / area.columns, 1, MIN(area.rows, CHF_CHUNK_SIZE));
    return (Rows){layer->cells, area, g_new(chf_gid, (size_t)count * (size_t)area.columns), count};
}

/* Rows are asked for in order, from 0. */
static chf_gid *row_at(Rows *rows, int32_t index)
{
    const chf_area area = rows->area;
    if (index % rows->band_rows == 0)
        chf_cells_read(rows->cells,
                       (chf_area){area.column, area.row + index, area.columns,
                                  MIN(rows->band_rows, area.rows - index)},
                       rows->band);
    return rows->band + (size_t)(index % rows->band_rows) * (size_t)area.columns;
}

static void write_csv(Writer *writer, const Layer *layer, chf_area area)
{
    static const Layout tiled = {{"\n", 1}, {",", 1}, {",\n", 2}, {"\n", 1}, false};
    const Layout *layout = layer->original.has_layout ? &layer->original.layout : &tiled;
    Rows rows = rows_of(layer, area);
    for (int32_t row = 0; row < area.rows && chf_tmx_writer_advance(writer, area.columns); row++) {
        chf_tmx_write_raw(writer, row == 0 ? layout->lead.text : layout->between_rows.text);
        chf_output_numbers(writer->output, row_at(&rows, row), (size_t)area.columns,
                           layout->between_cells.text);
    }
    chf_tmx_write_raw(writer, layout->trail.text);
    g_free(rows.band);
}

/* `kept` is the first of the block's <tile> nodes, which say more than a gid, or NULL. */
static void write_tiles(Writer *writer, const Layer *layer, chf_area area, const chf_node *kept,
                        const char *indentation)
{
    g_autofree char *lead = g_strconcat(writer->crlf && *indentation ? "\r" : "", indentation,
                                        *indentation ? " " : "", NULL);
    Rows rows = rows_of(layer, area);
    for (int32_t row = 0; row < area.rows && chf_tmx_writer_advance(writer, area.columns); row++) {
        const chf_gid *gids = row_at(&rows, row);
        for (int32_t column = 0; column < area.columns; column++) {
            const bool spelled = gids[column] != 0 || layer->original.layout.spells_zero;
            chf_output_text(writer->output, lead);
            if (kept && chf_node_int(kept, TMX_CELL_INDEX, 0) == row * area.columns + column) {
                char buffer[CHF_NUMBER_SIZE];
                const Markup *markup = chf_tmx_markup_with(
                    kept->markup, "gid", spelled ? chf_number_format(gids[column], buffer) : NULL);
                chf_tmx_write_node(writer, kept, markup);
                chf_tmx_markup_unref(markup);
                kept = chf_node_next(kept, "tile");
            } else if (spelled) {
                chf_output_text(writer->output, "<tile gid=\"");
                chf_output_numbers(writer->output, &gids[column], 1, "");
                chf_output_text(writer->output, "\"/>");
            } else {
                chf_output_text(writer->output, "<tile/>");
            }
        }
    }
    chf_tmx_write_raw(writer, indentation);
    g_free(rows.band);
}

static bool is_unchanged(const Layer *layer, chf_area area)
{
    return layer->original.cells ? chf_cells_equal(layer->cells, layer->original.cells, area)
                                 : chf_tmx_cells_are_empty(layer->cells, area);
}

static void write_child(Writer *writer, const chf_node *child)
{
    chf_tmx_write_raw(writer, child->markup->before);
    chf_tmx_write_node(writer, child, child->markup);
}

/* A <data> or <chunk> with the cells of `area`. `is_in_place` if it was read with that area. */
static void write_block(Writer *writer, const Layer *layer, const chf_node *block, chf_area area,
                        bool is_in_place)
{
    const chf_encoding encoding = layer->public.encoding;
    chf_tmx_write_tag(writer, block->markup);
    chf_output_text(writer->output, ">");
    for (const chf_node *child = block->first; child; child = child->next) {
        if (!chf_tmx_node_is(child, "tile") && !chf_tmx_node_is(child, "chunk"))
            write_child(writer, child);
    }

    if (encoding == CHF_ENCODING_CSV)
        write_csv(writer, layer, area);
    else if (encoding == CHF_ENCODING_XML)
        write_tiles(writer, layer, area, is_in_place ? chf_node_child(block, "tile") : NULL,
                    chf_tmx_indentation(block));
    else if (is_in_place && encoding == layer->original.encoding &&
             !chf_tmx_is_blank(block->markup->text) && is_unchanged(layer, area))
        chf_tmx_write_raw(writer, block->markup->text);
    else
        chf_tmx_write_base64(writer, layer, area);
    chf_output_printf(writer->output, "</%s>", block->markup->name);
}

/* The chunks that Tiled would write for a layer: their size, and where one of them starts. */
static chf_area chunk_lattice(const Writer *writer, const Layer *layer)
{
    const chf_node *size =
        chf_node_child(chf_node_child(writer->map->public.node, "editorsettings"), "chunksize");
    const chf_area origin = chf_tmx_layer_area(layer->public.node, writer->map->public.node);
    const int32_t columns = chf_node_int(size, "width", 0), rows = chf_node_int(size, "height", 0);
    return (chf_area){origin.column, origin.row,
                      columns >= 4 && columns <= 1024 ? columns : DEFAULT_CHUNK_SIDE,
                      rows >= 4 && rows <= 1024 ? rows : DEFAULT_CHUNK_SIDE};
}

static chf_area chunk_around(chf_area lattice, int32_t column, int32_t row)
{
    lattice.column += chf_floor_div(column - lattice.column, lattice.columns) * lattice.columns;
    lattice.row += chf_floor_div(row - lattice.row, lattice.rows) * lattice.rows;
    return lattice;
}

static int compare_areas(const void *first, const void *second)
{
    const chf_area *a = first, *b = second;
    return a->row != b->row ? a->row - b->row : a->column - b->column;
}

/* The chunks to add, in reading order, for cells that none of the layer's own chunks cover. */
static GArray *missing_chunks(const Layer *layer, const chf_node *data, chf_area lattice)
{
    GArray *areas = g_array_new(false, false, sizeof(chf_area));
    if (chf_node_child(data, "chunk") && is_unchanged(layer, TMX_EVERYWHERE))
        return areas;
    g_autoptr(chf_cells) rest = chf_cells_copy(layer->cells);
    TMX_EACH_CHILD (chunk, data, "chunk")
        chf_cells_fill(rest, chf_tmx_chunk_area(chunk), 0);

    g_autoptr(chf_cells) walked = chf_cells_copy(rest);
    for (chf_chunk_iter it = chf_cells_chunks(walked, TMX_EVERYWHERE); chf_chunk_iter_next(&it);) {
        const chf_area first = chunk_around(lattice, it.area.column, it.area.row);
        for (chf_area area = first; area.row < it.area.row + it.area.rows; area.row += area.rows) {
            for (area.column = first.column; area.column < it.area.column + it.area.columns;
                 area.column += area.columns) {
                if (!chf_area_is_empty(chf_tmx_cells_fill(rest, area, 0)))
                    g_array_append_val(areas, area);
            }
        }
    }
    g_array_sort(areas, compare_areas);
    return areas;
}

static void write_new_chunk(Writer *writer, const Layer *layer, const chf_node *data, chf_area area,
                            chf_area lattice)
{
    const chf_map *map = &writer->map->public;
    area = chf_area_intersect(area, chf_tmx_reach(map->cell_width, map->cell_height));
    g_autofree char *before =
        g_strconcat(chf_tmx_indentation(data), *chf_tmx_indentation(data) ? " " : "", NULL);
    g_autofree char *tag = g_strdup_printf("<chunk x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\"",
                                           area.column - lattice.column, area.row - lattice.row,
                                           area.columns, area.rows);
    const Markup markup = {.name = "chunk", .before = before, .text = "", .spelling = tag};
    chf_tmx_write_raw(writer, before);
    write_block(writer, layer, &(chf_node){.markup = &markup}, area, false);
}

static void write_chunks(Writer *writer, const Layer *layer, const chf_node *data)
{
    const chf_area lattice = chunk_lattice(writer, layer);
    g_autoptr(GArray) missing = missing_chunks(layer, data, lattice);

    /* Chunks off the lattice may overlap, and then an empty one hides what lies below it. */
    bool may_drop = true;
    TMX_EACH_CHILD (chunk, data, "chunk") {
        const chf_area area = chf_tmx_chunk_area(chunk);
        may_drop &= chf_tmx_area_equal(area, chunk_around(lattice, area.column, area.row));
    }

    guint added = 0;
    for (const chf_node *child = data->first; child; child = child->next) {
        if (!chf_tmx_node_is(child, "chunk")) {
            if (!chf_tmx_node_is(child, "tile"))
                write_child(writer, child);
            continue;
        }
        const chf_area area = chf_tmx_chunk_area(child);
        for (; added < missing->len &&
               compare_areas(&g_array_index(missing, chf_area, added), &area) < 0;
             added++)
            write_new_chunk(writer, layer, data, g_array_index(missing, chf_area, added), lattice);

        const bool is_bare = !child->first && child->markup->attribute_count == 4;
        if (may_drop && is_bare && chf_tmx_cells_are_empty(layer->cells, area) &&
            !is_unchanged(layer, area))
            continue;
        chf_tmx_write_raw(writer, child->markup->before);
        write_block(writer, layer, child, area, true);
    }
    for (; added < missing->len; added++)
        write_new_chunk(writer, layer, data, g_array_index(missing, chf_area, added), lattice);
}

void chf_tmx_write_data(Writer *writer, const chf_node *data, const Layer *layer)
{
    const chf_map *map = &writer->map->public;
    const Original *original = &layer->original;
    const chf_area area = chf_tmx_layer_area(layer->public.node, map->node);
    const bool is_in_place = chf_tmx_area_equal(area, original->area);
    const bool has_chunks = chf_node_child(data, "chunk") != NULL;
    const bool is_as_read = (is_in_place || map->infinite) && is_unchanged(layer, TMX_EVERYWHERE);

    if (is_as_read && !original->is_flat && !has_chunks) {
        chf_tmx_write_node(writer, data, data->markup);
    } else if (has_chunks ? !map->infinite && !is_in_place
                          : !map->infinite || (original->is_flat && is_as_read)) {
        write_block(writer, layer, data, area, is_in_place);
    } else {
        chf_tmx_write_tag(writer, data->markup);
        chf_output_text(writer->output, ">");
        write_chunks(writer, layer, data);
        chf_tmx_write_raw(writer, has_chunks ? data->markup->text : chf_tmx_indentation(data));
        chf_output_text(writer->output, "</data>");
    }
}
