// An item as it is drawn: its meshes' places between two ticks, and the light on them.
#ifndef TOMB_VIEW_POSE_H
#define TOMB_VIEW_POSE_H

#include "../arms/arms.h"
#include "space.h"

/// All of an item that decides its pose in one tick.
typedef struct TombStance {
    int32_t type, animation, frame;
    TombLength3 position;
    TombAngle3 rotation, torso, head;
    TombAngle neck;
    uint32_t neck_meshes;
    bool armed; ///< Her arms then take their poses from these three.
    TombGun gun;
    TombArm left, right;
} TombStance;

TombStance tomb_stance_of(const Tomb *tomb, const TombItem *item);

/// Where each of the model's meshes is in the engine's world, `progress` of the way from one stance to the next, or
/// beyond. The first mesh is blended in the world, so an animation that hands its travel over to the item stays smooth.
void tomb_pose(const TombLevelData *data, const TombModel *model, const TombStance *before, const TombStance *now,
               float progress, TernTransform *meshes);

/// The type of the model that one of an item's meshes is drawn from: its own, a gun's or the level's extra one.
int32_t tomb_mesh_model(const Tomb *tomb, const TombItem *item, uint32_t mesh);

/// A vertex's shade is `shade` less `contrast` times the cosine between its normal and `to_light`.
typedef struct TombLighting {
    float shade, contrast;
    TernVec3 to_light;
} TombLighting;

/// What a room's strongest light makes of a point.
TombLighting tomb_lighting_at(const TombRoom *room, TernVec3 point);

#endif
