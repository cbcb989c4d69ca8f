// The built-in shapes as assets.
#include "own_model.h"
#include "store.h"

static TernMeshData *make_quad(void)
{
    TernMeshData *mesh = tern_mesh_data_plane(tern_vec2(1, 1), 0);
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        const TernVec4 tangent = mesh->tangents[i];
        mesh->positions[i] = tern_vec3(mesh->positions[i].x, -mesh->positions[i].z, 0);
        mesh->normals[i] = tern_vec3(0, 0, 1);
        mesh->tangents[i] = tern_vec4(tangent.x, -tangent.z, 0, tangent.w);
    }
    return mesh;
}

static TernMeshData *make_mesh(uint64_t id)
{
    if (id == TERN_SPHERE.id) {
        return tern_mesh_data_sphere(0.5f, 0);
    }
    if (id == TERN_CYLINDER.id) {
        return tern_mesh_data_cylinder(0.5f, 1, 0);
    }
    if (id == TERN_CAPSULE.id) {
        return tern_mesh_data_capsule(0.5f, 2, 0);
    }
    if (id == TERN_CONE.id) {
        return tern_mesh_data_cone(0.5f, 1, 0);
    }
    if (id == TERN_PLANE.id) {
        return tern_mesh_data_plane(tern_vec2(1, 1), 0);
    }
    return id == TERN_QUAD.id ? make_quad() : tern_mesh_data_cube(tern_vec3(1, 1, 1), 0);
}

Content *tern_shape_create(Asset *shape)
{
    Content *content = TERN_NEW(Content);
    TernMeshData *mesh = make_mesh(shape->id);
    content->owner = shape;
    content->data = tern_own_mesh_model(&content->arena, &(TernMeshAssetDesc){.name = shape->name, .mesh = mesh});
    tern_mesh_data_destroy(mesh);
    return content;
}

const char *tern_shape_name(uint64_t id)
{
    static const char *const names[SHAPE_COUNT] = {"TERN_CUBE", "TERN_SPHERE", "TERN_CYLINDER", "TERN_CAPSULE",
                                                   "TERN_CONE", "TERN_PLANE",  "TERN_QUAD"};
    return names[id - 1];
}
