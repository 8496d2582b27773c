-- The part of libchamfer and libchamfer-tmx that the game calls, declared as in their headers.
local ffi = require("ffi")

ffi.cdef([[
typedef struct { int32_t x, y; } chf_pixel;
typedef struct { int32_t x, y, width, height; } chf_rect;
typedef struct { size_t count; size_t *starts; chf_pixel *points; } chf_polygons;
typedef struct { double dx, dy; bool jump, action; } chf_input;
typedef struct {
    chf_rect box; double speed; int32_t move_grid; chf_pixel normal;
    int32_t carry, drift; chf_pixel run; int32_t pace;
} chf_mover;
typedef struct {
    chf_mover mover; double z, z_speed, floor_z; int32_t floor;
    bool grounded, sees_player; chf_pixel facing;
} chf_body;
typedef struct {
    const void *object; uint32_t id; const void *property; chf_pixel place;
    int line; const char *message;
} chf_fault;
struct chf_level {
    const void *specs, *origins; int32_t count; bool has_player;
    const void *probes; size_t probe_count; const void *goals; size_t goal_count;
    const chf_fault *faults; size_t fault_count;
};
typedef struct { uint32_t domain; int code; const char *message; } GError;

chf_polygons *chf_outline_convex(const struct chf_grid *grid);
void chf_polygons_free(chf_polygons *polygons);
void chf_world_tick(struct chf_world *world, const chf_input *input, struct chf_trace *trace);
int32_t chf_world_count(const struct chf_world *world);
int64_t chf_world_clock(const struct chf_world *world);
chf_body chf_world_body(const struct chf_world *world, int32_t index);

struct chf_map *chf_map_load(const char *path, GError **error);
struct chf_collision *chf_collision_new(const struct chf_map *map, const char *layer_name,
                                        GError **error);
const struct chf_grid *chf_collision_grid(const struct chf_collision *collision);
struct chf_level *chf_level_new(const struct chf_map *map);
struct chf_world *chf_level_new_world(const struct chf_level *level, const struct chf_grid *grid,
                                      const struct chf_start *start);
]])

return { core = ffi.load("chamfer"), tmx = ffi.load("chamfer-tmx") }
