// The bear charges and bites, or rears and swipes until it is first shot.
#include "kinds.h"

#include "../../lara/lara.h"

enum {
    AMBLE,
    STOP,
    UPRIGHT,
    RUN,
    REAR,
    ROAR,
    BITE,
    SWIPE,
    EAT,
    DEAD,
};

enum {
    ROAR_CHANCE = 80,
    REAR_CHANCE = 768,
    HALT_CHANCE = 1536,
};

static const TombLength SWIPE_RANGE = {600}, EAT_RANGE = {768}, BITE_RANGE = {1024}, REAR_RANGE = {2048};
static const TombHealth CHARGE_DAMAGE = {3}, BITE_DAMAGE = {200}, SWIPE_DAMAGE = {400}, FALL_DAMAGE = {200};

static int32_t stop(const TombThought *t)
{
    if (t->her_death) {
        return tomb_can_reach(t, EAT_RANGE) ? EAT : AMBLE;
    }
    return t->item->queued ? t->item->queued : tomb_feels(t, TOMB_BORED) ? AMBLE : RUN;
}

static int32_t amble(TombThought *t)
{
    if (!tomb_feels(t, TOMB_BORED) || (t->her_death && tomb_can_reach(t, EAT_RANGE))) {
        return STOP;
    }
    return tomb_by_chance(t, ROAR_CHANCE) ? tomb_by_way_of(t, STOP, ROAR) : t->item->goal;
}

static int32_t run(TombThought *t)
{
    t->mind->deeds.damage = tomb_has_her(t) ? CHARGE_DAMAGE : (TombHealth){0};
    if (tomb_feels(t, TOMB_BORED) || t->item->queued) {
        return STOP;
    }
    if (!t->mind->roused && tomb_is_ahead_within(t, REAR_RANGE) && tomb_by_chance(t, REAR_CHANCE)) {
        return tomb_by_way_of(t, STOP, REAR);
    }
    return tomb_is_ahead_within(t, BITE_RANGE) ? BITE : t->item->goal;
}

static bool wants_down(const TombThought *t)
{
    return t->mind->roused || tomb_feels(t, TOMB_BORED) || tomb_feels(t, TOMB_ESCAPE);
}

static int32_t rear(TombThought *t)
{
    if (wants_down(t)) {
        return tomb_by_way_of(t, STOP, 0);
    }
    return t->item->queued ? t->item->queued : tomb_can_reach(t, SWIPE_RANGE) ? SWIPE : UPRIGHT;
}

static int32_t walk_upright(TombThought *t)
{
    if (wants_down(t) || (t->ahead && tomb_has_her(t))) {
        return tomb_by_way_of(t, REAR, 0);
    }
    const bool halts = !tomb_is_within(t, REAR_RANGE) || tomb_by_chance(t, HALT_CHANCE);
    return halts ? tomb_by_way_of(t, REAR, STOP) : t->item->goal;
}

static int32_t decide(TombThought *t)
{
    switch (t->item->state) {
    case STOP:
        return stop(t);
    case AMBLE:
        return amble(t);
    case RUN:
        return run(t);
    case REAR:
        return rear(t);
    case UPRIGHT:
        return walk_upright(t);
    case BITE:
        return tomb_attack(t, BITE_DAMAGE, STOP);
    case SWIPE:
        return tomb_attack(t, SWIPE_DAMAGE, REAR);
    default:
        return t->item->goal;
    }
}

// Its phase is 1 while it may yet fall on her from its hind legs.
static void dying(TombCreature *c)
{
    TombItem *item = c->item;
    item->goal = item->state == UPRIGHT ? REAR : item->state == AMBLE || item->state == RUN ? STOP : DEAD;
    if (item->state != DEAD) {
        c->mind->phase = item->state == REAR;
    } else if (c->mind->phase && item->touching & c->species->weapons) {
        c->mind->phase = 0;
        tomb_lara_hurt(c->tomb, FALL_DAMAGE);
    }
}

const TombSpecies tomb_bear = {.gait = &tomb_walking,
                               .walk_turn = TOMB_RATE(2),
                               .run_turn = TOMB_RATE(5),
                               .walking = 1 << AMBLE | 1 << STOP | 1 << UPRIGHT,
                               .upright = 1 << UPRIGHT | 1 << REAR | 1 << SWIPE,
                               .weapons = 0x2406c,
                               .neck = 1 << 14,
                               .death.state = DEAD,
                               .decide = decide,
                               .dying = dying};
