/* Loading and saving maps, with their side files. */
#include "writer.h"

#include <libdeflate.h>

/* A draft ends in instructions that carry a name and some bytes, both in base64. The name is that
 * of a side file, or OWN_FOLDER for the folder from which the draft's paths start. */
#define LUGGAGE_START "<?chamfer-draft "
#define OWN_FOLDER "/"

static void write_luggage(chf_output *output, const char *name, const void *bytes, size_t size)
{
    g_autofree char *spelled = g_base64_encode((const uint8_t *)name, strlen(name));
    g_autofree char *text = g_base64_encode(bytes, size);
    chf_output_printf(output, LUGGAGE_START "%s %s?>\n", spelled, text);
}

static void read_luggage(Map *map, const char *instruction)
{
    g_auto(GStrv) words = g_strsplit(instruction, " ", 3);
    if (!words[2])
        return;
    size_t size = 0;
    g_autofree char *spelled = (char *)g_base64_decode(words[1], &size);
    g_autofree char *name = g_strndup(spelled, size);
    g_autofree char *bytes = (char *)g_base64_decode(words[2], &size);
    if (strcmp(name, OWN_FOLDER) == 0 && bytes[0] == '/') {
        g_free(map->folder);
        map->folder = g_strndup(bytes, size);
    } else if (*name && !strchr(name, '/')) {
        g_hash_table_insert(map->side_files, g_strdup(name), g_bytes_new(bytes, size));
    }
}

static void take_luggage(Map *map)
{
    for (chf_node *node = map->document->first, *next; node; node = next) {
        next = node->next;
        if (node->markup->name || !g_str_has_prefix(node->markup->spelling, LUGGAGE_START))
            continue;
        read_luggage(map, node->markup->spelling);
        chf_tmx_node_unlink(node);
        chf_node_unref(node);
    }
}

static chf_map *load(const char *path, GBytes *bytes, bool is_draft, GError **error)
{
    const char *file = path ? path : "untitled";
    chf_node *document = chf_tmx_parse(file, bytes, "map", error);
    if (!document)
        return NULL;
    Map *built = chf_tmx_map_new(document, path);
    g_autoptr(chf_map) map = &built->public;
    if (is_draft)
        take_luggage(built);
    chf_tmx_map_build(built);

    /* Only now is it known how far the chunks of an infinite map lie apart. */
    for (size_t i = 0; map->infinite && i < map->layer_count; i++) {
        const chf_layer *layer = map->layers[i];
        if (layer->cells && !chf_area_is_empty(layer->area) &&
            !chf_tmx_check_size(map->bounds, map->cell_width, map->cell_height, file,
                                layer->node->line, error))
            return NULL;
    }
    return g_steal_pointer(&map);
}

chf_map *chf_map_load(const char *path, GError **error)
{
    return load(path, NULL, false, error);
}

chf_map *chf_map_load_bytes(GBytes *bytes, const char *path, GError **error)
{
    return load(path, bytes, false, error);
}

chf_map *chf_map_load_draft(const char *path, const char *original, GError **error)
{
    chf_map *map = load(path, NULL, true, error);
    if (map)
        chf_map_set_path(map, original);
    return map;
}

void chf_map_set_path(chf_map *map, const char *path)
{
    char *absolute = NULL;
    if (path) {
        /* Spelling out a ".." that follows a symlink would name another file. */
        g_autofree char *folder =
            strstr(path, "..") ? chf_tmx_folder_of(path) : g_path_get_dirname(path);
        g_autofree char *name = g_path_get_basename(path);
        g_autofree char *joined = g_build_filename(folder, name, NULL);
        absolute = g_canonicalize_filename(joined, NULL);
    }
    g_free((char *)map->path);
    map->path = absolute;
}

/* `folder` is where the file will be. */
static bool write_map(const Map *map, chf_output *output, const char *path, const char *folder,
                      GHashTable *side_names, GError **error)
{
    const Document *style = chf_tmx_node_document(map->document);
    Writer writer = {
        .output = output,
        .map = map,
        .folder = strcmp(folder, map->folder) != 0 ? folder : NULL,
        .side_names = side_names,
        .crlf = style->crlf,
    };
    for (size_t i = 0; i < map->public.layer_count; i++) {
        const chf_layer *layer = map->public.layers[i];
        writer.cell_count += layer->cells ? chf_tmx_area_cells(layer->area) : 0;
    }
    if (style->byte_order_mark)
        chf_output_text(output, "\xEF\xBB\xBF");
    chf_tmx_write_node(&writer, map->document, map->document->markup);
    libdeflate_free_compressor(writer.deflater);
    if (writer.error)
        g_propagate_prefixed_error(error, writer.error, "%s: ", path);
    return !writer.error;
}

static bool place_side_files(const Map *map, const char *folder, GHashTable *names, GError **error)
{
    if (g_hash_table_size(map->side_files) == 0)
        return true;
    for (const chf_node *node = map->document; node;
         node = chf_tmx_node_walk(node, map->document)) {
        GBytes *bytes = chf_tmx_side_file(map, node);
        const char *name = bytes ? chf_node_string(node, "source", NULL) : NULL;
        if (!name || g_hash_table_contains(names, name))
            continue;
        char *placed = chf_output_place(folder, name, bytes, error);
        if (!placed)
            return false;
        g_hash_table_insert(names, (char *)name, placed);
    }
    return true;
}

bool chf_map_write(const chf_map *map, const char *path, GError **error)
{
    g_autoptr(chf_output) output = chf_output_open(path, error);
    if (!output)
        return false;

    /* Nothing lies beside a stream, and its paths start at the current folder. */
    const bool is_stream = chf_tmx_output_is_stream(output);
    g_autofree char *folder = chf_tmx_folder_of(is_stream ? "." : path);
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    return (is_stream || place_side_files(chf_tmx_map(map), folder, names, error)) &&
           write_map(chf_tmx_map(map), output, path, folder, names, error) &&
           chf_output_commit(output, error);
}

bool chf_map_save(chf_map *map, const char *path, GError **error)
{
    if (!chf_map_write(map, path, error))
        return false;
    chf_map_set_path(map, path);
    return true;
}

GBytes *chf_map_to_bytes(const chf_map *map, GError **error)
{
    g_autoptr(chf_output) output = chf_output_new_in_memory();
    g_autofree char *folder =
        map->path ? chf_tmx_folder_of(map->path) : g_strdup(chf_tmx_map(map)->folder);
    return write_map(chf_tmx_map(map), output, map->path ? map->path : "untitled", folder, NULL,
                     error)
               ? chf_output_take_bytes(output)
               : NULL;
}

bool chf_map_write_draft(const chf_map *map, const char *path, GError **error)
{
    /* Paths are rebased so that Tiled can open a draft too, unless XML cannot spell them. */
    const Map *self = chf_tmx_map(map);
    g_autofree char *spelled = chf_tmx_clean_text(self->folder);
    const bool rebases = strcmp(spelled, self->folder) == 0;
    g_autofree char *folder = rebases ? chf_tmx_folder_of(path) : g_strdup(self->folder);
    g_autoptr(chf_output) output = chf_output_open(path, error);
    if (!output || !write_map(self, output, path, folder, NULL, error))
        return false;

    if (!rebases)
        write_luggage(output, OWN_FOLDER, folder, strlen(folder));
    GHashTableIter files;
    g_hash_table_iter_init(&files, self->side_files);
    for (void *name, *bytes; g_hash_table_iter_next(&files, &name, &bytes);)
        write_luggage(output, name, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    return chf_output_commit(output, error);
}
