// Blend, depth, stencil and raster state, rectangles, and queries.
#include "rig.h"

#include <epoxy/gl.h>

static const double source[] = {0.8, 0.4, 0.2, 0.6}, destination[] = {0.2, 0.6, 0.4, 0.8};
static const double constant[] = {0.1, 0.3, 0.9, 0.5};

static double factor_value(TernBlendFactor factor, int c)
{
    const double plain[] = {source[c], source[3], destination[c], destination[3], constant[c]};
    if (factor == TERN_FACTOR_SOURCE_ALPHA_SATURATE) {
        return c == 3 ? 1 : fmin(source[3], 1 - destination[3]);
    }
    if (factor <= TERN_FACTOR_ONE) {
        return factor == TERN_FACTOR_ONE;
    }
    const int place = (int)factor - TERN_FACTOR_SOURCE_COLOR; // Each is followed by its "one minus".
    return place % 2 ? 1 - plain[place / 2] : plain[place / 2];
}

static void check_blend(TernBlendRule color, TernBlendRule alpha)
{
    double result[4];
    for (int c = 0; c < 4; c++) {
        const TernBlendRule rule = c < 3 ? color : alpha;
        const double s = source[c] * factor_value(rule.source, c),
                     d = destination[c] * factor_value(rule.destination, c);
        result[c] = (double[]){s + d, s - d, d - s, fmin(source[c], destination[c]),
                               fmax(source[c], destination[c])}[rule.equation];
    }
    clear_to(color_of(destination[0], destination[1], destination[2], destination[3]));
    TernDrawState state = no_cull;
    state.blend = (TernBlendState){.color = color, .alpha = alpha, .constant = {0.1f, 0.3f, 0.9f, 0.5f}};
    draw_flat(whole_quad(color_of(source[0], source[1], source[2], source[3])), &state);
    assert_middle(color_of(result[0], result[1], result[2], result[3]));
}

TEST(every_blend_factor_and_equation_follows_its_formula)
{
    // Thirteen factors in each of the four places, with the equations in turn.
    for (int i = 0; i < 13; i++) {
        const TernBlendFactor f[] = {1 + i, 1 + (i + 5) % 13, 1 + (i + 7) % 13, 1 + (i + 11) % 13};
        check_blend((TernBlendRule){f[0], f[1], i % 2 ? TERN_EQUATION_ADD : TERN_EQUATION_SUBTRACT},
                    (TernBlendRule){f[2], f[3], TERN_EQUATION_ADD});
    }
    for (int i = 0; i < 5; i++) {
        check_blend((TernBlendRule){TERN_FACTOR_ONE, TERN_FACTOR_ONE, (TernBlendEquation)i},
                    (TernBlendRule){TERN_FACTOR_ONE, TERN_FACTOR_ONE, (TernBlendEquation)((i + 2) % 5)});
    }
}

TEST(alpha_to_coverage_covers_that_share_of_samples)
{
    const TernTexture target = make_target((TernTextureDesc){.samples = 4});
    assert_true(tern_gfx_set_target(gfx, target));
    draw_flat(whole_quad(RGBA(255, 0, 0, 127)), &(TernDrawState){.blend.alpha_to_coverage = true});
    assert_near(read_pixel(target, 9, 9).r, 128, 2);
}

// The comparisons are numbered so that, less one, bit 0 passes on less, bit 1 on equal and bit 2 on greater.
static bool passes(TernCompare compare, int order)
{
    return ((int)compare - 1) >> order & 1;
}

TEST(every_comparison_works_for_depth_stencil_and_alpha)
{
    for (TernCompare compare = TERN_COMPARE_NEVER; compare <= TERN_COMPARE_ALWAYS; compare++) {
        for (int order = 0; order < 3; order++) {
            const TernColor8 expected = passes(compare, order) ? RED : BLACK;
            const TernClear clear = {7, {0, 0, 0, 1}, 0.5f, 5, NULL};
            assert_true(tern_gfx_clear_parts(gfx, &clear));
            draw_flat(whole_quad(BLACK), &(TernDrawState){.depth.compare = TERN_COMPARE_ALWAYS});
            draw_flat(quad_between(-1, -1, 1, 1, 0.5f * (float)(order - 1), RED),
                      &(TernDrawState){.depth.compare = compare});
            assert_middle(expected);

            assert_true(tern_gfx_clear_parts(gfx, &clear));
            TernDrawState state = no_cull;
            state.stencil = (TernStencilState){.front.compare = compare, .reference = (uint8_t)(4 + order)};
            draw_flat(whole_quad(RED), &state);
            assert_middle(expected);

            clear_to(BLACK);
            TernStockEffect effect = staged(TERN_STOCK_ALPHA_TEST);
            effect.vertex_color = true;
            effect.alpha_test.compare = compare;
            effect.alpha_test.reference = 254;
            draw_stock(&effect, whole_quad(RGBA(255, 0, 0, 253 + order)), NULL);
            assert_middle(expected);
        }
    }
}

static TernTexture bind_depth_texture(void)
{
    const TernTexture depth = make_target((TernTextureDesc){.format = TERN_FORMAT_DEPTH24_STENCIL8});
    assert_true(tern_gfx_set_targets(gfx, &(TernTargets){.colors[0].texture = rig.target, .depth.texture = depth}));
    clear_to(BLACK);
    return depth;
}

static uint32_t stored_at(TernTexture depth, int x)
{
    uint32_t stored = 0;
    assert_true(tern_texture_read(gfx, depth, &(TernTextureRegion){0, x, 32, 0, 1, 1, 1}, &stored, 4));
    return stored;
}

static double depth_at(TernTexture depth, int x)
{
    return (stored_at(depth, x) >> 8) / 16777215.0;
}

TEST(depth_modes_test_and_write_as_named)
{
    const TernTexture depth = bind_depth_texture();
    draw_flat(whole_quad(RED), &(TernDrawState){0});
    assert_near(depth_at(depth, 32), 0.5, 1e-6);
    draw_flat(quad_between(-1, -1, 1, 1, -0.5f, GREEN), &(TernDrawState){.depth.mode = TERN_DEPTH_TEST_ONLY});
    draw_flat(quad_between(-1, -1, 1, 1, 0.5f, BLUE), &(TernDrawState){.depth.mode = TERN_DEPTH_TEST_ONLY});
    assert_middle(GREEN);
    draw_flat(quad_between(-1, -1, 1, 1, 0.5f, BLUE), &no_cull);
    assert_middle(BLUE);
    assert_near(depth_at(depth, 32), 0.5, 1e-6);
}

TEST(every_stencil_operation_runs_in_each_outcome)
{
    const TernTexture depth = bind_depth_texture();
    for (int start = 0; start <= 255; start += 255) {
        const int results[] = {
            start,      0, 9, TERN_MIN(start + 1, 255), TERN_MAX(start - 1, 0), (start + 1) & 255, (start + 255) & 255,
            255 - start};
        for (TernStencilOp op = TERN_STENCIL_KEEP; op <= TERN_STENCIL_INVERT; op++) {
            TernDrawState state = {.stencil.reference = 9};
            if (op % 3 == 0) {
                state.stencil.front.pass = op;
            } else if (op % 3 == 1) {
                state.stencil.front = (TernStencilFace){.compare = TERN_COMPARE_NEVER, .fail = op};
            } else {
                state.depth.compare = TERN_COMPARE_NEVER;
                state.stencil.front.depth_fail = op;
            }
            assert_true(tern_gfx_clear_parts(gfx, &(TernClear){TERN_CLEAR_STENCIL, .stencil = (uint8_t)start}));
            draw_flat(whole_quad(RED), &state);
            assert_int_equal(stored_at(depth, 32) & 255, results[op]);
        }
    }
}

TEST(stencil_has_two_sides_and_two_masks)
{
    const TernTexture depth = bind_depth_texture();
    for (int two_sided = 0; two_sided < 2; two_sided++) {
        TernDrawState state = no_cull;
        state.stencil = (TernStencilState){.front = {TERN_COMPARE_EQUAL, .pass = TERN_STENCIL_INVERT},
                                           .back = {TERN_COMPARE_NOT_EQUAL, .fail = TERN_STENCIL_ZERO},
                                           .two_sided = two_sided,
                                           .reference = 0x05,
                                           .ignored_bits = 0xF0,
                                           .locked_bits = 0x0F};
        assert_true(tern_gfx_clear_parts(gfx, &(TernClear){TERN_CLEAR_STENCIL, .stencil = 0x35}));
        draw_flat(quad_between(-1, -1, 0, 1, 0, RED), &state);
        draw_flat(quad_between(1, -1, 0, 1, 0, RED), &state);
        assert_int_equal(stored_at(depth, 16) & 255, 0xC5);
        assert_int_equal(stored_at(depth, 48) & 255, two_sided ? 0x05 : 0xC5);
    }
}

TEST(culling_follows_the_winding_in_the_picture)
{
    for (int i = 0; i < 6; i++) {
        const TernDrawState state = {.raster = {.cull = (TernCull)(i % 3), .clockwise = i >= 3}};
        clear_to(BLACK);
        draw_flat(quad_between(-1, -1, 0, 1, 0, RED), &state);
        draw_flat(quad_between(1, -1, 0, 1, 0, GREEN), &state);
        const bool none = state.raster.cull == TERN_CULL_NONE;
        const bool keeps_counter_clockwise = (state.raster.cull == TERN_CULL_BACK) != state.raster.clockwise;
        assert_pixel(16, 32, none || keeps_counter_clockwise ? RED : BLACK);
        assert_pixel(48, 32, none || !keeps_counter_clockwise ? GREEN : BLACK);
    }
}

TEST(wireframe_draws_only_edges)
{
    const float edge = 15.5f / 32; // Through the centres of pixels 16 and 47.
    draw_flat(quad_between(-edge, -edge, edge, edge, 0, RED), &(TernDrawState){.raster.wireframe = true});
    assert_pixel(16, 30, RED);
    assert_pixel(30, 47, RED);
    assert_pixel(22, 40, BLACK);
}

TEST(polygon_offset_adds_steps_and_slope)
{
    const TernTexture depth = bind_depth_texture();
    draw_flat(whole_quad(RED), &(TernDrawState){.raster.depth_bias = 1000});
    // A step is the driver's smallest sure difference: one or two of the buffer's.
    assert_near((depth_at(depth, 32) - 0.5) * 16777215, 1500, 505);

    Quad slope = whole_quad(RED);
    slope.corners[0].position.z = slope.corners[2].position.z = -1; // Depth runs from 0 to 0.5 over 64 pixels.
    clear_to(BLACK);
    draw_flat(slope, &(TernDrawState){.raster.slope_depth_bias = 3});
    assert_near(depth_at(depth, 32), (32.5 + 3) * 0.5 / 64, 1e-5);
}

TEST(depth_range_maps_the_planes_and_the_clear)
{
    const TernTexture depth = bind_depth_texture();
    assert_true(tern_gfx_set_depth_range(gfx, 0.25f, 0.75f));
    clear_to(BLACK);
    draw_flat(quad_between(-1, -1, 0, 1, -0.5f, RED), &(TernDrawState){0});
    assert_near(depth_at(depth, 16), 0.375, 1e-6);
    assert_near(depth_at(depth, 48), 0.75, 1e-6);
    draw_flat(quad_between(0, -1, 1, 1, -5, RED), &(TernDrawState){0});
    assert_pixel(48, 32, BLACK);
    draw_flat(quad_between(0, -1, 1, 1, -5, RED), &(TernDrawState){.raster.depth_clamp = true});
    assert_near(depth_at(depth, 48), 0.25, 1e-6);
}

TEST(viewport_and_scissor_count_from_the_top_left)
{
    assert_true(tern_gfx_set_viewport(gfx, &(TernRect){8, 4, 16, 32}));
    draw_flat(quad_between(-1, 0, 1, 1, 0, RED), NULL);
    check_rectangle(rig.target, 8, 4, 16, 16, RED, BLACK);
    clear_to(BLACK);
    assert_true(tern_gfx_set_viewport(gfx, NULL));
    assert_true(tern_gfx_set_scissor(gfx, &(TernRect){30, 5, 10, 20}));
    draw_flat(whole_quad(GREEN), NULL);
    check_rectangle(rig.target, 30, 5, 10, 20, GREEN, BLACK);
    assert_true(tern_gfx_set_target(gfx, rig.target));
    draw_flat(whole_quad(BLUE), NULL);
    assert_pixel(1, 1, BLUE);
}

static int gl_calls;

// libepoxy calls through variables, so a test can count what reaches GL.
#define SPY(name, parameters, arguments)         \
    static __typeof__(epoxy_##name) real_##name; \
    static void GLAPIENTRY spy_##name parameters \
    {                                            \
        gl_calls++;                              \
        real_##name arguments;                   \
    }
#define SPIED(X)                                                          \
    X(glEnable, (GLenum a), (a))                                          \
    X(glDisable, (GLenum a), (a))                                         \
    X(glUseProgram, (GLuint a), (a))                                      \
    X(glBindVertexArray, (GLuint a), (a))                                 \
    X(glDepthFunc, (GLenum a), (a))                                       \
    X(glDepthMask, (GLboolean a), (a))                                    \
    X(glFrontFace, (GLenum a), (a))                                       \
    X(glBindTexture, (GLenum a, GLuint b), (a, b))                        \
    X(glBindSampler, (GLuint a, GLuint b), (a, b))                        \
    X(glBindBuffer, (GLenum a, GLuint b), (a, b))                         \
    X(glBindFramebuffer, (GLenum a, GLuint b), (a, b))                    \
    X(glViewport, (GLint a, GLint b, GLsizei c, GLsizei d), (a, b, c, d)) \
    X(glBlendFuncSeparate, (GLenum a, GLenum b, GLenum c, GLenum d), (a, b, c, d))
#define INSTALL(name, parameters, arguments) real_##name = epoxy_##name, epoxy_##name = spy_##name;
#define REMOVE(name, parameters, arguments) epoxy_##name = real_##name;
SPIED(SPY)

static int calls_to_draw(const TernDraw *draw, bool accepted)
{
    const uint32_t before = tern_gfx_stats(gfx).state_calls;
    gl_calls = 0;
    SPIED(INSTALL)
    const bool drawn = tern_gfx_set_target(gfx, rig.target) && tern_gfx_draw(gfx, draw);
    SPIED(REMOVE)
    assert_int_equal(drawn, accepted);
    assert_int_equal(tern_gfx_stats(gfx).state_calls - before, gl_calls);
    return gl_calls;
}

TEST(redundant_changes_and_refused_draws_never_reach_gl)
{
    const Quad quad = whole_quad(WHITE);
    TernStockEffect effect = staged(TERN_STOCK_BASIC);
    effect.map.texture = solid_texture(RED);
    TernDrawState draw_state = {.blend.mode = TERN_BLEND_STRAIGHT};
    TernDraw draw = {.stock = &effect,
                     .state = &draw_state,
                     .topology = TERN_TOPOLOGY_TRIANGLE_STRIP,
                     .streams = {{.buffer = vertex_buffer(&quad, sizeof quad), .layout = &vertex_layout}},
                     .count = 4};
    assert_true(tern_gfx_draw(gfx, &draw));
    assert_int_equal(calls_to_draw(&draw, true), 0);
    draw_state.depth.compare = TERN_COMPARE_LESS_EQUAL; // The default, spelled out.
    assert_int_equal(calls_to_draw(&draw, true), 0);
    draw_state.depth.compare = TERN_COMPARE_ALWAYS;
    assert_int_equal(calls_to_draw(&draw, true), 1);
    draw_state.blend.mode = TERN_BLEND_ADDITIVE;
    draw_state.raster.clockwise = true;
    draw.count = 5;
    assert_int_equal(calls_to_draw(&draw, false), 0);
    draw.count = 4;
    assert_int_equal(calls_to_draw(&draw, true), 2);
    assert_middle(RED);
}

TEST(an_occlusion_query_counts_the_samples_that_pass)
{
    const TernGpuQuery query = tern_gpu_query_create(gfx, TERN_GPU_QUERY_SAMPLES);
    uint64_t samples = 0;
    draw_flat(quad_between(-1, -1, 0, 1, -0.5f, RED), &(TernDrawState){0});
    assert_refused(tern_gpu_query_result(gfx, query, &samples), "has not ended");
    assert_true(tern_gpu_query_begin(gfx, query));
    assert_refused(tern_gpu_query_begin(gfx, tern_gpu_query_create(gfx, TERN_GPU_QUERY_SAMPLES)), "is running");
    draw_flat(quad_between(-0.5f, -0.5f, 0.5f, 0.5f, 0, GREEN), &(TernDrawState){0});
    assert_false(tern_gpu_query_ready(gfx, query));
    assert_true(tern_gpu_query_end(gfx, query));
    assert_true(tern_gpu_query_result(gfx, query, &samples));
    assert_true(tern_gpu_query_ready(gfx, query));
    assert_int_equal(samples, 16 * 32);
    tern_gpu_query_destroy(gfx, query);
    assert_refused(tern_gpu_query_begin(gfx, query), "stale");
}

TEST(timer_queries_nest_inside_the_wall_clock)
{
    const TernGpuQuery outer = tern_gpu_query_create(gfx, TERN_GPU_QUERY_TIME);
    const TernGpuQuery inner = tern_gpu_query_create(gfx, TERN_GPU_QUERY_TIME);
    const uint64_t start = tern_clock_ns();
    assert_true(tern_gpu_query_begin(gfx, outer) && tern_gpu_query_begin(gfx, inner));
    assert_middle(BLACK);
    draw_flat(whole_quad(RED), NULL);
    assert_true(tern_gpu_query_end(gfx, inner));
    assert_middle(RED);
    draw_flat(whole_quad(GREEN), NULL);
    assert_true(tern_gpu_query_end(gfx, outer));
    uint64_t whole = 0, part = 0;
    assert_true(tern_gpu_query_result(gfx, outer, &whole) && tern_gpu_query_result(gfx, inner, &part));
    assert_true(part > 0 && part < whole && whole <= tern_clock_ns() - start);
}

int run_states(void)
{
    const struct CMUnitTest tests[] = {
        gfx_test(every_blend_factor_and_equation_follows_its_formula),
        gfx_test(alpha_to_coverage_covers_that_share_of_samples),
        gfx_test(every_comparison_works_for_depth_stencil_and_alpha),
        gfx_test(depth_modes_test_and_write_as_named),
        gfx_test(every_stencil_operation_runs_in_each_outcome),
        gfx_test(stencil_has_two_sides_and_two_masks),
        gfx_test(culling_follows_the_winding_in_the_picture),
        gfx_test(wireframe_draws_only_edges),
        gfx_test(polygon_offset_adds_steps_and_slope),
        gfx_test(depth_range_maps_the_planes_and_the_clear),
        gfx_test(viewport_and_scissor_count_from_the_top_left),
        gfx_test(redundant_changes_and_refused_draws_never_reach_gl),
        gfx_test(an_occlusion_query_counts_the_samples_that_pass),
        gfx_test(timer_queries_nest_inside_the_wall_clock),
    };
    return RUN_SUITE("states", tests);
}
