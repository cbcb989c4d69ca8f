/// Features, which bundle data and systems, and scenarios, which are lists of features.
#ifndef TERN_APP_FEATURE_H
#define TERN_APP_FEATURE_H

#include <tern/app/schedule.h>

/// A feature owns what its set-up and its systems add: systems, sets, stages, pipelines, loops, features, resources and
/// entities. Removing it runs its teardown systems and then removes all that.
///
/// An interface is a name that stands for types, labels and pipelines, whichever feature provides them. Every feature
/// also provides its own name.
typedef struct TernFeature {
    const char *name;
    /// Returns false, with tern_error() set, to refuse; what it added is then removed again.
    bool (*setup)(TernApp *app, const void *argument);
    const char *provides[TERN_MAX_NAMES];
    const char *needs[TERN_MAX_NAMES];
    /// It cannot change the simulation, and `--simulation-only` leaves it out. Order against its labels then lapses,
    /// and presentation systems that need its resources are skipped.
    bool presentation;
} TernFeature;

/// Sets the feature up, with `argument`, which may be null. Adding the same feature again does nothing.
///
/// Before the app starts, one whose needs are not met waits until they are. Afterwards, it is checked and started at
/// once, and a failure returns false, sets tern_error() and leaves the app as it was. Called from a system with
/// `write_world`, it waits until the tick or frame has ended. While a feature waits, `argument` must stay valid.
///
/// A simulation feature that is added or removed in a running app is part of the simulation's state: a frame's request
/// travels in the input record, and tern_app_restore undoes it. Its `argument` must stay valid as long as the app.
TERN_API bool tern_app_add_feature(TernApp *app, const TernFeature *feature, const void *argument);

/// Names a simulation feature that the game may add later, so that a save or a replay which holds it can bring it back
/// in a run that has not added it yet.
TERN_API void tern_app_offer_feature(TernApp *app, const TernFeature *feature, const void *argument);

/// Returns false and sets tern_error() if there is no such feature, if another needs it or, in a running app, if what
/// stays uses its stages, pipelines, loops or resources. Order against its labels lapses. Called from a system with
/// `write_world`, it waits until the tick or frame has ended.
TERN_API bool tern_app_remove_feature(TernApp *app, const char *name);

/// The name of the feature that provides an interface, looking in the running scenario first. Null if none does.
TERN_API const char *tern_app_provider(const TernApp *app, const char *interface_name);

/// In a feature's set-up: removing the feature also takes this component off every entity.
#define tern_own_component(app, Type) tern_app_own_component((app), TERN_TYPE(Type))
TERN_API void tern_app_own_component(TernApp *app, const TernType *type);

typedef struct TernScenarioEntry {
    const TernFeature *feature;
    const void *argument; ///< Must stay valid as long as the app.
} TernScenarioEntry;

/// Registers a scenario: features that are added together, each after those that it needs, and removed together.
/// Give a feature with an argument as a pair: `tern_add_scenario(app, "level", &enemies, (&terrain, &desert))`
#define tern_add_scenario(app, ...)                                                                                   \
    tern_app_add_scenario((app), TERN_PP_FIRST(__VA_ARGS__),                                                          \
                          (const TernScenarioEntry[]){TERN_PP_EACH(TERN_PP_SCENARIO_ENTRY, __VA_ARGS__){NULL, NULL}}, \
                          TERN_PP_MORE(__VA_ARGS__))
#define TERN_PP_SCENARIO_ENTRY(i, entry) TERN_PP_IF_TUPLE(entry, TERN_PP_WITH_ARGUMENT, TERN_PP_NO_ARGUMENT)(entry)
#define TERN_PP_WITH_ARGUMENT(pair) {TERN_PP_OPEN pair},
#define TERN_PP_NO_ARGUMENT(feature) {feature, NULL},
TERN_API bool tern_app_add_scenario(TernApp *app, const char *name, const TernScenarioEntry *entries, size_t count);

/// Before the next tick, leaves the running scenario and enters this one, or none if `name` is null. Naming the running
/// one restarts it. The rest of the app, its window too, lives on. A system declares `commands` for it; from a frame it
/// travels in the input record. An unknown name fails the app.
TERN_API void tern_enter_scenario(TernWorld *world, const char *name);

/// The running scenario, or null.
TERN_API const char *tern_app_scenario(const TernApp *app);

#endif
