// The table of types, and the walks over a level's items.
#include "kind.h"
#include "scene.h"
#include "things.h"

#include "../creatures/creatures.h"
#include "../world/animation.h"
#include "../world/points.h"
#include "../world/triggers.h"

enum {
    DOUBLE = 6,
    FIRST_CREATURE = 7,
    LAST_CREATURE = 34,
    STATUE = 161,
    EGG = 163,
    BODY_PART = 168,
    SHARD = 172,
    FIREBALL = 173,
    BIG_EGG = 181,
};

static const TombKind inert, unseen = {.unseen = true};

static const struct {
    int32_t first, count;
    const TombKind *kind;
    const char *name;
} kinds[] = {
    {TOMB_TYPE_LARA, 1, &inert, "Lara"},
    {TOMB_TYPE_COLLAPSING_FLOOR, 1, &tomb_collapsing_floor_kind, "collapsing floor"},
    {TOMB_TYPE_BLADE, 1, &tomb_blade_kind, "blade"},
    {TOMB_TYPE_SPIKES, 1, &tomb_spikes_kind, "spikes"},
    {TOMB_TYPE_BOULDER, 1, &tomb_boulder_kind, "boulder"},
    {TOMB_TYPE_DART, 1, &tomb_dart_kind, "dart"},
    {TOMB_TYPE_DART_GUN, 1, &tomb_dart_gun_kind, "dart gun"},
    {TOMB_TYPE_DRAWBRIDGE, 1, &tomb_drawbridge_kind, "drawbridge"},
    {TOMB_TYPE_SLAMMING_DOORS, 1, &tomb_slamming_doors_kind, "slamming doors"},
    {TOMB_TYPE_SWORD, 1, &tomb_sword_kind, "sword"},
    {TOMB_TYPE_HAMMER, 1, &tomb_hammer_kind, "hammer"},
    {TOMB_TYPE_HAMMER_HEAD, 1, &tomb_hammer_head_kind, "hammer head"},
    {TOMB_TYPE_LIGHTNING, 1, &tomb_lightning_kind, "lightning"},
    {TOMB_TYPE_MOVING_BAR, 1, &tomb_moving_bar_kind, "moving bar"},
    {TOMB_TYPE_PUSH_BLOCK, 4, &tomb_block_kind, "push block"},
    {TOMB_TYPE_PILLAR, 1, &tomb_pillar_kind, "pillar"},
    {TOMB_TYPE_FALLING_CEILING, 2, &tomb_falling_ceiling_kind, "falling ceiling"},
    {TOMB_TYPE_WALL_SWITCH, 1, &tomb_wall_switch_kind, "wall switch"},
    {TOMB_TYPE_WATER_SWITCH, 1, &tomb_water_switch_kind, "water switch"},
    {TOMB_TYPE_DOOR, 8, &tomb_door_kind, "door"},
    {TOMB_TYPE_TRAPDOOR, 2, &tomb_trapdoor_kind, "trapdoor"},
    {TOMB_TYPE_BIG_TRAPDOOR, 1, &tomb_big_trapdoor_kind, "big trapdoor"},
    {TOMB_TYPE_BRIDGE, 3, &tomb_bridge_kind, "bridge"},
    {TOMB_TYPE_COG, 3, &tomb_cog_kind, "cog"},
    {TOMB_TYPE_CRYSTAL, 1, &tomb_crystal_kind, "crystal"},
    {TOMB_TYPE_GUN, 11, &tomb_pickup_kind, "gun or supply"},
    {TOMB_TYPE_PUZZLE_PIECE, 4, &tomb_pickup_kind, "puzzle piece"},
    {TOMB_TYPE_PUZZLE_HOLE, 4, &tomb_puzzle_hole_kind, "puzzle hole"},
    {TOMB_TYPE_FILLED_HOLE, 4, &inert, "filled hole"},
    {TOMB_TYPE_LEAD_BAR, 1, &tomb_pickup_kind, "lead bar"},
    {TOMB_TYPE_MIDAS, 1, &tomb_midas_kind, "Midas"},
    {TOMB_TYPE_KEY, 4, &tomb_pickup_kind, "key"},
    {TOMB_TYPE_KEYHOLE, 4, &tomb_keyhole_kind, "keyhole"},
    {TOMB_TYPE_QUEST_ITEM, 2, &tomb_pickup_kind, "quest item"},
    {TOMB_TYPE_PEDESTAL_SCION, 1, &tomb_pedestal_scion_kind, "pedestal scion"},
    {TOMB_TYPE_SCION_PIECE, 1, &tomb_pickup_kind, "scion piece"},
    {TOMB_TYPE_TARGET_SCION, 1, &tomb_target_scion_kind, "target scion"},
    {TOMB_TYPE_HELD_SCION, 1, &tomb_held_scion_kind, "held scion"},
    {TOMB_TYPE_SCION_HOLDER, 1, &tomb_scion_holder_kind, "scion holder"},
    {TOMB_TYPE_CABIN, 1, &tomb_cabin_kind, "cabin"},
    {TOMB_TYPE_CAMERA_TARGET, 1, &unseen, "camera target"},
    {TOMB_TYPE_MIST, 1, &tomb_mist_kind, "mist"},
    {TOMB_TYPE_EMBER, 1, &tomb_ember_kind, "ember"},
    {TOMB_TYPE_EMBER_EMITTER, 1, &tomb_ember_emitter_kind, "ember emitter"},
    {TOMB_TYPE_FLAME, 2, &tomb_flame_kind, "flame"},
    {TOMB_TYPE_LAVA_FLOW, 1, &tomb_lava_flow_kind, "lava flow"},
    {TOMB_TYPE_BOAT, 1, &tomb_boat_kind, "boat"},
    {TOMB_TYPE_EARTHQUAKE, 1, &tomb_earthquake_kind, "earthquake"},
    {TOMB_TYPE_SCENERY, INT16_MAX, &inert, "scenery"},
};

static bool belongs_to_creatures(int32_t type)
{
    return (type >= DOUBLE && type <= LAST_CREATURE) || type == STATUE || type == EGG || type == BODY_PART ||
           type == SHARD || type == FIREBALL || type == BIG_EGG;
}

// Or TOMB_NONE.
static int row_of(int32_t type)
{
    for (int i = 0; i < (int)TERN_COUNT(kinds) && type >= kinds[i].first; i++) {
        if (type - kinds[i].first < kinds[i].count) {
            return i;
        }
    }
    return TOMB_NONE;
}

const TombKind *tomb_kind_of(int32_t type)
{
    if (belongs_to_creatures(type)) {
        return tomb_creature_kind_of(type);
    }
    const int row = row_of(type);
    return row == TOMB_NONE ? NULL : kinds[row].kind;
}

const char *tomb_kind_name(int32_t type)
{
    const int row = row_of(type);
    return row != TOMB_NONE ? kinds[row].name : belongs_to_creatures(type) ? "creature" : "item";
}

bool tomb_type_is_creature(int32_t type)
{
    return type >= FIRST_CREATURE && type <= LAST_CREATURE;
}

bool tomb_type_is_unseen(int32_t type)
{
    const TombKind *kind = tomb_kind_of(type);
    return kind && kind->unseen;
}

int32_t tomb_find_lara(const TombLevelData *data)
{
    for (uint32_t i = 0; i < data->placements.count; i++) {
        if (data->placements.items[i].type == TOMB_TYPE_LARA) {
            return (int32_t)i;
        }
    }
    return TOMB_NONE;
}

bool tomb_check_placements(const char *name, const TombLevelData *data)
{
    if (tomb_find_lara(data) == TOMB_NONE) {
        return tern_set_error("%s: no entity is Lara (type 0), so there is nobody to play", name);
    }
    bool standing[TOMB_TYPE_SCENERY] = {false};
    for (uint32_t i = 0; i < data->placements.count; i++) {
        const int16_t type = data->placements.items[i].type;
        if (type >= 0 && type < TOMB_TYPE_SCENERY && !tomb_kind_of(type)) {
            standing[type] = true;
        }
    }
    TernText list = {0};
    for (int type = 0; type < TOMB_TYPE_SCENERY; type++) {
        if (standing[type]) {
            tern_text_append(&list, "%s%d", list.count ? ", " : "", type);
        }
    }
    if (list.count) {
        tern_log(TERN_LOG_WARNING, "%s: entities of these types have no behaviour, and stand still: %s", name,
                 list.items);
    }
    tern_array_free(&list);
    return true;
}

// Never null.
static const TombKind *kind_of(const TombItem *item)
{
    const TombKind *kind = item && !item->gone ? tomb_kind_of(item->type) : NULL;
    return kind ? kind : &inert;
}

void tomb_start_things(Tomb *tomb)
{
    const int32_t placed = tomb_item_count(tomb);
    for (int32_t i = placed; i < placed + TOMB_SPARE_ITEMS; i++) {
        const TernEntity spare =
            tern_spawn(tomb->world, (TombItem, .index = i, .type = TOMB_NONE, .status = TOMB_HIDDEN, .gone = true));
        tern_list_push(tomb->world, &tomb->state->items, spare);
    }
    // Spawning has moved the items in memory.
    tomb->lara = tomb_edit_item(tomb, tomb->state->lara);
    for (int32_t i = 0; i < placed; i++) {
        const TombKind *kind = kind_of(tomb_item(tomb, i));
        if (kind->start) {
            kind->start(tomb, tomb_edit_item(tomb, i));
        }
    }
}

void tomb_step_things(Tomb *tomb)
{
    for (int32_t i = 0; i < tomb_item_count(tomb); i++) {
        const TombItem *item = tomb_item(tomb, i);
        const TombKind *kind = kind_of(item && item->stepped ? item : NULL);
        if (kind->step) {
            kind->step(tomb, tomb_edit_item(tomb, i));
        }
    }
    tomb_move_embers(tomb);
    tomb_burn_lara(tomb);
    tomb_end_stray_scene(tomb);
}

static bool is_near(const TombItem *item, const TombItem *lara, const int32_t *rooms, uint32_t room_count)
{
    const TombLength3 gap = tomb_point_sub(item->position, lara->position);
    const int32_t range = TOMB_THING_RANGE.value;
    if (gap.x.value <= -range || gap.x.value >= range || gap.y.value <= -range || gap.y.value >= range ||
        gap.z.value <= -range || gap.z.value >= range) {
        return false;
    }
    for (uint32_t i = 0; i < room_count; i++) {
        if (rooms[i] == item->room) {
            return true;
        }
    }
    return false;
}

void tomb_collide_things(Tomb *tomb)
{
    int32_t rooms[TOMB_NEARBY_ROOMS];
    const uint32_t room_count = tomb_nearby_rooms(tomb, tomb->lara->room, rooms);
    for (int32_t i = 0; i < tomb_item_count(tomb) && tomb->lara->health.value > 0; i++) {
        const TombItem *item = tomb_item(tomb, i);
        const bool met = item && item->status != TOMB_HIDDEN && is_near(item, tomb->lara, rooms, room_count);
        const TombKind *kind = kind_of(met ? item : NULL);
        if (kind->meet) {
            kind->meet(tomb, tomb_edit_item(tomb, i));
        }
    }
}

void tomb_follow_trigger(Tomb *tomb, TombItem *item)
{
    item->goal = tomb_item_on(item) ? TOMB_THING_ON : TOMB_THING_OFF;
    tomb_animate(tomb, item);
}
