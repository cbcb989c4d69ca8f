// A main view, a map in its corner with markers of its own, and a screen that shows what a third camera sees.
#include <tern/tern.h>

enum {
    WORLD = 1,
    MARKERS = 2,
    SCREEN = 4, // The third camera cannot see the texture that it draws.
};

TERN_TAG(Driver);

TERN_SYSTEM(setup, commands(world))
{
    tern_spawn(world, (TernTransform, .position = {0, 3.5f, 8}),
               (TernCamera, .look_at = {0, 1, 0}, .layers = WORLD | SCREEN));
    tern_spawn(world, (TernTransform, .position = {0, 20, 0.01f}),
               (TernCamera, .look_at = {0, 0, 0}, .orthographic_height = 11, .order = 1,
                .viewport = {0.76f, 0.04f, 0.22f, 0.36f}));
    tern_spawn(world, (TernSun));
    tern_spawn(world, (TernModel, .asset = TERN_PLANE, .tint = TERN_RGB(0x6a9058)),
               (TernTransform, .scale = {12, 1, 12}));

    // Beyond 9 m a post is a box, and beyond 30 m it is gone.
    for (int i = 0; i < 12; i++) {
        const float angle = TERN_PI * (float)i / 6;
        tern_spawn(
            world,
            (TernModel, .asset = TERN_CYLINDER, .tint = tern_color_pack(tern_color_from_hsv((float)i / 12, 0.6f, 1))),
            (TernTransform, .position = {4 * tern_sin(angle), 0.5f, 4 * tern_cos(angle)}, .scale = {0.3f, 1, 0.3f}),
            (TernDetail, .levels = {{TERN_CUBE, 9}, {{0}, 30}}));
    }

    const TernAsset feed = tern_asset(world, "dashboard camera");
    const TernEntity car = tern_spawn(world, (TernModel, .asset = TERN_CUBE, .tint = TERN_RGB(0xd04030)), (Driver),
                                      (TernTransform, .position = {2.5f, 0.5f, 0}));
    tern_spawn(world, (TernParent, .entity = car),
               (TernCamera, .texture = feed, .texture_width = 320, .texture_height = 180, .layers = WORLD));
    tern_spawn(world, (TernParent, .entity = car),
               (TernModel, .asset = TERN_QUAD, .unlit = true, .tint = TERN_RGB(0xffff00)), (TernBillboard),
               (TernTransform, .position = {0, 2, 0}), (TernRenderState, .layers = MARKERS));
    tern_spawn(world, (TernModel, .asset = TERN_QUAD, .unlit = true), (TernMaterial, .color_map = feed),
               (TernTransform, .position = {-1, 2.6f, -5}, .scale = {4.8f, 2.7f, 1}),
               (TernRenderState, .layers = SCREEN));
}

TERN_SYSTEM(drive, write(TernTransform, t), with(Driver), res(TernTime, time))
{
    tern_translate(t, tern_vec3_scale(tern_transform_forward(t), 2.5f * time->dt));
    tern_rotate_y(t, time->dt);
}

int main(int argc, char **argv)
{
    TernApp *app = tern_app_create(&(TernAppDesc){.title = "Cameras", .argc = argc, .argv = argv});
    tern_add_system(app, setup, .stage = TERN_STARTUP);
    tern_add_system(app, drive);
    return tern_app_run(app);
}
