// What each type of item does. A new kind is one file, and a row of the table in kinds.c.
#ifndef TOMB_KIND_H
#define TOMB_KIND_H

#include "../world/tomb.h"

/// The first type of each kind. Kinds with several count on from it.
enum {
    TOMB_TYPE_LARA = 0,
    TOMB_TYPE_EXTRA = 5, ///< Lara's meshes and animations for this level alone.
    TOMB_TYPE_COLLAPSING_FLOOR = 35,
    TOMB_TYPE_BLADE = 36,
    TOMB_TYPE_SPIKES = 37,
    TOMB_TYPE_BOULDER = 38,
    TOMB_TYPE_DART = 39,
    TOMB_TYPE_DART_GUN = 40,
    TOMB_TYPE_DRAWBRIDGE = 41,
    TOMB_TYPE_SLAMMING_DOORS = 42,
    TOMB_TYPE_SWORD = 43,
    TOMB_TYPE_HAMMER = 44,
    TOMB_TYPE_HAMMER_HEAD = 45,
    TOMB_TYPE_LIGHTNING = 46,
    TOMB_TYPE_MOVING_BAR = 47,
    TOMB_TYPE_PUSH_BLOCK = 48,
    TOMB_TYPE_PILLAR = 52,
    TOMB_TYPE_FALLING_CEILING = 53,
    TOMB_TYPE_WALL_SWITCH = 55,
    TOMB_TYPE_WATER_SWITCH = 56,
    TOMB_TYPE_DOOR = 57,
    TOMB_TYPE_TRAPDOOR = 65,
    TOMB_TYPE_BIG_TRAPDOOR = 67,
    TOMB_TYPE_BRIDGE = 68, ///< Flat, and then tilted by one click and by two.
    TOMB_TYPE_COG = 74,
    TOMB_TYPE_CRYSTAL = 83,
    TOMB_TYPE_GUN = 84, ///< These two count on in the order of TombGun.
    TOMB_TYPE_AMMO = 88,
    TOMB_TYPE_SMALL_MEDIPACK = 93,
    TOMB_TYPE_LARGE_MEDIPACK = 94,
    TOMB_TYPE_PUZZLE_PIECE = 110,
    TOMB_TYPE_PUZZLE_HOLE = 118,
    TOMB_TYPE_FILLED_HOLE = 122,
    TOMB_TYPE_LEAD_BAR = 126,
    TOMB_TYPE_MIDAS = 128,
    TOMB_TYPE_KEY = 129,
    TOMB_TYPE_KEYHOLE = 137,
    TOMB_TYPE_QUEST_ITEM = 141,
    TOMB_TYPE_PEDESTAL_SCION = 143,
    TOMB_TYPE_SCION_PIECE = 144,
    TOMB_TYPE_TARGET_SCION = 145,
    TOMB_TYPE_HELD_SCION = 146,
    TOMB_TYPE_SCION_HOLDER = 147,
    TOMB_TYPE_CABIN = 162,
    TOMB_TYPE_CAMERA_TARGET = 169,
    TOMB_TYPE_MIST = 170,
    TOMB_TYPE_EMBER = 176,
    TOMB_TYPE_EMBER_EMITTER = 177,
    TOMB_TYPE_FLAME = 178,
    TOMB_TYPE_FLAME_EMITTER = 179,
    TOMB_TYPE_LAVA_FLOW = 180,
    TOMB_TYPE_BOAT = 182,
    TOMB_TYPE_EARTHQUAKE = 183,
    TOMB_TYPE_SCENERY = 190,
};

/// States.
enum {
    TOMB_SWITCH_THROWN = 0,
    TOMB_SWITCH_AT_REST = 1,
    TOMB_THING_OFF = 0, ///< Of all that opens and shuts, or turns and stops.
    TOMB_THING_ON = 1,
};

/// Any of these may be null.
typedef struct TombKind {
    /// Once, as the level begins or the item is spawned.
    void (*start)(Tomb *tomb, TombItem *item);
    /// In each tick while it is stepped.
    void (*step)(Tomb *tomb, TombItem *item);
    /// In each tick while it is shown, and Lara is near and alive.
    void (*meet)(Tomb *tomb, TombItem *item);
    /// Guns aim at a running item that has this and some health. It takes the health, and shows the blood.
    void (*shot)(Tomb *tomb, TombItem *item, TombHealth damage, TombLength3 at);
    /// For what can be stood on: whether it spans the point's x and z now, and at which height.
    bool (*deck)(const TombItem *item, TombLength3 at, TombLength *y);
    bool unseen; ///< It is never drawn, whether it has a model or not.
} TombKind;

extern const TombKind tomb_big_trapdoor_kind, tomb_blade_kind, tomb_block_kind, tomb_boat_kind, tomb_boulder_kind,
    tomb_bridge_kind, tomb_cabin_kind, tomb_cog_kind, tomb_collapsing_floor_kind, tomb_crystal_kind, tomb_dart_gun_kind,
    tomb_dart_kind, tomb_door_kind, tomb_drawbridge_kind, tomb_earthquake_kind, tomb_ember_emitter_kind,
    tomb_ember_kind, tomb_falling_ceiling_kind, tomb_flame_kind, tomb_hammer_head_kind, tomb_hammer_kind,
    tomb_held_scion_kind, tomb_keyhole_kind, tomb_lava_flow_kind, tomb_lightning_kind, tomb_midas_kind, tomb_mist_kind,
    tomb_moving_bar_kind, tomb_pedestal_scion_kind, tomb_pickup_kind, tomb_pillar_kind, tomb_puzzle_hole_kind,
    tomb_scion_holder_kind, tomb_slamming_doors_kind, tomb_spikes_kind, tomb_sword_kind, tomb_target_scion_kind,
    tomb_trapdoor_kind, tomb_wall_switch_kind, tomb_water_switch_kind;

/// Null for a type whose behaviour is not built.
const TombKind *tomb_kind_of(int32_t type);
/// In English, for tools.
const char *tomb_kind_name(int32_t type);
bool tomb_type_is_creature(int32_t type);
bool tomb_type_is_unseen(int32_t type);

/// The index of her placement, or TOMB_NONE.
int32_t tomb_find_lara(const TombLevelData *data);
/// Logs the types that will do nothing. Returns false and sets tern_error() if there is no Lara.
bool tomb_check_placements(const char *name, const TombLevelData *data);

/// Adds the spare items, and starts the level's own. The world must not be deferring.
void tomb_start_things(Tomb *tomb);
void tomb_step_things(Tomb *tomb);
/// The parts of that which belong to no item.
void tomb_burn_lara(Tomb *tomb);
void tomb_move_embers(Tomb *tomb);

/// A step for whatever simply follows its trigger: to state 1 while it is on, and to state 0 while it is off.
void tomb_follow_trigger(Tomb *tomb, TombItem *item);

#endif
