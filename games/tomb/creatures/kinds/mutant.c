// The three mutants of one model: one flies and shoots, one shoots, and one only claws. All burst when they die.
#include "kinds.h"

enum {
    STOP = 1,
    WALK,
    RUN,
    LUNGE,
    POSE = 6,
    CHARGE,
    PUNCH,
    AIM_SHARD,
    AIM_FIREBALL,
    SHOOT,
    DORMANT,
    FLY,
};

enum {
    WINGS = 0x3f << 15,
    POSE_CHANCE = 80,
    STIR_CHANCE = 256,
};

static const TombLength PUNCH_RANGE = {300}, LUNGE_RANGE = {600}, CHARGE_RANGE = {2560}, SHOOT_RANGE = {3840};
static const TombHealth LUNGE_DAMAGE = {150}, CHARGE_DAMAGE = {100}, PUNCH_DAMAGE = {200};
static const TombAngle CONE = TOMB_RATE(45);
static const TombGait BULKY_FLIGHT = {TOMB_FLYER_ZONES, TOMB_AIR, .rise = {32}, .headroom = {768}, .bulky = true};

static bool wants_to_fly(TombThought *t)
{
    return t->species->flight && !t->her_death &&
           (tomb_feels(t, TOMB_ESCAPE) ||
            (!tomb_has_way_to_her(t, t->species->gait) && tomb_has_way_to_her(t, t->species->flight)));
}

// The state in which it would take aim, or 0.
static int32_t aim_at_her(const TombThought *t)
{
    if (t->item->type == TOMB_TYPE_CLAWING_MUTANT || t->angle.value <= -CONE.value || t->angle.value >= CONE.value ||
        (t->near && tomb_is_within(t, SHOOT_RANGE)) || !tomb_can_shoot(t)) {
        return 0;
    }
    return t->angle.value > 0 ? AIM_SHARD : AIM_FIREBALL;
}

static bool is_calm(const TombThought *t)
{
    return tomb_feels(t, TOMB_BORED) || tomb_feels(t, TOMB_STALK);
}

static int32_t stop(TombThought *t)
{
    if (wants_to_fly(t)) {
        return FLY;
    }
    if (!t->her_death && (tomb_has_her(t) || tomb_can_reach(t, LUNGE_RANGE))) {
        return tomb_has_her(t) || tomb_is_within(t, PUNCH_RANGE) ? PUNCH : LUNGE;
    }
    const int32_t aim = aim_at_her(t);
    return aim ? aim : is_calm(t) ? POSE : RUN;
}

static int32_t decide_on_the_move(TombThought *t)
{
    const int32_t state = t->item->state;
    if (wants_to_fly(t) || aim_at_her(t) || is_calm(t) == (state == RUN)) {
        return STOP;
    }
    if (state == POSE) {
        return tomb_feels(t, TOMB_STALK) || tomb_by_chance(t, STIR_CHANCE) ? WALK : t->item->goal;
    }
    if (state == WALK) {
        return tomb_feels(t, TOMB_BORED) && tomb_by_chance(t, POSE_CHANCE) ? POSE : t->item->goal;
    }
    if (tomb_has_her(t) || tomb_can_reach(t, LUNGE_RANGE)) {
        return STOP;
    }
    return tomb_is_ahead_within(t, CHARGE_RANGE) ? CHARGE : RUN;
}

// Its phase is the state in which it last took aim.
static int32_t decide(TombThought *t)
{
    t->mind->flying = t->item->state == FLY;
    switch (t->item->state) {
    case STOP:
        return stop(t);
    case POSE:
    case WALK:
    case RUN:
        return decide_on_the_move(t);
    case LUNGE:
        return tomb_attack(t, LUNGE_DAMAGE, STOP);
    case CHARGE:
        return tomb_attack(t, CHARGE_DAMAGE, RUN);
    case PUNCH:
        return tomb_attack(t, PUNCH_DAMAGE, STOP);
    case AIM_SHARD:
    case AIM_FIREBALL:
        t->mind->phase = t->item->state;
        return aim_at_her(t) == t->item->state ? SHOOT : STOP;
    case SHOOT:
        if (tomb_first_try(t)) {
            tomb_throw(t, t->mind->phase == AIM_SHARD ? TOMB_TYPE_SHARD : TOMB_TYPE_FIREBALL, 1);
        }
        return STOP;
    case FLY:
        return !wants_to_fly(t) && tomb_alight(t) ? STOP : FLY;
    default:
        return STOP;
    }
}

static void fold_wings(Tomb *tomb, TombItem *item)
{
    (void)tomb;
    item->hidden_meshes = WINGS;
}

#define MUTANT                                                                                               \
    .walk_turn = TOMB_RATE(2), .run_turn = TOMB_RATE(6), .walking = 1 << STOP | 1 << WALK, .weapons = 0x678, \
    .death = {.blast = {100}, .at_once = true}, .decide = decide

const TombSpecies tomb_winged_mutant = {MUTANT, .gait = &tomb_lumbering, .flight = &BULKY_FLIGHT};
const TombSpecies tomb_mutant = {MUTANT, .gait = &tomb_walking, .start = fold_wings};
