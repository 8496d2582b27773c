/* Followers repeat the player's own motion, a crumb for each tick of it, some way behind. */
#include "world/state.h"

/* A follower that has fallen behind catches up at this many times the player's pace. */
#define HASTE 2

/* Ticks for which one tries to walk to the trail before it is simply put there. */
#define PATIENCE (CHF_TICKS_PER_SECOND / 2)

static chf_crumb *crumb_at(const chf_world *world, int64_t number)
{
    return &world->trail[number % world->trail_length];
}

/* Adds a platform's place to a crumb's, or with a `sign` of -1 takes it away. */
static chf_crumb offset_by_platform(const chf_world *world, chf_crumb crumb, int sign)
{
    if (crumb.platform != CHF_NOBODY) {
        const chf_being *platform = &world->beings[crumb.platform];
        crumb.box.x += sign * platform->mover.box.x;
        crumb.box.y += sign * platform->mover.box.y;
        crumb.z += sign * platform->z;
    }
    return crumb;
}

static chf_crumb crumb_of_player(const chf_world *world, int64_t walked)
{
    const chf_being *player = &world->beings[CHF_PLAYER_INDEX];
    const int32_t platform = chf_is_platform(world, player->floor) ? player->floor : CHF_NOBODY;
    const chf_crumb crumb = {walked,   player->z,      player->mover.box,
                             platform, player->facing, player->grounded};
    return offset_by_platform(world, crumb, -1);
}

void chf_restart_trail(chf_world *world)
{
    if (world->followers.count == 0)
        return;
    world->now.oldest_crumb = world->now.newest_crumb = 0;
    *crumb_at(world, 0) = crumb_of_player(world, 0);
    for (int32_t i = 0; i < world->followers.count; i++) {
        chf_being *follower = &world->beings[world->followers.indices[i]];
        follower->follower.crumb = 0;
        follower->follower.delay = 0;
        follower->follower.joined = false;
    }
}

/* A jump on the spot leaves no trail, or followers would fall behind repeating it. */
static void forget_jump_on_the_spot(chf_world *world, int64_t walked)
{
    int64_t take_off = world->now.newest_crumb;
    while (take_off > world->now.oldest_crumb && !crumb_at(world, take_off)->grounded)
        take_off--;
    if (crumb_at(world, take_off)->walked == walked)
        world->now.newest_crumb = take_off - 1;
}

void chf_extend_trail(chf_world *world, chf_rect box_before)
{
    if (world->followers.count == 0)
        return;
    const chf_being *player = &world->beings[CHF_PLAYER_INDEX];
    const chf_crumb *last = crumb_at(world, world->now.newest_crumb);
    const int64_t stride = chf_length((player->mover.box.x - box_before.x) * CHF_FINE,
                                      (player->mover.box.y - box_before.y) * CHF_FINE);
    if (stride == 0 && player->grounded && last->grounded)
        return;
    const chf_crumb crumb = crumb_of_player(world, last->walked + stride);
    if (stride == 0 && player->grounded)
        forget_jump_on_the_spot(world, crumb.walked);
    *crumb_at(world, ++world->now.newest_crumb) = crumb;
    world->now.oldest_crumb =
        chf_max(world->now.oldest_crumb, world->now.newest_crumb - world->trail_length + 1);
}

/* It keeps its distance, but does not wait in mid-jump, or ashore while the player rides away. */
static int64_t next_crumb(const chf_world *world, const chf_being *follower)
{
    const int64_t newest = world->now.newest_crumb;
    const chf_crumb *head = crumb_at(world, newest);
    const int64_t from = chf_clamp(follower->follower.crumb, world->now.oldest_crumb, newest);
    int64_t number = from;
    while (number < chf_min(from + HASTE, newest) &&
           head->walked - crumb_at(world, number + 1)->walked >= follower->follower.gap)
        number++;
    const chf_crumb *crumb = crumb_at(world, number);
    const bool left_ashore = head->platform != CHF_NOBODY && crumb->platform != head->platform;
    return number == from && number < newest && (!crumb->grounded || left_ashore) ? number + 1
                                                                                  : number;
}

/* One that is not yet on the trail walks up to it. Returns whether it is there. */
static bool join(chf_world *world, chf_being *follower, chf_rect box)
{
    const double speed = world->beings[CHF_PLAYER_INDEX].mover.speed;
    follower->mover.speed = HASTE * speed;
    chf_walk_being_to(world, follower, (chf_pixel){box.x, box.y});
    follower->follower.delay += !chf_is_zero(follower->mover.normal);
    world->now.stirred = true;
    return (follower->mover.box.x == box.x && follower->mover.box.y == box.y) ||
           follower->follower.delay >= PATIENCE;
}

void chf_follow(chf_world *world, chf_being *follower)
{
    const int64_t number = next_crumb(world, follower);
    const chf_crumb crumb = offset_by_platform(world, *crumb_at(world, number), 1);
    const chf_rect box = chf_rect_centred(follower->mover.box, crumb.box);
    bool moves_on = number != follower->follower.crumb;
    follower->follower.crumb = number;
    if (!follower->follower.joined)
        moves_on = follower->follower.joined = number > 0 && join(world, follower, box);

    if (moves_on) {
        follower->mover = chf_mover_make(box, 0);
        follower->z = chf_max(crumb.z, 0);
        follower->z_speed = 0;
        follower->facing = crumb.facing;
        world->now.stirred = true;
    }
    /* It may be larger than the player, or a platform may have come in since. */
    if (moves_on || !chf_has_room(world, follower, follower->mover.box, follower->z))
        chf_settle(world, follower);
    else
        chf_fall(world, follower);
}
