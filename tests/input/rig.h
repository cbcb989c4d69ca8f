// An app with the input features, whose devices the test plays.
#ifndef TERN_TESTS_INPUT_RIG_H
#define TERN_TESTS_INPUT_RIG_H

#include "app/fixtures.h"

#include <tern/input.h>

// Each tick notes the value of "act", then + if it was pressed and - if it was released.
TERN_SYSTEM(note_action, res(TernInput, input))
{
    const TernAction action = tern_action(input, "act");
    note("%g%s%s%s", (double)action.value, action.pressed ? "+" : "", action.released ? "-" : "",
         action.down == (action.value != 0) ? "" : "?");
}

static inline TernApp *with_input(TernApp *app)
{
    tern_app_add_feature(app, tern_controls_feature(), NULL);
    tern_app_add_feature(app, tern_input_feature(), NULL);
    tern_add_system(app, note_action);
    return app;
}

// The app is headless, so that it leaves the user's settings alone.
#define INPUT_TEST(name)                                                                                     \
    static void name##_in(TernApp *app, TernWorld *world, TernControls *controls);                           \
    TEST(name)                                                                                               \
    {                                                                                                        \
        TernApp *app = with_input(app_with((TernAppDesc){.threads = 2, .shuffle = true, .headless = true})); \
        name##_in(app, tern_app_world(app), tern_controls(app));                                             \
        tern_app_destroy(app);                                                                               \
    }                                                                                                        \
    static void name##_in(TernApp *app, TernWorld *world __attribute__((unused)),                            \
                          TernControls *controls __attribute__((unused)))

static inline void set_on(TernApp *app, uint32_t pad, int control, float value)
{
    tern_send(tern_app_world(app), (TernControlEvent, .control = control, .value = value, .pad = pad));
}

static inline void set(TernApp *app, int control, float value)
{
    set_on(app, 0, control, value);
}

static inline void frame(TernApp *app, double ticks)
{
    assert_ok(tern_app_frame(app, ticks / 60));
}

// Sets one control, and runs a frame of one tick.
static inline void step(TernApp *app, int control, float value)
{
    set(app, control, value);
    frame(app, 1);
}

static inline void tap(TernApp *app, int control)
{
    set(app, control, 1);
    step(app, control, 0);
}

static inline TernAction action_of(TernApp *app, uint32_t player, const char *action)
{
    return tern_player_action(tern_resource(tern_app_world(app), TernInput), player, action);
}

#endif
