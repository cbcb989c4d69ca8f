// The tree is grown anew for each viewer, and remembers only which triangles were split.
#include "skeleton.h"

#define NO_NODE UINT32_MAX

typedef struct SpaceNode {
    SpaceTriangle triangle;
    uint64_t vertices[3]; // Hashes of its corners.
    uint32_t parent;
    bool split;
} SpaceNode;

static uint64_t vertex_key(TernDVec3 vertex)
{
    return tern_hash_bytes(&vertex, sizeof vertex, 0);
}

static void add_node(SpaceSkeleton *skeleton, const SpaceTriangle *triangle, uint32_t parent)
{
    const TernDVec3 *c = triangle->corners;
    const SpaceNode node = {*triangle, {vertex_key(c[0]), vertex_key(c[1]), vertex_key(c[2])}, parent, false};
    for (int edge = 0; edge < 3; edge++) {
        const uint64_t key = tern_hash_combine(node.vertices[edge], node.vertices[(edge + 1) % 3]);
        tern_map_set(&skeleton->by_edge, key, skeleton->nodes.count);
    }
    tern_array_push(&skeleton->nodes, node);
}

// Of the same level, so there may be none.
static uint32_t neighbour(const SpaceSkeleton *skeleton, uint32_t index, int edge)
{
    const uint64_t *vertices = skeleton->nodes.items[index].vertices;
    uint64_t found = NO_NODE;
    tern_map_get(&skeleton->by_edge, tern_hash_combine(vertices[(edge + 1) % 3], vertices[edge]), &found);
    return (uint32_t)found;
}

static bool is_split_across(const SpaceSkeleton *skeleton, uint32_t index, int edge)
{
    const uint32_t other = neighbour(skeleton, index, edge);
    return other != NO_NODE && skeleton->nodes.items[other].split;
}

static void split(SpaceSkeleton *skeleton, uint32_t index)
{
    for (int edge = 0; edge < 3 && !skeleton->nodes.items[index].split; edge++) {
        if (neighbour(skeleton, index, edge) == NO_NODE) {
            split(skeleton, neighbour(skeleton, skeleton->nodes.items[index].parent, edge));
        }
    }
    if (skeleton->nodes.items[index].split) {
        return;
    }
    skeleton->nodes.items[index].split = true;
    SpaceTriangle quarters[4];
    space_triangle_split(&skeleton->nodes.items[index].triangle, quarters);
    for (int i = 0; i < 4; i++) {
        add_node(skeleton, &quarters[i], index);
    }
    for (int edge = 0; edge < 3; edge++) {
        const uint32_t other = neighbour(skeleton, index, edge);
        if (is_split_across(skeleton, other, 0) + is_split_across(skeleton, other, 1) +
                is_split_across(skeleton, other, 2) >
            1) {
            split(skeleton, other);
        }
    }
}

static bool wants_split(const SpaceSkeleton *skeleton, const SpaceViewer *viewer, const SpaceTriangle *triangle)
{
    if (triangle->level >= TERN_MIN(viewer->finest, SPACE_MAX_LEVEL)) {
        return false;
    }
    const double away = tern_dvec3_distance(viewer->point, space_triangle_centre(triangle));
    const double edges = away / space_level_edge(triangle->level);
    const double near = SPACE_SPLIT_REACH * (tern_map_get(&skeleton->was_split, triangle->key, NULL) ? 2 : 1);
    return edges < near + viewer->more_reach[triangle->level] &&
           (viewer->horizon <= 0 || away < viewer->horizon + near * space_level_edge(triangle->level));
}

static int finest_at(const SpaceSkeleton *skeleton, uint64_t vertex)
{
    uint64_t level = 0;
    tern_map_get(&skeleton->vertex_levels, vertex, &level);
    return (int)level;
}

static SpaceChunkPlan plan_of(const SpaceSkeleton *skeleton, uint32_t index)
{
    const SpaceNode *node = &skeleton->nodes.items[index];
    SpaceChunkPlan plan = {.triangle = node->triangle};
    for (int i = 0; i < 3; i++) {
        plan.finer[i] = (uint8_t)(finest_at(skeleton, node->vertices[i]) - node->triangle.level);
        if (is_split_across(skeleton, index, i)) {
            const TernDVec3 middle = space_midpoint(node->triangle.corners[i], node->triangle.corners[(i + 1) % 3]);
            plan.stitch = (uint8_t)(i + 1);
            plan.finer[3] = (uint8_t)(finest_at(skeleton, vertex_key(middle)) - node->triangle.level);
        }
    }
    return plan;
}

static void list_leaves(SpaceSkeleton *skeleton)
{
    tern_map_clear(&skeleton->was_split);
    tern_map_clear(&skeleton->vertex_levels);
    for (size_t i = 0; i < skeleton->nodes.count; i++) {
        const SpaceNode *node = &skeleton->nodes.items[i];
        if (node->split) {
            tern_map_set(&skeleton->was_split, node->triangle.key, 0);
        }
        for (int corner = 0; corner < 3 && !node->split; corner++) {
            const int level = TERN_MAX(node->triangle.level, finest_at(skeleton, node->vertices[corner]));
            tern_map_set(&skeleton->vertex_levels, node->vertices[corner], (uint64_t)level);
        }
    }
    skeleton->leaves.count = 0;
    for (uint32_t i = 0; i < skeleton->nodes.count; i++) {
        if (!skeleton->nodes.items[i].split) {
            const SpaceChunkPlan plan = plan_of(skeleton, i);
            tern_array_push(&skeleton->leaves, plan);
        }
    }
}

void space_skeleton_update(SpaceSkeleton *skeleton, const SpaceViewer *viewer)
{
    skeleton->nodes.count = 0;
    tern_map_clear(&skeleton->by_edge);
    for (int face = 0; face < SPACE_FACES; face++) {
        const SpaceTriangle triangle = space_face(face);
        add_node(skeleton, &triangle, NO_NODE);
    }
    for (uint32_t i = 0; i < skeleton->nodes.count; i++) {
        if (wants_split(skeleton, viewer, &skeleton->nodes.items[i].triangle)) {
            split(skeleton, i);
        }
    }
    list_leaves(skeleton);
}

void space_skeleton_free(SpaceSkeleton *skeleton)
{
    tern_array_free(&skeleton->leaves);
    tern_array_free(&skeleton->nodes);
    tern_map_free(&skeleton->was_split);
    tern_map_free(&skeleton->by_edge);
    tern_map_free(&skeleton->vertex_levels);
}
