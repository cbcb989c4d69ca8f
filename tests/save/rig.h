// What the tests of saves, scenes and values share.
#ifndef TERN_TESTS_SAVE_RIG_H
#define TERN_TESTS_SAVE_RIG_H

#include "support/scratch.h"
#include "support/seeds.h"
#include "village.h"

// Everything logged since the program began, or since `count` was last zeroed.
extern TernText logged;
#define assert_logged(part) assert_contains(logged.count ? logged.items : "", (part))

#define assert_done(call) assert_string_equal((call) ? "done" : tern_error(), "done")
#define assert_same_entity(a, b) assert_int_equal(tern_entity_bits(a), tern_entity_bits(b))

static inline void run_ticks(TernApp *app, int ticks)
{
    for (int i = 0; i < ticks; i++) {
        assert_done(tern_app_step(app));
    }
}

// The same program as a game of its own, which prints its hash after each tick.
int play_village(int argc, char **argv);

int run_game_tests(void);
int run_scene_tests(void);
int run_value_tests(void);
int run_version_tests(void);

#endif
