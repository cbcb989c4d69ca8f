// Checks of models and their animations.
#include "inspection.h"

enum {
    KEYFRAME_HEAD = 10, ///< Words, of which the last counts the rotations.
    TREE_POP = 1,
    TREE_PUSH = 2,
};

static bool keyframes_are_whole(Inspection *inspection, uint32_t byte_offset, uint32_t count)
{
    const TombLevelData *level = inspection->level;
    if (byte_offset % 2 || !tomb_range_fits(byte_offset / 2, KEYFRAME_HEAD, level->frames.count)) {
        return false;
    }
    const uint16_t *rotations = &level->frames.items[byte_offset / 2 + KEYFRAME_HEAD - 1];
    const size_t stride = KEYFRAME_HEAD + 2u * *rotations;
    bool whole = tomb_range_fits(byte_offset / 2, (int64_t)(stride * count), level->frames.count) &&
                 tomb_inspection_spend(inspection, count);
    for (size_t i = 1; whole && i < count; i++) {
        whole = rotations[i * stride] == *rotations;
    }
    return whole;
}

/// Returns how many blank keyframes it needs after the end of the pool.
static uint32_t inspect_frames(Inspection *inspection, uint32_t index, TombAnimation *animation)
{
    if (animation->last < animation->first || animation->last > INT16_MAX) {
        tomb_inspection_warn(inspection, "animation %u: its frames cannot run from %d to %d; it has one", index,
                             animation->first, animation->last);
        animation->last = animation->first = TERN_MIN(animation->first, INT16_MAX);
    }
    if (!animation->rate) {
        tomb_inspection_warn(inspection, "animation %u: its rate is 0; taken as 1", index);
        animation->rate = 1;
    }
    const int length = animation->last - animation->first;
    const int64_t gain = (int64_t)animation->acceleration * (length + 1);
    if (TERN_MAX(gain, -gain) + TERN_MAX((int64_t)animation->speed, -(int64_t)animation->speed) > INT32_MAX) {
        tomb_inspection_warn(inspection, "animation %u: its speed overflows; it stands still", index);
        animation->speed = animation->acceleration = 0;
    }
    const uint32_t keyframes = (uint32_t)((length + animation->rate - 1) / animation->rate + 1);
    if (keyframes_are_whole(inspection, animation->frame_offset, keyframes)) {
        return 0;
    }
    tomb_inspection_warn(inspection, "animation %u: there are no %u like keyframes at byte %u; it shows the rest pose",
                         index, keyframes, animation->frame_offset);
    animation->frame_offset = 2 * inspection->level->frames.count;
    return keyframes;
}

static void inspect_commands(Inspection *inspection, uint32_t index, TombAnimation *animation)
{
    static const uint32_t WORDS[] = {[1] = 4, [2] = 3, [3] = 1, [4] = 1, [5] = 3, [6] = 3};
    const TombLevelData *level = inspection->level;
    uint32_t at = animation->first_command;
    for (uint16_t i = 0; i < animation->command_count && tomb_inspection_spend(inspection, 1); i++) {
        const int code = at < level->commands.count ? level->commands.items[at] : 0;
        if (code < 1 || code >= (int)TERN_COUNT(WORDS) || !tomb_range_fits(at, WORDS[code], level->commands.count)) {
            tomb_inspection_warn(
                inspection, "animation %u, command %d: word %u starts no whole command; it and the rest are dropped",
                index, i, at);
            animation->command_count = i;
            break;
        }
        at += WORDS[code];
    }
    animation->first_command = animation->command_count ? animation->first_command : 0;
}

/// Holds a frame within an animation.
static int hold_frame(Inspection *inspection, const char *owner, uint32_t index, int target, int frame)
{
    const TombAnimation *animation = &inspection->level->animations.items[target];
    const int held = TERN_MAX(animation->first, TERN_MIN(frame, animation->last));
    if (held != frame) {
        tomb_inspection_warn(inspection,
                             "%s %u: it goes to frame %d of animation %d, which runs from %d to %d; taken as %d", owner,
                             index, frame, target, animation->first, animation->last, held);
    }
    return held;
}

static void inspect_links(Inspection *inspection, uint32_t index, TombAnimation *animation)
{
    const TombLevelData *level = inspection->level;
    if (animation->next_animation >= level->animations.count) {
        tomb_inspection_warn(inspection, "animation %u: there is no animation %d to follow it; it repeats", index,
                             animation->next_animation);
        animation->next_animation = (uint16_t)index;
        animation->next_frame = animation->first;
    }
    animation->next_frame =
        (uint16_t)hold_frame(inspection, "animation", index, animation->next_animation, animation->next_frame);
    if (animation->change_count &&
        !tomb_range_fits(animation->first_change, animation->change_count, level->changes.count)) {
        tomb_inspection_warn(inspection, "animation %u: there are no %d state changes from %d; dropped", index,
                             animation->change_count, animation->first_change);
        animation->change_count = 0;
    }
    animation->first_change = animation->change_count ? animation->first_change : 0;
}

static void inspect_dispatches(Inspection *inspection)
{
    const TombLevelData *level = inspection->level;
    for (uint32_t i = 0; i < level->changes.count; i++) {
        TombStateChange *change = &level->changes.items[i];
        if (!tomb_range_fits(change->first_dispatch, change->dispatch_count, level->dispatches.count)) {
            tomb_inspection_warn(inspection, "state change %u: there are no %d dispatches from %d; dropped", i,
                                 change->dispatch_count, change->first_dispatch);
            change->dispatch_count = change->first_dispatch = 0;
        }
    }
    for (uint32_t i = 0; i < level->dispatches.count; i++) {
        TombDispatch *dispatch = &level->dispatches.items[i];
        if (tomb_range_fits(dispatch->animation, 1, level->animations.count)) {
            dispatch->frame = (int16_t)hold_frame(inspection, "dispatch", i, dispatch->animation, dispatch->frame);
        } else {
            tomb_inspection_warn(inspection, "dispatch %u: there is no animation %d; never taken", i,
                                 dispatch->animation);
            *dispatch = (TombDispatch){.low = 1, .high = 0};
        }
    }
}

static void inspect_tree(Inspection *inspection, const TombModel *model)
{
    int depth = 0;
    for (uint32_t mesh = 1; mesh < model->mesh_count && tomb_inspection_spend(inspection, 1); mesh++) {
        int32_t *node = &inspection->level->trees.items[model->tree + 4 * (mesh - 1)];
        if (node[0] & TREE_POP && !depth) {
            tomb_inspection_warn(inspection,
                                 "model of type %u, mesh %u: it pops an empty stack; it hangs on the mesh before",
                                 model->type, mesh);
            node[0] &= ~TREE_POP;
        }
        depth += (node[0] & TREE_PUSH ? 1 : 0) - (node[0] & TREE_POP);
        for (int axis = 1; axis < 4; axis++) {
            if (node[axis] < INT16_MIN || node[axis] > INT16_MAX) {
                tomb_inspection_warn(inspection, "model of type %u, mesh %u: it is %d from its parent; taken as 0",
                                     model->type, mesh, node[axis]);
                node[axis] = 0;
            }
        }
    }
}

static bool keep_model(Inspection *inspection, void *item, uint32_t index, const void *context)
{
    (void)context;
    const TombLevelData *level = inspection->level;
    TombModel *model = item;
    if (model->type > INT16_MAX) {
        return tomb_inspection_warn(inspection, "model %u: there is no type %u; dropped", index, model->type);
    }
    if (!model->mesh_count || !tomb_range_fits(model->first_mesh, model->mesh_count, level->mesh_pointers.count)) {
        return tomb_inspection_warn(inspection, "model of type %u: there are no %d meshes from %d; dropped",
                                    model->type, model->mesh_count, model->first_mesh);
    }
    model->tree = model->mesh_count > 1 ? model->tree : 0;
    if (!tomb_range_fits(model->tree, 4 * (model->mesh_count - 1), level->trees.count)) {
        return tomb_inspection_warn(inspection, "model of type %u: its tree at %u is not whole; dropped", model->type,
                                    model->tree);
    }
    inspect_tree(inspection, model);
    if (model->animation != TOMB_NO_ANIMATION && model->animation >= level->animations.count) {
        tomb_inspection_warn(inspection, "model of type %u: there is no animation %d; it has none", model->type,
                             model->animation);
        model->animation = TOMB_NO_ANIMATION;
    }
    return true;
}

static bool keep_static_type(Inspection *inspection, void *item, uint32_t index, const void *context)
{
    (void)context;
    const TombStaticType *type = item;
    return type->mesh < inspection->level->mesh_pointers.count ||
           tomb_inspection_warn(inspection, "static mesh type %u: there is no mesh %d; dropped", index, type->mesh);
}

void tomb_inspect_models(Inspection *inspection)
{
    TombLevelData *level = inspection->level;
    uint32_t blanks = 0;
    for (uint32_t i = 0; i < level->animations.count; i++) {
        const uint32_t needed = inspect_frames(inspection, i, &level->animations.items[i]);
        blanks = TERN_MAX(blanks, needed);
        inspect_commands(inspection, i, &level->animations.items[i]);
    }
    for (uint32_t i = 0; i < level->animations.count; i++) {
        inspect_links(inspection, i, &level->animations.items[i]);
    }
    inspect_dispatches(inspection);
    TOMB_SIFT(inspection, level->models, keep_model, NULL);
    TOMB_SIFT(inspection, level->static_types, keep_static_type, NULL);
    for (uint32_t i = 0; i < level->models.count; i++) {
        TombModel *model = &level->models.items[i];
        if (!keyframes_are_whole(inspection, model->frame_offset, 1)) { // Editors leave it so where nothing reads it.
            model->frame_offset = 2 * level->frames.count;
            blanks = TERN_MAX(blanks, 1);
        }
    }
    if (blanks) {
        TOMB_LENGTHEN(level, level->frames, blanks * KEYFRAME_HEAD);
    }
}
