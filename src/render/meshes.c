// Packs a mesh's arrays into buffers.
#include "models.h"

#include <string.h>

typedef struct Shape {
    TernVec3 *positions, *normals;
    TernVec4 *tangents;
} Shape;

static void add_scaled(TernVec3 *vectors, const TernVec3 *shifts, float weight, uint32_t count)
{
    for (uint32_t v = 0; vectors && shifts && v < count; v++) {
        vectors[v] = tern_vec3_add_scaled(vectors[v], shifts[v], weight);
    }
}

static void morph(Shape shape, const TernMeshData *mesh, const float *weights)
{
    for (uint32_t m = 0; m < mesh->morph_count; m++) {
        add_scaled(shape.positions, mesh->morphs[m].positions, weights[m], mesh->vertex_count);
        add_scaled(shape.normals, mesh->morphs[m].normals, weights[m], mesh->vertex_count);
        for (uint32_t v = 0; shape.tangents && mesh->morphs[m].tangents && v < mesh->vertex_count; v++) {
            const TernVec3 shift = mesh->morphs[m].tangents[v];
            shape.tangents[v] =
                tern_vec4_add_scaled(shape.tangents[v], tern_vec4(shift.x, shift.y, shift.z, 0), weights[m]);
        }
    }
}

static TernAffine vertex_matrix(const TernMeshData *mesh, const TernAffine *joints, size_t vertex)
{
    TernAffine sum = {0};
    for (size_t i = vertex * mesh->influence_count; i < (vertex + 1) * mesh->influence_count; i++) {
        for (int k = 0; k < 12; k++) {
            sum.m[k / 4][k % 4] += joints[mesh->joints[i]].m[k / 4][k % 4] * mesh->joint_weights[i];
        }
    }
    return sum;
}

static TernVec3 transform_normal(const TernAffine *matrix, TernVec3 n)
{
    const TernAffine i = tern_affine_inverse(matrix);
    return tern_vec3_normalize(tern_vec3(i.m[0][0] * n.x + i.m[1][0] * n.y + i.m[2][0] * n.z,
                                         i.m[0][1] * n.x + i.m[1][1] * n.y + i.m[2][1] * n.z,
                                         i.m[0][2] * n.x + i.m[1][2] * n.y + i.m[2][2] * n.z));
}

static void skin(Shape shape, const TernMeshData *mesh, const TernAffine *joints)
{
    for (size_t v = 0; v < mesh->vertex_count; v++) {
        const TernAffine matrix = vertex_matrix(mesh, joints, v);
        shape.positions[v] = tern_affine_point(&matrix, shape.positions[v]);
        if (shape.normals) {
            shape.normals[v] = transform_normal(&matrix, shape.normals[v]);
        }
        if (shape.tangents) {
            const TernVec4 t = shape.tangents[v];
            const TernVec3 along = tern_affine_direction(&matrix, tern_vec3(t.x, t.y, t.z));
            shape.tangents[v] = tern_vec4(along.x, along.y, along.z, tern_affine_determinant(&matrix) < 0 ? -t.w : t.w);
        }
    }
}

static Shape posed_shape(TernArena *arena, const TernModelData *data, const TernPoseData *pose,
                         const TernNodeData *node, const TernMeshData *mesh)
{
    const size_t count = mesh->vertex_count;
    const Shape shape = {
        tern_arena_copy(arena, mesh->positions, count * sizeof(TernVec3)),
        mesh->normals ? tern_arena_copy(arena, mesh->normals, count * sizeof(TernVec3)) : NULL,
        mesh->tangents ? tern_arena_copy(arena, mesh->tangents, count * sizeof(TernVec4)) : NULL,
    };
    if (mesh->morph_count) {
        morph(shape, mesh, pose->weights + node->first_weight);
    }
    if (node->skin >= 0 && mesh->influence_count) {
        TernAffine *joints = TERN_ARENA_NEW(arena, TernAffine, data->skins[node->skin].joint_count);
        tern_pose_data_joints(pose, &data->skins[node->skin], joints);
        skin(shape, mesh, joints);
    }
    return shape;
}

static void upload_vertices(Mesh *out, TernGfx *gfx, TernArena *arena, Shape shape, const TernMeshData *mesh,
                            const char *name)
{
    const struct {
        const void *values;
        TernVertexMeaning meaning;
        uint32_t index, floats, uses;
    } arrays[] = {
        {shape.positions, TERN_VERTEX_POSITION, 0, 3, 0},
        {shape.normals, TERN_VERTEX_NORMAL, 0, 3, USES_LIGHT},
        {shape.tangents, TERN_VERTEX_TANGENT, 0, 4, USES_TANGENTS},
        {mesh->uvs[0], TERN_VERTEX_UV, 0, 2, USES_UV0},
        {mesh->uvs[1], TERN_VERTEX_UV, 1, 2, USES_UV1},
        {mesh->colors, TERN_VERTEX_COLOR, 0, 4, USES_COLORS},
    };
    for (size_t a = 0; a < TERN_COUNT(arrays); a++) {
        out->layout.stride += arrays[a].values ? arrays[a].floats * 4 : 0;
    }
    const size_t size = (size_t)out->layout.stride * mesh->vertex_count;
    char *bytes = tern_arena_alloc(arena, size, 4);
    TernVertexAttribute *attribute = out->layout.attributes;
    uint32_t offset = 0;
    for (size_t a = 0; a < TERN_COUNT(arrays); a++) {
        if (!arrays[a].values) {
            continue;
        }
        const uint32_t width = arrays[a].floats * 4;
        for (size_t v = 0; v < mesh->vertex_count; v++) {
            memcpy(bytes + v * out->layout.stride + offset, (const char *)arrays[a].values + v * width, width);
        }
        const TernVertexFormat format = (TernVertexFormat)(TERN_VERTEX_FLOAT + arrays[a].floats - 1);
        *attribute++ = (TernVertexAttribute){arrays[a].meaning, format, offset, arrays[a].index};
        out->uses |= arrays[a].uses;
        offset += width;
    }
    out->vertices = tern_buffer_create(gfx, &(TernBufferDesc){.data = bytes, .size = size, .label = name});
}

static TernBuffer upload_indices(TernGfx *gfx, TernArena *arena, const TernMeshData *mesh, const char *name)
{
    TernBufferDesc desc = {mesh->indices, (size_t)mesh->index_count * 4, TERN_BUFFER_INDEX32, false, name};
    if (mesh->vertex_count <= UINT16_MAX) {
        uint16_t *narrow = TERN_ARENA_NEW(arena, uint16_t, mesh->index_count);
        for (size_t i = 0; i < mesh->index_count; i++) {
            narrow[i] = (uint16_t)mesh->indices[i];
        }
        desc = (TernBufferDesc){narrow, (size_t)mesh->index_count * 2, TERN_BUFFER_INDEX16, false, name};
    }
    return tern_buffer_create(gfx, &desc);
}

Mesh tern_mesh_upload(TernGfx *gfx, const TernModelData *data, const TernPoseData *pose, const TernNodeData *node,
                      const TernMeshData *mesh, const char *name)
{
    TernArena arena = {0};
    const Shape shape =
        node ? posed_shape(&arena, data, pose, node, mesh) : (Shape){mesh->positions, mesh->normals, mesh->tangents};
    Mesh out = {
        .topology = mesh->kind == TERN_MESH_DATA_LINES    ? TERN_TOPOLOGY_LINES
                    : mesh->kind == TERN_MESH_DATA_POINTS ? TERN_TOPOLOGY_POINTS
                                                          : TERN_TOPOLOGY_TRIANGLES,
        .index_count = mesh->index_count,
        .indices = upload_indices(gfx, &arena, mesh, name),
        .bounds = tern_bounds_empty(),
    };
    upload_vertices(&out, gfx, &arena, shape, mesh, name);
    for (size_t v = 0; v < mesh->vertex_count; v++) {
        out.bounds = tern_bounds_add(out.bounds, shape.positions[v]);
    }
    tern_arena_free(&arena);
    return out;
}
