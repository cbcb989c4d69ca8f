// Keeps a client just so far ahead of the host that its input arrives in time.
#ifndef TERN_NET_ROLLBACK_PACE_H
#define TERN_NET_ROLLBACK_PACE_H

#include <stdint.h>

enum {
    PACE_SAMPLES = 32
};

// All is in ticks.
typedef struct Pace {
    double clock; // Runs freely, so that what the host says of it holds whatever the client does.
    double
        lags[PACE_SAMPLES]; // Input that leaves at some reading of the clock is in time for the step that much higher.
    uint64_t samples;
} Pace;

// Input that left at `clock` was in time for the step `reached`.
void tern_pace_sample(Pace *pace, double clock, double reached);
// Lets `elapsed` pass, and returns where a client should be that was at `position`. It never goes back.
double tern_pace_advance(Pace *pace, double elapsed, double position, double input_delay, double received);

#endif
