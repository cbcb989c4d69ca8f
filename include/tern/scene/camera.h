/// Cameras.
#ifndef TERN_SCENE_CAMERA_H
#define TERN_SCENE_CAMERA_H

#include <tern/scene/transform.h>

/// Initialises TernCamera.look_at to no point at all.
#define TERN_NO_TARGET                        \
    {                                         \
        __FLT_MAX__, __FLT_MAX__, __FLT_MAX__ \
    }

/// Sees from the entity's place, whatever its scale. Of the visible cameras, the one with the highest `order` shows.
#define TERN_DEFAULTS_TernCamera                                                                                \
    (.look_at = TERN_NO_TARGET, .fov_y = TERN_DEGREES(50.0f), .z_near = 0.1f, .z_far = 10000.0f, .exposure = 1, \
     .background = {38, 44, 56, 255})
TERN_COMPONENT(TernCamera, brings(TernTransform), //
               (TernVec3, look_at),               ///< A point of the world to face. Default: face the entity's -Z.
               (float, fov_y),                    ///< From the bottom of the picture to its top, in radians.
               (float, orthographic_height),      ///< Above 0 there is no perspective, and so many metres show.
               (float, z_near), (float, z_far),   ///< The nearest and farthest distances that show.
               (float, exposure),                 ///< Multiplies the light on lit surfaces.
               (TernColor8, background),          ///< sRGB.
               (int, order));

/// How a camera sees the world.
typedef struct TernCameraView {
    TernAffine to_world; ///< From the camera's space, which looks down -Z. It neither scales nor mirrors.
    TernMat4 projection;
} TernCameraView;

/// The view of a camera with this world transform, on a picture `aspect` times as wide as it is high. Angles and
/// distances that make no picture are brought into range.
TERN_API TernCameraView tern_camera_view(const TernCamera *camera, const TernAffine *transform, float aspect);

// A point of the picture runs from 0, 0 at its top left to 1, 1 at its bottom right.

/// What lies under a point, for picking. The direction has unit length.
TERN_API TernRay tern_camera_ray(const TernCameraView *view, TernVec2 point);
/// Where a place in the world shows, which may be outside the picture. Returns false if it is behind the camera.
TERN_API bool tern_camera_project(const TernCameraView *view, TernVec3 position, TernVec2 *point);

#endif
