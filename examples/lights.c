// A day in a minute over a ring of pillars, whose lamps light at dusk. `--ticks 860` is sunset.
#include <tern/tern.h>

enum {
    PILLARS = 10
};

static void place(TernWorld *world, TernAsset shape, TernMaterial material, TernVec3 position, TernVec3 scale)
{
    tern_spawn(world, (TernModel, .asset = shape), copy(TernMaterial, material),
               (TernTransform, .position = position, .scale = scale));
}

TERN_SYSTEM(setup, commands(world))
{
    tern_spawn(world, (TernTransform, .position = {7.5f, 2.4f, 7.2f}), (TernCamera, .look_at = {0, 1.5f, 0}));
    tern_spawn(world, (TernSun));
    tern_spawn(
        world, (TernTransform, .position = {2, 6, 3}),
        (TernSpotLight, .direction = {-2, -5, -3}, .color = TERN_RGB(0xb0d0ff), .intensity = 8, .shadows = true));

    const TernMaterial grass = TERN_VALUE(TernMaterial, .color = TERN_RGB(0x6f8a4a), .roughness = 1);
    const TernMaterial stone = TERN_VALUE(TernMaterial, .color = TERN_RGB(0xc8bca8), .roughness = 0.8f);
    const TernMaterial gold = TERN_VALUE(TernMaterial, .color = TERN_RGB(0xffd890), .metallic = 1, .roughness = 0.1f);
    place(world, TERN_PLANE, grass, tern_vec3(0, 0, 0), tern_vec3(4000, 1, 4000));
    place(world, TERN_CYLINDER, stone, tern_vec3(0, 0.1f, 0), tern_vec3(11, 0.2f, 11));
    place(world, TERN_SPHERE, gold, tern_vec3(0, 1.2f, 0), tern_vec3(2, 2, 2));
    for (int i = 0; i < PILLARS; i++) {
        const TernVec2 out = tern_vec2_from_angle(TERN_TAU * ((float)i + 0.65f) / PILLARS);
        place(world, TERN_CYLINDER, stone, tern_vec3(4.6f * out.x, 1.6f, 4.6f * out.y), tern_vec3(0.5f, 2.8f, 0.5f));
        place(world, TERN_CUBE, stone, tern_vec3(4.6f * out.x, 3.1f, 4.6f * out.y), tern_vec3(0.7f, 0.2f, 0.7f));
        tern_spawn(world,
                   (TernTransform, .position = {3.9f * out.x, 0.8f, 3.9f * out.y}, .scale = {0.12f, 0.12f, 0.12f}),
                   (TernModel, .asset = TERN_SPHERE), (TernMaterial, .emissive = TERN_RGB(0xffa850)),
                   (TernPointLight, .color = TERN_RGB(0xffa850), .range = 4));
    }
}

// From noon on.
static TernVec3 toward_sun(const TernTime *time)
{
    const TernVec2 hour = tern_vec2_from_angle(TERN_TAU * (float)time->seconds / 60);
    return tern_vec3(-0.92f * hour.y - 0.2f * hour.x, 0.75f * hour.x, -0.4f * hour.y + 0.6f * hour.x);
}

TERN_SYSTEM(move_sun, write(TernSun, sun), res(TernTime, time))
{
    sun->direction = tern_vec3_scale(toward_sun(time), -1);
}

TERN_SYSTEM(light_lamps, write(TernPointLight, lamp), write(TernMaterial, bulb), res(TernTime, time))
{
    lamp->intensity = 0.5f * tern_smoothstep(-0.1f, 0.05f, -toward_sun(time).y);
    bulb->emissive_strength = 16 * lamp->intensity;
}

int main(int argc, char **argv)
{
    TernApp *app = tern_app_create(&(TernAppDesc){.title = "Lights", .argc = argc, .argv = argv});
    tern_set_resource(tern_app_world(app), (TernFog, .density = 0.006f, .thickness = 12));
    tern_add_system(app, setup, .stage = TERN_STARTUP);
    tern_add_system(app, move_sun);
    tern_add_system(app, light_lamps);
    return tern_app_run(app);
}
