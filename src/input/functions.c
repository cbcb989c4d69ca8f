// What scripts may call: actions and bindings.
#include "app/hooks.h"
#include "input/table.h"

#include <string.h>

TERN_STRUCT(TernBindOptions, (float, scale), (float, dead_zone), (float, threshold), (uint32_t, player),
            (char, context, 64), (bool, inverted), (bool, toggle), (bool, frame_only));

// "Control+S".
static bool read_chord(const char *text, TernBinding *binding)
{
    for (int i = 0;; i++) {
        char name[64] = "";
        const size_t length = strcspn(text, "+");
        memcpy(name, text, TERN_MIN(length, sizeof name - 1));
        binding->control = tern_control_find(name);
        if (!binding->control) {
            return tern_set_error("there is no control \"%s\"; try \"Space\", \"Mouse Left\" or \"Pad South\"", name);
        }
        if (!text[length]) {
            return true;
        }
        if (i == TERN_MAX_MODIFIERS) {
            return tern_set_error("a chord has up to %d controls", TERN_MAX_MODIFIERS + 1);
        }
        binding->with[i] = binding->control;
        text += length + 1;
    }
}

TERN_FUNCTION(bind, write_world(world), text(action), text(control), (TernBindOptions, options, (TernBindOptions){0}))
{
    TernBinding binding = {.action = action,
                           .scale = options.scale,
                           .dead_zone = options.dead_zone,
                           .threshold = options.threshold,
                           .player = options.player,
                           .context = options.context,
                           .inverted = options.inverted,
                           .toggle = options.toggle,
                           .frame_only = options.frame_only};
    if (!read_chord(control, &binding) || !tern_binding_check(&binding)) {
        return false;
    }
    tern_controls_bind(tern_edit_resource(world, TernControls), &binding);
    return true;
}

// A tick sees the actions of its input record, and a frame that has the whole world those of the devices.
static TernAction look_up(const TernWorld *world, const TernInput *input, uint32_t player, const char *action)
{
    if (!tern_is_whole_frame(world)) {
        return tern_player_action(input, player, action);
    }
    return tern_frame_action(tern_resource(world, TernControls), player, action);
}

#define ACTION_FUNCTION(Type, field)                                                                                 \
    TERN_FUNCTION(field, world(world), res(TernInput, input), text(action), (uint32_t, player, 0), result(Type, is)) \
    {                                                                                                                \
        *is = look_up(world, input, player, action).field;                                                           \
        return true;                                                                                                 \
    }
ACTION_FUNCTION(float, value)
ACTION_FUNCTION(bool, down)
ACTION_FUNCTION(bool, pressed)
ACTION_FUNCTION(bool, released)

TERN_FUNCTION(direction, world(world), res(TernInput, input), text(x), text(y), (uint32_t, player, 0),
              result(TernVec2, way))
{
    *way = tern_vec2(look_up(world, input, player, x).value, look_up(world, input, player, y).value);
    *way = tern_vec2_length(*way) > 1 ? tern_vec2_normalize(*way) : *way;
    return true;
}

TERN_FUNCTION(enter_context, write_res(TernControls, controls), text(name), (bool, exclusive, false))
{
    if (!name[0]) {
        return tern_set_error("a context needs a name");
    }
    tern_enter_context(controls, name, .exclusive = exclusive);
    return true;
}

TERN_FUNCTION(leave_context, write_res(TernControls, controls), text(name))
{
    if (!name[0]) {
        return tern_set_error("a context needs a name");
    }
    tern_leave_context(controls, name);
    return true;
}

void tern_input_functions_setup(TernApp *app)
{
    tern_add_function(app, "input.bind", bind, .callers = TERN_CALLERS_SETUP,
                      .help = "Lets a control drive an action.");
    tern_add_function(app, "input.value", value, .help = "An action's value; 0 at rest.");
    tern_add_function(app, "input.down", down, .help = "Whether an action is held.");
    tern_add_function(app, "input.pressed", pressed, .help = "Whether an action has just begun.");
    tern_add_function(app, "input.released", released, .help = "Whether an action has just ended.");
    tern_add_function(app, "input.direction", direction, .help = "Two actions as a direction no longer than 1.");
    tern_add_function(app, "input.enter_context", enter_context, .callers = TERN_CALLERS_FRAMES,
                      .help = "Puts a context of bindings on top.");
    tern_add_function(app, "input.leave_context", leave_context, .callers = TERN_CALLERS_FRAMES,
                      .help = "Takes a context of bindings away.");
}
