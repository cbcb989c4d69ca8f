// How the hound moves. A pose says where its feet are, and its legs are bent to reach them.
#include "../creatures/kinds/wolf.h"
#include "../explorer/craft.h"
#include "hound.h"

enum {
    ASLEEP,
    RISING,
    STANDING,
    WALK_START,
    WALKING,
    WALK_STOP,
    DUCKING,
    CROUCHING,
    UNDUCKING,
    WALK_TO_STALK,
    STALKING,
    STALK_START,
    STALK_STOP,
    RUN_START,
    RUNNING,
    RUN_STOP,
    LEAPING,
    BITING,
    HOWLING,
    STALK_TO_RUN,
    DYING,
    ANIMATIONS = DYING + 3,
};

enum {
    WALK_SPEED = 14,
    WALK_FRAMES = 26,
    STALK_SPEED = 22,
    STALK_FRAMES = 20,
    RUN_SPEED = 100,
    RUN_FRAMES = 12,
    FORE = 205,
    HIND = -250, ///< Where its feet stand.
};

/// Lengths are up and ahead, and angles in degrees.
typedef union Pose {
    struct {
        float up, ahead, pitch, roll, arch; ///< `arch` lifts the chest from the loins' line.
        float neck, head, glance;           ///< Pitches from level, and a yaw.
        float jaw, ears, tail, wag;
        TernVec2 feet[4]; ///< Ahead and up: fore left and right, then hind.
    };
    float values[20];
} Pose;

typedef Pose Motion(float t);

static Pose mix(Pose from, Pose to, float part)
{
    for (size_t i = 0; i < TERN_COUNT(from.values); i++) {
        from.values[i] = tern_lerp(from.values[i], to.values[i], part);
    }
    return from;
}

// clang-format off
static Pose standing(float t)
{
    return (Pose){{372 + 3 * tomb_wave(2 * t), 0, 1, 0, 0, 38, -8, 22 * tomb_wave(t), 7 + 4 * tomb_wave(6 * t), 0, 32,
                   10 * tomb_wave(2 * t), {{FORE + 15, 0}, {FORE - 15, 0}, {HIND - 35, 0}, {HIND + 15, 0}}}};
}

static Pose crouching(float t)
{
    return (Pose){{300 + 5 * tomb_wave(t), -20, -7, 0, 0, 2, -4, 0, 17 + 5 * tomb_wave(2 * t), 55, 75, 6 * tomb_wave(t),
                   {{FORE + 70, 0}, {FORE - 10, 0}, {HIND - 45, 0}, {HIND + 25, 0}}}};
}

static Pose lying(float t)
{
    return (Pose){{146 + 5 * tomb_wave(t), 0, 3, 0, -3, -14, -8, 25, 0, 30, 72, 40,
                   {{FORE + 300, 22}, {FORE + 275, 22}, {HIND + 75, -12}, {HIND + 75, -12}}}};
}

typedef struct Gait {
    float stride, planted, lift; ///< `planted`: the part of a stride that a foot is down.
    float lands[4];
} Gait;

/// A planted foot falls back exactly as fast as the body goes on.
static Pose tread(Pose pose, const Gait *gait, float t)
{
    for (int leg = 0; leg < 4; leg++) {
        const float phase = tern_fract(t - gait->lands[leg]), reach = gait->stride * gait->planted / 2;
        const float swing = tern_max(phase - gait->planted, 0) / (1 - gait->planted);
        const float ahead = swing > 0 ? reach * (2 * tern_smoothstep(0, 1, swing) - 1 - 0.55f * tomb_wave(swing))
                                      : reach - phase * gait->stride;
        pose.feet[leg] = tern_vec2((leg < 2 ? FORE : HIND) + ahead,
                   gait->lift * tern_sqrt(tern_abs(tomb_wave(swing / 2))));
    }
    return pose;
}

static Pose walking(float t)
{
    static const Gait GAIT = {WALK_SPEED * WALK_FRAMES, 0.64f, 42, {0.22f, 0.72f, 0, 0.5f}};
    const Pose body = {{364 + 4 * tomb_wave(2 * t), 0, 0, 2 * tomb_wave(t), 0, 20 + 3 * tomb_wave(2 * t + 0.2f), -12,
                        5 * tomb_wave(t), 6, 10, 36, 14 * tomb_wave(t), {{0, 0}}}};
    return tread(body, &GAIT, t);
}

static Pose stalking(float t)
{
    static const Gait GAIT = {STALK_SPEED * STALK_FRAMES, 0.58f, 48, {0.42f, 0.92f, 0, 0.5f}};
    const Pose body = {{322 + 5 * tomb_wave(2 * t), 0, -4, 3 * tomb_wave(t), 0, -3, -2, 0, 14, 50,
                       62, 8 * tomb_wave(t), {{0, 0}}}};
    return tread(body, &GAIT, t);
}

static Pose running(float t)
{
    static const Gait GAIT = {RUN_SPEED * RUN_FRAMES, 0.25f, 125, {0.42f, 0.52f, 0, 0.09f}};
    const Pose body = {{345 + 20 * tomb_wave(2 * t - 0.45f), 0, 3 + 7 * tomb_wave(t + 0.2f), 0,
                        -4 + 11 * tomb_wave(t - 0.05f), 10 + 6 * tomb_wave(t - 0.3f), -6, 0, 20, 60,
                        84 + 14 * tomb_wave(t - 0.45f), 0, {{0, 0}}}};
    return tread(body, &GAIT, t);
}

/// From 0 up to 1 between two times, and back down between two more.
static float swell(float t, float rise, float top, float fall, float end)
{
    return tern_smoothstep(rise, top, t) - tern_smoothstep(fall, end, t);
}

static Pose leaping(float t)
{
    const float height = 260 * tomb_wave(tern_clamp((t - 0.1f) / 0.75f, 0, 1) / 2), pitch = tern_lerp(34, -30, t);
    const Pose flight = {{350 + height, 0, pitch, 0, 4, 14, -6, 0, 46 * swell(t, 0.1f, 0.3f, 0.6f, 0.7f), 70, 90, 0,
                          {{FORE + 260, height + 8 * pitch + 180}, {FORE + 230, height + 8 * pitch + 150},
                           {HIND - 260, height - 7 * pitch + 110}, {HIND - 230, height - 7 * pitch + 90}}}};
    Pose pose = mix(running(t < 0.5f ? t : 2 * t), flight, swell(t, 0, 0.25f, 0.65f, 0.95f));
    for (int leg = 0; leg < 4; leg++) {
        pose.feet[leg].y = tern_max(pose.feet[leg].y, 0);
    }
    return pose;
}

static Pose biting(float t)
{
    const Pose lunge = {{385, 170, 14, 0, 4, 14, 0, 16 * tomb_wave(3 * t), 0, 70, 80, 0,
                         {{FORE + 330, 150}, {FORE + 260, 90}, {HIND - 45, 0}, {HIND + 25, 0}}}};
    Pose pose = mix(crouching(0), lunge, swell(t, 0.15f, 0.42f, 0.6f, 1));
    pose.ahead -= 45 * swell(t, 0, 0.15f, 0.15f, 0.3f);
    pose.jaw += 48 * swell(t, 0.05f, 0.3f, 0.42f, 0.5f);
    return pose;
}

static Pose howling(float t)
{
    Pose cry = {{318, -25, 15, 0, 6, 70, 58, 0, 22 + 3 * tomb_wave(7 * t), 45, 30, 0, {{0, 0}}}};
    for (int leg = 0; leg < 4; leg++) {
        cry.feet[leg] = crouching(0).feet[leg];
    }
    return mix(crouching(0), cry, swell(t, 0, 0.2f, 0.8f, 1));
}

/// The first 96 of its 144 frames lie down.
static Pose sleeping(float t)
{
    return mix(standing(0), lying(3 * t), tern_smoothstep(0.1f, 0.6f, t));
}

static Pose fall(Pose from, float side, float t)
{
    const Pose start = {{390, -30, 16, side * 8, 6, 55, 35, side * 20, 36, 70, 20, 0,
                         {{FORE + 70, 130}, {FORE + 20, 80}, {HIND, 0}, {HIND + 30, 0}}}};
    const Pose limp = {{350, 0, 0, side * 86, -8, 8, -22, side * 8, 16, 40, 55, side * 6,
                        {{FORE + 110, 50}, {FORE - 50, 75}, {HIND - 90, 35}, {HIND + 70, 55}}}};
    const float drop = tern_clamp((t - 0.22f) / 0.4f, 0, 1);
    Pose pose = mix(mix(from, start, tern_smoothstep(0, 0.2f, t)), limp, drop * drop);
    pose.feet[2].x += 50 * tomb_wave(5 * t) * swell(t, 0.6f, 0.7f, 0.7f, 0.92f);
    return pose;
}

static Pose falling_left(float t)
{
    return fall(crouching(0), -1, t);
}

static Pose falling_right(float t)
{
    return fall(crouching(0), 1, t);
}

static Pose tumbling(float t)
{
    Pose pose = fall(running(0.45f), 1, tern_min(0.3f + t, 1));
    pose.pitch -= 32 * swell(t, 0, 0.15f, 0.15f, 0.4f);
    return pose;
}
// clang-format on

static TernVec2 joint_from(TernVec2 parent, float pitch, TombVec16 offset)
{
    return tern_vec2_add(parent, tern_vec2_rotate(tern_vec2(offset.z, -offset.y), TERN_DEGREES(pitch)));
}

/// An elbow points back, and a knee forward. A foot trails as it is lifted or left behind.
static void bend_leg(TombVec16 rotations[3], TernVec2 top, float body_pitch, TernVec2 foot, bool fore)
{
    const float lead = foot.x - top.x;
    const float lean = tern_clamp(0.2f * lead + (fore ? -0.45f * tern_min(foot.y, 130) : 8), -75, 80);
    const TernVec2 sole = tern_vec2_rotate(tern_vec2(0, fore ? -TOMB_HOUND_PAW : -TOMB_HOUND_HOCK), TERN_DEGREES(lean));
    const TernVec2 way = tern_vec2_sub(tern_vec2_sub(foot, sole), top);
    const float line = tern_atan2(way.x, -way.y) * (180 / TERN_PI);
    const float bend = tern_acos(tern_vec2_length(way) / (2 * TOMB_HOUND_BONE)) * (fore ? -180 : 180) / TERN_PI;
    rotations[0] = tomb_joint_turn(line + bend - body_pitch, 0, 0);
    rotations[1] = tomb_joint_turn(-2 * bend, 0, 0);
    rotations[2] = tomb_joint_turn(lean - line + bend, 0, 0);
}

static void solve(const Pose *pose, TombKeyframeDesc *keyframe)
{
    TombVec16 *turns = keyframe->rotations;
    const float chest = pose->pitch + pose->arch;
    const TernVec2 middle = {pose->ahead, pose->up};
    keyframe->offset = tomb_joint_offset(0, pose->up, pose->ahead);
    turns[TOMB_HOUND_LOINS] = tomb_joint_turn(pose->pitch, 0, pose->roll);
    turns[TOMB_HOUND_CHEST] = tomb_joint_turn(pose->arch, 0, 0);
    turns[TOMB_HOUND_NECK] = tomb_joint_turn(pose->neck - chest, pose->glance / 2, 0);
    turns[TOMB_HOUND_HEAD] = tomb_joint_turn(pose->head - pose->neck, pose->glance / 2, 0);
    turns[TOMB_HOUND_JAW] = tomb_joint_turn(-pose->jaw, 0, 0);
    turns[TOMB_HOUND_TAIL] = tomb_joint_turn(-pose->tail - 12, pose->wag, 0);
    turns[TOMB_HOUND_TAIL + 1] = tomb_joint_turn(14, 0, pose->wag);
    for (int i = 0; i < 2; i++) {
        const int shoulder = i ? TOMB_HOUND_RIGHT_SHOULDER : TOMB_HOUND_LEFT_SHOULDER;
        const int thigh = i ? TOMB_HOUND_RIGHT_THIGH : TOMB_HOUND_LEFT_THIGH;
        const TombJointDesc *joints = tomb_hound_skeleton;
        const TernVec2 arm =
            joint_from(joint_from(middle, chest, joints[shoulder].offset), chest, joints[shoulder + 1].offset);
        turns[TOMB_HOUND_EARS + i] = tomb_joint_turn(pose->ears, 0, i ? 14 : -14);
        bend_leg(turns + shoulder + 1, arm, chest, pose->feet[i], true);
        bend_leg(turns + thigh, joint_from(middle, pose->pitch, joints[thigh].offset), pose->pitch, pose->feet[2 + i],
                 false);
    }
}

typedef struct Clip {
    int state, frames, rate, next;
    Motion *motion; ///< A change of gait goes from this one's start to that of the next clip.
    bool changes;
    int speed, end_speed;
    int sounds[2][2]; ///< A frame and an id.
    int exits[5][3];  ///< A goal, the animation, and the first frame from which it is taken.
} Clip;

// clang-format off
static const Clip CLIPS[ANIMATIONS] = {
    [ASLEEP] = {WOLF_SLEEP, 144, 6, ASLEEP, sleeping, .exits = {{WOLF_STOP, RISING, 96}}},
    [RISING] = {WOLF_STOP, 14, 2, STANDING, lying, .changes = true, .sounds = {{2, TOMB_NOISE_GROWL}}},
    [STANDING] = {WOLF_STOP, 96, 4, STANDING, standing, .exits = {{WOLF_WALK, WALK_START}, {WOLF_CROUCH, DUCKING}, {WOLF_SLEEP, ASLEEP}}},
    [WALK_START] = {WOLF_WALK, 6, 2, WALKING, standing, .changes = true, .speed = 0, .end_speed = WALK_SPEED},
    [WALKING] = {WOLF_WALK, WALK_FRAMES, 1, WALKING, walking, .speed = WALK_SPEED, .end_speed = WALK_SPEED,
                 .exits = {{WOLF_STOP, WALK_STOP, WALK_FRAMES}, {WOLF_STALK, WALK_TO_STALK}}},
    [WALK_STOP] = {WOLF_STOP, 6, 2, STANDING, walking, .changes = true, .speed = WALK_SPEED, .end_speed = 0},
    [DUCKING] = {WOLF_CROUCH, 8, 2, CROUCHING, standing, .changes = true},
    [CROUCHING] = {WOLF_CROUCH, 24, 3, CROUCHING, crouching, .sounds = {{8, TOMB_NOISE_GROWL}},
                   .exits = {{WOLF_RUN, RUN_START}, {WOLF_BITE, BITING}, {WOLF_STALK, STALK_START}, {WOLF_STOP,
                             UNDUCKING}, {WOLF_HOWL, HOWLING}}},
    [UNDUCKING] = {WOLF_STOP, 10, 2, STANDING, crouching, .changes = true},
    [WALK_TO_STALK] = {WOLF_STALK, 6, 2, STALKING, walking, .changes = true, .speed = WALK_SPEED, .end_speed = STALK_SPEED},
    [STALKING] = {WOLF_STALK, STALK_FRAMES, 1, STALKING, stalking, .speed = STALK_SPEED, .end_speed = STALK_SPEED,
                  .exits = {{WOLF_RUN, STALK_TO_RUN}, {WOLF_BITE, BITING}, {WOLF_CROUCH, STALK_STOP}}},
    [STALK_START] = {WOLF_STALK, 6, 2, STALKING, crouching, .changes = true, .speed = 0, .end_speed = STALK_SPEED,
                     .sounds = {{1, TOMB_NOISE_GROWL}}},
    [STALK_STOP] = {WOLF_CROUCH, 6, 2, CROUCHING, stalking, .changes = true, .speed = STALK_SPEED, .end_speed = 0},
    [RUN_START] = {WOLF_RUN, 6, 1, RUNNING, crouching, .changes = true, .speed = 10, .end_speed = RUN_SPEED},
    [RUNNING] = {WOLF_RUN, RUN_FRAMES, 1, RUNNING, running, .speed = RUN_SPEED, .end_speed = RUN_SPEED,
                   .sounds = {{1, TOMB_NOISE_PAWS}, {6, TOMB_NOISE_PAWS}},
                 .exits = {{WOLF_LEAP, LEAPING}, {WOLF_CROUCH, RUN_STOP, RUN_FRAMES / 2}}},
    [RUN_STOP] = {WOLF_CROUCH, 7, 1, CROUCHING, running, .changes = true, .speed = 70, .end_speed = 0},
    [LEAPING] = {WOLF_LEAP, 22, 1, RUNNING, leaping, .speed = RUN_SPEED, .end_speed = RUN_SPEED - 20,
                   .sounds = {{1, TOMB_NOISE_GROWL}, {14, TOMB_NOISE_SNAP}}},
    [BITING] = {WOLF_BITE, 26, 1, CROUCHING, biting, .sounds = {{2, TOMB_NOISE_GROWL}, {12, TOMB_NOISE_SNAP}}},
    [HOWLING] = {WOLF_HOWL, 76, 3, CROUCHING, howling, .sounds = {{8, TOMB_NOISE_HOWL}}},
    [STALK_TO_RUN] = {WOLF_RUN, 6, 1, RUNNING, stalking, .changes = true, .speed = STALK_SPEED, .end_speed = RUN_SPEED},
    [DYING] = {WOLF_DEAD, 37, 2, DYING, falling_left, .sounds = {{1, TOMB_NOISE_YELP}, {22, TOMB_NOISE_PAWS}}},
    [DYING + 1] = {WOLF_DEAD, 37, 2, DYING + 1, falling_right, .sounds = {{1, TOMB_NOISE_YELP}, {22, TOMB_NOISE_PAWS}}},
    [DYING + 2] = {WOLF_DEAD, 31, 2, DYING + 2, tumbling, .speed = 30, .end_speed = 0,
                   .sounds = {{1, TOMB_NOISE_YELP}, {10, TOMB_NOISE_PAWS}}},
};
// clang-format on

typedef struct Take {
    const TombBuilder *builder;
    const Clip *clip;
} Take;

static void pose_clip(const void *user, float t, TombKeyframeDesc *keyframe)
{
    const Take *take = user;
    const Clip *clip = take->clip;
    const Pose pose =
        clip->changes ? mix(clip->motion(0), CLIPS[clip->next].motion(0), tern_smoothstep(0, 1, t)) : clip->motion(t);
    solve(&pose, keyframe);
    if (clip->state == WOLF_DEAD) {
        // It comes to lie a little way into the floor, as a soft thing does.
        const float sink = 0.25f * tern_abs(pose.roll) - tomb_build_pose_bounds(take->builder, keyframe).max.y;
        keyframe->offset = tomb_joint_offset(1.6f * pose.roll, pose.up - sink, pose.ahead);
    }
}

static void add_clip(TombBuilder *builder, const Clip *clip)
{
    TombDispatchDesc dispatches[TERN_COUNT(clip->exits)];
    TombCommandDesc commands[1 + TERN_COUNT(clip->sounds)] = {{.code = TOMB_CODE_FINISH}};
    TombAnimationDesc desc = {
        .state = clip->state,
        .frames = clip->frames,
        .rate = clip->rate,
        .speed = clip->speed * 65536,
        .acceleration = (clip->end_speed - clip->speed) * 65536 / clip->frames,
        .next_animation = clip->next,
        .next_frame = clip->state == WOLF_DEAD    ? clip->frames - 1
                      : clip->state == WOLF_SLEEP ? 96
                                                  : 0,
        .dispatches = dispatches,
        .commands = commands,
        .command_count = clip->state == WOLF_DEAD,
    };
    for (size_t i = 0; i < TERN_COUNT(clip->exits) && clip->exits[i][0]; i++) {
        dispatches[desc.dispatch_count++] =
            (TombDispatchDesc){clip->exits[i][0], clip->exits[i][2], clip->frames, clip->exits[i][1], 0};
    }
    for (size_t i = 0; i < TERN_COUNT(clip->sounds) && clip->sounds[i][1]; i++) {
        commands[desc.command_count++] = (TombCommandDesc){TOMB_CODE_SOUND, {clip->sounds[i][0], clip->sounds[i][1]}};
    }
    tomb_animate_with(builder, desc, pose_clip, &(Take){builder, clip});
}

void tomb_animate_hound(TombBuilder *builder)
{
    for (int i = 0; i < ANIMATIONS; i++) {
        add_clip(builder, &CLIPS[i]);
    }
}
