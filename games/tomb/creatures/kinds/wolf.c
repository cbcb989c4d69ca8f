// The wolf sleeps until she comes, creeps up while her back is turned, and leaps or bites.
#include "wolf.h"

#include "kinds.h"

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
        return WOLF_RUN;
    }
    if (tomb_can_reach(t, BITE_RANGE) && !t->her_death) {
        return WOLF_BITE;
    }
    return tomb_feels(t, TOMB_STALK) ? WOLF_STALK : tomb_feels(t, TOMB_BORED) ? WOLF_STOP : WOLF_RUN;
}

static int32_t stalk(TombThought *t)
{
    if (tomb_feels(t, TOMB_ESCAPE) || !tomb_is_within(t, STALK_RANGE)) {
        return WOLF_RUN;
    }
    if (tomb_can_reach(t, BITE_RANGE)) {
        return WOLF_BITE;
    }
    if (tomb_feels(t, TOMB_ATTACK)) {
        return tomb_is_ahead_within(t, LEAP_RANGE) && t->her_back ? WOLF_STALK : WOLF_RUN;
    }
    if (tomb_by_chance(t, HOWL_CHANCE)) {
        return tomb_by_way_of(t, WOLF_CROUCH, WOLF_HOWL);
    }
    return tomb_feels(t, TOMB_BORED) ? WOLF_CROUCH : t->item->goal;
}

static int32_t run(TombThought *t)
{
    if (tomb_is_ahead_within(t, LEAP_RANGE) && !t->her_death) {
        const bool creeps = t->her_back && !tomb_is_within(t, CREEP_RANGE);
        return creeps ? tomb_by_way_of(t, WOLF_CROUCH, WOLF_STALK) : tomb_by_way_of(t, WOLF_LEAP, 0);
    }
    if (tomb_feels(t, TOMB_STALK) && tomb_is_within(t, STALK_RANGE)) {
        return tomb_by_way_of(t, WOLF_CROUCH, WOLF_STALK);
    }
    return tomb_feels(t, TOMB_BORED) ? WOLF_CROUCH : WOLF_RUN;
}

static int32_t decide(TombThought *t)
{
    switch (t->item->state) {
    case WOLF_SLEEP:
        t->mind->deeds.neck.value = 0;
        return t->her_zone || tomb_feels(t, TOMB_ESCAPE) ? tomb_by_way_of(t, WOLF_STOP, WOLF_CROUCH) : t->item->goal;
    case WOLF_STOP:
        return t->item->queued ? t->item->queued : WOLF_WALK;
    case WOLF_WALK:
        return tomb_feels(t, TOMB_BORED) ? WOLF_WALK : tomb_by_way_of(t, WOLF_STALK, 0);
    case WOLF_CROUCH:
        return crouch(t);
    case WOLF_STALK:
        return stalk(t);
    case WOLF_RUN:
        return run(t);
    case WOLF_LEAP:
        return tomb_attack(t, LEAP_DAMAGE, WOLF_RUN);
    case WOLF_BITE:
        return tomb_attack(t, BITE_DAMAGE, WOLF_CROUCH);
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
                               .walking = 1 << WOLF_STOP | 1 << WOLF_WALK | 1 << WOLF_STALK | 1 << WOLF_CROUCH,
                               .weapons = 0x774f,
                               .neck = 1 << 3,
                               .death = {WOLF_DEAD, .animation = 20, .animations = 3},
                               .decide = decide,
                               .start = start};
