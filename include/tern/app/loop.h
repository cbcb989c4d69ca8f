/// Creating and running an app. An app belongs to one thread at a time; several apps may run side by side.
#ifndef TERN_APP_LOOP_H
#define TERN_APP_LOOP_H

#include <tern/ecs.h>

/// A world, the systems that run on it, and their threads.
typedef struct TernApp TernApp;

/// Flags on the command line override the fields of the same name.
typedef struct TernAppDesc {
    const char *title; ///< Of the window. It also names the folders of the player's saves and settings.
    int argc;
    char **argv;          ///< Copied.
    int width, height;    ///< Of the window. Default 1280 by 720.
    int tick_rate;        ///< Ticks a second. Default 60.
    int max_catch_up;     ///< Most ticks in one frame; beyond it the game slows down. Default 8.
    int threads;          ///< Counting the caller's. Default one for each core.
    uint64_t seed;        ///< Of every `random` parameter.
    bool headless;        ///< No window or sound, and ticks run as fast as they can.
    bool simulation_only; ///< Leaves out every presentation feature, as a server does. Implies `headless`.
    bool check;           ///< Runs each tick twice, shuffled, and fails at the first system whose results differ.
    bool shuffle;         ///< Hands every system and slice to the threads in a random order. For tests.
} TernAppDesc;

/// The simulation's clock, advanced by the system "time" at the start of TERN_FIRST.
TERN_RESOURCE(TernTime,          //
              (uint64_t, tick),  ///< The running or last tick, from 1. It is 0 before the first.
              (double, seconds), ///< tick / tick_rate.
              (uint64_t, seed),  //
              (float, dt));      ///< The length of a tick, in seconds.

/// The frame's clock. Write `paused` and `speed` to control the ticks.
#define TERN_DEFAULTS_TernFrame (.speed = 1)
TERN_RESOURCE(TernFrame, presentation, //
              (uint64_t, index),       ///< The running or last frame, from 1.
              (double, seconds),       ///< The sum of every `dt`.
              (float, dt),             ///< Real seconds since the frame before; 0 in the first.
              (float, alpha),          ///< Where to draw between the last two ticks, from 0 to 1.
              (float, speed),          ///< Simulated seconds for each real one.
              (uint32_t, ticks),       ///< How many ticks this frame ran.
              (bool, paused),          ///< Stops ticks, not frames.
              (bool, last));           ///< The app is about to end: this is the frame to keep as a screenshot.

/// The description and flags, for features. One that finds no display sets `headless` and a limit on `ticks`.
TERN_RESOURCE(TernOptions, service,             //
              opaque(const char *, title),      //
              opaque(const char *, screenshot), ///< The file of `--screenshot`, or null.
              (uint64_t, ticks),                ///< tern_app_run ends after so many. UINT64_MAX for no limit.
              (int, width), (int, height), (int, tick_rate), (bool, headless), (bool, simulation_only));

/// An app with the default features of the library that the program links: those of the simulation in tern::sim, and
/// also a window and a renderer in tern::tern. `desc` may be null. Never returns null: mistakes in the flags and in
/// setting up are gathered, and reported together when the app starts.
TERN_API TernApp *tern_app_create(const TernAppDesc *desc);
/// As tern_app_create, with no feature but the clock.
TERN_API TernApp *tern_app_create_bare(const TernAppDesc *desc);
/// Runs the teardown systems if the app has started, removes the features and frees everything. Accepts null.
TERN_API void tern_app_destroy(TernApp *app);

/// Starts the app, calls the runner, reports any error, and destroys the app. Returns the exit status for `main`:
/// 0 done, 1 bad input or another error, 2 wrong usage, or what tern_quit gave.
TERN_API int tern_app_run(TernApp *app);

/// The app's world, for use between ticks and frames.
TERN_API TernWorld *tern_app_world(TernApp *app);
/// The app that a world belongs to, or null. A system needs `write_world` for it.
TERN_API TernApp *tern_world_app(TernWorld *world);

/// Ends the app after the running frame. Any system may call it; the highest status wins.
TERN_API void tern_quit(const TernWorld *world, int status);
/// Ends the app with status 1 and a message. Any system may call it.
TERN_API void tern_fail(const TernWorld *world, const char *format, ...) TERN_PRINTF(2, 3);

// Driving an app yourself. Each of these starts it if need be. They return false, with tern_error() set, once the app
// has failed, and from then on do nothing.

/// Checks the flags and the schedule, and runs the startup systems that have not run yet.
TERN_API bool tern_app_start(TernApp *app);
/// Runs one tick and no frame.
TERN_API bool tern_app_step(TernApp *app);
/// Runs one frame as if `seconds` had passed: TERN_FRAME_INPUT, the ticks that are due, then the other frame stages.
TERN_API bool tern_app_frame(TernApp *app, double seconds);
/// False once the app has failed, was told to quit, or has run the ticks that `--ticks` asked for.
TERN_API bool tern_app_running(const TernApp *app);

/// Replaces the main loop of tern_app_run. The runner gets a started app. Null restores the built-in one.
TERN_API void tern_app_set_runner(TernApp *app, void (*runner)(TernApp *app, void *user), void *user);

// The input record: all that reaches a tick from outside.

/// Events, which are sent as the tick begins. Their types hold no lists.
typedef struct TernInputRecord {
    const TernValue *events;
    size_t count;
} TernInputRecord;

/// Adds a simulation event to the next tick's record, as tern_send does from a frame. A record holds up to 16 MiB;
/// past that the event is dropped and counted.
#define tern_post(app, value) tern_app_post((app), TERN_PP_ONE_VALUE(value))
TERN_API void tern_app_post(TernApp *app, TernValue event);
/// The record of the last tick. Valid until the next has begun.
TERN_API TernInputRecord tern_app_last_input(const TernApp *app);
/// Runs one tick on this record. Posted events wait for a later tick.
TERN_API bool tern_app_step_with(TernApp *app, TernInputRecord record);
/// Takes the record that tern_app_step would use next, and runs no tick: for sending it to a peer, or delaying it.
/// Valid until the next is taken.
TERN_API TernInputRecord tern_app_take_input(TernApp *app);
/// A record of its own, valid as long as the arena's memory.
TERN_API TernInputRecord tern_input_record_copy(TernArena *arena, TernInputRecord record);

/// tern_snapshot_restore, after bringing back the scenario and the simulation features that were running when the
/// snapshot was taken. Returns false, sets tern_error() and changes nothing if one of them is unknown.
TERN_API bool tern_app_restore(TernApp *app, const TernSnapshot *snapshot);

/// Names something that the simulation's results depend on: `tern_app_set_version(app, "game", "1.2")`. A replay is
/// verified only where every version is as it was recorded. The engine sets "engine", "tick rate" and "physics".
/// Both strings are copied, and have up to 255 bytes.
TERN_API void tern_app_set_version(TernApp *app, const char *part, const char *version);
/// Null if none was set.
TERN_API const char *tern_app_version(const TernApp *app, const char *part);

// Flags of your own. Ask before the app starts: whatever nobody asked for is then wrong usage. `--help` lists them.

/// Whether `name`, such as "--god", was given.
TERN_API bool tern_app_switch(TernApp *app, const char *name, const char *help);
/// What followed `name`, as `--level caves` or `--level=caves`, or null. `value_name` is for the help, as "NAME".
TERN_API const char *tern_app_flag(TernApp *app, const char *name, const char *value_name, const char *help);
/// A whole number from `low` to `high`, or `fallback` if the flag was not given. Any other value is wrong usage.
TERN_API int64_t tern_app_number(TernApp *app, const char *name, int64_t fallback, int64_t low, int64_t high,
                                 const char *help);
/// Which of `choices`, written as "easy|hard", followed `name` in any letter case, or -1 if the flag was not given.
TERN_API int tern_app_choice(TernApp *app, const char *name, const char *choices, const char *help);
/// The next argument that is not a flag, or null. Ask for your flags first. A missing required one is wrong usage.
TERN_API const char *tern_app_argument(TernApp *app, const char *value_name, bool required, const char *help);

#endif
