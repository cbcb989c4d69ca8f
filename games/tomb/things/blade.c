// The swinging blade and the slamming doors, which hurt her for as long as they move.
#include "trap.h"

enum {
    SWINGING = 2
};

static const TombHealth blade_damage = {100}, doors_damage = {400};

static void work(Tomb *tomb, TombItem *item, int32_t moving, TombHealth damage)
{
    item->goal = tomb_item_on(item) ? moving : TOMB_THING_OFF;
    if (item->state == moving) {
        tomb_wound_on_touch(tomb, item, damage);
    }
    tomb_animate(tomb, item);
}

static void step_blade(Tomb *tomb, TombItem *item)
{
    work(tomb, item, SWINGING, blade_damage);
}

static void step_doors(Tomb *tomb, TombItem *item)
{
    work(tomb, item, TOMB_THING_ON, doors_damage);
}

const TombKind tomb_blade_kind = {.step = step_blade, .meet = tomb_meet_trap};
const TombKind tomb_slamming_doors_kind = {.step = step_doors, .meet = tomb_meet_trap};
