// What the harness's files share.
#ifndef BENCH_HARNESS_H
#define BENCH_HARNESS_H

#include "bench.h"

typedef struct Options {
    bool json, check, cold_heap;
    int repeats;
} Options;

// By BenchSide. A figure that was not measured is infinite.
typedef struct Figures {
    size_t count;
    double best[BENCH_SIDES], full_frame[BENCH_SIDES];
    double traffic; // Tern's highest, or 0.
} Figures;

typedef struct Outcome {
    const BenchRow *row;
    Figures whole, tenth;
} Outcome;

void heap_configure(bool cold);
// Called before each contender.
void heap_settle(bool cold);

// Returns false, having said why, if the contenders disagree.
bool measure(const BenchRow *row, const Options *options, Outcome *outcome);
const char *side_name(const BenchRow *row, BenchSide side);

void report_begin(const Options *options);
void report_row(const Options *options, const Outcome *outcome, bool first);
void report_end(const Options *options);

#endif
