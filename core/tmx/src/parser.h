/* What feeding libxml2 and building the tree from its events share. */
#pragma once

#include "reading.h"

#include <libxml/SAX2.h>
#include <libxml/parser.h>

typedef struct {
    const char *file, *root_name;
    xmlParserCtxt *context;
    chf_node *document;
    chf_node *open; /* the innermost element whose end is still to come */
    int depth, node_count, layer_count;
    GString *text;    /* since the last tag */
    GString *scratch; /* the strings of one start tag */
    Decoder *decoder;
    chf_node *block; /* the <data> or <chunk> whose cells are being read */
    bool is_base64;  /* that block */
    bool in_plain_tile;
    bool has_advanced;    /* during the present block of bytes */
    bool has_stray_bytes; /* which the file's encoding lacks */
    const Markup *recent[251];
    GError *error;
} Parser;

static inline int line_of(const Parser *parser)
{
    return MAX(1, xmlSAX2GetLineNumber(parser->context));
}

/* Keeps the first error, and returns false. */
static inline bool refuse(Parser *parser, chf_tmx_error code, const char *cause)
{
    return !parser->error &&
           chf_tmx_fail(&parser->error, code, parser->file, line_of(parser), "%s", cause);
}

/* Handlers that build the tree of the Parser that is their data. They leave errors to the caller.
 */
xmlSAXHandler chf_tmx_tree_builder(void);
