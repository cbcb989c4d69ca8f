// What the tests of the world share: small levels with our own models, and a pilot who plays with keys.
#ifndef TOMB_TESTS_STAGE_H
#define TOMB_TESTS_STAGE_H

#include "tomb/camera/camera.h"
#include "tomb/lara/lara.h"
#include "tomb/support/keys.h"
#include "tomb/support/play.h"
#include "tomb/things/kind.h"
#include "tomb/world/animation.h"
#include "tomb/world/points.h"
#include "tomb/world/sounds.h"
#include "tomb/world/triggers.h"

enum {
    LOOK = TOMB_KEY_LOOK,

    NORTH = 0, ///< +z.
    EAST = 16384,
    SOUTH = -32768,
    WEST = -16384,

    WALL = TOMB_WALL_Y,
    MOST_TICKS = 8192,
};

/// The middle of a sector.
#define MID(sector) ((sector)*1024 + 512)
/// Among keys: the player chooses a thing of this type.
#define USE(type) ((uint32_t)(type) << 16)
#define DO(action, value, ...)                                      \
    {                                                               \
        .what = TOMB_DO_##action, .parameter = (value), __VA_ARGS__ \
    }

/// As assert_int_equal, but signed, and it names the expression.
#define expect(actual, expected) expect_at((actual), (expected), #actual, __FILE__, __LINE__)
void expect_at(long actual, long expected, const char *what, const char *file, int line);

/// The one game that a test plays at a time. Beginning another ends it.
typedef struct Stage {
    TombPlay play;
    uint32_t keys[MOST_TICKS]; ///< Of every tick since it began.
    int ticks;
    int heard[TOMB_SOUND_IDS], played[TOMB_TRACKS]; ///< How often each was asked for.
    int sprayed[TOMB_DUST + 1];
    int bubbles, splashes;
    int asked; ///< For an item of hers.
} Stage;

extern Stage stage;
extern Tomb *const tomb;

/// A builder with our models, and room 0 with Lara, who is item 0, in the sector x, z of its map.
TombBuilder *plan(const TombRoomDesc *room, int x, int z, int yaw);
/// An item in the middle of a floor of room 0.
int put(TombBuilder *builder, int type, int x, int z, int yaw);
#define trigger(builder, ...) tomb_build_trigger((builder), 0, &(TombTriggerDesc){__VA_ARGS__})
void begin(const TombGameDesc *desc);
void begin_built(TombBuilder *builder);
void begin_community(const char *name);
void end_stage(void);
void free_models(void);

const TombItem *item(int index);
TombHeights heights_at(int x, int y, int z);
int floor_of(int sector_x, int sector_z);

/// Each tick checks that the camera is inside the rooms.
void hold(uint32_t keys, int ticks);
#define hold_until(keys, condition)                                  \
    for (int waited_ = 0; !(condition); waited_++) {                 \
        expect_at(waited_ < 900, 1, #condition, __FILE__, __LINE__); \
        hold((keys), 1);                                             \
    }
/// Puts her on a sector's floor, and runs one tick.
void stand(int sector_x, int sector_z, int yaw);
/// Lets go of the keys until she stands or treads, with free hands.
void rest(void);
void face(int yaw);
/// On land or at the surface, in a straight line. `run_to` does not stop there.
void run_to(int x, int z);
void go_to(int x, int z);
void swim_to(int x, int y, int z);
/// Walks up to what is ahead, and works it with action.
void use_ahead(int yaw);
/// Walks up to a keyhole or a puzzle hole, and answers its question.
void offer_ahead(int yaw, int type);
/// Pushes or pulls the block ahead by one sector.
void move_block(int yaw, uint32_t key);

/// Each runs one file's tests.
int test_floors(void), test_triggers(void), test_things(void), test_camera(void), test_levels(void), test_saves(void),
    test_stored(void), test_long_saves(void), test_long_runs(void);

/// Fails with tern_error().
void check(bool done);
void save_and_load(TombPlay *play);
/// Replays the stage's keys in a new game, which after every tick is saved and loaded, or else has a snapshot taken and
/// restored, and compares each tick's hash with that of an undisturbed replay.
void expect_saves_change_nothing(const TombGameDesc *desc, bool yaml);

#endif
