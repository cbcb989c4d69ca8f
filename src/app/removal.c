// Removing features, and refusing to while something that stays leans on them.
#include "app/app.h"

static void mark_descendants(const TernApp *app)
{
    for (size_t i = 0; i < app->features.count; i++) {
        Feature *feature = app->features.items[i];
        feature->leaving |= feature->parent && feature->parent->leaving;
    }
}

void tern_features_remove_leaving(TernApp *app, bool teardown)
{
    mark_descendants(app);
    if (teardown) {
        tern_app_teardown(app, false);
    }
    for (size_t i = app->waiting.count; i-- > 0;) {
        if (app->waiting.items[i]->parent && app->waiting.items[i]->parent->leaving) {
            tern_feature_free(app->waiting.items[i]);
            tern_features_take_out(&app->waiting, i);
        }
    }
    for (size_t i = 0; i < app->requests.count; i++) {
        Request *request = &app->requests.items[i];
        if (request->add && request->add->parent && request->add->parent->leaving) {
            tern_feature_free(request->add);
            request->add = NULL;
        }
    }
    for (size_t i = app->features.count; i-- > 0;) {
        Feature *feature = app->features.items[i];
        if (!feature->leaving) {
            continue;
        }
        tern_hooks_drop(app, feature);
        tern_functions_drop(app, feature);
        tern_schedule_release(app, feature);
        TernWorld view = tern_direct_view(app->store, (Author){NULL, SIMULATION});
        view.sees_presentation = true;
        tern_store_despawn_all(&view, feature->tag);
        for (size_t k = 0; k < feature->components.count; k++) {
            tern_world_strip(&view, feature->components.items[k]);
        }
        tern_store_release_resources(app->store, feature->tag);
        tern_feature_free(feature);
        tern_features_take_out(&app->features, i);
    }
}

static bool is_leaving(const Entry *entry)
{
    return entry && entry->feature && entry->feature->leaving;
}

// Returns false if `user` stays, and the entry that it names goes.
static bool can_spare(const Entries *entries, const char *kind, const char *name, const Entry *user)
{
    return !name || is_leaving(user) || !is_leaving(tern_entry_find(entries, name)) ||
           tern_set_error("%s uses its %s \"%s\"", user->name, kind, name);
}

static bool system_can_stay(const TernApp *app, const System *system)
{
    const Schedule *schedule = &app->schedule;
    const TernSystemOptions *options = &system->options;
    bool can = can_spare(&schedule->stages, "stage", options->stage, &system->entry) &&
               can_spare(&schedule->loops, "loop", options->loop, &system->entry) &&
               can_spare(&schedule->pipelines, "pipeline", options->decides, &system->entry);
    for (size_t i = 0; can && i < system->at.count; i++) {
        Tie tie;
        can = !tern_tie_parse(schedule, system->at.items[i], &tie) ||
              can_spare(&schedule->pipelines, "pipeline", tie.pipeline->entry.name, &system->entry);
    }
    const Runner *runner = is_leaving(&system->entry) ? NULL : tern_system_certain_runner(app, system);
    for (size_t i = 0; can && runner && i < runner->params.count; i++) {
        const TernParam *param = &runner->params.items[i].param;
        const bool needs = param->kind == TERN_PARAM_RES || param->kind == TERN_PARAM_WRITE_RES;
        const TypeState *state = needs || is_reduction(param->kind) ? known_type(app->store, param->type) : NULL;
        const Feature *owner = state && state->has_resource ? tern_feature_of_tag(app, state->resource_owner) : NULL;
        can = !owner || !owner->leaving ||
              tern_set_error("system %s needs its resource %s", runner->name, param->type->name);
    }
    return can;
}

static bool schedule_can_stay(const TernApp *app)
{
    const Schedule *schedule = &app->schedule;
    bool can = true;
    for (size_t i = 0; can && i < schedule->systems.count; i++) {
        can = system_can_stay(app, (System *)schedule->systems.items[i]);
    }
    for (size_t i = 0; can && i < schedule->stages.count; i++) {
        const Stage *stage = (Stage *)schedule->stages.items[i];
        for (size_t k = 0; can && k < TERN_MAX_NAMES; k++) {
            can = can_spare(&schedule->stages, "stage", stage->desc.before[k], &stage->entry) &&
                  can_spare(&schedule->stages, "stage", stage->desc.after[k], &stage->entry);
        }
    }
    for (size_t i = 0; can && i < schedule->loops.count; i++) {
        const Loop *loop = (Loop *)schedule->loops.items[i];
        can = can_spare(&schedule->stages, "stage", loop->desc.stage, &loop->entry) &&
              can_spare(&schedule->loops, "loop", loop->desc.loop, &loop->entry);
    }
    for (size_t i = 0; can && i < schedule->pipelines.count; i++) {
        const Pipeline *pipeline = (Pipeline *)schedule->pipelines.items[i];
        can = can_spare(&schedule->loops, "loop", pipeline->loop, &pipeline->entry);
    }
    return can;
}

static bool may_leave(TernApp *app)
{
    if (app->features.items[0]->leaving) {
        return tern_set_error("every app needs it");
    }
    for (size_t i = 0; i < app->features.count; i++) {
        const Feature *user = app->features.items[i];
        for (size_t k = 0; !user->leaving && k < user->uses.count; k++) {
            if (user->uses.items[k]->leaving) {
                return tern_set_error("feature \"%s\" needs \"%s\"; remove \"%s\" first", user->desc.name,
                                      user->uses.items[k]->desc.name, user->desc.name);
            }
        }
    }
    // Before the start, and while features wait to be added, one of them may still replace what goes.
    bool replaceable = false;
    for (size_t i = 0; i < app->requests.count; i++) {
        replaceable |= app->requests.items[i].add != NULL;
    }
    return !app->started || (tern_schedule_inspect(app) && (replaceable || schedule_can_stay(app)));
}

bool tern_app_remove_feature(TernApp *app, const char *name)
{
    tern_access_need_direct(app->world, "tern_app_remove_feature");
    TERN_ASSERT(!app->current, "a feature's set-up cannot remove a feature");
    Feature *feature = tern_feature_find(&app->features, name);
    const Feature *known = feature ? feature : tern_feature_find(&app->offered, name);
    if (app->in_frame && known && !known->desc.presentation) {
        tern_changes_post(app, &known->desc, known->argument, false);
        return true;
    }
    if (app->running_systems) {
        tern_array_push(&app->requests, (Request){NULL, tern_text_copy(name)});
        return true;
    }
    for (size_t i = 0; !feature && i < app->waiting.count; i++) {
        if (strcmp(app->waiting.items[i]->desc.name, name) == 0) {
            tern_feature_free(app->waiting.items[i]);
            tern_features_take_out(&app->waiting, i);
            return true;
        }
    }
    if (!feature) {
        return tern_set_error("cannot remove feature \"%s\": there is none of that name", name);
    }
    feature->leaving = true;
    mark_descendants(app);
    if (may_leave(app)) {
        app->schedule.removal_number = app->schedule.next_number;
        tern_changes_note(app, feature, false);
        tern_features_remove_leaving(app, true);
        tern_changes_prune(app, false);
        return true;
    }
    for (size_t i = 0; i < app->features.count; i++) {
        app->features.items[i]->leaving = false;
    }
    return tern_set_error("cannot remove feature \"%s\": %s", name, tern_error());
}
