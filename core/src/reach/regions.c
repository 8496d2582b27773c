/* Making a chf_reach, and the geometry of its pieces. */
#include "reach/pieces.h"

chf_rows chf_rows_of(const chf_reach *reach, chf_piece piece)
{
    chf_rows rows = {piece, reach->slope_runs, reach->slope_runs, 0, 0};
    const int32_t cell_width = reach->cell_width;
    const int32_t cell_height = reach->cell_height;
    const int32_t top = piece.limits.top;
    const int32_t feet = top + reach->height - 1;
    if (piece.cuts & CHF_CUT_TOP)
        rows.top_runs += top - chf_floor_div(top, cell_height) * cell_height;
    if (piece.cuts & CHF_CUT_BOTTOM)
        rows.bottom_runs += (chf_floor_div(feet, cell_height) + 1) * cell_height - 1 - feet;
    if (piece.cuts & CHF_CUT_LEFT)
        rows.left_tip = (chf_floor_div(piece.limits.left, cell_width) + 1) * cell_width;
    if (piece.cuts & CHF_CUT_RIGHT)
        rows.right_tip =
            chf_floor_div(piece.limits.right + reach->width - 1, cell_width) * cell_width -
            reach->width;
    return rows;
}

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

chf_run chf_way_across(const chf_reach *reach, chf_run from, int32_t y, chf_run to, int32_t dy)
{
    const chf_run shared = {(int32_t)chf_max(from.left, to.left),
                            (int32_t)chf_min(from.right, to.right)};
    if (shared.left != shared.right + 1 || to.left > to.right)
        return shared;

    /* Only a diagonal step can join them, and it may clip a corner that neither end touches. */
    const int32_t dx = from.right < to.left ? 1 : -1;
    const int32_t x = dx > 0 ? from.right : from.left;
    const chf_box box = chf_box_of_rect((chf_rect){x, y, reach->width, reach->height});
    const bool is_free = chf_sweeps_freely(reach, box, (chf_point){dx * CHF_PX, dy * CHF_PX}, NULL);
    return is_free ? (chf_run){x, x} : shared;
}

static int compare_tops(const void *a, const void *b)
{
    return chf_sign(((const chf_rect *)a)->y - ((const chf_rect *)b)->y);
}

/* Keeps the parts of the obstacles that the hitbox could touch. */
static bool take_obstacles(chf_reach *reach, const chf_reach_options *options)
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

static bool tabulate_slope(chf_reach *reach)
{
    reach->slope_runs = malloc(((size_t)reach->cell_height + 1) * sizeof *reach->slope_runs);
    for (int64_t down = 0; reach->slope_runs && down <= reach->cell_height; down++)
        reach->slope_runs[down] = (int32_t)(down * reach->cell_width / reach->cell_height);
    return reach->slope_runs;
}

static void count_in_region(const chf_reach *reach, chf_piece piece, chf_region_info *region)
{
    const chf_rows rows = chf_rows_of(reach, piece);
    const chf_run head = chf_row_at(&rows, piece.limits.top);
    if (region->positions == 0) {
        region->first = (chf_pixel){head.left, piece.limits.top};
        region->bounds = (chf_rect){head.left, piece.limits.top, 1, 1};
    }
    chf_limits bounds = chf_limits_of(region->bounds);
    const int32_t alike = piece.cuts ? 1 : piece.limits.bottom - piece.limits.top + 1;
    uint64_t positions = 0;
    for (int32_t y = piece.limits.top; y <= piece.limits.bottom; y += alike) {
        const chf_run run = chf_row_at(&rows, y);
        positions += (uint64_t)(run.right - run.left + 1);
        bounds.left = (int32_t)chf_min(bounds.left, run.left);
        bounds.right = (int32_t)chf_max(bounds.right, run.right);
    }
    bounds.top = (int32_t)chf_min(bounds.top, piece.limits.top);
    bounds.bottom = (int32_t)chf_max(bounds.bottom, piece.limits.bottom);
    region->bounds = chf_rect_of(bounds);
    region->positions += positions * (uint64_t)alike;
}

static bool number_regions(chf_reach *reach)
{
    chf_piece *pieces = reach->pieces.items;
    for (size_t i = 0; i < reach->pieces.count; i++)
        pieces[i].region =
            pieces[i].region == i ? ++reach->region_count : pieces[pieces[i].region].region;
    reach->regions = calloc((size_t)reach->region_count + 1, sizeof *reach->regions);
    for (size_t i = 0; reach->regions && i < reach->pieces.count; i++)
        count_in_region(reach, pieces[i], &reach->regions[pieces[i].region]);
    return reach->regions;
}

chf_reach *chf_reach_new(const chf_grid *grid, const chf_reach_options *options)
{
    chf_reach *reach = options->width > 0 && options->height > 0 ? malloc(sizeof *reach) : NULL;
    if (!reach)
        return NULL;
    const chf_rect extent = chf_grid_extent(grid);
    *reach = (chf_reach){
        .grid = grid,
        .cell_width = chf_grid_cell_width(grid),
        .cell_height = chf_grid_cell_height(grid),
        .width = options->width,
        .height = options->height,
        .limits = chf_limits_of(
            (chf_rect){extent.x, extent.y, (int32_t)chf_max(extent.width - options->width + 1, 0),
                       (int32_t)chf_max(extent.height - options->height + 1, 0)}),
    };
    if (options->within.width > 0)
        reach->limits = chf_limits_meet(reach->limits, chf_limits_of(options->within));
    if (chf_limits_are_empty(reach->limits) ||
        (take_obstacles(reach, options) && tabulate_slope(reach) &&
         chf_find_pieces(reach, options->stop) && number_regions(reach) && chf_index_pieces(reach)))
        return reach;
    chf_reach_free(reach);
    return NULL;
}

void chf_reach_free(chf_reach *reach)
{
    if (!reach)
        return;
    free(reach->slope_runs);
    free(reach->obstacles.items);
    free(reach->pieces.items);
    free(reach->regions);
    free(reach->bucket_starts);
    free(reach->bucket_pieces);
    free(reach);
}

chf_rect chf_reach_hitbox(const chf_reach *reach, chf_pixel position)
{
    return (chf_rect){position.x, position.y, reach->width, reach->height};
}

chf_rect chf_reach_positions_over(const chf_reach *reach, chf_rect area)
{
    return (chf_rect){area.x - reach->width + 1, area.y - reach->height + 1,
                      area.width + reach->width - 1, area.height + reach->height - 1};
}

uint32_t chf_reach_region_count(const chf_reach *reach)
{
    return reach->region_count;
}

chf_region_info chf_reach_region_info(const chf_reach *reach, chf_region region)
{
    const bool exists = region != CHF_NO_REGION && region <= reach->region_count;
    return exists ? reach->regions[region] : (chf_region_info){0};
}
