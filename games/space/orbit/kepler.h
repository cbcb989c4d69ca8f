// Two-body orbits of every conic. Any consistent units serve; the game's are metres and seconds, with Z to the north.
#ifndef SPACE_KEPLER_H
#define SPACE_KEPLER_H

#include <tern/core.h>

TERN_STRUCT(SpaceState, (TernDVec3, position), (TernDVec3, velocity));

enum {
    SPACE_KEPLER_MAX_STEPS = 200
};

/// The state `seconds` later, or earlier, about a centre whose G times mass is `mu`. `steps`, which may be null, gets
/// how often Kepler's equation was evaluated.
SpaceState space_kepler(SpaceState state, double mu, double seconds, int *steps);

/// For showing. Angles are in radians, from 0 to 2π, and one that is undefined is 0, with the next one taking its part.
typedef struct SpaceElements {
    double semi_major_axis; ///< Negative for a hyperbola, and infinite for a parabola.
    double eccentricity, inclination;
    double node;       ///< The longitude of the ascending node.
    double argument;   ///< Of the periapsis.
    double anomaly;    ///< The true one.
    double semi_latus; ///< h² / mu.
    double periapsis;  ///< From the centre.
    double apoapsis;   ///< Infinite unless the orbit is closed, as is `period`.
    double period;
} SpaceElements;

SpaceElements space_elements(SpaceState state, double mu);
/// Reads `semi_latus`, `eccentricity` and the four angles.
SpaceState space_state_of(const SpaceElements *elements, double mu);
/// Seconds since the periapsis, within half a period: negative on the way down.
double space_since_periapsis(SpaceState state, double mu);

/// For each unit of mass. Below 0 the orbit is closed.
double space_energy(SpaceState state, double mu);
double space_circular_speed(double mu, double radius);
double space_period(double mu, double semi_major_axis);
/// The radius of the sphere of influence of a body that circles a larger one.
double space_influence(double distance, double mu, double larger_mu);

typedef struct SpaceTransfer {
    double burns[2]; ///< Each a change of speed.
    double seconds;
    double lead; ///< How far a body on the second circle must be ahead at the first burn, in radians.
} SpaceTransfer;

/// Hohmann's, between two circles.
SpaceTransfer space_transfer(double mu, double from_radius, double to_radius);

#endif
