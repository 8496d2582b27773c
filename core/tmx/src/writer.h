/* From a map to the text of its file. */
#pragma once

#include "data.h"

typedef struct {
    chf_output *output;
    const Map *map;
    const char *folder;     /* to rebase paths to, or NULL */
    GHashTable *side_names; /* of side files, to the names that they got; NULL to keep them */
    bool crlf;
    struct libdeflate_compressor *deflater;
    int64_t cells_done, cell_count; /* of all tile layers */
    GError *error;
} Writer;

/* Notes that so many more cells are written. False once the writing has failed or been stopped. */
bool chf_tmx_writer_advance(Writer *writer, int64_t cells);

/* Writes markup as it is, but for the file's line ends. */
void chf_tmx_write_raw(Writer *writer, const char *text);

/* Writes a start tag, short of its > or />. */
void chf_tmx_write_tag(Writer *writer, const Markup *markup);

/* Writes a node with this markup, and all below it. */
void chf_tmx_write_node(Writer *writer, const chf_node *node, const Markup *markup);
void chf_tmx_write_base64(Writer *writer, const Layer *layer, chf_area area);
void chf_tmx_write_data(Writer *writer, const chf_node *data, const Layer *layer);

/* What starts the line that a node is on: a line end and spaces, or "". */
const char *chf_tmx_indentation(const chf_node *node);
