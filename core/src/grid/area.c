#include "grid/numbers.h"

#include <chamfer/geometry.h>

static int64_t right_of(chf_area area)
{
    return (int64_t)area.column + area.columns;
}

static int64_t bottom_of(chf_area area)
{
    return (int64_t)area.row + area.rows;
}

static chf_area area_between(int64_t left, int64_t top, int64_t right, int64_t bottom)
{
    if (right <= left || bottom <= top)
        return (chf_area){0};
    return (chf_area){(int32_t)left, (int32_t)top, (int32_t)chf_min(right - left, INT32_MAX),
                      (int32_t)chf_min(bottom - top, INT32_MAX)};
}

chf_area chf_area_intersect(chf_area a, chf_area b)
{
    return area_between(chf_max(a.column, b.column), chf_max(a.row, b.row),
                        chf_min(right_of(a), right_of(b)), chf_min(bottom_of(a), bottom_of(b)));
}

chf_area chf_area_union(chf_area a, chf_area b)
{
    if (chf_area_is_empty(a))
        return b;
    if (chf_area_is_empty(b))
        return a;
    return area_between(chf_min(a.column, b.column), chf_min(a.row, b.row),
                        chf_max(right_of(a), right_of(b)), chf_max(bottom_of(a), bottom_of(b)));
}
