/* The built-in art: beds of shrubs behind stone kerbs, and sandy paths with a verge of grass. The
 * light comes from the top left. Lengths are in cells. */
#include "art/noise.h"
#include "art/sheet.h"
#include "draw/ink.h"

#include <math.h>

#define KERB 0.38
#define VERGE (1.0 / 3)

enum {
    MORTAR = 0x2f3448,
    STONE_SHADE = 0x69738f,
    STONE = 0xaab3c5,
    STONE_LIGHT = 0xe3e8ee,
    UNDERGROWTH = 0x1a4840,
    LEAF_SHADE = 0x235f4a,
    LEAF = 0x337c50,
    LEAF_LIGHT = 0x58a25a,
    SAND = 0xeedcb2,
    SAND_SHADE = 0xdcc494,
    SAND_LIGHT = 0xf8edcf,
    GRASS_SHADE = 0x6fa352,
    GRASS = 0x93c05e,
    GRASS_LIGHT = 0xb4d672,
    SHADOW = 0x14284a,
    PETAL_PINK = 0xf59bb4,
    PETAL_WHITE = 0xfff8ea,
    POLLEN = 0xffcf55,
};

static void set_rgb(cairo_t *cr, uint32_t rgb, double alpha)
{
    ed_set_colour(cr, ed_colour_fade(ed_colour_from_argb(0xff000000U | rgb), alpha));
}

static void fill(cairo_t *cr, uint32_t rgb, double alpha)
{
    set_rgb(cr, rgb, alpha);
    cairo_fill(cr);
}

static void path_disc(cairo_t *cr, double x, double y, double radius)
{
    cairo_new_sub_path(cr);
    cairo_arc(cr, x, y, radius, 0, 2 * G_PI);
}

/* A rectangle with its corners cut off. */
static void path_slab(cairo_t *cr, EdBox box, double cut)
{
    cairo_move_to(cr, box.x + cut, box.y);
    cairo_rel_line_to(cr, box.width - 2 * cut, 0);
    cairo_rel_line_to(cr, cut, cut);
    cairo_rel_line_to(cr, 0, box.height - 2 * cut);
    cairo_rel_line_to(cr, -cut, cut);
    cairo_rel_line_to(cr, 2 * cut - box.width, 0);
    cairo_rel_line_to(cr, -cut, -cut);
    cairo_rel_line_to(cr, 0, 2 * cut - box.height);
    cairo_close_path(cr);
}

/* Fills what is less than `depth` behind some face. */
static void fill_rim(cairo_t *cr, const EdTileShape *tile, double depth, uint32_t rgb, double alpha)
{
    cairo_rectangle(cr, -1, -1, 3, 3);
    ed_path_core(cr, tile, depth);
    cairo_set_fill_rule(cr, CAIRO_FILL_RULE_EVEN_ODD);
    fill(cr, rgb, alpha);
    cairo_set_fill_rule(cr, CAIRO_FILL_RULE_WINDING);
}

/* From 1 for a face that looks at the light to -1 for one that looks away. */
static double light_on(EdFace face)
{
    return (0.6 * face.inwards.column + 0.8 * face.inwards.row) /
           hypot(face.inwards.column, face.inwards.row);
}

static void draw_flower(cairo_t *cr, double x, double y, double size, uint32_t petals)
{
    for (int i = 0; i < 5; i++)
        path_disc(cr, x + size * sin(i * 0.4 * G_PI), y - size * cos(i * 0.4 * G_PI), size * 0.7);
    fill(cr, petals, 1);
    path_disc(cr, x, y, size * 0.6);
    fill(cr, POLLEN, 1);
}

static void path_leaves(cairo_t *cr, double x, double y, double radius, double turn)
{
    cairo_new_sub_path(cr);
    for (int i = 0; i < 7; i++) {
        const double angle = (i + turn) * 2 * G_PI / 7;
        cairo_arc(cr, x + 0.68 * radius * cos(angle), y + 0.68 * radius * sin(angle), 0.34 * radius,
                  angle - 1.45, angle + 1.45);
    }
    cairo_close_path(cr);
}

static void draw_shrub(cairo_t *cr, double x, double y, double radius, double turn, double sun)
{
    path_leaves(cr, x + 0.02, y + 0.05, radius, turn);
    fill(cr, UNDERGROWTH, 0.7);
    path_leaves(cr, x, y, radius, turn);
    fill(cr, LEAF_SHADE, 1);
    path_leaves(cr, x - 0.1 * radius, y - 0.18 * radius, 0.78 * radius, turn + 0.4);
    fill(cr, LEAF, 0.5 + sun / 2);
    path_leaves(cr, x - 0.24 * radius, y - 0.38 * radius, 0.42 * radius, turn);
    fill(cr, LEAF_LIGHT, sun);
}

/* The shrubs on the corners are the same in every tile; those within it vary. */
static void draw_bed(cairo_t *cr, const EdTileShape *tile)
{
    set_rgb(cr, UNDERGROWTH, 1);
    cairo_paint(cr);
    draw_shrub(cr, 0, 0, 0.44, 0.1, 0.4);
    draw_shrub(cr, 1, 0, 0.44, 0.1, 0.4);
    if (tile->variant == 0) {
        const double chance = ed_noise(tile->id, 1);
        draw_shrub(cr, 0.44 + 0.1 * chance, 0.5, 0.42, chance, 0.55);
    } else if (tile->variant == 1) {
        draw_shrub(cr, 0.56, 0.27, 0.25, 0.2, 0.3);
        draw_shrub(cr, 0.27, 0.52, 0.25, 0.7, 0.5);
        draw_shrub(cr, 0.66, 0.61, 0.31, 0.4, 0.7);
    }
    draw_shrub(cr, 0, 1, 0.44, 0.1, 0.4);
    draw_shrub(cr, 1, 1, 0.44, 0.1, 0.4);
    if (tile->variant >= 2)
        draw_shrub(cr, 0.49, 0.47, 0.47, 0.3 * tile->variant, 1);
    if (tile->variant >= 3) {
        const uint32_t petals = tile->variant == 3 ? PETAL_PINK : PETAL_WHITE;
        draw_flower(cr, 0.28, 0.4, 0.06, petals);
        draw_flower(cr, 0.62, 0.27, 0.05, petals);
        draw_flower(cr, 0.58, 0.62, 0.06, petals);
    }
}

static void draw_kerb_stones(cairo_t *cr, EdFace face, int id)
{
    const bool diagonal = face.inwards.column != 0 && face.inwards.row != 0;
    const double light = light_on(face);
    const double length = diagonal ? 1 : 0.5;
    const double gap = diagonal ? 0.045 : 0.031;
    for (int i = -2; i < (diagonal ? 3 : 2); i++) {
        const EdBox stone = {i * length - (diagonal ? 0.5 : 0) + gap / 2, gap, length - gap,
                             KERB - 1.6 * gap};
        path_slab(cr, stone, 0.03);
        fill(cr, STONE, 1);
        /* A diagonal stone lies in two tiles, which must agree on its shade. */
        path_slab(cr, stone, 0.03);
        fill(cr, light > 0 ? STONE_LIGHT : STONE_SHADE,
             0.2 * fabs(light) + (diagonal ? 0.1 : 0.25 * ed_noise(id, i)));
        path_slab(cr, (EdBox){stone.x, stone.y, stone.width, light > 0 ? 0.07 : 0.12}, 0.02);
        fill(cr, light > 0 ? STONE_LIGHT : STONE_SHADE, 0.5 + fabs(light) / 2);
        path_slab(cr, (EdBox){stone.x, stone.y + stone.height - 0.05, stone.width, 0.05}, 0.02);
        fill(cr, light > 0 ? STONE_SHADE : STONE_LIGHT, 0.6);
    }
}

void ed_draw_garden_wall(cairo_t *cr, const EdTileShape *tile)
{
    cairo_push_group(cr);
    draw_bed(cr, tile);
    fill_rim(cr, tile, KERB + 0.12, UNDERGROWTH, 0.45);
    fill_rim(cr, tile, KERB, MORTAR, 1);
    for (int i = 0; i < tile->face_count; i++) {
        cairo_save(cr);
        ed_path_face(cr, tile, i);
        cairo_clip(cr);
        ed_enter_face(cr, tile->faces[i]);
        draw_kerb_stones(cr, tile->faces[i], tile->id * 8 + i);
        cairo_restore(cr);
    }
    cairo_pop_group_to_source(cr);
    ed_path_core(cr, tile, 0);
    cairo_fill(cr);
}

static void draw_pebble(cairo_t *cr, double x, double y, double radius)
{
    path_disc(cr, x + radius / 4, y + radius / 2, radius);
    fill(cr, 0xc2a878, 0.8);
    path_disc(cr, x, y, radius);
    fill(cr, SAND_LIGHT, 1);
}

static void draw_flagstone(cairo_t *cr, EdBox box)
{
    path_slab(cr, (EdBox){box.x + 0.015, box.y + 0.035, box.width, box.height}, 0.07);
    fill(cr, SAND_SHADE, 1);
    path_slab(cr, box, 0.07);
    fill(cr, SAND_LIGHT, 0.85);
}

static void draw_tuft(cairo_t *cr, double x, double y)
{
    for (int blade = -1; blade <= 1; blade++) {
        cairo_move_to(cr, x + 0.03 * blade - 0.035, y);
        cairo_line_to(cr, x + 0.12 * blade, y - (blade ? 0.14 : 0.21));
        cairo_line_to(cr, x + 0.03 * blade + 0.035, y);
        fill(cr, blade > 0 ? GRASS_SHADE : GRASS, 1);
    }
}

static void draw_sand(cairo_t *cr, const EdTileShape *tile)
{
    set_rgb(cr, SAND, 1);
    cairo_paint(cr);
    for (int i = 0; i < 9; i++) {
        path_disc(cr, 0.05 + 0.9 * ed_noise(tile->id, 2 * i),
                  0.05 + 0.9 * ed_noise(tile->id, 2 * i + 1), 0.018 + 0.002 * i);
        fill(cr, i % 3 ? SAND_SHADE : SAND_LIGHT, 0.6);
    }
    if (tile->variant == 2) {
        draw_flagstone(cr, (EdBox){0.08, 0.12, 0.46, 0.32});
        draw_flagstone(cr, (EdBox){0.42, 0.54, 0.44, 0.3});
    } else if (tile->variant == 3) {
        draw_pebble(cr, 0.36, 0.42, 0.07);
        draw_pebble(cr, 0.55, 0.56, 0.045);
        draw_pebble(cr, 0.7, 0.3, 0.035);
    } else if (tile->variant == 4) {
        draw_tuft(cr, 0.36, 0.52);
        draw_tuft(cr, 0.66, 0.76);
    }
}

/* A bulge is as long as the verge is deep, so that one ends wherever a slanted verge leaves a tile.
 */
static void fill_verge(cairo_t *cr, const EdTileShape *tile, double base, double height,
                       uint32_t rgb)
{
    for (int i = 0; i < tile->face_count; i++) {
        cairo_save(cr);
        ed_enter_face(cr, tile->faces[i]);
        cairo_move_to(cr, 2, -1);
        cairo_line_to(cr, -2, -1);
        cairo_line_to(cr, -2, base);
        for (int k = 0; k < 12; k++) {
            const double depth = height * (k % 3 ? 0.7 : 1);
            cairo_rel_curve_to(cr, 0.3 * VERGE, depth, 0.7 * VERGE, depth, VERGE, 0);
        }
        cairo_close_path(cr);
        cairo_restore(cr);
    }
    fill(cr, rgb, 1);
}

void ed_draw_garden_floor(cairo_t *cr, const EdTileShape *tile)
{
    draw_sand(cr, tile);
    fill_verge(cr, tile, VERGE, 0.13, SAND_SHADE);
    fill_verge(cr, tile, VERGE - 0.03, 0.11, GRASS_LIGHT);
    fill_verge(cr, tile, VERGE - 0.12, 0.13, GRASS);
    fill_rim(cr, tile, 0.07, GRASS_SHADE, 1);

    for (int i = 0; i < tile->face_count; i++) {
        if (light_on(tile->faces[i]) < 0.5)
            continue;
        cairo_save(cr);
        ed_enter_face(cr, tile->faces[i]);
        cairo_rectangle(cr, -2, -1, 4, 1.19);
        cairo_restore(cr);
    }
    fill(cr, SHADOW, 0.28);
}
