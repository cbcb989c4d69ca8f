// A clip that moves its entity, and a tick that asks where a joint is. It needs no window, as on a server.
#include <stdio.h>
#include <tern/scene.h>

TERN_SYSTEM(setup, commands(world))
{
    tern_spawn(world, (TernModel, .asset = tern_asset(world, "robot.glb")), (TernAnimation, .clip = "WalkForward"),
               (TernRootMotion));
}

TERN_SYSTEM(report, world(world), entity(robot), read(TernTransform, t), with(TernRootMotion), res(TernTime, time),
            TERN_POSE_LOOKUPS)
{
    TernAffine head;
    if (time->tick % 120 == 0 && tern_sample_joint(world, robot, "Head", &head)) {
        printf("%.2f m along, its neck %.1f m up\n", t->position.z, tern_affine_position(&head).y);
    }
    if (time->tick == 240) {
        tern_quit(world, 0);
    }
}

int main(int argc, char **argv)
{
    TernApp *app = tern_app_create(&(TernAppDesc){.argc = argc, .argv = argv, .headless = true});
    tern_add_system(app, setup, .stage = TERN_STARTUP);
    tern_add_system(app, report, .stage = TERN_LAST);
    return tern_app_run(app);
}
