// The attitude ball: every direction as the pilot would see it, with the nose in the middle.
#ifndef SPACE_BALL_H
#define SPACE_BALL_H

#include "../flight/flight.h"
#include "screen.h"
#include "spheres.h"

/// On the axes that never turn.
typedef struct SpaceBall {
    TernDQuat attitude;
    TernDVec3 east, north, up;
} SpaceBall;

SpaceBall space_ball(TernDVec3 position, TernDQuat attitude);
/// Where a unit direction lies on a ball of radius 1: X right, Y up, and Z above 0 on the side that shows.
TernVec3 space_ball_point(const SpaceBall *ball, TernDVec3 direction);
/// Both in degrees: clockwise from the north, and up from the horizon.
TernDVec3 space_ball_direction(const SpaceBall *ball, double heading, double pitch);
/// The nose's heading and pitch.
TernVec2 space_ball_angles(const SpaceBall *ball);

/// A ball on the screen.
typedef struct SpaceDial {
    SpaceBall ball;
    TernVec2 center;
    float radius;
} SpaceDial;

void space_paint_ball(const SpaceKit *kit, SpaceSpheres *spheres, const SpaceDial *dial);
/// A hold's marker, unless its direction is zero. SPACE_HOLD_OFF stands for the coach's advice. That and the
/// manoeuvre stay at the rim while they are behind the ball.
void space_paint_marker(const SpaceKit *kit, const SpaceDial *dial, SpaceHold hold, TernDVec3 direction);
void space_paint_nose(const SpaceKit *kit, const SpaceDial *dial);

TernColor8 space_hold_color(SpaceHold hold);
const char *space_hold_name(SpaceHold hold);
/// Its sign, which reaches `size` from `at`.
void space_paint_sign(const SpaceKit *kit, SpaceHold hold, TernVec2 at, float size, float width, TernColor8 color);

#endif
