/* Each row's walls fall into strips, and a strip joins the piece above it if their sides match and
 * the piece stays convex. So the walls are cut only level with an inner corner, and as there are
 * eight headings, no piece has more than eight corners. */
#include "outline/polygons.h"
#include "outline/sides.h"

#include <stdlib.h>

enum {
    LEFT,
    RIGHT
};

/* Walls that join side to side in a row: the x of its two ends, on the row's top and bottom. */
typedef struct {
    int32_t top[2], bottom[2];
} Strip;

/* The left and right side of a piece, from the top down. Each has at most three slants. */
typedef struct {
    chf_place sides[2][4];
    int counts[2];
    int32_t slants[2];
} Piece;

static bool has_corner(chf_cell type, int x, int y)
{
    const chf_shape *shape = &chf_shapes[type];
    return shape->facing.x != 2 * x - 1 || shape->facing.y != 2 * y - 1;
}

static bool has_full_side(chf_cell type, int x)
{
    return type != CHF_EMPTY && has_corner(type, x, 0) && has_corner(type, x, 1);
}

/* The strip that starts at the wall `*x`, which is moved past it. */
static Strip read_strip(const chf_grid *grid, int64_t *x, int32_t y)
{
    const int32_t first = (int32_t)*x;
    int32_t last = first;
    while (has_full_side(chf_cell_at(grid, last, y), RIGHT) &&
           has_full_side(chf_cell_or(grid, last + 1, y, CHF_EMPTY), LEFT))
        last++;
    *x = last + 1;
    const chf_cell left = chf_cell_at(grid, first, y);
    const chf_cell right = chf_cell_at(grid, last, y);
    return (Strip){{first + !has_corner(left, LEFT, 0), last + has_corner(right, RIGHT, 0)},
                   {first + !has_corner(left, LEFT, 1), last + has_corner(right, RIGHT, 1)}};
}

static int32_t foot(const Piece *piece, int side)
{
    return piece->sides[side][piece->counts[side] - 1].column;
}

static bool can_take(const Piece *piece, const Strip *strip)
{
    return foot(piece, LEFT) == strip->top[LEFT] && foot(piece, RIGHT) == strip->top[RIGHT] &&
           strip->bottom[LEFT] - strip->top[LEFT] >= piece->slants[LEFT] &&
           strip->bottom[RIGHT] - strip->top[RIGHT] <= piece->slants[RIGHT];
}

static void take(Piece *piece, const Strip *strip, int32_t y)
{
    for (int side = LEFT; side <= RIGHT; side++) {
        const int32_t slant = strip->bottom[side] - strip->top[side];
        if (piece->counts[side] == 0)
            piece->sides[side][piece->counts[side]++] = (chf_place){strip->top[side], y};
        else if (slant == piece->slants[side])
            piece->counts[side]--;
        piece->sides[side][piece->counts[side]++] = (chf_place){strip->bottom[side], y + 1};
        piece->slants[side] = slant;
    }
}

static void finish_piece(chf_polygon_list *done, const chf_grid *grid, const Piece *piece)
{
    chf_place corners[CHF_MAX_CONVEX_POINTS];
    size_t count = 0;
    for (int i = 0; i < piece->counts[RIGHT]; i++)
        corners[count++] = piece->sides[RIGHT][i];
    /* A piece may start or end in a point, which its two sides share. */
    const int top = piece->sides[LEFT][0].column == piece->sides[RIGHT][0].column;
    const int bottom = piece->counts[LEFT] - (foot(piece, LEFT) == foot(piece, RIGHT));
    for (int i = bottom - 1; i >= top; i--)
        corners[count++] = piece->sides[LEFT][i];
    chf_polygon_list_add(done, grid, corners, count);
}

/* `above` has the pieces that reach down to row `y`, from left to right; `below` gets the next. */
static void add_row(const chf_grid *grid, int32_t y, const chf_list *above, chf_list *below,
                    chf_polygon_list *done)
{
    const Piece *pieces = above->items;
    const size_t count = pieces ? above->count : 0;
    size_t next = 0;
    const int64_t last = y < grid->bounds.rows ? grid->bounds.columns - 1 : -1;
    for (int64_t x = 0; (x = chf_next_wall(&grid->axes[CHF_X], y, x, last)) <= last;) {
        const Strip strip = read_strip(grid, &x, y);
        while (next < count && foot(&pieces[next], RIGHT) <= strip.top[LEFT])
            finish_piece(done, grid, &pieces[next++]);
        Piece piece = {0};
        if (next < count && can_take(&pieces[next], &strip))
            piece = pieces[next++];
        take(&piece, &strip, y);
        CHF_APPEND(below, Piece, piece);
    }
    while (next < count)
        finish_piece(done, grid, &pieces[next++]);
}

chf_polygons *chf_outline_convex(const chf_grid *grid)
{
    chf_polygon_list done = {0};
    chf_list above = {0};
    chf_list below = {0};
    for (int32_t y = 0; y <= grid->bounds.rows; y++) {
        add_row(grid, y, &above, &below, &done);
        const chf_list spent = above;
        above = below;
        below = spent;
        below.count = 0;
    }
    free(above.items);
    free(below.items);
    return chf_polygon_list_finish(&done, above.failed || below.failed);
}
