// The T. rex tramples her, and kills with one bite.
#include "kinds.h"

enum {
    STOP = 1,
    WALK,
    RUN,
    DEAD = 5,
    ROAR,
    BITE,
    KILL,
};

enum {
    ROAR_CHANCE = 512,
};

static const TombLength BITE_RANGE = {1500}, WALK_RANGE = {4096}, HALT_RANGE = {5120};
static const TombHealth CONTACT_DAMAGE = {1}, TRAMPLE_DAMAGE = {10};

static int32_t decide(TombThought *t)
{
    const bool bites = tomb_can_reach(t, BITE_RANGE) && !t->her_death;
    const bool walks = tomb_feels(t, TOMB_BORED) || (t->in_reach && tomb_is_within(t, WALK_RANGE) && !bites);
    if (t->item->touching) {
        t->mind->deeds.damage = t->item->state == RUN ? TRAMPLE_DAMAGE : CONTACT_DAMAGE;
    }
    switch (t->item->state) {
    case STOP:
        return t->item->queued ? t->item->queued : bites ? BITE : walks ? WALK : RUN;
    case WALK:
        return walks ? tomb_show_off(t, ROAR_CHANCE, STOP, ROAR) : STOP;
    case RUN:
        return walks || tomb_can_reach(t, HALT_RANGE) ? STOP : tomb_show_off(t, ROAR_CHANCE, STOP, ROAR);
    case BITE:
        return tomb_seize(t, tomb_has_her(t)) ? KILL : STOP;
    default:
        return STOP;
    }
}

static void dying(TombCreature *c)
{
    c->item->goal = c->item->state == STOP || c->item->state == DEAD ? DEAD : STOP;
}

const TombSpecies tomb_t_rex = {.gait = &tomb_lumbering,
                                .walk_turn = TOMB_RATE(2),
                                .run_turn = TOMB_RATE(4),
                                .walking = 1 << STOP | 1 << WALK,
                                .weapons = 0x3000,
                                .neck = 1 << 11 | 1 << 12,
                                .seizure = 1,
                                .death.state = DEAD,
                                .decide = decide,
                                .dying = dying};
