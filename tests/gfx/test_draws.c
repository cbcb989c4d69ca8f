// Buffers, layouts, indices, instances and the vertex array cache.
#include "rig.h"

#include <epoxy/gl.h>

#define ATTRIBUTE(meaning, format, offset, index)                      \
    {                                                                  \
        TERN_VERTEX_##meaning, TERN_VERTEX_##format, (offset), (index) \
    }

static const TernVertexLayout positions = {8, {ATTRIBUTE(POSITION, FLOAT2, 0, 0)}};
static const TernVertexLayout colors = {4, {ATTRIBUTE(COLOR, UBYTE4_NORM, 0, 0)}};
static const TernVec2 square[] = {{-1, -1}, {1, -1}, {-1, 1}, {1, 1}};

static TernStockEffect flat_effect(void)
{
    TernStockEffect effect = tern_stock_effect(TERN_STOCK_BASIC);
    effect.vertex_color = true;
    return effect;
}

static TernDraw strip(const TernStockEffect *effect, TernBuffer buffer, const TernVertexLayout *layout)
{
    return (TernDraw){.stock = effect,
                      .state = &no_cull,
                      .topology = TERN_TOPOLOGY_TRIANGLE_STRIP,
                      .streams = {{.buffer = buffer, .layout = layout}},
                      .count = 4};
}

TEST(every_topology_covers_its_own_pixels)
{
    // Centres of the pixels (8, 55), (55, 55), (8, 8) and (55, 8), after one vertex that is skipped.
    const float e = 23.5f / 32;
    const TernVec2 corners[] = {{9, 9}, {-e, -e}, {e, -e}, {-e, e}, {e, e}};
    const int probes[][2] = {{16, 40}, {48, 24}, {32, 55}, {32, 32}, {32, 8}, {55, 8}};
    const char *const covered[] = {"10???0", "11?1??", "00101?", "00111?", "000001"};
    const uint64_t primitives[] = {1, 2, 2, 3, 4};
    const TernStockEffect effect = tern_stock_effect(TERN_STOCK_BASIC);
    TernDraw draw = strip(&effect, vertex_buffer(corners, sizeof corners), &positions);
    draw.first = 1;
    for (draw.topology = 0; draw.topology <= TERN_TOPOLOGY_POINTS; draw.topology++) {
        const uint64_t before = tern_gfx_stats(gfx).primitives;
        clear_to(BLACK);
        assert_true(tern_gfx_draw(gfx, &draw));
        assert_int_equal(tern_gfx_stats(gfx).primitives - before, primitives[draw.topology]);
        for (int i = 0; i < 6; i++) {
            if (covered[draw.topology][i] != '?') {
                assert_pixel(probes[i][0], probes[i][1], covered[draw.topology][i] == '1' ? WHITE : BLACK);
            }
        }
    }
}

TEST(indices_reach_past_65536_vertices)
{
    enum {
        CELLS = 300,
        SIDE = CELLS + 1
    };
    static TernVec2 points[SIDE * SIDE];
    static TernColor8 tints[SIDE * SIDE];
    static uint32_t indices[CELLS * CELLS * 6];
    for (int i = 0; i < SIDE * SIDE; i++) {
        const int x = i % SIDE, y = i / SIDE;
        points[i] = (TernVec2){(float)x * 2 / CELLS - 1, 1 - (float)y * 2 / CELLS};
        tints[i] = x >= CELLS - 1 && y >= CELLS - 1 ? GREEN : RED;
    }
    for (int i = 0; i < CELLS * CELLS * 6; i++) {
        indices[i] = (uint32_t)(i / 6 / CELLS * SIDE + i / 6 % CELLS + (int[]){0, SIDE, 1, 1, SIDE, SIDE + 1}[i % 6]);
    }
    const TernTexture target = make_target((TernTextureDesc){.width = CELLS, .height = CELLS});
    const TernStockEffect effect = flat_effect();
    assert_true(tern_gfx_set_target(gfx, target));
    const TernDraw draw = {
        .stock = &effect,
        .streams = {{vertex_buffer(points, sizeof points), &positions, 0, 0},
                    {vertex_buffer(tints, sizeof tints), &colors, 0, 0}},
        .indices = tern_buffer_create(gfx, &(TernBufferDesc){indices, sizeof indices, .kind = TERN_BUFFER_INDEX32}),
        .count = TERN_COUNT(indices),
    };
    assert_true(tern_gfx_draw(gfx, &draw));
    assert_texel(target, CELLS - 1, CELLS - 1, GREEN);
    assert_texel(target, CELLS - 3, CELLS - 3, RED);
}

TEST(streams_have_their_own_offsets_and_steps_and_can_split_a_matrix)
{
    // Four instances a quarter wide. All share columns 0 to 2; each has its own column 3; each pair has a colour.
    static const TernVertexLayout axes = {
        48,
        {ATTRIBUTE(TRANSFORM, FLOAT4, 0, 0), ATTRIBUTE(TRANSFORM, FLOAT4, 16, 1), ATTRIBUTE(TRANSFORM, FLOAT4, 32, 2)}};
    static const TernVertexLayout places = {8, {ATTRIBUTE(TRANSFORM, FLOAT2, 0, 3)}};
    const float basis[] = {0.25f, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0};
    const TernVec2 moves[] = {{9, 9}, {-0.75f, 0}, {-0.25f, 0}, {0.25f, 0}, {0.75f, 0}};
    const TernColor8 tints[] = {WHITE, RED, GREEN, BLUE};
    const uint16_t indices[] = {2, 3, 4, 5};
    TernStockEffect effect = flat_effect();
    effect.world.m[0] = -1; // The world matrix comes after the instance's, so it mirrors their order.
    TernDraw draw = strip(&effect, vertex_buffer(square, sizeof square), &positions);
    draw.streams[1] = (TernVertexStream){vertex_buffer(basis, sizeof basis), &axes, 0, 4};
    draw.streams[2] = (TernVertexStream){vertex_buffer(moves, sizeof moves), &places, sizeof *moves, 1};
    draw.streams[3] = (TernVertexStream){vertex_buffer(tints, sizeof tints), &colors, 0, 2};
    assert_true(tern_gfx_draw(gfx, &draw));
    assert_middle(BLACK);
    draw.instances = 4;
    for (int first = 1; first <= 2; first++) {
        draw.streams[3].offset = (size_t)first * sizeof *tints;
        assert_true(tern_gfx_draw(gfx, &draw));
        for (int i = 0; i < 4; i++) {
            assert_pixel(56 - 16 * i, 32, tints[first + i / 2]);
        }
        draw.indices = tern_buffer_create(gfx, &(TernBufferDesc){indices, sizeof indices, .kind = TERN_BUFFER_INDEX16});
        draw.base_vertex = -2;
    }
    draw.instances = 5;
    assert_refused(tern_gfx_draw(gfx, &draw), "instance 1 of stream 1");
}

TEST(every_vertex_format_arrives_with_its_value)
{
    const struct {
        TernVertexFormat format;
        uint32_t words[4];
        float value[4];
    } cases[] = {
        {TERN_VERTEX_FLOAT, {0x40000000}, {2, 0, 0, 1}},
        {TERN_VERTEX_FLOAT2, {0x40000000, 0xBF800000}, {2, -1, 0, 1}},
        {TERN_VERTEX_FLOAT3, {0x40000000, 0xBF800000, 0x3F000000}, {2, -1, 0.5f, 1}},
        {TERN_VERTEX_FLOAT4, {0x40000000, 0xBF800000, 0x3F000000, 0x40400000}, {2, -1, 0.5f, 3}},
        {TERN_VERTEX_HALF2, {0x4400C000}, {-2, 4, 0, 1}},
        {TERN_VERTEX_HALF4, {0x4400C000, 0x38005640}, {-2, 4, 100, 0.5f}},
        {TERN_VERTEX_UBYTE4_NORM, {0x996633FF}, {1, 0.2f, 0.4f, 0.6f}},
        {TERN_VERTEX_BYTE4_NORM, {0x7F807F80}, {-1, 1, -1, 1}},
        {TERN_VERTEX_SHORT2_NORM, {0x4000C000}, {-0.5f, 0.5f, 0, 1}},
        {TERN_VERTEX_SHORT4_NORM, {0x4000C000, 0x80007FFF}, {-0.5f, 0.5f, 1, -1}},
        {TERN_VERTEX_USHORT2_NORM, {0x4000C000}, {0.75f, 0.25f, 0, 1}},
        {TERN_VERTEX_USHORT4_NORM, {0x4000C000, 0x8000FFFF}, {0.75f, 0.25f, 1, 0.5f}},
        {TERN_VERTEX_UBYTE4, {0xFF030201}, {1, 2, 3, 255}},
        {TERN_VERTEX_SHORT2, {0x0100FFFE}, {-2, 256, 0, 1}},
        {TERN_VERTEX_SHORT4, {0x0100FFFE, 0x00040003}, {-2, 256, 3, 4}},
        {TERN_VERTEX_USHORT4, {0x0100FFFE, 0x00040003}, {65534, 256, 3, 4}},
        {TERN_VERTEX_UINT, {100000}, {100000, 0, 0, 1}},
        {TERN_VERTEX_UINT4, {100000, 2, 3, 4}, {100000, 2, 3, 4}},
    };
    assert_int_equal(TERN_COUNT(cases), TERN_VERTEX_FORMAT_COUNT - 1);
#define PASS(type) \
    "in " type " a_custom2; flat out vec4 v; void main() { v = vec4(a_custom2); gl_Position = vec4(0, 0, 0, 1); }"
    const char *fragment = "flat in vec4 v; out vec4 c; void main() { c = v; }";
    const TernEffect effects[] = {make_effect(PASS("vec4"), fragment), make_effect(PASS("ivec4"), fragment)};
    const TernTexture target = make_target((TernTextureDesc){1, 1, .format = TERN_FORMAT_RGBA32F});
    assert_true(tern_gfx_set_target(gfx, target));
    for (size_t i = 0; i < 2 * TERN_COUNT(cases); i++) {
        const TernVertexLayout layout = {16, {{TERN_VERTEX_CUSTOM, cases[i / 2].format, 0, 2}}};
        const TernDraw draw = {.effect = effects[i % 2],
                               .topology = TERN_TOPOLOGY_POINTS,
                               .streams = {{.buffer = vertex_buffer(cases[i / 2].words, 16), .layout = &layout}},
                               .count = 1};
        if (i % 2 && cases[i / 2].format < TERN_VERTEX_UBYTE4) {
            assert_refused(tern_gfx_draw(gfx, &draw), "as integers");
            continue;
        }
        float value[4];
        clear_to(NOTHING);
        assert_true(tern_gfx_draw(gfx, &draw) && tern_texture_read(gfx, target, NULL, value, sizeof value));
        for (int c = 0; c < 4; c++) {
            assert_near(value[c], cases[i / 2].value[c], 1e-3);
        }
    }
}

TEST(static_buffers_are_written_in_part_and_earlier_draws_keep_their_bytes)
{
    Quad quad = quad_between(-1, -1, 0, 1, 0, RED);
    const TernStockEffect effect = flat_effect();
    const TernBuffer buffer = vertex_buffer((Quad[]){quad, quad}, 2 * sizeof quad);
    TernDraw draw = strip(&effect, buffer, &vertex_layout);
    draw.first = 4;
    assert_true(tern_gfx_draw(gfx, &draw));
    const Quad right = quad_between(0, -1, 1, 1, 0, GREEN);
    assert_true(tern_buffer_write(gfx, buffer, sizeof quad, &right, sizeof right) && tern_gfx_draw(gfx, &draw));
    assert_pixel(16, 32, RED);
    assert_pixel(48, 32, GREEN);
    assert_true(tern_buffer_read(gfx, buffer, sizeof quad, &quad, sizeof quad));
    assert_memory_equal(&quad, &right, sizeof quad);
}

TEST(dynamic_buffers_discard_append_and_grow)
{
    const TernStockEffect effect = flat_effect();
    const TernBuffer buffer = tern_buffer_create(gfx, &(TernBufferDesc){.dynamic = true});
    const TernBuffer indices = tern_buffer_create(gfx, &(TernBufferDesc){.kind = TERN_BUFFER_INDEX32, .dynamic = true});
    const TernColor8 tints[] = {RED, GREEN, BLUE, WHITE};
    TernDraw draw = strip(&effect, buffer, &vertex_layout);
    draw.indices = indices;
    for (uint32_t i = 0; i < 4; i++) {
        // Even turns discard, the second time into a larger buffer; odd turns append.
        const TernMapMode mode = i % 2 ? TERN_MAP_NO_OVERWRITE : TERN_MAP_DISCARD;
        const size_t count = 2 - i % 2;
        Quad *quad = tern_buffer_map(gfx, buffer, i * sizeof *quad, count * sizeof *quad, mode);
        uint32_t *corners = tern_buffer_map(gfx, indices, i * 16, count * 16, mode);
        assert_true(quad && corners);
        *quad = quad_between((float)i / 2 - 1, -1, (float)i / 2 - 0.5f, 1, 0, tints[i]);
        for (uint32_t c = 0; c < 4; c++) {
            corners[c] = 4 * i + c;
        }
        draw.first = 4 * i;
        assert_refused(tern_gfx_draw(gfx, &draw), "is mapped");
        assert_true(tern_buffer_unmap(gfx, buffer) && tern_buffer_unmap(gfx, indices) && tern_gfx_draw(gfx, &draw));
    }
    for (int i = 0; i < 4; i++) {
        assert_pixel(8 + 16 * i, 32, tints[i]);
    }
}

TEST(vertex_arrays_are_cached_per_binding_and_die_with_their_buffer)
{
    const TernStockEffect effect = flat_effect();
    const uint32_t before = tern_gfx_stats(gfx).vertex_arrays;
    const TernColor8 tints[] = {RED, GREEN, BLUE};
    TernBuffer previous = {0};
    for (int i = 0; i < 3; i++) {
        const Quad quads[] = {whole_quad(WHITE), whole_quad(tints[i])};
        const TernBuffer buffer = vertex_buffer(quads, sizeof quads);
        // The slot, and most likely GL's name, are the last buffer's. Its array must not be.
        assert_true(i == 0 || (buffer.index == previous.index && buffer.generation != previous.generation));
        TernVertexLayout copy = vertex_layout;
        TernDraw draw = strip(&effect, buffer, &vertex_layout);
        assert_true(tern_gfx_draw(gfx, &draw));
        draw.streams[0] = (TernVertexStream){buffer, &copy, sizeof(Quad), 0};
        assert_true(tern_gfx_draw(gfx, &draw));
        assert_middle(tints[i]);
        assert_int_equal(tern_gfx_stats(gfx).vertex_arrays, before + 1);
        GLint name = 0;
        glGetIntegerv(GL_VERTEX_ARRAY_BINDING, &name);

        copy.attributes[7].offset = 64; // The colour becomes the joints, which are zero.
        assert_true(tern_gfx_draw(gfx, &draw));
        assert_middle(NOTHING);
        assert_int_equal(tern_gfx_stats(gfx).vertex_arrays, before + 2);
        assert_true(glIsVertexArray((GLuint)name));
        tern_buffer_destroy(gfx, buffer);
        assert_false(glIsVertexArray((GLuint)name));
        assert_int_equal(tern_gfx_stats(gfx).vertex_arrays, before);
        previous = buffer;
    }
}

TEST(a_hosts_conditional_render_stays_on)
{
    GLuint query = 0;
    glGenQueries(1, &query);
    glBeginQuery(GL_SAMPLES_PASSED, query);
    glEndQuery(GL_SAMPLES_PASSED);
    glBeginConditionalRender(query, GL_QUERY_WAIT);
    tern_gfx_invalidate_state(gfx);
    draw_flat(whole_quad(RED), NULL);
    glEndConditionalRender();
    glDeleteQueries(1, &query);
    assert_middle(BLACK);
    assert_int_equal(tern_gfx_stats(gfx).draw_calls, 1);
}

int run_draws(void)
{
    const struct CMUnitTest tests[] = {
        gfx_test(every_topology_covers_its_own_pixels),
        gfx_test(indices_reach_past_65536_vertices),
        gfx_test(streams_have_their_own_offsets_and_steps_and_can_split_a_matrix),
        gfx_test(every_vertex_format_arrives_with_its_value),
        gfx_test(static_buffers_are_written_in_part_and_earlier_draws_keep_their_bytes),
        gfx_test(dynamic_buffers_discard_append_and_grow),
        gfx_test(vertex_arrays_are_cached_per_binding_and_die_with_their_buffer),
        gfx_test(a_hosts_conditional_render_stays_on),
    };
    return RUN_SUITE("draws", tests);
}
