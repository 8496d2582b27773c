/* How much of a cell some shapes cover, and the cell type that is nearest to it. */
#pragma once

#include <chamfer/cell.h>
#include <glib.h>

#define CHF_MASK_SIZE 64

/* A cell sampled at 64 x 64 points. Bit i of a row is sample i from the left. */
typedef struct {
    uint64_t rows[CHF_MASK_SIZE];
} chf_mask;

/* A chf_cell, plus CHF_INEXACT where that type only approximates the shapes. */
typedef uint8_t chf_verdict;
#define CHF_INEXACT 0x80

static inline chf_cell chf_verdict_cell(chf_verdict verdict)
{
    return (chf_cell)(verdict & ~CHF_INEXACT);
}

/* The type that differs from `mask` by the least area. A tie goes to the one with more wall. */
chf_verdict chf_mask_verdict(const chf_mask *mask);

/* A position in cells. */
typedef struct {
    double x, y;
} chf_corner;

/* A closed polygon, filled by the even-odd rule. `reach` holds every cell that it covers. */
typedef struct {
    chf_area reach;
    size_t count;
    chf_corner corners[];
} chf_polygon;

/* Free it with g_free(). */
chf_polygon *chf_polygon_new(const chf_corner *corners, size_t count);

/* The coverage of one row of cells, gathered from any number of overlapping shapes. */
typedef struct chf_band chf_band;

chf_band *chf_band_new(int32_t column, int32_t columns);
void chf_band_free(chf_band *band);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(chf_band, chf_band_free)

void chf_band_clear(chf_band *band);
void chf_band_add_polygon(chf_band *band, const chf_polygon *polygon, int32_t row);

/* Adds a mask whose verdict is known. It must last until the band is cleared. */
void chf_band_add_mask(chf_band *band, int32_t column, const chf_mask *mask, chf_verdict verdict);

/* One verdict a column, valid until the band changes. */
const chf_verdict *chf_band_verdicts(chf_band *band);

/* A cell's mask, or NULL where its verdict is exactly empty or solid and says it all. */
const chf_mask *chf_band_mask(const chf_band *band, int32_t column);
