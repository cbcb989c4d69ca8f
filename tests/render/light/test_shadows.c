// Shadows, against rays cast at the boxes that should throw them.
#include "stage.h"

// A floor at the origin's height, a box, and a sun or else a lamp.
typedef struct Scene {
    TernVec3 origin, normal;
    TernVec3 center, size;
    float blur; // Pixels whose light passes so near to an edge of the box go unchecked.
    TernVec3 to_sun, lamp;
    float intensity;
    bool unshadowed;
    int *shadowed; // Counts the checked pixels in the shadow.
} Scene;

static bool meets_box(const Scene *scene, TernVec3 from, TernVec3 way, float margin)
{
    const TernVec3 offset = tern_vec3_sub(scene->center, from);
    const float middles[] = {offset.x, offset.y, offset.z}, rates[] = {way.x, way.y, way.z};
    const float sizes[] = {scene->size.x, scene->size.y, scene->size.z};
    float enters = 0, leaves = 1;
    for (int i = 0; i < 3; i++) {
        const float half = sizes[i] / 2 + margin;
        const float a = (middles[i] - half) / rates[i], b = (middles[i] + half) / rates[i];
        enters = fmaxf(enters, fminf(a, b));
        leaves = fminf(leaves, fmaxf(a, b));
    }
    return enters < leaves;
}

static bool shaded_floor(const void *user, TernRay ray, TernVec3 *light)
{
    const Scene *scene = user;
    TernVec3 hit;
    if (!meet_plane(ray, scene->origin, scene->normal, &hit) ||
        meets_box(scene, hit, tern_vec3_sub(ray.origin, hit), scene->blur / 8)) {
        return false;
    }
    const bool sunny = tern_vec3_length(scene->to_sun) > 0;
    const TernVec3 way = sunny ? tern_vec3_scale(scene->to_sun, 1e4f) : tern_vec3_sub(scene->lamp, hit);
    const bool shadowed = meets_box(scene, hit, way, -scene->blur) && !scene->unshadowed;
    const float square = tern_vec3_dot(way, way), falloff = sunny ? 1 : fmaxf(1 - square * square / 1e4f, 0) / square;
    const float lit = matte_response(scene->normal, tern_vec3_scale(ray.direction, -1), tern_vec3_normalize(way));
    *light = light_of(WHITE, shadowed ? 0 : scene->intensity * falloff * lit);
    *scene->shadowed += shadowed;
    return shadowed || scene->unshadowed || !meets_box(scene, hit, way, scene->blur);
}

#define assert_shadow(rig, scene, least) check_shadow((rig), (scene), (least), __LINE__)
static void check_shadow(Rig *rig, Scene scene, int least, int line)
{
    int shadowed = 0;
    scene.shadowed = &shadowed;
    check_picture(rig, shaded_floor, &scene, 2, __FILE__, line);
    if (shadowed < least) {
        fail_msg("line %d: only %d checked pixels lie in the shadow", line, shadowed);
    }
}

static TernEntity add_sun(Rig *rig, const Scene *scene)
{
    return tern_spawn(rig->world,
                      (TernSun, .direction = tern_vec3_scale(scene->to_sun, -1), .intensity = scene->intensity));
}

RIG_TEST(the_suns_shadow_falls_where_the_geometry_says)
{
    Scene scene = {.normal = {0, 1, 0},
                   .center = {0.5f, 1.5f, 0},
                   .size = {1, 1, 1.5f},
                   .blur = 0.12f,
                   .to_sun = {2, 3, -1},
                   .intensity = 0.6f};
    const TernEntity floor = stage_shape(rig, TERN_PLANE, scene.origin, tern_vec3(100, 1, 100));
    const TernEntity box = stage_shape(rig, TERN_CUBE, scene.center, scene.size), sun = add_sun(rig, &scene);
    stage_look(rig, tern_vec3(-2, 5, 4), scene.origin, 0.8f);
    assert_shadow(rig, scene, 150);
    tern_edit(rig->world, box, TernTransform)->scale.x = -1;
    assert_shadow(rig, scene, 150);

    scene.unshadowed = true;
    tern_edit_resource(rig->world, TernRenderSettings)->shadows = TERN_OFF;
    assert_shadow(rig, scene, 0);
    tern_edit_resource(rig->world, TernRenderSettings)->shadows = TERN_UNSET;
    tern_set(rig->world, box, (TernRenderState, .cast_shadows = TERN_OFF));
    assert_shadow(rig, scene, 0);
    tern_set(rig->world, box, (TernRenderState));
    tern_set(rig->world, floor, (TernRenderState, .receive_shadows = TERN_OFF));
    assert_shadow(rig, scene, 0);
    tern_set(rig->world, floor, (TernRenderState));
    tern_edit(rig->world, sun, TernSun)->shadows = false;
    assert_shadow(rig, scene, 0);
}

// A box far above the picture, and then the whole scene 20 km from the origin with infinite depth.
RIG_TEST(what_is_out_of_view_casts_a_shadow_anywhere_in_the_world)
{
    Scene scene = {.normal = {0, 1, 0}, .size = {2, 1, 2}, .blur = 0.12f, .to_sun = {1, 4, 0}, .intensity = 0.6f};
    const TernEntity floor = stage_shape(rig, TERN_PLANE, scene.origin, tern_vec3(100, 1, 100));
    const TernEntity box = stage_shape(rig, TERN_CUBE, scene.origin, scene.size);
    add_sun(rig, &scene);
    for (int i = 0; i < 2; i++) {
        scene.origin = tern_vec3(16000.0f * (float)i, 0, -12000.0f * (float)i);
        scene.center = tern_vec3_add_scaled(scene.origin, scene.to_sun, 100);
        tern_edit(rig->world, floor, TernTransform)->position = scene.origin;
        tern_edit(rig->world, box, TernTransform)->position = scene.center;
        stage_look(rig, tern_vec3_add(scene.origin, tern_vec3(0, 5, 4)), scene.origin, 0.8f);
        tern_edit(rig->world, rig->camera, TernCamera)->infinite_depth = i == 1;
        assert_shadow(rig, scene, 200);
    }
}

// A wall along the line of sight throws one strip of shadow through every cascade.
RIG_TEST(a_shadow_runs_unbroken_through_the_cascades_up_to_its_distance)
{
    Scene scene = {.normal = {0, 1, 0},
                   .center = {-5, 4, -100},
                   .size = {2, 8, 220},
                   .blur = 0.9f,
                   .to_sun = {-1, 1, 0},
                   .intensity = 0.6f};
    stage_shape(rig, TERN_PLANE, scene.origin, tern_vec3(2000, 1, 2000));
    stage_shape(rig, TERN_CUBE, scene.center, scene.size);
    const TernEntity sun = add_sun(rig, &scene);
    stage_look(rig, tern_vec3(1, 2, 0), tern_vec3(1, 0, -7), 0.5f);
    assert_shadow(rig, scene, 2000);

    stage_look(rig, tern_vec3(0, 6, 0), tern_vec3(0, 0, -20), 0.6f);
    rig_frame(rig, 0);
    assert_int_equal(stage_pixel_of(rig, tern_vec3(0, 0, -70)).g, 0);
    tern_edit(rig->world, sun, TernSun)->shadow_distance = 30;
    rig_frame(rig, 0);
    assert_int_equal(stage_pixel_of(rig, tern_vec3(0, 0, -20)).g, 0);
    assert_true(stage_pixel_of(rig, tern_vec3(0, 0, -35)).g > 150);
}

// The floor reaches behind the camera in both.
RIG_TEST(shadows_reach_far_enough_for_a_high_camera_and_for_a_close_near_plane)
{
    Scene scene = {.normal = {0, 1, 0},
                   .center = {0, 60, 0},
                   .size = {90, 60, 90},
                   .blur = 8,
                   .to_sun = {1, 1, -1},
                   .intensity = 0.6f};
    stage_shape(rig, TERN_PLANE, scene.origin, tern_vec3(4000, 1, 4000));
    const TernEntity box = stage_shape(rig, TERN_CUBE, scene.center, scene.size);
    add_sun(rig, &scene);
    stage_look(rig, tern_vec3(0, 400, 300), scene.origin, 0.7f);
    assert_shadow(rig, scene, 150);

    scene.center = tern_vec3(10, 20, -90);
    scene.size = tern_vec3(40, 20, 40);
    scene.blur = 1;
    tern_set(rig->world, box, (TernTransform, .position = scene.center, .scale = scene.size));
    tern_edit(rig->world, rig->camera, TernCamera)->z_near = 0.001f;
    stage_look(rig, tern_vec3(0, 1.5f, 0), tern_vec3(0, 0, -50), 0.05f);
    assert_shadow(rig, scene, 500);
}

// Nothing convex shadows its own lit side.
RIG_TEST(no_surface_shadows_itself_at_any_angle_of_the_sun)
{
    const TernEntity floor = stage_shape(rig, TERN_PLANE, tern_vec3(0, 0, 0), tern_vec3(300, 1, 300));
    const TernEntity sun = tern_spawn(rig->world, (TernSun));
    stage_look(rig, tern_vec3(0, 2, 4), tern_vec3(0, 0, 0), 1);
    for (int i = 0; i < 8; i++) {
        if (i == 5) {
            tern_set(rig->world, floor, (TernModel, .asset = TERN_SPHERE), (TernTransform, .scale = {4, 4, 4}));
        }
        const float height = (const float[]){1.57f, 0.8f, 0.3f, 0.1f, 0.04f}[i % 5], around = 1.3f * (float)i;
        const TernVec3 direction = {cosf(height) * cosf(around), -sinf(height), cosf(height) * sinf(around)};
        tern_set(rig->world, sun, (TernSun, .direction = direction, .intensity = 0.8f, .shadows = false));
        rig_frame(rig, 0);
        TernColor8 plain[SIDE][SIDE];
        memcpy(plain, rig->pixels, sizeof plain);
        tern_edit(rig->world, sun, TernSun)->shadows = true;
        rig_frame(rig, 0);
        for (int p = 0; p < SIDE * SIDE; p++) {
            const int row = p / SIDE, column = p % SIDE;
            // A facet of the ball may face away from a sun that its smooth normal still sees at up to 6 degrees.
            const double expected = plain[row][column].g;
            if (i < 5 || expected > encode(0.8 * sin(PI / 30))) {
                assert_near(rig->pixels[row][column].g, expected, 2);
            }
        }
    }
}

// Seen from above, 6 mm to a pixel, a board 1 cm thick stands on the floor.
RIG_TEST(a_shadow_starts_at_the_foot_of_what_casts_it)
{
    stage_shape(rig, TERN_PLANE, tern_vec3(0, 0, 0), tern_vec3(100, 1, 100));
    stage_shape(rig, TERN_CUBE, tern_vec3(-0.005f, 0.5f, 0), tern_vec3(0.01f, 1, 2));
    const TernEntity sun = tern_spawn(rig->world, (TernSun));
    stage_look(rig, tern_vec3(0, 2, 0.001f), tern_vec3(0, 0, 0), 0.2f);
    for (int i = 0; i < 3; i++) {
        tern_edit(rig->world, sun, TernSun)->direction = tern_vec3(1, (const float[]){-2, -1, -0.2f}[i], 0.3f);
        rig_frame(rig, 0);
        assert_true(stage_pixel_of(rig, tern_vec3(0.001f, 0, 0)).g <= 2);
        assert_true(stage_pixel_of(rig, tern_vec3(-0.06f, 0, 0)).g > 100);
    }
}

// A floor that reaches far behind the box stretches the cascades, so that a texel is about as wide as a pixel.
RIG_TEST(a_shadows_edge_is_soft_and_stands_still_while_the_camera_moves)
{
    stage_wall(rig, tern_vec3(0, 0, 0), 10);
    stage_wall(rig, tern_vec3(0, 0, -90), 10);
    const TernEntity box = stage_shape(rig, TERN_CUBE, tern_vec3(-3, 0, 3), tern_vec3(1, 1, 0.1f));
    tern_edit(rig->world, box, TernTransform)->rotation = tern_quat_from_axis_angle(tern_vec3(0, 0, 1), 0.3f);
    tern_spawn(rig->world, (TernSun, .direction = {1, 0, -1}));
    TernColor8 first[SIDE][SIDE];
    for (int step = 0; step < 6; step++) {
        const float x = (float)step * 2 / SIDE;
        stage_look(rig, tern_vec3(x, 0, 5 + 0.013f * (float)step), tern_vec3(x, 0, 0), 0);
        rig_frame(rig, 0);
        if (step == 0) {
            memcpy(first, rig->pixels, sizeof first);
        }
        for (int p = 0; p < SIDE * SIDE; p++) {
            const int row = p / SIDE, column = p % SIDE;
            if (column + step < SIDE) {
                assert_near(decode(rig->pixels[row][column].g), decode(first[row][column + step].g), 0.02);
            }
        }
    }
    int partly_lit = 0;
    for (int column = SIDE / 2; column < SIDE - 1; column++) {
        const int here = first[SIDE / 2][column].g;
        assert_true(here <= first[SIDE / 2][column + 1].g);
        partly_lit += here > 10 && here < first[SIDE / 2][SIDE - 1].g - 3;
    }
    assert_in_range(partly_lit, 2, 8);
}

RIG_TEST(a_point_light_casts_shadows_to_all_six_sides)
{
    const TernEntity lamp = tern_spawn(rig->world, (TernPointLight, .intensity = 3, .shadows = true),
                                       (TernModel, .asset = TERN_SPHERE), (TernTransform, .scale = {0.1f, 0.1f, 0.1f}));
    const TernEntity wall = stage_shape(rig, TERN_CUBE, tern_vec3(0, 0, 0), tern_vec3(1, 1, 1));
    const TernEntity box = stage_shape(rig, TERN_CUBE, tern_vec3(0, 0, 0), tern_vec3(0.5f, 0.5f, 0.5f));
    static const TernVec3 axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    Scene scene = {.size = {0.5f, 0.5f, 0.5f}, .blur = 0.07f, .intensity = 3};
    for (int side = 0; side < 6; side++) {
        // The shadow crosses from this side's map into the next.
        const TernVec3 out = tern_vec3_scale(axes[side / 2], side % 2 ? -1 : 1), across = axes[(side / 2 + 1) % 3];
        scene.origin = tern_vec3_scale(out, 2);
        scene.normal = tern_vec3_scale(out, -1);
        scene.center = tern_vec3_add_scaled(tern_vec3_add_scaled(out, across, 0.7f), axes[(side / 2 + 2) % 3], 0.2f);
        tern_set(rig->world, wall, (TernTransform, .position = tern_vec3_scale(out, 12), .scale = {20, 20, 20}));
        tern_edit(rig->world, box, TernTransform)->position = scene.center;
        stage_look(rig, tern_vec3_add_scaled(tern_vec3_scale(out, -1), across, 2.5f),
                   tern_vec3_add_scaled(scene.origin, across, 1.5f), 0.9f);
        assert_shadow(rig, scene, 100);
    }
    tern_edit(rig->world, lamp, TernPointLight)->shadows = false;
    scene.unshadowed = true;
    assert_shadow(rig, scene, 0);
}

RIG_TEST(the_nearest_spot_lights_that_ask_cast_shadows)
{
    Scene scene = {.normal = {0, 1, 0},
                   .center = {0.3f, 1.5f, 0},
                   .size = {0.6f, 0.6f, 0.6f},
                   .blur = 0.08f,
                   .lamp = {1, 3, -0.5f},
                   .intensity = 5};
    stage_shape(rig, TERN_PLANE, scene.origin, tern_vec3(100, 1, 100));
    stage_shape(rig, TERN_CUBE, scene.center, scene.size);
    // These shine upward, and so only take up places.
    TernEntity rivals[8];
    for (size_t i = 0; i < TERN_COUNT(rivals); i++) {
        rivals[i] = tern_spawn(rig->world, (TernTransform, .position = {0, 0.1f, 0}),
                               (TernSpotLight, .direction = {0, 1, 0}, .range = 0.2f, .shadows = true));
    }
    tern_spawn(rig->world, (TernTransform, .position = scene.lamp),
               (TernSpotLight, .direction = {-0.3f, -1, 0.1f}, .intensity = 5, .range = 10, .inner_angle = 0.8f,
                .outer_angle = 0.9f, .shadows = true));
    stage_look(rig, tern_vec3(-1, 4, 2), tern_vec3(-0.3f, 0, 0.3f), 0.5f);
    assert_shadow(rig, scene, 300);

    for (size_t i = 0; i < TERN_COUNT(rivals); i++) {
        tern_edit(rig->world, rivals[i], TernTransform)->position = tern_vec3(-1, 4, 2);
        tern_edit(rig->world, rivals[i], TernSpotLight)->range = 100;
        tern_edit(rig->world, rivals[i], TernSpotLight)->direction = tern_vec3(0.7f, -4, -1.7f);
        tern_edit(rig->world, rivals[i], TernSpotLight)->intensity = 1e-6f;
    }
    scene.unshadowed = true;
    assert_shadow(rig, scene, 0);
}

int run_shadow_tests(void)
{
    const struct CMUnitTest tests[] = {
        low_stage_test(the_suns_shadow_falls_where_the_geometry_says),
        stage_test(what_is_out_of_view_casts_a_shadow_anywhere_in_the_world),
        stage_test(a_shadow_runs_unbroken_through_the_cascades_up_to_its_distance),
        low_stage_test(shadows_reach_far_enough_for_a_high_camera_and_for_a_close_near_plane),
        stage_test(no_surface_shadows_itself_at_any_angle_of_the_sun),
        low_stage_test(no_surface_shadows_itself_at_any_angle_of_the_sun),
        stage_test(a_shadow_starts_at_the_foot_of_what_casts_it),
        low_stage_test(a_shadows_edge_is_soft_and_stands_still_while_the_camera_moves),
        stage_test(a_point_light_casts_shadows_to_all_six_sides),
        stage_test(the_nearest_spot_lights_that_ask_cast_shadows),
    };
    return cmocka_run_group_tests_name("shadows", tests, NULL, NULL);
}
