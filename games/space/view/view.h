// How a flight looks and sounds.
#ifndef SPACE_VIEW_H
#define SPACE_VIEW_H

#include "../universe/universe.h"

/// The label of the system that sets `eye` and `rotation`, in TERN_FRAME_UPDATE.
#define SPACE_CAMERA "space_camera"

enum {
    SPACE_LAYER_FLIGHT = 1,
    SPACE_LAYER_MAP = 2,
};

/// The flight's camera, which circles the craft that is flown, or else the frame's origin. It follows the frame-only
/// actions camera_turn, camera_tilt and camera_zoom (-1 to 1), camera_drag, camera_wheel and camera_reset.
#define TERN_DEFAULTS_SpaceView (.rotation = {0, 0, 0, 1})
TERN_RESOURCE(SpaceView, presentation, (TernEntity, camera), //
              (TernVec3, eye), (TernQuat, rotation),         ///< In the world, as this frame is drawn.
              (bool, steered), ///< Write: someone else sets `eye` and `rotation`, before SPACE_CAMERA.
              (bool, hidden)); ///< Write: the map has the screen, and the camera's controls.

/// Where the camera starts in every scenario. Without this resource, or for a field below its range, it chooses.
#define TERN_DEFAULTS_SpaceCameraStart (.bearing = -1, .tilt = -90)
TERN_RESOURCE(SpaceCameraStart, presentation, //
              (float, bearing),               ///< That it looks along, in degrees from 0, north, through 90, east.
              (float, tilt),                  ///< How far it looks down, from -89 to 89 degrees.
              (float, distance));             ///< In metres, from 1.

/// Sets that from `--camera-bearing`, `--camera-tilt` and `--camera-distance`. Call it before the app starts.
void space_view_ask_flags(TernApp *app);

/// "view": the camera, sky, light, launch pad and exhaust. "sounds". Both are presentation, and part of a scenario.
extern const TernFeature space_view_feature, space_sounds_feature;

#endif
