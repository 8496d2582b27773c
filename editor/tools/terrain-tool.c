/* The terrain brush, which paints with a colour of a Wang set. */
#include "art/terrain.h"
#include "tools/ghost.h"
#include "tools/tool.h"

#include <chamfer/tmx/progress.h>
#include <glib/gi18n-lib.h>
#include <math.h>

/* Corners and edges are half a cell apart, and a stroke must pass over none. */
#define STEPS_PER_CELL 4

typedef struct {
    EdDrag drag;
    bool erases, failed;
    EdPoint last; /* in cells */
    EdTerrainSpot last_spot;
} Terraining;

static bool has_color(const chf_tileset *tileset, int set, int color)
{
    return (size_t)set < tileset->wang_set_count &&
           (size_t)color <= tileset->wang_sets[set].color_count;
}

/* The picked colour if it is this map's, else the map's first. No tileset if it has none. */
static EdTerrain terrain_in_hand(EdToolbox *toolbox)
{
    const chf_map *map = ed_document_get_map(toolbox->document);
    EdTerrain first = {0};
    for (size_t i = 0; i < map->tileset_count; i++) {
        const chf_tileset *tileset = map->tilesets[i];
        if (tileset->node == toolbox->terrain_tileset &&
            has_color(tileset, toolbox->terrain_set, toolbox->terrain_color))
            return (EdTerrain){tileset, toolbox->terrain_set, toolbox->terrain_color};
        if (!first.tileset && has_color(tileset, 0, 1))
            first = (EdTerrain){tileset, 0, 1};
    }
    return first;
}

static void terrain_motion(EdDrag *drag, const EdPointer *pointer)
{
    Terraining *self = (Terraining *)drag;
    EdToolbox *toolbox = drag->toolbox;
    EdDocument *document = toolbox->document;
    const EdSurface surface = ed_surface_current(document);
    g_autofree char *obstacle = ed_surface_obstacle(surface);
    EdTerrain terrain = terrain_in_hand(toolbox);
    if (self->failed || obstacle || !surface.art || !terrain.tileset)
        return;
    if (self->erases)
        terrain.color = 0;

    const EdPoint from = self->last;
    const EdPoint to = ed_surface_position(surface, pointer->x, pointer->y);
    const chf_area reach = ed_surface_reach(surface);
    const int steps = 1 + (int)(STEPS_PER_CELL * fmax(fabs(to.x - from.x), fabs(to.y - from.y)));
    self->failed =
        !ed_surface_can_hold(surface, ed_area_between(ed_place_at(from), ed_place_at(to)));
    for (int i = 1;
         i <= steps && !self->failed && chf_progress_report(N_("Painting cells"), i, steps, NULL);
         i++) {
        const EdTerrainSpot spot =
            ed_terrain_spot(&terrain, from.x + (to.x - from.x) * i / steps,
                            from.y + (to.y - from.y) * i / steps, toolbox->brush_size);
        if (memcmp(&spot, &self->last_spot, sizeof spot) == 0 ||
            chf_area_is_empty(chf_area_intersect(ed_terrain_spot_cells(spot), reach)))
            continue;
        self->last_spot = spot;
        self->failed = !ed_terrain_paint(ed_document_get_map(document), surface.art, &terrain, spot,
                                         ed_document_get_selection(document));
    }
    self->last = to;
    ed_document_flush(document);
    if (self->failed)
        ed_toolbox_refuse_growth(toolbox);
}

static void terrain_end(EdDrag *drag, bool keep)
{
    ed_end_step(drag->toolbox->document, keep);
}

static void terrain_draw(EdToolbox *toolbox, cairo_t *cr, const EdView *view)
{
    const EdSurface surface = ed_surface_current(toolbox->document);
    const EdTerrain terrain = terrain_in_hand(toolbox);
    if (!terrain.tileset)
        return;
    const EdPoint at = ed_toolbox_position(toolbox);
    const EdTerrainSpot spot = ed_terrain_spot(&terrain, at.x, at.y, toolbox->brush_size);
    const bool erases = toolbox->pointer.modifiers & ED_SHIFT;
    ed_draw_area(cr, view, surface, ed_terrain_spot_cells(spot),
                 erases ? ED_CELLS_TO_ERASE : ED_CELLS_TO_PAINT);

    const EdBox cell = ed_surface_box(surface, (chf_area){0, 0, 1, 1});
    ed_path_box(cr, view,
                (EdBox){cell.x + (spot.left - 0.5) * cell.width / 2,
                        cell.y + (spot.top - 0.5) * cell.height / 2,
                        (spot.right - spot.left + 1) * cell.width / 2,
                        (spot.bottom - spot.top + 1) * cell.height / 2});
    EdColour colour = ed_ink(view, ED_INK_BAD);
    if (terrain.color > 0 && !erases) {
        const chf_color own =
            terrain.tileset->wang_sets[terrain.set].colors[terrain.color - 1].color;
        colour = (EdColour){own.red / 255.0, own.green / 255.0, own.blue / 255.0, 0.8};
    }
    ed_fill_outlined(cr, view, colour);
}

static void terrain_draw_drag(EdDrag *drag, cairo_t *cr, const EdView *view)
{
    terrain_draw(drag->toolbox, cr, view);
}

static EdDrag *terrain_press(EdToolbox *toolbox, const EdPointer *pointer)
{
    static const EdDragKind kind = {terrain_motion, terrain_end, .draw = terrain_draw_drag};
    if (!terrain_in_hand(toolbox).tileset) {
        ed_toolbox_refuse(toolbox, _("None of this map’s tilesets has a terrain set"));
        return NULL;
    }
    if (ed_document_is_on_walls(toolbox->document))
        ed_toolbox_need_art_layer(toolbox);
    if (!ed_toolbox_can_paint(toolbox))
        return NULL;
    Terraining *self = g_new(Terraining, 1);
    *self = (Terraining){
        {&kind, toolbox},
        .erases = pointer->modifiers & ED_SHIFT,
        .last = ed_surface_position(ed_surface_current(toolbox->document), pointer->x, pointer->y),
        .last_spot = {.right = -1},
    };
    ed_document_begin(toolbox->document, _("Paint Terrain"));
    return &self->drag;
}

const EdTool ed_terrain_tool = {
    ED_WORKS_ON_CELLS,
    .hint = N_("Drag to paint the terrain picked in the Tiles panel · Shift erases it"),
    .press = terrain_press,
    .draw = terrain_draw,
};
