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
        (chf_take_obstacles(reach, options) && tabulate_slope(reach) &&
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
