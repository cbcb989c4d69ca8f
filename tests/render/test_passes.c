// A game's own passes.
#include "effects.h"

#include <string.h>

static TernAsset shader(Rig *rig, const char *name, const char *source)
{
    return tern_shader_register(rig->world, &(TernShaderDesc){.name = name, .source = source});
}

RIG_TEST(passes_run_in_order_on_light_and_then_on_colours)
{
    unlit_box(rig, tern_vec3(-0.5f, 0.5f, 0), tern_vec3(1, 1, 1), TERN_RGB(0x804020));
    const TernAsset times = shader(rig, "times", "vec4 pass(vec2 uv) { return picture_color(uv) * pass_values; }");
    put_text("plus.glsl", "vec4 pass(vec2 uv) { return picture_color(uv) + pass_values; }");
    const TernAsset plus = tern_asset(rig->world, "plus.glsl");
    rig_frame(rig, 0);
    assert_pixel(rig, -0.5f, 0.5f, 0x80, 0x40, 0x20);
    tern_set(rig->world, rig->camera,
             (TernPostEffects, .passes = {{plus, {0, 0.2f, 0, 0}, false},
                                          {times, {1, 0.5f, 1, 1}, false},
                                          {times, {0.5f, 1, 1, 1}, true},
                                          {plus, {0, 0, 0.1f, 0}, true}}));
    for (int fxaa = 0; fxaa < 2; fxaa++) {
        rig_frame(rig, 0);
        assert_pixel(rig, -0.5f, 0.5f, encode(decode(0x80) / 2), (0x40 + 51) / 2.0, encode(decode(0x20) + 0.1));
        assert_pixel(rig, -0.5f, -0.5f, 0, 51 / 2.0, encode(0.1));
        tern_edit_resource(rig->world, TernRenderSettings)->fxaa = TERN_ON;
    }
}

static void feed_scale(void *user, const TernShaderDraw *draw)
{
    tern_shader_set(draw, "scale", user, sizeof(float));
}

RIG_TEST(a_pass_reads_depth_and_place_and_is_fed)
{
    float scale = 0.1f;
    const TernShaderDesc desc = {.name = "depth",
                                 .source = "uniform float scale;\n"
                                           "vec4 pass(vec2 uv) { return vec4(picture_depth(uv) * scale, "
                                           "gl_FragCoord.x / picture_size().x, uv.y, 1.0); }",
                                 .feed = feed_scale,
                                 .user = &scale};
    unlit_box(rig, tern_vec3(-0.5f, 0.5f, 0.5f), tern_vec3(1, 1, 1), TERN_RGB(0xffffff));
    tern_set(rig->world, rig->camera,
             (TernPostEffects, .passes = {{.shader = tern_shader_register(rig->world, &desc)}}));
    rig_frame(rig, 0);
    assert_pixel(rig, -0.5f, 0.5f, 255 * 0.4, 255 * 16.5 / SIDE, 255 * 16.5 / SIDE);
    assert_pixel(rig, -0.5f, -0.5f, 255, 255 * 16.5 / SIDE, 255 * 48.5 / SIDE);
}

static void count_mistakes(void *user, TernLogLevel level, const char *message)
{
    (void)level;
    *(int *)user += strstr(message, "broken.glsl") && strstr(message, ":3:") && strstr(message, "missing");
}

RIG_TEST(a_pass_with_a_mistake_is_named_once_and_left_out)
{
    int mistakes = 0;
    unlit_box(rig, tern_vec3(0, 0, 0), tern_vec3(1, 1, 1), TERN_RGB(0x804020));
    put_text("broken.glsl", "vec4 pass(vec2 uv)\n{\n    return missing;\n}\n");
    tern_set(rig->world, rig->camera, (TernPostEffects, .passes = {{.shader = tern_asset(rig->world, "broken.glsl")}}));
    const TernLogSink sink = tern_log_set_sink((TernLogSink){.write = count_mistakes, .user = &mistakes});
    assert_true(tern_app_frame(rig->app, 0));
    rig_frame(rig, 0);
    tern_log_set_sink(sink);
    assert_int_equal(mistakes, 1);
    assert_pixel(rig, 0, 0, 0x80, 0x40, 0x20);
}

// A band at z = 0, from y = 0 to 0.5.
static void draw_band(void *user, const TernScenePassView *view)
{
    TernEffect *effect = user;
    if (!tern_effect_is_valid(view->gfx, *effect)) {
        *effect = tern_effect_create(
            view->gfx, &(TernEffectDesc){
                           .vertex = "uniform mat4 to_clip; uniform vec3 eye; void main() { gl_Position = to_clip * "
                                     "vec4(vec3((gl_VertexID & 1) * 2 - 1, (gl_VertexID >> 1) * 0.5, 0) - eye, 1); }",
                           .fragment = "layout(location = 0) out vec4 c; void main() { c = vec4(0, 0.25, 0, 1); }"});
    }
    tern_effect_set_mat4(view->gfx, *effect, "to_clip", &view->to_clip);
    tern_effect_set_vec3(view->gfx, *effect, "eye", view->eye);
    tern_gfx_draw(view->gfx, &(TernDraw){.effect = *effect,
                                         .state = &(TernDrawState){.depth.compare = view->in_front},
                                         .topology = TERN_TOPOLOGY_TRIANGLE_STRIP,
                                         .count = 4});
    tern_gfx_set_target(view->gfx, (TernTexture){0});
}

RIG_TEST(a_scene_pass_draws_between_opaque_and_see_through_surfaces)
{
    TernEffect effect = {0};
    unlit_box(rig, tern_vec3(-0.5f, 0, 1), tern_vec3(0.4f, 2, 1), TERN_RGB(0x800000));
    unlit_box(rig, tern_vec3(0, 0, -1), tern_vec3(0.4f, 2, 1), TERN_RGB(0x000080));
    unlit_box(rig, tern_vec3(0.5f, 0, 1), tern_vec3(0.4f, 2, 1), (TernColor8){0, 0, 0, 128});
    tern_set_resource(rig->world, (TernScenePass, .draw = draw_band, .user = &effect));
    rig_frame(rig, 0);
    assert_pixel(rig, -0.5f, 0.25f, 0x80, 0, 0);
    assert_pixel(rig, 0, 0.25f, 0, encode(0.25), 0);
    assert_pixel(rig, 0, -0.25f, 0, 0, 0x80);
    assert_pixel(rig, 0.5f, 0.25f, 0, encode(0.25 * 127 / 255), 0);
}

RIG_TEST(an_overlay_camera_blends_by_its_own_coverage)
{
    plain_settings(rig)->fxaa = TERN_ON;
    tern_edit(rig->world, rig->camera, TernCamera)->background = TERN_RGB(0x0000c8);
    tern_spawn(rig->world, (TernTransform, .position = {10, 0, 5}),
               (TernCamera, .orthographic_height = 2, .overlay = true, .order = 1));
    unlit_box(rig, tern_vec3(9.5f, 0, 0), tern_vec3(0.5f, 0.5f, 1), (TernColor8){240, 100, 0, 255});
    unlit_box(rig, tern_vec3(10.5f, 0, 0), tern_vec3(0.5f, 0.5f, 1), (TernColor8){240, 100, 0, 102});
    rig_frame(rig, 0);
    assert_pixel(rig, 0, 0, 0, 0, 200);
    assert_pixel(rig, -0.5f, 0, 240, 100, 0);
    assert_pixel(rig, 0.5f, 0, 240 * 0.4, 100 * 0.4, 200 * 0.6);
}

int run_pass_tests(void)
{
    const struct CMUnitTest tests[] = {
        low_quality_test(passes_run_in_order_on_light_and_then_on_colours),
        low_quality_test(a_pass_reads_depth_and_place_and_is_fed),
        low_quality_test(a_pass_with_a_mistake_is_named_once_and_left_out),
        low_quality_test(a_scene_pass_draws_between_opaque_and_see_through_surfaces),
        rig_test(an_overlay_camera_blends_by_its_own_coverage),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
