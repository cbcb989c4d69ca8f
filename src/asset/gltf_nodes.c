// Nodes and scenes. Nothing here recurses, so a chain may be as deep as there are nodes.
#include "gltf.h"

#include <math.h>
#include <string.h>
#include <tern/asset/pose.h>

enum {
    POSE_STEPS_BASE = 1 << 24,
    POSE_STEPS_PER_INPUT_BYTE = 1024,
    POSE_STEPS_MAX = 1 << 28,
    POSE_STEPS_PER_JOINT = 8,
};

static void read_transform(Gltf *gltf, const Json *json, TernNodeData *node)
{
    float t[3] = {0, 0, 0}, r[4] = {0, 0, 0, 1}, s[3] = {1, 1, 1};
    tern_json_floats(tern_json_member(json, "translation"), t, 3);
    tern_json_floats(tern_json_member(json, "rotation"), r, 4);
    tern_json_floats(tern_json_member(json, "scale"), s, 3);
    TernTransformData *out = &node->transform;
    *out = (TernTransformData){
        {t[0], t[1], t[2]}, tern_quat_normalize((TernQuat){r[0], r[1], r[2], r[3]}), {s[0], s[1], s[2]}};

    const Json matrix_json = tern_json_member(json, "matrix");
    node->matrix = matrix_json.value ? GLTF_NEW(gltf, gltf->kept, json, TernAffine, 1) : NULL;
    if (node->matrix) {
        TernMat4 matrix = tern_mat4_identity();
        tern_json_floats(matrix_json, matrix.m, 16);
        *node->matrix = tern_affine_from_mat4(&matrix);
        tern_affine_to_trs(node->matrix, &out->position, &out->rotation, &out->scale);
    }
}

static void read_children(Gltf *gltf, const Json *json, TernNodeData *node)
{
    const TernModelData *model = gltf->model;
    const Json children = tern_json_member(json, "children");
    node->children = tern_gltf_table(gltf, gltf->kept, &children, sizeof(uint32_t), &node->child_count);
    for (uint32_t i = 0; i < node->child_count; i++) {
        const Json item = tern_json_item(&children, i);
        const int32_t child = tern_json_index(item, model->node_count, "node");
        if (child < 0) {
            return;
        }
        if (model->nodes[child].parent >= 0) {
            tern_json_fail(&item, "node %d is already a child of node %d: a second parent or a cycle", child,
                           model->nodes[child].parent);
        }
        model->nodes[child].parent = (int32_t)json->index;
        node->children[i] = (uint32_t)child;
    }
}

static void read_node(Gltf *gltf, const Json *json, TernNodeData *node)
{
    TernModelData *model = gltf->model;
    node->name = tern_gltf_name(gltf, json);
    node->extras = tern_gltf_extras(gltf, json);
    read_transform(gltf, json, node);
    read_children(gltf, json, node);
    node->group = tern_json_index(tern_json_member(json, "mesh"), model->group_count, "mesh");
    node->camera = tern_json_index(tern_json_member(json, "camera"), model->camera_count, "camera");
    const Json extensions = tern_json_member(json, "extensions");
    const Json punctual = tern_json_member(&extensions, "KHR_lights_punctual");
    node->light = tern_json_index(tern_json_member(&punctual, "light"), model->light_count, "light");
    const Json skin = tern_json_member(json, "skin");
    node->skin = tern_json_index(skin, model->skin_count, "skin");
    if (node->group < 0) {
        return;
    }
    const uint32_t needed = gltf->groups[node->group].joints_needed;
    if (node->skin >= 0 && needed > model->skins[node->skin].joint_count) {
        tern_json_fail(&skin, "mesh %d uses joint %u, which is out of range: skin %d has %u", node->group, needed - 1,
                       node->skin, model->skins[node->skin].joint_count);
    }
    node->first_weight = model->weight_count;
    node->weight_count = model->groups[node->group].morph_count;
    model->weight_count += node->weight_count;
    tern_gltf_spend(gltf, json, node->weight_count * sizeof(float));
}

// Appends the descendants of the first `count` nodes, parents first, and returns the total.
static uint32_t add_descendants(const TernModelData *model, uint32_t *nodes, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        const TernNodeData *node = &model->nodes[nodes[i]];
        for (uint32_t c = 0; c < node->child_count; c++) {
            nodes[count++] = node->children[c];
        }
    }
    return count;
}

uint32_t tern_model_data_scene_nodes(const TernModelData *model, uint32_t scene, uint32_t *nodes)
{
    TERN_ASSERT(scene < model->scene_count, "scene %u is past the model's scene_count", scene);
    const TernSceneData *roots = &model->scenes[scene];
    for (uint32_t i = 0; i < roots->root_count; i++) {
        nodes[i] = roots->roots[i];
    }
    return add_descendants(model, nodes, roots->root_count);
}

static void order_nodes(Gltf *gltf, const Json *list)
{
    TernModelData *model = gltf->model;
    model->node_order = GLTF_NEW(gltf, gltf->kept, list, uint32_t, model->node_count);
    if (!model->node_order) {
        return;
    }
    uint32_t count = 0;
    for (uint32_t i = 0; i < model->node_count; i++) {
        if (model->nodes[i].parent < 0) {
            model->node_order[count++] = i;
        }
    }
    count = add_descendants(model, model->node_order, count);
    if (count == model->node_count) {
        return;
    }
    // No root leads to some node. Climbing from it never ends, and first repeats a node of the cycle.
    TernBitset seen = {0};
    for (uint32_t i = 0; i < count; i++) {
        tern_bitset_set(&seen, model->node_order[i]);
    }
    size_t at = 0;
    while (tern_bitset_has(&seen, at)) {
        at++;
    }
    for (; !tern_bitset_has(&seen, at); at = (size_t)model->nodes[at].parent) {
        tern_bitset_set(&seen, at);
    }
    tern_bitset_free(&seen);
    const Json node = tern_json_item(list, at);
    const Json children = tern_json_member(&node, "children");
    tern_json_fail(&children, "the nodes form a cycle: node %zu is its own ancestor", at);
}

// A few nodes can multiply the work that a large mesh or skin costs whoever poses or draws the model.
static void check_workload(const Gltf *gltf, const Json *list)
{
    const TernModelData *model = gltf->model;
    const uint64_t earned = POSE_STEPS_BASE + gltf->input_bytes * POSE_STEPS_PER_INPUT_BYTE;
    const uint32_t most_steps = (uint32_t)TERN_MIN(earned, (uint64_t)POSE_STEPS_MAX);
    uint64_t draws = 0, steps = 0;
    for (uint32_t i = 0; i < model->node_count && gltf_ok(gltf); i++) {
        const TernNodeData *node = &model->nodes[i];
        if (node->group < 0) {
            continue;
        }
        const uint64_t meshes = model->groups[node->group].mesh_count;
        draws += meshes;
        steps += gltf->groups[node->group].pose_steps;
        steps += node->skin >= 0 ? meshes * model->skins[node->skin].joint_count * POSE_STEPS_PER_JOINT : 0;
        const Json json = tern_json_item(list, i);
        if (draws > GLTF_MAX_DRAWS) {
            tern_json_fail(&json, "the nodes so far draw more than the limit of %d primitives", GLTF_MAX_DRAWS);
        } else if (steps > most_steps) {
            tern_json_fail(&json,
                           "the nodes so far draw more than the limit of %u vertices, weighted by joints and morphs",
                           most_steps);
        }
    }
}

static void read_weights(Gltf *gltf, const Json *list)
{
    TernModelData *model = gltf->model;
    model->weights = GLTF_NEW(gltf, gltf->kept, list, float, model->weight_count);
    for (uint32_t i = 0; i < model->node_count && gltf_ok(gltf); i++) {
        const TernNodeData *node = &model->nodes[i];
        if (node->weight_count) {
            float *weights = model->weights + node->first_weight;
            if (gltf->groups[node->group].weights) {
                memcpy(weights, gltf->groups[node->group].weights, node->weight_count * sizeof *weights);
            }
            const Json json = tern_json_item(list, i);
            tern_json_floats(tern_json_member(&json, "weights"), weights, node->weight_count);
        }
    }
}

static void check_matrices(const Gltf *gltf, const Json *list)
{
    const TernModelData *model = gltf->model;
    TernPoseData *pose = tern_pose_data_create(model);
    for (uint32_t i = 0; i < model->node_count && gltf_ok(gltf); i++) {
        const uint32_t node = model->node_order[i];
        const TernTransformData *local = &model->nodes[node].transform;
        bool finite = isfinite(local->scale.x) && isfinite(local->scale.y) && isfinite(local->scale.z);
        for (int k = 0; k < 12; k++) {
            finite = finite && isfinite(pose->matrices[node].m[k / 4][k % 4]);
        }
        if (!finite) {
            const Json json = tern_json_item(list, node);
            tern_json_fail(&json, "its transform, with those of its ancestors, is too large for 32-bit floats");
        }
    }
    tern_pose_data_destroy(pose);
}

void tern_gltf_read_nodes(Gltf *gltf)
{
    TernModelData *model = gltf->model;
    const Json list = tern_json_member(&gltf->root, "nodes");
    model->nodes = tern_gltf_table(gltf, gltf->kept, &list, sizeof(TernNodeData), &model->node_count);
    for (uint32_t i = 0; i < model->node_count; i++) {
        model->nodes[i].parent = -1;
    }
    for (uint32_t i = 0; i < model->node_count && gltf_ok(gltf); i++) {
        const Json json = tern_json_item(&list, i);
        read_node(gltf, &json, &model->nodes[i]);
    }
    order_nodes(gltf, &list);
    check_workload(gltf, &list);
    read_weights(gltf, &list);
    if (gltf_ok(gltf)) {
        check_matrices(gltf, &list);
    }
}

// `last_scene` holds, for each node, one more than the last scene that listed it.
static void read_scene(Gltf *gltf, const Json *json, TernSceneData *scene, uint32_t *last_scene)
{
    const TernModelData *model = gltf->model;
    scene->name = tern_gltf_name(gltf, json);
    scene->extras = tern_gltf_extras(gltf, json);
    const Json roots = tern_json_member(json, "nodes");
    scene->roots = tern_gltf_table(gltf, gltf->kept, &roots, sizeof(uint32_t), &scene->root_count);
    for (uint32_t i = 0; i < scene->root_count; i++) {
        const Json item = tern_json_item(&roots, i);
        const int32_t root = tern_json_index(item, model->node_count, "node");
        if (root < 0) {
            return;
        }
        if (model->nodes[root].parent >= 0) {
            tern_json_fail(&item, "node %d is not a root: it is a child of node %d", root, model->nodes[root].parent);
        } else if (last_scene[root] == json->index + 1) {
            tern_json_fail(&item, "node %d is listed twice", root);
        }
        last_scene[root] = (uint32_t)json->index + 1;
        scene->roots[i] = (uint32_t)root;
    }
}

void tern_gltf_read_scenes(Gltf *gltf)
{
    TernModelData *model = gltf->model;
    const Json list = tern_json_member(&gltf->root, "scenes");
    model->scenes = tern_gltf_table(gltf, gltf->kept, &list, sizeof(TernSceneData), &model->scene_count);
    uint32_t *last_scene = GLTF_NEW(gltf, &gltf->scratch, &list, uint32_t, model->node_count);
    for (uint32_t i = 0; i < model->scene_count && gltf_ok(gltf); i++) {
        const Json json = tern_json_item(&list, i);
        read_scene(gltf, &json, &model->scenes[i], last_scene);
    }
    if (model->scene_count == 0) {
        uint32_t roots = 0;
        while (roots < model->node_count && model->nodes[model->node_order[roots]].parent < 0) {
            roots++;
        }
        model->scene_count = 1;
        model->scenes = POOL_NEW(gltf->kept, TernSceneData, 1);
        model->scenes[0] = (TernSceneData){.name = "", .root_count = roots, .roots = model->node_order};
    }
    const int32_t chosen = tern_json_index(tern_json_member(&gltf->root, "scene"), model->scene_count, "scene");
    model->default_scene = (uint32_t)TERN_MAX(chosen, 0);
}
