/* Undo steps, over the map's journal. */
#include "document/private.h"

#include <chamfer/tmx/progress.h>

#define MERGE_WITHIN_US G_USEC_PER_SEC

/* What was being worked on at one end of a step. Its layer and objects need no reference: they are
 * in the map whenever the history stands at that end. */
typedef struct {
    const chf_layer *layer;
    EdMask *cells;
    GPtrArray *objects;
} Focus;

typedef struct {
    char *label;
    const void *subject; /* NULL for a step that never merges */
    gint64 ended;
    GPtrArray *changes; /* of chf_change, oldest first */
    EdState state_before, state_after;
    Focus before, after;
} Step;

struct EdHistory {
    GPtrArray *steps;
    guint done; /* the steps from here on are undone */
    Step *open;
    guint depth;
    EdState state, last_state;
};

static void focus_clear(Focus *focus)
{
    g_clear_pointer(&focus->cells, ed_mask_unref);
    g_clear_pointer(&focus->objects, g_ptr_array_unref);
}

static void take_focus(EdDocument *self, Focus *focus)
{
    focus_clear(focus);
    *focus = (Focus){self->layer, self->selection != NULL ? ed_mask_ref(self->selection) : NULL,
                     g_ptr_array_copy(self->objects, NULL, NULL)};
    g_ptr_array_set_free_func(focus->objects, NULL);
}

static gboolean same_objects(const GPtrArray *a, const GPtrArray *b)
{
    return a->len == b->len &&
           (a->len == 0 || memcmp(a->pdata, b->pdata, a->len * sizeof(void *)) == 0);
}

/* Goes to those parts of `to` in which `from` differs. */
static void move_focus(EdDocument *self, const Focus *from, const Focus *to)
{
    if (from->layer != to->layer)
        ed_document_set_current_layer(self, to->layer);
    if (from->cells != to->cells)
        ed_document_set_selection(self, to->cells);
    if (!same_objects(from->objects, to->objects))
        ed_document_select_objects(self, (const chf_object *const *)to->objects->pdata,
                                   to->objects->len);
}

static void step_free(void *data)
{
    Step *step = data;
    g_free(step->label);
    g_ptr_array_unref(step->changes);
    focus_clear(&step->before);
    focus_clear(&step->after);
    g_free(step);
}

EdHistory *ed_history_new(void)
{
    EdHistory *history = g_new0(EdHistory, 1);
    history->steps = g_ptr_array_new_with_free_func(step_free);
    ed_history_clear(history);
    return history;
}

void ed_history_free(EdHistory *history)
{
    g_clear_pointer(&history->open, step_free);
    g_ptr_array_unref(history->steps);
    g_free(history);
}

void ed_history_clear(EdHistory *history)
{
    g_ptr_array_set_size(history->steps, 0);
    history->done = 0;
    history->state = ++history->last_state;
}

EdState ed_history_state(const EdHistory *history)
{
    return history->state;
}

static Step *step_to_undo(const EdHistory *history)
{
    return history->done > 0 ? history->steps->pdata[history->done - 1] : NULL;
}

static Step *step_to_redo(const EdHistory *history)
{
    return history->done < history->steps->len ? history->steps->pdata[history->done] : NULL;
}

static void notify_steps(EdDocument *self)
{
    ed_document_update_modified(self);
    g_object_notify(G_OBJECT(self), "can-undo");
    g_object_notify(G_OBJECT(self), "can-redo");
}

void ed_document_begin_merging(EdDocument *self, const char *label, const void *subject)
{
    EdHistory *history = self->history;
    if (history->depth++ > 0)
        return;
    Step *step = g_new0(Step, 1);
    step->label = g_strdup(label);
    step->subject = subject;
    step->changes = g_ptr_array_new_with_free_func((GDestroyNotify)chf_change_free);
    step->state_before = history->state;
    take_focus(self, &step->before);
    history->open = step;
    chf_map_begin_change(self->map);
}

void ed_document_begin(EdDocument *self, const char *label)
{
    ed_document_begin_merging(self, label, NULL);
}

gboolean ed_document_is_editing(EdDocument *self)
{
    return self->history->depth > 0;
}

void ed_document_flush(EdDocument *self)
{
    g_return_if_fail(ed_document_is_editing(self));
    if (ed_document_follow(self, ED_FOLLOW_EDITS)) {
        self->history->state = ++self->history->last_state;
        ed_document_update_modified(self);
    }
}

void ed_document_rollback(EdDocument *self)
{
    g_return_if_fail(self->history->depth == 1);
    chf_map_roll_back(self->map);
    /* "modified" waits for the next flush or the step's end, so that it does not flicker. */
    self->history->state = self->history->open->state_before;
    ed_document_follow(self, ED_FOLLOW_HISTORY);
}

/* Merging never passes over the saved state, which undo must be able to stop at. */
static gboolean can_merge(EdDocument *self, const Step *last, const Step *step)
{
    return last != NULL && step->subject != NULL && last->subject == step->subject &&
           g_str_equal(last->label, step->label) && last->state_after != self->saved &&
           step_to_redo(self->history) == NULL &&
           g_get_monotonic_time() - last->ended < MERGE_WITHIN_US;
}

static void record(EdDocument *self, Step *step, chf_change *change)
{
    EdHistory *history = self->history;
    if (can_merge(self, step_to_undo(history), step)) {
        step_free(step);
        step = step_to_undo(history);
    } else {
        g_ptr_array_set_size(history->steps, (int)history->done++);
        g_ptr_array_add(history->steps, step);
    }
    g_ptr_array_add(step->changes, change);
    if (history->state == step->state_before)
        history->state = ++history->last_state;
    step->state_after = history->state;
    step->ended = g_get_monotonic_time();
    take_focus(self, &step->after);
    notify_steps(self);
}

/* Takes back the open step's edits, and goes back to what was being worked on before it. */
static void take_back(EdDocument *self)
{
    Step *step = self->history->open;
    take_focus(self, &step->after);
    ed_document_rollback(self);
    move_focus(self, &step->after, &step->before);
}

gboolean ed_document_commit(EdDocument *self)
{
    g_return_val_if_fail(ed_document_is_editing(self), FALSE);
    EdHistory *history = self->history;
    if (history->depth > 1 || !chf_progress_is_stopped())
        ed_document_flush(self);
    const gboolean kept = !chf_progress_is_stopped();
    if (history->depth == 1 && !kept) {
        take_back(self);
        chf_progress_resume();
    }
    if (--history->depth > 0)
        return kept;

    Step *step = g_steal_pointer(&history->open);
    chf_change *change = chf_map_end_change(self->map);
    if (change != NULL) {
        record(self, step, change);
        return kept;
    }
    history->state = step->state_before;
    step_free(step);
    ed_document_update_modified(self);
    return kept;
}

void ed_document_cancel(EdDocument *self)
{
    g_return_if_fail(self->history->depth == 1);
    take_back(self);
    ed_document_commit(self);
}

/* Undoes a step or redoes it, whichever it is not. */
static void swap_step(EdDocument *self, const Step *step, gboolean undo)
{
    const guint count = step->changes->len;
    for (guint i = 0; i < count; i++)
        chf_map_swap_change(self->map, step->changes->pdata[undo ? count - 1 - i : i]);
    self->history->done += undo ? (guint)-1 : 1;
    self->history->state = undo ? step->state_before : step->state_after;
    ed_document_follow(self, ED_FOLLOW_HISTORY);
    move_focus(self, undo ? &step->after : &step->before, undo ? &step->before : &step->after);
}

static gboolean travel(EdDocument *self, const Step *step, gboolean undo)
{
    if (step == NULL || ed_document_is_editing(self))
        return FALSE;
    swap_step(self, step, undo);
    const gboolean stopped = chf_progress_is_stopped();
    if (stopped)
        swap_step(self, step, !undo);
    chf_progress_resume();
    notify_steps(self);
    return !stopped;
}

gboolean ed_document_undo(EdDocument *self)
{
    return travel(self, step_to_undo(self->history), TRUE);
}

gboolean ed_document_redo(EdDocument *self)
{
    return travel(self, step_to_redo(self->history), FALSE);
}

const char *ed_document_get_undo_label(EdDocument *self)
{
    const Step *step = step_to_undo(self->history);
    return step != NULL ? step->label : NULL;
}

const char *ed_document_get_redo_label(EdDocument *self)
{
    const Step *step = step_to_redo(self->history);
    return step != NULL ? step->label : NULL;
}
