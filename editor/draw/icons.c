/* The pictures of presets. */
#include "draw/figures.h"
#include "draw/markers.h"

#include <math.h>

/* A block from the side, which tells a ramp from a platform at a glance. */
static void draw_block_icon(cairo_t *cr, const EdView *view, const chf_spec *spec, EdBox box)
{
    const EdColour colour = ed_colour_of_spec(view, spec);
    const double top = box.y + box.height * (spec->kind == CHF_COUNTER ? 0.4 : 0.2);
    const double bottom = box.y + box.height * (chf_spec_is_platform(spec) ? 0.55 : 0.9);
    cairo_move_to(cr, box.x, spec->ramp == CHF_FLAT ? top : bottom);
    cairo_line_to(cr, box.x + box.width, top);
    cairo_line_to(cr, box.x + box.width, bottom);
    cairo_line_to(cr, box.x, bottom);
    cairo_close_path(cr);
    ed_set_colour(cr, colour);
    cairo_fill_preserve(cr);
    ed_set_colour(cr, ed_colour_shade(colour, view->dark ? 0.4 : -0.4));
    cairo_set_line_width(cr, 1);
    cairo_stroke(cr);
    if (chf_spec_is_platform(spec)) {
        const double y = box.y + box.height * 0.85;
        ed_path_arrow(cr, (EdPoint){box.x, y}, (EdPoint){box.x + box.width, y});
        cairo_stroke(cr);
    }
}

static bool preset_sets(const chf_preset *preset, const char *name, const char *value)
{
    for (size_t i = 0; i < G_N_ELEMENTS(preset->settings); i++)
        if (g_strcmp0(preset->settings[i].name, name) == 0)
            return !value || g_str_equal(preset->settings[i].value, value);
    return false;
}

void ed_draw_preset_icon(cairo_t *cr, const chf_preset *preset, double size, bool dark)
{
    const EdView view = {0, 0, 1, (int)size, (int)size, 1, dark};
    const EdBox box = ed_box_grow((EdBox){0, 0, size, size}, -floor(size / 10) - 0.5);
    chf_spec spec =
        chf_spec_make((chf_kind)MIN(preset->class_id, CHF_CLASS_VEHICLE), (chf_rect){0});
    spec.solid = preset_sets(preset, "solid", "true");
    spec.trigger = preset_sets(preset, "trigger", "sight") ? CHF_TRIGGER_SIGHT : CHF_TRIGGER_ACTION;
    spec.ramp = preset_sets(preset, "z_height_end", NULL) ? CHF_RAMP_X : CHF_FLAT;
    spec.move_x = preset_sets(preset, "move_x", NULL);

    cairo_save(cr);
    cairo_new_path(cr);
    if (preset->class_id == CHF_CLASS_GOAL) {
        ed_draw_flag(cr, &view, (EdPoint){size / 2, box.y + box.height}, box.height, true);
    } else if (preset->class_id == CHF_CLASS_PROBE) {
        ed_path_arrow(cr, (EdPoint){box.x, box.y + box.height},
                      (EdPoint){box.x + box.width, box.y});
        ed_stroke_outlined(cr, &view, ed_ink(&view, ED_INK_GOOD), 2);
    } else if (spec.kind == CHF_BLOCK || spec.kind == CHF_COUNTER) {
        draw_block_icon(cr, &view, &spec, box);
    } else if (ed_spec_is_zone(&spec)) {
        cairo_rectangle(cr, box.x, box.y, box.width, box.height);
        ed_stroke_dashed(cr, &view, ed_colour_of_spec(&view, &spec));
    } else {
        ed_draw_figure(cr, &spec, box, ed_colour_of_spec(&view, &spec), (chf_pixel){0, 1});
    }
    cairo_restore(cr);
}
