/* The journal. A step holds the other state of one thing, so that undo and redo are both a swap. */
#include "journal.h"

typedef enum {
    STEP_MARKUP,
    STEP_PLACE,
    STEP_CELLS,
} StepKind;

/* It holds a reference to each node. */
typedef struct {
    StepKind kind;
    chf_node *node;
    union {
        const Markup *markup;
        struct {
            chf_node *parent, *next;
        };
        struct {
            chf_cells *cells;
            chf_area area;
        };
    };
} Step;

struct chf_change {
    GArray *steps;
    bool is_undone;
};

/* ---- Steps ---- */

static chf_node *hold_node(const chf_node *node)
{
    return chf_tmx_mutable(chf_node_ref(node));
}

static void clear_step(void *data)
{
    Step *step = data;
    if (step->kind == STEP_MARKUP) {
        chf_tmx_markup_unref(step->markup);
    } else if (step->kind == STEP_PLACE) {
        chf_node_unref(step->parent);
        chf_node_unref(step->next);
    } else {
        chf_cells_free(step->cells);
    }
    chf_node_unref(step->node);
}

static void swap_place(Map *map, Step *step)
{
    chf_node *node = step->node, *parent = step->parent, *next = step->next;
    step->parent = hold_node(node->parent);
    step->next = hold_node(node->next);
    if (node->parent) {
        chf_tmx_node_unlink_viewed(map, node);
        chf_node_unref(node);
    }
    if (parent) {
        /* An edit that was not recorded may have taken `next` away. */
        chf_tmx_node_link(hold_node(node), parent, next && next->parent == parent ? next : NULL);
        chf_tmx_node_joined(map, node);
    }
    chf_node_unref(parent);
    chf_node_unref(next);
}

static void swap_step(Map *map, Step *step)
{
    if (step->kind == STEP_MARKUP) {
        const Markup *old = step->node->markup;
        step->node->markup = step->markup;
        step->markup = old;
        chf_tmx_markup_changed(map, step->node, old);
    } else if (step->kind == STEP_PLACE) {
        swap_place(map, step);
    } else {
        Layer *layer = chf_tmx_layer_of(step->node);
        chf_tmx_cells_swap(layer->cells, step->cells);
        chf_tmx_touch_cells(map, layer, step->area);
    }
}

static void apply(Map *map, Step step, bool record)
{
    swap_step(map, &step);
    chf_tmx_settle(map);
    if (record)
        g_array_append_val(map->change->steps, step);
    else
        clear_step(&step);
}

void chf_tmx_set_markup(Map *map, const chf_node *node, const Markup *markup)
{
    if (markup == node->markup || chf_tmx_markup_equal(markup, node->markup)) {
        chf_tmx_markup_unref(markup);
        return;
    }
    apply(map, (Step){STEP_MARKUP, hold_node(node), .markup = markup},
          map->change && g_hash_table_add(map->recorded_markup, chf_tmx_mutable(node)));
}

void chf_tmx_set_place(Map *map, const chf_node *node, const chf_node *parent, const chf_node *next)
{
    if (node->parent == parent && (node->next == next || node == next))
        return;
    apply(map,
          (Step){STEP_PLACE, hold_node(node), .parent = hold_node(parent), .next = hold_node(next)},
          map->change != NULL);
}

static Step *cells_step(const Map *map, const chf_layer *layer)
{
    const guint count = GPOINTER_TO_UINT(g_hash_table_lookup(map->recorded_cells, layer->node));
    return count ? &g_array_index(map->change->steps, Step, count - 1) : NULL;
}

void chf_tmx_will_write_cells(Map *map, Layer *layer)
{
    if (!map->change || cells_step(map, &layer->public))
        return;
    const Step step = {STEP_CELLS, hold_node(layer->public.node),
                       .cells = chf_cells_copy(layer->cells)};
    g_array_append_val(map->change->steps, step);
    g_hash_table_insert(map->recorded_cells, step.node, GUINT_TO_POINTER(map->change->steps->len));
}

void chf_tmx_did_write_cells(Map *map, Layer *layer, chf_area changed)
{
    Step *step = cells_step(map, &layer->public);
    if (step)
        step->area = chf_area_union(step->area, changed);
    chf_tmx_touch_cells(map, layer, changed);
    chf_tmx_settle(map);
}

void chf_map_hold_views(chf_map *map)
{
    chf_tmx_map(map)->holds++;
}

void chf_map_release_views(chf_map *map)
{
    chf_tmx_map(map)->holds--;
    chf_tmx_settle(chf_tmx_map(map));
}

/* ---- Changes ---- */

void chf_map_begin_change(chf_map *map)
{
    Map *self = chf_tmx_map(map);
    g_return_if_fail(!self->change);
    self->change = g_new0(chf_change, 1);
    self->change->steps = g_array_new(false, false, sizeof(Step));
    g_array_set_clear_func(self->change->steps, clear_step);
}

static chf_change *close_change(Map *map)
{
    g_hash_table_remove_all(map->recorded_markup);
    g_hash_table_remove_all(map->recorded_cells);
    return g_steal_pointer(&map->change);
}

static bool makes_a_difference(const Step *step)
{
    if (step->kind == STEP_MARKUP)
        return !chf_tmx_markup_equal(step->markup, step->node->markup);
    return step->kind == STEP_PLACE ||
           !chf_cells_equal(step->cells, chf_tmx_layer_of(step->node)->cells, step->area);
}

chf_change *chf_map_end_change(chf_map *map)
{
    g_return_val_if_fail(chf_tmx_map(map)->change, NULL);
    g_autoptr(chf_change) change = close_change(chf_tmx_map(map));
    for (guint i = 0; i < change->steps->len; i++) {
        if (makes_a_difference(&g_array_index(change->steps, Step, i)))
            return g_steal_pointer(&change);
    }

    /* An attribute that was set and set back has lost its spelling on the way. */
    for (guint i = 0; i < change->steps->len; i++) {
        Step *step = &g_array_index(change->steps, Step, i);
        if (step->kind == STEP_MARKUP)
            swap_step(chf_tmx_map(map), step);
    }
    chf_tmx_settle(chf_tmx_map(map));
    return NULL;
}

void chf_map_swap_change(chf_map *map, chf_change *change)
{
    Map *self = chf_tmx_map(map);
    g_return_if_fail(!self->change);
    const guint count = change->steps->len;
    chf_map_hold_views(map);
    for (guint i = 0; i < count; i++)
        swap_step(self, &g_array_index(change->steps, Step, change->is_undone ? i : count - 1 - i));
    change->is_undone = !change->is_undone;
    chf_map_release_views(map);
}

void chf_map_roll_back(chf_map *map)
{
    g_return_if_fail(chf_tmx_map(map)->change);
    g_autoptr(chf_change) change = close_change(chf_tmx_map(map));
    chf_map_swap_change(map, change);
    chf_map_begin_change(map);
}

const chf_cells *chf_map_cells_before(const chf_map *map, const chf_layer *layer)
{
    const Step *step = cells_step(chf_tmx_map(map), layer);
    return step ? step->cells : layer->cells;
}

void chf_change_free(chf_change *change)
{
    if (!change)
        return;
    g_array_unref(change->steps);
    g_free(change);
}
