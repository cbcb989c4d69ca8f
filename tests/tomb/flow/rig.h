// A small game on the disk, and an app that plays it.
#ifndef TOMB_TESTS_FLOW_RIG_H
#define TOMB_TESTS_FLOW_RIG_H

#include "support/scratch.h"
#include "tomb/camera/camera.h"
#include "tomb/flow/flow.h"
#include "tomb/support/play.h"

#define assert_ok(call) ((call) ? (void)0 : (print_error("%s\n", tern_error()), _fail(__FILE__, __LINE__)))

enum {
    CUT_FRAMES = 60,
    TITLE_FRAMES = 10,
    CUE_TRACK = 3,
};

typedef struct Rig {
    TombPlay play;
    char log[2048];
    int logged;
} Rig;

extern Rig rig;

int rig_setup(void **state);
int rig_teardown(void **state);
#define rig_test(name) cmocka_unit_test_setup_teardown(name, rig_setup, rig_teardown)

/// A corridor to the north: a secret and CUE_TRACK in its second square, and the exit in its last.
void put_level(const char *path, int length);
/// Actors 77, 78 and 80 in a room with an alternate. Frame i has its eye at (10 i, -500, -1000) and its target at
/// (0, -400, 0), a field of view of 12,000 + i and a roll of 100 i.
void put_cutscene(const char *path, int frames);
/// version1.game.lua with its levels, and no films or music.
void put_game(const char *folder);

/// Each replaces the app, and runs one tick. The first has the rules alone.
void begin(const TombGameDesc *desc);
void begin_in(TernApp *app, const TombGameDesc *desc);
void step(int ticks);
/// One tick in which the action is pressed, and one more.
void tap(const char *action);
void run_to_exit(void);
void place_her(TombLength3 at);
const TombFlow *flow(void);
/// Opened afresh.
Tomb *tomb(void);

int test_cameras(void);
int test_scripts(void);
int test_sequence(bool slow);
int test_show(void);

#endif
