#include "ecs/query.h"

#include "ecs/commands.h"

static bool is_required(TernParamKind kind)
{
    return kind == TERN_PARAM_READ || kind == TERN_PARAM_WRITE || kind == TERN_PARAM_WITH ||
           kind == TERN_PARAM_CHANGED || kind == TERN_PARAM_ADDED;
}

static bool is_optional(TernParamKind kind)
{
    return kind == TERN_PARAM_OPTIONAL || kind == TERN_PARAM_WRITE_OPTIONAL;
}

bool tern_query_check(const Store *store, const TernParam *param)
{
    const TernType *type = param->type;
    if (!is_required(param->kind) && !is_optional(param->kind) && param->kind != TERN_PARAM_WITHOUT) {
        return true;
    }
    if (!type || type->kind != TERN_KIND_STRUCT || (type->flags & (TERN_TYPE_BUNDLE | TERN_TYPE_SERVICE))) {
        return tern_set_error("%s is not a component%s", type ? type->name : "a null type",
                              type && (type->flags & TERN_TYPE_BUNDLE) ? "; name the bundle's parts" : "");
    }
    if (writes_row(param->kind) && type == store->parent_type) {
        return tern_set_error("TernParent cannot be written in place; call tern_set_parent");
    }
    if (type->size == 0 && (param->kind == TERN_PARAM_READ || writes_row(param->kind))) {
        return tern_set_error("%s is a tag and has no data; use with(%s)", type->name, type->name);
    }
    return true;
}

// `without` cannot rule a table out, since the component may be disabled in some of its rows.
void tern_query_offer(TernQuery *query, Table *table)
{
    bool matches = query->sees[table->domain];
    for (size_t i = 0; matches && i < query->term_count; i++) {
        const Term *term = &query->terms[i];
        matches =
            !is_required(term->kind) || is_side_type(term->type, table->domain) || table_column(table, term->type);
    }
    if (matches) {
        tern_tables_insert(&query->tables, table);
    }
}

static void watch_type(Store *store, const TernType *type)
{
    store->watching = true;
    tern_type_state(store, type)->watched = true;
    for (size_t i = 0; i < store->ordered.count; i++) {
        tern_table_refresh(store, store->ordered.items[i]);
    }
}

TernQuery *tern_query_build(const TernWorld *view, const TernParam *params, const Watch *watch)
{
    Store *store = view->store;
    TernQuery *query = TERN_NEW(TernQuery);
    query->store = store;
    query->watch = watch ? watch : &query->own;
    query->alone = view->mode == VIEW_DIRECT;
    query->author = view->author.domain;
    query->sees[SIMULATION] = true;
    query->sees[PRESENTATION] = view->sees_presentation;
    for (size_t i = 0; i < param_count(params); i++) {
        const TernParam *param = &params[i];
        query->sees[SIMULATION] &= param->kind != TERN_PARAM_PRESENTATION_ONLY;
        if (!is_row_param(param->kind) || (!param->type && param->kind != TERN_PARAM_ENTITY)) {
            continue;
        }
        query->terms[query->term_count++] = (Term){param->kind, (uint32_t)i, param->type};
        query->writes |= writes_row(param->kind);
        query->filters |=
            param->type && ((param->type->flags & TERN_TYPE_PRESENTATION) || param->kind == TERN_PARAM_WITHOUT);
        if (param->kind == TERN_PARAM_CHANGED || param->kind == TERN_PARAM_ADDED) {
            query->watches = true;
            query->watched = param->type;
            watch_type(store, param->type);
        }
    }
    for (size_t i = 0; i < store->ordered.count; i++) {
        tern_query_offer(query, store->ordered.items[i]);
    }
    tern_array_push(&store->queries, query);
    return query;
}

TernQuery *tern_query_create(TernWorld *world, const TernQueryDesc *desc)
{
    TERN_ASSERT(world->mode == VIEW_DIRECT, "%s cannot create a query; add the parameter query(%s, name)",
                tern_access_name(world), desc->name ? desc->name : "Query");
    TernQuery *query = NULL;
    for (size_t i = 0; i < param_count(desc->params); i++) {
        const TernParam *param = &desc->params[i];
        TERN_ASSERT(is_row_param(param->kind), "a query takes only the parameters that describe an entity");
        TERN_ASSERT(tern_query_check(world->store, param), "%s", tern_error());
        if (param->type) {
            tern_access_check(world, param->type, READ_COMPONENT);
        }
    }
    query = tern_query_build(world, desc->params, NULL);
    for (size_t i = 0; query->sees[SIMULATION] && i < query->term_count; i++) {
        if (writes_row(query->terms[i].kind)) {
            tern_access_check_change(world, (TernEntity){0, 1}, query->terms[i].type);
        }
    }
    return query;
}

void tern_query_destroy(TernQuery *query)
{
    if (!query) {
        return;
    }
    Store *store = query->store;
    for (size_t i = store->queries.count; i-- > 0;) {
        if (store->queries.items[i] == query) {
            tern_array_swap_remove(&store->queries, i);
            break;
        }
    }
    tern_array_free(&query->tables);
    tern_free(query);
}

static bool excludes(const TernQuery *a, const TernQuery *b)
{
    for (size_t i = 0; i < a->term_count; i++) {
        for (size_t k = 0; a->terms[i].kind == TERN_PARAM_WITHOUT && k < b->term_count; k++) {
            if (is_required(b->terms[k].kind) && b->terms[k].type == a->terms[i].type) {
                return true;
            }
        }
    }
    return false;
}

bool tern_queries_disjoint(const TernQuery *a, const TernQuery *b)
{
    return excludes(a, b) || excludes(b, a);
}

// Only the rows in `mask` are looked at, since others may belong to a slice that is marking them.
static uint64_t fresh_rows(const Column *column, size_t word, uint64_t mask, uint64_t since, bool added)
{
    const BlockStamps *block = &column->blocks[word];
    if (__atomic_load_n(&block->newest, __ATOMIC_RELAXED) <= since) {
        return 0;
    }
    if (!added && __atomic_load_n(&block->all, __ATOMIC_RELAXED) > since) {
        return mask;
    }
    uint64_t fresh = 0;
    for (; mask; mask &= mask - 1) {
        const RowStamps *stamps = &column->stamps[word * BLOCK_ROWS + (size_t)__builtin_ctzll(mask)];
        fresh |= (added ? stamps->added : stamps->changed) > since ? mask & -mask : 0;
    }
    return fresh;
}

// The bits of one word that stand for rows from `first` up to `end`.
static uint64_t span_mask(size_t word, size_t first, size_t end)
{
    const size_t base = word * BLOCK_ROWS;
    const uint64_t from = first > base ? ~(uint64_t)0 << (first - base) : ~(uint64_t)0;
    return end - base < BLOCK_ROWS ? from & (((uint64_t)1 << (end - base)) - 1) : from;
}

static uint64_t matching_rows(const TernQuery *query, const Table *table, size_t word, uint64_t mask)
{
    for (size_t i = 0; mask && i < query->term_count; i++) {
        const Term *term = &query->terms[i];
        if (!is_required(term->kind) && term->kind != TERN_PARAM_WITHOUT) {
            continue;
        }
        const Column *column = table_column(table, term->type);
        const uint64_t on = !column ? 0 : column->off ? ~column->off[word] : ~(uint64_t)0;
        mask &= term->kind == TERN_PARAM_WITHOUT ? ~on : on;
    }
    // The marks come last, since a row that the other terms leave out may be another slice's to write.
    for (size_t i = 0; query->watches && mask && i < query->term_count; i++) {
        const Term *term = &query->terms[i];
        if (term->kind == TERN_PARAM_CHANGED || term->kind == TERN_PARAM_ADDED) {
            const Column *column = table_column(table, term->type);
            mask = fresh_rows(column, word, mask, query->watch->since[column->domain], term->kind == TERN_PARAM_ADDED);
        }
    }
    return mask;
}

static uint64_t cached_rows(TernQueryCursor *cursor, const Table *table, size_t row, size_t end)
{
    const size_t word = row / BLOCK_ROWS;
    if (cursor->state.word != word) {
        cursor->state.word = word;
        cursor->state.mask = matching_rows(cursor->state.query, table, word, span_mask(word, row, end));
    }
    return cursor->state.mask & ~(uint64_t)0 << (row % BLOCK_ROWS);
}

// The rows of a word in which every optional component is on or off just as in `row`.
static uint64_t rows_like(const TernQuery *query, const Table *table, size_t word, size_t row)
{
    uint64_t mask = ~(uint64_t)0;
    for (size_t i = 0; i < query->term_count; i++) {
        const Column *column = is_optional(query->terms[i].kind) ? table_column(table, query->terms[i].type) : NULL;
        if (column && column->off) {
            mask &= bit_get(column->off, row) ? column->off[word] : ~column->off[word];
        }
    }
    return mask;
}

// Whether a term that needs no look at single rows rules the whole table out.
static bool rules_out(const TernQuery *query, const Table *table)
{
    for (size_t i = 0; i < query->term_count; i++) {
        const Term *term = &query->terms[i];
        const Column *column = term->type ? table_column(table, term->type) : NULL;
        if (term->kind == TERN_PARAM_WITHOUT ? column && !column->off : is_required(term->kind) && !column) {
            return true;
        }
    }
    return false;
}

// Whether any term tells one of the table's rows from another.
static bool tells_rows_apart(const TernQuery *query, const Table *table)
{
    for (size_t i = 0; !table->plain && i < query->term_count; i++) {
        const Column *column = query->terms[i].type ? table_column(table, query->terms[i].type) : NULL;
        if (column && column->off) {
            return true;
        }
    }
    return query->watches;
}

// Narrows `*first` and `*end` to the first run of matching rows. Both become `*end` if there is none.
static void find_run(TernQueryCursor *cursor, const Table *table, size_t *first, size_t *end)
{
    const TernQuery *query = cursor->state.query;
    const size_t limit = *end;
    size_t row = cursor->state.word == SIZE_MAX && rules_out(query, table) ? limit : *first;
    if (row < limit && cursor->state.word == SIZE_MAX && !tells_rows_apart(query, table)) {
        return;
    }
    uint64_t mask = 0;
    while (row < limit && !(mask = cached_rows(cursor, table, row, limit))) {
        row = (row / BLOCK_ROWS + 1) * BLOCK_ROWS;
    }
    if (row >= limit) {
        *first = limit;
        return;
    }
    *first = row = row / BLOCK_ROWS * BLOCK_ROWS + (size_t)__builtin_ctzll(mask);
    while (row < limit) {
        const uint64_t run = cached_rows(cursor, table, row, limit) & rows_like(query, table, row / BLOCK_ROWS, *first);
        const uint64_t breaks = ~run >> (row % BLOCK_ROWS);
        if (breaks) {
            row += (size_t)__builtin_ctzll(breaks);
            break;
        }
        row = (row / BLOCK_ROWS + 1) * BLOCK_ROWS;
    }
    *end = TERN_MIN(row, limit);
}

// Whether a watching query has nothing to find among rows that lie in one block, as those of most tables do.
static inline bool is_quiet(const TernQuery *query, const Table *table, size_t first, size_t end)
{
    const Column *column = query->watches ? table_column(table, query->watched) : NULL;
    return column && first / BLOCK_ROWS == (end - 1) / BLOCK_ROWS &&
           __atomic_load_n(&column->blocks[first / BLOCK_ROWS].newest, __ATOMIC_RELAXED) <=
               query->watch->since[column->domain];
}

static inline const Table *advance(TernQueryCursor *cursor, size_t *first, size_t *end)
{
    const TernQuery *query = cursor->state.query;
    while (cursor->state.left > 0 && cursor->state.table < query->tables.count) {
        const Table *table = query->tables.items[cursor->state.table];
        const size_t row = cursor->state.row;
        *first = row;
        *end = row + TERN_MIN(table->count - row, cursor->state.left);
        if (row < *end && is_quiet(query, table, row, *end)) {
            *first = *end;
        } else if (row < *end && (!table->plain || query->filters)) {
            find_run(cursor, table, first, end);
        }
        cursor->state.left -= *end - row;
        cursor->state.row = *end;
        if (*end == table->count) {
            cursor_seek(cursor, cursor->state.table + 1, 0, cursor->state.left);
        }
        if (*first < *end) {
            return table;
        }
    }
    return NULL;
}

bool tern_query_next(TernQueryCursor *cursor)
{
    size_t first = 0, end = 0;
    const Table *table = advance(cursor, &first, &end);
    TernBatch *batch = &cursor->batch;
    batch->count = table ? end - first : 0;
    if (!table) {
        return false;
    }
    const TernQuery *query = cursor->state.query;
    batch->entities = table->entities + first;
    for (const Term *term = query->terms, *last = term + query->term_count; term != last; term++) {
        if (term->kind == TERN_PARAM_ENTITY) {
            batch->data[term->slot] = table->entities + first;
        } else if (term->kind <= TERN_PARAM_WRITE_OPTIONAL) {
            const Column *column = table_column(table, term->type);
            const bool there = column && !bit_get(column->off, first);
            // A tag has no bytes, but the function indexes its pointer all the same, so it gets the longest column.
            batch->data[term->slot] = !there ? NULL : column->size ? cell(column, first) : (char *)table->entities;
            if (there && column->stamps && writes_row(term->kind)) {
                const Domain domain = column->domain;
                tern_column_mark(column, first, end,
                                 query->watch == &query->own ? ++query->store->clocks[domain]
                                                             : query->watch->now[domain]);
            }
        }
    }
    return true;
}

void tern_walk_begin(Store *store)
{
    atomic_fetch_add_explicit(&store->walks, 1, memory_order_relaxed);
    __atomic_store_n(&store->host.shortcuts.off.count, 0, __ATOMIC_RELAXED);
}

void tern_walk_end(Store *store)
{
    if (atomic_fetch_sub_explicit(&store->walks, 1, memory_order_relaxed) > 1) {
        return;
    }
    __atomic_store_n(&store->host.shortcuts.off.count, store->host.shortcuts.write.count, __ATOMIC_RELAXED);
    if (!store->walk_commands.bytes.count) {
        return;
    }
    // A deferred call may walk a query of its own.
    Commands commands = store->walk_commands;
    store->walk_commands = (Commands){0};
    tern_commands_apply(store, &commands);
    tern_array_free(&store->walk_commands.bytes);
    store->walk_commands = commands;
}

void tern_query_begin(TernQuery *query, TernQueryCursor *cursor)
{
    if (query->alone) {
        TERN_ASSERT(query->store->host.mode == VIEW_DIRECT,
                    "a system walked a query from tern_query; add a query(...) parameter and use that");
        tern_walk_begin(query->store);
    }
    cursor->batch.count = 0;
    cursor->state.query = query;
    cursor_seek(cursor, 0, 0, SIZE_MAX);
}

void tern_query_end(TernQueryCursor *cursor)
{
    TernQuery *query = cursor->state.query;
    if (query->watches && query->watch == &query->own) {
        memcpy(query->own.since, query->store->clocks, sizeof query->own.since);
    }
    if (query->alone) {
        tern_walk_end(query->store);
    }
}

size_t tern_query_count(const TernQuery *query)
{
    TernQueryCursor cursor;
    cursor.state.query = (TernQuery *)query;
    cursor_seek(&cursor, 0, 0, SIZE_MAX);
    size_t count = 0;
    for (size_t first = 0, end = 0; advance(&cursor, &first, &end);) {
        count += end - first;
    }
    return count;
}
