// Plays a reel's sound, and keeps the film's clock in step with what is heard.
#ifndef TERN_VIDEO_SOUNDTRACK_H
#define TERN_VIDEO_SOUNDTRACK_H

#include "reel.h"

#include <tern/audio.h>

typedef struct Soundtrack {
    TernSoundFeed *feed; // Null until there is sound, and with no sound card.
    bool silent;         // No feed is to be opened.
    uint64_t next;       // The reel's first sample frame that has been neither written nor passed by.
    uint64_t written;
    double heard, stalled; // What the feed last reported, and for how many seconds it has.
} Soundtrack;

// The clock `dt` seconds later. Without sound that is the plain sum. It never falls.
double tern_soundtrack_clock(Soundtrack *sound, Reel *reel, double clock, double dt);
void tern_soundtrack_fill(Soundtrack *sound, Reel *reel, const TernWorld *world, double clock);

#endif
