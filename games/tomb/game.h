// The game as a whole.
#ifndef TOMB_GAME_H
#define TOMB_GAME_H

#include "world/play.h"

#define TOMB_TITLE "Tern Tomb"

enum {
    TOMB_TICK_RATE = 30
};

typedef struct TombGameDesc {
    const char *path;  ///< Of the level. Default: the game's own.
    const void *bytes; ///< If not null, the level itself, and `path` is only its name.
    size_t size;
    TombPlan start; ///< Where Lara begins. Its level is ignored.
    bool ends;      ///< At the exit, the program prints the time and the secrets, and ends.
} TombGameDesc;

/// Adds the rules to an app of TOMB_TICK_RATE, and has it enter the level. To see the game, add tomb_view_feature too.
/// Returns false and sets tern_error() if the level cannot be played.
bool tomb_game_add(TernApp *app, const TombGameDesc *desc);

#endif
