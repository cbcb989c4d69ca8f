// A query's rows as a list, which slices can share out.
#ifndef TERN_SCENE_SPANS_H
#define TERN_SCENE_SPANS_H

#include <tern/ecs.h>

enum {
    SPAN_ROWS = 1024,  // At most, in one span.
    SLICE_ROWS = 8192, // Less work than this is not worth waking a thread for.
};

typedef struct Span {
    size_t count;
    const TernEntity *entities;
    const void *columns[2]; // The query's first two parameters. Null where it has no such column.
} Span;

typedef struct Spans {
    TERN_ARRAY(Span) list;
    size_t rows;
} Spans;

// The pointers last as long as the running system. `sizes` are those of the two columns' items.
static inline void spans_gather(Spans *spans, TernQuery *query, const size_t sizes[2])
{
    spans->list.count = spans->rows = 0;
    TernQueryCursor cursor;
    for (tern_query_begin(query, &cursor); tern_query_next(&cursor);) {
        const TernBatch *batch = &cursor.batch;
        for (size_t row = 0; row < batch->count; row += SPAN_ROWS) {
            Span span = {.count = TERN_MIN(batch->count - row, (size_t)SPAN_ROWS), .entities = batch->entities + row};
            for (size_t i = 0; i < 2; i++) {
                span.columns[i] = sizes[i] && batch->data[i] ? (const char *)batch->data[i] + row * sizes[i] : NULL;
            }
            tern_array_push(&spans->list, span);
        }
        spans->rows += batch->count;
    }
    tern_query_end(&cursor);
}

// How many of `count` items, which hold `rows` between them, make a slice.
static inline size_t slice_grain(size_t count, size_t rows)
{
    const size_t slices = TERN_MAX(rows / SLICE_ROWS, (size_t)1);
    return TERN_MAX((count + slices - 1) / slices, (size_t)1);
}

#endif
