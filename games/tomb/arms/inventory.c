#include "inventory.h"

#include "../lara/lara.h"
#include "../things/kind.h"
#include "../world/points.h"
#include "../world/sounds.h"

#include <tern/input/actions.h>

enum {
    SFX_MEDIPACK = 116,
    MODEL_OF_GUNS = 99,
    MODEL_OF_PUZZLE_PIECES = 114,
    MODEL_OF_LEAD_BAR = 127,
    MODEL_OF_KEYS = 133,
    MODEL_OF_QUEST_ITEMS = 148,
    MODEL_OF_SCION = 150,
};

// What passes between the rules and the systems below, within a tick.
TERN_RESOURCE(TombErrands, (int32_t, used), ///< The action's value in the last tick.
              (int32_t, offered), (int32_t, taken), (bool, asked));

static bool among(int32_t type, int32_t first, int32_t count)
{
    return type >= first && type - first < count;
}

// Null for a gun, and for what cannot be carried.
static int32_t *counter_of(TombInventory *inventory, int32_t type)
{
    if (among(type, TOMB_TYPE_AMMO, TOMB_GUN_COUNT)) {
        return &inventory->ammo[type - TOMB_TYPE_AMMO];
    }
    if (among(type, TOMB_TYPE_PUZZLE_PIECE, 4)) {
        return &inventory->puzzle_pieces[type - TOMB_TYPE_PUZZLE_PIECE];
    }
    if (among(type, TOMB_TYPE_KEY, 4)) {
        return &inventory->keys[type - TOMB_TYPE_KEY];
    }
    if (among(type, TOMB_TYPE_QUEST_ITEM, 2)) {
        return &inventory->quest_items[type - TOMB_TYPE_QUEST_ITEM];
    }
    return type == TOMB_TYPE_SMALL_MEDIPACK           ? &inventory->small_medipacks
           : type == TOMB_TYPE_LARGE_MEDIPACK         ? &inventory->large_medipacks
           : type == TOMB_TYPE_LEAD_BAR               ? &inventory->lead_bars
           : among(type, TOMB_TYPE_PEDESTAL_SCION, 2) ? &inventory->scions
                                                      : NULL;
}

int32_t tomb_inventory_add(TombInventory *inventory, int32_t type)
{
    static const int32_t shots[TOMB_GUN_COUNT] = {[TOMB_SHOTGUN] = 2, [TOMB_MAGNUMS] = 50, [TOMB_UZIS] = 100};
    if (among(type, TOMB_TYPE_GUN, TOMB_GUN_COUNT)) {
        const int32_t gun = type - TOMB_TYPE_GUN, ammo = tomb_inventory_add(inventory, TOMB_TYPE_AMMO + gun);
        const bool had = inventory->guns[gun];
        inventory->guns[gun] = true;
        return had && gun != TOMB_PISTOLS ? ammo : type;
    }
    int32_t *count = counter_of(inventory, type);
    if (!count) {
        return TOMB_NONE;
    }
    const int32_t more = among(type, TOMB_TYPE_AMMO, TOMB_GUN_COUNT) ? shots[type - TOMB_TYPE_AMMO] : 1;
    *count = tomb_within((int64_t)*count + more, more, TOMB_MOST_CARRIED);
    return type;
}

int32_t tomb_inventory_count(const TombInventory *inventory, int32_t type)
{
    if (among(type, TOMB_TYPE_GUN, TOMB_GUN_COUNT)) {
        return inventory->guns[type - TOMB_TYPE_GUN];
    }
    const int32_t *count = counter_of((TombInventory *)inventory, type);
    return count ? TERN_MAX(*count, 0) : 0;
}

TombInventory tomb_inventory_carry_over(const TombInventory *inventory)
{
    TombInventory kept = {.chosen = inventory->chosen,
                          .small_medipacks = inventory->small_medipacks,
                          .large_medipacks = inventory->large_medipacks,
                          .scions = inventory->scions};
    for (int gun = 0; gun < TOMB_GUN_COUNT; gun++) {
        kept.guns[gun] = inventory->guns[gun];
        kept.ammo[gun] = inventory->ammo[gun];
    }
    return kept;
}

int32_t tomb_inventory_model(int32_t type)
{
    static const struct {
        int32_t first, count, model;
    } runs[] = {
        {TOMB_TYPE_GUN, 11, MODEL_OF_GUNS},
        {TOMB_TYPE_PUZZLE_PIECE, 4, MODEL_OF_PUZZLE_PIECES},
        {TOMB_TYPE_LEAD_BAR, 1, MODEL_OF_LEAD_BAR},
        {TOMB_TYPE_KEY, 4, MODEL_OF_KEYS},
        {TOMB_TYPE_QUEST_ITEM, 2, MODEL_OF_QUEST_ITEMS},
        {TOMB_TYPE_PEDESTAL_SCION, 1, MODEL_OF_SCION},
        {TOMB_TYPE_PEDESTAL_SCION + 1, 1, MODEL_OF_SCION},
    };
    for (size_t i = 0; i < TERN_COUNT(runs); i++) {
        if (among(type, runs[i].first, runs[i].count)) {
            return runs[i].model + type - runs[i].first;
        }
    }
    return TOMB_NONE;
}

// A save may lack either resource.
const TombInventory *tomb_inventory(const Tomb *tomb)
{
    static const TombInventory empty;
    const TombInventory *inventory = tern_resource(tomb->world, TombInventory);
    return inventory ? inventory : &empty;
}

TombInventory *tomb_edit_inventory(Tomb *tomb)
{
    return tern_edit_resource(tomb->world, TombInventory);
}

static TombErrands *errands_of(const Tomb *tomb)
{
    return tern_edit_resource(tomb->world, TombErrands);
}

void tomb_give(Tomb *tomb, int32_t type)
{
    const int32_t taken = tomb_inventory_add(tomb_edit_inventory(tomb), type);
    errands_of(tomb)->taken = TERN_MAX(taken, 0);
}

int32_t tomb_carries(const Tomb *tomb, int32_t type)
{
    return tomb_inventory_count(tomb_inventory(tomb), type);
}

bool tomb_spend(Tomb *tomb, int32_t type)
{
    int32_t *count = counter_of(tomb_edit_inventory(tomb), type);
    if (!count || *count <= 0) {
        return false;
    }
    --*count;
    TombErrands *errands = errands_of(tomb);
    errands->offered = errands->offered == type ? 0 : errands->offered;
    return true;
}

void tomb_ask_for_item(Tomb *tomb)
{
    errands_of(tomb)->asked = true;
}

int32_t tomb_offered(const Tomb *tomb)
{
    const int32_t offered = tern_resource(tomb->world, TombErrands)->offered;
    return offered > 0 ? offered : TOMB_NONE;
}

static void heal(Tomb *tomb, int32_t type, TombHealth gain)
{
    TombHealth *health = &tomb->lara->health;
    if (tern_unit_less(*health, TOMB_LARA_HEALTH) && tomb_spend(tomb, type)) {
        health->value = TERN_MIN(health->value + gain.value, TOMB_LARA_HEALTH.value);
        tomb_sound(tomb, SFX_MEDIPACK, NULL);
    }
}

static void use(Tomb *tomb, int32_t type)
{
    if (tomb->lara->health.value <= 0 || tomb->state->finished || !tomb_carries(tomb, type)) {
        return;
    }
    if (among(type, TOMB_TYPE_GUN, TOMB_GUN_COUNT)) {
        tomb_edit_inventory(tomb)->chosen = (TombGun)(type - TOMB_TYPE_GUN);
        tomb->her->arms.eager = true;
    } else if (type == TOMB_TYPE_SMALL_MEDIPACK) {
        heal(tomb, type, TOMB_SMALL_MEDIPACK);
    } else if (type == TOMB_TYPE_LARGE_MEDIPACK) {
        heal(tomb, type, TOMB_LARA_HEALTH);
    } else if (!among(type, TOMB_TYPE_AMMO, TOMB_GUN_COUNT)) {
        errands_of(tomb)->offered = type;
    }
}

// Naming the resources as parameters keeps them through a load of a save that lacks them.
TERN_SYSTEM(use_things, TOMB_RULES(world), write_res(TombErrands, errands), write_res(TombInventory, inventory))
{
    (void)inventory;
    const float value = tern_action(tern_resource(world, TernInput), TOMB_USE_ACTION).value;
    const int32_t type = value > 0 && value < TOMB_TYPE_SCENERY ? (int32_t)value : 0;
    Tomb tomb;
    if (type != errands->used && tomb_open(world, &tomb)) {
        use(&tomb, type);
    }
    errands->used = type;
}

TERN_SYSTEM(tell_of_things, TOMB_RULES(world), send(TombAskItem), send(TombTaken), send(TombShotFired))
{
    Tomb tomb;
    if (!tomb_open(world, &tomb)) {
        return;
    }
    TombErrands *errands = errands_of(&tomb);
    if (errands->asked) {
        tern_send(world, (TombAskItem, .tick = tomb.state->time.value));
    }
    if (errands->taken) {
        tern_send(world, (TombTaken, .type = errands->taken));
    }
    if (errands->offered) {
        tomb_sound(&tomb, TOMB_SFX_NO, tomb.lara);
    }
    if (tomb.her->arms.fired) {
        tern_send(world, (TombShotFired, .gun = tomb.her->arms.gun));
    }
    *errands = (TombErrands){.used = errands->used};
}

bool tomb_inventory_setup(TernApp *app)
{
    tern_set_resource(tern_app_world(app), (TombInventory));
    tern_set_resource(tern_app_world(app), (TombErrands));
    return tern_add_system(app, use_things, .after = {TOMB_KEYS}, .before = {TOMB_THINGS}) &&
           tern_add_system(app, tell_of_things, .after = {TOMB_AMBIENCE});
}
