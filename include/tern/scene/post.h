/// How a camera's light becomes its picture; see docs/effects.md.
#ifndef TERN_SCENE_POST_H
#define TERN_SCENE_POST_H

#include <tern/scene/camera.h>

/// SOFT shows light as it is up to 0.6, rolls off to white at 1.4, and pales what is brighter. NONE clips at 1.
TERN_ENUM(TernToneMap, TERN_TONE_MAP_SOFT, TERN_TONE_MAP_NONE);

enum {
    TERN_MAX_POST_PASSES = 4
};

/// A game's own pass over the picture.
TERN_STRUCT(TernPostPass,        //
            (TernAsset, shader), ///< A GLSL file, or what tern_shader_register gave, with `vec4 pass(vec2 uv)`.
            (TernVec4, values),  ///< Its `pass_values`.
            (bool, on_light));   ///< It gets linear light, before bloom. Otherwise it gets the finished sRGB colours.

/// A camera without one has these defaults. TernRenderSettings says which built-in passes run; a strength of 0 leaves
/// one out for this camera.
#define TERN_DEFAULTS_TernPostEffects                                                             \
    (.bloom_strength = 0.5f, .bloom_threshold = 1, .bloom_spread = 0.7f, .occlusion_strength = 1, \
     .occlusion_radius = 0.7f, .outline_color = {0, 0, 0, 255}, .outline_width = 1,               \
     .outline_angle = TERN_DEGREES(40.0f))
TERN_COMPONENT(TernPostEffects, brings(TernCamera), //
               (TernToneMap, tone_map),             //
               (float, bloom_strength),             ///< The share of the light above the threshold that is spread.
               (float, bloom_threshold),            ///< In multiples of the light that shows as white.
               (float, bloom_spread),               ///< From 0, a tight rim, to 1, a wide haze.
               (float, occlusion_strength),         //
               (float, occlusion_radius),           ///< How far away a surface still darkens another, in metres.
               (TernColor8, outline_color),         ///< sRGB. Its alpha is the strength.
               (int, outline_width),                ///< In pixels, from 1 to 8.
               (float, outline_angle),              ///< Sharper creases are outlined too. TERN_PI for none.
               (TernPostPass, passes, TERN_MAX_POST_PASSES)); ///< In order. Those with no shader are left out.

#endif
