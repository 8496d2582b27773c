#include "draw/objects.h"
#include "draw/text.h"

struct EdObjectIndex {
    GHashTable *layers; /* chf_layer to its GArray of EdPlacedObject */
};

EdObjectIndex *ed_object_index_new(void)
{
    EdObjectIndex *index = g_new(EdObjectIndex, 1);
    index->layers = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref);
    return index;
}

void ed_object_index_free(EdObjectIndex *index)
{
    g_hash_table_unref(index->layers);
    g_free(index);
}

EdBox ed_object_local_box(EdPictures *pictures, const chf_object *object)
{
    const chf_extent extent = chf_object_box(object);
    EdBox box = {extent.x - object->x, extent.y - object->y, extent.width, extent.height};
    if (object->shape != CHF_OBJECT_TILE)
        return box;
    const chf_tile_ref tile = chf_object_tile(object);
    if (tile.tileset && (tile.tileset->tile_offset.x || tile.tileset->tile_offset.y)) {
        const EdBitmap bitmap = ed_pictures_tile(pictures, tile);
        box.x += tile.tileset->tile_offset.x * box.width / bitmap.width;
        box.y += tile.tileset->tile_offset.y * box.height / bitmap.height;
    }
    return box;
}

static EdBox rotate_box(EdBox box, double degrees)
{
    const double cosine = cos(degrees * G_PI / 180);
    const double sine = sin(degrees * G_PI / 180);
    const EdPoint middle = {box.x + box.width / 2, box.y + box.height / 2};
    const double width = fabs(box.width * cosine) + fabs(box.height * sine);
    const double height = fabs(box.width * sine) + fabs(box.height * cosine);
    return (EdBox){middle.x * cosine - middle.y * sine - width / 2,
                   middle.x * sine + middle.y * cosine - height / 2, width, height};
}

static EdPlacedObject place(EdPictures *pictures, const chf_object *object)
{
    EdBox box = ed_object_local_box(pictures, object);
    if (object->shape == CHF_OBJECT_TEXT)
        box = ed_box_union(box, ed_text_extent(object));
    if (object->rotation != 0 || box.width < 0 || box.height < 0)
        box = rotate_box(box, object->rotation);
    box.x += object->x + object->layer->shown.offset_x;
    box.y += object->y + object->layer->shown.offset_y;
    return (EdPlacedObject){object, box, object->y};
}

static gint compare_depths(gconstpointer first, gconstpointer second)
{
    const EdPlacedObject *a = first;
    const EdPlacedObject *b = second;
    return (a->y > b->y) - (a->y < b->y);
}

const GArray *ed_object_index_layer(EdObjectIndex *index, EdPictures *pictures,
                                    const chf_layer *layer)
{
    GArray *placed = g_hash_table_lookup(index->layers, layer);
    if (placed)
        return placed;

    placed = g_array_sized_new(FALSE, FALSE, sizeof(EdPlacedObject), (guint)layer->object_count);
    for (const chf_object *object = layer->first_object; object; object = object->next) {
        if (object->visible) {
            const EdPlacedObject entry = place(pictures, object);
            g_array_append_val(placed, entry);
        }
    }
    if (layer->draws_top_down)
        g_array_sort(placed, compare_depths);
    g_hash_table_insert(index->layers, (gpointer)layer, placed);
    return placed;
}

void ed_object_index_update(EdObjectIndex *index, EdPictures *pictures, const GPtrArray *objects,
                            GArray *damage)
{
    g_autoptr(GHashTable) touched = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < objects->len; i++)
        g_hash_table_add(touched, objects->pdata[i]);

    GHashTableIter layers;
    g_hash_table_iter_init(&layers, index->layers);
    for (gpointer value; g_hash_table_iter_next(&layers, NULL, &value);) {
        const GArray *placed = value;
        const guint before = damage->len;
        for (guint i = 0; i < placed->len; i++) {
            const EdPlacedObject *entry = &g_array_index(placed, EdPlacedObject, i);
            if (g_hash_table_contains(touched, entry->object))
                g_array_append_val(damage, entry->box);
        }
        if (damage->len > before)
            g_hash_table_iter_remove(&layers);
    }

    for (guint i = 0; i < objects->len; i++) {
        const chf_object *object = objects->pdata[i];
        if (object->layer) {
            const EdBox box = place(pictures, object).box;
            g_array_append_val(damage, box);
            g_hash_table_remove(index->layers, object->layer);
        }
    }
}
