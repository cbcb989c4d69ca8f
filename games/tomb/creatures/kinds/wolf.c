// The wolf sleeps until she comes, creeps up while her back is turned, and leaps or bites.
#include "kinds.h"

enum {
    STOP = 1,
    WALK,
    RUN,
    STALK = 5,
    LEAP,
    HOWL,
    SLEEP,
    CROUCH,
    DEAD = 11,
    BITE,
};

enum {
    SLEEPING_FRAME = 96,
    HOWL_CHANCE = 384,
};

static const TombLength BITE_RANGE = {345}, CREEP_RANGE = {1086}, LEAP_RANGE = {1536}, STALK_RANGE = {3072};
static const TombHealth LEAP_DAMAGE = {50}, BITE_DAMAGE = {100};

static int32_t crouch(const TombThought *t)
{
    if (t->item->queued) {
        return t->item->queued;
    }
    if (tomb_feels(t, TOMB_ESCAPE)) {
        return RUN;
    }
    if (tomb_can_reach(t, BITE_RANGE) && !t->her_death) {
        return BITE;
    }
    return tomb_feels(t, TOMB_STALK) ? STALK : tomb_feels(t, TOMB_BORED) ? STOP : RUN;
}

static int32_t stalk(TombThought *t)
{
    if (tomb_feels(t, TOMB_ESCAPE) || !tomb_is_within(t, STALK_RANGE)) {
        return RUN;
    }
    if (tomb_can_reach(t, BITE_RANGE)) {
        return BITE;
    }
    if (tomb_feels(t, TOMB_ATTACK)) {
        return tomb_is_ahead_within(t, LEAP_RANGE) && t->her_back ? STALK : RUN;
    }
    if (tomb_by_chance(t, HOWL_CHANCE)) {
        return tomb_by_way_of(t, CROUCH, HOWL);
    }
    return tomb_feels(t, TOMB_BORED) ? CROUCH : t->item->goal;
}

static int32_t run(TombThought *t)
{
    if (tomb_is_ahead_within(t, LEAP_RANGE) && !t->her_death) {
        const bool creeps = t->her_back && !tomb_is_within(t, CREEP_RANGE);
        return creeps ? tomb_by_way_of(t, CROUCH, STALK) : tomb_by_way_of(t, LEAP, 0);
    }
    if (tomb_feels(t, TOMB_STALK) && tomb_is_within(t, STALK_RANGE)) {
        return tomb_by_way_of(t, CROUCH, STALK);
    }
    return tomb_feels(t, TOMB_BORED) ? CROUCH : RUN;
}

static int32_t decide(TombThought *t)
{
    switch (t->item->state) {
    case SLEEP:
        t->mind->deeds.neck.value = 0;
        return t->her_zone || tomb_feels(t, TOMB_ESCAPE) ? tomb_by_way_of(t, STOP, CROUCH) : t->item->goal;
    case STOP:
        return t->item->queued ? t->item->queued : WALK;
    case WALK:
        return tomb_feels(t, TOMB_BORED) ? WALK : tomb_by_way_of(t, STALK, 0);
    case CROUCH:
        return crouch(t);
    case STALK:
        return stalk(t);
    case RUN:
        return run(t);
    case LEAP:
        return tomb_attack(t, LEAP_DAMAGE, RUN);
    case BITE:
        return tomb_attack(t, BITE_DAMAGE, CROUCH);
    default:
        return t->item->goal;
    }
}

static void start(Tomb *tomb, TombItem *item)
{
    tomb_set_animation(tomb, item, 0, SLEEPING_FRAME);
}

const TombSpecies tomb_wolf = {.gait = &tomb_prowling,
                               .walk_turn = TOMB_RATE(2),
                               .run_turn = TOMB_RATE(5),
                               .walking = 1 << STOP | 1 << WALK | 1 << STALK | 1 << CROUCH,
                               .weapons = 0x774f,
                               .neck = 1 << 3,
                               .death = {DEAD, .animation = 20, .animations = 3},
                               .decide = decide,
                               .start = start};
