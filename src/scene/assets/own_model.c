#include "own_model.h"

#include "asset/image.h"

#include <string.h>

enum {
    MAX_ITEMS = 1 << 20, // Of any array.
    MAX_WEIGHTS = 1 << 24,
    MAX_MARKS = 1 << 10,
};

typedef struct Copier {
    TernArena *arena;
    TernModelData *model; // Each step replaces the game's arrays in it with copies.
} Copier;

static bool at(const char *array, uint32_t index)
{
    return tern_set_error("%s[%u]: %s", array, index, tern_error());
}

static bool check_index(int64_t index, int64_t least, uint32_t count, const char *what)
{
    return (index >= least && index < count) ||
           tern_set_error("it names %s %lld, but there are %u", what, (long long)index, count);
}

static void copy_texts(const Copier *copier, const char **name, const char **extras)
{
    *name = tern_arena_text(copier->arena, *name ? *name : "");
    if (extras) {
        *extras = tern_arena_text(copier->arena, *extras);
    }
}

bool tern_own_image(TernArena *arena, const TernImageData *from, TernImageData *copy)
{
    if (from->width == 0 || from->height == 0 || from->width > IMAGE_MAX_SIDE || from->height > IMAGE_MAX_SIDE) {
        return tern_set_error("it is %u by %u, but each side must be from 1 to %d", from->width, from->height,
                              IMAGE_MAX_SIDE);
    }
    const size_t count = (size_t)from->width * from->height;
    if (!from->pixels == !from->hdr_pixels) {
        return tern_set_error("it needs either pixels or hdr_pixels");
    }
    if (!tern_own_floats_check(from->hdr_pixels, count, 4, "pixel")) {
        return false;
    }
    *copy = (TernImageData){from->width, from->height, COPY_ITEMS(arena, from->pixels, count),
                            COPY_ITEMS(arena, from->hdr_pixels, count)};
    return true;
}

static bool copy_image(Copier *copier, uint32_t index)
{
    TernModelImageData *image = &copier->model->images[index];
    copy_texts(copier, &image->name, &image->path);
    return (image->image.pixels || tern_set_error("it has no 8-bit pixels")) &&
           tern_own_image(copier->arena, &image->image, &image->image);
}

static bool copy_material(Copier *copier, uint32_t index)
{
    TernMaterialData *m = &copier->model->materials[index];
    const uint32_t images = copier->model->image_count;
    const TernTextureData *maps[] = {&m->base_color_map, &m->metallic_roughness_map, &m->normal_map, &m->occlusion_map,
                                     &m->emissive_map};
    for (size_t i = 0; i < TERN_COUNT(maps); i++) {
        if (maps[i]->image >= 0 && ((uint32_t)maps[i]->image >= images || maps[i]->uv_set > 1)) {
            return tern_set_error("it names image %d and UV set %u, but there are %u images and 2 sets; start from "
                                  "tern_material_data_default",
                                  maps[i]->image, maps[i]->uv_set, images);
        }
    }
    copy_texts(copier, &m->name, &m->extras);
    return true;
}

static bool copy_mesh(Copier *copier, uint32_t index)
{
    const TernModelData *model = copier->model;
    TernMeshData *mesh = &model->meshes[index];
    // Zero is what a mesh has when its maker gave no thought to materials.
    mesh->material = model->material_count == 0 && mesh->material == 0 ? -1 : mesh->material;
    if (!check_index(mesh->material, -1, model->material_count, "material") || !tern_own_mesh_check(mesh)) {
        return false;
    }
    *mesh = tern_own_mesh_copy(copier->arena, mesh, mesh->material < 0 ? NULL : &model->materials[mesh->material]);
    return true;
}

static bool copy_group(Copier *copier, uint32_t index)
{
    const TernModelData *model = copier->model;
    TernMeshGroupData *group = &model->groups[index];
    if (group->mesh_count &&
        !check_index((int64_t)group->first_mesh + group->mesh_count - 1, 0, model->mesh_count, "mesh")) {
        return false;
    }
    group->morph_count = 0;
    for (uint32_t i = 0; i < group->mesh_count; i++) {
        const uint32_t morphs = model->meshes[group->first_mesh + i].morph_count;
        if (morphs && group->morph_count && morphs != group->morph_count) {
            return tern_set_error("its meshes have %u and %u morph targets", group->morph_count, morphs);
        }
        group->morph_count = TERN_MAX(group->morph_count, morphs);
    }
    copy_texts(copier, &group->name, &group->extras);
    group->morph_names = COPY_ITEMS(copier->arena, group->morph_names, group->morph_count);
    for (uint32_t i = 0; group->morph_names && i < group->morph_count; i++) {
        copy_texts(copier, &group->morph_names[i], NULL);
    }
    return true;
}

static bool copy_skin(Copier *copier, uint32_t index)
{
    TernSkinData *skin = &copier->model->skins[index];
    if (skin->joint_count == 0 || skin->joint_count > UINT16_MAX + 1 || !skin->joints || !skin->inverse_binds) {
        return tern_set_error("it needs from 1 to %d joints, and their inverse_binds", UINT16_MAX + 1);
    }
    for (uint32_t i = 0; i < skin->joint_count; i++) {
        if (!check_index(skin->joints[i], 0, copier->model->node_count, "node")) {
            return false;
        }
    }
    copy_texts(copier, &skin->name, NULL);
    skin->joints = COPY_ITEMS(copier->arena, skin->joints, skin->joint_count);
    skin->inverse_binds = COPY_ITEMS(copier->arena, skin->inverse_binds, skin->joint_count);
    return tern_own_floats_check(skin->inverse_binds, skin->joint_count, 12, "inverse bind");
}

static bool check_joints(const TernModelData *model, const TernNodeData *node)
{
    const TernMeshGroupData *group = &model->groups[node->group];
    for (uint32_t m = 0; m < group->mesh_count; m++) {
        const TernMeshData *mesh = &model->meshes[group->first_mesh + m];
        for (size_t i = 0; i < (size_t)mesh->vertex_count * mesh->influence_count; i++) {
            if (!check_index(mesh->joints[i], 0, model->skins[node->skin].joint_count, "joint")) {
                return tern_set_error("in mesh %u, %s in the skin", group->first_mesh + m, tern_error());
            }
        }
    }
    return true;
}

static bool copy_node(Copier *copier, uint32_t index)
{
    const TernModelData *model = copier->model;
    TernNodeData *node = &model->nodes[index];
    if (!check_index(node->parent, -1, model->node_count, "parent") ||
        !check_index(node->group, -1, model->group_count, "group") ||
        !check_index(node->skin, -1, model->skin_count, "skin") ||
        !check_index(node->camera, -1, model->camera_count, "camera") ||
        !check_index(node->light, -1, model->light_count, "light")) {
        return tern_set_error("%s; start from tern_node_data_default", tern_error());
    }
    copy_texts(copier, &node->name, &node->extras);
    node->matrix = COPY_ITEMS(copier->arena, node->matrix, 1);
    node->transform.rotation = tern_quat_normalize(node->transform.rotation);
    node->child_count = 0;
    return tern_own_floats_check(&node->transform, 10, 1, "in its transform, number") &&
           tern_own_floats_check(node->matrix, 12, 1, "in its matrix, number") &&
           (node->group < 0 || node->skin < 0 || check_joints(model, node));
}

// Fills in the children and the order from the parents.
static bool link_nodes(const Copier *copier)
{
    TernModelData *model = copier->model;
    uint32_t *order = model->node_order = TERN_ARENA_NEW(copier->arena, uint32_t, model->node_count), ordered = 0;
    for (uint32_t i = 0; i < model->node_count; i++) {
        if (model->nodes[i].parent >= 0) {
            model->nodes[model->nodes[i].parent].child_count++;
        }
    }
    for (uint32_t i = 0; i < model->node_count; i++) {
        model->nodes[i].children = TERN_ARENA_NEW(copier->arena, uint32_t, model->nodes[i].child_count);
        model->nodes[i].child_count = 0;
    }
    for (uint32_t i = 0; i < model->node_count; i++) {
        TernNodeData *parent = model->nodes[i].parent >= 0 ? &model->nodes[model->nodes[i].parent] : NULL;
        *(parent ? &parent->children[parent->child_count++] : &order[ordered++]) = i;
    }
    if (model->scene_count == 0) {
        const TernSceneData scene = {.root_count = ordered, .roots = order};
        model->scenes = tern_arena_copy(copier->arena, &scene, sizeof scene);
        model->scene_count = 1;
    }
    for (uint32_t i = 0; i < ordered; i++) {
        const TernNodeData *node = &model->nodes[order[i]];
        memcpy(order + ordered, node->children, node->child_count * sizeof *order);
        ordered += node->child_count;
    }
    return ordered == model->node_count || tern_set_error("the nodes' parents make a cycle");
}

// Weights that the game gave are kept if there are just as many as its nodes need.
static bool lay_out_weights(const Copier *copier)
{
    TernModelData *model = copier->model;
    uint64_t count = 0;
    for (uint32_t i = 0; i < model->node_count; i++) {
        TernNodeData *node = &model->nodes[i];
        node->first_weight = (uint32_t)count;
        node->weight_count = node->group < 0 ? 0 : model->groups[node->group].morph_count;
        count += node->weight_count;
    }
    if (count > MAX_WEIGHTS || (model->weights && model->weight_count != count)) {
        return tern_set_error("its nodes need %llu morph weights; give that many or none, and at most %d",
                              (unsigned long long)count, MAX_WEIGHTS);
    }
    model->weight_count = (uint32_t)count;
    model->weights =
        model->weights ? COPY_ITEMS(copier->arena, model->weights, count) : TERN_ARENA_NEW(copier->arena, float, count);
    return tern_own_floats_check(model->weights, count, 1, "weight");
}

static bool copy_scene(Copier *copier, uint32_t index)
{
    const TernModelData *model = copier->model;
    TernSceneData *scene = &model->scenes[index];
    if (scene->root_count && !scene->roots) {
        return tern_set_error("its roots are null");
    }
    TernBitset listed = {0};
    bool good = true;
    for (uint32_t i = 0; good && i < scene->root_count; i++) {
        const uint32_t root = scene->roots[i];
        good = check_index(root, 0, model->node_count, "node") &&
               ((model->nodes[root].parent < 0 && !tern_bitset_has(&listed, root)) ||
                tern_set_error("node %u has a parent or is listed twice", root));
        tern_bitset_set(&listed, good ? root : 0);
    }
    tern_bitset_free(&listed);
    copy_texts(copier, &scene->name, &scene->extras);
    scene->roots = good ? COPY_ITEMS(copier->arena, scene->roots, scene->root_count) : NULL;
    return good;
}

static bool copy_channel(const Copier *copier, TernChannelData *channel)
{
    if (!check_index(channel->node, 0, copier->model->node_count, "node")) {
        return false;
    }
    if ((unsigned)channel->path > TERN_CHANNEL_DATA_WEIGHTS || (unsigned)channel->curve > TERN_CURVE_DATA_CUBIC ||
        channel->key_count == 0 || channel->key_count > MAX_WEIGHTS || !channel->times || !channel->values) {
        return tern_set_error("it needs a path, a curve, and from 1 to %d times and values", MAX_WEIGHTS);
    }
    TernNodeData *node = &copier->model->nodes[channel->node];
    const uint32_t widths[] = {3, 4, 3, node->weight_count};
    channel->width = widths[channel->path];
    if (channel->width == 0) {
        return tern_set_error("node %u has no morph targets", channel->node);
    }
    node->matrix = channel->path == TERN_CHANNEL_DATA_WEIGHTS ? node->matrix : NULL;
    for (uint32_t i = 1; i < channel->key_count; i++) {
        if (channel->times[i] < channel->times[i - 1]) {
            return tern_set_error("key %u is earlier than the key before it", i);
        }
    }
    const size_t per_key = (size_t)channel->width * (channel->curve == TERN_CURVE_DATA_CUBIC ? 3 : 1);
    channel->times = COPY_ITEMS(copier->arena, channel->times, channel->key_count);
    channel->values = COPY_ITEMS(copier->arena, channel->values, channel->key_count * per_key);
    return tern_own_floats_check(channel->times, channel->key_count, 1, "time") &&
           tern_own_floats_check(channel->values, channel->key_count, per_key, "key");
}

static bool copy_clip(Copier *copier, uint32_t index)
{
    TernClipData *clip = &copier->model->clips[index];
    if (clip->channel_count > MAX_ITEMS || (clip->channel_count && !clip->channels) || clip->mark_count > MAX_MARKS ||
        (clip->mark_count && !clip->marks)) {
        return tern_set_error("its channels or marks are null, or more than %d and %d", MAX_ITEMS, MAX_MARKS);
    }
    copy_texts(copier, &clip->name, &clip->extras);
    clip->channels = COPY_ITEMS(copier->arena, clip->channels, clip->channel_count);
    clip->duration = 0;
    for (uint32_t i = 0; i < clip->channel_count; i++) {
        if (!copy_channel(copier, &clip->channels[i])) {
            return at("channels", i);
        }
        clip->duration = tern_max(clip->duration, clip->channels[i].times[clip->channels[i].key_count - 1]);
    }
    clip->marks = COPY_ITEMS(copier->arena, clip->marks, clip->mark_count);
    for (uint32_t i = 0; i < clip->mark_count; i++) {
        copy_texts(copier, &clip->marks[i].name, NULL);
    }
    return true;
}

static bool copy_camera(Copier *copier, uint32_t index)
{
    copy_texts(copier, &copier->model->cameras[index].name, NULL);
    return true;
}

static bool copy_light(Copier *copier, uint32_t index)
{
    copy_texts(copier, &copier->model->lights[index].name, NULL);
    return true;
}

static bool each(Copier *copier, const char *array, const void *items, uint32_t count, bool (*copy)(Copier *, uint32_t))
{
    if (count && !items) {
        return tern_set_error("its %s are null, or more than the limit of %d", array, MAX_ITEMS);
    }
    for (uint32_t i = 0; i < count; i++) {
        if (!copy(copier, i)) {
            return at(array, i);
        }
    }
    return true;
}

#define COPY_EACH(array, count, copy)                                                                \
    (model->array = model->count > MAX_ITEMS ? NULL : COPY_ITEMS(arena, model->array, model->count), \
     each(&copier, #array, model->array, model->count, copy))

TernModelData *tern_own_model(TernArena *arena, const TernModelData *from)
{
    TernModelData *model = tern_arena_copy(arena, from, sizeof *from);
    Copier copier = {arena, model};
    model->warning_count = model->feature_count = 0;
    model->warnings = model->features = NULL;
    const bool good = COPY_EACH(images, image_count, copy_image) &&
                      COPY_EACH(materials, material_count, copy_material) && COPY_EACH(meshes, mesh_count, copy_mesh) &&
                      COPY_EACH(groups, group_count, copy_group) && COPY_EACH(skins, skin_count, copy_skin) &&
                      COPY_EACH(cameras, camera_count, copy_camera) && COPY_EACH(lights, light_count, copy_light) &&
                      COPY_EACH(nodes, node_count, copy_node) && link_nodes(&copier) && lay_out_weights(&copier) &&
                      COPY_EACH(scenes, scene_count, copy_scene) &&
                      check_index(model->default_scene, 0, model->scene_count, "default scene") &&
                      COPY_EACH(clips, clip_count, copy_clip);
    return good ? model : NULL;
}

TernModelData *tern_own_mesh_model(TernArena *arena, const TernMeshAssetDesc *desc)
{
    TernMeshData mesh = tern_own_mesh_alone(desc->mesh);
    TernMaterialData material = desc->material ? *desc->material : tern_material_data_default();
    if (!desc->material) {
        material.metallic = 0;
        material.roughness = 0.7f;
    }
    const uint32_t listed = desc->images && desc->image_count <= MAX_ITEMS ? desc->image_count : 0;
    TernModelImageData *images = TERN_ARENA_NEW(arena, TernModelImageData, listed);
    for (uint32_t i = 0; i < listed; i++) {
        images[i].image = desc->images[i];
    }
    TernNodeData node = tern_node_data_default();
    node.group = 0;
    const TernModelData model = {
        .node_count = 1,
        .group_count = 1,
        .mesh_count = 1,
        .material_count = 1,
        .image_count = desc->image_count,
        .nodes = &node,
        .groups = &(TernMeshGroupData){.mesh_count = 1},
        .meshes = &mesh,
        .materials = &material,
        .images = listed ? images : NULL,
    };
    return tern_own_model(arena, &model);
}
