/* The tool through which the canvas drives the probe. */
#include "tools/tool.h"

#include <glib/gi18n-lib.h>

static void probe_motion(EdDrag *drag, const EdPointer *pointer)
{
    ed_probe_motion(drag->toolbox->probe, pointer);
}

static void probe_end(EdDrag *drag, bool keep)
{
    if (keep)
        ed_probe_release(drag->toolbox->probe, &drag->toolbox->pointer);
    else
        ed_probe_clear(drag->toolbox->probe);
}

static EdDrag *probe_press(EdToolbox *toolbox, const EdPointer *pointer)
{
    static const EdDragKind kind = {
        probe_motion, probe_end,
        .hint = N_("Shift keeps to 45° · Drop the start on the character to pin it there")};
    if (!toolbox->probe)
        return NULL;
    ed_probe_press(toolbox->probe, pointer);
    EdDrag *drag = g_new(EdDrag, 1);
    *drag = (EdDrag){&kind, toolbox};
    return drag;
}

static const char *probe_cursor(EdToolbox *toolbox)
{
    return toolbox->probe && ed_probe_is_over_end(toolbox->probe, &toolbox->pointer) ? "move"
                                                                                     : NULL;
}

const EdTool ed_probe_tool = {
    ED_WORKS_ANYWHERE,
    .hint = N_("Drag out a sight line, then drag either end · K keeps it in the map"),
    .press = probe_press,
    .cursor = probe_cursor,
};
