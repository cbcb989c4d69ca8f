#ifndef TERN_ASSET_MESH_PRIVATE_H
#define TERN_ASSET_MESH_PRIVATE_H

#include "pool.h"

#include <tern/asset/mesh.h>

// What tern_mesh_data_destroy frees.
typedef struct OwnedMesh {
    TernMeshData mesh;
    Pool pool;
} OwnedMesh;

void tern_mesh_compute_bounds(TernMeshData *mesh);
// Fills the normals, and those of each morph target that has positions. Triangle t must be the vertices from 3t.
void tern_mesh_compute_flat_normals(TernMeshData *mesh);
// Of unit length, for any finite numbers. Zero gives `fallback`.
TernVec3 tern_unit_or(double x, double y, double z, TernVec3 fallback);

// The bytes in all of a vertex's arrays, with tangents.
uint64_t tern_mesh_vertex_bytes(const TernMeshData *mesh);

// Tangents come in two steps, so that a reader can refuse the cost of the second.
typedef struct TangentPlan {
    uint32_t uv_set;
    uint32_t *fans;              // For each index: a corner that stands for all those that share its tangent.
    TERN_ARRAY(uint32_t) copies; // For each vertex to be added: the vertex that it repeats.
} TangentPlan;

// Points some of the mesh's indices at the vertices to be added.
TangentPlan tern_tangents_plan(TernMeshData *mesh, uint32_t uv_set);
// Every array of the mesh must be the pool's, and none may hold tangents.
void tern_tangents_apply(const TangentPlan *plan, TernMeshData *mesh, Pool *pool);
void tern_tangents_free(TangentPlan *plan);

#endif
