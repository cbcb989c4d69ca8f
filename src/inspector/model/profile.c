#include "profile.h"

#include "app/app.h"
#include "app/watch.h"

#define PERIOD_SECONDS 0.5

void tern_profile_free(Profile *profile)
{
    tern_array_free(&profile->systems);
    tern_array_free(&profile->shown);
    tern_array_free(&profile->gathered);
    tern_name_map_free(&profile->index_of);
    tern_arena_free(&profile->names);
    *profile = (Profile){0};
}

static void list_systems(Profile *profile, const Schedule *schedule)
{
    const Graph *graph = &schedule->graph;
    for (uint32_t place = 0; place < schedule->places.count; place++) {
        const Stage *stage = schedule->places.items[place];
        for (size_t i = 0; !phase_is_once(stage->phase) && i < graph->order.count; i++) {
            const Vertex *vertex = &graph->vertices.items[graph->order.items[i]], *outer = vertex;
            while (outer->scope != NONE) {
                outer = &graph->vertices.items[outer->scope];
            }
            if (vertex->kind != VERTEX_SYSTEM || outer->stage != place) {
                continue;
            }
            const size_t index = profile->systems.count;
            const SystemTime time = {
                .name = tern_name_map_set(&profile->index_of, ((const System *)vertex->entry)->unique_name, index),
                .stage = tern_arena_text(&profile->names, stage->entry.name),
                .order = (uint32_t)index,
                .in_tick = stage->phase == PHASE_TICK};
            tern_array_push(&profile->systems, time);
        }
    }
}

static void count_span(void *user, const char *name, int thread, uint64_t start, uint64_t end)
{
    Profile *profile = user;
    uint64_t index = 0;
    if (!tern_name_map_get(&profile->index_of, name, &index)) {
        profile->ticks += strcmp(name, "(tick)") == 0;
        return;
    }
    SystemTime *time = &profile->systems.items[index];
    const uint32_t lane = (uint32_t)TERN_MIN(thread, PROFILE_THREADS - 1);
    time->sums[lane] += end - start;
    time->longest = TERN_MAX(time->longest, end - start);
    tern_array_push(&profile->gathered, (Stretch){(uint32_t)index, lane, start, end});
}

static void publish(Profile *profile)
{
    for (size_t i = 0; i < profile->systems.count; i++) {
        SystemTime *time = &profile->systems.items[i];
        const uint64_t runs = time->in_tick ? profile->ticks : profile->frames;
        if (!runs) {
            continue;
        }
        time->mean = 0;
        time->peak = (float)time->longest * 1e-6f;
        time->longest = 0;
        for (size_t lane = 0; lane < PROFILE_THREADS; lane++) {
            time->threads[lane] = (float)time->sums[lane] * 1e-6f / (float)runs;
            time->mean += time->threads[lane];
            time->sums[lane] = 0;
        }
    }
    const Stretches old = profile->shown;
    profile->shown = profile->gathered;
    profile->gathered = old;
    profile->ticks = profile->frames = 0;
}

void tern_profile_advance(Profile *profile, TernApp *app, bool watching)
{
    const bool was_watching = profile->watching;
    const uint64_t stamp = tern_hash_combine(app->schedule.next_number, app->schedule.systems.count);
    tern_app_watch(app, watching);
    if (watching != was_watching || (watching && stamp != profile->schedule_stamp)) {
        tern_profile_free(profile);
        *profile = (Profile){.schedule_stamp = stamp,
                             .since = app->frame->seconds,
                             .thread_count = TERN_MIN(tern_jobs_thread_count(app->jobs), PROFILE_THREADS),
                             .watching = watching};
        tern_app_take_spans(app, count_span, profile); // Those of `--trace` so far, which match no system yet.
        profile->ticks = 0;
        list_systems(profile, &app->schedule);
    } else if (watching) {
        const uint64_t ticks = profile->ticks;
        profile->gathered.count = 0;
        profile->frames++;
        tern_app_take_spans(app, count_span, profile);
        // The frame that is shown should hold a tick, if any run.
        const double age = app->frame->seconds - profile->since;
        if (age >= PERIOD_SECONDS && (profile->ticks != ticks || !ticks || age >= 2 * PERIOD_SECONDS)) {
            profile->since = app->frame->seconds;
            publish(profile);
        }
    }
}
