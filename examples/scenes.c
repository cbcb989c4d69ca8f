// A scene from a file, with prefabs in it, and a system that spawns one more. See yard/yard.yaml.
#include <stdio.h>
#include <tern/tern.h>

TERN_COMPONENT(Spin, (float, speed));

TERN_SYSTEM(set_up, commands(world))
{
    if (!tern_spawn_scene(world, tern_asset(world, "yard/yard.yaml"))) {
        tern_quit(world, 1);
    }
}

TERN_SYSTEM(reinforce, commands(world), res(TernTime, time))
{
    if (time->tick == 30) {
        tern_spawn_prefab(world, tern_asset(world, "yard/turret.yaml"), (TernTransform, .position = {0, 0, -2}));
    }
}

TERN_SYSTEM(spin, write(TernTransform, transform), read(Spin, spin), res(TernTime, time))
{
    tern_rotate_y(transform, spin->speed * time->dt);
}

TERN_QUERY(Heads, with(Spin));

TERN_SYSTEM(report, world(world), query(Heads, heads), lookup(TernName), lookup(Spin))
{
    const TernEntity east = tern_find_named(world, (TernEntity){0}, "east");
    const Spin *head = tern_get(world, tern_find_named(world, east, "head"), Spin);
    printf("%zu turrets; the east one turns at %g\n", tern_query_count(heads), head ? (double)head->speed : 0);
}

int main(int argc, char **argv)
{
    TernApp *app = tern_app_create(&(TernAppDesc){.title = "Yard", .argc = argc, .argv = argv});
    tern_add_system(app, set_up, .stage = TERN_STARTUP);
    tern_add_system(app, reinforce);
    tern_add_system(app, spin);
    tern_add_system(app, report, .stage = TERN_TEARDOWN);
    return tern_app_run(app);
}
