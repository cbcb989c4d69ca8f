// Enum mappings, layout resolution, generated GLSL and presentation rules, with no GL context.
#include "support/test.h"

#include "gfx/glsl.h"
#include "gfx/mapping.h"

static GlDrawState mapped(TernDrawState state)
{
    GlDrawState out;
    assert_true(tern_gl_map_draw_state(&state, &out));
    return out;
}

TEST(a_zero_state_is_opaque_tests_depth_and_culls_back_faces)
{
    const GlDrawState gl = mapped((TernDrawState){0});
    assert_false(gl.blend || gl.stencil_test || gl.polygon_offset || gl.sample_mask);
    assert_true(gl.depth_test && gl.depth_write && gl.cull);
    assert_int_equal(gl.depth_function, GL_LEQUAL);
    assert_int_equal(gl.cull_face, GL_BACK);
    assert_int_equal(gl.channels[3], 15);
    assert_int_equal(gl.stencil_write, 255);
}

TEST(state_enums_map_to_their_gl_namesakes)
{
    const GLenum factors[] = {GL_ZERO,
                              GL_ONE,
                              GL_SRC_COLOR,
                              GL_ONE_MINUS_SRC_COLOR,
                              GL_SRC_ALPHA,
                              GL_ONE_MINUS_SRC_ALPHA,
                              GL_DST_COLOR,
                              GL_ONE_MINUS_DST_COLOR,
                              GL_DST_ALPHA,
                              GL_ONE_MINUS_DST_ALPHA,
                              GL_CONSTANT_COLOR,
                              GL_ONE_MINUS_CONSTANT_COLOR,
                              GL_SRC_ALPHA_SATURATE};
    const GLenum equations[] = {GL_FUNC_ADD, GL_FUNC_SUBTRACT, GL_FUNC_REVERSE_SUBTRACT, GL_MIN, GL_MAX};
    const GLenum operations[] = {GL_KEEP, GL_ZERO, GL_REPLACE, GL_INCR, GL_DECR, GL_INCR_WRAP, GL_DECR_WRAP, GL_INVERT};
    const GLenum modes[] = {GL_TRIANGLES, GL_TRIANGLE_STRIP, GL_LINES, GL_LINE_STRIP, GL_POINTS};
    for (unsigned i = 0; i < 13; i++) {
        const GlDrawState gl = mapped((TernDrawState){.blend.alpha = {.destination = i + 1, .equation = i % 5},
                                                      .depth.compare = i % 8 + 1,
                                                      .stencil = {.two_sided = true, .back.depth_fail = i % 8}});
        assert_int_equal(gl.factors[3], factors[i]);
        assert_int_equal(gl.equations[1], equations[i % 5]);
        assert_int_equal(gl.depth_function, GL_NEVER + i % 8); // GL numbers its comparisons in our order.
        assert_int_equal(gl.stencil[1].operation[1], operations[i % 8]);
        assert_int_equal(gl.stencil[0].operation[1], GL_KEEP);
        GLenum mode = 0;
        assert_true(tern_gl_map_topology(i % 5, &mode));
        assert_int_equal(mode, modes[i % 5]);
    }
    GlDrawState gl;
    assert_false(tern_gl_map_draw_state(&(TernDrawState){.blend.color.source = 14}, &gl));
    assert_error_contains("14 is not a TernBlendFactor");
    assert_false(tern_gl_map_draw_state(&(TernDrawState){.stencil.front.pass = (TernStencilOp)-1}, &gl));
}

TEST(sampler_fields_fall_back_on_the_shared_ones)
{
    GlSamplerState gl;
    TernSamplerState sampler = {TERN_TEXTURE_FILTER_NEAREST, .mip_filter = TERN_TEXTURE_FILTER_LINEAR,
                                .address = TERN_ADDRESS_REPEAT, .address_v = TERN_ADDRESS_MIRROR};
    assert_true(tern_gl_map_sampler(&sampler, false, &gl));
    assert_int_equal(gl.min_filter, GL_NEAREST_MIPMAP_LINEAR);
    assert_int_equal(gl.mag_filter, GL_NEAREST);
    assert_memory_equal(gl.address, ((GLenum[]){GL_REPEAT, GL_MIRRORED_REPEAT, GL_REPEAT}), sizeof gl.address);
    assert_int_equal(gl.compare, GL_NONE);
    assert_true(tern_gl_map_sampler(&(TernSamplerState){0}, true, &gl));
    assert_int_equal(gl.min_filter, GL_LINEAR_MIPMAP_LINEAR);
    assert_int_equal(gl.address[0], GL_CLAMP_TO_EDGE);
    assert_int_equal(gl.compare, GL_LEQUAL);
    sampler.lod_bias = NAN;
    assert_false(tern_gl_map_sampler(&sampler, false, &gl));
}

TEST(formats_have_their_sizes)
{
    // Bytes of 4 by 4 texels, in the enum's order.
    const size_t sizes[] = {64, 64,  64,  16, 32, 16, 32, 64, 32, 32, 32, 64, 32, 64, 128, 32, 64, 128,
                            64, 128, 256, 64, 8,  8,  16, 16, 16, 16, 8,  16, 16, 16, 32,  64, 64, 64};
    assert_int_equal(TERN_COUNT(sizes), TERN_FORMAT_COUNT);
    for (TernTextureFormat format = 0; format < TERN_FORMAT_COUNT; format++) {
        assert_int_equal(tern_texture_format_size(format, 4, 4), sizes[format]);
    }
    assert_int_equal(tern_texture_format_size(TERN_FORMAT_BC1, 5, 1), 16);
    assert_int_equal(tern_texture_format_size(TERN_FORMAT_COUNT, 4, 4), 0);
    assert_int_equal(tern_gl_format(TERN_FORMAT_BGRA4)->type, GL_UNSIGNED_SHORT_4_4_4_4_REV);
    assert_string_equal(tern_texture_format_name(TERN_FORMAT_BC3_SRGB), "BC3_SRGB");
}

TEST(input_names_give_a_meaning_and_an_index)
{
    const char *const names[] = {
        "a_position", "a_normal1",      "a_tangent2", "a_binormal3",           "a_uv4",
        "a_color5",   "a_joints6",      "a_weights7", "a_transform8",          "a_depth9",
        "a_fog10",    "a_point_size11", "a_sample12", "a_tessellate_factor13", "a_custom14[0]"};
    const char *const wrong[] = {"position", "a_uv16", "a_uvs", "a_", "a_uv99999999999999", ""};
    TernVertexMeaning meaning = 0;
    uint32_t index = 0;
    for (uint32_t i = 0; i < TERN_VERTEX_MEANING_COUNT; i++) {
        assert_true(tern_gl_parse_input_name(names[i], &meaning, &index) && meaning == i && index == i);
    }
    for (size_t i = 0; i < TERN_COUNT(wrong); i++) {
        assert_false(tern_gl_parse_input_name(wrong[i], &meaning, &index));
    }
}

TEST(inputs_find_their_attribute_in_any_stream)
{
    const TernVertexLayout first = {
        20, {{TERN_VERTEX_UV, TERN_VERTEX_HALF2, 16, 0}, {TERN_VERTEX_POSITION, TERN_VERTEX_FLOAT3, 0, 0}}};
    TernVertexLayout second = {12, {{TERN_VERTEX_UV, TERN_VERTEX_SHORT2_NORM, 4, 1}}};
    TernVertexStream streams[TERN_MAX_VERTEX_STREAMS] = {{.layout = &first}, {.layout = &second}};
    VertexInputs inputs = {{{5, TERN_VERTEX_UV, 1, false}, {2, TERN_VERTEX_POSITION, 0, false}}, 2};
    VertexPlan plan;
    assert_true(tern_gl_plan_vertices(&inputs, streams, &plan));
    const VertexBinding uv = plan.bindings[0];
    assert_true(uv.location == 5 && uv.stream == 1 && uv.offset == 4 && uv.type == GL_SHORT && uv.normalized);
    assert_true(plan.extents[0] == 12 && plan.extents[1] == 8);

    inputs.items[1].index = 1;
    assert_false(tern_gl_plan_vertices(&inputs, streams, &plan));
    assert_error_contains("reads position 1");
    second.attributes[0].index = 0;
    assert_false(tern_gl_plan_vertices(&inputs, streams, &plan));
    assert_error_contains("stream 1 repeats uv 0");
    second.stride = 4;
    assert_false(tern_gl_plan_vertices(&inputs, streams, &plan));
    assert_error_contains("past the stride of 4");
    streams[1].layout = &first;
    assert_false(tern_gl_plan_vertices(&inputs, streams, &plan));
    assert_error_contains("repeats the layout");
}

TEST(assembled_source_keeps_the_version_first_and_the_lines_in_place)
{
    TernText text = {0};
    tern_gl_glsl_assemble(&text, "// a\n#version 410 core\nbody", "shared", false);
    assert_string_equal(text.items,
                        "#version 410 core\n#define TERN_FRAGMENT_SHADER 1\n#line 1 1\nshared\n#line 2 0\n\nbody\n");
    text.count = 0;
    tern_gl_glsl_assemble(&text, "/* #version 120 */ body", NULL, true);
    assert_ptr_equal(strstr(text.items, "#version 330 core\n"), text.items);
    assert_contains(text.items, "gl_Position.y = -gl_Position.y");
    assert_null(strstr(text.items, "gl_PointSize"));
    assert_int_equal(tern_gl_glsl_version("\xEF\xBB\xBF\r\n # version 150\r\n"), 150);
    tern_array_free(&text);
}

TEST(each_vendors_log_is_rewritten_alike)
{
    TernText text = {0};
    tern_gl_glsl_explain(&text, "0:12(5): error: a\n0(13) : error C1: b\r\nERROR: 1:14: c\n3 errors\n", "sky",
                         "vertex");
    assert_string_equal(text.items, "sky.vertex:12: error: a\nsky.vertex:13: error C1: b\nsky.prelude:14: error: c\n"
                                    "sky.vertex: 3 errors");
    tern_array_free(&text);
}

TEST(a_stock_variant_defines_and_reads_only_what_it_uses)
{
    const TernVertexLayout layout = {8, {{TERN_VERTEX_UV, TERN_VERTEX_FLOAT2, 0, 1}}};
    const TernVertexStream streams[TERN_MAX_VERTEX_STREAMS] = {{.layout = &layout}};
    TernStockEffect effect = tern_stock_effect(TERN_STOCK_DUAL_TEXTURE);
    effect.second_map.texture = effect.pbr.normal_map.texture = (TernTexture){1, 1};
    effect.lighting = true;
    StockVariant variant;
    TernText text = {0};
    assert_true(tern_gl_stock_variant(&effect, streams, &variant));
    tern_gl_stock_prelude(&text, variant);
    assert_contains(text.items, "#define DUAL 1\n");
    assert_contains(text.items, "#define LIT_PER_VERTEX 0\n");
    assert_contains(text.items, "#define MAP0 vec4(1.0)\n");
    assert_contains(text.items, "texture(map1, map_uv(1, v_uv1))");
    assert_null(strstr(text.items, "sampler2D map2"));
    const VertexInputs inputs = tern_gl_stock_inputs(variant);
    assert_true(inputs.count == 2 && inputs.items[1].meaning == TERN_VERTEX_UV && inputs.items[1].index == 1);

    effect = tern_stock_effect(TERN_STOCK_SKINNED);
    effect.skin.bones = &(TernAffine){0};
    effect.skin.bone_count = effect.skin.weights_per_vertex = 2;
    assert_true(tern_gl_stock_variant(&effect, streams, &variant));
    text.count = 0;
    tern_gl_stock_prelude(&text, variant);
    assert_contains(text.items, "#define WEIGHTS 2\n#define BONES 72\n");
    assert_int_equal(tern_gl_stock_inputs(variant).count, 4);
    tern_array_free(&text);
}

TEST(both_stages_light_through_the_one_shared_function)
{
    assert_contains(tern_gl_shader_file("stock_common.glsl"), "void shade(");
    for (int i = 0; i < 2; i++) {
        const char *stage = tern_gl_shader_file(i ? "stock_vertex.glsl" : "stock_fragment.glsl");
        assert_contains(stage, "    shade(");
        assert_null(strstr(stage, "light_diffuse"));
    }
}

TEST(the_five_fits_of_800_by_480_on_1280_by_720)
{
    // The logical width, the rectangle, and where pixel (100, 90) lands.
    const double expected[][7] = {
        [TERN_FIT_LETTERBOX] = {800, 40, 0, 1200, 720, 40, 60},
        [TERN_FIT_OVERSCAN] = {800, 0, -24, 1280, 768, 62.5, 71.25},
        [TERN_FIT_STRETCH] = {800, 0, 0, 1280, 720, 62.5, 60},
        [TERN_FIT_NATIVE] = {800, 0, 0, 800, 480, 100, 90},
        [TERN_FIT_HEIGHT] = {853, 0, 0, 1280, 720, 200 / 3.0, 60},
    };
    for (TernFit fit = 0; fit <= TERN_FIT_NATIVE; fit++) {
        const TernPresentation p = tern_presentation_fit((TernWindowSize){640, 360, 1280, 720}, 800, 480, fit);
        const float actual[] = {
            p.logical_size.x,           p.area.x, p.area.y, p.area.width, p.area.height, (100 - p.area.x) / p.scale.x,
            (90 - p.area.y) / p.scale.y};
        for (int i = 0; i < 7; i++) {
            assert_near(actual[i], expected[fit][i], 1e-4);
        }
        assert_near(p.logical_size.y, 480, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_zero_state_is_opaque_tests_depth_and_culls_back_faces),
        cmocka_unit_test(state_enums_map_to_their_gl_namesakes),
        cmocka_unit_test(sampler_fields_fall_back_on_the_shared_ones),
        cmocka_unit_test(formats_have_their_sizes),
        cmocka_unit_test(input_names_give_a_meaning_and_an_index),
        cmocka_unit_test(inputs_find_their_attribute_in_any_stream),
        cmocka_unit_test(assembled_source_keeps_the_version_first_and_the_lines_in_place),
        cmocka_unit_test(each_vendors_log_is_rewritten_alike),
        cmocka_unit_test(a_stock_variant_defines_and_reads_only_what_it_uses),
        cmocka_unit_test(both_stages_light_through_the_one_shared_function),
        cmocka_unit_test(the_five_fits_of_800_by_480_on_1280_by_720),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
