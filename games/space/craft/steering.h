// The laws by which a craft turns. Vectors are in the craft's space, and arms start at its centre of mass.
#ifndef SPACE_STEERING_H
#define SPACE_STEERING_H

#include <tern/core.h>

/// An RCS nozzle's valve, from 0 to 1: the cosine between its torque and the turn that is wanted, plus that between its
/// push and the shift that is wanted, each times how much of it is wanted.
float space_rcs_mix(TernVec3 arm, TernVec3 direction, TernVec3 turn, TernVec3 shift);
/// What a gimbal of that angle adds to an engine's direction.
TernVec3 space_gimbal(TernVec3 arm, TernVec3 direction, float angle, TernVec3 turn);

// `agility` is the angular acceleration that the craft has about each axis.

/// The rates that a full stick asks for while attitude hold is on.
TernVec3 space_full_rates(TernVec3 agility);
/// The rates that close an error, an axis times an angle, as fast as can be without passing it.
TernVec3 space_closing_rates(TernVec3 error, TernVec3 agility);
/// The error from the nose to a direction. Zero for the zero vector.
TernVec3 space_pointing_error(TernVec3 direction);
/// The turn, from -1 to 1 about each axis, that makes up for a lack of rate.
TernVec3 space_turn_for(TernVec3 lack, TernVec3 agility);
TernVec3 space_agility(TernVec3 authority, TernVec3 inertia);

#endif
