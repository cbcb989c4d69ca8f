// Where a craft is going, and manoeuvres that the planner works out for the player.
#ifndef SPACE_PLANS_H
#define SPACE_PLANS_H

#include "readings.h"

enum {
    SPACE_ROUTE_PATCHES = 4
};

typedef struct SpaceRoute {
    size_t count;
    SpacePatch patches[SPACE_ROUTE_PATCHES];
} SpaceRoute;

/// From now on, or if there is a manoeuvre, from that on.
SpaceRoute space_route(const SpaceUniverse *universe, const SpaceFlight *flight, const SpaceManeuver *maneuver);
/// The patch of a route with at least one that holds a moment, or else the nearest.
const SpacePatch *space_patch_at(const SpaceRoute *route, int64_t moment);
/// The moment of the route's first apsis of a kind from `from` on, or -1. A periapsis underground is none.
int64_t space_find_apsis(const SpaceUniverse *universe, const SpaceRoute *route, int64_t from, bool highest);

/// The plan that makes the orbit a circle at that moment.
TernDVec3 space_plan_circle(const SpaceRoute *route, int64_t moment);
/// Where a trip can be planned to: a moon that the craft's body has, or the planet that it circles. Otherwise the Sun.
uint32_t space_trip_goal(const SpaceUniverse *universe, const SpaceFlight *flight);
/// A burn that leads into the air of a body, or to 100 km over one that has none. The goal is that above, or the
/// craft's own body. On the way there it is a correction. Returns false if it finds none.
bool space_plan_trip(const SpaceUniverse *universe, const SpaceFlight *flight, uint32_t goal, SpaceManeuver *maneuver);

#endif
