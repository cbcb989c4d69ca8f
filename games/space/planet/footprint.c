#include "footprint.h"

#define SHORTEST_STEP 8.0 // Metres.
#define DEEPEST_BED 60.0

enum {
    MOST_STEPS = 128
};

// A round patch of the unit sphere.
typedef struct Cap {
    TernDVec3 centre;
    double radius;
    int level;
} Cap;

// Whether the cap lies wholly outside one of the edges, or too far from a corner.
static bool misses(const Cap *cap, const SpaceTriangle *triangle)
{
    if (tern_dvec3_distance(cap->centre, triangle->corners[0]) >
        cap->radius + 1.2 * space_level_edge(triangle->level)) {
        return true;
    }
    for (int i = 0; i < 3; i++) {
        const TernDVec3 from = triangle->corners[i], edge = tern_dvec3_sub(triangle->corners[(i + 1) % 3], from);
        const TernDVec3 inward = tern_dvec3_cross(from, edge);
        if (tern_dvec3_dot(inward, tern_dvec3_sub(cap->centre, from)) < -cap->radius * tern_dvec3_length(inward)) {
            return true;
        }
    }
    return false;
}

static void add_under(SpaceFootprint *footprint, const Cap *cap, const SpaceTriangle *triangle)
{
    if (footprint->chunks.count >= SPACE_MAX_FOOTPRINT || misses(cap, triangle)) {
        return;
    }
    if (triangle->level < cap->level) {
        SpaceTriangle quarters[4];
        space_triangle_split(triangle, quarters);
        for (int i = 0; i < 4; i++) {
            add_under(footprint, cap, &quarters[i]);
        }
    } else if (!tern_map_get(&footprint->keys, triangle->key, NULL)) {
        tern_map_set(&footprint->keys, triangle->key, 0);
        tern_array_push(&footprint->chunks, *triangle);
        footprint->missing += !tern_map_get(&footprint->present, triangle->key, NULL);
    }
}

static void add_cap(SpaceFootprint *footprint, const SpaceShape *shape, TernDVec3 up, double metres)
{
    const Cap cap = {up, metres / (shape->radius - shape->relief), space_finest_level(shape->radius)};
    for (int face = 0; face < SPACE_FACES; face++) {
        const SpaceTriangle triangle = space_face(face);
        add_under(footprint, &cap, &triangle);
    }
}

void space_footprint_add(SpaceFootprint *footprint, const SpaceShape *shape, const SpaceSweep *sweep)
{
    const double length = tern_dvec3_length(sweep->by), step = TERN_MAX(sweep->radius / 2, SHORTEST_STEP);
    const double reach = sweep->radius + TERN_MIN(step, length);
    const TernDVec3 way = tern_dvec3_normalize(sweep->by);
    double gone = 0;
    for (int steps = 0, looks = 0; gone <= length && steps < MOST_STEPS && looks < sweep->most_looks; steps++) {
        const TernDVec3 point = tern_dvec3_add_scaled(sweep->from, way, gone), up = tern_dvec3_normalize(point);
        const double altitude = tern_dvec3_length(point) - shape->radius;
        if (!(tern_dabs(altitude) < shape->relief + length + reach)) {
            return;
        }
        const double height = space_ground_height(shape, up);
        // No slope is steeper than 60 degrees, so no ground is nearer than half the way down.
        const double room = (altitude - height) / 2 - reach;
        if (room <= 0 && (height > -DEEPEST_BED || shape->landscape != SPACE_LANDSCAPE_CONTINENTS)) {
            add_cap(footprint, shape, up, reach);
            looks++;
        }
        if (altitude - height < -2 * reach || footprint->missing >= sweep->most_missing) {
            return;
        }
        gone += TERN_MAX(room, step);
    }
}

void space_footprint_clear(SpaceFootprint *footprint)
{
    footprint->chunks.count = footprint->missing = 0;
    tern_map_clear(&footprint->present);
    tern_map_clear(&footprint->keys);
}

void space_footprint_free(SpaceFootprint *footprint)
{
    tern_array_free(&footprint->chunks);
    tern_map_free(&footprint->keys);
    tern_map_free(&footprint->present);
}
