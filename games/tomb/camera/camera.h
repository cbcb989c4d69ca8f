// The camera is part of the simulation: it decides what triggers show, and what is heard.
#ifndef TOMB_CAMERA_H
#define TOMB_CAMERA_H

#include "../world/tomb.h"

TERN_ENUM(TombCameraMode, TOMB_CHASE_CAMERA, TOMB_LOOK_CAMERA, TOMB_COMBAT_CAMERA, TOMB_FIXED_CAMERA,
          TOMB_SCENE_CAMERA);

/// What Lara's state asks for in this tick. All goes back to zero after it.
TERN_STRUCT(TombCameraWish, (TombCameraMode, mode), ///< Chase, look or combat.
            (TombAngle, angle),                     ///< Added to her yaw. To look, the sum of her head's and torso's,
            (TombAngle, elevation),                 ///< and likewise for her pitch. A negative one is above her.
            (TombLength, distance),                 ///< 0 is the usual one.
            (bool, centered));                      ///< Aims at the middle of her bounds.

/// A fixed camera that a trigger has switched on.
TERN_STRUCT(TombShot, (int32_t, spot), ///< Or TOMB_NONE.
            (int32_t, item),           ///< That it aims at, or TOMB_NONE for Lara.
            (TombTicks, left),         ///< 0 is for as long as it is named.
            (int32_t, divisor),        ///< Of the way that it moves in a tick.
            (bool, heavy));

/// The level's cinematic frames, as they are being played.
TERN_STRUCT(TombScene, (bool, running), (int32_t, frame), ///< The next one.
            (TombLength3, origin), (TombAngle, yaw));

TERN_RESOURCE(TombCamera, (TombLength3, eye), (TombLength3, target), ///< As they are drawn: with any shake.
              (int32_t, room),                                       ///< The slot that holds the eye.
              (bool, cut),                ///< It jumped in this tick: do not draw between this place and the last.
              (TombCameraMode, mode),     ///< Of this tick.
              (TombAngle, field_of_view), ///< Across a picture of 4 by 3. 0 is the usual one.
              (TombAngle, roll), (TombScene, scene), (TombCameraWish, wish),
              (TombLength, shake), ///< A negative one jitters and fades, and a positive one drops it once.
              // The rest is the camera's own.
              (TombShot, shot), list(int32_t, used_spots),
              (int32_t, last_spot), ///< Of the latest shot, until a tick in which no trigger names it.
              (bool, named),        ///< One has in this tick.
              (int32_t, look_at),   ///< What a trigger has her look at in this tick,
              (int32_t, looked_at), ///< and what she did look at in the last.
              (TombAngle3, gaze),   ///< Of her head, toward that.
              (bool, on_item), (bool, placed), (TombLength3, steady_eye), (TombLength3, steady_target),
              (int32_t, steady_room));

/// Puts the camera where it wants to be at once, in the next tick: for when Lara has been moved.
void tomb_camera_cut(Tomb *tomb);

/// The camera's `target` without any shake, as `steady_eye` is its `eye`. Not for cinematic frames, which never shake.
TombLength3 tomb_camera_steady_aim(const Tomb *tomb);

/// Fills `tomb->camera`, behind Lara.
void tomb_camera_start(Tomb *tomb);
/// One tick of it, after Lara's.
void tomb_camera_tick(Tomb *tomb);

/// Plays the level's cinematic frames from this tick on, one in each, turned by `yaw` about `origin`, which is in
/// `room`. After the last, the camera is behind Lara again. Does nothing in a level that has none.
void tomb_camera_play_scene(Tomb *tomb, TombLength3 origin, TombAngle yaw, int32_t room);
/// The part of tomb_camera_tick that shows the next frame. Returns false if there is none.
bool tomb_camera_step_scene(Tomb *tomb);

/// A trigger under Lara names this fixed camera, whether it fires or not.
void tomb_camera_name_spot(Tomb *tomb, int32_t spot);
/// A trigger asks for a fixed camera. Unless it may `restart`, that does not begin again while it stays named.
void tomb_camera_show(Tomb *tomb, TombShot shot, bool once, bool restart);

#endif
