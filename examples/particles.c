// A camp fire: flames, sparks and smoke, with fireworks behind.
#include <tern/tern.h>

static void light_fire(TernWorld *world)
{
    tern_spawn(world, (TernTransform, .position = {0, 0.15f, 0}),
               (TernEmitter, .rate = 160, .lifetime = {0.5f, 1}, .shape = TERN_EMIT_DISC, .extent = {0.5f, 0, 0.5f},
                .speed = {0.1f, 0.4f}, .spread = 0.4f, .gravity = {0, 2, 0}, .size = {0.25f, 0.4f},
                .sizes = {{0, 0.7f}, {0.25f, 1}, {1, 0.2f}}, .additive = true, .brightness = 1.5f, .stretch = 0.1f,
                .colors = {{0, {255, 200, 90, 0}}, {0.15f, {255, 150, 50, 200}}, {1, {200, 40, 10, 0}}}));
    tern_spawn(world, (TernTransform, .position = {0, 0.4f, 0}),
               (TernEmitter, .rate = 20, .lifetime = {1, 2}, .shape = TERN_EMIT_SPHERE, .extent = {0.4f, 0.4f, 0.4f},
                .speed = {1, 2.5f}, .spread = 0.6f, .gravity = {0.5f, 0.3f, 0}, .drag = 1, .size = {0.015f, 0.03f},
                .stretch = 0.05f, .additive = true, .brightness = 8,
                .colors = {{0, {255, 200, 100, 255}}, {1, {255, 70, 10, 0}}}));
    // An age above 0 starts it with its smoke already risen.
    tern_spawn(world, (TernTransform, .position = {0, 0.9f, 0}),
               (TernEmitter, .rate = 14, .age = 5, .lifetime = {3, 5}, .speed = {0.5f, 0.9f}, .spread = 0.35f,
                .gravity = {0.2f, 0.2f, 0}, .drag = 0.5f, .size = {0.4f, 0.6f}, .sizes = {{0, 1}, {1, 3.5f}},
                .lit = true, .colors = {{0, {90, 85, 80, 0}}, {0.2f, {130, 130, 130, 70}}, {1, {170, 170, 175, 0}}}));
    tern_spawn(world, (TernTransform, .position = {0, 0.7f, 0}),
               (TernPointLight, .color = TERN_RGB(0xff9040), .intensity = 2));
}

TERN_SYSTEM(setup, commands(world), write_res(TernAmbient, ambient))
{
    ambient->intensity = 0.12f;
    tern_spawn(world, (TernTransform, .position = {0, 1.5f, 5}),
               (TernCamera, .look_at = {0, 1.4f, 0}, .background = TERN_RGB(0x0c1226)));
    tern_spawn(world, (TernModel, .asset = TERN_PLANE, .tint = TERN_RGB(0x4a5040)),
               (TernTransform, .scale = {200, 1, 200}));
    for (int i = 0; i < 10; i++) {
        const TernVec2 at = tern_vec2_scale(tern_vec2_from_angle((float)i * TERN_PI / 5), 0.6f);
        tern_spawn(world, (TernModel, .asset = TERN_SPHERE, .tint = TERN_RGB(0x8a8580)),
                   (TernTransform, .position = {at.x, 0.04f, at.y}, .scale = {0.33f, 0.22f, 0.33f}));
    }
    light_fire(world);
}

// One burst each, after which the entity goes.
TERN_SYSTEM(launch, commands(world), res(TernTime, time), random(random))
{
    if (time->tick % 40 == 1) {
        const float x = tern_random_range(random, -14, 14);
        const TernColor8 color = tern_color_pack(tern_color_from_hsv(tern_random_float(random), 0.75f, 1));
        tern_spawn(world, (TernTransform, .position = {x, 8, -20}),
                   (TernEmitter, .burst = 300, .lifetime = {1.2f, 1.8f}, .spread = TERN_PI, .speed = {6, 7},
                    .drag = 1.8f, .gravity = {0, -2, 0}, .size = {0.1f, 0.14f}, .stretch = 0.2f, .additive = true,
                    .brightness = 5,
                    .colors = {{0, {255, 255, 255, 255}}, {0.2f, color}, {1, {color.r, color.g, color.b, 0}}},
                    .despawn = true));
    }
}

int main(int argc, char **argv)
{
    TernApp *app = tern_app_create(&(TernAppDesc){.title = "Particles", .argc = argc, .argv = argv});
    tern_add_system(app, setup, .stage = TERN_STARTUP);
    tern_add_system(app, launch);
    return tern_app_run(app);
}
