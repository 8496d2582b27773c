/* The line probe of a document: clear up to its first contact, and blocked after it. The canvas
 * drives it through the toolbox and the preview directly; both draw it.
 *
 * Properties, all of which notify:
 *
 *   pinned   gboolean   its start follows the character
 *   placed   gboolean   read-only: there is a line
 *   status   string     read-only: "probe blocked at 412.5, 220 after 188 px", or ""
 *
 * Signal:
 *
 *   changed ()          it looks different
 */
#pragma once

#include "play/playtest.h"
#include "tools/pointer.h"

#include <cairo.h>
#include <chamfer/query.h>

G_BEGIN_DECLS

typedef struct {
    chf_line line;
    bool blocked;
    chf_hit hit;     /* if it is blocked */
    double distance; /* px that are clear */
} EdProbeResult;

#define ED_TYPE_PROBE (ed_probe_get_type())
G_DECLARE_FINAL_TYPE(EdProbe, ed_probe, ED, PROBE, GObject)

/* It keeps a reference to the play-test, and follows its character, walls and blocks. */
EdProbe *ed_probe_new(EdPlaytest *playtest);

/* A press on an end takes hold of it; elsewhere it starts a new line or, while pinned, aims the
 * far end. Shift keeps the line to multiples of 45 degrees. A click without a drag clears it. A
 * start that is dropped on the character gets pinned. */
void ed_probe_press(EdProbe *self, const EdPointer *pointer);
void ed_probe_motion(EdProbe *self, const EdPointer *pointer);
void ed_probe_release(EdProbe *self, const EdPointer *pointer);

/* Whether a press here would take hold of an end. */
gboolean ed_probe_is_over_end(EdProbe *self, const EdPointer *pointer);

void ed_probe_clear(EdProbe *self);

/* NULL while there is no line. */
const EdProbeResult *ed_probe_get_result(EdProbe *self);
const char *ed_probe_get_status(EdProbe *self);

/* With `examined`, also shades the cells that the query looked at. */
void ed_probe_draw(EdProbe *self, cairo_t *cr, const EdView *view, gboolean examined);

G_END_DECLS
