/* The views of layers. */
#include "data.h"

static const char *const elements[] = {
    [CHF_LAYER_TILES] = "layer",
    [CHF_LAYER_OBJECTS] = "objectgroup",
    [CHF_LAYER_IMAGE] = "imagelayer",
    [CHF_LAYER_GROUP] = "group",
};

static const char *const encoding_names[] = {
    [CHF_ENCODING_CSV] = "csv",   [CHF_ENCODING_BASE64] = "base64", [CHF_ENCODING_GZIP] = "gzip",
    [CHF_ENCODING_ZLIB] = "zlib", [CHF_ENCODING_ZSTD] = "zstd",     [CHF_ENCODING_XML] = "xml",
};

const char *chf_encoding_name(chf_encoding encoding)
{
    return encoding_names[encoding];
}

bool chf_encoding_parse(const char *name, chf_encoding *encoding)
{
    for (size_t i = 0; i < G_N_ELEMENTS(encoding_names); i++) {
        if (g_ascii_strcasecmp(name, encoding_names[i]) == 0) {
            *encoding = (chf_encoding)i;
            return true;
        }
    }
    return false;
}

bool chf_tmx_data_encoding(const chf_node *data, chf_encoding *encoding)
{
    const char *name = chf_node_string(data, "encoding", "");
    const char *compression = chf_node_string(data, "compression", "");
    if (!chf_encoding_parse(*name ? name : "xml", encoding) || chf_tmx_is_compressed(*encoding))
        return false;
    if (*encoding != CHF_ENCODING_BASE64 || !*compression)
        return true;
    return chf_encoding_parse(compression, encoding) && chf_tmx_is_compressed(*encoding);
}

void chf_tmx_encoding_attributes(chf_encoding encoding, const char **name, const char **compression)
{
    *compression = chf_tmx_is_compressed(encoding) ? encoding_names[encoding] : NULL;
    *name = *compression                   ? "base64"
            : encoding == CHF_ENCODING_XML ? NULL
                                           : encoding_names[encoding];
}

/* Far enough out to be refused, and near enough for sums not to overflow. */
static int32_t coordinate(const chf_node *node, const char *name, int32_t fallback)
{
    return (int32_t)chf_tmx_tame(chf_node_number(node, name, fallback));
}

chf_area chf_tmx_layer_area(const chf_node *layer, const chf_node *root)
{
    return (chf_area){coordinate(layer, "x", 0), coordinate(layer, "y", 0),
                      coordinate(layer, "width", coordinate(root, "width", 0)),
                      coordinate(layer, "height", coordinate(root, "height", 0))};
}

chf_area chf_tmx_chunk_area(const chf_node *chunk)
{
    const chf_node *layer = chunk->parent->parent;
    return (chf_area){coordinate(layer, "x", 0) + coordinate(chunk, "x", 0),
                      coordinate(layer, "y", 0) + coordinate(chunk, "y", 0),
                      coordinate(chunk, "width", 0), coordinate(chunk, "height", 0)};
}

const char *chf_tmx_layer_element(chf_layer_kind kind)
{
    return elements[kind];
}

static int kind_of(const chf_node *node)
{
    return chf_tmx_choice(node->markup->name, elements, G_N_ELEMENTS(elements), -1);
}

bool chf_tmx_is_layer(const chf_node *node)
{
    return kind_of(node) >= 0;
}

static void free_layer(void *data)
{
    Layer *layer = data;
    chf_cells_free(layer->cells);
    chf_cells_free(layer->original.cells);
    chf_tmx_image_clear(&layer->public.image);
    g_clear_pointer(&layer->children, g_ptr_array_unref);
    g_free(layer);
}

Layer *chf_tmx_layer_of(const chf_node *node)
{
    return node && node->free_view == free_layer ? node->view : NULL;
}

Layer *chf_tmx_layer_ensure(chf_node *node)
{
    if (node->view)
        return node->view;
    Layer *layer = g_new0(Layer, 1);
    layer->public.node = node;
    layer->public.kind = (chf_layer_kind)kind_of(node);
    if (layer->public.kind == CHF_LAYER_TILES)
        layer->public.cells = layer->cells = chf_cells_new();
    if (layer->public.kind == CHF_LAYER_GROUP)
        layer->children = g_ptr_array_new();
    node->view = layer;
    node->free_view = free_layer;
    return layer;
}

void chf_tmx_layer_copy_cells(const chf_node *from, chf_node *to)
{
    const Layer *source = chf_tmx_layer_of(from);
    if (!source || !source->cells)
        return;
    Layer *layer = chf_tmx_layer_ensure(to);
    g_autoptr(chf_cells) cells = chf_cells_copy(source->cells);
    chf_tmx_cells_swap(layer->cells, cells);
    layer->original = source->original;
    if (source->original.cells)
        layer->original.cells = chf_cells_copy(source->original.cells);
}

static chf_layer_look read_look(const Layer *layer)
{
    const chf_node *node = layer->public.node;
    const double opacity = chf_node_number(node, "opacity", 1);
    chf_layer_look look = {
        .offset_x = chf_tmx_tame(chf_node_number(node, "offsetx", 0)),
        .offset_y = chf_tmx_tame(chf_node_number(node, "offsety", 0)),
        .parallax_x = chf_tmx_tame(chf_node_number(node, "parallaxx", 1)),
        .parallax_y = chf_tmx_tame(chf_node_number(node, "parallaxy", 1)),
        .opacity = CLAMP(opacity, 0, 1),
        .tint = {255, 255, 255, 255},
        .visible = chf_node_bool(node, "visible", true),
        .locked = chf_node_bool(node, "locked", false),
    };

    /* Tiled ignores a tint that lacks its #. */
    if (*chf_node_string(node, "tintcolor", "") == '#')
        look.tint = chf_node_color(node, "tintcolor", look.tint);

    /* Before Tiled 0.15 an image layer had its place in x and y. */
    if (layer->public.kind == CHF_LAYER_IMAGE && look.offset_x == 0 && look.offset_y == 0) {
        look.offset_x = coordinate(node, "x", 0);
        look.offset_y = coordinate(node, "y", 0);
    }
    return look;
}

void chf_tmx_layer_read(Map *map, Layer *layer)
{
    chf_layer *view = &layer->public;
    const chf_node *node = view->node;
    layer->stale = false;
    view->id = chf_tmx_node_unsigned(node, "id", 0);
    view->name = chf_node_string(node, "name", "");
    view->own = read_look(layer);

    if (view->kind == CHF_LAYER_TILES) {
        const chf_node *data = chf_node_child(node, "data");
        if (!data || !chf_tmx_data_encoding(data, &view->encoding))
            view->encoding = CHF_ENCODING_CSV;
        view->area = map->public.infinite ? chf_cells_bounds(layer->cells)
                                          : chf_tmx_layer_area(node, map->public.node);
    } else if (view->kind == CHF_LAYER_OBJECTS) {
        view->draws_top_down = strcmp(chf_node_string(node, "draworder", ""), "index") != 0;
        view->color = chf_node_color(node, "color", (chf_color){160, 160, 164, 255});
    } else if (view->kind == CHF_LAYER_IMAGE) {
        chf_tmx_image_read(map, chf_node_child(node, "image"), &view->image);
        view->repeat_x = chf_node_bool(node, "repeatx", false);
        view->repeat_y = chf_node_bool(node, "repeaty", false);
    }
}

static uint8_t multiply(uint8_t a, uint8_t b)
{
    return (uint8_t)((a * b + 127) / 255);
}

static chf_layer_look combine(chf_layer_look own, chf_layer_look group)
{
    return (chf_layer_look){
        .offset_x = chf_tmx_tame(own.offset_x + group.offset_x),
        .offset_y = chf_tmx_tame(own.offset_y + group.offset_y),
        .parallax_x = chf_tmx_tame(own.parallax_x * group.parallax_x),
        .parallax_y = chf_tmx_tame(own.parallax_y * group.parallax_y),
        .opacity = own.opacity * group.opacity,
        .tint = {multiply(own.tint.red, group.tint.red), multiply(own.tint.green, group.tint.green),
                 multiply(own.tint.blue, group.tint.blue),
                 multiply(own.tint.alpha, group.tint.alpha)},
        .visible = own.visible && group.visible,
        .locked = own.locked || group.locked,
    };
}

static void list_children(Map *map, const chf_layer *group, GPtrArray *children)
{
    g_ptr_array_set_size(children, 0);
    TMX_EACH_CHILD (node, group ? group->node : map->public.node, NULL) {
        Layer *layer = chf_tmx_layer_of(node);
        if (!layer)
            continue;
        chf_layer *view = &layer->public;
        if (layer->stale)
            chf_tmx_layer_read(map, layer);
        view->parent = group;
        view->shown = group ? combine(view->own, group->shown) : view->own;
        g_ptr_array_add(children, view);
        g_ptr_array_add(map->layers, view);
        if (layer->children) {
            list_children(map, view, layer->children);
            view->children = (const chf_layer *const *)layer->children->pdata;
            view->child_count = layer->children->len;
        }
    }
}

void chf_tmx_list_layers(Map *map)
{
    g_ptr_array_set_size(map->layers, 0);
    list_children(map, NULL, map->top_layers);
    map->public.layers = (const chf_layer *const *)map->layers->pdata;
    map->public.layer_count = map->layers->len;
    map->public.top_layers = (const chf_layer *const *)map->top_layers->pdata;
    map->public.top_layer_count = map->top_layers->len;
}
