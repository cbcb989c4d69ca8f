// Pausing, stepping and scrubbing, on the engine's rewind.
#ifndef TERN_INSPECTOR_TIMELINE_H
#define TERN_INSPECTOR_TIMELINE_H

#include "desk.h"

typedef struct Timeline {
    uint64_t oldest, now, newest; // Ticks.
    uint64_t goal;
    bool seeking;
    bool keeps_past; // The feature "rewind" is the inspector's own, not the game's.
} Timeline;

// These three are refused while online. A seek pauses, and waits for tern_timeline_advance.
bool tern_timeline_may_steer(Desk *desk);
bool tern_timeline_pause(Desk *desk, bool paused);
bool tern_timeline_seek(Timeline *timeline, Desk *desk, uint64_t tick);
// Between frames. The past is kept only while the inspector is `open`.
void tern_timeline_advance(Timeline *timeline, Desk *desk, bool open);

#endif
