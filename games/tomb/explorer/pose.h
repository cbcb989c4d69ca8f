// The explorer's skeleton, and poses as an animator states them: in degrees, and with heights up from the floor.
#ifndef TOMB_EXPLORER_POSE_H
#define TOMB_EXPLORER_POSE_H

#include "../build/builder.h"

/// The format's mesh slots. A limb takes three, from the body outward.
enum {
    TOMB_BONE_HIPS = 0,
    TOMB_BONE_LEFT_LEG = 1,
    TOMB_BONE_RIGHT_LEG = 4,
    TOMB_BONE_CHEST = 7,
    TOMB_BONE_RIGHT_ARM = 8,
    TOMB_BONE_LEFT_ARM = 11,
    TOMB_BONE_HEAD = 14,
    TOMB_BONE_COUNT,
};

/// Their meshes are left 0.
extern const TombJointDesc tomb_skeleton[TOMB_BONE_COUNT];

typedef struct TombPosePoint {
    float x, up, ahead;
} TombPosePoint;

typedef struct TombPoseTurn {
    float lean, turn, tilt; ///< Forward, to the right, and to the right.
} TombPoseTurn;

/// A limb is placed by its angles, or pinned by its sole or palm. The angles of a pinned one only say which way the
/// knee or elbow points.
typedef struct TombLimb {
    float swing, spread, bend, flex; ///< Forward, outward, at the knee or elbow, and at the ankle or wrist.
    float pin;                       ///< From 0 to 1.
    TombPosePoint at;                ///< Its x is outward. A foot rolls on its heel or toe about this place.
    float aim, splay;                ///< Of the toes or fingers: up from level, and outward.
} TombLimb;

typedef struct TombStance {
    TombPosePoint hips;
    TombPoseTurn body, chest, head; ///< Each from the one before.
    TombLimb legs[2], arms[2];      ///< Left, then right.
} TombStance;

// Limbs by their angles.
#define LEG(swing_, spread_, knee, toe)                                       \
    {                                                                         \
        .swing = (swing_), .spread = (spread_), .bend = (knee), .flex = (toe) \
    }
#define ARM(swing_, spread_, elbow)                             \
    {                                                           \
        .swing = (swing_), .spread = (spread_), .bend = (elbow) \
    }
// Pinned limbs: a foot, and a hand below, in front of or above its shoulder.
#define PINNED(swing_, spread_, bend_, x, up, ahead, aim_) \
    .swing = (swing_), .spread = (spread_), .bend = (bend_), .pin = 1, .at = {x, up, ahead}, .aim = (aim_)
#define FOOT(x, up, ahead, aim)              \
    {                                        \
        PINNED(25, 4, 40, x, up, ahead, aim) \
    }
#define HAND_LOW(x, up, ahead, aim)          \
    {                                        \
        PINNED(0, 25, 70, x, up, ahead, aim) \
    }
#define HAND(x, up, ahead, aim)               \
    {                                         \
        PINNED(35, 30, 80, x, up, ahead, aim) \
    }
#define HAND_HIGH(x, up, ahead, aim)           \
    {                                          \
        PINNED(130, 30, 50, x, up, ahead, aim) \
    }
#define BOTH(...)                \
    {                            \
        __VA_ARGS__, __VA_ARGS__ \
    }

/// Swaps left and right.
void tomb_stance_mirror(TombStance *stance);
/// Sets the place of each limb that is not pinned to where it is, so that the stance blends with pinned ones.
void tomb_stance_settle(TombStance *stance);
/// The joints' rotations. It leaves the bounds zero.
void tomb_stance_solve(const TombStance *stance, TombKeyframeDesc *keyframe);

/// Degrees in the format's unit.
int16_t tomb_keyframe_angle(float degrees);

#endif
