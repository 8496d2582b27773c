/* Tilesets in Tiled's JSON and Lua, and the gids that go with them. */
#include "export/tiled.h"

#include <glib/gi18n-lib.h>

/* In a tileset file of up to this many tiles, any tile may have been given a type by the map. */
#define MOST_TYPED_TILES 65536

/* ---- Gids ---- */

static const EdPlacedTileset *placed_at(const EdTiled *self, guint index)
{
    return &g_array_index(self->tilesets, EdPlacedTileset, index);
}

static const EdPlacedTileset *find_placed(const EdTiled *self, const chf_tileset *tileset)
{
    for (guint i = 0; i < self->tilesets->len; i++)
        if (placed_at(self, i)->tileset == tileset)
            return placed_at(self, i);
    /* A template has its own view of a tileset's file. */
    for (guint i = 0; tileset->path && i < self->tilesets->len; i++)
        if (g_strcmp0(placed_at(self, i)->tileset->path, tileset->path) == 0)
            return placed_at(self, i);
    return NULL;
}

static void place(EdTiled *self, const chf_tileset *tileset, bool packed)
{
    EdPlacedTileset placed = {tileset, packed ? 1 : tileset->first_gid};
    if (packed && self->tilesets->len) {
        const EdPlacedTileset *last = placed_at(self, self->tilesets->len - 1);
        placed.first_gid = last->first_gid + MAX(last->tileset->tile_count, 1);
    }
    g_array_append_val(self->tilesets, placed);
}

void ed_tiled_place_tilesets(EdTiled *self)
{
    const chf_map *map = self->job->map;
    /* Simple Tiled Implementation counts tiles from 1, whatever the first gids say. */
    bool packed = self->lua;
    for (size_t i = 0; i < map->tileset_count; i++)
        packed = packed && map->tilesets[i]->tile_count > 0;

    self->plain_below = 1;
    for (size_t i = 0; i < map->tileset_count; i++) {
        const chf_tileset *tileset = map->tilesets[i];
        place(self, tileset, packed);
        self->renumbered |= placed_at(self, (guint)i)->first_gid != tileset->first_gid;
        if (self->renumbered)
            self->plain_below = MIN(self->plain_below, tileset->first_gid);
        else if (tileset->first_gid <= self->plain_below)
            self->plain_below =
                tileset->first_gid + (tileset->is_collection ? 0 : tileset->tile_count);
    }
    if (self->renumbered)
        ed_export_note(self->job,
                       _("Tiles are numbered without gaps between tilesets, as Simple "
                         "Tiled Implementation needs, so their gids differ from the map's."));

    if (map->tileset_count == 0 && chf_collision_layer(self->job->collision))
        self->cell_tiles = chf_map_new_level(1, 1, map->cell_width, map->cell_height, NULL);
    if (self->cell_tiles) {
        place(self, self->cell_tiles->tilesets[0], true);
        self->plain_below = CHF_CELL_TYPES;
    }

    size_t layer = 0;
    for (const chf_object *object = NULL; (object = ed_next_object(map, &layer, object));) {
        const chf_tileset *tileset = object->template_node ? chf_object_tile(object).tileset : NULL;
        if (tileset && !find_placed(self, tileset))
            place(self, tileset, true);
    }
}

static void note_once(EdTiled *self, bool *said, const char *note)
{
    if (!*said)
        ed_export_note(self->job, "%s", _(note));
    *said = true;
}

chf_gid ed_tiled_gid(EdTiled *self, chf_tile_ref ref, chf_gid gid)
{
    if (gid & CHF_GID_HEX_TURN)
        note_once(self, &self->said_hex,
                  N_("Some gids have the flag of hexagonal maps, which few engines can read."));
    const bool exists =
        ref.tileset &&
        (ref.tileset->is_collection ? ref.tile != NULL : ref.id < ref.tileset->tile_count);
    if (exists || (ref.tileset && !self->renumbered)) {
        if (!exists && ref.tileset->state == CHF_TILESET_USABLE)
            note_once(self, &self->said_stray,
                      N_("Some gids name no tile, which engines may refuse."));
        return (find_placed(self, ref.tileset)->first_gid + ref.id) | ref.flags;
    }
    if ((gid & CHF_GID_NUMBER) < self->plain_below)
        return gid;
    note_once(self, &self->said_stray,
              self->renumbered ? N_("Gids that name no tile are left out.")
                               : N_("Some gids name no tile, which engines may refuse."));
    return self->renumbered ? 0 : gid;
}

/* ---- Pictures ---- */

static char *picture_path(EdTiled *self, const chf_image *image)
{
    if (!image->bytes)
        return image->path && g_path_is_absolute(image->path)
                   ? chf_path_relative(self->job->folder, image->path)
                   : g_strdup(image->path);
    g_autofree char *name = g_path_get_basename(image->path ? image->path : "picture.png");
    return self->error ? NULL
                       : chf_output_place(self->job->folder, name, image->bytes, &self->error);
}

void ed_tiled_write_image(EdTiled *self, const chf_image *image)
{
    g_autofree char *path = picture_path(self, image);
    ed_tree_string(self->tree, "image", path ? path : "");
    if (image->width > 0 && image->height > 0) {
        ed_tree_number(self->tree, "imagewidth", image->width);
        ed_tree_number(self->tree, "imageheight", image->height);
    }
    if (image->has_color_key) {
        const chf_color key = image->color_key;
        g_autofree char *text = g_strdup_printf("#%02x%02x%02x", key.red, key.green, key.blue);
        ed_tree_string(self->tree, "transparentcolor", text);
    }
}

/* ---- Tiles ---- */

/* The slope that the map declares a tile to be without giving it a shape, or CHF_EMPTY. */
static chf_cell shapeless_slope(const EdTiled *self, const chf_tileset *tileset, uint32_t id)
{
    const chf_tile_ref ref = chf_map_tile(self->job->map, tileset->first_gid + id);
    if (ref.tileset != tileset || (ref.tile && ref.tile->shape_count))
        return CHF_EMPTY;
    const chf_cell cell = chf_collision_cell_of(self->job->collision, tileset->first_gid + id);
    return cell == CHF_SOLID ? CHF_EMPTY : cell;
}

static void write_slope(EdTiled *self, const chf_tileset *tileset, chf_cell slope)
{
    const chf_shape *shape = chf_cell_shape(slope);
    chf_vertex points[G_N_ELEMENTS(shape->corners)];
    for (int i = 0; i < shape->corner_count; i++)
        points[i] = (chf_vertex){shape->corners[i].x * tileset->tile_width,
                                 shape->corners[i].y * tileset->tile_height};
    ed_tiled_write_shape(self, 1, CHF_OBJECT_POLYGON, points, (size_t)shape->corner_count);
}

static void write_description(EdTiled *self, const chf_tile *tile)
{
    EdTree *tree = self->tree;
    if (*tile->class_name)
        ed_tree_string(tree, "type", tile->class_name);
    if (tile->probability != 1)
        ed_tree_number(tree, "probability", tile->probability);
    if (chf_node_child(tile->node, "properties"))
        ed_tiled_write_properties(self, chf_properties_of(tile->node));
    if (tile->image.path || tile->image.bytes) {
        ed_tiled_write_image(self, &tile->image);
        const bool part = tile->source.width > 0;
        if (part || self->lua) {
            ed_tree_number(tree, "x", tile->source.x);
            ed_tree_number(tree, "y", tile->source.y);
            ed_tree_number(tree, "width", part ? tile->source.width : tile->image.width);
            ed_tree_number(tree, "height", part ? tile->source.height : tile->image.height);
        }
    }
    if (!tile->frame_count)
        return;
    ed_tree_begin(tree, "animation", ED_TREE_LIST);
    for (size_t i = 0; i < tile->frame_count; i++) {
        ed_tree_begin(tree, "", ED_TREE_ONE_LINE);
        ed_tree_number(tree, "tileid", tile->frames[i].tile_id);
        ed_tree_number(tree, "duration", tile->frames[i].duration);
        ed_tree_end(tree);
    }
    ed_tree_end(tree);
}

static void write_tile(EdTiled *self, const chf_tileset *tileset, uint32_t id)
{
    const chf_tile *tile = chf_tileset_tile(tileset, id);
    const chf_cell slope = shapeless_slope(self, tileset, id);
    if (!tile && !slope)
        return;
    ed_tree_begin(self->tree, "", ED_TREE_RECORD);
    ed_tree_number(self->tree, "id", id);
    if (tile)
        write_description(self, tile);
    const size_t shapes = tile ? tile->shape_count : 0;
    if (slope || shapes) {
        const chf_node *group = chf_node_child(tile ? tile->node : NULL, "objectgroup");
        ed_tiled_begin_plain_layer(self, self->lua ? "objectGroup" : "objectgroup", group);
        for (size_t i = 0; i < shapes; i++)
            ed_tiled_write_object(self, tile->shapes[i]);
        if (slope)
            write_slope(self, tileset, slope);
        ed_tree_end(self->tree);
        ed_tree_end(self->tree);
    }
    ed_tree_end(self->tree);
}

static void write_tiles(EdTiled *self, const chf_tileset *tileset)
{
    const bool typed_by_map = tileset->path && chf_node_child(self->job->map->node, "properties");
    const uint32_t searched = typed_by_map ? MIN(tileset->tile_count, MOST_TYPED_TILES) : 0;
    ed_tree_begin(self->tree, "tiles", ED_TREE_LONG_LIST);
    for (uint32_t id = 0; id < searched; id++)
        write_tile(self, tileset, id);
    for (size_t i = 0; i < tileset->described_count; i++)
        if (tileset->tiles[i]->id >= searched)
            write_tile(self, tileset, tileset->tiles[i]->id);
    ed_tree_end(self->tree);
}

/* ---- Tilesets ---- */

static void write_wang_set(EdTiled *self, const chf_wang_set *set)
{
    static const char *const types[] = {
        [CHF_WANG_CORNER] = "corner", [CHF_WANG_EDGE] = "edge", [CHF_WANG_MIXED] = "mixed"};
    EdTree *tree = self->tree;
    ed_tree_begin(tree, "", ED_TREE_RECORD);
    ed_tree_string(tree, "name", set->name);
    ed_tree_string(tree, self->lua ? "wangsettype" : "type", types[set->type]);
    ed_tree_number(tree, "tile", set->tile_id);
    ed_tiled_write_properties(self, chf_properties_of(set->node));

    ed_tree_begin(tree, "colors", ED_TREE_LIST);
    const chf_node *node = chf_node_child(set->node, "wangcolor");
    for (size_t i = 0; i < set->color_count; i++, node = chf_node_next(node, "wangcolor")) {
        ed_tree_begin(tree, "", ED_TREE_ONE_LINE);
        ed_tree_string(tree, "name", set->colors[i].name);
        ed_tiled_write_color(self, "color", set->colors[i].color);
        ed_tree_number(tree, "probability", set->colors[i].probability);
        ed_tree_number(tree, "tile", set->colors[i].tile_id);
        ed_tiled_write_properties(self, chf_properties_of(node));
        ed_tree_end(tree);
    }
    ed_tree_end(tree);

    ed_tree_begin(tree, "wangtiles", ED_TREE_LONG_LIST);
    for (size_t i = 0; i < set->tile_count; i++) {
        ed_tree_begin(tree, "", ED_TREE_ONE_LINE);
        ed_tree_number(tree, "tileid", set->tiles[i].tile_id);
        ed_tree_begin(tree, "wangid", ED_TREE_LIST);
        for (size_t side = 0; side < G_N_ELEMENTS(set->tiles[i].colors); side++)
            ed_tree_number(tree, "", set->tiles[i].colors[side]);
        ed_tree_end(tree);
        ed_tree_end(tree);
    }
    ed_tree_end(tree);
    ed_tree_end(tree);
}

static void write_drawing_rules(EdTiled *self, const chf_tileset *tileset)
{
    EdTree *tree = self->tree;
    ed_tiled_copy_attributes(self, tileset->content,
                             (const char *[]){"class", "tilerendersize", "fillmode", NULL});
    const char *alignment = chf_node_string(tileset->content, "objectalignment", NULL);
    if (alignment || self->lua)
        ed_tree_string(tree, "objectalignment", alignment ? alignment : "unspecified");
    if (self->lua || tileset->tile_offset.x || tileset->tile_offset.y) {
        ed_tree_begin(tree, "tileoffset", ED_TREE_ONE_LINE);
        ed_tree_number(tree, "x", tileset->tile_offset.x);
        ed_tree_number(tree, "y", tileset->tile_offset.y);
        ed_tree_end(tree);
    }
    const chf_node *grid = chf_node_child(tileset->content, "grid");
    if (self->lua || grid) {
        ed_tree_begin(tree, "grid", ED_TREE_ONE_LINE);
        ed_tree_string(tree, "orientation", chf_node_string(grid, "orientation", "orthogonal"));
        ed_tree_number(tree, "width", chf_node_int(grid, "width", tileset->tile_width));
        ed_tree_number(tree, "height", chf_node_int(grid, "height", tileset->tile_height));
        ed_tree_end(tree);
    }
    const chf_node *turns = chf_node_child(tileset->content, "transformations");
    if (turns) {
        static const char *const flags[] = {"hflip", "vflip", "rotate", "preferuntransformed"};
        ed_tree_begin(tree, "transformations", ED_TREE_ONE_LINE);
        for (size_t i = 0; i < G_N_ELEMENTS(flags); i++)
            ed_tree_bool(tree, flags[i], chf_node_bool(turns, flags[i], false));
        ed_tree_end(tree);
    }
}

static void write_tileset(EdTiled *self, const chf_tileset *tileset)
{
    EdTree *tree = self->tree;
    if (tileset->state != CHF_TILESET_USABLE && tileset->path) {
        g_autofree char *path = chf_path_relative(self->job->folder, tileset->path);
        ed_tree_string(tree, self->lua ? "filename" : "source", path);
        ed_export_note(self->job, _("The tileset %s cannot be read, so it is not embedded."), path);
        return;
    }
    ed_tree_string(tree, "name", tileset->name);
    ed_tree_number(tree, "tilewidth", tileset->tile_width);
    ed_tree_number(tree, "tileheight", tileset->tile_height);
    ed_tree_number(tree, "spacing", tileset->spacing);
    ed_tree_number(tree, "margin", tileset->margin);
    ed_tree_number(tree, "columns", tileset->columns);
    ed_tree_number(tree, "tilecount",
                   tileset->is_collection ? (double)tileset->described_count : tileset->tile_count);
    if (!tileset->is_collection)
        ed_tiled_write_image(self, &tileset->image);
    write_drawing_rules(self, tileset);
    ed_tiled_write_properties(self, chf_properties_of(tileset->content));
    if (self->lua || tileset->wang_set_count) {
        ed_tree_begin(tree, "wangsets", ED_TREE_LIST);
        for (size_t i = 0; i < tileset->wang_set_count; i++)
            write_wang_set(self, &tileset->wang_sets[i]);
        ed_tree_end(tree);
    }
    write_tiles(self, tileset);
}

void ed_tiled_write_tilesets(EdTiled *self)
{
    ed_tree_begin(self->tree, "tilesets", ED_TREE_LIST);
    for (guint i = 0; i < self->tilesets->len; i++) {
        ed_tree_begin(self->tree, "", ED_TREE_RECORD);
        ed_tree_number(self->tree, "firstgid", placed_at(self, i)->first_gid);
        write_tileset(self, placed_at(self, i)->tileset);
        ed_tree_end(self->tree);
    }
    ed_tree_end(self->tree);
}
