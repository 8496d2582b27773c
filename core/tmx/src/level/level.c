#include <chamfer/place.h>
#include <chamfer/tmx/level.h>
#include <math.h>
#include <string.h>

typedef struct {
    chf_level level; /* first, so that one pointer is both */
    GArray *specs, *origins, *probes, *goals, *faults;
    GHashTable *routes; /* a polyline's chf_object to a GArray of chf_pixel, which patrols share */
    GStringChunk *strings;
} level_store;

/* One object while it is being read. */
typedef struct {
    level_store *store;
    const chf_map *map;
    const chf_object *object;
    const chf_class *object_class;
    chf_properties properties;
    chf_extent bounds;
    bool faulty;
} reader;

static const char *keep(const reader *self, const char *text)
{
    return *text ? g_string_chunk_insert(self->store->strings, text) : "";
}

/* ---- Places ---- */

/* From the coordinates in which an object is written to the map's. */
static chf_vertex to_map(const chf_object *object, double x, double y)
{
    const chf_layer_look *look = &object->layer->shown;
    if (object->rotation != 0) {
        const double angle = fmod(object->rotation, 360) * G_PI / 180;
        const double dx = x - object->x, dy = y - object->y;
        x = object->x + dx * cos(angle) - dy * sin(angle);
        y = object->y + dx * sin(angle) + dy * cos(angle);
    }
    return (chf_vertex){x + look->offset_x, y + look->offset_y};
}

static chf_vertex point_of(const chf_object *object, size_t index)
{
    const chf_vertex point = object->points[index];
    return to_map(object, object->x + point.x, object->y + point.y);
}

static chf_extent bounds_of(const chf_object *object)
{
    const chf_extent box = chf_object_box(object);
    chf_vertex low = to_map(object, box.x, box.y), high = low;
    if (object->rotation == 0)
        return (chf_extent){low.x, low.y, box.width, box.height};
    for (int corner = 1; corner < 4; corner++) {
        const chf_vertex at =
            to_map(object, box.x + (corner & 1) * box.width, box.y + (corner >> 1) * box.height);
        low = (chf_vertex){fmin(low.x, at.x), fmin(low.y, at.y)};
        high = (chf_vertex){fmax(high.x, at.x), fmax(high.y, at.y)};
    }
    return (chf_extent){low.x, low.y, high.x - low.x, high.y - low.y};
}

static int32_t round_to(double px, int units)
{
    const double clamped = px > -CHF_MAX_PIXEL ? MIN(px, CHF_MAX_PIXEL) : -CHF_MAX_PIXEL;
    return (int32_t)floor(clamped * units + 0.5);
}

static int32_t whole(double px)
{
    return round_to(px, 1);
}

static chf_rect default_hitbox(const chf_map *map)
{
    return (chf_rect){0, 0, MAX(whole(map->cell_width * 0.75), 1),
                      MAX(whole(map->cell_height * 0.75), 1)};
}

static bool is_point(chf_extent bounds)
{
    return bounds.width == 0 && bounds.height == 0;
}

/* A character keeps its size wherever it is put. Blocks round their edges instead, so that two that
 * meet between pixels still meet. */
static chf_rect hitbox_of(const reader *self)
{
    const chf_extent bounds = self->bounds;
    chf_rect box = {whole(bounds.x), whole(bounds.y), whole(bounds.width), whole(bounds.height)};
    if (is_point(bounds)) {
        const chf_rect usual = default_hitbox(self->map);
        box = (chf_rect){box.x - usual.width / 2, box.y - usual.height / 2, usual.width,
                         usual.height};
    } else if (self->object_class->id == CHF_CLASS_BLOCK) {
        box.width = whole(bounds.x + bounds.width) - box.x;
        box.height = whole(bounds.y + bounds.height) - box.y;
    }
    return (chf_rect){box.x, box.y, MAX(box.width, 1), MAX(box.height, 1)};
}

/* ---- Faults ---- */

static void add_fault(reader *self, const chf_class_property *property, const chf_node *node,
                      const char *what)
{
    const chf_object *object = self->object;
    g_autofree char *message =
        *object->name ? g_strdup_printf("%s \"%s\" (object %u): %s", self->object_class->name,
                                        object->name, object->id, what)
                      : g_strdup_printf("%s %u: %s", self->object_class->name, object->id, what);
    const chf_fault fault = {
        .object = object,
        .id = object->id,
        .property = property,
        .place = {whole(self->bounds.x + self->bounds.width / 2),
                  whole(self->bounds.y + self->bounds.height / 2)},
        .line = chf_node_line(node),
        .message = keep(self, g_strdelimit(message, "\r\n", ' ')),
    };
    g_array_append_val(self->store->faults, fault);
    self->faulty = true;
}

static void refuse_value(reader *self, const chf_class_property *property, const char *rule)
{
    const chf_property found = chf_properties_find(self->properties, property->name);
    g_autofree char *what =
        g_strdup_printf("%s is \"%s\", but must be %s", property->name, found.value, rule);
    add_fault(self, property, found.inherited ? self->object->node : found.node, what);
}

/* ---- Properties ---- */

/* Whether the object has a right value for the property. If not, `value` stays. */
static bool read_property(reader *self, const chf_class_property *property, double *value)
{
    const chf_property found = chf_properties_find(self->properties, property->name);
    double read;
    if (!found.node)
        return false;
    if (chf_class_property_read(property, found.value, &read)) {
        *value = read;
        return true;
    }
    g_autofree char *rule = chf_class_property_check(property, found.value);
    refuse_value(self, property, rule);
    return false;
}

/* Its value, or its default. */
static double read_named(reader *self, const char *name)
{
    const chf_class_property *property = chf_class_find_property(self->object_class, name);
    double value = 0;
    if (!read_property(self, property, &value))
        chf_class_property_read(property, property->fallback, &value);
    return value;
}

static void read_fields(reader *self, chf_spec *spec)
{
    for (size_t i = 0; i < self->object_class->property_count; i++) {
        const chf_class_property *property = &self->object_class->properties[i];
        void *field = (char *)spec + property->field;
        double value;
        if (property->field == 0 || !read_property(self, property, &value))
            continue;
        if (property->type == CHF_PROPERTY_FLOAT)
            *(double *)field = value;
        else if (property->type == CHF_PROPERTY_INT)
            *(int32_t *)field = (int32_t)value;
        else
            *(bool *)field = value != 0;
        if (field == &spec->z_height_end)
            spec->ramp = CHF_RAMP_X;
    }
}

static const GArray *points_of_route(level_store *store, const chf_object *route)
{
    GArray *points = g_hash_table_lookup(store->routes, route);
    if (points)
        return points;
    points = g_array_new(FALSE, FALSE, sizeof(chf_pixel));
    for (size_t i = 0; i < route->point_count; i++) {
        const chf_vertex at = point_of(route, i);
        const chf_pixel point = {whole(at.x), whole(at.y)};
        g_array_append_val(points, point);
    }
    g_hash_table_insert(store->routes, (void *)route, points);
    return points;
}

static void read_route(reader *self, chf_spec *spec)
{
    const uint32_t id = (uint32_t)read_named(self, "route");
    if (id == 0)
        return;
    const chf_object *route = chf_map_find_object(self->map, id);
    if (!route || route->point_count == 0) {
        refuse_value(self, chf_class_find_property(self->object_class, "route"),
                     route ? "the id of a polyline, which that object is not"
                           : "the id of a polyline, and no object has that id");
        return;
    }
    const GArray *points = points_of_route(self->store, route);
    spec->route = &g_array_index(points, chf_pixel, 0);
    spec->route_length = (int32_t)points->len;
    spec->route_loops = route->shape == CHF_OBJECT_POLYGON;
}

/* ---- Objects ---- */

static void read_body(reader *self)
{
    level_store *store = self->store;
    chf_spec spec = chf_spec_make((chf_kind)self->object_class->id, hitbox_of(self));
    chf_origin origin = {self->object, keep(self, self->object->name), "", false};
    spec.id = self->object->id;
    read_fields(self, &spec);
    if (spec.kind == CHF_BLOCK && read_named(self, "axis") != 0 && spec.ramp != CHF_FLAT)
        spec.ramp = CHF_RAMP_Y;
    if (spec.kind == CHF_EVENT) {
        spec.trigger = (chf_trigger)read_named(self, "trigger");
        origin.message = keep(self, chf_properties_string(self->properties, "message", ""));
        read_route(self, &spec);
    }
    origin.faulty = self->faulty;

    if (spec.kind != CHF_PLAYER) {
        g_array_append_val(store->specs, spec);
        g_array_append_val(store->origins, origin);
    } else if (!store->level.has_player) {
        store->level.has_player = true;
        g_array_index(store->specs, chf_spec, 0) = spec;
        g_array_index(store->origins, chf_origin, 0) = origin;
    }
}

static chf_point fixed_point_of(const chf_object *object, size_t index)
{
    const chf_vertex at = point_of(object, index);
    return (chf_point){round_to(at.x, CHF_PX), round_to(at.y, CHF_PX)};
}

static void read_probe(reader *self)
{
    const chf_object *object = self->object;
    if (object->shape != CHF_OBJECT_POLYLINE || object->point_count != 2) {
        add_fault(self, NULL, object->node, "it must be a polyline of two points");
        return;
    }
    chf_probe probe = {object, object->id, keep(self, object->name),
                       .line = {fixed_point_of(object, 0), fixed_point_of(object, 1)}};
    probe.expects_clear = read_named(self, "expect") == 0;
    probe.z = read_named(self, "z");
    g_array_append_val(self->store->probes, probe);
}

static void read_goal(reader *self)
{
    const chf_extent bounds = self->bounds;
    const chf_rect pixel = {whole(floor(bounds.x)), whole(floor(bounds.y)), 1, 1};
    const chf_goal goal = {
        .object = self->object,
        .id = self->object->id,
        .name = keep(self, self->object->name),
        .box = is_point(bounds) ? pixel : hitbox_of(self),
        .is_point = is_point(bounds),
        .expects_reachable = read_named(self, "expect") == 0,
    };
    g_array_append_val(self->store->goals, goal);
}

static void read_object(level_store *store, const chf_map *map, const chf_object *object)
{
    const chf_class *object_class = chf_class_of(object);
    if (!object_class)
        return;
    reader self = {
        store, map, object, object_class, chf_object_properties(object), bounds_of(object), false};
    const chf_extent bounds = self.bounds;
    if (!(bounds.x >= -CHF_MAX_PIXEL && bounds.x + bounds.width <= CHF_MAX_PIXEL &&
          bounds.y >= -CHF_MAX_PIXEL && bounds.y + bounds.height <= CHF_MAX_PIXEL))
        add_fault(&self, NULL, object->node, "it lies more than 4194304 px from the origin");

    if (object_class->id == CHF_CLASS_PROBE)
        read_probe(&self);
    else if (object_class->id == CHF_CLASS_GOAL)
        read_goal(&self);
    else
        read_body(&self);
}

static level_store *new_store(const chf_map *map)
{
    level_store *store = g_new0(level_store, 1);
    store->specs = g_array_new(FALSE, FALSE, sizeof(chf_spec));
    store->origins = g_array_new(FALSE, FALSE, sizeof(chf_origin));
    store->probes = g_array_new(FALSE, FALSE, sizeof(chf_probe));
    store->goals = g_array_new(FALSE, FALSE, sizeof(chf_goal));
    store->faults = g_array_new(FALSE, FALSE, sizeof(chf_fault));
    store->routes = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref);
    store->strings = g_string_chunk_new(4096);

    const chf_spec player = chf_spec_make(CHF_PLAYER, default_hitbox(map));
    const chf_origin nowhere = {NULL, "", "", false};
    g_array_append_val(store->specs, player);
    g_array_append_val(store->origins, nowhere);
    return store;
}

chf_level *chf_level_new(const chf_map *map)
{
    level_store *store = new_store(map);
    for (size_t i = 0; i < map->layer_count; i++)
        for (const chf_object *object = map->layers[i]->first_object; object; object = object->next)
            read_object(store, map, object);

    chf_level *level = &store->level;
    level->specs = (const chf_spec *)store->specs->data;
    level->origins = (const chf_origin *)store->origins->data;
    level->count = (int32_t)store->specs->len;
    level->probes = (const chf_probe *)store->probes->data;
    level->probe_count = store->probes->len;
    level->goals = (const chf_goal *)store->goals->data;
    level->goal_count = store->goals->len;
    level->faults = (const chf_fault *)store->faults->data;
    level->fault_count = store->faults->len;
    return level;
}

void chf_level_free(chf_level *level)
{
    level_store *store = (level_store *)level;
    if (!store)
        return;
    g_array_unref(store->specs);
    g_array_unref(store->origins);
    g_array_unref(store->probes);
    g_array_unref(store->goals);
    g_array_unref(store->faults);
    g_hash_table_unref(store->routes);
    g_string_chunk_free(store->strings);
    g_free(store);
}

static bool differs_only_in_box(const chf_class *object_class, const chf_spec *a, const chf_spec *b)
{
    for (size_t i = 0; i < object_class->property_count; i++) {
        const chf_class_property *property = &object_class->properties[i];
        const size_t size = property->type == CHF_PROPERTY_FLOAT ? sizeof(double)
                            : property->type == CHF_PROPERTY_INT ? sizeof(int32_t)
                                                                 : sizeof(bool);
        if (property->field != 0 &&
            memcmp((const char *)a + property->field, (const char *)b + property->field, size) != 0)
            return false;
    }
    return a->kind == b->kind && a->id == b->id && a->ramp == b->ramp && a->trigger == b->trigger &&
           !a->route && !b->route && memcmp(&a->box, &b->box, sizeof a->box) != 0;
}

int32_t chf_level_follow_move(chf_level *level, const chf_object *object)
{
    level_store *store = (level_store *)level;
    int32_t index = level->count - 1;
    while (index > 0 && level->origins[index].object != object)
        index--;
    if (index == 0 || !object->layer || object->point_count > 0 || level->origins[index].faulty)
        return 0;

    level_store *alone = new_store(object->layer->map);
    read_object(alone, object->layer->map, object);
    const chf_spec *spec = &g_array_index(alone->specs, chf_spec, alone->specs->len - 1);
    const chf_origin *origin = &g_array_index(alone->origins, chf_origin, alone->origins->len - 1);
    const bool moved = alone->specs->len == 2 && !origin->faulty &&
                       g_str_equal(origin->name, level->origins[index].name) &&
                       g_str_equal(origin->message, level->origins[index].message) &&
                       differs_only_in_box(chf_class_of(object), spec, &level->specs[index]);
    if (moved)
        g_array_index(store->specs, chf_spec, index).box = spec->box;
    chf_level_free(&alone->level);
    return moved ? index : 0;
}

static chf_spec player_of(const chf_level *level, const chf_grid *grid, const chf_start *start)
{
    chf_spec player = level->specs[0];
    player.box.width = start->width > 0 ? start->width : player.box.width;
    player.box.height = start->height > 0 ? start->height : player.box.height;
    player.speed = start->speed > 0 ? start->speed : player.speed;
    player.z = start->has_z ? start->z : player.z;

    chf_pixel place = start->place;
    if (start->has_place || (!level->has_player &&
                             chf_start_place(grid, player.box.width, player.box.height, &place))) {
        player.box.x = place.x;
        player.box.y = place.y;
    }
    return player;
}

chf_world *chf_level_new_world(const chf_level *level, const chf_grid *grid, const chf_start *start)
{
    g_autofree chf_spec *specs = g_memdup2(level->specs, (gsize)level->count * sizeof *specs);
    specs[0] = player_of(level, grid, start ? start : &(const chf_start){0});
    return chf_world_new(grid, specs, level->count);
}
