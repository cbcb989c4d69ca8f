// Test courses for Lara. Each is built eight times, at four headings and mirrored, and a trial is written once, in the
// course's own space: places, yaws, keys and states are turned and mirrored on the way in and out.
#ifndef TOMB_TESTS_COURSE_H
#define TOMB_TESTS_COURSE_H

#include "tomb/lara/lara.h"
#include "tomb/support/keys.h"
#include "tomb/support/play.h"

enum {
    SECTOR = 1024,
    CLICK = 256,
    DEGREE = 182,
    QUARTER = 16384,
    COURSE_ROOMS = 4,
    COURSE_COPIES = 8,

    LOOK = TOMB_KEY_LOOK,
    STEP_LEFT = TOMB_KEY_STEP_LEFT,
    STEP_RIGHT = TOMB_KEY_STEP_RIGHT,
    ROLL = TOMB_KEY_ROLL,
};

/// A group's cmocka state: whose animations its tests use.
typedef struct Cast {
    TombLevelData *models;       ///< Null skips them.
    bool seen[TOMB_STATE_COUNT]; ///< The states that keys have led to.
} Cast;

typedef struct Run {
    TombPlay play;
    Tomb tomb; ///< The play's.
    Cast *cast;
    int copy, first_room;
} Run;

typedef struct Course {
    TombRoomDesc rooms[COURSE_ROOMS];                      ///< Each with a map.
    void (*furnish)(TombBuilder *builder, const Run *run); ///< For each copy.
} Course;

/// The middle of a column or row of a map.
static inline int lane(int index)
{
    return index * SECTOR + SECTOR / 2;
}

/// A builder with the group's models. It skips the test if there are none.
TombBuilder *begin_level(void **state, Run *run);
void begin_run(Run *run, TombPlay play);

void try_course(void **state, const Course *course, void (*trial)(Run *run));

TombVec32 course_point(const Run *run, int x, int y, int z);
int course_yaw(const Run *run, int yaw);

/// Starts her afresh in one of the course's rooms.
void place(Run *run, int room, int x, int y, int z, int yaw);
void hold(Run *run, uint32_t keys, int ticks);
/// Returns the ticks taken, and fails if they are too many.
#define hold_until(run, keys, state) hold_until_at((run), (keys), (state), __FILE__, __LINE__)
int hold_until_at(Run *run, uint32_t keys, TombLaraState state, const char *file, int line);
/// Holds the keys until she is in her standing animation, after at least one tick.
int come_to_rest(Run *run, uint32_t keys);

TombVec32 where(const Run *run);
int yaw_of(const Run *run);
/// An angle to her right.
int unmirrored(const Run *run, TombAngle angle);
TombLaraState state_of(const Run *run);

/// As assert_int_equal, but signed, and it names the copy.
#define expect(run, actual, expected) expect_at((run), (actual), (expected), (expected), #actual, __FILE__, __LINE__)
#define expect_between(run, actual, least, most) \
    expect_at((run), (actual), (least), (most), #actual, __FILE__, __LINE__)
void expect_at(const Run *run, long actual, long least, long most, const char *what, const char *file, int line);

#define TRIAL(name, course)                         \
    static void name##_trial(Run *run);             \
    static void name(void **state)                  \
    {                                               \
        try_course(state, &(course), name##_trial); \
    }                                               \
    static void name##_trial(Run *run)

#endif
