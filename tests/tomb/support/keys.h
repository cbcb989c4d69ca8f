// Short names for the keys that most tests play with.
#ifndef TOMB_TESTS_KEYS_H
#define TOMB_TESTS_KEYS_H

#include "tomb/lara/lara.h"

enum {
    FORWARD = TOMB_KEY_FORWARD,
    BACK = TOMB_KEY_BACK,
    LEFT = TOMB_KEY_LEFT,
    RIGHT = TOMB_KEY_RIGHT,
    JUMP = TOMB_KEY_JUMP,
    ACTION = TOMB_KEY_ACTION,
    WALK = TOMB_KEY_WALK,
};

#endif
