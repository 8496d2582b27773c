#include "panels/layer-actions.h"

#include "dialogs/prompts.h"
#include "dialogs/sheet-dialog.h"
#include "document/files.h"
#include "document/layers.h"

#include <chamfer/tmx/file.h>
#include <chamfer/tmx/output.h>
#include <glib/gi18n.h>

/* What a command works on. A question keeps a copy, since the window may show another document by
 * the time of the answer; the layer is looked up then, since the map may have been reloaded. */
typedef struct {
    GtkWidget *parent;
    EdDocument *document;
    GtkWidget *form;
    EdArtPart part;
} Context;

static Context *context_copy(const Context *context)
{
    g_object_ref(context->document);
    return g_memdup2(context, sizeof *context);
}

static void context_free(void *context)
{
    g_object_unref(((Context *)context)->document);
    g_free(context);
}

static const chf_layer *layer_of(const Context *context)
{
    return ed_document_get_current_layer(context->document);
}

static void choose_file(const Context *context, UiFileRequest request, UiFileChosen chosen)
{
    g_autofree char *folder = ed_document_dup_folder(context->document);
    request.folder = folder;
    ui_choose_file(context->parent, &request, chosen, context_copy(context), context_free);
}

static void ask(Context context, const char *heading, const char *body, GtkWidget *form,
                const UiResponse *responses, UiAnswered answered)
{
    context.form = form;
    ui_ask_with(context.parent, heading, body, form, responses, answered, context_copy(&context),
                context_free);
}

/* Layers */

static void on_picture_chosen(const char *path, void *context)
{
    if (path != NULL)
        ed_layer_add(((Context *)context)->document, CHF_LAYER_IMAGE, path);
}

static void add_layer(const Context *context, const char *kind)
{
    const UiFileKind pictures[] = {{_("Pictures"), UI_PICTURE_SUFFIXES}, {0}};
    if (g_str_equal(kind, "image"))
        choose_file(context, (UiFileRequest){.title = _("Add Image Layer"), .kinds = pictures},
                    on_picture_chosen);
    else
        ed_layer_add(context->document,
                     g_str_equal(kind, "objects") ? CHF_LAYER_OBJECTS
                     : g_str_equal(kind, "group") ? CHF_LAYER_GROUP
                                                  : CHF_LAYER_TILES,
                     NULL);
}

static void on_renamed(const char *id, void *data)
{
    const Context *context = data;
    if (g_str_equal(id, "rename") && layer_of(context) != NULL)
        ed_layer_rename(context->document, layer_of(context),
                        gtk_editable_get_text(GTK_EDITABLE(context->form)));
}

static void rename_layer(const Context *context)
{
    const UiResponse responses[] = {{"cancel", _("_Cancel"), ADW_RESPONSE_DEFAULT},
                                    {"rename", _("_Rename"), ADW_RESPONSE_SUGGESTED},
                                    {0}};
    ask(*context, _("Rename Layer"), NULL, ui_entry_new(_("Name"), layer_of(context)->name),
        responses, on_renamed);
}

static void raise_layer(EdDocument *document, const chf_layer *layer)
{
    ed_layer_shift(document, layer, 1);
}

static void lower_layer(EdDocument *document, const chf_layer *layer)
{
    ed_layer_shift(document, layer, -1);
}

static void hide_layer(EdDocument *document, const chf_layer *layer)
{
    ed_layer_set_visible(document, layer, !layer->own.visible);
}

static void lock_layer(EdDocument *document, const chf_layer *layer)
{
    ed_layer_set_locked(document, layer, !layer->own.locked);
}

/* Goes `rows` down the list of layers, and round its ends. */
static void go_down(EdDocument *document, const chf_layer *layer, int rows)
{
    g_autoptr(GPtrArray) list = ed_layers_from_top(ed_document_get_map(document));
    guint index = 0;
    if (g_ptr_array_find(list, layer, &index))
        index += list->len + (guint)rows;
    if (list->len > 0)
        ed_document_set_current_layer(document, list->pdata[index % list->len]);
}

static void go_above(EdDocument *document, const chf_layer *layer)
{
    go_down(document, layer, -1);
}

static void go_below(EdDocument *document, const chf_layer *layer)
{
    go_down(document, layer, 1);
}

/* Art */

static void show_failure(const Context *context, const char *heading, const GError *error)
{
    if (!g_error_matches(error, CHF_TMX_ERROR, CHF_TMX_ERROR_STOPPED))
        ui_show_error(context->parent, heading, error->message);
}

static void add_art(const Context *context)
{
    g_autoptr(GError) error = NULL;
    if (!ed_layers_add_builtin_art(context->document, &error))
        show_failure(context, _("Could Not Add the Art"), error);
}

static EdArtPart part_named(const char *id)
{
    return g_str_equal(id, "floor") ? ED_ART_FLOOR : ED_ART_WALLS;
}

static void on_binding_chosen(const char *id, void *data)
{
    const Context *context = data;
    const chf_map *map = ed_document_get_map(context->document);
    const guint index = gtk_drop_down_get_selected(GTK_DROP_DOWN(context->form));
    const chf_layer *layer = layer_of(context);
    g_autoptr(GError) error = NULL;
    if (!g_str_equal(id, "cancel") && index < map->tileset_count && layer != NULL &&
        !ed_layer_follow(context->document, layer, map->tilesets[index], part_named(id), &error))
        ui_show_error(context->parent, _("The Layer Cannot Follow the Walls"), error->message);
}

static void ask_for_part(const Context *context, const char *heading, const char *body,
                         GtkWidget *form, UiAnswered answered)
{
    EdArtPart part = ED_ART_WALLS;
    const gboolean floor = layer_of(context) != NULL &&
                           ed_art_binding(layer_of(context), &part) != NULL && part == ED_ART_FLOOR;
    const UiResponse responses[] = {
        {"cancel", _("_Cancel"), ADW_RESPONSE_DEFAULT},
        {"floor", _("_Floor"), floor ? ADW_RESPONSE_SUGGESTED : ADW_RESPONSE_DEFAULT},
        {"walls", _("_Walls"), floor ? ADW_RESPONSE_DEFAULT : ADW_RESPONSE_SUGGESTED},
        {0}};
    ask(*context, heading, body, form, responses, answered);
}

static void bind_art(const Context *context)
{
    const chf_map *map = ed_document_get_map(context->document);
    GtkStringList *names = gtk_string_list_new(NULL);
    const chf_tileset *bound = ed_art_binding(layer_of(context), NULL);
    size_t offered = map->tileset_count - 1;
    for (size_t i = 0; i < map->tileset_count; i++) {
        gtk_string_list_append(names, map->tilesets[i]->name);
        if (map->tilesets[i] == bound)
            offered = i;
    }
    GtkWidget *tilesets = ui_named(gtk_drop_down_new(G_LIST_MODEL(names), NULL), _("Tileset"));
    gtk_drop_down_set_selected(GTK_DROP_DOWN(tilesets), (guint)offered);
    ask_for_part(context, _("Follow the Walls"),
                 _("The layer’s tiles are replaced, now and whenever walls are painted. Choose a "
                   "tileset that was painted over an art template, and what it shows."),
                 tilesets, on_binding_chosen);
}

static void unbind_art(EdDocument *document, const chf_layer *layer)
{
    ed_layer_follow(document, layer, NULL, ED_ART_WALLS, NULL);
}

static void on_template_file_chosen(const char *path, void *data)
{
    const Context *context = data;
    if (path == NULL)
        return;
    const chf_map *map = ed_document_get_map(context->document);
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) png =
        ed_art_template_png(context->part, map->cell_width, map->cell_height, &error);
    if (png == NULL ||
        !chf_output_save(path, g_bytes_get_data(png, NULL), g_bytes_get_size(png), &error))
        show_failure(context, _("Could Not Save the Template"), error);
}

static void on_template_chosen(const char *id, void *data)
{
    Context *context = data;
    if (g_str_equal(id, "cancel"))
        return;
    context->part = part_named(id);
    const UiFileKind pictures[] = {{_("PNG Pictures"), "png"}, {0}};
    g_autofree char *name = g_strconcat(id, "-template.png", NULL);
    choose_file(context,
                (UiFileRequest){
                    .title = _("Save Art Template"), .save = TRUE, .name = name, .kinds = pictures},
                on_template_file_chosen);
}

static void save_template(const Context *context)
{
    ask_for_part(context, _("Save an Art Template"),
                 _("Paint over the picture, add it as a tileset, and let a layer follow the walls "
                   "with it. Which template do you want?"),
                 NULL, on_template_chosen);
}

static void on_tileset_chosen(const char *path, void *data)
{
    const Context *context = data;
    if (path != NULL)
        ui_add_tileset(context->parent, context->document, path);
}

static void add_tileset(const Context *context)
{
    const UiFileKind kinds[] = {{_("Pictures and Tilesets"), "tsx " UI_PICTURE_SUFFIXES}, {0}};
    choose_file(context, (UiFileRequest){.title = _("Add Tileset"), .kinds = kinds},
                on_tileset_chosen);
}

/* The actions */

typedef enum {
    MAP,
    LAYER,
    RAISABLE,
    LOWERABLE,
    GROUPED,
    ART,
    BINDABLE,
    BOUND,
} Need;

/* A command either asks something first, or edits at once. */
typedef struct {
    const char *name;
    Need need;
    void (*ask)(const Context *context);
    void (*edit)(EdDocument *document, const chf_layer *layer);
} Command;

static const Command commands[] = {
    {"layer-add", MAP, NULL, NULL},
    {"layer-duplicate", LAYER, NULL, ed_layer_duplicate},
    {"layer-delete", LAYER, NULL, ed_layer_delete},
    {"layer-rename", LAYER, rename_layer, NULL},
    {"layer-group", LAYER, NULL, ed_layer_group},
    {"layer-ungroup", GROUPED, NULL, ed_layer_ungroup},
    {"layer-raise", RAISABLE, NULL, raise_layer},
    {"layer-lower", LOWERABLE, NULL, lower_layer},
    {"layer-above", MAP, NULL, go_above},
    {"layer-below", MAP, NULL, go_below},
    {"layer-hide", LAYER, NULL, hide_layer},
    {"layer-lock", LAYER, NULL, lock_layer},
    {"layer-solo", LAYER, NULL, ed_layer_solo},
    {"layer-use-as-walls", ART, NULL, ed_layer_use_as_walls},
    {"art-add", MAP, add_art, NULL},
    {"art-bind", BINDABLE, bind_art, NULL},
    {"art-unbind", BOUND, NULL, unbind_art},
    {"art-template", MAP, save_template, NULL},
    {"tileset-add", MAP, add_tileset, NULL},
};

typedef struct {
    EdToolbox *toolbox;
    GtkWidget *window;
    GSignalGroup *document;
    GSimpleAction *actions[G_N_ELEMENTS(commands)];
} Actions;

static gboolean is_met(Need need, EdDocument *document)
{
    const chf_layer *layer = document != NULL ? ed_document_get_current_layer(document) : NULL;
    if (need == MAP || layer == NULL)
        return need == MAP && document != NULL;
    const gboolean art = layer->kind == CHF_LAYER_TILES && !ed_document_is_on_walls(document);
    switch (need) {
    case RAISABLE:
    case LOWERABLE:
        return ed_layer_can_shift(layer, need == RAISABLE ? 1 : -1);
    case GROUPED:
        return layer->parent != NULL || layer->kind == CHF_LAYER_GROUP;
    case ART:
        return art;
    case BINDABLE:
        return art && layer->map->tileset_count > 0;
    case BOUND:
        return art && ed_art_binding(layer, NULL) != NULL;
    default:
        return TRUE;
    }
}

static void update(Actions *self)
{
    g_autoptr(EdDocument) document = g_signal_group_dup_target(self->document);
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        g_simple_action_set_enabled(self->actions[i], is_met(commands[i].need, document));
}

static void on_changed(Actions *self, const EdChange *change)
{
    if (change->flags & ED_CHANGED_STRUCTURE)
        update(self);
}

static void on_document(Actions *self, GParamSpec *spec G_GNUC_UNUSED, EdToolbox *toolbox)
{
    g_autoptr(EdDocument) document = NULL;
    g_object_get(toolbox, "document", &document, NULL);
    g_signal_group_set_target(self->document, document);
    update(self);
}

static void on_activate(Actions *self, GVariant *parameter, GSimpleAction *action)
{
    g_autoptr(EdDocument) document = g_signal_group_dup_target(self->document);
    /* A key may be pressed in mid-stroke, when the layer under the brush must stay. */
    if (document == NULL || ed_document_is_editing(document))
        return;
    const Context context = {.parent = self->window, .document = document};
    const Command *command = g_object_get_data(G_OBJECT(action), "command");
    if (command->ask != NULL)
        command->ask(&context);
    else if (command->edit != NULL)
        command->edit(document, layer_of(&context));
    else
        add_layer(&context, g_variant_get_string(parameter, NULL));
}

static void actions_free(void *data)
{
    Actions *self = data;
    g_signal_handlers_disconnect_by_data(self->toolbox, self);
    g_object_unref(self->toolbox);
    g_object_unref(self->document);
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        g_signal_handlers_disconnect_by_data(self->actions[i], self);
        g_object_unref(self->actions[i]);
    }
    g_free(self);
}

void ui_layer_actions_add(GActionMap *map, GtkWidget *parent, EdToolbox *toolbox)
{
    Actions *self = g_new0(Actions, 1);
    self->window = parent;
    self->toolbox = g_object_ref(toolbox);
    self->document = g_signal_group_new(ED_TYPE_DOCUMENT);
    g_object_set_data_full(G_OBJECT(parent), "layer-actions", self, actions_free);
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        const gboolean takes_kind = commands[i].ask == NULL && commands[i].edit == NULL;
        self->actions[i] =
            g_simple_action_new(commands[i].name, takes_kind ? G_VARIANT_TYPE_STRING : NULL);
        g_object_set_data(G_OBJECT(self->actions[i]), "command", (void *)&commands[i]);
        g_signal_connect_swapped(self->actions[i], "activate", G_CALLBACK(on_activate), self);
        g_action_map_add_action(map, G_ACTION(self->actions[i]));
    }
    g_signal_group_connect_swapped(self->document, "changed", G_CALLBACK(on_changed), self);
    g_signal_group_connect_swapped(self->document, "notify::current-layer", G_CALLBACK(update),
                                   self);
    g_signal_connect_swapped(toolbox, "notify::document", G_CALLBACK(on_document), self);
    on_document(self, NULL, toolbox);
}
