// Sunlight, haze and clouds, for the shader of a body's ground.
//
// Put space_air_glsl() before your own text, call space_air_feed from the shader's `feed`, and end `surface` with
//
//     air_light(s);
//
// It sets the Surface's sunlight (reddened, shaded by clouds, and gone past the terminator), its sky and ground light,
// and the haze and clouds between it and the eye. Give it true albedos: grass about 0.1, deep sea 0.02, the Moon 0.2.
// It takes two samplers, and every name in it begins with `air` or `AIR`. air.glsl has the parts on their own.
#ifndef SPACE_AIR_H
#define SPACE_AIR_H

#include "view.h"

#include "optics.h"

#include <tern/render.h>

/// Saves working the air out again for each of a frame's draws. One serves one body, starts at zero, and is optional.
typedef struct SpaceAirMemo {
    uint64_t frame;
    TernEntity camera;
    SpaceAirBlock block;
} SpaceAirMemo;

const char *space_air_glsl(void);
/// For a surface of `body`. Without the feature "view" there is sunlight but no haze.
void space_air_feed(const TernShaderDraw *draw, uint32_t body, SpaceAirMemo *memo);

#endif
