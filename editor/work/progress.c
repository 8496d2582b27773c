#include "work/progress.h"

#include <chamfer/tmx/progress.h>

#define WORK_KEY "ed-work"

struct _EdProgress {
    GCancellable parent;
    EdProgressState state;
};

G_DEFINE_FINAL_TYPE(EdProgress, ed_progress, G_TYPE_CANCELLABLE)
G_LOCK_DEFINE_STATIC(states);

static void ed_progress_class_init(EdProgressClass *class G_GNUC_UNUSED)
{
}

static void ed_progress_init(EdProgress *self G_GNUC_UNUSED)
{
}

EdProgress *ed_progress_new(void)
{
    return g_object_new(ED_TYPE_PROGRESS, NULL);
}

EdProgressState ed_progress_get(EdProgress *self)
{
    G_LOCK(states);
    const EdProgressState state = self->state;
    G_UNLOCK(states);
    return state;
}

void ed_progress_set(EdProgress *self, EdProgressState state)
{
    G_LOCK(states);
    /* A thread that nobody waits for any more may still be reporting. */
    if (!self->state.is_over)
        self->state = state;
    G_UNLOCK(states);
}

typedef struct {
    chf_progress progress;
    GCancellable *cancellable; /* or NULL */
} Follower;

static void report(chf_progress *progress, const char *stage, double fraction)
{
    GCancellable *cancellable = ((Follower *)progress)->cancellable;

    if (ED_IS_PROGRESS(cancellable))
        ed_progress_set(ED_PROGRESS(cancellable), (EdProgressState){stage, fraction, FALSE});
    progress->stopped = g_cancellable_is_cancelled(cancellable);
}

void ed_task_perform(GTask *task, GTaskThreadFunc work)
{
    Follower follower = {{.report = report}, g_task_get_cancellable(task)};

    chf_progress_follow(&follower.progress);
    work(task, g_task_get_source_object(task), g_task_get_task_data(task), follower.cancellable);
    chf_progress_follow(NULL);
}

static void perform(GTask *task, void *source G_GNUC_UNUSED, void *data G_GNUC_UNUSED,
                    GCancellable *cancellable G_GNUC_UNUSED)
{
    ed_task_perform(task, (GTaskThreadFunc)g_object_get_data(G_OBJECT(task), WORK_KEY));
}

void ed_task_run_in_thread(GTask *task, GTaskThreadFunc work)
{
    g_object_set_data(G_OBJECT(task), WORK_KEY, (void *)work);
    g_task_run_in_thread(task, perform);
}
