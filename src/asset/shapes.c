// The basic shapes: flat grids, and outlines turned about the Y axis.
#include "mesh.h"

#include <math.h>

enum {
    MAX_DETAIL = 1024,
    DEFAULT_SEGMENTS = 32,
};

static OwnedMesh *start_mesh(uint32_t most_vertices, uint32_t most_triangles)
{
    OwnedMesh *owned = TERN_NEW(OwnedMesh);
    owned->mesh.material = -1;
    owned->mesh.indices = POOL_NEW(&owned->pool, uint32_t, 3 * most_triangles);
    owned->mesh.positions = POOL_NEW(&owned->pool, TernVec3, most_vertices);
    owned->mesh.normals = POOL_NEW(&owned->pool, TernVec3, most_vertices);
    owned->mesh.tangents = POOL_NEW(&owned->pool, TernVec4, most_vertices);
    owned->mesh.uvs[0] = POOL_NEW(&owned->pool, TernVec2, most_vertices);
    return owned;
}

// The tangent points where u grows; v falls along the bitangent, as glTF's normal maps expect.
static void add_vertex(TernMeshData *mesh, TernVec3 position, TernVec3 normal, TernVec3 tangent, TernVec2 uv)
{
    const uint32_t at = mesh->vertex_count++;
    mesh->positions[at] = position;
    mesh->normals[at] = normal;
    mesh->tangents[at] = (TernVec4){tangent.x, tangent.y, tangent.z, 1};
    mesh->uvs[0][at] = uv;
}

static void add_triangle(TernMeshData *mesh, uint32_t a, uint32_t b, uint32_t c)
{
    mesh->indices[mesh->index_count++] = a;
    mesh->indices[mesh->index_count++] = b;
    mesh->indices[mesh->index_count++] = c;
}

static void check_size(float size)
{
    TERN_ASSERT(size > 0 && isfinite(size), "a shape's sizes must be positive, not %g", (double)size);
}

static uint32_t detail_or(uint32_t detail, uint32_t least, uint32_t fallback)
{
    TERN_ASSERT(detail == 0 || (detail >= least && detail <= MAX_DETAIL),
                "detail must be from %u to %d, or 0 for the default, not %u", least, MAX_DETAIL, detail);
    return detail ? detail : fallback;
}

// One side of a box of this size. `right` and `up` are unit axes as seen from outside.
static void add_face(TernMeshData *mesh, TernVec3 size, TernVec3 right, TernVec3 up, uint32_t squares)
{
    const TernVec3 normal = tern_vec3_cross(right, up);
    const uint32_t first = mesh->vertex_count, pitch = squares + 1;
    const float n = (float)squares;
    for (uint32_t row = 0; row <= squares; row++) {
        for (uint32_t column = 0; column <= squares; column++) {
            // Measured from the middle, so that faces which run in opposite directions agree on their shared edge.
            TernVec3 unit = tern_vec3_scale(normal, 0.5f);
            unit = tern_vec3_add_scaled(unit, right, ((float)column - n / 2) / n);
            unit = tern_vec3_add_scaled(unit, up, (n / 2 - (float)row) / n);
            add_vertex(mesh, tern_vec3_mul(unit, size), normal, right, (TernVec2){(float)column / n, (float)row / n});
            if (row && column) {
                const uint32_t corner = first + row * pitch + column;
                add_triangle(mesh, corner - pitch - 1, corner - 1, corner);
                add_triangle(mesh, corner - pitch - 1, corner, corner - pitch);
            }
        }
    }
}

// The top, then the other sides, each as its right and up.
static const TernVec3 box_faces[6][2] = {
    {{1, 0, 0}, {0, 0, -1}}, {{1, 0, 0}, {0, 0, 1}},  {{1, 0, 0}, {0, 1, 0}},
    {{0, 0, -1}, {0, 1, 0}}, {{-1, 0, 0}, {0, 1, 0}}, {{0, 0, 1}, {0, 1, 0}},
};

static TernMeshData *make_faces(TernVec3 size, uint32_t face_count, uint32_t detail)
{
    const uint32_t n = detail_or(detail, 1, 1);
    TernMeshData *mesh = &start_mesh(face_count * (n + 1) * (n + 1), face_count * n * n * 2)->mesh;
    for (uint32_t f = 0; f < face_count; f++) {
        add_face(mesh, size, box_faces[f][0], box_faces[f][1], n);
    }
    tern_mesh_compute_bounds(mesh);
    return mesh;
}

TernMeshData *tern_mesh_data_cube(TernVec3 size, uint32_t detail)
{
    check_size(size.x);
    check_size(size.y);
    check_size(size.z);
    return make_faces(size, 6, detail);
}

TernMeshData *tern_mesh_data_plane(TernVec2 size, uint32_t detail)
{
    check_size(size.x);
    check_size(size.y);
    return make_faces(tern_vec3(size.x, 0, size.y), 1, detail);
}

// A point of an outline, which runs from the top down. A radius of 0 is a tip.
typedef struct Ring {
    float radius, y;
    float outward, upward; // The normal.
    float v;
    bool flat;  // Of a disc, on which the image lies as on a plane.
    bool joins; // To the ring before it.
} Ring;

static void add_ring(TernMeshData *mesh, Ring ring, uint32_t segments)
{
    // A tip has one vertex for each of its triangles, half a segment on. Other rings repeat their first at the seam.
    const bool tip = ring.radius == 0;
    for (uint32_t i = 0; i < segments + !tip; i++) {
        const float shift = tip ? 0.5f : 0.0f;
        const float angle = TERN_TAU * ((float)(i % segments) + shift) / (float)segments;
        const float x = -tern_sin(angle), z = -tern_cos(angle), reach = tip ? 0.0f : 0.5f;
        const TernVec3 position = {x * ring.radius, ring.y, z * ring.radius};
        const TernVec3 normal = {x * ring.outward, ring.upward, z * ring.outward};
        if (ring.flat) {
            const TernVec2 uv = {0.5f + x * reach, 0.5f + z * reach * ring.upward};
            add_vertex(mesh, position, normal, tern_vec3(1, 0, 0), uv);
        } else {
            const TernVec2 uv = {((float)i + shift) / (float)segments, ring.v};
            add_vertex(mesh, position, normal, tern_vec3(z, 0, -x), uv);
        }
    }
}

static TernMeshData *turn_outline(const Ring *rings, uint32_t count, uint32_t segments)
{
    TernMeshData *mesh = &start_mesh(count * (segments + 1), count * segments * 2)->mesh;
    for (uint32_t r = 0, upper = 0; r < count; r++) {
        const uint32_t lower = mesh->vertex_count;
        add_ring(mesh, rings[r], segments);
        for (uint32_t i = 0; r && rings[r].joins && i < segments; i++) {
            const bool lower_tip = rings[r].radius == 0;
            if (!lower_tip) {
                add_triangle(mesh, upper + i, lower + i, lower + i + 1);
            }
            if (rings[r - 1].radius != 0) {
                add_triangle(mesh, upper + i, lower + i + !lower_tip, upper + i + 1);
            }
        }
        upper = lower;
    }
    tern_mesh_compute_bounds(mesh);
    return mesh;
}

TernMeshData *tern_mesh_data_capsule(float radius, float height, uint32_t detail)
{
    check_size(radius);
    check_size(height);
    TERN_ASSERT(height >= 2 * radius, "a capsule's height is from tip to tip, so at least twice its radius");
    const uint32_t segments = detail_or(detail, 3, DEFAULT_SEGMENTS), steps = (segments + 3) / 4;
    const float half_side = height / 2 - radius, arc = radius * TERN_PI / 2, outline = 2 * (arc + half_side);
    Ring rings[2 * (MAX_DETAIL / 4 + 1)];
    // A sphere's halves share their equator.
    const uint32_t count = 2 * steps + (half_side > 0 ? 2 : 1);
    for (uint32_t i = 0; i <= steps; i++) {
        const float part = (float)i / (float)steps;
        const float outward = tern_sin(part * TERN_PI / 2), upward = tern_sin((1 - part) * TERN_PI / 2);
        const float y = half_side + radius * upward, v = part * arc / outline;
        rings[count - 1 - i] = (Ring){radius * outward, -y, outward, -upward, 1 - v, .joins = true};
        rings[i] = (Ring){radius * outward, y, outward, upward, v, .joins = true};
    }
    return turn_outline(rings, count, segments);
}

TernMeshData *tern_mesh_data_sphere(float radius, uint32_t detail)
{
    return tern_mesh_data_capsule(radius, 2 * radius, detail);
}

TernMeshData *tern_mesh_data_cylinder(float radius, float height, uint32_t detail)
{
    check_size(radius);
    check_size(height);
    const float top = height / 2;
    const Ring rings[] = {
        {.y = top, .upward = 1, .flat = true},
        {.radius = radius, .y = top, .upward = 1, .flat = true, .joins = true},
        {.radius = radius, .y = top, .outward = 1},
        {.radius = radius, .y = -top, .outward = 1, .v = 1, .joins = true},
        {.radius = radius, .y = -top, .upward = -1, .flat = true},
        {.y = -top, .upward = -1, .flat = true, .joins = true},
    };
    return turn_outline(rings, TERN_COUNT(rings), detail_or(detail, 3, DEFAULT_SEGMENTS));
}

TernMeshData *tern_mesh_data_cone(float radius, float height, uint32_t detail)
{
    check_size(radius);
    check_size(height);
    const float top = height / 2;
    const TernVec3 normal = tern_unit_or(height, radius, 0, tern_vec3(1, 0, 0));
    const Ring rings[] = {
        {.y = top, .outward = normal.x, .upward = normal.y},
        {.radius = radius, .y = -top, .outward = normal.x, .upward = normal.y, .v = 1, .joins = true},
        {.radius = radius, .y = -top, .upward = -1, .flat = true},
        {.y = -top, .upward = -1, .flat = true, .joins = true},
    };
    return turn_outline(rings, TERN_COUNT(rings), detail_or(detail, 3, DEFAULT_SEGMENTS));
}
