#include "mesh_model.h"

#include <math.h>

enum {
    MAX_ELEMENTS = 1 << 24 // Of vertices, and a quarter of the indices: within what one buffer holds.
};

static bool check_material(const TernMeshAssetDesc *desc)
{
    for (uint32_t i = 0; i < desc->image_count; i++) {
        if (!desc->images[i].pixels || desc->images[i].width == 0 || desc->images[i].height == 0) {
            return tern_set_error("mesh \"%s\": image %u has no 8-bit pixels", desc->name, i);
        }
    }
    const TernMaterialData *m = desc->material;
    if (!m) {
        return true;
    }
    const TernTextureData *maps[] = {&m->base_color_map, &m->metallic_roughness_map, &m->normal_map, &m->occlusion_map,
                                     &m->emissive_map};
    for (size_t i = 0; i < TERN_COUNT(maps); i++) {
        if (maps[i]->image >= 0 && ((uint32_t)maps[i]->image >= desc->image_count || maps[i]->uv_set > 1)) {
            return tern_set_error("mesh \"%s\": its material names image %d and UV set %u, but there are %u images and "
                                  "2 sets; start from tern_material_data_default",
                                  desc->name, maps[i]->image, maps[i]->uv_set, desc->image_count);
        }
    }
    return true;
}

bool tern_mesh_model_check(const TernMeshAssetDesc *desc)
{
    const TernMeshData *mesh = desc->mesh;
    const uint32_t count = mesh->indices ? mesh->index_count : mesh->vertex_count;
    const uint32_t corners = mesh->kind == TERN_MESH_DATA_TRIANGLES ? 3 : mesh->kind == TERN_MESH_DATA_LINES ? 2 : 1;
    if (mesh->vertex_count > MAX_ELEMENTS || count / 4 > MAX_ELEMENTS) {
        return tern_set_error("mesh \"%s\": the limit is %d vertices and %d indices", desc->name, MAX_ELEMENTS,
                              4 * MAX_ELEMENTS);
    }
    if (count % corners != 0) {
        return tern_set_error("mesh \"%s\": %u corners do not make whole %s", desc->name, count,
                              corners == 3 ? "triangles" : "lines");
    }
    for (uint32_t i = 0; mesh->indices && i < count; i++) {
        if (mesh->indices[i] >= mesh->vertex_count) {
            return tern_set_error("mesh \"%s\": index %u is %u, but there are %u vertices", desc->name, i,
                                  mesh->indices[i], mesh->vertex_count);
        }
    }
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        const TernVec3 p = mesh->positions[i];
        if (!isfinite(p.x) || !isfinite(p.y) || !isfinite(p.z)) {
            return tern_set_error("mesh \"%s\": position %u is not finite", desc->name, i);
        }
    }
    return check_material(desc);
}

static void *copy_array(TernArena *arena, const void *items, size_t count, size_t size)
{
    return items && count ? tern_arena_copy(arena, items, count * size) : NULL;
}

static TernMeshData copy_mesh(TernArena *arena, const TernMeshData *from)
{
    const uint32_t count = from->vertex_count;
    TernMeshData mesh = {
        .kind = from->kind,
        .vertex_count = count,
        .index_count = from->indices ? from->index_count : count,
        .indices = copy_array(arena, from->indices, from->index_count, sizeof(uint32_t)),
        .positions = copy_array(arena, from->positions, count, sizeof(TernVec3)),
        .normals = copy_array(arena, from->normals, count, sizeof(TernVec3)),
        .tangents = copy_array(arena, from->tangents, count, sizeof(TernVec4)),
        .uvs = {copy_array(arena, from->uvs[0], count, sizeof(TernVec2)),
                copy_array(arena, from->uvs[1], count, sizeof(TernVec2))},
        .colors = copy_array(arena, from->colors, count, sizeof(TernColor)),
        .bounds = tern_bounds_empty(),
    };
    if (!from->indices) {
        mesh.indices = TERN_ARENA_NEW(arena, uint32_t, count);
        for (uint32_t i = 0; i < count; i++) {
            mesh.indices[i] = i;
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        mesh.bounds = tern_bounds_add(mesh.bounds, from->positions[i]);
    }
    if (mesh.kind == TERN_MESH_DATA_TRIANGLES && !mesh.normals && mesh.index_count > 0) {
        TernMeshData *flat = tern_mesh_data_flat_shaded(&mesh);
        mesh = copy_mesh(arena, flat);
        tern_mesh_data_destroy(flat);
    }
    return mesh;
}

static TernMaterialData copy_material(TernArena *arena, const TernMaterialData *from)
{
    TernMaterialData material = from ? *from : tern_material_data_default();
    if (!from) {
        material.metallic = 0;
        material.roughness = 0.7f;
    }
    material.name = tern_arena_string(arena, material.name ? material.name : "");
    material.extras = tern_arena_string(arena, material.extras);
    return material;
}

static TernModelImageData *copy_images(TernArena *arena, const TernImageData *from, uint32_t count)
{
    TernModelImageData *images = TERN_ARENA_NEW(arena, TernModelImageData, count);
    for (uint32_t i = 0; i < count; i++) {
        TernColor8 *pixels = copy_array(arena, from[i].pixels, (size_t)from[i].width * from[i].height, 4);
        images[i] = (TernModelImageData){.name = "", .image = {from[i].width, from[i].height, pixels, NULL}};
    }
    return images;
}

TernModelData *tern_mesh_model_create(TernArena *arena, const TernMeshAssetDesc *desc)
{
    struct Parts {
        TernModelData model;
        TernNodeData node;
        TernMeshGroupData group;
        TernMeshData mesh;
        TernMaterialData material;
        TernSceneData scene;
        uint32_t root;
    } *parts = TERN_ARENA_NEW(arena, struct Parts, 1);

    parts->node = (TernNodeData){.name = "", .parent = -1, .skin = -1, .camera = -1, .light = -1};
    parts->node.transform = (TernTransformData){.rotation = tern_quat_identity(), .scale = {1, 1, 1}};
    parts->group = (TernMeshGroupData){.name = "", .mesh_count = 1};
    parts->mesh = copy_mesh(arena, desc->mesh);
    parts->material = copy_material(arena, desc->material);
    parts->scene = (TernSceneData){.name = "", .root_count = 1, .roots = &parts->root};
    parts->model = (TernModelData){
        .node_count = 1,
        .group_count = 1,
        .mesh_count = 1,
        .material_count = 1,
        .image_count = desc->image_count,
        .scene_count = 1,
        .nodes = &parts->node,
        .node_order = &parts->root,
        .groups = &parts->group,
        .meshes = &parts->mesh,
        .materials = &parts->material,
        .images = copy_images(arena, desc->images, desc->image_count),
        .scenes = &parts->scene,
    };
    return &parts->model;
}

static TernMeshData *shape_mesh(TernAsset shape)
{
    if (shape.id == TERN_SPHERE.id) {
        return tern_mesh_data_sphere(0.5f, 0);
    }
    if (shape.id == TERN_CYLINDER.id) {
        return tern_mesh_data_cylinder(0.5f, 1, 0);
    }
    if (shape.id == TERN_CAPSULE.id) {
        return tern_mesh_data_capsule(0.5f, 2, 0);
    }
    if (shape.id == TERN_CONE.id) {
        return tern_mesh_data_cone(0.5f, 1, 0);
    }
    if (shape.id == TERN_PLANE.id) {
        return tern_mesh_data_plane(tern_vec2(1, 1), 0);
    }
    return tern_mesh_data_cube(tern_vec3(1, 1, 1), 0);
}

TernModelData *tern_shape_model_create(TernArena *arena, TernAsset shape)
{
    TernMeshData *mesh = shape_mesh(shape);
    TernModelData *model = tern_mesh_model_create(arena, &(TernMeshAssetDesc){.mesh = mesh});
    tern_mesh_data_destroy(mesh);
    return model;
}

const char *tern_shape_name(TernAsset shape)
{
    static const char *const names[SHAPE_COUNT] = {"TERN_CUBE",    "TERN_SPHERE", "TERN_CYLINDER",
                                                   "TERN_CAPSULE", "TERN_CONE",   "TERN_PLANE"};
    return names[shape.id - 1];
}
