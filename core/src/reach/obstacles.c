/* The boxes that are in the way as walls are. */
#include "reach/pieces.h"

/* The index of the first obstacle whose top is at `y` or below. */
static size_t first_obstacle_from(const chf_reach *reach, int64_t y)
{
    size_t low = 0;
    for (size_t high = reach->obstacles.count; low < high;) {
        const size_t middle = (low + high) / 2;
        if (reach->obstacles.items[middle].y < y)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* The parts of the way between which a moving interval overlaps a still one. */
static void narrow_overlap(int64_t start, int64_t size, int64_t motion, int32_t other,
                           int32_t other_size, chf_fraction *enters, chf_fraction *leaves)
{
    const int64_t near = (int64_t)other * CHF_PX - size - start;
    const int64_t far = ((int64_t)other + other_size) * CHF_PX - start;
    chf_fraction from = {motion > 0 ? near : -far, chf_abs(motion)};
    chf_fraction to = {motion > 0 ? far : -near, chf_abs(motion)};
    if (motion == 0) {
        from = (chf_fraction){0, 1};
        to = (chf_fraction){near < 0 && far > 0, 1};
    }
    from.numerator = chf_clamp(from.numerator, 0, from.denominator);
    to.numerator = chf_clamp(to.numerator, 0, to.denominator);
    if (chf_fraction_compare(from, *enters) > 0)
        *enters = from;
    if (chf_fraction_compare(to, *leaves) < 0)
        *leaves = to;
}

bool chf_sweeps_freely(const chf_reach *reach, chf_box box, chf_point motion, double *part)
{
    chf_hit hit;
    const bool still = motion.x == 0 && motion.y == 0 && !part;
    bool is_free = still ? !chf_box_hits(reach->grid, box, NULL)
                         : !chf_sweep_hits(reach->grid, box, motion, part ? &hit : NULL, NULL);
    chf_fraction gone = is_free || !part ? (chf_fraction){1, 1} : hit.fraction;

    const int64_t top = (box.y + chf_min(motion.y, 0)) / CHF_PX - 1;
    const int64_t bottom = (box.y + chf_max(motion.y, 0) + box.height) / CHF_PX + 1;
    const int64_t left = (box.x + chf_min(motion.x, 0)) / CHF_PX - 1;
    const int64_t right = (box.x + chf_max(motion.x, 0) + box.width) / CHF_PX + 1;
    for (size_t i = first_obstacle_from(reach, top - reach->tallest_obstacle);
         i < reach->obstacles.count && reach->obstacles.items[i].y <= bottom && (is_free || part);
         i++) {
        const chf_rect obstacle = reach->obstacles.items[i];
        if (obstacle.x > right || obstacle.x + obstacle.width < left)
            continue;
        chf_fraction enters = {0, 1};
        chf_fraction leaves = gone;
        narrow_overlap(box.x, box.width, motion.x, obstacle.x, obstacle.width, &enters, &leaves);
        narrow_overlap(box.y, box.height, motion.y, obstacle.y, obstacle.height, &enters, &leaves);
        if (chf_fraction_compare(enters, leaves) < 0) {
            is_free = false;
            gone = enters;
        }
    }
    if (part)
        *part = (double)gone.numerator / (double)gone.denominator;
    return is_free;
}

static int compare_tops(const void *a, const void *b)
{
    return chf_sign(((const chf_rect *)a)->y - ((const chf_rect *)b)->y);
}

bool chf_take_obstacles(chf_reach *reach, const chf_reach_options *options)
{
    chf_limits covered = reach->limits;
    covered.right += reach->width - 1;
    covered.bottom += reach->height - 1;
    for (size_t i = 0; i < options->obstacle_count; i++) {
        const chf_limits part = chf_limits_meet(chf_limits_of(options->obstacles[i]), covered);
        if (chf_limits_are_empty(part))
            continue;
        if (!CHF_PUSH(reach->obstacles, chf_rect_of(part)))
            return false;
        reach->tallest_obstacle =
            (int32_t)chf_max(reach->tallest_obstacle, chf_rect_of(part).height);
    }
    if (reach->obstacles.count > 0)
        qsort(reach->obstacles.items, reach->obstacles.count, sizeof(chf_rect), compare_tops);
    return true;
}
