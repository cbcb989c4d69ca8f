// Carrying out a plan, joint by joint in the order of their ranks.
#include "plan.h"
#include "scene/compose.h"

// Null if the voice leaves the joint alone. Ranks must be asked for in rising order.
KEY_INLINE const Track *track_of(Voice *voice, uint32_t rank)
{
    if (!voice->track) {
        return NULL;
    }
    while (voice->track->rank < rank) {
        voice->track++;
    }
    return voice->track->rank == rank ? voice->track : NULL;
}

KEY_INLINE KeyPlace place_in(Voice *voice, const TernChannelData *channel)
{
    if (channel->key_count == 1) {
        return (KeyPlace){0, 0, 1};
    }
    if (channel->times != voice->times) {
        voice->times = channel->times;
        voice->place = key_place(channel, voice->time);
    }
    return voice->place;
}

// Replaces what the voice animates, and returns whether there was any.
KEY_INLINE bool play_voice(Voice *voice, uint32_t rank, const Root *root, TernTransformData *transform)
{
    const Track *track = track_of(voice, rank);
    if (!track) {
        return false;
    }
    const TernChannelData *position = track->channels[TERN_CHANNEL_DATA_POSITION];
    const TernChannelData *rotation = track->channels[TERN_CHANNEL_DATA_ROTATION];
    const TernChannelData *scale = track->channels[TERN_CHANNEL_DATA_SCALE];
    if (position) {
        transform->position = key_vector(position, place_in(voice, position));
    }
    if (rotation) {
        transform->rotation = key_rotation(rotation, place_in(voice, rotation));
    }
    if (scale) {
        transform->scale = key_vector(scale, place_in(voice, scale));
    }
    if (TERN_UNLIKELY(rank == root->rank)) {
        tern_root_hold(root, track, transform);
    }
    return position || rotation || scale;
}

static bool play_mix(Mix *mix, uint32_t rank, const Root *root, TernTransformData *transform)
{
    TernVec3 position = {0, 0, 0}, scale = {0, 0, 0};
    Four rotation = {0, 0, 0, 0};
    bool any = false;
    for (size_t i = 0; i < mix->count; i++) {
        TernTransformData t = *transform;
        any |= play_voice(&mix->voices[i], rank, root, &t);
        const float share = mix->voices[i].share;
        const Four q = four_from(&t.rotation);
        position = tern_vec3_add_scaled(position, t.position, share);
        rotation += q * (four_sum(rotation * q)[0] < 0 ? -share : share);
        scale = tern_vec3_add_scaled(scale, t.scale, share);
    }
    if (any) {
        *transform = (TernTransformData){position, tern_quat_normalize(four_to_quat(rotation)), scale};
    }
    return any;
}

static float layer_weight(const Layer *layer, uint32_t rank)
{
    for (size_t i = layer->range_count; i-- > 0;) {
        if (rank >= layer->ranges[i].first && rank < layer->ranges[i].end) {
            return layer->weight * layer->ranges[i].weight;
        }
    }
    return 0;
}

static float growth(float scale, float rest, float weight)
{
    return rest != 0 ? tern_lerp(1, scale / rest, weight) : 1;
}

static void play_layer(Plan *plan, Layer *layer, uint32_t rank, TernTransformData *transform)
{
    const float weight = layer_weight(layer, rank);
    const TernTransformData *rest = &plan->rig->joints[rank].rest;
    TernTransformData t = layer->additive ? *rest : *transform;
    if (weight == 0 || !play_mix(&layer->mix, rank, &plan->root, &t)) {
        return;
    }
    if (!layer->additive) {
        *transform = transform_between(transform, &t, weight);
        return;
    }
    const TernQuat turn = tern_quat_mul(tern_quat_inverse(rest->rotation), t.rotation);
    transform->position = tern_vec3_add_scaled(transform->position, tern_vec3_sub(t.position, rest->position), weight);
    transform->rotation =
        tern_quat_mul(transform->rotation, four_to_quat(key_slerp((Four){0, 0, 0, 1}, four_from(&turn), weight)));
    transform->scale = tern_vec3_mul(transform->scale, tern_vec3(growth(t.scale.x, rest->scale.x, weight),
                                                                 growth(t.scale.y, rest->scale.y, weight),
                                                                 growth(t.scale.z, rest->scale.z, weight)));
}

static void edit_joint(const JointEdit *edit, const TernAffine *parent, TernTransformData *transform)
{
    const TernTransformData *by = &edit->transform;
    if (edit->mode == TERN_POSE_REPLACE) {
        *transform = *by;
    } else if (edit->mode == TERN_POSE_ADD) {
        *transform = (TernTransformData){tern_vec3_add(transform->position, by->position),
                                         tern_quat_mul(transform->rotation, by->rotation),
                                         tern_vec3_mul(transform->scale, by->scale)};
    } else {
        const TernAffine to_parent = parent ? tern_affine_inverse(parent) : tern_affine_identity();
        transform->rotation =
            tern_quat_normalize(tern_quat_mul(rotation_in(&to_parent, by->rotation), transform->rotation));
    }
}

static TernTransformData given_transform(const Plan *plan, uint32_t node)
{
    const TernTransformData now = transform_data(&plan->lists.nodes[node]);
    if (node >= plan->lag.before.node_count) {
        return now;
    }
    const TernTransformData before = transform_data(&plan->lag.before.nodes[node]);
    return transform_between(&now, &before, plan->lag.ticks);
}

// Gives the joint's transform, relative to its parent. `parent` is that one's matrix, or null for a root.
KEY_INLINE void pose_joint(Plan *plan, uint32_t rank, const TernAffine *parent, TernTransformData *transform)
{
    const Joint *joint = &plan->rig->joints[rank];
    *transform = joint->rest;
    if (TERN_UNLIKELY(joint->node < plan->lists.node_count)) {
        *transform = given_transform(plan, joint->node);
    }
    if (plan->base.count == 1) {
        play_voice(&plan->base.voices[0], rank, &plan->root, transform);
    } else {
        play_mix(&plan->base, rank, &plan->root, transform);
    }
    for (size_t i = 0; i < plan->layer_count; i++) {
        play_layer(plan, &plan->layers[i], rank, transform);
    }
    for (size_t i = 0; i < plan->edit_count; i++) {
        if (plan->edits[i].rank == rank) {
            edit_joint(&plan->edits[i], parent, transform);
        }
    }
}

static bool keeps_matrix(const Joint *joint, const TernTransformData *transform)
{
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison,cert-exp42-c,cert-flp37-c): an untouched copy has its bits.
    return joint->matrix && memcmp(transform, &joint->rest, sizeof *transform) == 0;
}

// Gives the joint's transform, and its matrix in the model's space. `matrix` may be `parent`.
static void place_joint(Plan *plan, uint32_t rank, const TernAffine *parent, TernTransformData *transform,
                        TernAffine *matrix)
{
    const Joint *joint = &plan->rig->joints[rank];
    pose_joint(plan, rank, parent, transform);
    const TernAffine local = keeps_matrix(joint, transform)
                                 ? *joint->matrix
                                 : tern_affine_from_trs(transform->position, transform->rotation, transform->scale);
    *matrix = parent ? tern_affine_mul(parent, &local) : local;
}

// Morphs.

static float mix_morph(Mix *mix, uint32_t rank, uint32_t morph, float under)
{
    float change = 0;
    for (size_t i = 0; i < mix->count; i++) {
        Voice *voice = &mix->voices[i];
        const Track *track = track_of(voice, rank);
        const TernChannelData *channel = track ? track->channels[TERN_CHANNEL_DATA_WEIGHTS] : NULL;
        change += channel ? (key_number(channel, place_in(voice, channel), morph) - under) * voice->share : 0;
    }
    return change;
}

static float given_weight(const Plan *plan, uint32_t index)
{
    const float now = plan->lists.weights[index];
    return index < plan->lag.before.weight_count ? tern_lerp(now, plan->lag.before.weights[index], plan->lag.ticks)
                                                 : now;
}

static void weigh_morphs(Plan *plan, uint32_t rank, float *weights)
{
    const Joint *joint = &plan->rig->joints[rank];
    for (uint32_t morph = 0; morph < joint->weight_count; morph++) {
        const uint32_t index = joint->first_weight + morph;
        const float rest = plan->rig->model->weights[index];
        float weight = index < plan->lists.weight_count ? given_weight(plan, index) : rest;
        weight += mix_morph(&plan->base, rank, morph, weight);
        for (size_t i = 0; i < plan->layer_count; i++) {
            Layer *layer = &plan->layers[i];
            weight += mix_morph(&layer->mix, rank, morph, layer->additive ? rest : weight) * layer_weight(layer, rank);
        }
        weights[index] = weight;
    }
}

static void edit_morphs(const Plan *plan, float *weights)
{
    for (size_t i = 0; i < plan->lists.morph_count; i++) {
        const TernMorphWeight *now = &plan->lists.morphs[i];
        const TernMorphWeight *before = i < plan->lag.before.morph_count ? &plan->lag.before.morphs[i] : NULL;
        const bool glides = before && strncmp(before->morph, now->morph, TERN_NAME_SIZE) == 0;
        const NameRun names = tern_rig_named(plan->rig, MORPH_NAMES, now->morph);
        for (size_t n = 0; n < names.count; n++) {
            weights[names.items[n].index] =
                glides ? tern_lerp(now->weight, before->weight, plan->lag.ticks) : now->weight;
        }
    }
}

// A turn needs the matrix above it before the next transform can be known.
static bool has_turns(const Plan *plan)
{
    bool any = false;
    for (size_t i = 0; i < plan->edit_count; i++) {
        any |= plan->edits[i].mode != TERN_POSE_REPLACE && plan->edits[i].mode != TERN_POSE_ADD;
    }
    return any;
}

// Makes the matrices of all the transforms at once, in vectors.
static void compose_pose(const Rig *rig, TernPoseData *pose)
{
    _Static_assert(sizeof(TernTransformData) == sizeof(TernTransform), "the kernels take either");
    const uint32_t count = rig->model->node_count;
    Composition work;
    work.count = 0;
    work.blend = false;
    for (uint32_t node = 0; node < count; node++) {
        compose_add(&work, NULL, (const TernTransform *)(const void *)&pose->transforms[node], &pose->matrices[node]);
    }
    // Doing the last again fills a vector, which is quicker than the scalar twin.
    while (work.count % 8) {
        compose_add(&work, NULL, work.to[work.count - 1], work.matrices[work.count - 1]);
    }
    tern_compose(&work);
    for (const Joint *joint = rig->joints; joint < rig->joints + count; joint++) {
        TernAffine *matrix = &pose->matrices[joint->node];
        if (TERN_UNLIKELY(keeps_matrix(joint, &pose->transforms[joint->node]))) {
            *matrix = *joint->matrix;
        }
        if (joint->parent >= 0) {
            compose_with_parent(&pose->matrices[joint->parent], matrix, matrix);
        }
    }
}

void tern_plan_pose(Plan *plan, TernPoseData *pose)
{
    const Joint *joints = plan->rig->joints;
    const bool one_by_one = has_turns(plan);
    for (uint32_t rank = 0, count = plan->rig->model->node_count; rank < count; rank++) {
        const Joint *joint = &joints[rank];
        if (TERN_UNLIKELY(one_by_one)) {
            const TernAffine *parent = joint->parent < 0 ? NULL : &pose->matrices[joint->parent];
            place_joint(plan, rank, parent, &pose->transforms[joint->node], &pose->matrices[joint->node]);
        } else {
            pose_joint(plan, rank, NULL, &pose->transforms[joint->node]);
        }
        if (joint->weight_count) {
            weigh_morphs(plan, rank, pose->weights);
        }
    }
    if (!one_by_one) {
        compose_pose(plan->rig, pose);
    }
    edit_morphs(plan, pose->weights);
}

TernAffine tern_plan_joint(Plan *plan, uint32_t rank)
{
    const Joint *joints = plan->rig->joints;
    TernAffine matrix = tern_affine_identity();
    for (uint32_t at = 0; at <= rank;) {
        if (rank < joints[at].end) {
            TernTransformData transform;
            place_joint(plan, at, joints[at].parent < 0 ? NULL : &matrix, &transform, &matrix);
            at++;
        } else {
            at = joints[at].end;
        }
    }
    return matrix;
}
