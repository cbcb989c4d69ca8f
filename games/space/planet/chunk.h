// One triangle of the skeleton as plain arrays, which feed both drawing and collision. Any thread may build one.
#ifndef SPACE_CHUNK_H
#define SPACE_CHUNK_H

#include "shape.h"
#include "triangle.h"

enum {
    SPACE_SEGMENTS = 16, ///< Along each side.
    SPACE_GRID_VERTICES = (SPACE_SEGMENTS + 1) * (SPACE_SEGMENTS + 2) / 2,
    SPACE_MIDDLE_VERTEX = 80, ///< Five segments toward each of the later corners.
    SPACE_CHUNK_VERTICES = SPACE_GRID_VERTICES + SPACE_SEGMENTS,
    SPACE_CHUNK_INDICES = 3 * (SPACE_SEGMENTS * SPACE_SEGMENTS + SPACE_SEGMENTS),
};

typedef struct SpaceChunkPlan {
    SpaceTriangle triangle;
    uint8_t stitch; ///< 0, or 1 more than the edge whose neighbour is split. Its border triangles are doubled.
    /// By how many levels the finest chunk at each corner, and at the middle of that edge, is finer than this one.
    uint8_t finer[4];
} SpaceChunkPlan;

/// Equal for plans that give equal chunks.
uint64_t space_plan_key(const SpaceChunkPlan *plan);

/// Chunks that share a vertex give it the same bits in every array.
typedef struct SpaceChunk {
    SpaceChunkPlan plan;
    uint32_t vertex_count, index_count;
    TernDVec3 directions[SPACE_CHUNK_VERTICES]; ///< In the surface space.
    SpaceGround ground[SPACE_CHUNK_VERTICES];
    TernVec3 normals[SPACE_CHUNK_VERTICES];
    uint32_t indices[SPACE_CHUNK_INDICES];
} SpaceChunk;

/// Unless it is `drawn`, it has neither tones nor normals.
void space_chunk_build(SpaceChunk *chunk, const SpaceShape *shape, const SpaceChunkPlan *plan, bool drawn);
/// Makes a drawn chunk what another plan for its triangle would build, in a fraction of the time.
void space_chunk_refit(SpaceChunk *chunk, const SpaceShape *shape, const SpaceChunkPlan *plan);
/// Where the ground is at a vertex, in the surface space.
TernDVec3 space_chunk_point(const SpaceChunk *chunk, const SpaceShape *shape, uint32_t vertex);

#endif
