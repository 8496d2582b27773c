/* The usual ways to test a line against a tile map, to measure libchamfer against. */
#pragma once

#include <chamfer/grid.h>

/* In px. */
typedef struct {
    float x1, y1, x2, y2;
} FloatLine;

typedef struct Peers Peers;

/* `grid` starts at 0, 0. */
Peers *peers_new(const chf_grid *grid);
void peers_free(Peers *peers);

/* Whether a line, which lies inside the map, is blocked. */
typedef bool (*PeerTest)(const Peers *peers, const FloatLine *line);

/* The cell-by-cell walk of Amanatides and Woo, with the slope test. Which of the two forms is
 * faster depends on how well the processor guesses the steps, so both are timed. */
bool walk_with_branches(const Peers *peers, const FloatLine *line);
bool walk_without_branches(const Peers *peers, const FloatLine *line);

bool sample_every_5_px(const Peers *peers, const FloatLine *line);

#ifdef HAVE_CHIPMUNK
/* A segment query in a space that holds the merged outline. */
bool ask_chipmunk(const Peers *peers, const FloatLine *line);
#endif
