// From a stance to joint rotations, with two-bone inverse kinematics for pinned limbs.
#include "pose.h"

const TombJointDesc tomb_skeleton[TOMB_BONE_COUNT] = {
    {.parent = -1},
    {.parent = 0, .offset = {-38, 16, 0}},
    {.parent = 1, .offset = {0, 176, 0}},
    {.parent = 2, .offset = {0, 172, 0}},
    {.parent = 0, .offset = {38, 16, 0}},
    {.parent = 4, .offset = {0, 176, 0}},
    {.parent = 5, .offset = {0, 172, 0}},
    {.parent = 0, .offset = {0, -36, 0}},
    {.parent = 7, .offset = {78, -150, 0}},
    {.parent = 8, .offset = {0, 122, 0}},
    {.parent = 9, .offset = {0, 112, 0}},
    {.parent = 7, .offset = {-78, -150, 0}},
    {.parent = 11, .offset = {0, 122, 0}},
    {.parent = 12, .offset = {0, 112, 0}},
    {.parent = 7, .offset = {0, -178, 0}},
};

// From the ankle and from the wrist, as the meshes have them.
static const TernVec3 HEEL = {0, 34, -30}, TOE = {0, 34, 74}, PALM = {0, 38, -10};

typedef struct Frame {
    TernVec3 position;
    TernQuat rotation;
} Frame;

typedef struct Chain {
    int bone;
    float side; // -1 on the left.
    bool arm;
} Chain;

static const Chain LEGS[2] = {{TOMB_BONE_LEFT_LEG, -1, false}, {TOMB_BONE_RIGHT_LEG, 1, false}};
static const Chain ARMS[2] = {{TOMB_BONE_LEFT_ARM, -1, true}, {TOMB_BONE_RIGHT_ARM, 1, true}};

static TernVec3 offset_of(int bone)
{
    const TombVec16 offset = tomb_skeleton[bone].offset;
    return tern_vec3(offset.x, offset.y, offset.z);
}

static TernQuat about(TernVec3 axis, float degrees)
{
    return degrees == 0 ? tern_quat_identity() : tern_quat_from_axis_angle(axis, TERN_DEGREES(degrees));
}

static TernQuat pitch(float degrees)
{
    return about(tern_vec3(1, 0, 0), degrees);
}

static TernQuat yaw(float degrees)
{
    return about(tern_vec3(0, 1, 0), degrees);
}

static TernQuat roll(float degrees)
{
    return about(tern_vec3(0, 0, 1), degrees);
}

static TernQuat rotation_of(TombPoseTurn turn)
{
    return tern_quat_mul(tern_quat_mul(yaw(turn.turn), pitch(-turn.lean)), roll(turn.tilt));
}

static TernVec3 point_in(Frame frame, TernVec3 point)
{
    return tern_vec3_add(frame.position, tern_quat_rotate(frame.rotation, point));
}

static void place_trunk(const TombStance *stance, Frame *hips, Frame *chest)
{
    *hips = (Frame){{stance->hips.x, -stance->hips.up, stance->hips.ahead}, rotation_of(stance->body)};
    *chest =
        (Frame){point_in(*hips, offset_of(TOMB_BONE_CHEST)), tern_quat_mul(hips->rotation, rotation_of(stance->chest))};
}

static Frame upper_bone(Frame parent, Chain chain, const TombLimb *limb)
{
    const TernQuat turn = tern_quat_mul(pitch(limb->swing), roll(-chain.side * limb->spread));
    return (Frame){point_in(parent, offset_of(chain.bone)), tern_quat_mul(parent.rotation, turn)};
}

// The ankle or wrist, in the upper bone's space. Elbows bend forward and knees back.
static TernVec3 limb_end(Chain chain, float bend)
{
    const TernVec2 lower = tern_vec2_scale(tern_vec2_from_angle(TERN_DEGREES(bend)), offset_of(chain.bone + 2).y);
    return tern_vec3(0, offset_of(chain.bone + 1).y + lower.x, chain.arm ? lower.y : -lower.y);
}

static TernQuat pinned_rotation(Chain chain, const TombLimb *limb)
{
    return tern_quat_mul(yaw(chain.side * limb->splay), pitch(chain.arm ? limb->aim + 90 : limb->aim));
}

// From where a limb is pinned to its ankle or wrist.
static TernVec3 pin_to_end(Chain chain, const TombLimb *limb, TernQuat rotation)
{
    const TernVec3 contact = chain.arm ? PALM : limb->aim > 0 ? HEEL : TOE;
    return tern_vec3_sub(tern_vec3(0, 0, chain.arm ? 0 : contact.z), tern_quat_rotate(rotation, contact));
}

static void settle_limb(Frame parent, Chain chain, TombLimb *limb)
{
    if (limb->pin > 0) {
        return;
    }
    const TernVec3 end = point_in(upper_bone(parent, chain, limb), limb_end(chain, limb->bend));
    const TernVec3 at = tern_vec3_sub(end, pin_to_end(chain, limb, pinned_rotation(chain, limb)));
    limb->at = (TombPosePoint){chain.side * at.x, -at.y, at.z};
}

void tomb_stance_settle(TombStance *stance)
{
    Frame hips, chest;
    place_trunk(stance, &hips, &chest);
    for (int side = 0; side < 2; side++) {
        settle_limb(hips, LEGS[side], &stance->legs[side]);
        settle_limb(chest, ARMS[side], &stance->arms[side]);
    }
}

static void mirror_turn(TombPoseTurn *turn)
{
    *turn = (TombPoseTurn){turn->lean, -turn->turn, -turn->tilt};
}

void tomb_stance_mirror(TombStance *stance)
{
    const TombStance was = *stance;
    stance->hips.x = -was.hips.x;
    mirror_turn(&stance->body);
    mirror_turn(&stance->chest);
    mirror_turn(&stance->head);
    for (int side = 0; side < 2; side++) {
        stance->legs[side] = was.legs[1 - side];
        stance->arms[side] = was.arms[1 - side];
    }
}

int16_t tomb_keyframe_angle(float degrees)
{
    return (int16_t)(uint16_t)((uint32_t)(int32_t)tern_round(degrees * (1024.0f / 360)) * 64);
}

static TombVec16 angles_of(float pitch_degrees, float yaw_degrees, float roll_degrees)
{
    return (TombVec16){tomb_keyframe_angle(pitch_degrees), tomb_keyframe_angle(yaw_degrees),
                       tomb_keyframe_angle(roll_degrees)};
}

static TombVec16 angles_between(TernQuat parent, TernQuat child)
{
    const TernVec3 radians = tern_quat_to_euler(tern_quat_mul(tern_quat_inverse(parent), child));
    const TernVec3 degrees = tern_vec3_scale(radians, 180 / TERN_PI);
    return angles_of(degrees.x, degrees.y, degrees.z);
}

// Bends the limb to the target's distance, then turns it there the shortest way. Returns the bend.
static float reach_for(Frame *upper, Chain chain, TernVec3 target)
{
    const float a = offset_of(chain.bone + 1).y, b = offset_of(chain.bone + 2).y;
    const TernVec3 way = tern_vec3_sub(target, upper->position);
    const float bend = tern_acos((tern_vec3_dot(way, way) - a * a - b * b) / (2 * a * b)) * (180 / TERN_PI);
    const TernQuat turn = tern_quat_between(tern_quat_rotate(upper->rotation, limb_end(chain, bend)), way);
    upper->rotation = tern_quat_mul(turn, upper->rotation);
    return bend;
}

static void solve_limb(Frame parent, Chain chain, const TombLimb *limb, TombVec16 rotations[3])
{
    const float way = chain.arm ? 1.0f : -1.0f;
    const float twist = chain.arm ? chain.side * 65 : 0; // A free hand's palm faces the body.
    Frame upper = upper_bone(parent, chain, limb);
    if (limb->pin <= 0) {
        rotations[0] = angles_between(parent.rotation, upper.rotation);
        rotations[1] = angles_of(way * limb->bend, 0, 0);
        rotations[2] = angles_of(limb->flex, twist, 0);
        return;
    }
    TernQuat tip = pinned_rotation(chain, limb);
    const TernVec3 at = {chain.side * limb->at.x, -limb->at.up, limb->at.ahead};
    const TernVec3 pinned = tern_vec3_add(at, pin_to_end(chain, limb, tip));
    const TernVec3 loose = point_in(upper, limb_end(chain, limb->bend));
    const float bend = reach_for(&upper, chain, tern_vec3_lerp(loose, pinned, limb->pin));
    const TernQuat lower = tern_quat_mul(upper.rotation, pitch(way * bend));
    if (limb->pin < 1) {
        tip = tern_quat_nlerp(tern_quat_mul(lower, tern_quat_mul(yaw(twist), pitch(limb->flex))), tip, limb->pin);
    }
    rotations[0] = angles_between(parent.rotation, upper.rotation);
    rotations[1] = angles_of(way * bend, 0, 0);
    rotations[2] = angles_between(lower, tip);
}

void tomb_stance_solve(const TombStance *stance, TombKeyframeDesc *keyframe)
{
    Frame hips, chest;
    place_trunk(stance, &hips, &chest);
    *keyframe =
        (TombKeyframeDesc){.offset = {(int16_t)tern_round(hips.position.x), (int16_t)tern_round(hips.position.y),
                                      (int16_t)tern_round(hips.position.z)}};
    TombVec16 *rotations = keyframe->rotations;
    rotations[TOMB_BONE_HIPS] = angles_of(-stance->body.lean, stance->body.turn, stance->body.tilt);
    rotations[TOMB_BONE_CHEST] = angles_of(-stance->chest.lean, stance->chest.turn, stance->chest.tilt);
    rotations[TOMB_BONE_HEAD] = angles_of(-stance->head.lean, stance->head.turn, stance->head.tilt);
    for (int side = 0; side < 2; side++) {
        solve_limb(hips, LEGS[side], &stance->legs[side], &rotations[LEGS[side].bone]);
        solve_limb(chest, ARMS[side], &stance->arms[side], &rotations[ARMS[side].bone]);
    }
}
