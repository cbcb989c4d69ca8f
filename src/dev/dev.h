// tern-dev runs in a game's folder, once `tern dev` has configured it.
#ifndef TERN_DEV_H
#define TERN_DEV_H

#include <tern/app.h>
#include <time.h>

// cmake/TernGame.cmake puts the game's library there.
#define WORK_FOLDER "build/tern"
#define GAME_LIBRARY WORK_FOLDER "/game.so"

static inline void rest(uint64_t ns)
{
    nanosleep(&(struct timespec){(time_t)(ns / 1000000000), (long)(ns % 1000000000)}, NULL);
}

// builder.c: a thread that builds the game at once, and again whenever a file in its folder changes.

typedef struct Build {
    bool changed;                       // It gave a new library.
    char errors[TERN_LOG_MESSAGE_SIZE]; // Empty if it went well.
} Build;

typedef struct Builder Builder;

Builder *builder_start(void);
// The latest build that has ended since the last call, or null. Free it with tern_free.
Build *builder_take(Builder *builder);
void builder_stop(Builder *builder);
// Changes whenever a file does that is neither hidden nor in a build folder.
uint64_t sources_stamp(void);

// panel.c

typedef struct Panel {
    const char *title; // Of the trouble; null while there is none.
    char text[TERN_LOG_MESSAGE_SIZE];
    bool reloaded;
    bool restart; // The user asked for it.
} Panel;

// Its argument is the Panel.
const TernFeature *panel_feature(void);

// session.c

// Runs the game until it ends, and returns its status. With `resume`, it begins with the world of the last reload.
int run_session(int argc, char **argv, bool resume);

#endif
