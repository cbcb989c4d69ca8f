// Sharing GL with a host's own code, and with other windows.
#include "rig.h"

#include <epoxy/gl.h>

static GLint integer(GLenum name)
{
    GLint values[4] = {0};
    glGetIntegerv(name, values);
    return values[0];
}

static void draw_with_unusual_state(void)
{
    TernStockEffect effect = staged(TERN_STOCK_BASIC);
    effect.map.texture = solid_texture(RED);
    const TernDrawState unusual = {
        .blend = {TERN_BLEND_ADDITIVE, .color.equation = TERN_EQUATION_MAX, .locked_channels = {TERN_CHANNEL_RED},
                  .locked_samples = 1, .alpha_to_coverage = true},
        .depth.mode = TERN_DEPTH_TEST_ONLY,
        .stencil = {.front = {TERN_COMPARE_EQUAL, .pass = TERN_STENCIL_INVERT}, .locked_bits = 1},
        .raster = {TERN_CULL_FRONT, .wireframe = true, .depth_clamp = true, .depth_bias = 2},
    };
    const Quad quad = whole_quad(WHITE);
    assert_true(tern_gfx_set_scissor(gfx, &(TernRect){1, 1, 2, 2}));
    assert_true(tern_gfx_draw(gfx, &(TernDraw){.stock = &effect,
                                               .state = &unusual,
                                               .streams = {{vertex_buffer(&quad, sizeof quad), &vertex_layout, 0, 0}},
                                               .count = 3}));
}

TEST(a_host_finds_gl_as_a_new_context_has_it)
{
    static const GLenum names[] = {
        GL_BLEND,
        GL_BLEND_SRC_RGB,
        GL_BLEND_DST_ALPHA,
        GL_BLEND_EQUATION_RGB,
        GL_COLOR_WRITEMASK,
        GL_SAMPLE_MASK,
        GL_SAMPLE_ALPHA_TO_COVERAGE,
        GL_DEPTH_TEST,
        GL_DEPTH_FUNC,
        GL_DEPTH_WRITEMASK,
        GL_DEPTH_CLAMP,
        GL_STENCIL_TEST,
        GL_STENCIL_FUNC,
        GL_STENCIL_BACK_PASS_DEPTH_PASS,
        GL_CULL_FACE,
        GL_CULL_FACE_MODE,
        GL_FRONT_FACE,
        GL_POLYGON_MODE,
        GL_POLYGON_OFFSET_FILL,
        GL_POLYGON_OFFSET_LINE,
        GL_POLYGON_OFFSET_UNITS,
        GL_SCISSOR_TEST,
        GL_DITHER,
        GL_FRAMEBUFFER_SRGB,
        GL_TEXTURE_CUBE_MAP_SEAMLESS,
        GL_POINT_SPRITE_COORD_ORIGIN,
        GL_PACK_ALIGNMENT,
        GL_UNPACK_ALIGNMENT,
        GL_ACTIVE_TEXTURE,
        GL_SAMPLER_BINDING,
        GL_CURRENT_PROGRAM,
        GL_VERTEX_ARRAY_BINDING,
        GL_ARRAY_BUFFER_BINDING,
        GL_READ_FRAMEBUFFER_BINDING,
        GL_DRAW_FRAMEBUFFER_BINDING,
    };
    GLint initial[TERN_COUNT(names)];
    TernWindow *fresh = tern_window_create(&(TernWindowDesc){.width = SIZE, .height = SIZE, .hidden = true});
    assert_non_null(fresh);
    for (size_t i = 0; i < TERN_COUNT(names); i++) {
        initial[i] = integer(names[i]);
    }
    tern_window_destroy(fresh);
    assert_true(tern_window_make_current(rig.window));
    use_device((TernGfxDesc){.host_size = {.width = SIZE, .height = SIZE}});
    for (int presents = 0; presents < 2; presents++) {
        draw_with_unusual_state();
        if (presents) {
            assert_true(tern_gfx_present(gfx));
        } else {
            tern_gfx_reset_state(gfx);
        }
        for (size_t i = 0; i < TERN_COUNT(names); i++) {
            if (integer(names[i]) != initial[i]) {
                fail_msg("0x%04X is %d, not %d", names[i], integer(names[i]), initial[i]);
            }
        }
        // The device takes its state back by itself.
        glEnable(GL_RASTERIZER_DISCARD);
        assert_true(tern_gfx_set_scissor(gfx, NULL));
        clear_to(BLACK);
        draw_flat(whole_quad(GREEN), &(TernDrawState){0});
        assert_middle(GREEN);
    }
}

TEST(a_hosts_clip_settings_do_not_reach_the_devices_draws)
{
    glEnable(GL_CLIP_DISTANCE5);
    if (epoxy_has_gl_extension("GL_ARB_clip_control")) {
        glClipControl(GL_UPPER_LEFT, GL_ZERO_TO_ONE);
    }
    tern_gfx_invalidate_state(gfx);
    draw_flat(quad_between(-1, 0, 1, 1, -0.5f, RED), NULL);
    assert_pixel(32, 16, RED);
    assert_pixel(32, 48, BLACK);
    assert_false(glIsEnabled(GL_CLIP_DISTANCE5));
}

static void GLAPIENTRY count_error(GLenum source, GLenum type, GLuint id, GLenum severity, GLsizei length,
                                   const GLchar *message, const void *user)
{
    (void)source, (void)id, (void)severity, (void)length, (void)message;
    *(int *)user += type == GL_DEBUG_TYPE_ERROR;
}

TEST(a_host_gets_its_debug_callback_back)
{
    static int errors;
    if (!tern_gfx_capability(gfx, TERN_CAP_DEBUG_MESSAGES)) {
        skip();
    }
    use_device((TernGfxDesc){.host_size = {.width = SIZE, .height = SIZE}});
    glDebugMessageCallback(count_error, &errors);
    tern_gfx_destroy(tern_gfx_create(&(TernGfxDesc){.host_size = {.width = 8, .height = 8}, .debug = true}));
    glEnable(GL_TEXTURE_WRAP_S); // Not something to enable.
    assert_int_equal(glGetError(), GL_INVALID_ENUM);
    glDebugMessageCallback(NULL, NULL);
    assert_int_equal(errors, 1);
}

TEST(two_windows_draw_in_turn_without_touching_each_other)
{
    TernWindow *window = tern_window_create(&(TernWindowDesc){.width = 8, .height = 8, .hidden = true, .debug = true});
    TernGfx *other = tern_gfx_create(&(TernGfxDesc){.window = window, .debug = true});
    assert_non_null(other);
    // Each context numbers its objects from 1, so a call in the wrong one finds something to spoil.
    const TernTexture spare = tern_texture_create(other, &(TernTextureDesc){1, 1, .pixels = &RED});
    assert_true(tern_gfx_clear(other, (TernColor){0, 0, 1, 1}));
    draw_flat(whole_quad(GREEN), NULL);
    tern_texture_destroy(other, spare);
    assert_middle(GREEN);
    assert_true(tern_gfx_present(other));
    assert_texel(tern_gfx_white_texture(gfx), 0, 0, WHITE);
    TernColor8 pixels[8 * 8];
    assert_true(tern_texture_read(other, tern_gfx_back_buffer(other), NULL, pixels, sizeof pixels));
    assert_color(pixels[9], BLUE);
    tern_gfx_destroy(other);
    tern_window_destroy(window);
    clear_to(RED);
    assert_middle(RED);
}

int run_sharing(void)
{
    const struct CMUnitTest tests[] = {
        gfx_test(a_host_finds_gl_as_a_new_context_has_it),
        gfx_test(a_hosts_clip_settings_do_not_reach_the_devices_draws),
        gfx_test(a_host_gets_its_debug_callback_back),
        gfx_test(two_windows_draw_in_turn_without_touching_each_other),
    };
    return RUN_SUITE("sharing", tests);
}
