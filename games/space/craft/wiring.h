// How a craft's machines talk. Each has ports, and ports meet at links, which hold one number. A machine never writes
// a link: it sends a signal, all signals apply at once, and the machines run again until none has anything new to say.
#ifndef SPACE_WIRING_H
#define SPACE_WIRING_H

#include "craft.h"

/// The links that every craft has. Those of its thrusters, tanks and feeds follow.
enum {
    SPACE_LINK_NONE,
    SPACE_LINK_THROTTLE,
    SPACE_LINK_RCS,
    SPACE_LINK_STICK,                        ///< This and the next two are three links each.
    SPACE_LINK_SHIFT = SPACE_LINK_STICK + 3, //
    SPACE_LINK_TURN = SPACE_LINK_SHIFT + 3,  ///< What attitude hold makes of the stick.
    SPACE_COMMON_LINKS = SPACE_LINK_TURN + 3,
};

TERN_STRUCT(SpaceLink, (double, value), //
            (uint32_t, feed),           ///< For a valve or a tank's level: its feed's index plus 1.
            (double, flow));            ///< For a valve: kg/s when it is wide open.

/// Tanks and thrusters that share their fuel.
TERN_STRUCT(SpaceFeed, (SpacePort, share), ///< How much of what the valves ask for there is, from 0 to 1.
            (SpacePort, draw));            ///< The share of its fuel that each tank gives in this tick.

TERN_COMPONENT(SpaceWiring, list(SpaceLink, links), list(SpaceFeed, feeds));

TERN_EVENT(SpaceSignal, (TernEntity, craft), (uint32_t, link), (double, value));

/// What attitude hold knows and remembers.
#define TERN_DEFAULTS_SpaceSteering (.held = {0, 0, 0, 1})
TERN_COMPONENT(SpaceSteering, (float, wheels), ///< The torque of all its helms.
               (TernVec3, authority),          ///< That of wheels, gimbals and RCS together, about each axis.
               (TernQuat, held), (bool, holding));

/// On a tank's colliders: the share of the part's mass that each carries.
TERN_COMPONENT(SpaceBallast, (float, share));

/// A force on a craft in its own space, for this tick.
TERN_EVENT(SpaceLoad, (TernEntity, craft), (TernVec3, force), (TernVec3, position),
           (float, damping)); ///< For a force that resists motion: how it grows with speed, in N per m/s.

/// Labels in TERN_UPDATE: thrusters have their output after the first, and loads are sent before the second.
#define SPACE_VALVES "valves"
#define SPACE_LOADS "loads"

/// The craft in the air, in its own space.
TERN_COMPONENT(SpaceAirflow, (float, drag_area), ///< Its drag coefficient times its area, nose first.
               (float, side_area),               //
               (float, chute_area),              ///< The same as the first, for its armed parachutes.
               (float, density), (TernVec3, velocity), (TernVec3, spin));

/// A parachute opens in air that is denser and slower than this.
#define SPACE_CHUTE_DENSITY 0.05f
#define SPACE_CHUTE_SPEED 300.0f

enum {
    SPACE_LONGEST_CHAIN = 4096 ///< Of mounts. It ends a walk round a ring of them, which an edited save could hold.
};

/// In kg/s.
double space_fuel_flow(double thrust, double isp);

/// Zero if there is no such link. A system declares `lookup(SpaceWiring)` for these.
double space_link(const TernWorld *world, TernEntity craft, uint32_t link);
TernVec3 space_links(const TernWorld *world, TernEntity craft, uint32_t first);

/// Brings a craft's fittings, wiring and figures up to date after its parts have changed.
void space_refit(TernWorld *world, TernEntity craft);

#endif
