#include "draw/layers.h"

/* On the screen, a cell of fewer device px than this is drawn in its tile's mean colour. */
#define SMALLEST_DETAILED_CELL 3.0

/* A layer on its way to a patch. */
typedef struct {
    EdPainter *painter;
    const EdPatch *patch;
    const chf_layer *layer;
    EdPoint offset; /* map px */
    EdWash wash;
} Pass;

static void paint_tiles(const Pass *pass)
{
    EdPainter *painter = pass->painter;
    const chf_map *map = painter->map;
    const EdBox reach = ed_sprites_reach(painter->sprites);
    const EdBox shown = ed_patch_box(pass->patch);
    const EdBox near = {shown.x - pass->offset.x - (reach.x + reach.width - map->cell_width),
                        shown.y - pass->offset.y - (reach.y + reach.height - map->cell_height),
                        shown.width + reach.width - map->cell_width,
                        shown.height + reach.height - map->cell_height};
    const chf_area area =
        chf_area_intersect(ed_box_area(near, map->cell_width, map->cell_height), pass->layer->area);
    chf_chunk_iter occupied = chf_cells_chunks(pass->layer->cells, area);
    if (chf_area_is_empty(area) || !chf_chunk_iter_next(&occupied))
        return;

    const chf_render_order order = map->render_order;
    const bool upwards = order == CHF_RENDER_RIGHT_UP || order == CHF_RENDER_LEFT_UP;
    const bool leftwards = order == CHF_RENDER_LEFT_DOWN || order == CHF_RENDER_LEFT_UP;
    g_autofree chf_gid *gids = g_new(chf_gid, (size_t)area.columns);
    for (int32_t down = 0; down < area.rows; down++) {
        const int32_t row = area.row + (upwards ? area.rows - 1 - down : down);
        const double y = pass->offset.y + (double)row * map->cell_height;
        if (ed_patch_y(pass->patch, y + reach.y) ==
            ed_patch_y(pass->patch, y + reach.y + reach.height))
            continue;
        chf_cells_read(pass->layer->cells, (chf_area){area.column, row, area.columns, 1}, gids);
        for (int32_t across = 0; across < area.columns; across++) {
            const int32_t i = leftwards ? area.columns - 1 - across : across;
            if ((gids[i] & CHF_GID_NUMBER) == 0)
                continue;
            const EdSprite *sprite = ed_sprites_get(painter->sprites, gids[i], &painter->clock);
            EdBox box = sprite->box;
            box.x += pass->offset.x + (double)(area.column + i) * map->cell_width;
            box.y += y;
            ed_patch_blit(pass->patch, &sprite->source, box, pass->wash);
        }
    }
}

/* The cells under the centres of a patch's pixels, along one axis. */
typedef struct {
    int32_t *cells;
    int32_t count;
} Samples;

static Samples sample_cells(double first_pixel, int32_t count, double density, double offset,
                            int32_t cell_size)
{
    const Samples samples = {g_new0(int32_t, (size_t)count), count};
    for (int32_t i = 0; i < count; i++) {
        const double cell = floor(((first_pixel + i + 0.5) / density - offset) / cell_size);
        samples.cells[i] = (int32_t)CLAMP(cell, -CHF_MAP_MAX_CELLS, CHF_MAP_MAX_CELLS);
    }
    return samples;
}

/* The first pixel that shows `cell` or one after it. */
static int32_t find_sample(Samples samples, int32_t cell)
{
    /* They are evenly spread, so a guess is near. */
    const double first = samples.cells[0];
    const double share = (cell - first) / (samples.cells[samples.count - 1] + 1.0 - first);
    int32_t pixel = (int32_t)(CLAMP(share, 0, 1) * samples.count);
    while (pixel > 0 && samples.cells[pixel - 1] >= cell)
        pixel--;
    while (pixel < samples.count && samples.cells[pixel] < cell)
        pixel++;
    return pixel;
}

/* The washed mean colours of the tiles last met. Zeroed, it knows the empty cell. */
typedef struct {
    chf_gid gid;
    uint32_t pixel;
} Mean;

enum {
    MEANS = 256
};

/* A chunk, and the pixels that show it. */
typedef struct {
    const chf_gid *gids;
    chf_area area;
    int32_t left, right, top, bottom;
} Spot;

/* Each row is another line of memory that is not in the cache, so they are all asked for here, a
 * chunk ahead of their use. */
static Spot find_spot(const chf_chunk_iter *chunk, Samples columns, Samples rows)
{
    const chf_area area = chunk->area;
    const Spot spot = {chunk->gids,
                       area,
                       find_sample(columns, area.column),
                       find_sample(columns, area.column + area.columns),
                       find_sample(rows, area.row),
                       find_sample(rows, area.row + area.rows)};
    for (int32_t y = spot.top; y < spot.bottom; y++) {
        const chf_gid *gids = chunk->gids + (rows.cells[y] - area.row) * CHF_CHUNK_SIZE;
        __builtin_prefetch(gids);
        __builtin_prefetch(gids + area.columns / 2);
        __builtin_prefetch(gids + area.columns - 1);
    }
    return spot;
}

static void paint_spot(const Pass *pass, Spot spot, Samples columns, Samples rows,
                       Mean means[MEANS])
{
    EdClock still = {0, ED_NEVER};
    const chf_area area = spot.area;
    for (int32_t y = spot.top; y < spot.bottom; y++) {
        const chf_gid *gids = spot.gids + (rows.cells[y] - area.row) * CHF_CHUNK_SIZE;
        uint32_t *pixels = ed_bitmap_row(pass->patch->bitmap, y);
        for (int32_t x = spot.left; x < spot.right; x++) {
            const chf_gid gid = gids[columns.cells[x] - area.column] & CHF_GID_NUMBER;
            Mean *mean = &means[gid % MEANS];
            if (G_UNLIKELY(mean->gid != gid)) {
                const uint32_t own =
                    gid ? ed_sprites_get(pass->painter->sprites, gid, &still)->mean : 0;
                *mean = (Mean){gid, ed_wash_pixel(pass->wash, own)};
            }
            pixels[x] = ed_pixel_over(mean->pixel, pixels[x]);
        }
    }
}

/* Far out, the cost follows the pixels and not the cells. */
static void paint_tile_means(const Pass *pass)
{
    const EdPatch *patch = pass->patch;
    const chf_map *map = pass->painter->map;
    const Samples columns = sample_cells(patch->left, patch->bitmap.width, patch->density,
                                         pass->offset.x, map->cell_width);
    const Samples rows = sample_cells(patch->top, patch->bitmap.height, patch->density,
                                      pass->offset.y, map->cell_height);
    EdBox shown = ed_patch_box(patch);
    shown.x -= pass->offset.x;
    shown.y -= pass->offset.y;
    const chf_area area = chf_area_intersect(ed_box_area(shown, map->cell_width, map->cell_height),
                                             pass->layer->area);
    Mean means[MEANS] = {{0}};
    Spot spot = {0};
    for (chf_chunk_iter it = chf_cells_chunks(pass->layer->cells, area);
         chf_chunk_iter_next(&it);) {
        const Spot next = find_spot(&it, columns, rows);
        paint_spot(pass, spot, columns, rows, means);
        spot = next;
    }
    paint_spot(pass, spot, columns, rows, means);
    g_free(columns.cells);
    g_free(rows.cells);
}

static bool shows_means(const EdPainter *painter, double density)
{
    const double cell = MIN(painter->map->cell_width, painter->map->cell_height) * density;
    const EdBox reach = ed_sprites_reach(painter->sprites);
    const bool has_large_tiles = fmax(reach.width, reach.height) * density > 12;
    return painter->screen && cell < (has_large_tiles ? 1 : SMALLEST_DETAILED_CELL);
}

/* Pixel by pixel, since a small picture seen from afar repeats more often than there are pixels. */
static void paint_repeated_image(const Pass *pass, EdBitmap picture)
{
    const EdPatch *patch = pass->patch;
    const Samples columns =
        sample_cells(patch->left, patch->bitmap.width, patch->density, pass->offset.x, 1);
    const Samples rows =
        sample_cells(patch->top, patch->bitmap.height, patch->density, pass->offset.y, 1);
    const bool plain = ed_wash_is_plain(pass->wash);
    for (int32_t x = 0; pass->layer->repeat_x && x < columns.count; x++)
        columns.cells[x] -= chf_floor_div(columns.cells[x], picture.width) * picture.width;
    for (int32_t y = 0; y < rows.count; y++) {
        int32_t v = rows.cells[y];
        if (pass->layer->repeat_y)
            v -= chf_floor_div(v, picture.height) * picture.height;
        if (v < 0 || v >= picture.height)
            continue;
        const uint32_t *from = ed_bitmap_row(picture, v);
        uint32_t *to = ed_bitmap_row(patch->bitmap, y);
        for (int32_t x = 0; x < columns.count; x++) {
            const int32_t u = columns.cells[x];
            if (u >= 0 && u < picture.width)
                to[x] = ed_pixel_over(plain ? from[u] : ed_wash_pixel(pass->wash, from[u]), to[x]);
        }
    }
    g_free(columns.cells);
    g_free(rows.cells);
}

static void paint_image(const Pass *pass)
{
    const chf_image *image = &pass->layer->image;
    const chf_map *map = pass->painter->map;
    EdBitmap picture = ed_pictures_image(pass->painter->pictures, image);
    EdBox box = {pass->offset.x, pass->offset.y, picture.width, picture.height};
    if (!picture.pixels) {
        /* A placeholder of a backdrop's size would hide the level. */
        if (!pass->painter->screen || !(image->path || image->bytes))
            return;
        picture = ed_pictures_placeholder(pass->painter->pictures);
        box.width = 2.0 * map->cell_width;
        box.height = 2.0 * map->cell_height;
    } else if (pass->layer->repeat_x || pass->layer->repeat_y) {
        paint_repeated_image(pass, picture);
        return;
    }
    ed_patch_blit(pass->patch, &(EdSource){.bitmap = picture}, box, pass->wash);
}

void ed_paint_layer(EdPainter *painter, const EdPatch *patch, const chf_layer *layer, double fade)
{
    const chf_layer_look *look = &layer->shown;
    const Pass pass = {
        .painter = painter,
        .patch = patch,
        .layer = layer,
        .offset = {look->offset_x + painter->shift.x, look->offset_y + painter->shift.y},
        .wash = {(uint32_t)lround(CLAMP(look->opacity * fade, 0, 1) * 255), look->tint},
    };
    if (!look->visible || pass.wash.opacity == 0)
        return;
    if (layer->kind == CHF_LAYER_TILES && shows_means(painter, patch->density))
        paint_tile_means(&pass);
    else if (layer->kind == CHF_LAYER_TILES)
        paint_tiles(&pass);
    else if (layer->kind == CHF_LAYER_IMAGE)
        paint_image(&pass);
    else if (layer->kind == CHF_LAYER_OBJECTS)
        ed_paint_objects(painter, patch, layer, pass.wash);
}
