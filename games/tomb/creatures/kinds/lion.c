// The lion, the lioness and the panther, which stop between any two things that they do.
#include "kinds.h"

enum {
    STOP = 1,
    WALK,
    RUN,
    POUNCE,
    DEAD,
    ROAR,
    BITE,
};

enum {
    ROAR_CHANCE = 128,
};

static const TombLength POUNCE_RANGE = {1024};
static const TombHealth POUNCE_DAMAGE = {150}, BITE_DAMAGE = {250};

static int32_t stop(const TombThought *t)
{
    if (t->item->queued || tomb_feels(t, TOMB_BORED)) {
        return t->item->queued ? t->item->queued : WALK;
    }
    if (t->ahead && tomb_has_her(t)) {
        return BITE;
    }
    return tomb_is_ahead_within(t, POUNCE_RANGE) && !t->mind->missed ? POUNCE : RUN;
}

static int32_t decide(TombThought *t)
{
    switch (t->item->state) {
    case STOP:
        return stop(t);
    case WALK:
        return tomb_feels(t, TOMB_BORED) ? tomb_show_off(t, ROAR_CHANCE, STOP, ROAR) : STOP;
    case RUN:
        return tomb_feels(t, TOMB_BORED) || tomb_is_ahead_within(t, POUNCE_RANGE)
                   ? STOP
                   : tomb_show_off(t, ROAR_CHANCE, STOP, ROAR);
    case POUNCE:
        return tomb_attack(t, POUNCE_DAMAGE, STOP);
    case BITE:
        return tomb_attack(t, BITE_DAMAGE, STOP);
    default:
        return STOP;
    }
}

#define CAT(first_death)                                                                                               \
    {                                                                                                                  \
        .gait = &tomb_prowling, .walk_turn = TOMB_RATE(2), .run_turn = TOMB_RATE(5), .walking = 1 << STOP | 1 << WALK, \
        .weapons = 0x380066, .neck = 1 << 20, .death = {DEAD, .animation = (first_death), .animations = 2},            \
        .decide = decide                                                                                               \
    }

const TombSpecies tomb_lion = CAT(7);
const TombSpecies tomb_panther = CAT(4);
