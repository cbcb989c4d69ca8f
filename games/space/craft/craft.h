// A craft as a whole, and the controls that fly it.
#ifndef SPACE_CRAFT_H
#define SPACE_CRAFT_H

#include "parts.h"

#include <tern/app.h>

/// Where attitude hold points the nose. Near the ground, prograde and retrograde follow the motion over it.
TERN_ENUM(SpaceHold, SPACE_HOLD_OFF, SPACE_HOLD_STEADY, SPACE_HOLD_PROGRADE, SPACE_HOLD_RETROGRADE, SPACE_HOLD_NORMAL,
          SPACE_HOLD_ANTINORMAL, SPACE_HOLD_OUTWARD, SPACE_HOLD_INWARD, SPACE_HOLD_MANEUVER);

/// The pilot sits with the nose, +Y, ahead, +Z overhead and +X to the right. Upright on the pad, +X is east.
#define TERN_DEFAULTS_SpaceControls (.hold = SPACE_HOLD_STEADY)
TERN_COMPONENT(SpaceControls, (float, throttle), //
               (TernVec3, stick),                ///< From -1 to 1 about each of the craft's axes.
               (TernVec3, shift),                ///< The same along them, for RCS.
               (SpaceHold, hold), (bool, rcs),   //
               (bool, stage));                   ///< Fires the next stage. That clears it.

/// The root of a craft. Ticks keep all of it up to date. Vectors are in the craft's own space.
TERN_COMPONENT(SpaceCraft, brings(TernTransform), brings(SpaceControls), (char, name, 32), //
               (uint32_t, stage),                                                          ///< The last one fired.
               (uint32_t, parts),                                                          //
               (bool, crewed),                                                             ///< It has a helm.
               (float, mass), (TernVec3, center),                                          //
               (TernVec3, inertia),                                                        ///< About each axis.
               (TernVec3, lower), (TernVec3, upper),                                       ///< The box around it.
               (float, thrust),                                                            ///< Of engines and RCS, now.
               (float, full_thrust), ///< At full throttle, of the engines that are lit and have fuel.
               (float, pressure),    ///< The dynamic one, in Pa.
               (TernVec3, felt));    ///< The acceleration from thrust and air.

/// On every entity of a craft that is a part, a collider or a machine: where it is in the craft.
TERN_COMPONENT(SpaceFitting, (TernEntity, craft), (TernEntity, part), (TernVec3, position), (TernQuat, rotation));

TERN_ENUM(SpaceHappening, SPACE_IGNITION, SPACE_FLAMEOUT, SPACE_SEPARATION, SPACE_CHUTE_OPENS, SPACE_TOUCH,
          SPACE_SPLASH, SPACE_EXPLOSION);

/// For sounds and effects.
TERN_EVENT(SpaceEffect, presentation, (SpaceHappening, what), //
           (TernEntity, craft),                               ///< It may be gone.
           (TernVec3, position), (TernVec3, velocity),        ///< In the world, before the tick's origin shift.
           (float, size),                                     ///< The part's radius.
           (float, speed));                                   ///< Of a touch or a splash.

/// Makes a craft of what the catalogue has assembled: fits, wires and weighs its parts. Changes to `world` must apply
/// at once. space_put_in_orbit or space_put_on_ground then gives it a place.
void space_commission(TernWorld *world, TernEntity craft, const char *name);

/// "machines": controls, attitude hold, throttles, RCS and fuel flow. "propulsion": thrust, and the fuel that it
/// drains. "staging": stages and breaking. "aerodynamics": drag, fins, parachutes and floating.
extern const TernFeature space_machines_feature, space_propulsion_feature, space_staging_feature,
    space_aerodynamics_feature;

#endif
