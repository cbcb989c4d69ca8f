// Which triangles of the icosahedron are split for one viewer. Neighbours differ by at most one level, and a triangle
// that is whole has at most one split neighbour, so chunks can always be stitched.
#ifndef SPACE_SKELETON_H
#define SPACE_SKELETON_H

#include "chunk.h"

/// In edge lengths: a triangle splits when the viewer is within this of its centre, and merges this much farther out.
#define SPACE_SPLIT_REACH 0.75

typedef struct SpaceViewer {
    TernDVec3 point;                    ///< The ground beneath it is 1 from the centre.
    int finest;                         ///< No triangle of this level splits.
    double horizon;                     ///< Above 0, nor does one that is all farther than this.
    double more_reach[SPACE_MAX_LEVEL]; ///< By level, on top of SPACE_SPLIT_REACH.
} SpaceViewer;

/// Zero is a skeleton that no viewer has seen yet.
typedef struct SpaceSkeleton {
    TERN_ARRAY(SpaceChunkPlan) leaves; ///< Their chunks make a closed surface. Siblings lie together.
    TERN_ARRAY(struct SpaceNode) nodes;
    TernMap was_split, by_edge, vertex_levels;
} SpaceSkeleton;

void space_skeleton_update(SpaceSkeleton *skeleton, const SpaceViewer *viewer);
void space_skeleton_free(SpaceSkeleton *skeleton);

#endif
