// The explorer's animations as they are written: a few stances in time, and the ways out of each.
//
// A clip ends in the stance that its successor begins with, so only its own keys are listed. Pinned limbs are
// interpolated over the ground, so one that two keys put in the same place stays there while she moves.
#ifndef TOMB_EXPLORER_CLIP_H
#define TOMB_EXPLORER_CLIP_H

#include "../lara/states.h"
#include "explorer.h"
#include "pose.h"

/// The numbers that no rule names. Of a pair, the second is the first's mirror image.
enum {
    TOMB_CLIP_WALK_TO_RUN = 4,
    TOMB_CLIP_RUN_START = 6,
    TOMB_CLIP_ONE_STEP = 7,
    TOMB_CLIP_RUN_STOP = 8,
    TOMB_CLIP_WALK_STOP_LEFT = 10,
    TOMB_CLIP_TURN = 12,
    TOMB_CLIP_RUN_TO_WALK = 14,
    TOMB_CLIP_LEAP_OFF_LEFT = 16,
    TOMB_CLIP_LEAP_LEFT = 17,
    TOMB_CLIP_LEAP_OFF_RIGHT = 18,
    TOMB_CLIP_LEAP_RIGHT = 19,
    TOMB_CLIP_WALK_START = 20,
    TOMB_CLIP_FIRST_STRIDE = 21,
    TOMB_CLIP_WALK_STOP_RIGHT = 22,
    TOMB_CLIP_FREE_FALL = 23,
    TOMB_CLIP_FALL_DEATH = 25,
    TOMB_CLIP_SPRING_UP = 26,
    TOMB_CLIP_LEFT_LEAP_REACH = 27,
    TOMB_CLIP_DROP = 29,
    TOMB_CLIP_HANG_ON = 30,
    TOMB_CLIP_RIGHT_LEAP_REACH = 31,
    TOMB_CLIP_LEFT_LEAP_SWAN = 33,
    TOMB_CLIP_FALLING = 35,
    TOMB_CLIP_LOSE_CONTROL = 36,
    TOMB_CLIP_RIGHT_LEAP_SWAN = 37,
    TOMB_CLIP_BACK_STOP = 38,
    TOMB_CLIP_BACK_START = 41,
    TOMB_CLIP_ONE_STEP_BACK = 43,
    TOMB_CLIP_SPIN_RIGHT = 44,
    TOMB_CLIP_BACK_HALT = 45,
    TOMB_CLIP_POSE = 47,
    TOMB_CLIP_LAND = 48,
    TOMB_CLIP_USE_MIDAS = 51,
    TOMB_CLIP_TURN_TO_GOLD = 52,
    TOMB_CLIP_SWITCH_DOWN = 63,
    TOMB_CLIP_SWITCH_UP = 64,
    TOMB_CLIP_STEP_LEFT = 65,
    TOMB_CLIP_DROWN_SWIMMING = 66,
    TOMB_CLIP_STEP_RIGHT = 67,
    TOMB_CLIP_DROWN_AFLOAT = 68,
    TOMB_CLIP_SPIN_LEFT = 69,
    TOMB_CLIP_SLIDE_STOP = 71,
    TOMB_CLIP_SLIDE_OFF = 72,
    TOMB_CLIP_CROUCH = 73,
    TOMB_CLIP_BACK_OFF = 74,
    TOMB_CLIP_BACK_FLIP = 75,
    TOMB_CLIP_JUMP_OFF = 76,
    TOMB_CLIP_JUMP = 77,
    TOMB_CLIP_LEFT_OFF = 78,
    TOMB_CLIP_LEFT_FLIP = 79,
    TOMB_CLIP_RIGHT_OFF = 80,
    TOMB_CLIP_RIGHT_FLIP = 81,
    TOMB_CLIP_LANDING = 82,
    TOMB_CLIP_GLIDE_FROM_SWEEP = 83,
    TOMB_CLIP_GLIDE_FROM_TUCK = 84,
    TOMB_CLIP_GLIDE_FROM_ARROW = 85,
    TOMB_CLIP_SWIM = 86,
    TOMB_CLIP_GLIDE = 87,
    TOMB_CLIP_HOP_OFF = 88,
    TOMB_CLIP_HOP = 89,
    TOMB_CLIP_HOP_END = 90,
    TOMB_CLIP_UP_OFF = 91,
    TOMB_CLIP_LAND_RUNNING = 92,
    TOMB_CLIP_REACH_OUT = 94,
    TOMB_CLIP_REACH = 95,
    TOMB_CLIP_CLIMB = 97,
    TOMB_CLIP_SHIMMY_HALT = 98,
    TOMB_CLIP_SLIDE_BACK_OFF = 100,
    TOMB_CLIP_GLIDE_TO_SWIM = 101,
    TOMB_CLIP_CLIMB_END = 102,
    TOMB_CLIP_IDLE = 103,
    TOMB_CLIP_SLIDING_BACK = 105,
    TOMB_CLIP_SLIDE_BACK_STOP = 106,
    TOMB_CLIP_GLIDE_TO_TREAD = 107,
    TOMB_CLIP_TREAD_TO_SWIM = 109,
    TOMB_CLIP_FLOAT = 110,
    TOMB_CLIP_PADDLE_BACK_STOP = 113,
    TOMB_CLIP_PADDLE_START = 115,
    TOMB_CLIP_PADDLE = 116,
    TOMB_CLIP_PADDLE_STOP = 117,
    TOMB_CLIP_PADDLE_HALT = 118,
    TOMB_CLIP_LET_GO = 121,
    TOMB_CLIP_PULL = 122,
    TOMB_CLIP_PUSH = 123,
    TOMB_CLIP_DROWN = 124,
    TOMB_CLIP_STRUCK = 125,
    TOMB_CLIP_WATER_SWITCH = 129,
    TOMB_CLIP_WATER_PICK_UP = 130,
    TOMB_CLIP_USE_KEY = 131,
    TOMB_CLIP_ADRIFT = 132,
    TOMB_CLIP_RUNNING_DEATH = 133,
    TOMB_CLIP_USE_PUZZLE = 134,
    TOMB_CLIP_PICK_UP = 135,
    TOMB_CLIP_SHIMMY_LEFT = 136,
    TOMB_CLIP_SHIMMY_RIGHT = 137,
    TOMB_CLIP_DEATH = 138,
    TOMB_CLIP_CRUSHED = 139,
    TOMB_CLIP_PADDLE_LEFT_STOP = 140,
    TOMB_CLIP_PADDLE_BACK = 141,
    TOMB_CLIP_PADDLE_RIGHT_STOP = 142,
    TOMB_CLIP_PADDLE_LEFT = 143,
    TOMB_CLIP_PADDLE_RIGHT = 144,
    TOMB_CLIP_THROWN_DEATH = 145,
    TOMB_CLIP_ROLL_END = 147,
    TOMB_CLIP_ROLL_RISE = 148,
    TOMB_CLIP_SPIKED = 149,
    TOMB_CLIP_DIVE_ROLL = 151,
    TOMB_CLIP_DIVE_IN = 152,
    TOMB_CLIP_STEEP_DIVE = 153,
    TOMB_CLIP_STEEP_DIVE_IN = 154,
    TOMB_CLIP_DIVE_DEATH = 155,
    TOMB_CLIP_SWAN_START = 156,
    TOMB_CLIP_SWAN = 157,
    TOMB_CLIP_SWAN_DOWN = 158,
    TOMB_CLIP_HANDSTAND = 159,
    TOMB_CLIP_COUNT,
};

typedef struct TombClipKey {
    int at;
    const TombStance *stance;
    bool mirror;
    float up, ahead;        ///< Move the whole stance.
    float lean, turn, tilt; ///< Added to its body's.
} TombClipKey;

/// A foot stays where the first key has it until `lift`, and is where the clip ends from `land` on.
typedef struct TombClipStep {
    int lift, land;
    float height;
} TombClipStep;

/// A dispatch. If it `keeps_time`, each later frame of its range goes to a later frame of its target.
typedef struct TombClipExit {
    int goal, low, high, to;
    bool keeps_time;
} TombClipExit;

typedef enum TombClipHeading {
    TOMB_CLIP_AHEAD,
    TOMB_CLIP_BACK,
    TOMB_CLIP_RIGHT, ///< Left, if the clip is mirrored.
} TombClipHeading;

typedef struct TombClip {
    int number;
    const char *name;
    TombLaraState state;
    int frames;
    int rate; ///< Default 2.
    float speed, acceleration;
    TombClipHeading heading;
    int next, next_frame; ///< That frame must have a key.
    bool mirrored;        ///< Its keys and steps are.
    int top, top_from;    ///< From that frame on, her highest point is exactly this high.
    bool grounded;        ///< Her lowest point is on the floor.
    int ready;            ///< If not 0, from this frame on it has all the exits of standing.
    TombClipStep steps[2];
    TOMB_SPAN(const TombClipKey) keys;
    TOMB_SPAN(const TombClipExit) exits;
    TOMB_SPAN(const TombCommandDesc) commands;
} TombClip;

typedef TOMB_SPAN(const TombClip) TombClips;
extern const TombClips tomb_standing_clips, tomb_gait_clips, tomb_air_clips, tomb_ledge_clips, tomb_handling_clips,
    tomb_water_clips, tomb_harm_clips;

/// Stances that more than one of those lists has.
extern const TombStance tomb_stance_stand, tomb_stance_squat, tomb_stance_tuck, tomb_stance_run_land,
    tomb_stance_run_carry, tomb_stance_leap;

/// Null for a number that has none.
const TombClip *tomb_clip(int number);

enum {
    TOMB_CLIP_MOST_KEYFRAMES = 96
};

/// Fills in its keyframes, but for their bounds, and returns how many.
int tomb_clip_keyframes(const TombClip *clip, TombKeyframeDesc keyframes[TOMB_CLIP_MOST_KEYFRAMES]);
int tomb_clip_rate(const TombClip *clip);
/// A speed or an acceleration in 16.16.
int32_t tomb_clip_fixed(float value);

#define LIST(Type, ...)                                                                 \
    {                                                                                   \
        (const Type[]){__VA_ARGS__}, sizeof((const Type[]){__VA_ARGS__}) / sizeof(Type) \
    }
#define CLIP(number_, name_, state_, frames_) \
    .number = (number_), .name = (name_), .state = TOMB_STATE_##state_, .frames = (frames_)

#define KEYS(...) .keys = LIST(TombClipKey, __VA_ARGS__)
#define KEY(frame, ...)                       \
    {                                         \
        .at = (frame), .stance = &__VA_ARGS__ \
    }
#define MIRROR(frame, ...)                                    \
    {                                                         \
        .at = (frame), .mirror = true, .stance = &__VA_ARGS__ \
    }
#define STANDING KEY(0, tomb_stance_stand)
#define FEET_AT_REST BOTH(FOOT(46, 0, 0, 0))

#define EXITS(...) .exits = LIST(TombClipExit, __VA_ARGS__)
#define ON(goal, low, high, to)                 \
    {                                           \
        TOMB_STATE_##goal, low, high, to, false \
    }
#define IN_STEP(goal, low, high, to)           \
    {                                          \
        TOMB_STATE_##goal, low, high, to, true \
    }
#define FROM(goal, low, to) ON(goal, low, INT16_MAX, to)
#define ANY(goal, to) FROM(goal, 0, to)

#define COMMANDS(...) .commands = LIST(TombCommandDesc, __VA_ARGS__)
#define SOUND(frame, id)           \
    {                              \
        TOMB_CODE_SOUND,           \
        {                          \
            frame, TOMB_NOISE_##id \
        }                          \
    }
#define EFFECT(frame, effect) \
    {                         \
        TOMB_CODE_EFFECT,     \
        {                     \
            frame, effect     \
        }                     \
    }
#define MOVE(up, ahead)     \
    {                       \
        TOMB_CODE_MOVE,     \
        {                   \
            0, -(up), ahead \
        }                   \
    }
#define JUMP(up, ahead)  \
    {                    \
        TOMB_CODE_JUMP,  \
        {                \
            -(up), ahead \
        }                \
    }
#define FREE_HANDS            \
    {                         \
        TOMB_CODE_FREE_HANDS, \
        {                     \
            0                 \
        }                     \
    }

#endif
