// What the scene's tests share.
#ifndef TERN_TESTS_SCENE_RIG_H
#define TERN_TESTS_SCENE_RIG_H

#include "support/test.h"

#include <tern/scene.h>

#define assert_at(v, ex, ey, ez) \
    (assert_near((v).x, (ex), 1e-4), assert_near((v).y, (ey), 1e-4), assert_near((v).z, (ez), 1e-4))
#define assert_ok(call) ((call) ? (void)0 : (print_error("%s\n", tern_error()), _fail(__FILE__, __LINE__)))

// Ten ticks a second, so that a frame of 0.025 s is a quarter of one.
static inline TernApp *scene_app(int threads)
{
    TernApp *app = tern_app_create_bare(&(TernAppDesc){.tick_rate = 10, .threads = threads, .headless = true});
    assert_ok(tern_app_add_feature(app, tern_scene_feature(), NULL));
    assert_ok(tern_app_add_feature(app, tern_interpolation_feature(), NULL));
    return app;
}

// A test with such an app. It is static so that a skip, which leaves by longjmp, is no leak.
#define APP_TEST(name)                                       \
    static void name##_with(TernApp *app, TernWorld *world); \
    TEST(name)                                               \
    {                                                        \
        static TernApp *volatile app;                        \
        app = scene_app(1);                                  \
        name##_with(app, tern_app_world(app));               \
        tern_app_destroy(app);                               \
    }                                                        \
    static void name##_with(TernApp *app __attribute__((unused)), TernWorld *world)

static inline TernTransform random_transform(TernRandom *random)
{
    TernTransform t;
    t.position = tern_random_in_sphere(random);
    t.scale = tern_vec3_add(tern_vec3(1, 1, 1), tern_vec3_scale(tern_random_in_sphere(random), 0.1f));
    const TernVec3 axis = tern_vec3_normalize(tern_random_in_sphere(random));
    t.rotation = tern_quat_from_axis_angle(axis, tern_random_range(random, -6, 6));
    return t;
}

int run_animation_tests(void);
int run_asset_tests(void);
int run_camera_tests(void);
int run_drawn_tests(void);
int run_kernel_tests(void);
int run_loading_tests(void);
int run_pose_tests(void);
int run_transform_tests(void);

#endif
