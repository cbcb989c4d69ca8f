// Finding the part or the spot that the player means, by the pointer or step by step.
#ifndef SPACE_AIM_H
#define SPACE_AIM_H

#include "desk.h"

/// Where a point of the craft is on the screen, in the HUD's units. Far outside it, if it is behind the camera.
TernVec2 space_on_screen(const SpaceHangar *hangar, TernVec3 position);
TernRay space_pointer_ray(const SpaceDesk *desk);
/// Whether a stack part can go on that end of a place of the hand's `rest_layout`, or on its face if it is a side
/// decoupler, and where that is.
bool space_aim_end(const SpaceDesk *desk, const SpacePlace *place, SpaceJoint end, TernVec3 *position);

/// Sets the hand's spot, or with an empty hand `hovered`, by the pointer.
void space_aim_at_pointer(SpaceDesk *desk);
/// Moves the hand's spot, or else the selection, to the next one up for 1 or down for -1. With 0, the hand takes the
/// likeliest spot by the selection.
void space_aim_step(SpaceDesk *desk, int way);
/// Slides what is on a side, in hand or selected, by so many steps up and around.
void space_aim_slide(SpaceDesk *desk, int up, int around);

#endif
