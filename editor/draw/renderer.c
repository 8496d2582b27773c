#include "draw/renderer.h"

#include "art/art.h"
#include "draw/chunks.h"
#include "draw/layers.h"
#include "draw/walls.h"

enum {
    MOST_LOOKS = 5,   /* canvas, preview and minimap, and two that they have just left */
    FINE = 4,         /* samples along each side of an averaged pixel */
    MOST_DAMAGE = 500 /* boxes, beyond which it is quicker to draw everything again */
};

/* The opacity of what is not the current layer, and of a collision layer that is hidden. */
#define FADED 0.35

/* One way of showing the map, and what has been drawn that way. */
typedef struct {
    double zoom;
    int scale;
    bool dark;
    EdShow show;
    const chf_layer *current; /* if it is highlighted */
    EdSprites *sprites;
    EdChunks *chunks;
} Look;

struct EdRenderer {
    EdDocument *document; /* which owns this */
    GQueue looks;         /* the last used comes first */
    EdObjectIndex *objects;
    EdBitmap art; /* room for a patch's layers, before they go over the ground */
};

/* What one call of ed_renderer_draw() works with. */
typedef struct {
    EdRenderer *renderer;
    const Look *look;
    EdPainter painter;
    EdWalls walls;
    const chf_layer *stand_in; /* a collision layer whose tiles only stand for walls */
    double bare_alpha, overlay_fill, overlay_edge;
} Frame;

static void free_look(gpointer data)
{
    Look *look = data;
    ed_chunks_free(look->chunks);
    ed_sprites_free(look->sprites);
    g_free(look);
}

static void free_renderer(gpointer data)
{
    EdRenderer *self = data;
    g_queue_clear_full(&self->looks, free_look);
    ed_object_index_free(self->objects);
    g_free(self->art.pixels);
    g_free(self);
}

static void forget_everything(EdRenderer *self)
{
    g_queue_clear_full(&self->looks, free_look);
    ed_object_index_free(self->objects);
    self->objects = ed_object_index_new();
}

/* The map px that tiles in `cells` may cover, on any layer. */
static EdBox tiles_box(const chf_map *map, EdBox reach, chf_area cells)
{
    EdBox box = ed_area_box(cells, map->cell_width, map->cell_height);
    box = (EdBox){box.x + reach.x, box.y + reach.y, box.width + reach.width - map->cell_width,
                  box.height + reach.height - map->cell_height};
    EdBox all = box;
    for (size_t i = 0; i < map->layer_count; i++) {
        const chf_layer_look *look = &map->layers[i]->shown;
        if (map->layers[i]->kind == CHF_LAYER_TILES)
            all = ed_box_union(all, (EdBox){box.x + look->offset_x, box.y + look->offset_y,
                                            box.width, box.height});
    }
    return all;
}

static void follow_change(EdDocument *document, const EdChange *change, EdRenderer *self)
{
    const bool objects_changed = change->flags & ED_CHANGED_OBJECTS;
    if ((change->flags & (ED_CHANGED_STRUCTURE | ED_CHANGED_GRID)) ||
        (objects_changed && (!change->objects || change->objects->len > MOST_DAMAGE))) {
        forget_everything(self);
        return;
    }
    g_autoptr(GArray) moved = g_array_new(FALSE, FALSE, sizeof(EdBox));
    if (objects_changed)
        ed_object_index_update(self->objects, ed_document_get_pictures(document), change->objects,
                               moved);

    const chf_map *map = ed_document_get_map(document);
    for (GList *link = self->looks.head; link; link = link->next) {
        const Look *look = link->data;
        if (change->flags & ED_CHANGED_CELLS)
            ed_chunks_damage(look->chunks,
                             tiles_box(map, ed_sprites_reach(look->sprites), change->cells), 1);
        if (change->flags & ED_CHANGED_WALLS)
            ed_chunks_damage(look->chunks,
                             ed_area_box(chf_area_grow(change->walls, ED_WALL_MARGIN_CELLS),
                                         map->cell_width, map->cell_height),
                             ED_WALL_MARGIN * look->scale);
        for (guint i = 0; i < moved->len; i++)
            ed_chunks_damage(look->chunks, g_array_index(moved, EdBox, i),
                             ED_OBJECT_MARGIN * look->scale);
    }
}

EdRenderer *ed_renderer_for(EdDocument *document)
{
    static const char key[] = "ed-renderer";
    EdRenderer *self = g_object_get_data(G_OBJECT(document), key);
    if (!self) {
        self = g_new0(EdRenderer, 1);
        self->document = document;
        self->objects = ed_object_index_new();
        self->art = ed_bitmap_new(ED_CHUNK_SIDE, ED_CHUNK_SIDE);
        g_object_set_data_full(G_OBJECT(document), key, self, free_renderer);
        g_signal_connect(document, "changed", G_CALLBACK(follow_change), self);
    }
    return self;
}

static const Look *take_look(EdRenderer *self, const EdView *view, EdShow show)
{
    Look wanted = {view->zoom, view->scale, view->dark, show & ~(EdShow)ED_SHOW_NAMES,
                   NULL,       NULL,        NULL};
    if (show & ED_SHOW_HIGHLIGHT)
        wanted.current = ed_document_get_current_layer(self->document);
    for (GList *link = self->looks.head; link; link = link->next) {
        const Look *look = link->data;
        if (look->zoom == wanted.zoom && look->scale == wanted.scale && look->dark == wanted.dark &&
            look->show == wanted.show && look->current == wanted.current) {
            g_queue_unlink(&self->looks, link);
            g_queue_push_head_link(&self->looks, link);
            return look;
        }
    }
    if (self->looks.length == MOST_LOOKS)
        free_look(g_queue_pop_tail(&self->looks));
    const double density = view->zoom * view->scale;
    wanted.sprites = ed_sprites_new(ed_document_get_map(self->document),
                                    ed_document_get_pictures(self->document),
                                    density * (show & ED_SHOW_AVERAGED ? FINE : 1));
    wanted.chunks = ed_chunks_new(density);
    g_queue_push_head(&self->looks, g_memdup2(&wanted, sizeof wanted));
    return self->looks.head->data;
}

/* A layer that is named for collision holds marks. One that was picked by a property is a game's
 * real art, unless its tiles are the cell types. */
static bool stands_for_walls(const chf_layer *layer)
{
    if (chf_names_collision(layer->name))
        return true;
    chf_chunk_iter it = chf_cells_chunks(layer->cells, layer->area);
    if (!chf_chunk_iter_next(&it))
        return true;
    chf_gid gid = 0;
    for (int32_t i = 0; gid == 0 && i < it.area.columns * it.area.rows; i++)
        gid = it.gids[i / it.area.columns * CHF_CHUNK_SIZE + i % it.area.columns];
    const chf_tile_ref tile = chf_map_tile(layer->map, gid);
    return !tile.tileset ||
           (tile.tileset->tile_count == CHF_CELL_TYPES - 1 && tile.tile &&
            chf_properties_find(chf_properties_of(tile.tile->node), "cell").node != NULL);
}

static bool art_shows_walls(const chf_map *map)
{
    for (size_t i = 0; i < map->layer_count; i++) {
        EdArtPart part;
        if (map->layers[i]->shown.visible && ed_art_binding(map->layers[i], &part) &&
            part == ED_ART_WALLS)
            return true;
    }
    return false;
}

static double fade_of(const Look *look, const chf_layer *layer)
{
    while (layer && layer->parent && layer != look->current)
        layer = layer->parent;
    return !(look->show & ED_SHOW_HIGHLIGHT) || layer == look->current ? 1 : FADED;
}

static void choose_wall_style(Frame *frame)
{
    const chf_layer *layer = ed_document_get_collision_layer(frame->renderer->document);
    const bool hidden = layer && !layer->shown.visible;
    const double fade = fade_of(frame->look, layer);
    frame->stand_in = layer && stands_for_walls(layer) ? layer : NULL;
    if (frame->stand_in && !hidden)
        frame->bare_alpha = fade * CLAMP(layer->shown.opacity, FADED, 1);
    if (!(frame->look->show & ED_SHOW_COLLISION))
        return;
    if (frame->bare_alpha == 0)
        frame->bare_alpha = FADED;
    const bool drawn = art_shows_walls(frame->painter.map);
    frame->overlay_edge = fade * (drawn ? 0.55 : 0.9);
    frame->overlay_fill = drawn ? 0 : fade * (hidden ? 0.22 : 0.32);
}

static int64_t paint_patch(const EdPatch *patch, void *data)
{
    Frame *frame = data;
    const chf_map *map = frame->painter.map;
    const EdShow show = frame->look->show;

    frame->painter.clock.next_change = ED_NEVER;
    ed_bitmap_clear(patch->bitmap);
    for (size_t i = 0; i < map->layer_count; i++)
        if (map->layers[i] != frame->stand_in)
            ed_paint_layer(&frame->painter, patch, map->layers[i],
                           fade_of(frame->look, map->layers[i]));

    const EdCover cover = ed_bitmap_cover(patch->bitmap);
    if (cover != ED_COVER_NONE && frame->overlay_edge > 0)
        ed_paint_wall_overlay(&frame->walls, patch, frame->overlay_fill, frame->overlay_edge);
    if (cover != ED_COVER_ALL) {
        /* The ground goes under the art, which is set aside meanwhile. */
        const EdBitmap art = ed_bitmap_part(
            frame->renderer->art, (chf_rect){0, 0, patch->bitmap.width, patch->bitmap.height});
        if (cover == ED_COVER_SOME)
            ed_bitmap_copy(art, patch->bitmap);
        ed_paint_ground(&frame->walls, patch, map->background);
        if (frame->bare_alpha > 0)
            ed_paint_bare_walls(&frame->walls, patch, frame->bare_alpha);
        if (cover == ED_COVER_SOME)
            ed_patch_cover(patch, art);
    }

    if (show & ED_SHOW_GRID)
        ed_paint_grid_lines(&frame->walls, patch, map->infinite);
    if (show & ED_SHOW_OUTLINES)
        ed_paint_collision_lines(&frame->walls, patch);
    return show & ED_SHOW_ANIMATION ? frame->painter.clock.next_change : ED_NEVER;
}

static int64_t paint_averaged_patch(const EdPatch *patch, void *data)
{
    const int32_t side = ED_CHUNK_SIDE / FINE;
    const EdBitmap room = ed_bitmap_new(ED_CHUNK_SIDE, ED_CHUNK_SIDE);
    int64_t expiry = ED_NEVER;
    for (int32_t y = 0; y < patch->bitmap.height; y += side) {
        for (int32_t x = 0; x < patch->bitmap.width; x += side) {
            const chf_rect part = {x, y, MIN(side, patch->bitmap.width - x),
                                   MIN(side, patch->bitmap.height - y)};
            const EdPatch fine = {
                ed_bitmap_part(room, (chf_rect){0, 0, part.width * FINE, part.height * FINE}),
                (patch->left + x) * FINE, (patch->top + y) * FINE, patch->density * FINE};
            const int64_t change = paint_patch(&fine, data);
            expiry = MIN(expiry, change);
            const EdBitmap means = ed_bitmap_shrink(fine.bitmap, part.width, part.height);
            ed_bitmap_copy(ed_bitmap_part(patch->bitmap, part), means);
            g_free(means.pixels);
        }
    }
    g_free(room.pixels);
    return expiry;
}

guint ed_renderer_draw(EdRenderer *self, cairo_t *cr, const EdView *view, EdShow show, int64_t time)
{
    if (view->width <= 0 || view->height <= 0)
        return 0;
    EdDocument *document = self->document;
    const Look *look = take_look(self, view, show);
    const int64_t now = show & ED_SHOW_ANIMATION ? MAX(time, 0) : 0;
    const bool averaged = show & ED_SHOW_AVERAGED;
    EdView sampled = *view;
    sampled.scale *= averaged ? FINE : 1;
    Frame frame = {
        .renderer = self,
        .look = look,
        .painter = {.map = ed_document_get_map(document),
                    .pictures = ed_document_get_pictures(document),
                    .sprites = look->sprites,
                    .objects = self->objects,
                    .clock = {now, ED_NEVER},
                    .window = ed_box_grow(ed_view_visible_box(view),
                                          (ED_BLOCK_SIDE + ED_OBJECT_MARGIN) / view->zoom),
                    .shapes = show & ED_SHOW_SHAPES,
                    .screen = &sampled},
        .walls = {ed_document_get_grid(document), ed_document_get_outlines(document), &sampled},
    };
    choose_wall_style(&frame);
    const int64_t expiry = ed_chunks_show(look->chunks, cr, view, now,
                                          averaged ? paint_averaged_patch : paint_patch, &frame);
    frame.painter.screen = view;
    if (show & ED_SHOW_NAMES)
        ed_draw_object_names(&frame.painter, cr);
    return expiry == ED_NEVER ? 0 : (guint)CLAMP(expiry - now, 1, G_MAXINT);
}
