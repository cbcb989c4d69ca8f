/// Playing a model's clips. All of this is simulation data, which the set "animation" advances in TERN_POST_UPDATE,
/// before "world_transforms". That tick waits for the models, so its results never depend on how fast they load.
#ifndef TERN_SCENE_ANIMATION_H
#define TERN_SCENE_ANIMATION_H

#include <tern/scene/pose.h>

/// Private: a clip on its way out. tern_animation_play fills these in.
TERN_STRUCT(TernClipFade,                             //
            (uint64_t, clip), (uint64_t, blend_clip), ///< Hashes of their names; zero for the rest pose.
            (float, blend), (float, time), (float, speed), (float, step), //
            (float, weight), (float, rate), ///< Its share of the pose, and how much of that goes in a second.
            (bool, once));

/// Plays a clip of the entity's TernModel: `(TernAnimation, .clip = "Run")`. The default is the model's first.
#define TERN_DEFAULTS_TernAnimation (.clip = "#0", .speed = 1)
TERN_COMPONENT(TernAnimation, brings(TernPose),    //
               (char, clip, TERN_NAME_SIZE),       ///< "" is the rest pose.
               (char, blend_clip, TERN_NAME_SIZE), ///< Plays in step with `clip`, as a run with a walk.
               (float, blend),                     ///< The share of `blend_clip`, from 0 to 1.
               (float, time),                      ///< Seconds into `clip`.
               (float, speed),                     ///< 0 pauses, and below 0 it plays backwards.
               (bool, once),                       ///< It stops at the end instead of looping.
               (bool, finished),                   ///< Set by the engine: it has stopped there.
               (float, step),                      ///< Set by the engine: what the last tick added to `time`.
               (TernClipFade, fades, 3));

/// Cross-fades to a looping clip over `seconds`. Null fades to rest. If it is playing already nothing changes, so call
/// it in every tick if that is simplest. To start it again, set `time`.
TERN_API void tern_animation_play(TernAnimation *animation, const char *clip, float seconds);
/// The same for a clip that stops at its end.
TERN_API void tern_animation_play_once(TernAnimation *animation, const char *clip, float seconds);
/// The same for two clips in step, with `blend` as the share of the second.
TERN_API void tern_animation_play_blend(TernAnimation *animation, const char *clip, const char *blend_clip, float blend,
                                        float seconds);
/// Whether `clip` is the one that it plays or is fading to.
TERN_API bool tern_animation_is_playing(const TernAnimation *animation, const char *clip);

/// The weight of a joint and of all below it, unless a later entry names those.
TERN_STRUCT(TernJointWeight, (char, joint, TERN_NAME_SIZE), (float, weight));

enum {
    TERN_MAX_ANIMATION_LAYERS = 8, ///< Of one model.
    TERN_MAX_MASK_JOINTS = 16,     ///< Entries in a layer's mask.
};

/// Makes the entity's TernAnimation a layer over that of its parent. Layers apply in the order of the children, and
/// change only what their clips animate.
#define TERN_DEFAULTS_TernAnimationLayer (.weight = 1)
TERN_COMPONENT(TernAnimationLayer, brings(TernAnimation), //
               (char, joint, TERN_NAME_SIZE),             ///< It moves this joint and all below it. "" is every joint.
               (float, weight),                           ///< From 0 to 1.
               (bool, additive),             ///< It adds how its clip differs from the rest pose, instead of replacing.
               list(TernJointWeight, mask)); ///< Finer weights, on top of `joint`.

/// Playing passed a mark in the clip. Clips that are fading out, and `blend_clip`, send none.
TERN_EVENT(TernClipEvent,        //
           (TernEntity, entity), ///< The one with the model, also for a layer's clip.
           (char, name, TERN_NAME_SIZE), (char, clip, TERN_NAME_SIZE));

/// A named moment, `time` seconds into a clip.
TERN_STRUCT(TernClipMark, (char, clip, TERN_NAME_SIZE), (char, name, TERN_NAME_SIZE), (float, time));
/// Marks for the entity's TernAnimation, besides those in the model's file.
TERN_COMPONENT(TernClipMarks, list(TernClipMark, marks));

/// Takes the travel over the ground out of the entity's clips, and moves the entity by it instead.
TERN_COMPONENT(TernRootMotion, brings(TernAnimation), brings(TernTransform), //
               (char, joint, TERN_NAME_SIZE), ///< Default: the first node, from the top, whose position a clip changes.
               (bool, vertical),              ///< Takes its rising and falling too.
               (bool, turns),                 ///< Takes its turning about Y too.
               (bool, manual),                ///< Leaves the transform alone, for a character controller to move.
               (TernVec3, moved),             ///< Set by the engine: in the last tick, in the space of the parent.
               (float, turned));              ///< Set by the engine: radians about the entity's own Y.

#endif
