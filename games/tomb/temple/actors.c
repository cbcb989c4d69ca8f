// The cutscene's actors: the explorer and a tern. Both stay at the scene's origin, and their keyframes carry them
// about.
#include "../explorer/clip.h"
#include "../explorer/craft.h"
#include "../explorer/figure.h"
#include "cast.h"
#include "works.h"

enum {
    WHITE = 0xf8f6f0,
    GREY = 0xb8c4d0,
    BLACK = 0x201e24,
    RED = 0xe04020,
    STRIDES = 4,
    LAST_STRIDE = 27, ///< Frames of the walk, before she stops.
};

/// Returns how far she has gone after `frames` of a clip. With no builder it only measures.
static int play(TombBuilder *builder, int number, int frames, int ahead, int next)
{
    const TombClip *clip = tomb_clip(number);
    const int rate = tomb_clip_rate(clip);
    TombKeyframeDesc keyframes[TOMB_CLIP_MOST_KEYFRAMES];
    const int count = builder ? tomb_clip_keyframes(clip, keyframes) : 0;
    int end = ahead;
    for (int frame = 0; frame < frames + rate; frame++) {
        ahead +=
            (tomb_clip_fixed(clip->speed) + tomb_clip_fixed(clip->acceleration) * TERN_MIN(frame, frames - 1)) >> 16;
        end = frame < frames ? ahead : end;
        if (frame % rate == 0 && frame / rate < count) {
            keyframes[frame / rate].offset.z = (int16_t)(keyframes[frame / rate].offset.z + ahead);
        }
    }
    if (builder) {
        tomb_build_animation(builder, &(TombAnimationDesc){.frames = frames,
                                                           .rate = rate,
                                                           .next_animation = next,
                                                           .keyframes = keyframes,
                                                           .keyframe_count = count,
                                                           .commands = clip->commands.items,
                                                           .command_count = (int)clip->commands.count});
    }
    return end;
}

static int walk(TombBuilder *builder, int ahead, int *ticks)
{
    const int stride = tomb_clip(TOMB_ANIM_WALK)->frames, stop = tomb_clip(TOMB_CLIP_WALK_STOP_LEFT)->frames;
    for (int i = 0; i <= STRIDES; i++) {
        ahead = play(builder, TOMB_ANIM_WALK, i < STRIDES ? stride : LAST_STRIDE, ahead, i + 1);
    }
    *ticks = STRIDES * stride + LAST_STRIDE + stop;
    return play(builder, TOMB_CLIP_WALK_STOP_LEFT, stop, ahead, STRIDES + 2);
}

static void gesture(const void *user, float t, TombKeyframeDesc *keyframe)
{
    // Her head's lean and turn; how far her right hand is held out, and its height; her left arm's swing and bend.
    static const TombSceneKey KEYS[] = {
        {183, {0, 0, 0, 560, -4, 16}},    {200, {-28, 14, 0.2f, 580, -4, 16}},
        {222, {-20, 16, 1, 590, -8, 22}}, {240, {-4, 20, 1, 585, -8, 22}},
        {247, {4, 22, 1, 555, -8, 22}},   {262, {6, 24, 1, 570, -2, 30}},
        {296, {2, 20, 1, 565, -4, 24}},   {308, {0, 16, 1, 535, -4, 20}},
        {320, {-18, 6, 1, 690, -10, 20}}, {350, {-14, 2, 0, 600, 30, 70}},
        {375, {-10, 0, 0, 560, 96, 128}}, {TOMB_SHORE_TICKS, {-8, 0, 0, 560, 100, 130}},
    };
    const TombSceneKey key =
        tomb_scene_between(KEYS, TERN_COUNT(KEYS), tern_lerp((float)*(const int *)user, TOMB_SHORE_TICKS, t));
    TombStance stance = tomb_stance_stand;
    stance.head = (TombPoseTurn){key.values[0], key.values[1], 0};
    stance.chest = (TombPoseTurn){key.values[0] / 4 + tomb_wave(3 * t), key.values[1] / 3, 0};
    stance.arms[0].swing = key.values[4];
    stance.arms[0].bend = key.values[5];
    stance.arms[1].pin = tern_clamp(key.values[2], 0, 1);
    stance.arms[1].at = (TombPosePoint){150, key.values[3], 215};
    tomb_stance_solve(&stance, keyframe);
}

static void add_model(TombBuilder *builder, int type, const TombJointDesc *skeleton, TombShape *shapes, int count)
{
    TombJointDesc joints[TOMB_MOST_JOINTS];
    for (int i = 0; i < count; i++) {
        joints[i] = skeleton[i];
        joints[i].mesh = tomb_build_mesh(builder, &shapes[i]);
    }
    tomb_build_model(builder, type, joints, count);
}

static void add_explorer(TombBuilder *builder)
{
    TombShape shapes[TOMB_BONE_COUNT] = {0};
    tomb_shape_figure(builder, shapes);
    add_model(builder, TOMB_CAST_ACTOR, tomb_skeleton, shapes, TOMB_BONE_COUNT);
    int ticks = 0;
    walk(builder, -walk(NULL, 0, &ticks), &ticks);
    const int frames = TOMB_SHORE_TICKS - ticks;
    tomb_animate_with(
        builder,
        (TombAnimationDesc){.frames = frames, .rate = 2, .next_animation = STRIDES + 2, .next_frame = frames - 1},
        gesture, &ticks);
}

static void fly(const void *user, float t, TombKeyframeDesc *keyframe)
{
    // Across, up and ahead; yaw, pitch and roll; how hard it beats its wings, and how far they are folded.
    static const TombSceneKey KEYS[] = {
        {0, {-2600, 2300, 1500, 20, 0, 15, 0.6f, 0}},   {70, {-1200, 2000, 3800, 75, 0, 22, 0.2f, 0}},
        {130, {900, 1800, 3300, 150, -5, 28, 0.8f, 0}}, {175, {500, 1350, 1900, 215, -10, 10, 0.1f, 0}},
        {212, {190, 880, 700, 190, 15, -10, 0.9f, 0}},  {232, {152, 720, 260, 200, 45, 0, 1, 0}},
        {241, {150, 660, 218, 215, 25, 0, 0.6f, 0}},    {247, {150, 632, 215, 225, 15, 0, 0, 0.4f}},
        {262, {150, 646, 215, 232, 14, 0, 0, 1}},       {296, {150, 641, 215, 250, 14, 0, 0, 1}},
        {308, {150, 612, 215, 320, 8, 0, 0.2f, 0.5f}},  {320, {150, 800, 300, 355, 35, 0, 1, 0}},
        {350, {60, 1080, 1500, 358, 12, -8, 1, 0}},     {TOMB_SHORE_TICKS, {500, 1750, 7500, 368, 6, 6, 0.8f, 0}},
    };
    (void)user;
    const float tick = t * TOMB_SHORE_TICKS;
    const TombSceneKey key = tomb_scene_between(KEYS, TERN_COUNT(KEYS), tick);
    const float fold = tern_clamp(key.values[7], 0, 1), beat = key.values[6] * tomb_wave(tick / 11),
                lag = key.values[6] * tomb_wave(tick / 11 - 0.18f);
    keyframe->offset = tomb_joint_offset(key.values[0], key.values[1] - 10 * lag, key.values[2]);
    keyframe->rotations[0] = tomb_joint_turn(key.values[4], key.values[3], key.values[5]);
    keyframe->rotations[1] =
        tomb_joint_turn(-key.values[4], fold * 35 * tern_clamp(3 * tomb_wave(tick / 34), -1, 1), 0);
    for (int i = 0; i < 2; i++) {
        const float side = i ? 1 : -1;
        keyframe->rotations[2 + 2 * i] =
            tomb_joint_turn(-50 * fold, side * 86 * fold, -side * (1 - fold) * (16 + 44 * beat));
        keyframe->rotations[3 + 2 * i] = tomb_joint_turn(0, side * 6 * fold, -side * (1 - fold) * (-24 + 30 * lag));
    }
}

static void add_tern(TombBuilder *builder)
{
    static const TombJointDesc SKELETON[] = {{0, -1, {0, 0, 0}},  {0, 0, {0, -18, 56}},  {0, 0, {-26, -16, 34}},
                                             {0, 2, {-85, 0, 0}}, {0, 0, {26, -16, 34}}, {0, 4, {85, 0, 0}}};
    TombShape shapes[TERN_COUNT(SKELETON)] = {0};
    TUBE(&shapes[0], 8, COLOR(WHITE), TIP(-105, 4), RING(-50, 0, 20, 18), RING(10, -4, 32, 32), RING(50, 6, 24, 26),
         TIP(76, 14));
    TUBE(&shapes[1], 8, COLOR(WHITE), TIP(-16, 0), RING(0, 2, 19, 19), RING(24, 4, 16, 15), TIP(44, 4));
    TUBE(&shapes[1], 8, COLOR(BLACK), TIP(-22, 10), RING(0, 14, 18, 12), RING(24, 13, 14, 10), TIP(42, 8));
    TUBE(&shapes[1], 4, COLOR(RED), RING(32, 4, 7, 8), TIP(82, 0));
    tomb_shape_lay_ahead(&shapes[0]);
    tomb_shape_lay_ahead(&shapes[1]);
    for (int i = 0; i < 2; i++) {
        const float x = i ? 1 : -1;
        tomb_shape_sheet(&shapes[0],
                         (const TernVec3[]){{0, -8, -60}, {16 * x, -8, -60}, {38 * x, -10, -200}, {0, -8, -120}},
                         COLOR(WHITE));
        tomb_shape_thorn(&shapes[0], tern_vec3(11 * x, 26, 0), tern_vec3(165, 0, 0), tern_vec3(4, 36, 4), COLOR(RED));
        tomb_shape_sheet(&shapes[2 + 2 * i],
                         (const TernVec3[]){{0, 0, 10}, {85 * x, 0, 26}, {85 * x, 0, -34}, {0, 0, -52}}, COLOR(GREY));
        tomb_shape_sheet(&shapes[3 + 2 * i],
                         (const TernVec3[]){{0, 0, 26}, {90 * x, 0, 6}, {80 * x, 0, -36}, {0, 0, -34}}, COLOR(GREY));
        tomb_shape_sheet(&shapes[3 + 2 * i],
                         (const TernVec3[]){{90 * x, 0, 6}, {150 * x, 0, -38}, {150 * x, 0, -42}, {80 * x, 0, -36}},
                         COLOR(0x68707c));
    }
    add_model(builder, TOMB_CAST_ACTOR + 1, SKELETON, shapes, TERN_COUNT(SKELETON));
    static const TombCommandDesc CRIES[] = {{TOMB_CODE_SOUND, {135, TOMB_NOISE_CRY}},
                                            {TOMB_CODE_SOUND, {272, TOMB_NOISE_CRY}},
                                            {TOMB_CODE_SOUND, {322, TOMB_NOISE_CRY}}};
    tomb_animate_with(builder,
                      (TombAnimationDesc){.frames = TOMB_SHORE_TICKS,
                                          .next_frame = TOMB_SHORE_TICKS - 1,
                                          .commands = CRIES,
                                          .command_count = TERN_COUNT(CRIES)},
                      fly, NULL);
}

void tomb_add_actors(TombBuilder *builder)
{
    add_explorer(builder);
    add_tern(builder);
}
