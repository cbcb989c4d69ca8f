// The centaur shoots fireballs, and kicks when she is close.
#include "kinds.h"

enum {
    STOP = 1,
    SHOOT,
    RUN,
    AIM,
    DEAD,
    KICK,
};

static const TombLength KICK_RANGE = {1536};
static const TombHealth KICK_DAMAGE = {200};

// The attack that it could make now, or 0.
static int32_t attack_of(const TombThought *t)
{
    if (t->in_reach && tomb_is_within(t, KICK_RANGE) && !t->her_death) {
        return t->mind->missed ? 0 : KICK;
    }
    return tomb_can_shoot(t) ? AIM : 0;
}

static int32_t decide(TombThought *t)
{
    const int32_t attack = attack_of(t);
    switch (t->item->state) {
    case STOP:
        return t->item->queued ? t->item->queued : attack ? attack : RUN;
    case RUN:
        return attack ? tomb_by_way_of(t, STOP, attack) : t->item->goal;
    case AIM:
        return attack == AIM ? SHOOT : STOP;
    case SHOOT:
        if (tomb_first_try(t)) {
            tomb_throw(t, TOMB_TYPE_FIREBALL, 1);
        }
        return AIM;
    case KICK:
        return tomb_attack(t, KICK_DAMAGE, STOP);
    default:
        return t->item->goal;
    }
}

const TombSpecies tomb_centaur = {.gait = &tomb_lumbering,
                                  .run_turn = TOMB_RATE(4),
                                  .weapons = 0x30199,
                                  .death = {DEAD, .animation = 8, .animations = 1, .blast = {100}},
                                  .decide = decide};
