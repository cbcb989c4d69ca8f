// Steps a model's animations as the format describes it, with none of the game's code.
#ifndef TOMB_TESTS_STEPPER_H
#define TOMB_TESTS_STEPPER_H

#include "poser.h"

typedef struct Stepper {
    const TombLevelData *level;
    int type, number, frame;
    int travel; ///< The sum of its speeds and of its move commands along z.
    bool finished, freed_hands;
} Stepper;

int stepper_state(const Stepper *stepper);
void step(Stepper *stepper, int goal);
/// How many steps it takes to reach the goal's state, or `limit` + 1.
int step_to(Stepper *stepper, int goal, int limit);
/// The words after the code of the animation's first such command, or null.
const int16_t *command_of(const TombLevelData *level, const TombAnimation *animation, TombCommandCode code);

#endif
