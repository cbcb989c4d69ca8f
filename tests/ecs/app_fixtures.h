// Helpers for the tests that reach the world through systems.
#ifndef TERN_TESTS_ECS_APP_FIXTURES_H
#define TERN_TESTS_ECS_APP_FIXTURES_H

#include "fixtures.h"

#include <tern/app.h>

// With more than one thread, jobs are also shuffled.
static inline TernApp *create_app(int threads)
{
    return tern_app_create_bare(&(TernAppDesc){.headless = true, .threads = threads, .shuffle = threads > 1});
}

// A test with a new app, run on one thread and on three.
#define APP_TEST(name)                                      \
    static void name##_in(TernApp *app, TernWorld *world);  \
    TEST(name)                                              \
    {                                                       \
        for (int threads = 1; threads <= 3; threads += 2) { \
            TernApp *app = create_app(threads);             \
            name##_in(app, tern_app_world(app));            \
            tern_app_destroy(app);                          \
        }                                                   \
    }                                                       \
    static void name##_in(TernApp *app, TernWorld *world)

static inline void step(TernApp *app, int ticks)
{
    for (int i = 0; i < ticks; i++) {
        if (!tern_app_step(app)) {
            fail_msg("%s", tern_error());
        }
    }
}

// A frame in which no tick is due.
static inline void frame(TernApp *app)
{
    if (!tern_app_frame(app, 0)) {
        fail_msg("%s", tern_error());
    }
}

#endif
