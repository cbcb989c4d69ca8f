// Sorts spheres into the cells of a view's frustum, so that a pixel visits only the lamps that may reach it.
#ifndef TERN_RENDER_LIGHT_BINS_H
#define TERN_RENDER_LIGHT_BINS_H

#include <tern/core.h>

enum {
    BIN_MAX_NODES = 1 << 18,
    BIN_OUTSIDE = 1, // The node that heads the list for points outside the picture.
    BIN_FIRST_CELL = 2,
};

// A link of a list. Node 0 ends every list, with a `sphere` of -1. They are floats for the shader's sake.
typedef struct BinNode {
    float sphere, next;
} BinNode;

// In the camera's space, with z as the depth.
typedef struct BinSphere {
    TernVec3 center;
    float radius;
} BinSphere;

typedef struct BinLens {
    TernVec2 half_size; // Of the picture, at a depth of 1.
    bool orthographic;
    float nearest, farthest; // The depths that matter.
} BinLens;

typedef struct Bins {
    int columns, rows, slices; // Cells run from the top left, column by column, then row by row.
    // The slice of a depth is log2((depth - nearest) * stretch + 1) * slices_per_octave.
    float nearest, stretch, slices_per_octave;
    TERN_ARRAY(BinNode) nodes;
} Bins;

// Each list names its spheres in rising order. The grid is as fine as BIN_MAX_NODES allows.
void tern_bins_fill(Bins *bins, const BinLens *lens, const BinSphere *spheres, size_t count);

#endif
