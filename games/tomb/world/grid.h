// A level's floor data and static boxes, decoded once.
#ifndef TOMB_GRID_H
#define TOMB_GRID_H

#include "floor.h"

typedef enum TombTriggerType {
    TOMB_TRIGGER_PLAIN,
    TOMB_TRIGGER_PAD,
    TOMB_TRIGGER_SWITCH,
    TOMB_TRIGGER_KEY,
    TOMB_TRIGGER_PICKUP,
    TOMB_TRIGGER_HEAVY,
    TOMB_TRIGGER_ANTIPAD,
    TOMB_TRIGGER_COMBAT,
    TOMB_TRIGGER_DUMMY,
} TombTriggerType;

typedef enum TombActionType {
    TOMB_ACTION_ITEM,
    TOMB_ACTION_CAMERA,
    TOMB_ACTION_CURRENT,
    TOMB_ACTION_FLIP,
    TOMB_ACTION_FLIP_ON,
    TOMB_ACTION_FLIP_OFF,
    TOMB_ACTION_LOOK_AT,
    TOMB_ACTION_END,
    TOMB_ACTION_MUSIC,
    TOMB_ACTION_EFFECT,
    TOMB_ACTION_SECRET,
} TombActionType;

typedef struct TombAction {
    TombActionType type;
    int32_t parameter;
    TombTicks time; ///< This and the next two are a camera's.
    int32_t glide;
    bool once;
} TombAction;

typedef struct TombTrigger {
    TombTriggerType type;
    TombTicks timer;
    int32_t subject; ///< The switch, keyhole or pickup.
    uint8_t mask;
    bool once;
    const uint16_t *actions, *end; ///< Whole ones, which sectors may share in part.
} TombTrigger;

/// Gives the action at `*word`, which starts at a trigger's `actions`, and moves past it. False at the end.
bool tomb_next_action(const TombTrigger *trigger, const uint16_t **word, TombAction *action);

/// All that one sector's floor data says.
typedef struct TombRecords {
    int32_t doorway;
    TombTilt floor_tilt, ceiling_tilt;
    bool deadly;
    const TombTrigger *trigger;
} TombRecords;

typedef struct TombGridRoom {
    TOMB_SPAN(TombExtent) statics;
} TombGridRoom;

typedef struct TombGrid {
    const TombRecords **records; ///< By a sector's index into the floor data. Never null for one that a sector has.
    TombGridRoom *rooms;
    uint16_t secrets; ///< A bit for each that a trigger names.
} TombGrid;

/// Takes a checked level, in whose arena the result lives.
const TombGrid *tomb_grid_decode(TombLevelData *data);

#endif
