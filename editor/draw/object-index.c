#include "draw/layers.h"

#include <chamfer/tmx/classes.h>

/* Both arrays hold EdPlacedObject, in the file's order. */
typedef struct {
    GArray *all; /* an entry whose object was touched has lost it, until `stale` is mended */
    bool stale;
    GArray *near; /* those that meet `window` */
    EdBox window;
} Listing;

struct EdObjectIndex {
    GHashTable *layers; /* chf_layer to its Listing */
};

static void free_listing(gpointer data)
{
    Listing *listing = data;
    g_array_unref(listing->all);
    g_array_unref(listing->near);
    g_free(listing);
}

EdObjectIndex *ed_object_index_new(void)
{
    EdObjectIndex *index = g_new(EdObjectIndex, 1);
    index->layers = g_hash_table_new_full(NULL, NULL, NULL, free_listing);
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
    const EdBox box = {extent.x - object->x, extent.y - object->y, extent.width, extent.height};
    return object->shape == CHF_OBJECT_TILE ? ed_tile_in_box(pictures, chf_object_tile(object), box)
                                            : box;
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
    if (object->rotation != 0 || box.width < 0 || box.height < 0)
        box = rotate_box(box, object->rotation);
    box.x += object->x + object->layer->shown.offset_x;
    box.y += object->y + object->layer->shown.offset_y;
    return (EdPlacedObject){object, box, chf_class_of(object) != NULL,
                            object->shape != CHF_OBJECT_TILE && object->shape != CHF_OBJECT_TEXT};
}

static GArray *new_entries(size_t room)
{
    return g_array_sized_new(FALSE, FALSE, sizeof(EdPlacedObject), (guint)room);
}

/* The objects that were not touched are in their old order, and need not be measured again. */
static void list_again(Listing *listing, EdPictures *pictures, const chf_layer *layer)
{
    g_autoptr(GArray) old = listing->all;
    const EdPlacedObject *known = (const EdPlacedObject *)old->data;
    guint next = 0;
    listing->all = new_entries(layer->object_count);
    for (const chf_object *object = layer->first_object; object; object = object->next) {
        if (!object->visible)
            continue;
        while (next < old->len && !known[next].object)
            next++;
        const EdPlacedObject entry = next < old->len && known[next].object == object
                                         ? known[next++]
                                         : place(pictures, object);
        g_array_append_val(listing->all, entry);
    }
}

const GArray *ed_object_index_near(const EdPainter *painter, const chf_layer *layer)
{
    EdObjectIndex *index = painter->objects;
    const EdBox window = painter->window;
    Listing *listing = g_hash_table_lookup(index->layers, layer);
    if (!listing) {
        listing = g_new(Listing, 1);
        *listing = (Listing){.all = new_entries(0), .stale = true, .near = new_entries(0)};
        g_hash_table_insert(index->layers, (gpointer)layer, listing);
    }
    const EdBox last = listing->window;
    if (listing->stale)
        list_again(listing, painter->pictures, layer);
    else if (last.x == window.x && last.y == window.y && last.width == window.width &&
             last.height == window.height)
        return listing->near;

    listing->stale = false;
    listing->window = window;
    g_array_set_size(listing->near, 0);
    for (guint i = 0; i < listing->all->len; i++) {
        const EdPlacedObject *entry = &g_array_index(listing->all, EdPlacedObject, i);
        if (!(painter->screen && entry->has_class && entry->is_shape) &&
            ed_boxes_meet(entry->box, window))
            g_array_append_vals(listing->near, entry, 1);
    }
    return listing->near;
}

void ed_object_index_update(EdObjectIndex *index, EdPictures *pictures, const GPtrArray *objects,
                            GArray *damage)
{
    g_autoptr(GHashTable) touched = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < objects->len; i++) {
        const chf_object *object = objects->pdata[i];
        g_hash_table_add(touched, (gpointer)object);
        if (!object->layer)
            continue;
        const EdBox box = place(pictures, object).box;
        g_array_append_val(damage, box);
        Listing *listing = g_hash_table_lookup(index->layers, object->layer);
        if (listing)
            listing->stale = true;
    }

    GHashTableIter layers;
    g_hash_table_iter_init(&layers, index->layers);
    for (gpointer value; g_hash_table_iter_next(&layers, NULL, &value);) {
        Listing *listing = value;
        for (guint i = 0; i < listing->all->len; i++) {
            EdPlacedObject *entry = &g_array_index(listing->all, EdPlacedObject, i);
            if (g_hash_table_contains(touched, entry->object)) {
                g_array_append_val(damage, entry->box);
                entry->object = NULL;
                listing->stale = true;
            }
        }
    }
}
