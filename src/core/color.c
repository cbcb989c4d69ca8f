#include <tern/core.h>

// The curves add an offset to the value before or after the power; each is arranged so that 1 maps to exactly 1.
float tern_srgb_to_linear(float value)
{
    return value <= 0.04045f ? value / 12.92f : tern_pow((float)((value + 0.055) / 1.055), 2.4f);
}

float tern_linear_to_srgb(float value)
{
    return value <= 0.0031308f ? value * 12.92f : (float)(1.055 * tern_pow(value, 1.0f / 2.4f) - 0.055);
}

TernColor tern_color_to_linear(TernColor srgb)
{
    return (TernColor){tern_srgb_to_linear(srgb.r), tern_srgb_to_linear(srgb.g), tern_srgb_to_linear(srgb.b), srgb.a};
}

TernColor tern_color_to_srgb(TernColor linear)
{
    return (TernColor){tern_linear_to_srgb(linear.r), tern_linear_to_srgb(linear.g), tern_linear_to_srgb(linear.b),
                       linear.a};
}

TernColor tern_color_from_hex(uint32_t rgb)
{
    TERN_ASSERT(rgb <= 0xffffffu, "0x%x has more than six digits: write 0xRRGGBB and set alpha afterwards", rgb);
    return tern_color_unpack((TernColor8){(uint8_t)(rgb >> 16), (uint8_t)(rgb >> 8), (uint8_t)rgb, 255});
}

// A channel is full within a sixth of a turn of its own hue, and falls to nothing over the next sixth.
static float hue_channel(float turns_from_own_hue, float saturation, float value)
{
    const float sixths = tern_abs(turns_from_own_hue - tern_round(turns_from_own_hue)) * 6.0f;
    return value * (1.0f - saturation * tern_clamp(sixths - 1.0f, 0.0f, 1.0f));
}

TernColor tern_color_from_hsv(float hue, float saturation, float value)
{
    hue = tern_fract(hue);
    return (TernColor){hue_channel(hue, saturation, value), hue_channel(hue - 1.0f / 3, saturation, value),
                       hue_channel(hue - 2.0f / 3, saturation, value), 1.0f};
}

static uint8_t pack_channel(float value)
{
    return (uint8_t)((int)(tern_clamp(value, 0.0f, 1.0f) * 510.0f + 1.0f) / 2);
}

TernColor8 tern_color_pack(TernColor color)
{
    return (TernColor8){pack_channel(color.r), pack_channel(color.g), pack_channel(color.b), pack_channel(color.a)};
}

TernColor tern_color_unpack(TernColor8 color)
{
    return (TernColor){(float)color.r / 255.0f, (float)color.g / 255.0f, (float)color.b / 255.0f,
                       (float)color.a / 255.0f};
}
