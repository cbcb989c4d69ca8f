// What GL leaves to the driver. Each test stands in for an entry point, to answer as another driver may.
#include "rig.h"

#include <epoxy/gl.h>

// libepoxy fills in an entry point at its first call, so each test makes one before it takes the pointer.
static PFNGLGETACTIVEUNIFORMPROC real_get_uniform;
static PFNGLGETACTIVEUNIFORMBLOCKIVPROC real_get_block;
static PFNGLREADPIXELSPROC real_read_pixels;
static PFNGLTEXIMAGE2DPROC real_define_image;
static PFNGLSHADERSOURCEPROC real_shader_source;

static bool set(TernEffect effect, const char *name, const void *data, size_t size)
{
    return tern_uniform_set(gfx, tern_effect_uniform(gfx, effect, name), data, size);
}

TEST(a_target_with_no_output_keeps_its_pixels)
{
    const TernTexture second = make_target((TernTextureDesc){0});
    assert_true(tern_gfx_set_targets(gfx, &(TernTargets){.colors = {{.texture = rig.target}, {.texture = second}}}));
    const TernEffect only_second =
        make_effect(screen_vertex, "layout(location = 1) out vec4 c; void main() { c = vec4(0, 1, 0, 1); }");
    clear_to(BLUE);
    for (GLuint written = 0; written < 2; written++) {
        if (written) {
            draw_screen(only_second, NULL);
        } else {
            draw_flat(whole_quad(RED), NULL);
        }
        // Only a write mask makes that so on every driver.
        GLboolean mask[4];
        glGetBooleani_v(GL_COLOR_WRITEMASK, 1 - written, mask);
        assert_false(mask[0] || mask[1] || mask[2] || mask[3]);
        assert_middle(RED);
        assert_texel(second, 32, 32, written ? GREEN : BLUE);
    }
}

static void GLAPIENTRY list_arrays_bare_and_cut(GLuint program, GLuint index, GLsizei room, GLsizei *length,
                                                GLint *elements, GLenum *type, GLchar *name)
{
    real_get_uniform(program, index, room, length, elements, type, name);
    *length = (GLsizei)strcspn(name, "[");
    name[*length] = '\0';
    *elements = 2;
}

TEST(arrays_are_set_whole_however_the_driver_lists_them)
{
    const char *fragment = "uniform sampler2D maps[2]; uniform float gains[4]; out vec4 c; void main() {\n"
                           "c = texture(maps[0], vec2(0)) * gains[0] + texture(maps[1], vec2(0)) * gains[1]; }";
    make_effect(screen_vertex, fragment);
    real_get_uniform = glGetActiveUniform;
    glGetActiveUniform = list_arrays_bare_and_cut;
    const TernEffect effect = tern_effect_create(gfx, &(TernEffectDesc){screen_vertex, fragment, NULL, NULL});
    glGetActiveUniform = real_get_uniform;
    assert_true(set(effect, "gains", (float[]){0.2f, 0.4f, 9, 9}, 16));
    assert_true(tern_effect_set_texture(gfx, effect, "maps[0]", solid_texture(RED), NULL) &&
                tern_effect_set_texture(gfx, effect, "maps[1]", solid_texture(BLUE), NULL));
    draw_screen(effect, NULL);
    assert_middle(color_of(0.2, 0, 0.4, 0.6));
}

static void GLAPIENTRY leave_out_padding(GLuint program, GLuint index, GLenum name, GLint *value)
{
    real_get_block(program, index, name, value);
    *value = name == GL_UNIFORM_BLOCK_DATA_SIZE ? 12 : *value;
}

TEST(a_block_takes_its_padding_whether_or_not_the_driver_counts_it)
{
    const char *fragment = "layout(std140) uniform B { vec3 b; }; out vec4 c; void main() { c = vec4(b, 1); }";
    make_effect(screen_vertex, fragment);
    real_get_block = glGetActiveUniformBlockiv;
    glGetActiveUniformBlockiv = leave_out_padding;
    const TernEffect effect = tern_effect_create(gfx, &(TernEffectDesc){screen_vertex, fragment, NULL, NULL});
    glGetActiveUniformBlockiv = real_get_block;
    assert_true(set(effect, "B", &(TernVec4){0, 1, 0, 0}, sizeof(TernVec4)));
    draw_screen(effect, NULL);
    assert_middle(GREEN);
}

// Declaring the name a second time compiles only if the shader has no such input.
static void GLAPIENTRY claim_unread_inputs(GLuint shader, GLsizei count, const GLchar *const *sources,
                                           const GLint *lengths)
{
    (void)count, (void)lengths;
    const GLchar *const both[] = {sources[0], "float a_normal, a_tangent, a_uv0, a_uv1, a_color, a_joints;"};
    real_shader_source(shader, 2, both, NULL);
}

TEST(a_stock_effect_declares_no_input_that_it_does_not_read)
{
    const TernStockEffect effect = staged(TERN_STOCK_BASIC);
    const Quad quad = whole_quad(RED);
    const TernDraw draw = {
        .stock = &effect, .streams = {{vertex_buffer(&quad, sizeof quad), &vertex_layout, 0, 0}}, .count = 3};
    real_shader_source = glShaderSource;
    glShaderSource = claim_unread_inputs;
    const uint32_t effects = tern_gfx_stats(gfx).effects;
    const bool drawn = tern_gfx_draw(gfx, &draw);
    glShaderSource = real_shader_source;
    assert_true(drawn);
    assert_int_equal(tern_gfx_stats(gfx).effects, effects + 1);
    assert_pixel(8, 56, WHITE);
}

static void GLAPIENTRY deny_samples_to_wide_formats(GLenum target, GLenum format, GLenum name, GLsizei count,
                                                    GLint *most)
{
    (void)target, (void)name, (void)count;
    *most = format == GL_RGBA32F || format == GL_DEPTH_COMPONENT32F ? 1 : 4;
}

TEST(samples_are_lowered_to_what_each_format_takes)
{
    if (!epoxy_has_gl_extension("GL_ARB_internalformat_query")) {
        skip();
    }
    const PFNGLGETINTERNALFORMATIVPROC real = glGetInternalformativ;
    glGetInternalformativ = deny_samples_to_wide_formats;
    const TernTexture targets[] = {
        make_target((TernTextureDesc){.samples = 16}),
        make_target((TernTextureDesc){.samples = 4, .format = TERN_FORMAT_RGBA32F}),
        make_target((TernTextureDesc){.samples = 4, .depth_buffer = TERN_DEPTH_BUFFER_32F}),
    };
    glGetInternalformativ = real;
    for (int i = 0; i < 3; i++) {
        assert_int_equal(tern_texture_desc(gfx, targets[i]).samples, i ? 1 : 4);
    }
}

static void GLAPIENTRY decode_when_reading(GLint x, GLint y, GLsizei width, GLsizei height, GLenum layout, GLenum type,
                                           void *pixels)
{
    real_read_pixels(x, y, width, height, layout, type, pixels);
    uint8_t *red = pixels;
    *red = glIsEnabled(GL_FRAMEBUFFER_SRGB) ? (uint8_t)(255 * pow(*red / 255.0, 2.2)) : *red;
}

TEST(part_of_an_srgb_target_reads_back_as_it_is_stored)
{
    const TernColor8 grey = RGBA(128, 128, 128, 255), pixels[] = {grey, grey};
    const TernTexture target = make_target((TernTextureDesc){2, 1, pixels, .format = TERN_FORMAT_RGBA8_SRGB});
    assert_middle(BLACK);
    real_read_pixels = glReadPixels;
    glReadPixels = decode_when_reading;
    const TernColor8 read = read_pixel(target, 1, 0);
    glReadPixels = real_read_pixels;
    assert_color(read, grey);
}

static void GLAPIENTRY reject_image(GLenum target, GLint level, GLint internal, GLsizei width, GLsizei height,
                                    GLint border, GLenum layout, GLenum type, const void *pixels)
{
    real_define_image(target, level, internal, width, height, border + 7, layout, type, pixels);
}

TEST(a_texture_that_the_driver_rejects_is_refused)
{
    real_define_image = glTexImage2D;
    glTexImage2D = reject_image;
    const TernTexture texture = solid_texture(RED);
    glTexImage2D = real_define_image;
    assert_false(texture.generation);
    assert_error_contains("the driver rejects it with error 0x0501");
    assert_int_equal(rig.gl_messages, 1);
    rig.gl_messages = 0;
}

TEST(an_error_reaches_the_log_when_the_driver_never_calls_back)
{
    if (!tern_gfx_capability(gfx, TERN_CAP_DEBUG_MESSAGES)) {
        skip();
    }
    glDisable(GL_DEBUG_OUTPUT);
    glEnable(GL_TEXTURE_WRAP_S); // Not something to enable.
    glEnable(GL_DEBUG_OUTPUT);
    assert_true(tern_gfx_present(gfx));
    assert_int_equal(tern_gfx_last_frame_stats(gfx).driver_errors, 1);
    assert_string_equal(rig.last_message, "GL: error 0x0500");
    rig.gl_messages = 0;
}

int run_drivers(void)
{
    const struct CMUnitTest tests[] = {
        gfx_test(a_stock_effect_declares_no_input_that_it_does_not_read),
        gfx_test(a_target_with_no_output_keeps_its_pixels),
        gfx_test(arrays_are_set_whole_however_the_driver_lists_them),
        gfx_test(a_block_takes_its_padding_whether_or_not_the_driver_counts_it),
        gfx_test(samples_are_lowered_to_what_each_format_takes),
        gfx_test(part_of_an_srgb_target_reads_back_as_it_is_stored),
        gfx_test(a_texture_that_the_driver_rejects_is_refused),
        gfx_test(an_error_reaches_the_log_when_the_driver_never_calls_back),
    };
    return RUN_SUITE("drivers", tests);
}
