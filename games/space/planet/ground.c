// Which tiles exist follows from the simulation alone. Each holds its own triangles, so a snapshot or a save brings it
// back with the solver's state.
#include "ground.h"

#include "footprint.h"
#include "quarry.h"

#include <tern/physics.h>

#define LARGEST_RADIUS 120.0
#define URGENT_SECONDS (3.0 / SPACE_RATE)
#define AHEAD_SECONDS 2.0
#define AHEAD_FARTHEST 4000.0 // Metres.
#define AHEAD_MARGIN 10.0
#define LEEWAY 2e-4    // Metres by which a shift's rounding may misplace a tile. Moving one wakes what rests on it.
#define OVERLAP 1.0002 // About a millimetre, so that rounding leaves no slit for a ray.

enum {
    EARLY_TILES = 1, // That a tick makes before they are needed.
    LEAVING_TILES = 4,
    KEPT_TICKS = 120,
};

// Nothing in it outlasts a tick but the quarry.
typedef struct Workshop {
    SpaceFootprint footprint;
    TERN_ARRAY(TernEntity) leaving;
    TERN_ARRAY(SpaceTriangle) missing;
    TERN_ARRAY(SpaceChunk) chunks; // For the first of those.
    SpaceQuarry quarry;
} Workshop;

static void destroy_workshop(void *value)
{
    Workshop *shop = *(Workshop **)value;
    space_quarry_close(&shop->quarry);
    space_footprint_free(&shop->footprint);
    tern_array_free(&shop->leaving);
    tern_array_free(&shop->missing);
    tern_array_free(&shop->chunks);
    tern_free(shop);
}

TERN_RESOURCE(SpaceGroundWorkshop, service, destroy(destroy_workshop), opaque(Workshop *, shop));

TERN_QUERY(Needy, read(SpaceNeedsGround, needs), read(TernTransform, transform), optional(TernBody, body));
TERN_QUERY(Tiles, entity(id), write(SpaceGroundTile, tile), read(TernTransform, transform));

static uint64_t hash_of(const SpaceShape *shape)
{
    const double sizes[] = {shape->radius, shape->relief, (double)shape->landscape};
    return tern_hash_bytes(sizes, sizeof sizes, shape->seed);
}

static void note_tiles(SpaceFootprint *footprint, TernQuery *tiles, uint64_t shape)
{
    tern_each (Tiles, row, tiles) {
        if (row.tile->shape == shape) {
            tern_map_set(&footprint->present, row.tile->key, 0);
        }
    }
}

static void add_sweeps(SpaceFootprint *footprint, const SpaceBody *planet, TernQuery *needy, bool urgent)
{
    const TernDQuat to_surface = tern_dquat_inverse(planet->pose.rotation);
    tern_each (Needy, row, needy) {
        const TernDVec3 from = tern_dvec3_sub(tern_dvec3_from_vec3(row.transform->position), planet->pose.position);
        const TernDVec3 velocity = row.body ? tern_dvec3_from_vec3(row.body->velocity) : tern_dvec3(0, 0, 0);
        const double ahead = TERN_MIN(AHEAD_SECONDS, AHEAD_FARTHEST / (tern_dvec3_length(velocity) + 1));
        const SpaceSweep sweep = {
            tern_dquat_rotate(to_surface, from),
            tern_dquat_rotate(to_surface, tern_dvec3_scale(velocity, urgent ? URGENT_SECONDS : ahead)),
            tern_dclamp(row.needs->radius, 0, LARGEST_RADIUS) + (urgent ? 0 : AHEAD_MARGIN), urgent ? 64 : 8,
            urgent ? SIZE_MAX : SPACE_QUARRY_ORDER};
        space_footprint_add(footprint, &planet->shape, &sweep);
    }
}

static TernTransform place_of(const SpacePose *pose, TernDVec3 origin)
{
    const TernDVec3 position = tern_dvec3_add(pose->position, tern_dquat_rotate(pose->rotation, origin));
    return (TernTransform){tern_vec3_from_dvec3(position), tern_quat_from_dquat(pose->rotation), {1, 1, 1}};
}

static bool is_in_place(const TernTransform *transform, const TernTransform *place)
{
    const TernQuat a = transform->rotation, b = place->rotation;
    const double turn = tern_abs(a.x - b.x) + tern_abs(a.y - b.y) + tern_abs(a.z - b.z) + tern_abs(a.w - b.w);
    return turn < 1e-6 &&
           tern_vec3_distance(transform->position, place->position) < LEEWAY + 2e-7 * tern_vec3_length(place->position);
}

// Keeps each tile where the ground is, or lets it go. `planet` is null if none may stay.
static void tend_tiles(TernWorld *world, Workshop *shop, TernQuery *tiles, const SpaceBody *planet, uint64_t tick)
{
    const uint64_t shape = planet ? hash_of(&planet->shape) : 0;
    shop->leaving.count = 0;
    tern_each (Tiles, row, tiles) {
        if (tern_map_get(&shop->footprint.keys, row.tile->key, NULL)) {
            row.tile->wanted = tick;
        }
        const uint64_t idle = tick - row.tile->wanted;
        const bool stale =
            idle > KEPT_TICKS && (shop->leaving.count < LEAVING_TILES || idle > 2 * (uint64_t)KEPT_TICKS);
        if (!planet || row.tile->shape != shape || stale) {
            tern_array_push(&shop->leaving, row.id);
            continue;
        }
        const TernTransform place = place_of(&planet->pose, row.tile->origin);
        if (!is_in_place(row.transform, &place)) {
            *tern_edit(world, row.id, TernTransform) = place;
        }
    }
    tern_despawn_many(world, shop->leaving.items, shop->leaving.count);
}

static void fetch(void *user, TernSlice slice)
{
    Workshop *shop = user;
    space_quarry_get(&shop->quarry, &shop->missing.items[slice.begin], &shop->chunks.items[slice.begin]);
}

static void spawn_tile(TernWorld *world, const SpaceBody *planet, const SpaceChunk *chunk, uint64_t tick)
{
    const TernDVec3 origin = space_chunk_point(chunk, &planet->shape, SPACE_MIDDLE_VERTEX);
    TernVec3 points[SPACE_CHUNK_VERTICES];
    for (uint32_t i = 0; i < chunk->vertex_count; i++) {
        const TernDVec3 offset = tern_dvec3_sub(space_chunk_point(chunk, &planet->shape, i), origin);
        points[i] = tern_vec3_from_dvec3(tern_dvec3_scale(offset, OVERLAP));
    }
    tern_spawn(world,
               (SpaceGroundTile, .key = chunk->plan.triangle.key, .shape = hash_of(&planet->shape), .origin = origin,
                .wanted = tick),
               copy(TernTransform, place_of(&planet->pose, origin)),
               (TernCollider, .shape = TERN_SHAPE_MESH, .seamless = true, .friction = 0.9f,
                .points = tern_list_of(world, TernVec3, points, chunk->vertex_count),
                .indices = tern_list_of(world, uint32_t, chunk->indices, chunk->index_count)));
}

static void add_tiles(TernWorld *world, Workshop *shop, const SpaceBody *planet, size_t urgent, uint64_t tick)
{
    size_t now = 0;
    shop->missing.count = 0;
    for (size_t i = 0; i < shop->footprint.chunks.count; i++) {
        if (!tern_map_get(&shop->footprint.present, shop->footprint.chunks.items[i].key, NULL)) {
            tern_array_push(&shop->missing, shop->footprint.chunks.items[i]);
            now += i < urgent || now < EARLY_TILES;
        }
    }
    if (now == 0) {
        return;
    }
    space_quarry_open(&shop->quarry, &planet->shape);
    space_quarry_order(&shop->quarry, shop->missing.items + now, shop->missing.count - now);
    tern_array_resize(&shop->chunks, now);
    tern_parallel_for(world, now, 1, fetch, shop);
    for (size_t i = 0; i < now; i++) {
        spawn_tile(world, planet, &shop->chunks.items[i], tick);
    }
}

TERN_SYSTEM(lay_ground, write_world(world), query(Needy, needy), query(Tiles, tiles))
{
    Workshop *shop = tern_resource(world, SpaceGroundWorkshop)->shop;
    const SpaceUniverse *universe = tern_resource(world, SpaceUniverse);
    const SpaceBody *planet = space_body(universe, universe->frame.body);
    const uint64_t tick = tern_resource(world, TernTime)->tick;
    space_footprint_clear(&shop->footprint);
    if (!universe->frame.grounded || !space_has_ground(&planet->shape)) {
        tend_tiles(world, shop, tiles, NULL, tick);
        return;
    }
    note_tiles(&shop->footprint, tiles, hash_of(&planet->shape));
    add_sweeps(&shop->footprint, planet, needy, true);
    const size_t urgent = shop->footprint.chunks.count;
    add_sweeps(&shop->footprint, planet, needy, false);
    tend_tiles(world, shop, tiles, planet, tick);
    add_tiles(world, shop, planet, urgent, tick);
}

static bool setup(TernApp *app, const void *argument)
{
    (void)argument;
    tern_set_resource(tern_app_world(app), (SpaceGroundWorkshop, .shop = TERN_NEW(Workshop)));
    return tern_add_system(app, lay_ground, .stage = TERN_POST_UPDATE, .before = {TERN_PHYSICS_STEP});
}

const TernFeature space_ground_feature = {.name = "ground", .setup = setup, .needs = {"universe", "physics"}};
