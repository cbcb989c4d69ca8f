// Where craft are in the universe, time warp, and manoeuvres.
#ifndef SPACE_FLIGHT_H
#define SPACE_FLIGHT_H

#include "../craft/craft.h"
#include "../universe/universe.h"

TERN_ENUM(SpaceRegime,
          SPACE_REGIME_RIGID,    ///< A body of the physics solver, near the frame's origin.
          SPACE_REGIME_ORBITING, ///< On its conic.
          SPACE_REGIME_FALLING,  ///< A point with drag, below the ceiling.
          SPACE_REGIME_LANDED);  ///< Fixed to the surface.

/// On every craft. After each tick all of it is up to date in every regime, and so is the craft's TernTransform.
#define TERN_DEFAULTS_SpaceFlight (.attitude = {0, 0, 0, 1})
TERN_COMPONENT(SpaceFlight, (SpaceRegime, regime), (uint32_t, body),
               (SpaceState, state),                      ///< Of its centre of mass, about `body`.
               (SpaceConic, orbit),                      ///< The same as of its last burn.
               (TernDQuat, attitude), (TernDVec3, spin), ///< On the axes that never turn.
               (SpaceMotion, site),                      ///< In the surface space, while it is landed.
               (double, height),    ///< Of its centre above ground or sea; above the ceiling, over the sea's level.
               (uint32_t, resting), ///< For how many ticks it has stood still on the ground or the sea.
               (float, touchdown),  ///< The speed of its hardest touch since it was last well clear of the ground.
               (bool, at_sea),      ///< What is below it is water.
               (bool, clamped));    ///< The pad holds it until an engine pushes.

/// A planned burn, on the craft. Disabled or absent, there is none.
TERN_COMPONENT(SpaceManeuver, (int64_t, moment),    //
               (TernDVec3, plan),                   ///< In m/s: x prograde, y normal and z outward.
               (TernDVec3, left),                   ///< What is still to be gained, on the axes that never turn.
               (uint32_t, body), (double, energy)); ///< Of the orbit that it should give, for each kilogram.

enum {
    SPACE_WARP_LEVELS = 9,
    SPACE_FIRST_RAILS_LEVEL = 3, ///< Below this, frames run more ticks. From it on, a tick takes more moments.
};

/// 1, 2, 4, 10, 50, 100, 1,000, 10,000 and 100,000.
int64_t space_warp_rate(uint32_t level);

/// Why warp was last refused or ended.
TERN_ENUM(SpaceWarpStop, SPACE_WARP_FREE, SPACE_WARP_THRUSTING, SPACE_WARP_TOO_LOW, SPACE_WARP_ENCOUNTER,
          SPACE_WARP_ARRIVED);

TERN_RESOURCE(SpacePilot,            //
              (TernEntity, craft),   ///< The one that is flown, and that the frame follows. Null if none is left.
              (uint32_t, warp),      ///< The level.
              (int64_t, warp_until), ///< Above 0, warp picks its own level, and ends at this moment.
              (SpaceWarpStop, stop), (uint64_t, stop_tick), (int64_t, step), ///< The moments that this tick takes.
              (uint64_t, crash_tick)); ///< When the craft that was flown lost its last helm. 0 if it has not.

/// What menus, the map and autopilots ask of the craft that is flown.
TERN_ENUM(SpaceOrderKind,
          SPACE_ORDER_PLAN,       ///< Sets its manoeuvre to `plan` at `moment`.
          SPACE_ORDER_CANCEL,     ///< Drops it.
          SPACE_ORDER_WARP_UNTIL, ///< `moment`.
          SPACE_ORDER_HOLD,       ///< `hold`.
          SPACE_ORDER_FLY);       ///< Flies `craft` instead.
TERN_EVENT(SpaceOrder, (SpaceOrderKind, kind), (int64_t, moment), (TernDVec3, plan), (SpaceHold, hold),
           (TernEntity, craft));

/// A craft that was not a rigid body hit the ground too fast, and is gone.
TERN_EVENT(SpaceLoss, (TernEntity, craft), (int64_t, moment), (float, speed));

/// What happens at the end of a patch.
typedef enum SpacePatchEnd {
    SPACE_PATCH_OPEN,      ///< Nothing within a period, or within some years on an open orbit.
    SPACE_PATCH_CEILING,   ///< It comes down to the air or the highest ground.
    SPACE_PATCH_ENCOUNTER, ///< It enters the sphere of `next_body`.
    SPACE_PATCH_ESCAPE,    ///< It leaves for that of `next_body`.
} SpacePatchEnd;

typedef struct SpacePatch {
    uint32_t body, next_body;
    SpaceConic conic;
    int64_t from, until;
    SpacePatchEnd end;
} SpacePatch;

/// The path from a moment on, as up to `capacity` conics. Returns how many. A path that begins below the ceiling is one
/// patch, which ends where it meets the sphere of the sea's level, if it does.
size_t space_predict(const SpaceUniverse *universe, uint32_t body, const SpaceConic *conic, int64_t from,
                     SpacePatch *patches, size_t capacity);
/// The manoeuvre that SPACE_ORDER_PLAN would set.
SpaceManeuver space_plan(const SpaceUniverse *universe, const SpaceFlight *flight, int64_t moment, TernDVec3 plan);
/// The patch that a manoeuvre begins, with only `body`, `conic` and `from` set: the input of space_predict.
SpacePatch space_after_maneuver(const SpaceUniverse *universe, const SpaceFlight *flight,
                                const SpaceManeuver *maneuver);

/// Whether speeds and holds refer to the ground, not to the orbit.
bool space_is_low(const SpaceUniverse *universe, const SpaceFlight *flight);
/// The unit direction of a hold, on the axes that never turn. Zero if it has none. `maneuver` may be null.
TernDVec3 space_hold_direction(const SpaceUniverse *universe, const SpaceFlight *flight, const SpaceManeuver *maneuver,
                               SpaceHold hold);

// For setting up a scenario. Changes to `world` must apply at once. The first craft to be placed is the one flown.

/// With its nose prograde.
void space_put_in_orbit(TernWorld *world, TernEntity craft, uint32_t body, SpaceState state);
/// Upright and clamped, with its lowest point at `site` of the surface space.
void space_put_on_ground(TernWorld *world, TernEntity craft, uint32_t body, TernDVec3 site);

/// "flight": the clock, warp, the frame and gravity.
extern const TernFeature space_flight_feature;

#endif
