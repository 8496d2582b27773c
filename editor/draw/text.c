#include "draw/text.h"

#include "draw/pen.h"

#include <math.h>
#include <pango/pangocairo.h>

/* Pango counts in 1/1024 px in an int. */
enum {
    LARGEST_FONT = 4096,
    WIDEST_LINE = 1 << 20
};

static void set_font(PangoLayout *layout, const chf_text *text)
{
    PangoFontDescription *font = pango_font_description_new();
    pango_font_description_set_family(font, text->font_family);
    pango_font_description_set_absolute_size(font, CLAMP(text->pixel_size, 1, LARGEST_FONT) *
                                                       PANGO_SCALE);
    pango_font_description_set_weight(font, text->bold ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL);
    pango_font_description_set_style(font, text->italic ? PANGO_STYLE_ITALIC : PANGO_STYLE_NORMAL);
    pango_layout_set_font_description(layout, font);
    pango_font_description_free(font);

    g_autoptr(PangoAttrList) attributes = pango_attr_list_new();
    pango_attr_list_insert(attributes, pango_attr_insert_hyphens_new(FALSE));
    if (text->underline)
        pango_attr_list_insert(attributes, pango_attr_underline_new(PANGO_UNDERLINE_SINGLE));
    if (text->strikeout)
        pango_attr_list_insert(attributes, pango_attr_strikethrough_new(TRUE));
    if (!text->kerning)
        pango_attr_list_insert(attributes, pango_attr_font_features_new("kern=0"));
    pango_layout_set_attributes(layout, attributes);
}

static double share_before(chf_align align)
{
    return align == CHF_ALIGN_CENTER ? 0.5 : align == CHF_ALIGN_END ? 1 : 0;
}

/* In px. Tiled aligns only the lines that begin inside the box. */
static double shown_height(PangoLayout *layout, double room)
{
    g_autoptr(PangoLayoutIter) line = pango_layout_get_iter(layout);
    int bottom = 0;
    do
        pango_layout_iter_get_line_yrange(line, NULL, &bottom);
    while (PANGO_PIXELS_CEIL(bottom) < room && pango_layout_iter_next_line(line));
    return PANGO_PIXELS_CEIL(bottom);
}

/* Unhinted, so that the lines break in the same places at every zoom. */
static PangoLayout *lay_out(const chf_object *object, EdPoint *corner)
{
    const chf_text text = chf_object_text(object);
    PangoContext *context = pango_font_map_create_context(pango_cairo_font_map_get_default());
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    pango_cairo_context_set_font_options(context, options);
    cairo_font_options_destroy(options);
    pango_context_set_round_glyph_positions(context, FALSE);

    PangoLayout *layout = pango_layout_new(context);
    g_object_unref(context);
    set_font(layout, &text);
    pango_layout_set_text(layout, text.text, -1);
    pango_layout_set_justify(layout, text.horizontal == CHF_ALIGN_JUSTIFY);
    pango_layout_set_alignment(layout, text.horizontal == CHF_ALIGN_CENTER ? PANGO_ALIGN_CENTER
                                       : text.horizontal == CHF_ALIGN_END  ? PANGO_ALIGN_RIGHT
                                                                           : PANGO_ALIGN_LEFT);
    const bool wraps = text.wrap && object->width > 0;
    if (wraps) {
        pango_layout_set_width(layout, pango_units_from_double(fmin(object->width, WIDEST_LINE)));
        pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR);
    }
    int width;
    pango_layout_get_pixel_size(layout, &width, NULL);
    const double height = shown_height(layout, object->height);
    *corner = (EdPoint){wraps ? 0 : (object->width - width) * share_before(text.horizontal),
                        (object->height - height) * share_before(text.vertical)};
    return layout;
}

void ed_draw_text(cairo_t *cr, const chf_object *object, double alpha)
{
    EdPoint corner;
    g_autoptr(PangoLayout) layout = lay_out(object, &corner);
    const chf_color color = chf_object_text(object).color;
    cairo_set_source_rgba(cr, color.red / 255.0, color.green / 255.0, color.blue / 255.0,
                          color.alpha / 255.0 * alpha);
    ed_path_rectangle(cr, object->width, object->height);
    cairo_clip(cr);
    cairo_move_to(cr, corner.x, corner.y);
    /* As a path, since the font engine refuses the sizes that a close zoom asks for. */
    pango_cairo_layout_path(cr, layout);
    cairo_fill(cr);
}
