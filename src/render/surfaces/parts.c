// A model's parts, the bones that move them, and the boxes around both.
#define LANES 4
#include "models.h"
#include "scene/lanes.h"

#include <math.h>
#include <string.h>

static uint32_t add_skin(Model *model, const TernSkinData *skin)
{
    const uint32_t first = (uint32_t)model->bones.count;
    for (uint32_t j = 0; j < skin->joint_count; j++) {
        tern_array_push(&model->bones, (Bone){.node = skin->joints[j], .inverse_bind = skin->inverse_binds[j]});
    }
    return first;
}

// `skin_bones` has, for each skin, 1 more than its first bone once it has any.
static void add_parts(Model *model, const TernModelData *data, const TernPoseData *rest, uint32_t index,
                      uint32_t *skin_bones)
{
    const TernNodeData *node = &data->nodes[index];
    const TernMeshGroupData *group = &data->groups[node->group];
    uint32_t own_bone = 0;
    for (uint32_t m = group->first_mesh; m < group->first_mesh + group->mesh_count; m++) {
        const TernMeshData *mesh = &data->meshes[m];
        Part part = {
            .mesh = m,
            .material = mesh->material >= 0 ? (uint32_t)mesh->material : data->material_count,
            .uses = mesh->morph_count ? USES_MORPHS : 0,
            .bone_count = 1,
            .first_weight = node->first_weight,
            .node = tern_mat4_from_affine(&rest->matrices[index]),
            // glTF lets the node decide the winding even where it does not move the mesh.
            .mirrored = tern_affine_determinant(&rest->matrices[index]) < 0,
        };
        for (uint32_t w = 0; w < mesh->morph_count; w++) {
            part.morphed_at_rest |= rest->weights[node->first_weight + w] != 0;
        }
        if (node->skin >= 0 && mesh->influence_count > 0) {
            uint32_t *first = &skin_bones[node->skin];
            *first = *first ? *first : add_skin(model, &data->skins[node->skin]) + 1;
            part.first_bone = *first - 1;
            part.bone_count = data->skins[node->skin].joint_count;
            part.uses |= USES_SKIN | (mesh->influence_count > 4 ? USES_EIGHT_JOINTS : 0u);
        } else {
            if (own_bone == 0) {
                tern_array_push(&model->bones, (Bone){.node = index, .inverse_bind = tern_affine_identity()});
                own_bone = (uint32_t)model->bones.count;
            }
            part.first_bone = own_bone - 1;
        }
        tern_array_push(&model->parts, part);
    }
}

void tern_parts_build(Model *model, TernGfx *gfx, const TernModelData *data)
{
    TernPoseData *rest = tern_pose_data_create(data);
    uint32_t *nodes = tern_alloc(((size_t)data->node_count + data->skin_count) * sizeof *nodes);
    const uint32_t count = tern_model_data_scene_nodes(data, data->default_scene, nodes);
    model->parts.count = model->bones.count = model->lights.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (data->nodes[nodes[i]].group >= 0) {
            add_parts(model, data, rest, nodes[i], nodes + data->node_count);
        }
        if (data->nodes[nodes[i]].light >= 0) {
            NodeLight light = {data->lights[data->nodes[nodes[i]].light], nodes[i], rest->matrices[nodes[i]]};
            light.light.name = NULL;
            tern_array_push(&model->lights, light);
        }
    }
    model->node_count = data->node_count;
    model->weight_count = data->weight_count;
    tern_array_resize(&model->rest, model->bones.count * MATRIX_TEXELS + ((size_t)data->weight_count + 3) / 4);
    tern_parts_pose(model, rest, model->rest.items);
    tern_texture_destroy(gfx, model->rest_texture);
    model->rest_texture = (TernTexture){0};
    for (size_t p = 0; p < model->parts.count && !model->rest_texture.generation; p++) {
        if (model->parts.items[p].uses) {
            model->rest_texture = tern_table_create(gfx, model->rest.items, model->rest.count, "rest pose");
        }
    }
    tern_free(nodes);
    tern_pose_data_destroy(rest);
}

static TernAffine rest_matrix(const Model *model, size_t bone)
{
    TernAffine matrix;
    memcpy(&matrix, &model->rest.items[bone * MATRIX_TEXELS], sizeof matrix);
    return matrix;
}

// Where morphs can take a vertex, with weights from -1 to 1 or as far as they are at rest.
static TernBounds vertex_range(const TernMeshData *mesh, const float *weights, size_t vertex)
{
    TernVec3 reach = {0};
    for (size_t m = 0; m < mesh->morph_count; m++) {
        const TernVec3 shift = mesh->morphs[m].positions ? mesh->morphs[m].positions[vertex] : (TernVec3){0};
        reach = tern_vec3_add_scaled(reach, tern_vec3(tern_abs(shift.x), tern_abs(shift.y), tern_abs(shift.z)),
                                     tern_max(tern_abs(weights[m]), 1));
    }
    return (TernBounds){tern_vec3_sub(mesh->positions[vertex], reach), tern_vec3_add(mesh->positions[vertex], reach)};
}

// A skinned vertex lies among the places where each of its joints alone would take it.
static TernBounds measure_part(Model *model, const Part *part, const TernModelData *data)
{
    const TernMeshData *mesh = &data->meshes[part->mesh];
    Bone *bones = model->bones.items + part->first_bone;
    TernBounds own = part->uses ? tern_bounds_empty() : mesh->bounds;
    for (size_t v = 0; part->uses && v < mesh->vertex_count; v++) {
        const TernBounds range = vertex_range(mesh, mesh->morph_count ? data->weights + part->first_weight : NULL, v);
        own = tern_bounds_merge(own, range);
        for (size_t i = v * mesh->influence_count; part->uses & USES_SKIN && i < (v + 1) * mesh->influence_count; i++) {
            if (mesh->joint_weights[i] > 0 && mesh->joints[i] < part->bone_count) {
                bones[mesh->joints[i]].bounds = tern_bounds_merge(bones[mesh->joints[i]].bounds, range);
            }
        }
    }
    if (!(part->uses & USES_SKIN)) {
        bones->bounds = tern_bounds_merge(bones->bounds, own);
    }
    TernBounds placed = tern_bounds_empty();
    for (size_t b = 0; b < part->bone_count; b++) {
        const TernBounds moved = part->uses & USES_SKIN ? bones[b].bounds : own;
        const TernAffine matrix = rest_matrix(model, part->first_bone + b);
        placed =
            tern_bounds_is_empty(moved) ? placed : tern_bounds_merge(placed, tern_bounds_transform(moved, &matrix));
    }
    return placed;
}

void tern_parts_measure(Model *model, const TernModelData *data)
{
    for (size_t b = 0; b < model->bones.count; b++) {
        model->bones.items[b].bounds = tern_bounds_empty();
    }
    TernBounds whole = tern_bounds_empty();
    for (size_t p = 0; p < model->parts.count; p++) {
        const TernBounds bounds = measure_part(model, &model->parts.items[p], data);
        model->parts.items[p].box = box_from(bounds);
        whole = tern_bounds_merge(whole, bounds);
    }
    model->box = box_from(whole);
}

static inline Lanes lanes_row(const TernAffine *matrix, int row)
{
    Lanes lanes;
    memcpy(&lanes, matrix->m[row], sizeof lanes);
    return lanes;
}

// tern_bounds_merge with tern_bounds_transform, in vectors.
static inline void widen(float low[4], float high[4], TernBounds bounds, const TernAffine *matrix)
{
    const Lanes4 axes =
        lanes_transpose((Lanes4){lanes_row(matrix, 0), lanes_row(matrix, 1), lanes_row(matrix, 2), {0}});
    const TernVec3 center = tern_bounds_center(bounds), half = tern_vec3_sub(bounds.max, center);
    const Lanes middle = axes.x * center.x + axes.y * center.y + axes.z * center.z + axes.w;
    const Lanes reach = lanes_abs(axes.x) * half.x + lanes_abs(axes.y) * half.y + lanes_abs(axes.z) * half.z;
    for (int i = 0; i < 4; i++) {
        low[i] = tern_min(low[i], middle[i] - reach[i]);
        high[i] = tern_max(high[i], middle[i] + reach[i]);
    }
}

Box tern_parts_pose(const Model *model, const TernPoseData *pose, TernVec4 *texels)
{
    float low[4] = {INFINITY, INFINITY, INFINITY, INFINITY}, high[4] = {-INFINITY, -INFINITY, -INFINITY, -INFINITY};
    for (size_t b = 0; b < model->bones.count; b++) {
        const Bone *bone = &model->bones.items[b];
        const TernAffine matrix = tern_affine_mul(&pose->matrices[bone->node], &bone->inverse_bind);
        memcpy(&texels[b * MATRIX_TEXELS], &matrix, sizeof matrix);
        if (!tern_bounds_is_empty(bone->bounds)) {
            widen(low, high, bone->bounds, &matrix);
        }
    }
    const TernBounds bounds = {{low[0], low[1], low[2]}, {high[0], high[1], high[2]}};
    const size_t first = model->bones.count * MATRIX_TEXELS;
    if (model->weight_count && pose->weight_count == model->weight_count) {
        texels[model->rest.count - 1] = (TernVec4){0};
        memcpy(&texels[first], pose->weights, model->weight_count * sizeof(float));
    } else if (model->weight_count) {
        memcpy(&texels[first], &model->rest.items[first], (model->rest.count - first) * sizeof *texels);
    }
    return box_from(bounds);
}
