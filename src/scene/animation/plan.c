#include "plan.h"

#include <math.h>

// A disabled component counts as absent.
#define ACTIVE(world, entity, Type) \
    (tern_get(world, entity, Type) && tern_enabled(world, entity, Type) ? tern_get(world, entity, Type) : NULL)

enum {
    COMPLAINT_OF_LIMITS = 2 // Unlike the hash of a name, it is even.
};

static float share_of(float number)
{
    return number > 0 ? tern_min(number, 1) : 0;
}

static Duet make_duet(const Rig *rig, NameRun clip, NameRun other, float blend)
{
    Duet duet = {
        .clip = clip.count ? &rig->clips[first_index(clip)] : NULL,
        .other = other.count ? &rig->clips[first_index(other)] : NULL,
        .blend = other.count ? share_of(blend) : 0,
    };
    const float first = duet.clip ? duet.clip->data->duration : 0, second = duet.other ? duet.other->data->duration : 0;
    duet.duration = first > 0 ? first : second;
    duet.other_duration = second > 0 ? second : first;
    return duet;
}

Duet tern_duet_playing(const Rig *rig, const TernAnimation *animation)
{
    return make_duet(rig, tern_rig_named(rig, CLIP_NAMES, animation->clip),
                     tern_rig_named(rig, CLIP_NAMES, animation->blend_clip), animation->blend);
}

Duet tern_duet_fading(const Rig *rig, const TernClipFade *fade)
{
    return make_duet(rig, tern_rig_find(rig, CLIP_NAMES, fade->clip), tern_rig_find(rig, CLIP_NAMES, fade->blend_clip),
                     fade->blend);
}

float tern_clip_time(float time, float duration, bool once)
{
    if (TERN_LIKELY(time >= 0 && time < duration)) {
        return time;
    }
    if (once) {
        return time > 0 ? duration : 0;
    }
    const float rest = duration > 0 && isfinite(time) ? fmodf(time, duration) : 0;
    const float looped = rest < 0 ? rest + duration : rest;
    return looped < duration ? looped : 0;
}

static void add_voices(Mix *mix, Duet duet, Voice voice, float lag)
{
    voice.time = tern_clip_time(voice.time - voice.step * lag, duet.duration, voice.once);
    const float share = voice.share;
    if (share * (1 - duet.blend) > 0) {
        voice.clip = duet.clip;
        voice.track = duet.clip ? duet.clip->tracks : NULL;
        voice.share = share * (1 - duet.blend);
        mix->voices[mix->count++] = voice;
    }
    if (duet.other && share * duet.blend > 0) {
        const float stretch = duet.duration > 0 ? duet.other_duration / duet.duration : 0;
        voice.clip = duet.other;
        voice.track = duet.other->tracks;
        voice.share = share * duet.blend;
        voice.time *= stretch;
        voice.step *= stretch;
        mix->voices[mix->count++] = voice;
    }
}

void tern_mix_make(Mix *mix, const Rig *rig, const TernAnimation *animation, const Lag *lag)
{
    mix->count = 0;
    float left = 1;
    for (size_t i = 0; animation && i < FADE_COUNT; i++) {
        const TernClipFade *fade = &animation->fades[i];
        const float share = tern_min(share_of(fade->weight + fade->rate * lag->seconds), left);
        if (share > 0) {
            const Voice voice = {.time = fade->time, .share = share, .step = fade->step, .once = fade->once};
            add_voices(mix, tern_duet_fading(rig, fade), voice, lag->ticks);
            left -= share;
        }
    }
    if (animation) {
        const Voice voice = {.time = animation->time, .share = left, .step = animation->step, .once = animation->once};
        add_voices(mix, tern_duet_playing(rig, animation), voice, lag->ticks);
    }
}

void tern_root_make(Root *root, const Rig *rig, const TernRootMotion *motion)
{
    root->rank = NO_INDEX;
    if (motion) {
        root->rank = motion->joint[0] ? first_index(tern_rig_named(rig, JOINT_NAMES, motion->joint)) : rig->travelling;
        root->vertical = motion->vertical;
        root->turns = motion->turns;
    }
    if (root->rank != NO_INDEX) {
        const int32_t parent = rig->joints[root->rank].parent;
        root->to_model = parent < 0 ? tern_affine_identity() : rig->rest_matrices[parent];
        root->from_model = tern_affine_inverse(&root->to_model);
    }
}

static bool is_blank(const TernPose *pose)
{
    return !pose || !(tern_list_count(&pose->nodes) || tern_list_count(&pose->weights) ||
                      tern_list_count(&pose->joints) || tern_list_count(&pose->morphs));
}

bool tern_pose_lists(const TernWorld *world, const TernPose *pose, PoseLists *lists)
{
    *lists = is_blank(pose) ? (PoseLists){0}
                            : (PoseLists){tern_list_items(world, &pose->nodes),  tern_list_items(world, &pose->weights),
                                          tern_list_items(world, &pose->joints), tern_list_items(world, &pose->morphs),
                                          tern_list_count(&pose->nodes),         tern_list_count(&pose->weights),
                                          tern_list_count(&pose->joints),        tern_list_count(&pose->morphs)};
    return !is_blank(pose);
}

static size_t within(const Rig *rig, size_t count, size_t limit, const char *what)
{
    if (TERN_UNLIKELY(count > limit) && tern_rig_may_complain(rig, COMPLAINT_OF_LIMITS * limit)) {
        tern_log(TERN_LOG_WARNING, "an entity with %s has more than %zu %s; the rest are left out", rig->label, limit,
                 what);
    }
    return TERN_MIN(count, limit);
}

static void add_range(Layer *layer, const Rig *rig, const char joint[TERN_NAME_SIZE], float weight)
{
    const uint32_t rank = first_index(tern_rig_named(rig, JOINT_NAMES, joint));
    if (!joint[0]) {
        layer->ranges[layer->range_count++] = (MaskRange){0, rig->model->node_count, share_of(weight)};
    } else if (rank != NO_INDEX) {
        layer->ranges[layer->range_count++] = (MaskRange){rank, rig->joints[rank].end, share_of(weight)};
    }
}

static void add_layers(Plan *plan, const TernWorld *world, TernEntity entity)
{
    plan->layer_count = 0;
    for (TernEntity child = tern_first_child(world, entity); !tern_entity_is_null(child);
         child = tern_next_sibling(world, child)) {
        const TernAnimationLayer *from = ACTIVE(world, child, TernAnimationLayer);
        if (!from || !(from->weight > 0)) {
            continue;
        }
        if (within(plan->rig, plan->layer_count + 1, TERN_MAX_ANIMATION_LAYERS, "layers") == plan->layer_count) {
            return;
        }
        Layer *layer = &plan->layers[plan->layer_count++];
        tern_mix_make(&layer->mix, plan->rig, ACTIVE(world, child, TernAnimation), &plan->lag);
        layer->additive = from->additive;
        layer->weight = share_of(from->weight);
        layer->range_count = 0;
        add_range(layer, plan->rig, from->joint, 1);
        const TernJointWeight *mask = tern_list_items(world, &from->mask);
        const size_t count = within(plan->rig, tern_list_count(&from->mask), TERN_MAX_MASK_JOINTS, "entries in a mask");
        for (size_t i = 0; i < count; i++) {
            add_range(layer, plan->rig, mask[i].joint, mask[i].weight);
        }
    }
}

static void add_edits(Plan *plan)
{
    plan->edit_count = 0;
    const size_t count = within(plan->rig, plan->lists.joint_count, TERN_MAX_JOINT_POSES, "joint poses");
    for (size_t i = 0; i < count; i++) {
        const TernJointPose *now = &plan->lists.joints[i];
        const TernJointPose *before = i < plan->lag.before.joint_count ? &plan->lag.before.joints[i] : NULL;
        JointEdit *edit = &plan->edits[plan->edit_count];
        *edit = (JointEdit){first_index(tern_rig_named(plan->rig, JOINT_NAMES, now->joint)), now->mode,
                            transform_data(&now->transform)};
        if (before && before->mode == now->mode && strncmp(before->joint, now->joint, TERN_NAME_SIZE) == 0) {
            const TernTransformData earlier = transform_data(&before->transform);
            edit->transform = transform_between(&edit->transform, &earlier, plan->lag.ticks);
        }
        plan->edit_count += edit->rank != NO_INDEX;
    }
}

void tern_plan_make(Plan *plan, const TernWorld *world, TernEntity entity, const Rig *rig, const Lag *lag)
{
    const TernPose *pose = ACTIVE(world, entity, TernPose);
    plan->rig = rig;
    plan->lag = *lag;
    tern_pose_lists(world, pose, &plan->lists);
    plan->layer_count = 0;
    tern_mix_make(&plan->base, rig, pose ? ACTIVE(world, entity, TernAnimation) : NULL, lag);
    tern_root_make(&plan->root, rig, ACTIVE(world, entity, TernRootMotion));
    if (pose) {
        add_layers(plan, world, entity);
    }
    add_edits(plan);
}
