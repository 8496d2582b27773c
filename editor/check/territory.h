/* The floor that the character's hitbox can cover, kept for drawing. It needs no grid. */
#pragma once

#include "check/check.h"

/* In a cell's byte, beside its type: the hitbox can cover some of it. */
#define ED_CELL_TRODDEN 8

struct EdTerritory {
    chf_survey *survey;
    chf_area bounds;
    int32_t cell_width, cell_height;
    uint8_t *cells; /* row after row */
};

/* Takes `survey`. NULL if it is stopped or memory is short. */
EdTerritory *ed_territory_new(chf_survey *survey, const chf_grid *grid, chf_stop stop);
void ed_territory_free(EdTerritory *territory);

/* Calls `visitor` with rectangles, in map px, that between them cover all the territory in `area`,
 * until it returns false. They overlap. */
typedef bool (*EdTerritoryVisitor)(chf_rect covered, void *data);
bool ed_territory_visit(const EdTerritory *territory, chf_rect area, EdTerritoryVisitor visitor,
                        void *data);

static inline uint8_t *ed_territory_cell(const EdTerritory *territory, int32_t column, int32_t row)
{
    const chf_area bounds = territory->bounds;
    return territory->cells + (size_t)(row - bounds.row) * (size_t)bounds.columns +
           (column - bounds.column);
}
