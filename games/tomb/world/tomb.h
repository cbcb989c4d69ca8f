// A level being played: what never changes, what does, and a view of both for the rules to work on.
#ifndef TOMB_TOMB_H
#define TOMB_TOMB_H

#include "../level/level.h"
#include "../units.h"

#include <tern/app.h>
#include <tern/scene/assets.h>

enum {
    TOMB_NONE = -1, ///< For a room, an item or any other index.
    TOMB_FLIP_SLOTS = 10,
    TOMB_TRACKS = 64,
    TOMB_ALL_BITS = 31,
    TOMB_SPARE_ITEMS = 64, ///< They follow the level's own, for tomb_spawn_item.
    TOMB_OWN_NUMBERS = 6,
    TOMB_MOST_EMBERS = 512,
};

/// A checked level with its floor data decoded. It never changes, and is no part of a save. It stays at one address
/// for as long as it is being played; tell levels apart by `hash`.
typedef struct TombLevel {
    const char *name;
    uint64_t hash; ///< Of the file. Our own level has its edition instead.
    const TombLevelData *data;
    uint32_t secret_count;
    const struct TombGrid *grid; ///< See grid.h.
} TombLevel;

TERN_ENUM(TombStatus, TOMB_IDLE, TOMB_RUNNING, TOMB_FINISHED, TOMB_HIDDEN);

/// One mesh of another type's model, drawn about the item's position in place of a model of its own.
TERN_STRUCT(TombLoneMesh, (bool, on), (int32_t, type), (int32_t, mesh));

/// Each of the level's entities, Lara too. A save may hold any number, so indices are checked where they are used.
TERN_COMPONENT(TombItem, (int32_t, index), (int32_t, type), (TombStatus, status), //
               (int32_t, room),                                                   ///< A slot; see tomb_room.
               (TombLength3, position), (TombAngle3, rotation), (TombSpeed, speed), (TombSpeed, fall_speed),
               (bool, airborne), (int32_t, animation),
               (int32_t, frame), ///< The file's own numbers. -1 if it has no animation.
               (int32_t, state), (int32_t, goal), (int32_t, queued), (TombHealth, health), (TombTicks, timer),
               (uint8_t, bits), (bool, reversed), (bool, spent), ///< The five of its triggers; its one shot is used.
               (int16_t, shade), (uint32_t, hidden_meshes), (uint32_t, touching),
               (uint32_t, armed_meshes),                                    ///< Drawn from the model of type 1.
               (uint32_t, extra_meshes),                                    ///< Drawn from the model of type 5.
               (TombAngle, neck),                                           ///< An extra yaw,
               (uint32_t, neck_meshes),                                     ///< which each of these joints takes.
               (TombLoneMesh, lone_mesh), (int32_t, own, TOMB_OWN_NUMBERS), ///< For its kind to use.
               (bool, stepped), ///< A trigger or Lara has started it, and it has not come to rest.
               (bool, gone),    ///< Taken or removed: neither drawn nor collided with, whatever its status.
               (bool, seen));   ///< Lara has turned her head to it.

/// The keys of one tick, as the bits of a demo have them.
enum {
    TOMB_KEY_FORWARD = 1 << 0,
    TOMB_KEY_BACK = 1 << 1,
    TOMB_KEY_LEFT = 1 << 2,
    TOMB_KEY_RIGHT = 1 << 3,
    TOMB_KEY_JUMP = 1 << 4,
    TOMB_KEY_DRAW = 1 << 5,
    TOMB_KEY_ACTION = 1 << 6,
    TOMB_KEY_WALK = 1 << 7,
    TOMB_KEY_LOOK = 1 << 9,
    TOMB_KEY_STEP_LEFT = 1 << 10,
    TOMB_KEY_STEP_RIGHT = 1 << 11,
    TOMB_KEY_ROLL = 1 << 12,
};

/// The name of the action that drives the key of this bit, such as "step_left". Null for a bit that is no key.
const char *tomb_key_action(int bit);

/// Portals, sectors and items name slots. A flip changes which of the file's rooms each slot holds.
TERN_STRUCT(TombSlot, (int32_t, room), (int32_t, alternate));

/// What an item does to one sector of a slot, whichever room that holds: it raises the floor, or makes it a wall.
TERN_STRUCT(TombPatch, (int32_t, item), (int32_t, room), (int32_t, x), (int32_t, z), ///< In sectors of the world.
            (TombLength, rise), (bool, wall));

/// The five bits and the one shot of a flip slot or a track.
TERN_STRUCT(TombLatch, (uint8_t, bits), (bool, spent));

/// `step` is its last tick's way.
TERN_STRUCT(TombEmber, (TombLength3, position), (TombLength3, step), (int32_t, room));

bool tomb_level_name_read(TernCodec *codec, const TernYaml *node, void *value);

/// Which level, in any process: the file's absolute path, and TombLevel.hash. A save whose level cannot be found
/// is refused.
TERN_STRUCT(TombLevelName, (TernAsset, file), (uint64_t, hash), codec(tomb_level_name_read, NULL));

/// All that changes and is not an item's own.
TERN_RESOURCE(TombState, (TombLevelName, level), list(TernEntity, items), ///< By index.
              list(TombSlot, slots), list(TombPatch, patches), (int32_t, lara), (uint32_t, keys), (uint32_t, last_keys),
              (uint32_t, random), (bool, flipped), (uint16_t, secrets), (bool, finished), (TombTicks, time),
              (TombLatch, flips, TOMB_FLIP_SLOTS), (TombLatch, tracks, TOMB_TRACKS),
              (int32_t, track),                                      ///< The last one started, or 0.
              (TombTicks, farewell),                                 ///< Spent on the last trigger of Lara's home.
              (int32_t, kills), (int32_t, pickups), (bool, burning), ///< She is on fire.
              list(TombEmber, embers),                               //
              (int32_t, next_spare),                                 ///< Where the search for a spare item begins.
              (int32_t, effect), (TombTicks, effect_time),           ///< The running flip effect, or TOMB_NONE.
              (int32_t, sink));                                      ///< Of the current that she is in, or TOMB_NONE.

typedef struct TombLara TombLara;     // lara/lara.h
typedef struct TombCamera TombCamera; // camera/camera.h

/// What the rules are given. It lasts for one system's run, or between two ticks.
typedef struct Tomb {
    TernWorld *world;
    const TombLevel *level;
    const TombLevelData *data;
    TombState *state;
    TombItem *lara; ///< Her item,
    TombLara *her;  ///< and the rest of her.
    TombCamera *camera;
} Tomb;

/// The labels of a tick's systems, in their order, all in TERN_UPDATE. Each is a set that brings that order:
/// `tern_add_system(app, move_lara, .sets = {TOMB_LARA})`
#define TOMB_KEYS "tomb_keys"
#define TOMB_THINGS "tomb_things"
#define TOMB_LARA "tomb_lara"
#define TOMB_CAMERA "tomb_camera"
#define TOMB_AMBIENCE "tomb_ambience"

/// What a system declares for tomb_open, with sounds.h included: `TERN_SYSTEM(move_lara, TOMB_RULES(world))`
#define TOMB_RULES(w) write_resources(w), write_lookup(TombItem), send(TombSound), send(TombMusic), send(TombSpray)
/// What a frame's system declares for tomb_read. `read_world` does too.
#define TOMB_READS(w) read_resources(w), lookup(TombItem)

/// Fills in `tomb`, with no null in it. Returns false if no level is being played.
bool tomb_open(TernWorld *world, Tomb *tomb);
/// The same for whoever only reads: it returns `storage`, through which nothing may be written, or null.
const Tomb *tomb_read(const TernWorld *world, Tomb *storage);

/// With the spare ones.
int32_t tomb_item_count(const Tomb *tomb);
/// Both are null if there is no such item.
const TombItem *tomb_item(const Tomb *tomb, int32_t index);
TombItem *tomb_edit_item(Tomb *tomb, int32_t index);
/// False for what is hidden, gone or never drawn, such as a camera's target.
bool tomb_item_shown(const TombItem *item);

/// Which of the file's rooms a slot holds now. A slot that does not exist counts as the first.
uint32_t tomb_room_index(const Tomb *tomb, int32_t slot);
/// That room. Never null.
const TombRoom *tomb_room(const Tomb *tomb, int32_t slot);
bool tomb_is_water(const Tomb *tomb, int32_t slot);

/// Makes it running and shown, and has it stepped from now on.
void tomb_start_item(TombItem *item);
/// It is stepped no more.
void tomb_stop_item(TombItem *item, TombStatus status);

/// An item that the level did not place: running, in its model's first animation, and usable at once. Its kind's
/// `start` is called. Null if all the spare ones are in use.
TombItem *tomb_spawn_item(Tomb *tomb, int32_t type, int32_t room, TombLength3 position, TombAngle yaw);
/// How many more can be spawned now.
int32_t tomb_spare_count(const Tomb *tomb);
/// It is gone for good. A spawned one becomes spare again, and its type TOMB_NONE.
void tomb_remove_item(Tomb *tomb, TombItem *item);

/// The rules' own numbers, from 0 to 32,767. Drawing and sound must not take them.
int32_t tomb_random(Tomb *tomb);

#endif
