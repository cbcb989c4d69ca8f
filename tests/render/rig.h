// An app that draws offscreen, 64 pixels square. An orthographic camera at z = 5 sees x and y from -1 to 1 against
// black, with no light at all.
#ifndef TERN_TESTS_RENDER_RIG_H
#define TERN_TESTS_RENDER_RIG_H

#include "asset/builder.h"
#include "support/scratch.h"

#include <stdatomic.h>
#include <tern/tern.h>

enum {
    SIDE = 64
};

typedef struct Rig {
    void *scratch;
    TernApp *app;
    TernWorld *world;
    TernEntity camera;
    TernRenderStats stats;
    TernColor8 pixels[SIDE][SIDE];
} Rig;

extern atomic_size_t allocations;

int rig_open(void **state);
int rig_open_low(void **state);
int rig_close(void **state);
#define RIG_TEST(name)               \
    static void name##_on(Rig *rig); \
    static void name(void **state)   \
    {                                \
        name##_on(*state);           \
    }                                \
    static void name##_on(Rig *rig)
#define rig_test(name) cmocka_unit_test_setup_teardown(name, rig_open, rig_close)
#define low_quality_test(name) ((struct CMUnitTest){#name "_at_low_quality", name, rig_open_low, rig_close, NULL})

// Runs a frame of so many seconds, in which the device must refuse nothing, and reads the picture.
void rig_frame(Rig *rig, double seconds);
TernColor8 rig_pixel(const Rig *rig, float x, float y);

// A material with no maps that is not metal.
TernMaterialData matte(float r, float g, float b);
// A square from -0.5 to 0.5 that faces +Z, with one upright UV set. `desc` gives the rest.
TernAsset rig_quad(Rig *rig, TernMeshAssetDesc desc);
TernEntity rig_place(Rig *rig, TernModel model, float x, float y, float z);
// Writes "model.glb".
TernAsset rig_model(Rig *rig, Builder *b, const char *body);
// One row of texels.
TernAsset rig_image(Rig *rig, const char *name, TernColor8 *texels, uint32_t width);
#define UNLIT(...) TERN_VALUE(TernModel, .unlit = true, __VA_ARGS__)
#define rig_settings(rig) tern_edit_resource((rig)->world, TernRenderSettings)
// What two frames log, as lines that start with their level. Free it with tern_array_free.
TernText rig_log(Rig *rig);
// How many have more red than not.
size_t lit_pixels(const Rig *rig);

// The sRGB standard's curves, on bytes.
double encode(double linear);
double decode(double byte);

#define assert_pixel(rig, x, y, red, green, blue) \
    check_pixel(rig_pixel((rig), (x), (y)), (const double[]){(red), (green), (blue)}, __FILE__, __LINE__)
#define assert_white(rig, x, y) assert_pixel(rig, x, y, 255, 255, 255)
#define assert_black(rig, x, y) assert_pixel(rig, x, y, 0, 0, 0)
void check_pixel(TernColor8 pixel, const double expected[3], const char *file, int line);

int run_camera_tests(void);
int run_frame_tests(void);
int run_geometry_tests(void);
int run_ghost_tests(void);
int run_line_tests(void);
int run_loading_tests(void);
int run_look_tests(void);
int run_order_tests(void);
int run_own_shader_tests(void);
int run_particle_tests(void);
int run_pass_tests(void);
int run_pose_tests(void);
int run_post_tests(void);
int run_shading_tests(void);
int run_together_tests(void);
int run_fog_tests(void);
int run_lamp_tests(void);
int run_shadow_tests(void);
int run_sky_tests(void);

#endif
