/// Input as named actions. Frames turn keys and buttons into changes of actions, which reach the simulation in each
/// tick's input record. So a press shorter than a tick is still seen, exactly once.
///
/// What the player does while TernFrame.paused is set never reaches a tick. After a pause, and after a snapshot is
/// restored, bound actions take the values of the controls that are held.
#ifndef TERN_INPUT_H
#define TERN_INPUT_H

#include <tern/app.h>
#include <tern/input/controls.h>

enum {
    TERN_MAX_ACTIONS = 128, ///< That are held or changing in one tick, over all players. More are ignored.
};

/// One action in one tick.
TERN_STRUCT(TernAction,        //
            (float, value),    ///< 0 at rest. A key gives its binding's scale; several are summed and kept in -1 to 1.
            (bool, down),      ///< The value is not 0.
            (bool, pressed),   ///< It left 0 since the last tick, whatever it is now.
            (bool, released)); ///< It came back to 0 since the last tick.

/// The value is the sum of what is held and what is fleeting.
TERN_STRUCT(TernActionSlot, (uint64_t, action), (uint32_t, player), (float, held), (float, fleeting),
            (TernAction, state));

/// The actions of the running tick, set by the system "input" in TERN_FIRST. Read them with tern_action.
TERN_RESOURCE(TernInput, (uint32_t, count), (TernActionSlot, slots, TERN_MAX_ACTIONS));

/// An action of player 0. One that nothing drives is at rest.
TERN_API TernAction tern_action(const TernInput *input, const char *action);
TERN_API TernAction tern_player_action(const TernInput *input, uint32_t player, const char *action);

/// What the input record holds. Send or post one to drive an action yourself, as for a pick or a bot.
TERN_EVENT(TernActionChange,   //
           (uint64_t, action), ///< tern_hash_string of its name.
           (uint32_t, player), //
           (float, value),     //
           (bool, fleeting));  ///< The value adds up within the tick, and is gone in the next, like mouse motion.

typedef struct TernBinding {
    const char *action;
    TernControl control;
    float scale; ///< Default 1. Bind one key with -1 and another with 1 to make an axis.
    uint32_t player;
} TernBinding;

/// Lets a control drive an action: `tern_bind(app, "jump", TERN_KEY_SPACE)`. Between frames only.
#define tern_bind(app, name, ...) tern_input_bind((app), &(TernBinding){.action = (name), .control = __VA_ARGS__})
TERN_API void tern_input_bind(TernApp *app, const TernBinding *binding);
/// Removes every binding of the action, which comes to rest.
TERN_API void tern_input_unbind(TernApp *app, const char *action);

/// What devices send, in TERN_FRAME_INPUT before the system "controls": 1 or 0 for a key or button, the distance for
/// motion and the wheel, and the place for the pointer.
TERN_EVENT(TernControlEvent, presentation, (int, control), (float, value));

/// The controls as frames see them, for what is not part of the simulation, such as a free camera.
TERN_RESOURCE(TernControls, presentation,          //
              (float, value, TERN_CONTROL_COUNT),  ///< By TernControl. Motion and the wheel are this frame's sums.
              (bool, pressed, TERN_CONTROL_COUNT), ///< Since the last frame.
              (bool, released, TERN_CONTROL_COUNT));

/// "input": TernInput. A default feature.
TERN_API const TernFeature *tern_input_feature(void);
/// "controls": TernControls and bindings. A default presentation feature.
TERN_API const TernFeature *tern_controls_feature(void);

#endif
