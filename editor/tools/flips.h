/* Turning tiles, cells and areas over. */
#pragma once

#include "document/mask.h"
#include "tools/stamp.h"

#include <chamfer/cell.h>

/* One of the eight ways to lay a rectangle down, as a gid's three flip flags. */
typedef chf_gid EdFlips;

EdFlips ed_flips_of_turn(EdTurn turn);

/* A gid, or other flips, after `flips` are applied as well. */
chf_gid ed_flip_gid(chf_gid gid, EdFlips flips);

chf_cell ed_flip_cell(chf_cell cell, EdFlips flips);

/* Where `area` comes to lie when `frame` is flipped and keeps its top-left corner. */
chf_area ed_flip_area(chf_area area, chf_area frame, EdFlips flips);
EdMask *ed_flip_mask(const EdMask *mask, chf_area frame, EdFlips flips);
