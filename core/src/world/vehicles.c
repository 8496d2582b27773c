/* Boarding vehicles, riding in them and leaving them. */
#include "world/state.h"

bool chf_can_board(const chf_world *world, const chf_being *vehicle)
{
    return !chf_box_hits(world->grid, chf_box_of_rect(vehicle->mover.box), NULL) &&
           chf_has_room(world, &world->beings[CHF_PLAYER_INDEX], vehicle->mover.box, vehicle->z);
}

void chf_set_vehicle(chf_world *world, int32_t vehicle)
{
    chf_being *player = &world->beings[CHF_PLAYER_INDEX];
    if (world->now.vehicle != CHF_NOBODY)
        world->beings[world->now.vehicle].loose = true;
    if (vehicle != CHF_NOBODY)
        world->beings[vehicle].loose = false;
    world->now.vehicle = vehicle;
    world->now.stirred = true;

    const chf_spec *spec = &world->specs[vehicle == CHF_NOBODY ? CHF_PLAYER_INDEX : vehicle];
    player->mover = chf_mover_make(chf_rect_centred(spec->box, player->mover.box), spec->speed);
    player->mover.move_grid = world->specs[CHF_PLAYER_INDEX].move_grid;
    chf_refile(world, player);
}

void chf_board(chf_world *world, int32_t index)
{
    chf_being *player = &world->beings[CHF_PLAYER_INDEX];
    const chf_being *vehicle = &world->beings[index];
    const chf_rect box_before = player->mover.box;
    const int64_t z_before = player->z;
    chf_set_vehicle(world, index);
    player->mover.box = vehicle->mover.box;
    player->z = vehicle->z;
    player->z_speed = vehicle->z_speed;
    chf_settle(world, player);
    chf_notice_move(world, player, box_before, z_before);
}

/* The player gets off at a place that lies side by side with the vehicle, so never beyond a wall;
 * and not in mid-air, where boarding again would gain height. */
void chf_leave_vehicle(chf_world *world)
{
    chf_being *player = &world->beings[CHF_PLAYER_INDEX];
    const chf_rect aboard = player->mover.box;
    chf_rect box = chf_rect_centred(world->specs[CHF_PLAYER_INDEX].box, aboard);
    const int32_t range = (int32_t)chf_max(box.width, box.height);
    if (!player->grounded || !chf_find_room(world, player, range, 0, &box) ||
        (!chf_rects_overlap(chf_widened(aboard, 1, 0), box) &&
         !chf_rects_overlap(chf_widened(aboard, 0, 1), box)))
        return;
    chf_set_vehicle(world, CHF_NOBODY);
    player->mover.box = box;
    chf_settle(world, player);
    chf_notice_move(world, player, aboard, player->z);
}

void chf_carry_vehicle(chf_world *world)
{
    if (world->now.vehicle == CHF_NOBODY)
        return;
    const chf_being *player = &world->beings[CHF_PLAYER_INDEX];
    chf_being *vehicle = &world->beings[world->now.vehicle];
    vehicle->facing = player->facing;
    vehicle->z_speed = player->z_speed;
    /* It could not stay on an event's head, since events do not stop it. */
    const bool on_event =
        player->floor != CHF_NOBODY && world->beings[player->floor].kind == CHF_EVENT;
    chf_put(world, vehicle, player->mover.box,
            (chf_footing){player->z, on_event ? CHF_NOBODY : player->floor,
                          player->grounded && !on_event});
}
