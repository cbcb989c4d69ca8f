// The group `physics`.
#include "pile.h"

enum {
    TICKS = 300,
    RESIMULATED = 8,
    LAPS = 40,
};

typedef void Work(BenchRun *run, const PileKind *kind, Pile *pile);

static void run_ticks(const PileKind *kind, Pile *pile, int count)
{
    for (int i = 0; i < count; i++) {
        kind->tick(pile);
    }
}

static void fall(BenchRun *run, const PileKind *kind, Pile *pile)
{
    run->passes = TICKS;
    bench_begin(run);
    run_ticks(kind, pile, TICKS);
    bench_end(run);
}

// Each lap goes back a tick, so that there is something to undo.
static void roll_back(BenchRun *run, const PileKind *kind, Pile *pile)
{
    run_ticks(kind, pile, TICKS);
    for (int lap = 0; lap < (run->checking ? 2 : LAPS); lap++) {
        bench_begin(run);
        kind->save(pile, 0);
        bench_pause(run);
        kind->tick(pile);
        bench_resume(run);
        kind->restore(pile, 0);
        bench_end(run);
    }
    kind->tick(pile);
}

static void resimulate(BenchRun *run, const PileKind *kind, Pile *pile)
{
    run_ticks(kind, pile, TICKS);
    kind->save(pile, 0);
    for (int lap = 0; lap < (run->checking ? 2 : LAPS); lap++) {
        bench_begin(run);
        kind->restore(pile, 0);
        for (int i = 0; i < RESIMULATED; i++) {
            kind->tick(pile);
            kind->save(pile, 1);
        }
        bench_end(run);
    }
}

static bool contend(BenchRun *run, const PileKind *kind, int threads, Work *work)
{
    Pile *pile = kind ? kind->create(run->count, threads) : NULL;
    if (!pile) {
        return kind ? false : tern_set_error("Tern was built without Jolt");
    }
    work(run, kind, pile);
    for (size_t box = 0; box < run->count; box++) {
        const TernVec3 at = kind->position(pile, box);
        run->result = tern_hash_bytes(&at, sizeof at, run->result);
    }
    kind->destroy(pile);
    return true;
}

#ifdef BENCH_HAS_JOLT
#define FLOOR (&JOLT_PILE)
#else
#define FLOOR NULL
#endif

#define CONTENDERS(row, threads, work)                  \
    static bool row##_tern(BenchRun *run)               \
    {                                                   \
        return contend(run, &TERN_PILE, threads, work); \
    }                                                   \
    static bool row##_floor(BenchRun *run)              \
    {                                                   \
        return contend(run, FLOOR, threads, work);      \
    }

CONTENDERS(pile, 1, fall)
CONTENDERS(pile_2_threads, 2, fall)
CONTENDERS(rollback, 1, roll_back)
CONTENDERS(resimulate, 1, resimulate)

#define ROW(row, row_unit, row_clock, boxes, most)                                                    \
    {                                                                                                 \
        .name = #row, .unit = (row_unit), .clock = (row_clock), .count = (boxes), .tern = row##_tern, \
        .floor = row##_floor, .target = (most), .against = BENCH_FLOOR                                \
    }

static const BenchRow ROWS[] = {
    ROW(pile, BENCH_MS_PER_TICK, BENCH_PROCESS_CPU, 2000, 1.1),
    ROW(pile_2_threads, BENCH_MS_PER_TICK, BENCH_WALL, 2000, 1.1),
    ROW(rollback, BENCH_MS_PER_FRAME, BENCH_PROCESS_CPU, 2000, 1.5),
    ROW(resimulate, BENCH_MS_PER_FRAME, BENCH_PROCESS_CPU, 200, 1.25),
};

const BenchGroup PHYSICS_GROUP = {"physics", ROWS, TERN_COUNT(ROWS)};
