/* Feeds a file's bytes to libxml2's push parser, and words its errors. */
#include "parser.h"

#include <chamfer/tmx/progress.h>
#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <sys/stat.h>
#include <unistd.h>

#define BLOCK_SIZE (1 << 16)
#define STRAY_BYTES "broken XML: there are bytes that the file's encoding lacks"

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

    xmlSAXHandler handler = chf_tmx_tree_builder();
    handler.serror = on_error;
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
