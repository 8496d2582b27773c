#include "shapes.h"

#include "../model.h"

#include <chamfer/grid.h>
#include <chamfer/tmx/collision.h>
#include <math.h>

#define ELLIPSE_CORNERS 32

/* An art tile's shapes count up to this many cells from it. */
#define TILE_REACH 64

#define COMMON_GIDS 4096

/* ---- Outlines of objects ---- */

/* Takes px in a box of `size` to cells: first the flips, then the shift, then the scale. */
typedef struct {
    chf_gid flips;
    chf_vertex size; /* after the flips */
    chf_vertex shift;
    chf_vertex cell;
} placement;

static chf_corner place(const placement *where, const chf_object *object, chf_vertex point)
{
    const double angle = object->rotation * G_PI / 180;
    chf_vertex at = {object->x + point.x * cos(angle) - point.y * sin(angle),
                     object->y + point.x * sin(angle) + point.y * cos(angle)};
    if (where->flips & CHF_GID_FLIP_DIAGONAL)
        at = (chf_vertex){at.y, at.x};
    if (where->flips & CHF_GID_FLIP_X)
        at.x = where->size.x - at.x;
    if (where->flips & CHF_GID_FLIP_Y)
        at.y = where->size.y - at.y;
    return (chf_corner){(at.x + where->shift.x) / where->cell.x,
                        (at.y + where->shift.y) / where->cell.y};
}

/* An ellipse, or a capsule: a circle cut in half and pulled apart. */
static void trace_round(const chf_object *object, chf_vertex points[ELLIPSE_CORNERS])
{
    const chf_vertex half = {object->width / 2, object->height / 2};
    const double least = fmin(half.x, half.y);
    const chf_vertex radius =
        object->shape == CHF_OBJECT_CAPSULE ? (chf_vertex){least, least} : half;
    for (int i = 0; i < ELLIPSE_CORNERS; i++) {
        const double angle = (i + 0.5) * 2 * G_PI / ELLIPSE_CORNERS;
        points[i].x = half.x + copysign(half.x - radius.x, cos(angle)) + radius.x * cos(angle);
        points[i].y = half.y + copysign(half.y - radius.y, sin(angle)) + radius.y * sin(angle);
    }
}

static bool has_area(const chf_object *object)
{
    if (object->shape == CHF_OBJECT_POLYGON)
        return object->point_count >= 3;
    return (object->shape == CHF_OBJECT_RECTANGLE || object->shape == CHF_OBJECT_ELLIPSE ||
            object->shape == CHF_OBJECT_CAPSULE) &&
           object->width != 0 && object->height != 0;
}

static chf_polygon *outline_of(const chf_object *object, const placement *where)
{
    chf_vertex own[ELLIPSE_CORNERS] = {
        {0, 0}, {object->width, 0}, {object->width, object->height}, {0, object->height}};
    const chf_vertex *points = own;
    size_t count = 4;
    if (object->shape == CHF_OBJECT_POLYGON) {
        points = object->points;
        count = object->point_count;
    } else if (object->shape != CHF_OBJECT_RECTANGLE) {
        trace_round(object, own);
        count = ELLIPSE_CORNERS;
    }

    g_autofree chf_corner *corners = g_new(chf_corner, count);
    for (size_t i = 0; i < count; i++)
        corners[i] = place(where, object, points[i]);
    return chf_polygon_new(corners, count);
}

/* ---- Tiles ---- */

static GPtrArray *tile_outlines(const chf_tile *tile, const placement *where)
{
    GPtrArray *outlines = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < tile->shape_count; i++)
        if (has_area(tile->shapes[i]))
            g_ptr_array_add(outlines, outline_of(tile->shapes[i], where));
    return outlines;
}

static const chf_verdict *cover_row(chf_band *band, const GPtrArray *outlines, int32_t row)
{
    for (guint i = 0; i < outlines->len; i++)
        chf_band_add_polygon(band, outlines->pdata[i], row);
    return chf_band_verdicts(band);
}

chf_verdict chf_tile_verdict(chf_tile_ref ref)
{
    if (!ref.tile)
        return CHF_SOLID;
    const placement where = {.cell = chf_tmx_tile_size(ref)};
    g_autoptr(GPtrArray) outlines = tile_outlines(ref.tile, &where);
    g_autoptr(chf_band) band = chf_band_new(0, 1);
    return outlines->len ? *cover_row(band, outlines, 0) : CHF_SOLID;
}

/* What an art tile adds to one cell near it. */
typedef struct {
    chf_place step;
    chf_verdict verdict;
    chf_mask *mask;
} imprint;

typedef struct {
    const chf_layer *layer;
    chf_place whole;      /* the layer's offset, rounded down to cells */
    chf_vertex rest;      /* and what is left of it, in px */
    chf_area reach;       /* holds the steps of every tile's imprints */
    GHashTable *imprints; /* gid -> GArray of imprint, filled as gids are met */
} art_layer;

/* The imprints of a low gid, in the layer that last asked for them. */
typedef struct {
    const art_layer *art;
    const GArray *imprints;
} recent_gid;

static void imprint_clear(gpointer data)
{
    g_free(((imprint *)data)->mask);
}

static void art_layer_free(gpointer data)
{
    g_hash_table_unref(((art_layer *)data)->imprints);
    g_free(data);
}

/* The outlines of a tile drawn `offset` px from column 0, row 0, and the cells that they reach. */
static GPtrArray *art_outlines(const chf_map *map, chf_vertex offset, chf_tile_ref ref,
                               chf_area *reach)
{
    const chf_vertex size = chf_tmx_tile_size(ref);
    placement where = {
        .flips = ref.flags,
        .size = ref.flags & CHF_GID_FLIP_DIAGONAL ? (chf_vertex){size.y, size.x} : size,
        .cell = {map->cell_width, map->cell_height},
    };
    const chf_node *tileset = ref.tileset->content;
    chf_vertex scale = {1, 1}, corner = {0, where.cell.y - where.size.y};
    if (g_str_equal(chf_node_string(tileset, "tilerendersize", ""), "grid")) {
        scale = (chf_vertex){where.cell.x / where.size.x, where.cell.y / where.size.y};
        if (g_str_equal(chf_node_string(tileset, "fillmode", ""), "preserve-aspect-fit"))
            scale.x = scale.y = fmin(scale.x, scale.y);
        corner = (chf_vertex){(where.cell.x - where.size.x * scale.x) / 2,
                              (where.cell.y - where.size.y * scale.y) / 2};
    }
    /* From here on, in the tile's own px. */
    where.shift.x = (offset.x + corner.x) / scale.x + ref.tileset->tile_offset.x;
    where.shift.y = (offset.y + corner.y) / scale.y + ref.tileset->tile_offset.y;
    where.cell = (chf_vertex){where.cell.x / scale.x, where.cell.y / scale.y};

    GPtrArray *outlines = tile_outlines(ref.tile, &where);
    const chf_area limit = chf_area_grow((chf_area){0, 0, 1, 1}, TILE_REACH);
    for (guint i = 0; i < outlines->len; i++) {
        const chf_polygon *outline = outlines->pdata[i];
        *reach = chf_area_union(*reach, chf_area_intersect(outline->reach, limit));
    }
    return outlines;
}

static GArray *make_imprints(const art_layer *art, chf_gid gid)
{
    GArray *imprints = g_array_new(FALSE, FALSE, sizeof(imprint));
    g_array_set_clear_func(imprints, imprint_clear);
    const chf_tile_ref ref = chf_map_tile(art->layer->map, gid);
    if (!ref.tile)
        return imprints;

    chf_area reach = {0};
    g_autoptr(GPtrArray) outlines = art_outlines(art->layer->map, art->rest, ref, &reach);
    for (int32_t row = reach.row; row < reach.row + reach.rows; row++) {
        g_autoptr(chf_band) band = chf_band_new(reach.column, reach.columns);
        const chf_verdict *verdicts = cover_row(band, outlines, row);
        for (int32_t i = 0; i < reach.columns; i++) {
            if (verdicts[i] == CHF_EMPTY)
                continue;
            const imprint found = {
                {art->whole.column + reach.column + i, art->whole.row + row},
                verdicts[i],
                g_memdup2(chf_band_mask(band, reach.column + i), sizeof(chf_mask)),
            };
            g_array_append_val(imprints, found);
        }
    }
    return imprints;
}

static const GArray *imprints_of(art_layer *art, recent_gid *recent, chf_gid gid)
{
    if (gid < COMMON_GIDS && recent[gid].art == art)
        return recent[gid].imprints;
    GArray *imprints = g_hash_table_lookup(art->imprints, GUINT_TO_POINTER(gid));
    if (!imprints) {
        imprints = make_imprints(art, gid);
        g_hash_table_insert(art->imprints, GUINT_TO_POINTER(gid), imprints);
    }
    if (gid < COMMON_GIDS)
        recent[gid] = (recent_gid){art, imprints};
    return imprints;
}

/* The cells around a tile that any of the map's tiles could reach, however flipped. */
static chf_area reach_of_tiles(const chf_map *map)
{
    chf_area reach = {0};
    for (size_t i = 0; i < map->tileset_count; i++) {
        const chf_tileset *tileset = map->tilesets[i];
        for (size_t j = 0; j < tileset->described_count; j++) {
            chf_tile_ref ref = {.tileset = tileset, .tile = tileset->tiles[j]};
            for (chf_gid flips = 0; flips < 8 && ref.tile->shape_count; flips++) {
                ref.flags = flips * CHF_GID_FLIP_DIAGONAL;
                g_ptr_array_unref(art_outlines(map, (chf_vertex){0, 0}, ref, &reach));
            }
        }
    }
    return reach;
}

/* Every place that is a place in `area` plus a step in `steps`. */
static chf_area spread(chf_area area, chf_area steps)
{
    return (chf_area){area.column + steps.column, area.row + steps.row,
                      area.columns + steps.columns - 1, area.rows + steps.rows - 1};
}

static void add_art(chf_band *band, art_layer *art, recent_gid *recent, chf_area row)
{
    const chf_area back = {1 - art->reach.column - art->reach.columns,
                           1 - art->reach.row - art->reach.rows, art->reach.columns,
                           art->reach.rows};
    for (chf_chunk_iter it = chf_cells_chunks(art->layer->cells, spread(row, back));
         chf_chunk_iter_next(&it);) {
        for (int32_t y = 0; y < it.area.rows; y++) {
            for (int32_t x = 0; x < it.area.columns; x++) {
                const GArray *imprints = imprints_of(art, recent, it.gids[y * CHF_CHUNK_SIZE + x]);
                for (guint i = 0; i < imprints->len; i++) {
                    const imprint *mark = &g_array_index(imprints, imprint, i);
                    if (it.area.row + y + mark->step.row == row.row)
                        chf_band_add_mask(band, it.area.column + x + mark->step.column, mark->mask,
                                          mark->verdict);
                }
            }
        }
    }
}

/* ---- A whole map ---- */

struct chf_wall_shapes {
    GHashTable *layers;  /* the set of those whose objects are walls */
    GPtrArray *outlines; /* of the wall objects, from the top down */
    GHashTable *objects; /* the set of those, and of the ones left out */
    GPtrArray *art;      /* of art_layer */
    GString *names;      /* of the object layers */
    recent_gid recent[COMMON_GIDS];
};

bool chf_layer_is_marked(const chf_layer *layer, const char *property)
{
    return chf_properties_bool(chf_properties_of(layer->node), property, false);
}

bool chf_names_collision(const char *name)
{
    return g_ascii_strncasecmp(name, "collision", strlen("collision")) == 0;
}

static bool holds_walls(const chf_layer *layer, const chf_layer *only)
{
    if (only || layer->kind != CHF_LAYER_OBJECTS)
        return layer == only;
    return chf_names_collision(layer->name) || chf_layer_is_marked(layer, "collision") ||
           chf_layer_is_marked(layer, "collidable");
}

static void add_objects(chf_wall_shapes *shapes, const chf_layer *layer)
{
    const placement where = {
        .shift = {layer->shown.offset_x, layer->shown.offset_y},
        .cell = {layer->map->cell_width, layer->map->cell_height},
    };
    g_hash_table_add(shapes->layers, (gpointer)layer);
    const guint before = g_hash_table_size(shapes->objects);
    for (const chf_object *object = layer->first_object; object; object = object->next) {
        const char *class_name = chf_object_class(object);
        if (*class_name && !chf_names_collision(class_name))
            continue;
        g_hash_table_add(shapes->objects, (gpointer)object);
        if ((object->shape == CHF_OBJECT_RECTANGLE || object->shape == CHF_OBJECT_POLYGON) &&
            has_area(object))
            g_ptr_array_add(shapes->outlines, outline_of(object, &where));
    }
    if (g_hash_table_size(shapes->objects) > before)
        g_string_append_printf(shapes->names, "%s\"%s\"", shapes->names->len ? ", " : "",
                               layer->name);
}

static void add_tiles(chf_wall_shapes *shapes, const chf_layer *layer, chf_area reach)
{
    const chf_vertex offset = {layer->shown.offset_x, layer->shown.offset_y};
    const chf_vertex cell = {layer->map->cell_width, layer->map->cell_height};
    /* Any further, and the whole layer lies outside the map. */
    if (chf_area_is_empty(reach) || fmax(fabs(offset.x), fabs(offset.y)) > 4.0 * CHF_MAX_PIXEL)
        return;
    art_layer *art = g_new0(art_layer, 1);
    art->layer = layer;
    art->whole = (chf_place){(int32_t)floor(offset.x / cell.x), (int32_t)floor(offset.y / cell.y)};
    art->rest =
        (chf_vertex){offset.x - art->whole.column * cell.x, offset.y - art->whole.row * cell.y};
    art->reach = spread(reach, (chf_area){art->whole.column, art->whole.row, 1 + (art->rest.x > 0),
                                          1 + (art->rest.y > 0)});
    art->imprints = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref);
    g_ptr_array_add(shapes->art, art);
}

static int compare_tops(gconstpointer a, gconstpointer b)
{
    return (*(chf_polygon *const *)a)->reach.row - (*(chf_polygon *const *)b)->reach.row;
}

chf_wall_shapes *chf_wall_shapes_new(const chf_map *map, const chf_layer *only)
{
    chf_wall_shapes *shapes = g_new(chf_wall_shapes, 1);
    *shapes = (chf_wall_shapes){
        .layers = g_hash_table_new(NULL, NULL),
        .outlines = g_ptr_array_new_with_free_func(g_free),
        .objects = g_hash_table_new(NULL, NULL),
        .art = g_ptr_array_new_with_free_func(art_layer_free),
        .names = g_string_new(NULL),
    };
    const chf_area reach = only ? (chf_area){0} : reach_of_tiles(map);
    for (size_t i = 0; i < map->layer_count; i++) {
        if (holds_walls(map->layers[i], only))
            add_objects(shapes, map->layers[i]);
        else if (map->layers[i]->kind == CHF_LAYER_TILES)
            add_tiles(shapes, map->layers[i], reach);
    }
    g_ptr_array_sort(shapes->outlines, compare_tops);
    return shapes;
}

void chf_wall_shapes_free(chf_wall_shapes *shapes)
{
    g_ptr_array_unref(shapes->outlines);
    g_hash_table_unref(shapes->layers);
    g_hash_table_unref(shapes->objects);
    g_ptr_array_unref(shapes->art);
    g_string_free(shapes->names, TRUE);
    g_free(shapes);
}

bool chf_wall_shapes_exist(const chf_wall_shapes *shapes)
{
    return shapes->names->len || shapes->art->len;
}

char *chf_wall_shapes_describe(const chf_wall_shapes *shapes)
{
    GString *text = g_string_new(NULL);
    if (shapes->names->len)
        g_string_append_printf(text, "the objects in %s", shapes->names->str);
    if (shapes->art->len)
        g_string_append_printf(text, "%sthe collision shapes of the tiles",
                               text->len ? " and " : "");

    const guint left_out = g_hash_table_size(shapes->objects) - shapes->outlines->len;
    if (left_out)
        g_string_append_printf(text, ", without %u %s no rectangle or polygon", left_out,
                               left_out == 1 ? "object that is" : "objects that are");
    return g_string_free(text, FALSE);
}

bool chf_wall_shapes_involve(const chf_wall_shapes *shapes, const chf_object *object)
{
    return g_hash_table_contains(shapes->objects, object) ||
           g_hash_table_contains(shapes->layers, object->layer);
}

chf_area chf_wall_shapes_reach(const chf_wall_shapes *shapes, const chf_touched_cells *touched)
{
    for (guint i = 0; i < shapes->art->len; i++) {
        const art_layer *art = shapes->art->pdata[i];
        if (art->layer == touched->layer)
            return spread(touched->area, art->reach);
    }
    return (chf_area){0};
}

/* Keeps `active` at the outlines that reach `row`. `next` is the first that has not yet begun. */
static void advance(const GPtrArray *outlines, guint *next, GPtrArray *active, int32_t row)
{
    for (; *next < outlines->len; ++*next) {
        chf_polygon *outline = outlines->pdata[*next];
        if (outline->reach.row > row)
            break;
        g_ptr_array_add(active, outline);
    }
    for (guint i = active->len; i-- > 0;) {
        const chf_polygon *outline = active->pdata[i];
        if (outline->reach.row + outline->reach.rows <= row)
            g_ptr_array_remove_index_fast(active, i);
    }
}

void chf_wall_shapes_fit(chf_wall_shapes *shapes, chf_area area, chf_row_taker take, void *context)
{
    g_autoptr(chf_band) band = chf_band_new(area.column, area.columns);
    g_autoptr(GPtrArray) active = g_ptr_array_new();
    guint next = 0;
    for (chf_area row = {area.column, area.row, area.columns, 1}; row.row < area.row + area.rows;
         row.row++) {
        chf_band_clear(band);
        for (guint i = 0; i < shapes->art->len; i++)
            add_art(band, shapes->art->pdata[i], shapes->recent, row);
        advance(shapes->outlines, &next, active, row.row);
        take(context, row, cover_row(band, active, row.row));
    }
}
