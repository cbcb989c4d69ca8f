#include "wares.h"

#include "../view/words.h"
#include "models.h"

enum {
    KEY = 129,
    PUZZLE_PIECE = 110,
    LEAD_BAR = 126,
    QUEST_ITEM = 141,
};

typedef struct Entry {
    int32_t type, kinds; // So many types from this one on.
    const char *name;
} Entry;

static const Entry entries[] = {
    {TOMB_MODEL_PASSPORT, 1, TOMB_WORDS("Passport")},
    {TOMB_MODEL_COMPASS, 1, TOMB_WORDS("Compass")},
    {TOMB_MODEL_HOME, 1, TOMB_WORDS("Home")},
    {TOMB_MODEL_LOOKS, 1, TOMB_WORDS("Looks")},
    {TOMB_MODEL_SOUND, 1, TOMB_WORDS("Sound")},
    {TOMB_MODEL_CONTROLS, 1, TOMB_WORDS("Controls")},
    {TOMB_MODEL_LANGUAGE, 1, TOMB_WORDS("Language")},
    {TOMB_MODEL_GHOSTS, 1, TOMB_WORDS("Ghosts")},
    {TOMB_MODEL_CAMERA, 1, TOMB_WORDS("Photo camera")},
    {TOMB_TYPE_GUN + TOMB_PISTOLS, 1, TOMB_WORDS("Pistols")},
    {TOMB_TYPE_GUN + TOMB_SHOTGUN, 1, TOMB_WORDS("Shotgun")},
    {TOMB_TYPE_GUN + TOMB_MAGNUMS, 1, TOMB_WORDS("Magnums")},
    {TOMB_TYPE_GUN + TOMB_UZIS, 1, TOMB_WORDS("Uzis")},
    {TOMB_TYPE_AMMO + TOMB_PISTOLS, 1, TOMB_WORDS("Pistol clips")},
    {TOMB_TYPE_AMMO + TOMB_SHOTGUN, 1, TOMB_WORDS("Shotgun shells")},
    {TOMB_TYPE_AMMO + TOMB_MAGNUMS, 1, TOMB_WORDS("Magnum clips")},
    {TOMB_TYPE_AMMO + TOMB_UZIS, 1, TOMB_WORDS("Uzi clips")},
    {TOMB_TYPE_SMALL_MEDIPACK, 1, TOMB_WORDS("Small medipack")},
    {TOMB_TYPE_LARGE_MEDIPACK, 1, TOMB_WORDS("Large medipack")},
    {KEY, 4, TOMB_WORDS("Key")},
    {PUZZLE_PIECE, 4, TOMB_WORDS("Puzzle piece")},
    {LEAD_BAR, 1, TOMB_WORDS("Lead bar")},
    {QUEST_ITEM, 2, TOMB_WORDS("Relic")},
    {TOMB_TYPE_PEDESTAL_SCION, 2, TOMB_WORDS("Scion")},
};

const char *tomb_ware_name(int32_t type)
{
    for (const Entry *entry = entries; entry < entries + TERN_COUNT(entries); entry++) {
        if (type >= entry->type && type < entry->type + entry->kinds) {
            return entry->name;
        }
    }
    return "";
}

bool tomb_ware_is_carried(int32_t type)
{
    return tomb_inventory_model(type) != TOMB_NONE;
}

TombExhibit tomb_ware_exhibit(int32_t type)
{
    const bool lies = type >= TOMB_TYPE_GUN && type < TOMB_TYPE_AMMO + TOMB_GUN_COUNT;
    return (TombExhibit){.model = tomb_ware_is_carried(type) ? tomb_inventory_model(type) : type,
                         .pitch = type == TOMB_MODEL_COMPASS ? 0.9f : 0.15f,
                         .lean = lies ? TOMB_GUN_LEAN * TERN_PI / 180 : 0,
                         .light = 1,
                         .alpha = 1};
}

float tomb_linger(float spin)
{
    return spin - 0.33f * tern_sin(2 * spin);
}

void tomb_bring_to_front(TombRing *ring, int32_t type)
{
    for (int i = 0; i < ring->count; i++) {
        ring->front = ring->wares[i].type == type ? i : ring->front;
    }
}

static void add(TombRing *ring, int32_t type, TombWareUse use, int32_t count)
{
    TERN_ASSERT(ring->count < TOMB_RING_WARES, "raise TOMB_RING_WARES");
    ring->wares[ring->count++] = (TombWare){type, use, count};
}

static void add_carried(TombRing *ring, const TombInventory *inventory, int32_t first, int32_t kinds, TombWareUse use)
{
    for (int32_t type = first; type < first + kinds; type++) {
        if (tomb_inventory_count(inventory, type) > 0) {
            add(ring, type, use, tomb_inventory_count(inventory, type));
        }
    }
}

static void fill_items(TombRing *ring, const TombInventory *inventory)
{
    add(ring, TOMB_MODEL_COMPASS, TOMB_WARE_PAGE, TOMB_NONE);
    for (int32_t gun = 0; gun < TOMB_GUN_COUNT; gun++) {
        if (inventory->guns[gun]) {
            add(ring, TOMB_TYPE_GUN + gun, TOMB_WARE_ACTS,
                gun == TOMB_PISTOLS ? TOMB_NONE : TERN_MAX(inventory->ammo[gun], 0));
        } else if (gun != TOMB_PISTOLS) {
            add_carried(ring, inventory, TOMB_TYPE_AMMO + gun, 1, TOMB_WARE_SHOWS);
        }
    }
    add_carried(ring, inventory, TOMB_TYPE_LARGE_MEDIPACK, 1, TOMB_WARE_ACTS);
    add_carried(ring, inventory, TOMB_TYPE_SMALL_MEDIPACK, 1, TOMB_WARE_ACTS);
}

static void fill_keys(TombRing *ring, const TombInventory *inventory)
{
    add_carried(ring, inventory, KEY, 4, TOMB_WARE_ACTS);
    add_carried(ring, inventory, PUZZLE_PIECE, 4, TOMB_WARE_ACTS);
    add_carried(ring, inventory, LEAD_BAR, 1, TOMB_WARE_ACTS);
    add_carried(ring, inventory, QUEST_ITEM, 2, TOMB_WARE_SHOWS);
    add_carried(ring, inventory, TOMB_TYPE_PEDESTAL_SCION, 1, TOMB_WARE_SHOWS);
}

static void fill_options(TombRing *ring, TombOccasion occasion, bool home)
{
    add(ring, TOMB_MODEL_PASSPORT, TOMB_WARE_PAGE, TOMB_NONE);
    if (occasion != TOMB_PAUSE && occasion != TOMB_TITLE_SCREEN) {
        return;
    }
    add(ring, TOMB_MODEL_LOOKS, TOMB_WARE_PAGE, TOMB_NONE);
    add(ring, TOMB_MODEL_SOUND, TOMB_WARE_PAGE, TOMB_NONE);
    add(ring, TOMB_MODEL_CONTROLS, TOMB_WARE_PAGE, TOMB_NONE);
    add(ring, TOMB_MODEL_LANGUAGE, TOMB_WARE_PAGE, TOMB_NONE);
    if (occasion == TOMB_PAUSE) {
        add(ring, TOMB_MODEL_GHOSTS, TOMB_WARE_PAGE, TOMB_NONE);
        add(ring, TOMB_MODEL_CAMERA, TOMB_WARE_ACTS, TOMB_NONE);
    } else if (home) {
        add(ring, TOMB_MODEL_HOME, TOMB_WARE_ACTS, TOMB_NONE);
    }
}

void tomb_fill_rings(TombRings *rings, TombOccasion occasion, const TombInventory *inventory, bool home)
{
    int32_t fronts[TOMB_RINGS];
    for (int i = 0; i < TOMB_RINGS; i++) {
        fronts[i] = rings->rings[i].count ? rings->rings[i].wares[rings->rings[i].front].type : TOMB_NONE;
        rings->rings[i] = (TombRing){0};
    }
    fill_options(&rings->rings[TOMB_RING_OPTIONS], occasion, home);
    if (occasion == TOMB_PAUSE) {
        fill_items(&rings->rings[TOMB_RING_ITEMS], inventory);
        fill_keys(&rings->rings[TOMB_RING_KEYS], inventory);
    }
    tomb_bring_to_front(&rings->rings[TOMB_RING_ITEMS], fronts[TOMB_RING_ITEMS]);
    tomb_bring_to_front(&rings->rings[TOMB_RING_KEYS], fronts[TOMB_RING_KEYS]);
}
