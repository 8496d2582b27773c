/* Paths: which attributes hold them, and how they are resolved and made relative. */
#include "model.h"

#include <stdlib.h>

char *chf_tmx_folder_of(const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path);
    char *real = realpath(folder, NULL);
    char *result = g_canonicalize_filename(real ? real : folder, NULL);
    free(real);
    return result;
}

char *chf_tmx_numbered_name(const char *name, int number)
{
    if (number == 1)
        return g_strdup(name);
    const char *dot = strrchr(name, '.');
    const int stem = (int)(dot ? (size_t)(dot - name) : strlen(name));
    return g_strdup_printf("%.*s-%d%s", stem, name, number, name + stem);
}

char *chf_path_relative(const char *folder, const char *path)
{
    g_autofree char *from = g_canonicalize_filename(folder, "/");
    g_autofree char *to = g_canonicalize_filename(path, "/");

    /* The length of the folders that they share. */
    size_t shared = 0;
    for (size_t i = 0;; i++) {
        if ((from[i] == '/' || !from[i]) && (to[i] == '/' || !to[i]))
            shared = i;
        if (from[i] != to[i] || !from[i])
            break;
    }

    GString *way = g_string_new(NULL);
    for (const char *at = from + shared; *at; at++) {
        if (at[0] == '/' && at[1])
            g_string_append(way, "../");
    }
    g_string_append(way, to + shared + (to[shared] == '/'));
    if (way->len == 0)
        g_string_append_c(way, '.');
    else if (way->str[way->len - 1] == '/')
        g_string_truncate(way, way->len - 1);
    return g_string_free(way, false);
}

/* A URL, a Windows drive, or one of Tiled's own resources. */
static bool is_foreign(const char *written)
{
    const char *colon = strchr(written, ':');
    if (!colon || (colon != written && !g_uri_peek_scheme(written)))
        return false;
    return colon[1] == '/' || colon[1] == '\\' || g_str_has_prefix(written, "ext:") ||
           g_str_has_prefix(written, "data:");
}

bool chf_tmx_path_is_relative(const char *written)
{
    return *written && !g_path_is_absolute(written) && !is_foreign(written);
}

const char *chf_tmx_path_attribute(const chf_node *node)
{
    const chf_node *parent = node->parent;
    if (chf_tmx_node_is(node, "object"))
        return "template";
    if (chf_tmx_node_is(node, "property") || chf_tmx_node_is(node, "item"))
        return strcmp(chf_node_string(node, "type", ""), "file") == 0 ? "value" : NULL;
    if (chf_tmx_node_is(node, "tileset"))
        return "source";
    if (chf_tmx_node_is(node, "image") &&
        (chf_tmx_node_is(parent, "tileset") || chf_tmx_node_is(parent, "tile") ||
         chf_tmx_node_is(parent, "imagelayer")))
        return "source";
    return chf_tmx_node_is(node, "export") && chf_tmx_node_is(parent, "editorsettings") ? "target"
                                                                                        : NULL;
}

char *chf_map_resolve_path(const chf_map *map, const chf_node *holder, const char *written)
{
    if (!chf_tmx_path_is_relative(written))
        return g_strdup(written);
    const Document *document = chf_tmx_node_document(holder);
    return g_canonicalize_filename(
        written, document && document->folder ? document->folder : chf_tmx_map(map)->folder);
}

char *chf_map_relative_path(const chf_map *map, const char *absolute)
{
    if (!g_path_is_absolute(absolute))
        return g_strdup(absolute);

    /* Below the map's folder a symlink is part of the project's layout, and stays in the path. */
    const char *own_folder = chf_tmx_map(map)->folder;
    g_autofree char *relative = chf_path_relative(own_folder, absolute);
    if (g_str_has_prefix(relative, "../")) {
        g_autofree char *folder = chf_tmx_folder_of(absolute);
        g_autofree char *name = g_path_get_basename(absolute);
        g_autofree char *real = g_build_filename(folder, name, NULL);
        g_autofree char *direct = chf_path_relative(own_folder, real);
        if (strlen(direct) < strlen(relative)) {
            g_free(relative);
            relative = g_steal_pointer(&direct);
        }
    }
    const bool misread =
        is_foreign(relative) || g_hash_table_contains(chf_tmx_map(map)->side_files, relative);
    return g_strconcat(misread ? "./" : "", relative, NULL);
}

/* A file property may hold its path as text instead. */
static bool holds_path_as_text(const chf_node *node, const char *attribute)
{
    return strcmp(attribute, "value") == 0 && !chf_node_string(node, attribute, NULL) &&
           !node->first && !chf_tmx_is_blank(node->markup->text);
}

const char *chf_tmx_written_path(const chf_node *node, const char *attribute)
{
    return holds_path_as_text(node, attribute) ? node->markup->text
                                               : chf_node_string(node, attribute, NULL);
}

const Markup *chf_tmx_markup_with_path(const chf_node *node, const char *attribute,
                                       const char *path)
{
    if (!holds_path_as_text(node, attribute))
        return chf_tmx_markup_with(node->markup, attribute, path);
    Markup parts = *node->markup;
    parts.text = path;
    return chf_tmx_markup_new(&parts);
}
