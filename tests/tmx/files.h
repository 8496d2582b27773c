/* Maps to and from text, for the tests of the reader, the writer and the edits. */
#pragma once

#include "support/support.h"

#include <chamfer/tmx/change.h>
#include <chamfer/tmx/edit.h>
#include <chamfer/tmx/file.h>
#include <string.h>

/* The start of a map of 2x2 cells of 16 px, and of an infinite one. */
#define MAP_START                                                                                  \
    "<map orientation=\"orthogonal\" width=\"2\" height=\"2\" tilewidth=\"16\" "                   \
    "tileheight=\"16\">\n"
#define INFINITE_START                                                                             \
    "<map orientation=\"orthogonal\" width=\"2\" height=\"2\" tilewidth=\"16\" tileheight=\"16\" " \
    "infinite=\"1\">\n"

/* These fail the test if the map does not load or save. */
chf_map *load_file(const char *path);
chf_map *load_text(const char *text);
char *map_text(const chf_map *map);
void save_as(chf_map *map, const char *path);

/* The map that a save of this one would give back. */
chf_map *reloaded(const chf_map *map);

void assert_text(const chf_map *map, const char *expected);
void assert_contains(const char *text, const char *part);

/* `expected` is the gids of `area` with commas between them, and " / " between rows. */
void assert_cells(const chf_layer *layer, chf_area area, const char *expected);

/* Fails unless both have the same layers, cells, objects and tilesets, by their views. */
void assert_same_views(const chf_map *a, const chf_map *b);

/* How many lines differ between two texts that must have as many. */
int lines_changed(const char *a, const char *b);

/* The file in canonical XML, as libxml2's own tree builder reads it. */
char *canonical_xml(const char *path);

int count_files(const char *folder);
