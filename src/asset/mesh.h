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

#endif
