// A camera that flies freely over the planets, with no craft.
#ifndef SPACE_TOUR_H
#define SPACE_TOUR_H

#include "../universe/universe.h"

/// Where a tour begins, if there is this resource. Angles are in degrees.
#define TERN_DEFAULTS_SpaceTourStart \
    (.body = SPACE_EARTH, .longitude = 0.03, .height = 350, .heading = 300, .pitch = -4)
TERN_RESOURCE(SpaceTourStart, (uint32_t, body), (double, latitude), (double, longitude),
              (double, height),  ///< Over the ground or the sea, in metres.
              (double, heading), ///< 0 is north and 90 east.
              (double, pitch));  ///< Up from level.

/// Sets that from `--body`, `--latitude`, `--longitude`, `--height`, `--heading` and `--pitch`, if any is given. Call
/// it before the app starts, and before asking for plain arguments.
void space_tour_ask_flags(TernApp *app);

/// The camera is the frame's origin. It follows the actions tour_forward, tour_right, tour_up, tour_turn and tour_tilt
/// (-1 to 1), tour_drag with tour_drag_x and tour_drag_y, tour_fast and tour_next_body.
#define TERN_DEFAULTS_SpaceTour (.attitude = {0, 0, 0, 1}, .last_attitude = {0, 0, 0, 1})
TERN_RESOURCE(SpaceTour, (bool, placed), (uint32_t, body),        //
              (TernDVec3, point), (TernDVec3, ahead),             ///< In the surface space. `ahead` is level.
              (double, pitch), (double, height), (double, speed), //
              (TernQuat, attitude), (TernQuat, last_attitude)); ///< In the surface space, after this tick and the last.

/// "tour" moves the clock and the frame. "tour_view" is its presentation: controls, and a line of help.
extern const TernFeature space_tour_feature, space_tour_view_feature;

#endif
