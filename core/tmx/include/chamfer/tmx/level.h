/* A map's objects, read for playing: the specs of a world, the probes and the goals.
 *
 * Places are map px, with layer offsets and rotation applied, and hitboxes are rounded to whole px.
 * Hidden objects take part. A level is a reading of one moment: it owns its strings, but
 * its `object` pointers last only until the map's next edit. */
#pragma once

#include <chamfer/tmx/classes.h>

CHF_BEGIN_DECLS

/* What a spec came from. */
typedef struct {
    const chf_object *object; /* NULL for the player of a map that has none */
    const char *name;         /* or "" */
    const char *message;      /* or "" */
    bool faulty;              /* a fault names it */
} chf_origin;

typedef struct {
    const chf_object *object;
    uint32_t id;
    const char *name;
    chf_line line;
    double z;
    bool expects_clear;
} chf_probe;

typedef struct {
    const chf_object *object;
    uint32_t id;
    const char *name;
    chf_rect box; /* of a point, the pixel that holds it */
    bool is_point;
    bool expects_reachable;
} chf_goal;

/* A wrong value or shape. The level has the default in its place, and whoever uses the level must
 * tell the user. */
typedef struct {
    const chf_object *object;
    uint32_t id;
    const chf_class_property *property; /* NULL if the object's shape or place is at fault */
    chf_pixel place;                    /* the object's centre */
    int line;                           /* in the map's file, or 0 */
    const char *message;                /* names the object, the property, the value and the rule */
} chf_fault;

/* All arrays are in the map's order, but for the player. */
typedef struct {
    const chf_spec *specs;     /* specs[0] is the player, and each id is its object's */
    const chf_origin *origins; /* one for each spec */
    int32_t count;
    bool has_player; /* if not, specs[0] has the default size and no place yet */
    const chf_probe *probes;
    size_t probe_count;
    const chf_goal *goals;
    size_t goal_count;
    const chf_fault *faults;
    size_t fault_count;
} chf_level;

/* What to use instead of the player object's own values. A zeroed struct overrides nothing. */
typedef struct {
    bool has_place, has_z;
    chf_pixel place; /* the top-left corner */
    double z;
    int32_t width, height;
    double speed;
} chf_start;

CHF_API chf_level *chf_level_new(const chf_map *map);
CHF_API void chf_level_free(chf_level *level);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(chf_level, chf_level_free)

/* After an edit of one object. If all that changed is the box of one of the specs, updates that and
 * returns its index, for chf_world_move_body(). Otherwise returns 0: read the level again. */
CHF_API int32_t chf_level_follow_move(chf_level *level, const chf_object *object);

/* The level at tick 0, with body i made from specs[i]. `start` may be NULL. A player with no place
 * starts in the widest open space. The world does not need the level. NULL if memory is short. */
CHF_API chf_world *chf_level_new_world(const chf_level *level, const chf_grid *grid,
                                       const chf_start *start);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(chf_world, chf_world_free)

CHF_END_DECLS
