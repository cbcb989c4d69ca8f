// What the instruments show, worked out from the world.
#ifndef SPACE_READINGS_H
#define SPACE_READINGS_H

#include "../flight/flight.h"
#include "../parts/stages.h"

/// Seconds until an orbit's next apsides. Infinite for one that never comes.
typedef struct SpaceApsides {
    double periapsis, apoapsis;
} SpaceApsides;

SpaceApsides space_next_apsides(SpaceState state, double mu);
/// Whether it is so round that where its apsides lie is noise.
bool space_is_circle(const SpaceElements *orbit);
/// How long it takes to gain a speed at full throttle, staging on the way. Infinite if the fuel does not reach.
double space_burn_seconds(const SpaceStages *stages, double delta_v);
/// A save may hold any moment, so they are subtracted as doubles.
double space_seconds_between(int64_t from, int64_t until);
int64_t space_moment_after(int64_t moment, double seconds);

/// Of the craft that is flown. Its pointers last for the frame.
typedef struct SpaceReadings {
    const SpaceUniverse *universe;
    const SpacePilot *pilot; ///< Null outside a flight.
    const SpaceCraft *craft; ///< Null if none is flown, and then nothing below is set.
    const SpaceFlight *flight;
    const SpaceControls *controls;
    const SpaceManeuver *maneuver; ///< Null if there is none.
    const SpaceBody *body;
    SpaceStages stages;
    SpaceElements orbit;
    SpaceApsides next;
    bool low, landed;
    double speed;        ///< Over the ground if `low`.
    double climb, drift; ///< Its parts.
    double altitude;     ///< Of its centre, over the sea's level.
    double height;       ///< Of its lowest point, over the ground.
    double gravity;
    double burn_left, burn_seconds; ///< Of the manoeuvre.
    double burn_in;                 ///< It begins early, so that half of it is done at its moment.
} SpaceReadings;

/// A system declares `read_world`.
SpaceReadings space_read(const TernWorld *world);
/// Such as "Landed" or "In orbit". It needs a craft.
const char *space_situation(const SpaceReadings *now);

#endif
