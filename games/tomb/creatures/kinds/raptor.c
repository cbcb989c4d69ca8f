// The raptor bites at a run, or stops to lunge.
#include "kinds.h"

enum {
    STOP = 1,
    WALK,
    RUN,
    LUNGE,
    DEAD,
    ROAR,
    RUNNING_BITE,
    BITE,
};

enum {
    ROAR_CHANCE = 256,
    HALT_CHANCE = 8192, // Rather than bite at a run.
};

static const TombLength BITE_RANGE = {680}, LUNGE_RANGE = {1536};
static const TombHealth DAMAGE = {100};

static int32_t stop(const TombThought *t)
{
    if (t->item->queued || t->her_death) {
        return t->item->queued ? t->item->queued : WALK;
    }
    if (tomb_has_her(t) || tomb_can_reach(t, BITE_RANGE)) {
        return BITE;
    }
    return tomb_can_reach(t, LUNGE_RANGE) ? LUNGE : tomb_feels(t, TOMB_BORED) ? WALK : RUN;
}

static int32_t run(TombThought *t)
{
    if (tomb_has_her(t) || tomb_feels(t, TOMB_BORED)) {
        return STOP;
    }
    if (t->item->goal == RUN && tomb_can_reach(t, LUNGE_RANGE)) {
        return tomb_by_chance(t, HALT_CHANCE) ? STOP : RUNNING_BITE;
    }
    return tomb_show_off(t, ROAR_CHANCE, STOP, ROAR);
}

static int32_t decide(TombThought *t)
{
    switch (t->item->state) {
    case STOP:
        return stop(t);
    case WALK:
        return tomb_feels(t, TOMB_BORED) ? tomb_show_off(t, ROAR_CHANCE, STOP, ROAR) : STOP;
    case RUN:
        return run(t);
    case LUNGE:
    case BITE:
        return tomb_attack(t, DAMAGE, STOP);
    case RUNNING_BITE:
        return tomb_attack(t, DAMAGE, RUN);
    default:
        return STOP;
    }
}

const TombSpecies tomb_raptor = {.gait = &tomb_walking,
                                 .walk_turn = TOMB_RATE(1),
                                 .run_turn = TOMB_RATE(4),
                                 .walking = 1 << STOP | 1 << WALK,
                                 .weapons = 0xff7c00,
                                 .neck = 1 << 22,
                                 .death = {DEAD, .animation = 9, .animations = 2},
                                 .decide = decide};
