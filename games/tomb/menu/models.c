#include "models.h"

#include "designs.h"

enum {
    PASSPORT_FRAMES = 30,
    LEAVES = TERN_COUNT(tomb_passport_parts),
};

static int16_t angle_of(float degrees)
{
    return (int16_t)(uint16_t)(int32_t)(degrees * 65536 / 360);
}

// The level's space has y and z the other way.
static TombVec16 rotation_of(float x, float y, float z)
{
    return (TombVec16){angle_of(x), angle_of(-y), angle_of(-z)};
}

// A level's models face +z, which is away from the viewer that parts are given for.
static TombVec16 facing_of(float x, float y, float z)
{
    return rotation_of(x, y + 180, z);
}

static void add_design(TombBuilder *builder, const TombDesign *design)
{
    const TombKeyframeDesc rest = {.rotations = {facing_of(design->turn.x, design->turn.y, design->turn.z)}};
    tomb_build_model(builder, design->type, &(TombJointDesc){.mesh = tomb_build_parts(builder, design->parts)}, 1);
    tomb_build_animation(builder, &(TombAnimationDesc){.keyframes = &rest, .keyframe_count = 1});
}

static void add_passports(TombBuilder *builder)
{
    TombJointDesc joints[LEAVES] = {0};
    TombKeyframeDesc frames[PASSPORT_FRAMES] = {0};
    for (int i = 0; i < LEAVES; i++) {
        joints[i].mesh = tomb_build_parts(builder, tomb_passport_parts[i]);
    }
    for (int frame = 0; frame < PASSPORT_FRAMES; frame++) {
        // How far each has gone over to the left: the back cover last, which shuts it again.
        float over[LEAVES];
        for (int i = 0; i < LEAVES; i++) {
            const int end = TOMB_PASSPORT_FIRST_PAGE + (i + LEAVES - 1) % LEAVES * TOMB_PASSPORT_PAGE_FRAMES;
            over[i] = tern_smoothstep((float)(i == 1 ? 0 : end - TOMB_PASSPORT_PAGE_FRAMES), (float)end, (float)frame);
        }
        frames[frame].rotations[0] = facing_of(0, -12 * over[1] - 156 * over[0], 8 * (1 - over[1]));
        for (int i = 1; i < LEAVES; i++) {
            frames[frame].rotations[i] = rotation_of(0, -156 * (over[i] - over[0]), 0);
        }
    }
    tomb_build_model(builder, TOMB_MODEL_PASSPORT, joints, LEAVES);
    tomb_build_animation(
        builder,
        &(TombAnimationDesc){.frames = PASSPORT_FRAMES, .keyframes = frames, .keyframe_count = PASSPORT_FRAMES});
    tomb_build_model(builder, TOMB_MODEL_SHUT_PASSPORT, joints, LEAVES);
    tomb_build_animation(builder, &(TombAnimationDesc){.keyframes = frames, .keyframe_count = 1});
}

static void add_compass(TombBuilder *builder)
{
    TombJointDesc joints[] = {
        {0}, {.offset = {0, 0, -TOMB_COMPASS_HEIGHT}}, {.offset = {0, -TOMB_COMPASS_RADIUS, -TOMB_COMPASS_HEIGHT}}};
    TombKeyframeDesc frames[TOMB_COMPASS_OPEN + 1];
    for (size_t i = 0; i < TERN_COUNT(joints); i++) {
        joints[i].mesh = tomb_build_parts(builder, tomb_compass_parts[i]);
    }
    for (int frame = 0; frame <= TOMB_COMPASS_OPEN; frame++) {
        const float lid = -110 * tern_smoothstep(0, TOMB_COMPASS_OPEN, (float)frame);
        frames[frame] =
            (TombKeyframeDesc){.rotations = {facing_of(-90, 0, 0), rotation_of(90, 0, 0), rotation_of(lid, 0, 0)}};
    }
    tomb_build_model(builder, TOMB_MODEL_COMPASS, joints, TERN_COUNT(joints));
    tomb_build_animation(
        builder,
        &(TombAnimationDesc){.frames = TERN_COUNT(frames), .keyframes = frames, .keyframe_count = TERN_COUNT(frames)});
}

static void add_models(TombBuilder *builder, int below)
{
    add_passports(builder);
    add_compass(builder);
    for (const TombDesign *design = tomb_designs; design->type && design->type < below; design++) {
        add_design(builder, design);
    }
}

void tomb_add_menu_models(TombBuilder *builder)
{
    add_models(builder, TOMB_MODEL_LANGUAGE);
}

TombLevelData *tomb_menu_models_create(void)
{
    TombBuilder *builder = tomb_builder_create();
    add_models(builder, INT32_MAX);
    return tomb_builder_finish(builder);
}
