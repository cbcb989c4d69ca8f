/// Meshes as plain arrays, and the basic shapes.
#ifndef TERN_ASSET_MESH_H
#define TERN_ASSET_MESH_H

#include <tern/core/geometry.h>

/// Strips, fans and loops are read into these lists.
typedef enum TernMeshDataKind {
    TERN_MESH_DATA_TRIANGLES, ///< Counter-clockwise from the front.
    TERN_MESH_DATA_LINES,
    TERN_MESH_DATA_POINTS,
} TernMeshDataKind;

/// What a morph target adds to each vertex at weight 1. Any array may be null.
typedef struct TernMorphData {
    TernVec3 *positions, *normals, *tangents;
} TernMorphData;

/// What one draw call draws; glTF calls it a primitive. Arrays that a mesh lacks are null. In a mesh from this module
/// every number is finite and every vertex is used, and both counts are 0 if there is nothing to draw.
typedef struct TernMeshData {
    TernMeshDataKind kind;
    uint32_t vertex_count, index_count;
    uint32_t *indices;
    TernVec3 *positions;
    TernVec3 *normals;  ///< Triangles always have them: flat ones, if their file gave none.
    TernVec4 *tangents; ///< The bitangent is cross(normal, xyz) * w. Made for a normal map if the file gave none.
    TernVec2 *uvs[2];   ///< 0, 0 is an image's top left.
    TernColor *colors;  ///< Linear.

    uint32_t influence_count; ///< Joints per vertex: 0, 4 or 8.
    uint16_t *joints;         ///< `influence_count` per vertex, as indices into the skin's joints.
    float *joint_weights;     ///< `influence_count` per vertex, adding up to 1.

    uint32_t morph_count;
    TernMorphData *morphs;

    TernBounds bounds; ///< Of `positions`, neither morphed nor skinned.
    int32_t material;  ///< Index into its model's materials, or -1.
} TernMeshData;

// Shapes are centred on the origin with their axis along Y, and have normals, tangents and one UV set. Sizes must be
// positive. `detail` is at most 1024, and 0 gives the default. Free the result with tern_mesh_data_destroy.

/// `detail` is the number of squares along each edge. Default 1.
TERN_API TernMeshData *tern_mesh_data_cube(TernVec3 size, uint32_t detail);
/// Faces +Y, and `size` is along X and Z. `detail` is as for a cube.
TERN_API TernMeshData *tern_mesh_data_plane(TernVec2 size, uint32_t detail);
/// For the round shapes `detail` is the number of segments around the axis, at least 3. Default 32.
TERN_API TernMeshData *tern_mesh_data_sphere(float radius, uint32_t detail);
TERN_API TernMeshData *tern_mesh_data_cylinder(float radius, float height, uint32_t detail);
/// `height` is from tip to tip, so at least twice `radius`.
TERN_API TernMeshData *tern_mesh_data_capsule(float radius, float height, uint32_t detail);
/// The tip points up.
TERN_API TernMeshData *tern_mesh_data_cone(float radius, float height, uint32_t detail);

/// A new mesh in which each triangle of `mesh` has three vertices of its own, with the triangle's normal and no
/// tangents. `mesh` may be the caller's own and needs no normals.
TERN_API TernMeshData *tern_mesh_data_flat_shaded(const TernMeshData *mesh);

/// A copy of `mesh` with tangents for a normal map that uses `uvs[uv_set]`, also in its morph targets. `mesh` may be
/// the caller's own, and needs triangles, normals and those UVs. A vertex where the map is mirrored becomes two.
TERN_API TernMeshData *tern_mesh_data_with_tangents(const TernMeshData *mesh, uint32_t uv_set);

/// Frees the result of one of the above, never a model's mesh. Accepts null.
TERN_API void tern_mesh_data_destroy(TernMeshData *mesh);

#endif
