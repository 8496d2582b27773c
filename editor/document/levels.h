/* New maps, and maps of a new size. */
#pragma once

#include "document/document.h"

#include <chamfer/generate.h>

G_BEGIN_DECLS

typedef struct {
    int32_t columns, rows;           /* of an infinite map: of the part that is generated */
    int32_t cell_width, cell_height; /* px */
    gboolean infinite;
    gboolean generated; /* or else empty */
    chf_level_kind kind;
    uint64_t seed;
} EdLevelPlan;

/* Fails, saying which, for a plan past one of the limits. */
gboolean ed_level_plan_check(const EdLevelPlan *plan, GError **error);

/* The walls that the plan starts with. */
chf_grid *ed_level_plan_walls(const EdLevelPlan *plan, GError **error);

/* An untitled, unmodified document. May be called in any thread. */
EdDocument *ed_document_new_level(const EdLevelPlan *plan, GError **error);

/* chf_map_resize() as an undo step. The selected cells move along. */
gboolean ed_document_resize(EdDocument *document, chf_area area, GError **error);

G_END_DECLS
