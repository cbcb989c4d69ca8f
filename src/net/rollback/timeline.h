// A client's ticks: the confirmed ones, which run once each as any tick does, and the guesses after them.
#ifndef TERN_NET_ROLLBACK_TIMELINE_H
#define TERN_NET_ROLLBACK_TIMELINE_H

#include "net/rollback/peer.h"
#include "net/rollback/sieve.h"
#include "net/rollback/smoothing.h"

typedef struct Pending {
    Change change;
    uint64_t guessed; // The step at which the guess has it, or 0.
} Pending;

typedef struct Timeline {
    Rollback *rollback;
    uint32_t player;
    uint64_t confirmed; // Steps.
    uint64_t head;      // Where the world is.
    uint64_t reached;   // The furthest that it has been.
    TernSnapshot *at_confirmed, *at_head;
    bool spoilt; // The world does not follow from the guess.
    uint64_t breaks;
    uint64_t mismatch; // The TernTime.tick whose hash differed from the host's. Then it stands still.

    TERN_ARRAY(Pending) pending; // The player's changes that no confirmed record holds yet.
    uint64_t first_pending;      // The number of the first.
    float held[TERN_MAX_SHARED_ACTIONS];

    TernArena arena;
    Sieve sieve;
    Smoothing smoothing;
} Timeline;

void tern_timeline_init(Timeline *timeline, Rollback *rollback);
// Begins anew from the host's snapshot. Returns false and sets tern_error().
bool tern_timeline_begin(Timeline *timeline, const Welcome *welcome);
// Runs the records that follow the confirmed step, and then guesses as far as `goal`. With a `goal` before the head it
// takes guesses back. Returns false and sets tern_error() if a record cannot be right.
bool tern_timeline_advance(Timeline *timeline, const TickRecord *records, size_t count, uint64_t goal);
void tern_timeline_free(Timeline *timeline);

#endif
