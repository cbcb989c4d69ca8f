// The bat drops from the ceiling, and nips at her head.
#include "kinds.h"

enum {
    HANG = 1,
    FLY,
    BITE,
    FALL,
    DEAD,
};

static const TombHealth BITE_DAMAGE = {2};
static const TombGait FLUTTERING = {TOMB_FLYER_ZONES, TOMB_AIR, .rise = {16}, .headroom = {128}};

static int32_t decide(TombThought *t)
{
    const bool touching = tomb_has_her(t);
    if (t->item->state == BITE && touching) {
        t->mind->deeds.damage = BITE_DAMAGE;
    } else if (t->item->state == BITE) {
        tomb_set_mood(t, TOMB_BORED);
    }
    return touching && t->item->state != HANG ? BITE : FLY;
}

// Its phase is 1 once it has begun to fall.
static void dying(TombCreature *c)
{
    TombItem *item = c->item;
    item->airborne |= !c->mind->phase;
    item->speed.value = 0;
    item->goal = item->state < FLY ? FLY : item->state < FALL || item->airborne ? FALL : DEAD;
    c->mind->phase = 1;
}

const TombSpecies tomb_bat = {.gait = &FLUTTERING,
                              .run_turn = TOMB_RATE(20),
                              .weapons = UINT32_MAX,
                              .death.state = DEAD,
                              .decide = decide,
                              .dying = dying};
