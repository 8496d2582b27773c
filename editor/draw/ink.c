#include "draw/ink.h"

#include <math.h>
#include <pango/pangocairo.h>

enum {
    CLIP_MARGIN = 64,
    HALO_WIDTH = 2,
    LABEL_GAP = 5,
    LABEL_PADDING = 5,
    LABEL_WIDEST = 360,
};

static const struct {
    uint32_t light, dark;
} inks[] = {
    [ED_INK_BACKDROP] = {0xffdcdbdf, 0xff17171b}, [ED_INK_FLOOR] = {0xfffaf8f3, 0xff262830},
    [ED_INK_WALL] = {0xff66748f, 0xff5d6c8a},     [ED_INK_WALL_EDGE] = {0xff323c52, 0xffb4c4e4},
    [ED_INK_OVERLAY] = {0xffe8384f, 0xffff5468},  [ED_INK_GRID] = {0x33505870, 0x30848ca4},
    [ED_INK_TEXT] = {0xff24242c, 0xfff4f4f8},     [ED_INK_HALO] = {0xd9ffffff, 0xd9121216},
    [ED_INK_OBJECT] = {0xff6b6b76, 0xffb8b8c2},   [ED_INK_ACCENT] = {0xff1c71d8, 0xff78aeed},
    [ED_INK_PLAYER] = {0xffe66100, 0xffffa348},   [ED_INK_LINES] = {0xff0096a8, 0xff4fe0ee},
    [ED_INK_GOOD] = {0xff1b8553, 0xff57e389},     [ED_INK_WARNING] = {0xffb07a00, 0xfff8e45c},
    [ED_INK_BAD] = {0xffd01b24, 0xffff7b73},      [ED_INK_SPECIAL] = {0xff9141ac, 0xffdc8add},
};

EdColour ed_colour_from_argb(uint32_t argb)
{
    return (EdColour){(argb >> 16 & 0xff) / 255.0, (argb >> 8 & 0xff) / 255.0,
                      (argb & 0xff) / 255.0, (argb >> 24) / 255.0};
}

EdColour ed_ink(const EdView *view, EdInk ink)
{
    return ed_colour_from_argb(view->dark ? inks[ink].dark : inks[ink].light);
}

EdColour ed_colour_fade(EdColour colour, double alpha)
{
    colour.alpha *= alpha;
    return colour;
}

uint32_t ed_colour_pixel(EdColour colour)
{
    const double alpha = colour.alpha * 255;
    return (uint32_t)(lround(alpha) << 24 | lround(colour.red * alpha) << 16 |
                      lround(colour.green * alpha) << 8 | lround(colour.blue * alpha));
}

void ed_set_colour(cairo_t *cr, EdColour colour)
{
    cairo_set_source_rgba(cr, colour.red, colour.green, colour.blue, colour.alpha);
}

void ed_set_ink(cairo_t *cr, const EdView *view, EdInk ink, double alpha)
{
    ed_set_colour(cr, ed_colour_fade(ed_ink(view, ink), alpha));
}

/* Narrows the part [first, last] of a line to where one of its coordinates is near the widget. */
static void cut_to_widget(double start, double run, double size, double *first, double *last)
{
    const double low = -CLIP_MARGIN - start;
    const double high = size + CLIP_MARGIN - start;
    if (run != 0) {
        *first = fmax(*first, fmin(low / run, high / run));
        *last = fmin(*last, fmax(low / run, high / run));
    } else if (low > 0 || high < 0) {
        *last = -1;
    }
}

void ed_path_line(cairo_t *cr, const EdView *view, EdPoint from, EdPoint to)
{
    const EdPoint start = ed_view_to_widget(view, from.x, from.y);
    const EdPoint run = {(to.x - from.x) * view->zoom, (to.y - from.y) * view->zoom};
    double first = 0;
    double last = 1;
    cut_to_widget(start.x, run.x, view->width, &first, &last);
    cut_to_widget(start.y, run.y, view->height, &first, &last);
    if (first > last)
        return;
    cairo_move_to(cr, start.x + first * run.x, start.y + first * run.y);
    cairo_line_to(cr, start.x + last * run.x, start.y + last * run.y);
}

void ed_path_box(cairo_t *cr, const EdView *view, EdBox box)
{
    const EdBox shown = ed_view_box_to_widget(view, box);
    const double left = fmax(shown.x, -CLIP_MARGIN);
    const double top = fmax(shown.y, -CLIP_MARGIN);
    const double right = fmin(shown.x + shown.width, view->width + CLIP_MARGIN);
    const double bottom = fmin(shown.y + shown.height, view->height + CLIP_MARGIN);
    if (left <= right && top <= bottom)
        cairo_rectangle(cr, left, top, right - left, bottom - top);
}

static void stroke_halo(cairo_t *cr, const EdView *view, double width)
{
    ed_set_ink(cr, view, ED_INK_HALO, 1);
    cairo_set_line_width(cr, width + HALO_WIDTH);
    cairo_stroke_preserve(cr);
}

void ed_stroke_outlined(cairo_t *cr, const EdView *view, EdColour colour, double width)
{
    stroke_halo(cr, view, width);
    ed_set_colour(cr, colour);
    cairo_set_line_width(cr, width);
    cairo_stroke(cr);
}

void ed_stroke_dashed(cairo_t *cr, const EdView *view, EdColour colour)
{
    static const double dashes[] = {5, 4};
    cairo_set_dash(cr, dashes, G_N_ELEMENTS(dashes), 0);
    ed_stroke_outlined(cr, view, colour, 1.5);
    cairo_set_dash(cr, NULL, 0, 0);
}

void ed_fill_outlined(cairo_t *cr, const EdView *view, EdColour colour)
{
    stroke_halo(cr, view, 1);
    ed_set_colour(cr, colour);
    cairo_fill(cr);
}

static PangoLayout *lay_out_label(cairo_t *cr, const char *text)
{
    PangoLayout *layout = pango_cairo_create_layout(cr);
    PangoFontDescription *font = pango_font_description_from_string("Sans Medium 11px");
    pango_layout_set_font_description(layout, font);
    pango_font_description_free(font);
    pango_layout_set_width(layout, LABEL_WIDEST * PANGO_SCALE);
    pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_END);
    pango_layout_set_auto_dir(layout, FALSE);
    pango_layout_set_text(layout, text, -1);
    return layout;
}

static EdBox place_label(const EdView *view, EdPoint at, EdLabelSide side, EdPoint size)
{
    const int across = (side == ED_LABEL_RIGHT) - (side == ED_LABEL_LEFT);
    const int down = (side == ED_LABEL_BELOW) - (side == ED_LABEL_ABOVE);
    double x = at.x - size.x / 2 + across * (size.x / 2 + LABEL_GAP);
    double y = at.y - size.y / 2 + down * (size.y / 2 + LABEL_GAP);
    if (at.x >= 0 && at.x <= view->width && at.y >= 0 && at.y <= view->height) {
        x = fmax(2, fmin(x, view->width - size.x - 2));
        y = fmax(2, fmin(y, view->height - size.y - 2));
    }
    return (EdBox){round(x), round(y), size.x, size.y};
}

void ed_path_rounded(cairo_t *cr, EdBox box, double radius)
{
    radius = fmin(radius, fmin(box.width, box.height) / 2);
    const EdBox inner = ed_box_grow(box, -radius);
    cairo_new_sub_path(cr);
    cairo_arc(cr, inner.x + inner.width, inner.y + inner.height, radius, 0, G_PI_2);
    cairo_arc(cr, inner.x, inner.y + inner.height, radius, G_PI_2, G_PI);
    cairo_arc(cr, inner.x, inner.y, radius, G_PI, 3 * G_PI_2);
    cairo_arc(cr, inner.x + inner.width, inner.y, radius, 3 * G_PI_2, 2 * G_PI);
    cairo_close_path(cr);
}

void ed_draw_label(cairo_t *cr, const EdView *view, EdPoint at, EdLabelSide side, EdColour colour,
                   const char *text)
{
    const EdBox widget = {0, 0, view->width, view->height};
    if (!ed_boxes_meet(ed_box_grow(widget, LABEL_WIDEST), (EdBox){at.x, at.y, 0, 0}))
        return;

    g_autoptr(PangoLayout) layout = lay_out_label(cr, text);
    int width, height;
    pango_layout_get_pixel_size(layout, &width, &height);
    const EdBox plate =
        place_label(view, at, side, (EdPoint){width + 2 * LABEL_PADDING, height + 4});

    cairo_new_path(cr);
    ed_path_rounded(cr, plate, LABEL_PADDING);
    ed_set_ink(cr, view, ED_INK_HALO, 1);
    cairo_fill(cr);
    ed_set_colour(cr, colour);
    cairo_move_to(cr, plate.x + LABEL_PADDING, plate.y + 2);
    pango_cairo_show_layout(cr, layout);
    cairo_new_path(cr);
}
