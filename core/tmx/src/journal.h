/* The three recorded steps that every edit is made of, and the tree edits built on them. */
#pragma once

#include "data.h"

#include <chamfer/tmx/edit.h>

/* Gives a node this markup, taking over the reference. */
void chf_tmx_set_markup(Map *map, const chf_node *node, const Markup *markup);

/* Puts a node before `next` in `parent`, or with no parent takes it out. */
void chf_tmx_set_place(Map *map, const chf_node *node, const chf_node *parent,
                       const chf_node *next);

/* Call the first before writing a layer's cells, and the second with what changed. */
void chf_tmx_will_write_cells(Map *map, Layer *layer);
void chf_tmx_did_write_cells(Map *map, Layer *layer, chf_area changed);

/* Moves a node to just before `next`, or to the end of `parent`, indented to fit. */
void chf_tmx_move(Map *map, const chf_node *node, const chf_node *parent, const chf_node *next);

/* The same for a new node, whose reference it takes over. Returns the node. */
chf_node *chf_tmx_insert(Map *map, chf_node *node, const chf_node *parent, const chf_node *next);
void chf_tmx_remove(Map *map, const chf_node *node);

/* Sets or removes an attribute, with none of the guards of chf_map_set_attribute(). */
void chf_tmx_set(Map *map, const chf_node *node, const char *name, const char *value);
void chf_tmx_set_whole(Map *map, const chf_node *node, const char *name, int64_t value);

/* The same for a node that is not in the map yet. */
void chf_tmx_preset(chf_node *node, const char *name, const char *value);
void chf_tmx_preset_number(chf_node *node, const char *name, double value);

/* A copy of a node of `from`, or of one of its files, with its paths rewritten for `map`. */
chf_node *chf_tmx_import(Map *map, const Map *from, const chf_node *node);

/* Reserves `count` ids of layers or of objects, and returns the first. */
uint32_t chf_tmx_take_layer_ids(Map *map, uint32_t count);
uint32_t chf_tmx_take_object_ids(Map *map, uint32_t count);

/* Gives new ids to the objects in trees that are not in the map yet. References among them follow,
 * and others are cleared unless `keep_others`. */
void chf_tmx_renew_object_ids(Map *map, chf_node *const *trees, size_t count, bool keep_others);

/* A points attribute. */
char *chf_tmx_format_points(const chf_vertex *points, size_t count);
