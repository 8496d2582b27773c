/* A map's life, its snapshots, and look-ups in it. */
#include "model.h"

Map *chf_tmx_map_new(chf_node *document, const char *path)
{
    static int maps_made;
    Map *map = g_new0(Map, 1);
    map->lineage = g_atomic_int_add(&maps_made, 1);
    map->document = document;
    map->public.node = chf_node_child(document, NULL);
    chf_map_set_path(&map->public, path);
    map->folder = chf_tmx_folder_of(path ? path : ".");
    map->layers = g_ptr_array_new();
    map->top_layers = g_ptr_array_new();
    map->tilesets = g_ptr_array_new();
    map->objects_by_id = g_hash_table_new(NULL, NULL);
    map->externals = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, chf_tmx_external_unref);
    map->pictures = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_atomic_rc_box_release);
    map->side_files =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref);
    map->recorded_markup = g_hash_table_new(NULL, NULL);
    map->recorded_cells = g_hash_table_new(NULL, NULL);
    map->touched_objects = g_hash_table_new(NULL, NULL);
    return map;
}

void chf_map_free(chf_map *map)
{
    if (!map)
        return;
    Map *self = chf_tmx_map(map);
    chf_tmx_map_disband(self);
    chf_change_free(self->change);
    chf_touched_free(self->touched);
    chf_node_unref(self->document);
    g_ptr_array_unref(self->layers);
    g_ptr_array_unref(self->top_layers);
    g_ptr_array_unref(self->tilesets);
    g_hash_table_unref(self->objects_by_id);
    g_hash_table_unref(self->externals);
    g_hash_table_unref(self->pictures);
    g_hash_table_unref(self->side_files);
    g_hash_table_unref(self->recorded_markup);
    g_hash_table_unref(self->recorded_cells);
    g_hash_table_unref(self->touched_objects);
    g_free(self->folder);
    g_free((char *)map->path);
    g_free(self);
}

static void share_box(void *key, void *box, void *table)
{
    g_hash_table_insert(table, g_strdup(key), g_atomic_rc_box_acquire(box));
}

static void share_bytes(void *key, void *bytes, void *table)
{
    g_hash_table_insert(table, g_strdup(key), g_bytes_ref(bytes));
}

chf_map *chf_map_snapshot(const chf_map *map)
{
    const Map *original = chf_tmx_map(map);
    Map *copy = chf_tmx_map_new(chf_tmx_node_copy(original->document, true), map->path);
    copy->lineage = original->lineage;
    g_free(copy->folder);
    copy->folder = g_strdup(original->folder);
    g_hash_table_foreach(original->externals, share_box, copy->externals);
    g_hash_table_foreach(original->pictures, share_box, copy->pictures);
    g_hash_table_foreach(original->side_files, share_bytes, copy->side_files);
    chf_tmx_map_build(copy);
    return &copy->public;
}

chf_tile_ref chf_map_tile(const chf_map *map, chf_gid gid)
{
    size_t above = 0;
    for (size_t high = map->tileset_count; above < high;) {
        const size_t middle = (above + high) / 2;
        if (map->tilesets[middle]->first_gid <= (gid & CHF_GID_NUMBER))
            above = middle + 1;
        else
            high = middle;
    }
    return chf_tmx_tileset_ref(above > 0 ? map->tilesets[above - 1] : NULL, gid);
}

const chf_layer *chf_map_find_layer(const chf_map *map, const char *name)
{
    for (size_t i = 0; i < map->layer_count; i++) {
        if (strcmp(map->layers[i]->name, name) == 0)
            return map->layers[i];
    }
    return NULL;
}

const chf_object *chf_map_find_object(const chf_map *map, uint32_t id)
{
    return g_hash_table_lookup(chf_tmx_map(map)->objects_by_id, GUINT_TO_POINTER(id));
}
