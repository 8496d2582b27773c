/* From bytes to the tree, through libxml2's push parser. It is given no way to load a DTD or to
 * learn an entity. */
#include "reading.h"

#include <chamfer/tmx/progress.h>
#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <libxml/SAX2.h>
#include <libxml/parser.h>
#include <sys/stat.h>
#include <unistd.h>

#define BLOCK_SIZE (1 << 16)
#define STRAY_BYTES "broken XML: there are bytes that the file's encoding lacks"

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

static int line_of(const Parser *parser)
{
    return MAX(1, xmlSAX2GetLineNumber(parser->context));
}

static bool refuse(Parser *parser, chf_tmx_error code, const char *cause)
{
    return !parser->error &&
           chf_tmx_fail(&parser->error, code, parser->file, line_of(parser), "%s", cause);
}

/* Objects tend to have the same properties over and over, so recent markup is shared. */
static const Markup *make_markup(Parser *parser, const Markup *parts)
{
    if (!parts->name || parts->spelling || strncmp(parts->name, "propert", 7) != 0)
        return chf_tmx_markup_new(parts);
    guint hash = (guint)(strlen(parts->text) + parts->attribute_count);
    for (uint32_t i = 0; i < parts->attribute_count; i++)
        hash = hash * 31 + g_str_hash(parts->attributes[i].value);
    const Markup **recent = &parser->recent[hash % G_N_ELEMENTS(parser->recent)];
    if (!*recent || (*recent)->has_end_tag != parts->has_end_tag ||
        !chf_tmx_markup_equal(*recent, parts)) {
        g_clear_pointer(recent, chf_tmx_markup_unref);
        *recent = chf_tmx_markup_new(parts);
    }
    return chf_tmx_markup_ref(*recent);
}

/* Adds a node after the text read so far. */
static chf_node *add_node(Parser *parser, Markup parts)
{
    const bool is_outermost = parser->open == parser->document;
    const bool is_first = !parser->document->first && !*parser->document->markup->spelling;
    parts.before = !is_outermost ? parser->text->str : is_first ? "" : "\n";
    parts.text = "";
    chf_node *node = chf_tmx_node_new(make_markup(parser, &parts));
    node->line = line_of(parser);
    chf_tmx_node_link(node, parser->open, NULL);
    g_string_truncate(parser->text, 0);
    parser->has_advanced = true;
    if (parser->open == parser->block)
        chf_tmx_decoder_interrupt(parser->decoder);

    if (++parser->node_count > TMX_MAX_NODES)
        refuse(parser, CHF_TMX_ERROR_LIMIT,
               "the file is past the limit of " G_STRINGIFY(TMX_MAX_NODES) " elements");
    else if (xmlDictSize(parser->context->dict) > TMX_MAX_NAMES)
        refuse(parser, CHF_TMX_ERROR_LIMIT,
               "the file is past the limit of " G_STRINGIFY(
                   TMX_MAX_NAMES) " different names of elements and attributes");
    else if (parser->node_count % 16384 == 0 && !parser->error)
        chf_tmx_check_memory(parser->file, node->line, &parser->error);
    return node;
}

static void add_name(GString *scratch, const xmlChar *prefix, const xmlChar *name)
{
    if (prefix) {
        g_string_append(scratch, (const char *)prefix);
        if (name)
            g_string_append_c(scratch, ':');
    }
    if (name)
        g_string_append(scratch, (const char *)name);
    g_string_append_c(scratch, '\0');
}

/* While it expands no entities, libxml2 hands over each & as "&#38;". */
static void add_value(GString *scratch, const char *value, const char *end)
{
    for (const char *mark; (mark = memchr(value, '&', (size_t)(end - value)));) {
        g_string_append_len(scratch, value, mark + 1 - value);
        value = mark + (end - mark >= 5 && memcmp(mark, "&#38;", 5) == 0 ? 5 : 1);
    }
    g_string_append_len(scratch, value, end - value);
    g_string_append_c(scratch, '\0');
}

/* The start tag that the parser has just read is still in its buffer, and holds no other <. */
static void add_spelling(Parser *parser)
{
    const xmlParserInput *input = parser->context->input;
    const xmlChar *start = input->cur;
    while (start > input->base && *--start != '<')
        continue;
    const size_t from = parser->scratch->len;
    g_string_append_len(parser->scratch, (const char *)start, input->cur - start);

    /* Line ends are kept as LF, as in all other text. */
    char *to = memchr(parser->scratch->str + from, '\r', parser->scratch->len - from);
    if (!to)
        return;
    for (const char *at = to; *at; at++) {
        if (at[0] != '\r' || at[1] != '\n')
            *to++ = *at == '\r' ? '\n' : *at;
    }
    *to = '\0';
}

static const char *next_string(const char **cursor)
{
    const char *string = *cursor;
    *cursor += strlen(string) + 1;
    return string;
}

/* Whether a <data> in this node holds the cells of one of the map's layers. */
static bool is_tile_layer(const chf_node *node)
{
    if (!chf_tmx_node_is(node, "layer"))
        return false;
    do
        node = node->parent;
    while (chf_tmx_node_is(node, "group"));
    return chf_tmx_node_is(node, "map") && !chf_node_parent(node);
}

static void open_element(Parser *parser, Markup parts)
{
    chf_node *parent = parser->open, *node = add_node(parser, parts);
    parser->open = node;
    if (parser->error)
        return;

    if (++parser->depth > TMX_MAX_DEPTH) {
        refuse(parser, CHF_TMX_ERROR_LIMIT,
               "elements are nested past the limit of " G_STRINGIFY(TMX_MAX_DEPTH) " levels");
    } else if (chf_tmx_is_layer(node) && !chf_tmx_node_is(parent, "tile") &&
               ++parser->layer_count > TMX_MAX_LAYERS) {
        refuse(parser, CHF_TMX_ERROR_LIMIT,
               "the map is past the limit of " G_STRINGIFY(TMX_MAX_LAYERS) " layers");
    } else if (parent == parser->document) {
        if (!chf_tmx_node_is(node, parser->root_name))
            chf_tmx_fail(&parser->error, CHF_TMX_ERROR_INVALID, parser->file, node->line,
                         "this is not a Tiled %s: it starts with <%.40s>", parser->root_name,
                         parts.name);
        else if (chf_tmx_node_is(node, "map"))
            chf_tmx_check_header(node, parser->file, &parser->error);
    } else if ((chf_tmx_node_is(node, "data") && is_tile_layer(parent)) ||
               (chf_tmx_node_is(node, "chunk") && parent == parser->block &&
                chf_tmx_node_is(parent, "data"))) {
        if (!parser->block)
            parser->is_base64 =
                g_ascii_strcasecmp(chf_node_string(node, "encoding", ""), "base64") == 0;
        parser->block = node;
        chf_tmx_decoder_open(parser->decoder, node, node->line, &parser->error);
    }
}

/* A <tile> in a block gives a cell. It becomes a node only if there is more to it than that. */
static void open_tile(Parser *parser, Markup parts)
{
    const char *gid = chf_node_string(&(chf_node){.markup = &parts}, "gid", NULL);
    int64_t index = 0;
    parser->has_advanced = true;
    g_string_truncate(parser->text, 0);
    if (!chf_tmx_decoder_tile(parser->decoder, gid, line_of(parser), &index, &parser->error))
        return;
    parser->in_plain_tile = parts.attribute_count == (gid != NULL) && !parts.has_end_tag;
    if (parser->in_plain_tile)
        return;

    char buffer[CHF_NUMBER_SIZE];
    open_element(parser, parts);
    chf_tmx_node_replace(parser->open,
                         chf_tmx_markup_with(parser->open->markup, TMX_CELL_INDEX,
                                             chf_number_format((double)index, buffer)));
}

static void on_start(void *data, const xmlChar *name, const xmlChar *prefix,
                     G_GNUC_UNUSED const xmlChar *uri, int namespace_count,
                     const xmlChar **namespaces, int attribute_count,
                     G_GNUC_UNUSED int default_count, const xmlChar **attributes)
{
    Parser *parser = data;
    if (attribute_count + namespace_count > TMX_MAX_ATTRIBUTES)
        refuse(parser, CHF_TMX_ERROR_LIMIT,
               "an element is past the limit of " G_STRINGIFY(TMX_MAX_ATTRIBUTES) " attributes");
    if (parser->error)
        return;

    GString *scratch = g_string_truncate(parser->scratch, 0);
    add_name(scratch, prefix, name);
    for (int i = 0; i < attribute_count; i++, attributes += 5) {
        add_name(scratch, attributes[1], attributes[0]);
        add_value(scratch, (const char *)attributes[3], (const char *)attributes[4]);
    }
    for (int i = 0; i < namespace_count; i++, namespaces += 2) {
        const char *value = namespaces[1] ? (const char *)namespaces[1] : "";
        add_name(scratch, (const xmlChar *)"xmlns", namespaces[0]);
        add_value(scratch, value, value + strlen(value));
    }
    add_spelling(parser);

    chf_attribute pairs[TMX_MAX_ATTRIBUTES];
    const char *cursor = scratch->str;
    Markup parts = {
        .name = next_string(&cursor),
        .attributes = pairs,
        .attribute_count = (uint32_t)(attribute_count + namespace_count),
        .has_end_tag = *parser->context->input->cur == '>',
    };
    for (uint32_t i = 0; i < parts.attribute_count; i++) {
        pairs[i].name = next_string(&cursor);
        pairs[i].value = next_string(&cursor);
    }
    /* The usual spelling need not be kept. It is the shortest, and has none of these in it. */
    const size_t shortest = (size_t)(cursor - scratch->str) + 2 * (size_t)attribute_count;
    if (namespace_count > 0 || strlen(cursor) != shortest || strpbrk(cursor, "'>\t\n"))
        parts.spelling = cursor;

    if (parser->open == parser->block && strcmp(parts.name, "tile") == 0)
        open_tile(parser, parts);
    else
        open_element(parser, parts);
}

/* Comments may part the base64 of a block, which is to end up as its text alone. */
static void gather_base64(Parser *parser, chf_node *block)
{
    g_autoptr(GString) earlier = g_string_new(NULL);
    for (chf_node *child = block->first; child; child = child->next) {
        Markup parts = *child->markup;
        if (chf_tmx_is_blank(parts.before))
            continue;
        g_string_append(earlier, parts.before);
        parts.before = "";
        chf_tmx_node_replace(child, chf_tmx_markup_new(&parts));
    }
    if (earlier->len > 0)
        g_string_prepend(parser->text, earlier->str);
}

static void on_end(void *data, G_GNUC_UNUSED const xmlChar *name,
                   G_GNUC_UNUSED const xmlChar *prefix, G_GNUC_UNUSED const xmlChar *uri)
{
    Parser *parser = data;
    chf_node *node = parser->open;
    if (parser->error || parser->in_plain_tile) {
        parser->in_plain_tile = false;
        return;
    }

    if (node == parser->block && parser->is_base64)
        gather_base64(parser, node);
    if (parser->text->len > 0) {
        Markup parts = *node->markup;
        parts.text = parser->text->str;
        chf_tmx_node_replace(node, make_markup(parser, &parts));
        g_string_truncate(parser->text, 0);
    }
    if (node == parser->block) {
        chf_tmx_decoder_close(parser->decoder, node, &parser->error);
        parser->block = chf_tmx_node_is(node, "chunk") ? node->parent : NULL;
    }
    parser->open = node->parent;
    parser->depth--;
}

static void on_text(void *data, const xmlChar *characters, int length)
{
    Parser *parser = data;
    const char *text = (const char *)characters;
    parser->has_advanced = true;
    if (parser->error)
        return;

    if (parser->open == parser->block && !parser->is_base64) {
        chf_tmx_decoder_text(parser->decoder, text, (size_t)length, &parser->error);

        /* Of such text only the blanks at its end are kept, to indent a chunk or an end tag. */
        int start = length;
        while (start > 0 && g_ascii_isspace(text[start - 1]))
            start--;
        if (start > 0)
            g_string_truncate(parser->text, 0);
        text += start;
        length -= start;
    }

    /* A GString doubles, and its text is copied once more into the tree. */
    const size_t needed = parser->text->len + (size_t)length;
    if (needed >= parser->text->allocated_len && needed > 1 << 24) {
        g_autofree void *room = g_try_malloc(4 * needed);
        if (!room) {
            refuse(parser, CHF_TMX_ERROR_LIMIT, "there is not enough memory for this much text");
            return;
        }
    }
    g_string_append_len(parser->text, text, length);
}

static void add_verbatim(Parser *parser, char *spelling)
{
    if (!parser->error)
        add_node(parser, (Markup){.spelling = spelling});
    g_free(spelling);
}

static void on_comment(void *data, const xmlChar *text)
{
    add_verbatim(data, g_strdup_printf("<!--%s-->", text));
}

static void on_instruction(void *data, const xmlChar *target, const xmlChar *text)
{
    add_verbatim(data, text && *text ? g_strdup_printf("<?%s %s?>", target, text)
                                     : g_strdup_printf("<?%s?>", target));
}

static void on_doctype(void *data, const xmlChar *name, const xmlChar *public_id,
                       const xmlChar *system_id)
{
    GString *text = g_string_new(NULL);
    g_string_printf(text, "<!DOCTYPE %s", name ? (const char *)name : "map");
    if (public_id)
        g_string_append_printf(text, " PUBLIC \"%s\"", public_id);
    if (system_id) {
        const char quote = strchr((const char *)system_id, '"') ? '\'' : '"';
        g_string_append_printf(text, "%s %c%s%c", public_id ? "" : " SYSTEM", quote, system_id,
                               quote);
    }
    add_verbatim(data, g_string_free(g_string_append_c(text, '>'), false));
}

/* NOLINTBEGIN(readability-non-const-parameter): libxml2 fixes the type. */
static void on_entity(void *data, G_GNUC_UNUSED const xmlChar *name, G_GNUC_UNUSED int type,
                      G_GNUC_UNUSED const xmlChar *public_id,
                      G_GNUC_UNUSED const xmlChar *system_id, G_GNUC_UNUSED xmlChar *content)
{
    refuse(data, CHF_TMX_ERROR_UNSUPPORTED, "the file declares an entity, which is not allowed");
    xmlStopParser(((Parser *)data)->context);
}
/* NOLINTEND(readability-non-const-parameter) */

static void on_attribute_default(void *data, G_GNUC_UNUSED const xmlChar *element,
                                 G_GNUC_UNUSED const xmlChar *name, G_GNUC_UNUSED int type,
                                 G_GNUC_UNUSED int use, G_GNUC_UNUSED const xmlChar *value,
                                 xmlEnumeration *choices)
{
    g_clear_pointer(&choices, xmlFreeEnumeration);
    refuse(data, CHF_TMX_ERROR_UNSUPPORTED,
           "the file's DOCTYPE declares attributes, which is not allowed");
}

/* Text is converted ahead of the parser, as far as it is sound. */
static int line_of_stray_bytes(const Parser *parser)
{
    const xmlParserInput *input = parser->context->input;
    const char *at = (const char *)input->cur, *end = at;
    g_utf8_validate_len(at, (size_t)(input->end - input->cur), &end);
    int line = line_of(parser);
    for (; at < end; at++)
        line += *at == '\n';
    return line;
}

#if LIBXML_VERSION >= 21200
typedef const xmlError XmlFault;
#else
typedef xmlError XmlFault;
#endif

static void on_error(void *data, XmlFault *error)
{
    Parser *parser = data;
    const bool is_unknown_entity = error->code == XML_WAR_UNDECLARED_ENTITY;
    if (parser->error || (error->level != XML_ERR_FATAL && !is_unknown_entity))
        return;

    const int line = MAX(1, error->line);
    const bool ended =
        error->code == XML_ERR_DOCUMENT_END || error->code == XML_ERR_TAG_NOT_FINISHED;
    if (parser->has_stray_bytes || error->code == XML_ERR_INVALID_ENCODING)
        chf_tmx_fail(&parser->error, CHF_TMX_ERROR_INVALID, parser->file,
                     line_of_stray_bytes(parser), STRAY_BYTES);
    else if (ended && parser->open != parser->document)
        chf_tmx_fail(&parser->error, CHF_TMX_ERROR_INVALID, parser->file, line,
                     "the file is cut short inside the <%.40s> of line %d",
                     chf_node_name(parser->open), parser->open->line);
    else if ((ended || error->code == XML_ERR_DOCUMENT_EMPTY) &&
             !chf_node_child(parser->document, NULL))
        chf_tmx_fail(&parser->error, CHF_TMX_ERROR_INVALID, parser->file, line,
                     "this is not a Tiled %s in XML: no <%s> starts it", parser->root_name,
                     parser->root_name);
    else
        chf_tmx_fail(&parser->error, CHF_TMX_ERROR_INVALID, parser->file, line,
                     "broken XML: %.200s", error->message ? error->message : "");
}

/* The file is written back in UTF-8, with the same declaration if that allows it. */
static chf_node *new_document(const char *bytes, size_t size)
{
    Document style = {.byte_order_mark = size >= 3 && memcmp(bytes, "\xEF\xBB\xBF", 3) == 0};
    const size_t skipped = style.byte_order_mark ? 3 : 0;
    const char *line_end = memchr(bytes, '\n', size);
    style.crlf = line_end && line_end > bytes && line_end[-1] == '\r';

    g_autofree char *start = g_strndup(bytes + skipped, MIN(size - skipped, 200));
    char *end = strstr(start, "?>");
    if (!g_str_has_prefix(start, "<?xml ") || !end)
        return chf_tmx_document_new(
            start[0] == '<' && start[1] && start[1] != '?' ? "" : TMX_DECLARATION, style);
    end[2] = '\0';
    g_autofree char *lower = g_ascii_strdown(start, -1);
    const bool fits =
        !strchr(start, '\r') && (!strstr(lower, "encoding") || strstr(lower, "utf-8"));
    return chf_tmx_document_new(fits ? start : TMX_DECLARATION, style);
}

typedef struct {
    int descriptor;
    const char *bytes; /* in place of a file */
    size_t size, done; /* the size of a pipe is 0 */
} Source;

/* Fills the block unless the source ends first. Returns the count, or -1 with errno set. */
static ssize_t read_block(Source *source, char *block)
{
    size_t count = 0;
    if (source->descriptor < 0 && source->done < source->size) {
        count = MIN(source->size - source->done, BLOCK_SIZE);
        memcpy(block, source->bytes + source->done, count);
    }
    while (source->descriptor >= 0 && count < BLOCK_SIZE) {
        const ssize_t more = read(source->descriptor, block + count, BLOCK_SIZE - count);
        if (more == 0)
            break;
        if (more < 0 && errno != EINTR)
            return -1;
        count += (size_t)MAX(more, 0);
    }
    source->done += count;
    return (ssize_t)count;
}

/* What has been fed since the parser last got anywhere. It takes quadratic time over a tag's
 * attributes before it reports them, so an absurd tag has to be caught from outside. */
typedef struct {
    size_t size, assignments;
} Backlog;

static void watch_backlog(Parser *parser, Backlog *backlog, const char *block, size_t size)
{
    if (parser->has_advanced) {
        *backlog = (Backlog){0};
        return;
    }
    backlog->size += size;
    for (size_t i = 1; i < size; i++)
        backlog->assignments += block[i - 1] == '=' && block[i] && strchr("\"' \t\r\n", block[i]);
    if (backlog->size > TMX_MAX_TAG_SIZE || backlog->assignments > 20 * TMX_MAX_ATTRIBUTES)
        refuse(parser, CHF_TMX_ERROR_LIMIT,
               "a tag or comment is past the limit of 8 MB or " G_STRINGIFY(
                   TMX_MAX_ATTRIBUTES) " attributes");
}

static void ignore_message(G_GNUC_UNUSED void *data, G_GNUC_UNUSED const char *format, ...)
{
}

/* The parser goes on up to those bytes, and then finds some other fault with what is left. */
static void on_conversion_error(void *data, XmlFault *error)
{
    ((Parser *)data)->has_stray_bytes |= error->code == XML_I18N_CONV_FAILED;
}

/* libxml2 tells of bytes that it cannot convert through the thread's own handlers, which print by
 * default and belong to the program. */
static int parse_quietly(Parser *parser, const char *block, int size, bool ended)
{
    const xmlGenericErrorFunc generic = xmlGenericError;
    const xmlStructuredErrorFunc structured = xmlStructuredError;
    void *generic_data = xmlGenericErrorContext, *structured_data = xmlStructuredErrorContext;
    xmlSetGenericErrorFunc(NULL, ignore_message);
    xmlSetStructuredErrorFunc(parser, on_conversion_error);
    const int code = xmlParseChunk(parser->context, block, size, ended);
    xmlSetGenericErrorFunc(generic_data, generic);
    xmlSetStructuredErrorFunc(structured_data, structured);
    return code;
}

static void feed(Parser *parser, Source *source)
{
    g_autofree char *block = g_malloc(BLOCK_SIZE);
    Backlog backlog = {0};
    char last = '\n';
    for (bool ended = false; !ended && !parser->error;) {
        const ssize_t size = read_block(source, block);
        if (size < 0) {
            chf_tmx_fail_system(&parser->error, errno, parser->file, "read");
            return;
        }
        if (!parser->document)
            parser->open = parser->document = new_document(block, (size_t)size);
        if (size > 0)
            last = block[size - 1];
        ended = size < BLOCK_SIZE;
        parser->has_advanced = false;
        const int code = parse_quietly(parser, block, (int)size, ended);
        watch_backlog(parser, &backlog, block, (size_t)size);
        if (code != XML_ERR_OK)
            refuse(parser, CHF_TMX_ERROR_INVALID, STRAY_BYTES);
        /* To stop in a tileset or a template would pass it off as broken. */
        if (!parser->error && strcmp(parser->root_name, "map") == 0)
            chf_progress_report(N_("Reading the file"), (int64_t)source->done,
                                (int64_t)source->size, &parser->error);
    }
    if (parser->open != parser->document || !chf_node_child(parser->document, NULL))
        refuse(parser, CHF_TMX_ERROR_INVALID, "the file is empty or cut short");
    if (!parser->error && last == '>')
        chf_tmx_node_replace(
            parser->document,
            chf_tmx_markup_new(&(Markup){.spelling = parser->document->markup->spelling}));
}

static void *start_libxml(G_GNUC_UNUSED void *unused)
{
    xmlInitParser();
    return NULL;
}

chf_node *chf_tmx_parse(const char *file, GBytes *bytes, const char *root, GError **error)
{
    static GOnce started = G_ONCE_INIT;
    g_once(&started, start_libxml, NULL);

    Source source = {.descriptor = -1};
    struct stat status;
    if (bytes) {
        source.bytes = g_bytes_get_data(bytes, &source.size);
    } else if ((source.descriptor = open(file, O_RDONLY | O_CLOEXEC)) < 0) {
        chf_tmx_fail_system(error, errno, file, "read");
        return NULL;
    } else if (fstat(source.descriptor, &status) == 0) {
        source.size = (size_t)status.st_size;
    }

    xmlSAXHandler handler = {
        .initialized = XML_SAX2_MAGIC,
        .startElementNs = on_start,
        .endElementNs = on_end,
        .characters = on_text,
        .ignorableWhitespace = on_text,
        .cdataBlock = on_text,
        .comment = on_comment,
        .processingInstruction = on_instruction,
        .internalSubset = on_doctype,
        .entityDecl = on_entity,
        .attributeDecl = on_attribute_default,
        .serror = on_error,
    };
    Parser parser = {
        .file = file,
        .root_name = root,
        .text = g_string_new(NULL),
        .scratch = g_string_new(NULL),
        .decoder = chf_tmx_decoder_new(file),
    };
    parser.context = xmlCreatePushParserCtxt(&handler, &parser, NULL, 0, NULL);
    xmlCtxtUseOptions(parser.context, XML_PARSE_NONET);
    feed(&parser, &source);

    /* libxml2 makes a document of its own to hold any entity that it meets. */
    xmlFreeDoc(parser.context->myDoc);
    xmlFreeParserCtxt(parser.context);
    for (size_t i = 0; i < G_N_ELEMENTS(parser.recent); i++)
        g_clear_pointer(&parser.recent[i], chf_tmx_markup_unref);
    g_string_free(parser.text, true);
    g_string_free(parser.scratch, true);
    if (source.descriptor >= 0)
        close(source.descriptor);

    if (!parser.error &&
        (strcmp(root, "tileset") == 0 ||
         chf_tmx_check_tree(chf_node_child(parser.document, NULL), file, &parser.error)))
        chf_tmx_decoder_finish(parser.decoder, &parser.error);
    chf_tmx_decoder_free(parser.decoder);
    if (!parser.error)
        return parser.document;
    g_propagate_error(error, parser.error);
    chf_node_unref(parser.document);
    return NULL;
}
