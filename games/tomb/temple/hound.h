// The hound's skeleton, which its shape and its gaits share.
#ifndef TOMB_HOUND_H
#define TOMB_HOUND_H

#include "cast.h"

/// A leg takes three joints, after a foreleg's shoulder.
enum {
    TOMB_HOUND_LOINS,
    TOMB_HOUND_CHEST,
    TOMB_HOUND_NECK,
    TOMB_HOUND_HEAD,
    TOMB_HOUND_EARS,
    TOMB_HOUND_JAW = 6,
    TOMB_HOUND_LEFT_SHOULDER,
    TOMB_HOUND_RIGHT_SHOULDER = 11,
    TOMB_HOUND_LEFT_THIGH = 15,
    TOMB_HOUND_RIGHT_THIGH = 18,
    TOMB_HOUND_TAIL = 21,
    TOMB_HOUND_JOINTS = 23,
};

enum {
    TOMB_HOUND_BONE = 145, ///< Each of a leg's upper two.
    TOMB_HOUND_PAW = 62,   ///< From the wrist to the ground,
    TOMB_HOUND_HOCK = 112, ///< and from the heel.
};

/// Their meshes are left 0.
extern const TombJointDesc tomb_hound_skeleton[TOMB_HOUND_JOINTS];

/// Adds the animations to the latest model.
void tomb_animate_hound(TombBuilder *builder);

#endif
