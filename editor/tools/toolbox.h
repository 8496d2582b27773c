/* The tools of one window: their settings, and the way in for the pointer. Input comes in map
 * coordinates and the overlay goes out through cairo, so nothing here knows a widget.
 *
 * Properties, all of which notify and can be bound or made into a GPropertyAction:
 *
 *   document    EdDocument      what the tools work on, or NULL
 *   tool        EdToolKind      "brush" at first
 *   cell        EdCellChoice    what is painted on the collision layer; "auto" at first
 *   brush-size  int             1 to ED_MAX_BRUSH_SIZE cells, for the brush, eraser and line
 *   filled      gboolean        whether rectangles and ellipses are filled, or outlines
 *   corners     EdCorners       which corners the auto brush cuts; "steps" at first
 *   random      gboolean        each cell gets one of the stamp's tiles, by their probabilities
 *   mirror-x    gboolean        paints again across the centre line of the selection, or the map
 *   mirror-y    gboolean        the same, top to bottom
 *   snap        EdSnap          what objects snap to; "half" at first
 *   placing     string          what the place tool makes: the name of a chf_preset, or
 *                               "rectangle", "ellipse", "point", "polyline", "polygon" or "tile"
 *   stamp       EdStamp         the tiles or cells in hand, or NULL
 *   cursor      string          read-only: the CSS name of the pointer's shape
 *   hint        string          read-only: one line on what the tool does next
 *
 * Signals:
 *
 *   redraw ()                   the overlay looks different
 *   refused (const char *why)   an action did nothing, for a reason that the user should see
 */
#pragma once

#include "document/document.h"
#include "tools/probe.h"
#include "tools/stamp.h"

G_BEGIN_DECLS

#define ED_MAX_BRUSH_SIZE 64

/* Nicks: "brush", "eraser" and so on. */
typedef enum {
    ED_TOOL_BRUSH,
    ED_TOOL_ERASER,
    ED_TOOL_FILL,
    ED_TOOL_LINE,
    ED_TOOL_RECTANGLE,
    ED_TOOL_ELLIPSE,
    ED_TOOL_TERRAIN,
    ED_TOOL_SELECT,
    ED_TOOL_WAND,
    ED_TOOL_SAME,
    ED_TOOL_OBJECTS,
    ED_TOOL_PLACE,
    ED_TOOL_PROBE,
} EdToolKind;

/* A chf_cell, with the nicks "0" to "5", or the auto brush, "auto". */
typedef enum {
    ED_CELL_AUTO = CHF_CELL_TYPES,
} EdCellChoice;

/* Nicks: "cell", "half", "quarter", "pixel". */
typedef enum {
    ED_SNAP_CELL,
    ED_SNAP_HALF,
    ED_SNAP_QUARTER,
    ED_SNAP_PIXEL,
} EdSnap;

GType ed_tool_kind_get_type(void);
GType ed_cell_choice_get_type(void);
GType ed_snap_get_type(void);
/* Of chf_corners. Nicks: "steps", "all". */
GType ed_corners_get_type(void);

#define ED_TYPE_TOOLBOX (ed_toolbox_get_type())
G_DECLARE_FINAL_TYPE(EdToolbox, ed_toolbox, ED, TOOLBOX, GObject)

EdToolbox *ed_toolbox_new(void);

/* Points the tools at a document and its probe; both may be NULL. A stroke in progress ends as if
 * the button had been released. */
void ed_toolbox_set_document(EdToolbox *self, EdDocument *document, EdProbe *probe);

EdToolKind ed_toolbox_get_tool(EdToolbox *self);
const char *ed_toolbox_get_cursor(EdToolbox *self);
const char *ed_toolbox_get_hint(EdToolbox *self);
EdStamp *ed_toolbox_get_stamp(EdToolbox *self);

/* Picking something to paint or place also takes up a tool that can use it and goes to a layer
 * that can hold it. Setting the properties "cell", "stamp" and "placing" does the same. */
void ed_toolbox_pick_stamp(EdToolbox *self, EdStamp *stamp);

/* Picks colour `color` (from 1) of Wang set number `set` (from 0) of a tileset of the document. */
void ed_toolbox_pick_terrain(EdToolbox *self, const chf_tileset *tileset, int set, int color);

/* The pointer. Send motion whether or not a button is down, and again when a modifier changes or
 * the view moves under it. The secondary button captures a stamp, or cancels a drag. */
void ed_toolbox_press(EdToolbox *self, const EdPointer *pointer);
void ed_toolbox_motion(EdToolbox *self, const EdPointer *pointer);
void ed_toolbox_release(EdToolbox *self, const EdPointer *pointer);
void ed_toolbox_leave(EdToolbox *self);

/* Escape: takes back what is in progress or, failing that, drops the selection. Enter: completes a
 * polyline or polygon. Each returns whether there was anything to do. */
gboolean ed_toolbox_cancel(EdToolbox *self);
gboolean ed_toolbox_finish(EdToolbox *self);

/* Draws the ghost under the pointer, the selection, object handles and mirror axes over the map.
 * `cr` is in the view's px. The probe is not included: see ed_probe_draw(). */
void ed_toolbox_draw(EdToolbox *self, cairo_t *cr, const EdView *view);

G_END_DECLS
