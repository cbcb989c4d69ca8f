// Render targets and clears.
#include "rig.h"

static void draw_four_colors(void)
{
    const TernVec2 size = tern_gfx_target_size(gfx);
    tern_sprites_begin(rig.sprites, &(TernSpritesDesc){.sampler.filter = TERN_TEXTURE_FILTER_NEAREST});
    tern_sprites_draw_with(rig.sprites, .texture = four_colors(), .size = size);
    assert_true(tern_sprites_end(rig.sprites));
}

static void check_four_colors(TernTexture texture, int side)
{
    static TernColor8 pixels[SIZE * SIZE];
    assert_true(tern_texture_read(gfx, texture, NULL, pixels, (size_t)(side * side) * 4));
    assert_color(pixels[0], RED);
    assert_color(pixels[side - 1], GREEN);
    assert_color(pixels[side * (side - 1)], BLUE);
    assert_texel(texture, 0, side - 1, BLUE);
}

TEST(readback_is_top_row_first_whatever_is_bound)
{
    const TernTexture small = make_target((TernTextureDesc){.width = 16, .height = 16});
    assert_true(tern_gfx_set_targets(gfx, NULL));
    draw_four_colors();
    check_four_colors(tern_gfx_back_buffer(gfx), SIZE);
    assert_true(tern_gfx_set_target(gfx, small));
    draw_four_colors();
    check_four_colors(tern_gfx_back_buffer(gfx), SIZE);
    check_four_colors(small, 16);
    assert_true(tern_gfx_set_targets(gfx, NULL));
    check_four_colors(small, 16);
}

// One white texel, as the format stores it.
static void white_bytes(TernTextureFormat format, uint32_t words[4])
{
    uint32_t word = ~0u;
    if (format >= TERN_FORMAT_R16F && format <= TERN_FORMAT_RGBA16F) {
        word = 0x3C003C00;
    } else if ((format >= TERN_FORMAT_R32F && format <= TERN_FORMAT_RGBA32F) || format == TERN_FORMAT_DEPTH32F) {
        word = 0x3F800000;
    } else if (format == TERN_FORMAT_RG11B10F) {
        word = 15u << 27 | 15 << 17 | 15 << 6;
    }
    words[0] = words[1] = words[2] = words[3] = word;
}

static void check_drawn_target(TernTextureFormat format, int samples, int levels)
{
    const bool depth = format >= TERN_FORMAT_DEPTH16;
    const TernTexture target =
        make_target((TernTextureDesc){8, 8, .format = format, .samples = samples, .levels = levels});
    assert_true(tern_texture_desc(gfx, target).samples >= samples);
    TernTargets targets = {0};
    (depth ? &targets.depth : &targets.colors[0])->texture = target;
    assert_true(tern_gfx_set_targets(gfx, &targets));
    const TernDrawState state = {.depth.compare = TERN_COMPARE_ALWAYS,
                                 .stencil = {.front.pass = TERN_STENCIL_REPLACE, .reference = 255}};
    draw_flat(quad_between(-1, 0, 1, 1, 1, WHITE), &state);

    uint32_t white[4], top[4], bottom[4];
    const uint32_t zero[4] = {0};
    const size_t size = tern_texture_format_size(format, 1, 1);
    const int level = depth ? 0 : levels - 1;
    white_bytes(format, white);
    assert_true(tern_texture_read(gfx, target, &(TernTextureRegion){level, 0, 0, 0, 1, 1, 1}, top, size));
    assert_true(tern_texture_read(gfx, target, &(TernTextureRegion){level, 0, 7 >> level, 0, 1, 1, 1}, bottom, size));
    assert_memory_equal(top, white, size);
    assert_memory_equal(bottom, zero, size);
    tern_texture_destroy(gfx, target);
}

TEST(every_renderable_format_reads_back_at_every_sample_count)
{
    int formats = 0;
    for (TernTextureFormat format = 0; format < TERN_FORMAT_COUNT; format++) {
        if (!tern_gfx_supports_target_format(gfx, format)) {
            assert_false(
                tern_texture_create(gfx, &(TernTextureDesc){8, 8, .format = format, .render_target = true}).generation);
            continue;
        }
        formats++;
        for (int samples = 1; samples <= tern_gfx_capability(gfx, TERN_CAP_MAX_SAMPLES); samples *= 2) {
            check_drawn_target(format, samples, 1);
            check_drawn_target(format, samples, 2);
        }
    }
    assert_int_equal(formats, 23);
}

TEST(cube_faces_keep_their_own_pixels_and_samples)
{
    const TernTexture cube = make_target(
        (TernTextureDesc){.kind = TERN_TEXTURE_CUBE, .samples = 4, .levels = 2, .depth_buffer = TERN_DEPTH_BUFFER_16});
    for (int pass = 0; pass < 2; pass++) {
        for (int face = 0; face < 6; face++) {
            assert_true(tern_gfx_set_targets(gfx, &(TernTargets){.colors[0] = {cube, face, 0}}));
            // Each pass fills two of the four samples.
            draw_flat(whole_quad(pass ? BLUE : RGBA(40 * face, 0, 0, 255)),
                      &(TernDrawState){.blend.locked_samples = pass ? 3 : 12});
        }
    }
    assert_true(tern_gfx_set_targets(gfx, NULL));
    for (int face = 0; face < 6; face++) {
        TernColor8 pixel;
        assert_true(tern_texture_read(gfx, cube, &(TernTextureRegion){1, 5, 5, face, 1, 1, 1}, &pixel, 4));
        assert_color(pixel, RGBA(20 * face, 0, 128, 255));
    }
}

TEST(unbinding_rebuilds_mips_unless_they_are_manual)
{
    for (int manual = 0; manual < 2; manual++) {
        const TernTexture target = make_target((TernTextureDesc){.levels = TERN_ALL_LEVELS, .manual_mips = manual});
        assert_true(tern_gfx_set_targets(gfx, &(TernTargets){.colors[0] = {target, 0, 6}}));
        clear_to(GREEN);
        assert_true(tern_gfx_set_target(gfx, target));
        draw_four_colors();
        assert_true(tern_gfx_set_target(gfx, rig.target));
        tern_sprites_begin(rig.sprites, &(TernSpritesDesc){.sampler.first_level = 6});
        tern_sprites_draw(rig.sprites, target, 0, 0, TERN_NO_TINT);
        assert_true(tern_sprites_end(rig.sprites));
        assert_pixel(3, 3, manual ? GREEN : color_of(0.5, 0.5, 0.5, 1));
    }
}

TEST(four_targets_have_their_own_samples_and_masks)
{
    TernTargets targets = {0};
    for (int i = 0; i < 4; i++) {
        targets.colors[i].texture = make_target((TernTextureDesc){.samples = 4});
    }
    const TernEffect effect = make_effect(screen_vertex, "layout(location = 0) out vec4 c[4];\n"
                                                         "void main() { c[0] = c[1] = c[2] = c[3] = vec4(1); }");
    assert_true(tern_gfx_set_targets(gfx, &targets));
    clear_to(RGBA(51, 51, 51, 51));
    draw_screen(effect, &(TernDrawState){.blend = {.locked_channels = {1, 2, 4, 8}, .locked_samples = ~1u},
                                         .raster.cull = TERN_CULL_NONE});
    assert_true(tern_gfx_set_targets(gfx, NULL));
    for (int i = 0; i < 4; i++) {
        double c[4] = {0.4, 0.4, 0.4, 0.4}; // One sample of 1 and three of 0.2.
        c[i] = 0.2;
        assert_texel(targets.colors[i].texture, 9, 9, color_of(c[0], c[1], c[2], c[3]));
    }
}

TEST(depth_and_stencil_are_optional)
{
    for (TernDepthBuffer depth = TERN_DEPTH_BUFFER_DEFAULT; depth <= TERN_DEPTH_BUFFER_32F; depth++) {
        const TernTexture target = make_target((TernTextureDesc){.depth_buffer = depth});
        assert_true(tern_gfx_set_target(gfx, target));
        draw_flat(quad_between(-1, -1, 1, 1, 0.25f, RED), &(TernDrawState){0});
        draw_flat(quad_between(-1, -1, 1, 1, 0.5f, GREEN), &(TernDrawState){0});
        assert_texel(target, 9, 9, depth > TERN_DEPTH_BUFFER_NONE ? RED : GREEN);
        clear_to(BLACK);
        draw_flat(whole_quad(BLUE), &(TernDrawState){.stencil.front.compare = TERN_COMPARE_NEVER});
        assert_texel(target, 9, 9, depth == TERN_DEPTH_BUFFER_24_STENCIL ? BLACK : BLUE);
    }
}

TEST(a_depth_layer_is_drawn_and_then_compared)
{
    const TernTexture shadows =
        make_target((TernTextureDesc){.format = TERN_FORMAT_DEPTH24, .kind = TERN_TEXTURE_ARRAY, .layers = 2});
    assert_true(tern_gfx_set_targets(gfx, &(TernTargets){.depth = {shadows, 1, 0}}));
    clear_to(BLACK);
    draw_flat(quad_between(-1, 0, 0, 1, -0.5f, WHITE), &(TernDrawState){0}); // Depth 0.25 at the top left.
    assert_true(tern_gfx_set_target(gfx, rig.target));
    const TernEffect effect = make_effect(screen_vertex, "uniform sampler2DArrayShadow t; in vec2 uv; out vec4 c;\n"
                                                         "void main() { c = vec4(texture(t, vec4(uv, 1, 0.5))); }");
    for (int greater = 0; greater < 2; greater++) {
        const TernSamplerState sampler = {.compare = greater ? TERN_COMPARE_GREATER : TERN_COMPARE_DEFAULT};
        assert_true(tern_effect_set_texture(gfx, effect, "t", shadows, &sampler));
        draw_screen(effect, NULL);
        assert_pixel(16, 16, greater ? WHITE : NOTHING);
        assert_pixel(16, 48, greater ? NOTHING : WHITE);
    }
}

TEST(an_srgb_target_encodes_and_a_float_target_does_not_clamp)
{
    const TernTexture srgb = make_target((TernTextureDesc){.format = TERN_FORMAT_RGBA8_SRGB});
    assert_true(tern_gfx_set_target(gfx, srgb));
    draw_flat(whole_quad(RGBA(51, 0, 255, 51)), NULL);
    assert_texel(srgb, 9, 9, color_of(1.055 * pow(0.2, 1 / 2.4) - 0.055, 0, 1, 0.2));

    const TernTexture hdr = make_target((TernTextureDesc){1, 1, .format = TERN_FORMAT_RGBA32F});
    assert_true(tern_gfx_set_target(gfx, hdr));
    assert_true(tern_gfx_clear(gfx, (TernColor){40, -3, 0, 1}));
    draw_flat(whole_quad(WHITE), &(TernDrawState){.blend.mode = TERN_BLEND_ADDITIVE});
    TernColor sum;
    assert_true(tern_texture_read(gfx, hdr, NULL, &sum, sizeof sum));
    assert_near(sum.r, 41, 1e-4);
    assert_near(sum.g, -2, 1e-4);
}

TEST(targets_are_copied_upright)
{
    const TernTexture half = make_target((TernTextureDesc){.width = 32, .height = 32});
    draw_four_colors();
    assert_true(tern_gfx_set_scissor(gfx, &(TernRect){0, 0, 1, 1}));
    assert_true(tern_gfx_copy_target(gfx, (TernTarget){.texture = rig.target}, (TernTarget){.texture = half}));
    check_four_colors(half, 32);
}

TEST(a_clear_takes_any_mix_of_parts_through_any_mask)
{
    const TernTexture depth = make_target((TernTextureDesc){.format = TERN_FORMAT_DEPTH24_STENCIL8});
    assert_true(tern_gfx_set_targets(gfx, &(TernTargets){.colors[0].texture = rig.target, .depth.texture = depth}));
    const TernDrawState locked = {.blend.locked_channels = {TERN_CHANNEL_ALL},
                                  .depth.mode = TERN_DEPTH_TEST_ONLY,
                                  .stencil = {.front.pass = TERN_STENCIL_INVERT, .locked_bits = 255}};
    for (uint32_t parts = 1; parts < 8; parts++) {
        clear_to(RED);
        assert_true(tern_gfx_set_scissor(gfx, &(TernRect){0, 0, 1, 1}));
        draw_flat(whole_quad(GREEN), &locked);
        assert_true(tern_gfx_clear_parts(gfx, &(TernClear){parts, {0, 0, 1, 1}, 0.75f, 77, NULL}));
        assert_true(tern_gfx_set_scissor(gfx, NULL));
        draw_flat(whole_quad(GREEN), &locked); // The masks hold after the clear as before it.
        uint32_t stored = 0;
        assert_true(tern_texture_read(gfx, depth, &(TernTextureRegion){0, 32, 32, 0, 1, 1, 1}, &stored, 4));
        assert_middle(parts & TERN_CLEAR_COLOR ? BLUE : RED);
        assert_near((stored >> 8) / 16777215.0, parts & TERN_CLEAR_DEPTH ? 0.75 : 1, 1e-6);
        assert_int_equal(stored & 255, parts & TERN_CLEAR_STENCIL ? 77 : 0);
    }
}

TEST(a_clear_can_take_a_rectangle)
{
    assert_true(
        tern_gfx_clear_parts(gfx, &(TernClear){TERN_CLEAR_COLOR, {1, 0, 0, 1}, .area = &(TernRect){8, 4, 2, 2}}));
    assert_pixel(9, 5, RED);
    assert_pixel(10, 5, BLACK);
    assert_pixel(9, 3, BLACK);
}

TEST(depth_is_cleared_after_a_transparent_draw)
{
    assert_true(tern_gfx_set_targets(gfx, NULL));
    clear_to(BLACK);
    draw_flat(quad_between(-1, -1, 1, 1, -0.5f, RED), &(TernDrawState){0});
    draw_flat(quad_between(-1, -1, 1, 1, -0.9f, BLUE),
              &(TernDrawState){.blend.mode = TERN_BLEND_STRAIGHT, .depth.mode = TERN_DEPTH_TEST_ONLY});
    assert_true(tern_gfx_present(gfx));
    clear_to(BLACK);
    draw_flat(quad_between(-1, -1, 1, 1, 0.5f, GREEN), &(TernDrawState){0});
    assert_texel(tern_gfx_back_buffer(gfx), 32, 32, GREEN);
}

TEST(destroying_the_bound_target_returns_to_the_back_buffer)
{
    tern_texture_destroy(gfx, rig.target);
    clear_to(GREEN);
    assert_texel(tern_gfx_back_buffer(gfx), 1, 1, GREEN);
}

int run_targets(void)
{
    const struct CMUnitTest tests[] = {
        gfx_test(readback_is_top_row_first_whatever_is_bound),
        gfx_test(every_renderable_format_reads_back_at_every_sample_count),
        gfx_test(cube_faces_keep_their_own_pixels_and_samples),
        gfx_test(unbinding_rebuilds_mips_unless_they_are_manual),
        gfx_test(four_targets_have_their_own_samples_and_masks),
        gfx_test(depth_and_stencil_are_optional),
        gfx_test(a_depth_layer_is_drawn_and_then_compared),
        gfx_test(an_srgb_target_encodes_and_a_float_target_does_not_clamp),
        gfx_test(targets_are_copied_upright),
        gfx_test(a_clear_takes_any_mix_of_parts_through_any_mask),
        gfx_test(a_clear_can_take_a_rectangle),
        gfx_test(depth_is_cleared_after_a_transparent_draw),
        gfx_test(destroying_the_bound_target_returns_to_the_back_buffer),
    };
    return RUN_SUITE("targets", tests);
}
