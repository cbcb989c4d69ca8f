// Ticks that are guesses, and taking them back.
#include "app/app.h"
#include "ecs/keepsakes.h"

void tern_app_set_driver(TernApp *app, AppDriver *driver, void *user)
{
    app->driver = driver;
    app->driver_user = user;
}

bool tern_app_predict(TernApp *app, TernInputRecord record)
{
    const TernScenarioState *scenario = tern_resource(app->world, TernScenarioState);
    if (app->failed || (scenario && scenario->pending)) {
        return false;
    }
    const size_t requests = app->requests.count;
    tern_app_replace_input(app, record);
    app->store->predicting = true;
    tern_app_run_tick(app);
    app->store->predicting = false;
    const bool whole = app->requests.count == requests;
    tern_features_drop_requests(app, requests);
    return whole && !app->failed;
}

bool tern_app_return(TernApp *app, const TernSnapshot *snapshot)
{
    if (!tern_app_arrange_for(app, snapshot)) {
        return false;
    }
    app->store->returning = true;
    tern_snapshot_restore(snapshot, app->world);
    app->store->returning = false;
    return true;
}

void tern_app_end_return(TernApp *app)
{
    tern_keepsakes_release(app->store);
}
