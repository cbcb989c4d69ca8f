// What Lara carries. Things are known by the types of their pickups.
#ifndef TOMB_INVENTORY_H
#define TOMB_INVENTORY_H

#include "../things/kind.h"

/// In the order of their pickups, which begin at type 84, and of their ammunition, at 88.
TERN_ENUM(TombGun, TOMB_PISTOLS, TOMB_SHOTGUN, TOMB_MAGNUMS, TOMB_UZIS);

enum {
    TOMB_GUN_COUNT = 4,
    TOMB_MOST_CARRIED = 99999,
};

/// A menu or a key uses a thing through this action, whose value is the thing's type. It acts as that value changes.
#define TOMB_USE_ACTION "use"

/// It outlasts a level. It is empty until whoever starts one assigns it, or gives her things.
TERN_RESOURCE(TombInventory, (bool, guns, TOMB_GUN_COUNT),
              (int32_t, ammo, TOMB_GUN_COUNT), ///< In shots. The pistols need none.
              (TombGun, chosen),               ///< What she draws next.
              (int32_t, small_medipacks), (int32_t, large_medipacks), (int32_t, scions), (int32_t, puzzle_pieces, 4),
              (int32_t, keys, 4), (int32_t, lead_bars), (int32_t, quest_items, 2));

/// Something that takes a key or a puzzle piece waits for one.
TERN_EVENT(TombAskItem, presentation, (int32_t, tick));
/// She has picked this up. A gun that she has already comes as its ammunition.
TERN_EVENT(TombTaken, presentation, (int32_t, type));

/// Adds one pickup's worth. Returns the type that it counted as, or TOMB_NONE for one that cannot be carried.
int32_t tomb_inventory_add(TombInventory *inventory, int32_t type);
/// How many; for ammunition, its shots.
int32_t tomb_inventory_count(const TombInventory *inventory, int32_t type);
/// What goes on to the next level: guns, ammunition, medipacks and Scions.
TombInventory tomb_inventory_carry_over(const TombInventory *inventory);
/// The type of the model that shows a pickup in a menu, or TOMB_NONE.
int32_t tomb_inventory_model(int32_t type);

/// Never null. Edit it only within the rules, or between ticks.
const TombInventory *tomb_inventory(const Tomb *tomb);
TombInventory *tomb_edit_inventory(Tomb *tomb);

/// As tomb_inventory_add, and TombTaken follows.
void tomb_give(Tomb *tomb, int32_t type);
int32_t tomb_carries(const Tomb *tomb, int32_t type);
/// Takes one away. Returns false if she has none.
bool tomb_spend(Tomb *tomb, int32_t type);

/// Has TombAskItem sent.
void tomb_ask_for_item(Tomb *tomb);
/// The key, puzzle piece, lead bar or quest item of hers that the player has chosen in this tick, or TOMB_NONE. Unless
/// something spends it within the tick, she says no.
int32_t tomb_offered(const Tomb *tomb);

/// Adds the inventory, and the systems that use its things and tell of them. Lara's feature calls it.
bool tomb_inventory_setup(TernApp *app);

#endif
