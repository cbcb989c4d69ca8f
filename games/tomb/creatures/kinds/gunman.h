// What the men who fight on foot share.
#ifndef TOMB_GUNMAN_H
#define TOMB_GUNMAN_H

#include "kinds.h"

enum {
    TOMB_GUNMAN_DEAD = 5,
};

typedef struct TombGunman {
    bool idles; ///< His state 6 is for that, and he shoots in 7. Otherwise he shoots in 6.
    int32_t shots;
    TombHealth damage; ///< Of each.
    bool steady;
} TombGunman;

/// The start of a TombSpecies' initialiser.
#define TOMB_GUNMAN \
    .gait = &tomb_walking, .walk_turn = TOMB_RATE(3), .run_turn = TOMB_RATE(6), .walking = 1 << 1 | 1 << 2

int32_t tomb_gunman_decide(TombThought *thought, const TombGunman *man);

#endif
