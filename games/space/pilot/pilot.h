// Who works the controls: the player, or an autopilot that drives the same actions.
//
//   pitch, yaw, roll                 -1 to 1: nose up, nose right, and clockwise as the pilot sees it
//   shift_x, shift_y, shift_z        -1 to 1: RCS to the right, ahead and overhead
//   throttle                         -1 to 1: moves the lever
//   throttle_lever                   above 0: sets it
//   throttle_full, throttle_cut, stage, rcs, next_craft, warp_faster, warp_slower, warp_stop
//   hold, next_hold                  attitude hold on and off; through its directions
#ifndef SPACE_PILOT_H
#define SPACE_PILOT_H

#include "../flight/flight.h"

TERN_ENUM(SpaceOutcome, SPACE_UNDER_WAY, SPACE_SUCCESS, SPACE_FAILURE);

/// Only an autopilot's scenario has it.
TERN_RESOURCE(SpaceMission, (SpaceOutcome, outcome), //
              (char, status, 128),                   ///< What it is doing, and then its result.
              (uint64_t, end_tick));

/// "pilot" turns actions into the controls of the craft that is flown. The others fly a mission.
extern const TernFeature space_pilot_feature, space_auto_orbit_feature, space_auto_moon_feature;

#endif
