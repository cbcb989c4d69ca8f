/// Actions as the simulation sees them.
#ifndef TERN_INPUT_ACTIONS_H
#define TERN_INPUT_ACTIONS_H

#include <tern/app.h>
#include <tern/io.h>

enum {
    TERN_MAX_ACTIONS = 128, ///< That are held or changing in one tick, over all players. More are ignored.
};

/// One action in one tick.
TERN_STRUCT(TernAction,        //
            (float, value),    ///< 0 at rest. A key gives its binding's scale, and several controls add up.
            (bool, down),      ///< The value is not 0.
            (bool, pressed),   ///< It left 0 since the last tick, whatever it is now.
            (bool, released)); ///< It came back to 0 since the last tick.

/// Private. The value is the sum of what is held and what is fleeting.
TERN_STRUCT(TernActionSlot, (uint64_t, action), (uint32_t, player), (float, held), (float, fleeting),
            (TernAction, state));

/// The actions of the running tick, set by the system "input" in TERN_FIRST. Read them with tern_action.
TERN_RESOURCE(TernInput, (uint32_t, count), (TernActionSlot, slots, TERN_MAX_ACTIONS));

/// An action of player 0. One that nothing drives is at rest.
TERN_API TernAction tern_action(const TernInput *input, const char *action);
/// The same for any player.
TERN_API TernAction tern_player_action(const TernInput *input, uint32_t player, const char *action);
/// Two of a player's actions as a direction no longer than 1, so that two keys are no faster than one.
TERN_API TernVec2 tern_action_direction(const TernInput *input, uint32_t player, const char *x, const char *y);

/// What the input record holds. Send or post one to drive an action yourself, as for a pick or a bot.
TERN_EVENT(TernActionChange,   //
           (uint64_t, action), ///< tern_hash_text of its name.
           (uint32_t, player), //
           (float, value),     //
           (bool, fleeting));  ///< The value adds up within the tick, and is gone in the next, like mouse motion.

/// Drives actions from a YAML script, as `--input` does, in place of any earlier script. Null `files` is the disk.
/// Between frames only. Returns false, sets tern_error() and keeps the earlier script if the file is bad.
TERN_API bool tern_input_load_script(TernApp *app, const TernFiles *files, const char *path);

/// "input": TernInput and the flag `--input`. A default feature.
TERN_API const TernFeature *tern_input_feature(void);

#endif
