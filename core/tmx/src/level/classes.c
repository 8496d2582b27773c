#include <chamfer/tmx/classes.h>
#include <chamfer/tmx/edit.h>
#include <math.h>
#include <string.h>

/* Marks text for the editor to translate. */
#define N_(text) text

#define FIELD(member) offsetof(chf_spec, member)
#define NUMBER(member, fallback, minimum, maximum, unit, description)                              \
    {                                                                                              \
#member, CHF_PROPERTY_FLOAT, fallback, minimum, maximum, NULL, unit, description,          \
            FIELD(member)                                                                          \
    }
#define HEIGHT(member, fallback, description)                                                      \
    NUMBER(member, fallback, 0, CHF_MAX_HEIGHT, "px", description)
#define OFFSET(member, description)                                                                \
    NUMBER(member, "0", -CHF_MAX_HEIGHT, CHF_MAX_HEIGHT, "px", description)
#define SPEED(member, fallback, minimum, description)                                              \
    NUMBER(member, fallback, minimum, CHF_MAX_SPEED, "px a tick", description)
#define CHOICE(name, fallback, choices, description, field)                                        \
    {                                                                                              \
        name, CHF_PROPERTY_STRING, fallback, 0, 0, choices, "", description, field                 \
    }

static const char *const move_grids[] = {"0", "4", "8", "16", "32", NULL};
static const char *const axes[] = {"x", "y", NULL};
static const char *const sights[] = {"clear", "blocked", NULL};
static const char *const reaches[] = {"reachable", "unreachable", NULL};
static const char *const triggers[] = {
    [CHF_TRIGGER_ACTION] = "action",
    [CHF_TRIGGER_PLAYER_TOUCH] = "player_touch",
    [CHF_TRIGGER_EVENT_TOUCH] = "event_touch",
    [CHF_TRIGGER_SIGHT] = "sight",
    NULL,
};

static const chf_class_property player[] = {
    SPEED(speed, "3", CHF_MIN_SPEED, N_("Walking speed, the same in every direction")),
    {"move_grid", CHF_PROPERTY_INT, "0", 0, 32, move_grids, "px",
     N_("Each step runs on to the next multiple of this; 0 walks freely"), FIELD(move_grid)},
    HEIGHT(z, "0", N_("Height of the feet at the start")),
    HEIGHT(z_height, "16", N_("From feet to head")),
    HEIGHT(z_step, "4", N_("The highest step that it climbs without jumping")),
    SPEED(z_gravity, "0.5", 0, N_("Taken off its upward speed on each tick")),
    SPEED(jump, "6", 0, N_("Upward speed at the start of a jump; 0 cannot jump")),
};

static const chf_class_property block[] = {
    OFFSET(z, N_("Height of its underside")),
    HEIGHT(z_height, "16", N_("From underside to top; for a ramp, at its left or top edge")),
    HEIGHT(z_height_end, "", N_("Makes it a ramp, this thick at its right or bottom edge")),
    CHOICE("axis", "x", axes, N_("The direction in which a ramp slopes"), 0),
    OFFSET(move_x, N_("How far right it travels")),
    OFFSET(move_y, N_("How far down the map it travels")),
    OFFSET(move_z, N_("How far it rises")),
    {"period", CHF_PROPERTY_INT, "300", 2, CHF_MAX_PERIOD, NULL, "ticks",
     N_("Time to travel there and back; 60 ticks are a second"), FIELD(period)},
};

static const chf_class_property event[] = {
    CHOICE("trigger", "action", triggers, N_("What starts it"), 0),
    {"solid", CHF_PROPERTY_BOOL, "false", 0, 0, NULL, "",
     N_("Whether it blocks the player and other events"), FIELD(solid)},
    CHOICE("message", "", NULL, N_("Shown when it starts"), 0),
    {"route", CHF_PROPERTY_OBJECT, "0", 0, UINT32_MAX, NULL, "",
     N_("A polyline that its centre follows there and back, or a polygon to go round"), 0},
    SPEED(speed, "1", 0, N_("Walking speed along its route")),
    NUMBER(range, "256", 0, CHF_MAX_PIXEL, "px", N_("How far it sees, with the trigger sight")),
    HEIGHT(z, "0", N_("Height of its underside; placed in the air, it stays there")),
    HEIGHT(z_height, "16", N_("From underside to top")),
};

static const chf_class_property follower[] = {
    HEIGHT(z, "0", N_("Height of the feet at the start")),
};

static const chf_class_property vehicle[] = {
    SPEED(speed, "6", CHF_MIN_SPEED, N_("The player's speed while aboard")),
    HEIGHT(z, "0", N_("Height of its underside at the start")),
};

static const chf_class_property probe[] = {
    CHOICE("expect", "clear", sights, N_("What the line should be"), 0),
    HEIGHT(z, "8", N_("The height at which blocks cut the line")),
};

static const chf_class_property goal[] = {
    CHOICE("expect", "reachable", reaches, N_("Whether the player should be able to get here"), 0),
};

#define PROPERTIES(array) array, G_N_ELEMENTS(array)

static const chf_class classes[CHF_CLASS_COUNT] = {
    {CHF_CLASS_PLAYER, "player", N_("Where the character starts, and its hitbox"),
     PROPERTIES(player)},
    {CHF_CLASS_BLOCK, "block", N_("A raised floor, a ramp or a moving platform"),
     PROPERTIES(block)},
    {CHF_CLASS_EVENT, "event", N_("A character, sign or zone that something starts"),
     PROPERTIES(event)},
    {CHF_CLASS_COUNTER, "counter", N_("Blocks walking, but not sight or the action key"), NULL, 0},
    {CHF_CLASS_FOLLOWER, "follower", N_("Walks in the player's trail"), PROPERTIES(follower)},
    {CHF_CLASS_VEHICLE, "vehicle", N_("Boarded and left with the action key"), PROPERTIES(vehicle)},
    {CHF_CLASS_PROBE, "probe", N_("A sight line that should stay clear, or blocked"),
     PROPERTIES(probe)},
    {CHF_CLASS_GOAL, "goal", N_("A place that the player should reach, or never reach"),
     PROPERTIES(goal)},
};

/* clang-format off */
static const chf_preset presets[] = {
    {"player", N_("Player"), N_("Where the character starts, and its hitbox"),
     CHF_CLASS_PLAYER, CHF_OBJECT_RECTANGLE, 0.75, 0.75, {{0}}},
    {"block", N_("Block"), N_("A raised floor to jump onto or walk under"),
     CHF_CLASS_BLOCK, CHF_OBJECT_RECTANGLE, 2, 2, {{0}}},
    {"ramp", N_("Ramp"), N_("A floor that rises from one edge to the other"),
     CHF_CLASS_BLOCK, CHF_OBJECT_RECTANGLE, 2, 2, {{"z_height", "0"}, {"z_height_end", "16"}}},
    {"platform", N_("Platform"), N_("A block that travels there and back, and carries its riders"),
     CHF_CLASS_BLOCK, CHF_OBJECT_RECTANGLE, 2, 2, {{"move_x", "96"}}},
    {"event", N_("Character"), N_("A solid event that the action key starts"),
     CHF_CLASS_EVENT, CHF_OBJECT_RECTANGLE, 0.75, 0.75, {{"solid", "true"}}},
    {"guard", N_("Guard"), N_("A solid event that starts when it sees the player"),
     CHF_CLASS_EVENT, CHF_OBJECT_RECTANGLE, 0.75, 0.75, {{"solid", "true"}, {"trigger", "sight"}}},
    {"zone", N_("Zone"), N_("An event that starts when the player walks into it"),
     CHF_CLASS_EVENT, CHF_OBJECT_RECTANGLE, 2, 2, {{"trigger", "player_touch"}}},
    {"counter", N_("Counter"), N_("Blocks walking, but not sight or the action key"),
     CHF_CLASS_COUNTER, CHF_OBJECT_RECTANGLE, 3, 1, {{0}}},
    {"follower", N_("Follower"), N_("Walks in the player's trail"),
     CHF_CLASS_FOLLOWER, CHF_OBJECT_RECTANGLE, 0.75, 0.75, {{0}}},
    {"vehicle", N_("Vehicle"), N_("Boarded and left with the action key"),
     CHF_CLASS_VEHICLE, CHF_OBJECT_RECTANGLE, 1.25, 1.25, {{0}}},
    {"probe", N_("Probe"), N_("A sight line that should stay clear, or blocked"),
     CHF_CLASS_PROBE, CHF_OBJECT_POLYLINE, 3, 0, {{"expect", "clear"}}},
    {"goal", N_("Goal"), N_("A place that the player should reach, or never reach"),
     CHF_CLASS_GOAL, CHF_OBJECT_RECTANGLE, 1, 1, {{0}}},
};
/* clang-format on */

const chf_class *chf_class_get(chf_class_id id)
{
    return &classes[id];
}

const chf_class *chf_class_find(const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(classes); i++)
        if (g_ascii_tolower(*name) == *classes[i].name &&
            g_ascii_strcasecmp(name, classes[i].name) == 0)
            return &classes[i];
    return NULL;
}

const chf_class *chf_class_of(const chf_object *object)
{
    return chf_class_find(chf_object_class(object));
}

const chf_class_property *chf_class_find_property(const chf_class *object_class, const char *name)
{
    for (size_t i = 0; i < object_class->property_count; i++)
        if (strcmp(name, object_class->properties[i].name) == 0)
            return &object_class->properties[i];
    return NULL;
}

bool chf_class_property_read(const chf_class_property *property, const char *text, double *value)
{
    g_autofree char *trimmed = g_strstrip(g_strdup(text));
    text = trimmed;

    *value = 0;
    if (property->type == CHF_PROPERTY_BOOL) {
        bool truth = false;
        const bool known = chf_bool_parse(text, &truth);
        *value = truth;
        return known;
    }
    if (property->type == CHF_PROPERTY_STRING) {
        for (int i = 0; property->choices && property->choices[i]; i++) {
            *value = i;
            if (g_ascii_strcasecmp(text, property->choices[i]) == 0)
                return true;
        }
        return !property->choices;
    }
    if (property->type == CHF_PROPERTY_OBJECT && !*text)
        return true;
    if (!chf_number_parse(text, value) || *value < property->minimum ||
        *value > property->maximum ||
        (property->type != CHF_PROPERTY_FLOAT && *value != floor(*value)))
        return false;
    char plain[CHF_NUMBER_SIZE];
    return !property->choices ||
           g_strv_contains(property->choices, chf_number_format(*value, plain));
}

char *chf_class_property_check(const chf_class_property *property, const char *value)
{
    double read;
    if (chf_class_property_read(property, value, &read))
        return NULL;
    if (property->choices) {
        g_autofree char *all = g_strjoinv(", ", (char **)property->choices);
        return g_strconcat("one of ", all, NULL);
    }
    if (property->type == CHF_PROPERTY_BOOL)
        return g_strdup("true or false");
    if (property->type == CHF_PROPERTY_OBJECT)
        return g_strdup("the id of a polyline");
    char low[CHF_NUMBER_SIZE], high[CHF_NUMBER_SIZE];
    return g_strdup_printf(
        "a %snumber from %s to %s", property->type == CHF_PROPERTY_INT ? "whole " : "",
        chf_number_format(property->minimum, low), chf_number_format(property->maximum, high));
}

const chf_preset *chf_presets(size_t *count)
{
    *count = G_N_ELEMENTS(presets);
    return presets;
}

const chf_preset *chf_preset_find(const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(presets); i++)
        if (g_ascii_strcasecmp(name, presets[i].name) == 0)
            return &presets[i];
    return NULL;
}

const chf_object *chf_map_add_preset(chf_map *map, const chf_layer *layer, const chf_preset *preset,
                                     chf_extent box)
{
    const bool is_line = preset->shape == CHF_OBJECT_POLYLINE;
    const chf_object *object = chf_map_add_object(map, layer, preset->shape,
                                                  is_line ? (chf_extent){box.x, box.y, 0, 0} : box);
    if (is_line) {
        const chf_vertex ends[] = {{0, 0}, {box.width, box.height}};
        chf_map_set_points(map, object, ends, G_N_ELEMENTS(ends));
    }
    const chf_class *object_class = chf_class_get(preset->class_id);
    chf_map_set_class(map, object->node, object_class->name);
    for (size_t i = 0; i < G_N_ELEMENTS(preset->settings) && preset->settings[i].name; i++) {
        const char *name = preset->settings[i].name;
        const chf_class_property *property = chf_class_find_property(object_class, name);
        chf_map_set_property(map, object->node, name,
                             property ? property->type : CHF_PROPERTY_STRING,
                             preset->settings[i].value);
    }
    return object;
}
