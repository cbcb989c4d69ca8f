// The meshes that show a skeleton. A patch holds up to four chunks with one parent, since a frame pays for each mesh.
// One thread at a time works on it, which may be any.
#ifndef SPACE_PATCHES_H
#define SPACE_PATCHES_H

#include "skeleton.h"

enum {
    SPACE_PATCH_CHUNKS = 4,
    SPACE_PATCH_VERTICES = SPACE_PATCH_CHUNKS * SPACE_CHUNK_VERTICES,
};

/// A point as the sum of two floats.
typedef struct SpaceSplitPoint {
    TernVec3 coarse, rest;
} SpaceSplitPoint;

SpaceSplitPoint space_split_point(TernDVec3 point);

typedef struct SpaceGroundPatch {
    uint64_t key; ///< Equal for equal patches.
    int level;
    uint32_t first_leaf, chunk_count;
} SpaceGroundPatch;

typedef struct SpacePatchMesh {
    SpaceGroundPatch patch;
    uint32_t vertex_count, index_count;
    TernVec3 positions[SPACE_PATCH_VERTICES]; ///< Of the ground, or the sea over it, in the surface space.
    TernColor rests[SPACE_PATCH_VERTICES];    ///< What their floats lose.
    TernVec3 normals[SPACE_PATCH_VERTICES];
    TernVec2 ground[SPACE_PATCH_VERTICES]; ///< Its height and tone.
    uint32_t indices[SPACE_PATCH_CHUNKS * SPACE_CHUNK_INDICES];
} SpacePatchMesh;

/// Set the first two, and leave the rest zero.
typedef struct SpacePatches {
    SpaceShape shape;
    TernJobs *jobs;
    TernMap keys;                      ///< Of all that make up the surface.
    TERN_ARRAY(SpacePatchMesh) meshes; ///< Of those that the update before did not have.
    SpaceSkeleton skeleton;
    TERN_ARRAY(SpaceChunk *) chunks; ///< For each leaf.
} SpacePatches;

void space_patches_update(SpacePatches *patches, const SpaceViewer *viewer);
void space_patches_free(SpacePatches *patches);

#endif
