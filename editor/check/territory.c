#include "check/territory.h"

typedef struct {
    const chf_survey *survey;
    chf_rect hitbox;
    EdTerritoryVisitor visitor;
    void *data;
} Visit;

static bool visit_positions(chf_rect positions, chf_region region, void *data)
{
    const Visit *visit = data;
    positions.width += visit->hitbox.width - 1;
    positions.height += visit->hitbox.height - 1;
    return !chf_survey_may_enter(visit->survey, region) || visit->visitor(positions, visit->data);
}

bool ed_territory_visit(const EdTerritory *territory, chf_rect area, EdTerritoryVisitor visitor,
                        void *data)
{
    const chf_reach *reach = chf_survey_reach(territory->survey);
    Visit visit = {territory->survey, chf_reach_hitbox(reach, (chf_pixel){0, 0}), visitor, data};
    return chf_reach_visit(reach, chf_reach_positions_over(reach, area), visit_positions, &visit);
}

typedef struct {
    EdTerritory *territory;
    chf_rect done; /* the cells last marked, in px: the rows beside a slope come one by one */
    chf_stop stop;
    guint count;
} Treading;

static bool tread(chf_rect covered, void *data)
{
    Treading *treading = data;
    const chf_rect done = treading->done;
    if (covered.x >= done.x && covered.x + covered.width <= done.x + done.width &&
        covered.y >= done.y && covered.y + covered.height <= done.y + done.height)
        return true;
    const int32_t width = treading->territory->cell_width;
    const int32_t height = treading->territory->cell_height;
    const int32_t column = chf_floor_div(covered.x, width);
    const int32_t row = chf_floor_div(covered.y, height);
    const int32_t columns = chf_floor_div(covered.x + covered.width - 1, width) - column + 1;
    const int32_t rows = chf_floor_div(covered.y + covered.height - 1, height) - row + 1;
    for (int32_t y = 0; y < rows; y++) {
        uint8_t *cells = ed_territory_cell(treading->territory, column, row + y);
        for (int32_t x = 0; x < columns; x++)
            cells[x] |= ED_CELL_TRODDEN;
    }
    treading->done = (chf_rect){column * width, row * height, columns * width, rows * height};
    return ++treading->count % 4096 != 0 || !treading->stop.wanted(treading->stop.data);
}

EdTerritory *ed_territory_new(chf_survey *survey, const chf_grid *grid, chf_stop stop)
{
    const chf_area bounds = chf_grid_bounds(grid);
    EdTerritory *territory = g_new(EdTerritory, 1);
    *territory =
        (EdTerritory){survey, bounds, chf_grid_cell_width(grid), chf_grid_cell_height(grid),
                      g_try_malloc((size_t)bounds.columns * (size_t)bounds.rows + 1)};
    if (territory->cells) {
        chf_grid_read(grid, bounds, territory->cells);
        Treading treading = {.territory = territory, .stop = stop};
        if (ed_territory_visit(territory, chf_grid_extent(grid), tread, &treading))
            return territory;
    }
    ed_territory_free(territory);
    return NULL;
}

void ed_territory_free(EdTerritory *territory)
{
    chf_survey_free(territory->survey);
    g_free(territory->cells);
    g_free(territory);
}
