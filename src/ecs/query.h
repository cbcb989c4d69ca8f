#ifndef TERN_ECS_QUERY_INTERNAL_H
#define TERN_ECS_QUERY_INTERNAL_H

#include "ecs/store.h"

// Readings of each domain's clock: at the last run, and for marking what this run writes.
typedef struct Watch {
    uint64_t since[DOMAIN_COUNT], now[DOMAIN_COUNT];
} Watch;

typedef struct Term {
    TernParamKind kind;
    uint32_t slot; // In TernBatch.data.
    const TernType *type;
} Term;

struct TernQuery {
    Store *store;
    TableArray tables;
    const Watch *watch; // Its system's, or `own`.
    size_t term_count;
    bool filters;            // It has a term that not even a plain table can settle for all its rows.
    bool alone;              // Walked through a direct view, whose changes it must hold back.
    bool writes;             // Some term hands out a writable column.
    bool watches;            // It has a `changed` or `added` term.
    const TernType *watched; // That of one such term.
    bool sees[DOMAIN_COUNT];
    Domain author;
    Watch own;
    Term terms[TERN_MAX_PARAMS];
};

static inline bool is_row_param(TernParamKind kind)
{
    return kind >= TERN_PARAM_READ && kind <= TERN_PARAM_COUNT;
}

static inline bool writes_row(TernParamKind kind)
{
    return kind == TERN_PARAM_WRITE || kind == TERN_PARAM_WRITE_OPTIONAL;
}

static inline size_t param_count(const TernParam *params)
{
    size_t count = 0;
    while (count < TERN_MAX_PARAMS && params[count].kind) {
        count++;
    }
    return count;
}

// Sets tern_error() if an entity parameter cannot work, whoever asks.
bool tern_query_check(const Store *store, const TernParam *param);
// A query from the entity parameters among `params`, seeing what `view` sees. `watch` may be null.
TernQuery *tern_query_build(const TernWorld *view, const TernParam *params, const Watch *watch);
// Adds the table if it matches.
void tern_query_offer(TernQuery *query, Table *table);
void tern_tables_insert(TableArray *tables, Table *table);
// Whether no entity can ever match both.
bool tern_queries_disjoint(const TernQuery *a, const TernQuery *b);

// Begins and ends a stretch in which direct views defer their changes.
void tern_walk_begin(Store *store);
void tern_walk_end(Store *store);

// Points a cursor at `rows` rows, matching or not, from a row of one of the query's tables.
static inline void cursor_seek(TernQueryCursor *cursor, size_t table, size_t row, size_t rows)
{
    cursor->state.table = table;
    cursor->state.row = row;
    cursor->state.left = rows;
    cursor->state.word = SIZE_MAX;
}

#endif
