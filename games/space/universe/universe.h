// The Sun, its planets and their moons, the clock, and the frame in which rigid bodies live.
#ifndef SPACE_UNIVERSE_H
#define SPACE_UNIVERSE_H

#include "../planet/shape.h"
#include "spaces.h"

#include <tern/app.h>

enum {
    SPACE_RATE = 60, ///< Moments in a second. Time is a count of them, and a tick without warp takes one.
    SPACE_MAX_BODIES = 8,
};

/// The bodies of every scenario. Others may follow them.
enum {
    SPACE_SUN,
    SPACE_EARTH,
    SPACE_MOON,
};

/// Brings any number, such as one from an edited save, into the clock's range of five million years.
int64_t space_moment(double moments);

/// An orbit, as its state at one moment. Every other state is worked out from that one, so nothing drifts.
TERN_STRUCT(SpaceConic, (SpaceState, state), (int64_t, epoch), (double, mu));
SpaceState space_conic_at(const SpaceConic *conic, int64_t moment);

/// Air whose density falls to 37% with each `scale_height` of climb, and which ends `height` above the sea.
TERN_STRUCT(SpaceAir, (double, density), (double, scale_height), (double, height));
double space_air_density(const SpaceAir *air, double altitude);

/// In the frame, which is to say in the engine's world.
#define TERN_DEFAULTS_SpacePose (.rotation = {0, 0, 0, 1})
TERN_STRUCT(SpacePose, (TernDVec3, position), (TernDQuat, rotation));

/// Every state is relative to a body's centre, on axes that all bodies share and that never turn.
TERN_STRUCT(SpaceBody, (char, name, 16),                        //
            (uint32_t, parent),                                 ///< The Sun's is itself.
            (double, mu), (SpaceShape, shape), (SpaceAir, air), //
            (TernColor8, color),                                ///< sRGB, as it looks from afar.
            (double, spin),                                     ///< About Z, in radians a second.
            (double, turn),                                     ///< How far it had turned at moment 0.
            (double, influence),                                ///< The radius of its sphere; the Sun's is 0.
            (SpaceConic, orbit), (SpaceState, state),           ///< About its parent; the state is the present one.
            (SpacePose, pose), (SpacePose, last_pose));         ///< Of its surface, after this tick and the one before.

/// The origin of the engine's world, which travels with the craft that is flown. High up it falls freely and its axes
/// stand still. Near the ground it is fixed to the surface. Its axes never jump from one tick to the next.
TERN_STRUCT(SpaceFrame, (uint32_t, body), //
            (bool, grounded),             ///< The ground stands still in the world, so it can be collided with.
            (SpaceConic, orbit),          ///< Unless `grounded`.
            (SpaceState, state),          ///< Of its origin, now.
            (TernDQuat, rotation));       ///< From its axes to those that never turn.

TERN_RESOURCE(SpaceUniverse, (int64_t, now), (uint32_t, body_count), (SpaceBody, bodies, SPACE_MAX_BODIES),
              (SpaceFrame, frame), (SpaceTree, tree),
              (bool, n_body)); ///< Every body pulls on everything, and conics hold only for the moment.

/// A save may hold any number, so look bodies up with these. One that is out of range is the Sun.
uint32_t space_body_count(const SpaceUniverse *universe);
const SpaceBody *space_body(const SpaceUniverse *universe, uint32_t index);

// The spaces of the tree: one that follows each body, one under that which turns with it, and the frame.
uint32_t space_around(const SpaceUniverse *universe, uint32_t body);
uint32_t space_surface(const SpaceUniverse *universe, uint32_t body);
enum {
    SPACE_FRAME = SPACE_MAX_SPACES - 1
};

/// The Sun, the Earth and the Moon at moment 0, with the frame at the launch site. `planets` adds three more.
void space_universe_init(SpaceUniverse *universe, uint64_t seed, bool planets);
/// Moves the clock, the bodies and the frame on.
void space_universe_advance(SpaceUniverse *universe, int64_t moments);

/// Where one body is from another at any moment, by their conics.
SpaceState space_body_from(const SpaceUniverse *universe, uint32_t body, uint32_t from, int64_t moment);
/// From a body's surface space to the axes that never turn.
TernDQuat space_body_turn(const SpaceBody *body, int64_t moment);
/// Turns +Y to `up` and +X to the east.
TernDQuat space_upright(TernDVec3 up);
/// The velocity of ground and air at a position.
TernDVec3 space_body_wind(const SpaceBody *body, TernDVec3 position);
/// How far a position is above the ground, or above the sea where that is higher.
double space_height_above_ground(const SpaceBody *body, TernDVec3 position, int64_t moment);
/// The distance from the centre above which neither air nor ground can be met.
double space_body_ceiling(const SpaceBody *body);
/// The acceleration toward a centre.
TernDVec3 space_pull(double mu, TernDVec3 position);
/// What the other bodies' pull adds to the acceleration of something near `body`. Zero unless `n_body`.
TernDVec3 space_perturbation(const SpaceUniverse *universe, uint32_t body, TernDVec3 position, int64_t moment);

// The frame. Each of these leaves `pose` up to date for every body.

/// Fixes it to the ground at once, with its origin at `site` in the surface space, +Y straight up and +X east.
void space_frame_place(SpaceUniverse *universe, uint32_t body, TernDVec3 site);
/// Gives it this state about `body` and keeps its axes. If `grounded`, the velocity is the ground's instead.
void space_frame_move(SpaceUniverse *universe, uint32_t body, SpaceState state, bool grounded);
/// The same for the present state of a conic, which it then follows bit for bit.
void space_frame_follow(SpaceUniverse *universe, uint32_t body, const SpaceConic *orbit, bool grounded);
/// A body's surface space as a frame draws it, `alpha` of the way between the last two ticks.
SpacePose space_drawn_pose(const SpaceUniverse *universe, uint32_t body, float alpha);
/// From the axes that never turn to the world's.
TernDQuat space_world_axes(const SpaceUniverse *universe);

typedef struct SpaceUniverseDesc {
    bool planets; ///< Adds Mercury, Venus and Mars.
    bool n_body;
} SpaceUniverseDesc;

/// "universe": the resource, from a SpaceUniverseDesc or null. Its clock stands still unless "flight" moves it.
extern const TernFeature space_universe_feature;

#endif
