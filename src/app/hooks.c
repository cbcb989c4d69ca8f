// Hooks, and the versions of what the simulation's results depend on.
#include "app/app.h"

void tern_app_hook(TernApp *app, const AppHooks *hooks, void *user)
{
    TERN_ASSERT(app->current, "hooks belong in a feature's set-up");
    tern_array_push(&app->hooked, (Hooked){*hooks, user, app->current, false});
}

void tern_hooks_drop(TernApp *app, const Feature *feature)
{
    for (size_t i = 0; i < app->hooked.count; i++) {
        if (app->hooked.items[i].feature == feature) {
            app->hooked.items[i] = (Hooked){0};
        }
    }
    while (app->hooked.count && !app->hooked.items[app->hooked.count - 1].feature) {
        app->hooked.count--;
    }
}

static void call(TernApp *app, AppHook *hook, void *user)
{
    if (hook && !hook(app, user)) {
        tern_app_fail(app, STATUS_FAILED, tern_error());
    }
}

bool tern_hooks_run(TernApp *app, size_t offset)
{
    for (size_t i = 0; i < app->hooked.count && !app->failed; i++) {
        const Hooked *hooked = &app->hooked.items[i];
        call(app, *(AppHook *const *)((const char *)&hooked->hooks + offset), hooked->user);
    }
    return !app->failed;
}

void tern_hooks_begin(TernApp *app)
{
    if (app->in_hook) {
        return;
    }
    app->in_hook = true;
    for (size_t i = 0; i < app->hooked.count && !app->failed; i++) {
        Hooked *hooked = &app->hooked.items[i];
        if (hooked->feature && !hooked->begun) { // One that was dropped has none.
            hooked->begun = true;
            call(app, hooked->hooks.begin, hooked->user);
        }
    }
    app->in_hook = false;
}

void tern_hooks_between(TernApp *app)
{
    if (!app->in_hook) {
        app->in_hook = true;
        RUN_HOOKS(app, between);
        app->in_hook = false;
    }
}

void tern_hooks_end(TernApp *app, bool everything)
{
    const bool outer = app->in_hook;
    app->in_hook = true;
    for (size_t i = 0; i < app->hooked.count; i++) {
        const Hooked hooked = app->hooked.items[i];
        if (hooked.begun && (everything || hooked.feature->leaving)) {
            app->hooked.items[i].hooks = (AppHooks){0};
            call(app, hooked.hooks.end, hooked.user);
        }
    }
    app->in_hook = outer;
}

bool tern_app_has_failed(const TernApp *app)
{
    return app->failed;
}

bool tern_is_whole_frame(const TernWorld *world)
{
    return world->runner && world->sees_presentation && (world->grants & READ_RESOURCE);
}

uint64_t tern_app_breaks(const TernApp *app)
{
    return app->breaks + app->store->restores;
}

void tern_app_break(TernApp *app)
{
    app->breaks++;
}

static size_t find_part(const TernApp *app, const char *part)
{
    size_t i = 0;
    while (i < app->versions.count && strcmp(app->versions.items[i].part, part) != 0) {
        i++;
    }
    return i;
}

void tern_app_set_version(TernApp *app, const char *part, const char *version)
{
    TERN_ASSERT(part && version && part[0] && strlen(part) <= UINT8_MAX && strlen(version) <= UINT8_MAX,
                "a version and the name of its part are strings of up to 255 bytes");
    const size_t i = find_part(app, part);
    if (i == app->versions.count) {
        tern_array_push(&app->versions, (PartVersion){tern_arena_text(&app->arena, part), ""});
    }
    if (strcmp(app->versions.items[i].version, version) != 0) {
        app->versions.items[i].version = tern_arena_text(&app->arena, version);
    }
}

const char *tern_app_version(const TernApp *app, const char *part)
{
    const size_t i = find_part(app, part);
    return i < app->versions.count ? app->versions.items[i].version : NULL;
}

const PartVersion *tern_app_versions(const TernApp *app, size_t *count)
{
    *count = app->versions.count;
    return app->versions.items;
}
