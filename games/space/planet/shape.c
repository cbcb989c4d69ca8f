#include "shape.h"

#include "landscapes.h"
#include "noise.h"

bool space_has_ground(const SpaceShape *shape)
{
    return (shape->landscape == SPACE_LANDSCAPE_CONTINENTS || shape->landscape == SPACE_LANDSCAPE_CRATERS) &&
           shape->radius >= 10 && shape->radius <= 1e8 && shape->relief >= 0 && shape->relief <= shape->radius / 4;
}

bool space_same_shape(const SpaceShape *a, const SpaceShape *b)
{
    return a->landscape == b->landscape && a->radius == b->radius && a->relief == b->relief && a->seed == b->seed;
}

double space_over_sea(const SpaceShape *shape, double height)
{
    return shape->landscape == SPACE_LANDSCAPE_CONTINENTS && height < 0 ? 0 : height;
}

// Leaves the lower two thirds alone, and bends the rest so that it never reaches the limit.
static double within_relief(double height)
{
    const double knee = SPACE_USUAL_RELIEF * 2 / 3, room = SPACE_USUAL_RELIEF - knee, over = tern_dabs(height) - knee;
    const double bent = over > 0 ? knee + room * over / (room + over) : tern_dabs(height);
    return height < 0 ? -bent : bent;
}

static SpaceGround ground_at(const SpaceShape *shape, TernDVec3 direction, bool toned)
{
    if (!space_has_ground(shape) || !(tern_dvec3_dot(direction, direction) < 2)) {
        return (SpaceGround){0, 0};
    }
    const bool continents = shape->landscape == SPACE_LANDSCAPE_CONTINENTS;
    SpaceGround ground = (continents ? space_continents : space_craters)(shape, direction, toned);
    ground.height = within_relief(ground.height) * (shape->relief / SPACE_USUAL_RELIEF);
    ground.tone = tern_dclamp(ground.tone, 0, 1);
    if (continents) {
        const double from_site = tern_dvec3_distance(direction, tern_dvec3(1, 0, 0)) * shape->radius;
        const double wild = space_ease(SPACE_SITE_RADIUS + 5, 5 * SPACE_SITE_RADIUS, from_site);
        ground.height = wild < 1 ? space_mix(SPACE_SITE_HEIGHT, ground.height, wild) : ground.height;
    }
    return ground;
}

SpaceGround space_ground_at(const SpaceShape *shape, TernDVec3 direction)
{
    return ground_at(shape, direction, true);
}

double space_ground_height(const SpaceShape *shape, TernDVec3 direction)
{
    return ground_at(shape, direction, false).height;
}
