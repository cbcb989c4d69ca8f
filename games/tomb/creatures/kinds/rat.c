// The rat, on land and at the water's surface.
#include "kinds.h"

enum {
    STOP = 1,
    LEAP,
    RUN,
    BITE,
    DEAD,
    SIT_UP,
};

enum {
    SWIM = 1,
    SWIMMING_BITE,
    FLOATING,
};

enum {
    TEETH_AND_CLAWS = 0x300018f,
    NECK = 1 << 2,
    SIT_CHANCE = 256, // Of sitting up, and of tiring of that.
};

static const TombLength BITE_RANGE = {341}, LEAP_RANGE = {1536};
static const TombHealth DAMAGE = {20};
static const TombGait PADDLING = {TOMB_FLYER_ZONES, TOMB_WATER, .rise = {32}, .afloat = true};

static int32_t run(TombThought *t)
{
    if (t->ahead && tomb_has_her(t)) {
        return STOP;
    }
    if (tomb_can_reach(t, LEAP_RANGE) && !t->her_death) {
        return LEAP;
    }
    return t->ahead ? tomb_show_off(t, SIT_CHANCE, STOP, SIT_UP) : t->item->goal;
}

static int32_t decide_on_land(TombThought *t)
{
    switch (t->item->state) {
    case STOP:
        return t->item->queued ? t->item->queued : tomb_can_reach(t, BITE_RANGE) && !t->her_death ? BITE : RUN;
    case RUN:
        return run(t);
    case LEAP:
        return tomb_attack(t, DAMAGE, RUN);
    case BITE:
        return tomb_attack(t, DAMAGE, STOP);
    case SIT_UP:
        return !tomb_feels(t, TOMB_BORED) || tomb_by_chance(t, SIT_CHANCE) ? STOP : t->item->goal;
    default:
        return t->item->goal;
    }
}

static int32_t decide_in_water(TombThought *t)
{
    if (t->item->state == SWIMMING_BITE) {
        return tomb_attack(t, DAMAGE, SWIM);
    }
    return t->ahead && tomb_has_her(t) ? SWIMMING_BITE : SWIM;
}

const TombSpecies tomb_rat = {.gait = &tomb_walking,
                              .run_turn = TOMB_RATE(6),
                              .weapons = TEETH_AND_CLAWS,
                              .neck = NECK,
                              .other_type = TOMB_TYPE_SWIMMING_RAT,
                              .death = {DEAD, .animation = 8, .animations = 1},
                              .decide = decide_on_land};

const TombSpecies tomb_swimming_rat = {.gait = &PADDLING,
                                       .run_turn = TOMB_RATE(3),
                                       .weapons = TEETH_AND_CLAWS,
                                       .neck = NECK,
                                       .other_type = TOMB_TYPE_RAT,
                                       .death = {FLOATING, .animation = 2, .animations = 1},
                                       .decide = decide_in_water};
