// Fog, against its density summed step by step along each ray.
#include "stage.h"

#define FLOOR_COLOR TERN_RGB(0xc04010)

typedef struct Scene {
    TernFog fog;
    TernVec3 eye;
    bool flat; // The camera has no perspective.
} Scene;

static double clearness(const TernFog *fog, TernVec3 from, TernVec3 to)
{
    const double length = tern_vec3_distance(from, to), way = fmax(length - fog->start, 0);
    double depth = 0;
    for (int i = 0; i < 100; i++) {
        const double y = from.y + (to.y - from.y) * (fog->start + way * (i + 0.5) / 100) / length;
        depth += way / 100 * fog->density * (fog->thickness > 0 ? exp((fog->height - y) / fog->thickness) : 1);
    }
    return exp(-depth) * (fog->end > 0 ? fmax(1 - way / (fog->end - fog->start), 0) : 1);
}

static bool foggy_floor(const void *user, TernRay ray, TernVec3 *light)
{
    const Scene *scene = user;
    TernVec3 hit;
    if (!meet_plane(ray, tern_vec3(0, 0, 0), tern_vec3(0, 1, 0), &hit) || tern_vec3_length(hit) > 200) {
        return false;
    }
    const float depth = tern_vec3_dot(tern_vec3_sub(hit, scene->eye), ray.direction);
    const TernVec3 from = scene->flat ? tern_vec3_add_scaled(hit, ray.direction, -depth) : scene->eye;
    *light = tern_vec3_lerp(light_of(scene->fog.color, 1), light_of(FLOOR_COLOR, 1),
                            (float)clearness(&scene->fog, from, hit));
    return true;
}

static TernEntity add_floor(Rig *rig)
{
    return tern_spawn(rig->world, (TernModel, .asset = TERN_PLANE, .tint = FLOOR_COLOR, .unlit = true),
                      (TernTransform, .scale = {500, 1, 500}));
}

RIG_TEST(fog_takes_light_by_its_density_along_the_way)
{
    const TernEntity floor = add_floor(rig);
    const TernColor8 color = TERN_RGB(0x6090c0);
    const TernFog fogs[] = {
        {color, .density = 0.03f, .start = 2, .thickness = 3, .height = 1},
        {color, .density = 0},
        {color, .density = 0.05f},
        {color, .density = 0.05f, .start = 9},
        {color, .start = 8, .end = 30},
        {color, .density = 0.2f, .thickness = 2},
        {color, .density = 0.01f, .start = 3, .end = 60, .thickness = 5, .height = 8},
    };
    for (size_t i = 0; i < TERN_COUNT(fogs); i++) {
        const Scene scene = {fogs[i], {1, 4, 9}, i == 0};
        tern_set_resource(rig->world, copy(TernFog, fogs[i]));
        stage_look(rig, scene.eye, tern_vec3(0, 0, 0), scene.flat ? 0 : 0.9f);
        assert_picture(rig, foggy_floor, &scene, 2);
    }
    tern_set(rig->world, floor, (TernRenderState, .fog = TERN_OFF));
    assert_picture(rig, foggy_floor, &((Scene){.eye = {1, 4, 9}}), 1);
}

RIG_TEST(fog_without_a_colour_takes_that_of_the_background_or_the_sky)
{
    add_floor(rig);
    const Scene scene = {{TERN_RGB(0x204080), .density = 0.05f}, {0, 3, 0}, false};
    tern_set_resource(rig->world, (TernFog, .density = scene.fog.density));
    tern_edit(rig->world, rig->camera, TernCamera)->background = scene.fog.color;
    stage_look(rig, scene.eye, tern_vec3(0, 3, -1), 0.5f);
    assert_picture(rig, foggy_floor, &scene, 2);

    // The floor ends far past the fog's end, so the horizon leaves no line.
    tern_edit(rig->world, rig->camera, TernCamera)->background = (TernColor8){0};
    tern_set_resource(rig->world, (TernFog, .end = 20));
    stage_look(rig, scene.eye, tern_vec3(0, 3, -1), 0.02f);
    rig_frame(rig, 0);
    const TernColor8 sky = rig->pixels[SIDE / 2 - 1][SIDE / 2];
    assert_true(sky.b > sky.r && sky.r > 150);
    stage_look(rig, scene.eye, tern_vec3(0, 3, -1), 0.5f);
    rig_frame(rig, 0);
    assert_pixel(rig, 0, -0.2f, sky.r, sky.g, sky.b);

    TernColor8 even = scene.fog.color;
    tern_set_resource(
        rig->world, (TernSky, .image = tern_asset_from_image(rig->world, "even", &(TernImageData){1, 1, &even, NULL})));
    tern_set_resource(rig->world, (TernFog, .density = scene.fog.density));
    assert_picture(rig, foggy_floor, &scene, 2);
}

int run_fog_tests(void)
{
    const struct CMUnitTest tests[] = {
        stage_test(fog_takes_light_by_its_density_along_the_way),
        low_stage_test(fog_without_a_colour_takes_that_of_the_background_or_the_sky),
    };
    return cmocka_run_group_tests_name("fog", tests, NULL, NULL);
}
