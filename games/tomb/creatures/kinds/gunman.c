// A gunman stops to take aim whenever he can shoot, and closes in otherwise. Those with no more to them are here too.
#include "gunman.h"

enum {
    STOP = 1,
    WALK,
    RUN,
    AIM,
    IDLE = 6,
};

enum {
    IDLE_CHANCE = 96,
};

static const TombLength WALK_RANGE = {3072};

// What he would best be doing.
static int32_t wish(const TombThought *t)
{
    if (tomb_feels(t, TOMB_ESCAPE)) {
        return RUN;
    }
    if (tomb_can_shoot(t)) {
        return AIM;
    }
    return tomb_feels(t, TOMB_BORED) || tomb_is_ahead_within(t, WALK_RANGE) ? WALK : RUN;
}

int32_t tomb_gunman_decide(TombThought *thought, const TombGunman *man)
{
    const int32_t state = thought->item->state, shoot = IDLE + man->idles, wanted = wish(thought);
    const bool at_ease = wanted == WALK && tomb_feels(thought, TOMB_BORED);
    if (state == shoot) {
        if (tomb_first_try(thought)) {
            tomb_fire_gun(thought, man->shots, man->damage, man->steady);
        }
        return AIM;
    }
    switch (state) {
    case STOP:
        return thought->item->queued ? thought->item->queued : wanted;
    case WALK:
    case RUN:
        if (man->idles && at_ease && tomb_by_chance(thought, IDLE_CHANCE)) {
            return tomb_by_way_of(thought, STOP, IDLE);
        }
        return wanted == state ? thought->item->goal : tomb_by_way_of(thought, STOP, wanted);
    case AIM:
        return wanted == AIM ? shoot : STOP;
    case IDLE:
        return !at_ease || tomb_by_chance(thought, IDLE_CHANCE) ? STOP : thought->item->goal;
    default:
        return thought->item->goal;
    }
}

static int32_t decide_as_larson(TombThought *t)
{
    return tomb_gunman_decide(t, &(TombGunman){.idles = true, .shots = 1, .damage = {50}});
}

static int32_t decide_as_cowboy(TombThought *t)
{
    return tomb_gunman_decide(t, &(TombGunman){.shots = 2, .damage = {70}});
}

static int32_t decide_as_shotgun_man(TombThought *t)
{
    return tomb_gunman_decide(t, &(TombGunman){.shots = 1, .damage = {150}, .steady = true});
}

const TombSpecies tomb_larson = {TOMB_GUNMAN, .neck = 1 << 7, .decide = decide_as_larson,
                                 .death = {TOMB_GUNMAN_DEAD, .animation = 15, .animations = 1}};
const TombSpecies tomb_cowboy = {
    TOMB_GUNMAN, .decide = decide_as_cowboy,
    .death = {TOMB_GUNMAN_DEAD, .animation = 7, .animations = 1, .drops = {TOMB_DROP_MAGNUMS}}};
const TombSpecies tomb_shotgun_man = {
    TOMB_GUNMAN, .decide = decide_as_shotgun_man,
    .death = {TOMB_GUNMAN_DEAD, .animation = 14, .animations = 1, .drops = {TOMB_DROP_SHOTGUN}}};
