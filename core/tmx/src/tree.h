/* The XML tree from the inside: how nodes are built, linked and copied. */
#pragma once

#include <chamfer/tmx/file.h>
#include <string.h>

#define TMX_MAX_DEPTH 256
#define TMX_MAX_NODES 2000000
#define TMX_MAX_NAMES 20000
#define TMX_MAX_ATTRIBUTES 1000
#define TMX_MAX_TAG_SIZE 8000000

/* All the text of one node. It never changes: an edit gives the node another, so snapshots and the
 * journal share it. On the stack it describes one that chf_tmx_markup_new() is to make. */
typedef struct {
    const char *name;     /* NULL for a document, comment, DOCTYPE or processing instruction */
    const char *before;   /* the text between the node and whatever precedes it */
    const char *text;     /* the text after its last child */
    const char *spelling; /* the start tag as read, short of its > or />; NULL if it is the usual
 one, or edited. All of a node that has no name. */
    const chf_attribute *attributes;
    uint32_t attribute_count;
    bool has_end_tag; /* even though it is empty */
} Markup;

struct chf_node {
    const Markup *markup;
    chf_node *parent, *previous, *next;
    chf_node *first, *last; /* a node holds a reference to each child */
    void *view;
    GDestroyNotify free_view; /* also tells what kind of view it is */
    int line;
    int references;
};

const Markup *chf_tmx_markup_new(const Markup *parts);
const Markup *chf_tmx_markup_ref(const Markup *markup);
void chf_tmx_markup_unref(const Markup *markup);
bool chf_tmx_markup_equal(const Markup *a, const Markup *b);

/* With an attribute set or, if `value` is NULL, removed. A new one goes where Tiled puts it. */
const Markup *chf_tmx_markup_with(const Markup *markup, const char *name, const char *value);

/* These two take over the reference to `markup`. */
chf_node *chf_tmx_node_new(const Markup *markup);
void chf_tmx_node_replace(chf_node *node, const Markup *markup);

/* An element with the NULL-ended names and values. A NULL value is left out. */
chf_node *chf_tmx_element(const char *name, ...) G_GNUC_NULL_TERMINATED;

/* Puts a parentless node before `next`, or last, and hands the caller's reference to `parent`. */
void chf_tmx_node_link(chf_node *node, chf_node *parent, chf_node *next);

/* The reverse: the caller gets the parent's reference. */
void chf_tmx_node_unlink(chf_node *node);

/* A deep copy, in which tile layers have their cells. Only a copy that will not be altered before
 * it is built can take the views of objects along. */
chf_node *chf_tmx_node_copy(const chf_node *node, bool with_objects);

/* The node after this one in a walk through `top` and all below it, or NULL. */
chf_node *chf_tmx_node_walk(const chf_node *node, const chf_node *top);

/* A copy with U+FFFD for whatever XML cannot hold. */
char *chf_tmx_clean_text(const char *text);

bool chf_tmx_is_blank(const char *text);
bool chf_tmx_parse_unsigned(const char *text, uint32_t *value);
uint32_t chf_tmx_node_unsigned(const chf_node *node, const char *name, uint32_t fallback);

/* The index of `word` among `count` words, or `fallback`. */
int chf_tmx_choice(const char *word, const char *const *words, size_t count, int fallback);

static inline bool chf_tmx_node_is(const chf_node *node, const char *name)
{
    return node && node->markup->name && node->markup->name[0] == name[0] &&
           strcmp(node->markup->name, name) == 0;
}

/* Callers hold nodes as const so that only this library changes them. */
static inline chf_node *chf_tmx_mutable(const chf_node *node)
{
    return (chf_node *)node;
}

#define TMX_EACH_CHILD(child, parent, name)                                                        \
    for (chf_node *child = chf_tmx_mutable(chf_node_child(parent, name)); child;                   \
         child = chf_tmx_mutable(chf_node_next(child, name)))

/* Sets "FILE:LINE: cause", or with no line "FILE: cause", and returns false. */
bool chf_tmx_fail(GError **error, chf_tmx_error code, const char *file, int line,
                  const char *format, ...) G_GNUC_PRINTF(5, 6);

/* The same for a failure of the system: "FILE: could not `verb`: reason". */
bool chf_tmx_fail_system(GError **error, int number, const char *file, const char *verb);
bool chf_tmx_fail_memory(GError **error, const char *file, int line);

/* Whether a reader can take `size` bytes more and go on, without GLib ending the program for want
 * of memory; and a check that it can go on at all. */
bool chf_tmx_has_memory(uint64_t size);
bool chf_tmx_check_memory(const char *file, int line, GError **error);

/* Reads `bytes` or, if that is NULL, the file, into a document node. Its root must be `root`. */
chf_node *chf_tmx_parse(const char *file, GBytes *bytes, const char *root, GError **error);

/* A document's spelling is its XML declaration, and its text is what follows its last node. */
typedef struct {
    bool byte_order_mark, crlf;
    char *folder; /* of a tileset's or template's file; NULL for a map */
    char *path;
} Document;

chf_node *chf_tmx_document_new(const char *declaration, Document style);
size_t chf_tmx_child_count(const chf_node *node, const char *name);
const chf_node *chf_tmx_node_top(const chf_node *node);

/* NULL for a node that is in no document. */
const Document *chf_tmx_node_document(const chf_node *node);

#define TMX_DECLARATION "<?xml version=\"1.0\" encoding=\"UTF-8\"?>"
