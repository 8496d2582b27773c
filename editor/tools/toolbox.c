/* The toolbox's settings, and what is in hand. */
#include "tools/tool.h"

#include <chamfer/tmx/progress.h>

G_DEFINE_FINAL_TYPE(EdToolbox, ed_toolbox, G_TYPE_OBJECT)

enum {
    PROP_DOCUMENT = 1,
    PROP_TOOL,
    PROP_CELL,
    PROP_BRUSH_SIZE,
    PROP_FILLED,
    PROP_CORNERS,
    PROP_RANDOM,
    PROP_MIRROR_X,
    PROP_MIRROR_Y,
    PROP_SNAP,
    PROP_PLACING,
    PROP_STAMP,
    PROP_CURSOR,
    PROP_HINT,
    PROP_COUNT,
};

static GParamSpec *properties[PROP_COUNT];

/* An enum type whose values count up from 0, given their nicks. */
static GType register_enum(gsize *type, const char *name, const char *const *nicks)
{
    if (g_once_init_enter(type)) {
        GEnumValue *values = g_new0(GEnumValue, g_strv_length((char **)nicks) + 1);
        for (int i = 0; nicks[i]; i++)
            values[i] = (GEnumValue){i, nicks[i], nicks[i]};
        g_once_init_leave(type, g_enum_register_static(name, values));
    }
    return *type;
}

#define DEFINE_ENUM(function, name, ...)                                                           \
    GType function(void)                                                                           \
    {                                                                                              \
        static gsize type;                                                                         \
        return register_enum(&type, name, (const char *const[]){__VA_ARGS__, NULL});               \
    }

DEFINE_ENUM(ed_tool_kind_get_type, "EdToolKind", "brush", "eraser", "fill", "line", "rectangle",
            "ellipse", "terrain", "select", "wand", "same", "objects", "place", "probe")
DEFINE_ENUM(ed_cell_choice_get_type, "EdCellChoice", "0", "1", "2", "3", "4", "5", "auto")
DEFINE_ENUM(ed_snap_get_type, "EdSnap", "cell", "half", "quarter", "pixel")
DEFINE_ENUM(ed_corners_get_type, "EdCorners", "steps", "all")

static const EdTool *const tools[] = {
    [ED_TOOL_BRUSH] = &ed_brush_tool,         [ED_TOOL_ERASER] = &ed_eraser_tool,
    [ED_TOOL_FILL] = &ed_fill_tool,           [ED_TOOL_LINE] = &ed_line_tool,
    [ED_TOOL_RECTANGLE] = &ed_rectangle_tool, [ED_TOOL_ELLIPSE] = &ed_ellipse_tool,
    [ED_TOOL_TERRAIN] = &ed_terrain_tool,     [ED_TOOL_SELECT] = &ed_select_tool,
    [ED_TOOL_WAND] = &ed_wand_tool,           [ED_TOOL_SAME] = &ed_same_tool,
    [ED_TOOL_OBJECTS] = &ed_objects_tool,     [ED_TOOL_PLACE] = &ed_place_tool,
    [ED_TOOL_PROBE] = &ed_probe_tool,
};

static void notify(EdToolbox *self, int property)
{
    g_object_notify_by_pspec(G_OBJECT(self), properties[property]);
}

const EdTool *ed_toolbox_current_tool(EdToolbox *self)
{
    return tools[self->tool];
}

void ed_toolbox_take_tool(EdToolbox *self, EdToolKind tool)
{
    if (tool == self->tool)
        return;
    ed_toolbox_end_drag(self, true);
    self->tool = tool;
    self->vertex_object = NULL;
    notify(self, PROP_TOOL);
    ed_toolbox_refresh(self);
}

void ed_toolbox_refuse(EdToolbox *self, const char *why)
{
    /* Whoever stopped the work knows why nothing came of it. */
    if (!chf_progress_is_stopped())
        g_signal_emit_by_name(self, "refused", why);
}

static EdStamp **stamp_in_hand(EdToolbox *self)
{
    const bool on_walls = self->document && ed_document_is_on_walls(self->document);
    return on_walls ? &self->wall_stamp : &self->art_stamp;
}

void ed_toolbox_hold_stamp(EdToolbox *self, EdStamp *stamp)
{
    EdStamp **hand = stamp_in_hand(self);
    g_autoptr(EdStamp) old = *hand;
    *hand = stamp ? ed_stamp_ref(stamp) : NULL;
    self->has_last_dab = false;
    if (old != stamp)
        notify(self, PROP_STAMP);
    ed_toolbox_refresh(self);
}

static void take_painting_tool(EdToolbox *self)
{
    if (!tools[self->tool]->paints)
        ed_toolbox_take_tool(self, ED_TOOL_BRUSH);
}

void ed_toolbox_pick_cell(EdToolbox *self, int cell)
{
    ed_toolbox_end_drag(self, true);
    self->cell = cell;
    if (self->document) {
        ed_document_set_current_layer(self->document, NULL);
        ed_toolbox_hold_stamp(self, NULL);
    }
    take_painting_tool(self);
    notify(self, PROP_CELL);
}

/* Whether the stamp's tiles are those that the map draws its walls with. */
static bool is_for_walls(EdToolbox *self, const EdStamp *stamp)
{
    const chf_map *map = ed_document_get_map(self->document);
    const chf_tile_ref tile = ed_stamp_tile(stamp, map, 0, 0);
    if (ed_stamp_has_types(stamp) ||
        (tile.tile && chf_properties_find(chf_properties_of(tile.tile->node), "cell").node))
        return true;
    const chf_gid solid =
        chf_collision_gid_of(ed_document_get_collision(self->document), CHF_SOLID);
    return ed_document_is_on_walls(self->document) && tile.tileset &&
           tile.tileset == chf_map_tile(map, solid).tileset;
}

void ed_toolbox_pick_stamp(EdToolbox *self, EdStamp *stamp)
{
    ed_toolbox_end_drag(self, true);
    const bool for_object = self->tool == ED_TOOL_PLACE && g_str_equal(self->placing, "tile");
    if (stamp && self->document && !for_object) {
        if (is_for_walls(self, stamp))
            ed_document_set_current_layer(self->document, NULL);
        else
            ed_toolbox_need_art_layer(self);
        take_painting_tool(self);
    }
    ed_toolbox_hold_stamp(self, stamp);
}

void ed_toolbox_pick_terrain(EdToolbox *self, const chf_tileset *tileset, int set, int color)
{
    ed_toolbox_end_drag(self, true);
    chf_node_ref(tileset->node);
    g_clear_pointer(&self->terrain_tileset, chf_node_unref);
    self->terrain_tileset = tileset->node;
    self->terrain_set = set;
    self->terrain_color = color;
    ed_toolbox_need_art_layer(self);
    ed_toolbox_take_tool(self, ED_TOOL_TERRAIN);
    ed_toolbox_refresh(self);
}

/* ---- The document ---- */

static void forget_places(EdToolbox *self)
{
    ed_floating_clear(&self->floating);
    self->has_last_dab = false;
    self->vertex_object = NULL;
}

static void on_changed(EdToolbox *self, const EdChange *change)
{
    if (change->flags & ED_CHANGED_MAP) {
        ed_toolbox_end_drag(self, false);
        forget_places(self);
    }
    g_signal_emit_by_name(self, "redraw");
}

static void on_layer_changed(EdToolbox *self)
{
    /* The first wall painted in a map may add its collision layer. */
    if (self->drag)
        return;
    forget_places(self);
    ed_toolbox_follow_layer(self);
    notify(self, PROP_STAMP);
    ed_toolbox_refresh(self);
}

static void on_moved_on(EdToolbox *self)
{
    if (!self->drag)
        ed_floating_clear(&self->floating);
    ed_toolbox_refresh(self);
}

static void on_objects_selected(EdToolbox *self)
{
    self->vertex_object = NULL;
    ed_toolbox_refresh(self);
}

void ed_toolbox_set_document(EdToolbox *self, EdDocument *document, EdProbe *probe)
{
    ed_toolbox_end_drag(self, true);
    g_set_object(&self->probe, probe);
    if (document == self->document)
        return;
    if (self->document)
        g_signal_handlers_disconnect_by_data(self->document, self);
    g_set_object(&self->document, document);
    self->hovering = false;
    forget_places(self);
    if (document) {
        g_signal_connect_swapped(document, "changed", G_CALLBACK(on_changed), self);
        g_signal_connect_swapped(document, "notify::current-layer", G_CALLBACK(on_layer_changed),
                                 self);
        g_signal_connect_swapped(document, "notify::can-undo", G_CALLBACK(on_moved_on), self);
        g_signal_connect_swapped(document, "selection-changed", G_CALLBACK(on_moved_on), self);
        g_signal_connect_swapped(document, "objects-selected", G_CALLBACK(on_objects_selected),
                                 self);
        on_layer_changed(self);
    }
    notify(self, PROP_DOCUMENT);
    ed_toolbox_refresh(self);
}

/* ---- The object ---- */

EdToolbox *ed_toolbox_new(void)
{
    return g_object_new(ED_TYPE_TOOLBOX, NULL);
}

EdToolKind ed_toolbox_get_tool(EdToolbox *self)
{
    return self->tool;
}

const char *ed_toolbox_get_cursor(EdToolbox *self)
{
    return self->cursor;
}

const char *ed_toolbox_get_hint(EdToolbox *self)
{
    return self->hint;
}

EdStamp *ed_toolbox_get_stamp(EdToolbox *self)
{
    return *stamp_in_hand(self);
}

static gboolean *switch_of(EdToolbox *self, guint property)
{
    switch (property) {
    case PROP_FILLED:
        return &self->filled;
    case PROP_RANDOM:
        return &self->random;
    case PROP_MIRROR_X:
        return &self->mirror_x;
    default:
        return &self->mirror_y;
    }
}

static void get_property(GObject *object, guint id, GValue *value, GParamSpec *spec G_GNUC_UNUSED)
{
    EdToolbox *self = ED_TOOLBOX(object);
    switch (id) {
    case PROP_DOCUMENT:
        g_value_set_object(value, self->document);
        break;
    case PROP_TOOL:
        g_value_set_enum(value, (int)self->tool);
        break;
    case PROP_CELL:
        g_value_set_enum(value, self->cell);
        break;
    case PROP_BRUSH_SIZE:
        g_value_set_int(value, self->brush_size);
        break;
    case PROP_CORNERS:
        g_value_set_enum(value, (int)self->corners);
        break;
    case PROP_SNAP:
        g_value_set_enum(value, (int)self->snap);
        break;
    case PROP_PLACING:
        g_value_set_string(value, self->placing);
        break;
    case PROP_STAMP:
        g_value_set_boxed(value, ed_toolbox_get_stamp(self));
        break;
    case PROP_CURSOR:
        g_value_set_string(value, self->cursor);
        break;
    case PROP_HINT:
        g_value_set_string(value, self->hint);
        break;
    default:
        g_value_set_boolean(value, *switch_of(self, id));
    }
}

static void set_property(GObject *object, guint id, const GValue *value,
                         GParamSpec *spec G_GNUC_UNUSED)
{
    EdToolbox *self = ED_TOOLBOX(object);
    switch (id) {
    case PROP_TOOL:
        ed_toolbox_take_tool(self, (EdToolKind)g_value_get_enum(value));
        ed_toolbox_follow_tool(self);
        break;
    case PROP_CELL:
        ed_toolbox_pick_cell(self, g_value_get_enum(value));
        break;
    case PROP_BRUSH_SIZE:
        self->brush_size = g_value_get_int(value);
        break;
    case PROP_CORNERS:
        self->corners = (chf_corners)g_value_get_enum(value);
        break;
    case PROP_SNAP:
        self->snap = (EdSnap)g_value_get_enum(value);
        break;
    case PROP_PLACING:
        ed_toolbox_end_drag(self, true);
        g_free(self->placing);
        self->placing = g_strdup(g_value_get_string(value) ? g_value_get_string(value) : "");
        ed_toolbox_take_tool(self, ED_TOOL_PLACE);
        ed_toolbox_follow_tool(self);
        /* Or the last object's handles would take a drag that starts at its corner. */
        if (self->document)
            ed_document_select_objects(self->document, NULL, 0);
        break;
    case PROP_STAMP:
        ed_toolbox_pick_stamp(self, g_value_get_boxed(value));
        break;
    default:
        *switch_of(self, id) = g_value_get_boolean(value);
    }
    ed_toolbox_move_drag(self);
    ed_toolbox_refresh(self);
}

static void dispose(GObject *object)
{
    ed_toolbox_set_document(ED_TOOLBOX(object), NULL, NULL);
    G_OBJECT_CLASS(ed_toolbox_parent_class)->dispose(object);
}

static void finalize(GObject *object)
{
    EdToolbox *self = ED_TOOLBOX(object);
    g_free(self->placing);
    g_clear_pointer(&self->wall_stamp, ed_stamp_unref);
    g_clear_pointer(&self->art_stamp, ed_stamp_unref);
    g_clear_pointer(&self->terrain_tileset, chf_node_unref);
    ed_clip_clear(&self->clip);
    G_OBJECT_CLASS(ed_toolbox_parent_class)->finalize(object);
}

static void ed_toolbox_class_init(EdToolboxClass *klass)
{
    GObjectClass *object_class = G_OBJECT_CLASS(klass);
    object_class->get_property = get_property;
    object_class->set_property = set_property;
    object_class->dispose = dispose;
    object_class->finalize = finalize;

    const GParamFlags shown = G_PARAM_READABLE | G_PARAM_STATIC_STRINGS;
    const GParamFlags setting = G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS;
    properties[PROP_DOCUMENT] =
        g_param_spec_object("document", NULL, NULL, ED_TYPE_DOCUMENT, shown);
    properties[PROP_TOOL] =
        g_param_spec_enum("tool", NULL, NULL, ed_tool_kind_get_type(), ED_TOOL_BRUSH, setting);
    properties[PROP_CELL] =
        g_param_spec_enum("cell", NULL, NULL, ed_cell_choice_get_type(), ED_CELL_AUTO, setting);
    properties[PROP_BRUSH_SIZE] =
        g_param_spec_int("brush-size", NULL, NULL, 1, ED_MAX_BRUSH_SIZE, 1, setting);
    properties[PROP_FILLED] = g_param_spec_boolean("filled", NULL, NULL, TRUE, setting);
    properties[PROP_CORNERS] =
        g_param_spec_enum("corners", NULL, NULL, ed_corners_get_type(), CHF_CORNERS_STEPS, setting);
    properties[PROP_RANDOM] = g_param_spec_boolean("random", NULL, NULL, FALSE, setting);
    properties[PROP_MIRROR_X] = g_param_spec_boolean("mirror-x", NULL, NULL, FALSE, setting);
    properties[PROP_MIRROR_Y] = g_param_spec_boolean("mirror-y", NULL, NULL, FALSE, setting);
    properties[PROP_SNAP] =
        g_param_spec_enum("snap", NULL, NULL, ed_snap_get_type(), ED_SNAP_HALF, setting);
    properties[PROP_PLACING] = g_param_spec_string("placing", NULL, NULL, "rectangle", setting);
    properties[PROP_STAMP] = g_param_spec_boxed("stamp", NULL, NULL, ED_TYPE_STAMP, setting);
    properties[PROP_CURSOR] = g_param_spec_string("cursor", NULL, NULL, NULL, shown);
    properties[PROP_HINT] = g_param_spec_string("hint", NULL, NULL, NULL, shown);
    g_object_class_install_properties(object_class, PROP_COUNT, properties);

    g_signal_new("redraw", ED_TYPE_TOOLBOX, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
    g_signal_new("refused", ED_TYPE_TOOLBOX, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                 G_TYPE_STRING);
}

static void ed_toolbox_init(EdToolbox *self)
{
    self->cell = ED_CELL_AUTO;
    self->brush_size = 1;
    self->filled = TRUE;
    self->snap = ED_SNAP_HALF;
    self->placing = g_strdup("rectangle");
    self->pointer.zoom = 1;
    ed_toolbox_refresh(self);
}
