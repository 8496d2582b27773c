/* Putting bodies into a world, and in order again when it is edited around them. */
#include "world/state.h"

#include <string.h>

/* With more bodies than this in an edited area, everyone is looked at. */
#define FEW 256

static uint8_t group_of(const chf_being *being)
{
    if (being->kind == CHF_BLOCK || being->kind == CHF_COUNTER)
        return CHF_FIXTURES;
    return being->solid ? CHF_CHARACTERS : being->loose ? CHF_GHOSTS : CHF_ZONES;
}

static void give_birth(chf_being *being, const chf_spec *spec)
{
    being->kind = spec->kind;
    being->mover = chf_mover_make(spec->box, spec->speed);
    being->z = chf_max(chf_fine_height(spec->z), 0);
    being->height = chf_max(chf_fine_height(spec->z_height), 1);
    being->z_step = chf_fine(spec->z_step, 0, CHF_MAX_HEIGHT);
    being->floor = CHF_NOBODY;
    being->facing = (chf_pixel){0, 1};

    switch (spec->kind) {
    case CHF_PLAYER:
        being->mover.move_grid = spec->move_grid;
        being->solid = being->loose = true;
        break;
    case CHF_BLOCK:
        being->solid = true;
        being->z = chf_fine_height(spec->z);
        being->height = chf_fine(spec->z_height, 0, CHF_MAX_HEIGHT);
        being->block.height_end = chf_fine(spec->z_height_end, 0, CHF_MAX_HEIGHT);
        being->block.ramp = spec->ramp;
        being->block.moves = chf_spec_is_platform(spec);
        break;
    case CHF_COUNTER:
        being->solid = true;
        being->z = 0;
        being->height = CHF_SKY;
        break;
    case CHF_EVENT:
        being->solid = spec->solid;
        being->loose = spec->route_length > 0;
        being->touches =
            spec->trigger == CHF_TRIGGER_PLAYER_TOUCH || spec->trigger == CHF_TRIGGER_EVENT_TOUCH;
        being->event.contact_tick = being->event.started_tick = INT64_MIN;
        break;
    case CHF_FOLLOWER:
    case CHF_VEHICLE:
        being->loose = true;
        break;
    }
    being->group = group_of(being);
}

static bool is_standing_event(const chf_world *world, int32_t index)
{
    return world->specs[index].kind == CHF_EVENT && world->specs[index].route_length == 0;
}

static bool is_in_wall(const chf_world *world, const chf_being *being)
{
    return chf_box_hits(world->grid, chf_box_of_rect(being->mover.box), NULL);
}

static void set_down(chf_world *world, int32_t index)
{
    chf_being *being = &world->beings[index];
    chf_settle(world, being);
    being->hovers = being->kind == CHF_EVENT && !being->grounded;
    if (world->specs[index].route_length > 0)
        chf_join_route(being, &world->specs[index]);
}

static bool needs_same_room(const chf_spec *a, const chf_spec *b)
{
    return a->kind == CHF_EVENT && b->kind == CHF_EVENT && a->solid && b->solid &&
           memcmp(&a->box, &b->box, sizeof a->box) == 0 && a->z == b->z &&
           a->z_height == b->z_height && a->z_step == b->z_step;
}

/* Copies on one spot are spread around it, or on a block stacked. Each goes on from the last. */
static void pass_heap(chf_world *world, int32_t index, int32_t last)
{
    const chf_being *before = &world->beings[last];
    chf_being *being = &world->beings[index];
    if (!needs_same_room(&world->specs[index], &world->specs[last]))
        return;
    const chf_pixel way = chf_way_to(being->mover.box, chf_corner_of(before->mover.box));
    if (!chf_is_zero(way))
        chf_find_room(world, being, 0, (uint64_t)chf_squared(way), &being->mover.box);
    else if (before->floor != CHF_NOBODY && world->beings[before->floor].kind == CHF_EVENT)
        being->z = before->z + before->height;
}

/* A solid event with no route is a character if it stands free. If not, it is a sign, a door or a
 * bell on a counter, and stays where it was put. */
void chf_populate(chf_world *world)
{
    for (int32_t i = 0; i < world->count; i++) {
        give_birth(&world->beings[i], &world->specs[i]);
        if (!world->beings[i].loose)
            chf_refile(world, &world->beings[i]);
    }
    for (int32_t i = 0; i < world->count; i++) {
        chf_being *being = &world->beings[i];
        if (is_standing_event(world, i) && being->solid)
            being->loose =
                !is_in_wall(world, being) && chf_has_room(world, being, being->mover.box, being->z);
    }
    for (int32_t i = 0, last = CHF_PLAYER_INDEX; i < world->count; i++) {
        if (!world->beings[i].loose)
            continue;
        pass_heap(world, i, last);
        set_down(world, i);
        last = i;
    }
}

/* ---- Changes from outside ---- */

static void settle_again(chf_world *world, int32_t index)
{
    chf_being *being = &world->beings[index];
    if (being->loose && is_standing_event(world, index) && is_in_wall(world, being))
        being->loose = false;
    if (being->loose)
        chf_settle(world, being);
}

void chf_settle_all(chf_world *world)
{
    for (int32_t i = 0; i < world->count; i++)
        settle_again(world, i);
    world->now.grid_revision = chf_grid_revision(world->grid);
    world->now.stirred = true;
}

/* The player is always among them: one that had no room anywhere may have some now. */
static void settle_within(chf_world *world, chf_rect area)
{
    int32_t found[FEW];
    const int32_t count = chf_world_find(world, area, found, FEW);
    if (count > FEW)
        chf_settle_all(world);
    settle_again(world, CHF_PLAYER_INDEX);
    for (int32_t i = 0; i < count && count <= FEW; i++)
        settle_again(world, found[i]);
    chf_carry_vehicle(world);
    world->now.stirred = true;
}

void chf_world_repaint(chf_world *world, chf_area cells)
{
    const int32_t width = chf_grid_cell_width(world->grid),
                  height = chf_grid_cell_height(world->grid);
    cells = chf_area_intersect(cells, chf_grid_bounds(world->grid));
    settle_within(world, (chf_rect){cells.column * width, cells.row * height, cells.columns * width,
                                    cells.rows * height});
    world->now.grid_revision = chf_grid_revision(world->grid);
}

/* Whether a character stands free is decided when a world is made, by what overlaps it. */
static bool disturbs_standing_event(const chf_world *world, int32_t index, chf_rect box)
{
    chf_search search = chf_search_begin(&world->index, CHF_SOLIDS, box);
    for (int32_t other; (other = chf_search_next(&search)) >= 0;)
        if (other != index && world->beings[other].solid &&
            (is_standing_event(world, other) || is_standing_event(world, index)))
            return true;
    return false;
}

bool chf_world_move_body(chf_world *world, int32_t index, chf_rect box)
{
    chf_being *being = &world->beings[index];
    chf_spec *spec = &world->specs[index];
    const chf_rect before = being->mover.box;
    box = chf_clamp_box(box);
    if ((spec->kind != CHF_BLOCK && spec->kind != CHF_COUNTER &&
         !is_standing_event(world, index)) ||
        (being->solid && (disturbs_standing_event(world, index, spec->box) ||
                          disturbs_standing_event(world, index, box))))
        return false;

    spec->box = box;
    *being = (chf_being){0};
    give_birth(being, spec);
    chf_refile(world, being);
    if (chf_spec_is_platform(spec))
        chf_place_platform(world, index);
    if (spec->kind == CHF_EVENT && spec->solid && !is_in_wall(world, being)) {
        being->loose = true;
        set_down(world, index);
    }
    settle_within(world, before);
    settle_within(world, being->mover.box);
    return true;
}

void chf_world_set_grid(chf_world *world, const chf_grid *grid)
{
    world->grid = grid;
    chf_settle_all(world);
}

void chf_world_place_player(chf_world *world, int32_t x, int32_t y, double z)
{
    chf_being *player = &world->beings[CHF_PLAYER_INDEX];
    chf_set_vehicle(world, world->now.vehicle);
    player->mover.box.x = chf_clamp_pixel(x);
    player->mover.box.y = chf_clamp_pixel(y);
    player->z = chf_fine(z, 0, CHF_MAX_HEIGHT);
    player->z_speed = 0;
    chf_settle(world, player);
    chf_restart_trail(world);
    for (int32_t i = 0; i < world->followers.count; i++) {
        chf_being *follower = &world->beings[world->followers.indices[i]];
        follower->mover.box = chf_rect_centred(follower->mover.box, player->mover.box);
        follower->z = player->z;
        chf_settle(world, follower);
    }
    chf_carry_vehicle(world);
}
