// Pictures from functions. A painter gives a colour and a relief, which is then lit from the top left.
#ifndef TOMB_BRUSH_H
#define TOMB_BRUSH_H

#include "../build/builder.h"
#include "patterns.h"

typedef struct TombDab {
    TernVec3 color; ///< From 0 to 255.
    float relief;   ///< In texels.
    bool hole;
} TombDab;

/// `variant` is also an animation's frame.
typedef TombDab TombPainter(TernVec2 at, int variant);

/// `desc` has no texels.
TombPicture tomb_paint_with(TombBuilder *builder, TombPainter *painter, TombPictureDesc desc);

TERN_INLINE TernVec3 tomb_rgb(uint32_t hex)
{
    return tern_vec3((float)(hex >> 16), (float)(hex >> 8 & 255), (float)(hex & 255));
}

TERN_INLINE TernVec3 tomb_blend(uint32_t from, uint32_t to, float part)
{
    return tern_vec3_lerp(tomb_rgb(from), tomb_rgb(to), tern_clamp(part, 0, 1));
}

/// How far from a whole number.
TERN_INLINE float tomb_from_edge(float part)
{
    return 0.5f - tern_abs(tern_fract(part) - 0.5f);
}

/// Stains and pits a surface.
TombDab tomb_weather(TombDab dab, TernVec2 at);
/// A stone whose joint is `edge` away.
TombDab tomb_dressed(TernVec3 color, float edge, TernVec2 at);
/// Four courses of such stones.
TombDab tomb_coursed(TernVec2 at, int variant, uint32_t dark, uint32_t light);
TombDab tomb_crag(TernVec2 at, uint32_t dark, uint32_t light);
/// Lays a raised figure, `inside` deep at this point, over a ground.
TombDab tomb_raise(TombDab ground, uint32_t color, float inside);
/// How far inside a tern in the middle of the picture.
float tomb_tern_across(TernVec2 at, float span);

#endif
