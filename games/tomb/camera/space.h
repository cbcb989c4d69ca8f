// Where a camera may be.
#ifndef TOMB_CAMERA_SPACE_H
#define TOMB_CAMERA_SPACE_H

#include "../world/floor.h"
#include "../world/points.h"

/// A point with the room that holds it.
typedef struct TombPlace {
    TombLength3 at;
    int32_t room;
} TombPlace;

/// Corrects the place's room, and returns whether it is inside the rooms.
bool tomb_place_is_open(const Tomb *tomb, TombPlace *place);
/// The room that holds a point in the open, as it is found from the place's own. TOMB_NONE if there is none.
int32_t tomb_room_found(const Tomb *tomb, TombPlace place);
/// The same, or else the first that holds it, leaving out those that wait for a flip. The place may have no room.
int32_t tomb_room_holding(const Tomb *tomb, TombPlace place);
/// As far from an open place toward a point as one can see.
TombPlace tomb_place_toward(const Tomb *tomb, TombPlace from, TombLength3 to, bool *reached);
/// Moves an open place away from walls, floor and ceiling, or to midway where there is no space. It stays open.
TombPlace tomb_place_clear(const Tomb *tomb, TombPlace place, TombLength margin);

/// Where an eye stands from its target. A negative elevation is above it.
typedef struct TombOrbit {
    TombAngle yaw, elevation;
    TombLength distance;
} TombOrbit;

/// Whatever is in the way. A negative distance leads past the target.
TombLength3 tomb_orbit_point(TombLength3 target, TombOrbit orbit);
/// As far out along the orbit as an open target can be seen from, past walls and solid static meshes.
TombPlace tomb_view_from(const Tomb *tomb, TombPlace target, TombOrbit orbit);
/// The same, but where that is too near it tries other sides, and among equals takes the one nearer to `eye`.
TombPlace tomb_best_view(const Tomb *tomb, TombPlace target, TombOrbit orbit, TombLength3 eye);
/// One tick's move of the eye toward such a place, which keeps the target in sight and does not pass through it.
TombPlace tomb_ease_view(const Tomb *tomb, TombPlace target, TombLength3 eye, TombPlace wanted, int32_t divisor);

#endif
