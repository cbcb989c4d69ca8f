// The default keys and buttons.
#include "stage.h"

#define FRAME .frame_only = true
#define PHOTO .context = "photo", FRAME
#define BIND(name, ...)                          \
    {                                            \
        .action = (name), .control = __VA_ARGS__ \
    }

static const TernBinding bindings[] = {
    BIND("forward", TERN_KEY_UP),
    BIND("forward", TERN_KEY_W),
    BIND("forward", TERN_PAD_UP),
    BIND("forward", TERN_PAD_LEFT_STICK_UP),
    BIND("back", TERN_KEY_DOWN),
    BIND("back", TERN_KEY_S),
    BIND("back", TERN_PAD_DOWN),
    BIND("back", TERN_PAD_LEFT_STICK_DOWN),
    BIND("left", TERN_KEY_LEFT),
    BIND("left", TERN_KEY_A),
    BIND("left", TERN_PAD_LEFT),
    BIND("left", TERN_PAD_LEFT_STICK_LEFT),
    BIND("right", TERN_KEY_RIGHT),
    BIND("right", TERN_KEY_D),
    BIND("right", TERN_PAD_RIGHT),
    BIND("right", TERN_PAD_LEFT_STICK_RIGHT),
    BIND("jump", TERN_KEY_SPACE),
    BIND("jump", TERN_KEY_ALT),
    BIND("jump", TERN_PAD_WEST),
    BIND("action", TERN_KEY_CONTROL),
    BIND("action", TERN_KEY_F),
    BIND("action", TERN_PAD_SOUTH),
    BIND("walk", TERN_KEY_SHIFT),
    BIND("walk", TERN_PAD_RIGHT_SHOULDER),
    BIND("roll", TERN_KEY_R),
    BIND("roll", TERN_KEY_END),
    BIND("roll", TERN_PAD_EAST),
    BIND("look", TERN_KEY_C),
    BIND("look", TERN_KEY_NUMPAD_0),
    BIND("look", TERN_PAD_LEFT_SHOULDER),
    BIND("step_left", TERN_KEY_Q),
    BIND("step_left", TERN_KEY_DELETE),
    BIND("step_left", TERN_PAD_LEFT_TRIGGER, .threshold = 0.4f),
    BIND("step_right", TERN_KEY_E),
    BIND("step_right", TERN_KEY_PAGE_DOWN),
    BIND("step_right", TERN_PAD_RIGHT_TRIGGER, .threshold = 0.4f),

    BIND("menu", TERN_KEY_ESCAPE, FRAME),
    BIND("menu", TERN_PAD_START, FRAME),
    BIND("quick_save", TERN_KEY_F5, FRAME),
    BIND("quick_load", TERN_KEY_F9, FRAME),
    BIND("photo", TERN_KEY_P, FRAME),
    BIND("photo", TERN_PAD_BACK, FRAME),
    BIND("original_look", TERN_KEY_F2, FRAME),

    BIND("photo_done", TERN_KEY_P, PHOTO),
    BIND("photo_done", TERN_KEY_ESCAPE, PHOTO),
    BIND("photo_done", TERN_PAD_BACK, PHOTO),
    BIND("photo_take", TERN_KEY_SPACE, PHOTO),
    BIND("photo_take", TERN_PAD_SOUTH, PHOTO),
    BIND("photo_forward", TERN_KEY_W, PHOTO),
    BIND("photo_forward", TERN_KEY_S, .scale = -1, PHOTO),
    BIND("photo_forward", TERN_PAD_LEFT_Y, PHOTO),
    BIND("photo_right", TERN_KEY_D, PHOTO),
    BIND("photo_right", TERN_KEY_A, .scale = -1, PHOTO),
    BIND("photo_right", TERN_PAD_LEFT_X, PHOTO),
    BIND("photo_up", TERN_KEY_E, PHOTO),
    BIND("photo_up", TERN_KEY_Q, .scale = -1, PHOTO),
    BIND("photo_up", TERN_PAD_RIGHT_TRIGGER, PHOTO),
    BIND("photo_up", TERN_PAD_LEFT_TRIGGER, .scale = -1, PHOTO),
    BIND("photo_fast", TERN_KEY_SHIFT, PHOTO),
    BIND("photo_fast", TERN_PAD_RIGHT_SHOULDER, PHOTO),
    BIND("photo_turn", TERN_KEY_RIGHT, PHOTO),
    BIND("photo_turn", TERN_KEY_LEFT, .scale = -1, PHOTO),
    BIND("photo_turn", TERN_PAD_RIGHT_X, PHOTO),
    BIND("photo_tilt", TERN_KEY_UP, PHOTO),
    BIND("photo_tilt", TERN_KEY_DOWN, .scale = -1, PHOTO),
    BIND("photo_tilt", TERN_PAD_RIGHT_Y, PHOTO),
    BIND("photo_zoom", TERN_KEY_EQUALS, PHOTO),
    BIND("photo_zoom", TERN_KEY_MINUS, .scale = -1, PHOTO),
    BIND("photo_zoom", TERN_PAD_UP, PHOTO),
    BIND("photo_zoom", TERN_PAD_DOWN, .scale = -1, PHOTO),
    BIND("photo_wheel", TERN_MOUSE_WHEEL_Y, PHOTO),
    BIND("photo_drag", TERN_MOUSE_LEFT, PHOTO),
    BIND("photo_drag_x", TERN_MOUSE_MOTION_X, PHOTO),
    BIND("photo_drag_y", TERN_MOUSE_MOTION_Y, PHOTO),
};

void tomb_bind_defaults(TernApp *app)
{
    for (size_t i = 0; i < TERN_COUNT(bindings); i++) {
        tern_controls_bind(tern_controls(app), &bindings[i]);
    }
}
