/// Posing a model: sampling clips, node matrices, skinning and morphing. Each gives the same bits on every machine.
#ifndef TERN_ASSET_POSE_H
#define TERN_ASSET_POSE_H

#include <tern/asset/model.h>

/// The parts of a model that move. The arrays may be the caller's own.
typedef struct TernPoseData {
    TernTransformData *transforms;     ///< One per node.
    float *weights;                    ///< Laid out as the model's.
    TernAffine *matrices;              ///< From each node's space to the model's, as of the last tern_pose_data_update.
    uint32_t node_count, weight_count; ///< Those of its model.
} TernPoseData;

/// The model at rest, with its matrices up to date.
TERN_API TernPoseData *tern_pose_data_create(const TernModelData *model);
/// Accepts null.
TERN_API void tern_pose_data_destroy(TernPoseData *pose);

/// Puts the transforms and weights at rest.
TERN_API void tern_pose_data_reset(TernPoseData *pose, const TernModelData *model);
/// Sets the transforms and weights that a clip animates, and leaves the others. `time` is in seconds and does not loop.
TERN_API void tern_pose_data_sample(TernPoseData *pose, const TernModelData *model, uint32_t clip, float time);
/// Computes the matrices from the transforms.
TERN_API void tern_pose_data_update(TernPoseData *pose, const TernModelData *model);

/// Writes the channel's `width` floats at `time`, which is clamped to its keys.
TERN_API void tern_channel_data_sample(const TernChannelData *channel, float time, float *value);

// These read the pose's matrices, and give results in the model's space.

/// Writes one matrix per joint, for skinned vertices. These take the place of the matrix of the mesh's own node.
TERN_API void tern_pose_data_joints(const TernPoseData *pose, const TernSkinData *skin, TernAffine *joints);
/// Writes the positions of one of the meshes that `node` draws: morphed, then skinned or moved by the node.
TERN_API void tern_pose_data_positions(const TernPoseData *pose, const TernModelData *model, uint32_t node,
                                       const TernMeshData *mesh, TernVec3 *positions);
/// The exact bounds of what a scene draws, which may be empty. It can visit every vertex, so keep the result.
TERN_API TernBounds tern_pose_data_bounds(const TernPoseData *pose, const TernModelData *model, uint32_t scene);

#endif
