// The sky of a frame, which all its views share.
#ifndef TERN_RENDER_LIGHT_SKY_H
#define TERN_RENDER_LIGHT_SKY_H

#include "daylight.h"
#include "lights.h"
#include "panorama.h"

// The built-in sky is bluer and brighter to the eye than its light is on a white wall, since the eye adapts.
#define DAYLIGHT_SATURATION 0.45f
#define DAYLIGHT_STRENGTH 0.85f

typedef struct Sky {
    uint64_t frame; // That the rest is up to date for.
    TernVec2 turn;  // The cosine and sine of its rotation.
    Harmonics harmonics;

    // The built-in sky, unless there is a panorama.
    bool follows_sun;
    float clouds;
    Daylight daylight;
    TernTexture table, noise;

    TernTexture panorama;
    TernAsset image;
    uint64_t image_version;
    bool image_settled; // It has been uploaded, or has failed.

    TernTexture sharp_cube, cube;
    // Hashes of what the table and the cube were last made from, and of what the cube should be made from.
    uint64_t table_key, cube_key, wanted_cube_key;
    bool watches_for_loss;
} Sky;

// Makes `sky->cube` again. It uses the view's inputs, and leaves any target bound.
void tern_sky_draw_cube(Renderer *renderer, const View *view, int side);

#endif
