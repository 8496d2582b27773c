/* The object classes and their properties: the one table that loading, the properties panel, the
 * palette and the checks read. Labels and descriptions are English, to be passed to gettext. */
#pragma once

#include <chamfer/tmx/map.h>
#include <chamfer/world.h>

CHF_BEGIN_DECLS

/* The first six are the values of chf_kind. */
typedef enum {
    CHF_CLASS_PLAYER = CHF_PLAYER,
    CHF_CLASS_BLOCK = CHF_BLOCK,
    CHF_CLASS_EVENT = CHF_EVENT,
    CHF_CLASS_COUNTER = CHF_COUNTER,
    CHF_CLASS_FOLLOWER = CHF_FOLLOWER,
    CHF_CLASS_VEHICLE = CHF_VEHICLE,
    CHF_CLASS_PROBE,
    CHF_CLASS_GOAL,
    CHF_CLASS_COUNT,
} chf_class_id;

typedef struct {
    const char *name;
    chf_property_type type;     /* that it is written with; any type that reads right is accepted */
    const char *fallback;       /* the default as TMX spells it; "" where absence means "none" */
    double minimum, maximum;    /* of a number */
    const char *const *choices; /* the only values that it may have, NULL-ended; or NULL */
    const char *unit;           /* "px", "px a tick", "ticks" or "" */
    const char *description;
    size_t field; /* the offset of the member of chf_spec that it sets, or 0 */
} chf_class_property;

typedef struct {
    chf_class_id id;
    const char *name; /* in lower case */
    const char *description;
    const chf_class_property *properties;
    size_t property_count;
} chf_class;

CHF_API const chf_class *chf_class_get(chf_class_id id);

/* By name in any letter case, or NULL. */
CHF_API const chf_class *chf_class_find(const char *name);

/* The class of an object, or NULL if it is none of ours. */
CHF_API const chf_class *chf_class_of(const chf_object *object);

CHF_API const chf_class_property *chf_class_find_property(const chf_class *object_class,
                                                          const char *name);

/* Whether `text` suits the property. `value` gets the number, 0 or 1 for a bool, or the index of a
 * choice of words, which may be in any letter case. */
CHF_API bool chf_class_property_read(const chf_class_property *property, const char *text,
                                     double *value);

/* NULL if `value` suits the property. Otherwise a new phrase that says what would, such as "a
 * number from 0.05 to 1000". Whether a `route` names a polyline is checked by chf_level_new(). */
CHF_API char *chf_class_property_check(const chf_class_property *property, const char *value);

/* Something that one click in a palette places. Each class has a preset of its own name, and there
 * are more: "ramp", "platform", "zone" and "guard". */
typedef struct {
    const char *name;
    const char *label;
    const char *description;
    chf_class_id class_id;
    chf_object_shape shape;
    double columns, rows; /* its size, in cells */
    struct {
        const char *name, *value;
    } settings[3]; /* the properties that it is given; unused ones have no name */
} chf_preset;

CHF_API const chf_preset *chf_presets(size_t *count);
CHF_API const chf_preset *chf_preset_find(const char *name);

/* Adds an object made from `preset` on top of an object layer, as an ordinary edit. A probe runs
 * from the box's x, y by its width and height, which may be negative. */
CHF_API const chf_object *chf_map_add_preset(chf_map *map, const chf_layer *layer,
                                             const chf_preset *preset, chf_extent box);

CHF_END_DECLS
