// Images of all directions. The top row is +Y, the middle lies toward -Z, and +X is a quarter turn to the right of it.
#ifndef TERN_RENDER_LIGHT_PANORAMA_H
#define TERN_RENDER_LIGHT_PANORAMA_H

#include <tern/asset/image.h>

// What a white matte surface shows for its normal, as the factors of 1, x, y, z, xy, yz, zx, xx - zz and 3yy - 1.
typedef struct Harmonics {
    TernVec3 terms[9];
} Harmonics;

// The direction of a point of the image, from 0, 0 at its top left to 1, 1.
TernVec3 tern_panorama_direction(float u, float v);
Harmonics tern_panorama_harmonics(const TernImageData *image);
// RGBA16F texels, from boxes of `shrink` pixels each way. Free them with tern_free.
uint16_t *tern_panorama_halves(const TernImageData *image, uint32_t shrink, int *width, int *height);

#endif
