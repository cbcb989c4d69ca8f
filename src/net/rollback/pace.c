#include "net/rollback/pace.h"

#include <tern/core/base.h>

static const double MARGIN = 1.5;      // So that the input after a lost one is still in time.
static const double GAIN = 0.03;       // The share of the error that each tick makes up,
static const double MOST_STRAIN = 0.1; // by running at most this much faster or slower.
static const double FAR_OFF = 8;       // Past this error it jumps or stands still.

void tern_pace_sample(Pace *pace, double clock, double reached)
{
    pace->lags[pace->samples++ % PACE_SAMPLES] = reached - clock;
}

// Seven in eight are no higher. A stray slow one should not cost a longer guess.
static double usual_lag(const Pace *pace)
{
    const size_t count = (size_t)TERN_MIN(pace->samples, PACE_SAMPLES);
    double sorted[PACE_SAMPLES] = {0};
    for (size_t i = 0; i < count; i++) {
        size_t k = i;
        for (; k > 0 && sorted[k - 1] < pace->lags[i]; k--) {
            sorted[k] = sorted[k - 1];
        }
        sorted[k] = pace->lags[i];
    }
    return sorted[count / 8];
}

double tern_pace_advance(Pace *pace, double elapsed, double position, double input_delay, double received)
{
    pace->clock += elapsed;
    // On a quick link that would lie behind the records, whose uneven coming would then show.
    const double in_time = pace->samples ? pace->clock + usual_lag(pace) + MARGIN - input_delay : 0;
    const double target = TERN_MAX(in_time, received + 1), error = target - (position + elapsed);
    if (error > FAR_OFF || error < -FAR_OFF) {
        return TERN_MAX(target, position);
    }
    const double strain = TERN_MIN(TERN_MAX(error * GAIN, -MOST_STRAIN), MOST_STRAIN);
    return position + elapsed * (1 + strain);
}
