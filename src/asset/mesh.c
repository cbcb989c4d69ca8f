#include "mesh.h"

#include <math.h>
#include <string.h>

void tern_mesh_compute_bounds(TernMeshData *mesh)
{
    mesh->bounds = tern_bounds_empty();
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        mesh->bounds = tern_bounds_add(mesh->bounds, mesh->positions[i]);
    }
}

uint64_t tern_mesh_vertex_bytes(const TernMeshData *mesh)
{
    return 2 * sizeof(TernVec3) + sizeof(TernVec4) + 2 * sizeof(TernVec2) + sizeof(TernColor) +
           mesh->influence_count * (sizeof(uint16_t) + sizeof(float)) +
           (uint64_t)mesh->morph_count * 3 * sizeof(TernVec3);
}

TernVec3 tern_unit_or(double x, double y, double z, TernVec3 fallback)
{
    const double length = sqrt(x * x + y * y + z * z);
    return length > 0 ? tern_vec3((float)(x / length), (float)(y / length), (float)(z / length)) : fallback;
}

// In doubles, since the cross product of very small or very large edges leaves a float's range.
static TernVec3 triangle_normal(const TernVec3 *corners, const TernVec3 *shifts)
{
    double p[3][3];
    for (int i = 0; i < 3; i++) {
        const TernVec3 shift = shifts ? shifts[i] : tern_vec3(0, 0, 0);
        p[i][0] = (double)corners[i].x + shift.x;
        p[i][1] = (double)corners[i].y + shift.y;
        p[i][2] = (double)corners[i].z + shift.z;
    }
    const double ax = p[1][0] - p[0][0], ay = p[1][1] - p[0][1], az = p[1][2] - p[0][2];
    const double bx = p[2][0] - p[0][0], by = p[2][1] - p[0][1], bz = p[2][2] - p[0][2];
    return tern_unit_or(ay * bz - az * by, az * bx - ax * bz, ax * by - ay * bx, tern_vec3(0, 1, 0));
}

void tern_mesh_compute_flat_normals(TernMeshData *mesh)
{
    for (uint32_t v = 0; v + 2 < mesh->vertex_count; v += 3) {
        const TernVec3 normal = triangle_normal(mesh->positions + v, NULL);
        mesh->normals[v] = mesh->normals[v + 1] = mesh->normals[v + 2] = normal;
    }
    for (uint32_t m = 0; mesh->morphs && m < mesh->morph_count; m++) {
        const TernMorphData *morph = &mesh->morphs[m];
        for (uint32_t v = 0; morph->positions && v + 2 < mesh->vertex_count; v += 3) {
            const TernVec3 moved = triangle_normal(mesh->positions + v, morph->positions + v);
            morph->normals[v] = morph->normals[v + 1] = morph->normals[v + 2] = tern_vec3_sub(moved, mesh->normals[v]);
        }
    }
}

// One item of `items` for each index of `mesh`. Null stays null.
static void *per_index(Pool *pool, const TernMeshData *mesh, const void *items, size_t size)
{
    char *out = items ? POOL_NEW(pool, char, mesh->index_count *size) : NULL;
    for (size_t i = 0; out && i < mesh->index_count; i++) {
        TERN_ASSERT(mesh->indices[i] < mesh->vertex_count, "index %zu is past the mesh's vertex_count", i);
        memcpy(out + i * size, (const char *)items + mesh->indices[i] * size, size);
    }
    return out;
}

TernMeshData *tern_mesh_data_flat_shaded(const TernMeshData *mesh)
{
    TERN_ASSERT(mesh->kind == TERN_MESH_DATA_TRIANGLES && mesh->index_count % 3 == 0,
                "only a mesh of whole triangles can be flat shaded");
    OwnedMesh *owned = TERN_NEW(OwnedMesh);
    Pool *pool = &owned->pool;
    const uint32_t count = mesh->index_count;
    TernMeshData *flat = &owned->mesh;
    *flat = (TernMeshData){.vertex_count = count,
                           .index_count = count,
                           .influence_count = mesh->influence_count,
                           .morph_count = mesh->morph_count,
                           .material = mesh->material};
    flat->indices = POOL_NEW(pool, uint32_t, count);
    for (uint32_t i = 0; i < count; i++) {
        flat->indices[i] = i;
    }
    flat->positions = per_index(pool, mesh, mesh->positions, sizeof(TernVec3));
    flat->normals = POOL_NEW(pool, TernVec3, count);
    flat->uvs[0] = per_index(pool, mesh, mesh->uvs[0], sizeof(TernVec2));
    flat->uvs[1] = per_index(pool, mesh, mesh->uvs[1], sizeof(TernVec2));
    flat->colors = per_index(pool, mesh, mesh->colors, sizeof(TernColor));
    flat->joints = per_index(pool, mesh, mesh->joints, mesh->influence_count * sizeof(uint16_t));
    flat->joint_weights = per_index(pool, mesh, mesh->joint_weights, mesh->influence_count * sizeof(float));
    flat->morphs = mesh->morph_count ? POOL_NEW(pool, TernMorphData, mesh->morph_count) : NULL;
    for (uint32_t m = 0; m < mesh->morph_count; m++) {
        flat->morphs[m].positions = per_index(pool, mesh, mesh->morphs[m].positions, sizeof(TernVec3));
        flat->morphs[m].normals = flat->morphs[m].positions ? POOL_NEW(pool, TernVec3, count) : NULL;
    }
    tern_mesh_compute_flat_normals(flat);
    tern_mesh_compute_bounds(flat);
    return flat;
}

void tern_mesh_data_destroy(TernMeshData *mesh)
{
    if (mesh) {
        tern_pool_free(&((OwnedMesh *)mesh)->pool);
        tern_free(mesh);
    }
}
