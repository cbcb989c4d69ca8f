// The calls that fill in TernAnimation and TernPose.
#include "plan.h"

static void fade_out(TernAnimation *animation, float seconds)
{
    TernClipFade fades[FADE_COUNT + 1];
    size_t count = 0, faintest = 0;
    float left = 1;
    for (size_t i = 0; i < FADE_COUNT; i++) {
        if (animation->fades[i].weight > 0) {
            fades[count++] = animation->fades[i];
            left -= animation->fades[i].weight;
        }
    }
    if (left > 0) {
        fades[count++] = (TernClipFade){
            .clip = tern_field_name_hash(animation->clip),
            .blend_clip = tern_field_name_hash(animation->blend_clip),
            .blend = animation->blend,
            .time = animation->time,
            .speed = animation->speed,
            .weight = left,
            .once = animation->once,
        };
    }
    // Where there is no room, the others share out the faintest.
    float kept = 1;
    if (count > FADE_COUNT) {
        for (size_t i = 1; i < count; i++) {
            faintest = fades[i].weight < fades[faintest].weight ? i : faintest;
        }
        kept -= fades[faintest].weight;
        fades[faintest] = fades[--count];
    }
    memset(animation->fades, 0, sizeof animation->fades);
    for (size_t i = 0; seconds > 0 && i < count; i++) {
        animation->fades[i] = fades[i];
        animation->fades[i].weight /= kept;
        animation->fades[i].rate = animation->fades[i].weight / tern_max(seconds, 1e-6f);
    }
}

static void play(TernAnimation *animation, const char *clip, const char *blend_clip, bool once, float seconds)
{
    char first[TERN_NAME_SIZE], second[TERN_NAME_SIZE];
    tern_name_set(first, clip);
    tern_name_set(second, blend_clip);
    if (!tern_animation_is_playing(animation, first) ||
        tern_field_name_hash(animation->blend_clip) != tern_name_hash(second)) {
        fade_out(animation, seconds);
        memcpy(animation->clip, first, sizeof first);
        memcpy(animation->blend_clip, second, sizeof second);
        animation->time = animation->step = animation->blend = 0;
        animation->finished = false;
    }
    animation->once = once;
}

void tern_animation_play(TernAnimation *animation, const char *clip, float seconds)
{
    play(animation, clip, NULL, false, seconds);
}

void tern_animation_play_once(TernAnimation *animation, const char *clip, float seconds)
{
    play(animation, clip, NULL, true, seconds);
}

void tern_animation_play_blend(TernAnimation *animation, const char *clip, const char *blend_clip, float blend,
                               float seconds)
{
    play(animation, clip, blend_clip, false, seconds);
    animation->blend = blend;
}

bool tern_animation_is_playing(const TernAnimation *animation, const char *clip)
{
    return tern_field_name_hash(animation->clip) == tern_name_hash(clip);
}

static void set_list(TernWorld *world, TernList *list, const TernType *type, const void *items, size_t count)
{
    const size_t old = list->count, shared = TERN_MIN(old, count);
    if (shared) {
        memmove(tern_list_data(world, *list), items, shared * type->size);
    }
    if (count > old) {
        tern_list_append(world, list, (const char *)items + old * type->size, count - old, type->size);
    } else if (count < old) {
        tern_list_splice(world, list, type, count, old - count);
    }
}

void tern_pose_set_nodes(TernWorld *world, TernPose *pose, const TernTransform *nodes, size_t count)
{
    set_list(world, &pose->nodes.list, TERN_TYPE(TernTransform), nodes, count);
}

void tern_pose_set_weights(TernWorld *world, TernPose *pose, const float *weights, size_t count)
{
    set_list(world, &pose->weights.list, TERN_TYPE(float), weights, count);
}

void tern_pose_set_joint(TernWorld *world, TernPose *pose, const char *joint, TernPoseMode mode,
                         TernTransform transform)
{
    TernJointPose entry = {.mode = mode, .transform = transform}, *entries = tern_list_items(world, &pose->joints);
    tern_name_set(entry.joint, joint);
    for (size_t i = 0; i < tern_list_count(&pose->joints); i++) {
        if (entries[i].mode == mode && strncmp(entries[i].joint, entry.joint, TERN_NAME_SIZE) == 0) {
            entries[i] = entry;
            return;
        }
    }
    tern_list_push(world, &pose->joints, entry);
}

void tern_pose_turn_joint(TernWorld *world, TernPose *pose, const char *joint, TernQuat rotation)
{
    tern_pose_set_joint(world, pose, joint, TERN_POSE_TURN, TERN_VALUE(TernTransform, .rotation = rotation));
}

void tern_pose_set_morph(TernWorld *world, TernPose *pose, const char *morph, float weight)
{
    TernMorphWeight entry = {.weight = weight}, *entries = tern_list_items(world, &pose->morphs);
    tern_name_set(entry.morph, morph);
    for (size_t i = 0; i < tern_list_count(&pose->morphs); i++) {
        if (strncmp(entries[i].morph, entry.morph, TERN_NAME_SIZE) == 0) {
            entries[i] = entry;
            return;
        }
    }
    tern_list_push(world, &pose->morphs, entry);
}

void tern_pose_clear(TernWorld *world, TernPose *pose)
{
    tern_list_clear(world, &pose->nodes, TernTransform);
    tern_list_clear(world, &pose->weights, float);
    tern_list_clear(world, &pose->joints, TernJointPose);
    tern_list_clear(world, &pose->morphs, TernMorphWeight);
}
