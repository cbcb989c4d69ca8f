#include "walker.h"

#include "physics.h"

#define LEAST_MOTION 1e-5f
#define STEP_SLACK 0.005f // So that rounding does not refuse a step of exactly the stated height.

enum {
    FREEING_ROUNDS = 4,
    MOST_OVERLAPS = 8,
};

static TernVolume capsule(const Walker *walker, float thinner)
{
    return (TernVolume){.shape = TERN_SHAPE_CAPSULE,
                        .radius = walker->radius - thinner,
                        .length = tern_max(walker->height - 2 * walker->radius, LEAST_MOTION),
                        .position = tern_vec3_add_scaled(walker->feet, walker->up, walker->height / 2),
                        .rotation = walker->rotation};
}

static float rise(const Walker *walker, TernVec3 v)
{
    return tern_vec3_dot(v, walker->up);
}

static bool is_gentle(const Walker *walker, TernVec3 normal)
{
    return rise(walker, normal) >= walker->level;
}

// Moves in a straight line until it meets something, and leaves in `motion` what remains.
static bool advance(Walker *walker, TernVec3 *motion, TernHit *hit)
{
    const float length = tern_vec3_length(*motion);
    if (length < LEAST_MOTION) {
        return false;
    }
    const TernVec3 direction = tern_vec3_scale(*motion, 1 / length);
    const TernVolume volume = capsule(walker, WALKER_SKIN);
    float travel = length;
    if (tern_physics_cast_past(walker->world, &volume, tern_vec3_scale(direction, length + 2 * WALKER_SKIN),
                               &walker->filter, walker->carrier, hit)) {
        const float closing = tern_max(-tern_vec3_dot(direction, hit->normal), 1e-3f);
        travel = tern_clamp(hit->distance - WALKER_SKIN / closing, 0, length);
    }
    walker->feet = tern_vec3_add_scaled(walker->feet, direction, travel);
    *motion = tern_vec3_scale(direction, length - travel);
    return travel < length;
}

// Raises or lowers a motion into a plane, so that a slope changes neither its heading nor its speed over the map.
static TernVec3 laid_on(const Walker *walker, TernVec3 motion, TernVec3 normal)
{
    return tern_vec3_add_scaled(motion, walker->up, -tern_vec3_dot(motion, normal) / rise(walker, normal));
}

// Turns a motion along the last of these planes or, where that would take it into another, along their crease.
static TernVec3 deflected(TernVec3 motion, const TernVec3 *planes, int count)
{
    const TernVec3 last = planes[count - 1], along = without_part_along(motion, last);
    for (int i = 0; i < count - 1; i++) {
        if (tern_vec3_dot(along, planes[i]) < -LEAST_MOTION && tern_vec3_dot(last, planes[i]) < 0.999f) {
            const TernVec3 crease = tern_vec3_normalize(tern_vec3_cross(last, planes[i]));
            return tern_vec3_scale(crease, tern_vec3_dot(motion, crease));
        }
    }
    return along;
}

void tern_walker_fly(Walker *walker, TernVec3 motion)
{
    TernVec3 planes[WALKER_SLIDES];
    walker->hit_count = 0;
    while (walker->hit_count < WALKER_SLIDES && advance(walker, &motion, &walker->hits[walker->hit_count])) {
        planes[walker->hit_count] = walker->hits[walker->hit_count].normal;
        // Coming down on a gentle slope must not slip along it.
        motion = is_gentle(walker, planes[walker->hit_count]) && walker->hit_count == 0
                     ? laid_on(walker, motion, planes[0])
                     : deflected(motion, planes, walker->hit_count + 1);
        walker->hit_count++;
    }
}

// What is too steep to stand on is an upright wall to a walk.
static void slide_on(Walker *walker, TernVec3 motion, TernVec3 ground_normal)
{
    TernVec3 walls[WALKER_SLIDES];
    walker->hit_count = 0;
    TernHit hit;
    for (int i = 0; i < WALKER_SLIDES; i++) {
        motion = laid_on(walker, motion, ground_normal);
        if (!advance(walker, &motion, &hit)) {
            return;
        }
        motion = without_part_along(motion, walker->up);
        if (is_gentle(walker, hit.normal)) {
            ground_normal = hit.normal;
        } else {
            hit.normal = walls[walker->hit_count] = tern_vec3_normalize(without_part_along(hit.normal, walker->up));
            walker->hits[walker->hit_count++] = hit;
            motion = deflected(motion, walls, walker->hit_count);
        }
    }
}

// On a step's edge the contact's normal says nothing of the step, so a ray finds what lies just past the edge.
static bool find_surface(const Walker *walker, TernHit *hit)
{
    const float height = rise(walker, tern_vec3_sub(hit->point, walker->feet));
    if (is_gentle(walker, hit->normal) && tern_vec3_dot(hit->normal, hit->face_normal) > 0.9999f) {
        return true;
    }
    const float past = 0.02f, above = 0.05f;
    const TernVec3 inward = tern_vec3_normalize(without_part_along(hit->normal, walker->up));
    const TernRay ray = {tern_vec3_add_scaled(tern_vec3_add_scaled(hit->point, inward, -past), walker->up, above),
                         tern_vec3_scale(walker->up, -1)};
    TernHit top;
    if (height <= walker->step_height + STEP_SLACK &&
        tern_cast_ray(walker->world, ray, 2 * above, &walker->filter, &top) && top.distance > 0 &&
        is_gentle(walker, top.normal)) {
        hit->normal = top.normal;
    }
    return is_gentle(walker, hit->normal);
}

TernFooting tern_walker_land(Walker *walker, float depth, TernHit *hit)
{
    const TernVec3 start = walker->feet;
    TernVec3 down = tern_vec3_scale(walker->up, -depth);
    if (!advance(walker, &down, hit)) {
        walker->feet = start;
        return TERN_FOOTING_AIR;
    }
    if (find_surface(walker, hit)) {
        return TERN_FOOTING_GROUND;
    }
    const bool touches = rise(walker, tern_vec3_sub(start, walker->feet)) < 2 * WALKER_SKIN;
    walker->feet = start;
    return touches && rise(walker, hit->normal) > 0.05f ? TERN_FOOTING_STEEP : TERN_FOOTING_AIR;
}

// Up, across and down again.
static bool step_over(Walker *walker, TernVec3 motion, float footing)
{
    const TernVec3 start = walker->feet;
    TernVec3 lift = tern_vec3_scale(walker->up, footing + walker->step_height + 2 * STEP_SLACK);
    TernHit hit;
    advance(walker, &lift, &hit);
    const float lifted = rise(walker, tern_vec3_sub(walker->feet, start));
    slide_on(walker, motion, walker->up);
    return tern_walker_land(walker, lifted + WALKER_SKIN, &hit) == TERN_FOOTING_GROUND &&
           rise(walker, tern_vec3_sub(hit.point, start)) <= footing + walker->step_height + STEP_SLACK;
}

void tern_walker_walk(Walker *walker, TernVec3 motion, TernVec3 ground_normal, float footing)
{
    Walker stepping = *walker;
    slide_on(walker, motion, ground_normal);
    if (walker->hit_count > 0 && walker->step_height > 0 && step_over(&stepping, motion, footing) &&
        tern_vec3_dot(tern_vec3_sub(stepping.feet, walker->feet), motion) > 0.01f * tern_vec3_dot(motion, motion)) {
        *walker = stepping;
    }
}

static bool find_deepest_overlap(const Walker *walker, TernHit *deepest)
{
    const TernVolume volume = capsule(walker, 0);
    TernHit hits[MOST_OVERLAPS];
    const size_t count = tern_overlap(walker->world, &volume, &walker->filter, hits, MOST_OVERLAPS);
    for (size_t i = 0; i < count && hits[i].depth >= WALKER_SKIN / 20; i++) {
        const TernBodyInfo body = tern_body_info(walker->world, hits[i].body);
        if (body.motion != TERN_MOTION_DYNAMIC || is_gentle(walker, hits[i].normal)) {
            *deepest = hits[i];
            return true;
        }
    }
    return false;
}

void tern_walker_free(Walker *walker)
{
    for (int i = 0; i < FREEING_ROUNDS; i++) {
        TernHit hit;
        if (!find_deepest_overlap(walker, &hit)) {
            return;
        }
        // Straight up from a gentle slope, or it would creep down it. The cast keeps a moving wall from pressing it
        // through another.
        TernVec3 out = is_gentle(walker, hit.normal) ? tern_vec3_scale(walker->up, hit.depth / rise(walker, hit.normal))
                                                     : tern_vec3_scale(hit.normal, hit.depth);
        Walker freed = *walker;
        freed.carrier = hit.body;
        if (hit.depth > WALKER_SKIN) {
            tern_walker_fly(&freed, out);
            out = tern_vec3_sub(freed.feet, walker->feet);
        }
        walker->feet = tern_vec3_add(walker->feet, out);
    }
}

bool tern_walker_fits(const Walker *walker, float height)
{
    Walker rising = *walker;
    TernVec3 motion = tern_vec3_scale(walker->up, height - walker->height);
    TernHit hit;
    return !advance(&rising, &motion, &hit);
}
