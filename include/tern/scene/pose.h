/// Poses: setting a model's joints and morphs, and finding where they are.
///
/// A joint is any node of the model. Joints, clips and morph targets go by their name, by what follows its last '|' or
/// ':', or by "#" and their index. A name too long for a field goes by its last 31 bytes, to which calls cut it. An
/// unknown name is a warning, once, that lists the known ones.
#ifndef TERN_SCENE_POSE_H
#define TERN_SCENE_POSE_H

#include <tern/scene/drawn.h>
#include <tern/scene/model.h>

enum {
    TERN_NAME_SIZE = 32,      ///< Of a field that holds a name, with its final zero.
    TERN_MAX_JOINT_POSES = 64 ///< In TernPose.joints.
};

TERN_ENUM(TernPoseMode,
          TERN_POSE_REPLACE, ///< The transform takes the place of the joint's own, relative to its parent.
          TERN_POSE_ADD,     ///< Its position is added to the joint's; it turns and scales along the joint's own axes.
          TERN_POSE_TURN);   ///< Its rotation turns the joint where it is, about the model's axes: for aiming.

/// What the game does to one joint.
#define TERN_DEFAULTS_TernJointPose (.transform = {TERN_DEFAULTS(TernTransform)})
TERN_STRUCT(TernJointPose, (char, joint, TERN_NAME_SIZE), (TernPoseMode, mode), (TernTransform, transform));
/// How much of one morph target shows, usually from 0 to 1.
TERN_STRUCT(TernMorphWeight, (char, morph, TERN_NAME_SIZE), (float, weight));

/// A TernModel has a pose only with this component, which TernAnimation brings. Its lists are what the game sets
/// itself. Each stays until it is changed, and frames draw it between its last two values.
TERN_COMPONENT(TernPose,                   //
               list(TernTransform, nodes), ///< By node, from the first on: they replace the rest pose, under any clips.
               list(float, weights),       ///< The same for morph weights, laid out as the model's.
               list(TernJointPose, joints),    ///< Applied in order, after the clips.
               list(TernMorphWeight, morphs)); ///< They replace the clips' weights.

// These fill in those lists. The last three add an entry, or change the one that has the name and the mode.

TERN_API void tern_pose_set_nodes(TernWorld *world, TernPose *pose, const TernTransform *nodes, size_t count);
TERN_API void tern_pose_set_weights(TernWorld *world, TernPose *pose, const float *weights, size_t count);
TERN_API void tern_pose_set_joint(TernWorld *world, TernPose *pose, const char *joint, TernPoseMode mode,
                                  TernTransform transform);
/// tern_pose_set_joint with TERN_POSE_TURN.
TERN_API void tern_pose_turn_joint(TernWorld *world, TernPose *pose, const char *joint, TernQuat rotation);
TERN_API void tern_pose_set_morph(TernWorld *world, TernPose *pose, const char *morph, float weight);
/// Empties the lists.
TERN_API void tern_pose_clear(TernWorld *world, TernPose *pose);

/// Keeps a child at a joint of its parent's model. Ticks write its TernTransform, and frames draw it at the drawn
/// joint.
#define TERN_DEFAULTS_TernAttachment (.offset = {TERN_DEFAULTS(TernTransform)})
TERN_COMPONENT(TernAttachment, brings(TernTransform), (char, joint, TERN_NAME_SIZE),
               (TernTransform, offset)); ///< From the joint.

// In a tick. These wait for the model and give the same bits on every machine.

/// The parameters that a system declares for the next two, beside its world.
#define TERN_POSE_LOOKUPS                                                                                           \
    lookup(TernModel), lookup(TernPose), lookup(TernAnimation), lookup(TernAnimationLayer), lookup(TernRootMotion), \
        lookup(TernTransform)

/// Where a joint is in the world at this moment. It samples only the joint and those above it. Returns false and sets
/// tern_error() if there is no such model or joint.
TERN_API bool tern_sample_joint(const TernWorld *world, TernEntity entity, const char *joint, TernAffine *transform);
/// Every node and morph weight, in the model's space, into a pose from tern_pose_data_create. Returns false and sets
/// tern_error() if the entity has no model or the pose is for another.
TERN_API bool tern_sample_pose(const TernWorld *world, TernEntity entity, TernPoseData *pose);

// In a frame, after "interpolate". Any thread may call these while the system that asked runs.

/// The pose between the last two ticks, valid until the next frame. Null if it has no TernPose, is hidden or is
/// loading. Compare its counts with your model's if a frame may have replaced that since.
TERN_API const TernPoseData *tern_drawn_pose(const TernDrawn *drawn, TernEntity entity);
/// The same for many. Returns how many are not null.
TERN_API size_t tern_drawn_poses(const TernDrawn *drawn, const TernEntity *entities, size_t count,
                                 const TernPoseData **poses);

#endif
