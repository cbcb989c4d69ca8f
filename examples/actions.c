// Input actions: the game asks for "walk" and "jump", and knows nothing of keys.
#include <stdio.h>
#include <tern/tern.h>

TERN_COMPONENT(Runner, (float, x), (int, jumps));

TERN_SYSTEM(control, write(Runner, runner), res(TernInput, input), res(TernTime, time))
{
    runner->x += 6 * tern_action(input, "walk").value * time->dt;
    if (tern_action(input, "jump").pressed) {
        runner->jumps++;
    }
}

TERN_SYSTEM(report, read(Runner, runner))
{
    printf("%.1f m along, %d jump\n", (double)runner->x, runner->jumps);
}

// This stands in for a keyboard: a window sends the same events.
TERN_SYSTEM(press_keys, res(TernTime, time), send(TernControlEvent), world(world))
{
    if (time->tick == 0) {
        tern_send(world, (TernControlEvent, .control = TERN_KEY_D, .value = 1));
    } else if (time->tick == 30) {
        // Down and up again between two ticks. It still counts, once.
        tern_send(world, (TernControlEvent, .control = TERN_KEY_SPACE, .value = 1));
        tern_send(world, (TernControlEvent, .control = TERN_KEY_SPACE, .value = 0));
    } else if (time->tick == 60) {
        tern_send(world, (TernControlEvent, .control = TERN_KEY_D, .value = 0));
        tern_send(world, (TernControlEvent, .control = TERN_KEY_A, .value = 1));
    } else if (time->tick == 80) {
        tern_send(world, (TernControlEvent, .control = TERN_KEY_A, .value = 0));
        tern_quit(world, 0);
    }
}

int main(int argc, char **argv)
{
    TernApp *app = tern_app_create(&(TernAppDesc){.argc = argc, .argv = argv, .headless = true});
    tern_bind(app, "walk", TERN_KEY_A, .scale = -1);
    tern_bind(app, "walk", TERN_KEY_D);
    tern_bind(app, "jump", TERN_KEY_SPACE);
    tern_bind(app, "jump", TERN_MOUSE_LEFT);

    tern_spawn(tern_app_world(app), (Runner));
    tern_add_system(app, control);
    tern_add_system(app, report, .stage = TERN_TEARDOWN);
    tern_add_system(app, press_keys, .stage = TERN_FRAME_INPUT, .before = {"controls"});
    return tern_app_run(app);
}
