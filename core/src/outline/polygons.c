#include "outline/polygons.h"

#include "outline/sides.h"

#include <stdlib.h>

void chf_polygon_list_add(chf_polygon_list *list, const chf_grid *grid, const chf_place *corners,
                          size_t count)
{
    CHF_APPEND(&list->starts, size_t, list->points.count);
    for (size_t i = 0; i < count; i++) {
        const chf_place before = corners[i > 0 ? i - 1 : count - 1];
        const chf_place here = corners[i];
        const chf_place after = corners[i + 1 < count ? i + 1 : 0];
        if (chf_cross(here.column - before.column, here.row - before.row,
                      after.column - here.column, after.row - here.row) != 0)
            CHF_APPEND(&list->points, chf_pixel, chf_corner_pixel(grid, here.column, here.row));
    }
}

chf_polygons *chf_polygon_list_finish(chf_polygon_list *list, bool failed)
{
    CHF_APPEND(&list->starts, size_t, list->points.count);
    chf_polygons *polygons =
        failed || list->starts.failed || list->points.failed ? NULL : malloc(sizeof *polygons);
    if (!polygons) {
        free(list->starts.items);
        free(list->points.items);
        return NULL;
    }
    *polygons = (chf_polygons){list->starts.count - 1, list->starts.items, list->points.items};
    return polygons;
}

void chf_polygons_free(chf_polygons *polygons)
{
    if (!polygons)
        return;
    free(polygons->starts);
    free(polygons->points);
    free(polygons);
}
