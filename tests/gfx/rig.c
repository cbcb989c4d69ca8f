#include "rig.h"

#include <stdio.h>
#include <stdlib.h>

Rig rig;
TernGfx *gfx;
static bool device_replaced;

const TernVertexLayout vertex_layout = {
    80,
    {
        {TERN_VERTEX_POSITION, TERN_VERTEX_FLOAT3, 0, 0},
        {TERN_VERTEX_NORMAL, TERN_VERTEX_FLOAT3, 12, 0},
        {TERN_VERTEX_TANGENT, TERN_VERTEX_FLOAT4, 24, 0},
        {TERN_VERTEX_UV, TERN_VERTEX_FLOAT2, 40, 0},
        {TERN_VERTEX_WEIGHTS, TERN_VERTEX_FLOAT4, 48, 0},
        {TERN_VERTEX_JOINTS, TERN_VERTEX_UBYTE4, 64, 0},
        {TERN_VERTEX_UV, TERN_VERTEX_FLOAT2, 68, 1},
        {TERN_VERTEX_COLOR, TERN_VERTEX_UBYTE4_NORM, 76, 0},
    },
};
const TernDrawState no_cull = {.depth.mode = TERN_DEPTH_OFF, .raster.cull = TERN_CULL_NONE};
const char *const screen_vertex = "out vec2 uv;\n"
                                  "void main() {\n"
                                  "    uv = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;\n"
                                  "    gl_Position = vec4(uv.x * 2.0 - 1.0, 1.0 - uv.y * 2.0, 0.0, 1.0);\n"
                                  "}\n";

static void watch_log(void *user, TernLogLevel level, const char *message)
{
    (void)user;
    (void)level;
    snprintf(rig.last_message, sizeof rig.last_message, "%s", message);
    rig.refusals_logged += strncmp(message, "cannot ", 7) == 0;
    if (strncmp(message, "GL: ", 4) == 0) {
        rig.gl_messages++;
        print_message("%s\n", message);
    }
}

static bool create_device(TernGfxDesc desc)
{
    tern_sprites_destroy(rig.sprites);
    tern_gfx_destroy(gfx);
    desc.debug = desc.window != NULL;
    gfx = tern_gfx_create(&desc);
    rig.sprites = gfx ? tern_sprites_create(gfx) : NULL;
    if (!rig.sprites) {
        print_error("%s\n", tern_error());
    }
    return rig.sprites != NULL;
}

void use_device(TernGfxDesc desc)
{
    device_replaced = true;
    assert_true(create_device(desc));
    rig.target = tern_gfx_back_buffer(gfx);
}

int rig_open(void **state)
{
    (void)state;
    tern_log_set_sink((TernLogSink){.write = watch_log, .level = TERN_LOG_WARNING});
    rig.window = tern_window_create(&(TernWindowDesc){.width = SIZE, .height = SIZE, .hidden = true, .debug = true});
    if (!rig.window) {
        print_error("%s\n", tern_error());
    }
    return rig.window && create_device((TernGfxDesc){.window = rig.window}) ? 0 : -1;
}

int rig_close(void **state)
{
    (void)state;
    tern_sprites_destroy(rig.sprites);
    tern_gfx_destroy(gfx);
    tern_window_destroy(rig.window);
    rig = (Rig){0};
    gfx = NULL;
    return 0;
}

int rig_begin(void **state)
{
    (void)state;
    if (device_replaced && !create_device((TernGfxDesc){.window = rig.window})) {
        return -1;
    }
    device_replaced = false;
    tern_gfx_present(gfx);
    rig.gl_messages = rig.refusals_logged = 0;
    rig.target = make_target((TernTextureDesc){.depth_buffer = TERN_DEPTH_BUFFER_24_STENCIL});
    return tern_gfx_set_target(gfx, rig.target) && tern_gfx_clear(gfx, (TernColor){0, 0, 0, 1}) ? 0 : -1;
}

int rig_end(void **state)
{
    (void)state;
    tern_gfx_present(gfx);
    return rig.gl_messages ? -1 : 0;
}

static void check_made(uint32_t generation)
{
    if (!generation) {
        fail_msg("%s", tern_error());
    }
}

TernTexture solid_texture(TernColor8 color)
{
    return tern_texture_create(gfx, &(TernTextureDesc){.width = 1, .height = 1, .pixels = &color});
}

TernTexture four_colors(void)
{
    const TernColor8 pixels[] = {RED, GREEN, BLUE, WHITE};
    return tern_texture_create(gfx, &(TernTextureDesc){.width = 2, .height = 2, .pixels = pixels});
}

TernTexture make_target(TernTextureDesc desc)
{
    desc.width = desc.width ? desc.width : SIZE;
    desc.height = desc.height ? desc.height : SIZE;
    desc.render_target = true;
    const TernTexture texture = tern_texture_create(gfx, &desc);
    check_made(texture.generation);
    return texture;
}

TernBuffer vertex_buffer(const void *data, size_t size)
{
    const TernBuffer buffer = tern_buffer_create(gfx, &(TernBufferDesc){.data = data, .size = size});
    check_made(buffer.generation);
    return buffer;
}

TernEffect make_effect(const char *vertex, const char *fragment)
{
    const TernEffect effect = tern_effect_create(gfx, &(TernEffectDesc){.vertex = vertex, .fragment = fragment});
    check_made(effect.generation);
    return effect;
}

Quad quad_between(float left, float bottom, float right, float top, float z, TernColor8 color)
{
    Quad quad;
    for (int i = 0; i < 4; i++) {
        const TernVec2 uv = {i & 1 ? 1.0f : 0.0f, i & 2 ? 0.0f : 1.0f};
        quad.corners[i] = (Vertex){
            {i & 1 ? right : left, i & 2 ? top : bottom, z}, {0, 0, 1}, {1, 0, 0, 1}, uv, {1, 0, 0, 0}, {0}, uv, color};
    }
    return quad;
}

Quad whole_quad(TernColor8 color)
{
    return quad_between(-1, -1, 1, 1, 0, color);
}

TernStockEffect staged(TernStockKind kind)
{
    TernStockEffect effect = tern_stock_effect(kind);
    effect.view = tern_mat4_look_at(tern_vec3(0, 0, 3), tern_vec3(0, 0, 0), tern_vec3(0, 1, 0));
    effect.projection = tern_mat4_orthographic(-1, 1, -1, 1, 0.1f, 10);
    return effect;
}

void draw_stock(const TernStockEffect *effect, Quad quad, const TernDrawState *state)
{
    const TernBuffer buffer = vertex_buffer(&quad, sizeof quad);
    check_made(tern_gfx_draw(gfx, &(TernDraw){.stock = effect,
                                              .state = state ? state : &no_cull,
                                              .topology = TERN_TOPOLOGY_TRIANGLE_STRIP,
                                              .streams = {{.buffer = buffer, .layout = &vertex_layout}},
                                              .count = 4}));
    tern_buffer_destroy(gfx, buffer);
}

void draw_flat(Quad quad, const TernDrawState *state)
{
    TernStockEffect effect = tern_stock_effect(TERN_STOCK_BASIC);
    effect.vertex_color = true;
    draw_stock(&effect, quad, state);
}

void draw_screen(TernEffect effect, const TernDrawState *state)
{
    check_made(tern_gfx_draw(gfx, &(TernDraw){.effect = effect, .state = state ? state : &no_cull, .count = 3}));
}

void clear_to(TernColor8 c)
{
    check_made(tern_gfx_clear(gfx, (TernColor){c.r / 255.0f, c.g / 255.0f, c.b / 255.0f, c.a / 255.0f}));
}

TernColor8 read_pixel(TernTexture texture, int x, int y)
{
    TernColor8 pixel = {0};
    const TernTextureRegion region = {.x = x, .y = y, .width = 1, .height = 1, .layers = 1};
    check_made(tern_texture_read(gfx, texture, &region, &pixel, sizeof pixel));
    return pixel;
}

static uint8_t to_byte(double value)
{
    return (uint8_t)lround(255 * fmin(fmax(value, 0), 1));
}

TernColor8 color_of(double r, double g, double b, double a)
{
    return (TernColor8){to_byte(r), to_byte(g), to_byte(b), to_byte(a)};
}

void check_color(TernColor8 actual, TernColor8 expected, const char *file, int line)
{
    if (abs(actual.r - expected.r) > 2 || abs(actual.g - expected.g) > 2 || abs(actual.b - expected.b) > 2 ||
        abs(actual.a - expected.a) > 2) {
        print_error("(%d, %d, %d, %d) is not (%d, %d, %d, %d)\n", actual.r, actual.g, actual.b, actual.a, expected.r,
                    expected.g, expected.b, expected.a);
        _fail(file, line);
    }
}

void check_rectangle(TernTexture texture, int x, int y, int width, int height, TernColor8 inside, TernColor8 outside)
{
    for (int corner = 0; corner < 4; corner++) {
        const int column = corner & 1 ? x + width - 1 : x, row = corner & 2 ? y + height - 1 : y;
        assert_texel(texture, column, row, inside);
        assert_texel(texture, column + (corner & 1 ? 1 : -1), row, outside);
        assert_texel(texture, column, row + (corner & 2 ? 1 : -1), outside);
    }
}
