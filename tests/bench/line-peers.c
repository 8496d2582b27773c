#include "bench/line-peers.h"

#include <glib.h>
#include <math.h>
#include <stdlib.h>

#ifdef HAVE_CHIPMUNK
#include <chamfer/outline.h>
#include <chipmunk/chipmunk.h>
#endif

struct Peers {
    uint8_t *storage;
    const uint8_t *cells; /* inside a ring of solid cells, so that no walk checks its bounds */
    int stride;
    float per_x, per_y; /* cells to a px */
#ifdef HAVE_CHIPMUNK
    cpSpace *space;
    GPtrArray *shapes;
#endif
};

/* A point x, y of the unit cell is in the wall where a x + b y + c <= 0. */
static const struct {
    float a, b, c;
} planes[CHF_CELL_TYPES] = {{0, 0, 1}, {1, 1, -1}, {-1, 1, 0}, {1, -1, 0}, {-1, -1, 1}, {0, 0, -1}};

typedef struct {
    float x, y, dx, dy;   /* in cells */
    float next_x, next_y; /* the part of the way at which it comes to the next column, and row */
    float pace_x, pace_y;
    int at, step_x, step_y;
    int steps;
} Walk;

G_ALWAYS_INLINE static inline Walk start_walk(const Peers *peers, const FloatLine *line)
{
    const float x = line->x1 * peers->per_x;
    const float y = line->y1 * peers->per_y;
    const float end_x = line->x2 * peers->per_x;
    const float end_y = line->y2 * peers->per_y;
    const int column = (int)x;
    const int row = (int)y;
    const int right = end_x >= x;
    const int down = end_y >= y;
    const float pace_x = 1 / (fabsf(end_x - x) + 1e-20F);
    const float pace_y = 1 / (fabsf(end_y - y) + 1e-20F);
    return (Walk){x,
                  y,
                  end_x - x,
                  end_y - y,
                  fabsf((float)(column + right) - x) * pace_x,
                  fabsf((float)(row + down) - y) * pace_y,
                  pace_x,
                  pace_y,
                  row * peers->stride + column,
                  2 * right - 1,
                  (2 * down - 1) * peers->stride,
                  abs((int)end_x - column) + abs((int)end_y - row)};
}

G_ALWAYS_INLINE static inline bool hits_cell(const Peers *peers, const Walk *walk)
{
    const uint8_t type = peers->cells[walk->at];
    if (G_LIKELY(type == CHF_EMPTY))
        return false;
    if (type == CHF_SOLID)
        return true;
    const float from = MAX(MAX(walk->next_x - walk->pace_x, walk->next_y - walk->pace_y), 0);
    const float to = MIN(MIN(walk->next_x, walk->next_y), 1);
    const int row = walk->at / peers->stride;
    const float gap = planes[type].a * (walk->x - (float)(walk->at - row * peers->stride)) +
                      planes[type].b * (walk->y - (float)row) + planes[type].c;
    const float rate = planes[type].a * walk->dx + planes[type].b * walk->dy;
    return gap + MIN(rate * from, rate * to) <= 0;
}

bool walk_with_branches(const Peers *peers, const FloatLine *line)
{
    for (Walk walk = start_walk(peers, line); !hits_cell(peers, &walk); walk.steps--) {
        if (walk.steps == 0)
            return false;
        if (walk.next_x < walk.next_y) {
            walk.next_x += walk.pace_x;
            walk.at += walk.step_x;
        } else {
            walk.next_y += walk.pace_y;
            walk.at += walk.step_y;
        }
    }
    return true;
}

/* Only vectors give a comparison as a mask; compilers turn a ?: on floats into a branch. */
typedef float Floats __attribute__((vector_size(16)));
typedef int Masks __attribute__((vector_size(16)));

bool walk_without_branches(const Peers *peers, const FloatLine *line)
{
    Walk walk = start_walk(peers, line);
    Floats next_x = {walk.next_x};
    Floats next_y = {walk.next_y};
    const Floats pace_x = {walk.pace_x};
    const Floats pace_y = {walk.pace_y};
    for (; !hits_cell(peers, &walk); walk.steps--) {
        if (walk.steps == 0)
            return false;
        const Masks is_x = next_x < next_y;
        next_x += (Floats)((Masks)pace_x & is_x);
        next_y += (Floats)((Masks)pace_y & ~is_x);
        walk.at += walk.step_y ^ ((walk.step_x ^ walk.step_y) & is_x[0]);
        walk.next_x = next_x[0];
        walk.next_y = next_y[0];
    }
    return true;
}

bool sample_every_5_px(const Peers *peers, const FloatLine *line)
{
    const float dx = line->x2 - line->x1;
    const float dy = line->y2 - line->y1;
    const int steps = (int)(sqrtf(dx * dx + dy * dy) / 5) + 1;
    const float step_x = dx * peers->per_x / (float)steps;
    const float step_y = dy * peers->per_y / (float)steps;
    for (int i = 0; i <= steps; i++) {
        const float x = line->x1 * peers->per_x + (float)i * step_x;
        const float y = line->y1 * peers->per_y + (float)i * step_y;
        const uint8_t type = peers->cells[(int)y * peers->stride + (int)x];
        if (type != CHF_EMPTY && planes[type].a * (x - (float)(int)x) +
                                         planes[type].b * (y - (float)(int)y) + planes[type].c <=
                                     0)
            return true;
    }
    return false;
}

#ifdef HAVE_CHIPMUNK
static void build_space(Peers *peers, const chf_grid *grid)
{
    chf_outline *outline = chf_outline_new(grid);
    size_t count;
    const chf_edge *edges = chf_outline_edges(outline, chf_grid_bounds(grid), &count);
    peers->space = cpSpaceNew();
    peers->shapes = g_ptr_array_new_with_free_func((GDestroyNotify)cpShapeFree);
    for (size_t i = 0; i < count; i++)
        g_ptr_array_add(peers->shapes, cpSegmentShapeNew(cpSpaceGetStaticBody(peers->space),
                                                         cpv(edges[i].from.x, edges[i].from.y),
                                                         cpv(edges[i].to.x, edges[i].to.y), 0));
    /* Chipmunk's tree is built as shapes come, and is well balanced if they come in no order. */
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (guint i = peers->shapes->len; i > 0; i--) {
        void **chosen = &peers->shapes->pdata[g_rand_int(random) % i];
        cpShape *shape = cpSpaceAddShape(peers->space, *chosen);
        *chosen = peers->shapes->pdata[i - 1];
        peers->shapes->pdata[i - 1] = shape;
    }
    chf_outline_free(outline);
}

bool ask_chipmunk(const Peers *peers, const FloatLine *line)
{
    return cpSpaceSegmentQueryFirst(peers->space, cpv(line->x1, line->y1), cpv(line->x2, line->y2),
                                    0, CP_SHAPE_FILTER_ALL, NULL) != NULL;
}
#endif

Peers *peers_new(const chf_grid *grid)
{
    const chf_area area = chf_area_grow(chf_grid_bounds(grid), 1);
    Peers *peers = g_new0(Peers, 1);
    peers->storage = g_malloc_n((size_t)area.columns, (size_t)area.rows);
    chf_grid_read(grid, area, peers->storage);
    peers->stride = area.columns;
    peers->cells = peers->storage + area.columns + 1;
    peers->per_x = 1 / (float)chf_grid_cell_width(grid);
    peers->per_y = 1 / (float)chf_grid_cell_height(grid);
#ifdef HAVE_CHIPMUNK
    build_space(peers, grid);
#endif
    return peers;
}

void peers_free(Peers *peers)
{
#ifdef HAVE_CHIPMUNK
    cpSpaceFree(peers->space);
    g_ptr_array_unref(peers->shapes);
#endif
    g_free(peers->storage);
    g_free(peers);
}
