#include "soundtrack.h"

#include <math.h>

static const double LEAD = 0.5;       // Seconds of sound that are written ahead.
static const double LOW_LEAD = 0.4;   // Writing starts here, so that fast frames do not write crumbs.
static const double MAX_DRIFT = 0.05; // A card reports in steps, so the clock glides to it from nearer than this.
static const double MAX_STALL = 0.25; // A card that has stood still for so long is not waited for.

double tern_soundtrack_clock(Soundtrack *sound, Reel *reel, double clock, double dt)
{
    double later = clock + dt;
    if (sound->feed) {
        const double heard = tern_sound_feed_heard(sound->feed), waiting = (double)sound->written / REEL_RATE - heard;
        const double drift = (double)sound->next / REEL_RATE - waiting - later;
        sound->stalled = heard > sound->heard ? 0 : sound->stalled + dt;
        sound->heard = heard;
        if (waiting > 0.001 && sound->stalled < MAX_STALL) {
            later += fabs(drift) > MAX_DRIFT ? drift : drift * TERN_MIN(10 * dt, 1);
        }
    }
    later = TERN_MAX(later, clock);
    // Sound that comes too late to be heard in its place is dropped.
    size_t ready = 0;
    sound->next = TERN_MAX(sound->next, (uint64_t)(later * REEL_RATE));
    tern_reel_sound(reel, sound->next, &ready);
    return later;
}

void tern_soundtrack_fill(Soundtrack *sound, Reel *reel, const TernWorld *world, double clock)
{
    const uint64_t until = (uint64_t)((clock + LEAD) * REEL_RATE);
    if (sound->next > (uint64_t)((clock + LOW_LEAD) * REEL_RATE)) {
        return;
    }
    while (!sound->silent && sound->next < until) {
        size_t count = 0;
        const int16_t *samples = tern_reel_sound(reel, sound->next, &count);
        count = TERN_MIN(count, until - sound->next);
        if (count && !sound->feed) {
            sound->feed = tern_sound_feed_open(world, (TernSoundFormat){REEL_RATE, 2}, TERN_GROUP_SPEECH);
            sound->silent = !sound->feed;
        }
        if (!count || !sound->feed || !tern_sound_feed_write(sound->feed, samples, count)) {
            return;
        }
        sound->next += count;
        sound->written += count;
    }
}
