/* The view is found a quarter at a time, each turned so that its rays run right and down. There a
 * ray meets cells in reading order, so one pass over the rows finds what a wedge of rays hits. A
 * wall that starts inside the wedge splits it, and the rest of the wedge waits for its turn. */
#include "grid/storage.h"

#include <chamfer/query.h>
#include <chamfer/sight.h>
#include <math.h>

/* A wedge that no longer fits in the waiting room is found again from the eye. */
#define WAITING_ROOM 256

/* From the eye, in 1/256 px, in the turned quarter. */
typedef struct {
    int64_t x, y;
} Vector;

typedef struct {
    double x, y;
} Spot;

/* A wall's edge that faces the eye. `to` is clockwise of `from`. */
typedef struct {
    Vector from, to;
} Face;

/* The rays up to `end`, which meet no wall before the cell x, y. Cells count from the eye's. */
typedef struct {
    Vector end;
    int64_t x, y;
} Wedge;

/* The grid along one of a turned quarter's axes. */
typedef struct {
    const chf_axis *axis;
    int64_t sign;    /* of the way that it runs in the grid */
    int64_t first;   /* the index in the grid of the eye's cell */
    int64_t start;   /* where that cell begins: at the eye or behind it */
    int64_t outside; /* the first cell past the edge of the map */
} Side;

typedef struct {
    chf_point eye;
    double range;
    chf_view_corner *corners;
    size_t capacity, count;
    chf_point end; /* of the last edge; the next one may yet prolong it */
    enum {
        NO_EDGE,
        ARC,
        STRAIGHT
    } last;
    Face face; /* that the last edge lay on, if it was straight */
} Outline;

typedef struct {
    const chf_grid *grid;
    Outline *outline;
    bool transposed;
    Side x, y;
    const chf_shape *shapes[CHF_CELL_TYPES];
    Vector start; /* the rays before this one are done */
    Wedge waiting[WAITING_ROOM];
    size_t top, waiting_count;
} Quarter;

/* Whether `b` is clockwise of `a`. The products fit in 63 bits; their difference might not. */
static bool precedes(Vector a, Vector b)
{
    return a.x * b.y > a.y * b.x;
}

/* ---- The outline ---- */

static chf_point map_point(const Quarter *quarter, Spot spot)
{
    const int64_t x = (int64_t)(spot.x + 0.5) * quarter->x.sign;
    const int64_t y = (int64_t)(spot.y + 0.5) * quarter->y.sign;
    const chf_point eye = quarter->outline->eye;
    return (chf_point){(chf_fixed)(eye.x + (quarter->transposed ? y : x)),
                       (chf_fixed)(eye.y + (quarter->transposed ? x : y))};
}

static void add_corner(Outline *outline, chf_point at, bool arc)
{
    if (outline->count < outline->capacity)
        outline->corners[outline->count] = (chf_view_corner){at, arc};
    outline->count++;
}

static bool prolongs(Face face, Face next)
{
    return face.to.x == next.from.x && face.to.y == next.from.y &&
           chf_sign(face.to.x - face.from.x) == chf_sign(next.to.x - next.from.x) &&
           chf_sign(face.to.y - face.from.y) == chf_sign(next.to.y - next.from.y);
}

/* Adds an edge along `face`, or with none an arc. */
static void add_edge(const Quarter *quarter, Spot from, Spot to, const Face *face)
{
    Outline *outline = quarter->outline;
    const bool goes_on =
        face ? outline->last == STRAIGHT && prolongs(outline->face, *face) : outline->last == ARC;
    if (!goes_on) {
        const chf_point start = map_point(quarter, from);
        if (outline->count > 0 && (start.x != outline->end.x || start.y != outline->end.y))
            add_corner(outline, outline->end, false);
        add_corner(outline, start, !face);
    }
    outline->end = map_point(quarter, to);
    outline->last = face ? STRAIGHT : ARC;
    if (face)
        outline->face = *face;
}

static Spot on_circle(Vector ray, double range)
{
    const Spot spot = {(double)ray.x, (double)ray.y};
    const double scale = range / sqrt(spot.x * spot.x + spot.y * spot.y);
    return (Spot){spot.x * scale, spot.y * scale};
}

static Spot between(Spot from, Spot to, double part)
{
    return (Spot){from.x + (to.x - from.x) * part, from.y + (to.y - from.y) * part};
}

static Spot on_face(Vector ray, Face face)
{
    const Spot from = {(double)face.from.x, (double)face.from.y};
    const Spot to = {(double)face.to.x, (double)face.to.y};
    const double before = from.x * (double)ray.y - from.y * (double)ray.x;
    const double after = (double)ray.x * to.y - (double)ray.y * to.x;
    return between(from, to, before > 0 ? before / (before + after) : 0);
}

static void see_nothing(Quarter *quarter, Vector end)
{
    const double range = quarter->outline->range;
    add_edge(quarter, on_circle(quarter->start, range), on_circle(end, range), NULL);
    quarter->start = end;
}

/* The rays up to `end` stop at `face`, or where they run out of range. */
static void see_face(Quarter *quarter, Face face, Vector end)
{
    const double range = quarter->outline->range;
    const Spot from = on_face(quarter->start, face);
    const Spot to = on_face(end, face);
    double enters = 0;
    double leaves = 1;
    const double excess = from.x * from.x + from.y * from.y - range * range;
    if (excess > 0 || to.x * to.x + to.y * to.y > range * range) {
        const Spot along = {to.x - from.x, to.y - from.y};
        const double square = along.x * along.x + along.y * along.y;
        const double approach = -(from.x * along.x + from.y * along.y);
        const double discriminant = approach * approach - square * excess;
        enters = discriminant > 0 ? fmax((approach - sqrt(discriminant)) / square, 0) : 1;
        leaves = discriminant > 0 ? fmin((approach + sqrt(discriminant)) / square, 1) : 0;
    }
    if (enters >= leaves) {
        see_nothing(quarter, end);
        return;
    }
    if (enters > 0)
        add_edge(quarter, on_circle(quarter->start, range), between(from, to, enters), NULL);
    add_edge(quarter, between(from, to, enters), between(from, to, leaves), &face);
    if (leaves < 1)
        add_edge(quarter, between(from, to, leaves), on_circle(end, range), NULL);
    quarter->start = end;
}

/* ---- Walls ---- */

static int64_t grid_index(const Side *side, int64_t cell)
{
    return side->first + side->sign * cell;
}

static int64_t cell_start(const Side *side, int64_t cell)
{
    return side->start + cell * side->axis->cell_size;
}

/* The first wall of row `y` from `first` to `last`, or more than `last`. */
static int64_t next_wall(const Quarter *quarter, int64_t y, int64_t first, int64_t last)
{
    const Side *x = &quarter->x;
    if (y >= quarter->y.outside || first >= x->outside || first > last)
        return first;
    const int64_t lane = grid_index(&quarter->y, y);
    const int64_t inside = chf_min(last, x->outside - 1);
    const int64_t found =
        x->sign > 0
            ? chf_next_wall(x->axis, lane, x->first + first, x->first + inside) - x->first
            : x->first - chf_previous_wall(x->axis, lane, x->first - inside, x->first - first);
    return chf_min(found, inside + 1);
}

static Vector corner_of(const chf_shape *shape, int corner, Vector origin, int64_t width,
                        int64_t height)
{
    return (Vector){origin.x + shape->corners[corner].x * width,
                    origin.y + shape->corners[corner].y * height};
}

/* Splits the wedge at the wall in its cell, or ends rays there. Returns whether any are left. */
static bool meet_wall(Quarter *quarter, Wedge *wedge)
{
    const int64_t x = grid_index(&quarter->x, wedge->x);
    const int64_t y = grid_index(&quarter->y, wedge->y);
    const chf_shape *shape =
        quarter->shapes[quarter->transposed ? chf_cell_or(quarter->grid, y, x, CHF_SOLID)
                                            : chf_cell_or(quarter->grid, x, y, CHF_SOLID)];
    const Vector origin = {cell_start(&quarter->x, wedge->x), cell_start(&quarter->y, wedge->y)};

    /* A thin rim stands for the outside, which keeps the products in range. */
    const int64_t width = wedge->x < quarter->x.outside ? quarter->x.axis->cell_size : 1;
    const int64_t height = wedge->y < quarter->y.outside ? quarter->y.axis->cell_size : 1;

    /* Anticlockwise around the wall is clockwise around the eye. Every shape's first corner is
     * the one where two faces can meet, so the walk starts just before it. */
    Face face = {.to = corner_of(shape, 1, origin, width, height)};
    for (int i = 0; i < shape->corner_count; i++) {
        face.from = face.to;
        face.to = corner_of(shape, i == 0 ? 0 : shape->corner_count - i, origin, width, height);
        if (!precedes(face.from, face.to))
            continue;
        if (precedes(quarter->start, face.from)) {
            if (!precedes(face.from, wedge->end))
                continue;
            quarter->waiting[quarter->top++ % WAITING_ROOM] = *wedge;
            quarter->waiting_count += quarter->waiting_count < WAITING_ROOM;
            wedge->end = face.from;
        } else if (precedes(quarter->start, face.to)) {
            const bool rays_left = precedes(face.to, wedge->end);
            see_face(quarter, face, rays_left ? face.to : wedge->end);
            if (!rays_left)
                return false;
        }
    }
    return true;
}

/* How many cells along x a ray goes for each 1/256 px along y. */
static double spread(const Quarter *quarter, Vector ray)
{
    return (double)ray.x / (double)ray.y * quarter->x.axis->cells_per_unit;
}

static void follow_wedge(Quarter *quarter, Wedge wedge)
{
    /* Far more than rounding can lose. A cell too many only costs a look. */
    const double margin = 1e-4;
    const double range = quarter->outline->range;
    const double cells_per_unit = quarter->x.axis->cells_per_unit;
    const double behind = -(double)quarter->x.start * cells_per_unit;
    const double widest = range * cells_per_unit;
    const double cell_width = (double)quarter->x.axis->cell_size;

    for (; wedge.y <= quarter->y.outside; wedge.y++, wedge.x = 0) {
        const double top = (double)chf_max(cell_start(&quarter->y, wedge.y), 0);
        const double bottom = (double)cell_start(&quarter->y, wedge.y + 1);
        const double near = top * spread(quarter, wedge.end);
        if (near * cell_width * near * cell_width + top * top > range * range)
            break;
        const double far = quarter->start.y > 0 ? bottom * spread(quarter, quarter->start) : widest;
        const int64_t last =
            chf_min((int64_t)((far < widest ? far : widest) + behind + margin), quarter->x.outside);
        wedge.x = chf_max(wedge.x, (int64_t)(near + behind - margin));
        for (; (wedge.x = next_wall(quarter, wedge.y, wedge.x, last)) <= last; wedge.x++)
            if (!meet_wall(quarter, &wedge))
                return;
    }
    see_nothing(quarter, wedge.end);
}

/* ---- Quarters ---- */

static Side side_of(const chf_axis *axis, int64_t eye, int64_t sign)
{
    const int64_t along = sign > 0 ? eye - axis->origin : axis->origin + axis->length - eye;
    const int64_t passed = along / axis->cell_size;
    return (Side){
        .axis = axis,
        .sign = sign,
        .first = sign > 0 ? passed : axis->cell_count - 1 - passed,
        .start = -(along % axis->cell_size),
        .outside = axis->cell_count - passed,
    };
}

/* Sets the quarter that starts `turns` right angles clockwise of the x axis. */
static void turn_to(Quarter *quarter, int turns)
{
    const chf_point eye = quarter->outline->eye;
    const Side across =
        side_of(&quarter->grid->axes[CHF_X], eye.x, turns == 0 || turns == 3 ? 1 : -1);
    const Side down = side_of(&quarter->grid->axes[CHF_Y], eye.y, turns < 2 ? 1 : -1);
    quarter->transposed = turns % 2;
    quarter->x = quarter->transposed ? down : across;
    quarter->y = quarter->transposed ? across : down;
    quarter->start = (Vector){1, 0};
    quarter->outline->last = NO_EDGE;
}

size_t chf_field_of_view(const chf_grid *grid, chf_point eye, chf_fixed range,
                         chf_view_corner *corners, size_t capacity)
{
    if (range <= 0 || chf_point_hits(grid, eye, NULL))
        return 0;
    Outline outline = {.eye = eye, .range = range, .corners = corners, .capacity = capacity};
    Quarter quarter;
    quarter.grid = grid;
    quarter.outline = &outline;
    quarter.top = quarter.waiting_count = 0;
    chf_cell turned[CHF_CELL_TYPES];
    for (chf_cell cell = CHF_EMPTY; cell <= CHF_SOLID; cell++)
        turned[cell] = cell;

    const Wedge whole = {.end = {0, 1}};
    for (int turns = 0; turns < 4; turns++) {
        for (chf_cell cell = CHF_EMPTY; cell <= CHF_SOLID; cell++) {
            quarter.shapes[cell] = chf_cell_shape(turned[cell]);
            turned[cell] = chf_cell_flip_y(chf_cell_transpose(turned[cell]));
        }
        turn_to(&quarter, turns);
        while (precedes(quarter.start, whole.end)) {
            const bool any_waiting = quarter.waiting_count > 0;
            quarter.waiting_count -= any_waiting;
            follow_wedge(&quarter,
                         any_waiting ? quarter.waiting[--quarter.top % WAITING_ROOM] : whole);
        }
    }
    add_corner(&outline, outline.end, false);
    return outline.count;
}
