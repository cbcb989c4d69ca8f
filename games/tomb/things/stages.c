// The hanging cabin and the boat, which go through their states in turn and then vanish.
#include "contact.h"

#include "../world/triggers.h"

enum {
    DROPS, // The cabin's own number: how many full triggers it has had.
    CABIN_FLIP_SLOT = 3,
};

// Whether it has played an animation that leads to no later state. The last may loop, or lead back to the first.
static bool is_over(const Tomb *tomb, const TombItem *item)
{
    const TombLevelData *data = tomb->data;
    const TombAnimation *animation = tomb_animation_of(data, item);
    if (!animation) {
        return true;
    }
    const uint32_t next = (uint32_t)animation->next_animation;
    const bool goes_on = next < data->animations.count && next != (uint32_t)item->animation &&
                         data->animations.items[next].state >= animation->state;
    bool waits = false;
    for (uint32_t i = 0; i < animation->change_count; i++) {
        waits |= data->changes.items[animation->first_change + i].goal > animation->state;
    }
    return !goes_on && !waits && item->frame >= animation->last;
}

static void advance(Tomb *tomb, TombItem *item, bool onward)
{
    item->goal = tomb_within((int64_t)item->state + onward, 0, UINT16_MAX);
    tomb_animate(tomb, item);
}

static void step_cabin(Tomb *tomb, TombItem *item)
{
    if (item->bits == TOMB_ALL_BITS) {
        item->own[DROPS] = tomb_within((int64_t)item->own[DROPS] + 1, 0, UINT16_MAX);
        item->bits = 0;
        item->spent = false;
    }
    advance(tomb, item, item->state < item->own[DROPS]);
    if (is_over(tomb, item)) {
        tomb->state->flips[CABIN_FLIP_SLOT].bits = TOMB_ALL_BITS;
        tomb_flip(tomb);
        tomb_remove_item(tomb, item);
    }
}

static void step_boat(Tomb *tomb, TombItem *item)
{
    advance(tomb, item, true);
    if (is_over(tomb, item)) {
        tomb_remove_item(tomb, item);
    }
}

const TombKind tomb_cabin_kind = {.step = step_cabin, .meet = tomb_stand_in_way};
const TombKind tomb_boat_kind = {.step = step_boat, .meet = tomb_stand_in_way};
