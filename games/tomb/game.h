// The game as a whole.
#ifndef TOMB_GAME_H
#define TOMB_GAME_H

#include <tern/app.h>

#define TOMB_TITLE "Tern Tomb"

enum {
    TOMB_TICK_RATE = 30
};

#endif
