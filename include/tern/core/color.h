/// Colours.
#ifndef TERN_CORE_COLOR_H
#define TERN_CORE_COLOR_H

#include <tern/core/scalar.h>

/// Four floats, usually 0 to 1. Whoever takes one says whether it is linear or sRGB.
typedef struct TernColor {
    float r, g, b, a;
} TernColor;

/// Four bytes. Components hold their colours so, in sRGB.
typedef struct TernColor8 {
    uint8_t r, g, b, a;
} TernColor8;

/// An opaque TernColor8 from 0xRRGGBB.
#define TERN_RGB(hex) (TERN_LITERAL(TernColor8){(uint8_t)((hex) >> 16), (uint8_t)((hex) >> 8), (uint8_t)(hex), 255})

/// One channel, by the sRGB standard's curve.
TERN_API float tern_srgb_to_linear(float value);
TERN_API float tern_linear_to_srgb(float value);
/// These two leave alpha alone.
TERN_API TernColor tern_color_to_linear(TernColor srgb);
TERN_API TernColor tern_color_to_srgb(TernColor linear);

/// An opaque sRGB colour from 0xRRGGBB.
TERN_API TernColor tern_color_from_hex(uint32_t rgb);
/// An opaque sRGB colour. Hue is in turns and wraps: 0 is red, 1/3 green, 2/3 blue. The others run from 0 to 1.
TERN_API TernColor tern_color_from_hsv(float hue, float saturation, float value);

/// These two change the storage, not the colour space. Packing clamps and rounds; NaN gives 0.
TERN_API TernColor8 tern_color_pack(TernColor color);
TERN_API TernColor tern_color_unpack(TernColor8 color);

TERN_INLINE TernColor tern_color_lerp(TernColor a, TernColor b, float t)
{
    return TERN_LITERAL(TernColor){tern_lerp(a.r, b.r, t), tern_lerp(a.g, b.g, t), tern_lerp(a.b, b.b, t),
                                   tern_lerp(a.a, b.a, t)};
}

/// Multiplies alpha by `share`, which is clamped to 0..1.
TERN_INLINE TernColor8 tern_color8_fade(TernColor8 color, float share)
{
    color.a = (uint8_t)((float)color.a * tern_clamp(share, 0.0f, 1.0f));
    return color;
}

#endif
