/* Slopes that place themselves.
 *
 * The rule reads only which cells are walls (any type but empty) and only cuts corners off walls,
 * so it never narrows a passage and never opens a wall. A wall is a corner when two adjacent sides
 * and the diagonal between them are empty and its other two sides are walls. */
#pragma once

#include <chamfer/grid.h>

CHF_BEGIN_DECLS

typedef enum {
    /* Only corners with a wall at an end of the slope: stairs turn diagonal, rectangles stay. */
    CHF_CORNERS_STEPS,
    CHF_CORNERS_ALL,
} chf_corners;

/* The type that the rule gives the middle of 3×3 cells, listed row after row. */
CHF_API chf_cell chf_autotile_cell(const uint8_t around[9], chf_corners corners);

/* Applies the rule to every cell of `area`. Returns the area that changed. */
CHF_API chf_area chf_autotile(chf_grid *grid, chf_area area, chf_corners corners);

/* What a stroke of the auto brush has done to a cell so far. */
typedef enum {
    CHF_MARK_NONE,
    CHF_MARK_WALL,
    CHF_MARK_ERASED,
} chf_mark;

/* The auto brush. From the cells as they were `before` the stroke began and all its `marks` so far,
 * works out the cells `after` it. Painted cells and their neighbours follow the rule, except for a
 * neighbour that differed from it before: that one was placed on purpose.
 *
 * The three arrays are one window of `columns` × `rows` bytes. Its outermost cells are context and
 * come back as they were before, so after a dab pass the dab's area grown by 2, and keep the area
 * grown by 1. For a wall without gaps, mark a path whose cells join side to side. */
CHF_API void chf_autotile_stroke(const uint8_t *before, const uint8_t *marks, int32_t columns,
                                 int32_t rows, chf_corners corners, uint8_t *after);

CHF_END_DECLS
