#ifndef TERN_APP_INTERNAL_H
#define TERN_APP_INTERNAL_H

#include "app/arguments.h"
#include "app/hooks.h"
#include "app/schedule.h"

enum {
    STATUS_FAILED = 1,
    STATUS_USAGE = 2,
    SCENARIO_NAME_SIZE = 64,
};

// Which scenario runs is part of the simulation, so that a snapshot knows. As an input event it is a request.
TERN_RESOURCE(TernScenarioState, (char, running, SCENARIO_NAME_SIZE), (char, next, SCENARIO_NAME_SIZE),
              (bool, pending));

struct Feature {
    TernFeature desc;
    const void *argument;
    const TernType *tag;
    Feature *parent; // Whose set-up added it.
    TERN_ARRAY(Feature *) uses;
    TypeArray components;
    TernArena arena;
    size_t first_number; // Of its entries in the schedule.
    bool in_scenario, leaving;
};
typedef TERN_ARRAY(Feature *) Features;

typedef struct Scenario {
    Entry entry;
    TernScenarioEntry *entries;
    size_t count;
} Scenario;

// A change of features that a system asked for.
typedef struct Request {
    Feature *add;
    char *remove;
} Request;

typedef struct Hooked {
    AppHooks hooks;
    void *user;
    const Feature *feature; // Null once it has gone.
    bool begun;
} Hooked;

typedef struct Registered {
    TernFunction function;
    const Feature *feature;
} Registered;

typedef struct Flags {
    const char *program;
    CommandLine line;
    TernText usage, help;
    Names known;
    const char *schedule, *trace;
    bool hash, ambiguities;
} Flags;

typedef struct Finding {
    const char *system;
    Fingerprint print;
} Finding;
typedef TERN_ARRAY(Finding) Findings;

typedef struct Check {
    TernSnapshot *snapshot;
    Findings first, second;
} Check;

typedef struct Trace Trace;

struct TernApp {
    TernAppDesc desc;
    TernArena arena;
    TernWorld *world;
    Store *store;
    TernJobs *jobs;
    TernOptions *options;
    TernFrame *frame;
    Schedule schedule;
    Flags flags;

    Features features; // In the order of their set-up.
    Features waiting;
    Feature *current; // Whose set-up is running.
    Feature *acting;  // Whose system has the whole world.
    bool left_out;    // Some presentation feature was.
    Entries scenarios;
    char scenario[SCENARIO_NAME_SIZE];
    bool entering; // Features that are added belong to the scenario.
    TERN_ARRAY(Request) requests;
    Features offered; // Those that a restore or an input record can add by name.
    TERN_ARRAY(TernFeatureChange) changes;
    const Feature *returning; // Whose removal is being undone.
    bool switching;           // Features come and go without being changes.
    bool applying;            // They do so because a tick or its record asked.
    bool in_frame;
    uint64_t breaks;
    TERN_ARRAY(Hooked) hooked;
    bool in_hook;
    TERN_ARRAY(Registered *) functions;
    TERN_ARRAY(PartVersion) versions;
    TERN_ARRAY(const TernType *) for_frames;

    TernText mistakes; // A line for each.
    bool started;      // Startup systems have begun to run.
    bool checked;      // The first start has got as far as entering the scenario.
    bool building, running_systems;
    bool tearing_down; // Whatever went wrong, what was started still gets its teardown.
    atomic_int quit;   // The exit status plus one, or 0.
    atomic_bool failed;
    TernSpinLock failure_lock;
    char *failure;

    Inbox record, spare_record, taken;
    uint64_t ticks_run, running_tick;
    double owed_ticks;
    void (*runner)(TernApp *app, void *user);
    void *runner_user;
    AppDriver *driver;
    void *driver_user;
    bool in_own_loop; // So none of the game's code runs between ticks with the whole world.
    bool paced;
    Check check;
    Trace *trace;
};

// The feature that owns whatever is added at this moment, or null.
static inline Feature *owner_of_new(const TernApp *app)
{
    return app->current ? app->current : app->acting;
}

// What a system adds to the app in a rehearsal of `--check`, it adds again in the real tick.
static inline bool is_rehearsing(const TernApp *app)
{
    return app->store->muted;
}

// app.c

// Returns false. The first failure's message stays.
bool tern_app_fail(TernApp *app, int status, const char *message);
// Moves the mistakes made since `mark` into tern_error(), and returns false.
bool tern_app_take_mistakes(TernApp *app, size_t mark);
// Builds the schedule and runs the startup systems that are new. Mistakes are left in `mistakes`.
bool tern_app_prepare(TernApp *app);
// Runs the teardown systems of the features that are leaving, or of everything.
void tern_app_teardown(TernApp *app, bool everything);

static inline bool app_succeeded(const TernApp *app)
{
    return !app->failed || tern_set_error("%s", app->failure);
}

// ticks.c

void tern_app_run_phase(TernApp *app, Program *program, Phase phase);
// Sends the record's events and runs the tick's systems.
void tern_app_run_tick(TernApp *app);

// features.c

Feature *tern_feature_describe(const TernApp *app, const TernFeature *desc, const void *argument);
Feature *tern_feature_find(const Features *features, const char *name);
Feature *tern_feature_of_tag(const TernApp *app, const TernType *tag);
void tern_feature_free(Feature *feature);
void tern_features_take_out(Features *features, size_t index);
// Adds a feature to those that wait, unless it is there already or not wanted. False if another has its name.
bool tern_features_enlist(TernApp *app, const TernFeature *desc, const void *argument);
// Sets up the waiting features. Each whose needs cannot be met is a mistake.
bool tern_features_settle(TernApp *app);
void tern_features_apply_requests(TernApp *app);
void tern_features_drop_requests(TernApp *app, size_t keep);
void tern_features_close(TernApp *app);

// removal.c

// Tears down and removes the features that are marked as leaving, and those that they added.
void tern_features_remove_leaving(TernApp *app, bool teardown);

// scenarios.c

void tern_scenario_request(TernApp *app, const TernScenarioState *request);
bool tern_scenario_switch(TernApp *app, const char *name);
bool tern_scenario_switch_if_asked(TernApp *app);

// arrange.c

// Call after adding a feature, and before removing one.
void tern_changes_note(TernApp *app, const Feature *feature, bool added);
// Forgets the changes whose features have gone.
void tern_changes_prune(TernApp *app, bool new_scenario);
// Puts a frame's request in the next tick's record.
void tern_changes_post(TernApp *app, const TernFeature *desc, const void *argument, bool added);
bool tern_changes_apply(TernApp *app, TernFeatureChange change);

// hooks.c

// Returns false once the app has failed.
#define RUN_HOOKS(app, moment) tern_hooks_run((app), offsetof(AppHooks, moment))
bool tern_hooks_run(TernApp *app, size_t offset);
void tern_hooks_begin(TernApp *app);
void tern_hooks_between(TernApp *app);
// For the features that are leaving, or for everything.
void tern_hooks_end(TernApp *app, bool everything);
void tern_hooks_drop(TernApp *app, const Feature *feature);

// functions.c

void tern_functions_drop(TernApp *app, const Feature *feature);

// flags.c

void tern_flags_parse(TernApp *app, TernOptions *options);
// Returns false, with the app ended, on `--help` or wrong usage.
bool tern_flags_finish(TernApp *app);
void tern_flags_free(Flags *flags);

// check.c

void tern_check_tick(TernApp *app);
void tern_check_collect(TernApp *app, const RunnerGroup *group);
void tern_check_free(Check *check);

// trace.c

Trace *tern_trace_create(int threads);
const char *tern_trace_name(Trace *trace, const char *name);
// Each thread of the pool, and the one that drives the app, may call it. The name must last as long as the trace.
void tern_trace_span(Trace *trace, const char *name, uint64_t start, uint64_t end);
bool tern_trace_write(const Trace *trace, const char *path);
void tern_trace_destroy(Trace *trace);

// report.c

// For both JSON and Graphviz.
void tern_text_quote(TernText *text, const char *string);

#endif
