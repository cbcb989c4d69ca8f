// Adding and removing features.
#include "app/app.h"

static Feature *describe(const TernApp *app, const TernFeature *desc, const void *argument)
{
    TERN_ASSERT(desc->name && desc->name[0], "a feature needs a name");
    Feature *feature = TERN_NEW(Feature);
    feature->desc = *desc;
    feature->desc.name = tern_arena_string(&feature->arena, desc->name);
    tern_names_copy(&feature->arena, feature->desc.provides);
    tern_names_copy(&feature->arena, feature->desc.needs);
    feature->argument = argument;
    feature->parent = app->current;
    feature->in_scenario = app->current ? app->current->in_scenario : app->entering;
    return feature;
}

static void free_feature(Feature *feature)
{
    tern_array_free(&feature->uses);
    tern_array_free(&feature->components);
    tern_arena_free(&feature->arena);
    tern_free(feature);
}

static void take_out(Features *features, size_t index)
{
    memmove(&features->items[index], &features->items[index + 1],
            (--features->count - index) * sizeof *features->items);
}

static Feature *find_feature(const Features *features, const char *name)
{
    for (size_t i = 0; i < features->count; i++) {
        if (strcmp(features->items[i]->desc.name, name) == 0) {
            return features->items[i];
        }
    }
    return NULL;
}

static Feature *provider_among(const Features *features, const char *name, bool in_scenario)
{
    for (size_t i = 0; i < features->count; i++) {
        Feature *feature = features->items[i];
        bool provides = strcmp(feature->desc.name, name) == 0;
        for (size_t k = 0; k < TERN_MAX_NAMES; k++) {
            provides |= feature->desc.provides[k] && strcmp(feature->desc.provides[k], name) == 0;
        }
        if (provides && feature->in_scenario == in_scenario) {
            return feature;
        }
    }
    return NULL;
}

// The app's own features outlive any scenario, so they cannot lean on one.
static Feature *provider_for(const TernApp *app, const char *name, bool in_scenario)
{
    Feature *own = in_scenario ? provider_among(&app->features, name, true) : NULL;
    const bool coming = in_scenario && provider_among(&app->waiting, name, true);
    return own || coming ? own : provider_among(&app->features, name, false);
}

const char *tern_app_provider(const TernApp *app, const char *interface_name)
{
    const Feature *feature = provider_for(app, interface_name, true);
    return feature ? feature->desc.name : NULL;
}

static const char *unmet_need(const TernApp *app, const Feature *feature)
{
    for (size_t i = 0; i < TERN_MAX_NAMES; i++) {
        if (feature->desc.needs[i] && !provider_for(app, feature->desc.needs[i], feature->in_scenario)) {
            return feature->desc.needs[i];
        }
    }
    return NULL;
}

static bool refuse(TernApp *app)
{
    tern_text_append(&app->mistakes, "%s\n", tern_error());
    return false;
}

static bool check_interfaces(TernApp *app, Feature *feature)
{
    for (size_t i = 0; i < TERN_MAX_NAMES; i++) {
        const char *provided = feature->desc.provides[i], *needed = feature->desc.needs[i];
        const Feature *rival = provided ? provider_among(&app->features, provided, feature->in_scenario) : NULL;
        if (rival) {
            return tern_set_error("the features \"%s\" and \"%s\" both provide \"%s\"", rival->desc.name,
                                  feature->desc.name, provided);
        }
        Feature *provider = needed ? provider_for(app, needed, feature->in_scenario) : NULL;
        if (provider && provider->desc.presentation && !feature->desc.presentation) {
            return tern_set_error("feature \"%s\" needs \"%s\", which is presentation; mark it as presentation too, or "
                                  "move that part into a feature of its own",
                                  feature->desc.name, needed);
        }
        if (provider) {
            tern_array_push(&feature->uses, provider);
        }
    }
    if (feature->parent && feature->parent->desc.presentation && !feature->desc.presentation) {
        return tern_set_error(
            "the presentation feature \"%s\" cannot add \"%s\", which is part of the simulation; list "
            "it under `needs`",
            feature->parent->desc.name, feature->desc.name);
    }
    return true;
}

static bool set_up(TernApp *app, Feature *feature)
{
    if (!check_interfaces(app, feature)) {
        free_feature(feature);
        return refuse(app);
    }
    char *name = tern_string_format("feature(%s)", feature->desc.name);
    feature->tag = tern_type_declare(&(TernType){.name = name, .alignment = 1});
    tern_free(name);
    tern_array_push(&app->features, feature);

    const size_t mark = app->mistakes.count;
    Feature *outer = app->current;
    const Author author = app->world->author;
    app->current = feature;
    app->world->author = (Author){feature->tag, feature->desc.presentation ? PRESENTATION : SIMULATION};
    tern_shortcuts_publish(app->store);
    const bool accepted = !feature->desc.setup || feature->desc.setup(app, feature->argument);
    app->world->author = author;
    tern_shortcuts_publish(app->store);
    app->current = outer;

    if (accepted && app->mistakes.count == mark) {
        return true;
    }
    if (app->mistakes.count == mark) {
        tern_set_error("feature \"%s\": %s", feature->desc.name, tern_error());
        refuse(app);
    }
    feature->leaving = true;
    tern_features_remove_leaving(app, false);
    return tern_set_error("%.*s", (int)(app->mistakes.count - mark - 1), app->mistakes.items + mark);
}

// Sets up every waiting feature whose needs are met, which may meet those of others.
static bool set_up_ready(TernApp *app)
{
    bool fine = true;
    for (size_t i = 0; i < app->waiting.count;) {
        Feature *feature = app->waiting.items[i];
        if (unmet_need(app, feature)) {
            i++;
            continue;
        }
        take_out(&app->waiting, i);
        fine &= set_up(app, feature);
        i = 0;
    }
    return fine;
}

// Returns false if the feature is not wanted, or is there already.
static bool is_new(TernApp *app, const TernFeature *desc)
{
    Feature *there = find_feature(&app->features, desc->name);
    if (there && app->current && there != app->current) {
        tern_array_push(&app->current->uses, there);
    }
    // What the app itself asks for must not go when the scenario does.
    if (there && !(app->current ? app->current->in_scenario : app->entering)) {
        there->parent = there->in_scenario || !app->current ? NULL : there->parent;
        there->in_scenario = false;
    }
    return !there && !find_feature(&app->waiting, desc->name) && !(desc->presentation && app->desc.simulation_only);
}

void tern_features_enlist(TernApp *app, const TernFeature *desc, const void *argument)
{
    if (is_new(app, desc)) {
        tern_array_push(&app->waiting, describe(app, desc, argument));
    }
}

bool tern_features_settle(TernApp *app)
{
    bool fine = set_up_ready(app);
    for (size_t i = 0; i < app->waiting.count; i++) {
        const Feature *feature = app->waiting.items[i];
        tern_set_error("feature \"%s\" needs \"%s\", and no feature provides it", feature->desc.name,
                       unmet_need(app, feature));
        fine = refuse(app);
    }
    while (app->waiting.count) {
        free_feature(tern_array_pop(&app->waiting));
    }
    return fine;
}

static bool add_while_running(TernApp *app)
{
    const size_t mark = app->mistakes.count, count = app->features.count;
    const bool sound = tern_features_settle(app) && tern_schedule_build(app);
    // The schedule is built, but nothing in it has been started.
    app->schedule.dirty = true;
    if (sound && tern_app_prepare(app)) {
        return true;
    }
    for (size_t i = count; i < app->features.count; i++) {
        app->features.items[i]->leaving = true;
    }
    tern_features_remove_leaving(app, sound);
    return app->failed ? tern_set_error("%s", app->failure) : tern_app_take_mistakes(app, mark);
}

bool tern_app_add_feature(TernApp *app, const TernFeature *feature, const void *argument)
{
    tern_access_need_direct(app->world, "tern_app_add_feature");
    if (app->running_systems) {
        tern_array_push(&app->requests, (Request){describe(app, feature, argument), NULL});
        return true;
    }
    tern_features_enlist(app, feature, argument);
    if (app->waiting.count == 0) {
        return true;
    }
    // Inside a set-up only the feature itself is tried: others may be waiting for the one whose set-up has not ended.
    if (app->current) {
        Feature *last = app->waiting.items[app->waiting.count - 1];
        return strcmp(last->desc.name, feature->name) != 0 || unmet_need(app, last) ||
               set_up(app, tern_array_pop(&app->waiting));
    }
    return app->started ? add_while_running(app) : set_up_ready(app);
}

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
            free_feature(app->waiting.items[i]);
            take_out(&app->waiting, i);
        }
    }
    for (size_t i = app->features.count; i-- > 0;) {
        Feature *feature = app->features.items[i];
        if (!feature->leaving) {
            continue;
        }
        tern_schedule_release(app, feature);
        TernWorld view = tern_direct_view(app->store, (Author){NULL, SIMULATION});
        view.sees_presentation = true;
        tern_store_despawn_all(&view, feature->tag);
        for (size_t k = 0; k < feature->components.count; k++) {
            tern_world_strip(&view, feature->components.items[k]);
        }
        tern_store_release_resources(app->store, feature->tag);
        free_feature(feature);
        take_out(&app->features, i);
    }
}

static bool may_leave(const TernApp *app)
{
    for (size_t i = 0; i < app->features.count; i++) {
        const Feature *user = app->features.items[i];
        for (size_t k = 0; !user->leaving && k < user->uses.count; k++) {
            if (user->uses.items[k]->leaving) {
                return tern_set_error("feature \"%s\" needs \"%s\"; remove that one first", user->desc.name,
                                      user->uses.items[k]->desc.name);
            }
        }
    }
    return !app->features.items[0]->leaving || tern_set_error("every app needs it");
}

bool tern_app_remove_feature(TernApp *app, const char *name)
{
    tern_access_need_direct(app->world, "tern_app_remove_feature");
    TERN_ASSERT(!app->current, "a feature's set-up cannot remove a feature");
    if (app->running_systems) {
        tern_array_push(&app->requests, (Request){NULL, tern_string_copy(name)});
        return true;
    }
    Feature *feature = find_feature(&app->features, name);
    if (!feature) {
        return tern_set_error("cannot remove feature \"%s\": there is none of that name", name);
    }
    feature->leaving = true;
    mark_descendants(app);
    if (may_leave(app)) {
        tern_features_remove_leaving(app, true);
        return true;
    }
    for (size_t i = 0; i < app->features.count; i++) {
        app->features.items[i]->leaving = false;
    }
    return tern_set_error("cannot remove feature \"%s\": %s", name, tern_error());
}

void tern_app_own_component(TernApp *app, const TernType *type)
{
    TERN_ASSERT(app->current, "tern_own_component belongs in a feature's set-up");
    tern_access_check_change(app->world, (TernEntity){0, 1}, type);
    tern_array_push(&app->current->components, type);
}

void tern_features_drop_requests(TernApp *app, size_t keep)
{
    while (app->requests.count > keep) {
        const Request request = tern_array_pop(&app->requests);
        if (request.add) {
            free_feature(request.add);
        }
        tern_free(request.remove);
    }
}

void tern_features_apply_requests(TernApp *app)
{
    // Applying one may queue more, and move the array.
    for (size_t i = 0; i < app->requests.count && !app->failed; i++) {
        const Request request = app->requests.items[i];
        if (!(request.add ? tern_app_add_feature(app, &request.add->desc, request.add->argument)
                          : tern_app_remove_feature(app, request.remove))) {
            tern_log(TERN_LOG_ERROR, "%s", tern_error());
        }
    }
    tern_features_drop_requests(app, 0);
}

// Whatever has a destroy function may hold on to something of an earlier feature, so it all goes in reverse order.
void tern_features_close(TernApp *app)
{
    tern_features_drop_requests(app, 0);
    while (app->waiting.count) {
        free_feature(tern_array_pop(&app->waiting));
    }
    tern_schedule_release(app, NULL);
    tern_store_release_components(app->store);
    tern_store_release_resources(app->store, NULL);
    while (app->features.count) {
        Feature *feature = tern_array_pop(&app->features);
        tern_schedule_release(app, feature);
        tern_store_release_resources(app->store, feature->tag);
        free_feature(feature);
    }
    tern_array_free(&app->requests);
    tern_array_free(&app->waiting);
    tern_array_free(&app->features);
}
