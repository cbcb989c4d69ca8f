// The bat: a body, a head, and two joints to each wing.
#include "../explorer/craft.h"
#include "brush.h"
#include "cast.h"

enum {
    HANGING = 1,
    FLYING,
    BITING,
    FALLING,
    DEAD
};
enum {
    BODY,
    HEAD,
    LEFT_WING,
    RIGHT_WING = 4,
    JOINTS = 6
};
enum {
    FUR = 0x5c4034,
    RUFF = 0xa87848,
    ARM = 140,
    HAND = 190,
    FRONT = 70,
    BACK = -110
};

/// Both wings' halves: the arm's, with the body on the left, and then the hand's. The leading edge is at the top.
static TombDab membrane(TernVec2 at, int hand)
{
    static const TernVec2 FINGERS[2][3] = {{{0, 0.22f}, {0, 0.85f}, {0.98f, 0.95f}},
                                           {{1, 0.34f}, {0.6f, 0.78f}, {0.02f, 0.95f}}};
    const TernVec2 wrist = {hand ? 0 : 1, 0.06f};
    const float front = hand ? 0.02f + 0.3f * at.x : 0.17f - 0.15f * at.x;
    const float along = hand ? (at.x < 0.6f ? at.x / 0.6f : (at.x - 0.6f) / 0.4f) : at.x;
    const float tips = !hand         ? tern_lerp(0.88f, 0.98f, along)
                       : at.x < 0.6f ? tern_lerp(0.98f, 0.8f, along)
                                     : tern_lerp(0.8f, 0.38f, along);
    float bone = -1;
    for (int i = 0; i < 3; i++) {
        bone = tern_max(bone, hand || i != 1 ? tomb_stroke(at, wrist, FINGERS[hand][i], 0.045f, 0.02f) : -1);
    }
    return (TombDab){bone > 0 ? tomb_rgb(0x2c1e1c) : tomb_blend(0x54343c, 0x96584c, -5 * bone), 0,
                     at.y < front || at.y > tips - 0.7f * along * (1 - along)};
}

static void shape_bat(TombShape shapes[JOINTS], TombPicture wings)
{
    TUBE(&shapes[BODY], 6, COLOR(FUR), TIP(-105, 0), RING(-60, 0, 24, 22), RING(10, -4, 38, 36));
    TUBE(&shapes[BODY], 6, COLOR(RUFF), RING(10, -4, 38, 36), RING(50, 0, 33, 31), TIP(72, 0));
    TUBE(&shapes[HEAD], 6, COLOR(FUR), TIP(-14, 0), RING(12, 0, 29, 27), RING(42, -4, 20, 18), RING(66, -8, 10, 9),
         TIP(70, -8));
    tomb_shape_lay_ahead(&shapes[BODY]);
    tomb_shape_lay_ahead(&shapes[HEAD]);
    for (int i = 0; i < 2; i++) {
        const float side = i ? 1 : -1;
        tomb_shape_thorn(&shapes[BODY], tern_vec3(side * 14, 4, -70), tern_vec3(90, side * -12, 0), tern_vec3(7, 70, 7),
                         COLOR(FUR));
        tomb_shape_thorn(&shapes[HEAD], tern_vec3(side * 17, -18, 12), tern_vec3(0, 0, side * 22), tern_vec3(17, 58, 7),
                         COLOR(RUFF));
        tomb_shape_thorn(&shapes[HEAD], tern_vec3(side * 14, -9, 38), tern_vec3(-60, side * 30, 0), tern_vec3(7, 8, 6),
                         COLOR(0xff4020));
        tomb_shape_thorn(&shapes[HEAD], tern_vec3(side * 6, 14, 58), tern_vec3(180, 0, 0), tern_vec3(3, 16, 3),
                         COLOR(0xf4f0e0));
        for (int hand = 0; hand < 2; hand++) {
            const float span = side * (hand ? HAND : ARM);
            const TernVec3 corners[] = {{0, 0, FRONT}, {span, 0, FRONT}, {span, 0, BACK}, {0, 0, BACK}};
            tomb_shape_sheet(&shapes[(i ? RIGHT_WING : LEFT_WING) + hand], corners,
                             (TombPaint){.picture = {(uint16_t)(wings.id + hand)}});
        }
    }
}

static void pose_bat(const void *user, float t, TombKeyframeDesc *keyframe)
{
    const float beat = tomb_wave(t), lag = tomb_wave(t - 0.17f);
    const struct {
        float up, ahead, pitch, roll, head, arm, hand;
    } POSES[] =
        {
            [HANGING] = {120, 0, -90, 0, -25 + 8 * beat, -62 + 4 * beat, -118},
            [FLYING] = {50 - 22 * lag, 0, 14 + 5 * lag, 0, -14, 8 + 48 * beat, -8 + 42 * lag},
            [BITING] = {30 - 14 * lag, 60 + 30 * beat, 48, 0, -58 - 14 * beat, 14 + 55 * beat, -14 + 40 * lag},
            [FALLING] = {70, 0, -35, 360 * t, 20, 58 + 12 * beat, 25},
            [DEAD] = {30 + 60 * t * (1 - t), 0, 0, 172, 20, -30 + 40 * t, -40 + 18 * t},
        },
      pose = POSES[*(const int *)user];
    keyframe->offset = tomb_joint_offset(0, pose.up, pose.ahead);
    keyframe->rotations[BODY] = tomb_joint_turn(pose.pitch, 0, pose.roll);
    keyframe->rotations[HEAD] = tomb_joint_turn(pose.head, 0, 0);
    for (int i = 0; i < 2; i++) {
        keyframe->rotations[LEFT_WING + i] = tomb_joint_turn(0, 0, i ? pose.hand : pose.arm);
        keyframe->rotations[RIGHT_WING + i] = tomb_joint_turn(0, 0, i ? -pose.hand : -pose.arm);
    }
}

void tomb_add_bat(TombBuilder *builder)
{
    TombShape shapes[JOINTS] = {0};
    shape_bat(shapes, tomb_paint_with(builder, membrane, (TombPictureDesc){.width = 40, .height = 40, .count = 2}));
    TombJointDesc joints[JOINTS] = {{0, -1, {0, 0, 0}},           {0, BODY, {0, -4, 56}}, {0, BODY, {-22, -8, 0}},
                                    {0, LEFT_WING, {-ARM, 0, 0}}, {0, BODY, {22, -8, 0}}, {0, RIGHT_WING, {ARM, 0, 0}}};
    for (int i = 0; i < JOINTS; i++) {
        joints[i].mesh = tomb_build_mesh(builder, &shapes[i]);
    }
    tomb_build_model(builder, TOMB_CAST_BAT, joints, JOINTS);

    // One animation to a state, and each leads to all the others.
    static const struct {
        int frames, speed, sound;
    } CLIPS[] = {[HANGING] = {24, 0, 0},
                 [FLYING] = {9, 40, TOMB_NOISE_WINGS},
                 [BITING] = {7, 6, TOMB_NOISE_SQUEAK},
                 [FALLING] = {16, 0, TOMB_NOISE_SQUEAK},
                 [DEAD] = {8, 0, TOMB_NOISE_PAWS}};
    static const TombDispatchDesc EXITS[] = {
        {FLYING, 0, 24, 1, 0}, {BITING, 0, 24, 2, 0}, {FALLING, 0, 24, 3, 0}, {DEAD, 0, 24, 4, 0}};
    for (int state = HANGING; state <= DEAD; state++) {
        const TombCommandDesc commands[] = {{TOMB_CODE_SOUND, {1, CLIPS[state].sound}}, {.code = TOMB_CODE_FINISH}};
        const TombAnimationDesc desc = {.state = state,
                                        .frames = CLIPS[state].frames,
                                        .speed = CLIPS[state].speed * 65536,
                                        .next_animation = state - HANGING,
                                        .next_frame = state == DEAD ? CLIPS[DEAD].frames - 1 : 0,
                                        .dispatches = EXITS,
                                        .dispatch_count = state == DEAD ? 0 : (int)TERN_COUNT(EXITS),
                                        .commands = commands,
                                        .command_count = (state != HANGING) + (state == DEAD)};
        tomb_animate_with(builder, desc, pose_bat, &state);
    }
}
