#include "play/playtest.h"

#include <chamfer/tmx/output.h>
#include <math.h>

enum {
    SLOW_MOTION = 4,
    MOST_TICKS_A_FRAME = 15,
    MESSAGE_TICKS = 3 * CHF_TICKS_PER_SECOND,
    MOST_EXAMINED = 1024,
    MOST_DRAGGED = 64,
};

struct _EdPlaytest {
    GObject parent;
    EdDocument *document;
    chf_level *level;
    chf_world *world;
    chf_start chosen;  /* what was set here, and the place in a map with no player object */
    chf_start started; /* what the world was made with */

    gboolean paused, slow, recording, awake;
    gint64 last_frame; /* 0 after a sleep */
    gint64 owed;       /* ticks not yet run, in millionths */

    chf_input held, pressed; /* `pressed` has what was asked for since the last tick */
    EdScript *recorded, *playing;
    EdScriptCursor cursor;

    GPtrArray *log;
    chf_trace examined;
    chf_place examined_cells[MOST_EXAMINED];
};

G_DEFINE_FINAL_TYPE(EdPlaytest, ed_playtest, G_TYPE_OBJECT)

enum {
    PROP_PAUSED = 1,
    PROP_SLOW,
    PROP_SPEED,
    PROP_HITBOX_WIDTH,
    PROP_HITBOX_HEIGHT,
    PROP_RECORDING,
    PROP_HAS_RECORDING,
    PROP_REPLAYING,
    PROP_AWAKE,
    N_PROPS,
};
static GParamSpec *properties[N_PROPS];

enum {
    CHANGED,
    LOGGED,
    START_CHANGED,
    N_SIGNALS,
};
static guint signals[N_SIGNALS];

static void notify(EdPlaytest *self, guint property)
{
    g_object_notify_by_pspec(G_OBJECT(self), properties[property]);
}

static void set_flag(EdPlaytest *self, gboolean *flag, gboolean value, guint property)
{
    if (*flag != value) {
        *flag = value;
        notify(self, property);
    }
}

static bool has_direction(chf_input input)
{
    return input.dx != 0 || input.dy != 0;
}

static void update_awake(EdPlaytest *self)
{
    const bool has_input = has_direction(self->held) || has_direction(self->pressed) ||
                           self->pressed.jump || self->pressed.action || self->playing;
    const bool awake = !self->paused && (has_input || ed_playtest_get_fired(self) ||
                                         !chf_world_is_still(self->world));
    if (!awake)
        self->last_frame = 0;
    set_flag(self, &self->awake, awake, PROP_AWAKE);
}

static void show(EdPlaytest *self)
{
    update_awake(self);
    g_signal_emit(self, signals[CHANGED], 0);
}

static void set_playing(EdPlaytest *self, const EdScript *script)
{
    const bool was_playing = self->playing != NULL;
    EdScript *copy = script && script->lines->len ? ed_script_copy(script) : NULL;
    ed_script_free(self->playing);
    self->playing = copy;
    self->cursor = (EdScriptCursor){0};
    if (was_playing != (copy != NULL))
        notify(self, PROP_REPLAYING);
}

/* ---- Following the document ---- */

chf_start ed_playtest_get_start(EdPlaytest *self)
{
    const chf_spec *player = &self->level->specs[0];
    chf_start start = self->chosen;
    if (self->level->has_player)
        start.place = (chf_pixel){player->box.x, player->box.y};
    start.has_place = true;
    start.width = start.width ? start.width : player->box.width;
    start.height = start.height ? start.height : player->box.height;
    start.speed = start.speed > 0 ? start.speed : player->speed;
    return start;
}

/* Makes the world anew from the level, and either restarts it or goes on from the old one. */
static void make_world(EdPlaytest *self, chf_start start, bool resume)
{
    chf_world *world =
        chf_level_new_world(self->level, ed_document_get_grid(self->document), &start);
    if (!world || (resume && !chf_world_resume(world, self->world)))
        g_error("There is not enough memory to play the level");
    chf_world_free(self->world);
    self->world = world;
    self->started = start;
}

static bool same_place(chf_pixel a, chf_pixel b)
{
    return a.x == b.x && a.y == b.y;
}

/* Brings the world up to date with the level and the settings. `before` is the start as it was.
 * What has not changed since then stays as the world has it, which in a replay is the script's. */
static void refresh(EdPlaytest *self, chf_start before)
{
    const chf_start now = ed_playtest_get_start(self);
    const bool moved = !same_place(now.place, before.place);
    const bool resized = now.width != before.width || now.height != before.height;
    const bool sped = now.speed != before.speed;
    chf_start start = self->started;
    if (moved)
        start = now;
    if (resized) {
        start.width = now.width;
        start.height = now.height;
    }
    start.speed = sped ? now.speed : start.speed;
    make_world(self, start, true);

    /* A script could not repeat any of these. */
    if (moved || resized || sped) {
        set_flag(self, &self->recording, FALSE, PROP_RECORDING);
        g_signal_emit(self, signals[START_CHANGED], 0);
    }
    if (resized) {
        notify(self, PROP_HITBOX_WIDTH);
        notify(self, PROP_HITBOX_HEIGHT);
    }
    if (sped)
        notify(self, PROP_SPEED);
}

static void read_level(EdPlaytest *self)
{
    const chf_start before = ed_playtest_get_start(self);
    const chf_spec was = self->level->specs[0];
    chf_level_free(self->level);
    self->level = chf_level_new(ed_document_get_map(self->document));

    const chf_spec *player = &self->level->specs[0];
    self->chosen.place = before.place;
    if (player->speed != was.speed)
        self->chosen.speed = 0;
    if (player->box.width != was.box.width || player->box.height != was.box.height)
        self->chosen.width = self->chosen.height = 0;
    if (player->z != was.z)
        self->started.has_z = false;
    refresh(self, before);
}

/* Dragging a few objects need not cost as much as reading them all. */
static bool follow_moves(EdPlaytest *self, const EdChange *change)
{
    const GPtrArray *objects = change->objects;
    if (change->flags != ED_CHANGED_OBJECTS || !objects || objects->len > MOST_DRAGGED)
        return false;
    bool world_follows = true;
    for (guint i = 0; i < objects->len; i++) {
        const int32_t index = chf_level_follow_move(self->level, objects->pdata[i]);
        if (index == 0)
            return false;
        world_follows =
            world_follows && chf_world_move_body(self->world, index, self->level->specs[index].box);
    }
    if (!world_follows)
        make_world(self, self->started, true);
    return true;
}

static void follow_document(EdPlaytest *self, const EdChange *change)
{
    if (change->flags & (ED_CHANGED_OBJECTS | ED_CHANGED_STRUCTURE)) {
        if (!follow_moves(self, change))
            read_level(self);
    } else if (change->flags & ED_CHANGED_GRID) {
        chf_world_set_grid(self->world, ed_document_get_grid(self->document));
    } else if (change->flags & ED_CHANGED_WALLS) {
        chf_world_repaint(self->world, change->walls);
    } else {
        return;
    }
    self->examined.count = 0;
    show(self);
}

/* ---- The log ---- */

const GPtrArray *ed_playtest_get_log(EdPlaytest *self)
{
    return self->log;
}

const EdLogEntry *ed_playtest_get_fired(EdPlaytest *self)
{
    const EdLogEntry *last = self->log->len ? self->log->pdata[self->log->len - 1] : NULL;
    return last && chf_world_clock(self->world) - last->tick < MESSAGE_TICKS ? last : NULL;
}

/* ---- Time ---- */

static void tick(EdPlaytest *self)
{
    chf_input input = self->pressed;
    if (has_direction(self->held)) {
        input.dx = self->held.dx;
        input.dy = self->held.dy;
    }
    self->pressed = (chf_input){0};
    if (self->playing) {
        ed_script_next(self->playing, &self->cursor, &input);
        if (self->cursor.line == self->playing->lines->len)
            set_playing(self, NULL);
    }
    if (self->recording)
        ed_script_append(self->recorded, input, 1);

    /* A slow walker examines nothing on most ticks, and what it last examined then stays. */
    const size_t shown = self->examined.count;
    self->examined.count = 0;
    chf_world_tick(self->world, &input, &self->examined);
    if (self->examined.count == 0)
        self->examined.count = shown;
    for (int32_t i = 0; i < chf_world_started_count(self->world); i++)
        g_signal_emit(self, signals[LOGGED], 0,
                      ed_log_add(self->log, self->level, chf_world_started(self->world, i),
                                 chf_world_clock(self->world)));
}

gboolean ed_playtest_advance(EdPlaytest *self, gint64 now)
{
    if (!self->awake)
        return FALSE;

    /* Waking runs a tick at once. The half beyond it keeps a 60 Hz display's jitter from giving
     * frames with no tick or with two. */
    if (self->last_frame == 0)
        self->owed = G_USEC_PER_SEC * 3 / 2;
    else
        self->owed +=
            MAX(now - self->last_frame, 0) * CHF_TICKS_PER_SECOND / (self->slow ? SLOW_MOTION : 1);
    self->last_frame = now;

    const gint64 due = MIN(self->owed / G_USEC_PER_SEC, MOST_TICKS_A_FRAME);
    self->owed %= G_USEC_PER_SEC;
    for (gint64 i = 0; i < due; i++)
        tick(self);
    if (due > 0)
        show(self);
    return self->awake;
}

gboolean ed_playtest_is_awake(EdPlaytest *self)
{
    return self->awake;
}

void ed_playtest_step(EdPlaytest *self)
{
    set_flag(self, &self->paused, TRUE, PROP_PAUSED);
    tick(self);
    show(self);
}

static void restart_with(EdPlaytest *self, chf_start start)
{
    set_flag(self, &self->recording, FALSE, PROP_RECORDING);
    set_playing(self, NULL);
    make_world(self, start, false);
    self->pressed = (chf_input){0};
    self->examined.count = 0;
    g_ptr_array_set_size(self->log, 0);
    g_signal_emit(self, signals[LOGGED], 0, NULL);
}

void ed_playtest_restart(EdPlaytest *self)
{
    restart_with(self, ed_playtest_get_start(self));
    show(self);
}

/* ---- Input ---- */

void ed_playtest_set_direction(EdPlaytest *self, double dx, double dy)
{
    /* Rounded as a script writes them, so that a recording repeats exactly. */
    self->held.dx = round(CLAMP(dx, -1, 1) * 1e6) / 1e6;
    self->held.dy = round(CLAMP(dy, -1, 1) * 1e6) / 1e6;
    if (has_direction(self->held)) {
        self->pressed.dx = self->held.dx;
        self->pressed.dy = self->held.dy;
        set_playing(self, NULL);
    }
    update_awake(self);
}

void ed_playtest_jump(EdPlaytest *self)
{
    self->pressed.jump = true;
    set_playing(self, NULL);
    update_awake(self);
}

void ed_playtest_act(EdPlaytest *self)
{
    self->pressed.action = true;
    set_playing(self, NULL);
    update_awake(self);
}

static int32_t corner_for(double centre, int32_t size)
{
    return (int32_t)lround(CLAMP(centre, -CHF_MAX_PIXEL, CHF_MAX_PIXEL) - size / 2.0);
}

void ed_playtest_place(EdPlaytest *self, EdPoint centre)
{
    set_flag(self, &self->recording, FALSE, PROP_RECORDING);
    set_playing(self, NULL);
    chf_rect box = chf_world_body(self->world, 0).mover.box;
    chf_world_place_player(self->world, corner_for(centre.x, box.width),
                           corner_for(centre.y, box.height), 0);
    self->examined.count = 0;
    if (!self->level->has_player) {
        box = chf_world_body(self->world, 0).mover.box;
        self->chosen.place = (chf_pixel){box.x, box.y};
        g_signal_emit(self, signals[START_CHANGED], 0);
    }
    show(self);
}

/* ---- Scripts ---- */

static void start_recording(EdPlaytest *self)
{
    const chf_body player = chf_world_body(self->world, 0);
    const chf_start usual = ed_playtest_get_start(self);
    chf_start start = usual;
    start.place = (chf_pixel){player.mover.box.x, player.mover.box.y};
    start.z = player.z;
    start.has_z = true;
    restart_with(self, start);

    /* The script holds only what differs from the level, so that it follows edits to the rest. */
    ed_script_free(self->recorded);
    self->recorded = ed_script_new();
    chf_start *own = &self->recorded->start;
    *own = start;
    own->has_z = start.z != self->level->specs[0].z;
    own->has_place =
        own->has_z || !self->level->has_player || !same_place(start.place, usual.place);
    own->speed = self->chosen.speed;
    if (!self->chosen.width && !self->chosen.height)
        own->width = own->height = 0;
    notify(self, PROP_HAS_RECORDING);
    set_flag(self, &self->paused, FALSE, PROP_PAUSED);
}

const EdScript *ed_playtest_get_recording(EdPlaytest *self)
{
    return self->recorded;
}

void ed_playtest_replay(EdPlaytest *self)
{
    if (!self->recorded)
        return;
    restart_with(self, self->recorded->start);
    ed_playtest_run(self, self->recorded);
}

gboolean ed_playtest_save_recording(EdPlaytest *self, const char *path, GError **error)
{
    g_return_val_if_fail(self->recorded, FALSE);
    g_autofree char *text = ed_script_to_text(self->recorded);
    return chf_output_save(path, text, strlen(text), error);
}

void ed_playtest_run(EdPlaytest *self, const EdScript *script)
{
    set_playing(self, script);
    set_flag(self, &self->paused, FALSE, PROP_PAUSED);
    show(self);
}

/* ---- State ---- */

EdDocument *ed_playtest_get_document(EdPlaytest *self)
{
    return self->document;
}

const chf_level *ed_playtest_get_level(EdPlaytest *self)
{
    return self->level;
}

const chf_world *ed_playtest_get_world(EdPlaytest *self)
{
    return self->world;
}

EdPoint ed_playtest_get_centre(EdPlaytest *self)
{
    const chf_rect box = chf_world_body(self->world, 0).mover.box;
    return (EdPoint){box.x + box.width / 2.0, box.y + box.height / 2.0};
}

const chf_trace *ed_playtest_get_examined(EdPlaytest *self)
{
    return &self->examined;
}

/* ---- The object ---- */

static void get_property(GObject *object, guint id, GValue *value, GParamSpec *spec G_GNUC_UNUSED)
{
    EdPlaytest *self = ED_PLAYTEST(object);
    const chf_start start = ed_playtest_get_start(self);
    const gboolean flags[N_PROPS] = {
        [PROP_PAUSED] = self->paused,
        [PROP_SLOW] = self->slow,
        [PROP_RECORDING] = self->recording,
        [PROP_HAS_RECORDING] = self->recorded != NULL,
        [PROP_REPLAYING] = self->playing != NULL,
        [PROP_AWAKE] = self->awake,
    };
    if (id == PROP_SPEED)
        g_value_set_double(value, start.speed);
    else if (id == PROP_HITBOX_WIDTH || id == PROP_HITBOX_HEIGHT)
        g_value_set_int(value, id == PROP_HITBOX_WIDTH ? start.width : start.height);
    else
        g_value_set_boolean(value, flags[id]);
}

static void set_property(GObject *object, guint id, const GValue *value,
                         GParamSpec *spec G_GNUC_UNUSED)
{
    EdPlaytest *self = ED_PLAYTEST(object);
    const chf_start before = ed_playtest_get_start(self);
    if (id == PROP_PAUSED || id == PROP_SLOW) {
        set_flag(self, id == PROP_PAUSED ? &self->paused : &self->slow, g_value_get_boolean(value),
                 id);
    } else if (id == PROP_RECORDING) {
        if (g_value_get_boolean(value) && !self->recording)
            start_recording(self);
        set_flag(self, &self->recording, g_value_get_boolean(value), id);
    } else if (id == PROP_SPEED && g_value_get_double(value) != before.speed) {
        self->chosen.speed = g_value_get_double(value);
        refresh(self, before);
    } else if (id == PROP_HITBOX_WIDTH && g_value_get_int(value) != before.width) {
        self->chosen.width = g_value_get_int(value);
        refresh(self, before);
    } else if (id == PROP_HITBOX_HEIGHT && g_value_get_int(value) != before.height) {
        self->chosen.height = g_value_get_int(value);
        refresh(self, before);
    }
    show(self);
}

static void finalize(GObject *object)
{
    EdPlaytest *self = ED_PLAYTEST(object);
    chf_world_free(self->world);
    chf_level_free(self->level);
    ed_script_free(self->recorded);
    ed_script_free(self->playing);
    g_ptr_array_unref(self->log);
    g_object_unref(self->document);
    G_OBJECT_CLASS(ed_playtest_parent_class)->finalize(object);
}

static void ed_playtest_class_init(EdPlaytestClass *class)
{
    GObjectClass *object_class = G_OBJECT_CLASS(class);
    object_class->get_property = get_property;
    object_class->set_property = set_property;
    object_class->finalize = finalize;

    const GParamFlags read = G_PARAM_READABLE | G_PARAM_EXPLICIT_NOTIFY | G_PARAM_STATIC_STRINGS;
    const GParamFlags write = read | G_PARAM_WRITABLE;
    const int largest = 2 * CHF_MAX_PIXEL;
    properties[PROP_PAUSED] = g_param_spec_boolean("paused", NULL, NULL, FALSE, write);
    properties[PROP_SLOW] = g_param_spec_boolean("slow", NULL, NULL, FALSE, write);
    properties[PROP_SPEED] = g_param_spec_double("speed", NULL, NULL, CHF_MIN_SPEED, CHF_MAX_SPEED,
                                                 CHF_DEFAULT_SPEED, write);
    properties[PROP_HITBOX_WIDTH] =
        g_param_spec_int("hitbox-width", NULL, NULL, 1, largest, 1, write);
    properties[PROP_HITBOX_HEIGHT] =
        g_param_spec_int("hitbox-height", NULL, NULL, 1, largest, 1, write);
    properties[PROP_RECORDING] = g_param_spec_boolean("recording", NULL, NULL, FALSE, write);
    properties[PROP_HAS_RECORDING] = g_param_spec_boolean("has-recording", NULL, NULL, FALSE, read);
    properties[PROP_REPLAYING] = g_param_spec_boolean("replaying", NULL, NULL, FALSE, read);
    properties[PROP_AWAKE] = g_param_spec_boolean("awake", NULL, NULL, FALSE, read);
    g_object_class_install_properties(object_class, N_PROPS, properties);

    signals[CHANGED] = g_signal_new("changed", ED_TYPE_PLAYTEST, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                    NULL, G_TYPE_NONE, 0);
    signals[LOGGED] = g_signal_new("logged", ED_TYPE_PLAYTEST, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                   NULL, G_TYPE_NONE, 1, G_TYPE_POINTER);
    signals[START_CHANGED] = g_signal_new("start-changed", ED_TYPE_PLAYTEST, G_SIGNAL_RUN_LAST, 0,
                                          NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void ed_playtest_init(EdPlaytest *self)
{
    self->log = ed_log_new();
    self->examined = (chf_trace){self->examined_cells, MOST_EXAMINED, 0};
}

EdPlaytest *ed_playtest_new(EdDocument *document)
{
    EdPlaytest *self = g_object_new(ED_TYPE_PLAYTEST, NULL);
    self->document = g_object_ref(document);
    self->level = chf_level_new(ed_document_get_map(document));
    self->chosen.place = ed_document_get_start_place(document);
    make_world(self, ed_playtest_get_start(self), false);
    update_awake(self);
    g_signal_connect_object(document, "changed", G_CALLBACK(follow_document), self,
                            G_CONNECT_SWAPPED);
    return self;
}
