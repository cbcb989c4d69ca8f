// From an entity's components to its pose, in two steps: a plan, in which every name is resolved, and its evaluation.
// Ticks and frames share both, so one joint has the same bits alone as in a whole pose.
#ifndef TERN_SCENE_ANIMATION_PLAN_H
#define TERN_SCENE_ANIMATION_PLAN_H

#include "asset/keys.h"
#include "rig.h"

enum {
    FADE_COUNT = sizeof((TernAnimation){0}.fades) / sizeof(TernClipFade),
    MAX_VOICES = 2 * (FADE_COUNT + 1),
};

// A clip at a time.
typedef struct Voice {
    const Clip *clip;  // Null for the pose underneath.
    float time, share; // The shares of a mix add up to 1.
    float step;        // What the last tick added to the time.
    bool once;

    // Evaluation moves these on.
    const Track *track;
    const float *times; // Those that `place` was found in.
    KeyPlace place;
} Voice;

typedef struct Mix {
    size_t count;
    Voice voices[MAX_VOICES];
} Mix;

typedef struct MaskRange {
    uint32_t first, end; // Ranks.
    float weight;
} MaskRange;

typedef struct Layer {
    Mix mix;
    bool additive;
    float weight;
    size_t range_count;
    MaskRange ranges[TERN_MAX_MASK_JOINTS + 1]; // The last that holds a joint counts.
} Layer;

typedef struct JointEdit {
    uint32_t rank;
    TernPoseMode mode;
    TernTransformData transform;
} JointEdit;

// The lists of a TernPose.
typedef struct PoseLists {
    const TernTransform *nodes;
    const float *weights;
    const TernJointPose *joints;
    const TernMorphWeight *morphs;
    size_t node_count, weight_count, joint_count, morph_count;
} PoseLists;

// The joint whose travel the entity takes over.
typedef struct Root {
    uint32_t rank; // NO_INDEX for none.
    bool vertical, turns;
    TernAffine to_model, from_model; // The space of its parent, at rest.
} Root;

// How far a frame lies behind the last tick. Zero is the tick itself.
typedef struct Lag {
    float ticks, seconds;
    PoseLists before; // As that tick found them.
} Lag;

typedef struct Plan {
    const Rig *rig;
    Lag lag;
    PoseLists lists;
    Root root;
    Mix base;
    size_t layer_count, edit_count;
    JointEdit edits[TERN_MAX_JOINT_POSES];
    Layer layers[TERN_MAX_ANIMATION_LAYERS];
} Plan;

// A clip, and perhaps a second one in step with it.
typedef struct Duet {
    const Clip *clip, *other; // Either may be null, for the pose underneath.
    float blend;
    float duration, other_duration; // One that has no length takes that of the other.
} Duet;

// plan.c

Duet tern_duet_playing(const Rig *rig, const TernAnimation *animation);
Duet tern_duet_fading(const Rig *rig, const TernClipFade *fade);
// The time within a clip: looped, or with `once` clamped.
float tern_clip_time(float time, float duration, bool once);
// `animation` may be null.
void tern_mix_make(Mix *mix, const Rig *rig, const TernAnimation *animation, const Lag *lag);
// `motion` may be null.
void tern_root_make(Root *root, const Rig *rig, const TernRootMotion *motion);
// `pose` may be null. Returns whether any list has an item.
bool tern_pose_lists(const TernWorld *world, const TernPose *pose, PoseLists *lists);
// Needs TERN_POSE_LOOKUPS, but for TernModel and TernTransform.
void tern_plan_make(Plan *plan, const TernWorld *world, TernEntity entity, const Rig *rig, const Lag *lag);

// evaluate.c. A plan serves for one call.

void tern_plan_pose(Plan *plan, TernPoseData *pose);
// In the model's space.
TernAffine tern_plan_joint(Plan *plan, uint32_t rank);

// root_motion.c

// Takes what the entity takes over out of the root's transform in a clip.
void tern_root_hold(const Root *root, const Track *track, TernTransformData *transform);
// What the last tick's steps moved and turned the model by, in its own space.
void tern_root_travel(const Root *root, const Rig *rig, const Mix *mix, TernVec3 *moved, float *turned);

// The same rotation, about an axis that is taken to another space.
static inline TernQuat rotation_in(const TernAffine *space, TernQuat q)
{
    const TernVec3 axis = {q.x, q.y, q.z};
    const float length = tern_affine_determinant(space) < 0 ? -tern_vec3_length(axis) : tern_vec3_length(axis);
    const TernVec3 turned = tern_vec3_scale(tern_vec3_normalize(tern_affine_direction(space, axis)), length);
    return (TernQuat){turned.x, turned.y, turned.z, q.w};
}

static inline TernTransformData transform_between(const TernTransformData *a, const TernTransformData *b, float t)
{
    return (TernTransformData){tern_vec3_lerp(a->position, b->position, t),
                               tern_quat_nlerp(a->rotation, b->rotation, t), tern_vec3_lerp(a->scale, b->scale, t)};
}

static inline TernTransformData transform_data(const TernTransform *t)
{
    return (TernTransformData){t->position, t->rotation, t->scale};
}

#endif
