// Adding features, and the changes that systems ask for.
#include "app/app.h"

Feature *tern_feature_describe(const TernApp *app, const TernFeature *desc, const void *argument)
{
    TERN_ASSERT(desc->name && desc->name[0], "a feature needs a name");
    Feature *feature = TERN_NEW(Feature);
    feature->desc = *desc;
    feature->desc.name = tern_arena_text(&feature->arena, desc->name);
    tern_names_copy(&feature->arena, feature->desc.provides);
    tern_names_copy(&feature->arena, feature->desc.needs);
    feature->argument = argument;
    feature->parent = owner_of_new(app);
    feature->in_scenario = feature->parent ? feature->parent->in_scenario : app->entering;
    return feature;
}

void tern_feature_free(Feature *feature)
{
    tern_array_free(&feature->uses);
    tern_array_free(&feature->components);
    tern_arena_free(&feature->arena);
    tern_free(feature);
}

void tern_features_take_out(Features *features, size_t index)
{
    memmove(&features->items[index], &features->items[index + 1],
            (--features->count - index) * sizeof *features->items);
}

Feature *tern_feature_find(const Features *features, const char *name)
{
    for (size_t i = 0; i < features->count; i++) {
        if (strcmp(features->items[i]->desc.name, name) == 0) {
            return features->items[i];
        }
    }
    return NULL;
}

Feature *tern_feature_of_tag(const TernApp *app, const TernType *tag)
{
    for (size_t i = 0; i < app->features.count; i++) {
        if (app->features.items[i]->tag == tag) {
            return app->features.items[i];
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
    for (size_t i = 0; i <= TERN_MAX_NAMES; i++) {
        const char *provided = i < TERN_MAX_NAMES ? feature->desc.provides[i] : feature->desc.name;
        const char *needed = i < TERN_MAX_NAMES ? feature->desc.needs[i] : NULL;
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
        tern_feature_free(feature);
        return refuse(app);
    }
    char *name = tern_text_format("feature(%s)", feature->desc.name);
    feature->tag = tern_pp_type_declare(&(TernType){.name = name, .alignment = 1});
    tern_free(name);
    tern_array_push(&app->features, feature);

    const size_t mark = app->mistakes.count, next_number = app->schedule.next_number;
    if (app->returning && strcmp(app->returning->desc.name, feature->desc.name) == 0) {
        app->schedule.next_number = app->returning->first_number;
    }
    feature->first_number = app->schedule.next_number;
    Feature *outer = app->current;
    const Author author = app->world->author;
    app->current = feature;
    app->world->author = (Author){feature->tag, feature->desc.presentation ? PRESENTATION : SIMULATION};
    tern_shortcuts_publish(app->store);
    tern_set_error("its set-up returned false and gave no reason");
    const bool accepted = !feature->desc.setup || feature->desc.setup(app, feature->argument);
    app->world->author = author;
    tern_shortcuts_publish(app->store);
    app->current = outer;
    app->schedule.next_number = TERN_MAX(app->schedule.next_number, next_number);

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
        tern_features_take_out(&app->waiting, i);
        fine &= set_up(app, feature);
        i = 0;
    }
    return fine;
}

// What the app itself asks for must not go when the scenario does, and nor must what that leans on.
static void keep_beyond_scenario(const TernApp *app, Feature *feature)
{
    if (!feature->in_scenario) {
        return;
    }
    feature->in_scenario = false;
    for (size_t i = 0; i < app->features.count; i++) {
        if (app->features.items[i]->parent == feature) {
            keep_beyond_scenario(app, app->features.items[i]);
        }
    }
    for (size_t i = 0; i < feature->uses.count; i++) {
        keep_beyond_scenario(app, feature->uses.items[i]);
    }
}

static void ask_again(const TernApp *app, Feature *there)
{
    Feature *owner = owner_of_new(app);
    if (owner && there != owner) {
        tern_array_push(&owner->uses, there);
    }
    if (owner ? owner->in_scenario : app->entering) {
        return;
    }
    there->parent = owner ? there->parent : NULL;
    keep_beyond_scenario(app, there);
    for (size_t i = 0; i < app->features.count; i++) {
        Feature *feature = app->features.items[i];
        if (!feature->in_scenario && feature->parent && feature->parent->in_scenario) {
            feature->parent = NULL;
        }
    }
}

bool tern_features_enlist(TernApp *app, const TernFeature *desc, const void *argument)
{
    Feature *there = tern_feature_find(&app->features, desc->name);
    const Feature *namesake = there ? there : tern_feature_find(&app->waiting, desc->name);
    if (namesake && namesake->desc.setup != desc->setup) {
        tern_set_error("there is another feature named \"%s\" already", desc->name);
        return app->entering ? refuse(app) : tern_app_mistake(app);
    }
    if (there) {
        ask_again(app, there);
    } else if (desc->presentation && app->desc.simulation_only) {
        app->left_out = true;
    } else if (!namesake) {
        tern_array_push(&app->waiting, tern_feature_describe(app, desc, argument));
    }
    return true;
}

static void explain_wait(const TernApp *app, const Feature *feature)
{
    const char *need = unmet_need(app, feature);
    const Feature *waiting = provider_among(&app->waiting, need, feature->in_scenario);
    tern_set_error("feature \"%s\" needs \"%s\"", feature->desc.name, need);
    if (waiting) {
        tern_set_error("%s, and \"%s\", which provides it, is itself waiting for \"%s\"", tern_error(),
                       waiting->desc.name, unmet_need(app, waiting));
    } else if (provider_among(&app->features, need, true)) {
        tern_set_error("%s, which goes when the scenario does; put both in the scenario, or neither", tern_error());
    } else {
        tern_set_error("%s, and no feature provides it%s", tern_error(),
                       app->left_out ? " while presentation is left out" : "");
    }
}

bool tern_features_settle(TernApp *app)
{
    bool fine = set_up_ready(app);
    for (size_t i = 0; i < app->waiting.count; i++) {
        explain_wait(app, app->waiting.items[i]);
        fine = refuse(app);
    }
    while (app->waiting.count) {
        tern_feature_free(tern_array_pop(&app->waiting));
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
        if (count < app->features.count) {
            tern_changes_note(app, app->features.items[count], true);
        }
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
    TERN_ASSERT(feature && feature->name && feature->name[0], "a feature needs a name");
    tern_access_need_direct(app->world, "tern_app_add_feature");
    if (app->in_frame && !feature->presentation) {
        tern_changes_post(app, feature, argument, true);
        return true;
    }
    if (app->running_systems) {
        tern_array_push(&app->requests, (Request){tern_feature_describe(app, feature, argument), NULL});
        return true;
    }
    const bool enlisted = tern_features_enlist(app, feature, argument);
    app->acting = NULL;
    if (!enlisted || app->waiting.count == 0) {
        return enlisted;
    }
    // Inside a set-up only the feature itself is tried: others may be waiting for the one whose set-up has not ended.
    if (app->current) {
        Feature *last = app->waiting.items[app->waiting.count - 1];
        return strcmp(last->desc.name, feature->name) != 0 || unmet_need(app, last) ||
               set_up(app, tern_array_pop(&app->waiting));
    }
    return app->started ? add_while_running(app) : set_up_ready(app);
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
            tern_feature_free(request.add);
        }
        tern_free(request.remove);
    }
}

void tern_features_apply_requests(TernApp *app)
{
    const bool outer = app->applying;
    app->applying = true;
    // Applying one may queue more, and move the array.
    for (size_t i = 0; i < app->requests.count && !app->failed; i++) {
        const Request request = app->requests.items[i];
        app->requests.items[i].add = NULL;
        app->acting = request.add ? request.add->parent : NULL;
        if ((request.add && !tern_app_add_feature(app, &request.add->desc, request.add->argument)) ||
            (request.remove && !tern_app_remove_feature(app, request.remove))) {
            tern_log(TERN_LOG_ERROR, "%s", tern_error());
        }
        if (request.add) {
            tern_feature_free(request.add);
        }
    }
    app->applying = outer;
    tern_features_drop_requests(app, 0);
}

// Whatever has a destroy function may hold on to something of an earlier feature, so it all goes in reverse order.
void tern_features_close(TernApp *app)
{
    tern_features_drop_requests(app, 0);
    while (app->waiting.count) {
        tern_feature_free(tern_array_pop(&app->waiting));
    }
    tern_schedule_release(app, NULL);
    tern_store_release_components(app->store);
    tern_store_release_resources(app->store, NULL);
    while (app->features.count) {
        Feature *feature = tern_array_pop(&app->features);
        tern_schedule_release(app, feature);
        tern_store_release_resources(app->store, feature->tag);
        tern_feature_free(feature);
    }
    while (app->offered.count) {
        tern_feature_free(tern_array_pop(&app->offered));
    }
    tern_array_free(&app->offered);
    tern_array_free(&app->changes);
    tern_array_free(&app->hooked);
    tern_array_free(&app->functions);
    tern_array_free(&app->requests);
    tern_array_free(&app->waiting);
    tern_array_free(&app->features);
}
