// The schedule, with the time that each system takes on each thread.
#ifndef TERN_INSPECTOR_PROFILE_H
#define TERN_INSPECTOR_PROFILE_H

#include <tern/app/loop.h>

enum {
    PROFILE_THREADS = 16 // Further threads count as the last.
};

typedef struct SystemTime {
    const char *name, *stage;
    uint32_t order;
    bool in_tick;
    float mean, peak;               // Milliseconds for each tick or frame, and of its longest stretch.
    float threads[PROFILE_THREADS]; // Their parts of the mean.
    uint64_t sums[PROFILE_THREADS], longest;
} SystemTime;

typedef struct Stretch {
    uint32_t system, thread;
    uint64_t start, end;
} Stretch;
typedef TERN_ARRAY(Stretch) Stretches;

typedef struct Profile {
    TERN_ARRAY(SystemTime) systems; // In running order.
    TernNameMap index_of;
    TernArena names;
    Stretches shown, gathered; // Of one whole frame.
    uint64_t schedule_stamp, ticks, frames;
    double since;
    int thread_count;
    bool watching;
} Profile;

// Between frames. The figures change twice a second, and a tick's stay while none runs.
void tern_profile_advance(Profile *profile, TernApp *app, bool watching);
void tern_profile_free(Profile *profile);

#endif
