// Custom effects.
#include "rig.h"

#include <stdio.h>

static void check_broken(TernEffectDesc desc, const char *message)
{
    desc.label = "mine";
    desc.vertex = desc.vertex ? desc.vertex : screen_vertex;
    desc.fragment = desc.fragment ? desc.fragment : "out vec4 c; void main() { c = vec4(1); }";
    assert_refused(tern_effect_create(gfx, &desc).generation, message);
}

TEST(a_source_compiles_at_the_version_it_declares)
{
    const int versions[] = {0, 150, 330, 400, 450};
    for (int i = 0; i < 5; i++) {
        char directive[32] = "", source[256];
        if (versions[i]) {
            snprintf(directive, sizeof directive, "#version %d\n", versions[i]);
        }
        snprintf(source, sizeof source, "%sout vec4 c; void main() { c = vec4(__VERSION__) / 510.0; }", directive);
        if (versions[i] > tern_gfx_capability(gfx, TERN_CAP_GLSL_VERSION)) {
            check_broken((TernEffectDesc){.fragment = source}, "and this driver stops at");
            continue;
        }
        draw_screen(make_effect(screen_vertex, source), NULL);
        assert_int_equal(read_pixel(rig.target, 1, 1).r, (versions[i] ? versions[i] : 330) / 2);
    }
}

TEST(compile_errors_have_the_authors_line_numbers)
{
    check_broken((TernEffectDesc){.fragment = "out vec4 c;\nvoid main() {\n c = oops; }"}, "mine.fragment:3: ");
    assert_error_contains("oops");
    check_broken((TernEffectDesc){.vertex = "\xEF\xBB\xBF// one\r\n/* two\r\n */ #version 330 core // three\r\n"
                                            "void main() {\r\n oops(); }",
                                  .prelude = "#define A\n#define B\n"},
                 "mine.vertex:5: ");
    check_broken((TernEffectDesc){.fragment = "#version 150\n\nvoid main() { oops(); }"}, "mine.fragment:3: ");
    check_broken((TernEffectDesc){.prelude = "\nfloat f() { return oops; }"}, "mine.prelude:2: ");
    draw_flat(whole_quad(RED), NULL);
    assert_middle(RED);
}

TEST(link_errors_name_the_lines_that_disagree)
{
    check_broken((TernEffectDesc){.fragment = "// uv\nout vec4 c;\nin vec3 uv;\nvoid main() { c = uv.xyzz; }"},
                 "mine.link: ");
    assert_error_contains("mine.vertex:1: ");
    assert_error_contains("mine.fragment:3: ");
}

TEST(what_cannot_be_fed_is_refused_when_the_effect_is_made)
{
    check_broken((TernEffectDesc){.vertex = "in vec4 place; void main() { gl_Position = place; }"},
                 "`place` names no meaning");
    check_broken((TernEffectDesc){.fragment = "uniform isampler2D t; out vec4 c;\n"
                                              "void main() { c = vec4(texture(t, vec2(0))); }"},
                 "the uniform `t`");
    char *huge = tern_alloc((1 << 20) + 2);
    memset(huge, ' ', (1 << 20) + 1);
    check_broken((TernEffectDesc){.fragment = huge}, "limit of 1048576 bytes");
    tern_free(huge);
}

static bool set(TernEffect effect, const char *name, const void *data, size_t size)
{
    return tern_uniform_set(gfx, tern_effect_uniform(gfx, effect, name), data, size);
}

TEST(uniforms_of_every_shape_are_set_by_name)
{
    const TernEffect effect = make_effect(
        screen_vertex, "uniform float f; uniform int i; uniform uint u; uniform bool b; uniform float given = 0.5;\n"
                       "uniform vec2 v2; uniform vec3 v3; uniform vec4 v4; uniform ivec3 i3; uniform float list[3];\n"
                       "uniform mat4 m4; uniform mat3x2 m32; struct Light { vec3 color; }; uniform Light lights[2];\n"
                       "in vec2 uv; out vec4 c; void main() { c = vec4[](vec4(f, i / 10.0, u / 10.0, b),\n"
                       "vec4(v2, v3.z, v4.w), vec4(list[0], list[1], list[2], given),\n"
                       "vec4(m4[3][1], m32[2][0], lights[1].color.g, i3.z / 10.0))[int(uv.x * 4.0)]; }");
    TernMat4 matrix = {0};
    matrix.m[13] = 0.2f;
    assert_true(tern_effect_set_float(gfx, effect, "f", 0.1f) && tern_effect_set_int(gfx, effect, "i", 2) &&
                tern_effect_set_int(gfx, effect, "u", 3) && tern_effect_set_int(gfx, effect, "b", 1) &&
                tern_effect_set_vec2(gfx, effect, "v2", (TernVec2){0.4f, 0.5f}) &&
                tern_effect_set_vec3(gfx, effect, "v3", (TernVec3){0, 0, 0.6f}) &&
                tern_effect_set_vec4(gfx, effect, "v4", (TernVec4){0, 0, 0, 0.7f}) &&
                tern_effect_set_mat4(gfx, effect, "m4", &matrix) &&
                tern_effect_set_vec3(gfx, effect, "lights[1].color", (TernVec3){0, 0.6f, 0}));
    assert_true(set(effect, "list", (float[]){0.8f, 0.9f}, 8) && tern_effect_set_float(gfx, effect, "list[2]", 0.3f));
    assert_true(set(effect, "m32", (float[]){0, 0, 0, 0, 0.4f, 0}, 24) && set(effect, "i3", (int32_t[]){0, 0, 8}, 12));
    draw_screen(effect, NULL);
    assert_pixel(8, 8, color_of(0.1, 0.2, 0.3, 1));
    assert_pixel(24, 8, color_of(0.4, 0.5, 0.6, 0.7));
    assert_pixel(40, 8, color_of(0.8, 0.9, 0.3, 0.5));
    assert_pixel(56, 8, color_of(0.2, 0.4, 0.6, 0.8));

    draw_screen(effect, NULL);
    const uint32_t before = tern_gfx_stats(gfx).state_calls;
    assert_true(tern_effect_set_float(gfx, effect, "given", 0) && tern_effect_set_float(gfx, effect, "f", 0.1f));
    draw_screen(effect, NULL);
    assert_int_equal(tern_gfx_stats(gfx).state_calls, before + 1);
    assert_pixel(40, 8, color_of(0.8, 0.9, 0.3, 0));

    assert_refused(tern_effect_set_float(gfx, effect, "absent", 1), "no uniform `absent`");
    assert_refused(tern_effect_set_float(gfx, effect, "list[3]", 1), "no uniform `list[3]`");
    assert_refused(tern_effect_set_float(gfx, effect, "i", 1), "the int `i`");
    assert_refused(set(effect, "list[1]", &matrix, 6), "up to 8 bytes in steps of 4");
    assert_refused(set(effect, "v2", &matrix, 16), "up to 8 bytes");
    assert_refused(tern_effect_set_texture(gfx, effect, "f", solid_texture(RED), NULL), "takes no texture");
}

TEST(a_block_takes_values_or_a_range_of_a_buffer)
{
    const TernEffect effect = make_effect(screen_vertex, "layout(std140) uniform A { vec4 a; };\n"
                                                         "layout(std140) uniform B { vec4 b; };\n"
                                                         "out vec4 c; void main() { c = a + b; }");
    const TernDraw draw = {.effect = effect, .state = &no_cull, .count = 3};
    const size_t step = TERN_MAX((size_t)tern_gfx_capability(gfx, TERN_CAP_UNIFORM_BLOCK_ALIGNMENT), 16);
    const TernBuffer buffer =
        tern_buffer_create(gfx, &(TernBufferDesc){.size = step + 16, .kind = TERN_BUFFER_UNIFORM});
    const TernUniform b = tern_effect_uniform(gfx, effect, "B");
    assert_true(set(effect, "A", (float[]){1, 0, 0, 1}, 16));
    assert_refused(tern_gfx_draw(gfx, &draw), "`B` has neither values nor a buffer");
    assert_true(tern_buffer_write(gfx, buffer, step, (float[]){0, 1, 0, 0}, 16));
    assert_true(tern_uniform_set_buffer(gfx, b, buffer, step) && tern_gfx_draw(gfx, &draw));
    assert_middle(RGBA(255, 255, 0, 255));
    assert_true(tern_uniform_set(gfx, b, (float[]){0, 0, 1, 0}, 16) && tern_gfx_draw(gfx, &draw));
    assert_middle(RGBA(255, 0, 255, 255));
    assert_refused(tern_uniform_set_buffer(gfx, b, buffer, 1), "no multiple");
    assert_true(tern_uniform_set_buffer(gfx, b, buffer, 2 * step));
    assert_refused(tern_gfx_draw(gfx, &draw), "are outside");
}

TEST(samplers_work_in_arrays_and_in_vertex_shaders)
{
    const TernEffect effect = make_effect(
        "uniform sampler2D places; void main() { gl_Position = texelFetch(places, ivec2(gl_VertexID, 0), 0); }",
        "uniform sampler2D maps[2]; out vec4 c;\n"
        "void main() { c = texture(maps[0], vec2(0)) + 0.5 * texture(maps[1], vec2(0)); }");
    const TernVec4 corners[] = {{0, 0, 0, 1}, {9, 0, 0, 1}, {0, 9, 0, 1}};
    const TernTexture places =
        tern_texture_create(gfx, &(TernTextureDesc){3, 1, corners, .format = TERN_FORMAT_RGBA32F});
    assert_true(tern_effect_set_texture(gfx, effect, "places", places, NULL) &&
                tern_effect_set_texture(gfx, effect, "maps", solid_texture(RED), NULL) &&
                tern_effect_set_texture(gfx, effect, "maps[1]", solid_texture(BLUE), NULL));
    draw_screen(effect, NULL);
    assert_pixel(48, 16, RGBA(255, 0, 128, 255));
    assert_pixel(48, 48, BLACK);
}

TEST(fragment_and_point_coordinates_start_at_the_top_left)
{
    const TernEffect effect =
        make_effect("void main() { gl_Position = vec4(0, 0, 0, 1); gl_PointSize = 32.0; }",
                    "out vec4 c; void main() { c = vec4(gl_FragCoord.xy / 64.0, gl_PointCoord); }");
    assert_true(tern_gfx_draw(gfx, &(TernDraw){.effect = effect, .topology = TERN_TOPOLOGY_POINTS, .count = 1}));
    assert_pixel(40, 20, color_of(40.5 / 64, 20.5 / 64, 24.5 / 32, 4.5 / 32));
}

int run_effects(void)
{
    const struct CMUnitTest tests[] = {
        gfx_test(a_source_compiles_at_the_version_it_declares),
        gfx_test(compile_errors_have_the_authors_line_numbers),
        gfx_test(link_errors_name_the_lines_that_disagree),
        gfx_test(what_cannot_be_fed_is_refused_when_the_effect_is_made),
        gfx_test(uniforms_of_every_shape_are_set_by_name),
        gfx_test(a_block_takes_values_or_a_range_of_a_buffer),
        gfx_test(samplers_work_in_arrays_and_in_vertex_shaders),
        gfx_test(fragment_and_point_coordinates_start_at_the_top_left),
    };
    return RUN_SUITE("effects", tests);
}
