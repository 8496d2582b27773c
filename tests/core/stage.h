/* A small world for a test, put together piece by piece. It starts at its first tick. */
#pragma once

#include "core/grids.h"

#include <chamfer/world.h>

#define STAGE_ROOM 16

typedef struct {
    chf_grid *grid;
    chf_spec specs[STAGE_ROOM]; /* specs[0] is the player */
    int32_t count;
    chf_world *world;
    int starts[STAGE_ROOM]; /* how often each event has started */
} Stage;

/* An empty room of 40×40 cells of 32 px, and a 24×24 player. */
Stage *stage_new(int32_t x, int32_t y);
void stage_free(Stage *stage);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Stage, stage_free)

/* Bodies are numbered from 1 as they are added. */
chf_spec *stage_add(Stage *stage, chf_kind kind, chf_rect box);
chf_spec *stage_block(Stage *stage, chf_rect box, double z, double height);
chf_spec *stage_ramp(Stage *stage, chf_rect box, chf_ramp axis, double from, double to);
chf_spec *stage_event(Stage *stage, chf_rect box, chf_trigger trigger, bool solid);

/* A solid 24×24 event on the first point of `route`, which must outlive the first tick. */
chf_spec *stage_patrol(Stage *stage, const chf_pixel *route, int32_t length, chf_trigger trigger);

chf_world *stage_world(Stage *stage);
chf_body stage_body(Stage *stage, int32_t index);
chf_rect stage_box(Stage *stage, int32_t index);

/* Each returns the player afterwards. */
chf_body stage_tick(Stage *stage, chf_input input);
chf_body stage_walk(Stage *stage, int ticks, double dx, double dy);

#define JUMP ((chf_input){.jump = true})
#define ACT ((chf_input){.action = true})
