// Natla fights with fireballs, on the wing and on foot. At half her health she lies as if dead, and then gets up to
// fight on with shards.
#include "kinds.h"

enum {
    STOP = 1,
    FLY,
    RUN,
    AIM,
    DOWN,
    SHOOT,
    FALL,
    STAND,
    DEAD,
};

// Her phases.
enum {
    ALOFT,
    LANDING,
    STRUCK_DOWN,
    RISEN,
};

enum {
    LAND_CHANCE = 256,
    VOLLEY = 3,
};

static const TombTicks FIREBALL_TIME = {30}, SHARD_TIME = {20}, DOWN_TIME = {480};
static const TombAngle STANDING_TURN = TOMB_RATE(5);
static const TombGait FLIGHT = {TOMB_FLYER_ZONES, TOMB_AIR, .rise = {32}, .headroom = {768}};

static void consider(TombThought *t)
{
    t->breed.temper = t->mind->phase == RISEN ? t->breed.temper : TOMB_WARY;
}

static void throw_every(TombThought *t, TombTicks time, int32_t missile, bool can_shoot)
{
    TombTicks *timer = &t->mind->timer;
    timer->value = tomb_within(timer->value + 1LL, 0, time.value);
    if (can_shoot && timer->value == time.value) {
        timer->value = 0;
        tomb_throw(t, missile, 1);
    }
}

static int32_t decide_with_wings(TombThought *t, bool can_shoot)
{
    TombMind *mind = t->mind;
    switch (t->item->state) {
    case STOP:
        mind->phase = ALOFT;
        return can_shoot ? AIM : FLY;
    case FLY:
        throw_every(t, FIREBALL_TIME, TOMB_TYPE_FIREBALL, can_shoot);
        mind->phase = can_shoot && tomb_by_chance(t, LAND_CHANCE) ? LANDING : mind->phase;
        return mind->phase == LANDING && tomb_alight(t) ? STOP : FLY;
    case AIM:
        tomb_face_her(t, STANDING_TURN);
        return can_shoot ? SHOOT : STOP;
    case SHOOT:
        if (tomb_first_try(t)) {
            tomb_throw(t, TOMB_TYPE_FIREBALL, VOLLEY);
        }
        return STOP;
    default:
        return STOP;
    }
}

static int32_t decide(TombThought *t)
{
    const bool can_shoot = tomb_can_shoot(t);
    t->mind->flying = t->item->state == FLY;
    if (t->mind->phase != RISEN) {
        return decide_with_wings(t, can_shoot);
    }
    if (t->item->state == STAND) {
        tomb_face_her(t, STANDING_TURN);
    }
    const bool up = t->item->state == STAND || t->item->state == RUN;
    throw_every(t, SHARD_TIME, TOMB_TYPE_SHARD, can_shoot && up);
    return can_shoot || !up ? STAND : RUN;
}

// While she is down she has no health, so that no gun aims at her.
static void tend(TombCreature *c)
{
    TombItem *item = c->item;
    TombMind *mind = c->mind;
    const TombHealth half = {(tomb_breed(c->tomb, item->type).health.value + 1) / 2};
    if (mind->phase < STRUCK_DOWN && mind->roused && !tern_unit_less(half, item->health)) {
        mind->phase = STRUCK_DOWN;
        mind->timer.value = item->health.value = 0;
        mind->flying = false;
        item->airborne = item->state == FLY;
    }
    mind->feigning = mind->phase == STRUCK_DOWN;
    if (!mind->feigning) {
        return;
    }
    item->speed.value = 0;
    item->goal = item->state == FLY || item->airborne ? FALL : DOWN;
    mind->timer.value = tomb_within(mind->timer.value + (int64_t)!item->airborne, 0, DOWN_TIME.value);
    if (mind->timer.value == DOWN_TIME.value) {
        mind->phase = RISEN;
        mind->timer.value = 0;
        item->health = half;
        item->goal = STAND;
    }
}

const TombSpecies tomb_natla = {.gait = &tomb_walking,
                                .flight = &FLIGHT,
                                .walk_turn = TOMB_RATE(5),
                                .run_turn = TOMB_RATE(6),
                                .walking = 1 << FLY,
                                .death.state = DEAD,
                                .consider = consider,
                                .decide = decide,
                                .tend = tend};
