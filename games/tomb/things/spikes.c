// Spikes, which need no trigger. She can walk through them.
#include "trap.h"

enum {
    IMPALED_ANIMATION = 149
};

static const TombHealth scratch = {15};
static const TombSpeed unsafe_speed = {30};

static void meet(Tomb *tomb, TombItem *item)
{
    TombItem *lara = tomb->lara;
    if (tomb->her->medium != TOMB_ON_LAND || !tomb_touch(tomb, item)) {
        return;
    }
    if (lara->airborne && lara->fall_speed.value > 0) {
        tomb_wound(tomb, item, lara->health);
        tomb_lara_die_specially(tomb, TOMB_TYPE_LARA, IMPALED_ANIMATION, TOMB_STATE_DEAD);
        lara->position.y = item->position.y;
    } else if (lara->airborne || !tern_unit_less(lara->speed, unsafe_speed)) {
        tomb_wound(tomb, item, scratch);
    }
}

const TombKind tomb_spikes_kind = {.meet = meet};
