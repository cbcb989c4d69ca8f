// Presentation, a host's context, capabilities and the loss of the context.
#include "platform/context.h"
#include "rig.h"
#include "support/allocations.h"

#include <epoxy/gl.h>
#include <stdlib.h>

static void fill(TernRect rect, TernColor8 color)
{
    tern_sprites_begin(rig.sprites, NULL);
    tern_sprites_fill(rig.sprites, rect, color);
    assert_true(tern_sprites_end(rig.sprites));
}

TEST(each_fit_draws_where_its_transform_says_at_any_dpi)
{
    // 40 by 20 on 160 by 160 pixels: the scale on each axis, and the corner.
    const int rules[][4] = {{8, 8, 0, 0}, {4, 4, 0, 40}, {8, 8, -80, 0}, {4, 8, 0, 0}, {1, 1, 0, 0}};
    for (int dpi = 1; dpi <= 2; dpi++) {
        use_device((TernGfxDesc){.host_size = {160 / dpi, 160 / dpi, 160, 160}});
        for (TernFit fit = TERN_FIT_HEIGHT; fit <= TERN_FIT_NATIVE; fit++) {
            const int *r = rules[fit], x = 12 * r[0] + r[2], y = 5 * r[1] + r[3];
            assert_true(tern_gfx_set_virtual_size(gfx, 40, 20, fit));
            clear_to(BLUE);
            fill((TernRect){12, 5, 3, 2}, RED);
            check_rectangle(rig.target, x, y, 3 * r[0], 2 * r[1], RED, BLUE);
            assert_pixel(80, 159, fit == TERN_FIT_LETTERBOX || fit == TERN_FIT_NATIVE ? BLACK : BLUE);

            const TernVec2 window = tern_gfx_logical_to_window(gfx, (TernVec2){12, 5});
            const TernVec2 logical = tern_gfx_window_to_logical(gfx, window);
            assert_near(window.x, (double)x / dpi, 1e-4);
            assert_near(window.y, (double)y / dpi, 1e-4);
            assert_near(logical.x, 12, 1e-4);
            assert_near(logical.y, 5, 1e-4);
        }
    }
}

TEST(scissor_takes_the_dpi_on_screen_only)
{
    use_device((TernGfxDesc){.host_size = {50, 40, 100, 80}});
    const TernTexture target = make_target((TernTextureDesc){.width = 50, .height = 57});
    for (int dpi = 2; dpi >= 1; dpi--) {
        const TernTexture texture = dpi == 2 ? rig.target : target;
        assert_true(tern_gfx_set_target(gfx, texture));
        clear_to(BLACK);
        assert_true(tern_gfx_set_scissor(gfx, &(TernRect){5, 7, 11, 13}));
        draw_flat(whole_quad(RED), NULL);
        check_rectangle(texture, 5 * dpi, 7 * dpi, 11 * dpi, 13 * dpi, RED, BLACK);
    }
}

TEST(the_back_buffer_has_stencil_and_samples)
{
    use_device((TernGfxDesc){.window = rig.window, .samples = 4});
    for (int samples = 4; samples >= 1; samples -= 3) {
        assert_int_equal(tern_texture_desc(gfx, rig.target).samples, samples);
        clear_to(BLACK);
        draw_flat(quad_between(-1, -1, 0, 1, 0, BLACK),
                  &(TernDrawState){.stencil = {.front.pass = TERN_STENCIL_REPLACE, .reference = 1}});
        // The top edge runs along the middle of row 16, a little above the one sample that a plain pixel has.
        draw_flat(quad_between(-1, -1, 1, 15.55f / 32, 0, RED),
                  &(TernDrawState){.stencil = {.front.compare = TERN_COMPARE_EQUAL, .reference = 1}});
        assert_true(tern_gfx_present(gfx));
        assert_pixel(16, 16, RGBA(samples == 4 ? 128 : 255, 0, 0, 255));
        assert_pixel(48, 40, BLACK);
        assert_true(tern_gfx_set_samples(gfx, 1));
    }
}

TEST(the_back_buffer_follows_the_window_between_frames)
{
    use_device((TernGfxDesc){.window = rig.window, .virtual_width = 10, .virtual_height = 10});
    clear_to(BLUE);
    assert_true(tern_window_set_size(rig.window, 200, 100));
    for (const uint64_t start = tern_clock_ns(); tern_window_size(rig.window).width != 200;) {
        assert_true(tern_window_poll(rig.window) && tern_clock_ns() - start < 20000000000u);
    }
    assert_int_equal(tern_gfx_presentation(gfx).window.width, SIZE);
    assert_true(tern_gfx_present(gfx));
    clear_to(BLUE);
    assert_near(tern_gfx_target_size(gfx).x, 20, 0);
    fill((TernRect){17, 7, 2, 2}, RED);
    check_rectangle(rig.target, 170, 70, 20, 20, RED, BLUE);
    assert_true(tern_window_set_size(rig.window, SIZE, SIZE) && tern_window_poll(rig.window));
}

TEST(a_host_gets_the_picture_in_its_framebuffer_whatever_state_it_left)
{
    GLuint framebuffer = 0, renderbuffer = 0;
    glGenFramebuffers(1, &framebuffer);
    glGenRenderbuffers(1, &renderbuffer);
    glBindRenderbuffer(GL_RENDERBUFFER, renderbuffer);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, 32, 16);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, renderbuffer);
    use_device((TernGfxDesc){.host_size = {.width = 8, .height = 8}, .host_framebuffer = framebuffer});
    assert_true(tern_gfx_resize(gfx, (TernWindowSize){.width = 32, .height = 16}));
    for (int frame = 0; frame < 2; frame++) {
        clear_to(BLUE);
        fill((TernRect){0, 0, 32, 8}, frame ? GREEN : RED);
        assert_true(tern_gfx_present(gfx));
        TernColor8 column[16];
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
        glReadPixels(31, 0, 1, 16, GL_RGBA, GL_UNSIGNED_BYTE, column);
        assert_color(column[15], frame ? GREEN : RED); // GL's rows run upward.
        assert_color(column[0], BLUE);

        glEnable(GL_RASTERIZER_DISCARD);
        glEnable(GL_CULL_FACE);
        glColorMask(0, 0, 0, 0);
        glViewport(0, 0, 1, 1);
        glUseProgram(0);
        glBindVertexArray(0);
        glPixelStorei(GL_PACK_ROW_LENGTH, 100);
        tern_gfx_invalidate_state(gfx);
    }
}

TEST(without_a_context_there_is_an_error_and_no_device)
{
    rig_close(NULL);
    const TernGfx *none = tern_gfx_create(&(TernGfxDesc){.host_size = {.width = 8, .height = 8}});
    assert_error_contains("no OpenGL context is current");
    assert_null(none);
    assert_int_equal(rig_open(NULL), 0);
}

TEST(capabilities_meet_the_minimums_of_gl_3_3)
{
    const int minimums[TERN_CAP_COUNT] = {
        [TERN_CAP_GL_VERSION] = 330,
        [TERN_CAP_GLSL_VERSION] = 330,
        [TERN_CAP_MAX_TEXTURE_SIZE] = 1024,
        [TERN_CAP_MAX_CUBE_SIZE] = 1024,
        [TERN_CAP_MAX_3D_SIZE] = 256,
        [TERN_CAP_MAX_ARRAY_LAYERS] = 256,
        [TERN_CAP_MAX_SAMPLES] = 4,
        [TERN_CAP_MAX_ANISOTROPY] = 1,
        [TERN_CAP_MAX_TARGETS] = 4,
        [TERN_CAP_MAX_EFFECT_TEXTURES] = 16,
        [TERN_CAP_MAX_VERTEX_TEXTURES] = 16,
        [TERN_CAP_MAX_VERTEX_ATTRIBUTES] = 16,
        [TERN_CAP_MAX_UNIFORM_BLOCK_SIZE] = 16384,
        [TERN_CAP_UNIFORM_BLOCK_ALIGNMENT] = 1,
    };
    for (TernGfxCapability capability = 0; capability < TERN_CAP_COUNT; capability++) {
        assert_in_range(tern_gfx_capability(gfx, capability), minimums[capability],
                        minimums[capability] ? INT32_MAX : 1);
    }
    assert_string_equal(tern_gfx_renderer_name(gfx), (const char *)glGetString(GL_RENDERER));
    if (strstr(tern_gfx_renderer_name(gfx), "llvmpipe")) {
        assert_true(tern_gfx_capability(gfx, TERN_CAP_SOFTWARE_RENDERER));
    }
    if (getenv("MESA_GL_VERSION_OVERRIDE") && strstr((const char *)glGetString(GL_VERSION), "Mesa")) {
        assert_int_equal(tern_gfx_capability(gfx, TERN_CAP_GL_VERSION), 330);
        assert_false(tern_gfx_supports_format(gfx, TERN_FORMAT_BC7));
    }
}

// One of everything that a lost context takes.
typedef struct Scene {
    TernTexture edited, dynamic, target;
    TernBuffer vertices, indices, streamed;
    TernEffect effect;
    TernUniform gain;
    int refills;
} Scene;

static void refill(TernGfx *device, void *user)
{
    Scene *scene = user;
    const Quad quad = quad_between(0, -1, 1, 0, 0, GREEN);
    assert_true(tern_texture_write(device, scene->dynamic, NULL, &BLUE, 4));
    assert_true(tern_buffer_write(device, scene->streamed, 0, &quad, sizeof quad));
    assert_true(tern_gfx_set_target(device, scene->target));
    clear_to(WHITE);
    scene->refills++;
}

static void build_scene(Scene *scene)
{
    const Quad quad = quad_between(-1, -1, 0, 0, 0, BLUE), red = quad_between(-1, -1, 0, 0, 0, RED);
    *scene = (Scene){
        .edited = tern_texture_create(gfx, &(TernTextureDesc){2, 2, (TernColor8[]){RED, RED, RED, RED}, .levels = 2}),
        .dynamic = tern_texture_create(gfx, &(TernTextureDesc){1, 1, .dynamic = true}),
        .target = make_target((TernTextureDesc){1, 1, .samples = 4}),
        .vertices = vertex_buffer(&quad, sizeof quad),
        .indices = tern_buffer_create(gfx, &(TernBufferDesc){(uint16_t[]){0, 1, 2, 3}, 8, .kind = TERN_BUFFER_INDEX16}),
        .streamed = tern_buffer_create(gfx, &(TernBufferDesc){.size = sizeof quad, .dynamic = true}),
        .effect =
            make_effect(screen_vertex, "uniform sampler2D t; uniform float gain; uniform B { vec4 b; }; out vec4 c;\n"
                                       "void main() { c = textureLod(t, vec2(0), 1.0) * gain + b; }"),
    };
    scene->gain = tern_effect_uniform(gfx, scene->effect, "gain");
    assert_true(tern_texture_write(gfx, scene->edited, &(TernTextureRegion){.x = 1, .y = 1}, &GREEN, 4));
    assert_true(tern_buffer_write(gfx, scene->vertices, 0, &red, sizeof red));
    assert_true(tern_effect_set_texture(gfx, scene->effect, "t", scene->edited, NULL));
    assert_true(tern_uniform_set(gfx, scene->gain, &(float){0.4f}, 4));
    assert_true(tern_uniform_set(gfx, tern_effect_uniform(gfx, scene->effect, "B"), (float[]){0, 0.2f, 0, 0.6f}, 16));
    refill(gfx, scene);
    tern_gfx_add_restore_callback(gfx, refill, scene);
}

static void draw_scene(const Scene *scene, TernColor8 *pixels)
{
    TernStockEffect flat = tern_stock_effect(TERN_STOCK_BASIC);
    flat.vertex_color = true;
    assert_true(tern_gfx_set_targets(gfx, NULL));
    clear_to(BLACK);
    draw_screen(scene->effect, NULL);
    for (int i = 0; i < 2; i++) {
        assert_true(
            tern_gfx_draw(gfx, &(TernDraw){.stock = &flat,
                                           .topology = TERN_TOPOLOGY_TRIANGLE_STRIP,
                                           .streams = {{i ? scene->streamed : scene->vertices, &vertex_layout, 0, 0}},
                                           .indices = scene->indices,
                                           .count = 4}));
    }
    tern_sprites_begin(rig.sprites, NULL);
    tern_sprites_draw(rig.sprites, scene->edited, 0, 0, WHITE);
    tern_sprites_draw(rig.sprites, scene->dynamic, 2, 0, WHITE);
    tern_sprites_draw(rig.sprites, scene->target, 3, 0, WHITE);
    assert_true(tern_sprites_end(rig.sprites) && tern_gfx_present(gfx));
    assert_true(tern_texture_read(gfx, tern_gfx_back_buffer(gfx), NULL, pixels, sizeof *pixels * SIZE * SIZE));
    const TernColor8 expected[] = {RED, BLUE, WHITE, GREEN, color_of(0.4, 0.2, 0, 1), RED, GREEN};
    const int places[] = {0, 2, 3, SIZE + 1, 20, SIZE * 50, SIZE * 51 - 1};
    for (int i = 0; i < 7; i++) {
        assert_color(pixels[places[i]], expected[i]);
    }
}

TEST(a_steady_frame_allocates_nothing)
{
    static TernColor8 pixels[SIZE * SIZE];
    static Scene scene;
    static atomic_size_t allocations;
    use_device((TernGfxDesc){.window = rig.window});
    build_scene(&scene);
    draw_scene(&scene, pixels);
    count_allocations(&allocations);
    draw_scene(&scene, pixels);
    tern_set_allocator(NULL);
    assert_int_equal(allocations, 0);
}

static GLenum GLAPIENTRY report_reset(void)
{
    return GL_UNKNOWN_CONTEXT_RESET;
}

static PFNGLGETINTEGERVPROC real_get_integer;

// Software drivers never reset, so they do not offer to report it.
static void GLAPIENTRY offer_reset_reports(GLenum name, GLint *value)
{
    if (name == GL_RESET_NOTIFICATION_STRATEGY) {
        *value = GL_LOSE_CONTEXT_ON_RESET;
    } else {
        real_get_integer(name, value);
    }
}

static void check_recovery(bool by_driver, bool hosted)
{
    static TernColor8 before[SIZE * SIZE], after[SIZE * SIZE];
    static Scene scene;
    real_get_integer = glGetIntegerv;
    glGetIntegerv = by_driver ? offer_reset_reports : real_get_integer;
    use_device((TernGfxDesc){.window = hosted ? NULL : rig.window, .host_size = {.width = SIZE, .height = SIZE}});
    glGetIntegerv = real_get_integer;
    if (by_driver && !tern_gfx_capability(gfx, TERN_CAP_LOSS_DETECTION)) {
        skip();
    }
    build_scene(&scene);
    draw_scene(&scene, before);
    const PFNGLGETGRAPHICSRESETSTATUSPROC core = glGetGraphicsResetStatus, extension = glGetGraphicsResetStatusARB;
    if (by_driver) {
        glGetGraphicsResetStatus = glGetGraphicsResetStatusARB = report_reset;
    } else {
        tern_gfx_simulate_loss(gfx);
        assert_true(tern_gfx_is_lost(gfx) && tern_texture_is_valid(gfx, scene.edited));
        assert_refused(tern_gfx_clear(gfx, (TernColor){0}), "the context is lost");
        tern_buffer_destroy(gfx, (TernBuffer){0});
    }
    const bool shown = tern_gfx_present(gfx);
    glGetGraphicsResetStatus = core;
    glGetGraphicsResetStatusARB = extension;
    assert_false(shown);
    assert_error_contains("the context was lost");
    if (hosted) {
        assert_true(tern_gfx_is_lost(gfx) && tern_window_recreate_context(rig.window) && tern_gfx_restore(gfx));
    }
    assert_false(tern_gfx_is_lost(gfx));
    assert_int_equal(scene.refills, 2);
    draw_scene(&scene, after);
    assert_memory_equal(before, after, sizeof before);

    // Without the callback, what has no copy is zero. A uniform found before the loss still works.
    tern_gfx_remove_restore_callback(gfx, refill, &scene);
    tern_gfx_simulate_loss(gfx);
    assert_true(tern_gfx_restore(gfx) && tern_uniform_set(gfx, scene.gain, &(float){1}, 4));
    assert_texel(scene.dynamic, 0, 0, NOTHING);
    draw_screen(scene.effect, NULL);
    assert_middle(color_of(1, 0.2, 0, 1));
}

TEST(after_a_simulated_loss_the_next_frame_is_the_same)
{
    check_recovery(false, false);
}

TEST(a_reset_that_the_driver_reports_is_recovered_from)
{
    check_recovery(true, false);
}

TEST(a_host_restores_onto_its_new_context)
{
    check_recovery(false, true);
}

int run_device(void)
{
    const struct CMUnitTest tests[] = {
        gfx_test(each_fit_draws_where_its_transform_says_at_any_dpi),
        gfx_test(scissor_takes_the_dpi_on_screen_only),
        gfx_test(the_back_buffer_has_stencil_and_samples),
        gfx_test(the_back_buffer_follows_the_window_between_frames),
        gfx_test(a_host_gets_the_picture_in_its_framebuffer_whatever_state_it_left),
        gfx_test(without_a_context_there_is_an_error_and_no_device),
        gfx_test(capabilities_meet_the_minimums_of_gl_3_3),
        gfx_test(a_steady_frame_allocates_nothing),
        gfx_test(after_a_simulated_loss_the_next_frame_is_the_same),
        gfx_test(a_reset_that_the_driver_reports_is_recovered_from),
        gfx_test(a_host_restores_onto_its_new_context),
    };
    return RUN_SUITE("device", tests);
}
