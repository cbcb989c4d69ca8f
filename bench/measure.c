// Laps, and running a row's contenders in turn.
#include "harness.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <time.h>

static uint64_t read_clock(const BenchRun *run)
{
    static const clockid_t clocks[] = {
        [BENCH_PROCESS_CPU] = CLOCK_PROCESS_CPUTIME_ID,
        [BENCH_THREAD_CPU] = CLOCK_THREAD_CPUTIME_ID,
        [BENCH_WALL] = CLOCK_MONOTONIC,
    };
    struct timespec time;
    clock_gettime(clocks[run->row->clock], &time);
    return (uint64_t)time.tv_sec * 1000000000u + (uint64_t)time.tv_nsec;
}

void bench_resume(BenchRun *run)
{
    run->started = read_clock(run);
}

void bench_pause(BenchRun *run)
{
    run->banked += read_clock(run) - run->started;
}

void bench_begin(BenchRun *run)
{
    run->banked = 0;
    bench_resume(run);
}

static double end_lap(BenchRun *run)
{
    bench_pause(run);
    const bool in_ms = run->row->unit >= BENCH_MS_PER_FRAME;
    return (double)run->banked / run->passes / (in_ms ? 1e6 : (double)run->count);
}

void bench_end(BenchRun *run)
{
    run->figure = fmin(run->figure, end_lap(run));
}

void bench_end_full_frame(BenchRun *run)
{
    run->full_frame = fmin(run->full_frame, end_lap(run));
}

void bench_end_step(BenchRun *run)
{
    const double lap = end_lap(run);
    run->figure = run->longest = fmax(run->longest, lap);
    run->total += lap;
    run->full_frame = run->total / (double)++run->steps;
}

const char *side_name(const BenchRow *row, BenchSide side)
{
    return side == BENCH_TERN ? "Tern" : side == BENCH_PEER ? row->peer_name : "floor";
}

static Figures no_figures(size_t count)
{
    return (Figures){count, {INFINITY, INFINITY, INFINITY}, {INFINITY, INFINITY, INFINITY}, 0};
}

// Drops from `contenders` those that cannot run.
static bool run_in_turn(const BenchRow *row, const Options *options, BenchContender **contenders, Figures *figures)
{
    const char *first = NULL;
    uint64_t expected = 0;
    for (int turn = 0; turn < options->repeats * BENCH_SIDES; turn++) {
        // Each repeat starts with another side, so that none always inherits the same one's caches.
        const BenchSide side = (BenchSide)((turn + turn / BENCH_SIDES) % BENCH_SIDES);
        if (!contenders[side]) {
            continue;
        }
        BenchRun run = {figures->count, options->check, 1, .row = row, .figure = INFINITY, .full_frame = INFINITY};
        heap_settle(options->cold_heap);
        if (!contenders[side](&run)) {
            fprintf(stderr, "note: %s leaves out %s: %s\n", row->name, side_name(row, side), tern_error());
            contenders[side] = NULL;
            continue;
        }
        TERN_ASSERT(isfinite(run.figure), "%s of %s ended no lap", side_name(row, side), row->name);
        if (!first) {
            first = side_name(row, side);
            expected = run.result;
        } else if (TERN_MAX(run.result, expected) - TERN_MIN(run.result, expected) > row->tolerance) {
            fprintf(stderr, "error: %s with %zu items: %s computed %" PRIu64 ", but %s computed %" PRIu64 "\n",
                    row->name, figures->count, first, expected, side_name(row, side), run.result);
            return false;
        }
        figures->best[side] = fmin(figures->best[side], run.figure);
        figures->full_frame[side] = fmin(figures->full_frame[side], run.full_frame);
        figures->traffic = fmax(figures->traffic, run.traffic);
    }
    return true;
}

bool measure(const BenchRow *row, const Options *options, Outcome *outcome)
{
    BenchContender *contenders[BENCH_SIDES] = {row->tern, row->peer, row->floor};
    const size_t count = options->check ? row->count / 100 : row->count;
    *outcome = (Outcome){row, no_figures(count), no_figures(count / 10)};
    return run_in_turn(row, options, contenders, &outcome->whole) &&
           (options->check || run_in_turn(row, options, contenders, &outcome->tenth));
}
