/* A tick earns distance, and each one-pixel step spends as much of it as it advances along the
 * heading, or along the face that it slides on. That keeps the speed true in every direction with
 * no rounding of positions. */
#include "world/walk.h"

#include <chamfer/place.h>

/* Tangents, in ten-thousandths. */
enum {
    TAN_15_DEGREES = 2680,
    TAN_22_5_DEGREES = 4142,
    TAN_45_DEGREES = 10000,
};

/* A corner can touch two faces, and a slide can run into a third. */
#define MOST_FACES 3

typedef struct {
    chf_pixel vector;
    chf_pixel straight, diagonal; /* the two steps that it is made of */
    int32_t share;                /* of the steps that are diagonal, in millionths */
    int32_t cost;                 /* of either step */
} heading;

static int64_t dot(chf_pixel a, chf_pixel b)
{
    return (int64_t)a.x * b.x + (int64_t)a.y * b.y;
}

static int64_t cross(chf_pixel a, chf_pixel b)
{
    return (int64_t)a.x * b.y - (int64_t)a.y * b.x;
}

static bool same(chf_pixel a, chf_pixel b)
{
    return a.x == b.x && a.y == b.y;
}

static bool is_oblique(chf_pixel vector)
{
    return vector.x != 0 && vector.y != 0;
}

static chf_pixel signs(chf_pixel vector)
{
    return (chf_pixel){chf_sign(vector.x), chf_sign(vector.y)};
}

static chf_pixel step_into(chf_pixel face)
{
    return (chf_pixel){-chf_sign(face.x), -chf_sign(face.y)};
}

static chf_pixel step_along_longer_axis(chf_pixel vector)
{
    return chf_abs(vector.x) >= chf_abs(vector.y) ? (chf_pixel){chf_sign(vector.x), 0}
                                                  : (chf_pixel){0, chf_sign(vector.y)};
}

static int64_t longer_side(chf_pixel vector)
{
    return chf_max(chf_abs(vector.x), chf_abs(vector.y));
}

/* `vector` is not zero. */
static heading heading_of(chf_pixel vector)
{
    heading made = {vector, step_along_longer_axis(vector), signs(vector), 0, CHF_FINE};
    if (is_oblique(vector)) {
        const int64_t longer = longer_side(vector);
        const int64_t shorter = chf_min(chf_abs(vector.x), chf_abs(vector.y));
        made.share = (int32_t)((shorter * CHF_FINE + longer / 2) / longer);
        made.cost = (int32_t)chf_length(CHF_FINE, made.share);
    }
    return made;
}

/* How far a step advances along a face, either way. */
static int32_t cost_along(chf_pixel face, chf_pixel step)
{
    if (!is_oblique(face))
        return CHF_FINE;
    const heading along = heading_of((chf_pixel){face.y, -face.x});
    const int64_t straight = dot(step, along.straight);
    const int64_t aside = dot(step, along.diagonal) - straight;
    return (int32_t)(chf_abs(straight * CHF_FINE + aside * along.share) * CHF_FINE / along.cost);
}

/* ---- What is in the way ---- */

bool chf_wall_stops(const chf_grid *grid, chf_rect box, chf_pixel step, chf_trace *trace)
{
    if (!is_oblique(step))
        return chf_box_hits(grid, chf_box_of_rect(chf_rect_moved(box, step)), trace);
    const chf_point motion = {step.x * CHF_PX, step.y * CHF_PX};
    return chf_box_hits(grid, chf_box_of_rect(chf_rect_stretched(box, step)), trace) &&
           chf_sweep_hits(grid, chf_box_of_rect(box), motion, NULL, trace);
}

static bool wall_stops(const chf_walk *walk, chf_pixel step)
{
    return !walk->in_the_open && chf_wall_stops(walk->grid, walk->mover->box, step, walk->trace);
}

/* On whole pixels a hitbox's corner often meets the very point where a slope ends, and either face
 * would do as the sweep's answer. A box that is a hair smaller meets the one that goes on. */
static bool meets_wall(const chf_walk *walk, chf_pixel step, chf_pixel *face)
{
    const bool expected = dot(step, walk->mover->normal) < 0;
    if (walk->in_the_open || (!expected && !wall_stops(walk, step)))
        return false;

    const chf_box box = chf_box_of_rect(walk->mover->box);
    const chf_box inner = {box.x + 1, box.y + 2, box.width - 2, box.height - 4};
    const chf_point motion = {step.x * CHF_PX, step.y * CHF_PX};
    chf_hit hit;
    if (!chf_sweep_hits(walk->grid, inner, motion, &hit, walk->trace) &&
        !(wall_stops(walk, step) && chf_sweep_hits(walk->grid, box, motion, &hit, walk->trace)))
        return false;
    *face = hit.normal;
    return true;
}

/* A diagonal step sweeps the pixels of both straight steps that it is made of. */
static bool obstacle_stops(const chf_walk *walk, chf_pixel step, chf_pixel *face)
{
    const chf_pixel parts[] = {{step.x, 0}, {0, step.y}, step};
    for (int i = is_oblique(step) ? 0 : 2; i < 3; i++) {
        if (!walk->obstacles->allows(walk->context, parts[i])) {
            if (face)
                *face = step_into(step_along_longer_axis(parts[i]));
            return true;
        }
    }
    return false;
}

/* Takes the step if it is free. If not, gives the face that is in its way, unless `face` is NULL.
 */
static bool try_step(chf_walk *walk, chf_pixel step, chf_pixel *face)
{
    if (face ? meets_wall(walk, step, face) : wall_stops(walk, step))
        return false;
    if (!walk->obstacles) {
        walk->mover->box = chf_rect_moved(walk->mover->box, step);
        return true;
    }
    if (obstacle_stops(walk, step, face))
        return false;
    walk->obstacles->take(walk->context, step);
    return true;
}

/* ---- Meeting a face ---- */

/* Along an axis even the steepest slope is slid on, since keys cannot aim better. */
static bool is_square_on(chf_pixel vector, chf_pixel face)
{
    const int64_t tolerance = is_oblique(vector) ? TAN_15_DEGREES : 0;
    return chf_abs(cross(vector, face)) * TAN_45_DEGREES <= -dot(vector, face) * tolerance;
}

/* The way along a face that goes with the heading. Its two steps are the same unless the face is an
 * uneven slope: then `inward` leads a little into it, and `outward` a little away. */
typedef struct {
    chf_pixel along, inward, outward;
} slide_way;

static slide_way slide_way_on(chf_pixel face, const heading *way)
{
    const int side = cross(face, way->vector) < 0 ? 1 : -1;
    const chf_pixel along = {side * face.y, -side * face.x};
    const chf_pixel straight = step_along_longer_axis(along), diagonal = signs(along);
    const int64_t lean = dot(diagonal, face);
    return (slide_way){along, lean <= 0 ? diagonal : straight, lean >= 0 ? diagonal : straight};
}

/* An outward step may lose ground. The next face must not win that back by undoing the step, or the
 * two would take turns for ever. */
static bool undoes_slide(const chf_mover *mover, const heading *way, chf_pixel step)
{
    return is_oblique(mover->normal) && dot(step, way->vector) > 0 &&
           same(slide_way_on(mover->normal, way).outward, (chf_pixel){-step.x, -step.y});
}

/* A straight step may still fit where the diagonal one does not. */
static bool close_gap(chf_walk *walk, const heading *way, chf_pixel face)
{
    const chf_pixel steps[] = {{way->diagonal.x, 0}, {0, way->diagonal.y}};
    for (int i = 0; i < 2 && is_oblique(way->vector); i++) {
        if (dot(steps[i], face) < 0 && !undoes_slide(walk->mover, way, steps[i]) &&
            try_step(walk, steps[i], NULL)) {
            walk->mover->carry -= CHF_FINE;
            return true;
        }
    }
    return false;
}

/* Whether outward steps would come to an inward one, and leave it further on than it is now. */
static bool slide_gains(const chf_walk *walk, const heading *way, slide_way slide)
{
    const int64_t shorter = chf_min(chf_abs(slide.along.x), chf_abs(slide.along.y));
    chf_rect box = walk->mover->box;
    int64_t gain = dot(slide.inward, way->vector);
    for (int64_t run = longer_side(slide.along); run > 0 && shorter > 0; run -= shorter) {
        gain += dot(slide.outward, way->vector);
        if (gain <= 0 || chf_wall_stops(walk->grid, box, slide.outward, walk->trace))
            return false;
        box = chf_rect_moved(box, slide.outward);
        if (!chf_wall_stops(walk->grid, box, slide.inward, walk->trace))
            return true;
    }
    return false;
}

/* Takes a step along `face`, hugging it, or gives the next face that is in the way. Where sliding
 * leads towards the face before, this is a V, unless that face has ended: a step that leads to no
 * gain would start a shake there. */
static bool step_along(chf_walk *walk, const heading *way, chf_pixel face, chf_pixel *next)
{
    chf_mover *mover = walk->mover;
    const slide_way slide = slide_way_on(face, way);
    const bool wedged = dot(slide.along, mover->normal) < 0;
    if (!wedged)
        mover->normal = face;

    const chf_pixel steps[] = {slide.inward, slide.outward};
    const int count = same(slide.inward, slide.outward) ? 1 : 2;
    *next = face;
    for (int i = 0; i < count; i++) {
        chf_pixel met = face;
        const bool may_shake =
            (wedged && dot(steps[i], way->vector) <= 0) || undoes_slide(mover, way, steps[i]);
        if (may_shake && !slide_gains(walk, way, slide)) {
            meets_wall(walk, steps[i], &met);
        } else if (try_step(walk, steps[i], &met)) {
            mover->carry -= cost_along(face, steps[i]);
            mover->normal = face;
            return true;
        }
        if (!same(met, face))
            *next = met;
    }
    return false;
}

static bool slide(chf_walk *walk, const heading *way, chf_pixel face)
{
    for (int met = 0; met < MOST_FACES; met++) {
        if (is_square_on(way->vector, face)) {
            if (!is_oblique(walk->mover->normal))
                walk->mover->normal = face;
            return close_gap(walk, way, face);
        }
        chf_pixel next;
        if (step_along(walk, way, face, &next))
            return true;
        if (same(next, face) || dot(next, way->vector) >= 0)
            break;
        face = next;
    }
    return false;
}

/* A diagonal slide along a flat wall turns into a doorway, even one that fits exactly. Where the
 * hitbox only touches corners, the face that it meets says little, so both ways are tried. */
static bool get_past(chf_walk *walk, const heading *way, chf_pixel face)
{
    chf_mover *mover = walk->mover;
    if (is_oblique(face) || way->share < CHF_FINE / 2)
        return slide(walk, way, face);
    if (!chf_is_zero(mover->normal) && !is_oblique(mover->normal) &&
        close_gap(walk, way, mover->normal)) {
        mover->normal = (chf_pixel){0, 0};
        return true;
    }
    return slide(walk, way, face) || close_gap(walk, way, step_into(way->vector));
}

/* Pays for a step that was free. Beside an uneven slope, that is every other step of a slide. */
static void pay_for(chf_walk *walk, const heading *way, chf_pixel step)
{
    chf_mover *mover = walk->mover;
    if (is_oblique(mover->normal) && wall_stops(walk, step_into(mover->normal))) {
        mover->carry -= (int32_t)chf_max(cost_along(mover->normal, step), CHF_FINE / 2);
    } else {
        mover->carry -= way->cost;
        mover->normal = (chf_pixel){0, 0};
    }
}

/* Takes one step, or stops and loses the carry. */
static bool advance(chf_walk *walk, const heading *way)
{
    chf_mover *mover = walk->mover;
    if (dot(mover->normal, way->vector) >= 0)
        mover->normal = (chf_pixel){0, 0};

    const bool diagonal = mover->drift + way->share >= CHF_FINE / 2;
    const chf_pixel wanted = diagonal ? way->diagonal : way->straight;
    chf_pixel face;
    if (try_step(walk, wanted, &face)) {
        mover->drift += way->share - (diagonal ? (int32_t)CHF_FINE : 0);
        pay_for(walk, way, wanted);
        return true;
    }
    if (walk->obstacles)
        walk->obstacles->bump(walk->context, wanted);
    if (!chf_is_zero(face) && get_past(walk, way, face))
        return true;
    mover->carry = 0;
    return false;
}

/* ---- Ticks ---- */

chf_walk chf_walk_begin(const chf_grid *grid, chf_mover *mover, chf_trace *trace)
{
    /* A step costs at least a pixel in the open, and half of one along a slope. */
    const int32_t steps = (int32_t)(chf_fine_speed(mover) / CHF_FINE) + 1;
    const chf_rect near = chf_rect_grown(mover->box, steps);
    if (!trace && !chf_box_hits(grid, chf_box_of_rect(near), NULL))
        return (chf_walk){grid, mover, .reach = near, .in_the_open = true};
    return (chf_walk){grid, mover, trace, .reach = chf_rect_grown(near, steps)};
}

chf_pixel chf_stick(double dx, double dy)
{
    if (!isfinite(dx) || !isfinite(dy))
        return (chf_pixel){0, 0};
    const double longer = fmax(fmax(fabs(dx), fabs(dy)), 1);
    return (chf_pixel){(int32_t)chf_fine(dx / longer, -1, 1),
                       (int32_t)chf_fine(dy / longer, -1, 1)};
}

chf_pixel chf_nearest_direction(chf_pixel vector)
{
    const int64_t least = longer_side(vector) * TAN_22_5_DEGREES;
    return (chf_pixel){chf_abs(vector.x) * TAN_45_DEGREES > least ? chf_sign(vector.x) : 0,
                       chf_abs(vector.y) * TAN_45_DEGREES > least ? chf_sign(vector.y) : 0};
}

/* What is left of a diagonal run once one axis has ended. It does not slide: on an uneven slope
 * that would lead back the way that the diagonal came. */
static bool finish_run(chf_walk *walk)
{
    if (!try_step(walk, walk->mover->run, NULL))
        return false;
    walk->mover->carry -= CHF_FINE;
    walk->mover->normal = (chf_pixel){0, 0};
    return true;
}

/* Each axis of a run ends at a multiple of the grid. While the stick is held, a new run follows. */
static void walk_on_grid(chf_walk *walk, chf_pixel held)
{
    chf_mover *mover = walk->mover;
    while (mover->carry >= CHF_FINE && !chf_is_zero(mover->run)) {
        const chf_rect before = mover->box;
        const int32_t carry = mover->carry;
        const heading way = heading_of(mover->run);
        const bool is_remainder = is_oblique(held) && !is_oblique(mover->run);
        if (!(is_remainder ? finish_run(walk) : advance(walk, &way))) {
            mover->carry = same(mover->run, held) ? 0 : carry;
            mover->run = (chf_pixel){0, 0};
        }
        if (mover->box.x != before.x && mover->box.x % mover->move_grid == 0)
            mover->run.x = 0;
        if (mover->box.y != before.y && mover->box.y % mover->move_grid == 0)
            mover->run.y = 0;
        if (chf_is_zero(mover->run) && mover->carry >= CHF_FINE)
            mover->run = held;
    }
    if (chf_is_zero(mover->run) && chf_is_zero(held))
        mover->carry = 0;
}

void chf_walk_by_stick(chf_walk *walk, chf_pixel stick)
{
    chf_mover *mover = walk->mover;
    if (mover->move_grid <= 0)
        mover->run = (chf_pixel){0, 0};
    if (!chf_is_zero(stick)) {
        mover->pace = (int32_t)chf_min(chf_length(stick.x, stick.y), CHF_FINE);
    } else if (chf_is_zero(mover->run)) {
        mover->normal = stick;
        return;
    }
    mover->carry += (int32_t)(chf_fine_speed(mover) * mover->pace / CHF_FINE);

    if (mover->move_grid > 0) {
        const chf_pixel held = chf_nearest_direction(stick);
        if (chf_is_zero(mover->run))
            mover->run = held;
        walk_on_grid(walk, held);
        return;
    }
    const heading way = heading_of(stick);
    while (mover->carry >= CHF_FINE)
        advance(walk, &way);
}

bool chf_walk_to(chf_walk *walk, chf_pixel target)
{
    chf_mover *mover = walk->mover;
    while (mover->carry >= CHF_FINE && !chf_is_zero(chf_way_to(mover->box, target))) {
        const heading way = heading_of(chf_way_to(mover->box, target));
        int64_t steps = longer_side(way.vector);
        do {
            if (!advance(walk, &way))
                return false;
        } while (--steps > 0 && mover->carry >= CHF_FINE && chf_is_zero(mover->normal));
    }
    return true;
}

chf_mover chf_mover_make(chf_rect box, double speed)
{
    return (chf_mover){.box = box, .speed = speed};
}

bool chf_move(const chf_grid *grid, chf_mover *mover, double dx, double dy, chf_trace *trace)
{
    const chf_pixel before = {mover->box.x, mover->box.y};
    chf_walk walk = chf_walk_begin(grid, mover, trace);
    if (!walk.in_the_open && chf_box_hits(grid, chf_box_of_rect(mover->box), trace)) {
        chf_pixel place;
        if (!chf_nearest_free_place(grid, mover->box, NULL, &place))
            return false;
        mover->box = chf_rect_moved(mover->box, chf_way_to(mover->box, place));
        mover->normal = (chf_pixel){0, 0};
    }
    chf_walk_by_stick(&walk, chf_stick(dx, dy));
    return !chf_is_zero(chf_way_to(mover->box, before));
}

void chf_mover_aim(const chf_mover *mover, chf_pixel target, double *dx, double *dy)
{
    const chf_pixel vector = chf_way_to(mover->box, target);
    const int64_t speed = chf_fine_speed(mover);
    const int64_t longer = longer_side(vector);
    *dx = *dy = 0;
    if (longer == 0 || speed == 0)
        return;

    /* Enough for the last step and a quarter of a pixel more, which is too little for another. */
    const heading way = heading_of(vector);
    const int64_t needed = (longer - 1) * way.cost + CHF_FINE * 5 / 4 - mover->carry;
    const int64_t pace = needed >= speed ? CHF_FINE + 2 : needed * CHF_FINE / speed;
    const int64_t along_longer = pace * CHF_FINE / way.cost;
    *dx = chf_coarse(chf_clamp(along_longer * vector.x / longer, -CHF_FINE, CHF_FINE));
    *dy = chf_coarse(chf_clamp(along_longer * vector.y / longer, -CHF_FINE, CHF_FINE));
}
