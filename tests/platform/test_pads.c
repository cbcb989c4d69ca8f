// SDL's virtual pads, through a window and an app to actions, and back as rumble.
#include "support/test.h"

#include <SDL.h>
#include <tern/input.h>
#include <tern/platform/feature.h>

typedef struct Virtual {
    SDL_Joystick *joystick;
    Uint16 low, high;
} Virtual;

static TernApp *app;
static TernWindow *window;

static int note_rumble(void *user, Uint16 low, Uint16 high)
{
    Virtual *pad = user;
    pad->low = low;
    pad->high = high;
    return 0;
}

static void frame(void)
{
    if (!tern_app_frame(app, 1.0 / 60)) {
        fail_msg("%s", tern_error());
    }
}

static void plug(Virtual *pad, const char *name, Uint16 vendor, Uint16 product)
{
    const SDL_VirtualJoystickDesc desc = {.version = SDL_VIRTUAL_JOYSTICK_DESC_VERSION,
                                          .type = SDL_JOYSTICK_TYPE_GAMECONTROLLER,
                                          .naxes = SDL_CONTROLLER_AXIS_MAX,
                                          .nbuttons = SDL_CONTROLLER_BUTTON_MAX,
                                          .vendor_id = vendor,
                                          .product_id = product,
                                          .name = name,
                                          .userdata = pad,
                                          .Rumble = note_rumble};
    *pad = (Virtual){.joystick = SDL_JoystickOpen(SDL_JoystickAttachVirtualEx(&desc))};
    assert_non_null(pad->joystick);
    SDL_JoystickSetVirtualAxis(pad->joystick, SDL_CONTROLLER_AXIS_TRIGGERLEFT, SDL_JOYSTICK_AXIS_MIN);
    SDL_JoystickSetVirtualAxis(pad->joystick, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, SDL_JOYSTICK_AXIS_MIN);
    frame();
}

static void unplug(const Virtual *pad)
{
    for (int device = 0; device < SDL_NumJoysticks(); device++) {
        if (SDL_JoystickGetDeviceInstanceID(device) == SDL_JoystickInstanceID(pad->joystick)) {
            assert_int_equal(SDL_JoystickDetachVirtual(device), 0);
        }
    }
    frame();
    SDL_JoystickClose(pad->joystick);
}

static void press(const Virtual *pad, SDL_GameControllerButton button, Uint8 down)
{
    assert_int_equal(SDL_JoystickSetVirtualButton(pad->joystick, button, down), 0);
    frame();
}

static void push(const Virtual *pad, SDL_GameControllerAxis axis, Sint16 value)
{
    assert_int_equal(SDL_JoystickSetVirtualAxis(pad->joystick, axis, value), 0);
    frame();
}

static TernAction action(uint32_t player, const char *name)
{
    return tern_player_action(tern_resource(tern_app_world(app), TernInput), player, name);
}

static int open_app(void **state)
{
    (void)state;
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    // A person's own pads stay out of it.
    SDL_SetHint(SDL_HINT_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT, "0x1234/0x0001,0x054c/0x0ce6");
    app = tern_app_create_bare(&(TernAppDesc){.threads = 1, .headless = true});
    tern_app_add_feature(app, tern_input_feature(), NULL);
    tern_app_add_feature(app, tern_controls_feature(), NULL);
    tern_app_add_feature(app, tern_platform_feature(), NULL);
    for (uint32_t player = 0; player < 2; player++) {
        tern_bind(app, "jump", TERN_PAD_SOUTH, .player = player);
        tern_bind(app, "walk", TERN_PAD_LEFT_Y, .player = player, .dead_zone = 0.25f);
        tern_bind(app, "brake", TERN_PAD_LEFT_TRIGGER, .player = player, .dead_zone = -1);
    }
    window = tern_window_create(&(TernWindowDesc){.width = 16, .height = 16, .hidden = true});
    tern_edit_resource(tern_app_world(app), TernDisplay)->window = window;
    frame();
    return window ? 0 : -1;
}

static int close_app(void **state)
{
    (void)state;
    tern_app_destroy(app);
    tern_window_destroy(window);
    return 0;
}

TEST(buttons_sticks_and_triggers_drive_actions)
{
    Virtual pad;
    plug(&pad, "First", 0x1234, 1);
    assert_true(tern_controls(app)->pressed[TERN_PAD_CONNECTED]);
    assert_string_equal(tern_controls(app)->pads[0].name, "First");
    press(&pad, SDL_CONTROLLER_BUTTON_A, 1);
    assert_true(action(0, "jump").pressed && !action(1, "jump").down);
    press(&pad, SDL_CONTROLLER_BUTTON_A, 0);
    assert_true(action(0, "jump").released);

    // SDL's Y points down. Half of the travel is a third of what lies past the dead zone.
    push(&pad, SDL_CONTROLLER_AXIS_LEFTY, -16384);
    assert_near(action(0, "walk").value, 1.0 / 3, 1e-4);
    push(&pad, SDL_CONTROLLER_AXIS_LEFTY, SDL_JOYSTICK_AXIS_MIN);
    assert_near(action(0, "walk").value, 1, 0);
    push(&pad, SDL_CONTROLLER_AXIS_LEFTY, 8000);
    assert_false(action(0, "walk").down || action(0, "brake").down);
    push(&pad, SDL_CONTROLLER_AXIS_TRIGGERLEFT, 0);
    assert_near(action(0, "brake").value, 0.5, 1e-4);
    unplug(&pad);
}

TEST(a_pad_that_goes_lets_go_and_the_next_one_takes_its_player)
{
    Virtual first, second;
    plug(&first, "First", 0x1234, 1);
    plug(&second, "Second", 0x1234, 1);
    press(&first, SDL_CONTROLLER_BUTTON_A, 1);
    press(&second, SDL_CONTROLLER_BUTTON_A, 1);
    assert_true(action(1, "jump").pressed && !action(0, "jump").pressed);
    unplug(&first);
    assert_true(action(0, "jump").released && action(1, "jump").down);
    assert_false(tern_controls(app)->pads[0].connected);

    plug(&first, "PS5 Controller", 0x054c, 0x0ce6);
    press(&first, SDL_CONTROLLER_BUTTON_A, 1);
    assert_true(action(0, "jump").pressed);
    const TernBindingLabel label = tern_controls_label(tern_controls(app), &(TernBinding){.control = TERN_PAD_SOUTH});
    assert_string_equal(label.text, "Cross");
    unplug(&first);
    unplug(&second);
}

TEST(rumble_reaches_one_players_pad_and_ends)
{
    Virtual first, second;
    plug(&first, "First", 0x1234, 1);
    plug(&second, "Second", 0x1234, 1);
    tern_controls(app)->rumble = 0.5f;
    tern_send(tern_app_world(app), (TernRumble, .player = 1, .low = 1, .high = 0.5f, .seconds = 0.02f));
    const uint64_t since = tern_clock_ns();
    frame();
    assert_near(second.low, 65535 * 0.5, 1);
    assert_near(second.high, 65535 * 0.25, 1);
    assert_int_equal(first.low, 0);
    while (second.low || second.high) {
        assert_true(tern_clock_ns() - since < 30000000000u);
        SDL_Delay(2);
        frame();
    }
    assert_true(tern_clock_ns() - since >= 19000000);
    unplug(&first);
    unplug(&second);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(buttons_sticks_and_triggers_drive_actions),
        cmocka_unit_test(a_pad_that_goes_lets_go_and_the_next_one_takes_its_player),
        cmocka_unit_test(rumble_reaches_one_players_pad_and_ends),
    };
    return cmocka_run_group_tests(tests, open_app, close_app);
}
