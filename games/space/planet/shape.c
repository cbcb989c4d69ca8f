#include "shape.h"

double space_ground_height(const SpaceShape *shape, TernDVec3 direction)
{
    (void)direction;
    return shape->landscape == SPACE_LANDSCAPE_CONTINENTS ? SPACE_SITE_HEIGHT : 0;
}
