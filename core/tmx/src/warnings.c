/* One walk over all of a map's references gives both its dependencies and its warnings. */
#include "model.h"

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
        chf_tmx_picture_exists(survey->map, image->path))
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
