/* The class table, and reading a map's objects as a level. */
#include "tmx/files.h"

#include <chamfer/tmx/level.h>

#define PROPERTY(name, value) "<property name=\"" name "\" value=\"" value "\"/>"
#define OBJECT(attributes, properties)                                                             \
    "<object " attributes "><properties>" properties "</properties></object>\n"

static chf_map *map_with(const char *objects)
{
    g_autofree char *text =
        g_strconcat(MAP_START "<objectgroup>\n", objects, "</objectgroup></map>", NULL);
    return load_text(text);
}

static void assert_box(chf_rect box, int32_t x, int32_t y, int32_t width, int32_t height)
{
    g_assert_cmpint(box.x, ==, x);
    g_assert_cmpint(box.y, ==, y);
    g_assert_cmpint(box.width, ==, width);
    g_assert_cmpint(box.height, ==, height);
}

static void test_table_has_the_defaults_of_core(void)
{
    for (chf_class_id id = 0; id < CHF_CLASS_COUNT; id++) {
        const chf_class *object_class = chf_class_get(id);
        const chf_spec spec = chf_spec_make((chf_kind)MIN(id, CHF_CLASS_VEHICLE), (chf_rect){0});
        g_assert_cmpint(object_class->id, ==, id);
        g_assert_cmpint(chf_preset_find(object_class->name)->class_id, ==, id);
        for (size_t i = 0; i < object_class->property_count; i++) {
            const chf_class_property *property = &object_class->properties[i];
            const void *field = (const char *)&spec + property->field;
            double value;
            if (!*property->fallback)
                continue;
            g_assert_true(chf_class_property_read(property, property->fallback, &value));
            if (id <= CHF_CLASS_VEHICLE && property->field)
                g_assert_cmpfloat(value, ==,
                                  property->type == CHF_PROPERTY_FLOAT ? *(const double *)field
                                  : property->type == CHF_PROPERTY_INT ? *(const int32_t *)field
                                                                       : *(const bool *)field);
        }
    }
}

static void test_every_preset_is_sound(void)
{
    g_autoptr(chf_map) map = map_with("");
    size_t count;
    const chf_preset *presets = chf_presets(&count);
    for (size_t i = 0; i < count; i++) {
        const chf_object *object =
            chf_map_add_preset(map, map->layers[0], &presets[i], (chf_extent){4, 5, 6, 7});
        g_assert_cmpint(chf_class_of(object)->id, ==, presets[i].class_id);
    }
    g_autoptr(chf_map) saved = reloaded(map);
    g_autoptr(chf_level) level = chf_level_new(saved);
    g_assert_cmpuint(level->fault_count, ==, 0);
    g_assert_cmpuint((size_t)level->count + level->probe_count + level->goal_count, ==, count);
    g_assert_cmpint(level->specs[2].ramp, ==, CHF_RAMP_X);
    g_assert_true(level->specs[4].solid);
    g_assert_cmpint(level->probes[0].line.to.y, ==, 12 * CHF_PX);
}

static void test_reads_properties_as_people_write_them(void)
{
    g_autoptr(chf_map) map = map_with(
        OBJECT("id='1' class='Block' x='1' y='2' width='3' height='4'",
               PROPERTY("z_height_end", " 2.5 ") PROPERTY("axis", "Y") PROPERTY("period", "60.0"))
            OBJECT("id='2' type='EVENT' name='Ann' width='8' height='8'",
                   PROPERTY("trigger", "Event_Touch") PROPERTY("solid", "1") PROPERTY("route", "4")
                       PROPERTY("message", "Hi"))
                OBJECT("id='3' type='player' width='9' height='8'",
                       PROPERTY("move_grid", "8")
                           PROPERTY("colour", "red")) "<object id='4' x='10' y='20'><polygon "
                                                      "points='0,0 5.4,-3.6 9,9'/></object>"
                                                      "<object id='5' type='player' width='1' "
                                                      "height='1'/><object id='6' type='door'/>");
    g_autoptr(chf_level) level = chf_level_new(map);
    g_assert_cmpuint(level->fault_count, ==, 0);
    g_assert_cmpint(level->count, ==, 3);
    g_assert_cmpuint(level->specs[0].id, ==, 3);
    g_assert_cmpint(level->specs[0].move_grid, ==, 8);

    const chf_spec *ramp = &level->specs[1], *event = &level->specs[2];
    g_assert_cmpint(ramp->ramp, ==, CHF_RAMP_Y);
    g_assert_cmpfloat(ramp->z_height_end, ==, 2.5);
    g_assert_cmpint(ramp->period, ==, 60);
    g_assert_cmpint(event->trigger, ==, CHF_TRIGGER_EVENT_TOUCH);
    g_assert_true(event->solid && event->route_loops);
    g_assert_cmpint(event->route[1].x, ==, 15);
    g_assert_cmpint(event->route[1].y, ==, 16);
    g_assert_cmpstr(level->origins[2].name, ==, "Ann");
    g_assert_cmpstr(level->origins[2].message, ==, "Hi");
}

static void test_places(void)
{
    g_autoptr(chf_map) map = load_text(
        MAP_START "<group offsetx='100'><objectgroup offsety='10' visible='0'>"
                  "<object type='event' x='20' y='20'><point/></object>"
                  "<object type='counter' x='20' y='20' width='30' height='10' rotation='90'/>"
                  "<object type='block' x='0.4' y='0' width='10.4' height='5'/>"
                  "<object type='block' x='10.8' y='0' width='10' height='5'/>"
                  "<object type='goal' x='1.9' y='2'><point/></object>"
                  "</objectgroup></group></map>");
    g_autoptr(chf_level) level = chf_level_new(map);
    g_assert_false(level->has_player);
    assert_box(level->specs[0].box, 0, 0, 12, 12);
    assert_box(level->specs[1].box, 114, 24, 12, 12);
    assert_box(level->specs[2].box, 110, 30, 10, 30);
    assert_box(level->specs[3].box, 100, 10, 11, 5);
    assert_box(level->specs[4].box, 111, 10, 10, 5);
    assert_box(level->goals[0].box, 101, 12, 1, 1);
}

static void test_wrong_values_are_named(void)
{
    const struct {
        const char *object, *message;
    } cases[] = {
        {OBJECT("id='7' type='player' name='Bo'", PROPERTY("speed", "fast")),
         "player \"Bo\" (object 7): speed is \"fast\", but must be a number from 0.05 to 1000"},
        {OBJECT("id='7' type='player'", PROPERTY("speed", "1,5")), "player 7: speed is \"1,5\"*"},
        {OBJECT("id='7' type='player'", PROPERTY("move_grid", "5")), "*one of 0, 4, 8, 16, 32"},
        {OBJECT("id='7' type='block'", PROPERTY("period", "2.5")), "*a whole number from 2 to *"},
        {OBJECT("id='7' type='block'", PROPERTY("axis", "z")), "*axis is \"z\"*one of x, y"},
        {OBJECT("id='7' type='block'", PROPERTY("z_height", "nan")), "*z_height is \"nan\"*"},
        {OBJECT("id='7' type='event'", PROPERTY("solid", "maybe")), "*must be true or false"},
        {OBJECT("id='7' type='event'", PROPERTY("trigger", "touch")),
         "*one of action, player_touch*"},
        {OBJECT("id='7' type='event'", PROPERTY("route", "9")), "*no object has that id"},
        {OBJECT("id='7' type='event'", PROPERTY("route", "7")), "*which that object is not"},
        {OBJECT("id='7' type='goal'", PROPERTY("expect", "clear")), "*reachable, unreachable"},
        {"<object id='7' type='probe' width='4' height='4'/>", "*a polyline of two points"},
        {"<object id='7' type='block' x='1e30' width='4' height='4'/>", "*from the origin"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(chf_map) map = map_with(cases[i].object);
        g_autoptr(chf_level) level = chf_level_new(map);
        g_assert_cmpuint(level->fault_count, ==, 1);
        g_assert_cmpuint(level->faults[0].id, ==, 7);
        g_assert_cmpint(level->faults[0].line, ==, 3);
        if (!g_pattern_match_simple(cases[i].message, level->faults[0].message))
            g_assert_cmpstr(level->faults[0].message, ==, cases[i].message);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/level/table-has-the-defaults-of-core", test_table_has_the_defaults_of_core);
    g_test_add_func("/level/every-preset-is-sound", test_every_preset_is_sound);
    g_test_add_func("/level/reads-properties-as-people-write-them",
                    test_reads_properties_as_people_write_them);
    g_test_add_func("/level/places", test_places);
    g_test_add_func("/level/wrong-values-are-named", test_wrong_values_are_named);
    return g_test_run();
}
