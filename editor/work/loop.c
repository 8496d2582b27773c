#include "work/loop.h"

#include "work/progress.h"

static gboolean is_mid_edit;

void ed_loop_set_mid_edit(gboolean mid_edit)
{
    is_mid_edit = mid_edit;
}

gboolean ed_loop_is_mid_edit(void)
{
    return is_mid_edit;
}

/* ---- Timers ---- */

typedef struct {
    GSource source;
    gint64 interval, due; /* in µs */
} Timer;

static gboolean is_due(GSource *source)
{
    return !is_mid_edit && g_source_get_time(source) >= ((Timer *)source)->due;
}

static gboolean prepare(GSource *source, int *timeout)
{
    const gint64 left = ((Timer *)source)->due - g_source_get_time(source);

    *timeout = is_mid_edit ? -1 : (int)((MAX(left, 0) + 999) / 1000);
    return is_due(source);
}

static gboolean dispatch(GSource *source, GSourceFunc call, void *data)
{
    Timer *timer = (Timer *)source;

    /* It may have been found due just before the edit began. */
    if (is_mid_edit)
        return G_SOURCE_CONTINUE;
    timer->due = g_source_get_time(source) + timer->interval;
    return call(data);
}

guint ed_later(int priority, guint ms, GSourceFunc call, void *data)
{
    static GSourceFuncs kind = {prepare, is_due, dispatch, NULL, NULL, NULL};
    g_autoptr(GSource) source = g_source_new(&kind, sizeof(Timer));
    Timer *timer = (Timer *)source;

    timer->interval = (gint64)ms * 1000;
    timer->due = ms > 0 ? g_get_monotonic_time() + timer->interval : 0;
    g_source_set_priority(source, priority);
    g_source_set_callback(source, call, data, NULL);
    return g_source_attach(source, NULL);
}

/* ---- Tasks ---- */

typedef struct {
    GAsyncReadyCallback done;
    void *data;
    GTask *task;
} Outcome;

static gboolean deliver(void *data)
{
    g_autofree Outcome *outcome = data;
    g_autoptr(GTask) task = outcome->task;
    GCancellable *cancellable = g_task_get_cancellable(task);

    if (ED_IS_PROGRESS(cancellable))
        ed_progress_set(ED_PROGRESS(cancellable), (EdProgressState){.is_over = TRUE});
    outcome->done(g_task_get_source_object(task), G_ASYNC_RESULT(task), outcome->data);
    return G_SOURCE_REMOVE;
}

static void on_returned(GObject *source G_GNUC_UNUSED, GAsyncResult *result, void *outcome)
{
    ((Outcome *)outcome)->task = g_object_ref(G_TASK(result));
    if (is_mid_edit)
        ed_later(G_PRIORITY_DEFAULT, 0, deliver, outcome);
    else
        deliver(outcome);
}

GTask *ed_task_new(void *source, GCancellable *cancellable, GAsyncReadyCallback done, void *data)
{
    const Outcome outcome = {done, data, NULL};

    return g_task_new(source, cancellable, on_returned, g_memdup2(&outcome, sizeof outcome));
}
