// What the creatures' tests share: a plain rig for each type, small levels, and ways to put a question to a creature.
#ifndef TOMB_TESTS_ARENA_H
#define TOMB_TESTS_ARENA_H

#include "tomb/creatures/creatures.h"
#include "tomb/creatures/species.h"
#include "tomb/lara/lara.h"
#include "tomb/support/play.h"
#include "tomb/world/sounds.h"

enum {
    AWAKE = 0x3e00, ///< The flags of an entity that runs from the start.
    HIDDEN = 0x100, ///< And of one that is hidden until its trigger.
    BEAST = 1,      ///< The item after Lara's.
    ATTACK_FRAMES = 12,
    DEATH_FRAMES = 20,
    RIG_MESHES = 26,
};

/// The middle of a sector.
#define MID(sector) ((sector)*1024 + 512)

#define expect(actual, expected) expect_range((actual), (expected), (expected))
#define expect_range(actual, low, high) expect_between((actual), (low), (high), #actual, __FILE__, __LINE__)
void expect_between(long actual, long low, long high, const char *what, const char *file, int line);

/// The one game that a test plays at a time. Beginning another ends it.
typedef struct Arena {
    TombPlay play;
    int sprays[16]; ///< How often each kind was asked for.
} Arena;

extern Arena arena;
extern Tomb *const tomb;

/// A builder with Lara's model and every rig.
TombBuilder *with_rigs(void);
/// In the middle of a square's floor. The first must be Lara.
int put(TombBuilder *builder, int type, int room, int x, int z, int flags);
/// Both end the builder, and run until creatures that are awake have their minds.
void begin(TombBuilder *builder);
void begin_on(TombBuilder *builder, TernAppDesc desc);
/// A flat hall of 24 by 24 sectors with one creature awake in its middle, facing +z. Flyer's and swimmer's too.
void begin_duel(int type);
void end_arenas(void);

TombItem *item(int index);
TombMind *mind(int index);
void tick(int ticks);
#define tick_until(condition, most)                                       \
    for (int waited_ = 0; !(condition); waited_++) {                      \
        expect_between(waited_, 0, most, #condition, __FILE__, __LINE__); \
        tick(1);                                                          \
    }
void shoot(int index, int damage);
/// The items of a type that are not gone; `first` may be null.
int count_items(int type, TombItem **first);
/// Puts a rig in a state, at the start of its animation.
void force(int index, int state);

/// Fails with tern_error().
void check(bool done);
/// Puts extreme numbers into some of a value's 32-bit fields, as a damaged save might.
void scramble(const TernType *type, char *value, TernRandom *random);

/// A moment in a duel. Zero is: attacking, with her straight ahead on its level, facing it.
typedef struct Moment {
    int state;
    int distance; ///< From its nose.
    int angle;    ///< In degrees to its right.
    int above;    ///< How far she is above it.
    int queued;
    uint32_t touching;
    enum {
        ATTACKING,
        BORED,
        STALKING,
        ESCAPING
    } mood;
    bool her_back, roused, her_death;
    int her_health; ///< Default 1,000.
} Moment;

/// What one tick of such a moment led to.
typedef struct Outcome {
    int goal, queued, damage, turn;
} Outcome;

void stage(Moment moment);
Outcome try_moment(Moment moment);
/// The outcome whose goal most of nine tries share.
Outcome usual_outcome(Moment moment);
#define goal_when(...) usual_outcome((Moment){__VA_ARGS__}).goal
/// Expects one goal just inside a range, and another just outside it.
#define expect_edge(range, inside, outside, ...)                   \
    expect(goal_when(.distance = (range)-4, __VA_ARGS__), inside); \
    expect(goal_when(.distance = (range) + 4, __VA_ARGS__), outside)
/// Expects a state to be the goal, or queued, `chance` times in 32,768, to within four standard deviations.
void expect_chance(Moment moment, int state, int chance);
/// Expects an attack to hurt once, by just the meshes of the mask, and to queue a state.
void expect_attack(int state, uint32_t mask, int damage, int then);
/// Expects the turn in a tick, in degrees, toward her at its side.
void expect_turn(int state, int degrees);
/// Expects its head to follow her by 5 degrees a tick on these joints.
void expect_neck(int state, uint32_t joints);
/// Shoots it with 1 less than this health and then with the last, and runs until it has ended. Returns the animation
/// that its death began with.
int expect_death(int health, int state);
/// Leaves her standing before it until it has hurt her three times or killed her, each time by one of these amounts.
#define expect_fight(type, ...) expect_fight_of((type), (const int[]){__VA_ARGS__, 0})
void expect_fight_of(int type, const int *amounts);

/// Each runs one file's tests.
int test_paths(bool longer), test_beasts(void), test_foes(void), test_everything(bool longer);

#endif
