// What a newcomer should do next.
#ifndef SPACE_COACH_H
#define SPACE_COACH_H

#include "readings.h"

/// A burn with less than this left, in m/s, is done.
#define SPACE_BURN_DONE 1.0

typedef struct SpaceAdvice {
    char text[384]; ///< Lines for space_prompt_box, or empty.
    bool steering;  ///< The nose should point east, at `pitch` degrees.
    double pitch;
} SpaceAdvice;

/// For a craft that is flown.
SpaceAdvice space_advise(const SpaceReadings *now);

#endif
