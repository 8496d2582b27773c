/* A game made of libchamfer and level.h. It runs a `play` script, or with an argument answers
 * points. */
#include "level.h"

#include <chamfer/query.h>
#include <stdio.h>
#include <string.h>

static void print_hex(const char *text)
{
    for (; *text; text++)
        printf("%02x", (unsigned char)*text);
    putchar('\n');
}

static void answer(const chf_grid *grid)
{
    for (double x, y; scanf(" point %lf %lf", &x, &y) == 2;) {
        const chf_point point = {(chf_fixed)(x * CHF_PX), (chf_fixed)(y * CHF_PX)};
        puts(chf_point_hits(grid, point, NULL) ? "hit" : "free");
    }
    print_hex(level_objects[0].name);
    print_hex(level_objects[0].properties[0].name);
    print_hex(level_objects[0].properties[0].value);
}

static void play(const chf_grid *grid)
{
    chf_world *world = level_new_world(grid);
    for (char line[80]; fgets(line, sizeof line, stdin);) {
        int ticks = 0;
        chf_input input = {.jump = strstr(line, "jump"), .action = strstr(line, "action")};
        sscanf(line, "%d %lf %lf", &ticks, &input.dx, &input.dy);
        for (; ticks > 0; ticks--, input.jump = input.action = false) {
            chf_world_tick(world, &input, NULL);
            const chf_body player = chf_world_body(world, 0);
            printf("%d %d %d %.15g", (int)chf_world_clock(world), player.mover.box.x,
                   player.mover.box.y, player.z);
            for (int32_t i = 0; i < chf_world_started_count(world); i++)
                printf(" event:%s", level_names[chf_world_started(world, i)]);
            putchar('\n');
        }
    }
    chf_world_free(world);
}

int main(int argc, char **argv)
{
    (void)argv;
    chf_grid *grid = level_new_grid();
    (argc > 1 ? answer : play)(grid);
    chf_grid_free(grid);
    return 0;
}
