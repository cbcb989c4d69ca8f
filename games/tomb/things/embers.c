// Embers, which lava throws up. They are too many to be items.
#include "trap.h"

static const TombLength audience = {10240}; // Further from her, an emitter rests.
static const TombLength hit_range = {200};
static const TombSpeed most_drift = {32}, least_rise = {40}, most_rise = {160};
static const TombHealth damage = {10};

static void throw_ember(Tomb *tomb, const TombItem *item)
{
    if (tern_list_count(&tomb->state->embers) >= TOMB_MOST_EMBERS ||
        !tomb_within_square(tomb->lara->position, item->position, audience)) {
        return;
    }
    const TombAngle yaw = {2 * tomb_random(tomb)};
    const TombLength drift = {tomb_random(tomb) * most_drift.value / 32768};
    const int32_t rise = least_rise.value + tomb_random(tomb) * (most_rise.value - least_rise.value) / 32768;
    tern_list_push(tomb->world, &tomb->state->embers,
                   (TombEmber){item->position, tomb_point_along(tomb_point(0, -rise, 0), yaw, drift), item->room});
}

static void step_emitter(Tomb *tomb, TombItem *item)
{
    if (tomb_item_on(item)) {
        throw_ember(tomb, item);
    }
}

static void step_placed(Tomb *tomb, TombItem *item)
{
    throw_ember(tomb, item);
    tomb_remove_item(tomb, item);
}

// Returns whether it flies on.
static bool fly(Tomb *tomb, TombEmber *ember)
{
    ember->step.y.value = tomb_within((int64_t)ember->step.y.value + TOMB_GRAVITY.value, INT16_MIN, INT16_MAX);
    ember->position = tomb_point_add(ember->position, ember->step);
    const TombHeights heights = tomb_heights(tomb, ember->room, ember->position);
    ember->room = heights.room;
    if (!tomb_is_open(&heights, ember->position) || tomb_is_water(tomb, ember->room)) {
        return false;
    }
    if (tomb_within_square(ember->position, tomb->lara->position, hit_range) &&
        !tern_unit_less(hit_range, tomb_distance_to_lara(tomb, ember->position))) {
        tomb_lara_hurt(tomb, damage);
        return false;
    }
    return true;
}

void tomb_move_embers(Tomb *tomb)
{
    for (size_t i = tern_list_count(&tomb->state->embers); i-- > 0;) {
        if (!fly(tomb, &tern_list_items(tomb->world, &tomb->state->embers)[i])) {
            tern_list_remove(tomb->world, &tomb->state->embers, TombEmber, i);
        }
    }
}

const TombKind tomb_ember_emitter_kind = {.step = step_emitter, .unseen = true};
const TombKind tomb_ember_kind = {.step = step_placed, .unseen = true};
