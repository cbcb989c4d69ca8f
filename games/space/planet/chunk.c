// A vertex of the grid lies `i` segments toward corner 1 and `j` toward corner 2.
#include "chunk.h"

#include <string.h>

enum {
    N = SPACE_SEGMENTS,
    SEGMENT_LEVELS = 4,
};

static uint32_t at(int i, int j)
{
    return (uint32_t)(j * (2 * N + 3 - j) / 2 + i);
}

// So many segments along an edge.
static uint32_t along(int edge, int step)
{
    return edge == 0 ? at(step, 0) : edge == 1 ? at(N - step, step) : at(0, N - step);
}

uint64_t space_plan_key(const SpaceChunkPlan *plan)
{
    uint32_t finer = 0;
    memcpy(&finer, plan->finer, sizeof finer);
    return tern_hash_combine(tern_hash_u64(plan->triangle.key), (uint64_t)finer << 8 | plan->stitch);
}

TernDVec3 space_chunk_point(const SpaceChunk *chunk, const SpaceShape *shape, uint32_t vertex)
{
    return tern_dvec3_scale(chunk->directions[vertex], shape->radius + chunk->ground[vertex].height);
}

// By halving, as the skeleton does, so that every level finds the same vertices.
static void fill_grid(TernDVec3 *grid, const SpaceTriangle *triangle)
{
    for (int corner = 0; corner < 3; corner++) {
        grid[along(corner, 0)] = triangle->corners[corner];
    }
    for (int step = N / 2; step > 0; step /= 2) {
        for (int j = 0; j <= N; j += step) {
            for (int i = 0; i + j <= N; i += step) {
                const int di = i & step, dj = j & step;
                if (di || dj) {
                    grid[at(i, j)] = space_midpoint(grid[at(i - di, j + dj)], grid[at(i + di, j - dj)]);
                }
            }
        }
    }
}

static void add_triangle(SpaceChunk *chunk, uint32_t a, uint32_t b, uint32_t c)
{
    uint32_t *next = chunk->indices + chunk->index_count;
    next[0] = a;
    next[1] = b;
    next[2] = c;
    chunk->index_count += 3;
}

static void fill_indices(SpaceChunk *chunk, int stitched)
{
    for (int j = 0; j < N; j++) {
        for (int i = 0; i + j < N; i++) {
            const uint32_t corners[3] = {at(i, j), at(i + 1, j), at(i, j + 1)};
            const bool on_edge[3] = {j == 0, i + j == N - 1, i == 0};
            const int steps[3] = {i, j, N - 1 - j};
            if (stitched >= 0 && on_edge[stitched]) {
                const uint32_t middle = SPACE_GRID_VERTICES + (uint32_t)steps[stitched];
                add_triangle(chunk, corners[stitched], middle, corners[(stitched + 2) % 3]);
                add_triangle(chunk, middle, corners[(stitched + 1) % 3], corners[(stitched + 2) % 3]);
            } else {
                add_triangle(chunk, corners[0], corners[1], corners[2]);
            }
            if (!on_edge[1]) {
                add_triangle(chunk, corners[1], at(i + 1, j + 1), corners[2]);
            }
        }
    }
}

// From the ground a segment of that level away, which every chunk at the vertex can find by itself.
static TernVec3 border_normal(const SpaceShape *shape, TernDVec3 up, int level)
{
    const double step = space_level_edge(level) / (1 << SEGMENT_LEVELS);
    const TernDVec3 pole = tern_dabs(up.z) < 0.9 ? tern_dvec3(0, 0, 1) : tern_dvec3(1, 0, 0);
    const TernDVec3 east = tern_dvec3_normalize(tern_dvec3_cross(pole, up)), north = tern_dvec3_cross(up, east);
    TernDVec3 normal = up;
    for (int side = 0; side < 4; side++) {
        const TernDVec3 way = tern_dvec3_scale(side & 1 ? north : east, side & 2 ? -1 : 1);
        const double height = space_ground_height(shape, tern_dvec3_normalize(tern_dvec3_add_scaled(up, way, step)));
        normal = tern_dvec3_add_scaled(normal, way, -height / (2 * step * shape->radius));
    }
    return tern_vec3_from_dvec3(tern_dvec3_normalize(normal));
}

static void fill_inner_normals(SpaceChunk *chunk, const SpaceShape *shape)
{
    TernDVec3 sums[SPACE_CHUNK_VERTICES] = {{0, 0, 0}};
    for (const uint32_t *face = chunk->indices; face < chunk->indices + chunk->index_count; face += 3) {
        const TernDVec3 first = space_chunk_point(chunk, shape, face[0]);
        const TernDVec3 area = tern_dvec3_cross(tern_dvec3_sub(space_chunk_point(chunk, shape, face[1]), first),
                                                tern_dvec3_sub(space_chunk_point(chunk, shape, face[2]), first));
        for (int i = 0; i < 3; i++) {
            sums[face[i]] = tern_dvec3_add(sums[face[i]], area);
        }
    }
    for (int j = 1; j < N; j++) {
        for (int i = 1; i + j < N; i++) {
            chunk->normals[at(i, j)] = tern_vec3_from_dvec3(tern_dvec3_normalize(sums[at(i, j)]));
        }
    }
}

// That of the finest chunk which touches a vertex of the border.
static int border_level(const SpaceChunkPlan *plan, int edge, int step)
{
    const bool stitched = edge == plan->stitch - 1;
    return plan->triangle.level + (step == 0                   ? plan->finer[edge]
                                   : stitched && step == N / 2 ? plan->finer[3]
                                                               : stitched);
}

// Keeps those that are as in the plan `old`, if there is one.
static void fill_border_normals(SpaceChunk *chunk, const SpaceShape *shape, const SpaceChunkPlan *old)
{
    for (int edge = 0; edge < 3; edge++) {
        for (int step = 0; step < N; step++) {
            const int level = border_level(&chunk->plan, edge, step);
            if (!old || level != border_level(old, edge, step)) {
                chunk->normals[along(edge, step)] = border_normal(shape, chunk->directions[along(edge, step)], level);
            }
        }
    }
}

static SpaceGround sample(const SpaceShape *shape, TernDVec3 direction, bool drawn)
{
    return drawn ? space_ground_at(shape, direction) : (SpaceGround){space_ground_height(shape, direction), 0};
}

// Adds to the grid what follows from the plan's stitch.
static void stitch(SpaceChunk *chunk, const SpaceShape *shape, bool drawn)
{
    const int edge = chunk->plan.stitch - 1;
    chunk->vertex_count = SPACE_GRID_VERTICES;
    chunk->index_count = 0;
    for (int step = 0; edge >= 0 && step < N; step++) {
        const uint32_t vertex = chunk->vertex_count++;
        const TernDVec3 up =
            space_midpoint(chunk->directions[along(edge, step)], chunk->directions[along(edge, step + 1)]);
        chunk->directions[vertex] = up;
        chunk->ground[vertex] = sample(shape, up, drawn);
        if (drawn) {
            chunk->normals[vertex] = border_normal(shape, up, chunk->plan.triangle.level + 1);
        }
    }
    fill_indices(chunk, edge);
    if (drawn) {
        fill_inner_normals(chunk, shape);
    }
}

void space_chunk_build(SpaceChunk *chunk, const SpaceShape *shape, const SpaceChunkPlan *plan, bool drawn)
{
    chunk->plan = *plan;
    fill_grid(chunk->directions, &plan->triangle);
    for (uint32_t i = 0; i < SPACE_GRID_VERTICES; i++) {
        chunk->ground[i] = sample(shape, chunk->directions[i], drawn);
    }
    stitch(chunk, shape, drawn);
    if (drawn) {
        fill_border_normals(chunk, shape, NULL);
    }
}

void space_chunk_refit(SpaceChunk *chunk, const SpaceShape *shape, const SpaceChunkPlan *plan)
{
    const SpaceChunkPlan old = chunk->plan;
    chunk->plan = *plan;
    if (plan->stitch != old.stitch) {
        stitch(chunk, shape, true);
    }
    fill_border_normals(chunk, shape, &old);
}
