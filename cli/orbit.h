// A free camera that circles a point: presentation only, so moving it never changes the simulation.
#ifndef TERN_CLI_ORBIT_H
#define TERN_CLI_ORBIT_H

#include <tern/tern.h>

typedef struct OrbitDesc {
    TernBounds subject; // It starts just far enough away to show all of this.
    float yaw, pitch;   // Radians from +Z toward +X, and upward.
    float drift;        // Radians a second that it turns until the player takes over.
    bool carries_sun;   // A sun shines over its shoulder.
    TernColor8 background;
    const char *picture; // Where the last frame is saved if there is no display. May be null.
} OrbitDesc;

// Its argument is an OrbitDesc.
extern const TernFeature orbit_feature;

#endif
