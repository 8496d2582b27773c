/* Field of view: everything that can be seen from a point, within a range.
 *
 * Away from its very edge, a point lies in the view exactly when it is in range and the line from
 * the eye to it is free. What hides what is decided exactly; corners are then rounded to 1/256 px.
 * The cost follows the area that is seen, whatever the size of the map. */
#pragma once

#include <chamfer/grid.h>

CHF_BEGIN_DECLS

/* A corner of a view. The corners run clockwise on screen, and the last joins the first. */
typedef struct {
    chf_point at;
    bool arc; /* the edge to the next corner follows the circle of the range, by at most 90° */
} chf_view_corner;

/* Writes the first `capacity` corners of the view and returns how many it has. If that is more than
 * `capacity`, call again with room for all. An eye in or on a wall sees nothing, and gives 0. */
CHF_API size_t chf_field_of_view(const chf_grid *grid, chf_point eye, chf_fixed range,
                                 chf_view_corner *corners, size_t capacity);

CHF_END_DECLS
