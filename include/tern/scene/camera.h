/// Cameras.
#ifndef TERN_SCENE_CAMERA_H
#define TERN_SCENE_CAMERA_H

#include <tern/scene/assets.h>
#include <tern/scene/transform.h>

/// Initialises TernCamera.look_at to no point at all.
#define TERN_NO_TARGET                        \
    {                                         \
        __FLT_MAX__, __FLT_MAX__, __FLT_MAX__ \
    }

/// A part of a picture, as shares of its width and height from the top left corner.
TERN_STRUCT(TernViewport, (float, x), (float, y), (float, width), (float, height));

/// Sees from the entity's place, whatever its scale. Visible cameras draw in rising `order`, those with a `texture`
/// first. One that a later camera covers is skipped.
#define TERN_DEFAULTS_TernCamera                                                                                \
    (.look_at = TERN_NO_TARGET, .fov_y = TERN_DEGREES(50.0f), .z_near = 0.1f, .z_far = 10000.0f, .exposure = 1, \
     .layers = TERN_ALL_LAYERS, .viewport = {0, 0, 1, 1}, .texture_width = 512, .texture_height = 512)
TERN_COMPONENT(TernCamera, brings(TernTransform), //
               (TernVec3, look_at),               ///< A point of the world to face. Default: face the entity's -Z.
               (float, fov_y),                    ///< From the bottom of the picture to its top, in radians.
               (float, orthographic_height),      ///< Above 0 there is no perspective, and so many metres show.
               (float, z_near), (float, z_far),   ///< The nearest and farthest distances that show.
               (float, exposure),                 ///< Multiplies the light on lit surfaces.
               (TernColor8, background),          ///< sRGB. All zeros, the default, shows the sky.
               (int, order),                      //
               (uint32_t, layers),                ///< It shows what is on any of these; see TernRenderState.
               (TernViewport, viewport),          //
               (TernAsset, texture), ///< It draws here, not to the screen. Materials use it as they would an image.
               (int, texture_width), (int, texture_height), //
               (bool, overlay),                             ///< Earlier cameras' pictures are its background.
               (bool, infinite_depth)); ///< Ignores `z_far` and tells depths apart at any distance, at some cost.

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
