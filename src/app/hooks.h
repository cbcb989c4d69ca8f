// What later modules need of the loop itself: the moments between systems, and what a snapshot expects of an app.
#ifndef TERN_APP_HOOKS_H
#define TERN_APP_HOOKS_H

#include <tern/app.h>

enum {
    FEATURE_NAME_SIZE = 64
};

// Returning false fails the app with tern_error(). No system is running, so a hook may restore a snapshot.
typedef bool AppHook(TernApp *app, void *user);

// Any may be null. The hooks of several features run in the order in which they were given.
typedef struct AppHooks {
    AppHook *begin; // Once, after the startup systems and before the first tick or frame.
    AppHook *before_frame;
    AppHook *after_ticks;    // Of a frame, however many, and before its later stages.
    AppHook *between;        // After each tick and each frame, except the ticks that such a hook runs itself.
    AppHook *supply;         // The last chance to post events for a tick. tern_app_step_with does not ask.
    AppHook *before_tick;    // The record is known, and its commands have yet to apply.
    AppHook *after_commands; // Only in a tick that began by changing the scenario or the features.
    AppHook *after_tick;
    AppHook *end; // Before the teardown systems, if the app began, even if it has failed.
} AppHooks;

// In a feature's set-up. The hooks are copied, and go with the feature.
TERN_API void tern_app_hook(TernApp *app, const AppHooks *hooks, void *user);

// A resource that each frame fills anew. A tick's system that writes it and names no stage is then refused.
TERN_API void tern_app_keep_for_frames(TernApp *app, const TernType *resource);

// Makes the built-in loop run a headless app's ticks in real time.
void tern_app_keep_pace(TernApp *app, bool keep);
// Returns false. Before the start, in a feature's set-up and in a build, it keeps tern_error() to be reported later.
bool tern_app_mistake(TernApp *app);
// Reports wrong usage when the app starts.
void tern_app_misuse(TernApp *app, const char *problem);
// Makes a flag wrong usage, for this reason, without repeating its value.
void tern_app_forbid_flag(TernApp *app, const char *name, const char *reason);

bool tern_app_has_failed(const TernApp *app);
// TernTime.tick inside a tick, and 0 outside. Any system may ask.
uint64_t tern_running_tick(const TernWorld *world);
// In `supply`: what has been posted for the tick so far. Valid until the next post.
TernInputRecord tern_app_posted(const TernApp *app);
// Whether this is the world of a frame's system that may read every resource.
bool tern_is_whole_frame(const TernWorld *world);
// In `before_tick` and `after_commands`: the tick gets a copy of this record instead.
void tern_app_replace_input(TernApp *app, TernInputRecord record);

// predict.c: ticks that are guesses, for play over a network.

// Runs the ticks of a frame that took `seconds`, in place of those that are due, and returns how far the game moved.
typedef uint32_t AppDriver(TernApp *app, void *user, double seconds);
// Null gives the ticks back to the app.
void tern_app_set_driver(TernApp *app, AppDriver *driver, void *user);
// Runs a tick that no hook sees, that `--ticks` does not count, and that cannot quit or save. Returns false where a
// guess cannot go on, as the scenario or the features are about to change. The tick may have run all the same.
bool tern_app_predict(TernApp *app, TernInputRecord record);
// A restore that is no break. Call tern_app_end_return once the ticks have run again, and before any frame's system.
bool tern_app_return(TernApp *app, const TernSnapshot *snapshot);
void tern_app_end_return(TernApp *app);

// Rises whenever the simulation stops following from its input records, as in a restore.
uint64_t tern_app_breaks(const TernApp *app);
void tern_app_break(TernApp *app);

// A simulation feature that was added or removed while the app ran. As an input event it is a request.
TERN_STRUCT(TernFeatureChange, (char, name, FEATURE_NAME_SIZE), (char, owner, FEATURE_NAME_SIZE), (bool, added),
            (bool, in_scenario), (bool, before_scenario));
// There is none while nothing differs from what starting the app and entering the scenario gave.
TERN_RESOURCE(TernFeatureChanges, list(TernFeatureChange, changes));

// Enters the scenario, which is null or "" for none, and makes just these changes, which registers the types of their
// systems. Unless all is so already, it spoils the world: restore a snapshot next. An unknown scenario or feature is
// refused before anything is touched.
bool tern_app_arrange(TernApp *app, const char *scenario, const TernFeatureChange *changes, size_t count);
// The same for those of a snapshot.
bool tern_app_arrange_for(TernApp *app, const TernSnapshot *snapshot);

typedef struct PartVersion {
    const char *part, *version;
} PartVersion;

// Everything given to tern_app_set_version.
const PartVersion *tern_app_versions(const TernApp *app, size_t *count);

#endif
