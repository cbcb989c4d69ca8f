#include "triangle.h"

#define FINEST_EDGE 20.0 // Metres, at most.

// Corners 0 and 11 are the poles, and between them two rings of five lie a tenth of a turn apart.
static TernDVec3 icosahedron_corner(int index)
{
    if (index == 0 || index == 11) {
        return tern_dvec3(0, 0, index == 0 ? 1 : -1);
    }
    const double root = tern_dsqrt(5), wide = tern_dsqrt(10 + 2 * root) / 4, narrow = tern_dsqrt(10 - 2 * root) / 4;
    const double cosines[5] = {1, (root + 1) / 4, (root - 1) / 4, (1 - root) / 4, -(root + 1) / 4};
    const double sines[5] = {0, narrow, wide, wide, narrow};
    const bool upper = index <= 5;
    const int tenths = upper ? 2 * (index - 1) : 2 * (index - 6) + 1;
    const double out = (tenths < 5 ? 2 : -2) / root;
    return tern_dvec3(out * cosines[tenths % 5], out * sines[tenths % 5], (upper ? 1 : -1) / root);
}

SpaceTriangle space_face(int face)
{
    const int i = face % 5, next = (i + 1) % 5;
    const int rows[4][3] = {
        {0, 1 + i, 1 + next}, {1 + i, 6 + i, 1 + next}, {1 + next, 6 + i, 6 + next}, {11, 6 + next, 6 + i}};
    const int *row = rows[face / 5];
    return (SpaceTriangle){{icosahedron_corner(row[0]), icosahedron_corner(row[1]), icosahedron_corner(row[2])},
                           .key = 32 + (uint64_t)face};
}

void space_triangle_split(const SpaceTriangle *whole, SpaceTriangle quarters[4])
{
    const TernDVec3 *c = whole->corners;
    const TernDVec3 m[3] = {space_midpoint(c[0], c[1]), space_midpoint(c[1], c[2]), space_midpoint(c[2], c[0])};
    const uint64_t key = whole->key << 2;
    const int level = whole->level + 1;
    quarters[0] = (SpaceTriangle){{c[0], m[0], m[2]}, key, level};
    quarters[1] = (SpaceTriangle){{m[0], c[1], m[1]}, key + 1, level};
    quarters[2] = (SpaceTriangle){{m[2], m[1], c[2]}, key + 2, level};
    quarters[3] = (SpaceTriangle){{m[1], m[2], m[0]}, key + 3, level};
}

TernDVec3 space_triangle_centre(const SpaceTriangle *triangle)
{
    const TernDVec3 *c = triangle->corners;
    return tern_dvec3_normalize(tern_dvec3_add(tern_dvec3_add(c[0], c[1]), c[2]));
}

int space_finest_level(double radius)
{
    int level = 0;
    // The longest edges are a tenth longer than the mean.
    while (level < SPACE_MAX_LEVEL && 1.1 * space_level_edge(level) * radius > FINEST_EDGE) {
        level++;
    }
    return level;
}
