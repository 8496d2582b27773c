/* From the tree to XML, escaped as Tiled escapes it. */
#include "writer.h"

#include <chamfer/tmx/progress.h>
#include <glib/gi18n.h>

bool chf_tmx_writer_advance(Writer *writer, int64_t cells)
{
    writer->cells_done += cells;
    return !writer->error && chf_progress_report(N_("Writing cells"), writer->cells_done,
                                                 writer->cell_count, &writer->error);
}

void chf_tmx_write_raw(Writer *writer, const char *text)
{
    for (const char *end; writer->crlf && (end = strchr(text, '\n')); text = end + 1) {
        chf_output_write(writer->output, text, (size_t)(end - text));
        chf_output_text(writer->output, "\r\n");
    }
    chf_output_text(writer->output, text);
}

static void write_escaped(Writer *writer, const char *text, bool in_attribute)
{
    static const char specials[] = "<>&\"\r\n\t";
    static const char *const in_attributes[] = {"&lt;",  "&gt;",  "&amp;", "&quot;",
                                                "&#13;", "&#10;", "&#9;"};
    while (*text) {
        const size_t plain = strcspn(text, specials);
        chf_output_write(writer->output, text, plain);
        text += plain;
        if (!*text)
            break;
        if (!in_attribute && (*text == '\n' || *text == '\t'))
            chf_tmx_write_raw(writer, *text == '\n' ? "\n" : "\t");
        else
            chf_output_text(writer->output, in_attributes[strchr(specials, *text) - specials]);
        text++;
    }
}

const char *chf_tmx_indentation(const chf_node *node)
{
    const char *line = strrchr(node->markup->before, '\n');
    return line && chf_tmx_is_blank(line) ? line : "";
}

void chf_tmx_write_tag(Writer *writer, const Markup *markup)
{
    if (markup->spelling) {
        chf_tmx_write_raw(writer, markup->spelling);
        return;
    }
    chf_output_text(writer->output, "<");
    chf_output_text(writer->output, markup->name);
    for (uint32_t i = 0; i < markup->attribute_count; i++) {
        if (strcmp(markup->attributes[i].name, TMX_CELL_INDEX) == 0)
            continue;
        chf_output_text(writer->output, " ");
        chf_output_text(writer->output, markup->attributes[i].name);
        chf_output_text(writer->output, "=\"");
        write_escaped(writer, markup->attributes[i].value, true);
        chf_output_text(writer->output, "\"");
    }
}

/* What a node's path is to be in the file, or NULL if it stays. */
static char *moved_path(Writer *writer, const chf_node *node, const char *written)
{
    if (chf_tmx_side_file(writer->map, node))
        return writer->side_names ? g_strdup(g_hash_table_lookup(writer->side_names, written))
                                  : NULL;
    if (!writer->folder || !chf_tmx_path_is_relative(written))
        return NULL;

    g_autofree char *absolute = g_canonicalize_filename(written, writer->map->folder);
    g_autofree char *way = chf_path_relative(writer->folder, absolute);
    g_autofree char *text = chf_tmx_clean_text(way);
    if (strcmp(text, way) != 0 && !writer->error)
        chf_tmx_fail(&writer->error, CHF_TMX_ERROR_UNSUPPORTED, NULL, 0,
                     "the path \"%s\" is not valid UTF-8 text, so a map cannot hold it", text);
    return g_strconcat(chf_tmx_path_is_relative(way) ? "" : "./", way,
                       g_str_has_suffix(written, "/") ? "/" : "", NULL);
}

static void write_child(Writer *writer, const chf_node *node)
{
    write_escaped(writer, node->markup->before, false);
    const Layer *layer = chf_tmx_layer_of(node->parent);
    if (layer && layer->cells && chf_tmx_node_is(node, "data")) {
        /* Cells that are empty or as they were read are not counted on the way. */
        const int64_t done = writer->cells_done + chf_tmx_area_cells(layer->public.area);
        chf_tmx_write_data(writer, node, layer);
        chf_tmx_writer_advance(writer, done - writer->cells_done);
        return;
    }

    const char *attribute = chf_tmx_path_attribute(node);
    const char *written = attribute ? chf_tmx_written_path(node, attribute) : NULL;
    g_autofree char *path = written ? moved_path(writer, node, written) : NULL;
    if (!path) {
        chf_tmx_write_node(writer, node, node->markup);
        return;
    }
    const Markup *moved = chf_tmx_markup_with_path(node, attribute, path);
    chf_tmx_write_node(writer, node, moved);
    chf_tmx_markup_unref(moved);
}

void chf_tmx_write_node(Writer *writer, const chf_node *node, const Markup *markup)
{
    chf_tmx_write_tag(writer, markup);
    const bool is_empty = !node->first && !*markup->text && !markup->has_end_tag;
    if (markup->name)
        chf_output_text(writer->output, is_empty ? "/>" : ">");
    if (is_empty)
        return;

    for (const chf_node *child = node->first; child; child = child->next)
        write_child(writer, child);
    write_escaped(writer, markup->text, false);
    if (markup->name) {
        chf_output_text(writer->output, "</");
        chf_output_text(writer->output, markup->name);
        chf_output_text(writer->output, ">");
    }
}
