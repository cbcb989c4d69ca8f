// The feature "crashes": keeps the last seconds in memory, ready for the handler to write.
#include "save/crash/feature.h"

#include "app/app.h"
#include "report.h"
#include "save/codec.h"

enum {
    KEPT_SECONDS = 30
};

typedef struct Vigil {
    const char *folder; // Null for the user's.
    Recorder *recorder; // Null after a failure.
} Vigil;

static void destroy_vigil(void *value)
{
    Vigil *vigil = *(Vigil **)value;
    tern_crash_unwatch();
    tern_recorder_destroy(vigil->recorder);
    tern_free(vigil);
}

TERN_RESOURCE(TernCrashVigil, service, destroy(destroy_vigil), opaque(Vigil *, vigil));

static void describe(TernApp *app, const Vigil *vigil)
{
    char *own = vigil->folder ? NULL : tern_user_path(TERN_USER_SAVES, tern_saves_game(app->world), "crashes");
    tern_crash_describe(vigil->folder ? vigil->folder : own ? own : "crashes", app->options->title);
    tern_free(own);
}

// By now the game has settled on its name.
static bool begin(TernApp *app, void *user)
{
    Vigil *vigil = user;
    describe(app, vigil);
    vigil->recorder = tern_recorder_create_unhashed(app, KEPT_SECONDS);
    return true;
}

static bool before_tick(TernApp *app, void *user)
{
    Vigil *vigil = user;
    tern_crash_hold();
    if (vigil->recorder && !tern_recorder_before_tick(vigil->recorder)) {
        tern_log(TERN_LOG_WARNING, "a crash will leave no replay: %s", tern_error());
        tern_recorder_destroy(vigil->recorder);
        vigil->recorder = NULL;
    }
    tern_crash_release(vigil->recorder, tern_resource(app->world, TernTime)->tick + 1, true);
    return true;
}

static bool after_tick(TernApp *app, void *user)
{
    const Vigil *vigil = user;
    tern_crash_hold();
    if (vigil->recorder) {
        tern_recorder_after_tick(vigil->recorder);
    }
    tern_crash_release(vigil->recorder, tern_resource(app->world, TernTime)->tick, false);
    return true;
}

static bool set_up(TernApp *app, bool by_default)
{
    const char *folder = tern_app_flag(app, "--crash-folder", "DIR", "leave a crash's log and replay there");
    const bool refused = tern_app_switch(app, "--no-crash-report", "leave none, and keep no replay in memory");
    if (refused || !(folder || by_default) || !tern_crash_watch()) {
        return true;
    }
    Vigil *vigil = TERN_NEW(Vigil);
    vigil->folder = folder;
    describe(app, vigil);
    tern_set_resource(app->world, (TernCrashVigil, .vigil = vigil));
    tern_app_hook(app, &(AppHooks){.begin = begin, .before_tick = before_tick, .after_tick = after_tick}, vigil);
    return true;
}

static bool set_up_on_request(TernApp *app, const void *argument)
{
    (void)argument;
    return set_up(app, false);
}

// An app without a command line is a part of some other program, whose signals are its own business.
static bool set_up_for_players(TernApp *app, const void *argument)
{
    (void)argument;
    return set_up(app, app->desc.argc > 0 && !app->options->headless);
}

const TernFeature *tern_crash_feature(bool has_window)
{
    static const TernFeature features[] = {{.name = "crashes", .setup = set_up_on_request},
                                           {.name = "crashes", .setup = set_up_for_players}};
    return &features[has_window];
}
