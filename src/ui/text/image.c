// Text drawn into an image by the processor.
#include "layout.h"

enum {
    MAX_SIDE = 4096,
    MAX_EM = 600, // Pixels. Its glyphs still fit MAX_GLYPH_PIXELS.
};

// Both have straight alpha.
static TernColor8 over(TernColor8 top, uint8_t coverage, TernColor8 under)
{
    const float cover = (float)(top.a * coverage) / 255, kept = (float)under.a * (1 - cover / 255);
    const float alpha = cover + kept;
    if (alpha <= 0) {
        return under;
    }
    return (TernColor8){(uint8_t)(((float)top.r * cover + (float)under.r * kept) / alpha + 0.5f),
                        (uint8_t)(((float)top.g * cover + (float)under.g * kept) / alpha + 0.5f),
                        (uint8_t)(((float)top.b * cover + (float)under.b * kept) / alpha + 0.5f),
                        (uint8_t)(alpha + 0.5f)};
}

static void stamp(TernImageData *image, const GlyphPicture *picture, int left, int top, TernColor8 color)
{
    for (int y = TERN_MAX(0, -top); y < picture->height && top + y < (int)image->height; y++) {
        for (int x = TERN_MAX(0, -left); x < picture->width && left + x < (int)image->width; x++) {
            TernColor8 *pixel = &image->pixels[(top + y) * (int)image->width + left + x];
            *pixel = over(color, picture->pixels[y * picture->width + x], *pixel);
        }
    }
}

static void stamp_all(Fonts *fonts, TernImageData *image, const Layout *layout, float margin, float rim,
                      TernColor8 color)
{
    for (size_t i = 0; i < layout->glyph_count; i++) {
        const Glyph *glyph = &layout->glyphs[i];
        const float x = margin + glyph->x, y = tern_round(margin + baseline_of(layout, glyph)) + tern_round(glyph->y);
        if (tern_abs(x) < 2 * MAX_SIDE && tern_abs(y) < 2 * MAX_SIDE) {
            const GlyphPicture picture =
                tern_glyph_picture(fonts, &(GlyphDesc){glyph->font, glyph->id, layout->em, tern_fract(x), rim, false});
            stamp(image, &picture, (int)tern_floor(x) + picture.left, (int)y + picture.top, color);
        }
    }
}

TernAsset tern_typesetter_image(Typesetter *typesetter, const char *name, const char *text, const TernTextStyle *style,
                                TernColor8 background)
{
    const Layout *layout = tern_typesetter_layout(typesetter, text, style);
    const float rim = rim_of(layout, style), margin = tern_ceil(layout->em / 4 + rim);
    const float width = tern_ceil(tern_max(layout->box_width, 0)) + 2 * margin;
    const float height = tern_ceil(layout->shown.size.y) + 2 * margin;
    if (width > MAX_SIDE || height > MAX_SIDE || layout->em > MAX_EM) {
        tern_set_error("%s: text of size %.0f would take %.0f by %.0f pixels; the limits are size %d and %d a side",
                       name, (double)layout->em, (double)width, (double)height, MAX_EM, MAX_SIDE);
        return (TernAsset){0};
    }
    const size_t count = (size_t)width * (size_t)height;
    TernImageData image = {(uint32_t)width, (uint32_t)height, tern_alloc(count * sizeof(TernColor8)), NULL};
    if (background.a == 0) {
        // A filter that ignores alpha then gives the letters no dark fringe.
        background = rim > 0 ? style->outline_color : style->color;
        background.a = 0;
    }
    for (size_t i = 0; i < count; i++) {
        image.pixels[i] = background;
    }
    if (rim > 0) {
        stamp_all(&typesetter->fonts, &image, layout, margin, rim, style->outline_color);
    }
    stamp_all(&typesetter->fonts, &image, layout, margin, 0, style->color);
    const TernAsset asset = tern_asset_from_image(typesetter->fonts.world, name, &image);
    tern_free(image.pixels);
    return asset;
}
