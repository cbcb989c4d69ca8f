// The parts of "flight", and what staging needs of them.
#ifndef SPACE_REGIMES_H
#define SPACE_REGIMES_H

#include "flight.h"

/// Labels in TERN_PRE_UPDATE, in this order. Controls are set before the first, and the second decides which craft are
/// rigid bodies.
#define SPACE_ORDERS "orders"
#define SPACE_REGIMES "regimes"
/// The label, in TERN_POST_UPDATE, of the system after which the clock and every SpaceFlight are this tick's.
#define SPACE_ADVANCE "advance"

enum {
    SPACE_AT_REST = 30 ///< A craft whose `resting` has reached this has landed.
};

/// How the last step changed a craft's motion.
TERN_COMPONENT(SpaceJolt, (TernVec3, velocity), (TernVec3, spin));

/// A rigid craft fell into the sea, or is inside a body.
TERN_EVENT(SpacePlunge, (TernEntity, craft), (float, speed), (bool, water));

typedef TERN_ARRAY(TernEntity) SpaceEntities;

// All of these need a world whose changes apply at once.

/// Whether it has every component that a craft needs. One from an edited save may not.
bool space_is_whole(const TernWorld *world, TernEntity craft);
/// Every whole craft that the query finds. Free the list with tern_array_free.
TERN_QUERY(SpaceAllCraft, entity(id), with(SpaceFlight));
SpaceEntities space_list_craft(const TernWorld *world, TernQuery *all);

/// Whether its engines push, or would if it were rigid. RCS does not count.
bool space_is_under_power(const SpaceCraft *craft, const SpaceControls *controls);

/// Hands the craft to the solver, unless it has it.
void space_make_rigid(TernWorld *world, TernEntity craft);
/// Takes it from the solver, and leaves it landed, falling or on its conic.
void space_put_on_rails(TernWorld *world, TernEntity craft);
/// Writes its transform and its body's velocity from its SpaceFlight.
void space_place(TernWorld *world, TernEntity craft);
/// The reverse, for a rigid craft after a step.
void space_read_back(TernWorld *world, TernEntity craft);
/// Brings the frame to the craft that is flown, if it has strayed, or at all events with `jump`.
void space_recentre(TernWorld *world, const SpaceEntities *all, bool jump);

// Rails.

/// Where its centre of mass is in the world, and how it is turned.
TernTransform space_flight_place(const SpaceUniverse *universe, const SpaceFlight *flight);
/// Puts it there, at the velocity that it has.
void space_flight_move(const SpaceUniverse *universe, SpaceFlight *flight, const TernTransform *place);

/// Sets `height` and `at_sea` from the state.
void space_sound_ground(const SpaceUniverse *universe, SpaceFlight *flight, int64_t moment);
/// Makes it a flight about another body.
void space_change_body(const SpaceUniverse *universe, SpaceFlight *flight, uint32_t body, int64_t moment);
/// The body whose sphere a position about `body` is in, as far as its parent and children go.
uint32_t space_sphere_at(const SpaceUniverse *universe, uint32_t body, TernDVec3 position, int64_t moment);
/// Shortens the patch to the first moment after `from` at which it has left its body's sphere, entered another's, or
/// come nearer to the centre than `floor`, and sets `end`. The answer does not depend on where the search starts.
void space_find_end(const SpaceUniverse *universe, double floor, SpacePatch *patch);

/// For falling, in m² of drag for each kilogram.
typedef struct SpaceBluntness {
    double hull, chutes;
    double standing; ///< How high its centre is when it stands, in metres.
} SpaceBluntness;

typedef struct SpaceRun {
    int64_t until;     ///< The moment that it got to.
    SpacePatchEnd end; ///< The last end of a patch that it met.
    double impact;     ///< Above 0, it hit the ground at `until`, at this speed, and was destroyed.
} SpaceRun;

/// Moves a craft that is not rigid from the present to a later moment, or with `stops` to the end of its patch if that
/// comes first. A landed one follows in space_follow_ground, once the clock is there.
SpaceRun space_run(const SpaceUniverse *universe, SpaceFlight *flight, SpaceBluntness bluntness, int64_t until,
                   bool stops);
void space_follow_ground(const SpaceUniverse *universe, SpaceFlight *flight);
/// Fixes it to the surface where it is at that moment.
void space_land(const SpaceUniverse *universe, SpaceFlight *flight, int64_t moment);

void space_stop_warp(SpacePilot *pilot, SpaceWarpStop why, uint64_t tick);

// Each adds its systems.
bool space_warp_setup(TernApp *app);
bool space_forces_setup(TernApp *app);
bool space_maneuver_setup(TernApp *app);

#endif
