// The game as a whole.
#ifndef TOMB_GAME_H
#define TOMB_GAME_H

#include "world/play.h"

#define TOMB_TITLE "Tern Tomb"

enum {
    TOMB_TICK_RATE = 30
};

typedef struct TombGameDesc {
    /// A script, a folder or an imported game's name, or "" for our own game. If null, a lone level is played.
    const char *game;
    bool expansion;    ///< Of a folder that holds the original too.
    int32_t level;     ///< Of the story, to begin at, from 1. Default: the start-up films and the title.
    const char *path;  ///< Of the lone level. Default: our own game's first.
    const void *bytes; ///< If not null, the level itself, and `path` is only its name.
    size_t size;
    TombPlan start; ///< Where Lara begins in the first level, if it is `moved`. The rest is ignored.
    bool ends;      ///< Nobody is playing: see flow/usher.h.
} TombGameDesc;

/// Adds the rules to an app of TOMB_TICK_RATE, and has it begin. To see the game, add tomb_view_feature too.
/// Returns false and sets tern_error() if the game or the level cannot be played.
bool tomb_game_add(TernApp *app, const TombGameDesc *desc);

#endif
