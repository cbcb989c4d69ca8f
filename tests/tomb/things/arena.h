// A square hall, and plain boxes with the states that the traps' rules expect.
#ifndef TOMB_TESTS_ARENA_H
#define TOMB_TESTS_ARENA_H

#include "../world/stage.h"

enum {
    AT_ONCE = 0x3E00, ///< An entity's flags: it runs from the start.
    BOULDER_SPEED = 80,
};

/// One animation. With the goal `goal` it goes on any frame to the animation `to`, unless both are 0.
typedef struct Clip {
    int state, frames, next, goal, to, speed;
    bool finishes;
} Clip;

/// A model of one box, and as many more as `rods`, two sectors apart on the floor 3,072 below it.
typedef struct Rig {
    int type;
    TernVec3 min, max;
    Clip clips[6]; ///< They end at the first with no frames.
    int rods;
} Rig;

void add_rig(TombBuilder *builder, const Rig *rig);

/// Room 0 has the sectors 1 to 15 on both axes, and is 24 clicks high. Lara is in 1, 1 and faces north.
TombBuilder *arena(void);
/// The same with another room, or with the models of a community level.
TombBuilder *arena_of(const TombRoomDesc *room, const char *borrowed);
/// An item of room 0 in the middle of a sector, so many clicks up.
int set(TombBuilder *builder, int type, int x, int z, int height, int yaw, int flags);
/// Ends the builder, and plays its level.
const TombGameDesc *open_arena(TombBuilder *builder);
void free_arena(void);

/// Puts Lara there with full health.
void place(int x, int y, int z, int yaw);
int health(void);
/// What she loses in so many ticks.
int harm_in(int ticks);
/// Of the items of a type that are not gone: how many, and the last.
int count_of(int type);
const TombItem *last_of(int type);
/// As a trigger would, with all five bits or none.
void switch_item(int index, bool on);

/// Another game loads a save of this moment, and must then go the same way. This one is left as it was.
void expect_a_save_to_change_nothing(int ticks);

int test_traps(void), test_scenery(void), test_relics(void), test_effects(void), test_pictures(void);

#endif
