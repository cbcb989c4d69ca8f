// Bad input is refused with a message, and the next draw works.
#include "rig.h"

#include <epoxy/gl.h>

static TernStockEffect effect;
static TernDraw good;

static TernDraw prepare(void)
{
    const Quad quad = whole_quad(GREEN);
    effect = staged(TERN_STOCK_BASIC);
    effect.vertex_color = true;
    good = (TernDraw){.stock = &effect,
                      .topology = TERN_TOPOLOGY_TRIANGLE_STRIP,
                      .streams = {{.buffer = vertex_buffer(&quad, sizeof quad), .layout = &vertex_layout}},
                      .count = 4};
    return good;
}

// Returns a good draw for the next case.
static TernDraw check_refusal(TernDraw draw, const char *message)
{
    clear_to(BLACK);
    const TernGfxStats before = tern_gfx_stats(gfx);
    assert_refused(tern_gfx_draw(gfx, &draw), message);
    assert_int_equal(tern_gfx_stats(gfx).refusals, before.refusals + 1);
    assert_int_equal(tern_gfx_stats(gfx).vertex_arrays, before.vertex_arrays);
    assert_middle(BLACK);
    prepare();
    assert_true(tern_gfx_draw(gfx, &good));
    assert_middle(GREEN);
    return good;
}

TEST(a_layout_that_lacks_an_input_is_refused)
{
    TernDraw draw = prepare();
    TernVertexLayout layout = vertex_layout;
    layout.attributes[7].format = 0;
    for (int compiled = 0; compiled < 2; compiled++) {
        draw.streams[0].layout = &layout;
        draw = check_refusal(draw, "reads color 0, which no stream's layout has");
    }
    draw.streams[0].layout = NULL;
    check_refusal(draw, "stream 0 has a buffer and no layout");
}

TEST(unaligned_attributes_and_gaps_between_streams_are_refused)
{
    TernDraw draw = prepare();
    TernVertexLayout layout = vertex_layout;
    layout.stride = 81;
    draw.streams[0].layout = &layout;
    draw = check_refusal(draw, "a stride of 81; it must be a multiple of 4");
    layout = vertex_layout;
    layout.attributes[0].offset = 2;
    draw.streams[0].layout = &layout;
    draw = check_refusal(draw, "position 0 of stream 0 is at offset 2");
    draw.streams[0].offset = 1;
    draw = check_refusal(draw, "stream 0 starts at offset 1");
    draw.streams[2] = draw.streams[0];
    check_refusal(draw, "stream 1 is empty and stream 2 is not");
}

TEST(a_viewport_that_gl_would_shrink_is_refused)
{
    GLint most[2];
    glGetIntegerv(GL_MAX_VIEWPORT_DIMS, most);
    assert_refused(tern_gfx_set_viewport(gfx, &(TernRect){0, 0, (float)most[0] + 1, 8}), "past the driver's limit");
    draw_flat(quad_between(0, -1, 1, 0, 0, RED), NULL);
    assert_pixel(48, 48, RED);
    use_device(
        (TernGfxDesc){.window = rig.window, .virtual_width = most[0], .virtual_height = 1, .fit = TERN_FIT_OVERSCAN});
    const TernDraw draw = prepare();
    assert_refused(tern_gfx_draw(gfx, &draw), "past the driver's limit");
}

TEST(stale_and_null_handles_are_refused)
{
    TernDraw draw = prepare();
    tern_buffer_destroy(gfx, draw.streams[0].buffer);
    assert_false(tern_buffer_is_valid(gfx, draw.streams[0].buffer));
    draw = check_refusal(draw, "the vertex buffer is stale");
    effect.map.texture = solid_texture(RED);
    tern_texture_destroy(gfx, effect.map.texture);
    assert_false(tern_texture_is_valid(gfx, effect.map.texture));
    draw = check_refusal(draw, "the texture is stale");
    effect.kind = TERN_STOCK_ENVIRONMENT_MAP;
    check_refusal(draw, "cube is null");
    check_refusal((TernDraw){.count = 3}, "the effect is null");

    draw = (TernDraw){.effect = make_effect(screen_vertex, "uniform sampler2D t; out vec4 c;\n"
                                                           "void main() { c = texture(t, vec2(0)); }"),
                      .count = 3};
    check_refusal(draw, "`t` has no texture");
    const TernTexture texture = solid_texture(RED);
    assert_true(tern_effect_set_texture(gfx, draw.effect, "t", texture, NULL));
    tern_texture_destroy(gfx, texture);
    check_refusal(draw, "the texture of `t` is stale");
    assert_true(tern_effect_set_texture(gfx, draw.effect, "t", rig.target, NULL));
    check_refusal(draw, "is being drawn to");
    const TernTexture cube = tern_texture_create(gfx, &(TernTextureDesc){1, 1, .kind = TERN_TEXTURE_CUBE});
    assert_refused(tern_effect_set_texture(gfx, draw.effect, "t", cube, NULL), "is a cube texture");
    tern_effect_destroy(gfx, draw.effect);
    assert_false(tern_effect_is_valid(gfx, draw.effect));
    check_refusal(draw, "the effect is stale");
    assert_refused(tern_gpu_query_ready(gfx, (TernGpuQuery){0}), "the query is null");
}

TEST(ranges_outside_a_buffer_are_refused)
{
    TernDraw draw = prepare();
    draw.first = 1;
    draw = check_refusal(draw, "vertex 4 of stream 0");
    draw.streams[0].offset = 4;
    draw = check_refusal(draw, "is outside the 320 bytes");
    draw.streams[0].offset = SIZE_MAX - 3;
    draw = check_refusal(draw, "is outside");
    draw.first = UINT32_MAX;
    draw = check_refusal(draw, "below 2^31");

    const TernBuffer indices =
        tern_buffer_create(gfx, &(TernBufferDesc){(uint16_t[]){0, 1, 2, 3}, 8, .kind = TERN_BUFFER_INDEX16});
    const int32_t bases[] = {1, -1, 0};
    const char *const messages[] = {"vertex 4 of stream 0", "before the first vertex", "4 indices from 1"};
    for (int i = 0; i < 3; i++) {
        draw.indices = indices;
        draw.base_vertex = bases[i];
        draw.first = i == 2;
        draw = check_refusal(draw, messages[i]);
    }
    draw.indices = indices;
    assert_true(tern_gfx_draw(gfx, &draw) && tern_buffer_write(gfx, indices, 2, &(uint16_t){900}, 2));
    draw = check_refusal(draw, "vertex 900");
    draw.indices = draw.streams[0].buffer;
    check_refusal(draw, "not an index buffer");

    char bytes[16];
    assert_refused(tern_buffer_write(gfx, indices, 4, "123456", 6), "6 bytes at offset 4 are outside the 8");
    assert_refused(tern_buffer_read(gfx, indices, SIZE_MAX, bytes, 2), "outside");
    assert_refused(tern_buffer_map(gfx, indices, 0, 2, TERN_MAP_DISCARD), "must be dynamic");
    assert_refused(tern_buffer_create(gfx, &(TernBufferDesc){.size = (size_t)1 << 31}).generation, "must be from 1");
}

TEST(values_outside_their_range_are_refused)
{
    TernDraw draw = prepare();
    draw.topology = (TernTopology)7;
    draw = check_refusal(draw, "7 is not a TernTopology");
    draw.state = &(TernDrawState){.blend.mode = (TernBlendMode)5};
    draw = check_refusal(draw, "5 is not a TernBlendMode");
    effect.kind = TERN_STOCK_SKINNED;
    effect.skin.bones = &(TernAffine){0};
    effect.skin.bone_count = 73;
    check_refusal(draw, "from 1 to 72 bones");
    assert_refused(tern_gfx_set_viewport(gfx, &(TernRect){0, 0, -1, 1}), "negative side");
    assert_refused(tern_gfx_set_scissor(gfx, &(TernRect){NAN, 0, 1, 1}), "not finite");
    assert_refused(tern_gfx_set_depth_range(gfx, 0, 2), "from 0 to 1");
    assert_refused(tern_gfx_clear_parts(gfx, &(TernClear){0}), "TERN_CLEAR_");
    assert_refused(tern_gfx_clear_parts(gfx, &(TernClear){TERN_CLEAR_DEPTH, .depth = 2}), "its depth is 2");
    assert_refused(tern_gfx_set_virtual_size(gfx, 320, 0, TERN_FIT_HEIGHT), "two positive sides");
}

TEST(impossible_textures_are_refused)
{
    const int most = tern_gfx_capability(gfx, TERN_CAP_MAX_TEXTURE_SIZE);
    const struct {
        TernTextureDesc desc;
        const char *message;
    } cases[] = {
        {{0, 4, .label = "grass"}, "cannot create the texture \"grass\": it is 0 by 4"},
        {{most + 1, 4, .layers = 0}, "each side must be"},
        {{4, 4, .format = TERN_FORMAT_COUNT}, "is not a TernTextureFormat"},
        {{4, 4, .levels = 4}, "from 1 to 3"},
        {{4, 4, .layers = 2}, "it has 2 layers"},
        {{4, 2, .kind = TERN_TEXTURE_CUBE}, "square"},
        {{4, 4, .kind = TERN_TEXTURE_3D, .format = TERN_FORMAT_BC4}, "3D texture cannot"},
        {{4, 4, .format = TERN_FORMAT_BC4, .render_target = true}, "BC4 cannot be drawn to"},
        {{4, 4, .samples = 4}, "set render_target"},
        {{1024, 1024, .kind = TERN_TEXTURE_3D, .layers = 1024, .format = TERN_FORMAT_RGBA32F}, "limit of 4 GiB"},
        {{4096, 4096, .kind = TERN_TEXTURE_ARRAY, .layers = 128, .format = TERN_FORMAT_BC5}, "below 2 GiB"},
    };
    for (size_t i = 0; i < TERN_COUNT(cases); i++) {
        assert_refused(tern_texture_create(gfx, &cases[i].desc).generation, cases[i].message);
    }
    TernColor8 pixels[4] = {0};
    const TernTexture texture = four_colors();
    assert_refused(tern_texture_write(gfx, texture, NULL, pixels, 12), "is 16 bytes, not 12");
    assert_refused(tern_texture_read(gfx, texture, &(TernTextureRegion){.x = 1, .width = 2}, pixels, 16), "outside");
    assert_refused(tern_texture_read(gfx, texture, &(TernTextureRegion){.level = 1}, pixels, 4), "no level 1");
    assert_texel(texture, 0, 0, RED);
    tern_texture_destroy(gfx, tern_gfx_back_buffer(gfx));
    assert_error_contains("the device owns it");
}

TEST(targets_that_do_not_fit_together_are_refused)
{
    const TernTarget a = {.texture = make_target((TernTextureDesc){0})};
    const TernTarget small = {.texture = make_target((TernTextureDesc){.width = 8})};
    const TernTarget smooth = {.texture = make_target((TernTextureDesc){.samples = 4})};
    assert_refused(tern_gfx_set_target(gfx, four_colors()), "not made with render_target");
    assert_refused(tern_gfx_set_targets(gfx, &(TernTargets){.colors = {a, small}}), "differ in size or samples");
    assert_refused(tern_gfx_set_targets(gfx, &(TernTargets){.colors = {a, smooth}}), "differ in size or samples");
    assert_refused(tern_gfx_set_targets(gfx, &(TernTargets){.colors = {a, a}}), "at once");
    assert_refused(tern_gfx_set_targets(gfx, &(TernTargets){.colors[1] = a}), "slot 0 is empty");
    assert_refused(tern_gfx_set_targets(gfx, &(TernTargets){.depth = a}), "no depth format");
    assert_refused(tern_gfx_set_targets(gfx, &(TernTargets){.colors[0] = {a.texture, 1, 0}}), "no layer 1");
    assert_refused(tern_gfx_copy_target(gfx, a, smooth), "multisampled");
    clear_to(BLUE);
    assert_middle(BLUE);
}

TEST(a_refusal_is_logged_once_however_often_it_comes)
{
    for (int i = 0; i < 5; i++) {
        assert_false(tern_gfx_set_depth_range(gfx, 7, 7));
    }
    assert_int_equal(rig.refusals_logged, 1);
    assert_string_equal(rig.last_message, tern_error());
    assert_true(tern_gfx_present(gfx));
    assert_int_equal(tern_gfx_last_frame_stats(gfx).refusals, 5);
    assert_int_equal(tern_gfx_stats(gfx).refusals, 0);
}

TEST(gl_messages_reach_the_log)
{
    for (int callback = 1; callback >= 0; callback--) {
        glEnable(GL_TEXTURE_WRAP_S); // Not something to enable.
        assert_true(tern_gfx_present(gfx));
        assert_int_equal(tern_gfx_last_frame_stats(gfx).driver_errors, 1);
        assert_contains(rig.last_message, callback ? "GL: " : "GL: error 0x0500");
        assert_int_not_equal(rig_end(NULL), 0); // This is what fails any other test.
        rig.gl_messages = 0;
        (void)glGetError();
        // A host that keeps its own debug callback still learns of errors, at the end of the frame.
        use_device((TernGfxDesc){.host_size = {.width = SIZE, .height = SIZE}});
    }
}

int run_refusals(void)
{
    const struct CMUnitTest tests[] = {
        gfx_test(a_layout_that_lacks_an_input_is_refused),
        gfx_test(unaligned_attributes_and_gaps_between_streams_are_refused),
        gfx_test(a_viewport_that_gl_would_shrink_is_refused),
        gfx_test(stale_and_null_handles_are_refused),
        gfx_test(ranges_outside_a_buffer_are_refused),
        gfx_test(values_outside_their_range_are_refused),
        gfx_test(impossible_textures_are_refused),
        gfx_test(targets_that_do_not_fit_together_are_refused),
        gfx_test(a_refusal_is_logged_once_however_often_it_comes),
        gfx_test(gl_messages_reach_the_log),
    };
    return RUN_SUITE("refusals", tests);
}
