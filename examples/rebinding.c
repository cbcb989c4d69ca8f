// A settings page on the terminal: it lists the bindings, waits for a key for "jump", and settles the conflict.
// Run it twice with `--bindings FILE`, and the second run begins with the change.
#include <stdio.h>
#include <tern/tern.h>

static void list_bindings(const TernControls *controls)
{
    size_t count = 0;
    const TernBinding *bindings = tern_controls_bindings(controls, &count);
    for (size_t i = 0; i < count; i++) {
        const TernBindingLabel label = tern_controls_label(controls, &bindings[i]);
        printf("%s: %s%s", bindings[i].action, label.text[0] ? label.text : "nothing", i + 1 < count ? ", " : "\n");
    }
}

TERN_SYSTEM(settings_page, world(world), write_res(TernControls, controls))
{
    const size_t row = 0;
    if (tern_frame_action(controls, 0, "change").pressed) {
        size_t count = 0;
        list_bindings(controls);
        printf("Press a key for jump\n");
        tern_controls_listen(controls, &tern_controls_bindings(controls, &count)[row]);
    }
    TernBinding heard;
    if (tern_controls_heard(controls, &heard) == TERN_LISTEN_HEARD) {
        const size_t rival = tern_controls_conflict(controls, &heard, 0);
        if (rival != TERN_NO_BINDING) {
            tern_controls_change(controls, rival, &(TernBinding){.control = TERN_NO_CONTROL});
        }
        tern_controls_change(controls, row, &heard);
        list_bindings(controls);
        tern_quit(world, 0);
    }
}

// This stands in for the player, who presses Enter and then C.
TERN_SYSTEM(press_keys, world(world), res(TernFrame, frame), send(TernControlEvent))
{
    const int key = frame->index == 1 ? TERN_KEY_ENTER : TERN_KEY_C;
    tern_send(world, (TernControlEvent, .control = key, .value = 1));
    tern_send(world, (TernControlEvent, .control = key, .value = 0));
}

int main(int argc, char **argv)
{
    TernApp *app = tern_app_create(&(TernAppDesc){.argc = argc, .argv = argv, .headless = true, .title = "Rebinding"});
    tern_bind(app, "jump", TERN_KEY_SPACE);
    tern_bind(app, "jump", TERN_PAD_SOUTH);
    tern_bind(app, "crouch", TERN_KEY_C, .toggle = true);
    tern_bind(app, "change", TERN_KEY_ENTER, .context = "menu", .frame_only = true);
    tern_enter_context(tern_controls(app), "menu", .exclusive = true);

    tern_add_system(app, press_keys, .stage = TERN_FRAME_INPUT, .before = {"controls"});
    tern_add_system(app, settings_page, .stage = TERN_FRAME_INPUT, .after = {"controls"});
    return tern_app_run(app);
}
