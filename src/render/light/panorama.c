#include "panorama.h"

#include <string.h>
#include <tern/core.h>

#define BRIGHTEST_HALF 65000.0f

typedef struct Reader {
    const TernImageData *image;
    float linear[256];
} Reader;

static void open_reader(Reader *reader, const TernImageData *image)
{
    reader->image = image;
    for (int i = 0; !image->hdr_pixels && i < 256; i++) {
        reader->linear[i] = tern_srgb_to_linear((float)i / 255);
    }
}

static TernVec3 light_at(const Reader *reader, uint32_t x, uint32_t y)
{
    const size_t index = (size_t)y * reader->image->width + x;
    if (reader->image->hdr_pixels) {
        const TernColor color = reader->image->hdr_pixels[index];
        return tern_vec3_min(tern_vec3(color.r, color.g, color.b), tern_vec3(1e9f, 1e9f, 1e9f));
    }
    const TernColor8 color = reader->image->pixels[index];
    return tern_vec3(reader->linear[color.r], reader->linear[color.g], reader->linear[color.b]);
}

// The mean of one of the boxes that cut the image into a grid, which may be finer than its pixels.
static TernVec3 box_mean(const Reader *reader, uint32_t column, uint32_t row, uint32_t columns, uint32_t rows)
{
    const uint32_t width = reader->image->width, height = reader->image->height;
    const uint32_t left = column * width / columns, right = TERN_MAX((column + 1) * width / columns, left + 1);
    const uint32_t top = row * height / rows, bottom = TERN_MAX((row + 1) * height / rows, top + 1);
    TernVec3 sum = {0};
    for (uint32_t y = top; y < bottom; y++) {
        for (uint32_t x = left; x < right; x++) {
            sum = tern_vec3_add(sum, light_at(reader, x, y));
        }
    }
    return tern_vec3_scale(sum, 1 / (float)((right - left) * (bottom - top)));
}

TernVec3 tern_panorama_direction(float u, float v)
{
    const TernVec2 around = tern_vec2_from_angle((u - 0.5f) * TERN_TAU), down = tern_vec2_from_angle(v * TERN_PI);
    return tern_vec3(around.y * down.y, down.x, -around.x * down.y);
}

Harmonics tern_panorama_harmonics(const TernImageData *image)
{
    // Each term's squared norm over the sphere is 4 pi over the first factor. A matte surface keeps the second.
    static const float gains[9] = {1,         3 * 2 / 3.0f, 3 * 2 / 3.0f, 3 * 2 / 3.0f, 15 / 4.0f,
                                   15 / 4.0f, 15 / 4.0f,    3.75f / 4,    1.25f / 4};
    const uint32_t columns = image->width < 32 || image->width > 256 ? 128 : image->width;
    const uint32_t rows = image->height < 16 || image->height > 128 ? 64 : image->height;
    Reader reader;
    open_reader(&reader, image);
    Harmonics harmonics = {0};
    for (uint32_t row = 0; row < rows; row++) {
        const float top = (float)row / (float)rows, bottom = (float)(row + 1) / (float)rows;
        const float share = (tern_cos(top * TERN_PI) - tern_cos(bottom * TERN_PI)) / 2 / (float)columns;
        for (uint32_t column = 0; column < columns; column++) {
            const TernVec3 light = box_mean(&reader, column, row, columns, rows);
            const TernVec3 d = tern_panorama_direction(((float)column + 0.5f) / (float)columns, (top + bottom) / 2);
            const float basis[9] = {
                1, d.x, d.y, d.z, d.x * d.y, d.y * d.z, d.z * d.x, d.x * d.x - d.z * d.z, 3 * d.y * d.y - 1};
            for (int i = 0; i < 9; i++) {
                harmonics.terms[i] = tern_vec3_add_scaled(harmonics.terms[i], light, basis[i] * gains[i] * share);
            }
        }
    }
    return harmonics;
}

static uint16_t to_half(float value)
{
    // The product has a half's exponent, also where that is subnormal.
    const float scaled = (value > 0 ? tern_min(value, BRIGHTEST_HALF) : 0) * 0x1p-112f;
    uint32_t bits;
    memcpy(&bits, &scaled, sizeof bits);
    return (uint16_t)((bits + 0x1000) >> 13);
}

uint16_t *tern_panorama_halves(const TernImageData *image, uint32_t shrink, int *width, int *height)
{
    const uint32_t columns = TERN_MAX(image->width / shrink, 1u), rows = TERN_MAX(image->height / shrink, 1u);
    uint16_t *halves = tern_alloc((size_t)columns * rows * 4 * sizeof *halves), *to = halves;
    Reader reader;
    open_reader(&reader, image);
    for (uint32_t row = 0; row < rows; row++) {
        for (uint32_t column = 0; column < columns; column++, to += 4) {
            const TernVec3 light =
                shrink == 1 ? light_at(&reader, column, row) : box_mean(&reader, column, row, columns, rows);
            to[0] = to_half(light.x);
            to[1] = to_half(light.y);
            to[2] = to_half(light.z);
            to[3] = to_half(1);
        }
    }
    *width = (int)columns;
    *height = (int)rows;
    return halves;
}
