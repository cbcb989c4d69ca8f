// What the explorer's tests share.
#ifndef TOMB_TESTS_MODELS_H
#define TOMB_TESTS_MODELS_H

#include "stepper.h"
#include "support/test.h"

enum {
    ANIMATIONS = 160,
    STATES = 56,
    HEIGHT = 762,
    LEFT_FOOT = 3,
    RIGHT_FOOT = 6,
    RIGHT_HAND = 10,
    LEFT_HAND = 13,
    HEAD = 14,
    NO_GOAL = 999,
};

/// It holds the explorer and the props.
extern TombLevelData *level;

static inline const TombAnimation *hers(int number)
{
    return animation_of(level, 0, number);
}

static inline bool is_used(int number)
{
    return tomb_explorer_animation_name(number) != NULL;
}

/// The ticks in which a goal must be answered: a second, but no time at all once she is in the air: a landing that
/// comes late is one in the wrong place.
static inline int patience(int number)
{
    const int state = hers(number)->state;
    const bool flying =
        state == 3 || state == 9 || state == 11 || (state >= 25 && state <= 29) || state == 52 || state == 53;
    return flying && !command_of(level, hers(number), TOMB_CODE_JUMP) ? 1 : 30;
}

int test_poses(void);
int test_cast(void);

#endif
