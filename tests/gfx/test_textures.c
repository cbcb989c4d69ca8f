// Texture kinds, formats, transfers and samplers.
#include "rig.h"

#include <epoxy/gl.h>
#include <stdio.h>
#include <unistd.h>

static const TernSamplerState point = {.filter = TERN_TEXTURE_FILTER_NEAREST};

// Evaluates `expression` over the target, with `t` as a sampler of `type`.
static void sample(const char *type, const char *expression, TernTexture texture, const TernSamplerState *sampler)
{
    char fragment[512];
    snprintf(fragment, sizeof fragment, "uniform %s t; in vec2 uv; out vec4 c; void main() { c = %s; }", type,
             expression);
    const TernEffect effect = make_effect(screen_vertex, fragment);
    assert_true(tern_effect_set_texture(gfx, effect, "t", texture, sampler));
    draw_screen(effect, NULL);
    tern_effect_destroy(gfx, effect);
}

typedef struct Texel {
    TernTextureFormat format;
    GLenum stored;
    uint32_t words[4]; // One texel or block, little-endian.
    float value[4];
} Texel;

// Solid blocks have every index 0. BC7's is mode 6: bit 6, then 7-bit pairs of ends for R, G, B and A, then a low bit.
#define BC7_BLOCK                                             \
    {                                                         \
        1u << 6 | 64u << 7 | 32u << 21, 127u << 17 | 1u << 31 \
    }
#define SRGB(byte) powf(((byte) / 255.0f + 0.055f) / 1.055f, 2.4f)

TEST(every_format_is_stored_as_itself)
{
    const float n = 255, w = 65535;
    const Texel texels[] = {
        {TERN_FORMAT_RGBA8, GL_RGBA8, {0x40302010}, {16 / n, 32 / n, 48 / n, 64 / n}},
        {TERN_FORMAT_RGBA8_SRGB, GL_SRGB8_ALPHA8, {0x40FF8000}, {0, SRGB(128), 1, 64 / n}},
        {TERN_FORMAT_BGRA8, GL_RGBA8, {0x40302010}, {48 / n, 32 / n, 16 / n, 64 / n}},
        {TERN_FORMAT_R8, GL_R8, {0x80}, {128 / n, 0, 0, 1}},
        {TERN_FORMAT_RG8, GL_RG8, {0x4080}, {128 / n, 64 / n, 0, 1}},
        {TERN_FORMAT_A8, GL_R8, {0x80}, {0, 0, 0, 128 / n}},
        {TERN_FORMAT_RG8_SNORM, GL_RG8_SNORM, {0x40C0}, {-64 / 127.0f, 64 / 127.0f, 0, 1}},
        {TERN_FORMAT_RGBA8_SNORM, GL_RGBA8_SNORM, {0x817F40C0}, {-64 / 127.0f, 64 / 127.0f, 1, -1}},
        {TERN_FORMAT_B5G6R5, GL_RGB565, {31 << 11 | 21 << 5 | 10}, {1, 21 / 63.0f, 10 / 31.0f, 1}},
        {TERN_FORMAT_BGR5A1, GL_RGB5_A1, {1 << 15 | 31 << 10 | 20 << 5 | 10}, {1, 20 / 31.0f, 10 / 31.0f, 1}},
        {TERN_FORMAT_BGRA4, GL_RGBA4, {0x3F96}, {1, 0.6f, 0.4f, 0.2f}},
        {TERN_FORMAT_RGB10A2, GL_RGB10_A2, {1u << 30 | 1 << 20 | 341 << 10 | 1023}, {1, 1 / 3.0f, 0.001f, 1 / 3.0f}},
        {TERN_FORMAT_R16, GL_R16, {0x1234}, {0x1234 / w, 0, 0, 1}},
        {TERN_FORMAT_RG16, GL_RG16, {0xABCD1234}, {0x1234 / w, 0xABCD / w, 0, 1}},
        {TERN_FORMAT_RGBA16, GL_RGBA16, {0xABCD1234, 0x8001FFFF}, {0x1234 / w, 0xABCD / w, 1, 0x8001 / w}},
        {TERN_FORMAT_R16F, GL_R16F, {0xC000}, {-2, 0, 0, 1}},
        {TERN_FORMAT_RG16F, GL_RG16F, {0x4400C000}, {-2, 4, 0, 1}},
        {TERN_FORMAT_RGBA16F, GL_RGBA16F, {0x4400C000, 0x38005640}, {-2, 4, 100, 0.5f}},
        {TERN_FORMAT_R32F, GL_R32F, {0x47C35000}, {1e5f, 0, 0, 1}},
        {TERN_FORMAT_RG32F, GL_RG32F, {0x47C35000, 0xBF800001}, {1e5f, -1, 0, 1}},
        {TERN_FORMAT_RGBA32F, GL_RGBA32F, {0x47C35000, 0xBF800001, 0x3F000000, 0x40400000}, {1e5f, -1, 0.5f, 3}},
        {TERN_FORMAT_RG11B10F, GL_R11F_G11F_B10F, {14u << 27 | 17 << 17 | 16 << 6}, {2, 4, 0.5f, 1}},
        {TERN_FORMAT_BC1, GL_COMPRESSED_RGBA_S3TC_DXT1_EXT, {0xF810}, {1, 0, 16 / 31.0f, 1}},
        {TERN_FORMAT_BC1_SRGB, GL_COMPRESSED_SRGB_ALPHA_S3TC_DXT1_EXT, {0xF810}, {1, 0, SRGB(132), 1}},
        {TERN_FORMAT_BC2, GL_COMPRESSED_RGBA_S3TC_DXT3_EXT, {0x66666666, 0x66666666, 0x07E0}, {0, 1, 0, 0.4f}},
        {TERN_FORMAT_BC2_SRGB, GL_COMPRESSED_SRGB_ALPHA_S3TC_DXT3_EXT, {~0u, ~0u, 0x0010}, {0, 0, SRGB(132), 1}},
        {TERN_FORMAT_BC3, GL_COMPRESSED_RGBA_S3TC_DXT5_EXT, {0x33, 0, 0x001F}, {0, 0, 1, 0.2f}},
        {TERN_FORMAT_BC3_SRGB, GL_COMPRESSED_SRGB_ALPHA_S3TC_DXT5_EXT, {0x33, 0, 0x0010}, {0, 0, SRGB(132), 0.2f}},
        {TERN_FORMAT_BC4, GL_COMPRESSED_RED_RGTC1, {0x33}, {0.2f, 0, 0, 1}},
        {TERN_FORMAT_BC5, GL_COMPRESSED_RG_RGTC2, {0x33, 0, 0x66}, {0.2f, 0.4f, 0, 1}},
        {TERN_FORMAT_BC7, GL_COMPRESSED_RGBA_BPTC_UNORM, BC7_BLOCK, {129 / n, 65 / n, 1 / n, 1}},
        {TERN_FORMAT_BC7_SRGB, GL_COMPRESSED_SRGB_ALPHA_BPTC_UNORM, BC7_BLOCK, {SRGB(129), SRGB(65), 0, 1}},
        {TERN_FORMAT_DEPTH16, GL_DEPTH_COMPONENT16, {0x4000}, {0.25f, 0, 0, 1}},
        {TERN_FORMAT_DEPTH24, GL_DEPTH_COMPONENT24, {0xFFFFFFFF}, {1, 0, 0, 1}},
        {TERN_FORMAT_DEPTH24_STENCIL8, GL_DEPTH24_STENCIL8, {0x40000007}, {0.25f, 0, 0, 1}},
        {TERN_FORMAT_DEPTH32F, GL_DEPTH_COMPONENT32F, {0x3F000000}, {0.5f, 0, 0, 1}},
    };
    assert_int_equal(TERN_COUNT(texels), TERN_FORMAT_COUNT);
    const TernTexture floats = make_target((TernTextureDesc){.width = 1, .height = 1, .format = TERN_FORMAT_RGBA32F});
    assert_true(tern_gfx_set_target(gfx, floats));
    for (const Texel *t = texels; t < texels + TERN_COUNT(texels); t++) {
        const TernTexture texture = tern_texture_create(gfx, &(TernTextureDesc){1, 1, t->words, .format = t->format});
        assert_int_equal(texture.generation != 0, tern_gfx_supports_format(gfx, t->format));
        if (!texture.generation) {
            assert_error_contains("does not support the format");
            continue;
        }
        uint32_t back[4] = {0};
        assert_true(tern_texture_read(gfx, texture, NULL, back, tern_texture_format_size(t->format, 1, 1)));
        assert_memory_equal(back, t->words, sizeof back);

        GLint stored = 0;
        glBindTexture(GL_TEXTURE_2D, tern_texture_gl_name(gfx, texture));
        glGetTexLevelParameteriv(GL_TEXTURE_2D, 0, GL_TEXTURE_INTERNAL_FORMAT, &stored);
        tern_gfx_invalidate_state(gfx);
        assert_int_equal(stored,
                         t->stored == GL_RGB565 && !tern_gfx_capability(gfx, TERN_CAP_RGB565) ? GL_RGB8 : t->stored);

        float value[4];
        sample("sampler2D", "texture(t, uv)", texture, &point);
        assert_true(tern_texture_read(gfx, floats, NULL, value, sizeof value));
        for (int c = 0; c < 4; c++) {
            assert_near(value[c], t->value[c], 0.004);
        }
    }
}

static TernColor8 coded(int x, int y, int layer, int level)
{
    return RGBA(10 * x, 10 * y, 10 * layer, 100 + level);
}

// Every level is written whole, then a box in it again with the colours of level 9.
static void check_transfers(TernTextureDesc desc)
{
    const TernTexture texture = tern_texture_create(gfx, &desc);
    assert_int_equal(tern_texture_desc(gfx, texture).levels, 4);
    for (int level = 0; level < 4; level++) {
        const int side = 12 >> level, layers = desc.kind == TERN_TEXTURE_3D ? TERN_MAX(6 >> level, 1) : desc.layers;
        const TernTextureRegion box = {level, side / 2, side / 3, layers / 2, 0, TERN_MAX(side / 2, 1), 0};
        TernColor8 whole[12 * 12 * 6], changed[12 * 12 * 6], part[12 * 12 * 6], back[12 * 12 * 6];
        size_t count = 0, inside = 0;
        for (int i = 0; i < side * side * layers; i++, count++) {
            const int x = i % side, y = i / side % side, layer = i / side / side;
            whole[i] = changed[i] = coded(x, y, layer, level);
            if (x >= box.x && y >= box.y && y < box.y + box.height && layer >= box.layer) {
                part[inside++] = changed[i] = coded(x, y, layer, 9);
            }
        }
        const TernTextureRegion all = {.level = level};
        assert_true(tern_texture_read(gfx, texture, &all, back, 4 * count));
        assert_memory_equal(&back[count - 1], &NOTHING, 4);
        assert_true(tern_texture_write(gfx, texture, &all, whole, 4 * count));
        assert_true(tern_texture_write(gfx, texture, &box, part, 4 * inside));
        assert_true(tern_texture_read(gfx, texture, &all, back, 4 * count));
        assert_memory_equal(back, changed, 4 * count);
        assert_true(tern_texture_read(gfx, texture, &box, back, 4 * inside));
        assert_memory_equal(back, part, 4 * inside);
    }
}

TEST(any_level_and_box_of_any_kind_goes_up_and_comes_back)
{
    for (int i = 0; i < 8; i++) {
        check_transfers((TernTextureDesc){12, 12, .kind = (TernTextureKind)(i % 4), .layers = i % 4 ? 6 : 1,
                                          .levels = TERN_ALL_LEVELS, .render_target = i >= 4});
    }
}

TEST(compressed_regions_move_in_blocks)
{
    const uint32_t red[2] = {0xF800}, blue[2] = {0x001F};
    const TernTexture texture =
        tern_texture_create(gfx, &(TernTextureDesc){10, 8, .format = TERN_FORMAT_BC1, .kind = TERN_TEXTURE_ARRAY,
                                                    .layers = 2, .levels = 3});
    const TernTextureRegion edge = {.x = 8, .y = 4, .layer = 1}, small = {.level = 2, .layer = 1};
    assert_true(tern_texture_write(gfx, texture, &edge, red, sizeof red));
    assert_true(tern_texture_write(gfx, texture, &small, blue, sizeof blue));
    uint32_t back[2];
    assert_true(tern_texture_read(gfx, texture, &edge, back, sizeof back));
    assert_memory_equal(back, red, sizeof red);
    sample("sampler2DArray", "textureLod(t, vec3(uv, 1), 0.0)", texture, &point);
    assert_pixel(60, 60, RED);
    assert_pixel(48, 60, BLACK);
    sample("sampler2DArray", "textureLod(t, vec3(uv, 1), 2.0)", texture, &point);
    assert_middle(BLUE);
    assert_refused(tern_texture_write(gfx, texture, &(TernTextureRegion){.x = 2, .width = 4, .height = 4}, red, 8),
                   "multiples of 4");
}

TEST(arrays_cubes_and_volumes_are_sampled_by_name)
{
    TernColor8 layers[6];
    for (int i = 0; i < 6; i++) {
        layers[i] = RGBA(40 * i, 0, 0, 255);
    }
    const char *const types[] = {"sampler2DArray", "samplerCube", "sampler3D"};
    const char *const places[] = {
        "texture(t, vec3(0.5, 0.5, floor(uv.x * 6.0)))",
        "texture(t, mat3(1.0)[int(uv.x * 3.0)] * (fract(uv.x * 3.0) < 0.5 ? 1.0 : -1.0))",
        "texture(t, vec3(0.5, 0.5, uv.x))",
    };
    for (int kind = 0; kind < 3; kind++) {
        const TernTextureDesc desc = {1, 1, layers, .kind = (TernTextureKind)(kind + 1), .layers = 6};
        sample(types[kind], places[kind], tern_texture_create(gfx, &desc), &point);
        for (int i = 0; i < 6; i++) {
            assert_pixel((2 * i + 1) * SIZE / 12, 32, layers[i]);
        }
    }
}

TEST(mips_are_averages_of_level_zero)
{
    const TernColor8 pixels[] = {RED, GREEN, BLUE, WHITE};
    const TernTexture texture = tern_texture_create(gfx, &(TernTextureDesc){2, 2, pixels, .levels = TERN_ALL_LEVELS});
    TernColor8 mip;
    assert_true(tern_texture_read(gfx, texture, &(TernTextureRegion){.level = 1}, &mip, 4));
    assert_color(mip, color_of(0.5, 0.5, 0.5, 1));
    assert_true(tern_texture_write(gfx, texture, &(TernTextureRegion){.x = 1, .y = 1}, &BLACK, 4));
    assert_true(tern_texture_generate_mips(gfx, texture));
    assert_true(tern_texture_read(gfx, texture, &(TernTextureRegion){.level = 1}, &mip, 4));
    assert_color(mip, color_of(0.25, 0.25, 0.25, 1));
}

TEST(addressing_clamps_wraps_and_mirrors_per_axis)
{
    // Outside the texture, 1.25 and 1.75 fall on these texels.
    const int texel[][2] = {
        [TERN_ADDRESS_CLAMP] = {1, 1}, [TERN_ADDRESS_REPEAT] = {0, 1}, [TERN_ADDRESS_MIRROR] = {1, 0}};
    TernColor8 corners[8];
    for (int i = 0; i < 8; i++) {
        corners[i] = color_of(i & 1, i >> 1 & 1, i >> 2, 1);
    }
    const TernTexture volume =
        tern_texture_create(gfx, &(TernTextureDesc){2, 2, corners, .kind = TERN_TEXTURE_3D, .layers = 2});
    for (int i = 0; i < 3; i++) {
        TernSamplerState sampler = point;
        const TernTextureAddress u = sampler.address = (TernTextureAddress)(1 + i);
        const TernTextureAddress v = sampler.address_v = (TernTextureAddress)(1 + (i + 1) % 3);
        const TernTextureAddress w = sampler.address_w = (TernTextureAddress)(1 + (i + 2) % 3);
        sample("sampler3D", "texture(t, vec3(1.0 + uv.x))", volume, &sampler);
        for (int at = 0; at < 2; at++) {
            assert_pixel(16 + 32 * at, 32, color_of(texel[u][at], texel[v][at], texel[w][at], 1));
        }
    }
}

TEST(min_and_mag_filters_are_separate)
{
    const TernTexture ramp = tern_texture_create(gfx, &(TernTextureDesc){2, 1, .pixels = (TernColor8[]){BLACK, WHITE}});
    // u = 0.375 is a quarter of the way between the two centres. The left half magnifies and the right minifies.
    const char *at = "textureLod(t, vec2(0.375, 0.5), uv.x < 0.5 ? 0.0 : 2.0)";
    const TernColor8 quarter = color_of(0.25, 0.25, 0.25, 1);
    sample("sampler2D", at, ramp, &(TernSamplerState){.min_filter = TERN_TEXTURE_FILTER_NEAREST});
    assert_pixel(8, 8, quarter);
    assert_pixel(56, 8, BLACK);
    sample("sampler2D", at, ramp, &(TernSamplerState){.mag_filter = TERN_TEXTURE_FILTER_NEAREST, .level_count = 1});
    assert_pixel(8, 8, BLACK);
    assert_pixel(56, 8, quarter);
}

// 64 by 64, with each level's number in its red channel, times 40.
static TernTexture numbered_levels(void)
{
    static TernColor8 pixels[SIZE * SIZE];
    const TernTexture texture = tern_texture_create(gfx, &(TernTextureDesc){SIZE, SIZE, .levels = TERN_ALL_LEVELS});
    for (int level = 0; level < 7; level++) {
        const size_t count = (size_t)(SIZE * SIZE) >> 2 * level;
        for (size_t i = 0; i < count; i++) {
            pixels[i] = RGBA(40 * level, 0, 0, 255);
        }
        assert_true(tern_texture_write(gfx, texture, &(TernTextureRegion){.level = level}, pixels, 4 * count));
    }
    return texture;
}

TEST(mip_filter_limits_and_bias_choose_the_level)
{
    const TernTexture texture = numbered_levels();
    const struct {
        TernSamplerState sampler;
        double level;
    } cases[] = {
        {{.lod_bias = 0}, 2},       {{.lod_bias = 1}, 3},
        {{.lod_bias = -0.5f}, 1.5}, {{.lod_bias = 0.25f, .mip_filter = TERN_TEXTURE_FILTER_NEAREST}, 2},
        {{.first_level = 4}, 4},    {{.level_count = 2}, 1},
        {{.level_count = 1}, 0},
    };
    for (size_t i = 0; i < TERN_COUNT(cases); i++) {
        sample("sampler2D", "texture(t, uv * 4.0)", texture, &cases[i].sampler); // Four texels a pixel: level 2.
        assert_pixel(4, 4, RGBA(40 * cases[i].level, 0, 0, 255));
    }
}

TEST(anisotropy_keeps_a_slanted_texture_sharper)
{
    // Four texels a pixel on one axis only: level 2, unless several samples are taken.
    const char *slanted = "texture(t, uv * vec2(1.0, 4.0))";
    const TernTexture texture = numbered_levels();
    sample("sampler2D", slanted, texture, NULL);
    assert_pixel(8, 8, RGBA(80, 0, 0, 255));
    sample("sampler2D", slanted, texture, &(TernSamplerState){.anisotropy = 4});
    assert_pixel(8, 8, RGBA(tern_gfx_capability(gfx, TERN_CAP_MAX_ANISOTROPY) >= 4 ? 0 : 80, 0, 0, 255));
}

TEST(a_png_comes_back_premultiplied)
{
    char path[64];
    snprintf(path, sizeof path, "gfx-Ünï-%ld.png", (long)getpid());
    const TernColor8 pixels[] = {{200, 100, 50, 128}, BLUE};
    assert_true(tern_texture_save_png(gfx, tern_texture_create(gfx, &(TernTextureDesc){1, 2, .pixels = pixels}), path));
    const TernTexture loaded = tern_texture_load(gfx, NULL, path);
    assert_int_equal(remove(path), 0);
    assert_texel(loaded, 0, 0, RGBA(100, 50, 25, 128));
    assert_texel(loaded, 0, 1, BLUE);
    assert_refused(tern_texture_load(gfx, NULL, path).generation, path);
}

int run_textures(void)
{
    const struct CMUnitTest tests[] = {
        gfx_test(every_format_is_stored_as_itself),
        gfx_test(any_level_and_box_of_any_kind_goes_up_and_comes_back),
        gfx_test(compressed_regions_move_in_blocks),
        gfx_test(arrays_cubes_and_volumes_are_sampled_by_name),
        gfx_test(mips_are_averages_of_level_zero),
        gfx_test(addressing_clamps_wraps_and_mirrors_per_axis),
        gfx_test(min_and_mag_filters_are_separate),
        gfx_test(mip_filter_limits_and_bias_choose_the_level),
        gfx_test(anisotropy_keeps_a_slanted_texture_sharper),
        gfx_test(a_png_comes_back_premultiplied),
    };
    return RUN_SUITE("textures", tests);
}
