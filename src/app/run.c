// The main loop, and what the flags ask for around it.
#include "app/app.h"

#include <inttypes.h>
#include <stdio.h>
#include <tern/io.h>

void tern_app_set_runner(TernApp *app, void (*runner)(TernApp *app, void *user), void *user)
{
    app->runner = runner;
    app->runner_user = user;
}

void tern_app_keep_pace(TernApp *app, bool keep)
{
    app->paced = keep;
}

// Without a window whose swap sets the pace, frames would spin between ticks.
static void wait_for_tick(TernApp *app, uint64_t frame_start)
{
    const double speed = app->frame->paused ? 0 : app->frame->speed, left = 1 - TERN_MAX(app->owed_ticks, 0);
    const double ticks = speed > left ? left / speed : 1;
    const uint64_t due = frame_start + (uint64_t)(ticks * 1e9 / app->options->tick_rate), now = tern_clock_ns();
    if (due > now && (app->options->headless || tern_app_system_count(app, TERN_FRAME_PRESENT) == 0)) {
        tern_sleep_ns(due - now);
    }
}

static void run_frames(TernApp *app, void *user)
{
    (void)user;
    double seconds = 0;
    app->in_own_loop = true;
    for (uint64_t start = tern_clock_ns(); !app->quit && tern_app_frame(app, seconds) && tern_app_running(app);) {
        if (app->options->headless && !app->paced) {
            seconds = 1.0 / app->options->tick_rate;
            start = tern_clock_ns();
            continue;
        }
        wait_for_tick(app, start);
        const uint64_t now = tern_clock_ns();
        seconds = (double)(now - start) * 1e-9;
        start = now;
    }
}

static void report_schedule(TernApp *app)
{
    char *graph = app->flags.schedule ? tern_app_report(app, TERN_REPORT_GRAPH) : NULL;
    if (graph && !tern_file_write(app->flags.schedule, graph, strlen(graph))) {
        tern_app_fail(app, STATUS_FAILED, tern_error());
    }
    tern_free(graph);
    // A path that cannot be written is better found before a long run than after it.
    if (app->flags.trace && !tern_trace_write(app->trace, app->flags.trace)) {
        tern_app_fail(app, STATUS_FAILED, tern_error());
    }
    char *pairs = app->flags.ambiguities ? tern_app_report(app, TERN_REPORT_AMBIGUITIES) : NULL;
    if (pairs) {
        printf("%s", pairs[0] ? pairs : "No two systems are ordered only by registration.\n");
    }
    tern_free(pairs);
}

static void log_lines(const char *text)
{
    while (*text) {
        const size_t length = strcspn(text, "\n");
        tern_log(TERN_LOG_ERROR, "%.*s", (int)length, text);
        text += length + (text[length] != '\0');
    }
}

int tern_app_run(TernApp *app)
{
    if (tern_app_start(app)) {
        report_schedule(app);
        if (app->options->screenshot && tern_app_system_count(app, TERN_FRAME_PRESENT) == 0) {
            tern_app_fail(app, STATUS_USAGE, "--screenshot needs a renderer, and this program has none");
        }
    }
    if (!app->failed) {
        (app->runner ? app->runner : run_frames)(app, app->runner_user);
    }
    // A frame that learnt of the end only while drawing was not kept.
    if (app->options->screenshot && !app->frame->last && !app->failed) {
        tern_quit(app->world, 0);
        tern_app_frame(app, 0);
    }
    const bool hashed = app->flags.hash && !app->failed;
    const uint64_t hash = hashed ? tern_world_hash(app->world) : 0;
    tern_app_teardown(app, true);
    if (app->flags.trace && app->started && !tern_trace_write(app->trace, app->flags.trace)) {
        tern_app_fail(app, STATUS_FAILED, tern_error());
    }
    if (app->failed) {
        log_lines(app->failure);
    }
    const int status = app->quit ? app->quit - 1 : 0;
    tern_app_destroy(app);
    if (hashed) {
        printf("%016" PRIx64 "\n", hash);
    }
    return status;
}
