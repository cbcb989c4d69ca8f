// What the autopilots share. They touch nothing but the player's actions and orders.
#ifndef SPACE_AUTOPILOT_H
#define SPACE_AUTOPILOT_H

#include "../craft/wiring.h"
#include "pilot.h"

#include <tern/input.h>

TERN_QUERY(SpaceEngines, read(SpaceEngine, engine), read(SpaceThruster, thruster), read(SpaceFitting, fitting));

/// What an autopilot's system declares, besides a local of its own.
#define SPACE_AUTOPILOT                                                                                              \
    world(world), write_res(SpaceMission, mission), query(SpaceEngines, engines), res(SpaceUniverse, universe),      \
        res(SpacePilot, pilot), res(TernTime, time), lookup(SpaceCraft), lookup(SpaceFlight), lookup(SpaceSteering), \
        lookup(SpaceManeuver), lookup(SpaceWiring), send(TernActionChange), send(SpaceOrder)

/// What it sees in one tick.
typedef struct SpaceCockpit {
    TernWorld *world;
    SpaceMission *mission;
    const SpaceUniverse *universe;
    const SpacePilot *pilot;
    const SpaceCraft *craft;
    const SpaceFlight *flight;
    const SpaceBody *body;
    uint64_t tick;
    uint32_t burning, dry, unlit; ///< Engines that are lit and have fuel, that are lit and have none, and the rest.
    TernDVec3 up;
    double radius, climb; ///< From the body's centre, and its rate.
    double acceleration;  ///< At full throttle.
} SpaceCockpit;

/// Returns false if the mission is over, which it ends as a failure if the craft is lost.
bool space_cockpit(SpaceCockpit *cockpit, TernWorld *world, SpaceMission *mission, TernQuery *engines);

void space_press(const SpaceCockpit *cockpit, const char *action);
void space_set_throttle(const SpaceCockpit *cockpit, double throttle);
/// Works the stick to bring the nose to a direction, and returns how far off it is, in radians.
double space_steer(const SpaceCockpit *cockpit, TernDVec3 direction);
/// Fires the next stage if an engine has run dry, or none is lit. Returns false if there is nothing left to burn.
/// `last` is the tick at which it last did.
bool space_keep_engines(const SpaceCockpit *cockpit, uint64_t *last);
void space_report(const SpaceCockpit *cockpit, SpaceOutcome outcome, const char *format, ...) TERN_PRINTF(3, 4);

/// The climb to orbit: the sine of the pitch above the horizon, so many seconds after lift-off. `upper` is
/// for the stage that makes the orbit, which steers by its state about a body of that `mu` and `radius`.
double space_ascent_pitch(double seconds, bool upper, SpaceState state, double mu, double radius, double acceleration);
#define SPACE_PARKING_HEIGHT 200000.0

/// In the plane of its orbit, to pass the Moon this far from its centre. The first is the burn from a
/// circle about the Earth, and the second is the cheapest correction at `moment`.
SpaceOrder space_plan_transfer(const SpaceUniverse *universe, const SpaceFlight *flight, double periapsis);
SpaceOrder space_plan_correction(const SpaceUniverse *universe, const SpaceFlight *flight, int64_t moment,
                                 double periapsis);

/// A powered descent from a low orbit.
TERN_STRUCT(SpaceDescent, (bool, hovering), (TernDVec3, site)); ///< In the surface space.
/// Flies one tick of it.
void space_descend(const SpaceCockpit *cockpit, SpaceDescent *descent);

#endif
