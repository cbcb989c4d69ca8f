// Tiling images of detail that is finer than the triangles.
#ifndef SPACE_GRAIN_H
#define SPACE_GRAIN_H

#include "shape.h"

#include <tern/scene.h>

/// Red and green are a slope along its axes, and blue and alpha are a finer and a coarser noise. A half is 0. It is
/// made once in a run.
TernAsset space_grain(const TernWorld *world, SpaceLandscape landscape);

#endif
