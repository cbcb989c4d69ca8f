// Point and spot lights, against the falloff and the cone of glTF's KHR_lights_punctual.
#include "stage.h"

typedef struct Bulb {
    TernVec3 position, light;
    float range;
    TernVec3 direction; // Zero for a point light.
    float inner, outer;
} Bulb;

// A plane under some bulbs.
typedef struct Scene {
    TernVec3 origin, normal;
    size_t count;
    Bulb bulbs[512];
} Scene;

static TernVec3 arriving(const Bulb *bulb, TernVec3 point, TernVec3 *to_light)
{
    const TernVec3 offset = tern_vec3_sub(bulb->position, point);
    const float distance = tern_vec3_length(offset);
    *to_light = tern_vec3_scale(offset, 1 / distance);
    float share = fmaxf(1 - powf(distance / bulb->range, 4), 0) / (distance * distance);
    if (bulb->outer > 0) {
        const float cosine = -tern_vec3_dot(*to_light, tern_vec3_normalize(bulb->direction));
        share *= powf(tern_clamp((cosine - cosf(bulb->outer)) / (cosf(bulb->inner) - cosf(bulb->outer)), 0, 1), 2);
    }
    return tern_vec3_scale(bulb->light, share);
}

static bool lit_plane(const void *user, TernRay ray, TernVec3 *light)
{
    const Scene *scene = user;
    TernVec3 hit, to_light;
    if (!meet_plane(ray, scene->origin, scene->normal, &hit)) {
        return false;
    }
    for (size_t i = 0; i < scene->count; i++) {
        if (tern_vec3_distance(scene->bulbs[i].position, hit) < scene->bulbs[i].range) {
            const TernVec3 arrives = arriving(&scene->bulbs[i], hit, &to_light);
            const TernVec3 to_eye = tern_vec3_scale(ray.direction, -1);
            *light = tern_vec3_add_scaled(*light, arrives, matte_response(scene->normal, to_eye, to_light));
        }
    }
    return true;
}

static TernEntity add_bulb(Rig *rig, Scene *scene, Bulb bulb, TernColor8 color, float intensity)
{
    bulb.light = light_of(color, intensity);
    scene->bulbs[scene->count++] = bulb;
    if (bulb.outer > 0) {
        return tern_spawn(rig->world, (TernTransform, .position = bulb.position),
                          (TernSpotLight, .direction = bulb.direction, .color = color, .intensity = intensity,
                           .range = bulb.range, .inner_angle = bulb.inner, .outer_angle = bulb.outer));
    }
    return tern_spawn(rig->world, (TernTransform, .position = bulb.position),
                      (TernPointLight, .color = color, .intensity = intensity, .range = bulb.range));
}

RIG_TEST(a_point_light_falls_with_the_square_of_distance_and_ends_at_its_range)
{
    Scene scene = {.normal = {0, 0, 1}};
    stage_wall(rig, scene.origin, 4);
    const TernEntity lamp =
        add_bulb(rig, &scene, (Bulb){.position = {0.3f, -0.2f, 0.5f}, .range = 1.1f}, TERN_RGB(0xffc080), 0.2f);
    assert_picture(rig, lit_plane, &scene, 2);

    tern_edit(rig->world, lamp, TernTransform)->scale = tern_vec3(3, -2, 0.1f);
    tern_edit(rig->world, lamp, TernPointLight)->intensity = 0.05f;
    tern_edit(rig->world, rig->camera, TernCamera)->exposure = 4;
    assert_picture(rig, lit_plane, &scene, 2);

    tern_set(rig->world, lamp, (TernHidden));
    assert_picture(rig, all_of, &(TernVec3){0}, 0);
}

RIG_TEST(a_spot_light_fades_between_its_angles_and_turns_with_its_entity)
{
    Scene scene = {.normal = {0, 0, 1}};
    stage_wall(rig, scene.origin, 4);
    const Bulb bulb = {{-0.2f, 0.1f, 1.5f}, .range = 5, .direction = {0, 0, -3}, .inner = 0.2f, .outer = 0.45f};
    const TernEntity lamp = add_bulb(rig, &scene, bulb, TERN_RGB(0x80ffc0), 1.5f);
    assert_picture(rig, lit_plane, &scene, 2);
    assert_pixel(rig, 0.9f, 0.9f, 0, 0, 0);

    tern_rotate_y(tern_edit(rig->world, lamp, TernTransform), -0.4f);
    scene.bulbs[0].direction = tern_vec3(sinf(0.4f), 0, -cosf(0.4f));
    assert_picture(rig, lit_plane, &scene, 2);
}

static float chance(uint64_t *state, float low, float high)
{
    *state = *state * 6364136223846793005u + 1442695040888963407u;
    return low + (high - low) * (float)(*state >> 40) / (1 << 24);
}

// The oracle has no bins, so a lamp that a cell lacks shows as a wrong pixel.
RIG_TEST(every_pixel_gets_all_of_512_lamps_that_reach_it)
{
    Scene scene = {.normal = {0, 1, 0}};
    stage_shape(rig, TERN_PLANE, scene.origin, tern_vec3(400, 1, 400));
    uint64_t seed = 1;
    while (scene.count < TERN_COUNT(scene.bulbs)) {
        Bulb bulb = {0};
        bulb.position.x = chance(&seed, -14, 14);
        bulb.position.y = chance(&seed, 0.5f, 1.5f);
        bulb.position.z = chance(&seed, -24, 8);
        bulb.range = scene.count % 64 ? chance(&seed, 1, 3) : 12;
        if (scene.count % 2) {
            bulb.direction = tern_vec3(chance(&seed, -1, 1), -1, 0.3f);
            bulb.outer = chance(&seed, 0.5f, 1.5f);
            bulb.inner = bulb.outer / 4;
        }
        add_bulb(rig, &scene, bulb, TERN_RGB(0xff8040u >> scene.count % 3 * 4), 0.15f);
    }
    stage_look(rig, tern_vec3(1, 9, 6), tern_vec3(0, 0, -2), 0);
    tern_edit(rig->world, rig->camera, TernCamera)->orthographic_height = 12;
    assert_picture(rig, lit_plane, &scene, 3);
    stage_look(rig, tern_vec3(0, 3, 4), tern_vec3(1, 0, -0.5f), 1);
    assert_picture(rig, lit_plane, &scene, 3);
    stage_look(rig, tern_vec3(-3, 1, -9), tern_vec3(-2, 0, -8.5f), 1.3f);
    assert_picture(rig, lit_plane, &scene, 3);

    const size_t before = allocations;
    rig_frame(rig, 0);
    assert_int_equal(allocations, before);
}

// Their lists would be too long for the finest grid.
RIG_TEST(lamps_that_each_fill_the_view_all_shine_in_half_of_a_split_screen_too)
{
    Scene scene = {.normal = {0, 0, 1}};
    stage_wall(rig, scene.origin, 4);
    for (int i = 0; i < 200; i++) {
        const Bulb bulb = {.position = {sinf((float)i), cosf(0.7f * (float)i), 1}, .range = i % 2 ? 50 : 1.2f};
        add_bulb(rig, &scene, bulb, WHITE, 0.008f);
    }
    assert_picture(rig, lit_plane, &scene, 2);

    const TernColor8 left = rig_pixel(rig, -0.5f, 0.3f), right = rig_pixel(rig, 0.7f, -0.6f);
    tern_despawn(rig->world, rig->camera);
    for (int half = 0; half < 2; half++) {
        const float x = (float)half / 2;
        tern_spawn(rig->world, (TernTransform, .position = {2 * x - 0.5f, 0, 5}),
                   (TernCamera, .orthographic_height = 2, .background = BLACK, .viewport = {x, 0, 0.5f, 1}),
                   (TernPostEffects, .tone_map = TERN_TONE_MAP_NONE));
    }
    rig_frame(rig, 0);
    assert_pixel(rig, -0.5f, 0.3f, left.r, left.g, left.b);
    assert_pixel(rig, 0.7f, -0.6f, right.r, right.g, right.b);
}

RIG_TEST(past_1024_lamps_in_view_the_nearest_shine_and_it_warns_once)
{
    Scene scene = {.normal = {0, 0, 1}};
    stage_wall(rig, scene.origin, 4);
    for (int i = 0; i < 1100; i++) {
        tern_spawn(rig->world, (TernTransform, .position = {0, 0, -4}), (TernPointLight, .range = 0.1f));
    }
    add_bulb(rig, &scene, (Bulb){.position = {0, 0, 1}, .range = 2}, WHITE, 0.5f);
    // They count only once there is something for them to light.
    TernText quiet = rig_log(rig);
    assert_string_equal(quiet.items, "");
    tern_array_free(&quiet);
    tern_spawn(rig->world, (TernModel, .asset = TERN_CUBE), (TernTransform, .position = {0, 0, -4.55f}));
    char *warnings = stage_warnings(rig);
    assert_contains(warnings, "more than 1024");
    assert_string_equal(strchr(warnings, '\n'), "\n");
    tern_free(warnings);
    assert_picture(rig, lit_plane, &scene, 2);
}

RIG_TEST(lights_with_senseless_values_leave_the_others_alone)
{
    Scene scene = {.normal = {0, 0, 1}};
    stage_wall(rig, scene.origin, 4);
    add_bulb(rig, &scene, (Bulb){.position = {0, 0, 1}, .range = 2}, WHITE, 0.5f);
    const float senseless[] = {NAN, -1, -INFINITY, 0};
    for (size_t i = 0; i < TERN_COUNT(senseless); i++) {
        const TernTransform before_wall = TERN_VALUE(TernTransform, .position = {0, 0, 1});
        tern_spawn(rig->world, copy(TernTransform, before_wall), (TernPointLight, .intensity = senseless[i]));
        tern_spawn(rig->world, copy(TernTransform, before_wall), (TernSpotLight, .outer_angle = senseless[i]));
        tern_spawn(rig->world, (TernSun, .direction = {0, 0, -1}, .intensity = senseless[i]));
    }
    tern_spawn(rig->world, (TernTransform, .position = {NAN, 0, INFINITY}), (TernPointLight));
    tern_spawn(rig->world, (TernSun, .direction = {0, 0, 0}));
    tern_spawn(rig->world, (TernSun, .direction = {NAN, 0, -1}));
    assert_picture(rig, lit_plane, &scene, 2);
}

// Along the right edge of the wall, whose ends lie outside the picture, as does all that the red lamp reaches.
RIG_TEST(vertex_lit_surfaces_blend_the_light_at_their_corners)
{
    Scene scene = {0};
    const TernEntity wall = stage_wall(rig, tern_vec3(-1.5f + 1.01f / SIDE, 0, 0), 3);
    tern_set(rig->world, wall, (TernRenderState, .shading = TERN_SHADING_VERTEX_LIT));
    tern_spawn(rig->world, (TernSun, .direction = {0, -3, -4}, .color = {0, 0, 255, 255}, .intensity = 0.5f));
    add_bulb(rig, &scene, (Bulb){.position = {1.01f / SIDE, 1.5f, 0.2f}, .range = 0.4f}, TERN_RGB(0xff0000), 0.03f);
    add_bulb(rig, &scene, (Bulb){.position = {1.01f / SIDE, 0, 2}, .range = 5}, TERN_RGB(0x00ff00), 3);
    rig_frame(rig, 0);
    const double red = 0.03 / 0.04 * (1 - 1 / 16.0), green = 3 / 6.25 * (1 - 1 / 16.0) * 2 / 2.5;
    for (int row = 0; row < SIDE; row += 9) {
        const float y = 1 - (float)(2 * row + 1) / SIDE;
        assert_pixel(rig, 0, y, encode(red * (y + 1.5) / 3), encode(green), encode(0.4));
    }

    stage_look(rig, tern_vec3(0, 1.5f, 5), tern_vec3(0, 1.5f, 0), 0);
    rig_frame(rig, 0);
    assert_pixel(rig, 0, 0, encode(red * (3 - 1.0 / SIDE) / 3), encode(green), encode(0.4));
}

RIG_TEST(mirrored_and_two_sided_meshes_take_a_lamp_on_the_side_that_shows)
{
    Scene scene = {.normal = {0, 0, 1}};
    const TernEntity wall = stage_wall(rig, scene.origin, 4);
    const TernEntity lamp = add_bulb(rig, &scene, (Bulb){.position = {0.4f, 0, 1}, .range = 3}, WHITE, 0.5f);
    tern_edit(rig->world, lamp, TernPointLight)->shadows = true;
    tern_edit(rig->world, wall, TernTransform)->scale.x = -4;
    assert_picture(rig, lit_plane, &scene, 2);
    tern_set(rig->world, wall, (TernRenderState, .two_sided = TERN_ON));
    assert_picture(rig, lit_plane, &scene, 2);
    tern_rotate_y(tern_edit(rig->world, wall, TernTransform), TERN_PI);
    assert_picture(rig, lit_plane, &scene, 2);
    tern_edit(rig->world, lamp, TernTransform)->position.z = -1;
    assert_picture(rig, all_of, &(TernVec3){0}, 0);
}

// The fourth node is in no scene. The second is turned a quarter about Y, and its child a quarter back.
static const char fixtures[] =
    "{\"asset\": {\"version\": \"2.0\"}, \"extensionsUsed\": [\"KHR_lights_punctual\"],"
    " \"extensions\": {\"KHR_lights_punctual\": {\"lights\": ["
    "  {\"type\": \"point\", \"color\": [1, 0.5, 0], \"intensity\": 0.6, \"range\": 2},"
    "  {\"type\": \"spot\", \"color\": [0, 0.5, 1], \"intensity\": 4, \"range\": 4,"
    "   \"spot\": {\"innerConeAngle\": 0.1, \"outerConeAngle\": 0.4}},"
    "  {\"type\": \"directional\", \"intensity\": 1.5}]}},"
    " \"scenes\": [{\"nodes\": [0, 1]}, {\"nodes\": [3]}], \"nodes\": ["
    "  {\"translation\": [-0.5, 0, 0], \"extensions\": {\"KHR_lights_punctual\": {\"light\": 0}}},"
    "  {\"rotation\": [0, 0.70710678, 0, 0.70710678], \"children\": [2]},"
    "  {\"name\": \"torch\", \"translation\": [-1, 0, 0.4], \"rotation\": [0, -0.70710678, 0, 0.70710678],"
    "   \"extensions\": {\"KHR_lights_punctual\": {\"light\": 1}}},"
    "  {\"extensions\": {\"KHR_lights_punctual\": {\"light\": 2}}}]}";

// A white matte surface under E lux has a luminance of E / pi.
RIG_TEST(a_models_own_lights_shine_from_its_nodes)
{
    put_text("fixtures.gltf", fixtures);
    Scene scene = {.normal = {0, 0, 1}, .count = 2};
    stage_wall(rig, scene.origin, 4);
    const TernEntity model =
        rig_place(rig, TERN_VALUE(TernModel, .asset = tern_asset(rig->world, "fixtures.gltf")), 0, 0.2f, 0.6f);
    scene.bulbs[0] = (Bulb){{-0.5f, 0.2f, 0.6f}, tern_vec3_scale(tern_vec3(1, 0.5f, 0), 0.6f / TERN_PI), .range = 2};
    scene.bulbs[1] =
        (Bulb){{0.4f, 0.2f, 1.6f}, tern_vec3_scale(tern_vec3(0, 0.5f, 1), 4 / TERN_PI), 4, {0, 0, -1}, 0.1f, 0.4f};
    assert_picture(rig, lit_plane, &scene, 2);

    Scene doubled = scene;
    for (size_t i = 0; i < 2; i++) {
        Bulb *bulb = &doubled.bulbs[i];
        bulb->position = tern_vec3_lerp(tern_vec3(0, 0.2f, 0.6f), bulb->position, 2);
        bulb->light = tern_vec3_scale(bulb->light, 4);
        bulb->range *= 2;
    }
    tern_edit(rig->world, model, TernTransform)->scale = tern_vec3(2, 2, 2);
    assert_picture(rig, lit_plane, &doubled, 2);
    tern_edit(rig->world, model, TernTransform)->scale = tern_vec3(1, 1, 1);

    tern_set(rig->world, model, (TernPose));
    tern_pose_turn_joint(rig->world, tern_edit(rig->world, model, TernPose), "torch",
                         tern_quat_from_axis_angle(tern_vec3(0, 1, 0), 0.3f));
    scene.bulbs[1].direction = tern_vec3(-sinf(0.3f), 0, -cosf(0.3f));
    rig_frame(rig, 0.25);
    assert_picture(rig, lit_plane, &scene, 2);

    tern_set(rig->world, model, (TernModelLights, .intensity = 0));
    assert_picture(rig, all_of, &(TernVec3){0}, 0);

    tern_set(rig->world, model, (TernModel, .asset = tern_asset(rig->world, "fixtures.gltf#/scenes/1")));
    tern_set(rig->world, model, (TernModelLights, .intensity = 0.5f));
    const float sunlit = 0.75f / TERN_PI * matte_response(scene.normal, scene.normal, scene.normal);
    assert_picture(rig, all_of, &((TernVec3){sunlit, sunlit, sunlit}), 2);
}

int run_lamp_tests(void)
{
    const struct CMUnitTest tests[] = {
        stage_test(a_point_light_falls_with_the_square_of_distance_and_ends_at_its_range),
        low_stage_test(a_spot_light_fades_between_its_angles_and_turns_with_its_entity),
        stage_test(every_pixel_gets_all_of_512_lamps_that_reach_it),
        stage_test(lamps_that_each_fill_the_view_all_shine_in_half_of_a_split_screen_too),
        stage_test(past_1024_lamps_in_view_the_nearest_shine_and_it_warns_once),
        stage_test(lights_with_senseless_values_leave_the_others_alone),
        stage_test(vertex_lit_surfaces_blend_the_light_at_their_corners),
        stage_test(mirrored_and_two_sided_meshes_take_a_lamp_on_the_side_that_shows),
        stage_test(a_models_own_lights_shine_from_its_nodes),
    };
    return cmocka_run_group_tests_name("lamps", tests, NULL, NULL);
}
