// How the yard is shown and played.
#include "yard.h"

static const TernBinding bindings[] = {
    {.action = "forward", .control = TERN_KEY_W},
    {.action = "forward", .control = TERN_KEY_S, .scale = -1},
    {.action = "forward", .control = TERN_PAD_LEFT_Y},
    {.action = "right", .control = TERN_KEY_D},
    {.action = "right", .control = TERN_KEY_A, .scale = -1},
    {.action = "right", .control = TERN_PAD_LEFT_X},
    {.action = "turn", .control = TERN_KEY_RIGHT},
    {.action = "turn", .control = TERN_KEY_LEFT, .scale = -1},
    {.action = "turn", .control = TERN_PAD_RIGHT_X},
    {.action = "tilt", .control = TERN_KEY_UP},
    {.action = "tilt", .control = TERN_KEY_DOWN, .scale = -1},
    {.action = "tilt", .control = TERN_PAD_RIGHT_Y},
    {.action = "look_x", .control = TERN_MOUSE_MOTION_X, .with = {TERN_MOUSE_RIGHT}, .scale = 0.005f},
    {.action = "look_y", .control = TERN_MOUSE_MOTION_Y, .with = {TERN_MOUSE_RIGHT}, .scale = 0.005f},
    {.action = "jump", .control = TERN_KEY_SPACE},
    {.action = "jump", .control = TERN_PAD_SOUTH},
    {.action = "crouch", .control = TERN_KEY_C},
    {.action = "crouch", .control = TERN_PAD_EAST},
    {.action = "run", .control = TERN_KEY_SHIFT},
    {.action = "run", .control = TERN_PAD_LEFT_STICK},
    {.action = "throw", .control = TERN_KEY_F},
    {.action = "throw", .control = TERN_MOUSE_LEFT},
    {.action = "throw", .control = TERN_PAD_RIGHT_SHOULDER},
    {.action = "rewind", .control = TERN_KEY_R, .frame_only = true},
    {.action = "rewind", .control = TERN_PAD_LEFT_SHOULDER, .frame_only = true},
    {.action = "quit", .control = TERN_KEY_ESCAPE, .frame_only = true},
};

TERN_SYSTEM(set_the_scene, commands(world), res(TernDisplay, display), write_res(TernOptions, options))
{
    tern_spawn(world, (TernSun, .direction = {-0.6f, -1, -0.55f}, .shadow_distance = 45));
    tern_spawn(world, (TernTransform, .position = YARD_LOOKOUT), (TernCamera, .look_at = YARD_MIDDLE, .z_far = 500));
    if (display->window) {
        tern_log(TERN_LOG_INFO, "WASD walks, Shift runs, Space jumps, C crouches, the arrows or a right drag look, "
                                "F or a click throws. Hold R to run time backwards.");
    } else if (display->missing && !options->screenshot) {
        options->screenshot = "tern-physics.png";
    }
}

TERN_SYSTEM(quit_when_asked, world(world), res(TernControls, controls))
{
    if (tern_frame_action(controls, 0, "quit").pressed) {
        tern_quit(world, 0);
    }
}

static bool setup(TernApp *app, const void *argument)
{
    (void)argument;
    for (size_t i = 0; i < TERN_COUNT(bindings); i++) {
        tern_controls_bind(tern_controls(app), &bindings[i]);
    }
    return tern_app_add_feature(app, &yard_rewind_feature, NULL) &&
           tern_add_system(app, set_the_scene, .stage = TERN_STARTUP, .after = {"open_window"}) &&
           tern_add_system(app, quit_when_asked, .stage = TERN_FRAME_INPUT, .after = {"controls"});
}

const TernFeature yard_view_feature = {
    .name = "yard_view", .setup = setup, .needs = {"platform", "controls"}, .presentation = true};
