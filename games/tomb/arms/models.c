// The explorer's guns, and how her arms hold them. A hand's fingers point along +y, and its back is toward +z.
#include "models.h"

#include "../explorer/figure.h"
#include "../explorer/pose.h"
#include "parts.h"

#define IRON ((TombPaint){.color = 0x40444e})
#define STEEL ((TombPaint){.color = 0xb4bac4})
#define WOOD ((TombPaint){.color = 0x80502c})
#define LEATHER ((TombPaint){.color = 0x52321c})
#define BRASS ((TombPaint){.color = 0xe0b848})

// Half as wide, and from one corner to the other in y and z.
static void slab(TombShape *shape, float half, TernVec2 from, TernVec2 to, TombPaint paint)
{
    tomb_shape_box(shape, tern_vec3(-half, from.x, from.y), tern_vec3(half, to.x, to.y), paint);
}

static void shape_gun(TombShape *shape, TombGun gun)
{
    if (gun == TOMB_SHOTGUN) {
        slab(shape, 9, tern_vec2(-130, 2), tern_vec2(30, 40), WOOD);
        slab(shape, 10, tern_vec2(30, 12), tern_vec2(120, 46), BRASS);
        slab(shape, 7, tern_vec2(120, 30), tern_vec2(370, 44), IRON);
        slab(shape, 11, tern_vec2(140, 10), tern_vec2(250, 31), WOOD);
        return;
    }
    slab(shape, 8, tern_vec2(24, -22), tern_vec2(50, 36), gun == TOMB_UZIS ? IRON : WOOD);
    if (gun == TOMB_UZIS) {
        slab(shape, 12, tern_vec2(-4, 32), tern_vec2(130, 66), IRON);
        slab(shape, 5, tern_vec2(130, 49), tern_vec2(172, 59), STEEL);
        slab(shape, 6, tern_vec2(28, -64), tern_vec2(46, -22), STEEL);
    } else {
        const TombPaint metal = gun == TOMB_MAGNUMS ? STEEL : IRON;
        slab(shape, 12, tern_vec2(34, 30), tern_vec2(80, 62), gun == TOMB_MAGNUMS ? STEEL : BRASS);
        slab(shape, gun == TOMB_MAGNUMS ? 9 : 6, tern_vec2(80, 46), tern_vec2(150, 61), metal);
    }
}

static void move(TombShape *shape, size_t first, TernVec3 position, TernVec3 degrees)
{
    const TernQuat rotation = tern_quat_from_euler(tern_vec3_scale(degrees, TERN_PI / 180));
    tomb_shape_transform(shape, first, tern_affine_from_trs(position, rotation, tern_vec3(1, 1, 1)));
}

static TombShape copy_of(const TombShape *shape)
{
    TombShape copy = {0};
    for (size_t i = 0; i < shape->vertices.count; i++) {
        tern_array_push(&copy.vertices, shape->vertices.items[i]);
    }
    for (size_t i = 0; i < shape->faces.count; i++) {
        tern_array_push(&copy.faces, shape->faces.items[i]);
    }
    return copy;
}

static int build_mesh(TombBuilder *builder, const TombShape *bare, int mesh, TombGun gun)
{
    TombShape shape = copy_of(bare);
    const size_t first = shape.vertices.count;
    if (mesh == TOMB_MESH_RIGHT_HAND || (mesh == TOMB_MESH_LEFT_HAND && gun != TOMB_SHOTGUN)) {
        shape_gun(&shape, gun);
    } else if (mesh == TOMB_MESH_TORSO) {
        shape_gun(&shape, gun);
        move(&shape, first, tern_vec3(22, -112, -84), tern_vec3(0, 0, 24));
    } else if (mesh == TOMB_MESH_LEFT_THIGH || mesh == TOMB_MESH_RIGHT_THIGH) {
        shape_gun(&shape, gun);
        slab(&shape, 14, tern_vec2(58, 24), tern_vec2(140, 68), LEATHER);
        move(&shape, first, tern_vec3(mesh == TOMB_MESH_LEFT_THIGH ? -48 : 48, -4, -36), tern_vec3(0, 0, 0));
    }
    return tomb_build_mesh(builder, &shape);
}

static bool is_swapped(int mesh, TombGun gun)
{
    const bool thigh = mesh == TOMB_MESH_LEFT_THIGH || mesh == TOMB_MESH_RIGHT_THIGH;
    return mesh == TOMB_MESH_LEFT_HAND || mesh == TOMB_MESH_RIGHT_HAND ||
           (gun == TOMB_SHOTGUN ? mesh == TOMB_MESH_TORSO : thigh) || (gun == TOMB_UZIS && mesh == TOMB_MESH_HEAD);
}

// A shoulder's pitch and yaw, and the pitch of the elbow and the wrist, in degrees. The yaw is to the right.
typedef struct ArmPose {
    float swing, turn, elbow, wrist;
} ArmPose;

typedef struct Key {
    int frame;
    ArmPose left, right;
} Key;

#define HANDS(swing, turn, elbow, wrist) \
    {swing, -(turn), elbow, wrist},      \
    {                                    \
        swing, turn, elbow, wrist        \
    }

static const Key hand_gun_keys[] = {
    {TOMB_HAND_LOWERED, HANDS(8, 6, 58, 6)},
    {TOMB_HAND_AIMED, HANDS(88, -2, 2, 0)},
    {TOMB_HAND_REACHING, HANDS(0, 0, 8, 0)},
    {TOMB_HAND_GRIPPED, HANDS(-38, 8, 62, -18)},
    {18, HANDS(-34, 8, 96, -14)},
    {TOMB_HAND_DRAWN, HANDS(8, 6, 58, 6)},
    {TOMB_HAND_RECOIL, HANDS(88, -2, 2, 0)},
    {TOMB_HAND_RECOIL + 1, HANDS(80, -2, 18, 8)},
    {TOMB_HAND_LAST, HANDS(88, -2, 2, 0)},
};

#define CARRYING        \
    {46, 56, 26, 10},   \
    {                   \
        -14, -34, 82, 6 \
    }
#define AIMING          \
    {76, 42, 4, 10},    \
    {                   \
        22, -4, 96, -28 \
    }
#define REACHING          \
    {0, 0, 10, 0},        \
    {                     \
        150, -10, 110, 40 \
    }

static const Key shotgun_keys[] = {
    {TOMB_LONG_LOWERED, CARRYING},
    {TOMB_LONG_RAISED, AIMING},
    {TOMB_LONG_REACHING, HANDS(0, 0, 8, 0)},
    {TOMB_LONG_GRIPPED, REACHING},
    {TOMB_LONG_DRAWN, CARRYING},
    {TOMB_LONG_AIMED, AIMING},
    {TOMB_LONG_AIMED + 3, {78, 42, 22, 10}, {6, -4, 124, -24}},
    {TOMB_LONG_PUMP, AIMING},
    {TOMB_LONG_PUMP + 6, {52, 52, 54, -8}, {18, -4, 104, -26}},
    {TOMB_LONG_PUMP + 12, AIMING},
    {TOMB_LONG_PUMPED, AIMING},
    {TOMB_LONG_STOWING, CARRYING},
    {TOMB_LONG_LET_GO, REACHING},
    {TOMB_LONG_STOWED, HANDS(0, 0, 8, 0)},
    {TOMB_LONG_LOWERING, AIMING},
    {TOMB_LONG_LAST, CARRYING},
};

static int16_t angle_between(float from, float to, float share)
{
    return tomb_keyframe_angle(from + (to - from) * share);
}

static void pose_arm(TombVec16 joints[3], ArmPose from, ArmPose to, float share)
{
    joints[0].x = angle_between(from.swing, to.swing, share);
    joints[0].y = angle_between(from.turn, to.turn, share);
    joints[1].x = angle_between(from.elbow, to.elbow, share);
    joints[2].x = angle_between(from.wrist, to.wrist, share);
}

static void add_poses(TombBuilder *builder, const Key *keys, size_t count)
{
    const int frames = keys[count - 1].frame + 1;
    TombKeyframeDesc *keyframes = tern_alloc((size_t)frames * sizeof *keyframes);
    for (const Key *key = keys; key + 1 < keys + count; key++) {
        for (int frame = key->frame; frame <= key[1].frame; frame++) {
            const float part = (float)(frame - key->frame) / (float)(key[1].frame - key->frame);
            const float eased = part * part * (3 - 2 * part);
            pose_arm(keyframes[frame].rotations + TOMB_MESH_LEFT_SHOULDER, key->left, key[1].left, eased);
            pose_arm(keyframes[frame].rotations + TOMB_MESH_RIGHT_SHOULDER, key->right, key[1].right, eased);
        }
    }
    tomb_build_animation(builder,
                         &(TombAnimationDesc){.frames = frames, .keyframes = keyframes, .keyframe_count = frames});
    tern_free(keyframes);
}

// Three crossed blades of fire, along +z.
static void add_flash(TombBuilder *builder)
{
    TombShape shape = {0};
    for (int blade = 0; blade < 6; blade++) {
        const size_t first = shape.vertices.count;
        const TernVec3 corners[4] = {{0, 0, 0}, {0, -30, 28}, {0, 0, blade % 2 ? 130 : 96}, {0, 30, 28}};
        tomb_shape_quad(&shape, corners, (TombPaint){.color = blade % 2 ? 0xfff0b0 : 0xf0c850});
        move(&shape, first, tern_vec3(0, 0, 0), tern_vec3(0, 0, 60 * (float)blade));
    }
    const size_t first = shape.vertices.count;
    const TombShapeRing rings[] = {{{0, 0, 0}, 0, 0}, {{0, 24, 0}, 22, 22}, {{0, 70, 0}, 0, 0}};
    tomb_shape_tube(&shape, rings, 3, 5, (TombPaint){.color = 0xfff0b0});
    move(&shape, first, tern_vec3(0, 0, 0), tern_vec3(90, 0, 0));
    tomb_build_model(builder, TOMB_TYPE_MUZZLE_FLASH, &(TombJointDesc){.mesh = tomb_build_mesh(builder, &shape)}, 1);
}

void tomb_add_guns(TombBuilder *builder)
{
    TombShape bare[TOMB_BONE_COUNT] = {0}, nothing = {0};
    tomb_shape_figure(builder, bare);
    const int unused = tomb_build_mesh(builder, &nothing);
    for (TombGun gun = 0; (int)gun < TOMB_GUN_COUNT; gun++) {
        TombJointDesc joints[TOMB_BONE_COUNT];
        for (int i = 0; i < TOMB_BONE_COUNT; i++) {
            joints[i] = tomb_skeleton[i];
            joints[i].mesh = is_swapped(i, gun) ? build_mesh(builder, &bare[i], i, gun) : unused;
        }
        tomb_build_model(builder, tomb_gun_facts(gun)->model, joints, TOMB_BONE_COUNT);
        if (gun == TOMB_PISTOLS) {
            add_poses(builder, hand_gun_keys, TERN_COUNT(hand_gun_keys));
        } else if (gun == TOMB_SHOTGUN) {
            add_poses(builder, shotgun_keys, TERN_COUNT(shotgun_keys));
        }
    }
    for (int i = 0; i < TOMB_BONE_COUNT; i++) {
        tern_array_free(&bare[i].vertices);
        tern_array_free(&bare[i].faces);
    }
    add_flash(builder);
}
