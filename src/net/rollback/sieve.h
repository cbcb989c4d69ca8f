// Gives frames each event once, however often its tick runs. A correction may move an event a little, in space and in
// time, so two are the same if they are a few ticks apart and differ only in floats, lists and 64-bit numbers.
#ifndef TERN_NET_ROLLBACK_SIEVE_H
#define TERN_NET_ROLLBACK_SIEVE_H

#include <tern/core.h>

enum {
    SIEVE_TICKS = 256, // More than can be guessed, with the slack on both sides.
    SIEVE_SLACK = 8,
};

typedef struct SievedTick {
    uint64_t step;
    // Counts by key of what frames were given: events that the tick sent when it last ran, and those of undone runs
    // that have yet to come again.
    TernMap sent, undone;
} SievedTick;

typedef struct Sieve {
    SievedTick ticks[SIEVE_TICKS];
    uint64_t step;        // That is running.
    uint64_t last_undone; // No later tick has been.
    bool shut;            // The tick runs just as it did before.
} Sieve;

// For Store.sieve.
bool tern_sieve_passes(void *user, const TernType *type, const void *event);
void tern_sieve_undo(Sieve *sieve, uint64_t first, uint64_t last);
// It is empty afterwards.
void tern_sieve_free(Sieve *sieve);

#endif
