#include "art/layout.h"

enum {
    N = ED_JOIN_N,
    E = ED_JOIN_E,
    S = ED_JOIN_S,
    W = ED_JOIN_W,
    /* A corner joins only if both its sides do. */
    NE = ED_JOIN_NE | N | E,
    SE = ED_JOIN_SE | S | E,
    SW = ED_JOIN_SW | S | W,
    NW = ED_JOIN_NW | N | W,
    ALL = NE | SE | SW | NW,
    UNUSED_TILE = 22,
};

/* The usual arrangement of the 47 tiles, in which neighbours on the sheet fit together. */
/* clang-format off */
static const uint8_t blob[ED_ART_BLOB_TILES] = {
    S,   E|S,   E|S|W,   S|W,   NW|E|S, SE|W,     SW|E,     NE|S|W, SE,      SE|SW|N, SE|SW,    SW,
    N|S, N|E|S, N|E|S|W, N|S|W, SE|N,   NE|SE|SW, NW|SE|SW, SW|N,   NE|SE,   NE|SW,   0,        NW|SW|E,
    N,   N|E,   N|E|W,   N|W,   NE|S,   NW|NE|SE, NW|NE|SW, NW|S,   NE|SE|W, ALL,     NW|SE,    NW|SW,
    0,   E,     E|W,     W,     SW|N|E, NE|W,     NW|E,     SE|N|W, NE,      NW|NE,   NW|NE|S,  NW,
};
/* clang-format on */

/* Below them, five diamonds of four slopes: joined fully, but for the corner, only above or below,
 * only sideways, and not at all. */
static EdArtTile slope_tile(int column, int row)
{
    static const chf_cell diamond[2][2] = {{CHF_BOTTOM_RIGHT, CHF_BOTTOM_LEFT},
                                           {CHF_TOP_RIGHT, CHF_TOP_LEFT}};
    static const uint8_t kept[] = {ALL, N | E | S | W, N | S, E | W, 0};
    const chf_cell shape = diamond[row][column % 2];
    return (EdArtTile){shape, ed_art_possible_joins(shape) & kept[column / 2]};
}

EdArtTile ed_art_tile(int id)
{
    if (id < ED_ART_BLOB_TILES)
        return (EdArtTile){id == UNUSED_TILE ? CHF_EMPTY : CHF_SOLID, blob[id]};
    const int column = id % ED_ART_COLUMNS;
    if (column >= ED_ART_COLUMNS - 2)
        return (EdArtTile){CHF_SOLID, ALL};
    return slope_tile(column, (id - ED_ART_BLOB_TILES) / ED_ART_COLUMNS);
}

uint8_t ed_art_possible_joins(chf_cell shape)
{
    const chf_shape *polygon = chf_cell_shape(shape);
    bool has[2][2] = {{false}};
    for (int i = 0; i < polygon->corner_count; i++)
        has[polygon->corners[i].y][polygon->corners[i].x] = true;
    const int sides = (has[0][0] && has[0][1] ? N : 0) | (has[0][1] && has[1][1] ? E : 0) |
                      (has[1][0] && has[1][1] ? S : 0) | (has[0][0] && has[1][0] ? W : 0);
    return (uint8_t)(sides | (sides << 1 & (sides >> 1 | sides << 7)));
}

chf_place ed_art_direction(int index)
{
    static const chf_place directions[8] = {{0, -1}, {1, -1}, {1, 0},  {1, 1},
                                            {0, 1},  {-1, 1}, {-1, 0}, {-1, -1}};
    return directions[index];
}
