/* Adding, moving and removing nodes so that the file still reads as if Tiled had indented it. */
#include "journal.h"
#include "writer.h"

/* `text` if it says something, else the indentation. */
static const char *indented(const char *text, const char *indentation)
{
    return chf_tmx_is_blank(text) ? indentation : text;
}

/* Indents a node and all below it. `map` is NULL for one that is new, and needs no recording. */
static void indent(Map *map, chf_node *node, const char *indentation, const char *step)
{
    Markup parts = *node->markup;
    parts.before = indented(parts.before, indentation);
    if (node->first)
        parts.text = indented(parts.text, indentation);
    if (!chf_tmx_markup_equal(&parts, node->markup)) {
        if (map)
            chf_tmx_set_markup(map, node, chf_tmx_markup_new(&parts));
        else
            chf_tmx_node_replace(node, chf_tmx_markup_new(&parts));
    }

    /* Around the children of an element that has text of its own, blanks may matter. */
    if (!node->first || !chf_tmx_is_blank(chf_node_text(node)) ||
        !chf_tmx_is_blank(node->markup->text))
        return;
    g_autofree char *deeper = g_strconcat(indentation, step, NULL);
    for (chf_node *child = node->first; child; child = child->next)
        indent(map, child, deeper, step);
}

/* One level of the file's indentation. */
static char *indentation_step(const Map *map)
{
    const chf_node *first = map->public.node->first;
    const char *line = first ? chf_tmx_indentation(first) : "";
    return g_strdup(*line ? line + 1 : " ");
}

static void close_up(Map *map, const chf_node *parent)
{
    if (!parent || parent->first || !chf_tmx_is_blank(parent->markup->text))
        return;
    Markup parts = *parent->markup;
    parts.text = "";
    parts.has_end_tag = false;
    chf_tmx_set_markup(map, parent, chf_tmx_markup_new(&parts));
}

static void put(Map *map, chf_node *node, const chf_node *parent, const chf_node *next, bool is_new)
{
    const chf_node *old_parent = node->parent;
    chf_map_hold_views(&map->public);
    if (old_parent != parent) {
        g_autofree char *step = indentation_step(map);
        g_autofree char *outer =
            g_strdup(*chf_tmx_indentation(parent) ? chf_tmx_indentation(parent) : "\n");
        const char *beside = parent->last ? chf_tmx_indentation(parent->last) : "";
        g_autofree char *inner = *beside ? g_strdup(beside) : g_strconcat(outer, step, NULL);
        if (strcmp(chf_tmx_indentation(node), inner) != 0)
            indent(is_new ? NULL : map, node, inner, step);
        if (!parent->first) {
            Markup parts = *parent->markup;
            parts.text = indented(parts.text, outer);
            chf_tmx_set_markup(map, parent, chf_tmx_markup_new(&parts));
        }
    }
    chf_tmx_set_place(map, node, parent, next);
    close_up(map, old_parent);
    chf_map_release_views(&map->public);
}

void chf_tmx_move(Map *map, const chf_node *node, const chf_node *parent, const chf_node *next)
{
    put(map, chf_tmx_mutable(node), parent, next, false);
}

chf_node *chf_tmx_insert(Map *map, chf_node *node, const chf_node *parent, const chf_node *next)
{
    put(map, node, parent, next, true);
    chf_node_unref(node);
    return node;
}

void chf_tmx_remove(Map *map, const chf_node *node)
{
    const chf_node *parent = node->parent;
    chf_map_hold_views(&map->public);
    chf_tmx_set_place(map, node, NULL, NULL);
    close_up(map, parent);
    chf_map_release_views(&map->public);
}

static const Markup *with_clean(const chf_node *node, const char *name, const char *value)
{
    g_autofree char *clean = value ? chf_tmx_clean_text(value) : NULL;
    return chf_tmx_markup_with(node->markup, name, clean);
}

void chf_tmx_set(Map *map, const chf_node *node, const char *name, const char *value)
{
    chf_tmx_set_markup(map, node, with_clean(node, name, value));
}

void chf_tmx_set_whole(Map *map, const chf_node *node, const char *name, int64_t value)
{
    char buffer[CHF_NUMBER_SIZE];
    chf_tmx_set(map, node, name, chf_number_format((double)value, buffer));
}

void chf_tmx_preset(chf_node *node, const char *name, const char *value)
{
    chf_tmx_node_replace(node, with_clean(node, name, value));
}

void chf_tmx_preset_number(chf_node *node, const char *name, double value)
{
    char buffer[CHF_NUMBER_SIZE];
    chf_tmx_preset(node, name, chf_number_format(value, buffer));
}

chf_node *chf_tmx_import(Map *map, const Map *from, const chf_node *node)
{
    chf_node *top = chf_tmx_node_copy(node, false), *copy = top;
    for (const chf_node *source = node; source;
         source = chf_tmx_node_walk(source, node), copy = chf_tmx_node_walk(copy, top)) {
        copy->line = 0;
        const char *attribute = chf_tmx_path_attribute(source);
        const char *written = attribute ? chf_tmx_written_path(source, attribute) : NULL;
        if (!written || !chf_tmx_path_is_relative(written))
            continue;

        const Document *document = chf_tmx_node_document(source);
        const char *folder = document && document->folder ? document->folder : from->folder;
        GBytes *side_file = chf_tmx_side_file(from, source);
        if (side_file) {
            chf_tmx_preset(copy, attribute,
                           chf_map_add_side_file(&map->public, written, side_file));
        } else if (strcmp(folder, map->folder) != 0 ||
                   g_hash_table_contains(map->side_files, written)) {
            g_autofree char *absolute = g_canonicalize_filename(written, folder);
            g_autofree char *relative = chf_map_relative_path(&map->public, absolute);
            g_autofree char *clean = chf_tmx_clean_text(relative);
            chf_tmx_node_replace(copy, chf_tmx_markup_with_path(copy, attribute, clean));
        }
    }
    return top;
}

static uint32_t take_ids(Map *map, const char *attribute, uint32_t highest, uint32_t count)
{
    const uint32_t next = chf_tmx_node_unsigned(map->public.node, attribute, 1);
    const uint32_t first = MAX(MAX(next, highest + 1), 1);
    if (count > 0)
        chf_tmx_set_whole(map, map->public.node, attribute, (uint32_t)(first + count));
    return first;
}

uint32_t chf_tmx_take_layer_ids(Map *map, uint32_t count)
{
    return take_ids(map, "nextlayerid", map->highest_layer_id, count);
}

uint32_t chf_tmx_take_object_ids(Map *map, uint32_t count)
{
    return take_ids(map, "nextobjectid", map->highest_object_id, count);
}
