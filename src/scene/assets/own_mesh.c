#include "own_model.h"

#include "asset/mesh.h"

#include <math.h>
#include <string.h>

enum {
    MAX_ELEMENTS = 1 << 24, // Of vertices, and a quarter of the indices: within what one buffer holds.
    MAX_MORPHS = 1 << 12,
};

bool tern_own_floats_check(const void *floats, size_t count, size_t width, const char *what)
{
    const float *numbers = floats;
    for (size_t i = 0; numbers && i < count * width; i++) {
        if (!isfinite(numbers[i])) {
            return tern_set_error("%s %zu is not finite", what, i / width);
        }
    }
    return true;
}

static bool check_influences(const TernMeshData *mesh)
{
    const uint32_t width = mesh->influence_count;
    if (width != 0 && ((width != 4 && width != 8) || !mesh->joints || !mesh->joint_weights)) {
        return tern_set_error("influence_count must be 0, or else 4 or 8 with joints and joint_weights");
    }
    for (size_t v = 0; width && v < mesh->vertex_count; v++) {
        float sum = 0;
        for (size_t i = v * width; i < (v + 1) * width; i++) {
            sum += mesh->joint_weights[i] >= 0 ? mesh->joint_weights[i] : NAN;
        }
        if (!(sum > 1e-20f && isfinite(sum))) {
            return tern_set_error("the joint weights of vertex %zu are negative, not finite or all zero", v);
        }
    }
    return true;
}

static bool check_morphs(const TernMeshData *mesh)
{
    if (mesh->morph_count > MAX_MORPHS || (mesh->morph_count && !mesh->morphs)) {
        return tern_set_error("morph_count needs morphs, and its limit is %d", MAX_MORPHS);
    }
    for (uint32_t m = 0; m < mesh->morph_count; m++) {
        const TernMorphData *morph = &mesh->morphs[m];
        if (!tern_own_floats_check(morph->positions, mesh->vertex_count, 3, "position") ||
            !tern_own_floats_check(morph->normals, mesh->vertex_count, 3, "normal") ||
            !tern_own_floats_check(morph->tangents, mesh->vertex_count, 3, "tangent")) {
            return tern_set_error("morph %u: %s", m, tern_error());
        }
    }
    return true;
}

bool tern_own_mesh_check(const TernMeshData *mesh)
{
    const uint32_t vertices = mesh->vertex_count, count = mesh->indices ? mesh->index_count : vertices;
    const uint32_t corners = mesh->kind == TERN_MESH_DATA_TRIANGLES ? 3 : mesh->kind == TERN_MESH_DATA_LINES ? 2 : 1;
    if ((unsigned)mesh->kind > TERN_MESH_DATA_POINTS || (vertices && !mesh->positions)) {
        return tern_set_error("it needs positions and a TernMeshDataKind");
    }
    if (vertices > MAX_ELEMENTS || count / 4 > MAX_ELEMENTS) {
        return tern_set_error("the limit is %d vertices and %d indices", MAX_ELEMENTS, 4 * MAX_ELEMENTS);
    }
    if (count % corners != 0) {
        return tern_set_error("%u corners do not make whole %s", count, corners == 3 ? "triangles" : "lines");
    }
    for (uint32_t i = 0; mesh->indices && i < count; i++) {
        if (mesh->indices[i] >= vertices) {
            return tern_set_error("index %u is %u, but there are %u vertices", i, mesh->indices[i], vertices);
        }
    }
    return tern_own_floats_check(mesh->positions, vertices, 3, "position") &&
           tern_own_floats_check(mesh->normals, vertices, 3, "normal") &&
           tern_own_floats_check(mesh->tangents, vertices, 4, "tangent") &&
           tern_own_floats_check(mesh->uvs[0], vertices, 2, "UV") &&
           tern_own_floats_check(mesh->uvs[1], vertices, 2, "second UV") &&
           tern_own_floats_check(mesh->colors, vertices, 4, "colour") && check_influences(mesh) && check_morphs(mesh);
}

// The vertices of a copy.
typedef struct Rows {
    TernArena *arena;
    const uint32_t *sources; // Null for the first `count`.
    size_t count;
} Rows;

static void *copy_rows(Rows rows, const void *items, size_t size)
{
    if (!rows.sources || !items || size == 0) {
        return copy_items(rows.arena, size ? items : NULL, rows.count, size);
    }
    char *copy = tern_arena_alloc(rows.arena, rows.count * size, 16);
    for (size_t i = 0; i < rows.count; i++) {
        memcpy(copy + i * size, (const char *)items + rows.sources[i] * size, size);
    }
    return copy;
}

static void copy_influences(Rows rows, const TernMeshData *from, TernMeshData *mesh)
{
    const size_t width = mesh->influence_count = from->influence_count;
    mesh->joints = copy_rows(rows, from->joints, width * sizeof(uint16_t));
    mesh->joint_weights = copy_rows(rows, from->joint_weights, width * sizeof(float));
    for (size_t v = 0; mesh->joint_weights && v < rows.count; v++) {
        float *weights = mesh->joint_weights + v * width, sum = 0;
        for (size_t i = 0; i < width; i++) {
            sum += weights[i];
        }
        for (size_t i = 0; i < width; i++) {
            weights[i] /= sum;
        }
    }
}

// With `flat`, each corner becomes a vertex of its own.
static TernMeshData copy_arrays(TernArena *arena, const TernMeshData *from, bool flat)
{
    const uint32_t corners = from->indices ? from->index_count : from->vertex_count;
    const Rows rows = {arena, flat ? from->indices : NULL, flat || corners == 0 ? corners : from->vertex_count};
    TernMeshData mesh = {
        .kind = from->kind,
        .vertex_count = (uint32_t)rows.count,
        .index_count = corners,
        .indices = flat ? NULL : COPY_ITEMS(arena, from->indices, corners),
        .positions = copy_rows(rows, from->positions, sizeof(TernVec3)),
        .normals = flat ? TERN_ARENA_NEW(arena, TernVec3, corners) : copy_rows(rows, from->normals, sizeof(TernVec3)),
        .tangents = flat ? NULL : copy_rows(rows, from->tangents, sizeof(TernVec4)),
        .uvs = {copy_rows(rows, from->uvs[0], sizeof(TernVec2)), copy_rows(rows, from->uvs[1], sizeof(TernVec2))},
        .colors = copy_rows(rows, from->colors, sizeof(TernColor)),
        .morph_count = from->morph_count,
        .morphs = COPY_ITEMS(arena, from->morphs, from->morph_count),
        .material = from->material,
    };
    if (!mesh.indices) {
        mesh.indices = TERN_ARENA_NEW(arena, uint32_t, corners);
        for (uint32_t i = 0; i < corners; i++) {
            mesh.indices[i] = i;
        }
    }
    copy_influences(rows, from, &mesh);
    for (uint32_t m = 0; mesh.morphs && m < mesh.morph_count; m++) {
        TernMorphData *morph = &mesh.morphs[m];
        morph->positions = copy_rows(rows, morph->positions, sizeof(TernVec3));
        // Flat normals overwrite this copy.
        morph->normals = copy_rows(rows, flat ? from->morphs[m].positions : morph->normals, sizeof(TernVec3));
        morph->tangents = flat ? NULL : copy_rows(rows, morph->tangents, sizeof(TernVec3));
    }
    if (flat) {
        tern_mesh_compute_flat_normals(&mesh);
    }
    tern_mesh_compute_bounds(&mesh);
    return mesh;
}

TernMeshData tern_own_mesh_copy(TernArena *arena, const TernMeshData *from, const TernMaterialData *material)
{
    const bool triangles = from->kind == TERN_MESH_DATA_TRIANGLES;
    TernMeshData mesh = copy_arrays(arena, from, triangles && !from->normals);
    const bool mapped = material && material->normal_map.image >= 0 && mesh.uvs[material->normal_map.uv_set];
    if (triangles && mapped && !mesh.tangents && mesh.index_count > 0) {
        TernMeshData *whole = tern_mesh_data_with_tangents(&mesh, material->normal_map.uv_set);
        mesh = copy_arrays(arena, whole, false);
        tern_mesh_data_destroy(whole);
    }
    return mesh;
}

TernMeshData tern_own_mesh_alone(const TernMeshData *mesh)
{
    TernMeshData alone = *mesh;
    alone.influence_count = alone.morph_count = 0;
    alone.material = 0;
    return alone;
}
