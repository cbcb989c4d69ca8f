// Keys 1 to 5 switch ambient occlusion, bloom, outlines, FXAA and MSAA. A pass of the game's own darkens the corners,
// and debug lines mark the lamp's path.
#include <tern/tern.h>

static const char VIGNETTE[] =
    "vec4 pass(vec2 uv)\n"
    "{\n"
    "    float shade = 1.0 - pass_values.x * smoothstep(0.3, 0.8, distance(uv, vec2(0.5)));\n"
    "    return picture_color(uv) * vec4(vec3(shade), 1.0);\n"
    "}\n";

TERN_TAG(Lamp);

static void place(TernWorld *world, TernAsset shape, uint32_t color, TernVec3 position, TernVec3 size)
{
    tern_spawn(world, (TernModel, .asset = shape, .tint = TERN_RGB(color)),
               (TernTransform, .position = position, .scale = size));
}

TERN_SYSTEM(setup, commands(world))
{
    tern_spawn(world, (TernTransform, .position = {3.2f, 2.2f, 4.4f}), (TernCamera, .look_at = {-0.3f, 0.7f, 0}),
               (TernPostEffects, .outline_color = {30, 24, 40, 220},
                .passes = {{.shader = tern_asset(world, "vignette"), .values.x = 0.5f, .on_light = true}}));
    tern_spawn(world, (TernSun, .direction = {1, -1.2f, -1.5f}));
    place(world, TERN_PLANE, 0xd8d2c4, tern_vec3(0, 0, 0), tern_vec3(2000, 1, 2000));
    place(world, TERN_CUBE, 0xe8e2d8, tern_vec3(0, 1, -2.2f), tern_vec3(6, 2, 0.4f));
    place(world, TERN_CUBE, 0xe8e2d8, tern_vec3(-2.8f, 1, 0), tern_vec3(0.4f, 2, 4));
    for (int step = 0; step < 5; step++) {
        const float height = 1.5f - 0.3f * (float)step;
        place(world, TERN_CUBE, 0xd9a066, tern_vec3(-2.35f + 0.5f * (float)step, height / 2, -1.4f),
              tern_vec3(0.5f, height, 1.2f));
    }
    place(world, TERN_SPHERE, 0xd05848, tern_vec3(0, 0.5f, 0.5f), tern_vec3(1, 1, 1));
    place(world, TERN_CYLINDER, 0x5890c8, tern_vec3(1.6f, 0.5f, -1.4f), tern_vec3(0.9f, 1, 0.9f));
    place(world, TERN_CONE, 0x70a860, tern_vec3(-1.9f, 0.6f, 1), tern_vec3(1, 1.2f, 1));
    tern_spawn(world, (Lamp), (TernModel, .asset = TERN_SPHERE), (TernTransform, .scale = {0.25f, 0.25f, 0.25f}),
               (TernMaterial, .emissive = TERN_RGB(0xffa040), .emissive_strength = 20));
}

TERN_SYSTEM(circle, write(TernTransform, t), with(Lamp), res(TernTime, time), world(world), send(TernDebugLine))
{
    const TernVec2 at = tern_vec2_from_angle((float)time->seconds);
    t->position = tern_vec3(1.3f * at.x, 0.5f, 0.5f + 1.3f * at.y);
    tern_debug_circle(world, tern_vec3(0, 0.5f, 0.5f), tern_vec3(0, 1, 0), 1.3f, TERN_PEN(0x2060ff));
    tern_debug_arrow(world, t->position, tern_vec3_add(t->position, tern_vec3(-at.y, 0, at.x)), TERN_PEN(0xff2080));
}

TERN_SYSTEM(switch_passes, res(TernControls, controls), write_res(TernRenderSettings, settings))
{
    TernSwitch *const passes[] = {&settings->ambient_occlusion, &settings->bloom, &settings->outlines, &settings->fxaa};
    for (int i = 0; i < 4; i++) {
        if (controls->pressed[TERN_KEY_1 + i]) {
            *passes[i] = *passes[i] == TERN_ON ? TERN_OFF : TERN_ON;
        }
    }
    if (controls->pressed[TERN_KEY_5]) {
        settings->samples = settings->samples > 1 ? 1 : 4;
    }
}

int main(int argc, char **argv)
{
    TernApp *app = tern_app_create(&(TernAppDesc){.title = "Post effects", .argc = argc, .argv = argv});
    tern_set_resource(tern_app_world(app), (TernRenderSettings, .samples = 1, .ambient_occlusion = TERN_ON,
                                            .bloom = TERN_ON, .outlines = TERN_ON, .fxaa = TERN_ON));
    tern_set_resource(tern_app_world(app), (TernFog, .density = 0.01f));
    tern_shader_register(tern_app_world(app), &(TernShaderDesc){.name = "vignette", .source = VIGNETTE});
    tern_add_system(app, setup, .stage = TERN_STARTUP);
    tern_add_system(app, circle);
    tern_add_system(app, switch_passes, .stage = TERN_FRAME_UPDATE);
    return tern_app_run(app);
}
