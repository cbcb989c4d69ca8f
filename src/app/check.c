// `--check`: each tick is rehearsed, rewound and run again. Whatever a snapshot does not hold shows as a difference.
#include "app/app.h"

#include <inttypes.h>

void tern_check_collect(TernApp *app, const RunnerGroup *group)
{
    Findings *findings = app->store->muted ? &app->check.first : &app->check.second;
    for (size_t i = 0; i < group->all.count; i++) {
        Runner *runner = group->all.items[i];
        for (size_t k = 0; k < runner->fingerprints.count; k++) {
            tern_array_push(findings, (Finding){runner->name, runner->fingerprints.items[k]});
        }
        if (runner->fingerprints.count) {
            tern_array_push(findings, (Finding){runner->name, {NULL, "what it wrote", 0}});
        }
        runner->fingerprints.count = 0;
    }
}

static bool same(const Finding *a, const Finding *b)
{
    return a->system == b->system && a->print.type == b->print.type && a->print.field == b->print.field &&
           a->print.hash == b->print.hash;
}

// The first finding that the other run lacks, or null.
static const Finding *first_difference(const Check *check)
{
    size_t i = 0;
    while (i < check->first.count && i < check->second.count && same(&check->first.items[i], &check->second.items[i])) {
        i++;
    }
    const Finding *a = i < check->first.count ? &check->first.items[i] : NULL;
    const Finding *b = i < check->second.count ? &check->second.items[i] : NULL;
    if (!a || !b) {
        return a ? a : b;
    }
    if (a->system == b->system) {
        return a->print.type || !a->print.field ? a : b;
    }
    // One system wrote nothing at all in one of the runs. It is the one that the other run does not come to later.
    for (size_t k = i; k < check->second.count; k++) {
        if (check->second.items[k].system == a->system) {
            return b;
        }
    }
    return a;
}

static void explain(TernApp *app, const Finding *finding)
{
    const TernTime *time = tern_resource(app->world, TernTime);
    TernText text = {0};
    tern_text_append(&text, "--check: tick %" PRIu64 " gave two results. ", time ? time->tick : 0);
    if (!finding) {
        tern_text_append(&text, "No system's own writes differ, so look at the functions given to tern_defer");
    } else if (finding->print.type) {
        tern_text_append(&text, "System %s wrote different values to %s%s%s", finding->system,
                         finding->print.type->name, finding->print.field ? "." : "",
                         finding->print.field ? finding->print.field : "");
    } else {
        tern_text_append(&text, "System %s differed in %s", finding->system,
                         finding->print.field ? finding->print.field : "the entities that it spawned or changed");
    }
    tern_text_append(&text,
                     ". It keeps state where a snapshot cannot see it, such as in a static variable, or reads the "
                     "clock or rand(). Use a local(...), a resource or random(...)");
    tern_app_fail(app, STATUS_FAILED, text.items);
    tern_array_free(&text);
}

void tern_check_tick(TernApp *app)
{
    Check *check = &app->check;
    Store *store = app->store;
    check->snapshot = check->snapshot ? check->snapshot : tern_snapshot_create();
    check->first.count = check->second.count = 0;
    tern_snapshot_take(check->snapshot, app->world);

    const size_t requests = app->requests.count;
    const uint64_t dropped_commands = store->dropped_commands, dropped_events = store->dropped_events;
    store->checking = store->muted = true;
    tern_app_run_tick(app);
    const uint64_t rehearsed = tern_world_hash(app->world);
    tern_snapshot_restore(check->snapshot, app->world);
    tern_features_drop_requests(app, requests);
    store->dropped_commands = dropped_commands;
    store->dropped_events = dropped_events;
    store->muted = false;

    tern_app_run_tick(app);
    store->checking = false;
    const Finding *finding = first_difference(check);
    if (!app->failed && (finding || rehearsed != tern_world_hash(app->world))) {
        explain(app, finding);
    }
}

void tern_check_free(Check *check)
{
    tern_snapshot_destroy(check->snapshot);
    tern_array_free(&check->first);
    tern_array_free(&check->second);
}
