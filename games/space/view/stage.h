// What the files of this folder share.
#ifndef SPACE_STAGE_H
#define SPACE_STAGE_H

#include "view.h"

#include <tern/inspector.h>
#include <tern/scene.h>

/// What the camera circles, as this frame draws it. SPACE_CAMERA sets it.
TERN_RESOURCE(SpaceFocus, presentation, (TernVec3, position), //
              (float, distance),                              ///< From the eye.
              (float, rigging)); ///< Write: how far its parachutes reach, for the next frame to make room.

/// Set before SPACE_CAMERA.
TERN_RESOURCE(SpaceBudget, presentation, (bool, fine)); ///< The renderer's preset is above the low one.

/// A body as seen from a point of the world.
typedef struct SpaceSight {
    const SpaceBody *body;
    SpacePose pose;
    TernDVec3 centre; ///< From that point.
    TernVec3 up, to_sun;
    double altitude; ///< Over the sea's level.
} SpaceSight;

SpaceSight space_sight(const SpaceUniverse *universe, uint32_t body, float alpha, TernVec3 from);
/// The density of its air there, as a share of the Earth's at sea level.
float space_sight_air(const SpaceSight *sight);

/// How far the point is above the ground or the sea. Far above any ground, it is the altitude.
float space_sight_height(const SpaceSight *sight);

/// The text of one of this folder's shaders.
const char *space_view_shader(const char *name);

static inline TernVec4 space_padded(TernVec3 v, float w)
{
    return tern_vec4(v.x, v.y, v.z, w);
}

// The parts of the feature "view".

bool space_camera_setup(TernApp *app);
bool space_budget_setup(TernApp *app);
bool space_light_setup(TernApp *app);
bool space_painter_setup(TernApp *app);
bool space_pad_setup(TernApp *app);
bool space_flames_setup(TernApp *app);
bool space_smoke_setup(TernApp *app);
bool space_canopies_setup(TernApp *app);
bool space_stand_ins_setup(TernApp *app);

#endif
