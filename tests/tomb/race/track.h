// A hall with an exit at its far end, in an app with the whole view.
#ifndef TOMB_TESTS_TRACK_H
#define TOMB_TESTS_TRACK_H

#include "support/scratch.h"
#include "tomb/support/play.h"

#include <tern/tern.h>

/// Halls of different lengths are different levels. `flags` ends with null.
TombPlay open_track(int length, bool drawn, const char *const *flags);
/// One frame that runs one tick.
void run_frame(TombPlay *play, uint32_t keys);

typedef struct Seen {
    int count; ///< Of ghosts.
    TernVec3 hips;
    TernColor8 tint;
    const char *name;
} Seen;

Seen ghosts_seen(const TombPlay *play);

int test_runs(void);
int test_together(void);
/// One player's process. Returns its exit status.
int play_together(char **argv);

#endif
