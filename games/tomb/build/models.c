// Jointed models and their animations.
#include "draft.h"

enum {
    TREE_POP = 1,
    TREE_PUSH = 2,
    ROTATION_STEP = 64,
};

static int32_t tree_flags(const TombJointDesc *joints, int count, int joint)
{
    const int parent = joints[joint].parent;
    int ancestor = joint - 1;
    while (ancestor > 0 && ancestor > parent) {
        ancestor = joints[ancestor].parent;
    }
    TERN_ASSERT(ancestor == parent, "joint %d is not in depth-first order", joint);
    int32_t flags = parent == joint - 1 ? 0 : TREE_POP;
    for (int later = joint + 1; later < count; later++) {
        flags |= joints[later].parent == parent ? TREE_PUSH : 0;
    }
    return flags;
}

void tomb_build_model(TombBuilder *builder, int type, const TombJointDesc *joints, int joint_count)
{
    TombLevelData *level = builder->level;
    TERN_ASSERT(joint_count > 0 && joint_count <= TOMB_MOST_JOINTS, "model %d has %d joints", type, joint_count);
    tomb_draft_end_model(builder);
    builder->model.record = (TombModel){
        .type = (uint32_t)type,
        .mesh_count = (uint16_t)joint_count,
        .first_mesh = (uint16_t)level->mesh_pointers.count,
        .tree = level->trees.count,
        .frame_offset = 2 * level->frames.count,
        .animation = (uint16_t)level->animations.count,
    };
    builder->model.first_animation = level->animations.count;
    builder->model.first_dispatch = level->dispatches.count;
    for (int i = 0; i < joint_count; i++) {
        TERN_ASSERT((uint32_t)joints[i].mesh < level->meshes.count, "joint %d names a missing mesh", i);
        builder->model.joints[i] = joints[i];
        DRAFT_PUSH(&level->arena, level->mesh_pointers, (uint32_t)joints[i].mesh);
        if (i > 0) {
            const int32_t node[] = {tree_flags(joints, joint_count, i), joints[i].offset.x, joints[i].offset.y,
                                    joints[i].offset.z};
            DRAFT_EXTEND(&level->arena, level->trees, node, 4);
        }
    }
}

static uint32_t steps_of(int16_t angle)
{
    return ((uint16_t)angle + ROTATION_STEP / 2u) / ROTATION_STEP % 1024;
}

static TernQuat turn(TernVec3 axis, int16_t angle)
{
    return tern_quat_from_axis_angle(axis, (float)steps_of(angle) * (TERN_TAU / 1024));
}

static TernVec3 vector_of(TombVec16 point)
{
    return tern_vec3(point.x, point.y, point.z);
}

TombBounds tomb_build_pose_bounds(const TombBuilder *builder, const TombKeyframeDesc *keyframe)
{
    TernAffine poses[TOMB_MOST_JOINTS];
    TernVec3 min = tern_vec3(INT16_MAX, INT16_MAX, INT16_MAX), max = tern_vec3_scale(min, -1);
    for (int i = 0; i < builder->model.record.mesh_count; i++) {
        const TombJointDesc *joint = &builder->model.joints[i];
        const TombVec16 angles = keyframe->rotations[i];
        const TernQuat rotation =
            tern_quat_mul(tern_quat_mul(turn(tern_vec3(0, 1, 0), angles.y), turn(tern_vec3(1, 0, 0), angles.x)),
                          turn(tern_vec3(0, 0, 1), angles.z));
        const TernAffine local =
            tern_affine_from_trs(vector_of(i ? joint->offset : keyframe->offset), rotation, tern_vec3(1, 1, 1));
        poses[i] = i ? tern_affine_mul(&poses[joint->parent], &local) : local;
        const TombMesh *mesh = &builder->level->meshes.items[joint->mesh];
        for (uint32_t v = 0; v < mesh->vertices.count; v++) {
            const TernVec3 point = tern_affine_point(&poses[i], vector_of(mesh->vertices.items[v]));
            min = tern_vec3_min(min, point);
            max = tern_vec3_max(max, point);
        }
    }
    return min.x <= max.x ? (TombBounds){tomb_draft_round(min), tomb_draft_round(max)} : (TombBounds){0};
}

static void add_keyframe(TombBuilder *builder, const TombKeyframeDesc *keyframe)
{
    TombLevelData *level = builder->level;
    TombBounds box = keyframe->bounds;
    if (!(box.min.x | box.min.y | box.min.z | box.max.x | box.max.y | box.max.z)) {
        box = tomb_build_pose_bounds(builder, keyframe);
    }
    const TombVec16 offset = keyframe->offset;
    const int16_t count = (int16_t)builder->model.record.mesh_count;
    const int16_t head[] = {box.min.x, box.max.x, box.min.y, box.max.y, box.min.z,
                            box.max.z, offset.x,  offset.y,  offset.z,  count};
    uint32_t rotations[TOMB_MOST_JOINTS];
    for (int i = 0; i < count; i++) {
        const TombVec16 angles = keyframe->rotations[i];
        rotations[i] = steps_of(angles.x) << 20 | steps_of(angles.y) << 10 | steps_of(angles.z);
    }
    DRAFT_EXTEND(&level->arena, level->frames, head, TERN_COUNT(head));
    DRAFT_EXTEND(&level->arena, level->frames, rotations, 2 * (size_t)count);
}

/// One state change for each goal. Their targets are counted as in the descriptor until the model ends.
static void add_dispatches(TombLevelData *level, TombAnimation *animation, const TombAnimationDesc *desc)
{
    const TombDispatchDesc *list = desc->dispatches;
    for (int i = 0; i < desc->dispatch_count; i++) {
        int earliest = 0;
        while (list[earliest].goal != list[i].goal) {
            earliest++;
        }
        if (earliest < i) {
            continue;
        }
        TombStateChange change = {.goal = (uint16_t)list[i].goal, .first_dispatch = (uint16_t)level->dispatches.count};
        for (int k = i; k < desc->dispatch_count; k++) {
            if (list[k].goal == list[i].goal) {
                const TombDispatch dispatch = {(int16_t)(animation->first + list[k].low),
                                               (int16_t)TERN_MIN(animation->first + list[k].high, INT16_MAX),
                                               (int16_t)list[k].animation, (int16_t)list[k].frame};
                DRAFT_PUSH(&level->arena, level->dispatches, dispatch);
                change.dispatch_count++;
            }
        }
        DRAFT_PUSH(&level->arena, level->changes, change);
        animation->change_count++;
    }
}

static void add_command(TombLevelData *level, const TombAnimation *animation, const TombCommandDesc *command)
{
    static const int VALUES[] = {
        [TOMB_CODE_MOVE] = 3, [TOMB_CODE_JUMP] = 2, [TOMB_CODE_SOUND] = 2, [TOMB_CODE_EFFECT] = 2};
    TERN_ASSERT(command->code >= TOMB_CODE_MOVE && command->code <= TOMB_CODE_EFFECT, "no command has the code %d",
                (int)command->code);
    DRAFT_PUSH(&level->arena, level->commands, (int16_t)command->code);
    for (int i = 0; i < VALUES[command->code]; i++) {
        const bool is_frame = i == 0 && command->code >= TOMB_CODE_SOUND;
        DRAFT_PUSH(&level->arena, level->commands, (int16_t)(command->values[i] + (is_frame ? animation->first : 0)));
    }
}

int tomb_build_animation(TombBuilder *builder, const TombAnimationDesc *desc)
{
    static const TombKeyframeDesc REST = {0};
    TombLevelData *level = builder->level;
    TERN_ASSERT(builder->model.record.mesh_count, "add a model before its animations");
    const int number = (int)(level->animations.count - builder->model.first_animation);
    const int frames = tomb_draft_default(desc->frames, 1), rate = tomb_draft_default(desc->rate, 1);
    const int first = number ? level->animations.items[level->animations.count - 1].last + 1 : 0;
    TERN_ASSERT(first + frames < INT16_MAX && rate <= UINT8_MAX, "animation %d does not fit the format", number);
    TombAnimation animation = {
        .frame_offset = 2 * level->frames.count,
        .rate = (uint8_t)rate,
        .state = (uint16_t)desc->state,
        .speed = desc->speed,
        .acceleration = desc->acceleration,
        .first = (uint16_t)first,
        .last = (uint16_t)(first + frames - 1),
        .next_animation = (uint16_t)desc->next_animation,
        .next_frame = (uint16_t)desc->next_frame,
        .first_change = (uint16_t)level->changes.count,
        .command_count = (uint16_t)desc->command_count,
        .first_command = (uint16_t)level->commands.count,
    };
    for (int i = 0; i <= (frames + rate - 2) / rate; i++) {
        add_keyframe(builder, desc->keyframe_count ? &desc->keyframes[TERN_MIN(i, desc->keyframe_count - 1)] : &REST);
    }
    add_dispatches(level, &animation, desc);
    for (int i = 0; i < desc->command_count; i++) {
        add_command(level, &animation, &desc->commands[i]);
    }
    DRAFT_PUSH(&level->arena, level->animations, animation);
    return number;
}

static const TombAnimation *target_of(const TombBuilder *builder, int number)
{
    const uint32_t index = builder->model.first_animation + (uint32_t)number;
    TERN_ASSERT(number >= 0 && index < builder->level->animations.count, "model %u has no animation %d to go to",
                builder->model.record.type, number);
    return &builder->level->animations.items[index];
}

void tomb_draft_end_model(TombBuilder *builder)
{
    TombLevelData *level = builder->level;
    TombModel model = builder->model.record;
    if (!model.mesh_count) {
        return;
    }
    if (builder->model.first_animation == level->animations.count) {
        tomb_build_animation(builder, &(TombAnimationDesc){0});
    }
    for (uint32_t i = builder->model.first_animation; i < level->animations.count; i++) {
        TombAnimation *animation = &level->animations.items[i];
        animation->next_frame =
            (uint16_t)(animation->next_frame + target_of(builder, animation->next_animation)->first);
        animation->next_animation = (uint16_t)(animation->next_animation + model.animation);
    }
    for (uint32_t i = builder->model.first_dispatch; i < level->dispatches.count; i++) {
        TombDispatch *dispatch = &level->dispatches.items[i];
        dispatch->frame = (int16_t)(dispatch->frame + target_of(builder, dispatch->animation)->first);
        dispatch->animation = (int16_t)(dispatch->animation + model.animation);
    }
    builder->model.record.mesh_count = 0;
    for (uint32_t i = 0; i < level->models.count; i++) {
        if (level->models.items[i].type == model.type) {
            return;
        }
    }
    DRAFT_PUSH(&level->arena, level->models, model);
}
