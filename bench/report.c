// The table and the JSON.
#include "harness.h"

#include <math.h>
#include <stdio.h>

static const char *const UNITS[] = {
    [BENCH_NS_PER_ENTITY] = "ns/entity", [BENCH_NS_PER_SYSTEM] = "ns/system", [BENCH_BYTES_PER_ENTITY] = "bytes/entity",
    [BENCH_MS_PER_FRAME] = "ms/frame",   [BENCH_MS_PER_LOAD] = "ms/load",     [BENCH_MS_PER_TICK] = "ms/tick",
};

// Not finite unless both sides were measured.
static double ratio(const BenchRow *row, const double *figures)
{
    return isfinite(figures[row->against]) ? figures[BENCH_TERN] / figures[row->against] : INFINITY;
}

static void table_cell(double figure)
{
    if (isfinite(figure)) {
        printf(" %8.*f", figure < 1 ? 3 : figure < 100 ? 2 : 1, figure);
    } else {
        printf(" %8s", "-");
    }
}

static void table_line(const char *name, const char *unit, const BenchRow *row, const double *figures)
{
    printf("%-22s %-12s", name, unit);
    for (int side = 0; side < BENCH_SIDES; side++) {
        table_cell(figures[side]);
    }
    table_cell(ratio(row, figures));
}

static void table_row(const Outcome *outcome)
{
    const BenchRow *row = outcome->row;
    const double measured = ratio(row, outcome->whole.best);
    table_line(row->name, UNITS[row->unit], row, outcome->whole.best);
    if (row->limit > 0) {
        const double longest = outcome->whole.best[BENCH_TERN];
        printf("  %-7s <= %g in the worst\n",
               !isfinite(longest)      ? "unknown"
               : longest <= row->limit ? "met"
                                       : "MISSED",
               row->limit);
    } else if (row->target > 0) {
        printf("  %-7s <= %g x %s\n",
               !isfinite(measured)       ? "unknown"
               : measured <= row->target ? "met"
                                         : "MISSED",
               row->target, side_name(row, row->against));
    } else {
        printf("  none       against %s\n", side_name(row, row->against));
    }
    if (isfinite(outcome->whole.full_frame[BENCH_TERN])) {
        table_line(row->limit > 0 ? "  mean" : "  full frame", "", row, outcome->whole.full_frame);
        putchar('\n');
    }
    if (outcome->whole.traffic > 0) {
        printf("%-22s %-12s %8.0f\n", "  to each client", "bytes/s", outcome->whole.traffic);
    }
    table_line("  at a tenth", "", row, outcome->tenth.best);
    putchar('\n');
}

static void json_number(const char *before, double number)
{
    if (isfinite(number)) {
        printf("%s%.5g", before, number);
    } else {
        printf("%snull", before);
    }
}

static void json_sides(const double *figures)
{
    json_number("\"tern\": ", figures[BENCH_TERN]);
    json_number(", \"peer\": ", figures[BENCH_PEER]);
    json_number(", \"floor\": ", figures[BENCH_FLOOR]);
}

static void json_figures(const BenchRow *row, const Figures *figures)
{
    printf("\"count\": %zu, ", figures->count);
    json_sides(figures->best);
    if (figures->traffic > 0) {
        printf(", \"bytes_per_client_per_second\": %.0f", figures->traffic);
    }
    if (isfinite(figures->full_frame[BENCH_TERN])) {
        printf(", \"%s\": {", row->limit > 0 ? "mean" : "full_frame");
        json_sides(figures->full_frame);
        putchar('}');
    }
}

static void json_row(const Outcome *outcome, bool first)
{
    const BenchRow *row = outcome->row;
    const double measured = ratio(row, outcome->whole.best);
    printf("%s\n  {\"name\": \"%s\", \"unit\": \"%s\", ", first ? "" : ",", row->name, UNITS[row->unit]);
    json_figures(row, &outcome->whole);
    if (row->peer_name) {
        printf(", \"peer_name\": \"%s\"", row->peer_name);
    } else {
        printf(", \"peer_name\": null");
    }
    json_number(", \"ratio\": ", measured);
    printf(", \"against\": \"%s\"", row->against == BENCH_PEER ? "peer" : "floor");
    json_number(", \"target\": ", row->target > 0 ? row->target : INFINITY);
    if (row->limit > 0) {
        json_number(", \"limit\": ", row->limit);
    }
    const double judged = row->limit > 0 ? outcome->whole.best[BENCH_TERN] : measured;
    const double most = row->limit > 0 ? row->limit : row->target;
    const char *met = judged <= most ? "true" : "false";
    printf(", \"met\": %s, \"tenth\": {", isfinite(judged) && most > 0 ? met : "null");
    json_figures(row, &outcome->tenth);
    printf("}}");
}

void report_begin(const Options *options)
{
    if (options->check) {
        return;
    }
#if !defined __OPTIMIZE__ || !defined NDEBUG || defined TERN_DEBUG
    fputs("note: this is not a release build, so its figures mean little\n", stderr);
#endif
    if (options->json) {
        putchar('[');
    } else {
        printf("Tern %s, %s, best of %d, %s heap\n\n", TERN_VERSION, BENCH_BUILD, options->repeats,
               options->cold_heap ? "cold" : "warm");
        printf("%-22s %-12s %8s %8s %8s %8s  %s\n", "row", "unit", "Tern", "peer", "floor", "ratio", "target");
    }
}

void report_row(const Options *options, const Outcome *outcome, bool first)
{
    if (options->check) {
        int sides = 0;
        for (int side = 0; side < BENCH_SIDES; side++) {
            sides += isfinite(outcome->whole.best[side]) ? 1 : 0;
        }
        printf(sides > 1 ? "%s: %d agree\n" : "%s: %d ran, so nothing was compared\n", outcome->row->name, sides);
    } else if (options->json) {
        json_row(outcome, first);
    } else {
        table_row(outcome);
    }
    fflush(stdout);
}

void report_end(const Options *options)
{
    if (options->json && !options->check) {
        puts("\n]");
    }
}
