/* Terrain sets, in each of the three forms that Tiled has written. */
#include "model.h"

#define MAX_COLORS 255

static const chf_color grey = {128, 128, 128, 255};

/* Appends the colours that are children of `node` under this name. */
static void read_colors(chf_wang_set *set, chf_wang_color *colors, const char *name)
{
    TMX_EACH_CHILD (child, set->node, name) {
        if (set->color_count == MAX_COLORS)
            break;
        colors[set->color_count++] = (chf_wang_color){
            .name = chf_node_string(child, "name", ""),
            .color = chf_node_color(child, "color", grey),
            .tile_id = chf_node_int(child, "tile", -1),
            .probability = chf_node_number(child, "probability", 1),
        };
    }
    set->colors = colors;
}

/* Reads up to `count` numbers between commas. One that is absent leaves its place as it was. */
static void read_list(const char *text, int64_t *values, int count)
{
    for (int i = 0; i < count && text; i++) {
        char *end = NULL;
        const int64_t value = g_ascii_strtoll(text, &end, 10);
        if (end != text)
            values[i] = CLAMP(value, -1, MAX_COLORS + 1);
        text = strchr(end, ',');
        text = text ? text + 1 : NULL;
    }
}

static uint8_t known_color(const chf_wang_set *set, int64_t color)
{
    return color >= 1 && color <= (int64_t)set->color_count ? (uint8_t)color : 0;
}

/* Before Tiled 1.5 a Wang id was hexadecimal, with edge and corner colours numbered apart. */
static chf_wang_tile read_wang_tile(const chf_wang_set *set, const chf_node *node, size_t edges)
{
    const char *text = chf_node_string(node, "wangid", "");
    int64_t colors[8] = {0};
    if (g_str_has_prefix(text, "0x")) {
        const guint64 packed = g_ascii_strtoull(text, NULL, 16);
        for (int i = 0; i < 8; i++) {
            colors[i] = (int64_t)(packed >> 4 * i & 15);
            colors[i] += colors[i] && i % 2 ? (int64_t)edges : 0;
        }
    } else {
        read_list(text, colors, 8);
    }
    chf_wang_tile tile = {.tile_id = chf_tmx_node_unsigned(node, "tileid", 0)};
    for (int i = 0; i < 8; i++)
        tile.colors[i] = known_color(set, colors[i]);
    return tile;
}

static void read_wang_set(Tileset *tileset, chf_wang_set *set, const chf_node *node)
{
    static const char *const types[] = {
        [CHF_WANG_CORNER] = "corner", [CHF_WANG_EDGE] = "edge", [CHF_WANG_MIXED] = "mixed"};
    set->node = node;
    set->name = chf_node_string(node, "name", "");
    set->tile_id = chf_node_int(node, "tile", -1);

    const size_t room = chf_tmx_child_count(node, NULL);
    chf_wang_color *colors =
        chf_tmx_tileset_allocate(tileset, MIN(room, MAX_COLORS), sizeof *colors);
    read_colors(set, colors, "wangedgecolor");
    const size_t edges = set->color_count;
    read_colors(set, colors, "wangcornercolor");
    const size_t corners = set->color_count - edges;
    read_colors(set, colors, "wangcolor");

    const int implied = !edges == !corners ? CHF_WANG_MIXED
                        : edges            ? CHF_WANG_EDGE
                                           : CHF_WANG_CORNER;
    set->type = (chf_wang_type)chf_tmx_choice(chf_node_string(node, "type", NULL), types,
                                              G_N_ELEMENTS(types), implied);

    chf_wang_tile *tiles = chf_tmx_tileset_allocate(tileset, room, sizeof *tiles);
    set->tiles = tiles;
    TMX_EACH_CHILD (child, node, "wangtile") {
        const bool flipped = chf_node_bool(child, "hflip", false) ||
                             chf_node_bool(child, "vflip", false) ||
                             chf_node_bool(child, "dflip", false);
        if (!flipped)
            tiles[set->tile_count++] = read_wang_tile(set, child, edges);
    }
}

static void read_terrains(Tileset *tileset, chf_wang_set *set, const chf_node *node)
{
    /* Where top-left, top-right, bottom-left and bottom-right lie in a Wang id. */
    static const int places[4] = {7, 1, 5, 3};
    const chf_tileset *view = &tileset->public;
    *set = (chf_wang_set){.node = node, .name = "Terrains", .type = CHF_WANG_CORNER, .tile_id = -1};
    read_colors(set, chf_tmx_tileset_allocate(tileset, MAX_COLORS, sizeof(chf_wang_color)),
                "terrain");

    chf_wang_tile *tiles = chf_tmx_tileset_allocate(tileset, view->described_count, sizeof *tiles);
    set->tiles = tiles;
    for (size_t i = 0; i < view->described_count; i++) {
        const char *text = chf_node_string(view->tiles[i]->node, "terrain", NULL);
        if (!text)
            continue;
        int64_t terrains[4] = {-1, -1, -1, -1};
        read_list(text, terrains, 4);
        chf_wang_tile *tile = &tiles[set->tile_count++];
        tile->tile_id = view->tiles[i]->id;
        for (int corner = 0; corner < 4; corner++)
            tile->colors[places[corner]] = known_color(set, terrains[corner] + 1);
    }
}

void chf_tmx_read_wang_sets(Tileset *tileset)
{
    chf_tileset *view = &tileset->public;
    const chf_node *list = chf_node_child(view->content, "wangsets");
    const chf_node *terrains = chf_node_child(view->content, "terraintypes");
    chf_wang_set *sets =
        chf_tmx_tileset_allocate(tileset, chf_tmx_child_count(list, "wangset") + 1, sizeof *sets);
    view->wang_sets = sets;
    if (terrains)
        read_terrains(tileset, &sets[view->wang_set_count++], terrains);
    TMX_EACH_CHILD (node, list, "wangset")
        read_wang_set(tileset, &sets[view->wang_set_count++], node);
}
