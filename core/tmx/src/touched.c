/* What edits have touched since it was last asked for. */
#include "model.h"

static void release_cells(void *touched)
{
    chf_node_unref(((chf_touched_cells *)touched)->layer->node);
}

static void release_object(void *object)
{
    chf_node_unref(((chf_object *)object)->node);
}

chf_touched *chf_tmx_touched(Map *map)
{
    if (!map->touched && map->is_built) {
        map->touched = g_new0(chf_touched, 1);
        map->touched->cells = g_array_new(false, false, sizeof(chf_touched_cells));
        g_array_set_clear_func(map->touched->cells, release_cells);
        map->touched->objects = g_ptr_array_new_with_free_func(release_object);
    }
    return map->touched;
}

void chf_tmx_touch_object(Map *map, const Object *object)
{
    if (map->is_built && g_hash_table_add(map->touched_objects, (Object *)object)) {
        chf_node_ref(object->public.node);
        g_ptr_array_add(chf_tmx_touched(map)->objects, (Object *)object);
    }
}

void chf_tmx_touch_cells(Map *map, Layer *layer, chf_area area)
{
    if (chf_area_is_empty(area))
        return;

    /* Blocks away from the edge of an infinite layer have no say in its bounds. */
    const chf_area inner = chf_area_grow(layer->public.area, -TMX_BLOCK_SIDE);
    if (map->public.infinite &&
        (chf_area_is_empty(inner) || !chf_tmx_area_equal(chf_area_intersect(inner, area), area))) {
        layer->public.area = chf_cells_bounds(layer->cells);
        map->stale_bounds = true;
    }

    GArray *cells = chf_tmx_touched(map)->cells;
    for (guint i = 0; i < cells->len; i++) {
        chf_touched_cells *touched = &g_array_index(cells, chf_touched_cells, i);
        if (touched->layer == &layer->public) {
            touched->area = chf_area_union(touched->area, area);
            return;
        }
    }
    chf_node_ref(layer->public.node);
    const chf_touched_cells touched = {&layer->public, area};
    g_array_append_val(cells, touched);
}

chf_touched *chf_map_take_touched(chf_map *map)
{
    g_hash_table_remove_all(chf_tmx_map(map)->touched_objects);
    return g_steal_pointer(&chf_tmx_map(map)->touched);
}

void chf_touched_free(chf_touched *touched)
{
    if (!touched)
        return;
    g_array_unref(touched->cells);
    g_ptr_array_unref(touched->objects);
    g_free(touched);
}
