// The few images that are drawn by formula: the emblem, the card that imports, and the placeholder of a level.
#include "parts.h"

// `at` is from the middle, with y down, and the image is 2 high. `texel` is a texel's side.
typedef TernColor Painter(TernVec2 at, float texel, TernColor8 tint);

static TernAsset paint(const TernWorld *world, const char *name, Painter *painter, TernVec2 size, TernColor8 tint)
{
    const TernAsset known = tern_asset(world, name);
    if (tern_asset_state(world, known, TERN_ASSET_IMAGE) == TERN_ASSET_READY) {
        return known;
    }
    TernImageData image = {.width = (uint32_t)size.x, .height = (uint32_t)size.y};
    image.pixels = tern_alloc((size_t)image.width * image.height * sizeof *image.pixels);
    for (uint32_t y = 0; y < image.height; y++) {
        for (uint32_t x = 0; x < image.width; x++) {
            const TernVec2 at = {((float)(2 * x + 1) - size.x) / size.y, ((float)(2 * y + 1) - size.y) / size.y};
            image.pixels[(size_t)y * image.width + x] = tern_color_pack(painter(at, 2 / size.y, tint));
        }
    }
    const TernAsset asset = tern_asset_from_image(world, name, &image);
    tern_free(image.pixels);
    return asset;
}

// `outside` is the distance to the shape's edge.
static TernColor over(TernColor under, TernColor color, float outside, float texel)
{
    return tern_color_lerp(under, color, tern_clamp(0.5f - outside / texel, 0, 1));
}

static float to_disc(TernVec2 at, float x, float y, float radius)
{
    return tern_vec2_length((TernVec2){at.x - x, at.y - y}) - radius;
}

static float to_stroke(TernVec2 at, TernVec2 from, TernVec2 to)
{
    const TernVec2 along = tern_vec2_sub(to, from), offset = tern_vec2_sub(at, from);
    const float share = tern_clamp(tern_vec2_dot(offset, along) / tern_vec2_dot(along, along), 0, 1);
    return tern_vec2_length(tern_vec2_add_scaled(offset, along, -share));
}

// A tern from above: swept wings, a slim body and a forked tail, each the sliver between two discs.
static TernColor emblem(TernVec2 at, float texel, TernColor8 tint)
{
    const TernVec2 turned = {tern_abs(0.8f * at.x + 0.6f * at.y), 0.8f * at.y - 0.6f * at.x};
    const float wing = tern_max(to_disc(turned, 0.26f, 0.33f, 0.62f), -to_disc(turned, 0.2f, 0.84f, 0.88f));
    const float body = to_disc(turned, -1.2f, -0.1f, 1.31f);
    const float tail = tern_max(tern_max(to_disc(turned, -0.5f, 0.78f, 0.76f), -to_disc(turned, -0.3f, 0.87f, 0.53f)),
                                turned.y - 0.8f);
    return over(tern_color_unpack(tint), tern_color_unpack(TERN_RGB(0x141927)), tern_min(tern_min(wing, body), tail),
                texel);
}

static TernColor tray(TernVec2 at, float texel, TernColor8 tint)
{
    static const TernVec2 strokes[][2] = {{{0, -0.45f}, {0, 0.15f}},
                                          {{0, 0.15f}, {0.22f, -0.07f}},
                                          {{0, 0.45f}, {0.45f, 0.45f}},
                                          {{0.45f, 0.45f}, {0.45f, 0.2f}}};
    float nearest = 1;
    for (size_t i = 0; i < TERN_COUNT(strokes); i++) {
        nearest = tern_min(nearest, to_stroke((TernVec2){tern_abs(at.x), at.y}, strokes[i][0], strokes[i][1]));
    }
    return over(tern_color_unpack(TERN_RGB(0x10141f)), tern_color_unpack(tint), nearest - 0.04f, texel);
}

// Arches behind each other, toward a light.
static TernColor doorway(TernVec2 at, float texel, TernColor8 tint)
{
    const TernColor dark = tern_color_unpack(TERN_RGB(0x10141f)), light = tern_color_unpack(tint);
    TernColor color = tern_color_lerp(dark, light, 0.02f);
    float size = 1.25f, share = 0.05f;
    for (int i = 0; i < 5; i++) {
        const TernVec2 from = {at.x, at.y - 0.2f};
        const float arch = to_disc((TernVec2){from.x, tern_min(from.y, 0)}, 0, 0, 0.8f * size);
        color = over(color, tern_color_lerp(dark, light, share), tern_max(arch, from.y - 0.75f * size), texel);
        size *= 0.68f;
        share *= 2.05f;
    }
    return color;
}

TernAsset art_emblem(const TernWorld *world)
{
    return paint(world, "launcher/emblem", emblem, (TernVec2){128, 128}, TERN_RGB(0xffbe46));
}

TernAsset art_import(const TernWorld *world)
{
    return paint(world, "launcher/import", tray, (TernVec2){384, 216}, TERN_RGB(0x9aa6be));
}

TernAsset art_doorway(const TernWorld *world, uint64_t seed)
{
    static const char *const names[] = {"launcher/amber", "launcher/jade", "launcher/ice", "launcher/rose"};
    const TernColor8 tints[] = {TERN_RGB(0xffbe46), TERN_RGB(0x6fd6a8), TERN_RGB(0x8fb8ff), TERN_RGB(0xff8f8f)};
    const size_t which = seed % TERN_COUNT(names);
    return paint(world, names[which], doorway, (TernVec2){320, 180}, tints[which]);
}
