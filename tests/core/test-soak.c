/* Millions of random ticks. tests/engines/test-compilers.c runs the same under other compilers. */
#include "core/soak.h"

#include <glib.h>

static void test_walking_never_overlaps_a_wall(void)
{
    const Soak soak = soak_walls();
    g_assert_cmpint(soak.ticks, ==, 1000000);
    g_assert_cmpint(soak.faults, ==, 0);
    g_assert_cmpint(soak.contacts, >, 200000);
}

static void test_nobody_is_ever_inside_anything(void)
{
    const Soak soak = soak_world(g_test_thorough() ? 10000 : 500);
    g_assert_cmpint(soak.ticks, >=, 1000000);
    g_assert_cmpint(soak.faults, ==, 0);
    g_assert_cmpint(soak.contacts, >, 200000);
    g_assert_cmpint(soak.rides, >, 100000);
    g_assert_cmpint(soak.events, >, 1000);
    g_assert_cmpint(soak.boardings, >, 100);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/soak/walking-never-overlaps-a-wall", test_walking_never_overlaps_a_wall);
    g_test_add_func("/soak/nobody-is-ever-inside-anything", test_nobody_is_ever_inside_anything);
    return g_test_run();
}
