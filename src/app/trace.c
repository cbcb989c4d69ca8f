// `--trace`: when each system ran on each thread, in the Trace Event format.
#include "app/app.h"
#include "app/watch.h"

#include <inttypes.h>
#include <tern/io.h>

enum {
    MAX_SPANS = 1 << 20 // Over all threads: about 100 MB of JSON.
};

typedef struct Span {
    const char *name;
    uint64_t start, end;
} Span;
typedef struct Spans {
    Span *items;
    size_t count, capacity;
    size_t taken; // By tern_app_take_spans.
} Spans;

struct Trace {
    uint64_t origin;
    TernNameMap names;
    atomic_size_t count;
    int thread_count;
    Spans threads[];
};

Trace *tern_trace_create(int threads)
{
    Trace *trace = tern_alloc(sizeof *trace + (size_t)threads * sizeof(Spans));
    trace->origin = tern_clock_ns();
    trace->thread_count = threads;
    return trace;
}

const char *tern_trace_name(Trace *trace, const char *name)
{
    return tern_name_map_set(&trace->names, name, 0);
}

void tern_trace_span(Trace *trace, const char *name, uint64_t start, uint64_t end)
{
    const int thread = tern_jobs_thread_index();
    if (thread < trace->thread_count && atomic_fetch_add_explicit(&trace->count, 1, memory_order_relaxed) < MAX_SPANS) {
        tern_array_push(&trace->threads[thread], (Span){name, start - trace->origin, end - trace->origin});
    }
}

void tern_app_watch(TernApp *app, bool watching)
{
    if (app->flags.trace || watching == (app->trace != NULL)) {
        return;
    }
    tern_trace_destroy(app->trace);
    app->trace = watching ? tern_trace_create(tern_jobs_thread_count(app->jobs)) : NULL;
    app->schedule.dirty = true; // Its programs hold the trace's names.
    tern_app_start(app);
}

void tern_app_take_spans(TernApp *app, SpanVisitor *visit, void *user)
{
    for (int thread = 0; app->trace && thread < app->trace->thread_count; thread++) {
        Spans *spans = &app->trace->threads[thread];
        for (; spans->taken < spans->count; spans->taken++) {
            const Span *span = &spans->items[spans->taken];
            visit(user, span->name, thread, span->start, span->end);
        }
        if (!app->flags.trace) {
            spans->count = spans->taken = 0;
            app->trace->count = 0;
        }
    }
}

// Not with %f, whose decimal point follows the locale.
static void append_microseconds(TernText *text, const char *key, uint64_t nanoseconds)
{
    tern_text_append(text, ",\"%s\":%" PRIu64 ".%03d", key, nanoseconds / 1000, (int)(nanoseconds % 1000));
}

bool tern_trace_write(const Trace *trace, const char *path)
{
    TernText text = {0};
    tern_text_append(&text, "{\"traceEvents\":[");
    for (int thread = 0; thread < trace->thread_count; thread++) {
        tern_text_append(&text,
                         "%s\n{\"ph\":\"M\",\"name\":\"thread_name\",\"pid\":1,\"tid\":%d,\"args\":{\"name\":\"%s\"}}",
                         thread ? "," : "", thread + 1, thread ? "worker" : "main");
        for (size_t i = 0; i < trace->threads[thread].count; i++) {
            const Span *span = &trace->threads[thread].items[i];
            tern_text_append(&text, ",\n{\"ph\":\"X\",\"pid\":1,\"tid\":%d,\"name\":", thread + 1);
            tern_text_quote(&text, span->name);
            append_microseconds(&text, "ts", span->start);
            append_microseconds(&text, "dur", span->end - span->start);
            tern_text_append(&text, "}");
        }
    }
    tern_text_append(&text, "\n]}\n");
    if (trace->count > MAX_SPANS) {
        tern_log(TERN_LOG_WARNING, "%s holds only the first %d spans; use --ticks for a shorter run", path, MAX_SPANS);
    }
    const bool written = tern_file_write(path, text.items, text.count);
    tern_array_free(&text);
    return written;
}

void tern_trace_destroy(Trace *trace)
{
    if (!trace) {
        return;
    }
    for (int thread = 0; thread < trace->thread_count; thread++) {
        tern_array_free(&trace->threads[thread]);
    }
    tern_name_map_free(&trace->names);
    tern_free(trace);
}
