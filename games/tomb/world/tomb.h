// A level being played: what never changes, what does, and a view of both for the rules to work on.
#ifndef TOMB_TOMB_H
#define TOMB_TOMB_H

#include "../level/level.h"
#include "../units.h"

#include <tern/app.h>
#include <tern/scene.h>

/// A checked level with its floor data decoded. It never changes, and is no part of a save.
typedef struct TombLevel {
    const char *name;
    uint64_t hash; ///< Of the file.
    const TombLevelData *data;
    uint32_t secret_count;
} TombLevel;

TERN_ENUM(TombStatus, TOMB_IDLE, TOMB_RUNNING, TOMB_FINISHED, TOMB_HIDDEN);

/// Each of the level's entities, Lara too. A save may hold any number, so indices are checked where they are used.
TERN_COMPONENT(TombItem, (int32_t, index), (int32_t, type), (TombStatus, status), //
               (int32_t, room),                                                   ///< A slot; see tomb_room.
               (TombLength3, position), (TombAngle3, rotation), (TombSpeed, speed), (TombSpeed, fall_speed),
               (bool, airborne), (int32_t, animation),
               (int32_t, frame), ///< The file's own numbers. -1 if it has no animation.
               (int32_t, state), (int32_t, goal), (int32_t, queued), (TombHealth, health), (TombTicks, timer),
               (uint8_t, bits), (bool, reversed), (bool, spent), ///< The five of its triggers; its one shot is used.
               (int16_t, shade), (uint32_t, hidden_meshes), (uint32_t, touching));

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

/// All that changes and is not an item's own.
TERN_RESOURCE(TombState, (TernAsset, level), list(TernEntity, items), ///< By index.
              (int32_t, lara), (uint32_t, keys), (uint32_t, random), (bool, flipped), (uint16_t, secrets),
              (bool, finished), (TombTicks, time));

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

/// The labels of a tick's systems, in their order, all in TERN_UPDATE.
#define TOMB_KEYS "tomb_keys"
#define TOMB_THINGS "tomb_things"
#define TOMB_LARA "tomb_lara"
#define TOMB_CAMERA "tomb_camera"
#define TOMB_AMBIENCE "tomb_ambience"

#endif
