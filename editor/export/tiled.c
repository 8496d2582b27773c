/* The map and its layers in Tiled's JSON and Lua. */
#include "export/tiled.h"

#include <glib/gi18n-lib.h>

/* Tiled and Phaser expect the chunks of an infinite map to be of this size. */
#define BLOCK 16

/* Simple Tiled Implementation passes a chain's coordinates as arguments, and LuaJIT allows 8,000.
 */
#define MOST_CHAIN_POINTS 3900

/* A Lua file with fewer objects, points, tiles and chunks than this is safely one function. */
#define MOST_UNSPLIT_ITEMS 10000

/* ---- Cells ---- */

static void write_row(EdTiled *self, chf_gid *gids, size_t count)
{
    const chf_gid unflipped = CHF_GID_NUMBER | CHF_GID_HEX_TURN, limit = self->plain_below;
    for (size_t i = 0; i < count; i++)
        if (G_UNLIKELY((gids[i] & unflipped) >= limit))
            gids[i] = ed_tiled_gid(self, chf_map_tile(self->job->map, gids[i]), gids[i]);
    ed_tree_row(self->tree, gids, count);
}

static void write_size(EdTree *tree, chf_area area)
{
    ed_tree_number(tree, "width", area.columns);
    ed_tree_number(tree, "height", area.rows);
}

static void write_data(EdTiled *self, const chf_layer *layer, chf_area area)
{
    g_autofree chf_gid *gids = g_new(chf_gid, (size_t)area.columns);
    ed_tree_number(self->tree, "x", area.column);
    ed_tree_number(self->tree, "y", area.row);
    write_size(self->tree, area);
    ed_tree_begin(self->tree, "data", ED_TREE_LIST);
    for (int32_t y = 0;
         y < area.rows && ed_export_next_row(area.row + y - layer->area.row, layer->area.rows);
         y++) {
        chf_cells_read(layer->cells, (chf_area){area.column, area.row + y, area.columns, 1}, gids);
        write_row(self, gids, (size_t)area.columns);
    }
    ed_tree_end(self->tree);
}

static int compare_places(gconstpointer a, gconstpointer b)
{
    const chf_area *one = a, *other = b;
    return one->row != other->row ? one->row - other->row : one->column - other->column;
}

/* The blocks that hold something, in reading order. */
static GArray *occupied_blocks(const chf_layer *layer)
{
    static const chf_gid blank[BLOCK * BLOCK];
    GArray *blocks = g_array_new(FALSE, FALSE, sizeof(chf_area));
    for (chf_chunk_iter it = chf_cells_chunks(layer->cells, layer->area);
         chf_chunk_iter_next(&it);) {
        for (int32_t y = 0; y < it.area.rows; y += BLOCK) {
            for (int32_t x = 0; x < it.area.columns; x += BLOCK) {
                const chf_area block = {it.area.column + x, it.area.row + y, BLOCK, BLOCK};
                chf_gid gids[BLOCK * BLOCK];
                chf_cells_read(layer->cells, block, gids);
                if (memcmp(gids, blank, sizeof gids) != 0)
                    g_array_append_val(blocks, block);
            }
        }
    }
    g_array_sort(blocks, compare_places);
    return blocks;
}

static void write_cells(EdTiled *self, const chf_layer *layer)
{
    EdTree *tree = self->tree;
    if (self->lua)
        ed_tree_string(tree, "encoding", "lua");
    if (!layer->map->infinite) {
        write_data(self, layer, layer->area);
        return;
    }
    ed_tree_number(tree, "x", 0);
    ed_tree_number(tree, "y", 0);
    ed_tree_number(tree, "startx", layer->area.column);
    ed_tree_number(tree, "starty", layer->area.row);
    /* Phaser makes room by this size. In Lua it means nothing, and Tiled writes the declared one.
     */
    const chf_area declared = {0, 0, chf_node_int(layer->node, "width", 0),
                               chf_node_int(layer->node, "height", 0)};
    write_size(tree, self->lua ? declared : layer->area);
    g_autoptr(GArray) blocks = occupied_blocks(layer);
    ed_tree_begin(tree, "chunks", ED_TREE_LONG_LIST);
    for (guint i = 0; i < blocks->len; i++) {
        ed_tree_begin(tree, "", ED_TREE_ONE_LINE);
        write_data(self, layer, g_array_index(blocks, chf_area, i));
        ed_tree_end(tree);
    }
    ed_tree_end(tree);
}

/* ---- Layers ---- */

/* JSON leaves out a value that is the usual one. */
static void write_unless(EdTiled *self, const char *key, double value, double usual)
{
    if (self->lua || value != usual)
        ed_tree_number(self->tree, key, value);
}

static void write_look(EdTiled *self, const chf_layer_look *look)
{
    ed_tree_bool(self->tree, "visible", look->visible);
    ed_tree_number(self->tree, "opacity", look->opacity);
    write_unless(self, "offsetx", look->offset_x, 0);
    write_unless(self, "offsety", look->offset_y, 0);
    write_unless(self, "parallaxx", look->parallax_x, 1);
    write_unless(self, "parallaxy", look->parallax_y, 1);
    const chf_color tint = look->tint;
    if ((tint.red & tint.green & tint.blue & tint.alpha) != UINT8_MAX)
        ed_tiled_write_color(self, "tintcolor", tint);
    if (look->locked)
        ed_tree_bool(self->tree, "locked", true);
}

static void write_layer(EdTiled *self, const chf_layer *layer)
{
    static const char *const types[] = {
        [CHF_LAYER_TILES] = "tilelayer",
        [CHF_LAYER_OBJECTS] = "objectgroup",
        [CHF_LAYER_IMAGE] = "imagelayer",
        [CHF_LAYER_GROUP] = "group",
    };
    EdTree *tree = self->tree;
    ed_tree_begin(tree, "", ED_TREE_RECORD);
    ed_tree_string(tree, "type", types[layer->kind]);
    ed_tree_number(tree, "id", layer->id ? layer->id : self->next_layer_id++);
    ed_tree_string(tree, "name", layer->name);
    ed_tiled_copy_attributes(self, layer->node, (const char *[]){"class", "mode", "color", NULL});
    write_look(self, &layer->own);
    ed_tiled_write_properties(self, chf_properties_of(layer->node));
    if (layer->kind != CHF_LAYER_TILES && !self->lua) {
        ed_tree_number(tree, "x", 0);
        ed_tree_number(tree, "y", 0);
    }

    switch (layer->kind) {
    case CHF_LAYER_TILES:
        write_cells(self, layer);
        break;
    case CHF_LAYER_OBJECTS:
        ed_tree_string(tree, "draworder", layer->draws_top_down ? "topdown" : "index");
        ed_tree_begin(tree, "objects", ED_TREE_LONG_LIST);
        for (const chf_object *object = layer->first_object; object; object = object->next)
            ed_tiled_write_object(self, object);
        ed_tree_end(tree);
        break;
    case CHF_LAYER_IMAGE:
        ed_tiled_write_image(self, &layer->image);
        ed_tree_bool(tree, "repeatx", layer->repeat_x);
        ed_tree_bool(tree, "repeaty", layer->repeat_y);
        break;
    case CHF_LAYER_GROUP:
        ed_tree_begin(tree, "layers", ED_TREE_LIST);
        for (size_t i = 0; i < layer->child_count; i++)
            write_layer(self, layer->children[i]);
        ed_tree_end(tree);
        break;
    }
    ed_tree_end(tree);
}

/* A polyline that ends at its first point; a long one as several, each starting where one ends. */
static void write_chain(EdTiled *self, const chf_pixel *loop, size_t count)
{
    if (count >= MOST_CHAIN_POINTS)
        ed_export_note(self->job, _("Outlines of more than %d points are split, as LÖVE needs."),
                       MOST_CHAIN_POINTS);
    g_autofree chf_vertex *points = g_new(chf_vertex, MIN(count + 1, MOST_CHAIN_POINTS));
    for (size_t first = 0; first < count; first += MOST_CHAIN_POINTS - 1) {
        const size_t length = MIN(count + 1 - first, MOST_CHAIN_POINTS);
        for (size_t i = 0; i < length; i++) {
            const chf_pixel point = loop[(first + i) % count];
            points[i] = (chf_vertex){point.x, point.y};
        }
        ed_tiled_write_shape(self, self->next_object_id++, CHF_OBJECT_POLYLINE, points, length);
    }
}

static void write_outlines(EdTiled *self, const chf_polygons *loops)
{
    ed_tiled_begin_plain_layer(self, NULL, NULL);
    for (size_t i = 0; ed_export_next_polygon(i, loops); i++)
        write_chain(self, loops->points + loops->starts[i],
                    loops->starts[i + 1] - loops->starts[i]);
    chf_pixel edge[4];
    ed_export_edge(self->job, edge);
    if (!chf_area_is_empty(self->job->map->bounds))
        write_chain(self, edge, G_N_ELEMENTS(edge));
    ed_tree_end(self->tree);
    ed_tree_end(self->tree);
}

/* ---- The map ---- */

/* Finds ids for what old files leave without, and returns how many items the map has. */
static size_t survey(EdTiled *self)
{
    const chf_map *map = self->job->map;
    self->next_layer_id = (uint32_t)MAX(chf_node_int(map->node, "nextlayerid", 1), 1);
    self->next_object_id = (uint32_t)MAX(chf_node_int(map->node, "nextobjectid", 1), 1);
    size_t items = 0;
    for (size_t i = 0; i < map->layer_count; i++) {
        const chf_layer *layer = map->layers[i];
        self->next_layer_id = MAX(self->next_layer_id, layer->id + 1);
        for (const chf_object *object = layer->first_object; object; object = object->next) {
            self->next_object_id = MAX(self->next_object_id, object->id + 1);
            items += 1 + object->point_count;
        }
        if (map->infinite && layer->kind == CHF_LAYER_TILES)
            for (chf_chunk_iter it = chf_cells_chunks(layer->cells, layer->area);
                 chf_chunk_iter_next(&it);)
                items += (CHF_CHUNK_SIZE / BLOCK) * (CHF_CHUNK_SIZE / BLOCK);
    }
    for (size_t i = 0; i < map->tileset_count; i++)
        items += 4 * map->tilesets[i]->described_count;
    return items;
}

static void write_header(EdTiled *self)
{
    static const char *const orders[] = {"right-down", "right-up", "left-down", "left-up"};
    const chf_map *map = self->job->map;
    EdTree *tree = self->tree;
    ed_tree_string(tree, self->lua ? "luaversion" : "type", self->lua ? "5.1" : "map");
    ed_tree_string(tree, "version", "1.10");
    ed_tree_string(tree, "tiledversion", chf_node_string(map->node, "tiledversion", "1.10.0"));
    ed_tiled_copy_attributes(self, map->node, (const char *[]){"class", NULL});
    ed_tree_string(tree, "orientation", "orthogonal");
    ed_tree_string(tree, "renderorder", orders[map->render_order]);
    ed_tree_number(tree, "width", chf_node_int(map->node, "width", map->bounds.columns));
    ed_tree_number(tree, "height", chf_node_int(map->node, "height", map->bounds.rows));
    ed_tree_number(tree, "tilewidth", map->cell_width);
    ed_tree_number(tree, "tileheight", map->cell_height);
    ed_tree_bool(tree, "infinite", map->infinite);
    if (map->background.alpha)
        ed_tiled_write_color(self, "backgroundcolor", map->background);
    if (map->parallax_origin.x != 0 || map->parallax_origin.y != 0) {
        if (self->lua)
            ed_tree_begin(tree, "parallaxorigin", ED_TREE_ONE_LINE);
        ed_tree_number(tree, self->lua ? "x" : "parallaxoriginx", map->parallax_origin.x);
        ed_tree_number(tree, self->lua ? "y" : "parallaxoriginy", map->parallax_origin.y);
        if (self->lua)
            ed_tree_end(tree);
    }
    ed_tiled_write_properties(self, chf_properties_of(map->node));
}

/* With `loops`, in Lua. */
static gboolean write_map(EdExportJob *job, const chf_polygons *loops, GError **error)
{
    g_autoptr(GArray) tilesets = g_array_new(FALSE, FALSE, sizeof(EdPlacedTileset));
    EdTiled self = {.job = job, .lua = loops != NULL, .tilesets = tilesets};
    const size_t items = survey(&self);
    const size_t points = loops && loops->count ? loops->starts[loops->count] : 0;
    EdTree tree = ed_tree_start(job->output, self.lua ? ED_SYNTAX_LUA : ED_SYNTAX_JSON,
                                self.lua && items + points > MOST_UNSPLIT_ITEMS);
    self.tree = &tree;
    ed_tiled_place_tilesets(&self);
    ed_tiled_note_unknown_xml(job);

    write_header(&self);
    ed_tiled_write_tilesets(&self);
    ed_tree_begin(&tree, "layers", ED_TREE_LIST);
    for (size_t i = 0; i < job->map->top_layer_count; i++)
        write_layer(&self, job->map->top_layers[i]);
    if (loops)
        write_outlines(&self, loops);
    ed_tree_end(&tree);
    ed_tree_number(&tree, "nextlayerid", self.next_layer_id);
    ed_tree_number(&tree, "nextobjectid", self.next_object_id);
    ed_tree_finish(&tree);

    g_clear_pointer(&self.cell_tiles, chf_map_free);
    if (self.error)
        g_propagate_error(error, self.error);
    return !self.error;
}

gboolean ed_write_json(EdExportJob *job, GError **error)
{
    if (chf_collision_get_source(job->collision) == CHF_COLLISION_SHAPES)
        ed_export_note(job, _("The map has no collision layer: its shapes are written as they are, "
                              "not as the cells that Chamfer fits to them."));
    return write_map(job, NULL, error);
}

gboolean ed_write_lua(EdExportJob *job, GError **error)
{
    g_autofree char *doubt = ed_walls_doubt(job->collision);
    if (doubt)
        ed_export_note(job, "%s", doubt);
    g_autoptr(chf_polygons) loops =
        ed_export_need_polygons(job, chf_outline_loops(job->grid), error);
    return loops && write_map(job, loops, error);
}
