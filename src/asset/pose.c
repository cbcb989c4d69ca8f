#include "keys.h"

#include <tern/asset/pose.h>
#include <tern/core.h>

TernNodeData tern_node_data_default(void)
{
    const TernTransformData rest = {.rotation = tern_quat_identity(), .scale = {1, 1, 1}};
    return (TernNodeData){
        .name = "", .parent = -1, .transform = rest, .group = -1, .skin = -1, .camera = -1, .light = -1};
}

TernPoseData *tern_pose_data_create(const TernModelData *model)
{
    TernPoseData *pose = TERN_NEW(TernPoseData);
    pose->node_count = model->node_count;
    pose->weight_count = model->weight_count;
    pose->transforms = tern_alloc(model->node_count * sizeof *pose->transforms);
    pose->weights = tern_alloc(model->weight_count * sizeof *pose->weights);
    pose->matrices = tern_alloc(model->node_count * sizeof *pose->matrices);
    tern_pose_data_reset(pose, model);
    tern_pose_data_update(pose, model);
    return pose;
}

void tern_pose_data_destroy(TernPoseData *pose)
{
    if (pose) {
        tern_free(pose->transforms);
        tern_free(pose->weights);
        tern_free(pose->matrices);
        tern_free(pose);
    }
}

void tern_pose_data_reset(TernPoseData *pose, const TernModelData *model)
{
    for (uint32_t i = 0; i < model->node_count; i++) {
        pose->transforms[i] = model->nodes[i].transform;
    }
    if (model->weight_count) {
        memcpy(pose->weights, model->weights, model->weight_count * sizeof *pose->weights);
    }
}

void tern_channel_data_sample(const TernChannelData *channel, float time, float *value)
{
    const KeyPlace place = key_place(channel, time);
    if (channel->path == TERN_CHANNEL_DATA_ROTATION) {
        const TernQuat rotation = key_rotation(channel, place);
        memcpy(value, &rotation, sizeof rotation);
        return;
    }
    for (size_t i = 0; i < channel->width; i++) {
        value[i] = key_number(channel, place, i);
    }
}

void tern_pose_data_sample(TernPoseData *pose, const TernModelData *model, uint32_t clip, float time)
{
    TERN_ASSERT(clip < model->clip_count, "clip %u is past the model's clip_count", clip);
    for (uint32_t i = 0; i < model->clips[clip].channel_count; i++) {
        const TernChannelData *channel = &model->clips[clip].channels[i];
        TernTransformData *transform = &pose->transforms[channel->node];
        if (channel->path == TERN_CHANNEL_DATA_WEIGHTS) {
            tern_channel_data_sample(channel, time, pose->weights + model->nodes[channel->node].first_weight);
            continue;
        }
        float v[4] = {0};
        tern_channel_data_sample(channel, time, v);
        if (channel->path == TERN_CHANNEL_DATA_ROTATION) {
            transform->rotation = (TernQuat){v[0], v[1], v[2], v[3]};
        } else if (channel->path == TERN_CHANNEL_DATA_SCALE) {
            transform->scale = tern_vec3(v[0], v[1], v[2]);
        } else {
            transform->position = tern_vec3(v[0], v[1], v[2]);
        }
    }
}

// A node's own matrix holds only until the caller moves the node.
static bool keeps_its_matrix(const TernNodeData *node, const TernTransformData *transform)
{
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison,cert-exp42-c,cert-flp37-c): an untouched copy has its bits.
    return node->matrix && memcmp(transform, &node->transform, sizeof *transform) == 0;
}

void tern_pose_data_update(TernPoseData *pose, const TernModelData *model)
{
    for (uint32_t i = 0; i < model->node_count; i++) {
        const uint32_t index = model->node_order[i];
        const TernNodeData *node = &model->nodes[index];
        const TernTransformData *t = &pose->transforms[index];
        const TernAffine local =
            keeps_its_matrix(node, t) ? *node->matrix : tern_affine_from_trs(t->position, t->rotation, t->scale);
        pose->matrices[index] = node->parent < 0 ? local : tern_affine_mul(&pose->matrices[node->parent], &local);
    }
}

void tern_pose_data_joints(const TernPoseData *pose, const TernSkinData *skin, TernAffine *joints)
{
    for (uint32_t i = 0; i < skin->joint_count; i++) {
        joints[i] = tern_affine_mul(&pose->matrices[skin->joints[i]], &skin->inverse_binds[i]);
    }
}

static void skin_positions(const TernPoseData *pose, const TernSkinData *skin, const TernMeshData *mesh,
                           TernVec3 *positions)
{
    TernAffine *joints = tern_alloc(skin->joint_count * sizeof *joints);
    tern_pose_data_joints(pose, skin, joints);
    for (size_t v = 0; v < mesh->vertex_count; v++) {
        TernVec3 sum = {0, 0, 0};
        for (size_t i = v * mesh->influence_count; i < (v + 1) * mesh->influence_count; i++) {
            const TernVec3 moved = tern_affine_point(&joints[mesh->joints[i]], positions[v]);
            sum = tern_vec3_add_scaled(sum, moved, mesh->joint_weights[i]);
        }
        positions[v] = sum;
    }
    tern_free(joints);
}

void tern_pose_data_positions(const TernPoseData *pose, const TernModelData *model, uint32_t node,
                              const TernMeshData *mesh, TernVec3 *positions)
{
    TERN_ASSERT(node < model->node_count && mesh->morph_count <= model->nodes[node].weight_count,
                "node %u does not draw this mesh", node);
    const TernNodeData *owner = &model->nodes[node];
    if (mesh->vertex_count == 0) {
        return;
    }
    memcpy(positions, mesh->positions, mesh->vertex_count * sizeof *positions);
    for (uint32_t m = 0; m < mesh->morph_count; m++) {
        const float weight = pose->weights[owner->first_weight + m];
        const TernVec3 *shifts = weight != 0 ? mesh->morphs[m].positions : NULL;
        for (uint32_t v = 0; shifts && v < mesh->vertex_count; v++) {
            positions[v] = tern_vec3_add_scaled(positions[v], shifts[v], weight);
        }
    }
    if (owner->skin >= 0 && mesh->influence_count) {
        skin_positions(pose, &model->skins[owner->skin], mesh, positions);
        return;
    }
    const TernAffine matrix = pose->matrices[node];
    for (uint32_t v = 0; v < mesh->vertex_count; v++) {
        positions[v] = tern_affine_point(&matrix, positions[v]);
    }
}

TernBounds tern_pose_data_bounds(const TernPoseData *pose, const TernModelData *model, uint32_t scene)
{
    uint32_t *nodes = tern_alloc(model->node_count * sizeof *nodes);
    const uint32_t count = tern_model_data_scene_nodes(model, scene, nodes);
    TERN_ARRAY(TernVec3) positions = {0};
    TernBounds bounds = tern_bounds_empty();
    for (uint32_t i = 0; i < count; i++) {
        const int32_t group = model->nodes[nodes[i]].group;
        for (uint32_t m = 0; group >= 0 && m < model->groups[group].mesh_count; m++) {
            const TernMeshData *mesh = &model->meshes[model->groups[group].first_mesh + m];
            tern_array_resize(&positions, mesh->vertex_count);
            tern_pose_data_positions(pose, model, nodes[i], mesh, positions.items);
            for (size_t v = 0; v < positions.count; v++) {
                bounds = tern_bounds_add(bounds, positions.items[v]);
            }
        }
    }
    tern_array_free(&positions);
    tern_free(nodes);
    return bounds;
}
