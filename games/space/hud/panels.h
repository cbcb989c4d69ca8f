// The instruments' panels, one in each corner.
#ifndef SPACE_PANELS_H
#define SPACE_PANELS_H

#include "coach.h"
#include "screen.h"
#include "spheres.h"

#define SPACE_COCKPIT_WIDTH 416.0f
#define SPACE_COCKPIT_HEIGHT 208.0f
#define SPACE_SIDE_WIDTH 244.0f ///< Of the panels on the right.
#define SPACE_ORBIT_HEIGHT 92.0f

/// The ball and what is around it, with the manoeuvre above. A system declares `send(SpaceOrder)`.
void space_paint_cockpit(const SpaceKit *kit, const SpaceReadings *now, const SpaceAdvice *advice,
                         SpaceSpheres *spheres, TernWorld *world);
void space_paint_stages(const SpaceKit *kit, const SpaceReadings *now);
void space_paint_orbit(const SpaceKit *kit, const SpaceReadings *now);
void space_paint_clock(const SpaceKit *kit, const SpaceReadings *now, uint64_t tick);

#endif
