#include "document/private.h"

#include "art/art.h"
#include "draw/pictures.h"
#include "work/progress.h"

#include <chamfer/place.h>
#include <chamfer/tmx/level.h>
#include <glib/gi18n-lib.h>

G_DEFINE_FINAL_TYPE(EdDocument, ed_document, G_TYPE_OBJECT)

enum {
    PROP_TITLE = 1,
    PROP_PATH,
    PROP_MODIFIED,
    PROP_CAN_UNDO,
    PROP_CAN_REDO,
    PROP_CURRENT_LAYER,
    PROP_COUNT,
};

static void get_property(GObject *object, guint id, GValue *value, GParamSpec *spec)
{
    EdDocument *self = ED_DOCUMENT(object);
    switch (id) {
    case PROP_TITLE:
        g_value_set_string(value, self->title);
        break;
    case PROP_PATH:
        g_value_set_string(value, self->map->path);
        break;
    case PROP_MODIFIED:
        g_value_set_boolean(value, self->modified);
        break;
    case PROP_CAN_UNDO:
        g_value_set_boolean(value, ed_document_get_undo_label(self) != NULL);
        break;
    case PROP_CAN_REDO:
        g_value_set_boolean(value, ed_document_get_redo_label(self) != NULL);
        break;
    case PROP_CURRENT_LAYER:
        g_value_set_pointer(value, (void *)self->layer);
        break;
    default:
        G_OBJECT_WARN_INVALID_PROPERTY_ID(object, id, spec);
    }
}

static void finalize(GObject *object)
{
    EdDocument *self = ED_DOCUMENT(object);
    ed_draft_keeper_close(self->drafts);
    ed_watch_free(self->watch);
    ed_document_hold_layer(self, NULL);
    g_clear_pointer(&self->selection, ed_mask_unref);
    g_ptr_array_unref(self->objects);
    g_hash_table_unref(self->object_set);
    ed_history_free(self->history);
    chf_outline_free(self->outline);
    chf_collision_free(self->collision);
    ed_pictures_free(self->pictures);
    chf_map_free(self->map);
    g_ptr_array_unref(self->notes);
    g_free(self->source);
    g_free(self->title);
    G_OBJECT_CLASS(ed_document_parent_class)->finalize(object);
}

static void add_signal(const char *name, GType argument)
{
    g_signal_new(name, ED_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                 argument != G_TYPE_NONE ? 1 : 0, argument);
}

static void ed_document_class_init(EdDocumentClass *class)
{
    GObjectClass *object_class = G_OBJECT_CLASS(class);
    object_class->get_property = get_property;
    object_class->finalize = finalize;

    const GParamFlags flags = G_PARAM_READABLE | G_PARAM_STATIC_STRINGS;
    GParamSpec *specs[PROP_COUNT] = {
        [PROP_TITLE] = g_param_spec_string("title", NULL, NULL, NULL, flags),
        [PROP_PATH] = g_param_spec_string("path", NULL, NULL, NULL, flags),
        [PROP_MODIFIED] = g_param_spec_boolean("modified", NULL, NULL, FALSE, flags),
        [PROP_CAN_UNDO] = g_param_spec_boolean("can-undo", NULL, NULL, FALSE, flags),
        [PROP_CAN_REDO] = g_param_spec_boolean("can-redo", NULL, NULL, FALSE, flags),
        [PROP_CURRENT_LAYER] = g_param_spec_pointer("current-layer", NULL, NULL, flags),
    };
    for (guint id = 1; id < PROP_COUNT; id++)
        g_object_class_install_property(object_class, id, specs[id]);

    add_signal("changed", G_TYPE_POINTER);
    add_signal("selection-changed", G_TYPE_NONE);
    add_signal("objects-selected", G_TYPE_NONE);
    add_signal("disk-conflict", G_TYPE_NONE);
    add_signal("reloading", ED_TYPE_PROGRESS);
    add_signal("notice", G_TYPE_STRING);
}

static void ed_document_init(EdDocument *self)
{
    self->pictures = ed_pictures_new();
    self->notes = g_ptr_array_new_with_free_func(g_free);
    self->history = ed_history_new();
    self->saved = ed_history_state(self->history);
    self->objects = g_ptr_array_new();
    self->object_set = g_hash_table_new(NULL, NULL);
    self->title = g_strdup(_("Untitled"));
}

static void renew_outline(EdDocument *self)
{
    chf_outline_free(self->outline);
    self->outline = chf_outline_new(ed_document_get_grid(self));
    if (self->outline == NULL)
        g_error("out of memory for the outlines");
}

static chf_pixel find_start_place(EdDocument *self)
{
    g_autoptr(chf_level) level = chf_level_new(self->map);
    const chf_rect box = level->specs[0].box;
    chf_pixel place = {0};
    if (!level->has_player)
        chf_start_place(ed_document_get_grid(self), box.width, box.height, &place);
    return place;
}

chf_pixel ed_document_get_start_place(EdDocument *self)
{
    return self->revision == 0 ? self->first_place : find_start_place(self);
}

EdDocument *ed_document_new(chf_map *map, GError **error)
{
    g_autoptr(chf_touched) built = chf_map_take_touched(map);
    chf_collision *collision = chf_collision_new(map, NULL, error);
    if (collision == NULL) {
        g_clear_pointer(&built, chf_touched_free);
        chf_map_free(map);
        return NULL;
    }
    EdDocument *self = g_object_new(ED_TYPE_DOCUMENT, NULL);
    self->map = map;
    self->collision = collision;
    self->first_place = find_start_place(self);
    renew_outline(self);
    ed_document_hold_layer(self, chf_collision_layer(collision));
    return self;
}

chf_map *ed_document_get_map(EdDocument *self)
{
    return self->map;
}

const chf_grid *ed_document_get_grid(EdDocument *self)
{
    return chf_collision_grid(self->collision);
}

chf_outline *ed_document_get_outlines(EdDocument *self)
{
    return self->outline;
}

EdPictures *ed_document_get_pictures(EdDocument *self)
{
    return self->pictures;
}

chf_collision *ed_document_get_collision(EdDocument *self)
{
    return self->collision;
}

const chf_layer *ed_document_get_collision_layer(EdDocument *self)
{
    return chf_collision_layer(self->collision);
}

const char *ed_document_get_title(EdDocument *self)
{
    return self->title;
}

const char *ed_document_get_path(EdDocument *self)
{
    return self->map->path;
}

const char *ed_document_get_source(EdDocument *self)
{
    return self->source;
}

gboolean ed_document_is_modified(EdDocument *self)
{
    return self->modified;
}

GStrv ed_document_dup_warnings(EdDocument *self)
{
    g_autoptr(GStrvBuilder) lines = g_strv_builder_new();
    for (guint i = 0; i < self->notes->len; i++)
        g_strv_builder_add(lines, self->notes->pdata[i]);

    g_autoptr(GPtrArray) warnings = chf_map_warnings(self->map);
    for (guint i = 0; i < warnings->len; i++)
        g_strv_builder_add(lines, ((const chf_warning *)warnings->pdata[i])->cause);

    const size_t inexact = chf_collision_inexact_cells(self->collision);
    if (inexact > 0) {
        g_autofree char *line = g_strdup_printf(
            g_dngettext(GETTEXT_PACKAGE, "%zu cell only approximates the map’s collision shapes",
                        "%zu cells only approximate the map’s collision shapes", inexact),
            inexact);
        g_strv_builder_add(lines, line);
    }
    return g_strv_builder_end(lines);
}

void ed_document_set_source(EdDocument *self, const char *source)
{
    char *copy = g_strdup(source);
    g_free(self->source);
    self->source = copy;
    g_free(self->title);
    self->title = g_filename_display_basename(copy);
    g_object_notify(G_OBJECT(self), "title");
    g_object_notify(G_OBJECT(self), "path");
}

void ed_document_update_modified(EdDocument *self)
{
    const gboolean modified = self->vanished || self->saved != ed_history_state(self->history);
    const gboolean changed = modified != self->modified;
    self->modified = modified;
    ed_draft_keeper_refresh(self->drafts);
    if (changed)
        g_object_notify(G_OBJECT(self), "modified");
}

void ed_document_notice(EdDocument *self, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_signal_emit_by_name(self, "notice", valid);
}

static void update_walls(EdDocument *self, const chf_touched *touched, EdChange *change)
{
    const chf_wall_change walls = chf_collision_update(self->collision, touched);
    if (walls.new_grid) {
        renew_outline(self);
        change->flags |= ED_CHANGED_GRID | ED_CHANGED_WALLS;
        change->walls = chf_grid_bounds(ed_document_get_grid(self));
    } else if (!chf_area_is_empty(walls.area)) {
        chf_outline_update(self->outline, walls.area);
        change->flags |= ED_CHANGED_WALLS;
        change->walls = chf_area_union(change->walls, walls.area);
    }
}

/* Adds what the journal has seen since the last call to `change`, which points into it. */
static chf_touched *take_touched(EdDocument *self, EdChange *change)
{
    chf_touched *touched = chf_map_take_touched(self->map);
    if (touched == NULL)
        return NULL;
    for (guint i = 0; i < touched->cells->len; i++) {
        change->flags |= ED_CHANGED_CELLS;
        change->cells =
            chf_area_union(change->cells, g_array_index(touched->cells, chf_touched_cells, i).area);
    }
    if (touched->objects->len > 0) {
        change->objects = (change->flags & ED_CHANGED_OBJECTS) ? NULL : touched->objects;
        change->flags |= ED_CHANGED_OBJECTS;
    }
    if (touched->layers || touched->tilesets || touched->map || touched->bounds)
        change->flags |= ED_CHANGED_STRUCTURE;
    update_walls(self, touched, change);
    return touched;
}

static void announce(EdDocument *self, const EdChange *change)
{
    if (change->flags & (ED_CHANGED_STRUCTURE | ED_CHANGED_OBJECTS))
        ed_document_prune_selection(self);
    if (change->flags & ED_CHANGED_STRUCTURE)
        ed_watch_refresh(self->watch);
    g_signal_emit_by_name(self, "changed", change);
}

gboolean ed_document_follow(EdDocument *self, EdFollow cause)
{
    EdChange change = {0};
    G_GNUC_UNUSED g_autoptr(chf_touched) edited = take_touched(self, &change);
    G_GNUC_UNUSED g_autoptr(chf_touched) tiled = NULL;
    if (cause == ED_FOLLOW_TILESETS) {
        change.objects = NULL;
        change.flags |= ED_CHANGED_STRUCTURE | ED_CHANGED_OBJECTS;
        update_walls(self, NULL, &change);
    }
    if (change.flags == 0)
        return FALSE;

    self->revision += cause != ED_FOLLOW_TILESETS;
    if (cause == ED_FOLLOW_EDITS && (change.flags & ED_CHANGED_WALLS)) {
        const chf_area walls = change.walls;
        /* Tiling may take long, and nobody must be left pointing at the old grid meanwhile. */
        if (change.flags & ED_CHANGED_GRID) {
            announce(self, &change);
            change = (EdChange){0};
        }
        ed_art_update(self->map, ed_document_get_grid(self), walls);
        tiled = take_touched(self, &change);
    }
    if (change.flags != 0)
        announce(self, &change);
    return TRUE;
}

/* The layer of `map` that stands for `old` after a reload, or NULL. */
static const chf_layer *same_layer(const chf_map *map, const chf_layer *old)
{
    for (size_t i = 0; old != NULL && i < map->layer_count; i++) {
        if (map->layers[i]->id == old->id && g_str_equal(map->layers[i]->name, old->name))
            return map->layers[i];
    }
    return NULL;
}

#define SWAP_FIELD(a, b, field)                                                                    \
    do {                                                                                           \
        void *held = (a)->field;                                                                   \
        (a)->field = (b)->field;                                                                   \
        (b)->field = held;                                                                         \
    } while (0)

void ed_document_swap_maps(EdDocument *self, EdDocument *other)
{
    ed_document_select_objects(self, NULL, 0);
    ed_document_set_selection(self, NULL);
    const chf_layer *layer = same_layer(other->map, self->layer);
    ed_document_hold_layer(self, layer != NULL ? layer : other->layer);
    ed_document_hold_layer(other, NULL);
    SWAP_FIELD(self, other, map);
    SWAP_FIELD(self, other, collision);
    SWAP_FIELD(self, other, outline);
    SWAP_FIELD(self, other, notes);
    ed_pictures_reload(self->pictures);
    ed_history_clear(self->history);
    self->saved = ed_history_state(self->history);
    self->revision++;

    const EdChange change = {ED_CHANGED_CELLS | ED_CHANGED_WALLS | ED_CHANGED_OBJECTS |
                                 ED_CHANGED_STRUCTURE | ED_CHANGED_GRID | ED_CHANGED_MAP,
                             self->map->bounds, chf_grid_bounds(ed_document_get_grid(self)), NULL};
    g_signal_emit_by_name(self, "changed", &change);
    g_object_notify(G_OBJECT(self), "current-layer");
    g_object_notify(G_OBJECT(self), "can-undo");
    g_object_notify(G_OBJECT(self), "can-redo");
}
