/// Putting a mesh together in code, from faces and simple solids:
///
///     TernMeshBuilder builder = {.color = {0.8f, 0.1f, 0.1f, 1}};
///     tern_mesh_builder_box(&builder, tern_vec3(0, 1, 0), tern_vec3(1, 2, 1));
///     const TernMeshData mesh = tern_mesh_builder_data(&builder);
///     tern_asset_from_mesh(world, &(TernMeshAssetDesc){.name = "post", .mesh = &mesh});
///     tern_mesh_builder_free(&builder);
#ifndef TERN_ASSET_MESH_BUILDER_H
#define TERN_ASSET_MESH_BUILDER_H

#include <tern/asset/mesh.h>
#include <tern/core/containers.h>

/// Zero is empty. One thread at a time.
typedef struct TernMeshBuilder {
    // Set these at any time. They apply to what is added next.
    TernVec3 position; ///< It is turned by `rotation`, and then moved here.
    TernQuat rotation; ///< All zeros is no turn.
    TernColor color;   ///< Linear. All zeros is white.
    TernVec2 uv[2];    ///< One for each set.

    // What has been added. Its items may be changed.
    TERN_ARRAY(TernVec3) positions, normals;
    TERN_ARRAY(TernColor) colors; ///< Empty until a vertex has a colour.
    TERN_ARRAY(TernVec2) uvs[2];  ///< Empty until a vertex has a UV other than zero in this set or the next.
    TERN_ARRAY(uint32_t) indices;
} TernMeshBuilder;

/// Returns its index. `normal` has unit length.
TERN_API uint32_t tern_mesh_builder_vertex(TernMeshBuilder *builder, TernVec3 position, TernVec3 normal);
/// Joins three vertices, counter-clockwise from the front.
TERN_API void tern_mesh_builder_triangle(TernMeshBuilder *builder, uint32_t a, uint32_t b, uint32_t c);
/// A flat, convex face with vertices of its own, counter-clockwise from the front. One with no area is left out.
TERN_API void tern_mesh_builder_face(TernMeshBuilder *builder, const TernVec3 *corners, size_t count);
/// Six faces, toward -X, +X, -Y, +Y, -Z and +Z.
TERN_API void tern_mesh_builder_box(TernMeshBuilder *builder, TernVec3 center, TernVec3 size);

typedef struct TernLatheDesc {
    /// Radii in x and heights in y. Where it runs upward it faces outward, and a radius of 0 closes an end.
    const TernVec2 *outline;
    size_t count;
    uint32_t sides; ///< Of a whole turn. Default 32.
    float from;     ///< Radians about Y, from +X toward -Z.
    float sweep;    ///< Radians from there. Default: a whole turn.
    float crease;   ///< A bend of the outline by more radians than this stays sharp. Default 35 degrees.
    bool faceted;   ///< Every face is flat.
} TernLatheDesc;

/// Turns an outline about Y.
TERN_API void tern_mesh_builder_lathe(TernMeshBuilder *builder, const TernLatheDesc *desc);

/// The triangles so far, in the builder's own arrays, so valid until it changes.
TERN_API TernMeshData tern_mesh_builder_data(const TernMeshBuilder *builder);
/// Removes everything and keeps the memory, for a mesh that is made anew in each frame.
TERN_API void tern_mesh_builder_clear(TernMeshBuilder *builder);
/// Returns the memory and leaves the builder empty.
TERN_API void tern_mesh_builder_free(TernMeshBuilder *builder);

#endif
