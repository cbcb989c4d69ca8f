/// Which controls drive which actions: the game's defaults, contexts, and the player's own changes.
///
/// What the player does while TernFrame.paused is set never reaches a tick. After a pause, and after a snapshot is
/// restored, bound actions take the values of the controls that are held.
#ifndef TERN_INPUT_BINDINGS_H
#define TERN_INPUT_BINDINGS_H

#include <tern/input/devices.h>

enum {
    TERN_MAX_LOCAL_PLAYERS = 32,
    TERN_MAX_MODIFIERS = 2,
};

/// One way to drive an action.
typedef struct TernBinding {
    const char *action;
    TernControl control;                  ///< TERN_NO_CONTROL leaves a slot for the player to fill.
    TernControl with[TERN_MAX_MODIFIERS]; ///< Must be held too. A chord wins over its control's plainer bindings.
    float scale;                          ///< Default 1. Bind one key with -1 and another with 1 to make an axis.
    float dead_zone;     ///< Of a stick, where it is round, or of a trigger. Below 1. Default 0.15; negative for none.
    float threshold;     ///< Makes a stick or trigger a button, which is down past this much travel. At most 1.
    uint32_t player;     ///< Whose action it is, and whose pads drive it.
    const char *context; ///< It works only in this context. Default: the game's own, beneath all others.
    const char *set;     ///< A name under which bindings are switched on and off together.
    bool inverted;       ///< Turns the sign.
    bool toggle;         ///< A press switches the action on, and the next one off.
    bool frame_only;     ///< The action is for tern_frame_action alone, and stays out of ticks and replays.
} TernBinding;

/// Lets a control drive an action by default: `tern_bind(app, "jump", TERN_KEY_SPACE)`. Binding the same controls to
/// it again replaces that binding. Between frames only; a frame system calls tern_controls_bind. Names are copied.
#define tern_bind(app, name, ...) \
    tern_controls_bind(tern_controls(app), &(TernBinding){.action = (name), .control = __VA_ARGS__})
TERN_API void tern_controls_bind(TernControls *controls, const TernBinding *binding);
/// Removes every default binding of the action, which comes to rest.
TERN_API void tern_controls_unbind(TernControls *controls, const char *action);
/// tern_controls_bind for each binding of a YAML file. Null `files` is the disk. Returns false, sets tern_error() and
/// binds nothing if the file is bad.
TERN_API bool tern_controls_bind_file(TernControls *controls, const TernFiles *files, const char *path);
/// Every set is on at first, and all that are on merge.
TERN_API void tern_controls_enable_set(TernControls *controls, const char *set, bool enabled);

// Contexts: a menu over the game.

typedef struct TernContextDesc {
    const char *name;
    uint32_t players; ///< A bit for each. Default all.
    bool exclusive;   ///< Nothing beneath it works. Otherwise it hides only the controls that it binds.
} TernContextDesc;

/// Puts a context on top, unless it has been entered: `tern_enter_context(controls, "menu", .exclusive = true)`.
/// A key that was driving another action must be pressed anew.
#define tern_enter_context(controls, ...) tern_controls_enter((controls), &(TernContextDesc){.name = __VA_ARGS__})
#define tern_leave_context(controls, ...) tern_controls_leave((controls), &(TernContextDesc){.name = __VA_ARGS__})
TERN_API void tern_controls_enter(TernControls *controls, const TernContextDesc *context);
TERN_API void tern_controls_leave(TernControls *controls, const TernContextDesc *context);
TERN_API bool tern_controls_in_context(const TernControls *controls, uint32_t player, const char *context);

// For a settings page. The arrays are valid until a binding changes, and their names as long as the controls.

/// The bindings in force. Those of one action, player and context lie together, in the order of their first binding.
TERN_API const TernBinding *tern_controls_bindings(const TernControls *controls, size_t *count);
/// Likewise, without the player's changes.
TERN_API const TernBinding *tern_controls_defaults(const TernControls *controls, size_t *count);
/// The name of each action once, in the same order.
TERN_API const char *const *tern_controls_actions(const TernControls *controls, size_t *count);

/// What to show for a binding, such as "Control+S": keys as the keyboard's layout has them, and buttons as the latest
/// pad does. Empty for TERN_NO_CONTROL.
typedef struct TernBindingLabel {
    char text[96];
} TernBindingLabel;
TERN_API TernBindingLabel tern_controls_label(const TernControls *controls, const TernBinding *binding);
/// The label of a player's first binding of the action on what was used last: a pad, or else the keys and the mouse.
/// Empty if there is none.
TERN_API TernBindingLabel tern_controls_prompt(const TernControls *controls, uint32_t player, const char *action);

#define TERN_NO_BINDING SIZE_MAX

/// The player's change: replaces the binding in force at `index`, which keeps its action, player and context, or for
/// TERN_NO_BINDING adds one to an action that is bound. Changes are written to the user's settings after the frame,
/// unless the app is headless, and read again in the next run.
TERN_API void tern_controls_change(TernControls *controls, size_t index, const TernBinding *binding);
/// Drops the player's changes to an action, or to all of them for null.
TERN_API void tern_controls_reset(TernControls *controls, uint32_t player, const char *action);
/// The first binding in force from index `from` on that the same press would also drive, to another effect; or
/// TERN_NO_BINDING.
TERN_API size_t tern_controls_conflict(const TernControls *controls, const TernBinding *binding, size_t from);

typedef enum TernListening {
    TERN_LISTEN_IDLE,
    TERN_LISTEN_WAITING,
    TERN_LISTEN_HEARD,
    TERN_LISTEN_CANCELLED, ///< By Escape, or by a pad's Start.
} TernListening;

/// "Press a key": waits for a control or chord to take the place of the binding's, and drives no action meanwhile. It
/// must be of the same sort, a pad's or not and an axis or not; any button can follow TERN_NO_CONTROL. Null stops.
TERN_API void tern_controls_listen(TernControls *controls, const TernBinding *binding);
/// Gives HEARD or CANCELLED once. With HEARD it fills `binding`, for tern_controls_conflict and tern_controls_change.
TERN_API TernListening tern_controls_heard(TernControls *controls, TernBinding *binding);

#endif
