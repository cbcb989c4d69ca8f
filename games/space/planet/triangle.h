// The triangles of a subdivided icosahedron on the unit sphere. A midpoint follows from its two ends alone, so all the
// triangles that share a vertex give it the same bits.
#ifndef SPACE_TRIANGLE_H
#define SPACE_TRIANGLE_H

#include <tern/core.h>

enum {
    SPACE_FACES = 20,
    SPACE_MAX_LEVEL = 24,
};

/// Counter-clockwise from outside. Edge `i` runs from corner `i` to the next.
typedef struct SpaceTriangle {
    TernDVec3 corners[3];
    uint64_t key; ///< Its own among those of every level, and never 0.
    int level;
} SpaceTriangle;

SpaceTriangle space_face(int face);
/// Quarter `i` below 3 has corner `i`, and its edges `i` and `i + 2` lie along those of the whole. The last is the
/// middle.
void space_triangle_split(const SpaceTriangle *whole, SpaceTriangle quarters[4]);
TernDVec3 space_triangle_centre(const SpaceTriangle *triangle);

static inline TernDVec3 space_midpoint(TernDVec3 a, TernDVec3 b)
{
    return tern_dvec3_normalize(tern_dvec3_add(a, b));
}

/// About the mean length of an edge at that level.
static inline double space_level_edge(int level)
{
    return 1.2 / (double)((uint64_t)1 << level);
}

/// The level whose chunks have triangles of about 1 m on a sphere of that radius.
int space_finest_level(double radius);

#endif
