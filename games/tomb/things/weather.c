// The earthquake and a waterfall's mist, which are only seen and heard.
#include "trap.h"

#include "../camera/camera.h"

enum {
    SHAKE_CHANCE = 256, // In a tick, of 32,768.
    THUD_CHANCE = 1024,
};

static const TombLength shake = {-150}, mist_range = {10240};

static void step_earthquake(Tomb *tomb, TombItem *item)
{
    const int32_t luck = tomb_item_on(item) ? tomb_random(tomb) : INT32_MAX;
    if (luck < SHAKE_CHANCE) {
        tomb->camera->shake = shake;
        tomb_sound(tomb, TOMB_SFX_RUMBLE, NULL);
    } else if (luck < SHAKE_CHANCE + THUD_CHANCE) {
        tomb_sound(tomb, TOMB_SFX_THUD, NULL);
    }
}

static void step_mist(Tomb *tomb, TombItem *item)
{
    if (tomb_item_on(item) && !tern_unit_less(mist_range, tomb_distance(tomb->lara->position, item->position))) {
        tomb_spray(tomb, TOMB_MIST, item->position, item->room, 1);
    }
}

const TombKind tomb_earthquake_kind = {.step = step_earthquake, .unseen = true};
const TombKind tomb_mist_kind = {.step = step_mist, .unseen = true};
