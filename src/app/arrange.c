// Which features run is part of the simulation. This notes how they differ from what the start and the scenario gave,
// and undoes and redoes those changes for a restore.
#include "app/app.h"
#include "ecs/state.h"

#include <stdio.h>

static Feature *offer(TernApp *app, const TernFeature *desc, const void *argument)
{
    TERN_ASSERT(desc && desc->name && strlen(desc->name) < FEATURE_NAME_SIZE,
                "a feature that comes or goes in a running app needs a name of up to %d bytes", FEATURE_NAME_SIZE - 1);
    Feature *known = tern_feature_find(&app->offered, desc->name);
    if (!known) {
        known = tern_feature_describe(app, desc, argument);
        known->parent = NULL;
        tern_array_push(&app->offered, known);
    }
    known->desc.setup = desc->setup;
    known->argument = argument;
    return known;
}

void tern_app_offer_feature(TernApp *app, const TernFeature *feature, const void *argument)
{
    offer(app, feature, argument);
}

static TernFeatureChange describe_change(const char *name, const Feature *owner, bool added)
{
    TernFeatureChange change = {.added = added};
    snprintf(change.name, sizeof change.name, "%s", name);
    snprintf(change.owner, sizeof change.owner, "%s", owner && !owner->desc.presentation ? owner->desc.name : "");
    return change;
}

static void publish(TernApp *app)
{
    TernWorld view = tern_direct_view(app->store, (Author){app->features.items[0]->tag, SIMULATION});
    tern_remove_resource(&view, TernFeatureChanges);
    if (app->changes.count) {
        tern_set_resource(&view, (TernFeatureChanges, .changes = tern_list_of(&view, TernFeatureChange,
                                                                              app->changes.items, app->changes.count)));
    }
}

void tern_changes_prune(TernApp *app, bool new_scenario)
{
    const size_t count = app->changes.count;
    app->changes.count = 0;
    for (size_t i = 0; i < count; i++) {
        TernFeatureChange change = app->changes.items[i];
        change.before_scenario |= new_scenario;
        if (change.added ? tern_feature_find(&app->features, change.name) != NULL
                         : !(new_scenario && change.in_scenario)) {
            app->changes.items[app->changes.count++] = change;
        }
    }
    if (count) {
        publish(app);
    }
}

void tern_changes_note(TernApp *app, const Feature *feature, bool added)
{
    if (!app->checked || app->switching || feature->desc.presentation) {
        return;
    }
    app->breaks += !app->applying;
    Feature *known = offer(app, &feature->desc, feature->argument);
    for (size_t i = 0; !added && i < app->changes.count; i++) {
        if (app->changes.items[i].added && strcmp(app->changes.items[i].name, feature->desc.name) == 0) {
            return;
        }
    }
    TernFeatureChange change = describe_change(feature->desc.name, feature->parent, added);
    change.in_scenario = feature->in_scenario;
    known->first_number = added ? known->first_number : feature->first_number;
    tern_array_push(&app->changes, change);
    publish(app);
}

void tern_changes_post(TernApp *app, const TernFeature *desc, const void *argument, bool added)
{
    offer(app, desc, argument);
    const TernFeatureChange change = describe_change(desc->name, app->acting, added);
    tern_inbox_post(app->store, (TernValue){TERN_TYPE(TernFeatureChange), &change});
}

// Its names may come from a file.
static TernFeatureChange terminated(TernFeatureChange change)
{
    change.name[FEATURE_NAME_SIZE - 1] = change.owner[FEATURE_NAME_SIZE - 1] = '\0';
    return change;
}

static bool refuse_unknown(const char *name)
{
    return tern_set_error("the feature \"%s\" is unknown in this run; name it with tern_app_offer_feature", name);
}

static bool add_known(TernApp *app, const TernFeatureChange *change)
{
    const Feature *known = tern_feature_find(&app->offered, change->name);
    if (tern_feature_find(&app->features, change->name) || !known) {
        return tern_feature_find(&app->features, change->name) || refuse_unknown(change->name);
    }
    app->acting = tern_feature_find(&app->features, change->owner);
    app->entering = change->in_scenario;
    const bool added = tern_app_add_feature(app, &known->desc, known->argument);
    app->entering = false;
    return added;
}

bool tern_changes_apply(TernApp *app, TernFeatureChange change)
{
    change = terminated(change);
    const bool outer = app->applying;
    app->applying = true;
    const bool done =
        change.added ? add_known(app, &change)
                     : !tern_feature_find(&app->features, change.name) || tern_app_remove_feature(app, change.name);
    app->applying = outer;
    return done;
}

// A feature that comes back takes its old place in the order of registration.
static bool undo_last(TernApp *app)
{
    const TernFeatureChange change = tern_array_pop(&app->changes);
    const bool orphan = change.owner[0] && !tern_feature_find(&app->features, change.owner);
    bool done = true;
    app->switching = true;
    if (change.added) {
        done = tern_app_remove_feature(app, change.name);
    } else if (!orphan) {
        app->returning = tern_feature_find(&app->offered, change.name);
        done = add_known(app, &change);
        app->returning = NULL;
    }
    done = done && tern_app_start(app);
    app->switching = false;
    publish(app);
    return done;
}

static bool same_change(TernFeatureChange a, TernFeatureChange b)
{
    return strncmp(a.name, b.name, FEATURE_NAME_SIZE - 1) == 0 && a.added == b.added &&
           a.before_scenario == b.before_scenario;
}

static bool check_known(const TernApp *app, const char *scenario, const TernFeatureChange *changes, size_t count)
{
    if (scenario[0] && !tern_entry_find(&app->scenarios, scenario)) {
        return tern_set_error("the snapshot is of the scenario \"%s\", and there is none", scenario);
    }
    for (size_t i = 0; i < count; i++) {
        const TernFeatureChange change = terminated(changes[i]);
        if (change.added && !tern_feature_find(&app->offered, change.name) &&
            !tern_feature_find(&app->features, change.name)) {
            return refuse_unknown(change.name);
        }
    }
    return true;
}

static bool rearrange(TernApp *app, const char *scenario, const TernFeatureChange *changes, size_t count)
{
    size_t same = 0, early = 0;
    while (same < count && same < app->changes.count && same_change(changes[same], app->changes.items[same])) {
        same++;
    }
    while (early < count && changes[early].before_scenario) {
        early++;
    }
    const bool enters = strcmp(scenario, app->scenario) != 0 || same < early ||
                        (same < app->changes.count && app->changes.items[same].before_scenario);
    same = enters ? TERN_MIN(same, early) : same;
    bool fine = true;
    while (fine && app->changes.count > same && !app->changes.items[app->changes.count - 1].before_scenario) {
        fine = undo_last(app);
    }
    // The scenario may lean on what was added before it.
    if (fine && app->scenario[0] && (app->changes.count > same || same < early)) {
        fine = tern_scenario_switch(app, "");
    }
    while (fine && app->changes.count > same) {
        fine = undo_last(app);
    }
    for (size_t i = same; fine && i <= count; i++) {
        fine = !(enters && i == early) || (tern_scenario_switch(app, scenario) && tern_app_start(app));
        fine = fine && (i == count || (tern_changes_apply(app, changes[i]) && tern_app_start(app)));
    }
    return fine;
}

bool tern_app_arrange(TernApp *app, const char *scenario, const TernFeatureChange *changes, size_t count)
{
    char name[SCENARIO_NAME_SIZE] = "";
    snprintf(name, sizeof name, "%s", scenario ? scenario : "");
    if (!tern_app_start(app) || !check_known(app, name, changes, count)) {
        return false;
    }
    // The changes may be the app's own.
    TernFeatureChange *copy = count ? memcpy(tern_alloc(count * sizeof *copy), changes, count * sizeof *copy) : NULL;
    const bool fine = rearrange(app, name, copy, count);
    tern_free(copy);
    return fine;
}

// A feature that has yet to be added may bring the scenario.
static bool check_pending(const TernApp *app, TernScenarioState state, const TernFeatureChange *changes, size_t count)
{
    state.next[SCENARIO_NAME_SIZE - 1] = '\0';
    bool possible = !state.pending || !state.next[0] || tern_entry_find(&app->scenarios, state.next);
    for (size_t i = 0; i < count; i++) {
        const TernFeatureChange change = terminated(changes[i]);
        possible |= change.added && !tern_feature_find(&app->features, change.name);
    }
    return possible || tern_set_error("it is about to enter the scenario \"%s\", and there is none", state.next);
}

bool tern_app_arrange_for(TernApp *app, const TernSnapshot *snapshot)
{
    if (!tern_app_start(app)) {
        return false;
    }
    const TernScenarioState *state = tern_snapshot_resource(snapshot, TERN_TYPE(TernScenarioState));
    if (!state) {
        return tern_set_error("cannot restore: the snapshot is not of an app's world");
    }
    char name[SCENARIO_NAME_SIZE] = "";
    memcpy(name, state->running, sizeof name - 1);
    const char *changes = tern_snapshot_resource(snapshot, TERN_TYPE(TernFeatureChanges));
    TernList list = {0, 0};
    if (changes) {
        memcpy(&list, changes, sizeof list);
        changes += sizeof(TernFeatureChanges);
    }
    const TernFeatureChange *items = (const TernFeatureChange *)changes;
    return (check_pending(app, *state, items, list.count) && tern_app_arrange(app, name, items, list.count)) ||
           tern_set_error("cannot restore: %s", tern_error());
}

bool tern_app_restore(TernApp *app, const TernSnapshot *snapshot)
{
    if (!tern_app_arrange_for(app, snapshot)) {
        return false;
    }
    tern_snapshot_restore(snapshot, app->world);
    return true;
}
