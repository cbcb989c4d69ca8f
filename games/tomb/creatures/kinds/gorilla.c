// The gorilla only shows off until it is shot or she comes close. It can climb two clicks.
#include "kinds.h"

enum {
    STOP = 1,
    RUN = 3,
    ATTACK,
    DEAD,
    BEAT_CHEST,
    WAVE,
    STEP_LEFT,
    STEP_RIGHT,
    JUMP,
    CLIMB,
};

enum {
    CLIMB_ANIMATION = 19,
};

static const TombLength ATTACK_RANGE = {430}, ANGER_RANGE = {2048}, LEDGE = {384};
static const TombHealth DAMAGE = {200};
static const TombGait CLIMBING = {TOMB_CLIMBER_ZONES, .climb = {512}, .drop = {1024}};

static int32_t stop(TombThought *t)
{
    if (t->item->queued) {
        return t->item->queued;
    }
    if (tomb_can_reach(t, ATTACK_RANGE) && !t->her_death) {
        return ATTACK;
    }
    return !t->mind->roused && t->ahead ? BEAT_CHEST + tomb_choose(t, JUMP - BEAT_CHEST + 1) : RUN;
}

static int32_t decide(TombThought *t)
{
    t->mind->roused |= tomb_is_within(t, ANGER_RANGE);
    switch (t->item->state) {
    case STOP:
        return stop(t);
    case RUN:
        return (t->ahead && (tomb_has_her(t) || !t->mind->roused)) || tomb_can_reach(t, ATTACK_RANGE) ? STOP : RUN;
    case ATTACK:
        return tomb_attack(t, DAMAGE, STOP);
    default:
        t->mind->deeds.turn.value = 0;
        return STOP;
    }
}

// An animation moves it only along its yaw, so that is turned for a sidestep. Its phase is that turn, in quarters.
static void step_aside(TombCreature *c)
{
    const int32_t wanted = c->item->state == STEP_LEFT ? -1 : c->item->state == STEP_RIGHT;
    const int32_t turned = tomb_within(c->mind->phase, -1, 1);
    c->item->rotation.y = tomb_turn(c->item->rotation.y, TOMB_QUARTERS(wanted - turned));
    c->mind->phase = wanted;
}

// It stays at the foot of a ledge while its animation shows it climbing, and is on top once that is over.
static void moved(TombCreature *c)
{
    TombItem *item = c->item;
    const bool rose = c->from.y.value - item->position.y.value >= LEDGE.value;
    step_aside(c);
    if (rose && c->mind->state != CLIMB && !c->mind->dead && tomb_force_animation(c->tomb, item, CLIMB_ANIMATION)) {
        const int32_t x = (item->position.x.value >> 10) - (c->from.x.value >> 10);
        const int32_t z = (item->position.z.value >> 10) - (c->from.z.value >> 10);
        item->rotation.y = x == 0 || z == 0 ? tomb_bearing((TombLength){x}, (TombLength){z}) : item->rotation.y;
    }
    item->position.y = item->state == CLIMB ? c->from.y : item->position.y;
}

const TombSpecies tomb_gorilla = {.gait = &CLIMBING,
                                  .run_turn = TOMB_RATE(5),
                                  .weapons = 0xff00,
                                  .neck = 1 << 14,
                                  .death = {DEAD, .animation = 7, .animations = 2},
                                  .decide = decide,
                                  .moved = moved};
