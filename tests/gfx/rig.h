// A device, a 64 by 64 target and a quad, as the pixel tests share them. A GL warning or error fails the test.
#ifndef TERN_TESTS_GFX_RIG_H
#define TERN_TESTS_GFX_RIG_H

#include "support/test.h"

#include <tern/gfx.h>

enum {
    SIZE = 64
};

#define RGBA(r, g, b, a) ((TernColor8){(uint8_t)(r), (uint8_t)(g), (uint8_t)(b), (uint8_t)(a)})
#define RED RGBA(255, 0, 0, 255)
#define GREEN RGBA(0, 255, 0, 255)
#define BLUE RGBA(0, 0, 255, 255)
#define WHITE RGBA(255, 255, 255, 255)
#define BLACK RGBA(0, 0, 0, 255)
#define NOTHING RGBA(0, 0, 0, 0)

// The widest stock layout, of stride 80.
typedef struct Vertex {
    TernVec3 position, normal;
    TernVec4 tangent;
    TernVec2 uv;
    TernVec4 weights;
    uint8_t joints[4];
    TernVec2 uv1;
    TernColor8 color;
} Vertex;

typedef struct Quad {
    Vertex corners[4]; // A counter-clockwise strip: bottom left, bottom right, top left, top right.
} Quad;

typedef struct Rig {
    TernWindow *window;
    TernTexture target; // Bound and opaque black, with depth and stencil.
    TernSprites *sprites;
    int gl_messages, refusals_logged;
    char last_message[TERN_LOG_MESSAGE_SIZE];
} Rig;

extern Rig rig;
extern TernGfx *gfx;
extern const TernVertexLayout vertex_layout;
extern const TernDrawState no_cull;
// Covers the target from gl_VertexID alone, and hands on `uv` with 0 at the top left.
extern const char *const screen_vertex;

int rig_open(void **state);
int rig_close(void **state);
int rig_begin(void **state);
int rig_end(void **state);
#define gfx_test(name) cmocka_unit_test_setup_teardown(name, rig_begin, rig_end)
#define RUN_SUITE(name, tests) cmocka_run_group_tests_name(name, tests, rig_open, rig_close)
// Replaces the device, and makes its back buffer the target. The next test gets the usual one back.
void use_device(TernGfxDesc desc);

TernTexture solid_texture(TernColor8 color);
// Two by two: red and green above blue and white.
TernTexture four_colors(void);
TernTexture make_target(TernTextureDesc desc); // Sizes default to SIZE.
TernBuffer vertex_buffer(const void *data, size_t size);
TernEffect make_effect(const char *vertex, const char *fragment);

Quad quad_between(float left, float bottom, float right, float top, float z, TernColor8 color);
Quad whole_quad(TernColor8 color);
// Seen from (0, 0, 3) through an orthographic projection 2 wide.
TernStockEffect staged(TernStockKind kind);
void draw_stock(const TernStockEffect *effect, Quad quad, const TernDrawState *state);
// In the quad's own colours, with positions taken as clip space.
void draw_flat(Quad quad, const TernDrawState *state);
void draw_screen(TernEffect effect, const TernDrawState *state);
void clear_to(TernColor8 color);

TernColor8 read_pixel(TernTexture texture, int x, int y);
TernColor8 color_of(double r, double g, double b, double a); // From 0 to 1.
void check_color(TernColor8 actual, TernColor8 expected, const char *file, int line);
// Checks the four corners, and the pixels next to them.
void check_rectangle(TernTexture texture, int x, int y, int width, int height, TernColor8 inside, TernColor8 outside);
// All allow 2 in each channel.
#define assert_color(actual, expected) check_color((actual), (expected), __FILE__, __LINE__)
#define assert_texel(texture, x, y, expected) assert_color(read_pixel((texture), (x), (y)), (expected))
#define assert_pixel(x, y, expected) assert_texel(rig.target, (x), (y), (expected))
#define assert_middle(expected) assert_pixel(32, 32, (expected))
#define assert_refused(call, part)   \
    do {                             \
        tern_set_error("no error");  \
        assert_false(call);          \
        assert_error_contains(part); \
    } while (0)

int run_oracles(void), run_textures(void), run_targets(void), run_draws(void), run_states(void), run_stock(void);
int run_effects(void), run_sprites(void), run_device(void), run_refusals(void), run_sharing(void), run_drivers(void);

#endif
