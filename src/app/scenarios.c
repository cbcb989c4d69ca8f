#include "app/app.h"

#include <stdio.h>

bool tern_app_add_scenario(TernApp *app, const char *name, const TernScenarioEntry *entries, size_t count)
{
    TERN_ASSERT(name && name[0] && strlen(name) < SCENARIO_NAME_SIZE, "a scenario needs a name of 1 to %d bytes",
                SCENARIO_NAME_SIZE - 1);
    if (is_rehearsing(app)) {
        return true;
    }
    if (tern_entry_find(&app->scenarios, name)) {
        tern_set_error("there is a scenario named \"%s\" already", name);
        return tern_app_mistake(app);
    }
    Scenario *scenario = tern_entry_add(app, &app->scenarios, name, sizeof *scenario);
    TernArena *arena = &scenario->entry.arena;
    scenario->entries = tern_arena_copy(arena, entries, count * sizeof *entries);
    scenario->count = count;
    for (size_t i = 0; i < count; i++) {
        TernFeature *feature = tern_arena_copy(arena, entries[i].feature, sizeof *feature);
        feature->name = tern_arena_text(arena, feature->name);
        tern_names_copy(arena, feature->provides);
        tern_names_copy(arena, feature->needs);
        scenario->entries[i].feature = feature;
    }
    return true;
}

const char *tern_app_scenario(const TernApp *app)
{
    return app->scenario[0] ? app->scenario : NULL;
}

static TernScenarioState *state_of(TernApp *app)
{
    TernWorld view = tern_direct_view(app->store, (Author){app->features.items[0]->tag, SIMULATION});
    tern_resource_add(&view, (TernValue){TERN_TYPE(TernScenarioState), NULL});
    return tern_edit_resource(&view, TernScenarioState);
}

void tern_scenario_request(TernApp *app, const TernScenarioState *request)
{
    TernScenarioState *state = state_of(app);
    memcpy(state->next, request->next, sizeof state->next - 1);
    state->pending = true;
}

static void deliver_request(TernWorld *world, const void *data)
{
    if (world->author.domain == PRESENTATION) {
        tern_inbox_post(world->store, (TernValue){TERN_TYPE(TernScenarioState), data});
    } else {
        tern_scenario_request(world->store->app, data);
    }
}

void tern_enter_scenario(TernWorld *world, const char *name)
{
    TERN_ASSERT(world->store->app, "tern_enter_scenario needs the world of an app");
    TernScenarioState request = {.pending = true};
    snprintf(request.next, sizeof request.next, "%s", name ? name : "");
    tern_defer(world, deliver_request, &request, sizeof request);
}

static bool fail_unknown(TernApp *app, const char *name)
{
    tern_set_error("there is no scenario \"%s\"", name);
    for (size_t i = 0; i < app->scenarios.count; i++) {
        tern_set_error("%s%s %s", tern_error(), i ? "," : "; there are:", app->scenarios.items[i]->name);
    }
    return tern_app_fail(app, STATUS_FAILED, tern_error());
}

static bool switch_to(TernApp *app, const char *name)
{
    if (name[0] && !tern_entry_find(&app->scenarios, name)) {
        return fail_unknown(app, name);
    }
    for (size_t i = 0; i < app->features.count; i++) {
        app->features.items[i]->leaving = app->features.items[i]->in_scenario;
    }
    tern_features_remove_leaving(app, true);
    tern_changes_prune(app, true);
    memcpy(app->scenario, name, sizeof app->scenario);
    memcpy(state_of(app)->running, name, sizeof app->scenario);

    // A scenario that the old one's features had registered went with them.
    const Scenario *scenario = (Scenario *)tern_entry_find(&app->scenarios, name);
    if (name[0] && !scenario) {
        return fail_unknown(app, name);
    }
    app->entering = true;
    bool settled = true;
    for (size_t i = 0; scenario && i < scenario->count; i++) {
        settled &= tern_features_enlist(app, scenario->entries[i].feature, scenario->entries[i].argument);
    }
    settled &= tern_features_settle(app);
    app->entering = false;
    if (settled && tern_app_prepare(app)) {
        return true;
    }
    tern_app_take_mistakes(app, 0);
    tern_set_error("cannot enter scenario \"%s\": %s", name, tern_error());
    return tern_app_fail(app, STATUS_FAILED, tern_error());
}

bool tern_scenario_switch(TernApp *app, const char *name)
{
    char whole[SCENARIO_NAME_SIZE] = "";
    snprintf(whole, sizeof whole, "%s", name);
    app->switching = true;
    const bool entered = switch_to(app, whole);
    // What its startup systems add is part of the scenario too.
    if (entered) {
        tern_features_apply_requests(app);
    }
    app->switching = false;
    return entered;
}

bool tern_scenario_switch_if_asked(TernApp *app)
{
    const TernScenarioState *asked = tern_resource(app->world, TernScenarioState);
    if (!asked || !asked->pending) {
        return true;
    }
    TernScenarioState *state = state_of(app);
    char name[SCENARIO_NAME_SIZE] = "";
    memcpy(name, state->next, sizeof name - 1);
    memset(state->next, 0, sizeof state->next);
    state->pending = false;
    return tern_scenario_switch(app, name);
}
