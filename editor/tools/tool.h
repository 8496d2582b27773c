/* The interface that every tool implements, and the toolbox as its tools see it. */
#pragma once

#include "tools/stroke.h"
#include "tools/toolbox.h"

/* What a tool is doing between a press and its end. Each kind is a struct that starts with this,
 * from g_new(); the toolbox frees it after `end`. */
typedef struct EdDrag EdDrag;

typedef struct {
    void (*motion)(EdDrag *drag, const EdPointer *pointer);

    /* Keeps what it has done, or takes it back. */
    void (*end)(EdDrag *drag, bool keep);

    /* Optional. One that has `click` outlasts the release, and takes the presses that follow for as
     * long as this returns true. */
    bool (*click)(EdDrag *drag, const EdPointer *pointer);
    void (*draw)(EdDrag *drag, cairo_t *cr, const EdView *view);
    const char *hint; /* untranslated */
} EdDragKind;

struct EdDrag {
    const EdDragKind *kind;
    EdToolbox *toolbox;
};

typedef enum {
    ED_WORKS_ANYWHERE,
    ED_WORKS_ON_CELLS,
    ED_WORKS_ON_OBJECTS,
} EdWorksOn;

typedef struct {
    EdWorksOn works_on;
    bool paints;      /* it puts down the cell type or stamp in hand */
    const char *hint; /* untranslated */

    /* Returns the drag that begins, if one does. The toolbox then sends it the first motion. */
    EdDrag *(*press)(EdToolbox *toolbox, const EdPointer *pointer);

    /* Optional, for while the pointer hovers. The cursor is a crosshair unless this names one. */
    void (*draw)(EdToolbox *toolbox, cairo_t *cr, const EdView *view);
    const char *(*cursor)(EdToolbox *toolbox);
} EdTool;

extern const EdTool ed_brush_tool, ed_eraser_tool, ed_fill_tool, ed_line_tool, ed_rectangle_tool,
    ed_ellipse_tool, ed_terrain_tool, ed_select_tool, ed_wand_tool, ed_same_tool, ed_objects_tool,
    ed_place_tool, ed_probe_tool;

/* Selected cells that have been moved or turned. Until something else is done they can move on, and
 * what they covered comes back. */
typedef struct {
    EdStamp *stamp;  /* NULL while nothing floats */
    chf_place at;    /* of the stamp's top-left cell */
    EdMask *outline; /* the selection, from there; it may have cells where the stamp has gaps */
    EdMask *source;  /* the cells that it has left, or NULL for a copy */
    bool turned;
    const char *label;
    bool in_history; /* the step to undo is the one that put it down */
} EdFloating;

/* What was copied: cells or objects. */
typedef struct {
    EdStamp *stamp;
    chf_map *map;       /* a snapshot */
    GPtrArray *objects; /* of `map` */
} EdClip;

struct _EdToolbox {
    GObject parent;
    EdDocument *document;
    EdProbe *probe;

    EdToolKind tool;
    int cell; /* a chf_cell or ED_CELL_AUTO */
    int brush_size;
    gboolean filled, random, mirror_x, mirror_y;
    chf_corners corners;
    EdSnap snap;
    char *placing;

    /* The walls and the art each keep what was last in hand for them. */
    EdStamp *wall_stamp, *art_stamp;
    const chf_node *terrain_tileset; /* a reference, or NULL */
    int terrain_set, terrain_color;
    uint32_t seed; /* of random mode; it changes after each stroke */

    EdPointer pointer;
    bool hovering;
    EdButton drag_button;
    EdDrag *drag;
    const char *cursor, *hint;

    /* Only compared, never followed: these may be gone. */
    const chf_layer *last_art_layer, *last_object_layer;
    bool was_on_art; /* of the two kinds of tile layer, art was the last to be current */
    const chf_object *vertex_object;
    size_t vertex; /* the picked one of `vertex_object` */

    bool has_last_dab;
    EdPoint last_dab; /* in cells: where a Shift line starts */
    EdFloating floating;
    EdClip clip;
};

/* toolbox.c */

const EdTool *ed_toolbox_current_tool(EdToolbox *self);
void ed_toolbox_take_tool(EdToolbox *self, EdToolKind tool);

/* Puts a stamp, or NULL, in hand for the current layer. */
void ed_toolbox_hold_stamp(EdToolbox *self, EdStamp *stamp);
void ed_toolbox_pick_cell(EdToolbox *self, int cell);

/* Emits "refused". */
void ed_toolbox_refuse(EdToolbox *self, const char *why);

/* input.c */

/* Ends the drag in progress, if there is one. */
void ed_toolbox_end_drag(EdToolbox *self, bool keep);

/* Sends it the pointer as it is now. If that work is stopped, the whole drag is taken back. */
void ed_toolbox_move_drag(EdToolbox *self);

/* Where the pointer is, counted in cells of the current layer. */
EdPoint ed_toolbox_position(EdToolbox *self);

/* Brings the cursor and the hint up to date, and emits "redraw". */
void ed_toolbox_refresh(EdToolbox *self);

/* layers.c: going to a layer that suits the work */

bool ed_toolbox_is_on_objects(EdToolbox *self);

/* Notes the current layer, and takes up a tool that can work on it. */
void ed_toolbox_follow_layer(EdToolbox *self);

/* Leaves an object layer for the tile layer last used, or the reverse, if the tool needs that. */
void ed_toolbox_follow_tool(EdToolbox *self);

/* Each makes a suitable layer current, and adds one if the map has none. */
const chf_layer *ed_toolbox_need_art_layer(EdToolbox *self);
const chf_layer *ed_toolbox_need_object_layer(EdToolbox *self);

/* Whether the current layer's cells can be changed. If not, it refuses. */
bool ed_toolbox_can_paint(EdToolbox *self);

/* Refuses because a stroke failed. */
void ed_toolbox_refuse_growth(EdToolbox *self);

static inline void ed_end_step(EdDocument *document, bool keep)
{
    if (keep)
        ed_document_commit(document);
    else
        ed_document_cancel(document);
}

/* Commits the open step if its painting went well. Otherwise it takes all back, and refuses.
 * Returns whether the step was kept. */
bool ed_toolbox_end_painting(EdToolbox *self, bool painted);

/* floating.c */

/* Each works on the selected cells, of which there must be some. */
EdDrag *ed_floating_begin_drag(EdToolbox *toolbox, const EdPointer *pointer);
void ed_floating_nudge(EdToolbox *toolbox, int32_t columns, int32_t rows);
void ed_floating_turn(EdToolbox *toolbox, EdTurn turn);

/* Puts a stamp down and selects it. */
void ed_floating_add(EdToolbox *toolbox, EdStamp *stamp, chf_place at, const char *label);

/* Lets what floats stay where it is. */
void ed_floating_clear(EdFloating *floating);

/* select-tools.c */

/* The secondary button's drag, which takes cells into hand. */
EdDrag *ed_capture_begin(EdToolbox *toolbox, const EdPointer *pointer);

/* What a click does with the current selection tool. */
void ed_select_click(EdToolbox *toolbox, chf_place at, EdModifiers modifiers);

/* clipboard.c */

void ed_clip_clear(EdClip *clip);

/* commands.c */

/* Completes the drag in progress. False if there is no document for a command to work on. */
bool ed_toolbox_ready(EdToolbox *self);

/* The selected cells. If there are none, it refuses. */
const EdMask *ed_toolbox_need_selection(EdToolbox *self);

/* Deletes the selected cells or objects, as a step named `label`. */
void ed_toolbox_remove(EdToolbox *self, const char *label);
