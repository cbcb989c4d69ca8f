// A robot that idles, walks and runs in a circle, waves while it does, and carries a lamp. Its footsteps are events.
#include <stdio.h>
#include <tern/tern.h>

TERN_COMPONENT(Runner, (float, speed), (int, steps));

TERN_SYSTEM(setup, commands(world))
{
    tern_spawn(world, (TernTransform, .position = {0, 2, 5}), (TernCamera, .look_at = {0, 0.6f, 0}));
    tern_spawn(world, (TernSun, .direction = {-1, -2, -1}));
    tern_spawn(world, (TernModel, .asset = TERN_PLANE, .tint = TERN_RGB(0x7a9a60)),
               (TernTransform, .scale = {40, 1, 40}));

    const TernEntity robot = tern_spawn(world, (TernModel, .asset = tern_asset(world, "robot.glb")), (Runner),
                                        (TernAnimation, .clip = "Idle"), (TernTransform, .position = {-1.5f, 0, 0}));
    tern_spawn(world, (TernParent, .entity = robot), (TernAnimationLayer, .joint = "ArmR"),
               (TernAnimation, .clip = ""));
    tern_spawn(
        world, (TernParent, .entity = robot), (TernModel, .asset = TERN_SPHERE, .tint = TERN_RGB(0xffd060)),
        (TernAttachment, .joint = "HandL", .offset.position = {0, -0.16f, 0}, .offset.scale = {0.15f, 0.15f, 0.15f}));
}

TERN_SYSTEM(run, write(Runner, runner), write(TernAnimation, animation), write(TernTransform, t), res(TernTime, time))
{
    // Every twelve seconds: one standing, then from a walk at 1 m/s up to a run at 3 m/s.
    const float seconds = (float)(time->tick % 720) * time->dt, haste = tern_clamp((seconds - 4) / 4, 0, 1);
    runner->speed = seconds < 1 ? 0 : 1 + 2 * haste;
    if (runner->speed == 0) {
        tern_animation_play(animation, "Idle", 0.3f);
    } else {
        tern_animation_play_blend(animation, "Walk", "Run", haste, 0.3f);
    }
    // A glTF character faces +Z, which is its entity's back.
    tern_translate(t, tern_vec3_scale(tern_transform_forward(t), -runner->speed * time->dt));
    tern_rotate_y(t, runner->speed * time->dt / 1.5f);
}

TERN_SYSTEM(wave, with(TernAnimationLayer), write(TernAnimation, animation), res(TernTime, time))
{
    tern_animation_play(animation, time->tick % 300 < 150 ? "Wave" : NULL, 0.25f);
}

TERN_SYSTEM(count_steps, world(world), write_lookup(Runner), receive(TernClipEvent, events, count))
{
    for (size_t i = 0; i < count; i++) {
        tern_edit(world, events[i].entity, Runner)->steps++;
    }
}

TERN_SYSTEM(report, read(Runner, runner))
{
    printf("%d steps\n", runner->steps);
}

int main(int argc, char **argv)
{
    TernApp *app = tern_app_create(&(TernAppDesc){.title = "Animation", .argc = argc, .argv = argv});
    tern_add_system(app, setup, .stage = TERN_STARTUP);
    tern_add_system(app, run);
    tern_add_system(app, wave);
    tern_add_system(app, count_steps, .stage = TERN_LAST);
    tern_add_system(app, report, .stage = TERN_TEARDOWN);
    return tern_app_run(app);
}
