// The list of levels that a custom level brings for TR1X.
#ifndef TOMB_GAMEFLOW_H
#define TOMB_GAMEFLOW_H

#include "source.h"

enum {
    TOMB_GAMEFLOW_MAX_LEVELS = 1000,
    TOMB_GAMEFLOW_MAX_FILMS = 4, ///< On each side of a level. Further ones are passed over.
};

typedef struct TombGameflowLevel {
    TombSourceFile file;
    const char *title;                                 ///< May be empty.
    int32_t track;                                     ///< -1 if it gives none.
    bool home, aside;                                  ///< Aside: a title, a cutscene or a placeholder.
    const char *films[2][TOMB_GAMEFLOW_MAX_FILMS + 1]; ///< The stems of those before it and after it, and then null.
} TombGameflowLevel;

typedef struct TombGameflow {
    TombGameflowLevel *levels;
    size_t count;
} TombGameflow;

/// It lives in the arena. Returns false and sets tern_error(), which names the file and the place.
bool tomb_gameflow_read(TombGameflow *gameflow, TernArena *arena, const TernFiles *files, const char *path);

#endif
