/* The nodes of the XML tree. */
#include "model.h"

#include <math.h>

chf_node *chf_tmx_node_new(const Markup *markup)
{
    chf_node *node = g_new(chf_node, 1);
    *node = (chf_node){.markup = markup, .references = 1};
    return node;
}

void chf_tmx_node_replace(chf_node *node, const Markup *markup)
{
    chf_tmx_markup_unref(node->markup);
    node->markup = markup;
}

chf_node *chf_tmx_element(const char *name, ...)
{
    chf_attribute attributes[16];
    Markup parts = {.name = name, .attributes = attributes};
    va_list arguments;
    va_start(arguments, name);
    for (const char *key; (key = va_arg(arguments, const char *));) {
        const char *value = va_arg(arguments, const char *);
        g_assert(parts.attribute_count < G_N_ELEMENTS(attributes));
        if (value)
            attributes[parts.attribute_count++] = (chf_attribute){key, value};
    }
    va_end(arguments);
    return chf_tmx_node_new(chf_tmx_markup_new(&parts));
}

const chf_node *chf_node_ref(const chf_node *node)
{
    if (node)
        g_atomic_int_inc(&chf_tmx_mutable(node)->references);
    return node;
}

void chf_node_unref(const chf_node *node)
{
    if (!node || !g_atomic_int_dec_and_test(&chf_tmx_mutable(node)->references))
        return;
    if (node->view)
        node->free_view(node->view);
    for (chf_node *child = node->first, *next; child; child = next) {
        next = child->next;
        child->parent = child->previous = child->next = NULL;
        chf_node_unref(child);
    }
    chf_tmx_markup_unref(node->markup);
    g_free(chf_tmx_mutable(node));
}

void chf_tmx_node_link(chf_node *node, chf_node *parent, chf_node *next)
{
    node->parent = parent;
    node->next = next;
    node->previous = next ? next->previous : parent->last;
    *(node->previous ? &node->previous->next : &parent->first) = node;
    *(next ? &next->previous : &parent->last) = node;
}

void chf_tmx_node_unlink(chf_node *node)
{
    *(node->previous ? &node->previous->next : &node->parent->first) = node->next;
    *(node->next ? &node->next->previous : &node->parent->last) = node->previous;
    node->parent = node->previous = node->next = NULL;
}

static void free_document(void *view)
{
    Document *document = view;
    g_free(document->folder);
    g_free(document->path);
    g_free(document);
}

static void make_document(chf_node *node, Document style)
{
    node->view =
        g_memdup2(&(Document){style.byte_order_mark, style.crlf, NULL, NULL}, sizeof style);
    node->free_view = free_document;
}

chf_node *chf_tmx_document_new(const char *declaration, Document style)
{
    chf_node *node =
        chf_tmx_node_new(chf_tmx_markup_new(&(Markup){.spelling = declaration, .text = "\n"}));
    make_document(node, style);
    return node;
}

chf_node *chf_tmx_node_copy(const chf_node *node, bool with_objects)
{
    chf_node *copy = chf_tmx_node_new(chf_tmx_markup_ref(node->markup));
    copy->line = node->line;
    if (node->free_view == free_document)
        make_document(copy, *(const Document *)node->view);
    else if (with_objects && chf_tmx_object_of(node))
        chf_tmx_object_copy(node, copy);
    else if (node->view)
        chf_tmx_layer_copy_cells(node, copy);
    for (const chf_node *child = node->first; child; child = child->next)
        chf_tmx_node_link(chf_tmx_node_copy(child, with_objects), copy, NULL);
    return copy;
}

chf_node *chf_tmx_node_walk(const chf_node *node, const chf_node *top)
{
    if (node->first)
        return node->first;
    while (node != top && !node->next)
        node = node->parent;
    return node == top ? NULL : node->next;
}

const chf_node *chf_tmx_node_top(const chf_node *node)
{
    while (node->parent)
        node = node->parent;
    return node;
}

const Document *chf_tmx_node_document(const chf_node *node)
{
    const chf_node *top = node ? chf_tmx_node_top(node) : NULL;
    return top && top->free_view == free_document ? top->view : NULL;
}

const char *chf_node_name(const chf_node *node)
{
    return node && node->markup->name ? node->markup->name : "";
}

int chf_node_line(const chf_node *node)
{
    return node ? node->line : 0;
}

const chf_node *chf_node_parent(const chf_node *node)
{
    return node && node->parent && node->parent->markup->name ? node->parent : NULL;
}

static const chf_node *first_named(const chf_node *node, const char *name)
{
    while (node && !(name ? chf_tmx_node_is(node, name) : node->markup->name != NULL))
        node = node->next;
    return node;
}

const chf_node *chf_node_child(const chf_node *node, const char *name)
{
    return node ? first_named(node->first, name) : NULL;
}

const chf_node *chf_node_next(const chf_node *node, const char *name)
{
    return node ? first_named(node->next, name) : NULL;
}

const char *chf_node_text(const chf_node *node)
{
    if (!node)
        return "";
    return node->first ? node->first->markup->before : node->markup->text;
}

const chf_attribute *chf_node_attributes(const chf_node *node, size_t *count)
{
    *count = node ? node->markup->attribute_count : 0;
    return node ? node->markup->attributes : NULL;
}

const char *chf_node_string(const chf_node *node, const char *name, const char *fallback)
{
    for (uint32_t i = 0; node && i < node->markup->attribute_count; i++) {
        const chf_attribute *attribute = &node->markup->attributes[i];
        if (attribute->name[0] == name[0] && strcmp(attribute->name, name) == 0)
            return attribute->value;
    }
    return fallback;
}

double chf_node_number(const chf_node *node, const char *name, double fallback)
{
    chf_number_parse(chf_node_string(node, name, NULL), &fallback);
    return fallback;
}

int32_t chf_node_int(const chf_node *node, const char *name, int32_t fallback)
{
    const double value = chf_node_number(node, name, fallback);
    return fabs(value) <= INT32_MAX && value == trunc(value) ? (int32_t)value : fallback;
}

bool chf_tmx_parse_unsigned(const char *text, uint32_t *value)
{
    double number = -1;
    chf_number_parse(text, &number);
    if (number < 0 || number > UINT32_MAX || number != trunc(number))
        return false;
    *value = (uint32_t)number;
    return true;
}

uint32_t chf_tmx_node_unsigned(const chf_node *node, const char *name, uint32_t fallback)
{
    chf_tmx_parse_unsigned(chf_node_string(node, name, NULL), &fallback);
    return fallback;
}

bool chf_node_bool(const chf_node *node, const char *name, bool fallback)
{
    chf_bool_parse(chf_node_string(node, name, NULL), &fallback);
    return fallback;
}

chf_color chf_node_color(const chf_node *node, const char *name, chf_color fallback)
{
    chf_color_parse(chf_node_string(node, name, NULL), &fallback);
    return fallback;
}

bool chf_tmx_is_blank(const char *text)
{
    return text[strspn(text, " \t\r\n")] == '\0';
}

int chf_tmx_choice(const char *word, const char *const *words, size_t count, int fallback)
{
    for (size_t i = 0; word && i < count; i++) {
        if (words[i] && words[i][0] == word[0] && strcmp(words[i], word) == 0)
            return (int)i;
    }
    return fallback;
}

size_t chf_tmx_child_count(const chf_node *node, const char *name)
{
    size_t count = 0;
    TMX_EACH_CHILD (child, node, name)
        count++;
    return count;
}
