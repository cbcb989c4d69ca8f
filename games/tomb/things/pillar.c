// The sliding pillar, which is part of the floor at either end of its way.
#include "contact.h"

#include "../world/patches.h"
#include "../world/triggers.h"

static void raise_floor(Tomb *tomb, TombItem *item)
{
    tomb_raise_floor(tomb, item, TOMB_PILLAR_HEIGHT);
}

static bool is_at_rest(const TombItem *item)
{
    return item->state == TOMB_THING_ON || item->state == TOMB_THING_OFF;
}

static void step(Tomb *tomb, TombItem *item)
{
    const int32_t wanted = tomb_item_on(item) ? TOMB_THING_ON : TOMB_THING_OFF;
    if (is_at_rest(item)) {
        item->goal = wanted;
    }
    if (item->state != item->goal) {
        tomb_remove_patches(tomb, item);
    }
    tomb_animate(tomb, item);
    item->room = tomb_find_cell(tomb, item->room, item->position).room;
    if (item->status == TOMB_FINISHED) {
        item->status = TOMB_RUNNING;
        item->position.x.value = (item->position.x.value & ~1023) | 512;
        item->position.z.value = (item->position.z.value & ~1023) | 512;
    }
    if (item->state == item->goal && is_at_rest(item)) {
        raise_floor(tomb, item);
    }
}

const TombKind tomb_pillar_kind = {.start = raise_floor, .step = step};
