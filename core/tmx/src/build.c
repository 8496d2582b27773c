/* From libxml2's events to the tree. It is given no way to load a DTD or to learn an entity. */
#include "parser.h"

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

xmlSAXHandler chf_tmx_tree_builder(void)
{
    return (xmlSAXHandler){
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
    };
}
