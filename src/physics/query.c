// Casts and overlaps. The solver gives hits in any order, so every tie is broken here.
#include "physics/mirror.h"
#include "physics/physics.h"

#define LONGEST_RAY 1e6f

typedef struct Search {
    const Physics *physics;
    TernHitFilter filter;
    TernEntity ignored[2]; // The entities of their bodies.
    TernHit *hits;         // The best so far, in order, with fractions for distances.
    size_t count, capacity;
} Search;

static bool accepts(void *user, uint32_t id)
{
    const Search *search = user;
    const Body *body = &search->physics->bodies.items[id];
    const TernHitFilter *filter = &search->filter;
    const bool skipped[] = {filter->skip_dynamic, filter->skip_kinematic, filter->skip_static};
    return (body->layers & filter->mask) &&
           (body->record.flags & BODY_SENSOR ? filter->sensors : !skipped[body->record.body.motion]) &&
           !tern_entity_equal(body->owner, search->ignored[0]) && !tern_entity_equal(body->owner, search->ignored[1]);
}

static bool is_better(const TernHit *a, const TernHit *b)
{
    if (a->distance != b->distance) {
        return a->distance < b->distance;
    }
    if (a->depth != b->depth) {
        return a->depth > b->depth;
    }
    return memcmp((const char *)a, (const char *)b, sizeof *a) < 0;
}

static void keep(Search *search, const TernHit *hit)
{
    size_t free = 0;
    while (free < search->count && !tern_entity_equal(search->hits[free].collider, hit->collider)) {
        free++;
    }
    free = TERN_MIN(free, search->capacity - 1);
    if (free < search->count && !is_better(hit, &search->hits[free])) {
        return;
    }
    search->count = TERN_MAX(search->count, free + 1);
    for (; free > 0 && is_better(hit, &search->hits[free - 1]); free--) {
        search->hits[free] = search->hits[free - 1];
    }
    search->hits[free] = *hit;
}

static float note(void *user, const SolverHit *found)
{
    Search *search = user;
    // The libraries find normals by iteration, which leaves them a little off on a flat face.
    const bool flat = tern_vec3_dot(found->normal, found->face_normal) > 0.9999f;
    keep(search, &(TernHit){.body = search->physics->bodies.items[found->body].owner,
                            .collider = material_of(search->physics, found->body, found->part)->collider,
                            .point = found->point,
                            .normal = flat ? found->face_normal : found->normal,
                            .face_normal = found->face_normal,
                            .distance = found->fraction,
                            .depth = found->depth});
    return search->count == search->capacity ? search->hits[search->count - 1].distance : 1;
}

static TernEntity owner_of(const Physics *physics, const TernWorld *world, TernEntity entity)
{
    const uint32_t id = tern_body_find(physics, world, entity);
    return id == NO_BODY ? entity : physics->bodies.items[id].owner;
}

static size_t search(const TernWorld *world, SolverQuery query, const TernHitFilter *filter, TernEntity also_ignored,
                     TernHit *hits, size_t capacity)
{
    const Physics *physics = tern_physics_of(world);
    if (!physics || !physics->solver || capacity == 0) {
        return 0;
    }
    Search state = {
        .physics = physics, .filter = filter ? *filter : (TernHitFilter){0}, .hits = hits, .capacity = capacity};
    state.filter.mask = state.filter.mask ? state.filter.mask : TERN_ALL_LAYERS;
    state.ignored[0] = owner_of(physics, world, state.filter.ignore);
    state.ignored[1] = owner_of(physics, world, also_ignored);
    query.user = &state;
    query.accepts = accepts;
    query.hit = note;
    tern_solver_query(physics->solver, &query);
    for (size_t i = 0; i < state.count; i++) {
        hits[i].distance *= tern_vec3_length(query.motion);
    }
    return state.count;
}

size_t tern_cast_ray_all(const TernWorld *world, TernRay ray, float distance, const TernHitFilter *filter,
                         TernHit *hits, size_t capacity)
{
    const TernVec3 motion = tern_vec3_scale(tern_vec3_normalize(ray.direction), tern_min(distance, LONGEST_RAY));
    if (!IS_SANE(ray) || !(distance > 0) || is_zero(motion)) {
        tern_set_error("cannot cast the ray: it must be finite, with a direction, and a distance above zero");
        return 0;
    }
    const SolverQuery query = {.pose = {ray.origin, tern_quat_identity()}, .motion = motion};
    return search(world, query, filter, (TernEntity){0, 0}, hits, capacity);
}

bool tern_cast_ray(const TernWorld *world, TernRay ray, float distance, const TernHitFilter *filter, TernHit *hit)
{
    TernHit unwanted;
    return tern_cast_ray_all(world, ray, distance, filter, hit ? hit : &unwanted, 1) > 0;
}

static bool describe(const TernVolume *volume, TernVec3 motion, SolverShapeDesc *primitive, SolverQuery *query)
{
    if (!IS_SANE(volume->position) || !IS_SANE(volume->rotation) || !IS_SANE(motion)) {
        return tern_set_error(
            "cannot use the volume: its position, rotation or motion is not a number, or is too large");
    }
    *query = (SolverQuery){
        .primitive = primitive, .pose = {volume->position, tern_quat_normalize(volume->rotation)}, .motion = motion};
    const TernShape shape = volume->shape == TERN_SHAPE_AUTO ? TERN_SHAPE_BOX : volume->shape;
    return tern_form_primitive(primitive, shape, volume->size, volume->radius, volume->length) ||
           tern_set_error("cannot use the volume: %s", tern_error());
}

bool tern_physics_cast_past(const TernWorld *world, const TernVolume *volume, TernVec3 motion,
                            const TernHitFilter *filter, TernEntity also_ignored, TernHit *hit)
{
    SolverShapeDesc primitive;
    SolverQuery query = {0};
    TernHit unwanted;
    return describe(volume, motion, &primitive, &query) && !is_zero(motion) &&
           search(world, query, filter, also_ignored, hit ? hit : &unwanted, 1) > 0;
}

bool tern_cast_shape(const TernWorld *world, const TernVolume *volume, TernVec3 motion, const TernHitFilter *filter,
                     TernHit *hit)
{
    return tern_physics_cast_past(world, volume, motion, filter, (TernEntity){0, 0}, hit);
}

size_t tern_overlap(const TernWorld *world, const TernVolume *volume, const TernHitFilter *filter, TernHit *hits,
                    size_t capacity)
{
    SolverShapeDesc primitive;
    SolverQuery query = {0};
    return describe(volume, tern_vec3(0, 0, 0), &primitive, &query)
               ? search(world, query, filter, (TernEntity){0, 0}, hits, capacity)
               : 0;
}
