/* The immutable text of a node. */
#include "tree.h"

#define LAYER_ORDER                                                                                \
    " id name class x y width height visible locked opacity tintcolor offsetx offsety parallaxx "  \
    "parallaxy mode draworder repeatx repeaty "

/* The order in which Tiled writes attributes. */
static const struct {
    const char *element, *order;
} attribute_orders[] = {
    {"map", " version tiledversion class orientation renderorder compressionlevel width height "
            "tilewidth tileheight infinite parallaxoriginx parallaxoriginy backgroundcolor "
            "nextlayerid nextobjectid "},
    {"object", " id template name type class gid x y width height rotation opacity visible "},
    {"property", " name type propertytype value "},
    {"layer", LAYER_ORDER},
    {"objectgroup", " color" LAYER_ORDER},
    {"imagelayer", LAYER_ORDER},
    {"group", LAYER_ORDER},
    {"data", " encoding compression "},
    {"image", " format source trans width height "},
    {"tile", " id type class x y width height terrain probability "},
    {"tileset", " firstgid source name class tilewidth tileheight spacing margin tilecount columns "
                "objectalignment "},
};

/* Rises along `order`; -1 for a name that is not in it. */
static ptrdiff_t rank(const char *order, const char *name)
{
    const size_t length = strlen(name);
    for (const char *at = order; length > 0 && (at = strstr(at, name)); at += length) {
        if (at > order && at[-1] == ' ' && at[length] == ' ')
            return at - order;
    }
    return -1;
}

static uint32_t place_for(const Markup *markup, const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(attribute_orders); i++) {
        if (strcmp(attribute_orders[i].element, markup->name) != 0)
            continue;
        const char *order = attribute_orders[i].order;
        const ptrdiff_t own = rank(order, name);
        for (uint32_t place = 0; own >= 0 && place < markup->attribute_count; place++) {
            if (rank(order, markup->attributes[place].name) > own)
                return place;
        }
    }
    return markup->attribute_count;
}

static size_t room_for(const char *text)
{
    return text && *text ? strlen(text) + 1 : 0;
}

static const char *store(char **cursor, const char *text)
{
    if (!text || !*text)
        return text ? "" : NULL;
    const char *stored = *cursor;
    *cursor = stpcpy(*cursor, text) + 1;
    return stored;
}

/* A markup, its attributes and their text are one allocation. */
typedef struct {
    Markup markup;
    int references;
    chf_attribute attributes[];
} Block;

const Markup *chf_tmx_markup_new(const Markup *parts)
{
    const uint32_t count = parts->attribute_count;
    size_t size = sizeof(Block) + count * sizeof(chf_attribute) + room_for(parts->name) +
                  room_for(parts->before) + room_for(parts->text) + room_for(parts->spelling);
    for (uint32_t i = 0; i < count; i++)
        size += room_for(parts->attributes[i].name) + room_for(parts->attributes[i].value);

    Block *block = g_malloc(size);
    char *cursor = (char *)(block->attributes + count);
    block->references = 1;
    block->markup = *parts;
    block->markup.attributes = block->attributes;
    block->markup.name = store(&cursor, parts->name);
    for (uint32_t i = 0; i < count; i++) {
        block->attributes[i].name = store(&cursor, parts->attributes[i].name);
        block->attributes[i].value = store(&cursor, parts->attributes[i].value);
    }
    block->markup.before = store(&cursor, parts->before ? parts->before : "");
    block->markup.text = store(&cursor, parts->text ? parts->text : "");
    block->markup.spelling = store(&cursor, parts->spelling);
    return &block->markup;
}

const Markup *chf_tmx_markup_ref(const Markup *markup)
{
    g_atomic_int_inc(&((Block *)markup)->references);
    return markup;
}

void chf_tmx_markup_unref(const Markup *markup)
{
    if (g_atomic_int_dec_and_test(&((Block *)markup)->references))
        g_free((Block *)markup);
}

bool chf_tmx_markup_equal(const Markup *a, const Markup *b)
{
    if (a->attribute_count != b->attribute_count || g_strcmp0(a->name, b->name) != 0 ||
        strcmp(a->before, b->before) != 0 || strcmp(a->text, b->text) != 0)
        return false;
    for (uint32_t i = 0; i < a->attribute_count; i++) {
        if (strcmp(a->attributes[i].name, b->attributes[i].name) != 0 ||
            strcmp(a->attributes[i].value, b->attributes[i].value) != 0)
            return false;
    }
    return true;
}

const Markup *chf_tmx_markup_with(const Markup *markup, const char *name, const char *value)
{
    const uint32_t count = markup->attribute_count;
    uint32_t place = 0;
    while (place < count && strcmp(markup->attributes[place].name, name) != 0)
        place++;
    const bool present = place < count;
    if (present ? g_strcmp0(markup->attributes[place].value, value) == 0 : !value)
        return chf_tmx_markup_ref(markup);
    if (!present)
        place = place_for(markup, name);

    g_autofree chf_attribute *attributes = g_new(chf_attribute, count + 1);
    Markup parts = *markup;
    parts.spelling = NULL;
    parts.attributes = attributes;
    parts.attribute_count = 0;
    for (uint32_t i = 0; i <= count; i++) {
        if (i == place && value)
            attributes[parts.attribute_count++] = (chf_attribute){name, value};
        if (i < count && !(i == place && present))
            attributes[parts.attribute_count++] = markup->attributes[i];
    }
    return chf_tmx_markup_new(&parts);
}

char *chf_tmx_clean_text(const char *text)
{
    const char *plain = text;
    while (g_ascii_isprint(*plain))
        plain++;
    if (!*plain)
        return g_strdup(text);
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *clean = g_string_new(NULL);
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        const gunichar c = g_utf8_get_char(at);
        const bool allowed =
            c >= ' ' ? c != 0xFFFE && c != 0xFFFF : c == '\t' || c == '\n' || c == '\r';
        g_string_append_unichar(clean, allowed ? c : 0xFFFD);
    }
    return g_string_free(clean, false);
}
