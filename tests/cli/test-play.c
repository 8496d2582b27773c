/* chamfer-cli play, and the sample levels. */
#include "cli/shell.h"

#define MAP(objects)                                                                               \
    "<map orientation='orthogonal' width='10' height='10' tilewidth='32' tileheight='32'>\n"       \
    "<objectgroup>\n" objects "</objectgroup></map>"

static Scratch *scratch_with(const char *map)
{
    Scratch *scratch = scratch_new();
    g_free(scratch_write(scratch, "map.tmx", map));
    return scratch;
}

static void test_prints_positions_and_events(void)
{
    g_autoptr(Scratch) scratch = scratch_with(
        MAP("<object type='player' x='10' y='20' width='8' height='8'/>"
            "<object type='event' name='Café 100%' x='0' y='0' width='99' height='99'/>"));
    assert_prints(scratch, "printf '2 1 0 jump action\\n1 0 -0.5' | chamfer-cli play map.tmx",
                  "1 13 20 6 event:Caf%C3%A9%20100%25\n2 16 20 11.5\n3 16 19 16.5\n");
    assert_prints(
        scratch,
        "echo 9 1 1 | chamfer-cli play map.tmx --at 0,0 --size 20x300 --speed 1000 | tail -1",
        "9 300 20 0\n");
}

static void test_options_override_the_script(void)
{
    g_autoptr(Scratch) scratch = scratch_with(MAP(""));
    assert_prints(scratch, "printf 'at 5 6 10\\nspeed 2\\n1 1 0' | chamfer-cli play map.tmx",
                  "1 7 6 10\n");
    assert_prints(scratch,
                  "printf 'at 5 6 10\\nspeed 2\\n1 1 0' | chamfer-cli play map.tmx --at 1,1",
                  "1 3 1 0\n");
    assert_prints(scratch, "echo 1 0 0 | chamfer-cli play map.tmx", "1 148 148 0\n");
}

static void test_reads_scripts_as_people_type_them(void)
{
    g_autoptr(Scratch) scratch = scratch_with(MAP(""));
    const char *const scripts[] = {
        "2 -1 0 jump\n",
        "\xef\xbb\xbf# left\r\n\r\n 2\t-1.0 +0  JUMP # go\r\n",
        "2,-1,0,jump",
        "2, -1, 0, jump",
        "2;-1;0;Jump;\n;;",
        "0 1 1\n1 −1 0 jump\n1.0 -1 0",
        "# left\r1 -1 0 jump\r1 -1 0\r",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(scripts); i++) {
        g_free(scratch_write(scratch, "script", scripts[i]));
        assert_prints(scratch, "chamfer-cli play map.tmx --at 50,50 < script",
                      "1 47 50 6\n2 44 50 11.5\n");
    }
}

static void test_refuses_bad_input(void)
{
    g_autoptr(Scratch) scratch = scratch_with(MAP(""));
    const char *const cases[][3] = {
        {"1 0 0\\n5 1", "", "*<stdin>:2: DY is missing*"},
        {"1 0 0\\r\\n\\r\\n1 0 0\\r\\r5 1", "", "*<stdin>:5: DY is missing*"},
        {"5 2 0", "", "*<stdin>:1: DX must be a number from -1 to 1, not \"2\"*"},
        {"5 0,5 0", "", "*not \"0,5\"*"},
        {"1.5 1 0", "", "*TICKS must be a whole number*"},
        {"5 1 0 run", "", "*no button \"run\"*"},
        {"1 0 0\\nspeed 2", "", "*<stdin>:2: *before the first tick*"},
        {"size 1 2 3", "", "*too many numbers*"},
        {"1 0 0", "--at 5", "*--at takes X,Y*"},
        {"1 0 0", "--at 0.5,1", "*whole px*"},
        {"1 0 0", "--speed 0", "*--speed takes a number from 0.05 to 1000*"},
        {"1 0 0", "--size 400x4", "*map.tmx: there is no room anywhere for a hitbox of 400x4\n"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *line =
            g_strdup_printf("printf '%s' | chamfer-cli play map.tmx %s", cases[i][0], cases[i][1]);
        assert_refuses(scratch, line, cases[i][2]);
    }
}

static void test_refuses_a_wrong_property(void)
{
    g_autoptr(Scratch) scratch =
        scratch_with(MAP("<object id='4' type='block' name='Lift'><properties>\n"
                         "<property name='period' value='slow'/></properties></object>"));
    assert_refuses(scratch, "chamfer-cli play map.tmx <<< '1 0 0'",
                   "*map.tmx:4: block \"Lift\" (object 4): period is \"slow\"*");
}

static void test_samples(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    assert_prints(scratch, "chamfer-cli check --strict \"$CHAMFER_SOURCE\"/data/samples/*.tmx", "");
    assert_prints(scratch,
                  "printf '40 0 -1\\n4 -1 0\\n60 0 -1\\n1 0 0 action' |"
                  " chamfer-cli play \"$CHAMFER_SOURCE\"/data/samples/library.tmx | tail -1",
                  "105 184 192 0 event:Librarian\n");
    assert_prints(scratch,
                  "printf '5 -1 0\\n85 0 -1\\n75 1 0\\n125 0 0\\n20 1 0\\n130 0 0\\n35 1 0\\n"
                  "110 0 0\\n25 1 0\\n130 0 0\\n30 1 0' |"
                  " chamfer-cli play \"$CHAMFER_SOURCE\"/data/samples/course.tmx |"
                  " grep event | cut -d' ' -f4-",
                  "96 event:Finish\n");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/play/prints-positions-and-events", test_prints_positions_and_events);
    g_test_add_func("/play/options-override-the-script", test_options_override_the_script);
    g_test_add_func("/play/reads-scripts-as-people-type-them",
                    test_reads_scripts_as_people_type_them);
    g_test_add_func("/play/refuses-bad-input", test_refuses_bad_input);
    g_test_add_func("/play/refuses-a-wrong-property", test_refuses_a_wrong_property);
    g_test_add_func("/play/samples", test_samples);
    return g_test_run();
}
