// A game's material shaders.
#include "rig.h"

static TernEntity add_shaded(Rig *rig, TernAsset shader, float x)
{
    const TernEntity quad = rig_place(rig, UNLIT(.asset = TERN_QUAD), x, 0, 0);
    tern_set(rig->world, quad, (TernRenderState, .shader = shader));
    return quad;
}

static const char painted[] = "uniform vec3 dye;\nvoid surface(inout Surface s) { s.color = dye; }\n";

static void feed_paint(void *user, const TernShaderDraw *draw)
{
    tern_shader_set(draw, "dye", user, sizeof(TernVec3));
}

RIG_TEST(a_callback_feeds_the_shader_in_every_frame)
{
    TernVec3 paint = {0.5f, 0.2f, 0};
    const TernAsset shader =
        tern_shader_register(rig->world, &(TernShaderDesc){"paint", painted, feed_paint, .user = &paint});
    add_shaded(rig, shader, -0.5f);
    add_shaded(rig, shader, 0.5f);
    rig_frame(rig, 0);
    assert_pixel(rig, -0.5f, 0, encode(0.5), encode(0.2), 0);
    paint.z = 0.3f;
    rig_frame(rig, 0);
    assert_pixel(rig, 0.5f, 0, encode(0.5), encode(0.2), encode(0.3));
    assert_int_equal(rig->stats.draw_calls, 1);
}

TERN_SYSTEM(register_green, write_world(world))
{
    tern_shader_register(
        world, &(TernShaderDesc){.name = "green", .source = "void surface(inout Surface s) { s.color.rb *= 0.0; }"});
}

RIG_TEST(a_startup_system_can_register_a_shader)
{
    add_shaded(rig, tern_asset(rig->world, "green"), 0);
    assert_true(tern_add_system(rig->app, register_green, .stage = TERN_STARTUP));
    rig_frame(rig, 0);
    assert_pixel(rig, 0, 0, 0, 255, 0);
}

TERN_COMPONENT(Paint, (TernVec3, color));

static void feed_own_paint(void *user, const TernShaderDraw *draw)
{
    (void)user;
    tern_shader_set(draw, "dye", &tern_get(draw->world, draw->entity, Paint)->color, sizeof(TernVec3));
}

RIG_TEST(a_shader_can_be_fed_from_each_entitys_components)
{
    const TernAsset shader =
        tern_shader_register(rig->world, &(TernShaderDesc){"paint", painted, feed_own_paint, .per_entity = true});
    tern_set(rig->world, add_shaded(rig, shader, -0.5f), (Paint, .color = {0.5f, 0, 0}));
    tern_set(rig->world, add_shaded(rig, shader, 0.5f), (Paint, .color = {0, 0.5f, 0}));
    rig_frame(rig, 0);
    assert_pixel(rig, -0.5f, 0, encode(0.5), 0, 0);
    assert_pixel(rig, 0.5f, 0, 0, encode(0.5), 0);
}

RIG_TEST(a_vertex_function_moves_and_a_discard_opens_the_prefill_too)
{
    static const char source[] = "void vertex(inout Vertex v) { v.offset.x = -3.0; v.custom.x = v.position.y; }\n"
                                 "void surface(inout Surface s) { if (s.custom.x < 0.0) discard; }\n";
    add_shaded(rig, tern_shader_register(rig->world, &(TernShaderDesc){"shift", source, .reach = 3}), 3);
    rig_place(rig, UNLIT(.asset = TERN_QUAD, .tint = TERN_RGB(0x0000c0)), 0, 0, -1);
    rig_settings(rig)->depth_prefill = TERN_ON;
    rig_frame(rig, 0);
    assert_white(rig, 0, 0.25f);
    assert_pixel(rig, 0, -0.25f, 0, 0, 0xc0);
}

static void feed_clashing(void *user, const TernShaderDraw *draw)
{
    tern_shader_set(draw, "color", &(TernVec3){0.1f, 0.2f, 0.3f}, sizeof(TernVec3));
    tern_shader_set(draw, "node[1]", &(float){2}, sizeof(float));
    tern_shader_set_image(draw, "base_map", *(const TernAsset *)user, true, NULL);
}

RIG_TEST(a_shader_may_use_names_that_the_renderer_uses_too)
{
    static const char source[] =
        "#define TONE_KNEE 0.5\n#define alpha \\\r\n    1.0\n"
        "uniform vec3 color, treatment;\nuniform float node[2];\nuniform sampler2D base_map;\n"
        "struct Response { vec3 color; };\nconst float side = alpha, material = max(side, 0.0);\n"
        "vec3 paint(Response r) { return r.color * node[1] * material; }\n"
        "void surface(inout Surface s)\n"
        "{ s.color = paint(Response(color)) * texture(base_map, s.uv).rgb * TONE_KNEE; }\n";
    TernAsset image = rig_image(rig, "dim", &(TernColor8){255, 255, 128, 255}, 1);
    add_shaded(rig, tern_shader_register(rig->world, &(TernShaderDesc){"clash", source, feed_clashing, .user = &image}),
               0);
    rig_frame(rig, 0);
    assert_pixel(rig, 0, 0, encode(0.1), encode(0.2), encode(0.3 * decode(128)));
}

RIG_TEST(each_function_may_use_the_words_of_its_own_stage)
{
    static const char source[] =
        "void vertex(inout Vertex v) { v.custom.x = gl_VertexID + gl_InstanceID >= 0 ? 0.5 : 0.0; }\n"
        "float right_half() { if (gl_FragCoord.x < picture_size().x / 2.0) discard; else return 0.25; return 0.0; }\n"
        "void surface(inout Surface s) { s.color = vec3(s.custom.x, right_half(), gl_FrontFacing ? 0.0 : 1.0); }\n";
    add_shaded(rig, tern_shader_register(rig->world, &(TernShaderDesc){"stages", source, .reach = NAN}), 0);
    rig_frame(rig, 0);
    assert_black(rig, -0.25f, 0);
    assert_pixel(rig, 0.25f, 0, encode(0.5), encode(0.25), 0);
}

RIG_TEST(a_shaders_surface_is_lit_as_any_other)
{
    const TernAsset shader = tern_shader_register(
        rig->world, &(TernShaderDesc){.name = "half", .source = "void surface(inout Surface s) { s.color *= 0.5; }"});
    const TernMaterialData white = matte(1, 1, 1), grey = matte(0.5f, 0.5f, 0.5f);
    const TernAsset quads[] = {rig_quad(rig, (TernMeshAssetDesc){.name = "white", .material = &white}),
                               rig_quad(rig, (TernMeshAssetDesc){.name = "grey", .material = &grey})};
    tern_set(rig->world, rig_place(rig, TERN_VALUE(TernModel, .asset = quads[0]), -0.5f, 0, 0),
             (TernRenderState, .shader = shader));
    rig_place(rig, TERN_VALUE(TernModel, .asset = quads[1]), 0.5f, 0, 0);
    tern_spawn(rig->world, (TernSun, .direction = {0, 0, -1}));
    rig_frame(rig, 0);
    const TernColor8 stock = rig_pixel(rig, 0.5f, 0);
    assert_true(stock.r > 150);
    assert_pixel(rig, -0.5f, 0, stock.r, stock.g, stock.b);
}

RIG_TEST(a_shader_can_change_the_light_and_put_air_before_it)
{
    static const char source[] = "void surface(inout Surface s) {\n"
                                 "    s.to_sun = vec3(0, 0, 1); s.sunlight = vec3(0.5 * s.sunlight.r, 0, 0);\n"
                                 "    s.up = s.to_sun; s.sky_light = vec3(0, 0.8, 0); s.ground_light = vec3(1);\n"
                                 "    s.clearness = vec3(1, 0.5, 1); s.haze = vec3(0, 0, 0.3); s.roughness = 1.0;\n"
                                 "}\n";
    const TernMaterialData white = matte(1, 1, 1);
    const TernAsset quad = rig_quad(rig, (TernMeshAssetDesc){.material = &white});
    tern_set(rig->world, rig_place(rig, TERN_VALUE(TernModel, .asset = quad), 0, 0, 0),
             (TernRenderState,
              .shader = tern_shader_register(rig->world, &(TernShaderDesc){.name = "air", .source = source})));
    tern_spawn(rig->world, (TernSun, .direction = {0, 0, 1}));
    tern_edit(rig->world, rig->camera, TernCamera)->exposure = 0.5f;
    rig_frame(rig, 0);
    // Head-on, a rough white surface scatters 96% and mirrors a quarter of the rest.
    assert_pixel(rig, 0, 0, encode(0.5 * 0.5 * 0.97), encode(0.5 * 0.8 * 0.5), encode(0.5 * 0.3));
}

RIG_TEST(a_faulty_shader_is_named_once_with_its_line_and_shows_magenta_until_it_is_mended)
{
    const struct {
        const char *text, *message;
    } cases[] = {
        {NULL, "skin.glsl: no such file"},
        {"// void surface(inout Surface s) {}\n", "skin.glsl: a material needs `void vertex"},
        {"void surface(inout Surface s)\n{\n    s.colour = vec3(1.0);\n}\n", "skin.glsl.vertex:3:"},
    };
    const TernAsset shader = tern_asset(rig->world, "skin.glsl");
    add_shaded(rig, shader, 0);
    for (size_t i = 0; i < TERN_COUNT(cases); i++) {
        if (cases[i].text) {
            put_file("skin.glsl", cases[i].text, strlen(cases[i].text));
            tern_asset_free(rig->world, shader);
        }
        TernText log = rig_log(rig);
        assert_contains(log.items, cases[i].message);
        assert_null(strstr(log.items, "\n2 "));
        assert_pixel(rig, 0, 0, 255, 0, 255);
        tern_array_free(&log);
    }
    static const char mended[] =
        "\xef\xbb\xbf// Gr\xc3\xbcn\r\nvoid\r\nsurface (inout Surface s) { s.color = vec3(0, 0.5, 0); }";
    put_file("skin.glsl", mended, sizeof mended - 1);
    tern_asset_free(rig->world, shader);
    rig_frame(rig, 0);
    assert_pixel(rig, 0, 0, 0, encode(0.5), 0);
}

int run_own_shader_tests(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(a_callback_feeds_the_shader_in_every_frame),
        rig_test(a_shader_can_be_fed_from_each_entitys_components),
        rig_test(a_vertex_function_moves_and_a_discard_opens_the_prefill_too),
        rig_test(a_shader_may_use_names_that_the_renderer_uses_too),
        rig_test(each_function_may_use_the_words_of_its_own_stage),
        rig_test(a_startup_system_can_register_a_shader),
        rig_test(a_shaders_surface_is_lit_as_any_other),
        rig_test(a_shader_can_change_the_light_and_put_air_before_it),
        rig_test(a_faulty_shader_is_named_once_with_its_line_and_shows_magenta_until_it_is_mended),
        low_quality_test(a_callback_feeds_the_shader_in_every_frame),
    };
    return cmocka_run_group_tests_name("own shaders", tests, NULL, NULL);
}
