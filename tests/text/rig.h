// An app 64 pixels square, with a pixel to the unit and the block font as the HUD's. An orthographic camera at z = 5
// sees x and y from -32 to 32 against black.
#ifndef TERN_TESTS_TEXT_RIG_H
#define TERN_TESTS_TEXT_RIG_H

#include "support/scratch.h"

#include <stdatomic.h>
#include <tern/tern.h>

enum {
    SIDE = 64
};

typedef struct Rig Rig;
typedef void Paint(Rig *rig, TernHud *hud);

struct Rig {
    void *scratch;
    TernApp *app;
    TernWorld *world;
    TernHud *hud;
    TernEntity camera;
    Paint *paint;
    int step; // For a Paint to go by.
    TernText log;
    TernLogSink outer_sink;
    TernGfxStats stats;
    TernColor8 pixels[SIDE][SIDE];
};

extern atomic_size_t allocations;

// Writes a TrueType font of 1,000 units to the em, with lines one em high and the baseline 0.8 down. The ranges are
// pairs of a first and a last code, rising and ended by 0. Their glyph is a square of 0.8 em that stands at the pen,
// and like the space moves it on by `advance` units. Returns the file's size.
size_t put_block_font(const char *path, int advance, const uint32_t *ranges);
#define BLOCK_FONT_BYTES 1024
size_t make_block_font(uint8_t bytes[BLOCK_FONT_BYTES], int advance, const uint32_t *ranges);

int rig_open(void **state);
int rig_close(void **state);
#define RIG_TEST(name)               \
    static void name##_on(Rig *rig); \
    static void name(void **state)   \
    {                                \
        name##_on(*state);           \
    }                                \
    static void name##_on(Rig *rig)
#define rig_test(name) cmocka_unit_test_setup_teardown(name, rig_open, rig_close)

// A frame that draws nothing.
void rig_step(Rig *rig);
// Draws a frame, in which the device must refuse nothing, and reads the picture. `paint` may be null.
void rig_draw(Rig *rig, Paint *paint);
// The sum of the red channel, in whole pixels.
double rig_ink(const Rig *rig);

#define WHITE TERN_RGB(0xffffff)
// Ten units to the em, so a block letter takes a cell of 10 by 10.
#define STYLE(...) (&(TernTextStyle){TERN_DEFAULTS(TernTextStyle).size = 10, __VA_ARGS__})
#define assert_pixel(rig, x, y, red, green, blue)                                              \
    (assert_near((rig)->pixels[y][x].r, red, 1), assert_near((rig)->pixels[y][x].g, green, 1), \
     assert_near((rig)->pixels[y][x].b, blue, 1))
#define assert_grey(rig, x, y, value) assert_pixel(rig, x, y, value, value, value)

int run_font_tests(void);
int run_layout_tests(void);
int run_painting_tests(void);
int run_world_tests(void);

#endif
