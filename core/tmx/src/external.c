/* The files that a map refers to: tilesets, templates and pictures. */
#include "model.h"

#include <errno.h>
#include <stdio.h>

typedef struct {
    bool exists;
    int32_t width, height; /* 0 unless it is a PNG */
} Picture;

static void clear_external(void *data)
{
    External *external = data;
    chf_node_unref(external->document);
    g_clear_error(&external->error);
}

void chf_tmx_external_unref(void *external)
{
    g_atomic_rc_box_release_full(external, clear_external);
}

/* A map must not make us wait on a pipe, or read a device without end. */
static bool is_plain_file(const char *path)
{
    return g_path_is_absolute(path) && g_file_test(path, G_FILE_TEST_IS_REGULAR);
}

static void load_external(Map *map, External *external, const char *path, const char *root)
{
    if (!is_plain_file(path)) {
        chf_tmx_fail_system(&external->error, ENOENT, path, "read");
        return;
    }
    chf_node *document = chf_tmx_parse(path, NULL, root, &external->error);
    if (!document)
        return;
    Document *place = document->view;
    place->path = g_strdup(path);
    place->folder = chf_tmx_folder_of(path);
    external->document = document;
    TMX_EACH_CHILD (node, chf_node_child(document, "template"), "tileset")
        chf_tmx_tileset_read(map, chf_tmx_tileset_ensure(node));
}

const External *chf_tmx_external(Map *map, const char *path, const char *root)
{
    g_autofree char *key = g_strconcat(root, " ", path, NULL);
    External *external = g_hash_table_lookup(map->externals, key);
    if (!external) {
        external = g_atomic_rc_box_new0(External);
        g_hash_table_insert(map->externals, g_steal_pointer(&key), external);
        load_external(map, external, path, root);
    }
    return external;
}

void chf_tmx_external_forget(Map *map, const char *path, const char *root)
{
    g_autofree char *key = g_strconcat(root, " ", path, NULL);
    g_hash_table_remove(map->externals, key);
}

static void read_png_size(const uint8_t *bytes, size_t size, Picture *picture)
{
    uint32_t sides[2];
    if (size < 24 || memcmp(bytes, "\x89PNG\r\n\x1A\n\0\0\0\rIHDR", 16) != 0)
        return;
    memcpy(sides, bytes + 16, sizeof sides);
    picture->width = (int32_t)MIN(GUINT32_FROM_BE(sides[0]), CHF_MAP_MAX_PIXELS);
    picture->height = (int32_t)MIN(GUINT32_FROM_BE(sides[1]), CHF_MAP_MAX_PIXELS);
}

static const Picture *picture_at(Map *map, const char *path)
{
    Picture *picture = g_hash_table_lookup(map->pictures, path);
    if (picture)
        return picture;
    picture = g_atomic_rc_box_new0(Picture);
    g_hash_table_insert(map->pictures, g_strdup(path), picture);

    FILE *file = is_plain_file(path) ? fopen(path, "rbe") : NULL;
    if (file) {
        uint8_t header[24];
        picture->exists = true;
        read_png_size(header, fread(header, 1, sizeof header, file), picture);
        fclose(file);
    }
    return picture;
}

GBytes *chf_tmx_side_file(const Map *map, const chf_node *node)
{
    if (!chf_tmx_node_is(node, "image"))
        return NULL;
    GBytes *bytes = g_hash_table_lookup(map->side_files, chf_node_string(node, "source", ""));
    const Document *document = bytes ? chf_tmx_node_document(node) : NULL;
    return document && document->folder ? NULL : bytes;
}

void chf_tmx_image_clear(chf_image *image)
{
    g_free((char *)image->path);
    g_bytes_unref(image->bytes);
    *image = (chf_image){0};
}

void chf_tmx_image_read(Map *map, const chf_node *node, chf_image *image)
{
    chf_tmx_image_clear(image);
    if (!node)
        return;

    const char *source = chf_node_string(node, "source", "");
    const char *embedded = chf_node_text(chf_node_child(node, "data"));
    GBytes *side_file = chf_tmx_side_file(map, node);
    size_t size = 0;
    if (*source)
        image->path = chf_map_resolve_path(&map->public, node, source);
    if (side_file) {
        image->bytes = g_bytes_ref(side_file);
    } else if (!*source && !chf_tmx_is_blank(embedded)) {
        uint8_t *bytes = g_base64_decode(embedded, &size);
        image->bytes = g_bytes_new_take(bytes, size);
    }

    Picture picture = {0};
    if (image->bytes) {
        const uint8_t *bytes = g_bytes_get_data(image->bytes, &size);
        read_png_size(bytes, size, &picture);
    } else if (image->path) {
        picture = *picture_at(map, image->path);
    }
    const int32_t width = chf_node_int(node, "width", 0), height = chf_node_int(node, "height", 0);
    image->width = picture.width ? picture.width : CLAMP(width, 0, CHF_MAP_MAX_PIXELS);
    image->height = picture.height ? picture.height : CLAMP(height, 0, CHF_MAP_MAX_PIXELS);
    image->has_color_key = chf_color_parse(chf_node_string(node, "trans", NULL), &image->color_key);
}

const char *chf_map_add_side_file(chf_map *map, const char *name, GBytes *bytes)
{
    Map *self = chf_tmx_map(map);
    for (int number = 1;; number++) {
        g_autofree char *candidate = chf_tmx_numbered_name(name, number);
        void *held_name = NULL, *held = NULL;
        if (g_hash_table_lookup_extended(self->side_files, candidate, &held_name, &held)) {
            if (g_bytes_equal(held, bytes))
                return held_name;
            continue;
        }

        /* If the map already shows a picture of that name, it must be this one or be missing. */
        g_autofree char *path = g_build_filename(self->folder, candidate, NULL);
        const Picture *shown = g_hash_table_lookup(self->pictures, path);
        if (shown && g_file_test(path, G_FILE_TEST_EXISTS) && !chf_tmx_file_holds(path, bytes))
            continue;
        g_hash_table_insert(self->side_files, candidate, g_bytes_ref(bytes));
        if (shown && !shown->exists)
            chf_tmx_refresh(self);
        return g_steal_pointer(&candidate);
    }
}

void chf_map_reload_dependencies(chf_map *map)
{
    g_hash_table_remove_all(chf_tmx_map(map)->externals);
    g_hash_table_remove_all(chf_tmx_map(map)->pictures);
    chf_tmx_refresh(chf_tmx_map(map));
}

/* ---- One walk over all references gives both the dependencies and the warnings ---- */

typedef struct {
    Map *map;
    GHashTable *seen;
    GStrvBuilder *paths;
    GPtrArray *warnings;
} Survey;

static void free_warning(void *data)
{
    chf_warning *warning = data;
    g_free(warning->file);
    g_free(warning->cause);
    g_free(warning->message);
    g_free(warning);
}

/* Takes over `cause`. */
static void warn(Survey *survey, chf_warning_kind kind, const chf_node *node, char *cause)
{
    const Document *document = chf_tmx_node_document(node);
    const char *file = document && document->path ? document->path : survey->map->public.path;
    chf_warning *warning = g_new(chf_warning, 1);
    warning->kind = kind;
    warning->file = g_strdup(file ? file : "untitled");
    warning->line = node->line;
    warning->cause = cause;
    warning->message = node->line ? g_strdup_printf("%s:%d: %s", warning->file, node->line, cause)
                                  : g_strdup_printf("%s: %s", warning->file, cause);
    g_ptr_array_add(survey->warnings, warning);
}

static bool is_new(Survey *survey, const char *path)
{
    if (!g_hash_table_add(survey->seen, g_strdup(path)))
        return false;
    if (g_path_is_absolute(path))
        g_strv_builder_add(survey->paths, path);
    return true;
}

static void survey_image(Survey *survey, const chf_node *owner, const chf_image *image)
{
    if (!image->path || image->bytes || !is_new(survey, image->path) ||
        picture_at(survey->map, image->path)->exists)
        return;
    const chf_node *node = chf_node_child(owner, "image");
    warn(survey, CHF_WARNING_MISSING_FILE, node,
         g_strdup_printf("the picture %s is missing", chf_node_string(node, "source", "")));
}

/* Returns the root element of the file that `node` names in `attribute`, if that is news. */
static const chf_node *survey_file(Survey *survey, const chf_node *node, const char *attribute,
                                   const char *root)
{
    const char *written = chf_node_string(node, attribute, "");
    g_autofree char *path =
        *written ? chf_map_resolve_path(&survey->map->public, node, written) : NULL;
    if (!path || !is_new(survey, path))
        return NULL;
    const External *external = chf_tmx_external(survey->map, path, root);
    if (g_error_matches(external->error, G_FILE_ERROR, G_FILE_ERROR_NOENT))
        warn(survey, CHF_WARNING_MISSING_FILE, node,
             g_strdup_printf("the %s %s is missing", root, written));
    else if (external->error)
        warn(survey, CHF_WARNING_UNUSABLE, node,
             g_strdup_printf("the %s %s is unusable: %s", root, written, external->error->message));
    return chf_node_child(external->document, NULL);
}

static void survey_template(Survey *survey, const chf_object *object);

static void survey_tileset(Survey *survey, const chf_tileset *tileset)
{
    if (tileset->path && !survey_file(survey, tileset->node, "source", "tileset"))
        return;
    const char *fault = chf_tmx_tileset_fault(tileset->content);
    if (fault)
        warn(survey, CHF_WARNING_UNUSABLE, tileset->node,
             g_strdup_printf("the tileset %s is unusable: %s",
                             chf_node_string(tileset->node, "source", tileset->name), fault));
    survey_image(survey, tileset->content, &tileset->image);
    for (size_t i = 0; i < tileset->described_count; i++) {
        const chf_tile *tile = tileset->tiles[i];
        survey_image(survey, tile->node, &tile->image);
        for (size_t j = 0;
             !chf_tmx_node_is(tileset->node->parent, "template") && j < tile->shape_count; j++)
            survey_template(survey, tile->shapes[j]);
    }
}

static void survey_template(Survey *survey, const chf_object *object)
{
    const chf_node *root = survey_file(survey, object->node, "template", "template");
    TMX_EACH_CHILD (node, root, "tileset")
        survey_tileset(survey, &chf_tmx_tileset_of(node)->public);
}

static Survey take_survey(const chf_map *map)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Survey survey = {chf_tmx_map(map), seen, g_strv_builder_new(),
                     g_ptr_array_new_with_free_func(free_warning)};
    for (size_t i = 0; i < map->tileset_count; i++)
        survey_tileset(&survey, map->tilesets[i]);
    for (size_t i = 0; i < map->layer_count; i++) {
        const chf_layer *layer = map->layers[i];
        survey_image(&survey, layer->node, &layer->image);
        for (const chf_object *object = layer->first_object; object; object = object->next)
            survey_template(&survey, object);
    }
    survey.seen = NULL;
    return survey;
}

GPtrArray *chf_map_warnings(const chf_map *map)
{
    const Survey survey = take_survey(map);
    g_strv_builder_unref(survey.paths);
    return survey.warnings;
}

GStrv chf_map_dependencies(const chf_map *map)
{
    const Survey survey = take_survey(map);
    g_autoptr(GStrvBuilder) paths = survey.paths;
    g_ptr_array_unref(survey.warnings);
    return g_strv_builder_end(paths);
}
