#include "check/monitor.h"

#include "check/checker.h"
#include "work/loop.h"

/* How long the map must stay as it is before it is checked. */
#define QUIET_MS 200

/* That of GTK's drawing, so the two take turns. Anything lower never runs while a patrol keeps a
 * slow machine drawing. */
#define PRIORITY (G_PRIORITY_HIGH_IDLE + 20)

/* The most cells that are copied before the main loop has another turn. */
#define CELLS_AT_ONCE (1 << 19)

/* A walk is first looked for among this many cells around its two ends. */
#define WALK_MARGIN 64

struct _EdMonitor {
    GObject parent;
    EdDocument *document;
    EdPlaytest *playtest;
    EdReport *report;
    gboolean is_current; /* the report is of the map as it is */
    gboolean shows_reach;
    guint timer;

    /* The checks' own copies, which are kept so that only what changed is copied again. While a
     * check runs, it has them. The cells of the map are not read, and may be out of date. */
    chf_map *map;
    chf_grid *grid;
    chf_area stale;
    gboolean map_is_stale, grid_is_replaced;

    struct Job *check, *walk;
    gboolean paused_for_walk;
};

/* What a thread works on. */
typedef struct Job {
    EdMonitor *monitor; /* NULL once nobody waits for it */
    GCancellable *cancellable;
    chf_grid *grid;
    chf_map *map;
    EdCheckOptions options;
    chf_world *world;
    chf_pixel place;
} Job;

G_DEFINE_FINAL_TYPE(EdMonitor, ed_monitor, G_TYPE_OBJECT)

static guint changed_signal, walk_failed_signal;
static GParamSpec *busy_property;

static void free_job(void *data)
{
    Job *job = data;
    g_clear_pointer(&job->map, chf_map_free);
    g_clear_pointer(&job->world, chf_world_free);
    chf_grid_free(job->grid);
    g_object_unref(job->cancellable);
    g_free(job);
}

static Job *run_job(Job plan, GTaskThreadFunc work, GAsyncReadyCallback done)
{
    Job *job = g_memdup2(&plan, sizeof plan);
    job->cancellable = g_cancellable_new();
    g_autoptr(GTask) task = ed_task_new(NULL, job->cancellable, done, job);
    g_task_set_task_data(task, job, free_job);
    g_task_run_in_thread(task, work);
    return job;
}

static void abandon(Job *job)
{
    job->monitor = NULL;
    g_cancellable_cancel(job->cancellable);
}

/* ---- Walking ---- */

static void find_way(GTask *task, void *source G_GNUC_UNUSED, void *data, GCancellable *cancellable)
{
    Job *job = data;
    const chf_rect hitbox = chf_world_body(job->world, 0).mover.box;
    const chf_target target = {CHF_NOBODY, {job->place.x, job->place.y, 1, 1}};
    const int32_t x =
        WALK_MARGIN * MIN(chf_grid_cell_width(job->grid), CHF_MAX_PIXEL / WALK_MARGIN);
    const int32_t y =
        WALK_MARGIN * MIN(chf_grid_cell_height(job->grid), CHF_MAX_PIXEL / WALK_MARGIN);
    const chf_rect nearby = {MIN(hitbox.x, job->place.x) - x, MIN(hitbox.y, job->place.y) - y,
                             ABS(hitbox.x - job->place.x) + 2 * x,
                             ABS(hitbox.y - job->place.y) + 2 * y};
    EdScript *script = NULL;
    for (int pass = 0; pass < 2 && !script; pass++) {
        g_autoptr(chf_survey) survey =
            chf_survey_new(job->world, &(chf_survey_options){
                                           .targets = &target,
                                           .target_count = 1,
                                           .within = pass == 0 ? nearby : (chf_rect){0},
                                           .stop = ed_stop_on(cancellable),
                                       });
        if (survey && chf_survey_verdict(survey, 0) == CHF_REACHABLE)
            script = ed_script_from_survey(survey, 0);
    }
    g_task_return_pointer(task, script, (GDestroyNotify)ed_script_free);
}

static void end_walk(EdMonitor *self)
{
    g_clear_pointer(&self->walk, abandon);
    if (self->paused_for_walk)
        g_object_set(self->playtest, "paused", FALSE, NULL);
    self->paused_for_walk = FALSE;
}

static void take_way(GObject *source G_GNUC_UNUSED, GAsyncResult *result, void *data)
{
    EdMonitor *self = ((Job *)data)->monitor;
    g_autoptr(EdScript) script = g_task_propagate_pointer(G_TASK(result), NULL);
    if (!self)
        return;
    end_walk(self);
    if (script)
        ed_playtest_run(self->playtest, script);
    else
        g_signal_emit(self, walk_failed_signal, 0);
}

void ed_monitor_walk_to(EdMonitor *self, chf_pixel place)
{
    end_walk(self);
    const Job plan = {
        .monitor = self,
        .grid = chf_grid_copy(ed_document_get_grid(self->document)),
        .world = chf_world_copy(ed_playtest_get_world(self->playtest)),
        .place = {CLAMP(place.x, -2 * CHF_MAX_PIXEL, 2 * CHF_MAX_PIXEL),
                  CLAMP(place.y, -2 * CHF_MAX_PIXEL, 2 * CHF_MAX_PIXEL)},
    };
    if (!plan.grid || !plan.world) {
        chf_grid_free(plan.grid);
        chf_world_free(plan.world);
        g_signal_emit(self, walk_failed_signal, 0);
        return;
    }
    chf_world_set_grid(plan.world, plan.grid);
    gboolean paused;
    g_object_get(self->playtest, "paused", &paused, NULL);
    g_object_set(self->playtest, "paused", TRUE, NULL);
    self->paused_for_walk = !paused;
    self->walk = run_job(plan, find_way, take_way);
}

/* ---- Checking ---- */

static void check_in_thread(GTask *task, void *source G_GNUC_UNUSED, void *data,
                            GCancellable *cancellable)
{
    Job *job = data;
    EdReport *report =
        job->grid ? ed_check(job->map, job->grid, &job->options, cancellable, NULL) : NULL;
    g_task_return_pointer(task, report, (GDestroyNotify)ed_report_unref);
}

static void take_report(GObject *source G_GNUC_UNUSED, GAsyncResult *result, void *data)
{
    Job *job = data;
    EdMonitor *self = job->monitor;
    g_autoptr(EdReport) report = g_task_propagate_pointer(G_TASK(result), NULL);
    if (!self)
        return;
    self->check = NULL;
    self->grid = g_steal_pointer(&job->grid);
    self->map = g_steal_pointer(&job->map);
    if (g_cancellable_is_cancelled(job->cancellable))
        return;

    /* The old report outlives the signal, for those who still point into it. */
    G_GNUC_UNUSED g_autoptr(EdReport) old = self->report;
    self->report = g_steal_pointer(&report);
    self->is_current = TRUE;
    g_signal_emit(self, changed_signal, 0);
    g_object_notify_by_pspec(G_OBJECT(self), busy_property);
}

/* Brings some more of the grid's copy up to date. Returns whether that was all. */
static gboolean refresh_grid(EdMonitor *self)
{
    const chf_grid *source = ed_document_get_grid(self->document);
    const chf_area bounds = chf_grid_bounds(source);
    if (self->grid_is_replaced || !self->grid) {
        chf_grid_free(self->grid);
        self->grid =
            chf_grid_new(bounds, chf_grid_cell_width(source), chf_grid_cell_height(source));
        self->stale = bounds;
        self->grid_is_replaced = FALSE;
    }
    chf_area band = self->stale = chf_area_intersect(self->stale, bounds);
    if (!self->grid || chf_area_is_empty(band))
        return TRUE;
    band.rows = CLAMP(CELLS_AT_ONCE / band.columns, 1, band.rows);
    g_autofree uint8_t *cells = g_malloc((size_t)band.columns * (size_t)band.rows);
    chf_grid_read(source, band, cells);
    chf_grid_write(self->grid, band, cells);
    self->stale.row += band.rows;
    self->stale.rows -= band.rows;
    return self->stale.rows == 0;
}

static gboolean start_check(void *data)
{
    EdMonitor *self = data;
    const gboolean must_wait = self->check || ed_document_is_editing(self->document);
    if (must_wait || !refresh_grid(self)) {
        self->timer = ed_later(PRIORITY, must_wait ? QUIET_MS : 0, start_check, self);
        return G_SOURCE_REMOVE;
    }
    if (self->map_is_stale)
        g_clear_pointer(&self->map, chf_map_free);
    self->map_is_stale = FALSE;
    const Job plan = {
        .monitor = self,
        .grid = g_steal_pointer(&self->grid),
        .map = self->map ? g_steal_pointer(&self->map)
                         : chf_map_snapshot(ed_document_get_map(self->document)),
        .options = {.start = ed_playtest_get_start(self->playtest), .territory = self->shows_reach},
    };
    self->check = run_job(plan, check_in_thread, take_report);
    self->timer = 0;
    return G_SOURCE_REMOVE;
}

static void check_soon(EdMonitor *self)
{
    const gboolean was_busy = ed_monitor_is_busy(self);
    if (self->check)
        g_cancellable_cancel(self->check->cancellable);
    g_clear_handle_id(&self->timer, g_source_remove);
    self->timer = ed_later(PRIORITY, QUIET_MS, start_check, self);
    if (!was_busy)
        g_object_notify_by_pspec(G_OBJECT(self), busy_property);
}

static void follow_edit(EdMonitor *self, const EdChange *change)
{
    if (change->flags == ED_CHANGED_CELLS)
        return;
    if (change->flags & ED_CHANGED_WALLS)
        self->stale = chf_area_union(self->stale, change->walls);
    self->grid_is_replaced |= (change->flags & ED_CHANGED_GRID) != 0;
    self->map_is_stale |= (change->flags & (ED_CHANGED_OBJECTS | ED_CHANGED_STRUCTURE)) != 0;
    self->is_current = FALSE;
    end_walk(self);
    check_soon(self);
}

/* ---- The object ---- */

EdMonitor *ed_monitor_new(EdDocument *document, EdPlaytest *playtest)
{
    EdMonitor *self = g_object_new(ED_TYPE_MONITOR, NULL);
    self->document = g_object_ref(document);
    self->playtest = g_object_ref(playtest);
    g_signal_connect_object(document, "changed", G_CALLBACK(follow_edit), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(playtest, "start-changed", G_CALLBACK(check_soon), self,
                            G_CONNECT_SWAPPED);
    check_soon(self);
    return self;
}

EdDocument *ed_monitor_get_document(EdMonitor *self)
{
    return self->document;
}

EdReport *ed_monitor_get_report(EdMonitor *self)
{
    return self->report;
}

gboolean ed_monitor_is_busy(EdMonitor *self)
{
    return self->timer || self->check;
}

void ed_monitor_set_shows_reach(EdMonitor *self, gboolean shows)
{
    if (!self->shows_reach == !shows)
        return;
    self->shows_reach = shows;
    check_soon(self);
}

gboolean ed_monitor_apply_fix(EdMonitor *self, const EdProblem *problem)
{
    if (problem->fix.kind == ED_FIX_NONE || !self->is_current)
        return FALSE;
    ed_document_begin(self->document, problem->fix.label);
    ed_problem_fix(problem, ed_document_get_map(self->document));
    ed_document_commit(self->document);
    return TRUE;
}

static void ed_monitor_get_property(GObject *object, guint id G_GNUC_UNUSED, GValue *value,
                                    GParamSpec *spec G_GNUC_UNUSED)
{
    g_value_set_boolean(value, ed_monitor_is_busy(ED_MONITOR(object)));
}

static void ed_monitor_finalize(GObject *object)
{
    EdMonitor *self = ED_MONITOR(object);
    end_walk(self);
    g_clear_pointer(&self->check, abandon);
    g_clear_handle_id(&self->timer, g_source_remove);
    g_clear_pointer(&self->report, ed_report_unref);
    g_clear_pointer(&self->map, chf_map_free);
    chf_grid_free(self->grid);
    g_object_unref(self->playtest);
    g_object_unref(self->document);
    G_OBJECT_CLASS(ed_monitor_parent_class)->finalize(object);
}

static void ed_monitor_class_init(EdMonitorClass *class)
{
    GObjectClass *object_class = G_OBJECT_CLASS(class);
    object_class->get_property = ed_monitor_get_property;
    object_class->finalize = ed_monitor_finalize;
    busy_property =
        g_param_spec_boolean("busy", NULL, NULL, FALSE, G_PARAM_READABLE | G_PARAM_STATIC_STRINGS);
    g_object_class_install_property(object_class, 1, busy_property);
    changed_signal = g_signal_new("changed", ED_TYPE_MONITOR, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 0);
    walk_failed_signal = g_signal_new("walk-failed", ED_TYPE_MONITOR, G_SIGNAL_RUN_LAST, 0, NULL,
                                      NULL, NULL, G_TYPE_NONE, 0);
}

static void ed_monitor_init(EdMonitor *self G_GNUC_UNUSED)
{
}
