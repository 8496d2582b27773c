#include "art/sheet.h"

#include "art/layout.h"
#include "draw/ink.h"

#include <chamfer/tmx/progress.h>
#include <gio/gio.h>
#include <glib/gi18n-lib.h>
#include <string.h>

enum {
    LARGEST_CELL = 1024,
    MOST_CORNERS = 16
};

#define DRAWING N_("Drawing the tiles")

typedef void (*DrawTile)(cairo_t *cr, const EdTileShape *tile);

typedef struct {
    EdPoint corners[MOST_CORNERS];
    int count;
} Polygon;

/* A square that reaches well beyond the tile, so that only faces make smooth edges in it. */
static const Polygon surroundings = {{{-1, -1}, {2, -1}, {2, 2}, {-1, 2}}, 4};

static double depth_at(EdFace face, EdPoint point)
{
    return face.inwards.column * point.x + face.inwards.row * point.y + face.offset;
}

/* The part of a convex polygon that is behind a face. */
static Polygon cut(Polygon polygon, EdFace face)
{
    Polygon rest = {0};
    for (int i = 0; i < polygon.count; i++) {
        const EdPoint from = polygon.corners[i];
        const EdPoint to = polygon.corners[(i + 1) % polygon.count];
        const double start = depth_at(face, from);
        const double end = depth_at(face, to);
        if (start >= 0)
            rest.corners[rest.count++] = from;
        if (start * end < 0) {
            const double share = start / (start - end);
            rest.corners[rest.count++] =
                (EdPoint){from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share};
        }
    }
    return rest;
}

static void path_polygon(cairo_t *cr, Polygon polygon)
{
    cairo_new_sub_path(cr);
    for (int i = 0; i < polygon.count; i++)
        cairo_line_to(cr, polygon.corners[i].x, polygon.corners[i].y);
    cairo_close_path(cr);
}

void ed_path_core(cairo_t *cr, const EdTileShape *tile, double depth)
{
    Polygon core = surroundings;
    for (int i = 0; i < tile->face_count; i++)
        core = cut(core, (EdFace){tile->faces[i].inwards, tile->faces[i].offset - depth});
    path_polygon(cr, core);
}

void ed_path_face(cairo_t *cr, const EdTileShape *tile, int face)
{
    const EdFace own = tile->faces[face];
    Polygon nearest = surroundings;
    for (int i = 0; i < tile->face_count; i++) {
        const EdFace other = tile->faces[i];
        nearest = cut(nearest, (EdFace){{other.inwards.column - own.inwards.column,
                                         other.inwards.row - own.inwards.row},
                                        other.offset - own.offset});
    }
    path_polygon(cr, nearest);
}

void ed_enter_face(cairo_t *cr, EdFace face)
{
    cairo_matrix_t matrix = {.xx = face.inwards.row,
                             .xy = -face.inwards.column,
                             .yx = face.inwards.column,
                             .yy = face.inwards.row,
                             .y0 = face.offset};
    cairo_matrix_invert(&matrix);
    cairo_transform(cr, &matrix);
}

static EdTileShape shape_of(int id)
{
    const EdArtTile tile = ed_art_tile(id);
    const unsigned possible = ed_art_possible_joins(tile.shape);
    EdTileShape shape = {.id = id};
    for (int before = 0; tile.joins == 0xff && before < id; before++)
        shape.variant += ed_art_tile(before).joins == 0xff;

    for (int i = 0; i < 8; i++) {
        const chf_place out = ed_art_direction(i);
        const chf_place in = {-out.column, -out.row};
        const double offset = (out.column > 0) + (out.row > 0);
        const unsigned sides = i % 2 ? 1U << (i - 1) | 1U << (i + 1) % 8 : 0;
        if ((possible & ~tile.joins) >> i & 1 && (tile.joins & sides) == sides)
            shape.faces[shape.face_count++] = (EdFace){in, offset};
        /* A slope's long side faces away from its one whole corner. */
        if (tile.shape != CHF_SOLID && i % 2 && possible >> i & 1)
            shape.faces[shape.face_count++] = (EdFace){out, 1 - offset};
    }
    return shape;
}

static cairo_status_t append_bytes(void *bytes, const unsigned char *data, unsigned int size)
{
    g_byte_array_append(bytes, data, size);
    return chf_progress_report(DRAWING, 1, 1, NULL) ? CAIRO_STATUS_SUCCESS
                                                    : CAIRO_STATUS_WRITE_ERROR;
}

static GBytes *draw_sheet(DrawTile draw, int width, int height, GError **error)
{
    if (width > LARGEST_CELL || height > LARGEST_CELL) {
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
                    _("Art can be made for cells of at most %d px a side"), LARGEST_CELL);
        return NULL;
    }
    cairo_surface_t *surface = cairo_image_surface_create(
        CAIRO_FORMAT_ARGB32, width * ED_ART_COLUMNS, height * ED_ART_ROWS);
    cairo_t *cr = cairo_create(surface);
    for (int id = 0; id < ED_ART_TILES && chf_progress_report(DRAWING, id, ED_ART_TILES, NULL);
         id++) {
        if (ed_art_tile(id).shape == CHF_EMPTY)
            continue;
        const EdTileShape shape = shape_of(id);
        const int row = id / ED_ART_COLUMNS;
        cairo_save(cr);
        cairo_scale(cr, width, height);
        cairo_translate(cr, id % ED_ART_COLUMNS, row);
        cairo_rectangle(cr, 0, 0, 1, 1);
        cairo_clip(cr);
        draw(cr, &shape);
        cairo_restore(cr);
    }
    cairo_destroy(cr);
    g_autoptr(GByteArray) png = g_byte_array_new();
    const cairo_status_t status = cairo_surface_write_to_png_stream(surface, append_bytes, png);
    cairo_surface_destroy(surface);
    if (status == CAIRO_STATUS_SUCCESS)
        return g_byte_array_free_to_bytes(g_steal_pointer(&png));
    if (chf_progress_report(DRAWING, 1, 1, error))
        g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_FAILED, cairo_status_to_string(status));
    return NULL;
}

static void fill_core(cairo_t *cr, const EdTileShape *tile, double depth, uint32_t argb)
{
    ed_path_core(cr, tile, depth);
    ed_set_colour(cr, ed_colour_from_argb(argb));
    cairo_fill(cr);
}

/* Every other tile is a little darker, to show where each ends. */
static void draw_template(cairo_t *cr, const EdTileShape *tile, uint32_t rim, uint32_t inside)
{
    const uint32_t darker = (tile->id + tile->id / ED_ART_COLUMNS) % 2 ? 0x0a0a0a : 0;
    fill_core(cr, tile, 0, rim - darker);
    fill_core(cr, tile, 0.25, inside - darker);
}

static void draw_wall_template(cairo_t *cr, const EdTileShape *tile)
{
    draw_template(cr, tile, 0xffb4c4e4, 0xff66748f);
}

static void draw_floor_template(cairo_t *cr, const EdTileShape *tile)
{
    ed_set_colour(cr, ed_colour_from_argb(0xffa89c84));
    cairo_paint(cr);
    draw_template(cr, tile, 0xffd2c8b0, 0xfff6f1e4);
}

GBytes *ed_art_template_png(EdArtPart part, int cell_width, int cell_height, GError **error)
{
    return draw_sheet(part == ED_ART_WALLS ? draw_wall_template : draw_floor_template, cell_width,
                      cell_height, error);
}

GBytes *ed_art_builtin_png(EdArtPart part, int cell_width, int cell_height, GError **error)
{
    return draw_sheet(part == ED_ART_WALLS ? ed_draw_garden_wall : ed_draw_garden_floor, cell_width,
                      cell_height, error);
}
