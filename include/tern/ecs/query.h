/// Queries, and the parameters that they share with systems.
#ifndef TERN_ECS_QUERY_H
#define TERN_ECS_QUERY_H

#include <tern/ecs/world.h>

enum {
    TERN_MAX_PARAMS = 24
};

/// The parameters listed in tern/ecs/system.h, each with what it puts in TernBatch.data.
typedef enum TernParamKind {
    TERN_PARAM_READ = 1, ///< The column, from the batch's first row; likewise the next three.
    TERN_PARAM_WRITE,
    TERN_PARAM_OPTIONAL, ///< Null where the batch lacks it.
    TERN_PARAM_WRITE_OPTIONAL,
    TERN_PARAM_WITH,
    TERN_PARAM_WITHOUT,
    TERN_PARAM_CHANGED,
    TERN_PARAM_ADDED,
    TERN_PARAM_PRESENTATION_ONLY,
    TERN_PARAM_ENTITY, ///< The column of handles.
    TERN_PARAM_COUNT,  ///< Nothing: it says that the function looks at whole batches.
    // Systems only, from here on.
    TERN_PARAM_RES = 32, ///< The resource; likewise the next three.
    TERN_PARAM_WRITE_RES,
    TERN_PARAM_OPTIONAL_RES,
    TERN_PARAM_WRITE_OPTIONAL_RES,
    TERN_PARAM_LOCAL, ///< The value.
    TERN_PARAM_SEND,
    TERN_PARAM_RECEIVE, ///< A TernEvents; likewise the next.
    TERN_PARAM_REMOVED,
    TERN_PARAM_LOOKUP,
    TERN_PARAM_WRITE_LOOKUP,
    TERN_PARAM_QUERY,  ///< A TernQuery.
    TERN_PARAM_RANDOM, ///< A TernRandom to fork.
    TERN_PARAM_SUM,    ///< The slice's accumulator; likewise the next three.
    TERN_PARAM_MINIMUM,
    TERN_PARAM_MAXIMUM,
    TERN_PARAM_REDUCE,
    TERN_PARAM_WORLD = 64, ///< A TernWorld; likewise the rest.
    TERN_PARAM_COMMANDS,
    TERN_PARAM_READ_ENTITIES,
    TERN_PARAM_WRITE_ENTITIES,
    TERN_PARAM_READ_RESOURCES,
    TERN_PARAM_WRITE_RESOURCES,
    TERN_PARAM_READ_WORLD,
    TERN_PARAM_WRITE_WORLD,
} TernParamKind;

typedef struct TernQueryDesc TernQueryDesc;

/// One parameter of a system or a query.
typedef struct TernParam {
    TernParamKind kind; ///< Zero ends a list of parameters.
    const TernType *type;
    const TernQueryDesc *query;                        ///< For TERN_PARAM_QUERY: read when the system is added.
    void (*init)(TernWorld *world, void *local);       ///< For TERN_PARAM_LOCAL; may be null.
    void (*combine)(void *total, const void *partial); ///< For TERN_PARAM_REDUCE.
} TernParam;

struct TernQueryDesc {
    const char *name;
    TernParam params[TERN_MAX_PARAMS];
};

/// Neighbouring rows that all match.
typedef struct TernBatch {
    size_t count;
    const TernEntity *entities;
    void *user;                  ///< TernSystem.user.
    bool wide;                   ///< The processor has AVX2.
    void *data[TERN_MAX_PARAMS]; ///< One for each parameter.
} TernBatch;

/// The entities of a world that match some parameters.
typedef struct TernQuery TernQuery;

/// A walk over a query, and the batch that it has reached.
typedef struct TernQueryCursor {
    TernBatch batch;
    struct {
        TernQuery *query;
        size_t table, row, left, word;
        uint64_t mask;
    } state; ///< Private.
} TernQueryCursor;

/// A query for use outside systems. The world frees any that are left. `changed` and `added` compare with the query's
/// last walk, and are not rewound by snapshots.
#define tern_query(world, Query) tern_query_create((world), (const TernQueryDesc[]){Query##_describe()})
TERN_API TernQuery *tern_query_create(TernWorld *world, const TernQueryDesc *desc);
TERN_API void tern_query_destroy(TernQuery *query);

/// Walks batches, in an order that depends only on the world's contents. Pair each begin with an end. Spawns, despawns,
/// adds and removals in between are deferred, so that each entity is visited once and no newcomer is.
TERN_API void tern_query_begin(TernQuery *query, TernQueryCursor *cursor);
TERN_API bool tern_query_next(TernQueryCursor *cursor);
TERN_API void tern_query_end(TernQueryCursor *cursor);
/// How many entities a walk would visit.
TERN_API size_t tern_query_count(const TernQuery *query);

/// Declares a query from the entity parameters of systems, and a struct with a member for each named one:
///
///     TERN_QUERY(Targets, entity(id), read(Position, at), with(Enemy));
///     tern_each (Targets, target, targets) { aim(target.id, target.at->x); }
#define TERN_QUERY(Name, ...)                                                                                  \
    TERN_PP_UNLESS(TERN_PP_FAULTS(TERN_PP_JUDGE_TERM, Name, __VA_ARGS__), TERN_PP_QUERY, TERN_PP_SIFTED_QUERY) \
    (Name, __VA_ARGS__)
#define TERN_PP_SIFTED_QUERY(Name, ...) \
    TERN_PP_APPLY(TERN_PP_QUERY, Name, entity(tern_id) TERN_PP_EACH(TERN_PP_SIFT_TERM, ~, __VA_ARGS__))
#define TERN_PP_QUERY(Name, ...)                                                         \
    typedef struct Name {                                                                \
        TernQueryCursor tern_cursor;                                                     \
        size_t tern_row;                                                                 \
        TERN_PP_EACH(TERN_PP_ROW_MEMBER, ~, __VA_ARGS__)                                 \
    } Name;                                                                              \
    TERN_INLINE TernQueryDesc Name##_describe(void)                                      \
    {                                                                                    \
        return (TernQueryDesc){#Name, {TERN_PP_EACH(TERN_PP_DESCRIBE, ~, __VA_ARGS__)}}; \
    }                                                                                    \
    TERN_INLINE Name Name##_begin(TernQuery *query)                                      \
    {                                                                                    \
        Name row = {.tern_row = 0};                                                      \
        tern_query_begin(query, &row.tern_cursor);                                       \
        return row;                                                                      \
    }                                                                                    \
    TERN_INLINE bool Name##_next(Name *tern_at)                                          \
    {                                                                                    \
        const TernBatch *tern_batch = &tern_at->tern_cursor.batch;                       \
        if (++tern_at->tern_row >= tern_batch->count) {                                  \
            tern_at->tern_row = 0;                                                       \
            if (!tern_query_next(&tern_at->tern_cursor)) {                               \
                return false;                                                            \
            }                                                                            \
        }                                                                                \
        const size_t tern_row __attribute__((unused)) = tern_at->tern_row;               \
        TERN_PP_EACH(TERN_PP_ROW_FILL, ~, __VA_ARGS__)                                   \
        return true;                                                                     \
    }                                                                                    \
    TERN_INLINE void Name##_end(Name *row)                                               \
    {                                                                                    \
        tern_query_end(&row->tern_cursor);                                               \
    }                                                                                    \
    struct Name

/// A loop over a TERN_QUERY, with `row` as its variable. It is safe to leave by `break` or `return`.
#define tern_each(Query, row, query) \
    for (Query row __attribute__((cleanup(Query##_end))) = Query##_begin(query); Query##_next(&row);)

#include <tern/ecs/params.h>

#endif
