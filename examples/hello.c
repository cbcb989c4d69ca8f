#include <tern/tern.h>

TERN_COMPONENT(Spin, (float, speed));

TERN_SYSTEM(setup, commands(world))
{
    tern_spawn(world, (TernTransform, .position = {0, 0.6f, 1.8f}), (TernCamera, .look_at = {0, 0.1f, 0}));
    tern_spawn(world, (TernSun, .direction = {-1, -2, -1}));
    tern_spawn(world, (TernModel, .asset = tern_asset(world, "bird.glb")), (Spin, .speed = 1));
}

TERN_SYSTEM(spin, write(TernTransform, t), read(Spin, s), res(TernTime, time))
{
    tern_rotate_y(t, s->speed * time->dt); // Once for each entity, on every core.
}

int main(int argc, char **argv)
{
    TernApp *app = tern_app_create(&(TernAppDesc){.title = "Hello", .argc = argc, .argv = argv});
    tern_add_system(app, setup, .stage = TERN_STARTUP);
    tern_add_system(app, spin);
    return tern_app_run(app);
}
