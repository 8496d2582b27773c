#include "core/stage.h"

Stage *stage_new(int32_t x, int32_t y)
{
    Stage *stage = g_new0(Stage, 1);
    stage->grid = chf_grid_new((chf_area){0, 0, 40, 40}, 32, 32);
    stage_add(stage, CHF_PLAYER, (chf_rect){x, y, 24, 24});
    return stage;
}

void stage_free(Stage *stage)
{
    chf_world_free(stage->world);
    chf_grid_free(stage->grid);
    g_free(stage);
}

chf_spec *stage_add(Stage *stage, chf_kind kind, chf_rect box)
{
    g_assert_cmpint(stage->count, <, STAGE_ROOM);
    chf_spec *spec = &stage->specs[stage->count++];
    *spec = chf_spec_make(kind, box);
    spec->id = (uint32_t)stage->count;
    return spec;
}

chf_spec *stage_block(Stage *stage, chf_rect box, double z, double height)
{
    chf_spec *block = stage_add(stage, CHF_BLOCK, box);
    block->z = z;
    block->z_height = height;
    return block;
}

chf_spec *stage_ramp(Stage *stage, chf_rect box, chf_ramp axis, double from, double to)
{
    chf_spec *ramp = stage_block(stage, box, 0, from);
    ramp->ramp = axis;
    ramp->z_height_end = to;
    return ramp;
}

chf_spec *stage_event(Stage *stage, chf_rect box, chf_trigger trigger, bool solid)
{
    chf_spec *event = stage_add(stage, CHF_EVENT, box);
    event->trigger = trigger;
    event->solid = solid;
    return event;
}

chf_spec *stage_patrol(Stage *stage, const chf_pixel *route, int32_t length, chf_trigger trigger)
{
    chf_spec *event =
        stage_event(stage, (chf_rect){route->x - 12, route->y - 12, 24, 24}, trigger, true);
    event->route = route;
    event->route_length = length;
    return event;
}

chf_world *stage_world(Stage *stage)
{
    if (!stage->world)
        stage->world = chf_world_new(stage->grid, stage->specs, stage->count);
    g_assert_nonnull(stage->world);
    return stage->world;
}

chf_body stage_body(Stage *stage, int32_t index)
{
    return chf_world_body(stage_world(stage), index);
}

chf_rect stage_box(Stage *stage, int32_t index)
{
    return stage_body(stage, index).mover.box;
}

chf_body stage_tick(Stage *stage, chf_input input)
{
    chf_world_tick(stage_world(stage), &input, NULL);
    for (int32_t i = 0; i < chf_world_started_count(stage->world); i++)
        stage->starts[chf_world_started(stage->world, i)]++;
    return stage_body(stage, 0);
}

chf_body stage_walk(Stage *stage, int ticks, double dx, double dy)
{
    for (int i = 0; i < ticks; i++)
        stage_tick(stage, (chf_input){.dx = dx, .dy = dy});
    return stage_body(stage, 0);
}
