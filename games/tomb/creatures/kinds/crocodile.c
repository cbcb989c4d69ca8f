// The crocodile, on land and in water.
#include "kinds.h"

enum {
    STOP = 1,
    RUN,
    WALK,
    SPIN,
    BITE,
    DEAD = 7,
};

enum {
    SWIM = 1,
    SWIMMING_BITE,
    FLOATING,
};

enum {
    JAWS = 0x3fc,
    NECK = 1 << 8,
};

static const TombLength BITE_RANGE = {435}, SPIN_RANGE = {3072};
static const TombHealth BITE_DAMAGE = {100};
static const TombAngle SPIN_TURN = TOMB_RATE(6);
static const TombGait SWIMMING = {TOMB_FLYER_ZONES, TOMB_WATER, .rise = {16}, .headroom = {192}};

static int32_t run(const TombThought *t)
{
    if ((t->ahead && tomb_has_her(t)) || tomb_feels(t, TOMB_BORED)) {
        return STOP;
    }
    if (tomb_feels(t, TOMB_STALK)) {
        return WALK;
    }
    return tomb_feels(t, TOMB_ATTACK) && !t->ahead && !tomb_is_within(t, SPIN_RANGE) ? SPIN : RUN;
}

static int32_t decide_on_land(TombThought *t)
{
    switch (t->item->state) {
    case STOP:
        return tomb_can_reach(t, BITE_RANGE) && !t->her_death ? BITE : tomb_feels(t, TOMB_BORED) ? WALK : RUN;
    case WALK:
        if (t->ahead && tomb_has_her(t)) {
            return STOP;
        }
        return tomb_feels(t, TOMB_ATTACK) || tomb_feels(t, TOMB_ESCAPE) ? RUN : WALK;
    case RUN:
        return run(t);
    case SPIN:
        tomb_face_her(t, SPIN_TURN);
        return t->ahead ? WALK : SPIN;
    case BITE:
        return tomb_attack(t, BITE_DAMAGE, STOP);
    default:
        return t->item->goal;
    }
}

static int32_t decide_in_water(TombThought *t)
{
    if (t->item->state == SWIMMING_BITE) {
        return tomb_attack(t, BITE_DAMAGE, SWIM);
    }
    return t->ahead && t->item->touching ? SWIMMING_BITE : SWIM;
}

const TombSpecies tomb_crocodile = {.gait = &tomb_walking,
                                    .run_turn = TOMB_RATE(3),
                                    .weapons = JAWS,
                                    .neck = NECK,
                                    .other_type = TOMB_TYPE_SWIMMING_CROCODILE,
                                    .death = {DEAD, .animation = 11, .animations = 1},
                                    .decide = decide_on_land};

const TombSpecies tomb_swimming_crocodile = {.gait = &SWIMMING,
                                             .run_turn = TOMB_RATE(3),
                                             .weapons = JAWS,
                                             .neck = NECK,
                                             .other_type = TOMB_TYPE_CROCODILE,
                                             .death = {FLOATING, .animation = 4, .animations = 1},
                                             .decide = decide_in_water};
